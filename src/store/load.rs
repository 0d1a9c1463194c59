//! Fills a snapshot: one statement for all needs of a kind.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use super::rows::{self, SELECT_HELD, SELECT_TASKS};
use super::sql::Sql;
use super::texts::read_item;
use super::value::{Param, Row, params};
use super::{Result, Store, Tx, mails};
use crate::model::{
    Address, DigestKey, DigestSummary, Entry, Item, ItemId, LISTED_AT_MOST, Need, Overview, Seen, Sha256, Snapshot,
    Tally,
};

/// The keys of one kind of need that the snapshot lacks, each once.
macro_rules! lacking {
    ($needs:expr, $kind:path, $known:expr) => {{
        let mut keys = Vec::new();
        for need in $needs {
            if let $kind(key) = need
                && !$known.contains_key(key)
            {
                keys.push(key.clone());
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }};
}

impl Tx {
    /// Adds what is needed to the snapshot, and replaces nothing that is there.
    pub async fn load(&mut self, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
        let ids = lacking!(needs, Need::Item, snapshot.items);
        self.recall_items(&ids).await?;
        snapshot.items.extend(ids.into_iter().map(|id| (id, self.items.get(&id).cloned())));
        load_mail(&mut self.sql, needs, snapshot).await?;
        load_files(&mut self.sql, needs, snapshot).await?;
        load_tasks(&mut self.sql, needs, snapshot).await?;
        load_people(&mut self.sql, needs, snapshot).await?;
        super::keyed_posts::load(&mut self.sql, needs, snapshot).await?;
        self.load_roster(needs, snapshot).await?;
        super::likeness::load(&mut self.sql, needs, snapshot).await?;
        load_site(&mut self.sql, needs, snapshot).await?;
        self.load_lists(needs, snapshot).await
    }

    /// The lists of items that become one letter. An item that cannot be read is left out, so that it does not keep
    /// the others from being sent.
    async fn load_lists(&mut self, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
        let people = lacking!(needs, Need::WaitingFor, snapshot.waiting);
        let query = "SELECT person, item FROM waiting WHERE person = ANY($1) ORDER BY person, item";
        let read = |row: &Row| Ok((row.get::<Address>("person")?, row.get::<ItemId>("item")?));
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (person, item) in find(&mut self.sql, query, Param::list(&people), read).await? {
            waiting.entry(person).or_default().push(item);
        }
        for person in people {
            let items = self.readable_items(waiting.remove(&person).unwrap_or_default()).await?;
            snapshot.waiting.insert(person, items.into());
        }
        for folder in lacking!(needs, Need::OpenIn, snapshot.open_in) {
            let query = "SELECT id FROM items WHERE deleted = 0 AND open = 1 AND folder = $1 ORDER BY id LIMIT $2";
            let items = self.sql.ids(query, params![&folder, LISTED_AT_MOST + 1]).await?;
            snapshot.open_in.insert(folder, self.readable_items(items).await?.into());
        }
        for person in lacking!(needs, Need::OpenOf, snapshot.open_of) {
            let query = "SELECT id FROM items WHERE deleted = 0 AND open = 1 AND submitter = $1 ORDER BY id LIMIT $2";
            let items = self.sql.ids(query, params![&person, LISTED_AT_MOST + 1]).await?;
            snapshot.open_of.insert(person, self.readable_items(items).await?.into());
        }
        for search in lacking!(needs, Need::Found, snapshot.found) {
            let items = self.find_items(&search).await?;
            snapshot.found.insert(search, items.into());
        }
        for key in lacking!(needs, Need::DigestEntries, snapshot.digest_entries) {
            let query = "SELECT * FROM digest_entries WHERE digest = $1 AND recipient = $2 ORDER BY id";
            let which = params![&key.digest, &key.recipient];
            let mut entries = self.sql.all_readable("digest_entries", query, which, rows::digest_entry).await?;
            let items: BTreeSet<_> = entries.iter().filter_map(|entry| entry.item).collect();
            let readable = self.readable_items(items.into_iter().collect()).await?;
            entries.retain(|entry| entry.item.is_none_or(|item| readable.binary_search(&item).is_ok()));
            snapshot.digest_entries.insert(key, entries.into());
        }
        Ok(())
    }

    /// Leaves out those whose row cannot be read. The rest are remembered, since the engine asks for them next.
    async fn readable_items(&mut self, mut ids: Vec<ItemId>) -> Result<Vec<ItemId>> {
        let unknown = Param::list(ids.iter().copied().filter(|id| !self.items.contains_key(id)));
        let (query, cuts, unreadable) = (self.items_query(), self.cuts_texts, self.sql.unreadable.clone());
        let read =
            |row: &Row| Ok((row.get::<ItemId>("id")?, unreadable.pass_over("items", row, read_item(row, cuts))?));
        for (id, item) in find(&mut self.sql, &query, unknown, read).await? {
            match item {
                Some(item) => drop(self.items.insert(id, Arc::new(item))),
                None => ids.retain(|other| *other != id),
            }
        }
        Ok(ids)
    }

    /// Makes sure that `self.items` has those of these items that are stored.
    pub(super) async fn recall_items(&mut self, ids: &[ItemId]) -> Result<()> {
        let unknown: Vec<_> = ids.iter().copied().filter(|id| !self.items.contains_key(id)).collect();
        let (query, cuts) = (self.items_query(), self.cuts_texts);
        let items: Vec<Item> = find(&mut self.sql, &query, Param::list(unknown), |row| read_item(row, cuts)).await?;
        self.items.extend(items.into_iter().map(|item| (item.id, Arc::new(item))));
        Ok(())
    }
}

impl Store {
    /// A snapshot to look at, without waiting for the writer.
    pub async fn snapshot(&self, needs: &[Need]) -> Result<Snapshot> {
        let mut tx = self.transaction(self.read_consistently().await?).await?;
        let mut snapshot = Snapshot { counters: tx.counters, ..Snapshot::default() };
        tx.load(needs, &mut snapshot).await?;
        Ok(snapshot)
    }

    /// An item's audit trail, oldest first.
    pub async fn history(&self, item: ItemId) -> Result<Vec<Entry>> {
        self.read()
            .await?
            .all("SELECT * FROM history WHERE item = $1 ORDER BY number", params![item], rows::entry)
            .await
    }

    /// The bytes under those of these hashes that are still stored.
    pub async fn blobs(&self, hashes: &[Sha256]) -> Result<HashMap<Sha256, Arc<[u8]>>> {
        if hashes.is_empty() {
            return Ok(HashMap::new());
        }
        blobs(&mut self.read().await?, hashes).await
    }

    /// The state of the whole site.
    pub async fn overview(&self) -> Result<Overview> {
        overview(&mut self.read().await?).await
    }
}

pub(super) async fn blobs(sql: &mut Sql, hashes: &[Sha256]) -> Result<HashMap<Sha256, Arc<[u8]>>> {
    let query = "WITH wanted (sha256) AS ({rows}) SELECT * FROM blobs WHERE sha256 IN (SELECT sha256 FROM wanted)";
    let found = sql.bulk_query(query, hashes.iter().map(|&hash| params![hash]).collect()).await?;
    found.into_iter().map(|row| Ok((row.get("sha256")?, row.get("content")?))).collect()
}

async fn load_mail(sql: &mut Sql, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
    let ids = lacking!(needs, Need::Token, snapshot.tokens);
    let grants = find(sql, "SELECT * FROM tokens WHERE id = ANY($1)", Param::list(ids.clone()), rows::grant).await?;
    fill(&mut snapshot.tokens, ids, grants.into_iter().map(|grant| (grant.token.id, Some(Arc::new(grant)))));

    let keys = lacking!(needs, Need::Seen, snapshot.seen);
    let query = "SELECT seen_key, fingerprint, folder, item, people FROM mails WHERE seen_key = ANY($1) AND id IN (
                     SELECT mail FROM seen_lately WHERE key = ANY($1) UNION ALL SELECT mail FROM seen WHERE key = ANY($1)
                 ) ORDER BY id";
    let seen = find(sql, query, Param::list(keys.clone()), rows::seen).await?;
    fill(&mut snapshot.seen, keys, grouped(seen, |seen| seen.key));

    let keys = lacking!(needs, Need::Overflow, snapshot.overflow);
    let query =
        "SELECT seen.key, seen_key, fingerprint, folder, item, people FROM seen JOIN mails ON mails.id = seen.mail
                 WHERE seen.key = ANY($1) ORDER BY seen.key, seen.mail";
    let listed = |row: &Row| Ok((!row.get::<i64>("key")?, rows::seen(row)?));
    let listed = find(sql, query, Param::list(keys.iter().map(|key| !key)), listed).await?;
    snapshot.overflow.extend(keys.into_iter().map(|key| (key, Vec::new())));
    // A mail that was erased has lost its key.
    for (key, seen) in listed.into_iter().filter(|(key, seen)| seen.key == Seen::overflow_key(*key, seen.fingerprint)) {
        snapshot.overflow.entry(key).or_default().push(seen);
    }

    let ids = lacking!(needs, Need::Mail, snapshot.mails);
    let mails = mails::load(sql, ids.clone()).await?;
    fill(&mut snapshot.mails, ids, mails.into_iter().map(|mail| (mail.id, Some(Arc::new(mail)))));

    let ids = lacking!(needs, Need::HeldLine, snapshot.held_lines);
    if !ids.is_empty() {
        let query = format!("{SELECT_HELD} AND id = ANY($1)");
        let lines = sql.all_readable("mails", &query, params![Param::list(ids.clone())], rows::held_line).await?;
        fill(&mut snapshot.held_lines, ids, lines.into_iter().map(|line| (line.id, Some(line))));
    }
    Ok(())
}

async fn load_files(sql: &mut Sql, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
    let items = lacking!(needs, Need::FilesOf, snapshot.item_files);
    let query = "SELECT * FROM files WHERE item = ANY($1) ORDER BY item, id";
    let mut files = find(sql, query, Param::list(items.clone()), rows::file).await?;
    // A file that was loaded by itself may have been moved since, and that may not be written yet.
    for file in &mut files {
        snapshot.files.get(&file.id).into_iter().flatten().for_each(|status| file.clone_from(&status.file));
    }
    let by_item = grouped(files, |file| file.item).map(|(item, files)| (item, Arc::new(files)));
    fill(&mut snapshot.item_files, items, by_item);

    let ids = lacking!(needs, Need::File, snapshot.files);
    let query = format!("SELECT {} FROM files WHERE id = ANY($1)", rows::FILE_STATUS);
    let files = find(sql, &query, Param::list(ids.clone()), rows::file_status).await?;
    fill(&mut snapshot.files, ids, files.into_iter().map(|status| (status.file.id, Some(Arc::new(status)))));

    let families = lacking!(needs, Need::Version, snapshot.versions);
    let query = "WITH wanted (place, key) AS ({rows})
                 SELECT place, coalesce((SELECT max(version) FROM files WHERE family_key = wanted.key), 0) AS version
                 FROM wanted";
    let wanted = families.iter().enumerate().map(|(place, family)| params![place, rows::family_key(family)]).collect();
    for row in sql.bulk_query(query, wanted).await? {
        snapshot.versions.insert(families[row.get::<usize>("place")?].clone(), row.get("version")?);
    }
    Ok(())
}

async fn load_tasks(sql: &mut Sql, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
    let ids = lacking!(needs, Need::Task, snapshot.tasks);
    let query = format!("{SELECT_TASKS} WHERE tasks.id = ANY($1)");
    let tasks = find(sql, &query, Param::list(ids.clone()), rows::task).await?;
    fill(&mut snapshot.tasks, ids, tasks.into_iter().map(|task| (task.id, Some(Arc::new(task)))));

    let keys = lacking!(needs, Need::KeyedTask, snapshot.keyed_tasks);
    let query = "SELECT key, id FROM tasks WHERE key = ANY($1) AND key IS NOT NULL AND ended IS NULL";
    let found = find(sql, query, Param::list(&keys), |row| Ok((row.get("key")?, row.optional("id")?))).await?;
    fill(&mut snapshot.keyed_tasks, keys, found);

    let keys = lacking!(needs, Need::DigestSummary, snapshot.digest_summaries);
    let own = "digest_entries AS e WHERE e.digest = wanted.digest AND e.recipient = wanted.recipient";
    let unfinished_jobs = "SELECT 1 FROM tasks WHERE kind = 'job' AND ended IS NULL";
    // The outer EXISTS saves going through the entries when the site has no unfinished jobs at all. The inner test is
    // a plain subquery, because PostgreSQL turns an EXISTS into a join that takes minutes when its statistics are stale.
    let query = format!(
        "WITH wanted (digest, recipient) AS ({{rows}})
         SELECT digest, recipient,
             (SELECT at FROM {own} ORDER BY id LIMIT 1) AS first,
             (SELECT at FROM {own} ORDER BY id DESC LIMIT 1) AS last,
             EXISTS ({unfinished_jobs}) AND (
                 SELECT 1 FROM {own} AND ({unfinished_jobs} AND tasks.cause = e.cause LIMIT 1) = 1
                 ORDER BY id DESC LIMIT 1
             ) IS NOT NULL AS jobs_pending
         FROM wanted"
    );
    for row in sql.bulk_query(&query, digest_keys(&keys)).await? {
        let (times, jobs_pending) = (row.optional("first")?.zip(row.optional("last")?), row.get("jobs_pending")?);
        let summary = times.map(|(first, last)| DigestSummary { first, last, jobs_pending });
        snapshot.digest_summaries.insert(rows::digest_key(&row)?, summary);
    }
    Ok(())
}

fn digest_keys(keys: &[DigestKey]) -> Vec<Vec<Param<'_>>> {
    keys.iter().map(|key| params![&key.digest, &key.recipient]).collect()
}

async fn load_people(sql: &mut Sql, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
    let keys = lacking!(needs, Need::Tally, snapshot.tallies);
    let tally = |row: &Row| Ok((row.get("key")?, Some(Tally { since: row.get("since")?, count: row.get("count")? })));
    let found = find(sql, "SELECT * FROM tallies WHERE key = ANY($1)", Param::list(&keys), tally).await?;
    fill(&mut snapshot.tallies, keys, found);

    if snapshot.delegations.is_none() && needs.contains(&Need::Delegations) {
        let all = sql.all_readable("delegations", "SELECT * FROM delegations", vec![], rows::delegation).await?;
        snapshot.delegations = Some(Arc::new(all.into_iter().map(|away| (away.person.clone(), away)).collect()));
    }
    Ok(())
}

async fn load_site(sql: &mut Sql, needs: &[Need], snapshot: &mut Snapshot) -> Result<()> {
    for hash in lacking!(needs, Need::Definition, snapshot.definitions) {
        let mut found = sql.all("SELECT * FROM definitions WHERE hash = $1", params![hash], rows::definition).await?;
        snapshot.definitions.insert(hash, found.pop().map(Arc::new));
    }
    if snapshot.overview.is_none() && needs.contains(&Need::Overview) {
        snapshot.overview = Some(Arc::new(overview(sql).await?));
    }
    Ok(())
}

async fn overview(sql: &mut Sql) -> Result<Overview> {
    let tasks = "SELECT count(*) FROM tasks WHERE state <> 'done' AND state";
    let query = format!(
        "SELECT (SELECT count(*) FROM items WHERE deleted = 0 AND open = 1) AS open_items,
                (SELECT count(*) FROM items WHERE error IS NOT NULL AND +deleted = 0) AS items_in_error,
                (SELECT count(*) FROM mails WHERE fate = 'held') AS held,
                ({tasks} IN ('pending', 'waiting', 'running') AND lane = 'mail') AS outbox_pending,
                ({tasks} IN ('pending', 'waiting', 'running') AND kind = 'job') AS jobs_pending,
                ({tasks} = 'failed' AND kind = 'job') AS jobs_failed"
    );
    let counts = sql.one(&query, vec![]).await?;
    let mailbox = |row: &Row| Ok((row.get("name")?, row.optional("last_poll")?));
    let newest_held = format!("{SELECT_HELD} ORDER BY id DESC LIMIT $1");
    Ok(Overview {
        open_items: counts.get("open_items")?,
        items_in_error: counts.get("items_in_error")?,
        held: counts.get("held")?,
        outbox_pending: counts.get("outbox_pending")?,
        jobs_pending: counts.get("jobs_pending")?,
        jobs_failed: counts.get("jobs_failed")?,
        mailboxes: sql
            .all_readable(
                "sources",
                "SELECT name, last_poll FROM sources WHERE in_use = 1 AND junk = 0 ORDER BY name",
                vec![],
                mailbox,
            )
            .await?,
        held_mail: sql.all_readable("mails", &newest_held, params![LISTED_AT_MOST], rows::held_line).await?,
    })
}

/// The rows of a query about a list of keys. An empty list costs no statement.
async fn find<T>(sql: &mut Sql, query: &str, keys: Param<'_>, read: impl Fn(&Row) -> Result<T>) -> Result<Vec<T>> {
    match &keys {
        Param::Ints(keys) if keys.is_empty() => Ok(Vec::new()),
        Param::Texts(keys) if keys.is_empty() => Ok(Vec::new()),
        _ => sql.all(query, vec![keys], read).await,
    }
}

/// Enters what was found, and "nothing" under the other keys.
fn fill<K: Eq + Hash, V: Default>(known: &mut HashMap<K, V>, keys: Vec<K>, found: impl IntoIterator<Item = (K, V)>) {
    known.extend(keys.into_iter().map(|key| (key, V::default())));
    known.extend(found);
}

fn grouped<K: Eq + Hash, T, List: From<Vec<T>>>(rows: Vec<T>, key: fn(&T) -> K) -> impl Iterator<Item = (K, List)> {
    let mut groups = HashMap::<K, Vec<T>>::new();
    rows.into_iter().for_each(|row| groups.entry(key(&row)).or_default().push(row));
    groups.into_iter().map(|(key, rows)| (key, rows.into()))
}
