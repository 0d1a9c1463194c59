//! What the lanes of one run share: the lease, the tasks that are held under it, and how much is still going on.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::lease::{Lease, Term};
use super::outage::Outage;
use super::results::Results;
use super::{Error, Gateway, Mode, lock, presence, reload};
use crate::model::{Input, Json, Lane, Outcome, Task, TaskId, Timestamp, Work};
use crate::store::Wanted;

/// One run of a gateway.
pub(super) struct Node {
    pub gateway: Gateway,
    pub mode: Mode,
    pub lease: Lease,
    pub outage: Outage,
    pub results: Results,
    /// Held while a mail that may kill the process is read.
    pub one_suspect: tokio::sync::Mutex<()>,
    /// Each task with the number of its claims: it can be claimed again before its last result is let go of.
    held: Mutex<HashMap<TaskId, usize>>,
    /// The database may have tasks down as ours that nobody here is working on.
    strays: AtomicBool,
    busy: AtomicUsize,
    /// How often it has been made busy.
    begun: AtomicUsize,
    failure: Mutex<Option<Error>>,
}

/// While one exists, the run is not idle.
pub(super) struct Busy(Arc<Node>);

/// A task that we hold. If it is dropped before its result is on record, it is handed back with no attempt used.
pub(super) struct Claim {
    pub task: Task,
    term: Option<Term>,
    settled: bool,
    busy: Busy,
}

impl Node {
    pub fn new(gateway: Gateway, mode: Mode) -> Arc<Self> {
        Arc::new(Self {
            lease: Lease::new(gateway.site().lease),
            gateway,
            mode,
            outage: Outage::default(),
            results: Results::default(),
            one_suspect: tokio::sync::Mutex::default(),
            held: Mutex::default(),
            strays: AtomicBool::new(false),
            busy: AtomicUsize::new(0),
            begun: AtomicUsize::new(0),
            failure: Mutex::default(),
        })
    }

    pub fn claim(&self) -> i64 {
        self.lease.holder.claim
    }

    /// Where running processes leave their signs and their jobs' files. A site made of texts has no such place.
    pub fn directory(&self) -> Option<PathBuf> {
        let site = self.gateway.site();
        reload::is_on_disk(&site).then(|| presence::directory(&site))
    }

    /// Whether a send or a job may begin: the lease holds, and results can be stored.
    pub fn may_act(&self) -> bool {
        self.lease.term().is_some() && !self.results.are_stuck()
    }

    pub fn busy(self: &Arc<Self>) -> Busy {
        self.busy.fetch_add(1, Ordering::SeqCst);
        self.begun.fetch_add(1, Ordering::SeqCst);
        Busy(self.clone())
    }

    /// While nothing is going on, a number that stays the same until something has been.
    pub fn lull(&self) -> Option<usize> {
        let is_idle = self.busy.load(Ordering::SeqCst) == 0 && !self.strays.load(Ordering::SeqCst);
        is_idle.then(|| self.begun.load(Ordering::SeqCst))
    }

    /// Notes what a single pass is to end with. What needs a person outranks what may pass by itself.
    pub fn fail(&self, error: Error) {
        let mut failure = lock(&self.failure);
        let lesser = match &*failure {
            Some(known) if known.to_string() == error.to_string() => None,
            Some(known) if error.is_temporary() || !known.is_temporary() => Some(error),
            _ => failure.replace(error),
        };
        lesser.inspect(|error| tracing::warn!("{error}"));
    }

    /// Whether a single pass has found the database out of order, so that there is no point in going on.
    pub fn has_given_up(&self) -> bool {
        self.mode == Mode::Once && self.outage.current().is_some()
    }

    pub fn take_failure(&self) -> Option<Error> {
        lock(&self.failure).take()
    }

    /// Claims due tasks. With them comes when a rate that is used up allows more.
    pub async fn take(self: &Arc<Self>, wanted: &Wanted) -> Result<(Vec<Claim>, Option<Timestamp>), Error> {
        let term = self.lease.term();
        let claimed = self.gateway.store().claim(self.lease.holder, wanted).await;
        // The connection may have broken just after the commit.
        let claimed = claimed.inspect_err(|_| self.strays.store(true, Ordering::SeqCst))?;
        let mut held = lock(&self.held);
        claimed.tasks.iter().for_each(|task| *held.entry(task.id).or_default() += 1);
        let claims = claimed.tasks.into_iter().map(|task| Claim { task, term, settled: false, busy: self.busy() });
        Ok((claims.collect(), claimed.rate_until))
    }

    /// Hands back the tasks that nobody here is working on. It must not overlap with `take`.
    pub async fn hand_back_strays(&self) -> Result<(), Error> {
        if self.strays.swap(false, Ordering::SeqCst) {
            let held: Vec<_> = lock(&self.held).keys().copied().collect();
            let released = self.gateway.store().release_except(self.claim(), &held).await;
            released.inspect_err(|_| self.strays.store(true, Ordering::SeqCst))?;
        }
        Ok(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        if self.0.busy.fetch_sub(1, Ordering::SeqCst) == 1 && self.0.mode == Mode::Once {
            self.0.gateway.nudge();
        }
    }
}

impl Claim {
    /// Whether work on it may begin. After a lapse of the lease another node may have done it already.
    pub fn is_sure(&self) -> bool {
        let node = &self.busy.0;
        self.term.is_some() && self.term == node.lease.term() && !node.results.are_stuck()
    }

    /// Has the outcome put on record.
    pub fn end(mut self, outcome: Outcome) {
        let node = self.busy.0.clone();
        node.gateway.0.counts.attempted(self.task.lane, &outcome);
        let (task, claim) = (self.task.id, node.claim());
        let input = match outcome {
            Outcome::Done(Json::String(reply)) if self.task.lane == Lane::Mail => Input::Sent { task, claim, reply },
            outcome => Input::Ended { task, claim, outcome },
        };
        // A letter need not stay in memory while its result waits.
        self.task.work = Work::Erased;
        node.results.push(input, Some(self));
    }

    /// Its result is on record.
    pub fn settle(mut self) {
        self.settled = true;
    }

    /// It has been done and that cannot be recorded, so it stays ours rather than be done again and again.
    pub fn keep(self) {
        *lock(&self.busy.0.held).entry(self.task.id).or_default() += 1;
        self.settle();
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let node = &self.busy.0;
        if let Entry::Occupied(mut claims) = lock(&node.held).entry(self.task.id) {
            *claims.get_mut() -= 1;
            if *claims.get() == 0 {
                claims.remove();
            }
        }
        if !self.settled {
            node.strays.store(true, Ordering::SeqCst);
            node.gateway.nudge();
        }
    }
}
