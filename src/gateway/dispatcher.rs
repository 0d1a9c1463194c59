//! Looks at the agenda whenever something may have changed, and hands what is due to its lane.
//!
//! It wakes for a commit of this or another process, for the next due time, and once a second for lapsed leases.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::due::Due;
use super::jobs::Jobs;
use super::mailboxes::Mailboxes;
use super::node::Node;
use super::outage::{Party, RETRY_EVERY};
use super::outbox::Outbox;
use super::{Error, Mode, joined};
use crate::model::{Lane, Timestamp};
use crate::site::Site;
use crate::store::{Agenda, Pause, Wanted};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// While due work cannot be begun, it hides from the agenda what falls due behind it.
const LOOK_EVERY_WHILE_BLOCKED: Duration = Duration::from_millis(250);

pub(super) struct Dispatcher {
    node: Arc<Node>,
    /// The site that the lanes have taken up.
    site: Option<Arc<Site>>,
    mailboxes: Mailboxes,
    outbox: Outbox,
    jobs: Jobs,
    due: Due,
    /// The expiry or deadline that the mailboxes were last polled for.
    polled_for: Option<Timestamp>,
    paused: bool,
}

impl Dispatcher {
    pub fn new(node: Arc<Node>) -> Self {
        Self {
            site: None,
            mailboxes: Mailboxes::new(node.clone()),
            outbox: Outbox::new(node.clone()),
            jobs: Jobs::new(node.clone()),
            due: Due::new(node.gateway.clone()),
            polled_for: None,
            paused: false,
            node,
        }
    }

    /// A single pass returns when nothing is due or going on, or when the database fails. Serving never returns.
    pub async fn run(&mut self, stopping: impl Fn() -> bool) {
        let node = self.node.clone();
        while !stopping() {
            // Work can begin and end while we look. Only if there was none can nothing have been committed since.
            let lull = node.lull();
            let step = self.step().await;
            node.outage.report(Party::Dispatcher, step.as_ref().err());
            match (step, node.mode) {
                (Ok(None), _) => {}
                (Ok(Some(_)), _) if node.has_given_up() => return,
                (Ok(Some(_)), Mode::Once) if lull.is_some() && node.lull() == lull && node.may_act() => return,
                (Ok(Some(wait)), _) => self.wait(wait).await,
                (Err(error), Mode::Once) => return node.fail(error),
                (Err(error), Mode::Serve) => {
                    if !error.is_outage() {
                        tracing::error!("{error}");
                    }
                    sleep(RETRY_EVERY).await;
                }
            }
        }
    }

    /// Takes no more mail, and lets what is under way finish.
    pub async fn close(&mut self) {
        let jobs = async { while self.jobs.attempts.join_next().await.is_some() {} };
        tokio::join!(self.mailboxes.close(), self.outbox.close(), jobs);
    }

    /// Ends whatever is still under way.
    pub async fn abort(mut self) {
        tokio::join!(self.mailboxes.tasks.shutdown(), self.outbox.senders.shutdown(), self.jobs.attempts.shutdown());
    }

    /// Tells how long nothing more is to be done, if it is not to be called again at once.
    async fn step(&mut self) -> Result<Option<Duration>, Error> {
        let node = self.node.clone();
        let site = self.adopt_site().await?;
        while let Some(round) = self.outbox.senders.try_join_next() {
            self.outbox.finished(joined(round));
        }
        self.outbox.record_halt().await?;
        node.hand_back_strays().await?;

        let (agenda, now) = (node.gateway.store().agenda(node.claim()).await?, node.gateway.now());
        if self.outbox.reconsider_pause(&agenda).await? {
            return Ok(None);
        }
        self.note_pauses(&agenda, now).await?;
        let mut next = vec![agenda.wake, agenda.wake_after_mail];
        if node.may_act() {
            next.push(self.outbox.fill(&agenda, now).await?);
            self.jobs.start(&site, &agenda, now).await?;
            self.start_polls(&agenda, now).await?;
        }
        let read_until = self.read_until(&site, &agenda, now).await?;
        if self.due.apply(&agenda, now, read_until).await? {
            return Ok(None);
        }
        next.extend(agenda.queues.iter().map(|queue| Some(queue.due)));
        let wait = |at| if at > now { node.gateway.0.clock.until(at) } else { LOOK_EVERY_WHILE_BLOCKED };
        Ok(Some(next.into_iter().flatten().map(wait).fold(LOOK_EVERY, Duration::min)))
    }

    async fn wait(&mut self, longest: Duration) {
        tokio::select! {
            () = self.node.gateway.0.news.notified() => {}
            () = sleep(longest) => {}
            Some(round) = self.outbox.senders.join_next() => self.outbox.finished(joined(round)),
            Some(attempt) = self.jobs.attempts.join_next() => self.jobs.finished(joined(attempt)),
            Some(mailbox) = self.mailboxes.tasks.join_next() => joined(mailbox),
        }
    }

    async fn adopt_site(&mut self) -> Result<Arc<Site>, Error> {
        let site = self.node.gateway.site();
        if !self.site.as_ref().is_some_and(|known| Arc::ptr_eq(known, &site)) {
            self.mailboxes.adopt(&site).await;
            self.outbox.adopt(&site);
            self.due.adopt(&site).await?;
            self.site = Some(site.clone());
        }
        Ok(site)
    }

    async fn note_pauses(&mut self, agenda: &Agenda, now: Timestamp) -> Result<(), Error> {
        match (agenda.paused(&Pause::Site), self.paused) {
            (Some(pause), false) => {
                let waiting = self.node.gateway.store().overview().await?;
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
        self.paused = agenda.paused(&Pause::Site).is_some();
        if let Some(pause) = agenda.paused(&Pause::Sending).filter(|pause| pause.until > Some(now))
            && self.node.mode == Mode::Once
            && agenda.due(Lane::Mail) == pause.until
        {
            self.node.fail(Error::Sending(pause.reason.clone()));
        }
        Ok(())
    }

    async fn start_polls(&mut self, agenda: &Agenda, now: Timestamp) -> Result<(), Error> {
        for queue in agenda.queues.iter().filter(|queue| queue.lane == Lane::Intake && queue.due <= now) {
            if self.mailboxes.answer_for(&queue.name) {
                let wanted = Wanted { name: Some(queue.name.clone()), ..Wanted::new(Lane::Intake, now, 1000) };
                for task in self.node.take(&wanted).await?.0 {
                    self.mailboxes.ask(&queue.name, Some(task));
                }
            }
        }
        Ok(())
    }

    /// How far every mailbox has been read, where a clock that has run out depends on it. An answer that arrived in
    /// time beats the clock, so those that are behind are polled. Other nodes do the same with theirs.
    async fn read_until(&mut self, site: &Site, agenda: &Agenda, now: Timestamp) -> Result<Timestamp, Error> {
        let overdue = agenda.wake_after_mail.filter(|at| *at <= now);
        if overdue.is_none() && agenda.wake.is_none_or(|at| at > now) {
            return Ok(Timestamp::UNIX_EPOCH);
        }
        let sources = self.node.gateway.store().sources().await?;
        let mut earliest = now;
        for name in site.incoming.keys() {
            let source = sources.iter().find(|source| source.name == *name);
            let read_until = source.and_then(|source| source.read_until).unwrap_or(Timestamp::UNIX_EPOCH);
            if overdue > Some(read_until) && overdue != self.polled_for {
                self.mailboxes.ask(name, None);
            }
            earliest = earliest.min(read_until);
        }
        self.polled_for = overdue;
        Ok(earliest)
    }
}
