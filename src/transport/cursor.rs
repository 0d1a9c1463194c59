//! How far a source has been read, and which of its mail is still to be put away.
//!
//! Mail is moved or marked only after its commit. Until that is known to be done the cursor names it, so a death in
//! between neither repeats a mail nor leaves it lying.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Error, Trouble};
use crate::model::Timestamp;
use crate::site::Since;

/// Opaque, and committed together with the mail before it. The default has never polled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// Whose cursor it is, so that an `incoming` that is pointed elsewhere starts afresh.
    mailbox: String,
    /// Mail that arrived before this is left alone.
    pub(super) since: Option<Timestamp>,
    /// It is going through mail that was put away after a backup was made.
    pub(super) restored: bool,
    pub(super) imap: ImapPlace,
    pub(super) maildir: MaildirPlace,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ImapPlace {
    pub inbox: Option<Scan>,
    /// All that `move_to` holds up to here had been committed when this cursor was.
    pub moved: Option<Scan>,
    pub unmoved: Uids,
}

/// A walk through one IMAP mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scan {
    pub validity: u32,
    /// The last UID that was dealt with.
    pub last: u32,
    /// Mail up to this UID was there before the walk began, so `since` applies to it.
    pub old: u32,
    /// We may have had that old mail before, under other UIDs.
    pub again: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct MaildirPlace {
    /// Each with whether it stays in this Maildir despite `move_to`.
    pub unmarked: Vec<(FileKey, bool)>,
    /// Files that were marked before this time had been committed when this cursor was.
    pub marked_until: Option<Timestamp>,
    /// The last file that was gone through after a restore.
    pub revisited: Option<FileKey>,
}

/// A Maildir file whatever its folder and flags: its time in nanoseconds and the unique part of its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct FileKey(pub i64, pub Box<str>);

/// One mail in its mailbox. Its text is the locator.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    Uid { moved: bool, validity: u32, uid: u32 },
    File(FileKey),
}

impl Cursor {
    /// Reads what `encode` wrote. Empty text has never polled.
    pub fn decode(text: &str) -> Result<Self, Error> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        serde_json::from_str(text).map_err(|error| Trouble::Local.because(format!("the cursor is damaged: {error}")))
    }

    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a cursor holds only numbers and text")
    }

    /// The cursor for a restored backup: it first goes through the mail that was put away since.
    pub fn restored(self) -> Self {
        Self { restored: true, ..self }
    }

    pub(super) fn is_of(&self, mailbox: &str) -> bool {
        self.mailbox == mailbox
    }

    pub(super) fn has_polled(&self) -> bool {
        !self.mailbox.is_empty()
    }

    /// The cursor of a first poll that follows this one.
    pub(super) fn start(&self, mailbox: &str, since: Since, now: Timestamp) -> Self {
        Self { mailbox: mailbox.to_owned(), since: since.cutoff(now), restored: self.restored, ..Self::default() }
    }

    /// Steps past one mail. Unless it `stays`, it is to go to `move_to`.
    pub(super) fn pass(&mut self, key: &Key, stays: bool) {
        match key {
            Key::Uid { moved, uid, .. } => {
                if let Some(scan) = if *moved { &mut self.imap.moved } else { &mut self.imap.inbox } {
                    scan.last = *uid;
                }
                if !moved && !stays {
                    self.imap.unmoved.push(*uid);
                }
            }
            Key::File(file) if self.restored => self.maildir.revisited = Some(file.clone()),
            Key::File(file) => self.maildir.unmarked.push((file.clone(), stays)),
        }
    }
}

impl Key {
    pub fn parse(locator: &str) -> Option<Self> {
        let (kind, rest) = locator.split_once('/')?;
        let (number, name) = rest.split_once('/')?;
        match kind {
            "file" => Some(Self::File(FileKey(number.parse().ok()?, name.into()))),
            "uid" | "moved" => {
                Some(Self::Uid { moved: kind == "moved", validity: number.parse().ok()?, uid: name.parse().ok()? })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uid { moved, validity, uid } => {
                write!(f, "{}/{validity}/{uid}", if *moved { "moved" } else { "uid" })
            }
            Self::File(FileKey(time, name)) => write!(f, "file/{time}/{name}"),
        }
    }
}

/// Rising UIDs, as inclusive ranges.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Uids(Vec<(u32, u32)>);

impl Uids {
    pub fn push(&mut self, uid: u32) {
        match self.0.last_mut() {
            Some((_, last)) if last.checked_add(1) == Some(uid) => *last = uid,
            _ => self.0.push((uid, uid)),
        }
    }

    pub fn last(&self) -> Option<u32> {
        self.0.last().map(|&(_, last)| last)
    }

    pub fn above(&self, uid: u32) -> Self {
        Self(self.0.iter().filter(|range| range.1 > uid).map(|&(first, last)| (first.max(uid + 1), last)).collect())
    }

    /// As IMAP writes them, in pieces that keep a command under 8,000 bytes (RFC 7162, section 4).
    pub fn sets(&self) -> impl Iterator<Item = String> {
        let spell =
            |&(first, last): &(u32, u32)| if first == last { first.to_string() } else { format!("{first}:{last}") };
        self.0.chunks(300).map(move |ranges| ranges.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

impl FromIterator<u32> for Uids {
    fn from_iter<I: IntoIterator<Item = u32>>(uids: I) -> Self {
        let mut set = Self::default();
        uids.into_iter().for_each(|uid| set.push(uid));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uids_are_written_as_ranges_in_short_commands() {
        let uids: Uids = [1, 2, 3, 7, 9, 10, u32::MAX].into_iter().collect();
        assert_eq!(uids.sets().collect::<Vec<_>>(), ["1:3,7,9:10,4294967295"]);
        assert_eq!(uids.above(2).sets().collect::<Vec<_>>(), ["3,7,9:10,4294967295"]);
        assert_eq!(uids.above(u32::MAX).last(), None);
        let scattered: Uids = (4_000_000_000..4_000_003_000).filter(|uid| uid % 3 > 0).collect();
        assert!(scattered.sets().all(|set| set.len() < 7000));
    }

    #[test]
    fn a_locator_names_its_key_again() {
        for key in [Key::Uid { moved: true, validity: 9, uid: 4 }, Key::File(FileKey(-5, "a.b,S=1".into()))] {
            assert_eq!(Key::parse(&key.to_string()), Some(key));
        }
        assert_eq!(Key::parse("uid/1/2 (BODY[])"), None);
    }

    #[test]
    fn a_damaged_cursor_is_an_error_and_not_a_fresh_start() {
        assert!(Cursor::decode("{\"since\": 5").is_err());
        assert_eq!(Cursor::decode(&Cursor::default().encode()), Cursor::decode(""));
    }
}
