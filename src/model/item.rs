//! One running case.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    Address, Ask, ChainHead, Event, Fields, FileId, ItemId, Likeness, MailId, Reassignment, Runs, Sha256, SharedList,
    Summarises, TaskId, Timestamp,
};

/// The state of an item that no rule has moved yet.
pub const NEW_STATE: &str = "new";
/// The state that counts as a success, unless a workflow says otherwise.
pub const APPROVED_STATE: &str = "approved";
/// The state of an item that its submitter withdrew, where no rule says otherwise.
pub const CANCELLED_STATE: &str = "cancelled";

/// A mail shows so many bytes of an item's text. A longer text goes along with an ask as a file.
pub const LONGEST_TEXT_SHOWN: usize = 20_000;

/// An item without its files and history, which are rows of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub id: ItemId,
    pub folder: String,
    pub workflow: Option<String>,
    /// The definition that it is pinned to.
    pub definition: Option<Sha256>,
    pub state: String,
    pub open: bool,
    /// Only the fact that it existed is left.
    pub deleted: bool,
    pub subject: String,
    pub submitter: Address,
    pub created: Timestamp,
    /// When it stopped being open.
    pub closed: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    pub fields: Fields,
    pub error: Option<String>,
    /// It has arrived or changed since its folder's automatic commands last ran.
    pub auto_due: bool,
    pub chain: ChainHead,
    /// While the engine decides, this may be only its start: see [`Progress::text_is_cut`].
    pub text: Arc<str>,
    pub progress: Progress,
}

/// The part of an item that only the engine reads; it is stored as one JSON value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Goes up whenever fields or files change.
    pub revision: u32,
    /// The revision of the last change that no command or script made.
    pub outside_revision: u32,
    /// The revision of the submitter's last change. Consents to earlier ones have lapsed.
    #[serde(skip_serializing_if = "is_zero")]
    pub submitter_revision: u32,
    /// The revision with which a change last sent it through the rules on `create` to another state.
    #[serde(skip_serializing_if = "is_zero")]
    pub restart_revision: u32,
    /// How many asks it has had.
    pub asks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<Ask>,
    /// The answers and comments so far, as mail shows them.
    #[serde(skip_serializing_if = "SharedList::is_empty")]
    pub remarks: SharedList<Remark, RemarkSummary>,
    /// Nothing showed that the submission came from its From address.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unproven: bool,
    /// The submission came from a program, which is not written to.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub from_machine: bool,
    /// That program does get the outcome, as the folder that it wrote to says.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub answers_machine: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_files: bool,
    /// It came to a folder on trial: its mail goes to this address, wherever it moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trial: Option<Address>,
    /// The language of an outsider's submission.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<super::Language>,
    /// The submission's Message-ID.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<ItemId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Child>,
    /// What `items retry` does again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed: Option<Failed>,
    /// When automatic commands are tried again, and how often they have failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auto_retry: Option<(Timestamp, u32)>,
    /// Automatic commands have passed over it because it was in error. They run once that is cleared.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub auto_skipped: bool,
    /// The last input that moved files, and how many moves it and its jobs have made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_moves: Option<(super::Cause, usize)>,
    /// The deadline has passed and was dealt with.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overdue: bool,
    /// Its history records its subject, text, fields and files. That of an item from storage format 1 does not yet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub covered: bool,
    /// The longest `keep` of the folders that it has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<super::Term>,
    /// The expiry or the deadline has run out but has to wait, and is looked at again at this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks_held_until: Option<Timestamp>,
    /// The colleagues who were on the proven submission's To and Cc, and watch it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copied_to: Vec<Address>,
    /// They hold for later asks of the same state too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reassignments: Vec<Reassignment>,
    /// The fields that a script, or someone other than the submitter, has set last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set_by_others: Vec<String>,
    /// The files that came with `note:` comments.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files_of_notes: Vec<FileId>,
    /// The ids of the files that jobs have handed back.
    #[serde(skip_serializing_if = "Runs::is_empty")]
    pub files_of_jobs: Runs,
    /// What the idempotency keys of its jobs are derived from, and how many were derived for each name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Sha256>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub seeds_given: IndexMap<String, u32>,
    /// Only the start of the item's text was loaded. [`super::LongTexts`] gets all of it.
    #[serde(skip)]
    pub text_is_cut: bool,
    #[serde(skip_serializing_if = "Likeness::is_empty")]
    pub likeness: Likeness,
    /// The mails of a submission that was split. They belong to the first of its items that is not deleted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shared_mails: Vec<MailId>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// An answer or a comment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub at: Timestamp,
    pub by: Address,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<Address>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    pub revision: u32,
    /// The number of the ask that it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ask: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unproven: bool,
    /// The state in which an answer was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    #[serde(default, skip_serializing_if = "Readers::is_usual")]
    pub readers: Readers,
    /// The files that came with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileId>,
    /// The numbers of the lines that a consent left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub struck: Vec<u32>,
}

/// A summary of some remarks, so that a search for comments need not go through thousands of answers.
pub struct RemarkSummary {
    pub has_comment: bool,
}

impl Summarises<Remark> for RemarkSummary {
    fn of(remarks: &[Remark]) -> Self {
        Self { has_comment: remarks.iter().any(|remark| remark.choice.is_none()) }
    }
}

/// Whom a remark is for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Readers {
    /// Whoever may see what others have answered and commented.
    #[default]
    Usual,
    /// Only insiders who work on the item.
    Staff,
    /// The usual ones, and the submitter in any case.
    AlsoSubmitter,
    /// The usual ones, and this person in any case.
    Also(Address),
}

impl Readers {
    fn is_usual(&self) -> bool {
        *self == Self::Usual
    }
}

/// An item that this one started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Child {
    pub id: ItemId,
    pub folder: String,
    pub state: String,
    pub open: bool,
}

/// The step that left an item in error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failed {
    Event(Box<Event>),
    /// A change was not taken. The mail that brought it is held.
    Change {
        event: Box<Event>,
        mail: Option<MailId>,
    },
    /// Too few people could be asked.
    Ask,
    /// A mail could not be written or delivered.
    Letter,
    Jobs(Vec<TaskId>),
    Deadline,
    /// The expiry or the deadline has been held for long.
    Clock,
    /// After a restore, it cannot be told what had been decided.
    Restore,
    /// A command of `folder`; without a name, its automatic commands.
    Command {
        folder: String,
        name: Option<String>,
        /// With what was written along with it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        said: Option<Box<Event>>,
    },
}

/// When an item next needs attention, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wake {
    pub at: Timestamp,
    pub clock: ItemClock,
}

/// The clocks of an item. Of two that run out together, the one listed first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemClock {
    /// The last open child was closed outside the engine, by the erasure of its submitter. This is due at once.
    ChildrenClosed,
    /// Automatic commands that failed are tried again.
    CommandRetry,
    /// Changes have stopped for long enough, so the ask is put.
    Quiet,
    /// The absence of someone who is asked begins or ends.
    Absence,
    Expiry,
    Reminder,
    Deadline,
}

impl ItemClock {
    /// Whether it waits until every mailbox has been read past its time, so that a timely answer wins.
    pub fn waits_for_mail(self) -> bool {
        matches!(self, Self::Expiry | Self::Deadline)
    }
}

impl Item {
    /// The ask that still takes answers.
    pub fn open_ask(&self) -> Option<&Ask> {
        self.progress.ask.as_ref().filter(|ask| self.open && !ask.decided)
    }

    /// Who has been asked and has not answered.
    pub fn waiting_for(&self) -> Vec<Address> {
        self.open_ask().map(Ask::waiting_for).unwrap_or_default()
    }

    /// Every answer that it has had, oldest first. None is ever taken out, so each keeps its place.
    pub fn answers(&self) -> impl Iterator<Item = &Remark> {
        self.progress.remarks.iter().filter(|remark| remark.choice.is_some())
    }

    /// The places of the answers to each state's latest ask, unless the submitter has changed the item since.
    pub fn standing_answers(&self) -> Runs {
        let mut latest_ask: HashMap<_, _> = self.answers().map(|answer| (answer.state.as_ref(), answer.ask)).collect();
        latest_ask.extend(self.progress.ask.as_ref().map(|ask| (Some(&self.state), Some(ask.number))));
        // Storage format 1 did not keep the state of an answer.
        let is_latest = |answer: &Remark| answer.state.is_none() || latest_ask[&answer.state.as_ref()] == answer.ask;
        let stands = |answer: &Remark| answer.revision >= self.progress.submitter_revision && is_latest(answer);
        (0..).zip(self.answers()).filter(|(_, answer)| stands(answer)).map(|(place, _)| place).collect()
    }

    /// Whether the file came with a `note:` or from a job. Only insiders who work on the item are shown those.
    pub fn keeps_internal(&self, file: FileId) -> bool {
        self.progress.files_of_notes.contains(&file) || self.progress.files_of_jobs.contains(file.0)
    }

    /// It has started items, and none of them is open any more.
    pub fn has_only_closed_children(&self) -> bool {
        !self.progress.children.is_empty() && self.progress.children.iter().all(|child| !child.open)
    }

    /// The earliest of its clocks.
    pub fn wake(&self) -> Option<Wake> {
        let ask = self.open_ask();
        let unless_held = |at: Timestamp| self.progress.clocks_held_until.map_or(at, |until| until.max(at));
        let expiry = ask.and_then(|ask| ask.expires_at);
        let deadline = self.deadline.filter(|_| self.open && !self.progress.overdue);
        // If both are held, the one that ran out first must still come first.
        let expiry = expiry.filter(|expiry| deadline.is_none_or(|deadline| *expiry <= deadline));
        let clocks = [
            (ItemClock::ChildrenClosed, self.has_only_closed_children().then_some(self.created)),
            (ItemClock::CommandRetry, self.progress.auto_retry.map(|(at, _)| at)),
            (ItemClock::Quiet, ask.and_then(|ask| ask.quiet_until)),
            (ItemClock::Absence, ask.and_then(|ask| ask.cover_at)),
            (ItemClock::Expiry, expiry.map(unless_held)),
            (ItemClock::Reminder, ask.and_then(|ask| ask.remind_at)),
            (ItemClock::Deadline, deadline.map(unless_held)),
        ];
        clocks.into_iter().filter_map(|(clock, at)| Some(Wake { at: at?, clock })).min()
    }
}

/// The text of a workflow, which running items keep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub hash: Sha256,
    pub name: String,
    pub toml: String,
    /// The common script's file, if it has one.
    pub script: Option<String>,
    /// It came attached to a mail.
    pub adhoc: bool,
}

impl Definition {
    pub fn new(name: String, toml: String, script: Option<String>, adhoc: bool) -> Self {
        let mut definition = Self { hash: Sha256::default(), name, toml, script, adhoc };
        definition.hash = definition.hash_of_text();
        definition
    }

    fn hash_of_text(&self) -> Sha256 {
        let script = self.script.as_deref().unwrap_or_default();
        Sha256::of_parts([self.name.as_bytes(), self.toml.as_bytes(), script.as_bytes(), &[u8::from(self.adhoc)]])
    }

    /// Whether its text is still the one that it was made from.
    pub fn has_its_hash(&self) -> bool {
        self.hash == self.hash_of_text()
    }

    /// Whether a person's name or address has been erased from it, which leaves its hash as it was.
    pub fn shows_erasure(&self) -> bool {
        let mut texts = [&self.toml].into_iter().chain(&self.script);
        texts.any(|text| text.contains("@erased.invalid") || text.contains("[erased]"))
    }
}
