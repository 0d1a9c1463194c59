//! Where the servers set the pace: a real Postfix, slow links, and the time from a reply to its outcome.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::lab::proxy::Proxy;
use crate::lab::{HOST, Lab, PASSWORD};
use crate::office::Setup;
use crate::rig::{FLOW, Rig, milliseconds};
use crate::workload::{self, Style};

pub fn run() {
    postfix();
    slow_links();
    latency();
}

/// Postfix syncs each mail to its queue, and delivers to Dovecot meanwhile.
fn postfix() {
    const MAILS: usize = 3_000;
    let (lab, started) = (Lab::start(), Instant::now());
    let load =
        ["-d", "-s", "3", "-m", &MAILS.to_string(), "-l", "5000", "-f", "desk@example.com", "-t", "ann@example.com"];
    assert!(
        Command::new("/usr/sbin/smtp-source")
            .args(load)
            .arg(format!("{HOST}:{}", lab.ports.smtp))
            .status()
            .unwrap()
            .success()
    );
    println!(
        "  {:<58}{:>9.0}/s",
        "smtp-source to Postfix, 3 connections",
        MAILS as f64 / started.elapsed().as_secs_f64()
    );
    drop(lab);

    let lab = Lab::start();
    let rig = Rig::through(Setup::workflow(FLOW), |imap, _| (imap, lab.ports.smtp));
    rig.intake(MAILS).0.show("intake and sending to Postfix, 3 connections", MAILS);
    lab.wait_for_mail("ann@example.com", MAILS);
}

fn slow_links() {
    const MAILS: usize = 1_000;
    const CONNECTIONS: f64 = 3.0;
    const ROUND_TRIP: Duration = Duration::from_millis(20);
    let mut proxies = None;
    let rig = Rig::through(Setup::workflow(FLOW), |imap, smtp| {
        let (imap, smtp) = proxies.insert((Proxy::to(imap), Proxy::to(smtp)));
        (imap.port(), smtp.port())
    });
    let (imap, smtp) = proxies.unwrap();
    [&imap, &smtp].iter().for_each(|proxy| proxy.delay(ROUND_TRIP));
    let before = imap.round_trips();
    let run = rig.intake(MAILS).0;
    run.show("intake with 20 ms round trips to both servers", MAILS);
    println!("  {:<58}{:>9}", "  IMAP round trips for 1,000 mails, login included", imap.round_trips() - before);
    let each = run.time.div_duration_f64(ROUND_TRIP) * CONNECTIONS / MAILS as f64;
    println!("  {:<58}{each:>9.2}", "  the whole time, in round trips a mail and connection");
}

/// A second client idles beside the gateway, and so tells when the server announced the reply.
fn latency() {
    const REPLIES: usize = 101;
    let rig = Rig::new(Setup::workflow(&FLOW.replace("outcome = false", "")));
    let asks = rig.intake(REPLIES).1;
    let gateway = rig.office.start();
    let mut socket = TcpStream::connect((HOST, Lab::shared().ports.imap)).unwrap();
    let mut lines = BufReader::new(socket.try_clone().unwrap()).lines().map(Result::unwrap);
    write!(socket, "a LOGIN {} {PASSWORD}\r\nb EXAMINE INBOX\r\nc IDLE\r\n", rig.user).unwrap();
    lines.find(|line| line.starts_with('+')).unwrap();
    let mut time = |ask| {
        // The gateway is back in IDLE by then.
        std::thread::sleep(Duration::from_millis(30));
        rig.load([workload::approval(ask, 1, Style::Both)]);
        lines.find(|line| line.ends_with("EXISTS")).unwrap();
        let noticed = Instant::now();
        rig.sink.accepted.recv().unwrap().at.saturating_duration_since(noticed)
    };
    let mut times: Vec<_> = asks.iter().map(&mut time).skip(1).collect();
    times.sort();
    for (what, share) in [("median", 50), ("99th percentile", 99)] {
        let what = format!("from IMAP's notice to the outcome accepted, {what}");
        println!("  {what:<58}{:>9.1} ms", milliseconds(times[times.len() * share / 100 - 1]));
    }
    rig.wait(gateway.stop());
}
