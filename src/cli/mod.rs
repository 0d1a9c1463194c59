//! The command line: a file per subcommand, with arguments in and text or JSON out.
//!
//! Data goes to standard output, and everything else to standard error. [`exit`] has the exit statuses.

mod completions;
mod context;
pub mod exit;
mod logging;
mod man;
pub mod output;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use self::context::Context;

const AFTER_HELP: &str = "\
New here? `routeslip demo` shows it at work, and `routeslip init` starts a site.

Exit status: 0 done; 1 failed or found faults; 2 wrong usage; 75 try again later.";

/// A workflow gateway that people use entirely by e-mail
#[derive(Parser)]
#[command(name = "routeslip", bin_name = "routeslip", version, after_help = AFTER_HELP)]
pub struct Cli {
    /// The site's directory
    #[arg(short = 'C', long, global = true, env = "ROUTESLIP_SITE", default_value = ".", hide_env_values = true)]
    #[arg(help_heading = "Global options")]
    site: PathBuf,
    /// Print one JSON object per line
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

/// Declares the subcommands in the order of `--help`. Each is a module with `Args` and `run`.
macro_rules! commands {
    ($($(#[$doc:meta])* $variant:ident => $module:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($(#[$doc])* $variant($module::Args),)*
        }

        impl Command {
            async fn run(self, context: &Context) -> anyhow::Result<ExitCode> {
                match self {
                    $(Self::$variant(args) => Box::pin($module::run(args, context)).await,)*
                }
            }
        }
    };
}

commands! {
    // Getting started

    // Checking a site

    // Taking mail

    // Items

    // Background work and mail

    // Records

    // Operations

    /// Print the completion script for a shell
    Completions => completions,
    /// Print the manual page, or write a page for every command
    Man => man,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    logging::start(cli.json);
    let context = Context::new(cli.site, cli.json);
    let outcome = tokio::runtime::Runtime::new().map_err(anyhow::Error::from).and_then(|runtime| {
        let outcome = runtime.block_on(cli.command.run(&context));
        // A blocked read of standard input or a slow name look-up must not keep the process alive.
        runtime.shutdown_background();
        outcome
    });
    outcome.unwrap_or_else(|error| exit::report(&error))
}
