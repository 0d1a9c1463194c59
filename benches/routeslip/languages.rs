//! Mail to and from people in all languages at once.

use std::collections::HashSet;
use std::time::Duration;

use crate::office::{Database, Setup, compose};
use crate::rig::{FLOW, Rig};
use crate::scale::{heading, scale};
use crate::sink::Accepted;
use crate::workload::{reply, user};

const CONSENTS: [(&str, &str); 11] = [
    ("en", "Approved"),
    ("de", "Genehmigt"),
    ("fr", "Approuvé"),
    ("es", "Aprobado"),
    ("it", "Approvato"),
    ("pt", "Aprovado"),
    ("nl", "Goedgekeurd"),
    ("pl", "Zatwierdzam"),
    ("ru", "Согласовано"),
    ("ja", "承認します"),
    ("zh", "同意"),
];

pub fn run() {
    heading();
    scale(["n requests in 11 languages", "  `status` from each submitter", "  `help`", "  the answers"], 220, office);
    scale(["`status` with n asks waiting"], 300, long_status);
}

fn office(database: Database, count: usize) -> [Duration; 4] {
    let rows = |n: usize| {
        let language = CONSENTS[n % CONSENTS.len()].0;
        format!("{},boss{n}@example.com,{language}\nboss{n}@example.com,,{language}\n", user(n))
    };
    let people = format!("email,manager,language\n{}", String::from_iter((0..count).map(rows)));
    let flow = FLOW.replace("ann@example.com", "manager").replace("outcome = false", "");
    let rig = Rig::new(Setup::workflow(&flow).people(&people).database(database));
    let (asked, asks) = rig.intake(count);
    let languages: HashSet<_> = asks.iter().map(|ask| ask.header("Content-Language")).collect();
    assert_eq!(languages.len(), CONSENTS.len().min(count));
    let [status, help] = ["status", "help"].map(|word| {
        let (time, sent) = rig.take((0..count).map(|n| compose(&user(n), word, word)));
        assert_eq!(sent.len(), count);
        time
    });
    let consent = |ask: &Accepted| {
        let is_theirs = |(language, _): &&(&str, &str)| ask.header("Content-Language").starts_with(language);
        reply(ask, CONSENTS.iter().find(is_theirs).unwrap().1)
    };
    let answered = rig.take(asks.iter().map(consent)).0;
    assert_eq!(rig.open_items(), 0);
    [asked.time, status, help, answered]
}

fn long_status(database: Database, count: usize) -> [Duration; 1] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    rig.intake(count);
    let (time, sent) = rig.take([compose("ann@example.com", "status", "status")]);
    assert!(!sent.is_empty());
    [time]
}
