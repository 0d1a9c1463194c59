//! Proof that a process on this machine has died, so that its successor need not wait for its leases to run out.
//!
//! Each running process locks a file that is named after its claim, and the system lets go of the lock however the
//! process ends. This is only a short cut: where it cannot be had, the leases run out.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::site::Site;

/// Where running processes leave their signs and their jobs' files.
pub(super) fn directory(site: &Site) -> PathBuf {
    site.root.join("data/run")
}

/// Makes the directory, for its owner alone.
pub(super) fn make(directory: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)
}

/// How the names of a process's temporary files begin.
pub(super) fn prefix(claim: i64) -> String {
    format!("file{claim}-")
}

pub(super) fn remove_files_of(directory: &Path, claim: i64) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix(claim)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The sign that this process lives. Unless it is removed, it then tells that the process is dead.
pub(super) struct Presence {
    path: PathBuf,
    lock: File,
    pub claim: i64,
}

impl Presence {
    pub fn announce(directory: &Path, claim: i64) -> io::Result<Self> {
        make(directory)?;
        // Under its own name it must never be seen unlocked.
        let (lock, draft) = tempfile::NamedTempFile::new_in(directory)?.into_parts();
        lock.lock()?;
        let path = directory.join(format!("node{claim}"));
        draft.persist(&path)?;
        Ok(Self { path, lock, claim })
    }

    /// The signs that dead processes have left.
    pub fn of_the_dead(directory: &Path) -> Vec<Self> {
        let dead = |path: PathBuf| {
            let claim = path.file_name()?.to_str()?.strip_prefix("node")?.parse().ok()?;
            let lock = File::options().write(true).open(&path).ok()?;
            lock.try_lock().ok().map(|()| Self { path, lock, claim })
        };
        fs::read_dir(directory).into_iter().flatten().flatten().filter_map(|entry| dead(entry.path())).collect()
    }

    /// For when the claim holds nothing any more.
    pub fn remove(self) {
        drop(self.lock);
        let _ = fs::remove_file(self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sign_that_nobody_holds_proves_a_death() {
        let directory = tempfile::tempdir().unwrap();
        let dead = || Presence::of_the_dead(directory.path()).iter().map(|sign| sign.claim).collect::<Vec<_>>();
        let living = Presence::announce(directory.path(), 7).unwrap();
        Presence::announce(directory.path(), 8).unwrap().remove();
        assert_eq!(dead(), [0; 0]);
        drop(living);
        assert_eq!(dead(), [7]);
    }
}
