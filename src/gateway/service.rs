//! One run of the gateway, from announcing itself to handing everything back.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::dispatcher::Dispatcher;
use super::node::Node;
use super::outage::{Party, RETRY_EVERY};
use super::presence::{self, Presence};
use super::{Error, Gateway, listener};

/// How long sends and jobs get to finish once we are told to stop, and then how long their results get.
const GRACE: Duration = Duration::from_secs(5);
const ROUND_EVERY: Duration = Duration::from_secs(1);

/// How long a gateway runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Until every mailbox is polled and all that is due is done, including what that causes.
    Once,
    /// Until it is stopped. What fails is tried again for ever.
    Serve,
}

impl Gateway {
    /// Polls every mailbox and does all that is due, including what that causes. A mailbox or a server that fails
    /// does not keep it from the rest, and is reported at the end.
    pub async fn run_once(&self) -> Result<(), Error> {
        self.run(Mode::Once, std::future::pending()).await
    }

    /// Serves until `stop`.
    pub async fn serve(&self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        self.run(Mode::Serve, stop).await
    }

    /// After `stop`, sends and jobs that are under way get a few seconds. Those that need longer are ended, and
    /// handed back with no attempt used. Run a gateway once at a time; for a second node, open a second one.
    pub async fn run(&self, mode: Mode, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let node = Node::new(self.clone(), mode);
        let mut helpers = node.start_helpers().await?;
        let presence = node.directory().and_then(|directory| {
            let announced = Presence::announce(&directory, node.claim());
            announced.inspect_err(|error| tracing::debug!("cannot write to {}: {error}", directory.display())).ok()
        });
        node.bury_the_dead().await;

        let mut dispatcher = Dispatcher::new(node.clone());
        let stopping = AtomicBool::new(false);
        {
            let mut work = pin!(async {
                dispatcher.run(|| stopping.load(Ordering::Relaxed)).await;
                timeout(GRACE, dispatcher.close()).await
            });
            tokio::select! {
                biased;
                () = stop => {
                    stopping.store(true, Ordering::Relaxed);
                    self.nudge();
                    let _ = timeout(GRACE, work).await;
                }
                _ = &mut work => {}
            }
        }
        dispatcher.abort().await;
        let handed_back = timeout(GRACE, node.hand_back()).await;
        helpers.shutdown().await;
        self.0.counts.log_news();

        let lost = node.results.abandon();
        if lost > 0 {
            tracing::error!("the results of {lost} sends and jobs could not be stored, so they will be repeated");
        }
        match handed_back {
            Ok(Ok(())) => presence.into_iter().for_each(Presence::remove),
            Ok(Err(error)) => node.fail(error),
            Err(_) => node.fail(crate::store::StoreError::Unavailable("it does not answer".into()).into()),
        }
        node.take_failure().map_or(Ok(()), Err)
    }
}

impl Node {
    async fn start_helpers(self: &Arc<Self>) -> Result<JoinSet<()>, Error> {
        let mut helpers = JoinSet::new();
        if self.mode == Mode::Serve {
            helpers.spawn(listener::keep_listening(self.clone(), listener::bind(&self.gateway.site()).await?));
            helpers.spawn(self.clone().watch_site());
            helpers.spawn(self.clone().watch_database());
            helpers.spawn(self.clone().watch_outage());
            helpers.spawn(self.clone().make_rounds());
            tracing::info!(database = self.gateway.store().kind(), "serving {}", self.gateway.site().address);
        }
        let node = self.clone();
        helpers.spawn(async move { node.record_results().await });
        helpers.spawn(self.clone().keep_lease());
        Ok(helpers)
    }

    async fn keep_lease(self: Arc<Self>) {
        let often = self.lease.holder.lease / 3;
        let mut wait = often;
        loop {
            sleep(wait).await;
            let had_lapsed = self.lease.term().is_none();
            let renewal = self.lease.renew(self.gateway.store()).await;
            self.outage.report(Party::Lease, renewal.as_ref().err());
            wait = if renewal.is_ok() { often } else { often.min(RETRY_EVERY) };
            match renewal {
                Err(error) if self.mode == Mode::Once => self.fail(error),
                Ok(()) if had_lapsed => self.gateway.nudge(),
                _ => {}
            }
        }
    }

    async fn watch_database(self: Arc<Self>) {
        let mut changes = self.gateway.store().changes();
        loop {
            changes.next().await;
            self.gateway.nudge();
        }
    }

    async fn make_rounds(self: Arc<Self>) {
        loop {
            sleep(ROUND_EVERY).await;
            self.gateway.0.counts.log_news();
            self.bury_the_dead().await;
        }
    }

    /// Frees what processes held that are known to be dead.
    async fn bury_the_dead(&self) {
        let Some(directory) = self.directory() else { return };
        for dead in Presence::of_the_dead(&directory) {
            if self.gateway.store().release(dead.claim).await.is_ok() {
                tracing::info!("taking over from a process that did not stop cleanly");
                presence::remove_files_of(&directory, dead.claim);
                dead.remove();
                self.gateway.nudge();
            }
        }
    }

    async fn hand_back(&self) -> Result<(), Error> {
        self.results.flushed().await;
        Ok(self.gateway.store().release(self.claim()).await?)
    }
}
