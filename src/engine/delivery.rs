//! The ends of attempts at claimed tasks, and an admin's retrying or cancelling of them.

use std::time::Duration;

use super::turn::{Step, Turn, refuse};
use crate::model::*;

const LONGEST_WAIT: Duration = Duration::from_secs(3600);
const GIVE_UP_AFTER: Duration = Duration::from_secs(5 * 86_400);

impl Turn<'_> {
    pub(super) fn note_sent(&mut self, id: TaskId, claim: i64, reply: &str) -> Verdict {
        self.plan.task_changes.push(TaskChange::Sent { id, claim, reply: reply.into() });
        Verdict::Done(None)
    }

    pub(super) fn end_attempt(&mut self, id: TaskId, claim: i64, outcome: &Outcome) -> Step<Verdict> {
        let Some(task) = self.task(id)?.filter(|task| task.state == TaskState::Running && task.claim == Some(claim))
        else {
            return Ok(Verdict::Ignored("the task was taken over or cancelled"));
        };
        match &task.work {
            Work::Job(job) => self.end_job(&task, job, outcome)?,
            Work::Send(letter) => self.end_letter(&task, letter, outcome)?,
            _ => self.update(Task { state: TaskState::Done, attempts: task.attempts + 1, ..Task::clone(&task) }),
        }
        Ok(Verdict::Done(task.item))
    }

    pub(super) fn postpone(&mut self, task: &Task, reason: &str, wait: Duration) {
        self.update(Task {
            state: TaskState::Pending,
            due: later(self.now, wait),
            error: Some(reason.to_owned()),
            ..task.clone()
        });
    }

    fn end_letter(&mut self, task: &Task, letter: &Letter, outcome: &Outcome) -> Step {
        let ended = Task { attempts: task.attempts + 1, ..task.clone() };
        let first_wait = self.site.outgoing.retry;
        if !matches!(outcome, Outcome::Done(_)) && self.is_ended_ask(task, letter)? {
            self.update(Task { state: TaskState::Cancelled, ..ended });
            return Ok(());
        }
        match outcome {
            Outcome::Done(reply) => {
                self.update(Task { state: TaskState::Done, error: None, result: Some(reply.clone()), ..ended })
            }
            Outcome::Postponed { reason, wait } => self.postpone(task, reason, *wait),
            Outcome::Retry { error, wait } if waited(first_wait, task.attempts) < GIVE_UP_AFTER => {
                let wait = growing_wait(first_wait, ended.attempts, LONGEST_WAIT).max(wait.unwrap_or_default());
                self.postpone(&ended, error, wait);
            }
            Outcome::Retry { error, .. } | Outcome::Failed(error) => {
                self.update(Task { state: TaskState::Failed, error: Some(error.clone()), ..ended });
                if let Some(grant) = self.get(|s| &s.tokens, &letter.token.id, Need::Token)? {
                    self.bounced(&grant, &Token::redact(error))?;
                }
            }
        }
        Ok(())
    }

    /// A request that was in the server's hands when its ask ended, and so could not be withdrawn then.
    fn is_ended_ask(&self, task: &Task, letter: &Letter) -> Step<bool> {
        let (Some(id), Manner::Ask) = (task.item, letter.manner) else { return Ok(false) };
        let grant = self.get(|s| &s.tokens, &letter.token.id, Need::Token)?;
        let Some(number) = grant.and_then(|grant| grant.shown.first()?.ask) else { return Ok(false) };
        Ok(self.item(id)?.is_none_or(|item| item.open_ask().is_none_or(|ask| ask.number != number)))
    }

    /// Raises `bounce` where the mail put an ask that is still open; otherwise the admins hear of it.
    pub(super) fn bounced(&mut self, grant: &Grant, error: &str) -> Step {
        let comment = format!("mail to {} could not be delivered: {}", grant.recipient, shorten(&one_line(error), 500));
        let mut raised = false;
        self.require(grant.shown.iter().map(|shown| Need::Item(shown.item)))?;
        for shown in &grant.shown {
            let Some(mut case) = self.try_open(shown.item)? else { continue };
            let event = Event { comment: comment.clone(), ..Event::by(events::BOUNCE, Some(grant.recipient.clone())) };
            if shown.ask.is_some() && self.seats_for(&case, &grant.recipient, shown.ask).is_ok() {
                raised = true;
                self.raise_unattended(&mut case, event)?;
            } else {
                self.record(&mut case, event, Facts::default());
            }
            self.settle(case)?;
        }
        // Telling an admin that mail to an admin bounces would never end.
        if !raised && grant.purpose != Purpose::Admin {
            self.alert(None, Alert::Other(format!("A {comment}")));
        }
        Ok(())
    }

    /// Makes a job or a letter due now, also one that failed or was cancelled. Tells whether it could.
    pub(super) fn revive(&mut self, id: TaskId) -> Step<bool> {
        let Some(task) = self.task(id)?.filter(|task| matches!(task.work, Work::Job(_) | Work::Send(_))) else {
            return Ok(false);
        };
        let attempts = match task.state {
            TaskState::Pending => task.attempts,
            TaskState::Failed | TaskState::Cancelled => 0,
            TaskState::Waiting | TaskState::Running | TaskState::Done => return Ok(false),
        };
        self.set_successors(&task, TaskState::Cancelled, TaskState::Waiting)?;
        self.update(Task { state: TaskState::Pending, due: self.now, attempts, ..Task::clone(&task) });
        Ok(true)
    }

    pub(super) fn retry_task(&mut self, id: TaskId, by: Option<&Address>) -> Step {
        let task = self.job_or_letter(id)?;
        if !self.revive(id)? {
            return refuse(format!("{id} is {}, so it cannot be retried.", describe(task.state)));
        }
        let Some(mut case) = task.item.map(|item| self.try_open(item)).transpose()?.flatten() else { return Ok(()) };
        self.note(&mut case, entries::RETRY, by, format!("{} {id}", task.name));
        if let Some(Failed::Jobs(jobs)) = &mut case.item.progress.failed {
            jobs.retain(|job| *job != id);
            if jobs.is_empty() {
                self.clear_error(&mut case);
            }
        }
        self.settle(case)
    }

    /// A running attempt is not stopped, but its result no longer counts.
    pub(super) fn cancel_task(&mut self, id: TaskId) -> Step {
        let task = self.job_or_letter(id)?;
        if matches!(task.state, TaskState::Done | TaskState::Cancelled) {
            return refuse(format!("{id} is already {}.", describe(task.state)));
        }
        self.update(Task { state: TaskState::Cancelled, ..Task::clone(&task) });
        self.set_successors(&task, TaskState::Waiting, TaskState::Cancelled)
    }

    fn job_or_letter(&self, id: TaskId) -> Step<std::sync::Arc<Task>> {
        let task = self.task(id)?.filter(|task| matches!(task.work, Work::Job(_) | Work::Send(_)));
        task.map_or_else(|| refuse(format!("There is no job or outgoing mail {id}.")), Ok)
    }
}

/// The waits between that many attempts, added up. Counting these, not the clock, keeps a quota's pause out of it.
fn waited(first: Duration, attempts: u32) -> Duration {
    let longest = LONGEST_WAIT.max(first);
    let growing: Duration = (0..attempts.min(32)).map(|attempt| first.saturating_mul(1 << attempt).min(longest)).sum();
    growing + longest.saturating_mul(attempts.saturating_sub(32))
}

fn describe(state: TaskState) -> &'static str {
    match state {
        TaskState::Pending => "queued",
        TaskState::Waiting => "waiting for the job before it",
        TaskState::Running => "running",
        TaskState::Done => "done",
        TaskState::Failed => "failed",
        TaskState::Cancelled => "cancelled",
    }
}
