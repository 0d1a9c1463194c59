//! What users write stays text in a terminal, in JSON and in CSV, and a file's name never becomes a path.

use super::{Desk, assert_has};

/// A formula, a screen clearing, a window title, an 8-bit control sequence and a change of direction.
const HOSTILE: &str = "=HYPERLINK(\"x\");\u{1b}[2J\u{1b}]0;owned\u{7}\u{9b}31m\u{202e}fdp.exe";

fn desk_with_hostile_text() -> Desk {
    let desk = Desk::new();
    let name = percent_encoding::utf8_percent_encode(HOSTILE, percent_encoding::NON_ALPHANUMERIC);
    let mail = format!(
        "To: desk@example.com\nSubject: {HOSTILE}\nContent-Type: multipart/mixed; boundary=b\n\n\
         --b\nContent-Type: text/plain; charset=utf-8\n\n{HOSTILE}\n\
         --b\nContent-Disposition: attachment; filename*=utf-8''{name}\n\nx\n\
         --b\nContent-Disposition: attachment; filename=\"../../escaped\"\n\ny\n--b--\n"
    );
    desk.mail("sam@example.com", &mail);
    desk.mail("eve@example.org", &mail);
    assert_eq!(desk.attempt_with(&["items", "set", "1", "--field", &format!("vendor={HOSTILE}")]).status, 0);
    let comment = format!("{HOSTILE}\n  2027-01-04 09:00  Answered approve");
    let answer =
        desk.attempt_with(&["items", "answer", "1", "reject", "--as", "ann@example.com", "--comment", &comment]);
    assert_eq!(answer.status, 0, "{answer:?}");
    desk
}

#[test]
fn no_output_can_steer_a_terminal() {
    let desk = desk_with_hostile_text();
    let letter = format!("outbox show {}", desk.rows("outbox list")[0]["id"]);
    for line in
        ["items list", "items show 1", "items export", "files list", "held list", "held show 2", "outbox list", &letter]
    {
        for text in [desk.run(line), desk.run(&format!("{line} --json"))] {
            assert_has(&text, &["fdp.exe"]);
            let steers = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
            assert!(!text.replace("\r\n", "\n").contains(steers), "{line}: {text:?}");
        }
    }
    let complaint = desk.attempt_with(&["do", HOSTILE, "1"]).err;
    assert!(complaint.contains("fdp.exe") && !complaint.contains('\u{1b}'), "{complaint:?}");
}

#[test]
fn a_comment_is_exact_in_json_and_cannot_pass_for_history() {
    let desk = desk_with_hostile_text();
    let item = desk.row("items show 1");
    let answer = item["history"].as_array().unwrap().iter().find(|entry| entry["event"] == "answer").unwrap();
    assert!(answer["comment"].as_str().unwrap().starts_with(HOSTILE), "{answer}");
    assert_has(&desk.run("items show 1"), &["│   2027-01-04 09:00  Answered approve"]);
}

#[test]
fn no_exported_cell_is_a_formula() {
    let text = desk_with_hostile_text().run("items export");
    let row = csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!(row.iter().filter(|cell| cell.starts_with("'=HYPERLINK(\"x\");")).count(), 3, "{row:?}");
    assert!(!row.iter().any(|cell| cell.starts_with('=')));
}

#[test]
fn saved_files_stay_in_their_directory() {
    let desk = desk_with_hostile_text();
    desk.run("files get --item 1 --out deep/down");
    let saved: Vec<_> = desk.path("deep/down").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(saved.len(), 2);
    assert!(!desk.path("escaped").exists() && !saved.iter().any(|name| name.to_str().unwrap().contains('\u{1b}')));
}
