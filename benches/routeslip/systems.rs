//! The interfaces for other systems, each at a usual size and at ten times that.

use std::time::Duration;

use routeslip::model::{Attachment, Event, ItemId, Json, Order, Outcome};
use routeslip::{Clock, Functions, Gateway, ItemFilter, Position, Site};

use crate::lab::web::WebServer;
use crate::office::{Database, Process, Setup, address};
use crate::rig::{FLOW, Rig, milliseconds};
use crate::scale::{heading, scale, timed};
use crate::workload;

pub fn run() {
    heading();
    scale(["posts with a key", "  the same again", "  follow their events", "  read them"], 1_000, posts);
    scale(["events with data on as many items"], 1_000, events);
    scale(["files of 1 KB to a program", "  to a URL", "  in a template's body"], 200, |database, count| {
        with_files(database, count, 1_000)
    });
    scale(["KB in one file to a program", "  to a URL", "  in a template's body"], 1_000, |database, size| {
        with_files(database, 1, size * 1_000)
    });
    scale(["files that one job hands back"], 500, handed_back);
    scale(["jobs in Rust"], 500, jobs_in_rust);
    [Database::Sqlite, Database::Postgres].into_iter().for_each(waiting);
}

fn post(number: usize, files: Vec<Attachment>) -> Order {
    let (folder, submitter, fields) = ("desk".into(), address("sam@example.com"), vec![("amount".into(), "1".into())]);
    Order::Post { folder, submitter, subject: format!("Deploy {number}"), text: String::new(), fields, files }
}

fn posts(database: Database, count: usize) -> [Duration; 4] {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let keyed = || (0..count).map(|number| post(number, Vec::new()).with_key(number.to_string()));
    let (first, again, gateway) = (rig.order(keyed()), rig.order(keyed()), &rig.office.gateway);
    assert_eq!(rig.open_items(), count as u64);
    let follow = async {
        let (mut feed, end) = (gateway.follow(Position::START), gateway.position().await.unwrap());
        while feed.next().await.unwrap().0 != end {}
    };
    let read = async {
        let mut filter = ItemFilter::default();
        while let Some(last) = gateway.items(filter.clone()).await.unwrap().last() {
            filter.after = Some(last.id);
        }
        assert_eq!(filter.after, Some(ItemId(count as i64)));
    };
    let (followed, read) = (timed(|| rig.wait(follow)), timed(|| rig.wait(read)));
    [first, again, followed, read]
}

fn events(database: Database, count: usize) -> [Duration; 1] {
    let rule = "[[rules]]\non = 'paid'\ndo = 'set(\"vendor\", event.result.vendor)'\nto = 'approved'";
    let rig = Rig::new(Setup::workflow(&format!("events = ['paid']\n{FLOW}{rule}")).database(database));
    rig.post("desk", count);
    let event = Event { result: serde_json::json!({ "vendor": "Acme" }), ..Event::named("paid") };
    let time =
        rig.order((1..=count as i64).map(|id| Order::Raise { item: ItemId(id), event: event.clone(), state: None }));
    assert_eq!(rig.open_items(), 0);
    [time]
}

/// Each new item queues the job with these keys, and closes.
fn booking(database: Database, keys: &str) -> Setup {
    let rule = "[[rules]]\non = 'create'\ndo = 'job(\"book\")'\nto = 'approved'";
    Setup::workflow(&format!("privileged = true\n{FLOW}{rule}"))
        .site(&format!("[jobs.book]\n{keys}"))
        .database(database)
}

/// The time of the `run --once` that does the job of one item.
fn one_job(setup: Setup, files: Vec<Attachment>) -> (Rig, Duration) {
    let rig = Rig::new(setup);
    rig.order([post(1, files)]);
    let time = rig.once().time;
    let overview = rig.wait(rig.office.gateway.store().overview()).unwrap();
    assert_eq!((overview.jobs_pending, overview.jobs_failed), (0, 0));
    (rig, time)
}

fn with_files(database: Database, count: usize, size: usize) -> [Duration; 3] {
    let file = |n| Attachment::named(format!("{n}.pdf"), workload::noise(size));
    let (files, erp) = (Vec::from_iter((0..count).map(file)), WebServer::start(|_| ("200 OK".into(), "{}".into())));
    let body = r#"[{% for file in item.files %}["{{ file.name }}", "{{ file.content }}"], {% endfor %}null]"#;
    let url = format!("http.url = '{}'", erp.url(""));
    ["exec = ['true']".to_owned(), url.clone(), format!("{url}\nhttp.body = 'bills'")].map(|handler| {
        one_job(
            booking(database, &format!("with_file = true\n{handler}")).file("templates/bills.json", body),
            files.clone(),
        )
        .1
    })
}

fn handed_back(database: Database, count: usize) -> [Duration; 1] {
    let files = Json::from_iter((0..count).map(|n| serde_json::json!({ "name": format!("{n}.txt"), "path": "made" })));
    let setup =
        booking(database, "exec = ['cat', 'result']").file("result", serde_json::json!({ "files": files }).to_string());
    let (rig, time) = one_job(setup.file("made", [b'x'; 1_000]), Vec::new());
    assert_eq!(rig.wait(rig.office.files(1)).len(), count);
    [time]
}

fn jobs_in_rust(database: Database, count: usize) -> [Duration; 1] {
    let directory = booking(database, "function = 'book'").lay_out();
    let site = Site::load_with(directory.path(), Functions::new().job("book", async |_| Outcome::Done(Json::Null)));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let gateway = runtime.block_on(Gateway::open(site.unwrap(), Clock::system())).unwrap();
    let posts = (0..count).map(|number| routeslip::model::Input::order(post(number, Vec::new())));
    runtime.block_on(gateway.apply(posts.collect())).unwrap();
    let time = timed(|| runtime.block_on(gateway.run_once()).unwrap());
    assert_eq!(runtime.block_on(gateway.store().overview()).unwrap().jobs_pending, 0);
    [time]
}

fn waiting(database: Database) {
    let rig = Rig::new(Setup::workflow(FLOW).database(database));
    let lateness = |id| {
        let args =
            ["post", "desk", "--from", "sam@example.com", "--subject", "Deploy", "--field", "amount=1", "--wait"];
        let mut waiting = Process::start(rig.office.root(), &args);
        rig.wait(waiting.until_it_logs("Waiting"));
        std::thread::sleep(Duration::from_millis(fastrand::u64(200..400)));
        let (person, choice) = (address("ann@example.com"), "approve".into());
        rig.order([Order::Answer { item: ItemId(id), person, choice, comment: String::new() }]);
        timed(|| {
            while waiting.status().is_none() {
                std::thread::sleep(Duration::from_millis(1));
            }
        })
    };
    let worst = (1..=9).map(lateness).max().unwrap_or_default();
    println!(
        "  {:<60}{:>8.0} ms",
        format!("{database:?}: from an approval to the end of --wait, worst of 9"),
        milliseconds(worst)
    );
}
