//! Claims on tasks. A claim is a worker's hold on a task, and lasts for a lease unless it is renewed. Claims are made by
//! the one writer, so limits and rates hold across nodes.

use std::collections::HashMap;
use std::time::Duration;

use super::agenda::{RUNNING, agenda, due_in};
use super::changes::announce;
use super::rows::{self, SELECT_TASKS};
use super::sql::Sql;
use super::value::{Param, params};
use super::{Result, Store, Tx};
use crate::model::{Lane, Task, TaskId, Timestamp, later};

/// One running process, which claims tasks and holds mailboxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder {
    /// Random. It is stored with each claim and mailbox, and has to be shown to end the task or move the cursor.
    pub id: i64,
    /// How long a claim or the hold on a mailbox lasts unless it is renewed.
    pub lease: Duration,
}

impl Holder {
    pub fn new(lease: Duration) -> Self {
        Self { id: i64::from_be_bytes(crate::model::random_bytes()), lease }
    }

    /// How often its claims are renewed. One renewal can then fail without harm.
    pub fn renewal_interval(&self) -> Duration {
        self.lease / 3
    }
}

/// Which tasks to claim.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub lane: Lane,
    pub now: Timestamp,
    pub limit: usize,
    /// No further letter is claimed once they add up to this many bytes.
    pub bytes: usize,
    /// Only tasks of this name.
    pub name: Option<String>,
    /// How many tasks of a name may run at once, on all nodes together. Other names have no limit.
    pub concurrency: HashMap<String, usize>,
    /// How many letters may be claimed in any span of that length, on all nodes together.
    pub rates: Vec<(u32, Duration)>,
}

impl Wanted {
    /// With no limit but the number.
    pub fn new(lane: Lane, now: Timestamp, limit: usize) -> Self {
        Self { lane, now, limit, bytes: usize::MAX, name: None, concurrency: HashMap::new(), rates: Vec::new() }
    }
}

/// What a claim gave.
#[derive(Clone, Debug, Default)]
pub struct Claimed {
    /// By priority, and then by due time.
    pub tasks: Vec<Task>,
    /// Set when a rate is used up: when it allows more.
    pub rate_until: Option<Timestamp>,
}

impl Store {
    /// Claims due tasks that are not paused, and takes over those whose claim by another holder has lapsed.
    /// Does not wait for the disk: a claim that a power cut undoes is as good as one that lapsed.
    pub async fn claim(&self, holder: Holder, wanted: &Wanted) -> Result<Claimed> {
        let mut sql = self.write_lightly().await?;
        let (ids, rate_until) = claim(&mut sql, holder, wanted).await?;
        sql.commit().await?;
        let mut tasks = Vec::new();
        if !ids.is_empty() {
            // Letters are large, so the next writer does not wait while they are read.
            let query = format!("{SELECT_TASKS} WHERE tasks.id = ANY($1) AND claim = $2");
            tasks = self.read().await?.all(&query, params![Param::list(ids), holder.id], rows::task).await?;
        }
        tasks.sort_unstable_by_key(|task| (task.priority, task.due, task.id));
        Ok(Claimed { tasks, rate_until })
    }

    /// Renews the leases on all of the holder's tasks and sources.
    pub async fn renew(&self, holder: Holder) -> Result<()> {
        let mut sql = if self.is_sqlite() {
            self.write_lightly().await?
        } else {
            // This does not queue behind the writer, which may be a frozen node that blocks it for a whole lease.
            self.check().await?;
            self.maintain().await?
        };
        let tasks = format!(
            "UPDATE tasks SET claimed_until = {{now}} + $2
             WHERE id IN (SELECT id FROM tasks WHERE {RUNNING} AND claim = $1 FOR UPDATE SKIP LOCKED)"
        );
        let sources = "UPDATE sources SET lease_until = {now} + $2
                       WHERE mailbox IN (SELECT mailbox FROM sources WHERE holder = $1 FOR UPDATE SKIP LOCKED)";
        sql.execute(&tasks, params![holder.id, holder.lease]).await?;
        sql.execute(sources, params![holder.id, holder.lease]).await?;
        sql.commit().await
    }

    /// Frees all mailboxes and tasks of this holder. The tasks are pending again, with no attempt used.
    pub async fn release(&self, holder_id: i64) -> Result<()> {
        let mut sql = self.write_lightly().await?;
        sql.execute(&format!("{UNCLAIM} WHERE {RUNNING} AND claim = $1"), params![holder_id]).await?;
        sql.execute("UPDATE sources SET holder = NULL, lease_until = NULL WHERE holder = $1", params![holder_id])
            .await?;
        announce(&mut sql, self.process).await?;
        sql.commit().await
    }

    /// Hands back every task of this holder but those that `keep` gives, with no attempt used. `keep` is called after
    /// the write lock is taken, so it can include letters that a transaction has just claimed.
    pub async fn release_except(&self, holder_id: i64, keep: impl FnOnce() -> Vec<TaskId>) -> Result<()> {
        let sql = self.write().await?;
        let release = format!("{UNCLAIM} WHERE {RUNNING} AND claim = $1 AND NOT (id = ANY($2))");
        self.change_in(sql, &release, params![holder_id, Param::list(keep())]).await.map(drop)
    }
}

impl Tx {
    /// Keeps PostgreSQL from cutting off a writer that is busy deciding, and so has been silent.
    pub async fn keep_alive(&mut self) -> Result<()> {
        self.sql.one("SELECT 1", vec![]).await.map(drop)
    }
}

pub(super) const UNCLAIM: &str = "UPDATE tasks SET state = 'pending', claim = NULL, claimed_until = NULL";

/// Gives the tasks that it took, and when a rate that is used up allows more.
async fn claim(sql: &mut Sql, holder: Holder, wanted: &Wanted) -> Result<(Vec<TaskId>, Option<Timestamp>)> {
    let lapsed = format!("{UNCLAIM} WHERE {RUNNING} AND lane = $1 AND claimed_until < {{now}} AND claim <> $2");
    sql.execute(&lapsed, params![wanted.lane, holder.id]).await?;
    let (allowed, rate_until) = allowance(sql, wanted).await?;
    let limit = wanted.limit.min(allowed);

    let mut room = wanted.concurrency.clone();
    if !room.is_empty() {
        let query = format!("SELECT name, count(*) AS running FROM tasks WHERE {RUNNING} AND lane = $1 GROUP BY name");
        for row in sql.rows(&query, params![wanted.lane]).await? {
            let running = row.get("running")?;
            room.entry(row.get("name")?).and_modify(|room| *room = room.saturating_sub(running));
        }
    }
    let mut queues = Vec::new();
    for queue in agenda(sql, None).await?.queues {
        if queue.lane == wanted.lane && wanted.name.as_ref().is_none_or(|name| *name == queue.name) {
            let most = room.get(&queue.name).copied().unwrap_or(limit);
            queues.push((queue, most));
        }
    }
    let (mut ids, mut bytes) = (Vec::new(), 0);
    for task in due_in(sql, queues, wanted.now, limit).await? {
        if bytes >= wanted.bytes.max(1) {
            break;
        }
        bytes += task.size;
        ids.push(task.id);
    }
    if ids.is_empty() {
        return Ok((ids, rate_until));
    }

    let take = "UPDATE tasks SET state = 'running', claim = $2, claimed_until = {now} + $3 WHERE id = ANY($1)";
    sql.execute(take, params![Param::list(ids.clone()), holder.id, holder.lease]).await?;
    let Some(longest) = wanted.rates.iter().map(|&(_, span)| span).max() else {
        return Ok((ids, rate_until));
    };
    let count = "INSERT INTO sends (at, count) VALUES ($1, $2) ON CONFLICT (at) DO UPDATE SET count = sends.count + $2";
    sql.execute(count, params![wanted.now, ids.len()]).await?;
    sql.execute("DELETE FROM sends WHERE at <= $1 - $2", params![wanted.now, longest]).await?;
    Ok((ids, allowance(sql, wanted).await?.1))
}

/// How many letters the rates allow now and, if none, when they will allow one.
async fn allowance(sql: &mut Sql, wanted: &Wanted) -> Result<(usize, Option<Timestamp>)> {
    let (mut allowed, mut until) = (usize::MAX, None);
    for &(most, span) in &wanted.rates {
        let query = "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) AS sent, min(at) AS oldest FROM sends
                     WHERE at > $1 - $2";
        let row = sql.one(query, params![wanted.now, span]).await?;
        let left = (most as usize).saturating_sub(row.get("sent")?);
        allowed = allowed.min(left);
        if left == 0 {
            until = until.max(Some(later(row.optional("oldest")?.unwrap_or(wanted.now), span)));
        }
    }
    Ok((allowed, until))
}
