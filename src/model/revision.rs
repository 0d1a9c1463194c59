//! What an item says at one moment, and how its history keeps track of that.
//!
//! An item's first entry holds all of it, and a later entry holds only what has changed since the one before. Both are
//! part of the entry's hashed content, so every later hash covers them too, and nothing is hashed twice.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Address, Covers, Entry, Facts, Fields, File, FileId, Item, Repeated, Sha256, entries};

/// An item's subject, text, fields and files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Revision {
    pub subject: String,
    pub submitter: Option<Address>,
    pub text: Sha256,
    pub fields: Fields,
    /// Every version that is not deleted.
    pub files: BTreeMap<FileId, RecordedFile>,
}

/// A file as the history knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedFile {
    pub id: FileId,
    pub name: String,
    pub version: u32,
    pub size: u64,
    pub sha256: Sha256,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replaced: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_comment: bool,
}

/// How one entry changes the [`Revision`]. What it leaves out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Amendment {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitter: Option<Address>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Sha256>,
    #[serde(skip_serializing_if = "Fields::is_empty")]
    pub fields: Fields,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed_fields: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<RecordedFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed_files: Vec<FileId>,
}

impl From<&File> for RecordedFile {
    fn from(file: &File) -> Self {
        let File { id, version, size, sha256, replaced, with_comment, .. } = *file;
        Self { id, name: file.name.clone(), version, size, sha256, replaced, with_comment }
    }
}

impl Revision {
    /// What the item and its files say now.
    pub fn of(item: &Item, files: &[File]) -> Self {
        Self {
            subject: item.subject.clone(),
            submitter: Some(item.submitter.clone()),
            text: hash_of_text(&item.text),
            fields: item.fields.clone(),
            files: files.iter().filter(|file| !file.deleted).map(|file| (file.id, file.into())).collect(),
        }
    }

    /// The files that approvers are shown.
    pub fn current_files(&self) -> impl Iterator<Item = &RecordedFile> {
        self.files.values().filter(|file| !file.replaced && !file.with_comment)
    }

    fn amend(&mut self, amendment: Amendment) {
        if let Some(subject) = amendment.subject {
            self.subject = subject;
        }
        self.submitter = amendment.submitter.or(self.submitter.take());
        self.text = amendment.text.unwrap_or(self.text);
        self.fields.extend(amendment.fields);
        for name in &amendment.removed_fields {
            self.fields.shift_remove(name);
        }
        self.files.extend(amendment.files.into_iter().map(|file| (file.id, file)));
        for id in &amendment.removed_files {
            self.files.remove(id);
        }
    }
}

/// The databases store no NUL, so a text has to hash alike with and without one.
fn hash_of_text(text: &str) -> Sha256 {
    if text.contains('\0') { Sha256::of(text.replace('\0', "").as_bytes()) } else { Sha256::of(text.as_bytes()) }
}

/// Notices what has changed about an item since its history last recorded it.
#[derive(Clone, Default)]
pub struct ChangeTracker {
    /// The item as its history has it. Nothing for a new item, or for one from before histories held content.
    recorded: Option<Arc<Item>>,
    /// The hash of a text of which the item has only the start.
    whole_text: Option<Sha256>,
    files: Vec<RecordedFile>,
    removed_files: Vec<FileId>,
}

impl ChangeTracker {
    /// For an item that was loaded. Unless its history covers it, pass all its files to [`Self::note_file`].
    pub fn of(item: &Arc<Item>) -> Self {
        Self { recorded: item.progress.covered.then(|| item.clone()), ..Self::default() }
    }

    /// Needed if its history does not cover the item, and it has only the start of its text.
    pub fn note_whole_text(&mut self, text: &str) {
        self.whole_text = Some(hash_of_text(text));
    }

    /// The file was added, replaced or deleted.
    pub fn note_file(&mut self, file: &File) {
        if file.deleted {
            self.removed_files.push(file.id);
        } else {
            self.files.push(file.into());
        }
    }

    /// Whether the item has changed in a way that no entry has recorded yet.
    pub fn has_changes(&self, item: &Item) -> bool {
        let differs = |recorded: &Arc<Item>| {
            recorded.subject != item.subject
                || recorded.submitter != item.submitter
                || !is_same_text(recorded, item)
                || recorded.fields != item.fields
                || !self.files.is_empty()
                || !self.removed_files.is_empty()
        };
        self.recorded.as_ref().is_some_and(differs)
    }

    /// What the next entry has to record, which from then on counts as recorded.
    pub fn take(&mut self, item: &mut Item) -> Option<(Covers, Amendment)> {
        if self.recorded.is_some() && !self.has_changes(item) {
            return None;
        }
        item.progress.covered = true;
        let recorded = self.recorded.replace(Arc::new(item.clone()));
        let recorded = recorded.as_deref();
        let new_fields =
            item.fields.iter().filter(|(name, value)| recorded.is_none_or(|was| was.fields.get(*name) != Some(*value)));
        let old_names = recorded.into_iter().flat_map(|was| was.fields.keys());
        let text = || self.whole_text.filter(|_| item.progress.text_is_cut).unwrap_or_else(|| hash_of_text(&item.text));
        let amendment = Amendment {
            subject: recorded.is_none_or(|was| was.subject != item.subject).then(|| item.subject.clone()),
            submitter: recorded.is_none_or(|was| was.submitter != item.submitter).then(|| item.submitter.clone()),
            text: recorded.is_none_or(|was| !is_same_text(was, item)).then(text),
            fields: new_fields.map(|(name, value)| (name.clone(), value.clone())).collect(),
            removed_fields: old_names.filter(|name| !item.fields.contains_key(*name)).cloned().collect(),
            files: std::mem::take(&mut self.files),
            removed_files: std::mem::take(&mut self.removed_files),
        };
        Some((if recorded.is_some() { Covers::Change } else { Covers::Whole }, amendment))
    }
}

/// A text can be megabytes long, and an unchanged one is shared.
fn is_same_text(one: &Item, other: &Item) -> bool {
    Arc::ptr_eq(&one.text, &other.text) || one.text == other.text
}

/// Follows a history from its first entry, and knows what the item said at each.
#[derive(Default)]
pub struct Replay {
    revision: Option<Revision>,
    /// By the numbers of entries that have lost their content.
    repeated: BTreeMap<u32, Amendment>,
}

impl Replay {
    /// One that also gets past the entries whose amendments an erasure has repeated.
    pub fn with(repeated: impl IntoIterator<Item = Repeated>) -> Self {
        let amendments = repeated.into_iter().filter_map(|repeated| Some((repeated.entry, repeated.amendment?)));
        Self { revision: None, repeated: amendments.collect() }
    }

    pub fn step(&mut self, entry: &Entry, facts: &Facts) -> serde_json::Result<()> {
        let Some(covers) = facts.covers else {
            // An erasure changes the item, and this one does not say how.
            self.revision.take_if(|_| entry.event == entries::ERASE);
            return Ok(());
        };
        if covers != Covers::Change {
            self.revision = Some(Revision::default());
        }
        let amendment = entry.read_content()?.and_then(|content| content.amendment);
        match (&mut self.revision, amendment.or_else(|| self.repeated.remove(&entry.number))) {
            (Some(revision), Some(amendment)) => revision.amend(amendment),
            _ => self.revision = None,
        }
        Ok(())
    }

    /// Nothing where the history is from before it held content, or where that was erased.
    pub fn revision(&self) -> Option<&Revision> {
        self.revision.as_ref()
    }
}
