//! All SQL, each query written once for SQLite and PostgreSQL.
//!
//! There is one writer at a time, across all processes: [`Store::begin`] waits until it is the one, and what the [`Tx`] loads
//! stays true until it commits. Readers never wait. Leases are timed by the database's clock, and all else by the
//! time that the caller passes.

mod agenda;
mod audit;
mod backup;
mod changes;
mod claims;
mod clearing;
mod commit;
mod connections;
mod copy;
mod erase;
mod error;
mod feed;
mod figures;
mod folding;
mod keyed_posts;
mod likeness;
mod load;
mod mails;
mod marker;
mod memos;
pub mod migrations;
mod new_claims;
mod open;
mod pauses;
mod postgres;
mod private;
mod quotations;
mod retention;
mod roster;
mod rows;
mod scan;
mod search;
mod set_back;
mod sizes;
mod sources;
mod sql;
mod sqlite;
mod sqlite_insert;
mod synced;
mod texts;
mod unreadable;
mod value;
pub mod views;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::agenda::{Agenda, Queue};
pub use self::audit::{AnswerFilter, AuditFault, Comparison, CountedAnswer, Evidence, Restore, SentLetter, Verified};
pub use self::backup::Backup;
pub use self::changes::{Changes, Commits};
pub use self::claims::{Claimed, Holder, Wanted};
pub use self::clearing::Clearing;
pub use self::erase::{Erased, Erasure, ErasureOptions, KeptItem, KeptUntil, Subject, SubmittedItem};
pub use self::error::StoreError;
pub use self::open::Store;
pub use self::pauses::{Backlog, Pause, Paused};
pub use self::search::MOST_UNINDEXED;
pub use self::sources::{Source, SourceName, SourceUpdate};
use self::sql::Sql;
pub use self::unreadable::UnreadableRow;
use crate::model::{Counters, Item, ItemId, Timestamp};

/// The result of anything that touches the database.
pub type Result<T, E = StoreError> = std::result::Result<T, E>;

/// Is told now and then how many steps of long work are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// The one writer's transaction. Dropping it rolls it back.
pub struct Tx {
    store: Store,
    sql: Sql,
    /// The last ids given out before this transaction's next write. A row with a higher id is new.
    counters: Counters,
    roster: roster::Stored,
    /// Items as they are stored, so that only what has changed is written.
    items: HashMap<ItemId, Arc<Item>>,
    /// See [`Tx::cut_long_texts`].
    cuts_texts: bool,
    /// Something has been written that may give other processes work.
    has_news: bool,
    /// When the claims end that [`Tx::claim_new_letters`] has made.
    claimed_until: Option<Timestamp>,
}

impl Store {
    /// Begins a transaction that is on the disk when its commit returns.
    pub async fn begin(&self) -> Result<Tx> {
        self.transaction(self.write().await?).await
    }

    async fn transaction(&self, mut sql: Sql) -> Result<Tx> {
        let row = sql.one("SELECT * FROM counters", vec![]).await?;
        let (counters, roster) = (rows::counters(&row)?, roster::Stored::new(&row, self.roster.clone())?);
        Ok(Tx {
            store: self.clone(),
            sql,
            counters,
            roster,
            items: HashMap::new(),
            cuts_texts: false,
            has_news: false,
            claimed_until: None,
        })
    }

    /// Fails unless the database keeps its text in UTF-8. Any other encoding refuses or garbles some mail.
    pub async fn check_encoding(&self) -> Result<()> {
        let mut sql = self.read().await?;
        let query = match sql.is_sqlite() {
            true => "PRAGMA encoding",
            false => "SELECT current_setting('server_encoding') AS encoding",
        };
        match sql.one(query, vec![]).await?.get::<String>("encoding")?.as_str() {
            "UTF8" | "UTF-8" => Ok(()),
            other => Err(StoreError::Unusable(format!(
                "the database's encoding is {other}, not UTF-8. Make a new one, with PostgreSQL by \
                 `createdb -E UTF8 -T template0`, and move the data there with `routeslip copy`"
            ))),
        }
    }

    /// Fails unless the database can be written right now.
    pub async fn probe(&self) -> Result<()> {
        self.set_memo("probe", Some(&fastrand::u64(..).to_string())).await
    }
}

impl Tx {
    /// The last id given out of each kind.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Commits what has been written.
    async fn finish(mut self) -> Result<()> {
        if self.has_news {
            changes::announce(&mut self.sql, self.store.process).await?;
        }
        let committed = self.sql.commit().await;
        // A commit that seemed to fail may have gone through.
        self.store.commits.send_if_modified(|()| self.has_news);
        committed
    }
}
