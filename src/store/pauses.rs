//! Pauses. They are kept in the database and obeyed by the store's own queries, so they hold on every node.

use super::value::{Row, params};
use super::{Result, Store};
use crate::model::{Lane, Timestamp};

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

/// The unfinished tasks of one kind and name.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Backlog {
    /// "send", "job", "close_digest", "schedule", "poll", or "clock" for reminders, expiries and deadlines.
    pub kind: String,
    pub name: String,
    /// How many would be worked off at once.
    pub due: u64,
    pub later: u64,
}

impl Pause {
    /// The pauses under which no mail is sent.
    pub const OF_MAIL: [Self; 2] = [Self::Site, Self::Sending];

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
        if *what == Pause::Site {
            self.record_restore_of_pause().await?;
        }
        let lift = "DELETE FROM pauses WHERE what = $1 OR ($1 = 'jobs' AND what LIKE 'job:%')";
        Ok(self.change(lift, params![what.key()]).await? > 0)
    }

    /// Whether any letter is queued or being sent.
    pub async fn has_letters_waiting(&self) -> Result<bool> {
        let query =
            "SELECT id FROM tasks WHERE state <> 'done' AND state IN ('pending', 'running') AND lane = $1 LIMIT 1";
        Ok(self.read().await?.first(query, params![Lane::Mail]).await?.is_some())
    }

    /// What waits to be sent and run, paused or not.
    pub async fn backlog(&self, now: Timestamp) -> Result<Vec<Backlog>> {
        let query = "SELECT kind, name, count(CASE WHEN state = 'pending' AND due <= $1 THEN 1 END) AS due,
                            count(*) AS total
                     FROM tasks WHERE state <> 'done' AND state IN ('pending', 'waiting') GROUP BY kind, name
                     UNION ALL
                     SELECT 'clock', CASE wake_after_mail WHEN 1 THEN 'expiries and deadlines' ELSE 'reminders' END,
                            count(CASE WHEN wake_at <= $1 THEN 1 END), count(*)
                     FROM items WHERE wake_at IS NOT NULL GROUP BY wake_after_mail
                     ORDER BY kind DESC, name";
        let read = |row: &Row| {
            let (due, total): (u64, u64) = (row.get("due")?, row.get("total")?);
            Ok(Backlog { kind: row.get("kind")?, name: row.get("name")?, due, later: total - due })
        };
        self.read().await?.all(query, params![now], read).await
    }

    pub async fn pauses(&self) -> Result<Vec<Paused>> {
        Ok(super::agenda::agenda(&mut self.read().await?, None).await?.pauses)
    }
}
