//! The engine's own lane: its due tasks, items whose clocks have run out, and automatic commands that were left over.
//!
//! They need no lease, since each is decided and ended in one transaction. One that fails, or changes nothing, is given
//! a growing rest, so that it neither spins nor stands in the way of the others.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::transaction::Inputs;
use super::{Error, Gateway};
use crate::model::{Input, ItemId, Lane, TaskId, Timestamp, Verdict, growing_wait};
use crate::site::Site;
use crate::store::Agenda;

const BATCH_AT_MOST: usize = 1024;
/// Batches shrink until they keep the other writers waiting no longer than this.
const BATCH_TIME: Duration = Duration::from_millis(80);
const FIRST_REST: Duration = Duration::from_millis(250);
const LONGEST_REST: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Task(TaskId),
    Item(ItemId),
}

struct Rest {
    until: Instant,
    count: u32,
    told: bool,
}

pub(super) struct Due {
    gateway: Gateway,
    batch: usize,
    resting: HashMap<Subject, Rest>,
    /// The folders with automatic commands, and the last of their items that has been looked at.
    sweep: Option<(Vec<String>, ItemId)>,
}

impl Gateway {
    /// Applies the engine's due tasks and the clocks that have run out, until nothing is due. It polls, sends and runs
    /// nothing, and takes it that no mail is waiting.
    pub async fn catch_up(&self) -> Result<(), Error> {
        let mut due = Due::new(self.clone());
        due.adopt(&self.site()).await?;
        loop {
            let now = self.now();
            if !due.apply(&self.store().agenda(0).await?, now, now).await? {
                return Ok(());
            }
        }
    }
}

impl Due {
    pub fn new(gateway: Gateway) -> Self {
        Self { gateway, batch: BATCH_AT_MOST / 8, resting: HashMap::new(), sweep: None }
    }

    /// The site's schedules may have changed, and a folder may have been given automatic commands.
    pub async fn adopt(&mut self, site: &Site) -> Result<(), Error> {
        if let [Verdict::Refused(why)] = &self.gateway.apply(vec![Input::SiteLoaded]).await?[..] {
            tracing::error!("the schedules cannot be set: {why}");
        }
        let automatic = site.folders.values().filter(|folder| folder.commands.iter().any(|command| command.auto));
        let folders: Vec<_> = automatic.map(|folder| folder.name.clone()).collect();
        self.sweep = (!folders.is_empty()).then_some((folders, ItemId(0)));
        self.resting.clear();
        Ok(())
    }

    /// Applies one batch, and tells whether there was any. Every mailbox has been read up to `read_until`.
    pub async fn apply(&mut self, agenda: &Agenda, now: Timestamp, read_until: Timestamp) -> Result<bool, Error> {
        let (subjects, swept) = self.find(agenda, now, read_until).await?;
        if subjects.is_empty() {
            return Ok(false);
        }
        let inputs = subjects.iter().map(|subject| match *subject {
            Subject::Task(task) => Input::Due(task),
            Subject::Item(item) => Input::Wake { item, mail_read_until: read_until },
        });
        let started = Instant::now();
        let applied = self.gateway.apply_each(&Inputs::new(inputs.collect()), |_| None).await?;
        if started.elapsed() > BATCH_TIME {
            self.batch = (self.batch.min(subjects.len()) / 2).max(16);
        } else if subjects.len() >= self.batch {
            self.batch = (self.batch * 2).min(BATCH_AT_MOST);
        }
        if let (Some((_, after)), Some(swept)) = (&mut self.sweep, swept) {
            *after = swept;
        }
        let mut alerts = Vec::new();
        for (subject, applied) in subjects.into_iter().zip(applied) {
            match applied {
                Ok(Verdict::Ignored(_) | Verdict::Refused(_)) => drop(self.rest(subject)),
                Ok(_) => drop(self.resting.remove(&subject)),
                Err(error) if !std::mem::replace(&mut self.rest(subject).told, true) => {
                    let alert = match subject {
                        Subject::Task(task) => format!("Task {task} is due and cannot be done: {error}"),
                        Subject::Item(item) => format!("#{item} is due for attention and cannot be given it: {error}"),
                    };
                    tracing::error!("{alert}");
                    alerts.push(Input::Alert(alert));
                }
                Err(_) => {}
            }
        }
        if !alerts.is_empty() {
            self.gateway.apply(alerts).await?;
        }
        Ok(true)
    }

    /// What is due and not resting, and how far that takes the sweep.
    async fn find(
        &mut self,
        agenda: &Agenda,
        now: Timestamp,
        read_until: Timestamp,
    ) -> Result<(Vec<Subject>, Option<ItemId>), Error> {
        let (store, instant) = (self.gateway.store(), Instant::now());
        // What has not come up again long after its rest has been dealt with.
        self.resting.retain(|_, rest| instant < rest.until + Duration::from_secs(10));
        let limit = self.batch + self.resting.len();
        let is_awake = |subject: &Subject| self.resting.get(subject).is_none_or(|rest| rest.until <= instant);
        let passed = |at: Option<Timestamp>, time| at.is_some_and(|at| at <= time);
        let mut subjects = Vec::new();
        if passed(agenda.wake, now) || passed(agenda.wake_after_mail, read_until) {
            let items = store.due_wakes(now, read_until, limit).await?;
            subjects.extend(items.into_iter().map(Subject::Item).filter(is_awake).take(self.batch));
        }
        if passed(agenda.due(Lane::Engine), now) {
            let tasks = store.due_tasks(now, limit).await?;
            subjects.extend(tasks.into_iter().map(Subject::Task).filter(is_awake).take(self.batch));
        }
        let mut swept = None;
        if let Some((folders, after)) = &self.sweep
            && agenda.paused(&crate::store::Pause::Site).is_none()
        {
            let items = store.auto_due(folders, *after, self.batch).await?;
            swept = items.last().copied();
            subjects.extend(items.into_iter().map(Subject::Item));
            self.sweep.take_if(|_| swept.is_none());
        }
        Ok((subjects, swept))
    }

    fn rest(&mut self, subject: Subject) -> &mut Rest {
        let rest = self.resting.entry(subject).or_insert(Rest { until: Instant::now(), count: 0, told: false });
        rest.count += 1;
        rest.until = Instant::now() + growing_wait(FIRST_REST, rest.count, LONGEST_REST);
        rest
    }
}
