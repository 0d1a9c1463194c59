//! One fault stops one thing, and health is false while anything is stuck.

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};

use super::*;
use crate::lab::free_port;
use crate::office::SAM;

async fn execute(office: &Office, sql: &str) {
    let url = format!("sqlite://{}", office.path("data/routeslip.db").display());
    let mut connection = SqliteConnection::connect(&url).await.unwrap();
    sqlx::query(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
}

#[tokio::test]
async fn a_lane_that_cannot_run_stops_no_other_and_counts_against_health_until_it_runs_again() {
    let rule = "[[rules]]\non = \"create\"\ndo = 'job(\"note\", #{})'\nto = \"review\"";
    let workflow = format!("privileged = true\nacknowledge = false\nstates.review.ask = \"ann@example.com\"\n{rule}");
    let setup = Setup::workflow(&workflow).site("[jobs.note]\nexec = [\"./note\"]");
    let office = setup.program("note", "echo >> noted; echo {}").real_time().open().await;
    let refuse = "CREATE TRIGGER no_mail BEFORE UPDATE ON tasks WHEN new.kind = 'send' AND new.state = 'running'
                  BEGIN SELECT RAISE(ABORT, 'no claims'); END";
    execute(&office, refuse).await;
    // A letter that the gateway writes itself may be stored as claimed, which the trigger would not see.
    office.cli(&["post", "desk", "--from", SAM, "--subject", "Desks"]);
    assert!(office.gateway.run_once().await.unwrap_err().to_string().contains("no claims"));
    assert_eq!((office.read("noted").as_str(), office.sent().len()), ("\n", 0));
    let status = &office.rows(&["status"])[0];
    assert!(status["healthy"] == false && status["problems"][0].as_str().unwrap().contains("no claims"), "{status}");

    execute(&office, "DROP TRIGGER no_mail").await;
    office.run().await.one_to("ann");
    office.cli(&["status", "--check"]);
}

#[tokio::test]
async fn health_is_false_while_the_site_does_not_load() {
    let port = free_port();
    let office = asking_ann().gateway(&format!("metrics = \"{HOST}:{port}\"")).real_time().open().await;
    let has_status =
        async |status| super::serving::get(port, "/health").await.starts_with(&format!("HTTP/1.1 {status}"));
    let story = async {
        until("it is healthy", async || has_status(200).await).await;
        office.edit("workflows/flow.toml", "states.review", "[states.review");
        until("it is unhealthy", async || has_status(503).await).await;
        assert_eq!(office.attempt(&["status", "--check"]).status.code(), Some(1));
        office.edit("workflows/flow.toml", "[states.review", "states.review");
        until("it is healthy again", async || has_status(200).await).await;
    };
    office.gateway.serve(story).await.unwrap();
}

#[tokio::test]
async fn slow_scripts_do_not_hold_up_the_mail_before_them_and_a_kill_between_their_commits_repeats_none() {
    let rule = "[[rules]]\non = \"create\"\nwhen = 'item.subject == \"Slow\"'\ndo = 'for n in 0..1000000 {}'";
    let workflow = format!("acknowledge = false\nstates.review.ask = \"ann@example.com\"\n{rule}");
    let office = Setup::workflow(&workflow).real_time().open().await;
    office.deliver(requests(0..1).map(|mail| mail.without("Message-ID")));
    office.deliver((0..200).map(|_| compose(SAM, "Slow", "Please.")));
    let gateway = office.start();
    office.next_to("ann").await;
    gateway.kill();
    assert!(office.items().await.len() < 201, "the whole batch was decided before the first mail left");

    office.edit("workflows/flow.toml", "0..1000000", "0..1");
    office.reload();
    office.run().await;
    assert_eq!(office.items().await.len(), 201);
}

#[tokio::test]
async fn an_edit_that_removes_people_waits_until_the_file_stands_still() {
    let (first, rest) = ("email,roles\nann@example.com,board\n", "bob@example.com,board\n");
    let setup = Setup::workflow("acknowledge = false\nstates.review = { ask = \"board\", quorum = \"all\" }");
    let office = setup.people(&format!("{first}{rest}")).real_time().open().await;
    let gateway = office.start();
    gateway.until_it_logs("serving").await;
    office.write("people.csv", first);
    gateway.until_it_logs("removes people").await;
    office.deliver(requests(0..1));
    office.next_to("bob").await;

    gateway.until_it_logs("the edited site is in use").await;
    office.deliver(requests(1..2));
    until_items(&office, 2).await;
    gateway.stop().await;
    office.reload();
    let asks = office.run().await;
    assert!(asks.to("bob").is_empty() && !asks.to("ann").is_empty(), "{asks:?}");
}

#[tokio::test]
async fn so_does_one_that_ends_in_the_middle_of_a_managers_address() {
    let people = "email,manager\ntom@example.com,\nsam@example.com,tom@example.com\n";
    let office = asking_ann().people(people).real_time().open().await;
    let gateway = office.start();
    gateway.until_it_logs("serving").await;
    office.write("people.csv", people.strip_suffix("m\n").unwrap());
    gateway.until_it_logs("removes people").await;
    gateway.stop().await;
}
