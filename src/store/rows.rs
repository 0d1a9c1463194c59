//! The model's types as rows: for each, the columns, how to read them and how to fill them.

use std::sync::Arc;

use super::value::{AsJson, Param, Row, params};
use super::{Result, StoreError};
use crate::model::{
    ChainHead, Counters, Definition, Delegation, DigestEntry, DigestKey, Entry, Fate, File, FileStatus, Grant,
    HeldLine, Item, Lane, Letter, Seen, Sha256, StoredMail, Task, TaskId, TaskState, Timestamp, Token, Work,
};

/// A table with the columns that a row fills, its key first.
pub struct Table {
    pub name: &'static str,
    pub columns: &'static str,
}

impl Table {
    /// For [`super::Sql::bulk`], as are the other statements.
    pub fn insert(&self) -> String {
        format!("INSERT INTO {} ({}) {{rows}}", self.name, self.columns)
    }

    pub fn insert_unless_present(&self) -> String {
        self.insert() + " ON CONFLICT DO NOTHING"
    }

    pub fn insert_or_replace(&self) -> String {
        let (key, changes) = self.changes("excluded");
        format!("{} ON CONFLICT ({key}) DO UPDATE SET {changes}", self.insert())
    }

    fn changes(&self, from: &str) -> (&str, String) {
        let mut columns = self.columns.split(',').map(str::trim);
        let key = columns.next().unwrap_or_default();
        (key, columns.map(|column| format!("{column} = {from}.{column}")).collect::<Vec<_>>().join(", "))
    }
}

pub fn counters(row: &Row) -> Result<Counters> {
    Ok(Counters {
        item: row.get("item")?,
        mail: row.get("mail")?,
        file: row.get("file")?,
        task: row.get("task")?,
        token: row.get("token")?,
        entry: row.get("digest_entry")?,
        transition: row.get("transition")?,
        cause: row.get("cause")?,
    })
}

pub const ITEMS: Table = Table {
    name: "items",
    columns: "id, folder, workflow, definition, state, open, deleted, auto_due, wake_at, wake_after_mail, created, \
              deadline, chain_length, chain_hash, error, submitter, subject, fields, progress, closed",
};
pub const ITEM_TEXTS: Table = Table { name: "item_texts", columns: "id, text" };

/// What [`item`] reads. A listing that shows no text is quicker with `SELECT items.*, '' AS text FROM items`.
pub const SELECT_ITEMS: &str =
    "SELECT items.*, item_texts.text FROM items LEFT JOIN item_texts ON item_texts.id = items.id";

pub fn item(row: &Row) -> Result<Item> {
    Ok(Item {
        id: row.get("id")?,
        folder: row.get("folder")?,
        workflow: row.optional("workflow")?,
        definition: row.optional("definition")?,
        state: row.get("state")?,
        open: row.get("open")?,
        deleted: row.get("deleted")?,
        subject: row.get("subject")?,
        submitter: row.get("submitter")?,
        created: row.get("created")?,
        closed: row.optional("closed")?,
        deadline: row.optional("deadline")?,
        fields: row.json("fields")?,
        error: row.optional("error")?,
        auto_due: row.get("auto_due")?,
        chain: chain_head(row)?,
        text: row.optional("text")?.unwrap_or_default(),
        progress: row.json("progress")?,
    })
}

pub fn chain_head(row: &Row) -> Result<ChainHead> {
    Ok(ChainHead { length: row.get("chain_length")?, hash: row.get("chain_hash")? })
}

pub fn of_item(item: &Item) -> Vec<Param<'_>> {
    let wake = item.wake();
    params![
        item.id,
        &item.folder,
        item.workflow.as_ref(),
        item.definition,
        &item.state,
        item.open,
        item.deleted,
        item.auto_due,
        wake.map(|wake| not_before(wake.at)),
        wake.is_some_and(|wake| wake.clock.waits_for_mail()),
        item.created,
        item.deadline,
        item.chain.length,
        item.chain.hash,
        item.error.as_ref(),
        &item.submitter,
        &item.subject,
        AsJson(&item.fields),
        AsJson(&item.progress),
        item.closed,
    ]
}

/// Rounded up, so that an item is not woken a moment before its clock has run out.
fn not_before(at: Timestamp) -> Timestamp {
    Timestamp::from_microsecond(at.as_microsecond() + i64::from(at.as_nanosecond() % 1000 > 0)).unwrap_or(at)
}

pub const HISTORY: Table =
    Table { name: "history", columns: "item, number, at, event, content_hash, hash, facts, content" };

pub fn entry(row: &Row) -> Result<Entry> {
    Ok(Entry {
        item: row.get("item")?,
        number: row.get("number")?,
        at: row.get("at")?,
        event: row.get("event")?,
        facts: row.get("facts")?,
        content: row.optional("content")?,
        content_hash: row.get("content_hash")?,
        hash: row.get("hash")?,
    })
}

pub fn of_entry(entry: &Entry) -> Vec<Param<'_>> {
    let Entry { item, number, at, event, facts, content, content_hash, hash } = entry;
    params![*item, *number, *at, event, *content_hash, *hash, facts, content.as_ref()]
}

pub const MAILS: Table = Table {
    name: "mails",
    columns: "id, at, source, left_at, sender, proof, seen_key, fingerprint, folder, item, fate, hold, reason, \
              message, subject, people, size, cuts, raw",
};

/// `raw` as it is stored; see [`super::mails`].
pub fn mail(row: &Row) -> Result<StoredMail> {
    Ok(StoredMail {
        id: row.get("id")?,
        at: row.get("at")?,
        source: row.get("source")?,
        left_at: row.optional("left_at")?,
        from: row.optional("sender")?,
        subject: row.get("subject")?,
        proof: row.get("proof")?,
        seen: seen(row)?,
        fate: match row.text("fate")? {
            Some("held") => Fate::Held { why: row.json("hold")?, reason: row.get("reason")?, message: message(row)? },
            Some("refused") => Fate::Refused(row.optional("reason")?.unwrap_or_default()),
            Some("ignored") => Fate::Ignored(row.optional("reason")?.unwrap_or_default()),
            Some("dropped") => Fate::Dropped,
            _ => Fate::Taken,
        },
        raw: row.get("raw")?,
    })
}

pub fn seen(row: &Row) -> Result<Seen> {
    Ok(Seen {
        key: row.get("seen_key")?,
        fingerprint: row.get("fingerprint")?,
        folder: row.optional("folder")?,
        item: row.optional("item")?,
        people: row.json("people")?,
    })
}

/// What [`held_line`] reads.
pub const SELECT_HELD: &str = "SELECT id, at, sender, subject, reason, message FROM mails WHERE fate = 'held'";

pub fn held_line(row: &Row) -> Result<HeldLine> {
    Ok(HeldLine {
        id: row.get("id")?,
        at: row.get("at")?,
        from: row.optional("sender")?,
        subject: row.get("subject")?,
        reason: row.get("reason")?,
        message: message(row)?,
    })
}

/// One that cannot be read is no loss, since `reason` says the same in English.
fn message(row: &Row) -> Result<Option<crate::model::Message>> {
    Ok(row.text("message")?.and_then(|json| serde_json::from_str(json).ok()))
}

/// The columns before `size`.
pub fn of_mail(mail: &StoredMail) -> Vec<Param<'_>> {
    let (hold, message) = match &mail.fate {
        Fate::Held { why, message, .. } => (Some(AsJson(why)), message.as_ref().map(AsJson)),
        _ => (None, None),
    };
    params![
        mail.id,
        mail.at,
        &mail.source,
        mail.left_at.as_ref(),
        mail.from.as_ref(),
        mail.proof,
        mail.seen.key,
        mail.seen.fingerprint,
        mail.seen.folder.as_ref(),
        mail.seen.item,
        mail.fate.name(),
        hold,
        mail.fate.reason(),
        message,
        &mail.subject,
        AsJson(&mail.seen.people),
    ]
}

pub const BLOBS: Table = Table { name: "blobs", columns: "sha256, content" };
pub const FILES: Table = Table {
    name: "files",
    columns: "id, item, name, version, state, family, content_type, size, sha256, replaced, deleted, with_comment, \
              family_key, findings, past_states",
};

pub fn file(row: &Row) -> Result<File> {
    Ok(File {
        id: row.get("id")?,
        item: row.get("item")?,
        name: row.get("name")?,
        version: row.get("version")?,
        state: row.optional("state")?,
        family: row.optional("family")?,
        content_type: row.get("content_type")?,
        size: row.get("size")?,
        sha256: row.get("sha256")?,
        replaced: row.get("replaced")?,
        deleted: row.get("deleted")?,
        with_comment: row.get("with_comment")?,
        findings: row.optional_json("findings")?,
        past_states: row.optional_json("past_states")?.unwrap_or_default(),
    })
}

/// What [`file_status`] reads from `files`. It is [`File::supersedes`] in SQL. A file that was replaced by one outside its
/// family, or by one that is gone, is not the latest either.
pub const FILE_STATUS: &str = "files.*, (
        SELECT 1 FROM files AS newer
        WHERE newer.family_key = files.family_key AND newer.version > files.version AND newer.deleted = 0 AND (
            files.state IS NULL OR newer.state = files.state
            OR replace(newer.past_states, '\"' || files.state || '\"', '') <> newer.past_states
            OR (SELECT open FROM items WHERE items.id = newer.item) = 1
        ) LIMIT 1
    ) IS NULL AND (files.replaced = 0 OR (
        SELECT 1 FROM files AS newer
        WHERE newer.family_key = files.family_key AND newer.version > files.version AND newer.deleted = 0
            AND +newer.item = files.item LIMIT 1
    ) IS NOT NULL) AS latest";

pub fn file_status(row: &Row) -> Result<FileStatus> {
    Ok(FileStatus { file: file(row)?, latest: row.get("latest")? })
}

pub fn of_file(file: &File) -> Vec<Param<'_>> {
    params![
        file.id,
        file.item,
        &file.name,
        file.version,
        file.state.as_ref(),
        file.family.as_ref(),
        &file.content_type,
        file.size,
        file.sha256,
        file.replaced,
        file.deleted,
        file.with_comment,
        file.family.as_deref().map(family_key),
        file.findings.as_ref().map(AsJson),
        past_states(file),
    ]
}

pub fn past_states(file: &File) -> Option<AsJson<&Vec<String>>> {
    (!file.past_states.is_empty()).then_some(AsJson(&file.past_states))
}

pub fn family_key(family: &str) -> Sha256 {
    Sha256::of(family.as_bytes())
}

pub const TOKENS: Table = Table { name: "tokens", columns: "id, secret, recipient, purpose, shown" };

pub fn grant(row: &Row) -> Result<Grant> {
    Ok(Grant {
        token: Token { id: row.get("id")?, secret: row.get("secret")? },
        recipient: row.get("recipient")?,
        purpose: row.json("purpose")?,
        shown: row.json("shown")?,
    })
}

pub fn of_grant(grant: &Grant) -> Vec<Param<'_>> {
    params![grant.token.id, grant.token.secret, &grant.recipient, AsJson(&grant.purpose), AsJson(&grant.shown)]
}

pub const TASKS: Table = Table {
    name: "tasks",
    columns: "id, state, created, due, attempts, claim, cause, ended, lane, kind, name, key, priority, item, next, \
              size, recipient, error, result, work, claimed_until",
};
pub const LETTERS: Table = Table { name: "letters", columns: "id, subject, head, body" };

/// What [`task`] reads.
pub const SELECT_TASKS: &str = "SELECT tasks.*, letters.subject, letters.head, letters.body \
                                FROM tasks LEFT JOIN letters ON letters.id = tasks.id";

/// A task that cannot be read comes as [`Work::Unreadable`], so that it can fail, be cancelled or be retried by itself.
/// Any task but a letter can also be read from `SELECT * FROM tasks`.
pub fn task(row: &Row) -> Result<Task> {
    match readable_task(row) {
        Err(StoreError::Refused(reason)) => unreadable_task(row, reason),
        other => other,
    }
}

fn unreadable_task(row: &Row, reason: String) -> Result<Task> {
    Ok(Task {
        id: row.get("id")?,
        lane: row.get("lane").unwrap_or(Lane::Engine),
        name: row.get("name").unwrap_or_default(),
        key: row.get("key").ok(),
        state: row.get("state").unwrap_or(TaskState::Failed),
        priority: row.get("priority").unwrap_or_default(),
        created: row.get("created").unwrap_or_default(),
        due: row.get("due").unwrap_or_default(),
        attempts: row.get("attempts").unwrap_or_default(),
        claim: row.optional("claim")?,
        item: row.optional("item")?,
        cause: row.optional("cause")?,
        next: row.optional("next")?,
        error: row.get("error").ok(),
        result: None,
        work: Work::Unreadable(reason),
    })
}

fn readable_task(row: &Row) -> Result<Task> {
    let work = match row.optional_json("work")? {
        Some(work) => work,
        None => letter(row)?.map_or(Work::Erased, |letter| Work::Send(Arc::new(letter))),
    };
    Ok(Task {
        id: row.get("id")?,
        lane: row.get("lane")?,
        name: row.get("name")?,
        key: row.optional("key")?,
        state: row.get("state")?,
        priority: row.get("priority")?,
        created: row.get("created")?,
        due: row.get("due")?,
        attempts: row.get("attempts")?,
        claim: row.optional("claim")?,
        item: row.optional("item")?,
        cause: row.optional("cause")?,
        next: row.optional("next")?,
        error: row.optional("error")?,
        result: row.optional_json("result")?,
        work,
    })
}

pub fn letter(row: &Row) -> Result<Option<Letter>> {
    let Some(head) = row.optional_json("head")? else { return Ok(None) };
    let (text, html) = unpack(row.bytes("body")?.unwrap_or_default()).map_err(sqlx::Error::Decode)?;
    Ok(Some(Letter { subject: row.get("subject")?, text, html, ..head }))
}

/// A letter without its subject and bodies.
pub fn head_of_letter(row: &Row) -> Result<Option<Letter>> {
    row.optional_json("head")
}

/// `claimed_until` is stored only if the task is running.
pub fn of_task(task: &Task, claimed_until: Option<Timestamp>) -> Vec<Param<'_>> {
    let (kind, letter) = match &task.work {
        Work::Send(letter) => ("send", Some(letter)),
        Work::Job(_) | Work::Erased | Work::Unreadable(_) => ("job", None),
        Work::CloseDigest { .. } => ("close_digest", None),
        Work::Schedule { .. } => ("schedule", None),
        Work::Poll => ("poll", None),
        Work::Report => ("report", None),
        Work::Chase { .. } => ("chase", None),
    };
    params![
        task.id,
        task.state,
        task.created,
        task.due,
        task.attempts,
        task.claim,
        task.cause,
        task.state.is_finished().then_some(task.created),
        task.lane,
        kind,
        &task.name,
        task.key.as_ref(),
        task.priority,
        task.item,
        task.next,
        letter.map_or(0, |letter| letter.size()),
        letter.map(|letter| &letter.to),
        task.error.as_ref(),
        task.result.as_ref().map(AsJson),
        work_of(task),
        claimed_until.filter(|_| task.state == TaskState::Running),
    ]
}

pub fn work_of(task: &Task) -> Option<AsJson<&Work>> {
    (!matches!(task.work, Work::Send(_) | Work::Unreadable(_))).then_some(AsJson(&task.work))
}

/// The bodies stay out of the JSON: escaping them would take longer than storing them.
pub fn of_letter(id: TaskId, letter: &Letter) -> Vec<Param<'_>> {
    let head = Letter {
        to: letter.to.clone(),
        to_name: letter.to_name.clone(),
        language: letter.language.clone(),
        message_id: letter.message_id.clone(),
        in_reply_to: letter.in_reply_to.clone(),
        references: letter.references.clone(),
        reply_to: letter.reply_to.clone(),
        enclosures: letter.enclosures.clone(),
        standing: letter.standing.clone(),
        subject: String::new(),
        text: String::new(),
        html: String::new(),
        ..*letter
    };
    params![id, &letter.subject, AsJson(head), Param::Bytes(Some(pack(letter).into()))]
}

/// The HTML repeats the text, so compressed together they take less than half the room. Compressing is quicker than
/// writing the bytes that it saves.
fn pack(letter: &Letter) -> Vec<u8> {
    let length = (letter.text.len() as u32).to_le_bytes();
    lz4_flex::block::compress_prepend_size(&[&length, letter.text.as_bytes(), letter.html.as_bytes()].concat())
}

fn unpack(body: &[u8]) -> Result<(String, String), sqlx::error::BoxDynError> {
    let body = lz4_flex::block::decompress_size_prepended(body)?;
    let parts =
        body.split_first_chunk().and_then(|(length, both)| both.split_at_checked(u32::from_le_bytes(*length) as usize));
    let (text, html) = parts.ok_or("a letter's body is cut short")?;
    Ok((str::from_utf8(text)?.to_owned(), str::from_utf8(html)?.to_owned()))
}

pub const DIGEST_ENTRIES: Table =
    Table { name: "digest_entries", columns: "id, digest, recipient, at, cause, item, news" };

pub fn digest_key(row: &Row) -> Result<DigestKey> {
    Ok(DigestKey { digest: row.get("digest")?, recipient: row.get("recipient")? })
}

pub fn digest_entry(row: &Row) -> Result<DigestEntry> {
    Ok(DigestEntry {
        id: row.get("id")?,
        key: digest_key(row)?,
        at: row.get("at")?,
        cause: row.optional("cause")?,
        item: row.optional("item")?,
        news: row.json("news")?,
    })
}

pub fn of_digest_entry(entry: &DigestEntry) -> Vec<Param<'_>> {
    params![entry.id, &entry.key.digest, &entry.key.recipient, entry.at, entry.cause, entry.item, AsJson(&entry.news)]
}

pub const DEFINITIONS: Table = Table { name: "definitions", columns: "hash, name, adhoc, toml, script" };

pub fn definition(row: &Row) -> Result<Definition> {
    Ok(Definition {
        hash: row.get("hash")?,
        name: row.get("name")?,
        toml: row.get("toml")?,
        script: row.optional("script")?,
        adhoc: row.get("adhoc")?,
    })
}

pub fn of_definition(definition: &Definition) -> Vec<Param<'_>> {
    params![definition.hash, &definition.name, definition.adhoc, &definition.toml, definition.script.as_ref()]
}

pub const DELEGATIONS: Table = Table { name: "delegations", columns: "person, delegate, starts, until" };

pub fn delegation(row: &Row) -> Result<Delegation> {
    Ok(Delegation {
        person: row.get("person")?,
        delegate: row.optional("delegate")?,
        from: row.get("starts")?,
        until: row.get("until")?,
    })
}

pub const TALLIES: Table = Table { name: "tallies", columns: "key, since, count" };
