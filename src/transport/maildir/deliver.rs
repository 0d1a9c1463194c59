//! Writes a mail into a Maildir, so that it is there whole or not at all, even after a loss of power.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering};

use super::files;
use crate::model::Timestamp;
use crate::transport::Error;

/// Gives the file's name. It blocks on the disk.
pub(in crate::transport) fn deliver(root: &Path, message: &[u8]) -> Result<String, Error> {
    let (name, content) = (unique_name(), with_local_line_ends(message));
    let written = match write(root, &name, &content) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            files::create(root).map(|()| write(root, &name, &content))?
        }
        other => other,
    };
    written.map(|()| name).map_err(|error| Error::on_disk("write into", root, &error))
}

/// Creates the Maildir if need be, and leaves nothing in it.
pub(in crate::transport) fn check_writable(root: &Path) -> Result<(), Error> {
    files::create(root)?;
    tempfile::tempfile_in(root.join("tmp")).map(drop).map_err(|error| Error::on_disk("write into", root, &error))
}

fn write(root: &Path, name: &str, content: &[u8]) -> io::Result<()> {
    let (draft, new) = (root.join("tmp").join(name), root.join("new"));
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(&draft)?;
    let written = file.write_all(content).and_then(|()| file.sync_all());
    drop(file);
    if let Err(error) = written.and_then(|()| fs::rename(&draft, new.join(name))) {
        fs::remove_file(&draft).ok();
        return Err(error);
    }
    files::sync(&new)
}

/// Each name of a process sorts after the one before, as text too, even if the clock is set back.
pub(super) fn unique_name() -> String {
    static LAST: AtomicI64 = AtomicI64::new(0);
    let now = Timestamp::now().as_microsecond();
    LAST.fetch_max(now, Ordering::Relaxed);
    let time = LAST.fetch_add(1, Ordering::Relaxed);
    let (process, random) = (std::process::id(), fastrand::u32(..));
    format!("{}.M{:06}P{process}R{random:08x}.routeslip", time / 1_000_000, time % 1_000_000)
}

/// Programs that read Maildirs expect LF.
fn with_local_line_ends(message: &[u8]) -> Vec<u8> {
    let (mut content, mut start) = (Vec::with_capacity(message.len()), 0);
    for end in memchr::memmem::find_iter(message, b"\r\n") {
        content.extend_from_slice(&message[start..end]);
        start = end + 1;
    }
    content.extend_from_slice(&message[start..]);
    content
}
