//! Work that nobody waits for: jobs, digests and schedules.

use std::time::Duration;

use super::{Cron, Secret, Who};
use crate::model::{Address, Json, Period};

/// One `[jobs.NAME]`.
#[derive(Clone, Debug, PartialEq)]
pub struct JobSpec {
    pub handler: Handler,
    pub attempts: u32,
    pub retry: Duration,
    pub timeout: Duration,
    pub priority: i32,
    pub concurrency: usize,
    /// A job from a lifecycle gets its file's content.
    pub with_file: bool,
}

/// What does a job's work.
#[derive(Clone, Debug, PartialEq)]
pub enum Handler {
    Digest(String),
    Script(String),
    /// Never empty. A program given by a relative path is already joined to the site's directory.
    Exec(Vec<String>),
    Http(HttpSpec),
}

impl Handler {
    /// It reaches outside the gateway, so only a privileged workflow may queue it.
    pub fn is_outside(&self) -> bool {
        matches!(self, Self::Exec(_) | Self::Http(_))
    }
}

/// Where an `http` job posts its input.
#[derive(Clone, Debug, PartialEq)]
pub struct HttpSpec {
    /// A secret, since the URL of a chat service's hook is one.
    pub url: Secret,
    /// Signs the body.
    pub secret: Option<Secret>,
    pub headers: Vec<(String, Secret)>,
    pub ca_file: Option<std::path::PathBuf>,
}

/// One `[digests.NAME]`.
#[derive(Clone)]
pub struct DigestSpec {
    /// For entries that name no recipient.
    pub to: Vec<Who>,
    pub closing: Closing,
    pub template: String,
}

/// When a digest is sent.
#[derive(Clone, Debug)]
pub enum Closing {
    Quiet { quiet: Period, at_most: Period },
    Cron(Cron),
}

/// One `[schedules.NAME]`.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub cron: Cron,
    pub action: Scheduled,
    pub enabled: bool,
    pub missed: Missed,
}

/// What a schedule does.
#[derive(Clone, Debug, PartialEq)]
pub enum Scheduled {
    Start { folder: String, subject: String, submitter: Address, text: String, fields: Vec<(String, String)> },
    Job { name: String, params: Json },
}

/// What becomes of runs that fell into downtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missed {
    Once,
    Each,
    Skip,
}
