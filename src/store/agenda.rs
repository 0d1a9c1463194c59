//! What is due, and when the next thing will be. Finished and far-off work costs these queries nothing.

use super::pauses::{Pause, Paused};
use super::sql::Sql;
use super::value::{Param, params};
use super::{Result, Store};
use crate::model::{ItemId, Lane, TaskId, Timestamp};

/// Matches the index on tasks; see the schema.
pub(super) const PENDING: &str = "state <> 'done' AND state = 'pending'";
pub(super) const RUNNING: &str = "state <> 'done' AND state = 'running'";

/// Everything that could have to be done, as of one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agenda {
    /// By name. Without those of paused jobs, and none at all on a paused site.
    pub queues: Vec<Queue>,
    /// The earliest clock of an item that does not wait for mail. Nothing on a paused site.
    pub wake: Option<Timestamp>,
    /// The earliest expiry or deadline. Nothing on a paused site.
    pub wake_after_mail: Option<Timestamp>,
    /// Some item has automatic commands due.
    pub auto_due: bool,
    pub pauses: Vec<Paused>,
}

/// The waiting tasks that share a lane, a name and a priority.
#[derive(Clone, Debug, PartialEq)]
pub struct Queue {
    pub lane: Lane,
    pub name: String,
    pub priority: i32,
    /// When the first of them can be claimed.
    pub due: Timestamp,
}

impl Agenda {
    /// When the first task of a lane can be claimed.
    pub fn due(&self, lane: Lane) -> Option<Timestamp> {
        self.queues.iter().filter(|queue| queue.lane == lane).map(|queue| queue.due).min()
    }

    /// When the next queue falls due that is not due yet.
    pub fn next_after(&self, now: Timestamp) -> Option<Timestamp> {
        self.queues.iter().map(|queue| queue.due).filter(|&due| due > now).min()
    }

    pub fn paused(&self, what: &Pause) -> Option<&Paused> {
        self.pauses.iter().find(|paused| paused.what == *what)
    }
}

impl Store {
    /// One read-only statement. Tasks whose claim has lapsed count as waiting, unless the caller is their holder.
    pub async fn agenda(&self, holder_id: i64) -> Result<Agenda> {
        agenda(&mut self.read().await?, Some(holder_id)).await
    }

    /// The tasks of the engine's lane that are due and not paused, by priority and then by time.
    pub async fn due_tasks(&self, now: Timestamp, limit: usize) -> Result<Vec<TaskId>> {
        self.due_in_lanes(&[Lane::Engine], now, limit).await
    }

    /// Like [`Store::due_tasks`], for any lanes. It claims nothing.
    pub async fn due_in_lanes(&self, lanes: &[Lane], now: Timestamp, limit: usize) -> Result<Vec<TaskId>> {
        let mut sql = self.read().await?;
        let mut queues = agenda(&mut sql, None).await?.queues;
        queues.retain(|queue| lanes.contains(&queue.lane));
        let due = due_in(&mut sql, queues.into_iter().map(|queue| (queue, limit)).collect(), now, limit).await?;
        Ok(due.into_iter().take(limit).map(|task| task.id).collect())
    }

    /// The items with a clock that has run out. Expiries and deadlines count only up to `read_until`.
    pub async fn due_wakes(&self, now: Timestamp, read_until: Timestamp, limit: usize) -> Result<Vec<ItemId>> {
        let kind = |after_mail: u8, until: &str| {
            format!(
                "SELECT id, wake_at FROM (SELECT id, wake_at FROM items WHERE wake_after_mail = {after_mail}
                 AND wake_at <= {until} ORDER BY wake_at LIMIT $3) AS due"
            )
        };
        let query = format!(
            "SELECT id FROM ({} UNION ALL {}) AS due WHERE NOT EXISTS (SELECT 1 FROM pauses WHERE what = 'site')
             ORDER BY wake_at, id LIMIT $3",
            kind(0, "$1"),
            kind(1, "$2")
        );
        self.read().await?.ids(&query, params![now, read_until.min(now), limit]).await
    }

    /// The items after `after` in these folders whose automatic commands are due, in order.
    pub async fn auto_due(&self, folders: &[String], after: ItemId, limit: usize) -> Result<Vec<ItemId>> {
        let query = "SELECT id FROM items WHERE auto_due = 1 AND id > $2 AND folder = ANY($1)
                     AND NOT EXISTS (SELECT 1 FROM pauses WHERE what = 'site') ORDER BY id LIMIT $3";
        self.read().await?.ids(query, params![Param::list(folders), after, limit]).await
    }
}

/// Tasks whose claim has lapsed are left out unless the caller's own holder id is given.
pub(super) async fn agenda(sql: &mut Sql, holder_id: Option<i64>) -> Result<Agenda> {
    // A queue is the pending tasks of one lane, name and priority. Each round of the recursion looks up the first task of
    // the next queue in the index, so the cost follows the number of queues and not that of tasks.
    let head = |after: &str| {
        format!("(SELECT id FROM tasks WHERE {PENDING} {after} ORDER BY lane, name, priority, due LIMIT 1)")
    };
    let query = format!(
        "WITH RECURSIVE heads (id) AS (
             SELECT {} UNION ALL SELECT coalesce({}, {}, {}) FROM heads JOIN tasks AS t ON t.id = heads.id
         )
         SELECT lane AS what, name, priority, due AS at, kind AS detail, tasks.id
             FROM heads JOIN tasks ON tasks.id = heads.id
         UNION ALL SELECT lane, name, priority, min(due), kind, min(id) FROM tasks
             WHERE {RUNNING} AND claimed_until < {{now}} AND claim <> $1 GROUP BY lane, name, priority, kind
         UNION ALL SELECT 'wake', '', 0, min(wake_at), '', 0 FROM items WHERE wake_after_mail = 0 AND wake_at IS NOT NULL
         UNION ALL SELECT 'wake_after_mail', '', 0, min(wake_at), '', 0 FROM items
             WHERE wake_after_mail = 1 AND wake_at IS NOT NULL
         UNION ALL SELECT 'auto_due', '', 0, 0, '', 0 WHERE EXISTS (SELECT 1 FROM items WHERE auto_due = 1)
         UNION ALL SELECT 'pause', what, 0, until, reason, 0 FROM pauses",
        head(""),
        head("AND lane = t.lane AND name = t.name AND priority > t.priority"),
        head("AND lane = t.lane AND name > t.name"),
        head("AND lane > t.lane"),
    );
    let (mut agenda, mut queues) = (Agenda::default(), Vec::new());
    for row in sql.rows(&query, params![holder_id]).await? {
        // A time that is out of range counts as the nearest one that is not, so that its row fails alone.
        let (earliest, latest) = (Timestamp::MIN.as_microsecond(), Timestamp::MAX.as_microsecond());
        let at = row.optional::<i64>("at")?.and_then(|at| Timestamp::from_microsecond(at.clamp(earliest, latest)).ok());
        let name: String = row.get("name")?;
        match row.text("what")?.unwrap_or_default() {
            "wake" => agenda.wake = at,
            "wake_after_mail" => agenda.wake_after_mail = at,
            "auto_due" => agenda.auto_due = true,
            "pause" => {
                agenda.pauses.push(Paused { what: Pause::from_key(&name), until: at, reason: row.get("detail")? })
            }
            _ => {
                let read = row.get("what").and_then(|lane| Ok((lane, row.get("priority")?)));
                if let Some((lane, priority)) = sql.unreadable.pass_over("tasks", &row, read)? {
                    let queue = Queue { lane, name, priority, due: at.unwrap_or_default() };
                    queues.push((queue, row.text("detail")? == Some("job")));
                }
            }
        }
    }
    if agenda.paused(&Pause::Site).is_some() {
        return Ok(Agenda { pauses: agenda.pauses, ..Agenda::default() });
    }
    queues.sort_by(|(one, _), (other, _)| (&one.name, one.priority).cmp(&(&other.name, other.priority)));
    for (mut queue, is_job) in queues {
        let mut pauses = agenda.pauses.iter().filter(|paused| match &paused.what {
            what if queue.lane == Lane::Mail => Pause::OF_MAIL.contains(what),
            Pause::Jobs => is_job,
            Pause::Job(name) => is_job && *name == queue.name,
            Pause::Site | Pause::Sending => false,
        });
        if let Some(due) = pauses.try_fold(queue.due, |due, paused| Some(due.max(paused.until?))) {
            queue.due = due;
            agenda.queues.push(queue);
        }
    }
    Ok(agenda)
}

/// A task that can be claimed, in the order in which they are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Due {
    priority: i32,
    /// In microseconds.
    due: i64,
    pub id: TaskId,
    pub name: String,
    pub size: usize,
}

/// The first due tasks of each queue, up to its own limit, in order. Stops once it is sure of the first `limit`.
pub(super) async fn due_in(
    sql: &mut Sql,
    mut queues: Vec<(Queue, usize)>,
    now: Timestamp,
    limit: usize,
) -> Result<Vec<Due>> {
    queues.retain(|(queue, most)| queue.due <= now && *most > 0);
    queues.sort_by_key(|(queue, _)| (queue.priority, queue.due));
    // The tasks come as JSON in one row, because the driver takes longer to hand over a row than the database to find it.
    let query = format!(
        "SELECT '[[' || string_agg(id || ',' || due || ',' || size, '],[') || ']]' AS tasks FROM (
             SELECT id, due, size FROM tasks
             WHERE {PENDING} AND lane = $1 AND name = $2 AND priority = $3 AND due <= $4 ORDER BY due, id LIMIT $5
         ) AS queue"
    );
    let mut found = Vec::<Due>::new();
    for (Queue { lane, name, priority, due }, most) in queues {
        if limit == 0
            || found.get(limit - 1).is_some_and(|last| (last.priority, last.due) < (priority, due.as_microsecond()))
        {
            break;
        }
        // A job's tasks may have been queued with several priorities.
        let room = most.saturating_sub(found.iter().filter(|task| task.name == name).count());
        let row = sql.one(&query, params![lane, &name, priority, now, room.min(limit)]).await?;
        for (id, due, size) in row.optional_json::<Vec<_>>("tasks")?.unwrap_or_default() {
            found.push(Due { priority, due, id, name: name.clone(), size });
        }
        found.sort_unstable();
    }
    found.truncate(limit);
    Ok(found)
}
