//! Folds SQLite's write-ahead log into the database on a second connection, while the writer goes on.
//!
//! The writer does the same by itself whenever the log has grown long, and commits nothing meanwhile. This leaves it
//! only the last few pages to fold.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Store;

const FOLD_AFTER_BYTES: usize = 2_000_000;

/// About how many bytes this process has committed since it last began to fold.
#[derive(Default)]
pub(super) struct Unfolded(AtomicUsize);

impl Store {
    pub(super) fn fold_log_when_due(&self, committed_bytes: usize) {
        let Some(Unfolded(bytes)) = self.file.as_ref().map(|file| &file.unfolded) else { return };
        if bytes.fetch_add(committed_bytes, Ordering::Relaxed) + committed_bytes < FOLD_AFTER_BYTES {
            return;
        }
        bytes.store(0, Ordering::Relaxed);
        let store = self.clone();
        // A failure loses nothing: the pages stay in the log until the next try.
        tokio::spawn(async move { store.read().await?.script("PRAGMA wal_checkpoint(PASSIVE)").await });
    }
}
