//! `routeslip mail`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;

use super::orders::Orders;
use super::output::{Cell, Tone, age};
use super::paging::Paging;
use super::shown_mail::ShownMail;
use super::{Context, period};
use crate::gateway::Gateway;
use crate::model::{Address, Fate, ItemId, MailId, Timestamp};
use crate::store::views::{MailLine, ReceivedMail};

const TITLES: [&str; 7] = ["id", "arrived", "from", "subject", "fate", "item", "reason"];

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List every received mail with what became of it, oldest first
    List(List),
    /// Show a received mail
    Show {
        /// The mail's number
        id: MailId,
        /// Also save it, exactly as it arrived, to this new file
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
    },
    /// Take mail that was ignored or is held as a request after all; you vouch for its sender
    Take {
        /// The mails' numbers
        #[arg(value_name = "ID", required = true)]
        ids: Vec<MailId>,
        /// Start the item in this folder, whatever the mail was addressed to
        #[arg(long)]
        folder: Option<String>,
    },
}

#[derive(clap::Args)]
struct List {
    /// Only mail with this fate
    #[arg(long, value_parser = PossibleValuesParser::new(Fate::NAMES))]
    fate: Option<String>,
    /// Only mail from this address
    #[arg(long, value_name = "ADDRESS")]
    from: Option<Address>,
    /// Only mail about this item
    #[arg(long, value_name = "ID")]
    item: Option<ItemId>,
    /// Only mail that arrived from this month (2027-03), day (2027-03-04) or time (2027-03-04T09:00) on
    #[arg(long, value_name = "WHEN")]
    since: Option<String>,
    /// Only mail that arrived up to the end of this month or day, or before this time
    #[arg(long, value_name = "WHEN")]
    until: Option<String>,
    #[command(flatten)]
    paging: Paging,
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::List(filter) => list(filter, context).await,
        Command::Show { id, save } => {
            ShownMail::load(context.store().await?, id).await?.print(save.as_deref(), context)
        }
        Command::Take { ids, folder } => {
            let take = async |gateway: Gateway, id| gateway.take(id, folder.clone()).await;
            Orders::new("mail", "taken").one_by_one(context, ids, take).await
        }
    }
}

async fn list(List { fate, from, item, since, until, paging }: List, context: &Context) -> anyhow::Result<ExitCode> {
    let arrived = period::bounds(since.as_deref(), until.as_deref(), &context.basics()?.calendar)?;
    let mut pages = paging.pages(context.store().await?, ReceivedMail { fate, from, item, arrived });
    let (mut listing, now) = (context.listing(&TITLES), Timestamp::now());
    while let Some(page) = pages.next().await? {
        for line in page.into_iter().map(MailLine::redacted) {
            listing.push(&line, || cells(&line, now))?;
        }
    }
    listing.finish("No such mail has been received.")?;
    Ok(ExitCode::SUCCESS)
}

fn cells(line: &MailLine, now: Timestamp) -> Vec<Cell> {
    vec![
        line.id.into(),
        age(line.at, now).into(),
        Cell::maybe(line.from.as_ref()),
        (&line.subject).into(),
        Cell::new(if line.fate == "taken" { Tone::Faint } else { Tone::Warning }, line.fate),
        Cell::maybe(line.item),
        Cell::maybe(line.reason.as_ref()),
    ]
}
