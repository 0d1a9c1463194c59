//! An IMAP mailbox as a source. It is read by UID, no flag is looked at or set, and without `move_to` it is opened
//! read-only.

mod fetch;
mod link;
mod listing;
mod login;
mod name;
mod put_away;
mod refusal;
mod session;

use self::link::Link;
use self::listing::Listing;
use super::cursor::{Key, Scan};
use super::{Error, Logins, Trouble};
use crate::site::{Incoming, Server, Since};

pub(super) struct Imap {
    pub link: Link,
    /// What cursors know this mailbox by. Not the host, which may change while the mailbox stays the same.
    identity: String,
    mailbox: String,
    move_to: Option<String>,
    since: Since,
    size_limit: u64,
    listing: Option<Listing>,
    /// The UIDVALIDITY and UID up to which we have moved mail.
    moved_through: (u32, u32),
    /// The same for mail that has reached `move_to`, but without MOVE may still be in the mailbox too.
    copied_through: (u32, u32),
    /// Where `move_to` ended when we last asked.
    moved_end: Option<Scan>,
}

impl Imap {
    pub fn new(server: &Server, incoming: &Incoming, size_limit: u64, logins: &Logins) -> Self {
        let user = server.login.as_ref().map_or("", |login| &login.user);
        let mailbox = name::canonical(&incoming.mailbox);
        Self {
            link: Link::new(server, logins),
            identity: format!("{}/{mailbox}", user.to_lowercase()),
            move_to: incoming.move_to.as_deref().map(name::canonical).filter(|name| *name != mailbox),
            mailbox,
            since: incoming.since,
            size_limit,
            listing: None,
            moved_through: (0, 0),
            copied_through: (0, 0),
            moved_end: None,
        }
    }

    /// Opens the mailbox, or for `moved` mail `move_to`, and gives its UIDVALIDITY.
    async fn open(&mut self, moved: bool) -> Result<u32, Error> {
        let (name, writable) = match &self.move_to {
            Some(move_to) if moved => (move_to, false),
            move_to => (&self.mailbox, move_to.is_some()),
        };
        self.link.session().await?.open(name, writable).await
    }

    /// Opens the mailbox of `scan`, and says whether its UIDs still mean the same. UIDVALIDITY alone does not tell: a
    /// server that is put back from a backup keeps it, and Exchange gives the same one to many mailboxes.
    async fn continues(&mut self, moved: bool, scan: &Scan) -> Result<bool, Error> {
        let mut validity = self.open(moved).await?;
        if validity == scan.validity && self.link.current()?.ends_below(scan.last) {
            // Another node may have read on since this session last heard of the mailbox.
            self.link.current()?.forget_mailbox();
            validity = self.open(moved).await?;
            self.link.current()?.look_at_last().await?;
        }
        Ok(validity == scan.validity && !self.link.current()?.ends_below(scan.last))
    }

    /// Opens the mailbox in which `key` was listed, and makes sure that its UIDs still mean the same.
    async fn reopen(&mut self, key: &Key) -> Result<(), Error> {
        match *key {
            Key::Uid { moved, validity, .. } if self.open(moved).await? == validity => Ok(()),
            _ => Err(Trouble::Busy.because("the mailbox has been renumbered (its UIDVALIDITY changed)")),
        }
    }
}
