//! A gateway that serves: what wakes it, edits to its site, its port, and a restored backup.

use std::fs;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;
use crate::lab::free_port;
use crate::lab::proxy::{Fault, Proxy, Side};
use crate::office::{SAM, reply};

async fn request(port: u16, text: &str) -> String {
    let mut answer = String::new();
    if let Ok(mut stream) = TcpStream::connect((HOST, port)).await {
        let _ = stream.write_all(text.as_bytes()).await;
        let _ = stream.read_to_string(&mut answer).await;
    }
    answer
}

pub async fn get(port: u16, path: &str) -> String {
    request(port, &format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n")).await
}

on_both_databases! {
    async fn new_mail_an_order_and_a_deadline_are_acted_on_without_waiting_for_a_poll(database) {
        let workflow = "deadline = { after = \"8s\", to = \"rejected\" }\nstates.review = { ask = \"ann@example.com\" }";
        let office = Setup::workflow(workflow).incoming(r#"poll = "1h""#).database(database).real_time().open().await;
        let gateway = office.start();
        gateway.until_it_logs("serving").await;
        office.deliver(requests(0..1));
        office.next_to("ann").await;
        office.cli(&["post", "desk", "--from", SAM, "--subject", "Posted"]);
        office.next_to("ann").await.says("Posted");
        until("both are overdue", async || office.items().await.iter().all(|item| item.state == "rejected")).await;
        gateway.stop().await;
    }

    async fn a_restored_site_takes_the_mail_since_its_backup_again_and_does_nothing_until_it_is_resumed(database) {
        let (lab, (user, keys)) = (Lab::shared(), mailbox(Lab::shared().ports.imap));
        let setup = asking_ann().imap(&keys).incoming(r#"move_to = "Done""#).real_time();
        let mut office = setup.database(database).open().await;
        lab.load(&user, bytes(requests(0..1)));
        let ask = office.run().await.one_to("ann");
        office.cli(&["backup", office.path("backup.db").to_str().unwrap()]);
        lab.load(&user, bytes([reply(&ask, "approve")].into_iter().chain(requests(1..2))));
        assert_eq!(office.run().await.recipients(), ["ann", "u0"]);

        let config = office.read("routeslip.toml");
        let config: Vec<_> = config.lines().filter(|line| !line.starts_with("database")).collect();
        office.write("routeslip.toml", config.join("\n").replace("[gateway]", "[gateway]\ndatabase = \"sqlite://backup.db\""));
        office.restart().await;
        let gateway = office.start();
        gateway.until_it_logs("routeslip resume").await;
        until("the moved mail is taken again", async || outbox_pending(&office).await == 2).await;
        let items = office.items().await;
        assert!(items[0].state == "approved" && items[1].id.0 > 2, "{items:?}");
        assert!(office.run().await.is_empty());
        office.cli(&["resume"]);
        until("it goes on", async || outbox_pending(&office).await == 0).await;
        gateway.stop().await;
        assert_eq!(office.sent().recipients(), ["ann", "u0"]);
    }
}

#[tokio::test]
async fn a_broken_edit_leaves_the_last_good_site_running_and_a_good_one_is_taken_up() {
    let setup = asking_ann().people("email,name\nann@example.com,Ann\n").site("[digests.alerts]\nquiet = \"1s\"");
    let office = setup.real_time().open().await;
    let gateway = office.start();
    gateway.until_it_logs("serving").await;
    for (file, broken) in [("workflows/flow.toml", "[states.review\n"), ("people.csv", "name\nAnn\n")] {
        let good = office.read(file);
        office.write(file, broken);
        office.next_to("ops").await.says(file).says("the last good one");
        office.deliver([compose(SAM, file, "Please.")]);
        office.next_to("ann").await.says(file);
        office.write(file, good);
    }
    office.edit("workflows/flow.toml", "ann@", "bob@");
    office.deliver_to("mail/other", [compose(SAM, "Elsewhere", "Please.")]);
    office.edit("routeslip.toml", "mail/in", "mail/other");
    office.next_to("bob").await.says("Elsewhere");
    gateway.stop().await;
}

#[tokio::test]
async fn health_follows_the_last_good_poll_and_metrics_count() {
    let (port, proxy) = (free_port(), Proxy::to(Lab::shared().ports.imap));
    let (user, keys) = mailbox(proxy.port());
    let setup = asking_ann().imap(&keys).incoming(r#"poll = "1s""#).gateway(&format!("metrics = \"{HOST}:{port}\""));
    let office = setup.real_time().open().await;
    Lab::shared().load(&user, bytes(requests(0..3)));
    let story = async {
        until("it has sent", async || get(port, "/metrics").await.contains("sends_total{result=\"done\"} 3\n")).await;
        // Mail can leave before the first polls of the inbox and of the Junk folder are on record.
        until("it is healthy", async || get(port, "/health?x").await.starts_with("HTTP/1.1 200")).await;
        let metrics = get(port, "/metrics").await;
        for line in ["mails_total{result=\"taken\"} 3", "open_items 3", "last_poll_age_seconds{mailbox=\"main\"}"] {
            assert!(metrics.contains(&format!("\nrouteslip_{line}")), "{metrics}");
        }
        assert!(get(port, "/").await.starts_with("HTTP/1.1 404"));
        assert!(request(port, "POST /health HTTP/1.1\r\n\r\n").await.starts_with("HTTP/1.1 400"));
        assert!(!request(port, &"GET /health ".repeat(10_000)).await.contains("200 OK"));
        let second = office.another_node().await.serve(std::future::pending()).await.unwrap_err();
        assert!(second.to_string().contains("cannot listen"), "{second}");

        let _silent = TcpStream::connect((HOST, port)).await.unwrap();
        proxy.always(Side::Server, "", Fault::Cut);
        until("it is unhealthy", async || get(port, "/health").await.contains("`main` has not been read")).await;
        proxy.heal();
        until("it is healthy again", async || get(port, "/health").await.ends_with("\r\n\r\nok\n")).await;
    };
    office.gateway.serve(story).await.unwrap();
}

#[tokio::test]
async fn the_log_shows_no_password_and_no_token_and_data_is_private() {
    let (lab, (user, keys)) = (Lab::shared(), mailbox(Lab::shared().ports.imap));
    let office = asking_ann().imap(&keys).real_time().open().await;
    let run = || office.command(&["run", "--once"]).env("ROUTESLIP_LOG", "trace").output().unwrap().stderr;
    lab.load(&user, bytes(requests(0..1)));
    let mut log = run();
    lab.load(&user, bytes([reply(&office.sent().one_to("ann"), "approve")]));
    log.extend(run());
    assert_eq!(routeslip::model::Token::find_all(&log).count(), 0);
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("sent") && !log.contains(PASSWORD), "{log}");
    for folder in ["data", "data/run"] {
        let mode = std::os::unix::fs::MetadataExt::mode(&fs::metadata(office.path(folder)).unwrap());
        assert_eq!(mode & 0o777, 0o700);
    }
    assert_eq!(fs::read_dir(office.path("data/run")).unwrap().count(), 0);
}

#[tokio::test]
async fn a_late_answer_that_still_lies_in_the_inbox_waits_for_an_admin_after_a_restore() {
    let (lab, (user, keys)) = (Lab::shared(), mailbox(Lab::shared().ports.imap));
    let workflow =
        "states.review = { ask = 'ann@example.com', expires = '1d' }\n[[rules]]\non = 'expire'\nto = 'rejected'";
    let mut office = Setup::workflow(workflow).imap(&keys).open().await;
    lab.load(&user, bytes(requests(0..1)));
    let ask = office.run().await.one_to("ann");
    office.gateway.store().backup(&office.path("backup.db"), office.clock.now(), &|_, _| {}).await.unwrap();
    office.advance("2d").await;
    lab.load(&user, bytes([reply(&ask, "approve").received(office.clock.now())]));
    office.run().await;
    assert_eq!(office.item(1).await.state, "rejected");

    office.edit("routeslip.toml", "[gateway]", "[gateway]\ndatabase = \"sqlite://backup.db\"");
    office.restart().await;
    office.run().await;
    let item = office.item(1).await;
    assert_eq!((item.state.as_str(), &item.progress.failed), ("review", &Some(routeslip::model::Failed::Restore)));
}
