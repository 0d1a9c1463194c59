//! The Debian package.

use std::process::Command;

use super::{BINARY, Desk, assert_has};

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_package_has_a_working_program_with_its_unit_manual_and_completions() {
    let desk = Desk::empty();
    let mut build = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/package-deb"));
    let package = output(build.arg(BINARY).arg(desk.path("")).env("DPKG_DEB_COMPRESSOR_TYPE", "none"));
    assert_has(&output(Command::new("dpkg-deb").args(["--field", package.trim()])), &["Package: routeslip", "libc6"]);
    output(Command::new("dpkg-deb").args(["--extract", package.trim()]).arg(desk.path("root")));

    assert_has(&output(Command::new(desk.path("root/usr/bin/routeslip")).arg("--version")), &["routeslip"]);
    assert_has(&desk.read("root/lib/systemd/system/routeslip.service"), &["ProtectSystem=strict"]);
    for path in
        ["man/man1/routeslip-top.1.gz", "bash-completion/completions/routeslip", "doc/routeslip/docs/commands.md"]
    {
        assert!(desk.path("root/usr/share").join(path).is_file(), "{path}");
    }
}
