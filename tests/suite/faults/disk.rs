//! A file system of the run's own, which can be filled up.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use crate::lab::Keeper;

/// A tmpfs or, in a container that may not mount one, a plain folder.
pub struct Disk {
    root: PathBuf,
    pub is_mounted: bool,
    _cleaner: Keeper,
}

const ROOMY: &str = "size=50%";

impl Disk {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("routeslip-disk-").tempdir_in("/tmp").unwrap().keep();
        let cleaner = Keeper::new(r#"umount -l "$0"; rm -rf "$0""#, &root);
        let mount = Command::new("mount").args(["-t", "tmpfs", "-o", ROOMY, "tmpfs"]).arg(&root).output();
        fs::set_permissions(&root, PermissionsExt::from_mode(0o755)).unwrap();
        Self { root, is_mounted: mount.is_ok_and(|mount| mount.status.success()), _cleaner: cleaner }
    }

    pub fn folder(&self, name: &str) -> PathBuf {
        fs::create_dir_all(self.root.join(name)).unwrap();
        self.root.join(name)
    }

    /// Shrinks it to little more than it holds, and uses up the rest.
    pub fn fill(&self) {
        let room = rustix::fs::statvfs(&self.root).unwrap();
        self.remount(&format!("size={}", (room.f_blocks - room.f_bfree) * room.f_frsize + 32_000_000));
        let mut ballast = File::options().create(true).append(true).open(self.root.join("ballast")).unwrap();
        while ballast.write_all(&[0; 65_536]).is_ok() {}
    }

    pub fn free(&self) {
        fs::remove_file(self.root.join("ballast")).unwrap();
        self.remount(ROOMY);
    }

    fn remount(&self, size: &str) {
        assert!(Command::new("mount").arg(format!("-oremount,{size}")).arg(&self.root).status().unwrap().success());
    }
}
