//! `routeslip held`

use std::path::PathBuf;
use std::process::ExitCode;

use super::Context;
use super::orders::Orders;
use super::output::{Cell, Tone, age};
use super::paging::Paging;
use super::shown_mail::ShownMail;
use crate::gateway::Gateway;
use crate::model::{HeldLine, MailId, Order, Timestamp, Token};
use crate::store::views::HeldMail;

pub const TITLES: [&str; 5] = ["id", "arrived", "from", "subject", "reason"];

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List held mail with the reason for each, oldest first
    List(Paging),
    /// Show a held mail
    Show {
        /// The mail's number
        id: MailId,
        /// Also save it, exactly as it arrived, to this new file
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
    },
    /// Take held mail after all; you vouch for its sender
    Release {
        /// The mails' numbers
        #[arg(value_name = "ID", required = true)]
        ids: Vec<MailId>,
        /// Start the item in this folder, whatever the mail was addressed to
        #[arg(long)]
        folder: Option<String>,
    },
    /// Erase held mail
    Drop {
        /// The mails' numbers
        #[arg(value_name = "ID", required = true)]
        ids: Vec<MailId>,
    },
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::List(paging) => list(paging, context).await,
        Command::Show { id, save } => {
            ShownMail::load_held(context.store().await?, id).await?.print(save.as_deref(), context)
        }
        Command::Release { ids, folder } => {
            let release = async |gateway: Gateway, id| gateway.release(id, folder.clone()).await;
            Orders::new("mail", "released").one_by_one(context, ids, release).await
        }
        Command::Drop { ids } => Orders::new("mail", "dropped").each(ids, Order::Drop).run(context).await,
    }
}

async fn list(paging: Paging, context: &Context) -> anyhow::Result<ExitCode> {
    let now = Timestamp::now();
    let mut pages = paging.pages(context.store().await?, HeldMail);
    let mut listing = context.listing(&TITLES);
    while let Some(page) = pages.next().await? {
        for line in page.into_iter().map(redacted) {
            listing.push(&line, || cells(&line, now))?;
        }
    }
    listing.finish("No mail is held.")?;
    Ok(ExitCode::SUCCESS)
}

/// Removes tokens from a line of the listing. A reply that was made with a button has its token in the subject.
pub fn redacted(line: HeldLine) -> HeldLine {
    HeldLine { subject: Token::redact(&line.subject).into(), reason: Token::redact(&line.reason).into(), ..line }
}

pub fn cells(line: &HeldLine, now: Timestamp) -> Vec<Cell> {
    let (from, reason) = (Cell::maybe(line.from.as_ref()), Cell::new(Tone::Warning, &line.reason));
    vec![line.id.into(), age(line.at, now).into(), from, (&line.subject).into(), reason]
}
