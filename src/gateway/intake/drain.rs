//! Reads one mailbox to its end. A mail's bytes, the cursor and all that the mail causes commit together.
//!
//! One batch is fetched and parsed while the one before commits, so at most two batches are in memory. After any error
//! the cursor is read from the database again, since a commit that seemed to fail may have gone through.

use std::sync::Arc;
use std::time::Duration;

use super::junk;
use super::mailbox::Mailbox;
use super::progress::{Pending, Progress};
use super::state::{IntakeState, Reading, Treatment};
use crate::gateway::apply::Applier;
use crate::gateway::clock::Clock;
use crate::gateway::current_site::CurrentSite;
use crate::gateway::error::Error;
use crate::gateway::reading;
use crate::gateway::run::lease::Lease;
use crate::gateway::upkeep::health::has_stalled;
use crate::model::message::{Holding, Incident};
use crate::model::{Arrival, Timestamp};
use crate::store::{SourceUpdate, Store};
use crate::transport::{self, Batch, Bound, Cursor, Fetched, Logins, Source, Trouble};

const BATCH: Bound = Bound { mails: 256, bytes: 2_200_000 };

/// What the intake of every mailbox uses.
#[derive(Clone)]
pub struct IntakeParts {
    pub site: CurrentSite,
    pub store: Store,
    pub clock: Clock,
    pub logins: Logins,
    pub applier: Applier,
    pub lease: Arc<Lease>,
    /// Held while a mail that may kill the process is being read. If two mailboxes read their suspects at the same
    /// time, a death would count against both mails.
    pub suspect_lock: Arc<tokio::sync::Mutex<()>>,
}

#[derive(PartialEq)]
pub(super) enum Polled {
    ToTheEnd,
    HeldByAnother,
}

/// One mailbox, and where we are in it.
pub(super) struct Intake {
    parts: IntakeParts,
    mailbox: Mailbox,
    source: Source,
    progress: Arc<Progress>,
    state: IntakeState,
    /// The committed cursor, if we hold the lease and know it.
    cursor: Option<Cursor>,
}

impl Intake {
    pub fn new(parts: IntakeParts, mailbox: Mailbox) -> Self {
        let progress = Arc::new(Progress {
            mailbox: mailbox.id.mailbox.clone(),
            label: mailbox.label(),
            holder_id: parts.lease.holder_id(),
            store: parts.store.clone(),
            applier: parts.applier.clone(),
        });
        let source = mailbox.open(&parts.logins);
        Self { parts, mailbox, source, progress, state: IntakeState::default(), cursor: None }
    }

    /// Takes all mail that is there.
    pub async fn poll(&mut self) -> Result<Polled, Error> {
        let mut outcome = self.drain().await;
        if matches!(outcome, Ok(Polled::ToTheEnd)) {
            outcome = self.report_junk().await.and(outcome);
        }
        let Err(error) = &outcome else { return outcome };
        self.cursor = None;
        if error.blames_an_input() || matches!(error, Error::Mailbox { .. }) {
            self.note_failure(error).await?;
        }
        outcome
    }

    pub async fn wait_for_mail(&mut self, longest: Duration) {
        self.source.wait(longest).await;
    }

    /// Records that we stopped on purpose, so that the next process does not blame the mail that we were reading.
    pub async fn close(mut self) {
        if self.state.reading.take().is_some() {
            // A batch may still be queued for the writer. This waits for it, so the next holder finds its cursor.
            let _ = self.progress.commit_update(self.progress.state_update(&self.state), None).await;
        }
        let _ = tokio::time::timeout(Duration::from_secs(1), self.source.close()).await;
    }

    async fn drain(&mut self) -> Result<Polled, Error> {
        let Some(mut after) = self.take_lease().await? else { return Ok(Polled::HeldByAnother) };
        while self.state.suspects > 0 {
            let pending = self.fetch_suspects(&after).await?;
            let is_last = pending.is_last;
            after = self.take_one_by_one(pending).await?;
            if is_last {
                return Ok(Polled::ToTheEnd);
            }
        }
        let mut pending = self.fetch_and_read(&after).await?;
        while !pending.is_last {
            let after = pending.fetched.cursor.clone();
            let (progress, state) = (self.progress.clone(), self.state.clone());
            let (committed, next) = tokio::join!(
                biased;
                progress.commit(pending, &state, true),
                self.fetch_and_read(&after),
            );
            self.acknowledge(committed?).await?;
            pending = next?;
        }
        self.commit_and_acknowledge(pending).await?;
        Ok(Polled::ToTheEnd)
    }

    /// Returns the committed cursor, or `None` if another process holds the mailbox.
    async fn take_lease(&mut self) -> Result<Option<Cursor>, Error> {
        let IntakeParts { store, lease, .. } = &self.parts;
        let name = &self.progress.label;
        if self.cursor.is_some() && lease.term().is_some() {
            return Ok(self.cursor.clone());
        }
        self.cursor = None;
        let Some(stored) = store.take_source(&self.progress.mailbox, lease.holder).await? else { return Ok(None) };
        self.state = IntakeState::inherit(stored.state.as_deref(), lease.holder_id());
        if self.state.suspects > 0 {
            tracing::warn!(mailbox = name, "a process died while taking mail: going on one mail at a time");
        }
        let cursor = Cursor::decode(stored.cursor.as_deref().unwrap_or_default());
        let mut cursor = cursor.map_err(|error| self.failed(error))?;
        if stored.rescan {
            cursor = cursor.restored();
            self.state.after_restore = true;
            let update = SourceUpdate { cursor: Some(cursor.encode()), ..self.progress.state_update(&self.state) };
            store.save_source(&SourceUpdate { rescanned: true, ..update }).await?;
        }
        self.cursor = Some(cursor.clone());
        // The last holder may have died between its commit and moving that mail. If the move fails here, the cursor
        // still names the mail, so it is tried again after the next batch.
        if let Err(error) = self.source.acknowledge(&cursor).await {
            tracing::debug!(mailbox = name, "taken mail is not put away yet: {error}");
            if error.is_temporary() || matches!(error.trouble, Trouble::Login | Trouble::Tls) {
                return Err(self.failed(error));
            }
        }
        Ok(Some(cursor))
    }

    /// Fetches the next batch and parses it. Before any of it is parsed, the database knows that we are reading it.
    async fn fetch_and_read(&mut self, after: &Cursor) -> Result<Pending, Error> {
        let listed_at = self.parts.clock.now();
        let batch = self.source.list(after, BATCH, listed_at).await.map_err(|error| self.failed(error))?;
        let mut changed_state = None;
        if self.state.reading.is_none() && !batch.is_empty() {
            // This is written once and stands until the mailbox is drained, so it has to cover both batches that can
            // be under way at one time.
            let mails = if batch.is_last() { batch.len() } else { 2 * BATCH.mails };
            self.state.reading = Some((self.progress.holder_id, Reading::Batch(mails)));
            changed_state = Some(self.state.clone());
        }
        let progress = self.progress.clone();
        let save = async {
            match &changed_state {
                Some(state) => progress.save_state(state).await,
                None => Ok(()),
            }
        };
        let (saved, pending) = tokio::join!(save, self.fetch(batch, listed_at));
        saved?;
        let mut pending = pending?;
        pending.arrivals = self.read(pending.arrivals).await?;
        Ok(pending)
    }

    async fn fetch_suspects(&mut self, after: &Cursor) -> Result<Pending, Error> {
        let listed_at = self.parts.clock.now();
        let bound = Bound { mails: self.state.suspects.min(BATCH.mails), ..BATCH };
        let mut batch = self.source.list(after, bound, listed_at).await.map_err(|error| self.failed(error))?;
        if batch.locators().next().is_some_and(|first| self.state.treatment(&first) == Treatment::LeaveInMailbox) {
            let only_first = Bound { mails: 1, ..BATCH };
            batch = self.source.list(after, only_first, listed_at).await.map_err(|error| self.failed(error))?;
            batch.leave(Holding::KilledAlways.into());
        }
        self.fetch(batch, listed_at).await
    }

    async fn fetch(&mut self, batch: Batch, listed_at: Timestamp) -> Result<Pending, Error> {
        let fetched = self.source.fetch(batch).await.map_err(|error| self.failed(error))?;
        let is_last = fetched.is_last;
        let after_restore = self.state.after_restore;
        let arrival =
            |mail: &Fetched| Arrival { after_restore, ..reading::arrival(&self.progress.label, mail.clone()) };
        let arrivals = fetched.mails.iter().map(arrival).enumerate().collect();
        Ok(Pending { fetched, arrivals, listed_at, is_last })
    }

    /// Parses the mails and looks for proof of their senders. Of a Junk folder's mail it keeps only the replies to us.
    async fn read(&mut self, unread: Vec<(usize, Arrival)>) -> Result<Vec<(usize, Arrival)>, Error> {
        let (indexes, arrivals): (Vec<_>, Vec<_>) = unread.into_iter().unzip();
        let arrivals = reading::parse_all(&self.parts.site, arrivals, &self.mailbox.incoming.trust).await;
        let wanted = match self.mailbox.id.is_junk {
            true => junk::find_replies(&self.parts.store, &arrivals).await?,
            false => vec![true; arrivals.len()],
        };
        let mut kept = Vec::with_capacity(arrivals.len());
        for ((index, arrival), is_wanted) in indexes.into_iter().zip(arrivals).zip(wanted) {
            if is_wanted {
                kept.push((index, arrival));
            } else if !arrival.rescan {
                self.state.count_junk_left_alone();
            }
        }
        reading::check_signatures(&self.parts.site, kept.iter_mut().map(|(_, arrival)| arrival).collect()).await;
        if self.mailbox.id.is_junk {
            kept.iter_mut().for_each(|(_, arrival)| arrival.proof = arrival.proof.in_junk());
        }
        Ok(kept)
    }

    /// While each mail is parsed and applied, the database names it, so that a death counts against that mail alone.
    async fn take_one_by_one(&mut self, mut pending: Pending) -> Result<Cursor, Error> {
        let suspect_lock = self.parts.suspect_lock.clone();
        for (index, mut arrival) in std::mem::take(&mut pending.arrivals) {
            let locator = &pending.fetched.mails[index].locator;
            let _alone = suspect_lock.lock().await;
            self.state.reading = Some((self.progress.holder_id, Reading::One(locator.clone())));
            self.progress.save_state(&self.state).await?;
            if let Treatment::HoldUnread { deaths } = self.state.treatment(locator) {
                arrival = reading::held(arrival, Holding::KilledReader { count: deaths as u64 }.into());
            }
            let read = self.read(vec![(index, arrival)]).await?.into_iter().map(|(_, arrival)| arrival).collect();
            let state = self.state.after_suspect(locator);
            let cursor = pending.fetched.cursors.after(index + 1);
            self.progress.commit_single(read, &cursor, &state, pending.listed_at).await?;
            self.state = state;
        }
        let cursor = pending.fetched.cursor.clone();
        self.commit_and_acknowledge(pending).await?;
        Ok(cursor)
    }

    /// Commits a batch while no other is being fetched.
    async fn commit_and_acknowledge(&mut self, pending: Pending) -> Result<(), Error> {
        let moved = self.cursor.as_ref() != Some(&pending.fetched.cursor);
        let is_last = pending.is_last;
        let cursor = self.progress.commit(pending, &self.state, moved).await?;
        if is_last {
            self.note_recovery();
            self.state = self.state.after_last_mail();
        }
        if moved { self.acknowledge(cursor).await } else { Ok(()) }
    }

    /// Has the committed mail moved or flagged. If the server refuses, intake goes on: that mail is neither lost nor
    /// taken twice.
    async fn acknowledge(&mut self, committed: Cursor) -> Result<(), Error> {
        self.note_recovery();
        let acknowledged = self.source.acknowledge(&committed).await;
        self.cursor = Some(committed);
        match acknowledged {
            Ok(()) => self.state.told_unmoved = false,
            Err(error) if error.is_temporary() => return Err(self.failed(error)),
            Err(_) if self.state.told_unmoved => {}
            Err(error) => {
                let alert = Incident::MailNotMoved { mailbox: self.progress.label.clone(), error: error.to_string() };
                self.state.told_unmoved = true;
                self.progress.commit_update(self.progress.state_update(&self.state), Some(alert)).await?;
            }
        }
        Ok(())
    }

    async fn report_junk(&mut self) -> Result<(), Error> {
        let Some(count) = self.state.take_junk_count(self.parts.clock.now()) else { return Ok(()) };
        let alert = Incident::JunkLeftAlone { mailbox: self.mailbox.id.name.clone(), count };
        self.progress.commit_update(self.progress.state_update(&self.state), Some(alert)).await
    }

    fn note_recovery(&mut self) {
        if self.state.failing_since.take().is_some() {
            tracing::info!(mailbox = self.progress.label, "the mailbox can be read again");
        }
    }

    /// Stores the error, and tells the admins once. They hear at once of an error that needs a person, such as a refused
    /// login, and of any other when the mailbox has stalled.
    async fn note_failure(&mut self, error: &Error) -> Result<(), Error> {
        let now = self.parts.clock.now();
        // The stored time is in the future if the system clock has been set back.
        let since = self.state.failing_since.map_or(now, |since| since.min(now));
        self.state.failing_since = Some(since);
        self.state.reading = None;
        let mut alert = None;
        if !self.state.told && (!error.is_temporary() || has_stalled(self.mailbox.incoming.poll, Some(since), now)) {
            self.state.told = true;
            let since = self.parts.site.get().calendar.moment(since);
            alert = Some(Incident::MailboxFailing {
                mailbox: self.progress.label.clone(),
                since,
                error: error.to_string(),
            });
        }
        let update = SourceUpdate { error: Some(Some(error.to_string())), ..self.progress.state_update(&self.state) };
        self.progress.commit_update(update, alert).await
    }

    fn failed(&self, error: transport::Error) -> Error {
        Error::Mailbox { name: self.progress.label.clone(), error }
    }
}
