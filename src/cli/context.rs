//! What every subcommand is given. Nothing is read or connected until a command asks for it.

use std::path::{Path, PathBuf};

use super::output::{Listing, Out};

/// The site that the command is about, and how it is to print.
pub struct Context {
    root: PathBuf,
    /// Whether `--json` was given.
    pub json: bool,
}

impl Context {
    pub fn new(root: PathBuf, json: bool) -> Self {
        Self { root, json }
    }

    /// The site's directory.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Standard output.
    pub fn out(&self) -> Out {
        Out::stdout()
    }

    /// A table with these column titles or, with `--json`, JSON lines.
    pub fn listing(&self, titles: &[&str]) -> Listing {
        Listing::new(self.out(), self.json, titles)
    }
}
