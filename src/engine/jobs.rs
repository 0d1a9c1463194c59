//! Jobs: queueing them, running those that need nothing outside, and what follows when one ends.

use std::time::Duration;

use serde_json::json;

use super::case::Case;
use super::json::job_input;
use super::turn::{Step, Stop, Turn, fail, refuse};
use crate::model::*;
use crate::script::JobStep;
use crate::site::{Handler, JobSpec};

const LONGEST_WAIT: Duration = Duration::from_secs(6 * 3600);

/// Who queues jobs, and on what authority.
pub(super) struct Queuer<'c> {
    pub item: Option<&'c Item>,
    /// It may queue jobs that reach outside the gateway.
    pub privileged: bool,
    pub rule: Option<(Sha256, u32)>,
    pub depth: u32,
}

impl Turn<'_> {
    /// Queues a chain of jobs, each waiting for the one before it.
    pub(super) fn queue_jobs(&mut self, queuer: &Queuer, steps: Vec<JobStep>, file: Option<&FileMove>) -> Step {
        let (count, mut delayed) = (steps.len(), false);
        for (place, step) in steps.into_iter().enumerate() {
            let Some(spec) = self.site.jobs.get(&step.name) else {
                return fail(format!("there is no job `{}`", step.name));
            };
            if spec.handler.is_outside() && !queuer.privileged {
                return fail(format!(
                    "the job {} runs a program or calls a URL, which only a privileged workflow may",
                    step.name
                ));
            }
            // A job that waits for a clock neither holds a digest open nor counts as a chain feeding itself.
            delayed |= step.after.is_some_and(|period| !period.rough().is_zero());
            let job = Job {
                params: step.params,
                idempotency_key: hex::encode(random_bytes::<16>()),
                rule: queuer.rule,
                file: file.cloned(),
                delay: step.after.filter(|_| place > 0).map(|period| period.to_string()),
                depth: if delayed { 0 } else { queuer.depth },
            };
            let task = self.new_task(lane_of(spec, queuer.item), &step.name, Work::Job(job));
            self.queue(Task {
                state: if place == 0 { TaskState::Pending } else { TaskState::Waiting },
                priority: spec.priority,
                due: step.after.map_or(self.now, |period| self.after(period)),
                item: queuer.item.map(|item| item.id),
                cause: (!delayed).then_some(self.cause),
                next: (place + 1 < count).then_some(TaskId(task.id.0 + 1)),
                ..task
            });
        }
        Ok(())
    }

    /// Works off a due task of the engine's own lane.
    pub(super) fn run_due(&mut self, id: TaskId) -> Step<Verdict> {
        let is_due = |task: &std::sync::Arc<Task>| {
            task.lane == Lane::Engine && task.state == TaskState::Pending && task.due <= self.now
        };
        let Some(task) = self.task(id)?.filter(is_due) else { return Ok(Verdict::Ignored("the task is not due")) };
        match &task.work {
            Work::Job(job) => self.run_job(&task, job)?,
            Work::CloseDigest { recipient } => self.close_digest(&task, recipient, false)?,
            Work::Schedule { .. } => self.fire_due_schedule(&task)?,
            Work::Send(_) | Work::Poll | Work::Erased => {
                self.update(Task { state: TaskState::Cancelled, ..Task::clone(&task) })
            }
        }
        Ok(Verdict::Done(task.item))
    }

    fn run_job(&mut self, task: &Task, job: &Job) -> Step {
        self.cause = task.cause.unwrap_or(self.cause);
        let item = task.item.map(|id| self.item(id)).transpose()?.flatten();
        let outcome = match self.site.jobs.get(&task.name) {
            None => Outcome::Retry { error: format!("the site has no job `{}`", task.name), wait: None },
            // The site has changed the handler since the job was queued.
            Some(spec) if lane_of(spec, item.as_deref()) != Lane::Engine => {
                self.update(Task { lane: Lane::Outside, ..task.clone() });
                return Ok(());
            }
            Some(spec) => match self.all_or_nothing(|turn| turn.handle(task, job, &spec.handler)) {
                Err(Stop::Failed(failure)) if !failure.runaway => Outcome::Retry { error: failure.message, wait: None },
                Err(Stop::Failed(failure)) => Outcome::Failed(failure.message),
                Err(Stop::Refused(reason)) => Outcome::Failed(reason),
                result => Outcome::Done(result?),
            },
        };
        self.end_job(task, job, &outcome)
    }

    fn handle(&mut self, task: &Task, job: &Job, handler: &Handler) -> Step<Json> {
        let case = self.case_of(task, job)?;
        match (handler, case) {
            (Handler::Digest(name), case) => {
                let news = job.file.clone().map_or_else(|| News::Data(job.params.clone()), News::File);
                self.add_news(case.as_ref(), name, None, news).map(|()| Json::Null)
            }
            (Handler::Script(_), None) => refuse("a script job needs an item, and this one has none or it was deleted"),
            (Handler::Script(function), Some(mut case)) => {
                case.rules()?;
                let file = job.file.as_ref().map(|moved| self.file_status(moved.file)).transpose()?.flatten();
                let input = job_input(task, Some(&case.item), file.as_ref());
                let event = Event { job: Some(task.name.clone()), ..Event::named("job") };
                let (result, effects) =
                    self.session(&case, &event, false)?.call(function, &[input]).map_err(Stop::failed)?;
                if !effects.is_empty() {
                    self.apply_effects(&mut case, &event, effects, None)?;
                    self.settle(case)?;
                }
                Ok(result)
            }
            (Handler::Exec(_) | Handler::Http(_), _) => Ok(json!({ "trial": "only recorded" })),
        }
    }

    fn case_of(&self, task: &Task, job: &Job) -> Step<Option<Case>> {
        Ok(task.item.map(|id| self.try_open(id)).transpose()?.flatten().map(|case| Case { depth: job.depth, ..case }))
    }

    pub(super) fn end_job(&mut self, task: &Task, job: &Job, outcome: &Outcome) -> Step {
        self.cause = task.cause.unwrap_or(self.cause);
        let spec = self.site.jobs.get(&task.name);
        let (most, first_wait) = spec.map_or((10, Duration::from_secs(15)), |spec| (spec.attempts, spec.retry));
        let lane = if spec.is_some_and(|spec| spec.handler.is_outside()) { task.lane } else { Lane::Engine };
        let ended = Task { attempts: task.attempts + 1, lane, ..task.clone() };
        match outcome {
            Outcome::Done(result) => {
                self.update(Task {
                    state: TaskState::Done,
                    error: None,
                    result: Some(result.clone()).filter(|r| !r.is_null()),
                    ..ended
                });
                self.start_next(task)?;
                self.raise_done(task, job, result)
            }
            Outcome::Postponed { reason, wait } => {
                self.postpone(task, reason, *wait);
                Ok(())
            }
            Outcome::Retry { error, wait } if ended.attempts < most => {
                let wait = growing_wait(first_wait, ended.attempts, LONGEST_WAIT).max(wait.unwrap_or_default());
                self.postpone(&ended, error, wait);
                Ok(())
            }
            Outcome::Retry { error, .. } | Outcome::Failed(error) => {
                self.update(Task { state: TaskState::Failed, error: Some(error.clone()), ..ended });
                self.set_successors(task, TaskState::Waiting, TaskState::Cancelled)?;
                self.alert(task.item, Alert::DeadJob { job: task.id, name: task.name.clone(), error: error.clone() });
                self.raise_failed(task, job, error)
            }
        }
    }

    fn start_next(&mut self, task: &Task) -> Step {
        let next = task.next.map(|id| self.task(id)).transpose()?.flatten();
        if let Some(next) = next.filter(|next| next.state == TaskState::Waiting) {
            let delay = if let Work::Job(job) = &next.work {
                job.delay.as_ref().and_then(|delay| delay.parse().ok())
            } else {
                None
            };
            self.update(Task {
                state: TaskState::Pending,
                due: delay.map_or(self.now, |delay| self.after(delay)),
                ..Task::clone(&next)
            });
        }
        Ok(())
    }

    /// Changes the jobs that follow `task`, for as long as they are in the state `from`.
    pub(super) fn set_successors(&mut self, task: &Task, from: TaskState, to: TaskState) -> Step {
        let mut next = task.next;
        while let Some(task) = next.map(|id| self.task(id)).transpose()?.flatten().filter(|task| task.state == from) {
            next = task.next;
            self.update(Task { state: to, ..Task::clone(&task) });
        }
        Ok(())
    }

    fn raise_done(&mut self, task: &Task, job: &Job, result: &Json) -> Step {
        let Some(mut case) = self.case_of(task, job)? else { return Ok(()) };
        // A release has a job for each file; their rows tell that they ended, and the item's history need not.
        let is_awaited = case.workflow.iter().flat_map(|workflow| &workflow.rules).any(|rule| rule.on == events::DONE);
        if job.file.is_some() && !is_awaited {
            return Ok(());
        }
        let event = Event { job: Some(task.name.clone()), result: result.clone(), ..Event::named(events::DONE) };
        self.raise_unattended(&mut case, event)?;
        self.settle(case)
    }

    fn raise_failed(&mut self, task: &Task, job: &Job, error: &str) -> Step {
        let Some(mut case) = self.case_of(task, job)? else { return Ok(()) };
        let comment = shorten(error, 1_000).into_owned();
        let event =
            Event { job: Some(task.name.clone()), result: error.into(), comment, ..Event::named(events::FAILED) };
        if let Some((definition, place)) = job.rule {
            match self.pinned(definition) {
                Err(Stop::Failed(failure)) => {
                    self.note(&mut case, entries::ERROR, None, format!("no undo: {}", failure.message))
                }
                workflow => self.undo(&mut case, &workflow?, place, &event)?,
            }
        }
        let raised =
            self.guarded(&mut case, &event, || Failed::Jobs(vec![task.id]), |turn, case| turn.dispatch(case, &event));
        self.record_refusal(&mut case, events::FAILED, raised)?;
        self.settle(case)
    }
}

/// In a trial, jobs that would reach outside are only recorded.
fn lane_of(spec: &JobSpec, item: Option<&Item>) -> Lane {
    if spec.handler.is_outside() && item.is_none_or(|item| item.progress.trial.is_none()) {
        Lane::Outside
    } else {
        Lane::Engine
    }
}
