//! A site's text as checked, compiled values. Loading reports every fault at once, each with its line and column.

mod background;
mod connection;
mod cron;
mod fault;
mod folder;
mod secret;
mod templates;
mod who;
mod workflow;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;

pub use self::{
    background::*, connection::*, cron::Cron, fault::*, folder::*, secret::Secret, templates::Templates, who::Who,
    workflow::*,
};
use crate::model::{Address, Calendar, Definition, Directory, Limits, Locale, Sha256};
use crate::script::{Functions, Sandbox};

/// A directory of configuration that passed every check.
pub struct Site {
    pub root: PathBuf,
    /// The From of all our mail, and the name shown with it.
    pub address: Address,
    pub name: Option<String>,
    pub admins: Vec<Address>,
    pub calendar: Calendar,
    pub locale: Option<Locale>,
    /// A URL. A relative SQLite path in it is relative to `root`.
    pub database: Secret,
    pub metrics: Option<SocketAddr>,
    pub lease: Duration,
    pub limits: Limits,
    pub incoming: IndexMap<String, Incoming>,
    pub outgoing: Outgoing,
    pub proof: ProofSettings,
    pub directory: Arc<Directory>,
    pub folders: IndexMap<String, Folder>,
    pub jobs: IndexMap<String, JobSpec>,
    /// Always has [`ALERTS_DIGEST`] and [`OVERFLOW_DIGEST`].
    pub digests: IndexMap<String, DigestSpec>,
    pub schedules: IndexMap<String, Schedule>,
    pub workflows: IndexMap<String, Arc<Workflow>>,
    pub lifecycles: IndexMap<String, Lifecycle>,
    pub templates: Templates,
    pub sandbox: Sandbox,
    pub warnings: Vec<Fault>,
    /// What [`fingerprint`] gave just before the files were read.
    pub fingerprint: u64,
}

/// Changes when a file of the site is added, removed or saved. It reads no file's content.
pub fn fingerprint(_root: &Path) -> u64 {
    todo!()
}

impl Site {
    /// Reads, checks and compiles the site in `root`. It reveals no secret and connects to nothing.
    pub fn load(root: &Path) -> Result<Self, Faults> {
        Self::load_with(root, Functions::default())
    }

    /// The same, with an embedding program's functions for the scripts.
    pub fn load_with(_root: &Path, _functions: Functions) -> Result<Self, Faults> {
        todo!()
    }

    /// A site from texts in memory, by their paths in a site: `("routeslip.toml", "…")`, `("workflows/a.toml", "…")`.
    pub fn from_texts<'a>(
        _texts: impl IntoIterator<Item = (&'a str, &'a str)>,
        _functions: Functions,
    ) -> Result<Self, Faults> {
        todo!()
    }

    /// A current workflow, or one that was compiled lately.
    pub fn pinned(&self, _hash: &Sha256) -> Option<Arc<Workflow>> {
        todo!()
    }

    /// Compiles a stored definition. Roles, jobs and templates that have gone since are no fault.
    pub fn compile(&self, _definition: Arc<Definition>) -> Result<Arc<Workflow>, Faults> {
        todo!()
    }

    /// Compiles a workflow that came by mail. `script` gives another attachment by name; the disk is never read.
    pub fn compile_adhoc(
        &self,
        _name: &str,
        _toml: &[u8],
        _script: impl Fn(&str) -> Option<Arc<[u8]>>,
    ) -> Result<Arc<Workflow>, Faults> {
        todo!()
    }
}
