//! Erases a person: first finds what they wrote and where they appear, then takes it out in one transaction.
//!
//! Their addresses and full name are looked for everywhere. Their words are looked for only where the person
//! appears too, since somebody else may well have written the same.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures_util::TryStreamExt;
use serde::Serialize;

use super::traces::{ERASED, Traces};
use crate::model::{
    Address, CANCELLED_STATE, Entry, Event, Facts, Item, ItemId, Mail, Sha256, Timestamp, Value, entries, random_bytes,
};
use crate::store::rows::{self, SELECT_ITEMS};
use crate::store::value::{Param, params};
use crate::store::{Progress, Result, Store, Tx};

/// Shorter lines of a comment, or of a mail's text, are too common to be taken for this person's.
const SHORTEST_COMMENT: usize = 12;
const SHORTEST_LINE: usize = 30;
/// In mail that we wrote, where nothing of anybody else's is at stake.
const SHORTEST_IN_LETTERS: usize = 4;
const STEPS: u64 = 6;

/// Whom to erase.
pub struct Subject<'a> {
    /// With their aliases.
    pub addresses: Vec<Address>,
    pub name: Option<String>,
    /// Decodes a raw mail, in which encodings may hide them.
    pub read: &'a (dyn Fn(&[u8]) -> Option<Mail> + Sync),
}

/// How an erasure ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Erasure {
    Done(Erased),
    /// Nothing was erased, because the open asks of these items still need the person's answer.
    Awaited(Vec<ItemId>),
}

/// How much was erased.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Erased {
    /// The items that they submitted.
    pub submitted: usize,
    /// Those of them that were open, and are now cancelled.
    pub cancelled: Vec<ItemId>,
    /// The other items in which they appeared.
    pub other_items: usize,
    pub entries: usize,
    pub received_mails: usize,
    pub sent_mails: usize,
    /// The stored workflows that named them.
    pub workflows: Vec<String>,
}

/// What the first pass finds.
#[derive(Default)]
pub(super) struct Found {
    pub own: BTreeSet<ItemId>,
    /// With their own.
    pub items: BTreeSet<ItemId>,
    pub attachments: BTreeSet<Sha256>,
    awaited: Vec<ItemId>,
    phrases: BTreeSet<String>,
    short_phrases: BTreeSet<String>,
}

/// Everything that the second pass goes by.
pub(super) struct Search<'a> {
    pub subject: &'a Subject<'a>,
    pub found: Found,
    /// Addresses and the full name.
    pub identity: Traces,
    /// Those and what they wrote.
    pub words: Traces,
    /// Those and their short comments.
    pub all_words: Traces,
}

impl Store {
    /// Erases the person from all rows. [`Store::purge`] then removes the bytes from the disk.
    pub async fn erase_person(&self, subject: &Subject<'_>, now: Timestamp, progress: Progress<'_>) -> Result<Erasure> {
        // Each erased person has a stand-in of their own, so that two of them still count as two in a quorum.
        let stand_in = format!("erased-{}@erased.invalid", hex::encode(random_bytes::<4>()));
        let stand_in = Address::parse(&stand_in).expect("this is an address");
        // One word, such as Mark or May, does not tell that a text is about this person.
        let full_name = subject.name.as_ref().filter(|name| name.trim().contains(' ') || !name.is_ascii());
        let identity = Traces::new(&subject.addresses, full_name, &stand_in)?;

        let mut tx = self.begin().await?;
        tx.sql.take_time().await?;
        let mut found = Found::default();
        found.phrases.extend(subject.name.clone());
        tx.find_in_items(subject, &identity, &mut found).await?;
        if !found.awaited.is_empty() {
            return Ok(Erasure::Awaited(found.awaited));
        }
        progress(1, STEPS);
        tx.find_in_history(subject, &identity, &mut found).await?;
        tx.find_in_their_mail(subject, &mut found).await?;
        progress(2, STEPS);

        let words = Traces::new(&subject.addresses, &found.phrases, &stand_in)?;
        let all_words = Traces::new(&subject.addresses, found.phrases.union(&found.short_phrases), &stand_in)?;
        let search = Search { subject, found, identity, words, all_words };
        let mut erased = Erased::default();
        let items: Vec<_> = search.found.items.iter().copied().collect();
        for items in items.chunks(1000) {
            tx.erase_from_items(items, &search, now, &mut erased).await?;
        }
        progress(3, STEPS);
        let quotable = tx.erase_from_tasks(&search, &mut erased).await?;
        progress(4, STEPS);
        tx.erase_from_mails(&search, &quotable, &mut erased).await?;
        progress(5, STEPS);
        tx.erase_from_the_rest(&search, &mut erased).await?;
        tx.finish().await?;
        Ok(Erasure::Done(erased))
    }
}

impl Subject<'_> {
    pub(super) fn is(&self, address: &Address) -> bool {
        self.addresses.contains(address)
    }

    /// Also if their turn has not come yet.
    fn is_awaited_by(&self, item: &Item) -> bool {
        item.open_ask().is_some_and(|ask| {
            let mut seats = ask.open_groups().into_iter().flat_map(|place| &ask.groups[place].seats);
            seats.any(|seat| seat.answer.is_none() && self.is(seat.holder()))
        })
    }
}

impl Found {
    pub(super) fn note_comment(&mut self, comment: &str) {
        for line in comment.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_IN_LETTERS) {
            let list = if line.len() >= SHORTEST_COMMENT { &mut self.phrases } else { &mut self.short_phrases };
            list.insert(line.to_owned());
        }
    }

    pub(super) fn note_text(&mut self, text: &str) {
        self.phrases.extend(text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE).map(str::to_owned));
    }

    pub(super) fn note_name(&mut self, name: Option<String>) {
        self.phrases.extend(name.filter(|name| name.len() > 2 && !name.contains('@')));
    }
}

impl Tx {
    async fn find_in_items(&mut self, subject: &Subject<'_>, identity: &Traces, found: &mut Found) -> Result<()> {
        let mut stream = self.sql.stream(SELECT_ITEMS, vec![]);
        while let Some(row) = stream.try_next().await? {
            let text = |column| row.text(column).ok().flatten().unwrap_or_default();
            let in_text = ["submitter", "subject", "text", "error"].into_iter().any(|name| identity.are_in(text(name)));
            if !in_text && !identity.are_in_json(text("fields")) && !identity.are_in_json(text("progress")) {
                continue;
            }
            let item = rows::item(&row)?;
            found.items.insert(item.id);
            for remark in item.progress.remarks.iter().filter(|remark| subject.is(&remark.by)) {
                found.note_comment(&remark.comment);
            }
            if subject.is(&item.submitter) {
                found.own.insert(item.id);
                found.note_comment(&item.subject);
                found.note_text(&item.text);
                for value in item.fields.values().filter(|value| matches!(value, Value::Text(_))) {
                    found.note_text(&value.to_string());
                }
            } else if subject.is_awaited_by(&item) {
                found.awaited.push(item.id);
            }
        }
        found.awaited.sort_unstable();
        Ok(())
    }

    async fn find_in_history(&mut self, subject: &Subject<'_>, identity: &Traces, found: &mut Found) -> Result<()> {
        let mut stream = self.sql.stream("SELECT * FROM history WHERE content IS NOT NULL", vec![]);
        while let Some(row) = stream.try_next().await? {
            if identity.are_in_json(row.text("content")?.unwrap_or_default()) {
                let entry = rows::entry(&row)?;
                found.items.insert(entry.item);
                let event = entry.read_event().ok().flatten().unwrap_or_default();
                if event.by.is_some_and(|by| subject.is(&by)) {
                    found.note_comment(&event.comment);
                    found.note_text(&event.text);
                }
            }
        }
        Ok(())
    }

    async fn erase_from_items(
        &mut self,
        ids: &[ItemId],
        search: &Search<'_>,
        now: Timestamp,
        erased: &mut Erased,
    ) -> Result<()> {
        let query = "SELECT * FROM history WHERE item = ANY($1) AND content IS NOT NULL ORDER BY item, number";
        let mut stream = self.sql.stream(query, vec![Param::list(ids.to_vec())]);
        let mut blanked = BTreeMap::<ItemId, Vec<u32>>::new();
        while let Some(row) = stream.try_next().await? {
            let entry = rows::entry(&row)?;
            // On their own items, all but what other people said.
            let anothers_word = |event: Event| event.by.is_some() && event.changes.is_empty();
            if search.words.are_in_json(entry.content.as_deref().unwrap_or_default())
                || (search.found.own.contains(&entry.item)
                    && entry.event != entries::ERASE
                    && !entry.read_event().ok().flatten().is_some_and(anothers_word))
            {
                blanked.entry(entry.item).or_default().push(entry.number);
            }
        }
        drop(stream);
        let blank = "WITH gone (item, number) AS ({rows})
                     UPDATE history SET content = NULL FROM gone WHERE history.item = gone.item AND history.number = gone.number";
        let mut gone = Vec::new();
        for (&item, numbers) in &blanked {
            gone.extend(numbers.iter().map(|&number| params![item, number]));
        }
        erased.entries += gone.len();
        self.sql.bulk(blank, gone).await?;

        self.items.clear();
        self.recall_items(ids).await?;
        let (mut items, mut records) = (Vec::new(), Vec::new());
        for before in ids.iter().filter_map(|id| self.items.get(id)) {
            let mut item = search.without_them(before)?;
            let mut facts = Facts { revision: item.progress.revision, ..Facts::default() };
            facts.erased = Some(blanked.remove(&item.id).unwrap_or_default());
            facts.proof = Some("command line".into());
            if search.found.own.contains(&item.id) {
                erased.submitted += 1;
            } else {
                erased.other_items += 1;
            }
            if item.open != before.open {
                (facts.from, facts.to) = (Some(before.state.clone()), Some(item.state.clone()));
                erased.cancelled.push(item.id);
            }
            records.push(Entry::append(&mut item.chain, item.id, now, &facts, Event::named(entries::ERASE)));
            items.push(Arc::new(item));
        }
        self.write_items(&items).await?;
        self.sql.bulk(&rows::HISTORY.insert(), records.iter().map(rows::of_entry).collect()).await?;

        let files = self
            .sql
            .all("SELECT * FROM files WHERE item = ANY($1)", vec![Param::list(ids.to_vec())], rows::file)
            .await?;
        let theirs = files.into_iter().filter(|file| {
            search.found.own.contains(&file.item)
                || (file.with_comment && search.found.attachments.contains(&file.sha256))
        });
        let theirs = Param::list(theirs.map(|file| file.id));
        self.erase_files("id = ANY($1)", vec![theirs]).await
    }
}

impl Search<'_> {
    fn without_them(&self, item: &Item) -> Result<Item> {
        let mut item = item.clone();
        for remark in item.progress.remarks.iter_mut().filter(|remark| self.subject.is(&remark.by)).map(Arc::make_mut) {
            remark.comment.clear();
        }
        if self.found.own.contains(&item.id) {
            (item.subject, item.text, item.fields, item.error) =
                (ERASED.into(), Arc::default(), Default::default(), None);
            let progress = &mut item.progress;
            (progress.thread, progress.failed, progress.ask, progress.auto_retry) = (None, None, None, None);
            // Nobody is to write to the stand-in.
            (progress.from_machine, item.auto_due) = (true, false);
            if item.open {
                // There is nothing left to decide on.
                (item.open, item.state) = (false, CANCELLED_STATE.into());
            }
        }
        Ok(Item {
            subject: self.words.without(&item.subject),
            text: self.words.without(&item.text).into(),
            error: item.error.as_deref().map(|error| self.words.without(error)),
            submitter: self.identity.without_in(&item.submitter)?,
            fields: self.fields_without_them(&item)?,
            progress: self.words.without_in(&item.progress)?,
            ..item
        })
    }

    fn fields_without_them(&self, item: &Item) -> Result<crate::model::Fields> {
        let clean = |(name, value): (&String, &Value)| {
            let value = match value {
                Value::Text(_) | Value::People(_) => self.words.without_in(value)?,
                other => other.clone(),
            };
            Ok((name.clone(), value))
        };
        item.fields.iter().map(clean).collect()
    }
}
