//! What is far past a limit is refused by a program that has little memory and time, and blocks nothing.

use std::fs;
use std::process::{Command, Output};

use routeslip::model::Order;

use super::program;
use crate::lab::{HOST, Lab, PASSWORD};
use crate::office::{Office, Process, SAM, Setup, address, compose, reply, until};

/// The kernel ends a program that takes more. The seconds are CPU time, and are meant for a debug build.
const CAPS: [&str; 2] = ["--data=300000000", "--cpu=40"];
const HEAD: &str = "From: sam@example.com\r\nTo: desk@example.com\r\nSubject: Too much\r\n";

fn asking_ann(more: &str) -> Setup {
    Setup::workflow(&format!("states.review.ask = \"ann@example.com\"\n{more}")).real_time()
}

fn capped(office: &Office, args: &[&str]) -> Output {
    let mut command = Command::new("prlimit");
    // The cap counts address space. jemalloc would reserve that in ever larger steps, up to twice what is in use.
    command.env("MALLOC_CONF", "retain:false");
    command.args(CAPS).arg(program()).arg("-C").arg(office.root()).args(args).output().unwrap()
}

/// Takes the mail, and an ordinary one behind it.
fn take(office: &Office, mail: impl Into<Vec<u8>>) {
    office.deliver([mail.into(), compose(SAM, "Ordinary", "Please.").into()]);
    let output = capped(office, &["run", "--once"]);
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    assert!(office.sent().to("ann").iter().any(|ask| ask.subject.contains("Ordinary")));
}

async fn assert_held(office: &Office, cause: &str) {
    let held = office.held().await;
    assert!(held.len() == 1 && held[0].reason.contains(cause), "no {cause:?} in {held:?}");
}

#[tokio::test]
async fn a_mail_that_is_larger_than_all_memory_is_held() {
    let office = asking_ann("").open().await;
    office.write("mail/in/new/0.huge", format!("{HEAD}\r\n"));
    fs::File::options().write(true).open(office.path("mail/in/new/0.huge")).unwrap().set_len(4_000_000_000).unwrap();
    take(&office, compose(SAM, "Small", "Please."));
    assert_held(&office, "limit").await;
}

#[tokio::test]
async fn a_mail_with_too_many_parts_levels_or_header_bytes_is_held() {
    let multipart = |level: usize| format!("Content-Type: multipart/mixed; boundary=b{level}x\r\n\r\n--b{level}x\r\n");
    for (rest, cause) in [
        (multipart(0) + "\r\n\r\n--b0x\r\n".repeat(2_000_000).as_str(), "more parts"),
        ((0..200_000).map(multipart).collect(), "nested"),
        ("Content-Type: message/rfc822\r\n\r\n".repeat(500_000), "nested"),
        (format!("Cc: {}\r\n\r\n", "a@example.com, ".repeat(1_000_000)), "longer"),
        ("X: y\r\n".repeat(3_000_000), "longer"),
        (format!("Content-Type: text/html\r\n\r\n{}", "<div><blockquote>".repeat(500_000)), "HTML is nested"),
    ] {
        let office = asking_ann("").open().await;
        take(&office, format!("{HEAD}{rest}"));
        assert_held(&office, cause).await;
    }
}

/// The rule runs for the first mail only, and leaves its item in error.
async fn assert_stopped(setup: impl Fn(Setup) -> Setup, action: &str, causes: &[&str]) {
    let rule =
        format!("[[rules]]\non = 'create'\nwhen = 'item.subject == \"Too much\"'\ndo = '{action}'\nto = 'review'");
    let office = setup(asking_ann(&rule)).open().await;
    take(&office, compose(SAM, "Too much", "Please."));
    let item = office.rows(&["items", "list", "--error"]).remove(0).to_string();
    assert!(causes.iter().any(|cause| item.contains(cause)), "{action}: {item}");
}

#[tokio::test]
async fn a_script_that_runs_or_grows_without_end_is_stopped() {
    for (action, causes) in [
        // A debug build on a busy machine runs out of time first.
        ("loop {}", &["10000000 steps", "20 seconds"][..]),
        (r#"let text = "x"; loop { text += text; }"#, &["text", "string"]),
        ("let list = [1]; loop { list += list; }", &["elements", "array", "list"]),
        ("let list = []; loop { list = [list]; }", &["nested"]),
    ] {
        assert_stopped(|setup| setup, action, causes).await;
    }
}

#[tokio::test]
async fn a_template_that_writes_or_runs_without_end_is_stopped() {
    let (again, end) = ("{% for _ in range(10000) %}".repeat(3), "{% endfor %}".repeat(3));
    for (line, cause) in [("words ".repeat(100), "more than 8 MB"), (String::new(), "10000000 steps")] {
        let template =
            format!("Subject: Endless\n\n{{% if item.subject == 'Too much' %}}{again}{line}{end}{{% endif %}}");
        let with_template = |setup: Setup| setup.file("templates/endless.txt", &template);
        assert_stopped(with_template, r#"notify("admins", "endless")"#, &[cause]).await;
    }
}

#[tokio::test]
async fn a_spreadsheet_that_is_too_large_or_too_wide_fails_the_check() {
    let office = asking_ann("").open().await;
    let fails_with = |cause: &str| {
        let output = capped(&office, &["check"]);
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.code() == Some(1) && said.contains(cause), "{}: {said:.2000}", output.status);
    };
    office.write("tables/big.csv", format!("{}\n", "a,".repeat(1001)).repeat(3));
    fails_with("1000 columns");
    office.write("tables/big.csv", ["a,".repeat(500_000), "1,".repeat(500_000)].join("\n"));
    fails_with("1000 columns");
    office.write("tables/big.csv", format!("a,b{}\n", ",".repeat(998)).repeat(40_000));
    fails_with("cells");
    fs::File::create(office.path("tables/big.csv")).unwrap().set_len(4_000_000_000).unwrap();
    fails_with("50 MB");
}

/// Runs the program once. Its clock is the system's, so all that the office's fixed clock has set is overdue.
fn run_capped(office: &Office) {
    let output = capped(office, &["run", "--once"]);
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
}

#[tokio::test]
async fn large_items_that_are_due_at_once_are_not_in_memory_together() {
    let office =
        Office::with_workflow("acknowledge = false\nstates.review = { ask = 'ann@example.com', remind = '1d' }").await;
    for number in 0..30 {
        let (folder, submitter, subject) = ("desk".into(), address(SAM), number.to_string());
        let text = format!("{number:05}\n").repeat(1_000_000);
        office.order(Order::Post { folder, submitter, subject, text, fields: vec![], files: vec![] }).await;
    }
    run_capped(&office);
    assert_eq!(fs::read_dir(office.path("mail/out/new")).unwrap().count(), 60, "an ask and a reminder for each");
}

#[tokio::test]
async fn a_digest_and_a_listing_do_not_load_the_long_texts_of_their_items() {
    let workflow = "acknowledge = false\nstates.review = { ask = 'ann@example.com', digest = 'soon' }";
    let office = Setup::workflow(workflow).site("[digests.soon]").open().await;
    for number in 0..40 {
        let (folder, submitter, subject) = ("desk".into(), address(SAM), number.to_string());
        let text = format!("Text {number:04} ").repeat(800_000);
        office.order(Order::Post { folder, submitter, subject, text, fields: vec![], files: vec![] }).await;
    }
    run_capped(&office);
    let digest = office.sent().one_to("ann");
    office.deliver([compose("ann@example.com", "status", "status"), reply(digest.says("Text 0039"), "approve 1")]);
    run_capped(&office);
    office.sent().one_to("ann").says("Text 0039");
    let approved = office.item(1).await;
    assert_eq!((approved.state.as_str(), approved.text.len()), ("approved", 7_999_999));
}

#[tokio::test]
async fn a_reply_that_answers_many_long_items_does_not_hold_their_texts_together() {
    let workflow = r#"
        acknowledge = false
        fields.number = { type = "text", set_by = [] }
        states.review = { ask = "ann@example.com", digest = "soon" }
        states.second.ask = "bob@example.com"
        [[rules]]
        state = "review"
        on = "approve"
        do = 'set("number", item.text.sub_string(-4))'
        to = "second""#;
    let office = Setup::workflow(workflow).site("[digests.soon]").open().await;
    let text_of = |number| format!("{}{number:04}", "Long text\n".repeat(800_000));
    for number in 1..=40 {
        let (folder, submitter, subject) = ("desk".into(), address(SAM), format!("Number {number:04}"));
        let (text, fields, files) = (text_of(number), vec![], vec![]);
        office.order(Order::Post { folder, submitter, subject, text, fields, files }).await;
    }
    run_capped(&office);
    office.deliver([reply(&office.sent().one_to("ann"), "approve all")]);
    run_capped(&office);
    assert_eq!(office.item(40).await.fields["number"].to_string(), "0040");
    let sent = office.sent();
    let asks = sent.to("bob");
    let last = asks.iter().find(|ask| ask.subject.contains("Number 0040")).unwrap();
    assert_eq!(asks.len(), 40);
    assert!(String::from_utf8_lossy(&last.files[0].1).replace('\r', "") == text_of(40));
}

#[tokio::test]
async fn an_alert_about_large_held_mails_does_not_load_them() {
    let office = Office::with_workflow("states.review.ask = 'ann@example.com'").await;
    let unreadable =
        |number| format!("From: x@example.org\r\nSubject: Big {number}\r\nCc: {}\r\n\r\n", "a".repeat(18_000_000));
    office.turn((0..20).map(unreadable)).await;
    run_capped(&office);
    office.sent().one_to("ops").says("Big 0").says("Big 19");
}

/// The most memory, in MB, that the program holds while it takes these mails from Dovecot and asks Ann about each.
async fn peak_memory(mails: usize, megabytes: usize) -> usize {
    let (lab, user) = (Lab::shared(), Lab::shared().user("desk"));
    let mail = |number: usize| {
        let draft = compose(&format!("u{number}@example.com"), "Scans", "Please.").file("scans.bin", "FILE!!");
        let content = format!("{number:076}\r\n").repeat(megabytes * 1_000_000 / 78);
        String::from_utf8(draft.into()).unwrap().replace("RklMRSEh\r\n", &content)
    };
    lab.load(&user, (0..mails).map(mail));
    let server = format!("host = '{HOST}'\nport = {}\ntls = 'none'", lab.ports.imap);
    let office = asking_ann("").imap(&format!("{server}\nuser = '{user}'\npassword = '{PASSWORD}'")).open().await;
    let mut command = Command::new(program());
    command.arg("-C").arg(office.root()).arg("run");
    let gateway = Process::spawn(office.root(), command);
    for count in 1..=2 * mails {
        until("another mail is sent", async || {
            fs::read_dir(office.path("mail/out/new")).map_or(0, Iterator::count) >= count
        })
        .await;
    }
    let status = fs::read_to_string(format!("/proc/{}/status", gateway.id())).unwrap();
    gateway.stop().await;
    assert!(office.files(mails as i64).await[0].size as usize > megabytes * 700_000);
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let peak = peak.unwrap().trim().parse::<usize>().unwrap() * 1024 / 1_000_000;
    println!("{mails} mails of {megabytes} MB took {peak} MB of memory");
    peak
}

#[tokio::test]
async fn a_mailbox_of_large_mails_is_never_in_memory_as_a_whole() {
    assert!(peak_memory(70, 4).await < 70 * 4);
}

#[tokio::test]
#[ignore = "needs 12 GB of disk, and wants ROUTESLIP to name a release build"]
async fn a_hundred_mails_of_40_mb_take_less_than_500_mb() {
    assert!(peak_memory(100, 40).await < 500);
}
