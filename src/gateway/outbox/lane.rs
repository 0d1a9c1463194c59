//! The dispatcher's end of the mail lane: it claims letters, and starts and closes connections.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::account::Account;
use super::connection::{Connection, Report, SenderParts};
use super::pause::SendingPause;
use super::queue::Queue;
use crate::gateway::error::Error;
use crate::gateway::run::claims::Claims;
use crate::gateway::threads::joined;
use crate::gateway::wakeup::Wakeup;
use crate::model::{Lane, Timestamp};
use crate::site::{Outgoing, Site};
use crate::store::{Agenda, Wanted};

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
    /// A sending rate is used up until this time.
    rate_until: Option<Timestamp>,
}

impl Outbox {
    pub fn new(site: Arc<Site>, parts: SenderParts, pause: SendingPause, claims: Arc<Claims>, wakeup: Wakeup) -> Self {
        Self {
            pause,
            sending: JoinSet::new(),
            idle: Vec::new(),
            queue: Arc::new(Queue::new(wakeup)),
            account: Arc::new(Account::of(&site)),
            adopted: site,
            parts: Arc::new(parts),
            claims,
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
        let Outgoing { connections, rates, .. } = &self.account.outgoing;
        let size = self.queue.next_claim_size(*connections);
        if size > 0 && self.rate_until.is_none() && agenda.due(Lane::Mail).is_some_and(|due| due <= now) {
            let rates = rates.iter().map(|rate| (rate.count, rate.window)).collect();
            let wanted = Wanted { bytes: CLAIM_BYTES, rates, ..Wanted::new(Lane::Mail, now, size) };
            let taken = self.claims.take(&wanted).await?;
            self.rate_until = taken.rate_until;
            self.queue.extend(taken.claims);
        }
        self.start_connections();
        Ok(())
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
            self.queue.clear();
            self.pause.request(reason, wait, self.parts.clock.now());
        }
    }

    /// Lets the letters in flight finish, and hands back the rest.
    pub async fn close(&mut self) {
        self.queue.clear();
        while let Some(report) = self.sending.join_next().await {
            report.into_iter().for_each(|report| self.finished(report));
        }
        self.parts.refusals.note_idle();
        let _ = self.parts.refusals.save(&self.parts.store).await;
        let _ = self.pause.store_requested().await;
        let _ = timeout(Duration::from_secs(1), join_all(self.idle.drain(..).map(Connection::close))).await;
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
