//! The mail lane: letters are claimed a little ahead, and sent over a few held connections.
//!
//! Only as many are claimed as will leave within moments, so that a new ask overtakes a backlog and an ask that has
//! ended can still be withdrawn.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::OnceCell;
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::node::{Claim, Node};
use super::outage::RETRY_EVERY;
use super::{Error, Mode, contained, lock, off_thread};
use crate::mail::compose::{self, Signer};
use crate::model::{Address, Lane, Letter, Outcome, Timestamp, Work, later};
use crate::site::{Outgoing, Site};
use crate::store::{Agenda, Pause, Wanted};
use crate::transport::Sender;

/// How much sending time is claimed ahead, within bounds on count and size.
const AHEAD: Duration = Duration::from_millis(100);
const AHEAD_AT_MOST: usize = 512;
const CLAIM_BYTES: usize = 4_000_000;
const CLOSE_IDLE_AFTER: Duration = Duration::from_secs(20);
/// Admins are told of a pause that has lasted this long, as soon as mail leaves again.
const WORTH_TELLING: Duration = Duration::from_secs(15 * 60);
/// The memo that names the site's files as they were when sending was last paused.
const PAUSED_EDITION: &str = "sending_paused_at_edition";

/// The dispatcher's end of the lane.
pub(super) struct Outbox {
    node: Arc<Node>,
    queue: Arc<Queue>,
    account: Arc<Account>,
    /// The last one was used last.
    idle: Vec<(Sender, Instant)>,
    pub senders: JoinSet<Round>,
    /// A rate or a pause allows nothing before this.
    not_before: Option<Timestamp>,
    halt: Option<(String, Timestamp)>,
    /// Since when nothing has left for a pause, and whether admins know.
    halted: Option<(Timestamp, bool)>,
    edition_is_new: bool,
}

#[derive(Default)]
struct Queue(Mutex<Waiting>);

#[derive(Default)]
struct Waiting {
    letters: VecDeque<Claim>,
    /// How long one connection takes over a letter, of late.
    pace: Option<Duration>,
    /// At this length more are wanted.
    low: usize,
}

/// How the site sends.
pub(super) struct Account {
    outgoing: Outgoing,
    address: Address,
    name: Option<String>,
    author: OnceCell<compose::Sender>,
}

/// A connection that has run out of letters.
pub(super) struct Round {
    sender: Sender,
    account: Arc<Account>,
    sent_any: bool,
    /// Why the whole account is to wait, and how long.
    halt: Option<(String, Duration)>,
}

impl Outbox {
    pub fn new(node: Arc<Node>) -> Self {
        let account = Arc::new(Account::of(&node.gateway.site()));
        let (queue, idle, senders) = Default::default();
        Self { node, queue, account, idle, senders, not_before: None, halt: None, halted: None, edition_is_new: true }
    }

    pub fn adopt(&mut self, site: &Site) {
        let (old, new) = (&self.account, Account::of(site));
        if (&old.outgoing, &old.address, &old.name) != (&new.outgoing, &new.address, &new.name) {
            (self.account, self.not_before, self.halt) = (Arc::new(new), None, None);
            self.close_idle(Duration::ZERO);
        }
        self.edition_is_new = true;
    }

    /// An edit to the site may be just what a pause is waiting for, so it lifts it. Tells whether it has.
    pub async fn reconsider_pause(&mut self, agenda: &Agenda) -> Result<bool, Error> {
        let store = self.node.gateway.store();
        let lift = self.edition_is_new
            && agenda.paused(&Pause::Sending).is_some()
            && store.memo(PAUSED_EDITION).await?.is_some_and(|paused| paused != self.edition());
        if lift {
            store.resume(&Pause::Sending).await?;
        }
        self.edition_is_new = false;
        Ok(lift)
    }

    /// Stores a pause that a connection has called for, so that it holds on every node and after a restart.
    pub async fn record_halt(&mut self) -> Result<(), Error> {
        if let Some((reason, until)) = &self.halt {
            let store = self.node.gateway.store();
            store.set_memo(PAUSED_EDITION, Some(&self.edition())).await?;
            store.pause(&Pause::Sending, Some(*until), reason).await?;
            self.halt = None;
        }
        Ok(())
    }

    fn edition(&self) -> String {
        self.node.gateway.site().fingerprint.to_string()
    }

    /// Claims due letters if the senders are running low. Tells when a rate will allow more.
    pub async fn fill(&mut self, agenda: &Agenda, now: Timestamp) -> Result<Option<Timestamp>, Error> {
        self.close_idle(CLOSE_IDLE_AFTER);
        self.not_before.take_if(|at| *at <= now);
        let Outgoing { connections, rates, .. } = &self.account.outgoing;
        let room = lock(&self.queue.0).room(*connections);
        if room > 0 && self.not_before.is_none() && agenda.due(Lane::Mail).is_some_and(|due| due <= now) {
            let rates = rates.iter().map(|rate| (rate.count, rate.window)).collect();
            let wanted = Wanted { bytes: CLAIM_BYTES, rates, ..Wanted::new(Lane::Mail, now, room) };
            let letters;
            (letters, self.not_before) = self.node.take(&wanted).await?;
            let mut waiting = lock(&self.queue.0);
            waiting.low = waiting.low.min((waiting.letters.len() + letters.len()) * 3 / 4);
            waiting.letters.extend(letters);
        }
        self.staff();
        Ok(self.not_before)
    }

    /// Takes a connection back.
    pub fn finished(&mut self, Round { sender, account, sent_any, halt }: Round) {
        if !Arc::ptr_eq(&account, &self.account) {
            return close(sender);
        }
        self.idle.push((sender, Instant::now()));
        if sent_any {
            self.halted = None;
        }
        let Some((reason, wait)) = halt else { return };
        let now = self.node.gateway.now();
        lock(&self.queue.0).letters.clear();
        let (since, told) = self.halted.get_or_insert((now, false));
        if self.node.mode == Mode::Once {
            self.node.fail(Error::Sending(reason.clone()));
        } else if !*told && later(*since, WORTH_TELLING) <= now {
            *told = true;
            let since = self.node.gateway.site().calendar.spell(*since);
            self.node.alert(format!("Sending was held up from {since} on: {reason}"));
        } else if self.halt.is_none() {
            tracing::warn!("sending pauses for {} s: {reason}", wait.as_secs());
        }
        self.halt = Some((reason, later(now, wait.max(RETRY_EVERY))));
    }

    /// Lets the letters in flight finish, and hands back the rest.
    pub async fn close(&mut self) {
        lock(&self.queue.0).letters.clear();
        while let Some(round) = self.senders.join_next().await {
            round.into_iter().for_each(|round| self.finished(round));
        }
        let _ = self.record_halt().await;
        let farewells = self.idle.iter_mut().map(|(sender, _)| sender.close());
        let _ = tokio::time::timeout(Duration::from_secs(1), futures_util::future::join_all(farewells)).await;
    }

    fn staff(&mut self) {
        let waiting = lock(&self.queue.0).letters.len();
        for _ in 0..waiting.min(self.account.outgoing.connections.saturating_sub(self.senders.len())) {
            let sender = self.idle.pop().map_or_else(|| self.account.connection(&self.node), |(sender, _)| sender);
            let round = Round { sender, account: self.account.clone(), sent_any: false, halt: None };
            self.senders.spawn(round.send_all(self.node.clone(), self.queue.clone()));
        }
    }

    fn close_idle(&mut self, after: Duration) {
        self.idle.extract_if(.., |(_, used)| used.elapsed() >= after).for_each(|(sender, _)| close(sender));
    }
}

fn close(mut sender: Sender) {
    tokio::spawn(async move { sender.close().await });
}

impl Waiting {
    /// How many letters are worth claiming now.
    fn room(&mut self, connections: usize) -> usize {
        if self.letters.len() > self.low {
            return 0;
        }
        let each = self.pace.map_or(1, |pace| AHEAD.div_duration_f64(pace) as usize);
        let ahead = each.saturating_mul(connections).min(AHEAD_AT_MOST).max(connections);
        // Early, since a claim may have to wait for a whole batch of mail to commit.
        self.low = ahead * 3 / 4;
        ahead.saturating_sub(self.letters.len())
    }
}

impl Queue {
    /// The next letter, if more than `spare` are waiting.
    fn next(&self, spare: usize, node: &Node) -> Option<Claim> {
        let mut waiting = lock(&self.0);
        if waiting.letters.len() <= spare {
            return None;
        }
        if waiting.letters.len() == waiting.low + 1 {
            node.gateway.nudge();
        }
        waiting.letters.pop_front()
    }

    fn took(&self, time: Duration) {
        let pace = &mut lock(&self.0).pace;
        *pace = Some(pace.map_or(time, |pace| (pace * 15 + time) / 16));
    }
}

impl Round {
    async fn send_all(mut self, node: Arc<Node>, queue: Arc<Queue>) -> Self {
        let mut following = None;
        while let Some(claim) = following.take().or_else(|| queue.next(0, &node)) {
            let Work::Send(letter) = &claim.task.work else {
                claim.end(Outcome::Failed("its content has been erased".into()));
                continue;
            };
            let started = Instant::now();
            let mut outcome = match self.account.compose(letter, &node).await {
                Ok(message) => {
                    node.results.room().await;
                    if !claim.is_sure() {
                        continue;
                    }
                    // A letter waits behind this one only while the other connections have enough to do.
                    following = queue.next(self.account.outgoing.connections, &node);
                    let next = following.as_ref().and_then(recipient);
                    self.sender.send(&letter.to, &message, next).await
                }
                Err(error) if error.is_outage() => Outcome::Postponed { reason: error.to_string(), wait: RETRY_EVERY },
                Err(Error::Setup(reason)) => Outcome::Postponed { reason, wait: self.account.outgoing.retry },
                Err(error) => Outcome::Failed(error.to_string()),
            };
            queue.took(started.elapsed());
            let task = claim.task.id.0;
            match &mut outcome {
                Outcome::Done(_) => {
                    self.sent_any = true;
                    tracing::debug!(task, to = letter.to.as_str(), "sent");
                }
                Outcome::Retry { error, .. } => tracing::debug!(task, to = letter.to.as_str(), "deferred: {error}"),
                Outcome::Failed(error) => tracing::warn!(task, to = letter.to.as_str(), "not sent: {error}"),
                // The pause holds this letter back along with the others, and may be lifted early.
                Outcome::Postponed { reason, wait } => self.halt = Some((reason.clone(), std::mem::take(wait))),
            }
            claim.end(outcome);
            if self.halt.is_some() {
                lock(&queue.0).letters.clear();
                break;
            }
        }
        self
    }
}

fn recipient(claim: &Claim) -> Option<&Address> {
    match &claim.task.work {
        Work::Send(letter) => Some(&letter.to),
        _ => None,
    }
}

impl Account {
    pub fn of(site: &Site) -> Self {
        let (address, name) = (site.address.clone(), site.name.clone());
        Self { outgoing: site.outgoing.clone(), address, name, author: OnceCell::new() }
    }

    fn connection(&self, node: &Node) -> Sender {
        Sender::new(&self.outgoing, &self.address, node.gateway.logins())
    }

    /// Our From, with the DKIM key. That is fetched when the first letter needs it.
    pub async fn author(&self) -> Result<&compose::Sender, Error> {
        let make = async || {
            let dkim = match self.outgoing.dkim.clone() {
                Some(dkim) => off_thread(move || Signer::new(&dkim.domain, &dkim.selector, &dkim.key.reveal()?))
                    .await
                    .map(Some)
                    .map_err(|why| Error::Setup(format!("the DKIM key cannot be used: {why}")))?,
                None => None,
            };
            Ok(compose::Sender { address: self.address.clone(), name: self.name.clone(), dkim })
        };
        self.author.get_or_try_init(make).await
    }

    async fn compose(&self, letter: &Letter, node: &Node) -> Result<Vec<u8>, Error> {
        let author = self.author().await?;
        let hashes: Vec<_> = letter.enclosures.iter().map(|file| file.sha256).collect();
        let blobs = node.gateway.store().blobs(&hashes).await?;
        contained(|| compose::compose(letter, author, node.gateway.now(), &blobs))
    }
}
