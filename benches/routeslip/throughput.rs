//! Mail through `run --once`: from Dovecot, into the database, and out to a sink.

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::signature::KeyPair;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use routeslip::mail::compose::Signer;
use routeslip::model::{Input, ItemId, MailId, Need, Order, Proof};

use crate::lab::dns;
use crate::lab::postgres::Postgres;
use crate::office::{Setup, address};
use crate::rig::{FLOW, Rig, milliseconds};
use crate::scale::shrunk;
use crate::workload::{self, Style};

const MAILS: usize = 10_000;

fn both_phases(what: &str, rig: &Rig, count: usize) {
    let count = shrunk(count);
    let (run, asks) = rig.intake(count);
    assert_eq!(asks.len(), count);
    run.show(&format!("{what}: intake of {count}"), count);
    rig.replies(&asks, 1, Style::Both).show(&format!("{what}: replies"), count);
}

/// The same job on both databases, and on ten times the mailbox.
pub fn run() {
    let rig = Rig::new(Setup::workflow(FLOW));
    both_phases("SQLite", &rig, MAILS);
    let mut idle = [(); 11].map(|()| rig.once().time);
    idle.sort();
    println!("  {:<58}{:>9.1} ms", "an idle run --once", milliseconds(idle[5]));
    let postgres = Postgres::start();
    both_phases("PostgreSQL", &Rig::new(Setup::workflow(FLOW).database_at(&postgres.database())), MAILS);
    both_phases("SQLite", &Rig::new(Setup::workflow(FLOW)), 10 * MAILS);
}

/// Intake into an empty database, and into one of a million items with their mail.
pub fn full_database() {
    both_phases("empty", &Rig::new(Setup::workflow(FLOW)), MAILS);
    let rig = Rig::new(Setup::workflow(FLOW));
    let (gateway, trust) = (&rig.office.gateway, rig.office.gateway.site().incoming[0].trust.clone());
    for thousand in 0..1_000 {
        let mut inputs = Vec::new();
        for number in thousand * 1_000..(thousand + 1) * 1_000 {
            let mail = crate::office::compose("sam@example.com", &format!("Old {number}"), "Amount: 70");
            let arrival = rig.wait(gateway.read(Vec::from(mail).into(), &trust, None));
            let (item, person) = (ItemId(number + 1), address("ann@example.com"));
            let answer = Order::Answer { item, person, choice: "approve".into(), comment: String::new() };
            inputs.extend([Input::Mail(Box::new(arrival)), Input::order(answer)]);
        }
        rig.wait(gateway.apply(inputs)).unwrap();
    }
    // A site indexes its items as they come. The timed run would otherwise do it for all of them.
    rig.wait(gateway.store().index_for_search(0)).unwrap();
    both_phases("1,000,000 items", &rig, MAILS);
}

/// What a large site adds to each mail. Each figure includes reading the site.
pub fn large_sites() {
    let rules: String = (0..200)
        .map(|n| format!("[[rules]]\non = 'create'\nwhen = 'item.fields.amount > {} && item.fields.vendor == \"V{n}\"'\nto = 'approved'\n", n * 10))
        .collect();
    let centres: String = (0..10_000).map(|n| format!("centre-{n},owner{}@example.com\n", n % 500)).collect();
    let people: String =
        (0..50_000).map(|n| format!("user{n}@example.com,User {n},user{}@example.com\n", (n + 7) % 50_000)).collect();
    let asking = |who: &str| Setup::workflow(&FLOW.replace("ann@example.com", who));
    let sites = [
        ("5 rules", Setup::workflow(FLOW)),
        ("200 rules, all tried", Setup::workflow(&format!("{FLOW}{rules}"))),
        (
            "a look-up in 10,000 rows",
            asking("=lookup(\"centres\", \"name\", item.fields.centre).owner")
                .file("tables/centres.csv", format!("name,owner\n{centres}")),
        ),
        ("the manager, among 50,000 people", asking("manager").people(&format!("email,name,manager\n{people}"))),
    ];
    for (what, setup) in sites {
        let rig = Rig::new(setup);
        let (run, asks) = rig.intake(MAILS);
        assert_eq!(asks.len(), MAILS);
        run.show(&format!("intake with {what}"), MAILS);
        println!("  {:<58}{:>9.1} ms", "  check", milliseconds(rig.cli(&["check"]).time));
    }
}

/// Other shapes of mail, each at a usual size and at ten times that.
pub fn shapes() {
    for (what, style) in [("plain and HTML", Style::Both), ("HTML only", Style::HtmlOnly)] {
        for thread in [3, 30] {
            let rig = Rig::new(Setup::workflow(FLOW));
            let asks = rig.intake(2_000).1;
            rig.replies(&asks, thread, style).show(&format!("replies above {thread} mails, {what}"), asks.len());
        }
    }
    for megabytes in [1, 10] {
        let rig = Rig::new(Setup::workflow(FLOW));
        rig.load((0..50).map(|number| workload::request_with(number, megabytes * 1_000_000)));
        rig.once().show(&format!("requests with a file of {megabytes} MB"), 50);
        assert_eq!(rig.sink.take().len(), 50);
    }
    dkim();
}

fn dkim() {
    const MAILS: usize = 2_000;
    let pair = aws_lc_rs::rsa::KeyPair::generate(aws_lc_rs::rsa::KeySize::Rsa2048).unwrap();
    let key = STANDARD.encode(pair.as_der().unwrap().as_ref());
    let key = format!("-----BEGIN PRIVATE KEY-----\n{key}\n-----END PRIVATE KEY-----\n");
    let signing = Setup::workflow(FLOW).outgoing("dkim = { selector = 'rs', key = { file = 'dkim.pem' } }");
    let (run, asks) = Rig::new(signing.file("dkim.pem", &key)).intake(MAILS);
    assert!(asks.iter().all(|ask| ask.head.contains("DKIM-Signature")));
    run.show("intake, signing with RSA-2048", asks.len());

    let server = dns::serve(Ok(&format!("v=DKIM1; p={}", STANDARD.encode(pair.public_key()))));
    let rig = Rig::new(Setup::workflow(FLOW).site(&format!("[proof]\ndns = '{server}'")));
    let signer = Signer::new("example.com", "rs", &key).unwrap();
    let without_results = |mail: Vec<u8>| mail.splitn(2, |&byte| byte == b'\n').last().unwrap().to_vec();
    rig.load((0..MAILS).map(|number| signer.sign(without_results(workload::request(number)))));
    rig.once().show("intake, checking RSA-2048 signatures", MAILS);
    let needs: Vec<_> = (1..=MAILS as i64).map(MailId).map(Need::Mail).collect();
    let taken = rig.wait(rig.office.gateway.store().snapshot(&needs)).unwrap().mails;
    assert!(taken.into_values().all(|mail| mail.unwrap().proof == Proof::Dkim));
}
