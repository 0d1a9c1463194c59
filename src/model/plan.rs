//! What the engine decided, as rows to write.

use std::sync::Arc;

use super::{
    Attachment, Definition, Delegation, DigestEntry, Entry, EntryId, File, Grant, Item, ItemId, MailId, Original,
    PersonKey, Quotation, Sha256, StoredMail, Tally, Task, TaskChange, Timestamp, Work,
};

/// Declares [`Plan`], with the operations that treat all its lists alike.
macro_rules! plan {
    ($($(#[$doc:meta])* $name:ident: $row:ty,)*) => {
        /// Rows per table, in the order in which they were decided. Where a row is listed twice, the later one holds.
        #[derive(Clone, Debug, Default)]
        pub struct Plan {
            $($(#[$doc])* pub $name: Vec<$row>,)*
        }

        /// How many rows of each kind a plan had at some point.
        #[derive(Clone, Copy, Debug)]
        pub struct PlanLength {
            $(pub $name: usize,)*
        }

        impl Plan {
            pub fn is_empty(&self) -> bool {
                true $(&& self.$name.is_empty())*
            }

            /// Adds a plan that was decided after this one.
            pub fn append(&mut self, mut later: Plan) {
                $(self.$name.append(&mut later.$name);)*
            }

            pub fn length(&self) -> PlanLength {
                PlanLength { $($name: self.$name.len(),)* }
            }

            /// Forgets what was decided since it had this length.
            pub fn rewind(&mut self, length: PlanLength) {
                $(self.$name.truncate(length.$name);)*
            }
        }
    };
}

plan! {
    /// New or changed. An item's id above the counter at the start of the transaction means that it is new,
    /// and so it is for `mails` and `files`.
    items: Arc<Item>,
    history: Entry,
    /// New or changed.
    mails: Arc<StoredMail>,
    /// Those of them that have a [`super::Seen::overflow_key`], each after the key of its Message-ID.
    overflow: (i64, MailId),
    /// Bytes to store, unless they already are.
    blobs: Attachment,
    /// Stored texts of items that letters enclose as files, each with its hash. The store copies them to its blobs.
    enclosed_texts: EnclosedText,
    /// New, or changed in `state`, `replaced` or `deleted`. A blob that only deleted files refer to is erased.
    files: File,
    tokens: Arc<Grant>,
    /// New ones. Those without a key are written before `task_changes`, those with one after.
    tasks: Arc<Task>,
    task_changes: TaskChange,
    /// What the new letters show of items and mails other than the one item that a task names.
    quotations: Quotation,
    /// What received mail may quote of other items than its own.
    replies: (MailId, Original),
    digest_entries: DigestEntry,
    /// Entries that have left or no longer matter.
    used_entries: EntryId,
    /// To store, unless they already are.
    definitions: Arc<Definition>,
    /// Each replaces that person's earlier one.
    delegations: Delegation,
    /// After `delegations` are written, all that are over by this time are deleted.
    delegations_over_by: Timestamp,
    tallies: (String, Tally),
    keyed_posts: super::KeyedPost,
    /// Those who are new on it.
    roster: PersonKey,
    /// See [`super::Roster::reviewed`].
    reviewed_people: i64,
    /// Items whose content is erased after all the rest is written: history, mail, files, letters, digest entries,
    /// unfinished tasks, and what other letters and mails quote of them.
    /// What the same plan queues for them (a `delete` rule's mail and jobs) goes ahead.
    erased: ItemId,
    /// The mails that an erased item shared with others. Each goes with the last of them.
    erased_mails: MailId,
}

/// An item's long text that a letter encloses as a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EnclosedText {
    pub item: ItemId,
    pub sha256: Sha256,
    pub size: usize,
}

impl Plan {
    /// About how many bytes it holds in the rows that can be large.
    pub fn size(&self) -> usize {
        let letter_size = |task: &Arc<Task>| match &task.work {
            Work::Send(letter) => letter.size(),
            _ => 0,
        };
        self.items.iter().map(|item| item.text.len()).sum::<usize>()
            + self.mails.iter().map(|mail| mail.raw.len()).sum::<usize>()
            + self.blobs.iter().map(|blob| blob.content.len()).sum::<usize>()
            + self.enclosed_texts.iter().map(|text| text.size).sum::<usize>()
            + self.tasks.iter().map(letter_size).sum::<usize>()
    }
}
