//! Listings, reports, evidence and retention.

use std::time::Duration;

use routeslip::model::Attachment;

use crate::office::{Database, Setup};
use crate::rig::{FLOW, Rig};
use crate::scale::{heading, scale};
use crate::workload;

const COMMANDS: [&str; 14] = [
    "items list --search charge",
    "items list --since 2020-01-01",
    "items export",
    "report --by folder",
    "report --by month",
    "report --by state",
    "report --by approver",
    "report --html report.html",
    "audit export",
    "audit checkpoint",
    "audit verify",
    "audit verify --checkpoint checkpoint.txt",
    "people erase --dry-run user7@example.com",
    "people erase user7@example.com",
];

pub fn run() {
    heading();
    scale(COMMANDS, 2_000, commands);
    scale(["a report on n items, by mail", "delete_after on n items"], 500, upkeep);
    scale(["audit dossier of n files", "  audit verify of it"], 200, dossier);
}

fn approvals(count: usize) -> impl Iterator<Item = routeslip::model::Order> {
    (1..=count as i64).map(|id| workload::answer(id, "ann@example.com", "approve"))
}

fn commands(database: Database, count: usize) -> [Duration; COMMANDS.len()] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    rig.post("desk", count);
    rig.order(approvals(count));
    rig.office.write("checkpoint.txt", rig.office.cli(&["audit", "checkpoint"]));
    COMMANDS.map(|line| rig.cli(&Vec::from_iter(line.split(' '))).time)
}

fn upkeep(database: Database, count: usize) -> [Duration; 2] {
    let schedule = "[schedules.figures]\ncron = '0 9 29 2 *'\nreport = { by = 'approver', to = ['admins'] }";
    let rig = Rig::new(Setup::workflow(FLOW).site(schedule).database(database));
    let past = rig.gateway_before(Duration::from_secs(3 * 86_400));
    rig.post_through(&past, "desk", count);
    rig.order_through(&past, approvals(count));
    let reported = rig.cli(&["schedules", "trigger", "figures"]).time + rig.once().time;
    assert_eq!(rig.sink.take().len(), 1);
    rig.office.edit("routeslip.toml", "[folders.desk]", "[folders.desk]\ndelete_after = '1d'");
    let deleted = rig.once().time;
    assert!(rig.wait(rig.office.item(count as i64)).deleted);
    [reported, deleted]
}

fn dossier(database: Database, count: usize) -> [Duration; 2] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let file = |n| Attachment::named(format!("Shaft-{n}.dwg"), workload::noise(10_000));
    rig.order([workload::post_with((0..count).map(file).collect())].into_iter().chain(approvals(1)));
    [rig.cli(&["audit", "dossier", "1", "-o", "dossier.zip"]).time, rig.cli(&["audit", "verify", "dossier.zip"]).time]
}
