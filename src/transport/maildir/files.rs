//! The files of a Maildir: their names, their order, and how one is marked.

use std::cmp::Ordering;
use std::fs::{self, DirBuilder, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::model::Timestamp;
use crate::transport::Error;
use crate::transport::cursor::FileKey;

/// Comes before a name's flags. Windows allows no colon.
const INFO: &str = if cfg!(windows) { ";2," } else { ":2," };
const TAKEN: char = 'z';

/// One mail's file as a scan found it.
pub(super) struct File {
    pub key: FileKey,
    pub path: Box<Path>,
    pub size: u64,
}

/// Only its owner may enter what is created, since mail carries tokens.
pub(super) fn create(root: &Path) -> Result<(), Error> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let create = |folder| builder.recursive(true).create(root.join(folder));
    ["tmp", "new", "cur"].into_iter().try_for_each(create).map_err(|error| Error::on_disk("create", root, &error))
}

/// Shows `each` file of a folder that is `marked`, or each that is not.
pub(super) fn scan(folder: &Path, marked: bool, mut each: impl FnMut(File, &Metadata)) -> Result<(), Error> {
    let mut walk = || {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') || is_marked(&path) != marked {
                continue;
            }
            let metadata = match fs::metadata(&path) {
                Ok(metadata) if metadata.is_file() => metadata,
                Err(error) if error.kind() != ErrorKind::NotFound && !path.is_symlink() => return Err(error),
                _ => continue,
            };
            // With the time in the key, a later file of the same name is another mail.
            let time = Timestamp::try_from(metadata.modified()?).map_or(0, nanoseconds);
            let key = FileKey(time, split(&name).0.into());
            each(File { key, size: metadata.len(), path: path.into() }, &metadata);
        }
        Ok(())
    };
    walk().map_err(|error| Error::on_disk("read", folder, &error))
}

pub(super) fn nanoseconds(time: Timestamp) -> i64 {
    time.as_second().saturating_mul(1_000_000_000).saturating_add(time.subsec_nanosecond().into())
}

/// Whether a file is known to have had its name since before `time`.
#[cfg(unix)]
pub(super) fn renamed_before(metadata: &Metadata, time: Timestamp) -> bool {
    std::os::unix::fs::MetadataExt::ctime(metadata) < time.as_second()
}

#[cfg(not(unix))]
pub(super) fn renamed_before(_: &Metadata, _: Timestamp) -> bool {
    false
}

pub(super) fn is_marked(path: &Path) -> bool {
    path.file_name().is_some_and(|name| split(&name.to_string_lossy()).1.contains(TAKEN))
}

/// The unique part of a name, and its flags.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once(INFO).unwrap_or((name, ""))
}

/// Moves a file into the `cur/` of `root` with our flag added. It never replaces another file.
pub(super) fn mark(path: &Path, root: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (unique, flags) = split(&name);
    let place = |unique: &str| -> PathBuf { root.join("cur").join(format!("{unique}{INFO}{flags}{TAKEN}")) };
    let mut target = place(unique);
    // A name is also given up when it is too long for a flag.
    if !matches!(target.try_exists(), Ok(false)) {
        target = place(&super::deliver::unique_name());
    }
    fs::rename(path, target)
}

/// Makes the renames in a folder survive a loss of power. Windows has no such call and needs none.
pub(super) fn sync(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

impl Ord for FileKey {
    /// Oldest first. File times are coarse, so the numbers in the names settle a tie.
    fn cmp(&self, other: &Self) -> Ordering {
        fn pieces(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
            let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            pieces.map(|piece| (if piece[0].is_ascii_digit() { piece.len() } else { usize::MAX }, piece))
        }
        self.0.cmp(&other.0).then_with(|| pieces(&self.1).cmp(pieces(&other.1)))
    }
}

impl PartialOrd for FileKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
