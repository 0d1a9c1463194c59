//! Makes the schema on first use and brings it up to date. Any number of processes may try at once.

use std::path::PathBuf;

use super::open::create_private;
use super::sql::Sql;
use super::{Result, Store, StoreError};

/// For SQLite and for PostgreSQL. A released step never changes.
const STEPS: [(&str, &str); 1] = [(
    include_str!("../../migrations/sqlite/0001_schema.sql"),
    include_str!("../../migrations/postgres/0001_schema.sql"),
)];

/// An arbitrary number, the same on all nodes.
const ADVISORY_LOCK: i64 = 0x726f_7574_6573_6c70;

pub(super) async fn migrate(store: &Store, lock_file: Option<PathBuf>) -> Result<()> {
    let mut sql = store.maintain().await?;
    if version(&mut sql).await? == STEPS.len() {
        return Ok(());
    }
    let _lock = lock(lock_file).await?;
    let begin = match sql.is_sqlite() {
        true => "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE".to_owned(),
        false => format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s';
             SELECT pg_advisory_xact_lock({ADVISORY_LOCK})"
        ),
    };
    // After a failure the store is dropped, and the transaction ends with its connection.
    sql.script(&begin).await?;
    let found = version(&mut sql).await?;
    if found == 0 {
        sql.script("CREATE TABLE routeslip_schema (version INTEGER NOT NULL)").await?;
    }
    for (place, (sqlite, postgres)) in STEPS.iter().enumerate().skip(found) {
        let step = if sql.is_sqlite() { sqlite } else { postgres };
        sql.script(&format!("{step}\nINSERT INTO routeslip_schema (version) VALUES ({})", place + 1)).await?;
    }
    sql.script("COMMIT").await
}

/// How many steps the database has had.
async fn version(sql: &mut Sql) -> Result<usize> {
    let listed = match sql.is_sqlite() {
        true => "SELECT 1 FROM sqlite_schema WHERE name = 'routeslip_schema'",
        false => "SELECT 1 FROM pg_class WHERE relname = 'routeslip_schema' AND pg_table_is_visible(oid)",
    };
    if sql.first(listed, vec![]).await?.is_none() {
        return Ok(0);
    }
    let found = sql.one("SELECT max(version) AS version FROM routeslip_schema", vec![]).await?.get("version")?;
    if found > STEPS.len() {
        return Err(StoreError::Unusable(format!(
            "the database has schema {found} from a newer routeslip, and this one knows {}; upgrade routeslip",
            STEPS.len()
        )));
    }
    Ok(found)
}

/// SQLite does not wait for another process that is switching the file to WAL.
async fn lock(path: Option<PathBuf>) -> Result<Option<std::fs::File>> {
    let Some(path) = path else { return Ok(None) };
    let locking = tokio::task::spawn_blocking(move || {
        let locked = create_private(&path).and_then(|file| file.lock().map(|()| file));
        locked.map_err(|error| StoreError::of_file("lock", &path, &error))
    });
    locking.await.map_err(|error| StoreError::Unavailable(error.to_string()))?.map(Some)
}
