//! Inserts many rows through SQLite's own interface, on a connection of sqlx.
//!
//! sqlx copies each value twice, and passes each statement to another thread and back. Here one statement is prepared,
//! and run for each row on the caller's thread with values that are only borrowed.

use std::ffi::{CString, c_int};
use std::marker::PhantomData;
use std::ptr;

use libsqlite3_sys as ffi;
use sqlx::SqliteConnection;
use sqlx::sqlite::LockedSqliteHandle;

use super::value::Param;
use super::{Result, StoreError};

/// The caller's thread does nothing else while rows are inserted, so its other tasks get a turn after this many.
const ROWS_AT_ONCE: usize = 1024;

/// Runs `sql`, which inserts one row, for each of `rows`. Call it only inside a transaction.
pub(super) async fn insert_each(link: &mut SqliteConnection, sql: &str, rows: &[Vec<Param<'_>>]) -> Result<()> {
    let sql = CString::new(sql).map_err(|error| StoreError::Refused(error.to_string()))?;
    for rows in rows.chunks(ROWS_AT_ONCE) {
        let mut handle = link.lock_handle().await?;
        let mut statement = Statement::prepare(&mut handle, &sql)?;
        rows.iter().try_for_each(|row| statement.run(row))?;
    }
    Ok(())
}

/// A prepared statement. It borrows the locked connection, so sqlx's thread cannot use or close that meanwhile.
struct Statement<'h, 'c, 'v> {
    handle: &'h mut LockedSqliteHandle<'c>,
    raw: *mut ffi::sqlite3_stmt,
    /// SQLite keeps pointers to the values that were bound last, so they have to outlive the statement.
    values: PhantomData<fn(&'v ()) -> &'v ()>,
}

impl<'h, 'c, 'v> Statement<'h, 'c, 'v> {
    fn prepare(handle: &'h mut LockedSqliteHandle<'c>, sql: &CString) -> Result<Self> {
        let (connection, mut raw) = (handle.as_raw_handle().as_ptr(), ptr::null_mut());
        // SAFETY: The connection is open and locked, and `sql` ends with a NUL.
        let code = unsafe { ffi::sqlite3_prepare_v2(connection, sql.as_ptr(), -1, &mut raw, ptr::null_mut()) };
        let mut statement = Self { handle, raw, values: PhantomData };
        statement.expect(ffi::SQLITE_OK, code)?;
        Ok(statement)
    }

    fn run(&mut self, row: &'v [Param<'_>]) -> Result<()> {
        for (place, value) in (1..).zip(row) {
            self.bind(place, value)?;
        }
        // SAFETY: The statement is prepared, and all values that are bound to it are alive.
        self.expect(ffi::SQLITE_DONE, unsafe { ffi::sqlite3_step(self.raw) })?;
        // SAFETY: The statement is prepared.
        self.expect(ffi::SQLITE_OK, unsafe { ffi::sqlite3_reset(self.raw) })
    }

    fn bind(&mut self, place: c_int, value: &'v Param<'_>) -> Result<()> {
        let (raw, borrowed, utf8) = (self.raw, ffi::SQLITE_STATIC(), ffi::SQLITE_UTF8 as u8);
        // SAFETY: The statement is prepared, and SQLite checks `place`. Each pointer comes with the length of its slice,
        // which lives for `'v`.
        let code = unsafe {
            match value {
                Param::Int(None) | Param::Text(None) | Param::Bytes(None) => ffi::sqlite3_bind_null(raw, place),
                Param::Int(Some(number)) => ffi::sqlite3_bind_int64(raw, place, *number),
                Param::Text(Some(text)) => {
                    ffi::sqlite3_bind_text64(raw, place, text.as_ptr().cast(), text.len() as u64, borrowed, utf8)
                }
                Param::Bytes(Some(bytes)) => {
                    ffi::sqlite3_bind_blob64(raw, place, bytes.as_ptr().cast(), bytes.len() as u64, borrowed)
                }
                Param::Ints(_) | Param::Texts(_) => return Err(StoreError::Refused("a row holds a list".into())),
            }
        };
        self.expect(ffi::SQLITE_OK, code)
    }

    /// Any other code becomes the error that sqlx would have given.
    fn expect(&mut self, expected: c_int, code: c_int) -> Result<()> {
        if code == expected {
            return Ok(());
        }
        Err(match self.handle.last_error() {
            Some(error) => sqlx::Error::Database(Box::new(error)).into(),
            None => StoreError::Unavailable(format!("SQLite gave the code {code}")),
        })
    }
}

impl Drop for Statement<'_, '_, '_> {
    fn drop(&mut self) {
        // SAFETY: It is prepared, or else null, which SQLite allows. Nothing uses it after this.
        unsafe { ffi::sqlite3_finalize(self.raw) };
    }
}
