//! `jobs`, `schedules`, `digests`, `outbox`, `held` and `status`.

use routeslip::model::Token;
use serde_json::json;

use super::{Desk, assert_has, on_both};

/// Posts an item with two drawings, and moves them.
fn move_drawings(desk: &Desk, state: &str) {
    desk.write("drawings/a.dwg", "a");
    desk.write("drawings/b.dwg", "b");
    desk.post("Drawings --attach drawings");
    desk.run(&format!("files move --item 1 --to {state}"));
}

#[test]
fn a_failed_job_shows_its_error_output_and_can_be_retried() {
    on_both(|desk| {
        move_drawings(desk, "plotted");
        assert_eq!(desk.column("jobs list", "state"), "queued,queued");
        assert_eq!(desk.column("jobs list --state scheduled", "id"), "");
        desk.run("run --once");
        let failed = desk.rows("jobs list --state failed,running --name plot --item 1");
        assert_eq!((failed.len(), &failed[0]["attempts"]), (2, &json!(1)));
        let show = format!("jobs show {}", failed[0]["id"]);
        assert_has(&desk.run(&show), &["plot", "failed", "out of paper", "file_id"]);
        assert_eq!(desk.row("status")["jobs_failed"], 2);

        desk.write("plotter-is-on", "");
        desk.run("jobs retry --failed");
        desk.run("run --once");
        assert_eq!(desk.column("jobs list --state done", "name"), "plot,plot");
        assert_eq!(desk.row(&show)["result"], json!({ "sheets": 2 }));
        desk.fails(&format!("jobs retry {}", failed[0]["id"]), 1, "cannot be retried");
    });
}

#[test]
fn paused_jobs_wait_and_cancelled_ones_never_run() {
    let desk = Desk::new();
    move_drawings(&desk, "released");
    desk.fails("jobs pause anounce", 1, "announce");
    desk.run("jobs pause");
    desk.run("run --once");
    assert_has(&desk.attempt("jobs list").err, &["paused until `routeslip jobs resume`"]);
    desk.fails("jobs resume announce", 1, "All jobs are paused");
    desk.run(&format!("jobs cancel {}", desk.rows("jobs list")[0]["id"]));
    assert_eq!(desk.column("jobs list", "state"), "cancelled,queued");
    desk.run("jobs resume");
    desk.run("run --once");
    assert_eq!(desk.column("jobs list", "state"), "cancelled,done");
}

#[test]
fn a_mails_number_cancels_no_job_and_a_jobs_number_no_mail() {
    let desk = Desk::new();
    move_drawings(&desk, "released");
    let (job, mail) = (&desk.rows("jobs list")[0]["id"], &desk.rows("outbox list")[0]["id"]);
    desk.fails(&format!("jobs cancel {mail}"), 1, "there is no job");
    desk.fails(&format!("outbox cancel {job}"), 1, "there is no mail");
    assert_eq!([desk.run("jobs list --state cancelled"), desk.run("outbox list --state cancelled")], ["", ""]);
}

#[test]
fn a_digest_gathers_until_it_is_flushed() {
    on_both(|desk| {
        move_drawings(desk, "released");
        desk.run("run --once");
        let digest = desk.row("digests list");
        assert_eq!(
            json!(["name", "recipient", "entries"].map(|key| &digest[key])),
            json!(["released", "will@example.com", 2])
        );
        assert!(digest["closes"].is_string());
        desk.fails("digests flush relased", 1, "released");
        assert_eq!(desk.run("digests flush released --to ann@example.com"), "");
        assert_eq!(desk.run("digests flush"), "digest released for will@example.com: closed\n");
        assert_eq!(
            (desk.column("outbox list", "to"), desk.run("digests list")),
            ("will@example.com".into(), "".into())
        );
    });
}

#[test]
fn a_schedule_is_listed_and_fired_by_hand() {
    let desk = Desk::new();
    let schedule = desk.row("schedules list");
    assert!(schedule["next"].as_str().unwrap().ends_with("-02-29T09:00:00Z"), "{schedule}");
    assert_eq!(desk.row("schedules trigger stocktake")["item"], 1);
    assert_eq!(desk.column("items list", "subject"), "Stocktake");
    desk.fails("schedules trigger stock", 1, "stock");
}

#[test]
fn the_outbox_holds_what_has_not_left_and_shows_no_token() {
    on_both(|desk| {
        desk.post("Laptop");
        let id = desk.row("outbox list --to ann@example.com --item 1")["id"].clone();
        for line in ["outbox list".to_owned(), format!("outbox show {id}"), format!("outbox show {id} --json")] {
            let text = desk.run(&line);
            assert!(text.contains("Laptop") && Token::find_all(text.as_bytes()).count() == 0, "{text}");
        }
        let to_ann =
            || desk.sent().iter().filter(|mail| mail.contains("To: ann@") || mail.contains("To: <ann@")).count();
        desk.run(&format!("outbox cancel {id}"));
        desk.run("run --once");
        assert_eq!((to_ann(), desk.run("outbox list")), (0, String::new()));
        desk.run(&format!("outbox retry {id}"));
        desk.run("run --once");
        assert_eq!((to_ann(), desk.column("outbox list --all", "state")), (1, "done,done,done".into()));
    });
}

#[test]
fn held_mail_is_shown_released_or_dropped() {
    on_both(|desk| {
        desk.mail("eve@example.org", "To: desk@example.com\nSubject: Offer\n\nVendor: Eve\n");
        desk.mail("sam@example.com", "To: other@example.com\nSubject: Astray\n\nWhere am I?\n");
        desk.mail("eve@example.org", "To: desk@example.com\nSubject: Spam\n\nBuy.\n");
        assert_eq!(desk.column("held list", "subject"), "Offer,Astray,Spam");
        assert_eq!(desk.row("held list --last 1")["from"], "eve@example.org");
        assert_has(&desk.run("held show 2 --save astray.eml"), &["Astray", "other@example.com", "│ Where am I?"]);
        assert_has(&desk.read("astray.eml"), &["Subject: Astray"]);

        desk.run("held release 1");
        desk.fails("held release 2", 1, "stays held");
        assert_eq!(desk.row("held release 2 --folder parked")["item"], 2);
        desk.run("held drop 3");
        assert_eq!((desk.column("items list", "folder"), desk.run("held list")), ("desk,parked".into(), "".into()));
        desk.fails("held show 3", 1, "dropped");
    });
}

#[test]
fn status_counts_and_is_healthy_only_after_a_poll() {
    on_both(|desk| {
        move_drawings(desk, "released");
        desk.post("Trifle --field amount=1");
        let status = desk.row("status");
        let keys = ["healthy", "items", "open_items", "held", "jobs_pending"];
        assert_eq!(json!(keys.map(|key| &status[key])), json!([false, 2, 1, 0, 2]));
        assert_eq!(status["outbox_pending"], desk.rows("outbox list").len());
        assert_eq!(
            (&status["mailboxes"][0]["name"], &status["mailboxes"][0]["last_poll"]),
            (&json!("main"), &json!(null))
        );
        assert_eq!(desk.attempt("status --check").status, 1);

        desk.mail("eve@example.org", "To: desk@example.com\nSubject: Offer\n\nHello\n");
        assert_has(&desk.run("status --check"), &["Healthy", "polled", "1 open of 2", "see `routeslip held list`"]);
    });
}
