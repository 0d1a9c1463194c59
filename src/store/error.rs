//! Sorts the drivers' errors by what the caller can do about them. No message holds the database's URL.

/// Why the database did not do what was asked. The transaction is rolled back in every case.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// A full disk, a lock held too long, a lost connection: the same request may succeed later.
    #[error("the database is not available: {0}")]
    Unavailable(String),
    /// It will never take this data, or cannot make sense of a row that this request needs.
    #[error("the database refused the data: {0}")]
    Refused(String),
    #[error("the lease has passed to another process")]
    Stale,
    /// Somebody has to put it right: a wrong URL or password, a newer schema, a file that is no database.
    #[error("{0}")]
    Unusable(String),
}

impl StoreError {
    /// Whether trying again later can help.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Stale)
    }

    pub(super) fn of_file(doing: &str, path: &std::path::Path, error: &std::io::Error) -> Self {
        use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        let message = format!("cannot {doing} {}: {error}", path.display());
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge | ReadOnlyFilesystem => Self::Unavailable(message),
            _ => Self::Unusable(message),
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error;
        match error {
            Error::Database(error) => {
                let (code, message) = (error.code().unwrap_or_default(), error.message());
                if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
                    of_sqlite(code.parse().unwrap_or_default(), message)
                } else {
                    of_postgres(&code, message)
                }
            }
            Error::Encode(_) | Error::Decode(_) | Error::ColumnDecode { .. } => Self::Refused(error.to_string()),
            Error::ColumnNotFound(_) | Error::RowNotFound | Error::Configuration(_) | Error::Tls(_) => {
                Self::Unusable(format!("the database cannot be used: {error}"))
            }
            Error::Io(error) => Self::Unavailable(error.to_string()),
            Error::PoolTimedOut => Self::Unavailable("no connection could be made in time".into()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

/// By <https://sqlite.org/rescode.html>.
fn of_sqlite(extended_code: i32, message: &str) -> StoreError {
    match extended_code & 0xff {
        // TOOBIG, CONSTRAINT, MISMATCH
        18..=20 => StoreError::Refused(message.into()),
        // ERROR, CORRUPT, NOTADB
        1 | 11 | 26 => StoreError::Unusable(format!("the database cannot be used: {message}")),
        _ => StoreError::Unavailable(message.into()),
    }
}

/// By the class of the SQLSTATE.
fn of_postgres(code: &str, message: &str) -> StoreError {
    match code.get(..2).unwrap_or_default() {
        // Cardinality, data, constraints, size limits
        "21" | "22" | "23" | "54" => StoreError::Refused(message.into()),
        // Login, no such database or schema, syntax and privileges
        "28" | "3D" | "3F" | "42" => StoreError::Unusable(format!("the database cannot be used: {message}")),
        _ => StoreError::Unavailable(message.into()),
    }
}
