//! The real program, run on an office's site.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use routeslip::model::Json;
use rustix::process::{Pid, Signal, kill_process};

use super::{Office, until};

/// The program under test. With `ROUTESLIP`, a debug build of the tests can drive a release build.
pub fn program() -> PathBuf {
    let named = std::env::var_os("ROUTESLIP").map(|path| std::fs::canonicalize(path).expect("ROUTESLIP names a file"));
    named.unwrap_or_else(|| env!("CARGO_BIN_EXE_routeslip").into())
}

fn command(root: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(program());
    command.arg("-C").arg(root).args(args).stdin(Stdio::null());
    command
}

impl Office {
    pub fn command(&self, args: &[&str]) -> Command {
        command(self.root(), args)
    }

    /// Runs a command that may fail.
    pub fn attempt(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub fn cli(&self, args: &[&str]) -> String {
        let output = self.attempt(args);
        assert!(output.status.success(), "{args:?}: {}: {}", output.status, String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The same with `--json`.
    #[track_caller]
    pub fn rows(&self, args: &[&str]) -> Vec<Json> {
        self.cli(&[args, &["--json"]].concat()).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Starts `routeslip run`.
    pub fn start(&self) -> Process {
        Process::start(self.root(), &["run"])
    }
}

/// A running program. It is killed when it is dropped, and its log is shown if the test has failed.
pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    pub fn start(root: &Path, args: &[&str]) -> Self {
        Self::spawn(root, command(root, args))
    }

    pub fn spawn(root: &Path, mut command: Command) -> Self {
        fs::create_dir_all(root.join("logs")).unwrap();
        let log = root.join(format!("logs/{:016x}", fastrand::u64(..)));
        Self { child: command.stdout(Stdio::null()).stderr(File::create(&log).unwrap()).spawn().unwrap(), log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    pub async fn until_it_logs(&self, words: &str) {
        until(&format!("the log says {words:?}"), async || self.log().contains(words)).await;
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// `kill -9`
    pub fn kill(self) {}

    /// How it has ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    pub async fn exit(&mut self) -> ExitStatus {
        until("the program ends", async || self.status().is_some()).await;
        self.child.wait().unwrap()
    }

    /// Sends SIGTERM, and demands a clean end.
    pub async fn stop(mut self) {
        self.signal(Signal::TERM);
        let status = self.exit().await;
        assert!(status.success(), "{status}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("the log of process {}:\n{}", self.id(), self.log());
        }
    }
}
