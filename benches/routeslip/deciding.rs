//! What keeps a decision sound: taps, confirmations, changes after consent, delegation, expiry and restores.

use std::time::Duration;

use routeslip::Engine;
use routeslip::model::{ItemId, Order, Timestamp};
use routeslip::site::Site;

use crate::lab::postgres;
use crate::office::{Database, Setup};
use crate::rig::{FLOW, Rig};
use crate::scale::{heading, scale, scale_on, timed};
use crate::workload::{self, reply, user};

pub fn run() {
    heading();
    scale(["n unclear answers", "  their taps"], 200, |database, count| {
        settled(database, count, |ask| reply(ask, "Approved. Book it to 4410."), "approve")
    });
    scale(["n unproven answers", "  their confirmations"], 200, |database, count| {
        settled(database, count, |ask| reply(ask, "Approved.").unproven(), "confirm")
    });
    let steps = [
        "n delegations by mail",
        "  consents that lead to a `distinct` state",
        "  changes after them, through the library",
        "  items reassign",
    ];
    scale(steps, 200, two_stages);
    scale(["n asks that expire at once"], 500, expiries);
    scale(["copy a backup of n items into a database", "  read n later mails again", "  resume"], 300, restore);
    let in_memory = ["n posts to the library's Engine", "  their answers"];
    scale_on(&[Database::Sqlite], in_memory, 200, |_, count| engine(count));
}

/// A site on which each of `count` submitters has their own manager, so that no cap on mail to one person is reached.
pub fn with_managers(setup: Setup, count: usize) -> Setup {
    let rows: String = (0..count).map(|n| format!("{},boss{n}@example.com\nboss{n}@example.com,\n", user(n))).collect();
    setup.people(&format!("email,manager\n{rows}"))
}

fn settled(
    database: Database,
    count: usize,
    first: fn(&crate::sink::Accepted) -> crate::office::Draft,
    second: &str,
) -> [Duration; 2] {
    let setup = Setup::workflow(&FLOW.replace("ann@example.com", "manager"));
    let rig = Rig::new(with_managers(setup, count).database(database));
    let (asked_back, questions) = rig.take(rig.intake(count).1.iter().map(first));
    assert_eq!(rig.open_items(), count as u64);
    let settled = rig.take(questions.iter().map(|question| reply(question, second))).0;
    assert_eq!(rig.open_items(), 0);
    [asked_back, settled]
}

fn two_stages(database: Database, count: usize) -> [Duration; 4] {
    let second = "states.finance = { ask = 'panel', distinct = true }\n\
        [[rules]]\nstate = 'review'\non = 'approve'\nto = 'finance'";
    let setup = Setup::workflow(&(FLOW.replace("ann@example.com", "manager") + second));
    let rig = Rig::new(with_managers(setup, count).database(database));
    let (delegated, sent) = rig.take(rig.intake(count).1.iter().map(|ask| reply(ask, "delegate ann@example.com")));
    let to_ann = sent.iter().filter(|mail| mail.header("To").contains("ann@"));
    let (consented, asks) = rig.take(to_ann.map(|ask| reply(ask, "Approved.")));
    assert_eq!(asks.len(), 2 * count);
    let change = |id| Order::Set { item: ItemId(id), fields: vec![("amount".into(), "99".into())], files: Vec::new() };
    let changed = rig.order((1..=count as i64).map(change));
    let reassigned = rig.cli(&["items", "reassign", "--from", "bob@example.com", "--to", "ops@example.com"]);
    [delegated, consented, changed, reassigned.time]
}

fn expiries(database: Database, count: usize) -> [Duration; 1] {
    let flow = FLOW.replace("com' }", "com', expires = '1h' }") + "[[rules]]\non = 'expire'\nto = 'rejected'";
    let rig = Rig::new(Setup::workflow(&flow).database(database));
    rig.post_two_hours_ago(count);
    let time = rig.once().time;
    assert_eq!(rig.open_items(), 0);
    [time]
}

fn restore(database: Database, count: usize) -> [Duration; 3] {
    let empty = |name: &str| match database {
        Database::Sqlite => format!("sqlite://data/{name}.db"),
        Database::Postgres => postgres::database(),
    };
    let (lost, restored) = (empty("lost"), empty("restored"));
    let rig = Rig::new(Setup::workflow(FLOW).database_at(&lost).incoming("move_to = 'Done'"));
    rig.intake(count);
    let backup = rig.office.path("backup.db").display().to_string();
    rig.cli(&["backup", &backup]);
    rig.take((count..2 * count).map(workload::request));
    rig.office.edit("routeslip.toml", &lost, &restored);
    let copied = rig.cli(&["copy", "--from", &format!("sqlite://{backup}")]).time;
    let times = [copied, rig.once().time, rig.cli(&["resume"]).time];
    assert_eq!(rig.office.rows(&["items", "list"]).len(), 2 * count);
    times
}

/// It keeps its data in SQLite, in memory.
fn engine(count: usize) -> [Duration; 2] {
    let (directory, now) = (Setup::workflow(FLOW).lay_out(), Timestamp::now());
    let mut engine = Engine::new(Site::load(directory.path()).unwrap());
    let posted = timed(|| (0..count).for_each(|number| drop(engine.order(workload::post("desk", number), now))));
    let approval = |id| workload::answer(id, "ann@example.com", "approve");
    let answered = timed(|| (1..=count as i64).for_each(|id| drop(engine.order(approval(id), now))));
    assert_eq!(engine.items().filter(|item| !item.open).count(), count);
    [posted, answered]
}
