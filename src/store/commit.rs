//! Writes a plan: a few multi-row statements per table, and none for a table that it leaves alone.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::likeness::MarkChanges;
use super::mails::NewFiles;
use super::rows::{self, Table};
use super::value::{AsJson, Param, params};
use super::{Result, SourceUpdate, Tx, search, sources};
use crate::model::{Address, Attachment, Counters, File, Item, Plan, StoredMail, Task, TaskChange, Work};

/// After this many mails, their keys move to the large index; see the schema.
const SEEN_LATELY: i64 = 16_384;

impl Tx {
    /// Writes the plan and moves the sources on, all or nothing. [`super::StoreError::Stale`] if one of the sources
    /// is no longer ours.
    pub async fn commit(mut self, plan: &Plan, counters: &Counters, sources: &[SourceUpdate]) -> Result<()> {
        for update in sources {
            sources::save(&mut self.sql, update).await?;
        }
        let erased_words = if plan.erased.is_empty() { Vec::new() } else { self.words_of_erased(plan).await? };
        // This goes first, since the same plan may delete the item, and with it the text.
        self.copy_texts_to_blobs(&plan.enclosed_texts).await?;
        self.write_items(&plan.items).await?;
        self.write_history(&plan.history).await?;
        let files = latest(&plan.files, |file| file.id);
        self.write_mails(&plan.mails, NewFiles::of(&files, &plan.blobs)).await?;
        // Mail that has overflowed is listed under its Message-ID's key with all bits flipped.
        let overflow = plan.overflow.iter().map(|&(key, mail)| params![!key, mail]).collect();
        self.sql.bulk("INSERT INTO seen (key, mail) {rows} ON CONFLICT DO NOTHING", overflow).await?;
        self.write_files(files, &plan.blobs).await?;
        self.sql.bulk(&rows::TOKENS.insert(), each(&plan.tokens, |grant| rows::of_grant(grant))).await?;
        self.write_tasks(plan).await?;
        self.write_quotations(plan).await?;
        self.write_small_tables(plan).await?;
        if !plan.erased.is_empty() {
            self.erase_items(plan, &erased_words).await?;
        }
        self.write_counters(counters).await?;
        // Other processes are woken only for what may give them work, which a letter that has left does not.
        let rescheduled = plan.task_changes.iter().any(|change| matches!(change, TaskChange::Updated(_)));
        self.has_news |= rescheduled || !plan.tasks.is_empty() || !plan.items.is_empty();
        let store = self.store.clone();
        self.finish().await.inspect(|()| store.fold_log_when_due(plan.size()))
    }

    /// Inserts the rows whose id is above `stored`, and replaces the others.
    async fn put(&mut self, table: &Table, stored: i64, rows: Vec<Vec<Param<'_>>>) -> Result<()> {
        let (new, changed): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row[0].int() > Some(stored));
        if !changed.is_empty() {
            self.sql.bulk(&table.insert_or_replace(), changed).await?;
        }
        self.sql.bulk(&table.insert(), new).await
    }

    pub(super) async fn write_items(&mut self, items: &[Arc<Item>]) -> Result<()> {
        let items = latest(items, |item| item.id);
        let changed: Vec<_> = items.iter().map(|item| item.id).filter(|id| id.0 <= self.counters.item).collect();
        self.recall_items(&changed).await?;
        let (mut texts, mut reworded) = (Vec::new(), Vec::new());
        let (mut asked, mut answered) = (Vec::new(), Vec::new());
        let mut marks = MarkChanges::default();
        for &item in &items {
            let before = self.items.insert(item.id, item.clone());
            let is_cut = item.progress.text_is_cut;
            if !is_cut && before.as_ref().map_or("", |before| &before.text) != &*item.text {
                texts.push(params![item.id, &*item.text]);
            }
            if item.id.0 <= self.counters.item && !before.as_ref().is_some_and(|before| search::are_alike(before, item))
            {
                reworded.push(item.id);
            }
            marks.note(before.as_deref(), item);
            let waited: BTreeSet<_> = before.iter().flat_map(|before| before.waiting_for()).collect();
            let waits: BTreeSet<_> = item.waiting_for().into_iter().collect();
            let row = |person: &Address| params![person.to_string(), item.id];
            asked.extend(waits.difference(&waited).map(row));
            answered.extend(waited.difference(&waits).map(row));
        }
        self.put(&rows::ITEMS, self.counters.item, each(items, |item| rows::of_item(item))).await?;
        self.put(&rows::ITEM_TEXTS, self.counters.item, texts).await?;
        search::index_again(&mut self.sql, reworded).await?;
        marks.write(&mut self.sql).await?;
        let delete = "WITH gone (person, item) AS ({rows})
                      DELETE FROM waiting WHERE (person, item) IN (SELECT person, item FROM gone)";
        self.sql.bulk(delete, answered).await?;
        self.sql.bulk("INSERT INTO waiting (person, item) {rows}", asked).await
    }

    async fn write_mails(&mut self, mails: &[Arc<StoredMail>], files: NewFiles<'_>) -> Result<()> {
        let mails = latest(mails, |mail| mail.id);
        let keys = mails.iter().map(|mail| params![mail.seen.key, mail.id]).collect();
        self.sql.bulk("INSERT INTO seen_lately (key, mail) {rows} ON CONFLICT DO NOTHING", keys).await?;
        if mails.last().is_some_and(|newest| newest.id.0 / SEEN_LATELY > self.counters.mail / SEEN_LATELY) {
            let move_keys = "INSERT INTO seen (key, mail) SELECT key, mail FROM seen_lately WHERE true ORDER BY key
                          ON CONFLICT DO NOTHING";
            self.sql.execute(move_keys, vec![]).await?;
            self.sql.execute("DELETE FROM seen_lately", vec![]).await?;
        }
        self.put(&rows::MAILS, self.counters.mail, mails.into_iter().map(|mail| files.row_of(mail)).collect()).await
    }

    async fn write_files(&mut self, files: Vec<&File>, blobs: &[Attachment]) -> Result<()> {
        let blobs = each(latest(blobs, |blob| blob.sha256), |blob| params![blob.sha256, &*blob.content]);
        self.sql.bulk(&rows::BLOBS.insert_unless_present(), blobs).await?;
        let (items, hashes) = files.iter().filter(|file| file.deleted).map(|file| (file.item, file.sha256)).unzip();
        // A file that only changes its state is updated in place. Replacing its row would also rewrite its entries in
        // two indexes of hashes, which lie on random pages.
        let (moved, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.id.0 <= self.counters.file && !file.deleted);
        let update = "WITH new (id, state, replaced, past_states) AS ({rows})
                      UPDATE files SET state = new.state, replaced = new.replaced, past_states = new.past_states
                      FROM new WHERE files.id = new.id";
        self.sql
            .bulk(
                update,
                each(moved, |file| params![file.id, file.state.as_ref(), file.replaced, rows::past_states(file)]),
            )
            .await?;
        self.put(&rows::FILES, self.counters.file, each(others, rows::of_file)).await?;
        self.make_mails_whole(items).await?;
        self.erase_unused_blobs(hashes).await
    }

    async fn write_tasks(&mut self, plan: &Plan) -> Result<()> {
        // An update replaces the whole task, so of the partial changes only those after its last update still matter.
        let (mut updated, mut partial) = (BTreeMap::new(), HashMap::<_, Vec<_>>::new());
        for change in &plan.task_changes {
            match change {
                TaskChange::Updated(task) => {
                    updated.insert(task.id, &**task);
                    partial.remove(&task.id);
                }
                TaskChange::Sent { id, .. } | TaskChange::Withdrawn(id) => partial.entry(*id).or_default().push(change),
            }
        }
        let (mut sent, mut withdrawn) = (Vec::new(), Vec::new());
        for change in partial.into_values().flatten() {
            match change {
                TaskChange::Sent { id, claim, reply, at } => sent.push(params![*id, *claim, AsJson(reply), *at]),
                TaskChange::Withdrawn(id) => withdrawn.push(*id),
                TaskChange::Updated(_) => {}
            }
        }
        sent.sort_unstable_by_key(|row| row[0].int());
        let (mut plain, mut keyed, mut letters) = (Vec::new(), Vec::new(), Vec::new());
        for task in latest(&plan.tasks, |task| task.id) {
            if let Work::Send(letter) = &task.work {
                letters.push(rows::of_letter(task.id, letter));
            }
            let list = if task.key.is_some() { &mut keyed } else { &mut plain };
            list.push(rows::of_task(updated.remove(&task.id).unwrap_or(task), self.claimed_until));
        }

        self.sql.bulk(&rows::TASKS.insert(), plain).await?;
        self.sql.bulk(&rows::LETTERS.insert(), letters).await?;
        self.update_tasks(updated.into_values().collect()).await?;
        let done = "WITH sent (id, claim, reply, at) AS ({rows})
                    UPDATE tasks SET state = 'done', attempts = attempts + 1, claim = NULL, ended = {now},
                                     claimed_until = NULL, error = NULL, result = sent.reply, due = sent.at
                    FROM sent WHERE tasks.id = sent.id AND tasks.claim = sent.claim";
        self.sql.bulk(done, sent).await?;
        if !withdrawn.is_empty() {
            // The `|| ''` keeps SQLite from going through all pending tasks by their index, instead of by these ids.
            let cancel =
                "UPDATE tasks SET state = 'cancelled', ended = {now} WHERE id = ANY($1) AND state || '' = 'pending'";
            self.sql.execute(cancel, vec![Param::list(withdrawn)]).await?;
        }
        self.sql.bulk(&rows::TASKS.insert_unless_present(), keyed).await
    }

    async fn update_tasks(&mut self, tasks: Vec<&Task>) -> Result<()> {
        let update = "WITH new (id, state, finished, created, due, attempts, claim, cause, error, result, work, lane) AS ({rows})
                      UPDATE tasks SET state = new.state, created = new.created, due = new.due, attempts = new.attempts,
                                       claim = new.claim, cause = new.cause, error = new.error, result = new.result,
                                       ended = CASE WHEN new.finished = 1 THEN {now} END,
                                       work = coalesce(new.work, tasks.work), lane = new.lane
                      FROM new WHERE tasks.id = new.id";
        // Only one unfinished task may have a key. So those that finish go first, and free theirs for a retried one.
        let (finished, unfinished): (Vec<_>, Vec<_>) = tasks.into_iter().partition(|task| task.state.is_finished());
        for tasks in [finished, unfinished] {
            self.sql.bulk(update, each(tasks, update_of)).await?;
        }
        Ok(())
    }

    async fn write_small_tables(&mut self, plan: &Plan) -> Result<()> {
        self.sql.bulk(&rows::DIGEST_ENTRIES.insert(), each(&plan.digest_entries, rows::of_digest_entry)).await?;
        if !plan.used_entries.is_empty() {
            let ids = Param::list(plan.used_entries.clone());
            self.sql.execute("DELETE FROM digest_entries WHERE id = ANY($1)", vec![ids]).await?;
        }
        let definitions = each(latest(&plan.definitions, |known| known.hash), |known| rows::of_definition(known));
        self.sql.bulk(&rows::DEFINITIONS.insert_unless_present(), definitions).await?;
        let delegations = each(latest(&plan.delegations, |away| away.person.clone()), |away| {
            params![&away.person, away.delegate.as_ref(), away.from, away.until]
        });
        self.sql.bulk(&rows::DELEGATIONS.insert_or_replace(), delegations).await?;
        if let Some(&time) = plan.delegations_over_by.last() {
            self.sql.execute("DELETE FROM delegations WHERE until <= $1", params![time]).await?;
        }
        super::keyed_posts::write(&mut self.sql, &plan.keyed_posts).await?;
        self.write_roster(plan).await?;
        let tallies =
            each(latest(&plan.tallies, |(key, _)| key), |(key, tally)| params![key, tally.since, tally.count]);
        self.sql.bulk(&rows::TALLIES.insert_or_replace(), tallies).await
    }

    pub(super) async fn write_counters(&mut self, counters: &Counters) -> Result<()> {
        if *counters != self.counters {
            let Counters { item, mail, file, task, token, entry, transition, cause } = *counters;
            let update = "UPDATE counters SET item = $1, mail = $2, file = $3, task = $4, token = $5,
                                              digest_entry = $6, transition = $7, cause = $8";
            self.sql.execute(update, params![item, mail, file, task, token, entry, transition, cause]).await?;
            self.counters = *counters;
        }
        Ok(())
    }
}

fn update_of(task: &Task) -> Vec<Param<'_>> {
    params![
        task.id,
        task.state,
        task.state.is_finished(),
        task.created,
        task.due,
        task.attempts,
        task.claim,
        task.cause,
        task.error.as_ref(),
        task.result.as_ref().map(AsJson),
        rows::work_of(task),
        task.lane,
    ]
}

/// The last row under each key, in the order of the keys.
fn latest<'a, T, K: Ord>(rows: &'a [T], key: fn(&'a T) -> K) -> Vec<&'a T> {
    let mut by_key = BTreeMap::new();
    by_key.extend(rows.iter().map(|row| (key(row), row)));
    by_key.into_values().collect()
}

fn each<'a, T: 'a>(rows: impl IntoIterator<Item = &'a T>, fill: fn(&'a T) -> Vec<Param<'a>>) -> Vec<Vec<Param<'a>>> {
    rows.into_iter().map(fill).collect()
}
