//! A Rust program reads items, follows events and runs jobs.

use std::sync::{Arc, Mutex};

use routeslip::{Clock, Feed, Functions, Gateway, ItemFilter, JobCall, Position, Site};

use super::*;

async fn take(feed: &mut Feed, count: usize) -> Vec<(Position, Entry)> {
    let mut taken = Vec::new();
    while taken.len() < count {
        taken.push(feed.next().await.unwrap());
    }
    taken
}

fn names(taken: &[(Position, Entry)]) -> Vec<String> {
    taken.iter().map(|(_, entry)| format!("{} {}", entry.item, entry.event)).collect()
}

on_both_databases! {
    async fn a_follower_gets_each_event_of_any_process_once_and_goes_on_from_its_position(database) {
        let mut office = Setup::workflow(ASK_ANN).database(database).open().await;
        let mut feed = office.gateway.follow(office.gateway.position().await.unwrap());
        let (own, _) = tokio::join!(take(&mut feed, 2), office.order(post("Here")));
        let other = office.another_node().await;
        let (others, _) = tokio::join!(take(&mut feed, 2), other.apply(vec![Input::order(post("There"))]));
        assert_eq!([names(&own), names(&others)].concat(), ["1 create", "1 ask", "2 create", "2 ask"]);

        let kept = others[0].0.to_string();
        drop(feed);
        office.restart().await;
        office.order(ann_answers(1, "approve")).await;
        office.cli(&["people", "erase", SAM]);
        let rest = take(&mut office.gateway.follow(kept.parse().unwrap()), 5).await;
        assert_eq!(names(&rest), ["2 ask", "1 answer", "1 approve", "1 erase", "2 erase"]);
        assert_eq!((rest[0].1.content.clone(), rest[4].0), (None, office.gateway.position().await.unwrap()));
    }

    async fn many_items_and_events_are_read_in_order_with_none_left_out(database) {
        let office = Setup::workflow(ASK_ANN).database(database).open().await;
        office.gateway.apply(vec![Input::order(post("Chairs")); 1300]).await.unwrap();
        let expected = (1..=1300).flat_map(|item| [format!("{item} create"), format!("{item} ask")]);
        assert_eq!(names(&take(&mut office.gateway.follow(Position::START), 2600).await), Vec::from_iter(expected));

        office.order(ann_answers(7, "approve")).await;
        let (mut filter, mut open) = (ItemFilter { open: Some(true), ..ItemFilter::default() }, Vec::new());
        while let page @ [.., last] = &office.gateway.items(filter.clone()).await.unwrap()[..] {
            open.extend(page.iter().map(|item| item.id.0));
            filter.after = Some(last.id);
        }
        assert_eq!(open, Vec::from_iter((1..=1300).filter(|id| *id != 7)));
    }
}

#[tokio::test]
async fn a_position_from_before_a_restore_is_refused_although_its_number_is_given_out_again() {
    let office = Office::with_workflow(ASK_ANN).await;
    office.order(post("First")).await;
    let (early, backup) = (office.gateway.position().await.unwrap(), office.path("backup.db"));
    office.cli(&["backup", backup.to_str().unwrap()]);
    office.order(post("Lost")).await;
    let late = office.gateway.position().await.unwrap();

    let restored = Setup::workflow(ASK_ANN).database_at(&format!("sqlite://{}", backup.display())).open().await;
    restored.order(post("Second")).await;
    assert_eq!(take(&mut restored.gateway.follow(early), 1).await[0].1.event, "create");
    assert!(restored.gateway.follow(late).next().await.unwrap_err().to_string().contains("restored"));
}

#[tokio::test]
async fn a_program_reads_an_item_and_waits_for_its_end() {
    let office = Office::with_workflow(ASK_ANN).await;
    office.turn([compose(SAM, "Chairs", "Four.").file("bill.pdf", "the bill")]).await;
    let gateway = &office.gateway;
    assert_eq!(&*gateway.item(FIRST).await.unwrap().unwrap().text, "Four.");
    assert_eq!(*gateway.content(&gateway.files(FIRST).await.unwrap()[0]).await.unwrap(), *b"the bill");
    let (ending, _) = tokio::join!(gateway.wait(FIRST), office.order(ann_answers(1, "approve")));
    assert!(ending.unwrap().success);
    office.order(Order::Delete(FIRST)).await;
    assert_eq!((gateway.item(FIRST).await.unwrap(), gateway.files(FIRST).await.unwrap()), (None, vec![]));
}

#[tokio::test]
async fn a_handler_in_rust_is_tried_again_after_a_panic_and_its_time_limit_and_hands_a_file_back() {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let noted = calls.clone();
    let book = move |call: JobCall| {
        noted.lock().unwrap().push((call.input["idempotency_key"].clone(), call.files[0].content.to_vec()));
        async move {
            match call.input["attempt"].as_u64() {
                Some(1) => panic!("the ledger is locked"),
                Some(2) => std::future::pending().await,
                _ => Outcome::Done(json!({ "files": [{ "name": "voucher.txt", "content": "Vi0xOQ==" }] })),
            }
        }
    };
    let keys = "function = 'book'\nwith_file = true\ntimeout = '1s'";
    assert!(faults_of(booking(keys)).contains("run the Rust program that registers it"));
    let (site, clock) = (booking(keys).lay_out(), Clock::fixed(Timestamp::now()));
    let site_with_handler = Site::load_with(site.path(), Functions::new().job("book", book)).unwrap();
    let gateway = Gateway::open(site_with_handler, clock.clone()).await.unwrap();
    let mut request = post("Chairs");
    if let Order::Post { files, .. } = &mut request {
        files.push(Attachment::named("bill.pdf".into(), *b"the bill"));
    }
    gateway.apply(vec![Input::order(request), Input::order(ann_answers(1, "approve"))]).await.unwrap();
    for _ in 0..4 {
        gateway.run_once().await.unwrap();
        clock.set(later(clock.now(), std::time::Duration::from_secs(600)));
    }
    assert_eq!(*gateway.content(&gateway.files(FIRST).await.unwrap()[1]).await.unwrap(), *b"V-19");
    let calls = calls.lock().unwrap();
    assert_eq!(*calls, vec![(calls[0].0.clone(), b"the bill".to_vec()); 3]);
}

#[tokio::test]
async fn a_function_in_rust_sees_all_of_a_long_text() {
    let rule = "[[rules]]\non = 'approve'\nwhen = 'ends_well()'\nto = 'approved'";
    let site = Setup::workflow(&format!("states.review.ask = 'ann@example.com'\n{rule}")).lay_out();
    let functions = Functions::new().condition("ends_well", |call| Ok(call.item.text.ends_with("The end")));
    let gateway = Gateway::open(Site::load_with(site.path(), functions).unwrap(), Clock::system()).await.unwrap();
    let mut request = post("Chairs");
    if let Order::Post { text, .. } = &mut request {
        *text = "A long text\n".repeat(10_000) + "The end";
    }
    for order in [request, ann_answers(1, "approve")] {
        gateway.apply(vec![Input::order(order)]).await.unwrap();
    }
    assert_eq!(gateway.item(FIRST).await.unwrap().unwrap().state, "approved");
}

/// The command line takes over its process's logging and signals, so this test starts itself again for each command.
#[test]
fn a_program_runs_the_whole_command_line_with_its_functions() {
    const ARGUMENTS: &str = "EMBEDDED_ARGUMENTS";
    if let Ok(args) = std::env::var(ARGUMENTS) {
        let functions = Functions::new()
            .condition("is_known_vendor", |call| Ok(call.args[0] == "Acme"))
            .job("book", async |call| Outcome::Done(format!("V-{}", call.input["item"]["id"]).into()));
        let status = routeslip::run_command_line(args.lines().map(Into::into), functions);
        return assert_eq!(status, std::process::ExitCode::SUCCESS);
    }
    let flow = format!(
        "privileged = true\n{ASK_ANN}[[rules]]\non = 'create'\nwhen = 'is_known_vendor(item.subject)'\ndo = 'job(\"book\")'\nto = 'approved'"
    );
    let scenario = "[[steps]]\nmail = { from = 'sam@example.com', subject = 'Acme' }\nexpect.state = 'approved'";
    let site =
        Setup::workflow(&flow).site("[jobs.book]\nfunction = 'book'").file("scenarios/known.toml", scenario).lay_out();
    let this_test = std::thread::current().name().unwrap().to_owned();
    let run = |args: &[&str]| {
        let args = [&["ledger", "-C", site.path().to_str().unwrap()], args].concat().join("\n");
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--exact", &this_test, "--nocapture"]).env(ARGUMENTS, &args).output().unwrap();
        assert!(output.status.success(), "{args:?}: {}", errors_of(&output));
        String::from_utf8(output.stdout).unwrap()
    };
    for args in
        [&["check"][..], &["test"], &["post", "desk", "--from", SAM, "--subject", "Acme", "--wait"], &["run", "--once"]]
    {
        run(args);
    }
    assert!(run(&["items", "show", "1"]).contains("V-1"));
}
