//! What the engine knows of the database while it decides a batch.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{
    Address, Counters, Definition, Delegation, DigestEntry, DigestKey, DigestSummary, FileHolder, FileId, FileStatus,
    Grant, Item, ItemFiles, ItemId, ItemSearch, LongTexts, MailId, Mark, OpenSeat, Opened, ParsedMail, Roster, Seen,
    Sha256, StoredMail, Task, TaskId, Timestamp, ToOpen, TokenId,
};

/// Something to load. Each names the map of [`Snapshot`] that it fills.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Item(ItemId),
    /// `item_files`
    FilesOf(ItemId),
    File(FileId),
    /// `versions`
    Version(String),
    Token(TokenId),
    /// `seen`
    Seen(i64),
    /// `overflow`
    Overflow(i64),
    Mail(MailId),
    /// `held_lines`
    HeldLine(MailId),
    /// `parsed`. No store has it: the loaded mail must be parsed, and that is done outside the writer's lock.
    Parsed(MailId),
    /// `opened`. No store has it either, and it is done outside the lock too.
    Opened(ToOpen),
    /// `marked`
    Marked(Mark),
    /// `holders`
    Holders(Sha256),
    Task(TaskId),
    /// `keyed_tasks`
    KeyedTask(String),
    Definition(Sha256),
    Tally(String),
    /// `keyed_posts`
    KeyedPost(Sha256),
    /// All of them: there is one for each person who is or will be away.
    Delegations,
    DigestSummary(DigestKey),
    DigestEntries(DigestKey),
    /// `waiting`
    WaitingFor(Address),
    /// `open_in`
    OpenIn(String),
    /// `found`
    Found(ItemSearch),
    /// `open_of`
    OpenOf(Address),
    Overview,
    Roster,
    OpenSeats,
}

/// Stored mails that have been parsed again.
pub type ParsedMails = HashMap<MailId, Arc<ParsedMail>>;

/// Loaded rows, kept up to date by the engine. A key that is missing was not loaded; `None` and an empty list mean
/// that the database has nothing under it. Loading never replaces a key that is already here.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub counters: Counters,
    /// Deleted ones too.
    pub items: HashMap<ItemId, Option<Arc<Item>>>,
    pub long_texts: LongTexts,
    pub item_files: HashMap<ItemId, Arc<ItemFiles>>,
    /// Kept up to date only until `item_files` has the file too.
    pub files: HashMap<FileId, Option<Arc<FileStatus>>>,
    /// The highest version number that a file family has given out, deleted files included, or 0.
    pub versions: HashMap<String, u32>,
    /// The item to which this batch has last added a new version of a family. It is never loaded.
    pub added_versions: HashMap<String, ItemId>,
    pub tokens: HashMap<TokenId, Option<Arc<Grant>>>,
    /// Received mail under [`Seen::key`], oldest first.
    pub seen: HashMap<i64, Vec<Seen>>,
    /// The mail that had overflowed from such a key when the transaction began, oldest first.
    pub overflow: HashMap<i64, Vec<Seen>>,
    /// The overflow keys under which this batch has stored more of it. It is never loaded.
    pub added_overflow: HashMap<i64, Vec<i64>>,
    pub mails: HashMap<MailId, Option<Arc<StoredMail>>>,
    pub parsed: ParsedMails,
    pub opened: HashMap<ToOpen, Opened>,
    /// The first few items that have this mark.
    pub marked: HashMap<Mark, Vec<ItemId>>,
    /// A few of the items that have a file with this hash.
    pub holders: HashMap<Sha256, Vec<FileHolder>>,
    /// `None` for a mail that is not held.
    pub held_lines: HashMap<MailId, Option<HeldLine>>,
    pub tasks: HashMap<TaskId, Option<Arc<Task>>>,
    /// The unfinished task with this key.
    pub keyed_tasks: HashMap<String, Option<TaskId>>,
    pub definitions: HashMap<Sha256, Option<Arc<Definition>>>,
    pub tallies: HashMap<String, Option<Tally>>,
    pub keyed_posts: HashMap<Sha256, Option<super::KeyedPost>>,
    pub delegations: Option<Arc<HashMap<Address, Delegation>>>,
    pub digest_summaries: HashMap<DigestKey, Option<DigestSummary>>,
    /// In id order.
    pub digest_entries: HashMap<DigestKey, Arc<Vec<DigestEntry>>>,
    /// The open items whose [`Item::waiting_for`] named this person when the transaction began, in id order.
    pub waiting: HashMap<Address, Arc<Vec<ItemId>>>,
    /// A folder's oldest open items when the transaction began, at most [`LISTED_AT_MOST`] + 1.
    pub open_in: HashMap<String, Arc<Vec<ItemId>>>,
    /// The same for the items that someone has submitted.
    pub open_of: HashMap<Address, Arc<Vec<ItemId>>>,
    /// What the database had, without texts. It stops at two more than [`super::MOST_FOUND`].
    pub found: HashMap<ItemSearch, Arc<Vec<Arc<Item>>>>,
    pub overview: Option<Arc<Overview>>,
    pub roster: Option<Roster>,
    /// For an item, the ask in which an answer of this batch has looked for leavers. It is never loaded.
    pub leavers_noted: HashMap<ItemId, u32>,
    /// The items that had each when the transaction began.
    pub open_seats: Option<Arc<HashMap<OpenSeat, Vec<ItemId>>>>,
}

impl Snapshot {
    /// The parsed form of a loaded mail.
    pub fn parsed(&self, id: MailId) -> Option<&Arc<ParsedMail>> {
        let stored = self.mails.get(&id)?.as_ref()?;
        self.parsed.get(&id).filter(|parsed| parsed.fingerprint == stored.seen.fingerprint)
    }

    /// The loaded mails that `needs` asks to have parsed.
    pub fn unparsed_mail(&self, needs: &[Need]) -> Vec<Arc<StoredMail>> {
        let ids = needs.iter().filter_map(|need| if let Need::Parsed(id) = need { Some(id) } else { None });
        ids.collect::<BTreeSet<_>>().into_iter().filter_map(|id| self.mails.get(id)?.clone()).collect()
    }

    /// Whether `need` has been loaded.
    pub fn has(&self, need: &Need) -> bool {
        match need {
            Need::Item(id) => self.items.contains_key(id),
            Need::FilesOf(id) => self.item_files.contains_key(id),
            Need::File(id) => self.files.contains_key(id),
            Need::Version(family) => self.versions.contains_key(family),
            Need::Token(id) => self.tokens.contains_key(id),
            Need::Seen(key) => self.seen.contains_key(key),
            Need::Overflow(key) => self.overflow.contains_key(key),
            Need::Mail(id) => self.mails.contains_key(id),
            Need::Parsed(id) => self.parsed(*id).is_some(),
            Need::Opened(files) => self.opened.contains_key(files),
            Need::Marked(mark) => self.marked.contains_key(mark),
            Need::Holders(hash) => self.holders.contains_key(hash),
            Need::HeldLine(id) => self.held_lines.contains_key(id),
            Need::Task(id) => self.tasks.contains_key(id),
            Need::KeyedTask(key) => self.keyed_tasks.contains_key(key),
            Need::Definition(hash) => self.definitions.contains_key(hash),
            Need::KeyedPost(key) => self.keyed_posts.contains_key(key),
            Need::Tally(key) => self.tallies.contains_key(key),
            Need::Delegations => self.delegations.is_some(),
            Need::DigestSummary(key) => self.digest_summaries.contains_key(key),
            Need::DigestEntries(key) => self.digest_entries.contains_key(key),
            Need::WaitingFor(person) => self.waiting.contains_key(person),
            Need::OpenIn(folder) => self.open_in.contains_key(folder),
            Need::OpenOf(person) => self.open_of.contains_key(person),
            Need::Found(search) => self.found.contains_key(search),
            Need::Overview => self.overview.is_some(),
            Need::Roster => self.roster.is_some(),
            Need::OpenSeats => self.open_seats.is_some(),
        }
    }
}

/// How many items or held mails one mail lists on request.
pub const LISTED_AT_MOST: usize = 200;

/// How the keys of the tallies begin in which the lines of people's signatures are learned.
pub const SIGNATURE_TALLIES: &str = "signature:";

/// A count of mail, and the time that it is reckoned from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub since: Timestamp,
    pub count: u32,
}

/// The state of the whole site, for an admin who asks by mail.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    pub open_items: u64,
    pub items_in_error: u64,
    pub held: u64,
    pub outbox_pending: u64,
    pub jobs_pending: u64,
    pub jobs_failed: u64,
    /// Each mailbox's last good poll.
    pub mailboxes: Vec<(String, Option<Timestamp>)>,
    /// The newest held mail, at most [`LISTED_AT_MOST`].
    pub held_mail: Vec<HeldLine>,
}

/// A held mail without its bytes.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct HeldLine {
    pub id: MailId,
    pub at: Timestamp,
    pub from: Option<Address>,
    pub subject: String,
    pub reason: String,
    /// See [`super::Fate::Held`].
    #[serde(skip)]
    pub message: Option<super::Message>,
}
