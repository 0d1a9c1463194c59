//! What happens when the site is at fault: the step is taken back, `undo` runs, the item is marked and admins hear.

use std::collections::HashSet;
use std::sync::Arc;

use super::case::Case;
use super::rules::title;
use super::turn::{Step, Stop, Turn, refuse};
use crate::model::*;
use crate::site::Workflow;

impl Turn<'_> {
    /// Does all of `work`, which handles `event`, and tells whether it went through.
    pub(super) fn guarded(
        &mut self,
        case: &mut Case,
        event: &Event,
        failed: impl FnOnce() -> Failed,
        work: impl FnOnce(&mut Self, &mut Case) -> Step,
    ) -> Step<bool> {
        let begun = self.begun.len();
        match self.attempt(case, work) {
            Ok(()) => Ok(true),
            Err(Stop::Failed(failure)) if !(failure.runaway && case.nested) => {
                self.record(case, event.clone(), Facts { tried: failure.tried, ..Facts::default() });
                self.mark(case, failure.message, failed());
                self.undo_since(case, begun, event)?;
                Ok(false)
            }
            Err(stop) => Err(stop),
        }
    }

    /// Runs the `undo` of each rule that was begun since then, last first.
    pub(super) fn undo_since(&mut self, case: &mut Case, begun: usize, event: &Event) -> Step {
        let Some(workflow) = case.workflow.clone() else { return Ok(()) };
        let id = case.id();
        let mut places: Vec<_> =
            self.begun.drain(begun..).filter(|(item, _)| *item == id).map(|(_, place)| place).collect();
        let mut seen = HashSet::new();
        places.retain(|place| seen.insert(*place));
        places.into_iter().rev().try_for_each(|place| self.undo(case, &workflow, place, event))
    }

    pub(super) fn undo(&mut self, case: &mut Case, workflow: &Arc<Workflow>, place: u32, event: &Event) -> Step {
        let Some(script) = workflow.rules.get(place as usize).and_then(|rule| rule.undo.as_ref()) else {
            return Ok(());
        };
        let undone = self.attempt(case, |turn, case| {
            // The item may have been upgraded since the rule ran.
            let as_then = Case { workflow: Some(workflow.clone()), ..case.clone() };
            let effects = turn.session(&as_then, event, false)?.run(script).map_err(Stop::failed)?;
            turn.note(case, entries::UNDO, None, title(workflow, place));
            turn.apply_effects(case, event, effects, None).map_err(Stop::into_failure)
        });
        match undone {
            Err(Stop::Failed(failure)) => {
                let message = format!("undo failed: {} ({})", failure.message, title(workflow, place));
                self.note(case, entries::ERROR, None, &message);
                self.alert(Some(case.id()), Alert::Item { error: message.clone() });
                case.item.error =
                    Some(case.item.error.take().map_or(message.clone(), |first| format!("{first}; {message}")));
                Ok(())
            }
            other => other,
        }
    }

    /// Marks the item with an error and tells the admins.
    pub(super) fn mark(&mut self, case: &mut Case, message: String, failed: Failed) {
        let message = shorten(&Token::redact(&message), 2_000).replace('\0', "");
        if case.item.error.as_ref() != Some(&message) {
            self.note(case, entries::ERROR, None, &message);
            // A dead job has an alert of its own.
            if !matches!(failed, Failed::Jobs(_)) {
                self.alert(Some(case.id()), Alert::Item { error: message.clone() });
            }
        }
        self.failures.push((case.id(), message.clone()));
        match (&mut case.item.progress.failed, failed) {
            (Some(Failed::Jobs(earlier)), Failed::Jobs(more)) => earlier.extend(more),
            // Retrying the lesser fault would lose the step on which the item is stuck.
            (Some(earlier), failed) if blocks_item(earlier) && !blocks_item(&failed) => {}
            (slot, failed) => {
                *slot = Some(failed);
                case.item.error = Some(message);
            }
        }
    }

    pub(super) fn clear_error(&mut self, case: &mut Case) -> Option<Failed> {
        case.item.error = None;
        case.item.progress.auto_retry = None;
        case.item.progress.failed.take()
    }

    /// Forgets an error that was about the state or the ask which the item is leaving behind.
    pub(super) fn clear_error_of_state(&mut self, case: &mut Case) {
        if !matches!(case.item.progress.failed, None | Some(Failed::Jobs(_) | Failed::Command { .. })) {
            self.clear_error(case);
        }
    }

    /// Does again the step that left the item in error.
    pub(super) fn retry(&mut self, id: ItemId, by: Option<&Address>) -> Step {
        let mut case = self.open(id)?;
        if case.item.error.is_none() {
            return refuse(format!("#{id} is not in error, so there is nothing to retry."));
        }
        self.note(&mut case, entries::RETRY, by, "");
        let progress = &case.item.progress;
        let has_changed = progress.ask.as_ref().is_some_and(|ask| ask.revision != progress.revision);
        match self.clear_error(&mut case) {
            Some(Failed::Event(event)) if event.name == events::BOUNCE => case.owed.reminder = true,
            Some(Failed::Event(event)) if event.name == events::DELETE => return self.delete(case, by),
            // A script has changed the item since those answers were given.
            Some(Failed::Event(event)) if has_changed && !event.answers.is_empty() => {
                case.owed.changed = true;
                self.reopen_ask(&mut case)?;
            }
            Some(Failed::Event(event)) => self.raise_unattended(&mut case, *event)?,
            Some(Failed::Change { mail: Some(mail), .. }) => {
                self.settle(case)?;
                return self.take_again(mail);
            }
            Some(Failed::Change { event, mail: None }) => drop(self.replay_change(&mut case, *event)?),
            Some(Failed::Ask) => self.retry_ask(&mut case)?,
            Some(Failed::Letter) => case.owed.outcome = (!case.item.open).then(Default::default),
            Some(Failed::Deadline) => self.pass_deadline(&mut case)?,
            Some(Failed::Jobs(jobs)) => {
                self.require(jobs.iter().copied().map(Need::Task))?;
                jobs.into_iter().try_for_each(|job| self.revive(job).map(drop))?;
            }
            Some(Failed::Command { folder, name }) => self.retry_command(&mut case, &folder, name.as_deref(), by)?,
            None => {}
        }
        self.settle(case)
    }
}

/// Whether the item cannot go on until this step is retried.
fn blocks_item(failed: &Failed) -> bool {
    match failed {
        Failed::Event(event) => {
            !event.answers.is_empty() || [events::CREATE, events::CHILDREN_DONE].contains(&&*event.name)
        }
        Failed::Ask | Failed::Deadline | Failed::Command { .. } => true,
        Failed::Change { .. } | Failed::Letter | Failed::Jobs(_) => false,
    }
}
