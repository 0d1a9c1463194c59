//! The tasks that this process has claimed, and how those that it does not finish are handed back.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::activity::{Activity, Busy};
use super::lease::{Lease, Term};
use crate::gateway::error::Error;
use crate::gateway::threads::lock;
use crate::gateway::wakeup::Wakeup;
use crate::model::{Plan, Task, TaskId, Timestamp};
use crate::store::{Store, Tx, Wanted};

pub struct Claims {
    store: Store,
    lease: Arc<Lease>,
    activity: Arc<Activity>,
    wakeup: Wakeup,
    /// How many [`Claim`]s exist for each task. There can be two: a task that is to be retried at once may be claimed
    /// again before the claim of its last attempt has been dropped.
    held: Mutex<HashMap<TaskId, usize>>,
    /// The database may list tasks as ours that no worker here has a [`Claim`] for.
    has_abandoned: AtomicBool,
}

/// A worker's hold on a task. If it is dropped before its result is recorded, the task is handed back with no attempt
/// used.
pub struct Claim {
    pub task: Task,
    term: Option<Term>,
    is_finished: bool,
    claims: Arc<Claims>,
    _busy: Busy,
}

/// What [`Claims::take`] got.
pub struct Taken {
    pub claims: Vec<Claim>,
    /// If a sending rate is used up, the time at which it allows more.
    pub rate_until: Option<Timestamp>,
}

impl Claims {
    pub fn new(store: Store, lease: Arc<Lease>, activity: Arc<Activity>, wakeup: Wakeup) -> Self {
        Self { store, lease, activity, wakeup, held: Mutex::default(), has_abandoned: AtomicBool::new(false) }
    }

    /// Claims due tasks.
    pub async fn take(self: &Arc<Self>, wanted: &Wanted) -> Result<Taken, Error> {
        let term = self.lease.term();
        let claimed = self.store.claim(self.lease.holder, wanted).await;
        // The connection may have broken just after the commit, in which case we hold tasks that we know nothing of.
        let claimed = claimed.inspect_err(|_| self.has_abandoned.store(true, Ordering::SeqCst))?;
        Ok(Taken { claims: self.hold(claimed.tasks, term), rate_until: claimed.rate_until })
    }

    /// Claims letters of a plan that is about to be committed. They must not be sent before that has succeeded.
    pub async fn take_new(
        self: &Arc<Self>,
        tx: &mut Tx,
        plan: &mut Plan,
        wanted: &Wanted,
    ) -> Result<Vec<Claim>, Error> {
        let term = self.lease.term();
        Ok(self.hold(tx.claim_new_letters(plan, self.lease.holder, wanted).await?, term))
    }

    fn hold(self: &Arc<Self>, tasks: Vec<Task>, term: Option<Term>) -> Vec<Claim> {
        let mut held = lock(&self.held);
        tasks.iter().for_each(|task| *held.entry(task.id).or_default() += 1);
        let claim = |task| Claim { task, term, is_finished: false, claims: self.clone(), _busy: self.activity.begin() };
        tasks.into_iter().map(claim).collect()
    }

    pub fn renewal_interval(&self) -> Duration {
        self.lease.holder.renewal_interval()
    }

    pub fn has_abandoned(&self) -> bool {
        self.has_abandoned.load(Ordering::SeqCst)
    }

    /// Hands back the tasks that no worker here is working on. It must not run at the same time as `take`, or it would
    /// hand back what that has just claimed. `take_new` is safe beside it, since it notes its claims under the write lock.
    pub async fn hand_back_abandoned(&self) -> Result<(), Error> {
        if self.has_abandoned.swap(false, Ordering::SeqCst) {
            let held = || lock(&self.held).keys().copied().collect();
            let released = self.store.release_except(self.lease.holder_id(), held).await;
            released.inspect_err(|_| self.has_abandoned.store(true, Ordering::SeqCst))?;
        }
        Ok(())
    }
}

impl Claim {
    /// False once the lease has lapsed since the task was claimed, because another node may have done it meanwhile.
    pub fn is_valid(&self) -> bool {
        self.term.is_some() && self.term == self.claims.lease.term()
    }

    /// The number under which the database knows the holder. A result is accepted only with it.
    pub fn holder_id(&self) -> i64 {
        self.claims.lease.holder_id()
    }

    /// Ends the claim after the task's result has been recorded.
    pub fn finish(mut self) {
        self.is_finished = true;
    }

    /// Keeps the task ours for the rest of the run. This is for a task that has run but whose result cannot be
    /// recorded: handed back, it would run again and again.
    pub fn keep(self) {
        *lock(&self.claims.held).entry(self.task.id).or_default() += 1;
        self.finish();
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Entry::Occupied(mut count) = lock(&self.claims.held).entry(self.task.id) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        if !self.is_finished {
            self.claims.has_abandoned.store(true, Ordering::SeqCst);
            self.claims.wakeup.wake();
        }
    }
}
