//! Jobs, automatic commands, reminders and digests.

use std::time::{Duration, Instant};

use routeslip::model::{Attachment, Event, ItemId, Order};

use crate::office::{Database, Setup};
use crate::rig::{FLOW, Rig, milliseconds};
use crate::scale::{heading, scale};
use crate::workload::{self, Style};

const RELEASE: &str = "states = ['work', 'released']\n[[transitions]]\nfrom = 'work'\nto = 'released'\njobs = ['each']";
const NEWS: &str = "[digests.news]\nto = ['bob@example.com']\nquiet = '1h'\nat_most = '1h'\n";

pub fn jobs() {
    heading();
    scale(["release n files", "  their digest jobs", "  their digest"], 3_000, |database, files| {
        release(database, "digest = 'news'", files)
    });
    scale(["script jobs for n files"], 3_000, |database, files| [release(database, "script = 'work'", files)[1]]);
    job_start();
}

/// One item with so many files. Releasing one queues a job with this handler.
pub fn with_files(database: Database, handler: &str, count: usize) -> Rig {
    let flow = format!("lifecycle = 'release'\nfunctions = 'fn work(item, job) {{ job.file.name }}'\n{FLOW}");
    let site = format!("{NEWS}[jobs.each]\n{handler}");
    let rig = Rig::new(Setup::workflow(&flow).site(&site).file("lifecycles/release.toml", RELEASE).database(database));
    let file = |n: usize| Attachment::new(format!("part-{n}.dwg"), "image/vnd.dwg".into(), n.to_be_bytes());
    rig.order([workload::post_with((0..count).map(file).collect())]);
    rig.once();
    rig
}

fn release(database: Database, handler: &str, count: usize) -> [Duration; 3] {
    let rig = with_files(database, handler, count);
    let (moved, worked) = (rig.cli(&["files", "move", "--item", "1", "--to", "released"]).time, rig.once().time);
    assert_eq!(rig.wait(rig.office.gateway.store().overview()).unwrap().jobs_pending, 0);
    [moved, worked, rig.cli(&["digests", "flush"]).time + rig.once().time]
}

/// How late a delayed job starts, seen by the mail that it sends.
fn job_start() {
    let rule = "[[rules]]\non = 'create'\ndo = 'job(\"tell\", #{}).after(\"1500ms\")'\nto = 'approved'";
    let flow = format!("functions = 'fn tell(item) {{ notify(\"bob@example.com\", \"note\") }}'\n{FLOW}{rule}");
    let rig = Rig::new(
        Setup::workflow(&flow).site("[jobs.tell]\nscript = 'tell'").file("templates/note.txt", "Subject: Due\n\nNow."),
    );
    let gateway = rig.office.start();
    let lateness = |()| {
        let due = Instant::now() + Duration::from_millis(1500);
        rig.post("desk", 1);
        rig.sink.accepted.recv().unwrap().at.saturating_duration_since(due)
    };
    let worst = [(); 7].map(lateness).into_iter().max().unwrap_or_default();
    println!("  {:<48}{:>10.1} ms", "from a job's due time to its mail, worst of 7", milliseconds(worst));
    rig.wait(gateway.stop());
}

/// Automatic commands on items that were waiting, beside items that they have failed on or do not match.
pub fn commands() {
    const ITEMS: usize = 10_000;
    let command = |name: &str, more: &str| format!("[[folders.desk.commands]]\nname = '{name}'\nauto = true\n{more}\n");
    let commands = [
        command("check", "type = 'script'\nparams = ['check']"),
        command("on", "type = 'archive'\nparams = ['done']\nwhen = 'item.id > table(\"stuck\")[0].last'"),
    ];
    let flow = format!(
        "functions = 'fn check(item) {{ if item.id <= table(\"stuck\")[0].last / 2 {{ throw \"no\" }} }}'\n{FLOW}"
    );
    Rig::new(Setup::workflow(FLOW)).intake(ITEMS).0.show("intake, for comparison", ITEMS);
    for stuck in [0, ITEMS] {
        let site = format!("[folders.done]\n{}", commands.concat());
        let rig = Rig::new(Setup::workflow(&flow).site(&site).file("tables/stuck.csv", format!("last,x\n{stuck},x")));
        rig.post("desk", stuck);
        let with_commands = rig.office.read("routeslip.toml");
        rig.office.write(
            "routeslip.toml",
            with_commands.replace("auto = true", "auto = false").replace("when =", "# when ="),
        );
        rig.office.reload();
        rig.post("desk", ITEMS);
        rig.once();
        rig.office.write("routeslip.toml", with_commands);
        rig.once().show(&format!("automatic commands on 10,000 items, beside {stuck} stuck"), ITEMS);
        assert_eq!(rig.open_items(), stuck as u64);
    }
}

pub fn asks() {
    heading();
    scale(["n events on one item", "  items show"], 1_000, |database, count| {
        let rig = Rig::new(Setup::workflow(FLOW).database(database));
        rig.post("desk", 1);
        let event = Event { comment: "Any news?".into(), ..Event::named("receive") };
        let events = rig.order((0..count).map(|_| Order::Raise { item: ItemId(1), event: event.clone(), state: None }));
        [events, rig.cli(&["items", "show", "1"]).time]
    });
    scale(["n reminders due at once"], 1_000, |database, count| {
        let rig = Rig::new(Setup::workflow(&FLOW.replace("com' }", "com', remind = '1h' }")).database(database));
        rig.post_two_hours_ago(count);
        let time = rig.once().time;
        assert_eq!(rig.sink.take().len(), count);
        [time]
    });
    scale(["a digest of n asks", "  \"approve all\""], 500, |database, count| {
        let rig =
            Rig::new(Setup::workflow(&FLOW.replace("com' }", "com', digest = 'news' }")).site(NEWS).database(database));
        rig.post("desk", count);
        let sent = rig.cli(&["digests", "flush"]).time + rig.once().time;
        let reply = String::from_utf8(workload::approval(&rig.sink.take()[0], 1, Style::Both)).unwrap();
        rig.load([reply.replace("Approved, thanks.", "approve all").into_bytes()]);
        let answered = rig.once().time;
        assert_eq!(rig.open_items(), 0);
        [sent, answered]
    });
}
