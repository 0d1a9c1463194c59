//! Many invoices and many files: taking them in, telling them apart, and sending them out again.

use std::time::Duration;

use routeslip::model::{Attachment, Order};

use crate::office::papers::{hybrid, ubl, ubl_with_lines, zipped};
use crate::office::{Database, SAM, Setup, address, compose};
use crate::rig::{self, Rig};
use crate::scale::{heading, scale};
use crate::workload::{self, reply, user};

const FLOW: &str = "acknowledge = false\nunique = ['number']\nstates.review = { ask = 'ann@example.com' }\n\
    fields.number = { type = 'text', from = 'invoice.number' }\n";

pub fn run() {
    heading();
    scale(["n mails with a hybrid PDF", "  the same invoices again"], 200, invoices);
    scale(["n duplicates, through the library"], 500, duplicates);
    scale(["one invoice of n lines"], 500, |database, lines| {
        submit(database, "", [("bill.xml".into(), ubl_with_lines("RE-1", lines).into())], 1)
    });
    scale(["split a mail of n invoices"], 20, |database, count| {
        submit(
            database,
            "split = ['*.xml']",
            (0..count).map(|n| (format!("{n}.xml"), ubl(&n.to_string()).into())),
            count,
        )
    });
    scale(["unzip n files"], 100, |database, count| {
        let names: Vec<_> = (0..count).map(|n| format!("Shaft-{n}.dwg")).collect();
        let archive = zipped(&Vec::from_iter(names.iter().map(|name| (name.as_str(), name.as_bytes()))));
        submit(database, "unzip = true", [("drawings.zip".into(), archive)], 1)
    });
    scale(["post --attach with n files", "  files list --name", "  `send all`"], 200, drawings);
    scale(["notify with n files"], 200, notify);
    scale(["n requests with a calendar entry"], 300, calendar_entries);
}

fn invoices(database: Database, count: usize) -> [Duration; 2] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let mail = |n: usize| compose(&user(n), "Invoice", "").file("a.pdf", hybrid(&ubl_with_lines(&n.to_string(), 10)));
    let times = [(); 2].map(|()| rig.take((0..count).map(mail)).0);
    assert!(rig.wait(rig.office.item(2 * count as i64)).progress.likeness.duplicate_of.is_some());
    times
}

fn duplicates(database: Database, count: usize) -> [Duration; 1] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let post = |number: usize| Order::Post {
        folder: "desk".into(),
        submitter: address(SAM),
        subject: "Invoice".into(),
        text: String::new(),
        fields: vec![("number".into(), format!("RE-{number}"))],
        files: Vec::new(),
    };
    let [_, again] = [(); 2].map(|()| rig.order((0..count).map(post)));
    assert!(rig.wait(rig.office.item(2 * count as i64)).progress.likeness.duplicate_of.is_some());
    [again]
}

/// One mail with these files, to a folder with these keys, which has to start so many `items`.
fn submit(
    database: Database,
    keys: &str,
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
    items: usize,
) -> [Duration; 1] {
    let rig = Rig::new(Setup::workflow(FLOW).site(keys).database(database));
    let mail = files.into_iter().fold(compose(SAM, "Papers", ""), |mail, (name, content)| mail.file(&name, content));
    let time = rig.take([mail]).0;
    assert_eq!(rig.open_items(), items as u64);
    [time]
}

fn drawings(database: Database, count: usize) -> [Duration; 3] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    (0..count).for_each(|n| rig.office.write(&format!("pump/Shaft-{n}.dwg"), workload::noise(2_000)));
    let posted = rig.cli(&["post", "desk", "--from", SAM, "--subject", "Pump", "--attach", "pump"]).time;
    let listed = rig.cli(&["files", "list", "--name", "shaft-7.dwg"]).time;
    rig.once();
    let (sent, parcels) = rig.take([reply(&rig.sink.take()[0], "send all")]);
    assert_eq!(parcels.len(), count.div_ceil(200));
    [posted, listed, sent]
}

/// Each new item runs this action and closes.
fn notifying(database: Database, options: &str) -> Rig {
    let action = format!("notify(item.submitter, \"note\", #{{}}, #{{ {options} }})");
    let flow = format!("{}[[rules]]\non = 'create'\ndo = '{action}'\nto = 'approved'", rig::FLOW);
    Rig::new(Setup::workflow(&flow).file("templates/note.txt", "Subject: Yours\n\nHere.").database(database))
}

fn notify(database: Database, count: usize) -> [Duration; 1] {
    let rig = notifying(database, "files: item.files");
    let file = |n| Attachment::named(format!("Shaft-{n}.dwg"), workload::noise(2_000));
    let time = rig.order([workload::post_with((0..count).map(file).collect())]) + rig.once().time;
    assert_eq!(rig.sink.take().len(), count.div_ceil(200));
    [time]
}

fn calendar_entries(database: Database, count: usize) -> [Duration; 1] {
    let rig = notifying(database, "event: #{ title: item.subject, first: now.date, last: now.date }");
    let (run, sent) = rig.intake(count);
    assert_eq!(sent.len(), count);
    [run.time]
}
