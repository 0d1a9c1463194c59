//! Reads the audit trail as a whole: to verify every chain, and to list the answers. Both stream.

use futures_util::TryStreamExt;
use serde::Serialize;

use super::value::{Row, params};
use super::{Progress, Result, Store, StoreError, rows};
use crate::model::{Address, ChainHead, Entry, ItemId, MailId, Sha256, Timestamp, entries};

/// How a verification ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Verified {
    pub items: u64,
    pub entries: u64,
    /// The entries whose content was erased on record.
    pub erased: u64,
    /// The first fault of each item that has one.
    pub faults: Vec<AuditFault>,
}

/// Where a chain is broken.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AuditFault {
    pub item: ItemId,
    pub entry: u32,
    pub fault: &'static str,
}

/// Which answers to list.
#[derive(Clone, Debug, Default)]
pub struct AnswerFilter {
    pub since: Option<Timestamp>,
    /// The first moment that is left out.
    pub before: Option<Timestamp>,
    pub folder: Option<String>,
}

/// One answer that counted. Where it was erased, nobody and no comment is left.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CountedAnswer {
    pub at: Timestamp,
    pub item: ItemId,
    pub folder: String,
    pub workflow: Option<String>,
    pub subject: String,
    pub submitter: Address,
    /// The state that the item was in.
    pub state: Option<String>,
    pub choice: String,
    pub by: Option<Address>,
    pub on_behalf_of: Option<Address>,
    pub comment: String,
    pub proof: Option<String>,
    pub revision: u32,
    pub mail: Option<MailId>,
    pub definition: Option<Sha256>,
    pub erased: bool,
    pub entry: u32,
    pub hash: Sha256,
}

impl Store {
    /// Checks every item's chain, as of one moment.
    pub async fn verify(&self, progress: Progress<'_>) -> Result<Verified> {
        let mut sql = self.read_consistently().await?;
        let total = sql.one("SELECT count(*) AS total FROM items", vec![]).await?.get("total")?;
        let (mut verified, mut walk) = (Verified::default(), None::<Walk>);
        let query = "SELECT items.id, chain_length, chain_hash, history.* FROM items
                     LEFT JOIN history ON history.item = items.id ORDER BY items.id, number";
        let mut stream = sql.stream(query, vec![]);
        while let Some(row) = stream.try_next().await? {
            let item = row.get("id")?;
            if let Some(ended) = walk.take_if(|walk| walk.item != item) {
                ended.report(&mut verified);
                progress(verified.items, total);
            }
            walk.get_or_insert_with(|| Walk::new(item, rows::chain_head(&row).ok())).step(&row);
        }
        drop(stream);
        walk.into_iter().for_each(|last| last.report(&mut verified));
        let orphans = "SELECT DISTINCT item AS id FROM history
                       WHERE NOT EXISTS (SELECT 1 FROM items WHERE items.id = history.item)";
        for item in sql.ids(orphans, vec![]).await? {
            verified.faults.push(AuditFault { item, entry: 1, fault: "belongs to an item that was removed" });
        }
        Ok(verified)
    }

    /// Hands over each answer that counted, by item and then in order.
    pub async fn answers<E: From<StoreError>>(
        &self,
        filter: &AnswerFilter,
        mut take: impl FnMut(CountedAnswer) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = "SELECT history.*, folder, workflow, subject, submitter FROM history CROSS JOIN items
                     WHERE items.id = history.item AND event = $1 AND at >= coalesce($2, at)
                         AND at < coalesce($3, at + 1) AND folder = coalesce($4, folder)
                     ORDER BY item, number";
        let mut sql = self.read().await?;
        let mut stream =
            sql.stream(query, params![entries::ANSWER, filter.since, filter.before, filter.folder.as_ref()]);
        while let Some(row) = stream.try_next().await? {
            counted_answer(&row)?.map(&mut take).transpose()?;
        }
        Ok(())
    }
}

fn counted_answer(row: &Row) -> Result<Option<CountedAnswer>> {
    let entry = rows::entry(row)?;
    let damaged = |error| {
        let place = format!("entry {} of item {}", entry.number, entry.item);
        StoreError::Refused(format!("{place} cannot be read ({error}); run `routeslip audit verify`"))
    };
    let (facts, event) = (entry.read_facts().map_err(damaged)?, entry.read_event().map_err(damaged)?);
    let Some(choice) = facts.choice else { return Ok(None) };
    let (erased, event) = (event.is_none(), event.unwrap_or_default());
    Ok(Some(CountedAnswer {
        at: entry.at,
        item: entry.item,
        folder: row.get("folder")?,
        workflow: row.optional("workflow")?,
        subject: row.get("subject")?,
        submitter: row.get("submitter")?,
        state: facts.from,
        choice,
        by: event.by,
        on_behalf_of: event.on_behalf_of,
        comment: event.comment,
        proof: facts.proof,
        revision: facts.revision,
        mail: facts.mail,
        definition: facts.definition,
        erased,
        entry: entry.number,
        hash: entry.hash,
    }))
}

/// The way along one item's chain.
struct Walk {
    item: ItemId,
    /// Where the item says that its chain ends.
    end: Option<ChainHead>,
    reached: ChainHead,
    /// Entries without content that no `erase` entry has accounted for yet.
    blank: Vec<u32>,
    erased: u64,
    fault: Option<(u32, &'static str)>,
}

impl Walk {
    fn new(item: ItemId, end: Option<ChainHead>) -> Self {
        Self { item, end, reached: ChainHead::default(), blank: Vec::new(), erased: 0, fault: None }
    }

    fn step(&mut self, row: &Row) {
        // An item without entries comes with a row of NULLs.
        if self.fault.is_none() && !matches!(row.optional::<i64>("number"), Ok(None)) {
            let checked = rows::entry(row).map_err(|_| "cannot be read").and_then(|entry| self.check(&entry));
            self.fault = checked.err().map(|fault| (self.reached.length + 1, fault));
        }
    }

    fn check(&mut self, entry: &Entry) -> Result<(), &'static str> {
        if entry.number != self.reached.length + 1 {
            return Err("is missing");
        }
        if entry.hash != entry.hash_after(self.reached.hash) || entry.at.as_microsecond() % 1000 != 0 {
            return Err("was changed or is out of place");
        }
        match &entry.content {
            Some(content) if Sha256::of(content.as_bytes()) != entry.content_hash => return Err("has changed content"),
            Some(_) => {}
            None => self.blank.push(entry.number),
        }
        if entry.event == entries::ERASE {
            let (named, before) = (entry.read_facts().map_err(|_| "cannot be read")?.erased, self.blank.len());
            match named {
                Some(named) => self.blank.retain(|number| named.binary_search(number).is_err()),
                None => self.blank.retain(|&number| number == entry.number),
            }
            self.erased += (before - self.blank.len()) as u64;
        }
        self.reached = ChainHead { length: entry.number, hash: entry.hash };
        Ok(())
    }

    fn report(self, verified: &mut Verified) {
        let length = self.reached.length;
        let at_the_end = match self.end {
            Some(end) if end == self.reached => None,
            Some(end) if end.length > length => Some((length + 1, "is missing")),
            Some(end) if end.length < length => Some((end.length + 1, "was added afterwards")),
            _ => Some((length, "is not the one with which the item's chain ends")),
        };
        let blanked = self.blank.first().map(|&number| (number, "lost its content, and no erasure is on record"));
        verified.items += 1;
        verified.entries += u64::from(length);
        verified.erased += self.erased;
        let fault = self.fault.or(at_the_end).or(blanked);
        verified.faults.extend(fault.map(|(entry, fault)| AuditFault { item: self.item, entry, fault }));
    }
}
