//! Puts the results of sends and jobs on record. A result is kept, however long the database is away, and while one
//! cannot be stored nothing new is begun.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::node::{Claim, Node};
use super::outage::{Party, RETRY_EVERY};
use super::transaction::Inputs;
use super::{Error, Mode, lock};
use crate::model::{Input, Outcome};

/// A lone result is committed at once. In a stream of them, commits are this far apart.
const SPACING: Duration = Duration::from_millis(5);
/// Sending waits at this many results that are not on record, since a crash would repeat them.
const UNRECORDED_AT_MOST: usize = 256;

#[derive(Default)]
pub(super) struct Results {
    waiting: Mutex<Vec<(Input, Option<Claim>)>>,
    arrived: Notify,
    unrecorded: watch::Sender<usize>,
    stuck: AtomicBool,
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
        self.stuck.load(Ordering::Relaxed)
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

    /// Runs until it is dropped.
    pub async fn record_results(&self) {
        loop {
            self.results.arrived.notified().await;
            let next = Instant::now() + SPACING;
            let (inputs, claims): (Vec<_>, Vec<_>) =
                std::mem::take(&mut *lock(&self.results.waiting)).into_iter().unzip();
            if inputs.is_empty() {
                continue;
            }
            let inputs = Inputs::new(inputs);
            for (applied, claim) in self.insist(&inputs).await.into_iter().zip(claims) {
                match (applied, claim) {
                    (Ok(()), claim) => claim.into_iter().for_each(Claim::settle),
                    (Err(error), Some(claim)) => self.record_instead(claim, &error).await,
                    (Err(error), None) => tracing::error!("admins cannot be alerted: {error}"),
                }
            }
            self.results.unrecorded.send_modify(|count| *count -= inputs.range.len());
            sleep_until(next).await;
        }
    }

    /// A result is guarded by its claim, so it does no harm to apply one twice.
    async fn insist(&self, inputs: &Inputs) -> Vec<Result<(), Error>> {
        loop {
            let outcome = self.gateway.apply_each(inputs, |_| None).await;
            self.outage.report(Party::Results, outcome.as_ref().err());
            if self.results.stuck.swap(outcome.is_err(), Ordering::Relaxed) != outcome.is_err() {
                self.results.unrecorded.send_modify(|_| ());
                self.gateway.nudge();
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
