//! `backup`: the whole database as one SQLite file, also while the gateway runs.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::Context;
use super::output::{self, count, size};
use crate::model::Timestamp;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let name = args.file.display();
    ensure!(!args.file.is_dir(), "{name} is a directory; name a file in it");
    ensure!(args.force || !args.file.exists(), "{name} exists; name another file, or replace it with --force");
    let store = context.store().await?;
    let backup = store.backup(&args.file, Timestamp::now(), &output::reporter("Backing up")).await?;
    let mut out = context.out();
    if context.json {
        out.json(&backup)?;
    } else {
        out.line(format_args!("Wrote {name}: {}, {}.", count(backup.items, "item"), size(backup.bytes)))?;
        out.line(format_args!("A site restored from it starts paused, and goes on with item #{}.", backup.next_item))?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
