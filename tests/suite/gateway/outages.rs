//! While the database cannot be written nothing is begun and nothing is lost, and afterwards all goes on by itself.

use std::process::Command;

use routeslip::model::TaskState;
use rustix::process::{Pid, Resource, Rlimit, prlimit};

use super::*;
use crate::lab::postgres::Postgres;
use crate::office::{ADMIN, Process};

/// Each request runs a job, which ends when the test lets it.
fn with_a_job() -> Setup {
    let rule = "[[rules]]\non = \"create\"\ndo = 'job(\"wait\", #{})'\nto = \"review\"";
    Setup::workflow(&format!("privileged = true\nacknowledge = false\nstates.review.ask = \"ann@example.com\"\n{rule}"))
        .site("[jobs.wait]\nexec = [\"./wait\"]\nconcurrency = 1\nattempts = 1")
        .program("wait", "echo >> begun; until [ -e go ]; do sleep 0.05; done; echo >> ended; echo {}")
        .gateway(r#"lease = "4s""#)
        .real_time()
}

async fn lives_through(office: &Office, gateway: Process, begin: impl FnOnce(), end: impl FnOnce()) {
    let lines = |file| office.read(file).lines().count();
    office.deliver(requests(0..2));
    until_items(office, 2).await;
    until("a job runs", async || lines("begun") == 1 && outbox_pending(office).await == 0).await;
    assert_eq!(office.sent().len(), 2);

    begin();
    office.write("go", "");
    office.deliver(requests(2..3));
    let mut sent = Vec::new();
    until("the admins are told", async || {
        sent.extend(office.sent().0);
        !sent.is_empty()
    })
    .await;
    // The admins are told only after a whole lease, so the second job has had time to begin if it were allowed to.
    until("the running job has ended", async || lines("ended") == 1).await;
    sent.extend(office.sent().0);
    assert_eq!((sent.len(), lines("begun"), lines("ended")), (1, 1, 1));
    assert_eq!(sent[0].says("cannot write to its database").to, ADMIN);

    end();
    until("every job has ended", async || lines("ended") == 3).await;
    gateway.stop().await;
    assert_eq!(office.run().await.recipients(), ["ann"]);
    assert_taken_once(office, 3).await;
    let jobs: Vec<_> = office.jobs().await.iter().map(|job| (job.state, job.attempts)).collect();
    assert_eq!((jobs, lines("begun")), (vec![(TaskState::Done, 1); 3], 3), "the result was kept");
}

#[tokio::test]
async fn a_gateway_lives_through_a_crash_of_postgresql() {
    let server = Postgres::start();
    let office = with_a_job().database_at(&server.database()).open().await;
    lives_through(&office, office.start(), || server.stop(), || server.resume()).await;
}

#[tokio::test]
async fn a_gateway_lives_through_a_disk_that_takes_no_more() {
    let office = with_a_job().open().await;
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$0" -C "$1" run"#, env!("CARGO_BIN_EXE_routeslip")]).arg(office.root());
    let gateway = Process::spawn(office.root(), command);
    // The database's log is longer than this, and a mail is shorter.
    let pid = Pid::from_raw(gateway.id().try_into().unwrap());
    let limit = |current| assert!(prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).is_ok());
    lives_through(&office, gateway, || limit(Some(20_000)), || limit(None)).await;
}

#[tokio::test]
async fn without_its_database_one_pass_and_a_pipe_give_status_75_and_a_service_waits() {
    let server = Postgres::start();
    let office = asking_ann().gateway(r#"lease = "1s""#).database_at(&server.database()).real_time().open().await;
    server.stop();
    office.deliver(requests(0..1));
    assert_eq!(office.attempt(&["run", "--once"]).status.code(), Some(75));
    assert_eq!(super::ingest::pipe(&office, &[], requests(1..2).next().unwrap()).status.code(), Some(75));
    let gateway = office.start();
    office.next_to("ops").await.says("database");
    server.resume();
    office.next_to("ann").await;
    gateway.stop().await;
}
