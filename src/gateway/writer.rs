//! The one writer of a process. All requests that queue up during one transaction share the next.
//!
//! It has a thread of its own. On the runtime's thread, each of its statements would wait while letters are sent.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::budget;
use super::error::Error;
use super::threads::{lock, spawn_on_own_thread};
use super::transaction::{Inputs, Transactor};
use crate::model::Verdict;
use crate::store::SourceUpdate;

/// Claiming a letter and renewing the lease take a few small writes each. Without this pause between slow transactions,
/// every one of those writes would have to wait for another.
const PAUSE_AFTER_SLOW: Duration = Duration::from_millis(200);

/// Gives the update of a mailbox's row that belongs with the first so many of its inputs. It is committed with them, so
/// that the cursor never gets ahead of the mail or falls behind it.
pub type Checkpoints = Arc<dyn Fn(usize) -> SourceUpdate + Send + Sync>;

/// Clones share the queue.
#[derive(Clone)]
pub struct Writer {
    transactor: Arc<Transactor>,
    /// `None` while no task is working off the queue.
    queue: Arc<Mutex<Option<Vec<Request>>>>,
}

/// What one caller wants committed.
struct Request {
    inputs: Inputs,
    checkpoints: Option<Checkpoints>,
    reply: oneshot::Sender<Result<Vec<Verdict>, Error>>,
}

impl Writer {
    pub fn new(transactor: Arc<Transactor>) -> Self {
        Self { transactor, queue: Arc::default() }
    }

    /// Commits the inputs in the order of the calls, and returns their verdicts. A transaction that has grown too slow
    /// or too large ends early: then only the first inputs, at least one, are committed and have a verdict.
    ///
    /// Once it is queued, it is committed even if the caller stops waiting.
    pub async fn write(&self, inputs: Inputs, checkpoints: Option<Checkpoints>) -> Result<Vec<Verdict>, Error> {
        let (reply, verdicts) = oneshot::channel();
        {
            let start = || {
                spawn_on_own_thread(self.clone().work_off_queue());
                Vec::new()
            };
            lock(&self.queue).get_or_insert_with(start).push(Request { inputs, checkpoints, reply });
        }
        verdicts.await.unwrap_or_else(|_| Err(Error::Setup("the runtime is shutting down".into())))
    }

    async fn work_off_queue(self) {
        while let Some(mut requests) = self.take_queued() {
            let started = Instant::now();
            match self.write_together(&requests).await {
                Ok(verdicts) => {
                    let is_cut_short = verdicts.len() < requests.iter().map(|request| request.inputs.range.len()).sum();
                    let waiting = requests.split_off(shares(&requests, verdicts.len()).len());
                    lock(&self.queue).get_or_insert_default().splice(..0, waiting);
                    let mut verdicts = verdicts.into_iter();
                    for Request { inputs, reply, .. } in requests {
                        let _ = reply.send(Ok(verdicts.by_ref().take(inputs.range.len()).collect()));
                    }
                    if is_cut_short && started.elapsed() >= budget::TIME {
                        sleep(PAUSE_AFTER_SLOW).await;
                    }
                }
                Err(error) if requests.len() == 1 || error.is_outage() => {
                    requests.into_iter().for_each(|request| drop(request.reply.send(Err(error.clone()))));
                }
                // One caller's bad input or lost lease must not fail the others, so each is tried alone.
                Err(_) => {
                    for request in requests {
                        let verdicts = self.write_together(std::slice::from_ref(&request)).await;
                        let _ = request.reply.send(verdicts);
                    }
                }
            }
        }
    }

    async fn write_together(&self, requests: &[Request]) -> Result<Vec<Verdict>, Error> {
        let batch = requests.iter().map(|request| request.inputs.clone()).collect();
        let sources = |decided| {
            let update = |(request, share): (&Request, usize)| {
                Some(request.checkpoints.as_ref()?(request.inputs.range.start + share))
            };
            requests.iter().zip(shares(requests, decided)).filter_map(update).collect()
        };
        AssertUnwindSafe(self.transactor.transact(batch, sources)).catch_unwind().await.map_err(Error::of_panic)?
    }

    /// Empties the queue. If it was empty already, the caller has to end, and the next `write` starts a new task.
    fn take_queued(&self) -> Option<Vec<Request>> {
        let mut queue = lock(&self.queue);
        let requests = queue.take().filter(|requests| !requests.is_empty())?;
        *queue = Some(Vec::new());
        Some(requests)
    }
}

/// How many of the first `decided` inputs belong to each request. It ends before the first request that was not reached.
fn shares(requests: &[Request], mut decided: usize) -> Vec<usize> {
    let mut shares = Vec::new();
    for length in requests.iter().map(|request| request.inputs.range.len()) {
        if decided == 0 && length > 0 {
            break;
        }
        shares.push(length.min(decided));
        decided = decided.saturating_sub(length);
    }
    shares
}
