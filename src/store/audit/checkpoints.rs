//! Sums up where every chain ends, and later holds the database to that.
//!
//! A checkpoint has only one hash. To check it after the chains have grown, we have to know how long each was, so that
//! is stored here, in parts of a few thousand items that later checkpoints share while they stay the same. Nothing of
//! it has to be trusted: with wrong lengths the hash does not come out.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::AuditFault;
use crate::model::{ChainHead, HistorySummary, ItemId, Sha256, Timestamp};
use crate::store::backup::RESTORED_FROM;
use crate::store::scan::{joined, lines};
use crate::store::sql::Sql;
use crate::store::value::{Row, params};
use crate::store::{Pause, Progress, Result, Store};

const RESTORES: &str = "restores";
const BACKUP_CHECKPOINT: &str = "backup_checkpoint";

/// How the database compares with a checkpoint.
#[derive(Clone, Debug, PartialEq)]
pub enum Comparison {
    /// It has all the history that the checkpoint was made of.
    Holds,
    /// These items have lost some of it, or have another.
    Differs(Vec<AuditFault>),
    /// It has no trace of the checkpoint.
    Unknown,
}

/// A database says this of itself once it has been restored from a backup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restore {
    /// When the backup was made.
    pub backup: Timestamp,
    /// The checkpoint that was made for it.
    pub checkpoint: Option<String>,
}

/// The ends of the chains in one range of items.
struct Part {
    hash: Sha256,
    /// About three bytes an item; see [`pack`].
    packed: Vec<u8>,
}

/// The end of one chain as a part remembers it. The first bytes of the hash tell which item has changed.
struct Remembered {
    item: ItemId,
    length: u32,
    hash_start: [u8; 2],
}

impl Store {
    /// Sums up the history so far, and stores what [`Store::compare_history`] will need.
    pub async fn summarise_history(&self, progress: Progress<'_>) -> Result<HistorySummary> {
        let (summary, parts) = self.read_parts(progress).await?;
        let hashes: Vec<_> = parts.iter().flat_map(|part| part.hash.0).collect();
        let parts = parts.into_iter().map(|part| params![part.hash, part.packed]).collect();
        let mut sql = self.write().await?;
        sql.bulk("INSERT INTO checkpoint_parts (hash, heads) {rows} ON CONFLICT DO NOTHING", parts).await?;
        let insert = "INSERT INTO checkpoints (history, parts) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sql.execute(insert, params![summary.history, hashes]).await?;
        sql.commit().await?;
        Ok(summary)
    }

    /// Whether the chains still pass through the ends that `history` stands for. That each chain is sound in itself is
    /// for [`Store::verify`] to tell.
    pub async fn compare_history(&self, history: Sha256, progress: Progress<'_>) -> Result<Comparison> {
        let mut sql = self.read_consistently().await?;
        let row = sql.first("SELECT parts FROM checkpoints WHERE history = $1", params![history]).await?;
        let hashes = row.as_ref().map(|row| row.bytes("parts")).transpose()?.flatten();
        let Some(hashes) = hashes.filter(|hashes| Sha256::of(hashes) == history) else {
            drop(sql);
            let is_same = self.read_parts(progress).await?.0.history == history;
            return Ok(if is_same { Comparison::Holds } else { Comparison::Unknown });
        };
        let (hashes, mut faults) = (hashes.as_chunks().0, Vec::new());
        for (done, &hash) in (0..).zip(hashes) {
            let row = sql.first("SELECT heads FROM checkpoint_parts WHERE hash = $1", params![Sha256(hash)]).await?;
            let packed = row.as_ref().map(|row| row.bytes("heads")).transpose()?.flatten();
            let Some(remembered) = packed.and_then(unpack) else { return Ok(Comparison::Unknown) };
            faults.extend(compare_part(&mut sql, Sha256(hash), &remembered).await?);
            progress(done, hashes.len() as u64);
        }
        Ok(if faults.is_empty() { Comparison::Holds } else { Comparison::Differs(faults) })
    }

    async fn read_parts(&self, progress: Progress<'_>) -> Result<(HistorySummary, Vec<Part>)> {
        let hash = if self.is_sqlite() { "hex(chain_hash)" } else { "encode(chain_hash, 'hex')" };
        let heads_of_range = joined(&["id", "chain_length", hash]);
        let query = format!("SELECT {heads_of_range} AS heads FROM items WHERE id > $1 AND id <= $2");
        let mut scan = self.scan(&query, vec![], progress).await?;
        let (mut summary, mut parts) = (HistorySummary::default(), Vec::new());
        while let Some(row) = scan.next().await? {
            let heads = heads(&row)?;
            if !heads.is_empty() {
                summary.items += heads.len() as u64;
                summary.entries += heads.iter().map(|(_, head)| u64::from(head.length)).sum::<u64>();
                parts.push(Part { hash: hash_of_part(&heads), packed: pack(&heads) });
            }
        }
        summary.history = Sha256::of(&parts.iter().flat_map(|part| part.hash.0).collect::<Vec<_>>());
        Ok((summary, parts))
    }

    /// Oldest first.
    pub async fn restores(&self) -> Result<Vec<Restore>> {
        let recorded: Vec<_> = self.json_memo(RESTORES).await?;
        if !recorded.is_empty() {
            return Ok(recorded);
        }
        // Version 0.1 recorded none. Its backups are known by the reason for which they are paused.
        let paused = self.pauses().await?.into_iter().find(|paused| paused.what == Pause::Site);
        let backup = paused.and_then(|paused| paused.reason.strip_prefix(RESTORED_FROM)?.parse().ok());
        Ok(backup.map(|backup| Restore { backup, checkpoint: None }).into_iter().collect())
    }

    /// Called before the site's pause is lifted or replaced, since that may be the only trace of a restore.
    pub(in crate::store) async fn record_restore_of_pause(&self) -> Result<()> {
        let known = self.restores().await?;
        let keep = |recorded: &mut Vec<Restore>| *recorded = known;
        self.change_json_memo(RESTORES, keep).await
    }

    /// Leaves a checkpoint for the backup that is about to be made.
    pub async fn set_backup_checkpoint(&self, text: &str) -> Result<()> {
        self.set_memo(BACKUP_CHECKPOINT, Some(text)).await
    }

    /// Called on a backup, so that a database which is restored from it knows where it came from.
    pub(in crate::store) async fn record_restore(&self, backup: Timestamp) -> Result<()> {
        let restore = Restore { backup, checkpoint: self.memo(BACKUP_CHECKPOINT).await? };
        self.change_json_memo(RESTORES, |restores: &mut Vec<Restore>| restores.push(restore)).await
    }
}

/// In the order of the items.
fn heads(row: &Row) -> Result<Vec<(ItemId, ChainHead)>> {
    let mut heads = Vec::new();
    for mut line in lines(row, "heads")? {
        heads.push((line.parse()?, ChainHead { length: line.parse()?, hash: line.parse()? }));
    }
    heads.sort_unstable_by_key(|(item, _)| *item);
    Ok(heads)
}

fn hash_of_part(heads: &[(ItemId, ChainHead)]) -> Sha256 {
    let mut bytes = Vec::with_capacity(heads.len() * 44);
    for (item, head) in heads {
        bytes.extend(item.0.to_be_bytes());
        bytes.extend(head.length.to_be_bytes());
        bytes.extend(head.hash.0);
    }
    Sha256::of(&bytes)
}

/// For each item: how far its number is from the one before, its chain's length, and two bytes of its hash. The first
/// two are mostly small and alike, so they compress to almost nothing once they are kept apart from the hashes.
fn pack(heads: &[(ItemId, ChainHead)]) -> Vec<u8> {
    let (mut numbers, mut hash_starts, mut previous) = (Vec::new(), Vec::new(), 0);
    for (item, head) in heads {
        numbers.extend((item.0 - std::mem::replace(&mut previous, item.0)).to_be_bytes());
        numbers.extend(head.length.to_be_bytes());
        hash_starts.extend(&head.hash.0[..2]);
    }
    numbers.append(&mut hash_starts);
    let mut packed = lz4_flex::block::compress_prepend_size(&numbers);
    packed.shrink_to_fit();
    packed
}

fn unpack(packed: &[u8]) -> Option<Vec<Remembered>> {
    let bytes = lz4_flex::block::decompress_size_prepended(packed).ok()?;
    let (numbers, hash_starts) = bytes.split_at(bytes.len() / 14 * 12);
    let (mut remembered, mut item) = (Vec::new(), 0i64);
    for (numbers, &hash_start) in numbers.as_chunks::<12>().0.iter().zip(hash_starts.as_chunks().0) {
        item = item.checked_add(i64::from_be_bytes(*numbers.first_chunk()?))?;
        remembered.push(Remembered {
            item: ItemId(item),
            length: u32::from_be_bytes(*numbers.last_chunk()?),
            hash_start,
        });
    }
    (!remembered.is_empty()).then_some(remembered)
}

async fn compare_part(sql: &mut Sql, hash: Sha256, remembered: &[Remembered]) -> Result<Vec<AuditFault>> {
    let query = "WITH wanted (item, number) AS ({rows})
                 SELECT history.item, hash FROM wanted CROSS JOIN history
                 WHERE history.item = wanted.item AND history.number = wanted.number";
    let mut found = HashMap::<ItemId, Sha256>::new();
    for row in sql.bulk_query(query, remembered.iter().map(|end| params![end.item, end.length]).collect()).await? {
        found.insert(row.get("item")?, row.get("hash").unwrap_or_default());
    }
    let head =
        |end: &Remembered| ChainHead { length: end.length, hash: found.get(&end.item).copied().unwrap_or_default() };
    let heads: Vec<_> = remembered.iter().map(|end| (end.item, head(end))).collect();
    if hash_of_part(&heads) == hash {
        return Ok(Vec::new());
    }
    let fault = |end: &Remembered, fault| AuditFault { item: end.item, entry: end.length, fault };
    let mut faults = Vec::new();
    for end in remembered {
        match found.get(&end.item) {
            None => faults.push(fault(end, "is in the checkpoint and has been removed")),
            Some(hash) if hash.0[..2] != end.hash_start => {
                faults.push(fault(end, "or an earlier one has been rewritten since the checkpoint"));
            }
            Some(_) => {}
        }
    }
    if faults.is_empty() {
        faults.push(fault(&remembered[0], "or one of the next 4,095 items has changed since the checkpoint"));
    }
    Ok(faults)
}
