//! What every subcommand is given. Nothing is read or connected until a command asks for it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::ensure;
use tokio::sync::OnceCell;

use super::output::{Listing, Out};
use crate::gateway::{Clock, Gateway};
use crate::site::Site;

/// The site that the command is about, and how it is to print.
pub struct Context {
    root: PathBuf,
    /// Whether `--json` was given.
    pub json: bool,
    site: OnceLock<Arc<Site>>,
    gateway: OnceCell<Gateway>,
}

impl Context {
    pub fn new(root: PathBuf, json: bool) -> Self {
        Self { root, json, site: OnceLock::new(), gateway: OnceCell::new() }
    }

    /// The site's directory.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The site, read anew.
    pub fn load_site(&self) -> anyhow::Result<Site> {
        Ok(Site::load(self.existing_root()?)?)
    }

    /// The site, read once.
    pub fn site(&self) -> anyhow::Result<Arc<Site>> {
        if let Some(site) = self.site.get() {
            return Ok(site.clone());
        }
        let site = Arc::new(self.load_site()?);
        Ok(self.site.get_or_init(|| site).clone())
    }

    /// The site with its database, on the system's clock.
    pub async fn gateway(&self) -> anyhow::Result<&Gateway> {
        self.gateway.get_or_try_init(async || Ok(Gateway::open(self.site()?, Clock::system()).await?)).await
    }

    /// Standard output.
    pub fn out(&self) -> Out {
        Out::stdout()
    }

    /// A table with these column titles or, with `--json`, JSON lines.
    pub fn listing(&self, titles: &[&str]) -> Listing {
        Listing::new(self.out(), self.json, titles)
    }

    fn existing_root(&self) -> anyhow::Result<&Path> {
        ensure!(
            !matches!(self.root.join("routeslip.toml").try_exists(), Ok(false)),
            "there is no routeslip.toml in {}; name the site with `-C DIR`, or start one with `routeslip init`",
            std::path::absolute(&self.root).as_ref().unwrap_or(&self.root).display()
        );
        Ok(&self.root)
    }
}
