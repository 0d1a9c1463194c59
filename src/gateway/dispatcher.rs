//! Looks at the agenda whenever something may have changed, and hands what is due to its lane.
//!
//! It wakes for a commit of this or another process, for the next due time, and once a second for lapsed leases.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::clock::Clock;
use super::clock_watch::ClockWatch;
use super::current_site::CurrentSite;
use super::due::Due;
use super::error::Error;
use super::intake::mailboxes::Mailboxes;
use super::jobs::Jobs;
use super::outbox::lane::Outbox;
use super::records::keeper::RecordKeeper;
use super::run::activity::Activity;
use super::run::claims::Claims;
use super::run::failures::{Failures, RETRY_EVERY, Worker};
use super::run::lease::Lease;
use super::run::mode::Mode;
use super::run::results::Results;
use super::run::stuck::{Duty, Stuck};
use super::threads::joined;
use super::wakeup::Wakeup;
use crate::model::message::Report;
use crate::site::Site;
use crate::store::{Agenda, Pause, Store, UnreadableRow};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The agenda gives only the earliest due time of each queue. While that task is overdue and cannot begin, we do not
/// know when the next one falls due, so we look more often.
const LOOK_EVERY_WHILE_BLOCKED: Duration = Duration::from_millis(250);

pub struct Dispatcher {
    pub site: CurrentSite,
    pub store: Store,
    pub clock: Clock,
    pub wakeup: Wakeup,
    pub lease: Arc<Lease>,
    pub activity: Arc<Activity>,
    pub claims: Arc<Claims>,
    pub results: Arc<Results>,
    pub failures: Arc<Failures>,
    pub lanes: Lanes,
    pub stuck: Stuck,
    pub clock_watch: ClockWatch,
    pub records: RecordKeeper,
    pub is_site_paused: bool,
}

pub struct Lanes {
    pub mailboxes: Mailboxes,
    pub outbox: Outbox,
    pub jobs: Jobs,
    pub due: Due,
}

/// When the dispatcher is to look at the agenda again.
enum Next {
    AtOnce,
    Within(Duration),
}

impl Dispatcher {
    /// A single pass returns when nothing is due or under way, or when the database fails. Serving returns only once
    /// `stopping` says so.
    pub async fn run(&mut self, stopping: impl Fn() -> bool) {
        while !stopping() {
            // A worker may commit new tasks after the step has read the agenda. So a pass is complete only if no worker
            // was busy at any time during the step.
            let finished_before = self.finished_if_idle();
            let step = Box::pin(self.step()).await;
            let was_idle = finished_before.is_some() && self.finished_if_idle() == finished_before;
            self.failures.report(Worker::Dispatcher, step.as_ref().err());
            match (step, self.failures.mode) {
                (Ok(Next::AtOnce), _) => {}
                (Ok(_), _) if self.failures.has_given_up() => return,
                (Ok(_), Mode::Once) if was_idle && self.may_act() => {
                    // A single pass looks after the records last. One that serves does so beside the dispatcher.
                    if !self.records.do_what_is_due().await {
                        return;
                    }
                }
                (Ok(Next::Within(wait)), _) => self.wait(wait).await,
                (Err(error), Mode::Once) => return self.failures.fail_run(error),
                (Err(error), Mode::Serve) => {
                    self.lanes.outbox.withdraw_request();
                    if !error.is_outage() {
                        self.stuck.note(Duty::Dispatching, Some(error.to_string()));
                        let _ = self.stuck.save().await;
                    }
                    sleep(RETRY_EVERY).await;
                }
            }
        }
    }

    fn finished_if_idle(&self) -> Option<usize> {
        self.activity.finished_if_idle().filter(|_| !self.claims.has_abandoned())
    }

    /// Whether sends and jobs may begin: the lease holds, and their results can be stored.
    fn may_act(&self) -> bool {
        self.lease.term().is_some() && !self.results.are_stuck()
    }

    /// A lane that fails is left out, and the others go on. This fails only if no lane can work.
    async fn step(&mut self) -> Result<Next, Error> {
        let site = self.site.get();
        self.prepare_lanes(&site).await?;
        self.claims.hand_back_abandoned().await?;
        let agenda = self.store.agenda(self.lease.holder_id()).await?;
        for UnreadableRow { table, key, reason } in self.store.take_unreadable_rows() {
            self.results.report(Report::UnreadableRow { table: table.to_owned(), row: key, reason });
        }
        self.log_site_pause(&agenda).await?;
        let next = self.run_lanes(&site, &agenda).await?;

        self.stuck.note(Duty::Dispatching, None);
        self.stuck.note(Duty::SingleTasks, self.lanes.due.failing());
        self.stuck.note(Duty::Results, self.results.stuck_because());
        self.stuck.save().await?;
        Ok(next)
    }

    /// Does all that can change the agenda, so that it is read afterwards.
    async fn prepare_lanes(&mut self, site: &Arc<Site>) -> Result<(), Error> {
        let Lanes { mailboxes, outbox, due, .. } = &mut self.lanes;
        if self.stuck.attempt(Duty::ClockWatch, self.clock_watch.check(site, self.clock.now())).await? == Some(true) {
            outbox.forget_times();
        }
        self.stuck.attempt(Duty::Schedules, due.adopt(site)).await?;
        // This comes last, or each of the writes above would have to wait for a transaction of incoming mail.
        self.stuck.attempt(Duty::OpeningMailboxes, mailboxes.adopt(site)).await?;
        outbox.adopt(site);
        Ok(())
    }

    async fn run_lanes(&mut self, site: &Arc<Site>, agenda: &Agenda) -> Result<Next, Error> {
        let (now, may_act) = (self.clock.now(), self.may_act());
        let Lanes { mailboxes, outbox, jobs, due } = &mut self.lanes;
        let pause_changed = self.stuck.attempt(Duty::Sending, outbox.step(agenda, now, may_act)).await?;
        if may_act {
            self.stuck.attempt(Duty::Jobs, jobs.start(site, agenda, now)).await?;
            self.stuck.attempt(Duty::Polls, mailboxes.start_requested_polls(agenda, now)).await?;
        }
        let apply_due = async { due.apply(agenda, now, mailboxes.read_until(agenda, now).await?).await };
        let applied_any = self.stuck.attempt(Duty::Clocks, apply_due).await?;
        if pause_changed == Some(true) || applied_any == Some(true) {
            return Ok(Next::AtOnce);
        }
        let mut times = vec![agenda.wake, agenda.wake_after_mail, outbox.rate_until()];
        times.extend(agenda.queues.iter().map(|queue| Some(queue.due)));
        let wait = |at| if at > now { self.clock.until(at) } else { LOOK_EVERY_WHILE_BLOCKED };
        Ok(Next::Within(times.into_iter().flatten().map(wait).fold(LOOK_EVERY, Duration::min)))
    }

    async fn wait(&mut self, longest: Duration) {
        let Lanes { mailboxes, outbox, jobs, .. } = &mut self.lanes;
        tokio::select! {
            () = self.wakeup.wait() => {}
            () = sleep(longest) => {}
            Some(connection) = outbox.sending.join_next() => outbox.finished(joined(connection)),
            Some(attempt) = jobs.attempts.join_next() => jobs.finished(joined(attempt)),
            Some(poller) = mailboxes.pollers.join_next() => joined(poller),
        }
    }

    async fn log_site_pause(&mut self, agenda: &Agenda) -> Result<(), Error> {
        let pause = agenda.paused(&Pause::Site);
        match (pause, self.is_site_paused) {
            (Some(pause), false) => {
                let waiting = self.store.overview().await?;
                tracing::warn!(
                    "the site is paused ({}): it takes mail in, and sends and runs nothing until `routeslip resume`. \
                     It would send {} mails (`routeslip outbox list`) and run {} jobs (`routeslip jobs list`)",
                    pause.reason,
                    waiting.outbox_pending,
                    waiting.jobs_pending,
                );
            }
            (None, true) => tracing::info!("the site is no longer paused"),
            _ => {}
        }
        self.is_site_paused = pause.is_some();
        Ok(())
    }
}

impl Lanes {
    /// Takes no more mail, and lets what is under way finish.
    pub async fn close(&mut self) {
        let jobs = async { while self.jobs.attempts.join_next().await.is_some() {} };
        tokio::join!(self.mailboxes.close(), self.outbox.close(), jobs);
    }

    /// Ends whatever is still under way.
    pub async fn abort(mut self) {
        tokio::join!(self.mailboxes.pollers.shutdown(), self.outbox.sending.shutdown(), self.jobs.attempts.shutdown());
    }
}
