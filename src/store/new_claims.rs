//! Claims letters in the transaction that writes them, so that their sender need not read them from the database again.

use std::collections::HashSet;
use std::sync::Arc;

use super::claims::{Holder, Wanted};
use super::pauses::Pause;
use super::value::{Param, params};
use super::{Result, Tx};
use crate::model::{Plan, Task, TaskChange, TaskState, Work};

impl Tx {
    /// Changes the plan so that its commit stores the first of its new letters as claimed, and returns those. It
    /// ignores `wanted.rates`, so do not use it with a sending rate.
    pub async fn claim_new_letters(&mut self, plan: &mut Plan, holder: Holder, wanted: &Wanted) -> Result<Vec<Task>> {
        let letters = first_letters(plan, wanted);
        if letters.is_empty() {
            return Ok(Vec::new());
        }
        let query = "SELECT {now} + $1 AS until WHERE NOT EXISTS (SELECT 1 FROM pauses WHERE what = ANY($2))";
        let pauses = Param::list(Pause::OF_MAIL.iter().map(Pause::key));
        let Some(row) = self.sql.first(query, params![holder.lease, pauses]).await? else { return Ok(Vec::new()) };
        self.claimed_until = Some(row.get("until")?);
        let claim = |letter: &mut Arc<Task>| {
            let letter = Arc::make_mut(letter);
            (letter.state, letter.claim) = (TaskState::Running, Some(holder.id));
            letter.clone()
        };
        Ok(letters.into_iter().map(claim).collect())
    }
}

/// The letters that are due, in the order in which they are to leave. Letters that the same plan changes or withdraws
/// are left out.
fn first_letters<'p>(plan: &'p mut Plan, wanted: &Wanted) -> Vec<&'p mut Arc<Task>> {
    // Erasing an item takes its content out of the stored letters.
    if !plan.erased.is_empty() {
        return Vec::new();
    }
    let id_of = |change: &TaskChange| match change {
        TaskChange::Updated(task) => task.id,
        TaskChange::Sent { id, .. } | TaskChange::Withdrawn(id) => *id,
    };
    let changed: HashSet<_> = plan.task_changes.iter().map(id_of).collect();
    let is_due = |task: &Task| task.state == TaskState::Pending && task.due <= wanted.now;
    let is_plain = |task: &Task| task.lane == wanted.lane && task.key.is_none() && !changed.contains(&task.id);
    let mut letters: Vec<_> = plan.tasks.iter_mut().filter(|task| is_due(task) && is_plain(task)).collect();
    letters.sort_unstable_by_key(|task| (task.priority, task.due, task.id));
    let mut bytes = 0;
    let fits = |task: &&mut Arc<Task>| {
        let Work::Send(letter) = &task.work else { return false };
        let has_room = bytes < wanted.bytes;
        bytes += letter.size();
        has_room
    };
    letters.into_iter().take(wanted.limit).take_while(fits).collect()
}
