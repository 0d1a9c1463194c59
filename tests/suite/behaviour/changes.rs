//! What an approval covers: a submitter's change lapses every consent, and its sender hears what it did.

use super::*;

const ASK_ANN_ONLY: &str = "ask = 'ann@example.com'";
const ASK_BOB_ONLY: &str = "ask = 'bob@example.com'";

fn paid(desk: &Desk) -> Vec<String> {
    desk.jobs().iter().filter_map(|job| job.result.as_ref()).map(ToString::to_string).collect()
}

#[test]
fn a_change_at_the_second_stage_starts_over_and_old_requests_no_longer_count() {
    on_both(|db| {
        let desk = Desk::flow(db, &format!("{AMOUNT}{}", two_stages(ASK_ANN_ONLY, ASK_BOB_ONLY)));
        let sent = desk.submit("Amount: 100");
        let to_bob = desk.turn(reply(&sent.one_to("ann"), "Approved")).one_to("bob");
        let again = desk.turn(reply(&sent.one_to("sam"), "Amount: 900"));
        again.one_to("sam").tells(Advice::ChangeMovedItem { item: FIRST, state: "review".into() });
        desk.turn_all([reply(&to_bob, "Approved"), reply(&sent.one_to("ann"), "Approved")]);
        assert_eq!((desk.state().as_str(), desk.waiting()), ("review", vec!["ann".into()]));
        let to_bob = desk.turn(reply(again.one_to("ann").says("900"), "Approved")).one_to("bob");
        assert!(!to_bob.text.contains("has lapsed"), "{to_bob:?}");
        desk.turn(reply(&to_bob, "Approved"));
        assert_eq!(desk.state(), "approved");
    });
}

#[test]
fn the_rules_on_create_set_again_and_do_the_rest_only_if_the_state_changes() {
    let action = r#"do = 'set("twice", item.fields.amount * 2); notify("cy@example.com", "note", ())'"#;
    let workflow = format!(
        "{AMOUNT}{ASK_ANN}fields.twice = {{ type = 'integer', set_by = [] }}\nstates.board.ask = 'bob@example.com'\n\
         [[rules]]\non = 'create'\nwhen = 'item.fields.amount > 5000'\ndo = 'refuse(\"Far too much.\")'\n\
         [[rules]]\non = 'create'\nwhen = 'item.fields.amount > 500'\n{action}\nto = 'board'\n\
         [[rules]]\non = 'create'\n{action}\nto = 'review'\n"
    );
    let desk = Desk::with(Database::Sqlite, &workflow, "", &[("templates/note.txt", "Subject: Note\n\nNew.")]);
    let receipt = desk.submit("Amount: 100").one_to("sam");
    for (amount, state, twice, told) in [
        (200, "review", "400", vec!["ann", "sam"]),
        (600, "board", "1200", vec!["bob", "cy", "sam"]),
        (6000, "board", "1200", vec!["sam"]),
    ] {
        let sent = desk.turn(reply(&receipt, &format!("Amount: {amount}")));
        assert_eq!((desk.state().as_str(), desk.field("twice").as_str(), sent.recipients()), (state, twice, told));
    }
}

#[test]
fn an_item_that_waits_for_its_submitter_stays() {
    let workflow = format!(
        "{AMOUNT}states.review = {{ {ASK_ANN_ONLY}, choices = ['approve', 'rework', 'reject'] }}\n\
         states.draft = {{ ask = 'submitter', choices = ['resubmit'] }}\n\
         [[rules]]\non = 'rework'\nto = 'draft'\n[[rules]]\non = 'resubmit'\nto = 'review'\n"
    );
    let desk = Desk::flow(Database::Sqlite, &workflow);
    let back = desk.turn(reply(&desk.submit("Amount: 100").one_to("ann"), "Rework")).one_to("sam");
    assert!(desk.turn(reply(&back, "Amount: 80")).to("ann").is_empty());
    assert_eq!((desk.state().as_str(), desk.field("amount").as_str()), ("draft", "80"));
}

#[test]
fn what_a_consent_has_led_to_a_state_that_asks_nobody_refuses_the_change() {
    on_both(|db| {
        let desk = Desk::with(db, &format!("{AMOUNT}{ASK_ANN}{PAYING}"), PAY_JOB, &[]);
        let sent = desk.turn(compose(SAM, "An invoice", "Amount: 100").file("invoice.pdf", "1"));
        desk.turn(reply(&sent.one_to("ann"), "Approved"));
        let told = desk.turn(reply(&sent.one_to("sam"), "Amount: 900").file("invoice.pdf", "999"));
        told.one_to("sam").tells(Refusal::ChangeAfterConsent { item: FIRST });
        told.one_to("ops").says("Amount: 900");
        assert_eq!((desk.field("amount").as_str(), desk.files(1)), ("100", vec!["invoice.pdf 1".into()]));
        desk.pass("1h");
        assert_eq!((desk.state().as_str(), paid(&desk)), ("approved", vec![r#"{"amount":100,"sizes":[1]}"#.into()]));
    });
}

#[test]
fn a_consent_that_has_lapsed_refuses_no_later_change() {
    let small = "states.petty = {}\n[[rules]]\non = 'create'\nwhen = 'item.fields.amount < 50'\nto = 'petty'\n";
    let desk =
        Desk::flow(Database::Sqlite, &format!("{AMOUNT}states.review = {{ ask = 'panel', quorum = 2 }}\n{small}"));
    let sent = desk.submit("Amount: 100");
    desk.turn(reply(&sent.one_to("ann"), "Approved"));
    for (amount, state) in [("40", "petty"), ("45", "petty"), ("900", "review")] {
        desk.turn(reply(&sent.one_to("sam"), &format!("Amount: {amount}")));
        assert_eq!((desk.state().as_str(), desk.field("amount").as_str()), (state, amount));
    }
}

#[test]
fn a_job_gets_the_fields_and_files_that_it_was_queued_for() {
    let own_rule = "[[rules]]\nstate = 'ordering'\non = 'change'\n";
    let desk = Desk::with(Database::Sqlite, &format!("{AMOUNT}{ASK_ANN}{PAYING}{own_rule}"), PAY_JOB, &[]);
    let sent = desk.turn(compose(SAM, "An invoice", "Amount: 100").file("invoice.pdf", "1"));
    desk.turn(reply(&sent.one_to("ann"), "Approved"));
    desk.turn(reply(&sent.one_to("sam"), "Amount: 900").file("invoice.pdf", "999").file("more.pdf", "22"));
    assert_eq!((desk.field("amount").as_str(), desk.files(1).len()), ("900", 2));
    desk.pass("1h");
    assert_eq!(paid(&desk), [r#"{"amount":100,"sizes":[1]}"#]);
}

#[test]
fn a_job_releases_the_version_that_it_was_queued_for() {
    let workflow = format!(
        "lifecycle = 'drawing'\nfunctions = 'fn pay(item) {{ move_files(\"released\") }}'\n{ASK_ANN}states.ordering = {{}}\n\
         [[rules]]\non = 'approve'\ndo = 'job(\"pay\").after(\"1h\")'\nto = 'ordering'\n[[rules]]\non = 'change'\n"
    );
    let lifecycle = "states = ['work', 'released']\n[[transitions]]\nfrom = 'work'\nto = 'released'";
    let desk = Desk::with(Database::Sqlite, &workflow, PAY_JOB, &[("lifecycles/drawing.toml", lifecycle)]);
    let sent = desk.turn(compose(SAM, "Drawings", "Please.").file("shaft.dwg", "1").file("nut.dwg", "2"));
    desk.turn(reply(&sent.one_to("ann"), "Approved"));
    desk.turn(reply(&sent.one_to("sam"), "Corrected.").file("shaft.dwg", "3"));
    desk.pass("1h");
    assert_eq!(desk.files(1), ["nut.dwg 1 released", "shaft.dwg 2 work"]);
}

#[test]
fn the_end_of_a_job_for_the_old_request_does_not_approve_one_that_has_started_over() {
    let small = "[[rules]]\non = 'create'\nwhen = 'item.fields.amount < 50'\ndo = 'job(\"pay\").after(\"1h\")'\nto = 'ordering'\n";
    let desk = Desk::with(Database::Sqlite, &format!("{AMOUNT}{ASK_ANN}{PAYING}{small}"), PAY_JOB, &[]);
    let ask = desk.turn(reply(&desk.submit("Amount: 40").one_to("sam"), "Amount: 900")).one_to("ann");
    desk.pass("1h");
    assert_eq!((desk.state().as_str(), paid(&desk)), ("review", vec![r#"{"amount":40,"sizes":[]}"#.into()]));
    desk.turn(reply(&ask, "Approved"));
    desk.pass("1h");
    assert_eq!(desk.state(), "approved");
}

#[test]
fn later_approvers_are_told_whose_consent_a_sites_own_rule_has_carried_a_change_past() {
    let workflow = format!("{AMOUNT}{}[[rules]]\non = 'change'\n", two_stages(ASK_ANN_ONLY, ASK_BOB_ONLY));
    let desk = Desk::flow(Database::Sqlite, &workflow);
    let sent = desk.submit("Amount: 100");
    desk.turn(reply(&sent.one_to("ann"), "Approved"));
    desk.turn(reply(&sent.one_to("sam"), "Amount: 900")).one_to("bob").says("consent of ann@example.com has lapsed");
    assert_eq!(desk.state(), "finance");
}

#[test]
fn only_a_new_subject_with_every_required_field_starts_a_new_item() {
    let desk = Desk::flow(
        Database::Sqlite,
        &format!("{AMOUNT}fields.vendor = {{ type = 'text', required = true }}\n{ASK_ANN}"),
    );
    let receipt = desk.submit("Amount: 100\nVendor: Acme").one_to("sam");
    desk.turn(reply(&receipt, "Amount: 110\nVendor: Bolt"));
    desk.turn(reply(&receipt, "Amount: 120").subject("A correction"));
    assert_eq!((desk.count(), desk.field("amount").as_str()), (1, "120"));
    desk.turn(reply(&receipt, "Amount: 300\nVendor: Inkwell").subject("A printer"));
    assert_eq!((desk.nth(2).subject.as_str(), desk.field("amount").as_str()), ("A printer", "120"));

    // A wrong value is put right for the new request, and the right one beside it does not land on the old.
    desk.turn(reply(&receipt, "Amount: much\nVendor: Seats").subject("A chair")).one_to("sam").tells(Title::NotStarted);
    assert_eq!((desk.held().len(), desk.field("vendor").as_str()), (1, "Bolt"));
}

#[test]
fn the_submitter_hears_what_their_change_did() {
    let desk = Desk::flow(Database::Sqlite, &format!("{AMOUNT}{ASK_ANN}"));
    let request = compose(SAM, "A lathe", "Amount: 100").file("quote.pdf", "1").file("old.txt", "2");
    let change = reply(&desk.turn(request).one_to("sam"), "Amount: 120\nremove old.txt");
    let told = desk.turn(change.file("Quote.pdf", "3").file("plan.pdf", "4")).one_to("sam");
    told.tells(Advice::FileReplaced { file: "Quote.pdf".into(), old: "quote.pdf".into(), version: 1 });
    told.tells(Advice::FileAdded { file: "plan.pdf".into() }).tells(Advice::FileRemoved { file: "old.txt".into() });
    told.says("120").tells(Advice::AskedAboutChange);
}

#[test]
fn without_acknowledgements_only_a_change_that_moves_the_item_is_answered() {
    let workflow = format!("acknowledge = false\n{AMOUNT}{}", two_stages(ASK_ANN_ONLY, ASK_BOB_ONLY));
    let desk = Desk::flow(Database::Sqlite, &workflow);
    let question = desk.turn(reply(&desk.submit("Amount: 100").one_to("ann"), "ask: Why?")).one_to("sam");
    let again = desk.turn(reply(&question, "Amount: 120"));
    assert_eq!(again.recipients(), ["ann"]);
    desk.turn(reply(&again[0], "Approved"));
    assert_eq!(desk.turn(reply(&question, "Amount: 130")).recipients(), ["ann", "sam"]);
}

#[test]
fn a_submitters_file_counts_although_a_comment_brought_the_same_bytes() {
    let desk = Desk::flow(Database::Sqlite, ASK_ANN);
    let ask = desk.turn(compose(SAM, "A contract", "Please.").file("contract.docx", "old")).one_to("ann");
    let question = desk.turn(reply(&ask, "ask: Will this do?").file("contract.docx", "mended")).one_to("sam");
    desk.turn(reply(&question, "It will.").file("contract.docx", "mended"));
    assert_eq!(desk.files(1), ["contract.docx 2"]);
}

#[test]
fn files_with_one_invented_name_are_numbered_past_the_numbers_that_are_taken() {
    let desk = Desk::flow(Database::Sqlite, ASK_ANN);
    let request = compose(SAM, "Receipts", "Please.").file("image0.jpeg", "a").file("IMAGE0 (2).jpeg", "b");
    let receipt = desk.turn(request).one_to("sam");
    desk.turn(reply(&receipt, "More.").file("image0.jpeg", "c").file("image0.jpeg", "d"));
    desk.turn(reply(&receipt, "The last.").file("image0.jpeg", "e"));
    let mut names: Vec<_> = desk.files(1).iter().map(|file| file.to_lowercase()).collect();
    names.sort_unstable();
    let expected = [" (2)", " (3)", " (4)", " (5)", ""].map(|number| format!("image0{number}.jpeg 1"));
    assert_eq!(names, expected);
}

#[test]
fn an_invented_name_never_makes_a_new_version() {
    for (name, second) in [("image0.jpeg", "image0 (2).jpeg"), ("Scanned Document.pdf", "Scanned Document (2).pdf")] {
        let desk = Desk::flow(Database::Sqlite, ASK_ANN);
        let receipt = desk.turn(compose(SAM, "Receipts", "Please.").file(name, "taxi")).one_to("sam");
        desk.turn(reply(&receipt, "One more.").file(name, "hotel"));
        // A client sends an earlier picture back with each reply.
        desk.turn(reply(&receipt, "Thanks.").file(name, "hotel"));
        assert_eq!(desk.files(1), [format!("{name} 1"), format!("{second} 1")]);
    }
}
