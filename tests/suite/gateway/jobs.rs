//! Programs and HTTP calls: each runs in its turn, and none holds up another.

use routeslip::model::{ItemId, Json, Order, TaskState};
use routeslip::store::Holder;

use super::*;
use crate::lab::web::WebServer;
use crate::office::{ADMIN, SAM};

/// Each request runs `action`.
fn doing(action: &str, jobs: &str) -> Setup {
    let rule = format!("[[rules]]\non = \"create\"\ndo = '{action}'\nto = \"review\"");
    Setup::workflow(&format!("privileged = true\nstates.review = {{ ask = \"ann@example.com\" }}\n{rule}")).site(jobs)
}

async fn states(office: &Office, name: &str) -> Vec<TaskState> {
    office.jobs().await.iter().filter(|job| job.name == name).map(|job| job.state).collect()
}

on_both_databases! {
    async fn a_handler_that_hangs_holds_up_only_its_own_job_and_is_handed_back_at_a_stop(database) {
        let jobs = "[jobs.hang]\nexec = [\"./hang\"]\nconcurrency = 2\npriority = 1\n[jobs.quick]\nexec = [\"./quick\"]";
        let setup = doing(r#"job("hang", #{}); job("quick", #{})"#, jobs).gateway(r#"lease = "5s""#);
        let setup = setup.program("hang", "echo $$ >> hanging; exec sleep 600").program("quick", "echo {}");
        let office = setup.database(database).open().await;
        office.deliver(requests(0..6));
        let story = async {
            until("the quick jobs are done", async || states(&office, "quick").await == [TaskState::Done; 6]).await;
            until("all mail has left", async || outbox_pending(&office).await == 0).await;
            // A lease that is taken later and never renewed lapses, while those on the hanging jobs are renewed.
            let store = office.gateway.store();
            store.take_source("unrenewed", Holder::new(office.gateway.site().lease)).await.unwrap();
            let has_lapsed = async || store.sources().await.unwrap().iter().any(|source| source.holder.is_none());
            until("a whole lease has passed", has_lapsed).await;
            office.another_node().await.run_once().await.unwrap();
        };
        office.gateway.serve(story).await.unwrap();
        let hanging = office.read("hanging");
        assert_eq!(hanging.lines().count(), 2);
        let is_running = |pid| std::fs::read_to_string(format!("/proc/{pid}/cmdline")).is_ok_and(|line| !line.is_empty());
        until("the programs have been ended", async || !hanging.lines().any(is_running)).await;
        let hung = office.jobs().await.into_iter().filter(|job| job.name == "hang");
        assert_eq!(Vec::from_iter(hung.map(|job| (job.state, job.attempts))), [(TaskState::Pending, 0); 6]);
    }
}

#[tokio::test]
async fn one_pass_waits_for_its_jobs_and_for_what_they_cause() {
    let jobs = "[jobs.first]\nexec = [\"./log\", \"first\"]\n[jobs.second]\nexec = [\"./log\", \"second\"]";
    let setup = doing(r#"job("first", #{}).then("second", #{})"#, jobs);
    let office = setup.program("log", "sleep 0.2; echo $1 >> order; echo {}").open().await;
    office.submit("Please.").await;
    assert_eq!(office.read("order"), "first\nsecond\n");
}

#[tokio::test]
async fn a_time_limit_fails_one_attempt_and_the_next_has_the_same_key() {
    let setup = doing(r#"job("slow", #{})"#, "[jobs.slow]\nexec = [\"./slow\"]\ntimeout = \"4s\"");
    let office = setup.program("slow", "[ -e one ] || { cat > one; exec sleep 600; }; cat > two; echo {}").open().await;
    office.submit("Please.").await;
    assert_eq!(states(&office, "slow").await, [TaskState::Pending]);
    // The next attempt has to succeed, however busy the machine is.
    office.edit("routeslip.toml", r#"timeout = "4s""#, r#"timeout = "2m""#);
    office.reload();
    office.advance("1m").await;
    assert_eq!(states(&office, "slow").await, [TaskState::Done]);
    let [one, two]: [Json; 2] = ["one", "two"].map(|file| serde_json::from_str(&office.read(file)).unwrap());
    assert_eq!((one["attempt"].as_u64(), two["attempt"].as_u64()), (Some(1), Some(2)));
    assert_eq!(one["idempotency_key"].as_str().unwrap(), two["idempotency_key"]);
}

#[tokio::test]
async fn a_handler_that_asks_for_its_file_gets_the_content() {
    let hook = WebServer::start(|_| ("200 OK".into(), "{}".into()));
    let jobs = format!(
        "[jobs.plot]\nexec = [\"./plot\"]\nwith_file = true\n[jobs.post]\nhttp = {{ url = \"{0}\" }}\nwith_file = true\n\
         [jobs.plain]\nhttp = {{ url = \"{1}\" }}",
        hook.url("with"),
        hook.url("without"),
    );
    let plot = r#"path=$(sed 's/.*"path":"\([^"]*\)".*/\1/'); echo "$path" > where; cp "$path" plotted; echo {}"#;
    let setup = Setup::example("drawings").site(&jobs).program("plot", plot);
    let office = setup.edit("lifecycles/release.toml", r#"["announce"]"#, r#"["plot", "post", "plain"]"#).open().await;
    office.turn([compose(SAM, "Bracket", "Attached.").file("a b;c.dwg", "lines")]).await;
    office.order(Order::MoveFiles { item: ItemId(1), files: None, to: "released".into() }).await;
    office.run().await;
    let copy = office.read("where");
    assert_eq!(office.read("plotted"), "lines");
    assert!(copy.ends_with(".dwg\n") && !copy.contains(';') && !std::path::Path::new(copy.trim()).exists(), "{copy}");
    for request in hook.requests() {
        let input: Json = serde_json::from_str(&request.body).unwrap();
        assert_eq!(input["file"]["content"].as_str(), (request.path == "/with").then_some("bGluZXM="));
    }
    assert_eq!(hook.requests().len(), 2);
}

#[tokio::test]
async fn the_load_command_has_its_mailbox_polled() {
    let command = "[[folders.desk.commands]]\nname = \"fetch\"\ntype = \"load\"\nparams = [\"main\"]";
    let office = asking_ann().site(command).open().await;
    office.submit("Please.").await;
    office.order_by(ADMIN, Order::Command { item: ItemId(1), name: "fetch".into() }).await;
    office.run().await;
    let poll = office.tasks().await.into_iter().find(|task| task.name == "main").unwrap();
    assert_eq!(poll.state, TaskState::Done);
}

#[tokio::test]
async fn a_new_automatic_command_runs_on_the_items_that_were_waiting() {
    let office = asking_ann().site("[folders.done]").open().await;
    office.turn(requests(0..300)).await;
    let command = "[[folders.desk.commands]]\nname = \"file\"\ntype = \"move\"\nparams = [\"done\"]\nauto = true";
    office.write("routeslip.toml", office.read("routeslip.toml") + command);
    office.reload();
    office.run().await;
    assert!(office.items().await.iter().all(|item| item.folder == "done"));
}

#[tokio::test]
async fn the_invoices_example_hands_its_erp_the_file_and_keeps_the_posting_number() {
    let (office, xml) = (Setup::example("invoices").open().await, crate::office::papers::ubl("H-1"));
    office.turn([compose("billing@example.org", "Invoice", "").file("H-1.xml", &xml)]).await;
    let digest = office.advance("1d").await.one_to("cleo");
    office.turn([crate::office::reply(&digest, "approve 1")]).await.one_to("billing").says("H-1");
    let routeslip::model::Work::Job(job) = &office.jobs().await[0].work else { panic!("no job") };
    assert_eq!(office.read(&format!("erp/{}/1.xml", job.idempotency_key)), xml);
    assert_eq!(office.item(1).await.fields["posting"].to_string(), format!("P-{}", &job.idempotency_key[..8]));
}
