//! How soon each listing prints its first line, from the start of the process, on 100,000 open items with a file, a
//! job and three mails each. `ROUTESLIP_BENCH_ITEMS` sets another number.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use routeslip::gateway::{Clock, Gateway};
use routeslip::model::{Attachment, Input, ItemId, Order, Verdict};
use routeslip::site::Site;

const RUNS: usize = 7;
const SITE: [(&str, &str); 3] = [
    ("routeslip.toml", include_str!("../../tests/suite/cli/desk/routeslip.toml")),
    ("workflows/flow.toml", include_str!("../../tests/suite/cli/desk/workflows/flow.toml")),
    ("lifecycles/release.toml", include_str!("../../tests/suite/cli/desk/lifecycles/release.toml")),
];
/// Those that match nothing have to look at every row.
const COMMANDS: [&str; 23] = [
    "--version",
    "status",
    "items list",
    "items list --last 20",
    "items list --state rejected",
    "items list --waiting-for ann@example.com",
    "items list --waiting-for kim@example.com",
    "items list --search laptop",
    "items list --search nowhere",
    "items list --submitter nobody@example.com",
    "items show 1",
    "items export",
    "audit export",
    "files list",
    "files list --state obsolete",
    "jobs list",
    "jobs list --state failed",
    "outbox list",
    "outbox list --to nobody@example.com",
    "outbox list --state done",
    "held list",
    "digests list",
    "schedules list",
];

pub fn run() {
    let items = std::env::var("ROUTESLIP_BENCH_ITEMS").map_or(100_000, |count| count.parse().unwrap());
    let root = tempfile::tempdir().unwrap();
    for (path, text) in SITE {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    tokio::runtime::Runtime::new().unwrap().block_on(fill(root.path(), items));
    println!("SQLite with {items} items; the median of {RUNS} runs");
    for line in COMMANDS {
        show_median(line, || first_line(root.path(), line));
    }
    show_median("top, to its first screen", || first_screen(root.path()));
}

fn show_median(what: &str, measure: impl Fn() -> f64) {
    let mut times = [(); RUNS].map(|()| measure());
    times.sort_by(f64::total_cmp);
    println!("  {what:<44}{:>7.1} ms", times[RUNS / 2]);
}

async fn fill(root: &Path, items: i64) {
    let gateway = Gateway::open(Site::load(root).unwrap(), Clock::system()).await.unwrap();
    let orders = |number: i64| {
        let post = Order::Post {
            folder: "desk".into(),
            submitter: format!("person{number}@example.com").parse().unwrap(),
            subject: format!("Laptop number {number}"),
            text: "The old one no longer holds its charge. ".repeat(5),
            fields: vec![("amount".into(), "1250".into()), ("vendor".into(), "Acme".into())],
            files: vec![Attachment::new(format!("{number}.dwg"), "image/vnd.dwg".into(), number.to_be_bytes())],
        };
        [post, Order::MoveFiles { item: ItemId(number), files: None, to: "released".into() }].map(Input::order)
    };
    for batch in Vec::from_iter(1..=items).chunks(500) {
        let verdicts = gateway.apply(batch.iter().copied().flat_map(orders).collect()).await.unwrap();
        assert!(verdicts.iter().all(|verdict| matches!(verdict, Verdict::Done(_))), "{verdicts:?}");
    }
    gateway.store().close().await;
}

/// In milliseconds. Where nothing is printed, until the process ends.
fn first_line(root: &Path, line: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_routeslip"));
    command.args(line.split(' ')).current_dir(root).stdout(Stdio::piped()).stderr(Stdio::null());
    let started = Instant::now();
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    let elapsed = started.elapsed();
    assert!(child.wait().unwrap().success(), "{line}");
    elapsed.as_secs_f64() * 1e3
}

/// In milliseconds, with starting `script`, which lends it a terminal.
fn first_screen(root: &Path) -> f64 {
    let mut command = Command::new("script");
    command.args(["-qec", r#"stty rows 40 cols 120; exec "$PROGRAM" top"#, "/dev/null"]);
    command.env("PROGRAM", env!("CARGO_BIN_EXE_routeslip")).current_dir(root);
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut pieces = BufReader::new(child.stdout.take().unwrap()).split(b'\x1b');
    assert!(pieces.any(|piece| String::from_utf8_lossy(&piece.unwrap()).contains("Folders")));
    let elapsed = started.elapsed();
    child.stdin.as_ref().unwrap().write_all(b"q").unwrap();
    pieces.for_each(drop);
    assert!(child.wait().unwrap().success());
    elapsed.as_secs_f64() * 1e3
}
