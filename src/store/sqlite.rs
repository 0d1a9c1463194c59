//! SQLite's connections and files: how a database is made, and how we notice that it has gone.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection};

use super::connections::LOCK_WAIT;
use super::folding::Unfolded;
use super::open::Pools;
use super::{Result, StoreError, private};

/// The file that a store has open.
///
/// On Unix, SQLite goes on committing to a file that was deleted, and those commits vanish when the process ends. So
/// each transaction checks that the name still leads to the same file.
pub(super) struct DatabaseFile {
    path: PathBuf,
    identity: Identity,
    /// The write-ahead log, which holds the latest commits. It stays in place while we have a connection.
    log: OnceLock<(PathBuf, Identity)>,
    pub unfolded: Unfolded,
}

/// Tells a file from another one that has taken its name.
type Identity = (u64, u64);

impl DatabaseFile {
    pub fn at(path: &Path) -> Result<Self> {
        let found = fs::metadata(path).map_err(|error| StoreError::of_file("open", path, &error))?;
        Ok(Self { path: path.into(), identity: identity(&found), log: OnceLock::new(), unfolded: Unfolded::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Call it once a connection has read the database, since that is what makes the log.
    pub fn note_log(&self) {
        // SQLite follows symbolic links before it names the log.
        let log = beside(&self.path.canonicalize().unwrap_or_else(|_| self.path.clone()), "-wal");
        if let Ok(found) = fs::metadata(&log) {
            let _ = self.log.set((log, identity(&found)));
        }
    }

    /// [`StoreError::Fatal`] if the database or its log was deleted, replaced or cut to nothing.
    pub fn check(&self) -> Result<()> {
        if same_file(&self.path, self.identity)?.len() == 0 {
            return Err(lost(&self.path, "cut to nothing"));
        }
        if let Some((log, identity)) = self.log.get() {
            same_file(log, *identity)?;
        }
        Ok(())
    }
}

fn same_file(path: &Path, expected: Identity) -> Result<Metadata> {
    match fs::metadata(path) {
        Ok(found) if identity(&found) == expected => Ok(found),
        Ok(_) => Err(lost(path, "replaced")),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(lost(path, "deleted or moved")),
        Err(error) => Err(StoreError::Unavailable(format!("cannot look at {}: {error}", path.display()))),
    }
}

fn lost(path: &Path, how: &str) -> StoreError {
    StoreError::Fatal(format!("the database file {} was {how} while it was in use", path.display()))
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Identity {
    (0, 0)
}

/// Fails if only the remains of a database are there. SQLite would take them for a new one, and delete the log.
pub(super) fn refuse_remains(path: &Path) -> Result<()> {
    // The log is looked at first, since another process may be making the database and then the log just now.
    let log = beside(path, "-wal");
    let has_log = fs::metadata(&log).is_ok_and(|log| log.len() > 0);
    let (fault, remains) = match fs::metadata(path) {
        Ok(found) if found.is_file() && found.len() == 0 => ("has been cut to nothing", path),
        Err(error) if has_log && error.kind() == std::io::ErrorKind::NotFound => ("is missing", &*log),
        _ => return Ok(()),
    };
    Err(StoreError::Fatal(format!(
        "the database {} {fault}; restore a backup, or, to start again with no data, delete {}",
        path.display(),
        remains.display()
    )))
}

/// The file gets its name only once it has a header, so a kill at any moment never leaves one of no length.
pub(super) async fn create_unless_present(path: &Path) -> Result<()> {
    if path.is_file() {
        return Ok(());
    }
    let _lock = lock(path).await?;
    if path.is_file() {
        return Ok(());
    }
    // A symbolic link says where the database is to be.
    let path = &fs::read_link(path).map_or_else(|_| path.into(), |target| path.with_file_name("").join(target));
    let failed = |error| StoreError::of_file("create", path, &error);
    let draft = beside(path, ".new");
    for left_by_a_kill in ["", "-journal", "-wal", "-shm"] {
        let _ = fs::remove_file(beside(&draft, left_by_a_kill));
    }
    private::open_file(&draft).map_err(failed)?;
    let mut link = options().filename(&draft).connect().await?;
    sqlx::Executor::execute(&mut link, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL").await?;
    link.close().await?;
    private::publish(&draft, path).map_err(failed)
}

/// Waits for the lock on making and upgrading this database, for as long as another process needs for that.
pub(super) async fn lock(database: &Path) -> Result<File> {
    let path = beside(database, ".lock");
    let locking = tokio::task::spawn_blocking(move || {
        let locked = private::open_file(&path).and_then(|file| file.lock().map(|()| file));
        locked.map_err(|error| StoreError::of_file("lock", &path, &error))
    });
    locking.await.map_err(|error| StoreError::Unavailable(error.to_string()))?
}

/// `path` with `ending` added to its name.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub(super) fn memory_pools() -> Pools {
    let pool = pool(1).connect_lazy_with(options().filename(":memory:"));
    Pools::Sqlite { writer: pool.clone(), readers: pool }
}

pub(super) fn file_pools(path: &Path) -> Pools {
    let options = options().filename(path);
    // A larger cache is no faster. The log is folded into the database at 32 MB, and then written over.
    let writer = options.clone().pragma("cache_size", "-2000").pragma("wal_autocheckpoint", "2000");
    let writer = writer.pragma("journal_size_limit", "67108864").pragma("secure_delete", "ON");
    Pools::Sqlite {
        writer: pool(1).connect_lazy_with(writer),
        readers: pool(4).connect_lazy_with(options.pragma("cache_size", "-500").row_buffer_size(128)),
    }
}

fn pool(size: u32) -> SqlitePoolOptions {
    let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
    pool.idle_timeout(None).max_lifetime(None).acquire_timeout(Duration::from_secs(3600))
}

fn options() -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().disable_statement_logging().busy_timeout(LOCK_WAIT);
    options.statement_cache_capacity(200).row_buffer_size(256)
}
