//! Records the results of sends and jobs. A result is kept for as long as the database is away.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::{Instant, sleep, sleep_until};

use super::apply::Applier;
use super::error::Error;
use super::run::claims::Claim;
use super::run::failures::{Failures, RETRY_EVERY, Worker};
use super::run::mode::Mode;
use super::run::results::Results;
use super::transaction::Inputs;
use super::wakeup::Wakeup;
use crate::model::message::Incident;
use crate::model::{Input, Outcome};

/// A single result is committed at once. When many arrive, they are committed in groups that are this far apart.
const SPACING: Duration = Duration::from_millis(5);
const GROUPS_AT_ONCE: usize = 16;

/// The worker that commits what is queued in [`Results`].
pub struct Recorder {
    pub results: Arc<Results>,
    pub applier: Applier,
    pub failures: Arc<Failures>,
    pub wakeup: Wakeup,
}

impl Recorder {
    /// Runs until it is dropped. A group does not wait for the groups before it, so all results that arrive during one
    /// long transaction are committed together in the next.
    pub async fn run(self) {
        let results = &self.results;
        let groups = stream::unfold(Instant::now(), |not_before| async move {
            sleep_until(not_before).await;
            Some((results.take_group().await, Instant::now() + SPACING))
        });
        groups.for_each_concurrent(GROUPS_AT_ONCE, |group| self.record(group)).await;
    }

    async fn record(&self, group: Vec<(Input, Option<Claim>)>) {
        if group.is_empty() {
            return;
        }
        let (inputs, claims): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        let inputs = Inputs::new(inputs);
        for (applied, claim) in self.apply_until_stored(&inputs).await.into_iter().zip(claims) {
            match (applied, claim) {
                (Ok(()), claim) => claim.into_iter().for_each(Claim::finish),
                (Err(error), Some(claim)) => self.record_as_failed(claim, &error).await,
                (Err(error), None) => tracing::error!("admins cannot be alerted: {error}"),
            }
        }
        self.results.note_recorded(inputs.range.len());
    }

    /// A commit that seemed to fail may have gone through. Trying again is still safe, because a result counts only
    /// while its task is claimed.
    async fn apply_until_stored(&self, inputs: &Inputs) -> Vec<Result<(), Error>> {
        let mut is_stuck = false;
        loop {
            let outcome = self.applier.apply_each(inputs, None).await;
            if let Err(error) = &outcome {
                self.results.note_error(error);
            }
            if is_stuck != outcome.is_err() {
                is_stuck = outcome.is_err();
                self.results.note_stuck(is_stuck);
                self.wakeup.wake();
            }
            if is_stuck || !self.results.are_stuck() {
                self.failures.report(Worker::Results, outcome.as_ref().err());
            }
            match outcome {
                Ok(applied) => return applied.into_iter().map(|one| one.map(drop)).collect(),
                Err(error) if self.failures.mode == Mode::Once => self.failures.fail_run(error),
                Err(_) => {}
            }
            sleep(RETRY_EVERY).await;
        }
    }

    /// For a result that the database refuses, such as a job's output with bad data in it.
    async fn record_as_failed(&self, claim: Claim, error: &Error) {
        let task = claim.task.id;
        let outcome = Outcome::Failed(format!("it ran, but its result cannot be stored: {error}"));
        let failed = Inputs::new(vec![Input::Ended { task, claim: claim.holder_id(), outcome }]);
        if self.apply_until_stored(&failed).await.iter().all(Result::is_ok) {
            claim.finish();
        } else {
            self.results.alert(Incident::ResultNotRecorded { task, error: error.to_string() });
            claim.keep();
        }
    }
}
