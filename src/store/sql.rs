//! Runs one statement on either database.
//!
//! Statements are written as PostgreSQL reads them, with `$1`. These parts are translated for SQLite:
//!
//! | Written | Meaning |
//! |---|---|
//! | `= ANY($1)` | among the values of a [`Param::list`] |
//! | `ILIKE` | like, at least for ASCII without regard to case |
//! | `{now}` | the database's clock |
//! | `{rows}` | a query that gives the rows passed to [`Sql::bulk`] |
//! | `FOR UPDATE SKIP LOCKED` | nothing, where there is only one writer |
//!
//! PostgreSQL sums into a type that we do not read, so write `CAST(sum(x) AS BIGINT)`.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{BoxStream, StreamExt, TryStreamExt};
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{AssertSqlSafe, PgConnection, Postgres, Sqlite, SqliteConnection, Transaction};
use tokio::sync::OwnedMutexGuard;

use super::sqlite::DatabaseFile;
use super::sqlite_insert::insert_each;
use super::unreadable::UnreadableRows;
use super::value::{Column, Param, Row};
use super::{Result, StoreError};

/// A server that takes longer over one statement is taken to be gone.
const DEADLINE: Duration = Duration::from_secs(300);
/// The drivers copy a statement's arguments, so a bulk statement takes no further row once it has this many bytes.
const STATEMENT_BYTES: usize = 512 << 10;
const POSTGRES_ROWS: usize = 10_000;
/// A bulk statement for SQLite is padded with rows of NULLs to one of these sizes. There are then few different
/// statements, and all of them stay prepared.
const SQLITE_ROWS: [usize; 3] = [1, 8, 64];

/// A connection, perhaps in a transaction that is rolled back when this is dropped.
pub struct Sql {
    pub(super) link: Link,
    pub(super) writer: Option<Writer>,
    pub(super) unreadable: Arc<UnreadableRows>,
}

/// What a connection holds for as long as it is the one writer.
pub(super) struct Writer {
    /// The next writer of this process goes ahead when this is dropped.
    pub _first_in_queue: OwnedMutexGuard<()>,
    pub file: Option<Arc<DatabaseFile>>,
}

pub(super) enum Link {
    Sqlite(PoolConnection<Sqlite>),
    SqliteTx(Transaction<'static, Sqlite>),
    Postgres(PoolConnection<Postgres>),
    PostgresTx(Transaction<'static, Postgres>),
}

enum Connection<'c> {
    Sqlite(&'c mut SqliteConnection),
    Postgres(&'c mut PgConnection),
}

impl Sql {
    fn connection(&mut self) -> Connection<'_> {
        match &mut self.link {
            Link::Sqlite(link) => Connection::Sqlite(link),
            Link::SqliteTx(link) => Connection::Sqlite(link),
            Link::Postgres(link) => Connection::Postgres(link),
            Link::PostgresTx(link) => Connection::Postgres(link),
        }
    }

    pub fn is_sqlite(&self) -> bool {
        matches!(self.link, Link::Sqlite(_) | Link::SqliteTx(_))
    }

    /// The rows of a query, as they come.
    pub fn stream(&mut self, sql: &str, params: Vec<Param<'_>>) -> BoxStream<'_, Result<Row>> {
        match self.connection() {
            Connection::Sqlite(link) => sqlite(sql, params).fetch(link).map(|row| Ok(Row::Sqlite(row?))).boxed(),
            Connection::Postgres(link) => postgres(sql, params).fetch(link).map(|row| Ok(Row::Postgres(row?))).boxed(),
        }
    }

    /// The rows of a query that gives few.
    pub async fn rows(&mut self, sql: &str, params: Vec<Param<'_>>) -> Result<Vec<Row>> {
        in_time(self.stream(sql, params).try_collect()).await
    }

    /// The rows of a query, each as `read` gives it.
    pub async fn all<T>(
        &mut self,
        sql: &str,
        params: Vec<Param<'_>>,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (mut rows, mut found) = (self.stream(sql, params), Vec::new());
        in_time(async move {
            while let Some(row) = rows.try_next().await? {
                found.push(read(&row)?);
            }
            Ok::<_, StoreError>(found)
        })
        .await
    }

    /// The column `id` of each row.
    pub async fn ids<T: Column>(&mut self, sql: &str, params: Vec<Param<'_>>) -> Result<Vec<T>> {
        self.all(sql, params, |row| row.get("id")).await
    }

    /// The row of a query that gives one at most.
    pub async fn first(&mut self, sql: &str, params: Vec<Param<'_>>) -> Result<Option<Row>> {
        Ok(self.rows(sql, params).await?.into_iter().next())
    }

    /// The row of a query that always gives one.
    pub async fn one(&mut self, sql: &str, params: Vec<Param<'_>>) -> Result<Row> {
        self.first(sql, params).await?.ok_or_else(|| sqlx::Error::RowNotFound.into())
    }

    /// Gives the number of rows that were changed.
    pub async fn execute(&mut self, sql: &str, params: Vec<Param<'_>>) -> Result<u64> {
        Ok(match self.connection() {
            Connection::Sqlite(link) => sqlite(sql, params).execute(link).await?.rows_affected(),
            Connection::Postgres(link) => in_time(postgres(sql, params).execute(link)).await?.rows_affected(),
        })
    }

    /// Runs statements as they are, however long they take.
    pub async fn script(&mut self, sql: &str) -> Result<()> {
        let script = sqlx::raw_sql(AssertSqlSafe(sql));
        match self.connection() {
            Connection::Sqlite(link) => _ = sqlx::Executor::execute(link, script).await?,
            Connection::Postgres(link) => _ = sqlx::Executor::execute(link, script).await?,
        }
        Ok(())
    }

    /// Runs a statement that has `{rows}` in it, as often as it takes. No row may begin with a NULL, since that
    /// is how padding is recognised.
    pub async fn bulk(&mut self, sql: &str, rows: Vec<Vec<Param<'_>>>) -> Result<()> {
        if let Link::SqliteTx(link) = &mut self.link
            && let Some(insert) = sqlite_insert_of_one(sql, &rows)
        {
            return insert_each(link, &insert, &rows).await;
        }
        self.bulk_query(sql, rows).await.map(drop)
    }

    /// Like [`Sql::bulk`], for a statement that gives rows.
    pub async fn bulk_query(&mut self, sql: &str, rows: Vec<Vec<Param<'_>>>) -> Result<Vec<Row>> {
        let most = if self.is_sqlite() { SQLITE_ROWS[2] } else { POSTGRES_ROWS };
        let (mut rows, mut found) = (rows.into_iter(), Vec::new());
        while rows.len() > 0 {
            let (mut part, mut bytes) = (Vec::new(), 0);
            while part.len() < most
                && bytes < STATEMENT_BYTES
                && let Some(row) = rows.next()
            {
                debug_assert!(!row[0].is_null(), "a row that begins with NULL would be taken for padding");
                bytes += row.iter().map(Param::size).sum::<usize>();
                part.push(row);
            }
            match self.connection() {
                Connection::Sqlite(link) => {
                    let sql = sqlite_bulk(sql, part[0].len(), part.len());
                    let query = bind_sqlite(sql.clone(), part.into_iter().flatten());
                    found.extend(query.fetch_all(&mut *link).await?.into_iter().map(Row::Sqlite));
                    if bytes > 4 * STATEMENT_BYTES {
                        // A prepared statement keeps its arguments in memory until it runs again, so run it with none.
                        bind_sqlite(sql, []).execute(link).await?;
                    }
                }
                Connection::Postgres(link) => {
                    let query = postgres_bulk(sql, part);
                    found.extend(in_time(query.fetch_all(&mut *link)).await?.into_iter().map(Row::Postgres));
                    if bytes > 4 * STATEMENT_BYTES {
                        sqlx::Connection::shrink_buffers(link);
                    }
                }
            }
        }
        Ok(found)
    }

    /// Lets a writer that has long work to do stay silent for longer than a lease.
    pub async fn take_time(&mut self) -> Result<()> {
        if self.is_sqlite() {
            Ok(())
        } else {
            self.script("SET LOCAL idle_in_transaction_session_timeout = '10min'").await
        }
    }

    pub async fn commit(self) -> Result<()> {
        match self.link {
            Link::SqliteTx(link) => {
                link.commit().await?;
                // If the file was deleted meanwhile, the commit is lost, and the caller must not acknowledge any mail.
                self.writer.and_then(|writer| writer.file).map_or(Ok(()), |file| file.check())
            }
            Link::PostgresTx(link) => in_time(link.commit()).await,
            Link::Sqlite(_) | Link::Postgres(_) => Ok(()),
        }
    }
}

pub(super) async fn in_time<T, E: Into<StoreError>>(work: impl Future<Output = Result<T, E>>) -> Result<T> {
    let late = |_| StoreError::Unavailable(format!("no answer within {} seconds", DEADLINE.as_secs()));
    tokio::time::timeout(DEADLINE, work).await.map_err(late)?.map_err(Into::into)
}

fn sqlite(sql: &str, params: Vec<Param<'_>>) -> Query<'static, Sqlite, SqliteArguments> {
    bind_sqlite(sqlite_text(sql), params)
}

fn sqlite_text(sql: &str) -> String {
    let mut parts = sql.split("= ANY(");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text.push_str("IN (SELECT value FROM json_each(");
        text.push_str(&part.replacen(')', "))", 1));
    }
    let text = text.replace(" ILIKE ", " LIKE ");
    text.replace("{now}", "CAST(unixepoch('subsec') * 1000000 AS INTEGER)").replace("FOR UPDATE SKIP LOCKED", "")
}

fn sqlite_bulk(sql: &str, width: usize, count: usize) -> String {
    let size = SQLITE_ROWS.into_iter().find(|&size| size >= count).unwrap_or(count);
    let row = format!("(?{})", ",?".repeat(width - 1));
    let rows = format!("SELECT * FROM (VALUES {row}{}) WHERE column1 IS NOT NULL", format!(",{row}").repeat(size - 1));
    // A failure ends the whole transaction, so SQLite need not keep a journal to undo the one statement.
    sqlite_text(sql).replacen("INSERT INTO", "INSERT OR FAIL INTO", 1).replacen("{rows}", &rows, 1)
}

/// The statement for one row, if `sql` only inserts the rows, and they are enough to be worth preparing it anew.
fn sqlite_insert_of_one(sql: &str, rows: &[Vec<Param<'_>>]) -> Option<String> {
    let is_worthwhile =
        rows.len() > SQLITE_ROWS[1] || rows.iter().flatten().any(|value| value.size() > STATEMENT_BYTES);
    let (table, conflicts) = sql.strip_prefix("INSERT INTO")?.split_once(") {rows}").filter(|_| is_worthwhile)?;
    Some(sqlite_text(&format!("INSERT INTO{table}) VALUES (?{}){conflicts}", ",?".repeat(rows[0].len() - 1))))
}

fn bind_sqlite<'a>(
    sql: String,
    params: impl IntoIterator<Item = Param<'a>>,
) -> Query<'static, Sqlite, SqliteArguments> {
    params.into_iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, param| match param {
        Param::Int(number) => query.bind(number),
        Param::Text(text) => query.bind(text),
        Param::Bytes(bytes) => query.bind(bytes),
        Param::Ints(numbers) => query.bind(serde_json::to_string(&numbers).ok()),
        Param::Texts(texts) => query.bind(serde_json::to_string(&texts).ok()),
    })
}

fn postgres(sql: &str, params: Vec<Param<'_>>) -> Query<'static, Postgres, PgArguments> {
    let sql = sql.replace("{now}", "CAST(extract(epoch FROM statement_timestamp()) * 1000000 AS BIGINT)");
    params.into_iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, param| match param {
        Param::Int(number) => query.bind(number),
        Param::Text(text) => query.bind(text),
        Param::Bytes(bytes) => query.bind(bytes),
        Param::Ints(numbers) => query.bind(numbers),
        Param::Texts(texts) => query.bind(texts),
    })
}

/// Sends an array per column.
fn postgres_bulk(sql: &str, rows: Vec<Vec<Param<'_>>>) -> Query<'static, Postgres, PgArguments> {
    let mut columns = vec![Vec::new(); rows[0].len()];
    for row in rows {
        columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
    }
    let arrays: Vec<_> = (1..=columns.len()).map(|place| format!("${place}")).collect();
    let query = postgres(&sql.replacen("{rows}", &format!("SELECT * FROM unnest({})", arrays.join(", ")), 1), vec![]);
    columns.into_iter().fold(query, |query, column: Vec<Param<'_>>| match column[0] {
        Param::Text(_) => query.bind(column.into_iter().map(Param::into_text).collect::<Vec<_>>()),
        Param::Bytes(_) => {
            let column: Vec<Option<Cow<'_, [u8]>>> = column.into_iter().map(Param::into_bytes).collect();
            query.bind(column.iter().map(Option::as_deref).collect::<Vec<_>>())
        }
        _ => query.bind(column.iter().map(Param::int).collect::<Vec<_>>()),
    })
}
