//! A mailbox that is read in batches: `list`, `fetch`, commit, `acknowledge`, and `wait` when a batch was the last.

use std::sync::Arc;
use std::time::Duration;

use super::{Cursor, Error, Logins};
use crate::model::Timestamp;
use crate::site::Incoming;

/// One `[incoming.NAME]`. It connects when it must, so after an error just call again.
pub struct Source;

/// The most that one batch holds. A single mail may exceed `bytes`.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub mails: usize,
    pub bytes: u64,
}

/// Mail that has been listed but not yet read.
#[derive(Debug)]
pub struct Batch;

impl Batch {
    pub fn len(&self) -> usize {
        todo!()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// About how many bytes `fetch` will bring.
    pub fn bytes(&self) -> u64 {
        todo!()
    }

    /// A short name for each mail, in order, that stays the same across restarts.
    pub fn locators(&self) -> impl Iterator<Item = String> {
        Vec::new().into_iter()
    }

    /// Whether every mail that arrived before `list` was called is in this batch or before it.
    pub fn is_last(&self) -> bool {
        todo!()
    }

    /// Has `fetch` bring only the headers, and leave these mails in the mailbox for this reason.
    pub fn leave(&mut self, _reason: &str) {
        todo!()
    }
}

/// A batch's mail, without what vanished meanwhile, and the cursor to commit with it.
#[derive(Debug)]
pub struct Haul {
    pub mails: Vec<Fetched>,
    /// Even without mail it may differ from the cursor before, and then it is worth committing.
    pub cursor: Cursor,
}

/// One mail as the mailbox has it.
#[derive(Clone, Debug)]
pub struct Fetched {
    pub raw: Arc<[u8]>,
    /// It may have been handed over before.
    pub rescan: bool,
    /// Set when `raw` is at most the headers. Such mail is to be held.
    pub left: Option<Left>,
}

/// Why a mail stays in the mailbox, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Left {
    pub locator: String,
    pub reason: String,
}

impl Source {
    /// Of mail over `size_limit` bytes only the headers are fetched.
    pub fn new(_incoming: &Incoming, _size_limit: u64, _logins: &Logins) -> Self {
        todo!()
    }

    /// The next mails after `after`, which need not be committed yet. `now` fixes `since` at the very first poll.
    pub async fn list(&mut self, _after: &Cursor, _bound: Bound, _now: Timestamp) -> Result<Batch, Error> {
        todo!()
    }

    /// Reads a batch. An empty one costs nothing.
    pub async fn fetch(&mut self, _batch: Batch) -> Result<Haul, Error> {
        todo!()
    }

    /// Moves or marks the mail before a committed cursor. Call it after each commit, and once with the stored cursor.
    /// If it fails nothing is lost or repeated: later cursors carry the work along.
    pub async fn acknowledge(&mut self, _committed: &Cursor) -> Result<(), Error> {
        todo!()
    }

    /// Returns when there may be new mail since the last `list`, or after `longest`. Cheap to cancel.
    pub async fn wait(&mut self, _longest: Duration) {
        todo!()
    }

    /// The whole of a mail that was left in the mailbox, unless it has gone.
    pub async fn fetch_again(&mut self, _locator: &str) -> Result<Option<Arc<[u8]>>, Error> {
        todo!()
    }

    /// Takes leave of the server.
    pub async fn close(self) {
        todo!()
    }
}
