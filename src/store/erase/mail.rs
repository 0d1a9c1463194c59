//! Erases a person from what lies around the items: received and sent mail, jobs, digests and the small tables.
//!
//! Mail that has done its work loses all its bytes. Mail that is still to be sent or released loses only the person.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::TryStreamExt;

use super::items::NO_FILE;
use super::person::{Erased, Found, Search, Subject};
use super::traces::{ERASED, Traces};
use crate::model::{Fate, ItemId, Letter, MailId, Sha256, StoredMail, Task, Token, TokenId, Work};
use crate::store::copy::LARGE_ROW;
use crate::store::rows::{self, SELECT_TASKS};
use crate::store::value::{AsJson, Param, params};
use crate::store::{Result, Tx, mails};

/// Text columns that may name somebody in passing, by table and key.
const IN_PASSING: [(&str, &str, &str); 8] = [
    ("tokens", "id", "recipient"),
    ("tokens", "id", "purpose"),
    ("files", "id", "name"),
    ("files", "id", "family"),
    ("sources", "name", "error"),
    ("sources", "name", "mark"),
    ("pauses", "what", "reason"),
    ("definitions", "hash", "script"),
];

impl Search<'_> {
    fn is_own(&self, item: Option<ItemId>) -> bool {
        item.is_some_and(|item| self.found.own.contains(&item))
    }

    /// `words` for what belongs to an item in which they appear, or to none; else only their identity.
    fn traces<'t>(&'t self, item: Option<ItemId>, words: &'t Traces) -> &'t Traces {
        if item.is_none_or(|item| self.found.items.contains(&item)) { words } else { &self.identity }
    }

    fn is_decoded_in(&self, raw: &[u8], traces: &Traces) -> bool {
        (self.subject.read)(raw).is_some_and(|mail| {
            [&mail.subject, &mail.text.new, &mail.text.forwarded].into_iter().any(|text| traces.are_in(text))
        })
    }
}

impl Tx {
    /// The ids of some mails, in lists that are small enough to load at once.
    async fn mail_batches(&mut self, which: &str, params: Vec<Param<'_>>) -> Result<Vec<Vec<MailId>>> {
        let query = format!("SELECT id, size FROM mails {which}");
        let (mut batches, mut bytes) = (Vec::<Vec<_>>::new(), 0);
        for (id, size) in self.sql.all(&query, params, |row| Ok((row.get("id")?, row.get::<usize>("size")?))).await? {
            bytes += size + 500;
            match batches.last_mut().filter(|_| bytes <= 8 * LARGE_ROW) {
                Some(batch) => batch.push(id),
                None => {
                    batches.push(vec![id]);
                    bytes = size;
                }
            }
        }
        Ok(batches)
    }

    pub(super) async fn find_in_their_mail(&mut self, subject: &Subject<'_>, found: &mut Found) -> Result<()> {
        for batch in self.mail_batches("WHERE sender = ANY($1)", vec![Param::list(&subject.addresses)]).await? {
            for stored in mails::load(&mut self.sql, batch).await? {
                found.items.extend(stored.seen.item);
                if stored.seen.item.is_none() && stored.fate != Fate::Taken {
                    // Alerts about held mail quote its subject.
                    found.note_comment(&stored.subject);
                }
                if let Some(mail) = (subject.read)(&stored.raw) {
                    found.note_name(mail.from_name);
                    found.note_text(&mail.text.spoken);
                    found.attachments.extend(mail.attachments.iter().map(|file| file.sha256));
                }
            }
        }
        Ok(())
    }

    /// Gives the tokens of the letters that showed the person: a reply to one of them quotes it.
    pub(super) async fn erase_from_tasks(
        &mut self,
        search: &Search<'_>,
        erased: &mut Erased,
    ) -> Result<HashSet<TokenId>> {
        let (mut whole, mut cleaned, mut quotable) = (Vec::new(), Vec::new(), HashSet::new());
        let mut stream = self.sql.stream(SELECT_TASKS, vec![]);
        while let Some(row) = stream.try_next().await? {
            let (task, text) = (rows::task(&row)?, |column| row.text(column).ok().flatten().unwrap_or_default());
            let (traces, for_them) = match &task.work {
                Work::Send(letter) if task.item.is_some() => {
                    (search.traces(task.item, &search.all_words), search.subject.is(&letter.to))
                }
                Work::Send(letter) => (&search.words, search.subject.is(&letter.to)),
                Work::CloseDigest { recipient } => (&search.identity, search.subject.is(recipient)),
                _ => (search.traces(task.item, &search.words), false),
            };
            let theirs = for_them || (search.is_own(task.item) && task.work != Work::Erased);
            let bodies = if let Work::Send(letter) = &task.work { [&*letter.text, &letter.html] } else { [""; 2] };
            if !theirs
                && !bodies.into_iter().chain(["subject", "error"].map(text)).any(|text| traces.are_in(text))
                && !["head", "work", "result"].into_iter().any(|column| traces.are_in_json(text(column)))
            {
                continue;
            }
            if let Work::Send(letter) = &task.work {
                quotable.insert(letter.token.id);
                erased.sent_mails += 1;
            }
            if theirs || (task.state.is_finished() && matches!(task.work, Work::Send(_))) {
                whole.push(task.id);
            } else {
                cleaned.push(task_without(task, traces)?);
            }
        }
        drop(stream);
        // What they enclosed stays, since a letter to somebody else may share it.
        self.erase_tasks(whole).await?;

        let (mut tasks, mut letters) = (Vec::new(), Vec::new());
        for task in &cleaned {
            tasks.push(params![task.id, task.error.as_ref(), task.result.as_ref().map(AsJson), rows::work_of(task)]);
            if let Work::Send(letter) = &task.work {
                letters.push(rows::of_letter(task.id, letter));
            }
        }
        let update = "WITH new (id, error, result, work) AS ({rows})
                      UPDATE tasks SET error = new.error, result = new.result, work = new.work FROM new WHERE tasks.id = new.id";
        self.sql.bulk(update, tasks).await?;
        self.sql.bulk(&rows::LETTERS.insert_or_replace(), letters).await?;

        // The lists that went along with digests. They keep their place, so that their letters still find them.
        let lists = format!("SELECT sha256 AS id FROM blobs WHERE {NO_FILE}");
        for hash in self.sql.ids::<Sha256>(&lists, vec![]).await? {
            let row = self.sql.one("SELECT content FROM blobs WHERE sha256 = $1", params![hash]).await?;
            if let Some(content) = row.bytes("content")?.filter(|content| search.words.are_in(content)) {
                let clean = search.words.without_in_bytes(content);
                self.sql.execute("UPDATE blobs SET content = $2 WHERE sha256 = $1", params![hash, clean]).await?;
            }
        }
        Ok(quotable)
    }

    pub(super) async fn erase_from_mails(
        &mut self,
        search: &Search<'_>,
        quotable: &HashSet<TokenId>,
        erased: &mut Erased,
    ) -> Result<()> {
        for batch in self.mail_batches("", vec![]).await? {
            let (mut theirs, mut cleaned) = (Vec::new(), Vec::new());
            for mail in mails::load(&mut self.sql, batch).await? {
                if mail.from.as_ref().is_some_and(|from| search.subject.is(from)) {
                    theirs.push(mail.id);
                } else {
                    cleaned.extend(mail_without(mail, search, quotable)?);
                }
            }
            erased.received_mails += theirs.len() + cleaned.len();
            if !theirs.is_empty() {
                self.erase_mails("id = ANY($1)", vec![Param::list(theirs)]).await?;
            }
            self.sql.bulk(&rows::MAILS.insert_or_replace(), cleaned.iter().map(mails::whole_row).collect()).await?;
        }
        Ok(())
    }

    pub(super) async fn erase_from_the_rest(&mut self, search: &Search<'_>, erased: &mut Erased) -> Result<()> {
        let them = || Param::list(&search.subject.addresses);
        let own = Param::list(search.found.own.clone());
        let delete = "DELETE FROM digest_entries WHERE recipient = ANY($1) OR item = ANY($2)";
        self.sql.execute(delete, vec![them(), own]).await?;
        self.sql.execute("DELETE FROM delegations WHERE person = ANY($1) OR delegate = ANY($1)", vec![them()]).await?;
        let mut keys = self.sql.ids::<String>("SELECT key AS id FROM tallies", vec![]).await?;
        keys.retain(|key| search.identity.are_in(key));
        self.sql.execute("DELETE FROM tallies WHERE key = ANY($1)", vec![Param::list(keys)]).await?;

        let mut cleaned = Vec::new();
        for mut entry in self.sql.all("SELECT * FROM digest_entries", vec![], rows::digest_entry).await? {
            let clean = search.traces(entry.item, &search.words).without_in(&entry.news)?;
            if std::mem::replace(&mut entry.news, clean) != entry.news {
                cleaned.push(entry);
            }
        }
        let cleaned = cleaned.iter().map(rows::of_digest_entry).collect();
        self.sql.bulk(&rows::DIGEST_ENTRIES.insert_or_replace(), cleaned).await?;

        // A definition keeps its hash, by which items and history know it.
        for definition in self.sql.all("SELECT * FROM definitions", vec![], rows::definition).await? {
            if search.identity.are_in(&definition.toml)
                || definition.script.iter().any(|text| search.identity.are_in(text))
            {
                let clean = params![definition.hash, search.identity.without(&definition.toml)];
                self.sql.execute("UPDATE definitions SET toml = $2 WHERE hash = $1", clean).await?;
                erased.workflows.push(definition.name);
            }
        }
        erased.workflows.sort_unstable();
        erased.workflows.dedup();
        for (table, key, column) in IN_PASSING {
            self.erase_from_column(table, key, column, &search.identity).await?;
        }
        Ok(())
    }

    async fn erase_from_column(&mut self, table: &str, key: &str, column: &str, traces: &Traces) -> Result<()> {
        let query = format!("SELECT {key} AS id, {column} AS text FROM {table} WHERE {column} IS NOT NULL");
        let (mut stream, mut cleaned) = (self.sql.stream(&query, vec![]), Vec::new());
        while let Some(row) = stream.try_next().await? {
            if let Some(text) = row.text("text")?.filter(|text| traces.are_in(text)) {
                cleaned.push(match key {
                    "id" => params![row.get::<i64>("id")?, traces.without(text)],
                    "hash" => params![row.get::<Sha256>("id")?, traces.without(text)],
                    _ => params![row.get::<String>("id")?, traces.without(text)],
                });
            }
        }
        drop(stream);
        let update = format!(
            "WITH new (id, text) AS ({{rows}}) UPDATE {table} SET {column} = new.text FROM new WHERE {table}.{key} = new.id"
        );
        self.sql.bulk(&update, cleaned).await
    }
}

fn task_without(task: Task, traces: &Traces) -> Result<Task> {
    let work = match &task.work {
        Work::Send(letter) => Work::Send(Arc::new(Letter {
            subject: traces.without(&letter.subject),
            text: traces.without(&letter.text),
            html: traces.without(&letter.html),
            in_reply_to: letter.in_reply_to.clone().filter(|id| !traces.are_in(id)),
            references: letter.references.iter().filter(|id| !traces.are_in(id)).cloned().collect(),
            reply_to: letter.reply_to.clone().filter(|address| !traces.are_in(address.as_str())),
            enclosures: traces.without_in(&letter.enclosures)?,
            ..Letter::clone(letter)
        })),
        other => traces.without_in(other)?,
    };
    let error = task.error.as_deref().map(|error| traces.without(error));
    Ok(Task { work, error, result: traces.without_in(&task.result)?, ..task })
}

/// Somebody else's mail, if it has to change.
fn mail_without(mut mail: StoredMail, search: &Search<'_>, quotable: &HashSet<TokenId>) -> Result<Option<StoredMail>> {
    let (before, own) = (mail.clone(), search.is_own(mail.seen.item));
    let quotes_them = Token::find_all(&mail.raw).any(|(_, token)| quotable.contains(&token.id));
    let concerns_them = quotes_them || mail.seen.item.is_some_and(|item| search.found.items.contains(&item));
    let traces = if concerns_them { &search.words } else { &search.identity };
    let shows_them = own || quotes_them || traces.are_in(&mail.raw) || search.is_decoded_in(&mail.raw, traces);

    mail.subject = if own { ERASED.into() } else { traces.without(&mail.subject) };
    mail.seen.people.retain(|person| !search.subject.is(person));
    if let Fate::Held { reason, .. } = &mut mail.fate {
        *reason = traces.without(reason);
        if shows_them {
            mail.raw = search.words.without_in_bytes(&mail.raw).into();
            if own || search.is_decoded_in(&mail.raw, traces) {
                mail.fate = Fate::Dropped;
            }
        }
    } else if shows_them {
        mail.raw = Arc::default();
    }
    Ok((mail != before).then_some(mail))
}
