//! Work in which each step meets all that the earlier ones left behind, so that careless code would be quadratic.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use routeslip::model::{FileId, ItemId, Need, Order};

use crate::features::with_files;
use crate::lab::{HOST, free_port, until};
use crate::office::{Database, SAM, Setup, compose};
use crate::rig::{FLOW, Rig};
use crate::scale::{heading, scale, timed};
use crate::workload::{self, Style, user};

pub fn run() {
    heading();
    scale(["ask n approvers", "  their answers, by mail"], 500, approvers);
    scale(["a close vote of n, through the library"], 500, vote);
    scale(["move n files one by one, through the library"], 1_000, single_moves);
    scale(["n mails with one Message-ID"], 1_000, one_message_id);
    let numbered = |n| format!("Shaft-{n}.dwg");
    scale(["n mails that add a file to one item"], 1_000, |database, count| {
        added_files(database, count, "", SAM, numbered)
    });
    scale(["  … that add a file, in a state with `quiet`"], 1_000, |database, count| {
        added_files(database, count, ", quiet = '1h'", SAM, numbered)
    });
    scale(["  … that add a file as its next version"], 1_000, |database, count| {
        added_files(database, count, "", SAM, |_| "Shaft.dwg".into())
    });
    scale(["  … that add a file named by a camera"], 1_000, |database, count| {
        added_files(database, count, "", SAM, |_| "image0.jpeg".into())
    });
    scale(["  … that add a file to a comment"], 1_000, |database, count| {
        added_files(database, count, "", "bob@example.com", numbered)
    });
    scale(["`away` from n people who are asked", "  `back`"], 300, absences);
    scale(["an idle run with n schedules"], 120, schedules);
    scale(["/metrics with n open items", "backup of n items"], 3_000, metrics_and_backup);
    scale(["n posts that each call find_items"], 500, searches);
}

fn board(database: Database, count: usize, quorum: &str) -> Rig {
    let people: String = (0..count).map(|n| format!("member{n}@example.com,board\n")).collect();
    let flow = FLOW.replace("'ann@example.com'", &format!("'board', quorum = {quorum}"));
    Rig::new(Setup::workflow(&flow).people(&format!("email,roles\n{people}")).database(database))
}

fn approvers(database: Database, count: usize) -> [Duration; 2] {
    let rig = board(database, count, "'all'");
    let (asked, asks) = rig.intake(1);
    let answered = rig.take(asks.iter().map(|ask| workload::approval(ask, 1, Style::Both))).0;
    assert_eq!((asks.len(), rig.open_items()), (count, 0));
    [asked.time, answered]
}

/// Every other member rejects, and the last one decides.
fn vote(database: Database, count: usize) -> [Duration; 1] {
    let rig = board(database, count, &(count / 2 + 1).to_string());
    rig.intake(1);
    let choice = |n: usize| if n.is_multiple_of(2) || n + 1 == count { "approve" } else { "reject" };
    let time = rig.order((0..count).map(|n| workload::answer(1, &format!("member{n}@example.com"), choice(n))));
    assert_eq!(rig.wait(rig.office.item(1)).state, "approved");
    [time]
}

fn single_moves(database: Database, count: usize) -> [Duration; 1] {
    let one = |id| Order::MoveFiles { item: ItemId(1), files: Some(vec![FileId(id)]), to: "released".into() };
    [with_files(database, "digest = 'news'", count).order((1..=count as i64).map(one))]
}

fn one_message_id(database: Database, count: usize) -> [Duration; 1] {
    let headed = |number| [b"Message-ID: <scan@example.com>\r\n".to_vec(), workload::request(number)].concat();
    let (time, asks) = Rig::new(Setup::workflow(FLOW).database(database)).take((0..count).map(headed));
    assert_eq!(asks.len(), count);
    [time]
}

/// Unless the state has `quiet`, each batch of changes asks anew, with a letter that lists all files. The submitter's
/// files change the item. Those of Bob, who is asked, stay with his comments.
fn added_files(database: Database, count: usize, keys: &str, from: &str, name: fn(usize) -> String) -> [Duration; 1] {
    let flow = format!("states.review = {{ ask = ['ann@example.com', 'bob@example.com']{keys} }}");
    let rig = Rig::new(Setup::workflow(&flow).database(database));
    let sent = rig.take([compose(SAM, "Pump", "Drawings follow.")]).1;
    let letter = sent.iter().find(|mail| mail.header("To").contains(from)).unwrap();
    let with_file = |n| workload::reply(letter, "").file(&name(n), format!("Drawing {n}"));
    let time = rig.take((0..count).map(with_file)).0;
    assert_eq!(rig.wait(rig.office.files(1)).len(), count);
    [time]
}

/// Each is the manager of one submitter, and has one ask waiting.
fn absences(database: Database, count: usize) -> [Duration; 2] {
    let boss = |n| format!("boss{n}@example.com");
    let people: String = (0..count).map(|n| format!("{},{}\n{1},\n", user(n), boss(n))).collect();
    let setup = Setup::workflow(&FLOW.replace("ann@example.com", "manager"));
    let rig = Rig::new(setup.people(&format!("email,manager\n{people}")).database(database));
    rig.intake(count);
    let absent = || rig.wait(rig.office.gateway.store().snapshot(&[Need::Delegations])).unwrap().delegations.unwrap();
    let away = |n| compose(&boss(n), "Holiday", &format!("away until 2099-01-01, delegate {}", user((n + 1) % count)));
    let (left, sent) = rig.take((0..count).map(away));
    assert_eq!((absent().len(), sent.len()), (count, 2 * count));
    let returned = rig.take((0..count).map(|n| compose(&boss(n), "Back", "back"))).0;
    assert!(absent().is_empty());
    [left, returned]
}

fn schedules(database: Database, count: usize) -> [Duration; 1] {
    let start = "start = { folder = 'desk', subject = 'Leap day', submitter = 'hr@example.com' }";
    let site: String =
        (0..count).map(|n| format!("[schedules.s{n}]\ncron = '{} 9 29 2 *'\n{start}\n", n % 60)).collect();
    [Rig::new(Setup::workflow("states.review = {}").site(&site).database(database)).once().time]
}

/// The letters stay in the outbox, so they are counted too.
fn metrics_and_backup(database: Database, count: usize) -> [Duration; 2] {
    let port = free_port();
    let setup = Setup::workflow(FLOW).gateway(&format!("metrics = '{HOST}:{port}'")).outgoing("rate = '1/d'");
    let rig = Rig::new(setup.database(database));
    rig.post("desk", count);
    // This builds the search index, which would otherwise be built during the measurement.
    rig.once();
    let serving = rig.office.start();
    let has_metrics = || {
        let (mut page, Ok(mut stream)) = (String::new(), TcpStream::connect((HOST, port))) else { return false };
        let answered =
            stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").and_then(|()| stream.read_to_string(&mut page));
        answered.is_ok() && page.contains(&format!("routeslip_open_items {count}\n"))
    };
    until("the gateway serves", has_metrics);
    let scraped = [(); 5].map(|()| timed(|| assert!(has_metrics()))).into_iter().min().unwrap();
    rig.wait(serving.stop());
    [scraped, rig.cli(&["backup", rig.office.path("backup.db").to_str().unwrap()]).time]
}

/// Each of the submitters posts twice.
fn searches(database: Database, count: usize) -> [Duration; 1] {
    let action = "set(\"vendor\", `${find_items(#{ submitter: item.submitter }).len()} before`)";
    let flow = format!("{FLOW}[[rules]]\non = 'create'\ndo = '{action}'\nto = 'review'");
    let rig = Rig::new(Setup::workflow(&flow).database(database));
    let time = rig.post("desk", count / 2) + rig.post("desk", count.div_ceil(2));
    assert_eq!(rig.wait(rig.office.item(count as i64 - 1)).fields["vendor"].to_string(), "1 before");
    [time]
}
