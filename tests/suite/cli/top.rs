//! `routeslip top` in a real terminal of 80 by 24: a tmux server of the test's own.

use std::process::Command;
use std::time::{Duration, Instant};

use super::{BINARY, Desk, assert_has};

struct Terminal<'a>(&'a Desk);

impl<'a> Terminal<'a> {
    /// Runs a shell's command line, in which `$0` is the binary.
    fn open(desk: &'a Desk, line: &str) -> Self {
        let terminal = Self(desk);
        let line = format!("{line}; echo ended with $?; read line");
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &line, BINARY]);
        terminal
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path("tmux")).args(args).current_dir(self.0.path(""));
        command.env_remove("NO_COLOR").env_remove("ROUTESLIP_SITE");
        command
    }

    fn tmux(&self, args: &[&str]) -> String {
        let output = self.command(args).output().expect("tmux is installed");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Presses keys, and gives the screen once it shows `expected`.
    #[track_caller]
    fn press(&self, keys: &str, expected: &str) -> String {
        keys.split_whitespace().for_each(|key| drop(self.tmux(&["send-keys", key])));
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if screen.contains(expected) {
                return screen;
            }
            assert!(Instant::now() < deadline, "{expected:?} never came after {keys:?}:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        let _ = self.command(&["kill-server"]).output();
    }
}

#[test]
fn the_dashboard_follows_the_database_and_runs_commands() {
    let desk = Desk::new();
    desk.post("First");
    let terminal = Terminal::open(&desk, "\"$0\" top");
    let screen = terminal.press("", "q quit");
    assert_has(&screen, &["never polled", "parked", "under 1h      1", "stocktake", "3 waiting", "queued", "held"]);
    desk.post("Second");
    terminal.press("", "under 1h      2");

    terminal.press("Enter Enter", "Open items of desk (2)");
    terminal.press("Down o", "Item 1: First");
    terminal.press("End", "applied");
    assert_eq!(desk.column("items list", "folder"), "desk,desk", "one Enter too many runs nothing");
    terminal.press("Left", "Enter Park it");
    terminal.press("Enter", "item 1: ran park");
    terminal.press("Down c Down Enter", "erases item 2");
    terminal.press("n", "c commands");
    assert_eq!(desk.column("items list", "folder"), "parked,desk");
    terminal.press("c Down Enter y", "Open items of desk (0)");
    terminal.press("q", "ended with 0");
}

#[test]
fn a_failed_job_is_opened_and_retried_and_held_mail_released() {
    on_dashboard_with_trouble(|desk, terminal| {
        terminal.press("3 f", "Failed jobs (1)");
        terminal.press("Down Enter", "Parameters");
        terminal.press("", "out of paper");
        terminal.press("r", "queued again");
        assert_eq!(desk.column("jobs list", "state"), "queued");

        terminal.press("5", "Held mail (1)");
        terminal.press("Down r", "vouching");
        terminal.press("y", "Held mail (0)");
        assert_eq!(desk.column("items list", "subject"), "Plan,Offer");
    });
}

fn on_dashboard_with_trouble(test: impl Fn(&Desk, &Terminal)) {
    super::on_both(|desk| {
        desk.write("a.dwg", "a");
        desk.post("Plan --attach a.dwg");
        desk.run("files move --item 1 --to plotted");
        desk.mail("eve@example.org", "To: desk@example.com\nSubject: Offer\n\nHello\n");
        let terminal = Terminal::open(desk, "\"$0\" top");
        assert_has(&terminal.press("", "failed         1"), &["Healthy", "under 1h      1"]);
        test(desk, &terminal);
    });
}

#[test]
fn tables_fit_the_terminal_and_obey_no_color() {
    for (setting, is_coloured) in [("NO_COLOR=", true), ("NO_COLOR=1", false)] {
        let desk = Desk::new();
        desk.post(&"Long".repeat(30));
        let terminal = Terminal::open(&desk, &format!("{setting} \"$0\" items list"));
        assert_eq!(terminal.press("", "ended with 0").trim_end().lines().count(), 3);
        assert_eq!(terminal.tmux(&["capture-pane", "-p", "-e"]).contains('\u{1b}'), is_coloured);
    }
}

#[test]
fn without_a_terminal_it_says_what_to_use() {
    Desk::new().fails("top", 2, "status --json");
}
