//! The first pass of erasing a person, which changes nothing: what is theirs, and where do they appear?

use std::collections::{BTreeMap, BTreeSet};

use futures_util::TryStreamExt;

use super::Subject;
use super::kept::{Kept, KeptUntil};
use crate::model::{Address, FileId, Item, ItemId, MailId, Sha256};
use crate::store::erase::items::words_of;
use crate::store::erase::received;
use crate::store::erase::traces::{SHORTEST_DISTINCT, Traces};
use crate::store::rows::{self, SELECT_ITEMS};
use crate::store::value::{Param, params};
use crate::store::{Result, StoreError, Tx, mails};

pub(super) struct Found<'a> {
    pub subject: &'a Subject,
    /// Their addresses and full name.
    pub identity: Traces,
    /// The items that they submitted.
    pub own: BTreeSet<ItemId>,
    /// All items in which they appear, their own included.
    pub items: BTreeSet<ItemId>,
    /// The items whose open ask still needs their answer.
    pub awaited: Vec<ItemId>,
    /// What has to stay. None of it is in the other lists.
    pub kept: Kept,
    /// The mails that they sent.
    pub mails: BTreeSet<MailId>,
    /// The files that those mails brought to each item.
    pub attachments: BTreeSet<(ItemId, Sha256)>,
    /// The files that came with their comments.
    pub files: BTreeSet<FileId>,
    /// The content of their own items, and the subjects of their mail that started none.
    pub submitted: Vec<String>,
    /// For each item of somebody else's, the lines that they wrote there and that nobody else did.
    said: BTreeMap<ItemId, BTreeSet<String>>,
}

impl<'a> Found<'a> {
    pub fn new(subject: &'a Subject) -> Result<Self> {
        Ok(Self {
            subject,
            identity: subject.identity()?,
            own: BTreeSet::new(),
            items: BTreeSet::new(),
            awaited: Vec::new(),
            kept: Kept::default(),
            mails: BTreeSet::new(),
            attachments: BTreeSet::new(),
            files: BTreeSet::new(),
            submitted: Vec::new(),
            said: BTreeMap::new(),
        })
    }

    /// Their identity, and what they wrote on these items. For letters and for a script's data.
    pub fn words_on(&self, items: impl IntoIterator<Item = ItemId>) -> Result<Traces> {
        let lines = items.into_iter().filter_map(|item| self.said.get(&item)).flatten();
        self.identity.with_lines_of(lines.map(String::as_str))
    }

    /// The same without short lines, which could equal a word that the engine depends on, such as a state's name.
    pub fn distinct_words_on(&self, item: ItemId) -> Result<Traces> {
        let lines = self.said.get(&item).into_iter().flatten().filter(|line| line.len() >= SHORTEST_DISTINCT);
        self.identity.with_lines_of(lines.map(String::as_str))
    }

    pub fn items_with_words(&self) -> Vec<ItemId> {
        self.said.keys().copied().collect()
    }

    pub async fn search_items(&mut self, tx: &mut Tx, kept_until: Option<KeptUntil<'_>>) -> Result<()> {
        let mut stream = tx.sql.stream(SELECT_ITEMS, vec![]);
        while let Some(row) = stream.try_next().await? {
            if let Some(kept_until) = kept_until
                && matches!(row.get("open"), Ok(false))
                && let Ok(item) = rows::item(&row)
                && let Some(until) = kept_until(&item)
            {
                self.kept.add(&item, until);
            }
            let mentions = |column| row.text(column).ok().flatten().is_some_and(|text| self.identity.are_in(text));
            if !["submitter", "subject", "text", "error", "fields", "progress"].into_iter().any(mentions) {
                continue;
            }
            let id: ItemId = row.get("id")?;
            if self.kept.spares(id) {
                continue;
            }
            let unreadable =
                |error| StoreError::Unusable(format!("nothing was erased, since #{id} names them and {error}"));
            let item = rows::item(&row).map_err(unreadable)?;
            self.items.insert(id);
            if self.subject.is(&item.submitter) {
                self.own.insert(id);
                self.submitted.extend(words_of(&item));
            } else if self.is_awaited_by(&item) {
                self.awaited.push(id);
            }
            for remark in item.progress.remarks.iter().filter(|remark| self.subject.is(&remark.by)) {
                self.note(id, &remark.comment);
                self.files.extend(&remark.files);
            }
        }
        drop(stream);
        self.awaited.sort_unstable();
        self.submitted.extend(tx.file_names(&Vec::from_iter(self.own.clone())).await?);
        Ok(())
    }

    pub async fn search_their_mail(&mut self, tx: &mut Tx) -> Result<()> {
        let mut stream = tx.sql.stream("SELECT id, item, sender FROM mails WHERE sender IS NOT NULL", vec![]);
        while let Some(row) = stream.try_next().await? {
            if row.get::<Address>("sender").is_ok_and(|sender| self.subject.is(&sender)) {
                let (mail, item) = (row.get("id")?, row.optional("item")?);
                if !item.is_some_and(|item| self.kept.spares(item)) && !self.kept.has_mail(mail, item) {
                    self.mails.insert(mail);
                }
            }
        }
        drop(stream);
        for id in self.mails.clone() {
            // One that cannot be loaded is erased all the same.
            let Some(stored) = mails::load_if_readable(&mut tx.sql, id).await? else { continue };
            let Some(item) = stored.seen.item else {
                self.submitted.push(stored.subject);
                continue;
            };
            self.items.insert(item);
            if let Some(mail) = received::read(&stored.raw) {
                self.note(item, &mail.text.spoken);
                for file in &mail.attachments {
                    self.attachments.insert((item, file.sha256));
                    self.note(item, &file.name);
                }
            }
        }
        Ok(())
    }

    pub async fn search_history(&mut self, tx: &mut Tx) -> Result<()> {
        let mut stream = tx.sql.stream("SELECT * FROM history WHERE content IS NOT NULL", vec![]);
        while let Some(row) = stream.try_next().await? {
            if self.identity.are_in(row.text("content")?.unwrap_or_default()) && !self.kept.spares(row.get("item")?) {
                let entry = rows::entry(&row)?;
                self.items.insert(entry.item);
                let event = entry.read_event().ok().flatten().unwrap_or_default();
                if event.by.is_some_and(|by| self.subject.is(&by)) {
                    self.note(entry.item, &event.comment);
                }
            }
        }
        drop(stream);
        for item in self.items_with_words() {
            let others = self.words_of_others(tx, item).await?;
            if let Some(lines) = self.said.get_mut(&item) {
                lines.retain(|line| !others.contains(&line.to_lowercase()));
            }
        }
        Ok(())
    }

    /// All that the item's other people and its workflow have said, in lower case.
    async fn words_of_others(&self, tx: &mut Tx, id: ItemId) -> Result<String> {
        let mut words = Vec::new();
        for item in tx.sql.all(&format!("{SELECT_ITEMS} WHERE items.id = $1"), params![id], rows::item).await? {
            let others = item.progress.remarks.iter().filter(|remark| !self.subject.is(&remark.by));
            words.extend(others.map(|remark| remark.comment.clone()));
            words.extend([item.subject, item.text.to_string(), item.state]);
        }
        let files = "SELECT name AS id FROM files WHERE item = ANY($1) AND with_comment = 0";
        words.extend(tx.sql.ids::<String>(files, vec![Param::list([id])]).await?);
        for entry in tx.sql.all("SELECT * FROM history WHERE item = $1", params![id], rows::entry).await? {
            let event = entry.read_event().ok().flatten().unwrap_or_default();
            if event.by.is_some_and(|by| !self.subject.is(&by)) {
                words.extend([event.comment, event.text]);
            }
            // The facts name the states and choices, which letters show and offer as buttons.
            words.push(entry.facts);
        }
        Ok(words.join("\n").to_lowercase())
    }

    fn note(&mut self, item: ItemId, text: &str) {
        if !self.own.contains(&item) {
            self.said.entry(item).or_default().extend(text.lines().map(|line| line.trim().to_owned()));
        }
    }

    /// Also if their turn has not come yet.
    fn is_awaited_by(&self, item: &Item) -> bool {
        item.open_ask().is_some_and(|ask| {
            let mut seats = ask.open_groups().into_iter().flat_map(|place| ask.groups[place].seats());
            seats.any(|seat| seat.answer.is_none() && self.subject.is(seat.holder()))
        })
    }
}
