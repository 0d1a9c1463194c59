//! `routeslip man`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context as _;
use clap::CommandFactory;

use super::{Cli, Context};

#[derive(clap::Args)]
pub struct Args {
    /// Write a page for every command into this directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    if let Some(directory) = args.out {
        std::fs::create_dir_all(&directory)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &directory))
            .with_context(|| format!("cannot write the manual to {}", directory.display()))?;
    } else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        let mut out = context.out();
        out.bytes(&page)?;
        out.flush()?;
    }
    Ok(ExitCode::SUCCESS)
}
