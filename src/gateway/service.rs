//! One run of the gateway: it creates the workers, gives each the parts that it uses, and stops them in order.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::apply::Applier;
use super::clock::Clock;
use super::clock_watch::ClockWatch;
use super::counts::Counts;
use super::current_site::CurrentSite;
use super::dispatcher::{Dispatcher, Lanes};
use super::due::Due;
use super::error::Error;
use super::handover::Handover;
use super::intake::drain::IntakeParts;
use super::intake::mailboxes::Mailboxes;
use super::intake::poller::Reporter;
use super::job_attempt::JobRunner;
use super::jobs::Jobs;
use super::outbox::connection::SenderParts;
use super::outbox::lane::Outbox;
use super::outbox::pause::SendingPause;
use super::outbox::refusals::Refusals;
use super::people::{PeopleSync, SyncSchedule};
use super::recorder::Recorder;
use super::records::keeper::RecordKeeper;
use super::run::activity::Activity;
use super::run::claims::Claims;
use super::run::failures::Failures;
use super::run::lease::Lease;
use super::run::liveness::{self, LivenessLock};
use super::run::mode::Mode;
use super::run::results::Results;
use super::run::stuck::Stuck;
use super::tokens::StoredTokens;
use super::transaction::Transactor;
use super::upkeep::health::Health;
use super::upkeep::metrics::Metrics;
use super::upkeep::{listener, outage_mail, reload};
use super::wakeup::Wakeup;
use super::writer::Writer;
use crate::site::Site;
use crate::store::{Store, StoreError};
use crate::transport::Logins;

/// How long sends and jobs get to finish once we are told to stop, and then how long their results get.
const GRACE: Duration = Duration::from_secs(5);
/// How long mail waits for a site's very first sync, without which it would find no managers and empty roles.
const FIRST_SYNC_WAIT: Duration = Duration::from_secs(3);
const HOUSEKEEPING_EVERY: Duration = Duration::from_secs(1);

/// The parts that outlast a run. No worker sees this type.
pub struct Service {
    pub site: CurrentSite,
    pub store: Store,
    pub clock: Clock,
    pub logins: Logins,
    pub transactor: Arc<Transactor>,
    pub applier: Applier,
    counts: Arc<Counts>,
    wakeup: Wakeup,
}

/// The parts that are made anew for each run.
struct Run {
    lease: Arc<Lease>,
    activity: Arc<Activity>,
    claims: Arc<Claims>,
    results: Arc<Results>,
    failures: Arc<Failures>,
}

impl Service {
    pub fn new(site: Arc<Site>, store: Store, clock: Clock) -> Self {
        let wakeup = Wakeup::default();
        let counts = Arc::new(Counts::default());
        let site = CurrentSite::new(site, wakeup.clone());
        let transactor = Arc::new(Transactor {
            site: site.clone(),
            store: store.clone(),
            clock: clock.clone(),
            counts: counts.clone(),
            wakeup: wakeup.clone(),
            handover: Handover::default(),
        });
        let applier = Applier::new(Writer::new(transactor.clone()), counts.clone());
        let logins = Logins::new(Arc::new(StoredTokens(store.clone())));
        Self { site, store, clock, logins, transactor, applier, counts, wakeup }
    }

    pub async fn run(&self, mode: Mode, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let run = self.new_run(mode);
        let mut background = self.start_background(&run).await?;
        let liveness_lock = liveness::run_directory(&self.site.get()).and_then(|directory| {
            let lock = LivenessLock::acquire(&directory, run.lease.holder_id());
            lock.inspect_err(|error| tracing::debug!("cannot write to {}: {error}", directory.display())).ok()
        });
        liveness::take_over_from_dead(&self.site.get(), &self.store).await;

        let mut stop = pin!(stop);
        let is_ready = tokio::select! {
            biased;
            () = self.get_people(mode) => true,
            () = &mut stop => false,
        };
        if is_ready {
            self.dispatch_until(&run, stop).await?;
        }
        let hand_back = async {
            run.results.wait_until_recorded().await;
            self.store.release(run.lease.holder_id()).await
        };
        let handed_back = timeout(GRACE, hand_back).await;
        background.shutdown().await;
        self.counts.log_changes();

        let lost = run.results.abandon();
        if lost > 0 {
            tracing::error!("the results of {lost} sends and jobs could not be stored, so they will be repeated");
        }
        match handed_back.unwrap_or_else(|_| Err(StoreError::Unavailable("it does not answer".into()))) {
            Ok(()) => liveness_lock.into_iter().for_each(LivenessLock::remove),
            Err(error) => run.failures.fail_run(error.into()),
        }
        run.failures.take_exit_error().map_or(Ok(()), Err)
    }

    pub fn people_sync(&self) -> PeopleSync {
        PeopleSync { transactor: self.transactor.clone(), applier: self.applier.clone(), logins: self.logins.clone() }
    }

    /// A single pass syncs before it takes mail, if that is due. A gateway that serves does so in the background.
    async fn get_people(&self, mode: Mode) {
        if mode == Mode::Once {
            SyncSchedule::new(self.people_sync()).do_what_is_due().await;
        }
        let first_sync = async {
            let lacks_people = |site: Arc<Site>| site.directory.is_partial;
            // If the database fails, the first transaction says so.
            while self.site.with_latest_people(&self.store).await.is_ok_and(lacks_people) && mode == Mode::Serve {
                sleep(FIRST_SYNC_WAIT / 100).await;
            }
        };
        let _ = timeout(FIRST_SYNC_WAIT, first_sync).await;
    }

    fn new_run(&self, mode: Mode) -> Run {
        let lease = Arc::new(Lease::new(self.site.get().lease));
        let activity = Arc::new(Activity::new(mode, self.wakeup.clone()));
        let claims = Arc::new(Claims::new(self.store.clone(), lease.clone(), activity.clone(), self.wakeup.clone()));
        let results = Arc::new(Results::new(self.counts.clone()));
        Run { lease, activity, claims, results, failures: Arc::new(Failures::new(mode)) }
    }

    /// Returns when the dispatcher has finished or `stop` has come, and no lane is working any more. Fails if the
    /// database must not be used again, in which case nothing can be handed back either.
    async fn dispatch_until(&self, run: &Run, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let mut dispatcher = Dispatcher {
            site: self.site.clone(),
            store: self.store.clone(),
            clock: self.clock.clone(),
            wakeup: self.wakeup.clone(),
            lease: run.lease.clone(),
            activity: run.activity.clone(),
            claims: run.claims.clone(),
            results: run.results.clone(),
            failures: run.failures.clone(),
            lanes: self.lanes(run),
            stuck: Stuck::new(self.store.clone(), run.failures.clone()),
            clock_watch: ClockWatch::new(self.store.clone()),
            records: self.record_keeper(),
            is_site_paused: false,
        };
        let stopping = AtomicBool::new(false);
        {
            let mut work = pin!(async {
                dispatcher.run(|| stopping.load(Ordering::Relaxed)).await;
                timeout(GRACE, dispatcher.lanes.close()).await
            });
            tokio::select! {
                biased;
                () = stop => {
                    stopping.store(true, Ordering::Relaxed);
                    self.wakeup.wake();
                    let _ = timeout(GRACE, work).await;
                }
                _ = &mut work => {}
                error = self.store.until_fatal() => return Err(error.into()),
            }
        }
        dispatcher.lanes.abort().await;
        Ok(())
    }

    fn record_keeper(&self) -> RecordKeeper {
        RecordKeeper::new(self.site.clone(), self.store.clone(), self.clock.clone(), self.applier.clone())
    }

    fn lanes(&self, run: &Run) -> Lanes {
        let intake = IntakeParts {
            site: self.site.clone(),
            store: self.store.clone(),
            clock: self.clock.clone(),
            logins: self.logins.clone(),
            applier: self.applier.clone(),
            lease: run.lease.clone(),
            suspect_lock: Arc::default(),
        };
        let reporter =
            Reporter { results: run.results.clone(), failures: run.failures.clone(), wakeup: self.wakeup.clone() };
        let sender = SenderParts {
            site: self.site.clone(),
            store: self.store.clone(),
            clock: self.clock.clone(),
            logins: self.logins.clone(),
            results: run.results.clone(),
            refusals: Refusals::new(run.results.clone()),
        };
        let pause = SendingPause::new(self.site.clone(), self.store.clone(), run.results.clone(), run.failures.clone());
        let runner = JobRunner {
            store: self.store.clone(),
            clock: self.clock.clone(),
            results: run.results.clone(),
            caller: Default::default(),
        };
        Lanes {
            mailboxes: Mailboxes::new(intake, reporter, run.claims.clone(), run.activity.clone()),
            outbox: Outbox::new(
                sender,
                pause,
                run.claims.clone(),
                self.transactor.handover.clone(),
                self.wakeup.clone(),
            ),
            jobs: Jobs::new(runner, run.claims.clone(), self.wakeup.clone()),
            due: Due::new(self.store.clone(), self.applier.clone()),
        }
    }

    /// Starts the workers that run beside the dispatcher until the end of the run.
    async fn start_background(&self, run: &Run) -> Result<JoinSet<()>, Error> {
        let mut tasks = JoinSet::new();
        if run.failures.mode == Mode::Serve {
            let health = Health {
                site: self.site.clone(),
                store: self.store.clone(),
                clock: self.clock.clone(),
                failures: run.failures.clone(),
            };
            let metrics = Metrics { health, counts: self.counts.clone() };
            let port = listener::bind(&self.site.get()).await?;
            tasks.spawn(listener::keep_listening(port, metrics, self.site.clone(), run.results.clone()));
            tasks.spawn(reload::watch(self.site.clone(), run.results.clone()));
            tasks.spawn(outage_mail::watch(self.site.clone(), self.logins.clone(), run.failures.clone()));
            tasks.spawn(watch_database(self.store.clone(), self.wakeup.clone()));
            tasks.spawn(keep_house(self.site.clone(), self.store.clone(), self.counts.clone(), self.wakeup.clone()));
            tasks.spawn(self.record_keeper().keep_working());
            tasks.spawn(SyncSchedule::new(self.people_sync()).keep_working());
            tracing::info!(database = self.store.kind(), "serving {}", self.site.get().address);
        }
        let recorder = Recorder {
            results: run.results.clone(),
            applier: self.applier.clone(),
            failures: run.failures.clone(),
            wakeup: self.wakeup.clone(),
        };
        tasks.spawn(recorder.run());
        tasks.spawn(run.lease.clone().keep_renewing(self.store.clone(), run.failures.clone(), self.wakeup.clone()));
        Ok(tasks)
    }
}

/// Wakes the dispatcher whenever another process commits.
async fn watch_database(store: Store, wakeup: Wakeup) {
    let mut changes = store.changes();
    loop {
        changes.next().await;
        wakeup.wake();
    }
}

/// Logs what has been done, and takes over from processes that have died.
async fn keep_house(site: CurrentSite, store: Store, counts: Arc<Counts>, wakeup: Wakeup) {
    loop {
        sleep(HOUSEKEEPING_EVERY).await;
        counts.log_changes();
        if liveness::take_over_from_dead(&site.get(), &store).await {
            wakeup.wake();
        }
    }
}
