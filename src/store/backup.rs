//! Writes one SQLite file that is safe to start a site from, whichever database the site runs on.
//!
//! The precautions that a restored site needs (a pause, skipped ids, a second look at the mailboxes) are written into
//! the file when it is made. So restoring it is only a matter of copying it into place.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::agenda::RUNNING;
use super::claims::UNCLAIM;
use super::sqlite::beside;
use super::value::params;
use super::{Pause, Progress, Result, Store, StoreError, private};
use crate::model::{ItemId, Timestamp};

/// A restored site skips twice the item numbers that it used in this time, and at least [`LEAST_SKIP`].
const RECENT: Duration = Duration::from_secs(30 * 24 * 3600);
const LEAST_SKIP: i64 = 1000;
/// Ids that nobody has to type are skipped generously.
const OTHER_IDS_PER_ITEM: i64 = 100;

/// With the time of the backup after it, this is why a restored site is paused. Version 0.1 wrote the same words.
pub(super) const RESTORED_FROM: &str = "restored from the backup of ";

/// What a backup holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Backup {
    pub items: u64,
    pub bytes: u64,
    /// The number of the first item after a restore.
    pub next_item: ItemId,
}

impl Store {
    /// Writes the database as of one moment, without holding up its writer. `file` appears whole or not at all.
    pub async fn backup(&self, file: &Path, now: Timestamp, progress: Progress<'_>) -> Result<Backup> {
        let failed = |error| StoreError::of_file("write", file, &error);
        if beside(file, "-wal").exists() {
            return Err(StoreError::Unusable(format!("{} is a database that is in use", file.display())));
        }
        let file = &std::path::absolute(file).map_err(failed)?;
        let folder = file.parent().unwrap_or(file);
        if !folder.is_dir() {
            return Err(StoreError::Unusable(format!("cannot write {}: its directory does not exist", file.display())));
        }
        let scratch = tempfile::Builder::new().prefix(".routeslip-backup-").tempdir_in(folder).map_err(failed)?;
        let draft = scratch.path().join("draft.db");

        let by_sqlite_itself = self.is_sqlite() && draft.to_str().is_some();
        if by_sqlite_itself {
            private::open_file(&draft).map_err(failed)?;
            self.read().await?.execute("VACUUM INTO $1", params![draft.to_str()]).await?;
        }
        let copy = Store::open_file(&draft).await?;
        if !by_sqlite_itself {
            self.copy_to(&copy, progress).await?;
        }
        let (items, next_item) = copy.mark_as_restored(now).await?;
        copy.empty_log().await?;
        copy.close().await;

        let bytes = draft.metadata().map_err(failed)?.len();
        private::publish(&draft, file).map_err(failed)?;
        Ok(Backup { items, bytes, next_item })
    }

    async fn mark_as_restored(&self, now: Timestamp) -> Result<(u64, ItemId)> {
        self.maintain().await?.script("PRAGMA journal_mode = WAL").await?;
        self.record_restore_of_pause().await?;
        self.pause(&Pause::Site, None, &format!("{RESTORED_FROM}{now:.0}")).await?;
        self.record_restore(now).await?;
        let mut tx = self.begin().await?;
        let count = "SELECT count(*) AS items, count(CASE WHEN created > $1 - $2 THEN 1 END) AS recent FROM items";
        let counts = tx.sql.one(count, params![now, RECENT]).await?;
        let skip = LEAST_SKIP.max(2 * counts.get::<i64>("recent")?);

        let mut ahead = tx.counters();
        // Up to a round number, so that people can tell which side of the restore an item is on.
        ahead.item = ((ahead.item + skip) / LEAST_SKIP + 1) * LEAST_SKIP;
        let crate::model::Counters { item: _, mail, file, task, token, entry, transition, cause } = &mut ahead;
        for counter in [mail, file, task, token, entry, transition, cause] {
            *counter += skip * OTHER_IDS_PER_ITEM;
        }
        tx.write_counters(&ahead).await?;
        tx.sql.execute(&format!("{UNCLAIM} WHERE {RUNNING}"), vec![]).await?;
        tx.sql.execute("UPDATE sources SET rescan = 1, holder = NULL, lease_until = NULL, mark = NULL", vec![]).await?;
        tx.finish().await?;
        Ok((counts.get("items")?, ItemId(ahead.item + 1)))
    }
}
