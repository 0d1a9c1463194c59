//! Schedules. Each has one task, which is due at its next time and moves on in the transaction that fires it.

use std::time::Duration;

use super::jobs::Queuer;
use super::turn::{Step, Stop, Turn, refuse};
use crate::model::*;
use crate::script::JobStep;
use crate::site::{Missed, Schedule, Scheduled};

/// A run that is later than this was missed.
const GRACE: Duration = Duration::from_secs(60);

fn key_of(name: &str) -> String {
    format!("schedule:{name}")
}

impl Turn<'_> {
    /// Gives each enabled schedule a task for its present timing. Those that are gone end when they come due.
    pub(super) fn sync_schedules(&mut self) -> Step<Verdict> {
        let schedules = &self.site.schedules;
        self.require(schedules.keys().map(|name| Need::KeyedTask(key_of(name))))?;
        for (name, schedule) in schedules {
            let id = self.get(|s| &s.keyed_tasks, &key_of(name), Need::KeyedTask)?;
            let stored = id.map(|id| self.task(id)).transpose()?.flatten();
            let work = Work::Schedule { timing: schedule.cron.to_string() };
            match (stored, schedule.cron.next_after(self.now).filter(|_| schedule.enabled)) {
                (Some(task), None) => self.update(Task { state: TaskState::Cancelled, ..Task::clone(&task) }),
                (Some(task), Some(due)) if task.work != work => self.update(Task { due, work, ..Task::clone(&task) }),
                (None, Some(due)) => {
                    let task = self.new_task(Lane::Engine, name, work);
                    self.queue(Task { key: Some(key_of(name)), due, priority: 0, ..task });
                }
                (Some(_), Some(_)) | (None, None) => {}
            }
        }
        Ok(Verdict::Done(None))
    }

    pub(super) fn fire_due_schedule(&mut self, task: &Task) -> Step {
        let Some(schedule) = self.site.schedules.get(&task.name).filter(|schedule| schedule.enabled) else {
            self.update(Task { state: TaskState::Cancelled, ..task.clone() });
            return Ok(());
        };
        let lately = self.now.checked_sub(GRACE).unwrap_or(self.now);
        let on_time = task.due >= lately || schedule.cron.next_after(lately).is_some_and(|time| time <= self.now);
        let mut error = None;
        if on_time || schedule.missed != Missed::Skip {
            match self.all_or_nothing(|turn| turn.fire(schedule)).map_err(Stop::into_failure) {
                Err(Stop::Failed(failure)) => {
                    self.alert(None, Alert::Other(format!("The schedule {} failed: {}", task.name, failure.message)));
                    error = Some(failure.message);
                }
                fired => drop(fired?),
            }
        }
        let next = schedule.cron.next_after(if schedule.missed == Missed::Each { task.due } else { self.now });
        let state = if next.is_some() { TaskState::Pending } else { TaskState::Done };
        self.update(Task { state, due: next.unwrap_or(task.due), attempts: task.attempts + 1, error, ..task.clone() });
        Ok(())
    }

    /// Fires a schedule now, enabled or not, and leaves its next time alone.
    pub(super) fn trigger_schedule(&mut self, name: &str) -> Step<Option<ItemId>> {
        match self.site.schedules.get(name) {
            Some(schedule) => self.fire(schedule),
            None => refuse(format!(
                "There is no schedule `{name}`. The schedules are: {}.",
                join(self.site.schedules.keys())
            )),
        }
    }

    fn fire(&mut self, schedule: &Schedule) -> Step<Option<ItemId>> {
        match &schedule.action {
            Scheduled::Start { folder, subject, submitter, text, fields } => {
                let mut submission = self.posted(folder, submitter, subject, fields)?;
                submission.text.clone_from(text);
                self.create(submission).map(Some)
            }
            Scheduled::Job { name, params } => {
                let step = JobStep { name: name.clone(), params: params.clone(), after: None };
                self.queue_jobs(&Queuer { item: None, privileged: true, rule: None, depth: 0 }, vec![step], None)?;
                Ok(None)
            }
        }
    }
}
