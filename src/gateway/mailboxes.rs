//! Keeps a task going for each mailbox. It polls when it is asked to and, in a gateway that serves, also when the
//! server has news and on a timer, and tries again for ever.

use std::collections::HashMap;
use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::intake::Intake;
use super::node::{Busy, Claim, Node};
use super::outage::Party;
use super::{Error, Mode};
use crate::model::{Json, Outcome, growing_wait};
use crate::site::{Incoming, Site};
use crate::store::StoreError;

/// How often we look whether another process has let go of a mailbox, at the longest.
const TAKE_OVER_EVERY: Duration = Duration::from_millis(500);
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// Providers lock an account whose login fails too often.
const FIRST_WAIT_AFTER_REFUSAL: Duration = Duration::from_secs(5);

/// The mailboxes of the current site.
pub(super) struct Mailboxes {
    node: Arc<Node>,
    open: HashMap<String, Handle>,
    pub tasks: JoinSet<()>,
}

/// Dropping it ends the mailbox's task.
struct Handle {
    settings: (Incoming, u64),
    requests: mpsc::UnboundedSender<Request>,
    ours: Arc<AtomicBool>,
    _stop: oneshot::Sender<()>,
}

/// Asks for a poll that begins after now.
struct Request {
    task: Option<Claim>,
    _busy: Busy,
}

impl Mailboxes {
    pub fn new(node: Arc<Node>) -> Self {
        Self { node, open: HashMap::new(), tasks: JoinSet::new() }
    }

    /// Opens and polls the mailboxes that are new or changed, and closes those that have gone.
    pub async fn adopt(&mut self, site: &Site) {
        let settings = |name: &String| Some((site.incoming.get(name)?.clone(), site.limits.size));
        let before = self.open.len();
        let gone: Vec<_> = self.open.keys().filter(|name| !site.incoming.contains_key(*name)).cloned().collect();
        self.open.retain(|name, handle| settings(name).as_ref() == Some(&handle.settings));
        // Two tasks on one mailbox would show the same claim, so the old one has to end first.
        while self.open.len() < before && self.tasks.len() > self.open.len() {
            self.tasks.join_next().await;
        }
        for name in gone {
            let _ = self.node.gateway.store().release_source(&name, self.node.claim()).await;
        }
        for (name, incoming) in &site.incoming {
            if self.open.contains_key(name) {
                continue;
            }
            let ((requests, asked), (stop, stopped)) = (mpsc::unbounded_channel(), oneshot::channel());
            let (node, ours) = (self.node.clone(), Arc::default());
            let intake = Intake::new(node.clone(), name.clone(), incoming.clone());
            let handle = Handle { settings: (incoming.clone(), site.limits.size), requests, ours, _stop: stop };
            let ours = handle.ours.clone();
            self.tasks
                .spawn(Mailbox { node, name: name.clone(), poll: incoming.poll, intake, asked, ours }.run(stopped));
            self.open.insert(name.clone(), handle);
            self.ask(name, None);
        }
    }

    /// Whether a task that names this mailbox is for us. One that names no mailbox is for anybody to fail.
    pub fn answer_for(&self, name: &str) -> bool {
        self.open.get(name).is_none_or(|handle| handle.ours.load(Ordering::Relaxed))
    }

    /// Has a mailbox polled, after which the task ends.
    pub fn ask(&self, name: &str, task: Option<Claim>) {
        match (self.open.get(name), task) {
            (Some(handle), task) => drop(handle.requests.send(Request { task, _busy: self.node.busy() })),
            (None, Some(task)) => task.end(Outcome::Failed(format!("the site has no mailbox `{name}`"))),
            (None, None) => {}
        }
    }

    pub async fn close(&mut self) {
        self.open.clear();
        while self.tasks.join_next().await.is_some() {}
    }
}

struct Mailbox {
    node: Arc<Node>,
    name: String,
    poll: Duration,
    intake: Intake,
    asked: mpsc::UnboundedReceiver<Request>,
    ours: Arc<AtomicBool>,
}

impl Mailbox {
    async fn run(mut self, stopped: oneshot::Receiver<()>) {
        tokio::select! {
            biased;
            _ = stopped => {}
            () = self.keep_polling() => {}
        }
        self.intake.close().await;
    }

    async fn keep_polling(&mut self) {
        let mut failures = 0;
        let mut first = self.asked.recv().await;
        loop {
            let requests: Vec<_> = first.into_iter().chain(std::iter::from_fn(|| self.asked.try_recv().ok())).collect();
            let outcome = match self.intake.poll().await {
                Err(Error::Store(StoreError::Stale)) => Ok(false),
                outcome => outcome,
            };
            failures = if outcome.is_ok() { 0 } else { failures + 1 };
            self.report(&outcome, failures, requests);
            let rest = match &outcome {
                Ok(true) => None,
                Ok(false) => Some(TAKE_OVER_EVERY.min(self.node.lease.holder.lease / 4)),
                Err(error) => Some(self.wait_after(error, failures)),
            };
            let until = rest.map(|rest| Instant::now() + rest);
            let news = async {
                match (self.node.mode, until) {
                    (Mode::Once, _) => pending().await,
                    (Mode::Serve, None) => self.intake.source.wait(self.poll).await,
                    (Mode::Serve, Some(until)) => sleep_until(until).await,
                }
            };
            // A server that is failing gets its rest, whoever asks.
            let heeds_requests = outcome.is_ok() || self.node.mode == Mode::Once;
            first = tokio::select! {
                () = news => None,
                Some(request) = self.asked.recv(), if heeds_requests => Some(request),
            };
        }
    }

    fn report(&self, outcome: &Result<bool, Error>, failures: u32, requests: Vec<Request>) {
        self.node.outage.report(Party::Mailbox(self.name.clone()), outcome.as_ref().err());
        match outcome {
            Ok(ours) => self.ours.store(*ours, Ordering::Relaxed),
            Err(error) if self.node.mode == Mode::Once => self.node.fail(error.clone()),
            Err(error) if failures.is_power_of_two() && !error.is_outage() => tracing::warn!(failures, "{error}"),
            Err(_) => {}
        }
        for Request { task, _busy } in requests {
            match (task, outcome) {
                (Some(task), Ok(true)) => task.end(Outcome::Done(Json::Null)),
                (Some(task), Err(error)) if !error.is_outage() => {
                    task.end(Outcome::Retry { error: error.to_string(), wait: None });
                }
                _ => {}
            }
        }
        // An expiry may have been waiting for this.
        self.node.gateway.nudge();
    }

    fn wait_after(&self, error: &Error, failures: u32) -> Duration {
        let growing = |first, failures| growing_wait(first, failures, self.poll).min(self.poll);
        match error {
            Error::Mailbox { error, .. } if let Some(asked) = error.back_off => asked,
            _ if error.is_outage() => growing(FIRST_WAIT, failures).min(Duration::from_secs(2)),
            _ if !error.is_temporary() => growing(FIRST_WAIT_AFTER_REFUSAL, failures),
            _ if failures == 1 => Duration::ZERO,
            _ => growing(FIRST_WAIT, failures - 1),
        }
    }
}
