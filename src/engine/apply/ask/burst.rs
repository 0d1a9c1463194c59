//! Asks once for a burst of changes to an item that has many files.
//!
//! Each change opens a new ask, whose letters list every file and take the place of those that have not left yet. For a
//! thousand mails with a file each, we would write a thousand such lists and send hardly any of them. So once a change
//! has overtaken a letter, the next ask waits as in a state with `quiet`, but only until its batch is committed.

use super::absence;
use crate::engine::apply::Planner;
use crate::engine::apply::case_mut::CaseMut;
use crate::engine::step::Step;
use crate::engine::view::{Case, View, files};
use crate::model::{TaskId, TaskState};

/// Up to this many files, a letter is quick enough to write for nothing.
const FEW_FILES: usize = 100;

/// Whether a change that comes now is part of a burst.
pub fn is_under_way(view: &View, case: &Case) -> Step<bool> {
    let Some(ask) = case.item.open_ask().filter(|_| !case.has_quiet_time()) else { return Ok(false) };
    // A deadline that has passed waits until all mailboxes are read, and the item is not woken before that.
    if !case.item.progress.overdue && case.item.deadline.is_some_and(|at| at <= view.now) {
        return Ok(false);
    }
    // The snapshot has every letter that this batch has written.
    let is_unsent = |letter: TaskId| matches!(view.snapshot().tasks.get(&letter), Some(Some(task)) if task.state == TaskState::Pending);
    let is_overtaken = case.is_ask_put_off() || ask.seats().filter_map(|seat| seat.letter).any(is_unsent);
    Ok(is_overtaken && files::of(view, &case.item)?.len() > FEW_FILES)
}

/// Leaves the ask that has just opened to the item's next wake, which is due at once and starts its clocks.
pub fn put_off(case: &mut CaseMut) {
    if let Some(ask) = case.ask_mut() {
        (ask.quiet_until, ask.remind_at, ask.expires_at) = (Some(ask.opened), None, None);
    }
}

/// Call it when the ask that was put off is due. It then goes out as the change would have sent it.
pub fn end(planner: &mut Planner, case: &mut CaseMut) -> Step {
    case.to_tell.changed = true;
    absence::cover_absences(planner, case)
}
