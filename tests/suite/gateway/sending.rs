//! Mail leaves at least once, whatever the server does, and no recipient holds up another.

use std::time::Duration;

use routeslip::model::{ItemId, Order, TaskState};

use sqlx::{Connection, SqliteConnection};

use super::*;
use crate::lab::proxy::{Fault, Proxy, Side};
use crate::office::{SAM, Sent, address};

/// Each request asks these people, through Postfix on this port.
fn asking(people: &[&str], port: u16) -> Setup {
    Setup::workflow(&format!("acknowledge = false\nstates.review = {{ ask = {people:?} }}")).smtp(&plain(port))
}

fn ids(mails: Vec<Vec<u8>>) -> Vec<String> {
    mails.into_iter().map(|raw| Sent::parse(raw).message_id).collect()
}

#[tokio::test]
async fn a_deferred_and_a_refused_recipient_delay_nobody_and_only_the_refusal_is_a_bounce() {
    let lab = Lab::shared();
    let [later, unknown, ann] = ["later", "unknown", "ann"].map(|name| lab.user(name));
    let office = asking(&[&later, &unknown, &ann], lab.ports.smtp).outgoing("connections = 1").open().await;
    office.submit("Please.").await;
    lab.wait_for_mail(&ann, 1);
    office.advance("10s").await;
    let asks: Vec<_> = office.tasks().await.iter().take(3).map(|task| (task.state, task.attempts)).collect();
    assert_eq!(asks, [(TaskState::Pending, 1), (TaskState::Failed, 1), (TaskState::Done, 1)]);
    assert_eq!(office.events(1).await.iter().filter(|event| *event == "bounce").count(), 1);
    office.advance("2m").await;
    assert_eq!(office.tasks().await[0].attempts, 2);
}

#[tokio::test]
async fn a_mail_whose_fate_is_unknown_is_sent_again_under_the_same_id() {
    let (lab, proxy) = (Lab::shared(), Proxy::to(Lab::shared().ports.smtp));
    let ann = lab.user("ann");
    let office = asking(&[&ann], proxy.port()).open().await;
    proxy.once(Side::Server, "250 2.0.0 Ok: queued", Fault::Cut);
    office.deliver(requests(0..1));
    let _ = office.gateway.run_once().await;
    office.advance("5m").await;
    let ids = ids(lab.wait_for_mail(&ann, 2));
    assert_eq!((ids.len(), distinct(&ids), outbox_pending(&office).await), (2, 1, 0));
}

on_both_databases! {
    async fn a_used_up_quota_pauses_all_sending_for_as_long_as_it_takes_and_uses_no_attempt(database) {
        let (lab, proxy) = (Lab::shared(), Proxy::to(Lab::shared().ports.smtp));
        let ann = lab.user("ann");
        let mut office = asking(&[&ann], proxy.port()).database(database).open().await;
        proxy.always(Side::Client, "RCPT TO:<ann", Fault::Rewrite("RCPT TO:<limit"));
        office.deliver(requests(0..10));
        for _ in 0..7 {
            office.clock.advance(Duration::from_secs(86_400));
            assert!(office.gateway.run_once().await.unwrap_err().is_temporary());
        }
        proxy.heal();
        let connections = proxy.connections();
        office.restart().await;
        assert!(office.gateway.run_once().await.unwrap_err().to_string().contains("limit exceeded"));
        assert_eq!(proxy.connections(), connections, "the pause holds across a restart");
        assert!(office.tasks().await.iter().all(|task| task.attempts == 0));
        office.advance("2h").await;
        assert_eq!(distinct(ids(lab.wait_for_mail(&ann, 10))), 10);
    }

    async fn in_a_backlog_asks_go_first_and_one_that_has_ended_is_not_sent(database) {
        let setup = Setup::workflow(r#"states.review = { ask = "ann@example.com" }"#).outgoing(r#"rate = "2/h""#);
        let office = setup.database(database).open().await;
        assert_eq!(office.turn(requests(0..5)).await.recipients(), ["ann", "ann"]);
        let person = address("ann@example.com");
        office.order(Order::Answer { item: ItemId(3), person, choice: "reject".into(), comment: String::new() }).await;
        assert!(office.advance("30m").await.is_empty());
        let asks = office.advance("31m").await;
        assert_eq!(asks.recipients(), ["ann", "ann"]);
        assert!(asks.iter().all(|ask| !ask.subject.contains("#3")), "{asks:?}");
        assert!(office.advance("61m").await.to("ann").is_empty());
    }

    async fn only_mail_in_flight_at_a_kill_is_repeated(database) {
        let (lab, proxy) = (Lab::shared(), Proxy::to(Lab::shared().ports.smtp));
        let ann = lab.user("ann");
        let office = asking(&[&ann], proxy.port()).database(database).real_time().open().await;
        office.deliver(requests(0..20));
        proxy.delay(Duration::from_millis(40));
        let gateway = office.start();
        lab.wait_for_mail(&ann, 20);
        until("those are on record", async || outbox_pending(&office).await == 0).await;
        // From now on each connection has one mail in flight, which Postfix has taken.
        proxy.always(Side::Server, "250 2.0.0 Ok: queued", Fault::Stall);
        office.deliver(requests(20..60));
        let in_flight = async || (lab.files(&ann, "INBOX").len() as u64 + outbox_pending(&office).await).saturating_sub(60);
        until("three mails are in flight", async || in_flight().await == 3).await;
        gateway.kill();
        proxy.heal();
        office.run().await;
        let ids = ids(lab.wait_for_mail(&ann, 63));
        assert_eq!((ids.len(), distinct(&ids)), (63, 60));
    }
}

#[tokio::test]
async fn an_idle_outbox_gets_new_letters_straight_from_the_writer() {
    let office = asking_ann().open().await;
    let url = format!("sqlite://{}", office.path("data/routeslip.db").display());
    let mut link = SqliteConnection::connect(&url).await.unwrap();
    let watch = "CREATE TABLE handed_over (id);
        CREATE TRIGGER watch AFTER INSERT ON tasks WHEN new.state = 'running' BEGIN INSERT INTO handed_over VALUES (new.id); END";
    sqlx::raw_sql(watch).execute(&mut link).await.unwrap();
    let _gateway = office.start();
    // A letter that is written before the outbox has become idle is claimed in the usual way.
    for number in 0..20 {
        office.deliver(requests(number..number + 1));
        office.next_to("ann").await;
        if sqlx::query("SELECT id FROM handed_over").fetch_optional(&mut link).await.unwrap().is_some() {
            return;
        }
    }
    panic!("no letter was stored as claimed");
}

#[tokio::test]
async fn a_connection_that_hangs_delays_no_later_mail_and_no_stop() {
    let (lab, proxy) = (Lab::shared(), Proxy::to(Lab::shared().ports.smtp));
    let ann = lab.user("ann");
    let office = asking(&[&ann], proxy.port()).real_time().open().await;
    proxy.once(Side::Client, "RCPT TO", Fault::Stall);
    let story = async {
        office.deliver([compose(SAM, "Stuck", "Please.")]);
        until("the first is under way", async || proxy.heard().contains("MAIL FROM")).await;
        office.deliver([compose(SAM, "Later", "Please.")]);
        until("the second has left", async || office.tasks().await.iter().any(|task| task.state == TaskState::Done))
            .await;
    };
    office.gateway.serve(story).await.unwrap();
    Sent::parse(lab.wait_for_mail(&ann, 1).remove(0)).says("Later");
    let stuck = &office.tasks().await[0];
    assert_eq!((stuck.state, stuck.attempts), (TaskState::Pending, 0));
}

#[tokio::test]
async fn a_server_that_is_down_gives_status_75_and_mended_settings_lift_the_pause() {
    let (lab, nowhere) = (Lab::shared(), crate::lab::free_port());
    let ann = lab.user("ann");
    let office = asking(&[&ann], nowhere).outgoing(r#"retry = "1h""#).real_time().open().await;
    office.deliver(requests(0..3));
    assert_eq!(office.attempt(&["run", "--once"]).status.code(), Some(75));
    assert_eq!(outbox_pending(&office).await, 3);
    office.edit("routeslip.toml", &nowhere.to_string(), &lab.ports.smtp.to_string());
    office.cli(&["run", "--once"]);
    assert_eq!(lab.wait_for_mail(&ann, 3).len(), 3);
}

#[tokio::test]
async fn a_gateway_at_a_non_ascii_domain_writes_its_ids_in_punycode() {
    let office = asking_ann().edit("routeslip.toml", "desk@example.com", "desk@müller.example");
    let office = office.edit("routeslip.toml", "addresses = [", "addresses = ['*', ").open().await;
    let ask = office.submit("Please.").await.one_to("ann");
    assert!(ask.message_id.ends_with("@xn--mller-kva.example"), "{ask:?}");
    let answer =
        compose("ann@example.com", "Yours", "Approved").header("In-Reply-To", &format!("<{}>", ask.message_id));
    office.turn([answer]).await;
    assert_eq!(office.only_item().await.state, "approved");
}
