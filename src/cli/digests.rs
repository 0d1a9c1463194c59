//! `routeslip digests`

use std::process::ExitCode;

use super::orders::Orders;
use super::output::{Cell, age};
use super::{Context, known};
use crate::model::{Address, Order, Timestamp};
use crate::store::views::OpenDigest;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the digests that are gathering entries, one line for each recipient
    List(Which),
    /// Close open digests now, so that they are sent
    Flush(Which),
}

#[derive(clap::Args)]
struct Which {
    /// Only this digest
    name: Option<String>,
    /// Only this recipient's
    #[arg(long, value_name = "ADDRESS")]
    to: Option<Address>,
}

const NONE: &str = "No digest has entries.";

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::List(which) => {
            let now = Timestamp::now();
            let mut listing = context.listing(&["digest", "recipient", "entries", "since", "closes"]);
            for digest in which.find(context).await? {
                let OpenDigest { name, recipient, entries, since, closes, .. } = &digest;
                let closes = Cell::maybe(closes.map(|at| age(at.max(now), now)));
                listing.push(&digest, || {
                    vec![name.into(), recipient.into(), entries.into(), age(*since, now).into(), closes]
                })?;
            }
            listing.finish(NONE)?;
            Ok(ExitCode::SUCCESS)
        }
        Command::Flush(which) => {
            let mut orders = Orders::new("digest", "closed").when_none(NONE);
            for OpenDigest { name, recipient, closing_task, .. } in which.find(context).await? {
                if let Some(task) = closing_task {
                    orders = orders.one(format!("{name} for {recipient}"), Order::FlushDigest(task));
                }
            }
            orders.run(context).await
        }
    }
}

impl Which {
    async fn find(&self, context: &Context) -> anyhow::Result<Vec<OpenDigest>> {
        let mut digests = context.store().await?.open_digests().await?;
        digests.retain(|digest| self.name.as_ref().is_none_or(|name| *name == digest.name));
        if let (Some(name), true) = (&self.name, digests.is_empty()) {
            known::get(&context.site()?.digests, name, "digest")?;
        }
        digests.retain(|digest| self.to.as_ref().is_none_or(|to| *to == digest.recipient));
        Ok(digests)
    }
}
