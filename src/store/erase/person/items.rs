//! Erases a person from items, with their history and files. Each item gets an `erase` entry that accounts for it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures_util::TryStreamExt;

use super::Erased;
use super::find::Found;
use crate::model::*;
use crate::store::audit::verify_items;
use crate::store::erase::edits::ERASED;
use crate::store::value::{Param, params};
use crate::store::{Result, Tx, rows};

/// What one item's history has lost.
#[derive(Default)]
struct Blanked {
    numbers: Vec<u32>,
    /// What was not theirs in those entries, which the `erase` entry says again.
    repeated: Vec<Repeated>,
    /// Other people's words, as an `erase` entry of version 0.1 repeated them.
    remarks: Vec<Remark>,
}

/// The entries whose comment is a person's own words, or says whom an ask was passed to.
const REPEATED: [&str; 7] = [
    entries::ANSWER,
    events::RECEIVE,
    entries::NOTE,
    entries::REPLY,
    entries::QUESTION,
    entries::DELEGATE,
    entries::REASSIGN,
];

/// Gives the blobs of the files that were erased.
pub(super) async fn erase(
    tx: &mut Tx,
    ids: &[ItemId],
    found: &Found<'_>,
    now: Timestamp,
    erased: &mut Erased,
) -> Result<BTreeSet<Sha256>> {
    // The `erase` entry records the item anew, which must not make one that was tampered with look sound.
    let faulty: BTreeSet<_> = verify_items(&mut tx.sql, ids).await?.faults.iter().map(|fault| fault.item).collect();
    let files =
        tx.sql.all("SELECT * FROM files WHERE item = ANY($1)", vec![Param::list(ids.to_vec())], rows::file).await?;
    tx.recall_items(ids).await?;
    // What a job has made of their item is about them too.
    let is_of_job =
        |file: &File| tx.items.get(&file.item).is_some_and(|item| item.progress.files_of_jobs.contains(file.id.0));
    let of_jobs: BTreeSet<_> = files.iter().filter(|file| is_of_job(file)).map(|file| file.id).collect();
    let is_theirs = |file: &&File| match file.with_comment && !of_jobs.contains(&file.id) {
        true => found.files.contains(&file.id) || found.attachments.contains(&(file.item, file.sha256)),
        false => found.own.contains(&file.item),
    };
    let theirs: Vec<_> = files.iter().filter(is_theirs).collect();
    let mut blanked = blank_history(tx, ids, found, &theirs.iter().map(|file| file.id).collect()).await?;
    // Other people's mail on these items may have had the same bytes cut out of it.
    tx.make_mails_whole(theirs.iter().map(|file| file.item).collect()).await?;
    let blobs = tx.erase_files("id = ANY($1)", vec![Param::list(theirs.iter().map(|file| file.id))]).await?;

    let mut remaining_files = BTreeMap::<ItemId, ChangeTracker>::new();
    for file in files.iter().filter(|file| !file.deleted && !is_theirs(file)) {
        // The last pass of the erasure gives the file this name.
        let file = File { name: found.identity.without(&file.name), ..file.clone() };
        remaining_files.entry(file.item).or_default().note_file(&file);
    }

    tx.items.clear();
    tx.recall_items(ids).await?;
    let (mut items, mut records, mut closed_children) = (Vec::new(), Vec::new(), Vec::new());
    for before in ids.iter().filter_map(|id| tx.items.get(id)) {
        let mut item = without_them(before, found)?;
        let Blanked { numbers, repeated, remarks } = blanked.remove(&item.id).unwrap_or_default();
        erased.entries += numbers.len();
        if found.own.contains(&item.id) {
            erased.submitted += 1;
        } else {
            erased.other_items += 1;
        }
        let mut facts = Facts { revision: item.progress.revision, erased: Some(numbers), ..Facts::default() };
        facts.proof = Some("command line".into());
        if item.open != before.open {
            item.closed = Some(now);
            facts.from = Some(before.state.clone());
            facts.to = Some(item.state.clone());
            erased.cancelled.push(item.id);
            closed_children.extend(item.progress.parent.map(|parent| (parent, item.id)));
        }
        let event = Event { answers: remarks, ..Event::named(entries::ERASE) };
        facts.covers = faulty.contains(&item.id).then_some(Covers::Mismatch);
        let mut content = remaining_files.remove(&item.id).unwrap_or_default();
        records.push(Entry::record_repeating(&mut item, &mut content, now, facts, event, repeated));
        items.push(Arc::new(item));
    }
    tx.write_items(&items).await?;
    tx.write_history(&records).await?;
    for (parent, child) in closed_children {
        tell_parent(tx, parent, child).await?;
    }
    Ok(blobs)
}

/// An entry's content is hashed, so it cannot be edited: it is kept or lost as a whole.
async fn blank_history(
    tx: &mut Tx,
    ids: &[ItemId],
    found: &Found<'_>,
    files: &BTreeSet<FileId>,
) -> Result<BTreeMap<ItemId, Blanked>> {
    let query = "SELECT * FROM history WHERE item = ANY($1) AND content IS NOT NULL ORDER BY item, number";
    let mut stream = tx.sql.stream(query, vec![Param::list(ids.to_vec())]);
    let (mut blanked, mut keys) = (BTreeMap::<ItemId, Blanked>::new(), Vec::new());
    while let Some(row) = stream.try_next().await? {
        let entry = rows::entry(&row)?;
        let content = entry.read_content().ok().flatten().unwrap_or_default();
        if !must_go(&entry, &content, found, files)? {
            continue;
        }
        keys.push(params![entry.item, entry.number]);
        let lost = blanked.entry(entry.item).or_default();
        lost.numbers.push(entry.number);
        let Content { event, amendment, repeated, .. } = content;
        if entry.event == entries::ERASE {
            let of_others = event.answers.iter().filter(|remark| !found.subject.is(&remark.by));
            lost.remarks.extend(found.identity.without_in(&Vec::from_iter(of_others.cloned()))?);
        }
        for whole in repeated.into_iter().chain([Repeated { entry: entry.number, event: Some(event), amendment }]) {
            lost.repeated.extend(what_is_not_theirs(whole, entry.item, found, files)?);
        }
    }
    drop(stream);
    let blank = "WITH gone (item, number) AS ({rows}) UPDATE history SET content = NULL FROM gone
                 WHERE history.item = gone.item AND history.number = gone.number";
    tx.sql.bulk(blank, keys).await?;
    Ok(blanked)
}

/// `files` are the person's.
fn must_go(entry: &Entry, content: &Content, found: &Found<'_>, files: &BTreeSet<FileId>) -> Result<bool> {
    let text = entry.content.as_deref().unwrap_or_default();
    let Content { event, amendment, .. } = content;
    if found.identity.are_in(text) || amendment.iter().flat_map(|it| &it.files).any(|file| files.contains(&file.id)) {
        return Ok(true);
    }
    if found.own.contains(&entry.item) {
        // Why an answer did not count, or a mail bounced, may be told with the item's content.
        let is_ours = [entries::NOT_COUNTED, entries::REFUSED, events::BOUNCE].contains(&entry.event.as_str());
        let is_anothers_word = event.by.is_some() && event.changes.is_empty() && amendment.is_none() && !is_ours;
        return Ok(entry.event != entries::ERASE && !is_anothers_word);
    }
    // A script may have copied their words into a note or a field.
    let mut content: Json = serde_json::from_str(text).unwrap_or_default();
    Ok(found.distinct_words_on(entry.item)?.remove_from_json(&mut content))
}

fn what_is_not_theirs(
    whole: Repeated,
    item: ItemId,
    found: &Found<'_>,
    files: &BTreeSet<FileId>,
) -> Result<Option<Repeated>> {
    let event = whole.event.filter(|event| is_anothers(event, found)).map(|event| {
        let Event { name, by, on_behalf_of, comment, .. } = event;
        Event { name, by, on_behalf_of, comment, ..Event::default() }
    });
    // Without it, nobody could tell any more what the others were asked about.
    let mut amendment = whole.amendment.filter(|_| !found.own.contains(&item));
    if let Some(amendment) = &mut amendment {
        amendment.fields = found.words_on([item])?.without_in_fields(&amendment.fields)?;
        amendment.files.retain(|file| !files.contains(&file.id));
    }
    let has_any = event.is_some() || amendment.is_some();
    has_any.then(|| found.identity.without_in(&Repeated { entry: whole.entry, event, amendment })).transpose()
}

fn is_anothers(event: &Event, found: &Found<'_>) -> bool {
    match &event.by {
        Some(by) => REPEATED.contains(&event.name.as_str()) && !found.subject.is(by),
        None => event.name == entries::ASK,
    }
}

fn without_them(item: &Item, found: &Found<'_>) -> Result<Item> {
    let mut item = item.clone();
    for remark in item.progress.remarks.iter_mut().filter(|remark| found.subject.is(&remark.by)) {
        remark.comment.clear();
    }
    if found.own.contains(&item.id) {
        item.subject = ERASED.into();
        item.text = Arc::default();
        item.fields.clear();
        item.error = None;
        item.auto_due = false;
        let progress = &mut item.progress;
        progress.thread = None;
        progress.failed = None;
        progress.likeness = Likeness::default();
        progress.ask = None;
        progress.auto_retry = None;
        // This keeps the engine from writing to the stand-in.
        progress.from_machine = true;
        if item.open {
            // There is nothing left to decide on.
            item.open = false;
            item.state = CANCELLED_STATE.into();
        }
    }
    let (identity, words) = (&found.identity, found.distinct_words_on(item.id)?);
    Ok(Item {
        fields: words.without_in_fields(&item.fields)?,
        subject: identity.without(&item.subject),
        text: identity.without(&item.text).into(),
        submitter: identity.without_in(&item.submitter)?,
        error: item.error.as_deref().map(|error| words.without(error)),
        progress: words.without_in(&item.progress)?,
        ..item
    })
}

/// A parent whose children are all closed is due at once, so the engine then raises `children_done` on it.
async fn tell_parent(tx: &mut Tx, parent: ItemId, child: ItemId) -> Result<()> {
    tx.recall_items(&[parent]).await?;
    let Some(mut parent) = tx.items.get(&parent).cloned() else { return Ok(()) };
    for known in Arc::make_mut(&mut parent).progress.children.iter_mut().filter(|known| known.id == child) {
        known.open = false;
        known.state = CANCELLED_STATE.into();
    }
    tx.write_items(&[parent]).await
}
