//! Puts the results of sends and jobs on record. A result is kept, however long the database is away, and while one
//! cannot be stored nothing new is begun.

use std::sync::Mutex;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::node::{Claim, Node};
use super::outage::{Party, RETRY_EVERY};
use super::transaction::Inputs;
use super::{Error, Mode, lock};
use crate::model::{Input, Outcome};

/// A lone result is committed at once. In a stream of them, they go in groups that are this far apart.
const SPACING: Duration = Duration::from_millis(5);
const GROUPS_AT_ONCE: usize = 16;
/// Sending waits at this many results that are not on record, since a crash would repeat them.
const UNRECORDED_AT_MOST: usize = 256;

#[derive(Default)]
pub(super) struct Results {
    waiting: Mutex<Vec<(Input, Option<Claim>)>>,
    arrived: Notify,
    unrecorded: watch::Sender<usize>,
    /// How many groups could not be stored at their last try.
    stuck: AtomicIsize,
}

impl Results {
    pub fn push(&self, input: Input, claim: Option<Claim>) {
        // Nobody waits for the count to rise.
        self.unrecorded.send_if_modified(|count| {
            *count += 1;
            false
        });
        lock(&self.waiting).push((input, claim));
        self.arrived.notify_one();
    }

    pub fn are_stuck(&self) -> bool {
        self.stuck.load(Ordering::Relaxed) > 0
    }

    /// Returns when another send may begin, or the results are stuck.
    pub async fn room(&self) {
        self.until(|count| count < UNRECORDED_AT_MOST || self.are_stuck()).await;
    }

    /// Returns when every result is on record.
    pub async fn flushed(&self) {
        self.until(|count| count == 0).await;
    }

    /// Forgets what is left, and tells how much that was.
    pub fn abandon(&self) -> usize {
        let left = std::mem::take(&mut *lock(&self.waiting));
        drop(left);
        *self.unrecorded.borrow()
    }

    async fn until(&self, enough: impl Fn(usize) -> bool) {
        if !enough(*self.unrecorded.borrow()) {
            let _ = self.unrecorded.subscribe().wait_for(|count| enough(*count)).await;
        }
    }
}

impl Node {
    /// Something for the admins' digest.
    pub fn alert(&self, text: String) {
        tracing::warn!("{text}");
        self.results.push(Input::Alert(text), None);
    }

    /// Runs until it is dropped. Results do not wait for earlier ones, so all that gather during a long transaction
    /// share the next.
    pub async fn record_results(&self) {
        let gathered = stream::unfold(Instant::now(), |not_before| async move {
            sleep_until(not_before).await;
            self.results.arrived.notified().await;
            Some((std::mem::take(&mut *lock(&self.results.waiting)), Instant::now() + SPACING))
        });
        gathered.for_each_concurrent(GROUPS_AT_ONCE, |group| self.record(group)).await;
    }

    async fn record(&self, group: Vec<(Input, Option<Claim>)>) {
        if group.is_empty() {
            return;
        }
        let (inputs, claims): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        let inputs = Inputs::new(inputs);
        for (applied, claim) in self.insist(&inputs).await.into_iter().zip(claims) {
            match (applied, claim) {
                (Ok(()), claim) => claim.into_iter().for_each(Claim::settle),
                (Err(error), Some(claim)) => self.record_instead(claim, &error).await,
                (Err(error), None) => tracing::error!("admins cannot be alerted: {error}"),
            }
        }
        self.results.unrecorded.send_modify(|count| *count -= inputs.range.len());
    }

    /// A result is guarded by its claim, so it does no harm to apply one twice.
    async fn insist(&self, inputs: &Inputs) -> Vec<Result<(), Error>> {
        let mut is_stuck = false;
        loop {
            let outcome = self.gateway.apply_each(inputs, |_| None).await;
            if std::mem::replace(&mut is_stuck, outcome.is_err()) != is_stuck {
                self.results.stuck.fetch_add(if is_stuck { 1 } else { -1 }, Ordering::Relaxed);
                self.results.unrecorded.send_modify(|_| ());
                self.gateway.nudge();
            }
            if is_stuck || !self.results.are_stuck() {
                self.outage.report(Party::Results, outcome.as_ref().err());
            }
            match outcome {
                Ok(applied) => return applied.into_iter().map(|one| one.map(drop)).collect(),
                Err(error) if self.mode == Mode::Once => self.fail(error),
                Err(_) => {}
            }
            sleep(RETRY_EVERY).await;
        }
    }

    async fn record_instead(&self, claim: Claim, error: &Error) {
        let task = claim.task.id;
        let outcome = Outcome::Failed(format!("it ran, but its result cannot be stored: {error}"));
        let failed = Inputs::new(vec![Input::Ended { task, claim: self.claim(), outcome }]);
        if self.insist(&failed).await.iter().all(Result::is_ok) {
            claim.settle();
        } else {
            self.alert(format!("Task {task} has run, but that cannot be recorded: {error}"));
            claim.keep();
        }
    }
}
