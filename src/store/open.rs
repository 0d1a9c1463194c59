//! Opens the database and hands out connections: any number to read, one at a time to write.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgPool, SqlitePool};
use tokio::sync::Mutex;

use super::sql::{Link, Sql, in_time};
use super::value::params;
use super::{Result, StoreError, schema};

/// How long a writer waits for one in another process.
const LOCK_WAIT: Duration = Duration::from_secs(20);
const CONNECT_WAIT: Duration = Duration::from_secs(4);
/// How often SQLite is asked whether another process has written.
const WATCH_EVERY: Duration = Duration::from_millis(200);
/// No server restarts this quickly, so a connection that was used so lately needs no test.
const TRUSTED_IDLE: Duration = Duration::from_millis(20);
const CHANNEL: &str = "routeslip";
/// Our queries go by key, and a burst of mail outruns the statistics. PostgreSQL would plan a scan while a table is
/// small, and keep that plan as it grows.
const BY_KEY: &str = "SET jit = off; SET enable_seqscan = off; SET enable_bitmapscan = off;
                      SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;
                      SET plan_cache_mode = force_custom_plan";

/// The site's database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    pools: Pools,
    /// Writers of this process queue here, in order and without taking up a connection.
    turn: Arc<Mutex<()>>,
    lease: Duration,
    /// Tells our own notifications from those of other processes.
    name: u64,
}

#[derive(Clone)]
enum Pools {
    Sqlite { writer: SqlitePool, readers: SqlitePool },
    Postgres(PgPool),
}

impl Store {
    /// Opens `sqlite://PATH` (relative to `root`), `sqlite::memory:` or `postgres://…`, and makes or updates the
    /// schema. A writer that stays silent for `lease` loses its turn on PostgreSQL.
    ///
    /// A database in memory has one connection, so a read outside an open [`super::Tx`] waits for it to end.
    pub async fn open(url: &str, root: &Path, lease: Duration) -> Result<Self> {
        if let Some(file) = Self::file_of(url, root) {
            keep_private(&root.join("data"));
            return Self::open_file(&file, lease).await;
        }
        match url.split_once(':') {
            Some(("sqlite", _)) => Self::ready(memory_pools(), None, lease).await,
            Some(("postgres" | "postgresql", _)) => Self::ready(postgres_pools(url).await?, None, lease).await,
            _ => Err(StoreError::Unusable("the database's URL must begin with sqlite:// or postgres://".into())),
        }
    }

    /// The file that a URL names, if it does.
    pub fn file_of(url: &str, root: &Path) -> Option<PathBuf> {
        let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:"))?;
        (path != ":memory:").then(|| root.join(path))
    }

    pub(super) async fn open_file(path: &Path, lease: Duration) -> Result<Self> {
        if !path.is_file() {
            create_private(path).map_err(|error| StoreError::of_file("create", path, &error))?;
        }
        let opened = Self::ready(file_pools(path), Some(beside(path, ".lock")), lease).await;
        opened.map_err(|error| match error {
            StoreError::Unusable(why) => StoreError::Unusable(format!("{}: {why}", path.display())),
            StoreError::Unavailable(why) => StoreError::Unavailable(format!("{}: {why}", path.display())),
            other => other,
        })
    }

    async fn ready(pools: Pools, lock_file: Option<PathBuf>, lease: Duration) -> Result<Self> {
        let store = Self { pools, turn: Arc::default(), lease, name: fastrand::u64(..) };
        schema::migrate(&store, lock_file).await?;
        Ok(store)
    }

    /// "SQLite" or "PostgreSQL".
    pub fn kind(&self) -> &'static str {
        if self.is_sqlite() { "SQLite" } else { "PostgreSQL" }
    }

    pub(super) fn is_sqlite(&self) -> bool {
        matches!(self.pools, Pools::Sqlite { .. })
    }

    /// Closes every connection. SQLite then folds its log into the file, which makes the next start quicker.
    pub async fn close(&self) {
        match &self.pools {
            Pools::Sqlite { writer, readers } => {
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }

    /// A connection on which each query sees the latest commit.
    pub(super) async fn read(&self) -> Result<Sql> {
        let link = match &self.pools {
            Pools::Sqlite { readers, .. } => Link::Sqlite(readers.acquire().await?),
            Pools::Postgres(pool) => Link::Postgres(pool.acquire().await?),
        };
        Ok(Sql { link, _turn: None })
    }

    /// A connection on which all queries see the same moment.
    pub(super) async fn read_consistently(&self) -> Result<Sql> {
        let link = match &self.pools {
            Pools::Sqlite { readers, .. } => Link::SqliteTx(readers.begin().await?),
            Pools::Postgres(pool) => {
                Link::PostgresTx(in_time(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")).await?)
            }
        };
        Ok(Sql { link, _turn: None })
    }

    /// The connection that may write, outside any transaction and without waiting for other nodes.
    pub(super) async fn maintain(&self) -> Result<Sql> {
        match &self.pools {
            Pools::Sqlite { writer, .. } => Ok(Sql { link: Link::Sqlite(writer.acquire().await?), _turn: None }),
            Pools::Postgres(_) => self.read().await,
        }
    }

    /// The one writer's transaction.
    pub(super) async fn write(&self) -> Result<Sql> {
        self.begin_writing(true).await
    }

    /// The one writer's transaction, for what may be lost in a power cut. The next durable commit covers it too.
    pub(super) async fn write_lightly(&self) -> Result<Sql> {
        self.begin_writing(false).await
    }

    async fn begin_writing(&self, durable: bool) -> Result<Sql> {
        let turn = self.turn.clone().lock_owned().await;
        let link = match &self.pools {
            Pools::Sqlite { writer, .. } => {
                let synchronous = if durable { "FULL" } else { "NORMAL" };
                let begin = format!("PRAGMA synchronous = {synchronous}; BEGIN IMMEDIATE");
                Link::SqliteTx(writer.begin_with(AssertSqlSafe(begin)).await?)
            }
            Pools::Postgres(pool) => {
                let silence = self.lease.as_millis().clamp(1000, 3_600_000);
                let begin = format!(
                    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = {silence};
                     SET LOCAL lock_timeout = {}; {}",
                    silence + LOCK_WAIT.as_millis(),
                    if durable { "" } else { "SET LOCAL synchronous_commit = off" },
                );
                let mut link = in_time(pool.begin_with(AssertSqlSafe(begin))).await?;
                in_time(sqlx::query("SELECT 1 FROM counters FOR UPDATE").execute(&mut *link)).await?;
                Link::PostgresTx(link)
            }
        };
        Ok(Sql { link, _turn: Some(turn) })
    }

    /// Runs one statement as the writer, wakes other processes, and gives the number of rows that it changed.
    pub(super) async fn change(&self, statement: &str, params: Vec<super::value::Param<'_>>) -> Result<u64> {
        let mut sql = self.write().await?;
        let changed = sql.execute(statement, params).await?;
        announce(&mut sql, self.name).await?;
        sql.commit().await?;
        Ok(changed)
    }

    pub(super) fn name(&self) -> u64 {
        self.name
    }

    /// Tells when other processes have written.
    pub fn changes(&self) -> Changes {
        Changes { store: self.clone(), listener: None, version: None }
    }
}

/// Wakes other processes when the transaction commits. With SQLite they notice by themselves.
pub(super) async fn announce(sql: &mut Sql, name: u64) -> Result<()> {
    if !sql.is_sqlite() {
        sql.execute("SELECT pg_notify($1, $2)", params![CHANNEL, name.to_string()]).await?;
    }
    Ok(())
}

/// Watches for commits of other processes.
pub struct Changes {
    store: Store,
    listener: Option<PgListener>,
    version: Option<i64>,
}

impl Changes {
    /// Returns when another process may have written since the last return: so also the first time, and after an
    /// outage. Safe to cancel.
    pub async fn next(&mut self) {
        loop {
            match self.look().await {
                Ok(true) => return,
                Ok(false) => {}
                Err(_) => {
                    (self.listener, self.version) = (None, None);
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
            }
        }
    }

    async fn look(&mut self) -> Result<bool> {
        match (&self.store.pools, &mut self.listener) {
            (Pools::Sqlite { .. }, _) => {
                if self.version.is_some() {
                    tokio::time::sleep(WATCH_EVERY).await;
                }
                let row = self.store.maintain().await?.one("PRAGMA data_version", vec![]).await?;
                let version = row.get("data_version")?;
                Ok(self.version.replace(version) != Some(version))
            }
            (Pools::Postgres(_), Some(listener)) => {
                Ok(listener.try_recv().await?.is_none_or(|notice| notice.payload() != self.store.name.to_string()))
            }
            (Pools::Postgres(pool), None) => {
                let mut listener = PgListener::connect_with(pool).await?;
                listener.listen(CHANNEL).await?;
                self.listener = Some(listener);
                Ok(true)
            }
        }
    }
}

fn sqlite_pool(size: u32) -> SqlitePoolOptions {
    let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
    pool.idle_timeout(None).max_lifetime(None).acquire_timeout(Duration::from_secs(3600))
}

fn sqlite_options() -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().disable_statement_logging().busy_timeout(LOCK_WAIT);
    options.statement_cache_capacity(200).row_buffer_size(256)
}

fn memory_pools() -> Pools {
    let pool = sqlite_pool(1).connect_lazy_with(sqlite_options().filename(":memory:"));
    Pools::Sqlite { writer: pool.clone(), readers: pool }
}

fn file_pools(path: &Path) -> Pools {
    let options = sqlite_options().filename(path);
    // The cache holds what one batch writes. The log is folded in at 32 MB, and then written over.
    let writer = options.clone().pragma("cache_size", "-6000").pragma("wal_autocheckpoint", "2000");
    let writer = writer.pragma("journal_size_limit", "67108864").pragma("secure_delete", "ON");
    Pools::Sqlite {
        writer: sqlite_pool(1).connect_lazy_with(writer),
        readers: sqlite_pool(4).connect_lazy_with(options.pragma("cache_size", "-500").row_buffer_size(32)),
    }
}

async fn postgres_pools(url: &str) -> Result<Pools> {
    // The parser's own message could quote a part of the password.
    let malformed = "the database's URL is not of the form postgres://USER:PASSWORD@HOST:PORT/NAME \
                     (write characters such as @, / and # in a password as %40, %2F and %23)";
    let options: PgConnectOptions = url.parse().map_err(|_| StoreError::Unusable(malformed.into()))?;
    let options = options.application_name("routeslip").statement_cache_capacity(200).disable_statement_logging();
    let pool = PgPoolOptions::new().max_connections(8).acquire_timeout(CONNECT_WAIT).test_before_acquire(false);
    let pool = pool.before_acquire(|link, about| {
        Box::pin(async move { Ok(about.idle_for < TRUSTED_IDLE || link.ping().await.is_ok()) })
    });
    let pool =
        pool.after_connect(|link, _| Box::pin(async move { sqlx::Executor::execute(link, BY_KEY).await.map(drop) }));
    let pool = pool.connect_lazy_with(options.clone());
    // The pool tries again in silence. If it is slow, a connection of our own tells why.
    let cause = async {
        tokio::time::sleep(Duration::from_millis(500)).await;
        match options.connect().await {
            Ok(_) => std::future::pending().await,
            Err(error) => error,
        }
    };
    tokio::select! {
        link = pool.acquire() => link?.return_to_pool().await,
        error = cause => return Err(error.into()),
    }
    Ok(Pools::Postgres(pool))
}

/// `path` with `ending` added to its name.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// For a folder that somebody made by hand, as for a restore. One that is not ours to change stays as it is.
fn keep_private(folder: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if folder.metadata().is_ok_and(|found| found.is_dir() && found.permissions().mode() & 0o077 != 0) {
            let _ = std::fs::set_permissions(folder, std::fs::Permissions::from_mode(0o700));
        }
    }
    #[cfg(not(unix))]
    let _ = folder;
}

/// Opens a file that only its owner can read, making it and its folders if need be. SQLite gives its log the same
/// permissions.
pub(super) fn create_private(path: &Path) -> std::io::Result<std::fs::File> {
    let (mut folder, mut file) = (std::fs::DirBuilder::new(), std::fs::File::options());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folder.mode(0o700);
        file.mode(0o600);
    }
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    file.append(true).create(true).open(path)
}
