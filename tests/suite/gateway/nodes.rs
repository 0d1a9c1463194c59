//! Several processes on one database, with no leader.

use std::time::Duration;

use rustix::process::Signal;

use super::*;
use crate::lab::postgres;
use crate::lab::proxy::Proxy;
use crate::office::{Process, Sent};

on_both_databases! {
    async fn processes_that_start_at_once_make_the_schema_and_do_each_thing_once(database) {
        let schedule = r#"[schedules.tick]
            cron = "* * * * * *"
            job = "tick"
            [jobs.tick]
            exec = ["./tick"]"#;
        let setup = asking_ann().site(schedule).program("tick", "{ cat; echo; } >> ticks; echo {}");
        let site = setup.database(database).real_time().lay_out();
        let nodes: Vec<_> = (0..4).map(|_| Process::start(site.path(), &["run"])).collect();
        for node in &nodes {
            node.until_it_logs("serving").await;
        }
        let office = Office::open(site, routeslip::gateway::Clock::system()).await;
        office.deliver(requests(0..300).map(|mail| mail.without("Message-ID")));
        until_items(&office, 300).await;
        until("all is sent", async || outbox_pending(&office).await == 0 && office.jobs().await.len() >= 3).await;
        for node in nodes {
            node.stop().await;
        }
        assert_taken_once(&office, 300).await;
        assert_eq!(office.sent().len(), 300);
        let seconds: Vec<_> = office.jobs().await.iter().map(|job| job.created.as_second()).collect();
        assert_eq!(distinct(&seconds), seconds.len(), "a schedule fires once for all nodes");
        let ticks = office.read("ticks");
        let ticks: Vec<_> = ticks.lines().filter(|line| !line.is_empty()).collect();
        assert_eq!(distinct(&ticks), ticks.len());
    }

    async fn a_rate_holds_across_nodes_and_restarts(database) {
        let mut office = asking_ann().outgoing(r#"rate = "7/m""#).database(database).open().await;
        office.deliver(requests(0..20));
        for expected in [7, 7, 6] {
            let (second, third) = (office.another_node().await, office.another_node().await);
            tokio::try_join!(office.gateway.run_once(), second.run_once(), third.run_once()).unwrap();
            office.restart().await;
            assert_eq!(office.advance("50s").await.len(), expected);
            office.clock.advance(Duration::from_secs(11));
        }
    }

    async fn after_a_kill_the_next_process_on_this_machine_does_not_wait_for_the_lease(database) {
        let office = asking_ann().gateway(r#"lease = "1h""#).database(database).real_time().open().await;
        let first = office.start();
        office.deliver(requests(0..1));
        until_items(&office, 1).await;
        office.run().await;
        let holder = office.gateway.store().sources().await.unwrap()[0].holder;
        assert!(holder.is_some(), "a process that lives keeps its mailbox");
        first.kill();
        office.turn(requests(1..2)).await;
        assert_taken_once(&office, 2).await;
    }
}

/// On SQLite a process that is frozen inside a transaction keeps the file's lock, so this is for PostgreSQL.
#[tokio::test]
async fn a_node_that_was_frozen_past_its_lease_commits_and_sends_nothing_stale() {
    let lab = Lab::shared();
    let (imap, smtp, ann) = (Proxy::to(lab.ports.imap), Proxy::to(lab.ports.smtp), lab.user("ann"));
    let (user, keys) = mailbox(imap.port());
    let setup = Setup::workflow(&format!("acknowledge = false\nstates.review = {{ ask = \"{ann}\" }}"));
    let setup = setup.imap(&keys).smtp(&plain(smtp.port())).gateway(r#"lease = "2s""#);
    let office = setup.database_at(&postgres::database()).real_time().open().await;
    let nameless = |numbers| bytes(requests(numbers).map(|mail| mail.without("Message-ID")));
    lab.load(&user, nameless(0..150));
    smtp.delay(Duration::from_millis(20));
    let frozen = office.start();
    lab.wait_for_mail(&ann, 10);

    // It is frozen with letters claimed and a batch of mail on the way to it.
    imap.delay(Duration::from_millis(400));
    let fetches = imap.heard().matches("BODY.PEEK").count();
    lab.load(&user, nameless(150..170));
    until("it fetches", async || imap.heard().matches("BODY.PEEK").count() > fetches).await;
    frozen.signal(Signal::STOP);
    imap.delay(Duration::ZERO);
    let other = office.start();
    until_items(&office, 170).await;
    until("the other node has sent all", async || outbox_pending(&office).await == 0).await;

    let sent = smtp.heard().matches("Message-ID:").count();
    frozen.signal(Signal::CONT);
    other.stop().await;
    lab.load(&user, nameless(170..171));
    until_items(&office, 171).await;
    until("the thawed node has sent it", async || outbox_pending(&office).await == 0).await;
    frozen.stop().await;
    assert_taken_once(&office, 171).await;
    let afterwards = smtp.heard().matches("Message-ID:").count() - sent;
    assert!(afterwards <= 1 + 3, "{afterwards} mails, but only one on each connection was under way");
    let ids = || lab.mails(&ann, "INBOX").into_iter().map(|raw| Sent::parse(raw).message_id);
    until("each ask has arrived", async || distinct(ids()) == 171).await;
}
