//! Mail takes effect exactly once, and none blocks the mail behind it.

use std::time::{Duration, SystemTime};

use routeslip::model::{MailId, Verdict};

use super::*;
use crate::lab::proxy::{Fault, Proxy, Side};
use crate::office::{SAM, reply};

on_both_databases! {
    async fn one_pass_takes_a_backlog_in_order_and_sends_all_that_it_causes(database) {
        let office = asking_ann().database(database).open().await;
        let asks = office.turn(requests(0..450)).await;
        assert_eq!(asks.to("ann").len(), 450);
        let subjects: Vec<usize> = office.items().await.iter().map(|item| item.subject.parse().unwrap()).collect();
        assert_eq!(subjects, Vec::from_iter(0..450));
        assert_eq!(office.turn(asks.iter().map(|ask| reply(ask, "approve"))).await.len(), 450);
        assert!(office.items().await.iter().all(|item| item.state == "approved"));
        assert!(office.run().await.is_empty());
    }

    async fn mail_takes_effect_once_whenever_the_process_is_killed(database) {
        let (lab, (user, keys)) = (Lab::shared(), mailbox(Lab::shared().ports.imap));
        let office = asking_ann().imap(&keys).incoming(r#"move_to = "Done""#).database(database).real_time().open().await;
        for wave in 0..8 {
            // Without a Message-ID nothing but the cursor keeps a mail from being taken twice.
            lab.load(&user, bytes(requests(wave * 50..wave * 50 + 50).map(|mail| mail.without("Message-ID"))));
            let (before, gateway) = (office.items().await.len(), office.start());
            gateway.until_it_logs("serving").await;
            // On a busy machine every kill could hit the same mail, which would then be held for killing the process.
            if wave % 2 == 1 {
                until("a further mail is taken", async || office.items().await.len() > before).await;
            }
            tokio::time::sleep(Duration::from_millis(fastrand::u64(..300))).await;
            gateway.kill();
        }
        let asks = office.run().await;
        assert_taken_once(&office, 400).await;
        assert_eq!(distinct(asks.iter().map(|ask| &ask.message_id)), 400);
        assert_eq!((lab.files(&user, "INBOX").len(), lab.files(&user, "Done").len()), (0, 400));
    }

    async fn a_connection_that_breaks_in_the_middle_of_a_backlog_loses_and_repeats_nothing(database) {
        let proxy = Proxy::to(Lab::shared().ports.imap);
        let (user, keys) = mailbox(proxy.port());
        let office = asking_ann().imap(&keys).database(database).real_time().open().await;
        Lab::shared().load(&user, bytes(requests(0..500).map(|mail| mail.without("Message-ID"))));
        proxy.once(Side::Server, "Subject: 230", Fault::Cut);
        proxy.once(Side::Server, "Subject: 480", Fault::Cut);
        office.gateway.serve(until_items(&office, 500)).await.unwrap();
        assert!(proxy.heal());
        assert_taken_once(&office, 500).await;
    }

    async fn a_renumbered_mailbox_is_gone_through_again_and_old_mail_is_still_left_alone(database) {
        let (lab, (user, keys)) = (Lab::shared(), mailbox(Lab::shared().ports.imap));
        let office = asking_ann().imap(&keys).database(database).real_time().open().await;
        lab.load_arrived(&user, SystemTime::now() - Duration::from_secs(5 * 86_400), bytes(requests(90..91)));
        lab.load(&user, bytes(requests(0..2).chain(requests(2..3).map(|mail| mail.without("Message-ID")))));
        lab.imap(&user, &["UID STORE 2 +FLAGS (\\Seen)"]);
        assert_eq!(office.run().await.len(), 3);
        lab.renumber(&user);
        lab.load(&user, bytes(requests(3..4)));
        assert_eq!(office.run().await.len(), 1);
        assert_taken_once(&office, 4).await;
        let seen = lab.files(&user, "INBOX").iter().filter(|file| file.to_string_lossy().ends_with('S')).count();
        assert_eq!(seen, 1);
    }
}

#[tokio::test]
async fn only_the_same_id_with_the_same_content_is_a_duplicate() {
    let office = asking_ann().open().await;
    let (first, nameless) = (compose(SAM, "One", "Please."), compose(SAM, "No id", "Please.").without("Message-ID"));
    let other = compose(SAM, "One", "Something else.").header("Message-ID", first.message_id());
    assert_eq!(office.turn([&first, &first, &other, &nameless]).await.len(), 3);
    assert_eq!(office.turn([&first, &nameless]).await.len(), 1);
}

#[tokio::test]
async fn mail_past_a_limit_is_held_and_the_admins_hear_of_it_in_one_digest() {
    let office = asking_ann().site("[limits]\nparts = 5").open().await;
    let parts = (0..9).fold(compose(SAM, "Parts", "Many."), |mail, n| mail.file(&format!("{n}.bin"), "x"));
    let deep = format!("From: {SAM}\nSubject: Deep\n{}\nx\n", "Content-Type: message/rfc822\n\n".repeat(100_000));
    let stranger = compose("eve@example.net", "Stranger", "Please.");
    office.turn([parts.into(), deep.into_bytes(), stranger.into(), compose(SAM, "Next", "Please.").into()]).await;
    assert_eq!(office.only_item().await.subject, "Next");
    let held: Vec<_> = office.held().await.into_iter().map(|mail| mail.subject).collect();
    assert_eq!(held, ["Parts", "Deep", "Stranger"]);
    office.advance("2m").await.one_to("ops").says("Parts").says("Deep").says("Stranger");
}

#[tokio::test]
async fn an_oversized_mail_stays_in_the_mailbox_and_is_fetched_when_it_is_released() {
    let (lab, proxy) = (Lab::shared(), Proxy::to(Lab::shared().ports.imap));
    let (user, keys) = mailbox(proxy.port());
    let setup = asking_ann().imap(&keys).incoming(r#"move_to = "Done""#).site("[limits]\nsize = \"100KB\"");
    let office = setup.real_time().open().await;
    let large = |subject| compose(SAM, subject, "Attached.").file("large.bin", vec![7; 300_000]);
    lab.load(&user, bytes([large("Large"), large("Gone"), compose(SAM, "Small", "Please.")]));
    office.run().await;
    assert_eq!((office.only_item().await.subject.as_str(), lab.files(&user, "INBOX").len()), ("Small", 2));

    office.edit("routeslip.toml", "100KB", "1MB");
    office.reload();
    assert!(matches!(office.gateway.take(MailId(1), None).await.unwrap(), Verdict::Done(Some(_))));
    assert_eq!(office.files(2).await[0].size, 300_000);
    lab.imap(&user, &["UID STORE 2 +FLAGS (\\Deleted)", "EXPUNGE"]);
    let gone = office.gateway.release(MailId(2), None).await.unwrap();
    assert!(matches!(&gone, Verdict::Refused(why) if why.contains("has gone")), "{gone:?}");
}

#[tokio::test]
async fn a_stall_is_told_once_however_often_it_is_polled() {
    let proxy = Proxy::to(Lab::shared().ports.imap);
    let office = asking_ann().imap(&mailbox(proxy.port()).1).open().await;
    let mut told = Vec::new();
    for _ in 0..2 {
        proxy.heal();
        office.run().await;
        proxy.always(Side::Server, "", Fault::Cut);
        for _ in 0..15 {
            office.clock.advance(Duration::from_secs(120));
            assert!(office.gateway.run_once().await.unwrap_err().is_temporary());
            told.push(office.sent().len());
        }
    }
    let after_five_polls_and_a_quiet_minute = (0..30).map(|round| usize::from(round % 15 == 4));
    assert_eq!(told, Vec::from_iter(after_five_polls_and_a_quiet_minute));
}

#[tokio::test]
async fn a_refused_oauth_login_is_told_at_once_and_without_the_secret() {
    let lab = Lab::shared();
    let (user, url) = (lab.user("desk"), lab.provider.url("token"));
    let client =
        format!(r#"client_id = "{user}", client_secret = "wrong-s3cret", token_url = "{url}", scope = "mail""#);
    let keys =
        format!("{}\nuser = \"{user}\"\noauth = {{ flow = \"client_credentials\", {client} }}", plain(lab.ports.imap));
    let office = asking_ann().imap(&keys).open().await;
    for _ in 0..4 {
        assert!(!office.gateway.run_once().await.unwrap_err().is_temporary());
        office.clock.advance(Duration::from_secs(70));
    }
    let alert = office.sent().one_to("ops");
    assert!(!alert.says("invalid_client").everything().contains("s3cret"));
}

#[tokio::test]
async fn an_expiry_waits_for_a_mailbox_that_is_out_of_reach_and_the_answer_in_it_wins() {
    let (lab, proxy) = (Lab::shared(), Proxy::to(Lab::shared().ports.imap));
    let (user, keys) = mailbox(proxy.port());
    let workflow = "states.review = { ask = \"ann@example.com\", expires = \"1h\" }\n[[rules]]\non = \"expire\"\nto = \"rejected\"";
    let office = Setup::workflow(workflow).site(&format!("[incoming.second]\n{keys}")).open().await;
    office.edit("routeslip.toml", "[incoming.second]", "[incoming.second]\ntrust = { authserv = \"mx.example.com\" }");
    office.reload();
    let asks = office.turn(requests(0..2)).await.to("ann");
    let answered = asks.iter().find(|ask| ask.subject.contains("#1")).unwrap();
    lab.load(&user, bytes([reply(answered, "approve")]));
    proxy.always(Side::Server, "", Fault::Cut);
    office.clock.advance(Duration::from_secs(7200));
    assert!(office.gateway.run_once().await.is_err());
    assert!(office.items().await.iter().all(|item| item.open));
    proxy.heal();
    office.run().await;
    assert_eq!([&office.item(1).await.state, &office.item(2).await.state], ["approved", "rejected"]);
}

#[tokio::test]
async fn two_hiccups_with_mail_taken_between_them_are_no_stall() {
    let proxy = Proxy::to(Lab::shared().ports.imap);
    let (user, keys) = mailbox(proxy.port());
    let office = Setup::whole_workflow("acknowledge = false\noutcome = false\nstates.filed.final = true")
        .edit("workflows/flow.toml", "states", "rules = [{ on = 'create', to = 'filed' }]\nstates")
        .imap(&keys)
        .open()
        .await;
    Lab::shared().load(&user, bytes(requests(0..600)));
    for good_batches in [0, 1] {
        (0..good_batches).for_each(|_| proxy.once(Side::Client, "BODY.PEEK", Fault::Hold(Duration::ZERO)));
        proxy.once(Side::Client, "BODY.PEEK", Fault::Answer("{tag} BAD Request is throttled"));
        assert!(office.gateway.run_once().await.unwrap_err().is_temporary());
        office.clock.advance(Duration::from_secs(600));
    }
    assert_eq!(office.run().await.len(), 0);
    assert_taken_once(&office, 600).await;
}
