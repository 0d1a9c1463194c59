//! Reads one mailbox to its end. A mail's bytes, the cursor and all that the mail causes commit together.
//!
//! One batch is fetched and read while the one before commits, so two batches bound the memory. After any error the
//! place is read from the database again, since a commit that seemed to fail may have gone through.

use std::sync::Arc;
use std::time::Duration;

use super::mark::{Mark, Reading, Sentence};
use super::node::Node;
use super::transaction::Inputs;
use super::{Error, has_stalled, reading};
use crate::model::{Arrival, Input, Timestamp, Verdict};
use crate::site::Incoming;
use crate::store::SourceUpdate;
use crate::transport::{self, Bound, Cursor, Haul, Source, Trouble};

const BATCH: Bound = Bound { mails: 256, bytes: 2_400_000 };

/// One mailbox, and where we are in it.
pub(super) struct Intake {
    pub source: Source,
    ledger: Ledger,
    mark: Mark,
    /// What is committed, while we hold the lease.
    cursor: Option<Cursor>,
}

/// The database's side of a mailbox.
struct Ledger {
    node: Arc<Node>,
    name: String,
    incoming: Incoming,
}

/// A batch that has been fetched.
struct Load {
    haul: Haul,
    arrivals: Vec<Arrival>,
    listed_at: Timestamp,
    is_last: bool,
}

impl Intake {
    pub fn new(node: Arc<Node>, name: String, incoming: Incoming) -> Self {
        let source = Source::new(&incoming, node.gateway.site().limits.size, node.gateway.logins());
        Self { source, ledger: Ledger { node, name, incoming }, mark: Mark::default(), cursor: None }
    }

    /// Takes all mail that is there. False if the mailbox is another process's.
    pub async fn poll(&mut self) -> Result<bool, Error> {
        let outcome = self.drain().await;
        let Err(error) = &outcome else { return outcome };
        self.cursor = None;
        if error.blames_an_input() || matches!(error, Error::Mailbox { .. }) {
            self.note_failure(error).await?;
        }
        outcome
    }

    /// Says that what was being read did not kill us.
    pub async fn close(mut self) {
        if self.mark.reading.is_some() {
            // A commit may still be on its way. This queues behind it, so whoever comes next finds its cursor.
            self.mark.reading = None;
            let _ = self.ledger.node.gateway.write(Inputs::new(vec![]), Some(self.ledger.update(&self.mark))).await;
        }
        let _ = tokio::time::timeout(Duration::from_secs(1), self.source.close()).await;
    }

    async fn drain(&mut self) -> Result<bool, Error> {
        let Some(mut after) = self.take_lease().await? else { return Ok(false) };
        while self.mark.suspects > 0 {
            let load = self.fetch_suspects(&after).await?;
            let is_last = load.is_last;
            after = self.take_singly(load).await?;
            if is_last {
                return Ok(true);
            }
        }
        let mut load = self.ledger.fetch_and_read(&mut self.source, &mut self.mark, &after).await?;
        while !load.is_last {
            let after = load.haul.cursor.clone();
            let mark = self.mark.clone();
            let (committed, next) = tokio::join!(
                biased;
                self.ledger.commit(load, &mark, true),
                self.ledger.fetch_and_read(&mut self.source, &mut self.mark, &after),
            );
            self.acknowledge(committed?).await?;
            load = next?;
        }
        self.finish(load).await?;
        Ok(true)
    }

    /// Gives the committed cursor.
    async fn take_lease(&mut self) -> Result<Option<Cursor>, Error> {
        let Ledger { node, name, .. } = &self.ledger;
        if self.cursor.is_some() && node.lease.term().is_some() {
            return Ok(self.cursor.clone());
        }
        self.cursor = None;
        let store = node.gateway.store();
        let Some(stored) = store.take_source(name, node.lease.holder).await? else { return Ok(None) };
        self.mark = Mark::inherit(stored.mark.as_deref(), node.claim());
        if self.mark.suspects > 0 {
            tracing::warn!(mailbox = name, "a process died while taking mail: going on one mail at a time");
        }
        let cursor = Cursor::decode(stored.cursor.as_deref().unwrap_or_default());
        let mut cursor = cursor.map_err(|error| self.ledger.failed(error))?;
        if stored.rescan {
            cursor = cursor.restored();
            let update = SourceUpdate { cursor: Some(cursor.encode()), ..self.ledger.update(&self.mark) };
            store.save_source(&SourceUpdate { rescanned: true, ..update }).await?;
        }
        self.cursor = Some(cursor.clone());
        if let Err(error) = self.source.acknowledge(&cursor).await {
            // If the mailbox is out of order the poll will say so. Otherwise the work comes up again after it.
            tracing::debug!(mailbox = self.ledger.name, "taken mail is not put away yet: {error}");
            if error.is_temporary() || matches!(error.trouble, Trouble::Login | Trouble::Tls) {
                return Err(self.ledger.failed(error));
            }
        }
        Ok(Some(cursor))
    }

    async fn fetch_suspects(&mut self, after: &Cursor) -> Result<Load, Error> {
        let listed_at = self.ledger.node.gateway.now();
        let failed = |error| self.ledger.failed(error);
        let bound = Bound { mails: self.mark.suspects.min(BATCH.mails), ..BATCH };
        let mut batch = self.source.list(after, bound, listed_at).await.map_err(failed)?;
        if batch.locators().next().is_some_and(|first| self.mark.sentence(&first) == Sentence::Leave) {
            batch = self.source.list(after, Bound { mails: 1, ..BATCH }, listed_at).await.map_err(failed)?;
            batch.leave("the process died each time that it was read, and when it was stored");
        }
        self.ledger.fetch(&mut self.source, batch, listed_at).await
    }

    /// Each mail is named in the database for just as long as it is being read and applied.
    async fn take_singly(&mut self, mut load: Load) -> Result<Cursor, Error> {
        let Ledger { node, incoming, .. } = &self.ledger;
        for (place, mut arrival) in std::mem::take(&mut load.arrivals).into_iter().enumerate() {
            let locator = &load.haul.mails[place].locator;
            // Otherwise one mailbox's killer would be blamed on another's mail too.
            let _alone = node.one_suspect.lock().await;
            self.mark.reading = Some((node.claim(), Reading::One(locator.clone())));
            node.gateway.store().save_source(&self.ledger.update(&self.mark)).await?;
            if let Sentence::Hold(deaths) = self.mark.sentence(locator) {
                arrival = reading::held(arrival, format!("the process died {deaths} times while reading it"));
            }
            let read = node.gateway.read_all(vec![arrival], &incoming.trust).await;
            let past = self.mark.past(locator);
            let update = self.ledger.progress(&load.haul.cursor_after(place + 1), &past, load.listed_at);
            self.ledger.apply(read, |_| Some(update.clone())).await?;
            self.mark = past;
        }
        let cursor = load.haul.cursor.clone();
        self.finish(load).await?;
        Ok(cursor)
    }

    /// Commits a load while nothing else is being read.
    async fn finish(&mut self, load: Load) -> Result<(), Error> {
        let moved = self.cursor.as_ref() != Some(&load.haul.cursor);
        let is_last = load.is_last;
        let cursor = self.ledger.commit(load, &self.mark, moved).await?;
        if is_last {
            self.note_recovery();
            self.mark = self.mark.at_rest();
        }
        if moved { self.acknowledge(cursor).await } else { Ok(()) }
    }

    /// Mail that cannot be put away is neither lost nor taken twice, so intake goes on.
    async fn acknowledge(&mut self, committed: Cursor) -> Result<(), Error> {
        self.note_recovery();
        let acknowledged = self.source.acknowledge(&committed).await;
        self.cursor = Some(committed);
        match acknowledged {
            Ok(()) => self.mark.told_unmoved = false,
            Err(error) if error.is_temporary() => return Err(self.ledger.failed(error)),
            Err(_) if self.mark.told_unmoved => {}
            Err(error) => {
                let alert = format!("Mail that was taken from `{}` cannot be put away: {error}", self.ledger.name);
                tracing::warn!("{alert}");
                self.mark.told_unmoved = true;
                let inputs = Inputs::new(vec![Input::Alert(alert)]);
                self.ledger.node.gateway.write(inputs, Some(self.ledger.update(&self.mark))).await?;
            }
        }
        Ok(())
    }

    fn note_recovery(&mut self) {
        if self.mark.failing_since.take().is_some() {
            tracing::info!(mailbox = self.ledger.name, "the mailbox can be read again");
        }
    }

    /// Admins hear once: at once of what will not pass by itself, such as a refused login, and else of a stall.
    async fn note_failure(&mut self, error: &Error) -> Result<(), Error> {
        let Ledger { node, name, incoming } = &self.ledger;
        let (now, site) = (node.gateway.now(), node.gateway.site());
        let since = *self.mark.failing_since.get_or_insert(now);
        self.mark.reading = None;
        let mut alerts = Vec::new();
        if !self.mark.told && (!error.is_temporary() || has_stalled(incoming.poll, Some(since), now)) {
            self.mark.told = true;
            let since = site.calendar.spell(since);
            alerts.push(Input::Alert(format!("No mail has been taken from `{name}` since {since}: {error}")));
        }
        let update = SourceUpdate { error: Some(Some(error.to_string())), ..self.ledger.update(&self.mark) };
        node.gateway.write(Inputs::new(alerts), Some(update)).await.map(drop)
    }
}

impl Ledger {
    /// The next batch, which is on record before it is read.
    async fn fetch_and_read(&self, source: &mut Source, mark: &mut Mark, after: &Cursor) -> Result<Load, Error> {
        let gateway = &self.node.gateway;
        let listed_at = gateway.now();
        let batch = source.list(after, BATCH, listed_at).await.map_err(|error| self.failed(error))?;
        let mut update = None;
        if mark.reading.is_none() && !batch.is_empty() {
            // It stands until the mailbox is drained, so it covers the two batches that are ever under way.
            let mails = if batch.is_last() { batch.len() } else { 2 * BATCH.mails };
            mark.reading = Some((self.node.claim(), Reading::Batch(mails)));
            update = Some(self.update(mark));
        }
        let record = async {
            match &update {
                Some(update) => gateway.store().save_source(update).await,
                None => Ok(()),
            }
        };
        let (recorded, load) = tokio::join!(record, self.fetch(source, batch, listed_at));
        recorded?;
        let mut load = load?;
        load.arrivals = gateway.read_all(load.arrivals, &self.incoming.trust).await;
        Ok(load)
    }

    async fn fetch(&self, source: &mut Source, batch: transport::Batch, listed_at: Timestamp) -> Result<Load, Error> {
        let is_last = batch.is_last();
        let haul = source.fetch(batch).await.map_err(|error| self.failed(error))?;
        let arrivals = haul.mails.iter().map(|mail| reading::arrival(&self.name, mail.clone())).collect();
        Ok(Load { haul, arrivals, listed_at, is_last })
    }

    /// Gives the cursor that is now committed. Unless it has `moved`, nothing is worth waiting for the disk.
    async fn commit(&self, load: Load, mark: &Mark, moved: bool) -> Result<Cursor, Error> {
        let Load { haul, arrivals, listed_at, is_last } = load;
        let mut whole = self.progress(&haul.cursor, mark, listed_at);
        if is_last {
            (whole.mark, whole.read_until, whole.error) = (Some(mark.at_rest().encode()), Some(listed_at), Some(None));
        }
        let count = arrivals.len();
        if count > 0 {
            let part = |taken| self.progress(&haul.cursor_after(taken), mark, listed_at);
            self.apply(arrivals, |taken| Some(if taken == count { whole.clone() } else { part(taken) })).await?;
        } else {
            whole.cursor.take_if(|_| !moved);
            self.node.gateway.store().save_source(&whole).await?;
        }
        Ok(haul.cursor)
    }

    async fn apply(&self, read: Vec<Arrival>, progress: impl Fn(usize) -> Option<SourceUpdate>) -> Result<(), Error> {
        let inputs = Inputs::new(read.into_iter().map(|arrival| Input::Mail(Box::new(arrival))).collect());
        for applied in self.node.gateway.apply_each(&inputs, progress).await? {
            match applied {
                Ok(Verdict::Failed(item, _)) => tracing::warn!(item = item.0, "a mail left an item in error"),
                Ok(Verdict::Held(mail, _)) => tracing::debug!(mailbox = self.name, mail = mail.0, "held"),
                Ok(Verdict::Done(Some(item))) => tracing::debug!(mailbox = self.name, item = item.0, "taken"),
                _ => {}
            }
        }
        Ok(())
    }

    fn update(&self, mark: &Mark) -> SourceUpdate {
        let (name, claim) = (self.name.clone(), self.node.claim());
        SourceUpdate { name, claim, mark: Some(mark.encode()), ..SourceUpdate::default() }
    }

    fn progress(&self, cursor: &Cursor, mark: &Mark, listed_at: Timestamp) -> SourceUpdate {
        SourceUpdate { cursor: Some(cursor.encode()), last_poll: Some(listed_at), ..self.update(mark) }
    }

    fn failed(&self, error: transport::Error) -> Error {
        Error::Mailbox { name: self.name.clone(), error }
    }
}
