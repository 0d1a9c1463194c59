//! Erasure: of items, as part of a plan, and of a person, from everything. The audit chains still verify afterwards.

mod items;
mod mail;
mod person;
mod traces;

pub use self::person::{Erased, Erasure, Subject};
use super::copy::shapes;
use super::{Result, Store, StoreError};

impl Store {
    /// Rewrites the database, so that what was erased is no longer in free pages, old row versions or SQLite's log.
    /// Writers wait meanwhile.
    pub async fn purge(&self) -> Result<()> {
        let mut sql = self.maintain().await?;
        if sql.is_sqlite() {
            sql.script("VACUUM").await?;
            drop(sql);
            return self.empty_log().await;
        }
        for shape in shapes().await? {
            // The statistics hold samples of the rows too.
            sql.script(&format!("VACUUM (FULL, ANALYZE) {}", shape.table)).await?;
        }
        Ok(())
    }

    /// Folds SQLite's log into the database and cuts it to nothing.
    pub(super) async fn empty_log(&self) -> Result<()> {
        // Each try waits for readers and writers, but not for another process that is folding the log in.
        let started = std::time::Instant::now();
        while self.maintain().await?.one("PRAGMA wal_checkpoint(TRUNCATE)", vec![]).await?.get("busy")? {
            if started.elapsed().as_secs() >= 60 {
                return Err(StoreError::Unavailable("another process keeps reading its log".into()));
            }
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
        Ok(())
    }
}
