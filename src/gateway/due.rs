//! The engine's own lane: its due tasks, items whose clocks have run out, and automatic commands that were left over.
//!
//! They need no lease, since each is decided and ended in one transaction. One that fails or changes nothing is
//! skipped for a growing time, so that it is not tried in a tight loop and does not hold up the others.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::apply::Applier;
use super::clock::Clock;
use super::error::Error;
use super::transaction::Inputs;
use super::upkeep::folders;
use crate::model::message::Incident;
use crate::model::{Input, ItemId, Lane, TaskId, Timestamp, Verdict, growing_wait};
use crate::site::Site;
use crate::store::{Agenda, Pause, Store};
use crate::wording::english;

const BATCH_AT_MOST: usize = 1024;
/// Other writers wait while a batch commits, so the batch size is adjusted until one takes about this long.
const BATCH_TIME: Duration = Duration::from_millis(80);
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Task(TaskId),
    Item(ItemId),
}

/// A subject that is skipped for now.
struct Backoff {
    until: Instant,
    count: u32,
    /// Set if it has failed, and did not just change nothing. The admins have then been told.
    error: Option<String>,
}

pub struct Due {
    store: Store,
    applier: Applier,
    adopted: Option<Arc<Site>>,
    batch: usize,
    backoffs: HashMap<Subject, Backoff>,
    /// The folders with automatic commands, and the last of their items that has been looked at.
    sweep: Option<(Vec<String>, ItemId)>,
}

/// Applies all that is due in this lane until nothing is left, as if every mailbox had just been read.
pub async fn catch_up(site: &Arc<Site>, store: &Store, clock: &Clock, applier: &Applier) -> Result<(), Error> {
    let mut due = Due::new(store.clone(), applier.clone());
    due.adopt(site).await?;
    loop {
        let now = clock.now();
        if !due.apply(&store.agenda(0).await?, now, now).await? {
            return Ok(());
        }
    }
}

impl Due {
    pub fn new(store: Store, applier: Applier) -> Self {
        Self { store, applier, adopted: None, batch: BATCH_AT_MOST / 8, backoffs: HashMap::new(), sweep: None }
    }

    /// Sets the site's schedules, and starts a sweep over the waiting items in case a folder has new automatic commands.
    pub async fn adopt(&mut self, site: &Arc<Site>) -> Result<(), Error> {
        if self.adopted.as_ref().is_some_and(|adopted| Arc::ptr_eq(adopted, site)) {
            return Ok(());
        }
        folders::report_missing(site, &self.store, &self.applier).await?;
        if let [Verdict::Refused(why)] = &self.applier.apply(vec![Input::SiteLoaded]).await?[..] {
            tracing::error!("the people and the schedules cannot be taken up: {why}");
        }
        if site.workflows.values().any(|workflow| workflow.may_find_items())
            && let Err(error) = self.store.index_submitters().await
        {
            tracing::warn!("find_items() will be slow, since items cannot be indexed by submitter: {error}");
        }
        let automatic = site.folders.values().filter(|folder| folder.commands.iter().any(|command| command.auto));
        let folders: Vec<_> = automatic.map(|folder| folder.name.clone()).collect();
        self.sweep = (!folders.is_empty()).then_some((folders, ItemId(0)));
        self.backoffs.clear();
        self.adopted = Some(site.clone());
        Ok(())
    }

    /// The error of a subject that keeps failing, if there is one.
    pub fn failing(&self) -> Option<String> {
        self.backoffs.values().filter_map(|backoff| backoff.error.as_ref()).min().cloned()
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
        let applied = self.applier.apply_first(&Inputs::new(inputs.collect()), None).await?;
        if started.elapsed() > BATCH_TIME {
            self.batch = (self.batch.min(subjects.len()) / 2).max(16);
        } else if subjects.len() >= self.batch {
            self.batch = (self.batch * 2).min(BATCH_AT_MOST);
        }
        // If the transaction ended early, the sweep finds the remaining items again.
        if let (Some((_, after)), Some(swept), true) = (&mut self.sweep, swept, applied.len() == subjects.len()) {
            *after = swept;
        }
        let mut alerts = Vec::new();
        for (subject, applied) in subjects.into_iter().zip(applied) {
            match applied {
                Ok(Verdict::Ignored(_) | Verdict::Refused(_)) => drop(self.back_off(subject)),
                Ok(_) => drop(self.backoffs.remove(&subject)),
                Err(error) if self.back_off(subject).error.replace(error.to_string()).is_none() => {
                    let error = error.to_string();
                    let alert = match subject {
                        Subject::Task(task) => Incident::TaskStuck { task, error },
                        Subject::Item(item) => Incident::ItemStuck { item, error },
                    };
                    tracing::error!("{}", english(alert.clone()));
                    alerts.push(Input::Report(alert.into()));
                }
                Err(_) => {}
            }
        }
        if !alerts.is_empty() {
            self.applier.apply(alerts).await?;
        }
        Ok(true)
    }

    /// Returns the subjects that are due and not skipped, and the last item among them that the sweep found.
    async fn find(
        &mut self,
        agenda: &Agenda,
        now: Timestamp,
        read_until: Timestamp,
    ) -> Result<(Vec<Subject>, Option<ItemId>), Error> {
        let (store, instant) = (&self.store, Instant::now());
        // A subject that has not come up again well after its backoff is no longer due, so we forget it.
        self.backoffs.retain(|_, backoff| instant < backoff.until + Duration::from_secs(10));
        let limit = self.batch + self.backoffs.len();
        let is_ready = |subject: &Subject| self.backoffs.get(subject).is_none_or(|backoff| backoff.until <= instant);
        let passed = |at: Option<Timestamp>, time| at.is_some_and(|at| at <= time);
        let mut subjects = Vec::new();
        if passed(agenda.wake, now) || passed(agenda.wake_after_mail, read_until) {
            let items = store.due_wakes(now, read_until, limit).await?;
            subjects.extend(items.into_iter().map(Subject::Item).filter(is_ready).take(self.batch));
        }
        if passed(agenda.due(Lane::Engine), now) {
            let tasks = store.due_tasks(now, limit).await?;
            subjects.extend(tasks.into_iter().map(Subject::Task).filter(is_ready).take(self.batch));
        }
        let mut swept = None;
        if let Some((folders, after)) = &self.sweep
            && agenda.paused(&Pause::Site).is_none()
        {
            let items = store.auto_due(folders, *after, self.batch).await?;
            swept = items.last().copied();
            subjects.extend(items.into_iter().map(Subject::Item));
            self.sweep.take_if(|_| swept.is_none());
        }
        Ok((subjects, swept))
    }

    fn back_off(&mut self, subject: Subject) -> &mut Backoff {
        let backoff = self.backoffs.entry(subject).or_insert(Backoff { until: Instant::now(), count: 0, error: None });
        backoff.count += 1;
        backoff.until = Instant::now() + growing_wait(FIRST_BACKOFF, backoff.count, LONGEST_BACKOFF);
        backoff
    }
}
