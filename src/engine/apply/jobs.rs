//! Jobs: queueing them, running those that need nothing outside, and what follows when one ends.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::case_mut::{CaseMut, with_case, with_case_if_any};
use super::planner::Planner;
use super::{chase, digests, effects, errors, history, job_files, job_keys, schedules, transition};
use crate::engine::json::job_input;
use crate::engine::step::{Step, Stop, fail, refuse};
use crate::engine::view::{Case, View, files, pinned_workflow};
use crate::model::message::Failure;
use crate::model::*;
use crate::script::{Effect, JobStep};
use crate::site::{Handler, JobSpec};
use crate::wording::english;

const LONGEST_WAIT: Duration = Duration::from_secs(6 * 3600);
/// For a job that the site no longer has.
const USUAL_ATTEMPTS: u32 = 10;
const USUAL_WAIT: Duration = Duration::from_secs(15);

/// Who queues jobs, and on what authority.
pub struct Queuer<'c> {
    pub owner: Owner<'c>,
    /// It may queue jobs that reach outside the gateway.
    pub privileged: bool,
    pub rule: Option<(Sha256, u32)>,
    pub depth: u32,
    /// Begins as `None`. It is worked out once, however many jobs follow.
    pub content: Option<QueuedContent>,
}

impl Queuer<'_> {
    /// What a job has to remember of its item. Files can be many, so they are noted only for a job that may look at them.
    fn content_for(
        &mut self,
        view: &View,
        handler: &Handler,
        is_for_one_file: bool,
    ) -> Step<Option<Box<QueuedContent>>> {
        let Owner::Item(item) = &self.owner else { return Ok(None) };
        let reads_files = match handler {
            Handler::Digest(_) => return Ok(None),
            Handler::Script(_) => {
                let workflow = item.definition.and_then(|hash| view.site.pinned(&hash));
                // Under a lifecycle, a script can move the files without looking at them.
                workflow.is_none_or(|it| it.reads_files || (it.lifecycle.is_some() && !is_for_one_file))
            }
            _ => !is_for_one_file,
        };
        let content = self.content.get_or_insert_with(|| QueuedContent {
            revision: item.progress.revision,
            fields: item.fields.clone(),
            files: None,
            answers: Some(item.standing_answers()),
        });
        if reads_files && content.files.is_none() {
            let all = files::of(view, item)?;
            content.files = Some(all.iter().filter(|file| file.is_current()).map(|file| file.id.0).collect());
        }
        Ok(Some(Box::new(content.clone())))
    }
}

/// What a job is done for.
pub enum Owner<'c> {
    Item(&'c mut Item),
    /// With the seed of the job's idempotency key.
    Schedule(Sha256),
}

/// Queues a chain of jobs, each waiting for the one before it.
pub fn queue(planner: &mut Planner, queuer: &mut Queuer, steps: Vec<JobStep>, file: Option<&FileMove>) -> Step {
    let count = steps.len();
    let mut delayed = false;
    for (place, step) in steps.into_iter().enumerate() {
        let Some(spec) = planner.site.jobs.get(&step.name) else { return fail(Failure::NoSuchJob { job: step.name }) };
        if spec.handler.is_outside() && !queuer.privileged {
            return fail(Failure::JobNeedsPrivilege { job: step.name });
        }
        // A job that waits for a clock neither holds a digest open nor counts as a chain feeding itself.
        delayed |= step.after.is_some_and(|period| !period.rough().is_zero());
        let content = queuer.content_for(planner, &spec.handler, file.is_some())?;
        let (seed, item) = match &mut queuer.owner {
            Owner::Item(item) => (job_keys::next_of_item(planner, item, &step.name), Some(&**item)),
            Owner::Schedule(seed) => (*seed, None),
        };
        let job = Job {
            content,
            params: step.params,
            idempotency_key: job_keys::key(seed),
            rule: queuer.rule,
            file: file.cloned(),
            delay: step.after.filter(|_| place > 0).map(|period| period.to_string()),
            depth: if delayed { 0 } else { queuer.depth },
        };
        let task = planner.new_task(lane_of(spec, item), &step.name, Work::Job(job));
        planner.queue(Task {
            state: if place == 0 { TaskState::Pending } else { TaskState::Waiting },
            priority: spec.priority,
            due: step.after.map_or(planner.now, |period| planner.after(period)),
            item: item.map(|item| item.id),
            cause: (!delayed).then_some(planner.cause),
            // Nothing else takes a task's id inside this loop, so the next job gets the next one.
            next: (place + 1 < count).then_some(TaskId(task.id.0 + 1)),
            ..task
        });
    }
    Ok(())
}

/// In a trial, jobs that would reach outside are only recorded.
fn lane_of(spec: &JobSpec, item: Option<&Item>) -> Lane {
    let is_real = item.is_none_or(|item| item.progress.trial.is_none());
    if spec.handler.is_outside() && is_real { Lane::Outside } else { Lane::Engine }
}

/// Works off a due task of the engine's own lane.
pub fn run_due(planner: &mut Planner, id: TaskId) -> Step<Verdict> {
    let is_due = |task: &Task| task.lane == Lane::Engine && task.state == TaskState::Pending && task.due <= planner.now;
    let Some(task) = planner.task(id)?.filter(|task| is_due(task)) else {
        return Ok(Verdict::Ignored("the task is not due"));
    };
    match &task.work {
        Work::Job(job) => run(planner, &task, job)?,
        Work::CloseDigest { recipient } => digests::close(planner, &task, recipient, false)?,
        Work::Schedule { .. } => schedules::fire_due(planner, &task)?,
        Work::Chase { mail } => chase::run(planner, &task, *mail)?,
        Work::Unreadable(reason) => fail_unreadable(planner, &task, reason),
        Work::Send(_) | Work::Poll | Work::Report | Work::Erased => planner.set_task_state(&task, TaskState::Cancelled),
    }
    Ok(Verdict::Done(task.item))
}

/// Nobody can tell what the task was to do, so no rule hears of it. Its row stays for an admin to mend or cancel.
pub fn fail_unreadable(planner: &mut Planner, task: &Task, reason: &str) {
    planner.update_task(Task { state: TaskState::Failed, error: Some(reason.to_owned()), ..task.clone() });
    let report = message::Report::UnreadableTask {
        task: task.id,
        name: task.name.clone(),
        item: task.item,
        reason: reason.to_owned(),
    };
    digests::alert(planner, task.item, Alert::Other(report.into()));
}

fn run(planner: &mut Planner, task: &Task, job: &Job) -> Step {
    planner.cause = task.cause.unwrap_or(planner.cause);
    let item = task.item.map(|id| planner.item(id)).transpose()?.flatten();
    let outcome = match planner.site.jobs.get(&task.name) {
        None => Outcome::Retry { error: english(Failure::JobGone { job: task.name.clone() }), wait: None },
        // The site has changed the handler since the job was queued.
        Some(spec) if lane_of(spec, item.as_deref()) != Lane::Engine => {
            planner.update_task(Task { lane: Lane::Outside, ..task.clone() });
            return Ok(());
        }
        Some(spec) => match planner.all_or_nothing(|planner| handle(planner, task, job, &spec.handler)) {
            Err(Stop::Failed(fault)) if !fault.runaway => Outcome::Retry { error: english(fault.message), wait: None },
            Err(Stop::Failed(fault)) => Outcome::Failed(english(fault.message)),
            Err(Stop::Refused(reason)) => Outcome::Failed(english(reason)),
            result => Outcome::Done(result?),
        },
    };
    end(planner, task, job, &outcome)
}

fn handle(planner: &mut Planner, task: &Task, job: &Job, handler: &Handler) -> Step<Json> {
    match (handler, case_of(planner, task)?) {
        (Handler::Digest(name), case) => {
            let news = job.file.clone().map_or_else(|| News::Data(job.params.clone()), News::File);
            digests::add_news(planner, case.as_ref(), name, None, news).map(|()| Json::Null)
        }
        (Handler::Script(_), None) => refuse(Failure::JobNeedsItem),
        (Handler::Script(function), Some(mut case)) => {
            case.usable_workflow()?;
            let text = planner.whole_text(&case.item)?;
            case.item = case.item.with_whole_text(text);
            let earlier = job.earlier_item(&case.item);
            let has_changed = earlier.is_some();
            let mut files = case.files_for_scripts(planner, has_changed)?;
            let file = job.file.as_ref().map(|moved| files::status(planner, moved.file)).transpose()?.flatten();
            let input = job_input(task, Some(&case.item), &files, file.as_ref());
            if let Some(earlier) = earlier {
                case.item = earlier.into();
                files =
                    Arc::new(job.files_among(&files).map(|file| File { replaced: false, ..file.clone() }).collect());
            }
            let event = Event { job: Some(task.name.clone()), ..Event::named("job") };
            let (result, mut effects) = case.session_with(planner, &event, files.clone()).call(function, &[input])?;
            // `move_files` without a list must not release a version that came after the job was queued.
            for effect in effects.iter_mut().filter(|_| has_changed) {
                if let Effect::MoveFiles { files: all @ None, .. } = effect {
                    *all = Some(files.iter().filter(|file| file.is_current()).map(|file| file.id).collect());
                }
            }
            if !effects.is_empty() {
                with_case(planner, case.id(), |planner, case| {
                    case.depth = job.depth;
                    effects::apply(planner, case, &event, effects, None)
                })?;
            }
            Ok(result)
        }
        (Handler::Exec(_) | Handler::Http(_) | Handler::Function(_), _) => Ok(json!({ "trial": "only recorded" })),
    }
}

fn case_of(planner: &Planner, task: &Task) -> Step<Option<Case>> {
    task.item.map_or(Ok(None), |id| Case::find(planner, id))
}

/// Records how an attempt ended, and raises `done` or `failed` where that was the last.
pub fn end(planner: &mut Planner, task: &Task, job: &Job, outcome: &Outcome) -> Step {
    planner.cause = task.cause.unwrap_or(planner.cause);
    let spec = planner.site.jobs.get(&task.name);
    let (most, first_wait) = spec.map_or((USUAL_ATTEMPTS, USUAL_WAIT), |spec| (spec.attempts, spec.retry));
    let lane = if spec.is_some_and(|spec| spec.handler.is_outside()) { task.lane } else { Lane::Engine };
    let ended = Task { attempts: task.attempts + 1, lane, ..task.clone() };
    match outcome {
        Outcome::Done(result) => {
            // A schedule's job has no item to keep files, so its result stays whole.
            let parts = task.item.map_or_else(|| Ok((result.clone(), Vec::new())), |_| job_files::take_from(result));
            let (result, files) = match parts {
                Ok(parts) => parts,
                Err(error) => return end(planner, task, job, &Outcome::Retry { error, wait: None }),
            };
            let stored = Some(result.clone()).filter(|result| !result.is_null());
            planner.update_task(Task { state: TaskState::Done, error: None, result: stored, ..ended });
            start_next(planner, task)?;
            raise_done(planner, task, job, result, files)?;
        }
        Outcome::Postponed { reason, wait } => planner.update_task(task.postponed(later(planner.now, *wait), reason)),
        Outcome::Retry { error, wait } if ended.attempts < most => {
            let wait = growing_wait(first_wait, ended.attempts, LONGEST_WAIT).max(wait.unwrap_or_default());
            planner.update_task(ended.postponed(later(planner.now, wait), error));
        }
        Outcome::Retry { error, .. } | Outcome::Failed(error) => {
            planner.update_task(Task { state: TaskState::Failed, error: Some(error.clone()), ..ended });
            set_successors(planner, task, TaskState::Waiting, TaskState::Cancelled)?;
            let alert = Alert::DeadJob { job: task.id, name: task.name.clone(), error: error.clone() };
            digests::alert(planner, task.item, alert);
            if let Some(item) = task.item {
                with_case_if_any(planner, item, |planner, case| raise_failed(planner, case, task, job, error))?;
            }
        }
    }
    Ok(())
}

fn start_next(planner: &mut Planner, task: &Task) -> Step {
    let next = task.next.map(|id| planner.task(id)).transpose()?.flatten();
    let Some(next) = next.filter(|next| next.state == TaskState::Waiting) else { return Ok(()) };
    let delay = match &next.work {
        Work::Job(job) => job.delay.as_ref().and_then(|delay| delay.parse().ok()),
        _ => None,
    };
    let due = delay.map_or(planner.now, |delay| planner.after(delay));
    planner.update_task(Task { state: TaskState::Pending, due, ..Task::clone(&next) });
    Ok(())
}

/// Changes the jobs that follow `task`, for as long as they are in the state `from`.
pub fn set_successors(planner: &mut Planner, task: &Task, from: TaskState, to: TaskState) -> Step {
    let mut next = task.next;
    while let Some(task) = next.map(|id| planner.task(id)).transpose()?.flatten().filter(|task| task.state == from) {
        next = task.next;
        planner.set_task_state(&task, to);
    }
    Ok(())
}

fn raise_done(planner: &mut Planner, task: &Task, job: &Job, result: Json, files: Vec<NewFile>) -> Step {
    // A release has a job for each file. Those that did nothing outside would only bury the rest of the history.
    let is_of_record = task.lane == Lane::Outside || !files.is_empty();
    let is_of_interest =
        |case: &Case| is_of_record || job.file.is_none() || case.rules_on(events::DONE).next().is_some();
    let Some(id) = case_of(planner, task)?.filter(is_of_interest).map(|case| case.id()) else { return Ok(()) };
    with_case(planner, id, |planner, case| {
        case.depth = job.depth;
        let changes = job_files::add(planner, case, files)?;
        let event = Event { job: Some(task.name.clone()), result, changes, ..Event::named(events::DONE) };
        // That the old request has been paid must not carry the new one past those who are asked about it.
        if job.is_from_before_restart(&case.item) {
            history::record(planner, case, event, Facts::default());
            return Ok(());
        }
        let (entries, is_of_record) = (case.item.chain.length, is_of_record || !case.item.open);
        transition::raise_unattended(planner, case, event.clone())?;
        if is_of_record && case.item.chain.length == entries {
            history::record(planner, case, event, Facts::default());
        }
        Ok(())
    })
}

fn raise_failed(planner: &mut Planner, case: &mut CaseMut, task: &Task, job: &Job, error: &str) -> Step {
    case.depth = job.depth;
    let comment = shorten(error, 1_000).into_owned();
    let event = Event { job: Some(task.name.clone()), result: error.into(), comment, ..Event::named(events::FAILED) };
    if let Some((definition, place)) = job.rule {
        match pinned_workflow(planner, definition) {
            Err(Stop::Failed(fault)) => {
                history::note(planner, case, entries::ERROR, None, Failure::NoUndo { failure: fault.message });
            }
            workflow => errors::undo(planner, case, &workflow?, place, &event)?,
        }
    }
    let failed = || Failed::Jobs(vec![task.id]);
    let raised =
        errors::guarded(planner, case, &event, failed, |planner, case| transition::dispatch(planner, case, &event));
    transition::record_refusal(planner, case, events::FAILED, raised)
}
