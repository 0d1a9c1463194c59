//! Hands out connections: any number to read, and one at a time to write.
//!
//! Every write first makes sure that the database is still the one that was opened, in the format that we know.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::changes::announce;
use super::migrations::stored_format;
use super::open::Pools;
use super::sql::{Link, Sql, Writer, in_time};
use super::value::Param;
use super::{Result, Store, StoreError};

/// How long a writer waits for one in another process.
pub(super) const LOCK_WAIT: Duration = Duration::from_secs(20);
const CHECK_EVERY: Duration = Duration::from_millis(500);

impl Store {
    /// A connection on which each query sees the latest commit.
    pub(super) async fn read(&self) -> Result<Sql> {
        let link = match &self.pools {
            Pools::Sqlite { readers, .. } => Link::Sqlite(readers.acquire().await?),
            Pools::Postgres(pool) => Link::Postgres(pool.acquire().await?),
        };
        Ok(self.sql(link, None))
    }

    /// A connection on which all queries see the same moment.
    pub(super) async fn read_consistently(&self) -> Result<Sql> {
        let link = match &self.pools {
            Pools::Sqlite { readers, .. } => Link::SqliteTx(readers.begin().await?),
            Pools::Postgres(pool) => {
                Link::PostgresTx(in_time(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")).await?)
            }
        };
        let mut sql = self.sql(link, None);
        self.check_format(&mut sql, "").await?;
        Ok(sql)
    }

    /// The connection that may write, outside any transaction and without waiting for other nodes.
    pub(super) async fn maintain(&self) -> Result<Sql> {
        match &self.pools {
            Pools::Sqlite { writer, .. } => Ok(self.sql(Link::Sqlite(writer.acquire().await?), None)),
            Pools::Postgres(_) => self.read().await,
        }
    }

    /// The one writer's transaction.
    pub(super) async fn write(&self) -> Result<Sql> {
        self.begin_writing(true).await
    }

    /// The one writer's transaction, for what may be lost in a power cut. The next durable commit saves it too.
    pub(super) async fn write_lightly(&self) -> Result<Sql> {
        self.begin_writing(false).await
    }

    async fn begin_writing(&self, durable: bool) -> Result<Sql> {
        let writer = Writer { _first_in_queue: self.write_queue.clone().lock_owned().await, file: self.file.clone() };
        self.check_file()?;
        let (link, lock) = match &self.pools {
            Pools::Sqlite { writer, .. } => {
                let synchronous = if durable { "FULL" } else { "NORMAL" };
                let begin = format!("PRAGMA synchronous = {synchronous}; BEGIN IMMEDIATE");
                (Link::SqliteTx(writer.begin_with(AssertSqlSafe(begin)).await?), "")
            }
            Pools::Postgres(pool) => {
                let silence = self.lease.as_millis().clamp(1000, 3_600_000);
                let begin = format!(
                    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = {silence};
                     SET LOCAL lock_timeout = {}; {}",
                    silence + LOCK_WAIT.as_millis(),
                    if durable { "" } else { "SET LOCAL synchronous_commit = off" },
                );
                // The row with the format's number is the lock that makes this the one writer.
                (Link::PostgresTx(in_time(pool.begin_with(AssertSqlSafe(begin))).await?), "FOR UPDATE")
            }
        };
        let mut sql = self.sql(link, Some(writer));
        self.check_format(&mut sql, lock).await?;
        Ok(sql)
    }

    /// Runs one statement as the writer, wakes other processes, and gives the number of rows that it changed.
    pub(super) async fn change(&self, statement: &str, params: Vec<Param<'_>>) -> Result<u64> {
        self.change_in(self.write().await?, statement, params).await
    }

    /// The same, for a caller that is the writer already.
    pub(super) async fn change_in(&self, mut sql: Sql, statement: &str, params: Vec<Param<'_>>) -> Result<u64> {
        let changed = sql.execute(statement, params).await?;
        announce(&mut sql, self.process).await?;
        sql.commit().await?;
        Ok(changed)
    }

    /// Returns once this process must stop using the database, with the reason: see [`StoreError::Fatal`].
    pub async fn until_fatal(&self) -> StoreError {
        loop {
            tokio::time::sleep(CHECK_EVERY).await;
            if let Err(error @ StoreError::Fatal(_)) = self.check().await {
                return error;
            }
        }
    }

    /// Makes the checks of a write, without waiting for the writer.
    pub(super) async fn check(&self) -> Result<()> {
        self.check_file()?;
        self.expect_format(stored_format(&mut self.read().await?).await?)
    }

    fn sql(&self, link: Link, writer: Option<Writer>) -> Sql {
        Sql { link, writer, unreadable: self.unreadable.clone() }
    }

    fn check_file(&self) -> Result<()> {
        self.file.as_ref().map_or(Ok(()), |file| file.check())
    }

    async fn check_format(&self, sql: &mut Sql, lock: &str) -> Result<()> {
        let query = format!("SELECT CAST(version AS BIGINT) AS version FROM routeslip_schema {lock}");
        let versions = sql.all(&query, vec![], |row| row.get("version")).await?;
        self.expect_format(versions.into_iter().max().unwrap_or(0))
    }

    fn expect_format(&self, found: usize) -> Result<()> {
        if found == self.format { Ok(()) } else { Err(StoreError::of_format(found, self.format)) }
    }
}
