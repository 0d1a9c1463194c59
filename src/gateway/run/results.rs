//! The results of sends and jobs that are yet to be recorded. While one cannot be stored, no new send or job begins.

use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, watch};

use super::claims::Claim;
use crate::gateway::counts::Counts;
use crate::gateway::error::Error;
use crate::gateway::threads::lock;
use crate::model::message::Incident;
use crate::model::{Input, Json, Lane, Message, Outcome, Work};
use crate::wording::english;

/// Sending waits when this many results are not yet recorded, because a crash would make all those mails leave twice.
const UNRECORDED_AT_MOST: usize = 256;

/// The queue into which workers put their results.
pub struct Results {
    counts: Arc<Counts>,
    waiting: Mutex<Vec<(Input, Option<Claim>)>>,
    arrived: Notify,
    unrecorded: watch::Sender<usize>,
    /// How many groups could not be stored at their last try.
    stuck: AtomicIsize,
    last_error: Mutex<Option<Error>>,
}

impl Results {
    pub fn new(counts: Arc<Counts>) -> Self {
        let (arrived, unrecorded) = (Notify::new(), watch::Sender::new(0));
        Self {
            counts,
            waiting: Mutex::default(),
            arrived,
            unrecorded,
            stuck: AtomicIsize::new(0),
            last_error: Mutex::default(),
        }
    }

    /// Queues the outcome of an attempt. The claim lasts until that is recorded.
    pub fn submit(&self, mut claim: Claim, outcome: Outcome) {
        self.counts.attempted(claim.task.lane, &outcome);
        let (task, holder) = (claim.task.id, claim.holder_id());
        let input = match outcome {
            Outcome::Done(Json::String(reply)) if claim.task.lane == Lane::Mail => {
                Input::Sent { task, claim: holder, reply }
            }
            outcome => Input::Ended { task, claim: holder, outcome },
        };
        // A letter need not stay in memory while its result waits.
        claim.task.work = Work::Erased;
        self.push(input, Some(claim));
    }

    /// Logs a warning, and queues it for the admins' digest.
    pub fn alert(&self, incident: Incident) {
        tracing::warn!("{}", english(incident.clone()));
        self.report(incident);
    }

    /// Queues a message for the admins' digest.
    pub fn report(&self, message: impl Into<Message>) {
        self.push(Input::Report(message.into()), None);
    }

    fn push(&self, input: Input, claim: Option<Claim>) {
        // Those who watch the count wait only for it to fall, so they are not woken here.
        self.unrecorded.send_if_modified(|count| {
            *count += 1;
            false
        });
        lock(&self.waiting).push((input, claim));
        self.arrived.notify_one();
    }

    /// Waits until something has been queued, and takes all of it.
    pub async fn take_group(&self) -> Vec<(Input, Option<Claim>)> {
        self.arrived.notified().await;
        std::mem::take(&mut *lock(&self.waiting))
    }

    pub fn note_recorded(&self, count: usize) {
        self.unrecorded.send_modify(|unrecorded| *unrecorded -= count);
    }

    pub fn note_error(&self, error: &Error) {
        *lock(&self.last_error) = Some(error.clone());
    }

    /// Call it when a group gets stuck, and again when it has been stored.
    pub fn note_stuck(&self, is_stuck: bool) {
        self.stuck.fetch_add(if is_stuck { 1 } else { -1 }, Ordering::Relaxed);
        self.unrecorded.send_modify(|_| ());
    }

    pub fn are_stuck(&self) -> bool {
        self.stuck.load(Ordering::Relaxed) > 0
    }

    /// Why the results are stuck, unless that is an outage of the whole database.
    pub fn stuck_because(&self) -> Option<String> {
        lock(&self.last_error).as_ref().filter(|error| self.are_stuck() && !error.is_outage()).map(Error::to_string)
    }

    /// Whether work on a claimed task may begin: it is still ours, and its result could be stored.
    pub fn may_begin(&self, claim: &Claim) -> bool {
        claim.is_valid() && !self.are_stuck()
    }

    /// Returns when another send may begin, or when the results are stuck.
    pub async fn wait_for_room(&self) {
        self.wait_until(|count| count < UNRECORDED_AT_MOST || self.are_stuck()).await;
    }

    pub async fn wait_until_recorded(&self) {
        self.wait_until(|count| count == 0).await;
    }

    /// Drops the results that are still queued, and returns how many have not been recorded.
    pub fn abandon(&self) -> usize {
        let left = std::mem::take(&mut *lock(&self.waiting));
        drop(left);
        *self.unrecorded.borrow()
    }

    async fn wait_until(&self, enough: impl Fn(usize) -> bool) {
        if !enough(*self.unrecorded.borrow()) {
            let _ = self.unrecorded.subscribe().wait_for(|count| enough(*count)).await;
        }
    }
}
