//! Pauses. They are kept in the database and obeyed by the store's own queries, so they hold on every node.

use super::value::params;
use super::{Result, Store};
use crate::model::Timestamp;

/// What can be paused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pause {
    /// All tasks and clocks, as after a restore. Mail is still taken in.
    Site,
    Sending,
    Jobs,
    Job(String),
}

/// A pause that has been set.
#[derive(Clone, Debug, PartialEq)]
pub struct Paused {
    pub what: Pause,
    /// It may have passed. Without it, the pause lasts until it is lifted.
    pub until: Option<Timestamp>,
    pub reason: String,
}

impl Pause {
    pub(super) fn key(&self) -> String {
        match self {
            Self::Site => "site".into(),
            Self::Sending => "sending".into(),
            Self::Jobs => "jobs".into(),
            Self::Job(name) => format!("job:{name}"),
        }
    }

    pub(super) fn from_key(key: &str) -> Self {
        match key {
            "site" => Self::Site,
            "sending" => Self::Sending,
            "jobs" => Self::Jobs,
            _ => Self::Job(key.strip_prefix("job:").unwrap_or(key).to_owned()),
        }
    }
}

impl Store {
    /// Sets a pause, in place of an earlier one of the same thing. What is running goes on.
    pub async fn pause(&self, what: &Pause, until: Option<Timestamp>, reason: &str) -> Result<()> {
        let set = "INSERT INTO pauses (what, until, reason) VALUES ($1, $2, $3)
                   ON CONFLICT (what) DO UPDATE SET until = $2, reason = $3";
        self.change(set, params![what.key(), until, reason]).await.map(drop)
    }

    /// Lifts a pause, and tells whether there was one. [`Pause::Jobs`] lifts those of single jobs too.
    pub async fn resume(&self, what: &Pause) -> Result<bool> {
        let lift = "DELETE FROM pauses WHERE what = $1 OR ($1 = 'jobs' AND what LIKE 'job:%')";
        Ok(self.change(lift, params![what.key()]).await? > 0)
    }

    pub async fn pauses(&self) -> Result<Vec<Paused>> {
        Ok(super::agenda::agenda(&mut self.read().await?, None).await?.pauses)
    }
}
