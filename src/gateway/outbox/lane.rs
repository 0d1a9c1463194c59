//! The dispatcher's end of the mail lane: it claims letters, and starts and closes connections.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::sync::oneshot;
use tokio::sync::oneshot::error::TryRecvError;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::account::Account;
use super::connection::{Connection, Report, SenderParts};
use super::pause::SendingPause;
use super::queue::Queue;
use crate::gateway::error::Error;
use crate::gateway::handover::Handover;
use crate::gateway::run::claims::{Claim, Claims};
use crate::gateway::threads::joined;
use crate::gateway::wakeup::Wakeup;
use crate::model::{Lane, Timestamp};
use crate::site::{Outgoing, Site};
use crate::store::{Agenda, Pause, Wanted};

/// No further letter is claimed at one time once they add up to this size.
const CLAIM_BYTES: usize = 4_000_000;
const CLOSE_IDLE_AFTER: Duration = Duration::from_secs(20);

pub struct Outbox {
    /// The connections that are sending.
    pub sending: JoinSet<Report>,
    /// The other connections, with the most recently used one last.
    idle: Vec<Connection>,
    pause: SendingPause,
    adopted: Arc<Site>,
    queue: Arc<Queue>,
    account: Arc<Account>,
    parts: Arc<SenderParts>,
    claims: Arc<Claims>,
    handover: Handover,
    /// Set while we have asked the writer for its next letters.
    new_letters: Option<oneshot::Receiver<Vec<Claim>>>,
    /// A sending rate is used up until this time.
    rate_until: Option<Timestamp>,
}

impl Outbox {
    pub fn new(
        parts: SenderParts,
        pause: SendingPause,
        claims: Arc<Claims>,
        handover: Handover,
        wakeup: Wakeup,
    ) -> Self {
        let site = parts.site.get();
        Self {
            pause,
            sending: JoinSet::new(),
            idle: Vec::new(),
            queue: Arc::new(Queue::new(wakeup)),
            account: Arc::new(Account::of(&site)),
            adopted: site,
            parts: Arc::new(parts),
            claims,
            handover,
            new_letters: None,
            rate_until: None,
        }
    }

    pub fn adopt(&mut self, site: &Arc<Site>) {
        if Arc::ptr_eq(&self.adopted, site) {
            return;
        }
        self.adopted = site.clone();
        self.pause.note_new_site();
        if !self.account.is_that_of(site) {
            self.account = Arc::new(Account::of(site));
            self.withdraw_request();
            self.forget_times();
            self.close_idle(Duration::ZERO);
        }
    }

    /// Forgets until when a rate or a pause makes us wait, because the account or the system clock has changed.
    pub fn forget_times(&mut self) {
        self.rate_until = None;
        self.pause.forget_requested();
    }

    /// If a sending rate is used up, the time at which it allows more.
    pub fn rate_until(&self) -> Option<Timestamp> {
        self.rate_until
    }

    /// Sends what is due, if `may_send`. Returns true if it has set or lifted the pause instead, so that the agenda is
    /// out of date.
    pub async fn step(&mut self, agenda: &Agenda, now: Timestamp, may_send: bool) -> Result<bool, Error> {
        if !may_send || Pause::OF_MAIL.iter().any(|pause| agenda.paused(pause).is_some()) {
            self.withdraw_request();
        }
        self.try_step(agenda, now, may_send).await.inspect_err(|_| self.withdraw_request())
    }

    /// Takes no more letters from the writer, and hands back those that it has passed on since the last step. Nobody
    /// else could send them while we cannot.
    pub fn withdraw_request(&mut self) {
        self.new_letters = None;
    }

    async fn try_step(&mut self, agenda: &Agenda, now: Timestamp, may_send: bool) -> Result<bool, Error> {
        while let Some(report) = self.sending.try_join_next() {
            self.finished(joined(report));
        }
        let SenderParts { store, refusals, .. } = &*self.parts;
        refusals.load(store).await?;
        refusals.save(store).await?;
        if self.pause.store_requested().await? {
            return Ok(true);
        }
        if self.pause.lift_if_over(agenda, now, refusals.take_acceptance()).await? {
            return Ok(true);
        }
        self.pause.fail_single_pass(agenda, now);
        self.rate_until.take_if(|until| *until <= now);
        if may_send {
            self.fill(agenda, now).await?;
        }
        if self.sending.is_empty() {
            self.parts.refusals.note_idle();
        }
        Ok(false)
    }

    /// Claims due letters if the queue is running low, and starts connections for them.
    async fn fill(&mut self, agenda: &Agenda, now: Timestamp) -> Result<(), Error> {
        self.close_idle(CLOSE_IDLE_AFTER);
        let is_any_due = agenda.due(Lane::Mail).is_some_and(|due| due <= now);
        if is_any_due {
            // Letters that are yet to be written must not overtake these.
            self.new_letters.iter_mut().for_each(oneshot::Receiver::close);
        }
        self.queue_new_letters();
        let Outgoing { connections, rates, .. } = &self.account.outgoing;
        let size = self.queue.next_claim_size(*connections);
        if size > 0 && self.rate_until.is_none() {
            let rates = rates.iter().map(|rate| (rate.count, rate.window)).collect();
            let wanted = Wanted { bytes: CLAIM_BYTES, rates, ..Wanted::new(Lane::Mail, now, size) };
            if is_any_due {
                let taken = self.claims.take(&wanted).await?;
                self.rate_until = taken.rate_until;
                self.queue.extend(taken.claims);
            } else if wanted.rates.is_empty() && self.new_letters.is_none() {
                self.new_letters = Some(self.handover.request(self.claims.clone(), wanted));
            }
        }
        self.start_connections();
        Ok(())
    }

    /// Takes what the writer has handed over, and sets it on its way before anything else is claimed.
    fn queue_new_letters(&mut self) {
        match self.new_letters.as_mut().map(oneshot::Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(letters)) => self.queue.extend(letters),
            Some(Err(TryRecvError::Closed)) => {}
        }
        self.new_letters = None;
        self.start_connections();
    }

    /// Takes back a connection that has stopped sending.
    pub fn finished(&mut self, Report { connection, sent_any, pause }: Report) {
        if !Arc::ptr_eq(&connection.account, &self.account) {
            tokio::spawn(connection.close());
            return;
        }
        self.idle.push(connection);
        if sent_any {
            self.pause.note_letter_sent();
        }
        if let Some((reason, wait)) = pause {
            self.hand_back_letters();
            self.pause.request(reason, wait, self.parts.clock.now());
        }
    }

    /// Lets the letters in flight finish, and hands back the rest.
    pub async fn close(&mut self) {
        self.hand_back_letters();
        while let Some(report) = self.sending.join_next().await {
            report.into_iter().for_each(|report| self.finished(report));
        }
        self.parts.refusals.note_idle();
        let _ = self.parts.refusals.save(&self.parts.store).await;
        let _ = self.pause.store_requested().await;
        let _ = timeout(Duration::from_secs(1), join_all(self.idle.drain(..).map(Connection::close))).await;
    }

    fn hand_back_letters(&mut self) {
        self.queue.clear();
        self.withdraw_request();
    }

    fn start_connections(&mut self) {
        let allowed = self.account.outgoing.connections.saturating_sub(self.sending.len());
        for _ in 0..self.queue.len().min(allowed) {
            let connection = self.idle.pop();
            let connection = connection.unwrap_or_else(|| Connection::new(self.account.clone(), self.parts.clone()));
            self.sending.spawn(connection.send_all(self.queue.clone()));
        }
    }

    fn close_idle(&mut self, after: Duration) {
        for connection in self.idle.extract_if(.., |connection| connection.last_used.elapsed() >= after) {
            tokio::spawn(connection.close());
        }
    }
}
