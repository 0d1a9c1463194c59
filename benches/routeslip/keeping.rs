//! Mail that starts nothing or comes by a side door, words that only some may see, and their erasure.

use std::time::Duration;

use routeslip::model::{MailId, Order};

use crate::lab::Lab;
use crate::office::{Database, Setup, compose};
use crate::rig::{FLOW, Rig};
use crate::scale::{heading, scale};
use crate::workload::{self, Style, reply, user};

pub fn run() {
    heading();
    scale(["n automatic mails", "  mail list", "  mail take"], 200, ignored);
    scale(["n mails from strangers", "  held list", "  release them, through the library"], 200, held);
    scale(["n answers in the Junk folder"], 300, junk);
    let words = ["n `note:` mails", "  n `reply:` mails", "  people erase of their writer", "  items delete of all"];
    scale(words, 200, notes);
}

/// A command with the numbers from 1 to `count` after it.
fn on_all(rig: &Rig, command: [&str; 2], count: usize) -> Duration {
    let ids: Vec<_> = (1..=count).map(|id| id.to_string()).collect();
    rig.cli(&Vec::from_iter(command.into_iter().chain(ids.iter().map(String::as_str)))).time
}

fn ignored(database: Database, count: usize) -> [Duration; 3] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let note = |n| compose(&user(n), "Out of office", "Amount: 70").header("Auto-Submitted", "auto-replied");
    let came = rig.take((0..count).map(note)).0;
    assert_eq!(rig.open_items(), 0);
    let times = [came, rig.cli(&["mail", "list"]).time, on_all(&rig, ["mail", "take"], count)];
    assert_eq!(rig.open_items(), count as u64);
    times
}

fn held(database: Database, count: usize) -> [Duration; 3] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let came = rig.take((0..count).map(|n| compose(&format!("seller{n}@elsewhere.example"), "Offer", "Amount: 70"))).0;
    let release = |id| Order::Release { mail: MailId(id), folder: None, whole: None };
    let times = [came, rig.cli(&["held", "list"]).time, rig.order((1..=count as i64).map(release))];
    assert_eq!(rig.open_items(), count as u64);
    times
}

fn junk(database: Database, count: usize) -> [Duration; 1] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    Lab::shared().load_junk(&rig.user, [workload::request(0)]);
    let asks = rig.intake(count).1;
    Lab::shared().load_junk(&rig.user, asks.iter().map(|ask| workload::approval(ask, 1, Style::Both)));
    let time = rig.once().time;
    assert_eq!(rig.open_items(), 0);
    [time]
}

fn notes(database: Database, count: usize) -> [Duration; 4] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let asks = rig.intake(count).1;
    let each = |word: &str| {
        rig.take(asks.iter().enumerate().map(|(n, ask)| reply(ask, &format!("{word}: Offer {n} looks too dear."))))
    };
    let ((noted, _), (replied, relayed)) = (each("note"), each("reply"));
    assert_eq!(relayed.len(), count);
    rig.cli(&["items", "reassign", "--from", "ann@example.com", "--to", "bob@example.com"]);
    let erased = rig.cli(&["people", "erase", "ann@example.com"]).time;
    let deleted = on_all(&rig, ["items", "delete"], count);
    assert_eq!(rig.open_items(), 0);
    [noted, replied, erased, deleted]
}
