//! A received mail: as it was read, and as it is stored.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{
    Address, Asked, AttachedSheet, Attachment, ItemId, Language, MailId, Message, Sha256, Timestamp, Token, Unconfirmed,
};

/// Who or what wrote a mail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Person,
    AutoReply,
    /// A failure or a delay; only a failure names recipients.
    Bounce,
    /// Says what became of an earlier mail: a receipt, a reaction, or Outlook's notice that it is recalled.
    Receipt,
    Report,
    Machine,
}

/// A mail as we read it. No text in it holds a NUL.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mail {
    pub kind: Kind,
    /// The one From address. Nothing if there is none, or more than one.
    pub from: Option<Address>,
    pub from_name: Option<String>,
    /// Why nothing may rest on who sent it: several From headers or addresses, or several Subject headers.
    pub doubt: Option<Message>,
    pub reply_to: Option<Address>,
    /// From the headers that delivering servers add, Received among them, newest first.
    pub delivered_to: Vec<Address>,
    /// To, then Cc.
    pub recipients: Vec<Address>,
    /// On one line.
    pub subject: String,
    /// Without its angle brackets, as are `references`.
    pub message_id: Option<String>,
    /// In-Reply-To, then References from newest to oldest.
    pub references: Vec<String>,
    /// Each once, in the order of In-Reply-To, References (newest first), recipient, subject and body.
    /// For a bounce, also those of the returned mail.
    pub tokens: Vec<Token>,
    /// The address in the header with which a routeslip gateway marks its own mail.
    pub gateway: Option<Address>,
    /// What its Content-Language says.
    pub language: Option<Language>,
    pub text: Text,
    pub attachments: Vec<Attachment>,
    /// The spreadsheets among them. They are read only where a workflow has a table field.
    pub sheets: OnceLock<Vec<AttachedSheet>>,
    pub failed_recipients: Vec<Address>,
    pub encrypted: bool,
    /// When our mail server took it in, to the second: the time in the topmost Received header.
    pub arrived: Option<Timestamp>,
    /// Some of the sender's own text could not be decoded, and U+FFFD stands in its place. It may have said anything.
    pub undecodable: bool,
    /// Covers the sender, Message-ID, subject, body and files, and nothing that servers add on the way.
    pub fingerprint: Sha256,
}

/// The text of a mail, cut four ways.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// What the sender wrote: no quoted history and no attribution.
    pub new: String,
    /// The part of `new` that may answer, command or change a field: no banner, signature or disclaimer, and
    /// nothing hidden, struck through or forwarded.
    pub spoken: String,
    /// The banners, signatures and disclaimers that `spoken` leaves out. A condition may hide among them.
    pub aside: String,
    /// What a forward passes on, with its header block. Empty for any other mail.
    pub forwarded: String,
}

/// Limits on what we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub size: u64,
    pub parts: usize,
    pub nesting: usize,
}

impl Limits {
    /// The most bytes that the archives of one mail may unpack to.
    pub fn unpacked_size(&self) -> u64 {
        self.size.saturating_mul(2)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { size: 50_000_000, parts: 10_000, nesting: 30 }
    }
}

/// A mail that could not be read, with what its headers gave away.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unreadable {
    pub reason: Message,
    pub from: Option<Address>,
    pub subject: String,
}

/// Whose Authentication-Results a mailbox believes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Trust {
    #[default]
    Nobody,
    /// The server with this id writes its results above its own Received line.
    Server(String),
    /// It writes them just below that line, as some milters do.
    ServerBelowReceived(String),
    Google,
    /// With the tenant's own domains.
    Microsoft(Vec<String>),
    Fastmail,
}

/// What shows that a mail came from its From address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    #[default]
    None,
    TrustedHeader,
    TenantInternal,
    Dkim,
    /// The sender answered our confirmation.
    Confirmed,
    /// An admin released the mail.
    Released,
    /// Nothing shows it, and the server took the mail for spam. Even a site that relies on tokens does not believe it.
    Junk,
}

impl Proof {
    /// An admin's release lets a mail in, but says nothing about who sent it.
    pub fn shows_sender(self) -> bool {
        !matches!(self, Self::None | Self::Released | Self::Junk)
    }

    /// What this proof is worth for a mail that was found in a Junk folder.
    pub fn in_junk(self) -> Self {
        if self.shows_sender() { self } else { Self::Junk }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::None => "unproven",
            Self::TrustedHeader => "trusted header",
            Self::TenantInternal => "internal to the tenant",
            Self::Dkim => "DKIM",
            Self::Confirmed => "confirmed by mail",
            Self::Released => "released by an admin",
            Self::Junk => "unproven, from Junk",
        }
    }
}

/// A mail on its way in.
#[derive(Clone, Debug)]
pub struct Arrival {
    /// The name of the `incoming`, or "ingest".
    pub source: String,
    /// Set when `raw` is only the headers of an oversized mail: where the source can find it again.
    pub left_at: Option<String>,
    pub raw: Arc<[u8]>,
    /// The source may have handed it over before, so equal bytes are a duplicate even without a Message-ID.
    pub rescan: bool,
    /// It was waiting when a restored site first read its mailbox, so the lost database may have taken it.
    pub after_restore: bool,
    /// The envelope recipient, where the source knows it.
    pub recipient: Option<Address>,
    pub read: Result<Mail, Unreadable>,
    pub proof: Proof,
}

impl Arrival {
    /// See [`Seen::key_of`].
    pub fn seen_key(&self) -> i64 {
        let message_id = self.read.as_ref().ok().and_then(|mail| mail.message_id.as_ref());
        Seen::key_of(message_id.map_or(&self.raw, |id| id.as_bytes()))
    }
}

/// A stored mail that has been read again.
#[derive(Clone, Debug)]
pub struct ParsedMail {
    /// Tells whether it is still the mail under its id. A transaction that was taken back gives its ids out again.
    pub fingerprint: Sha256,
    pub read: Result<Mail, Unreadable>,
}

/// A received mail's row.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredMail {
    pub id: MailId,
    pub at: Timestamp,
    pub source: String,
    pub left_at: Option<String>,
    pub from: Option<Address>,
    pub subject: String,
    pub proof: Proof,
    pub seen: Seen,
    pub fate: Fate,
    pub raw: Arc<[u8]>,
}

/// Some devices give all their mail one Message-ID. Each new mail is compared with all that are stored under its key, so
/// at most this many are stored under it. The others overflow, and only a reply to that Message-ID loads them all.
pub const MOST_WITH_ONE_MESSAGE_ID: usize = 1_000;

/// What later mail needs to know of an earlier one: whether it repeats it, or replies to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// See [`Seen::key_of`] and [`Seen::overflow_key`].
    pub key: i64,
    pub fingerprint: Sha256,
    /// The folder that it was addressed to, if any.
    pub folder: Option<String>,
    /// The item that it started or joined.
    pub item: Option<ItemId>,
    /// Who wrote it or was sent it.
    pub people: Vec<Address>,
}

impl Seen {
    /// The index key of a Message-ID; for mail without one, of its raw bytes.
    pub fn key_of(message_id_or_raw: &[u8]) -> i64 {
        Sha256::of(message_id_or_raw).prefix()
    }

    /// The key of a mail that comes after [`MOST_WITH_ONE_MESSAGE_ID`] others have taken `key`. Only its copies share it.
    pub fn overflow_key(key: i64, fingerprint: Sha256) -> i64 {
        Sha256::of_parts([&key.to_be_bytes()[..], &fingerprint.0]).prefix()
    }
}

/// What became of a received mail.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Taken,
    /// It asked for something that was not done, for this reason, and its sender was told.
    Refused(String),
    /// There was nothing to do, for this reason.
    Ignored(String),
    /// Kept but not acted on, until someone releases, confirms or completes it.
    Held {
        why: Hold,
        /// In English, for the command line.
        reason: String,
        /// The same, to be worded in its reader's language. Storage format 1 kept none.
        message: Option<Message>,
    },
    /// An admin dropped it, and its bytes are erased. Or its supposed sender disowned it, and they are kept.
    Dropped,
}

impl Fate {
    pub const NAMES: [&str; 5] = ["taken", "held", "ignored", "refused", "dropped"];

    /// As it is stored and listed.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Taken => "taken",
            Self::Held { .. } => "held",
            Self::Ignored(_) => "ignored",
            Self::Refused(_) => "refused",
            Self::Dropped => "dropped",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Held { reason, .. } | Self::Ignored(reason) | Self::Refused(reason) => Some(reason),
            Self::Taken | Self::Dropped => None,
        }
    }

    /// For an incomplete submission, the replies that have added to it so far.
    pub fn supplements(&self) -> &[MailId] {
        if let Self::Held { why: Hold::Completion { later, .. }, .. } = self { later } else { &[] }
    }

    pub fn unconfirmed(&self) -> Option<&Unconfirmed> {
        if let Self::Held { why: Hold::Acts(unconfirmed), .. } = self { Some(unconfirmed) } else { None }
    }

    pub fn waits_for_admin(&self) -> bool {
        matches!(self, Self::Held { why: Hold::Admin, .. })
    }
}

/// What a held mail waits for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Admin,
    /// Its sender's confirmation of these acts.
    Acts(Box<Unconfirmed>),
    /// Its sender's confirmation, as storage format 1 held it: without acts, so the mail is interpreted again.
    Confirmation,
    /// The rest of a submission. `later` are the replies that have added to it so far.
    Completion {
        later: Vec<MailId>,
        /// What its sender was last asked for, so that they can be reminded.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        asked: Option<Box<Asked>>,
    },
}
