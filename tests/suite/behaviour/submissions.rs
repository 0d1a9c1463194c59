//! Which mail starts an item, which is held, and how a faulty submission is completed.

use super::*;

const REQUEST: &str = "A lathe, please.\n\nAmount: 1,250.00\nVendor: Acme";

#[test]
fn a_purchase_is_asked_answered_and_reported() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        let sent = desk.turn(compose(SAM, "Lathe", REQUEST).file("quote.pdf", "%PDF"));
        assert_eq!(sent.recipients(), ["maria", "sam", "tom"]);
        let ask = sent.one_to("maria");
        ask.says("Lathe").says("1,250.00 EUR").says("A lathe, please.");
        assert_eq!(ask.files, [("quote.pdf".to_owned(), b"%PDF".to_vec())]);

        let sent = desk.turn(reply(&ask, "Approved. Order it today."));
        assert_eq!(sent.recipients(), ["sam"]);
        sent.one_to("sam").says("approved").says("Order it today.").says(&desk.item().chain.hash.to_string());
        assert!(!desk.item().open);
    });
}

#[test]
fn what_a_rule_approves_at_once_gets_only_its_outcome() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        desk.submit("Amount: 12.50\nVendor: Kiosk").one_to("sam").says("approved");
    });
}

#[test]
fn a_duplicate_is_the_same_sender_id_and_content() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let mail = compose(SAM, "One", "Please.");
        desk.turn_all([mail.clone(), mail.clone().header("Received", "from elsewhere")]);
        desk.turn(mail.clone());
        assert_eq!(desk.count(), 1);
        desk.turn(compose(SAM, "One", "Other text.").header("Message-ID", mail.message_id()));
        assert_eq!(desk.count(), 2);
        let nameless = mail.without("Message-ID");
        desk.turn_all([nameless.clone(), nameless]);
        assert_eq!(desk.count(), 4);
    });
}

#[test]
fn duplicates_and_replies_are_known_however_many_mails_share_a_message_id() {
    on_both(|db| {
        let desk = Desk::flow(db, "acknowledge = false\nstates.review = {}");
        let scan = |number| compose(SAM, &format!("Scan {number}"), "").header("Message-ID", "<scan@example.com>");
        let (most, last) = (MOST_WITH_ONE_MESSAGE_ID, MOST_WITH_ONE_MESSAGE_ID + 2);
        desk.turn_all((1..=last).chain([1, last]).map(scan));
        assert_eq!(desk.count(), last as i64);
        desk.turn_all([1, most, most + 1, last, last + 1].map(scan));
        assert_eq!(desk.count(), last as i64 + 1);

        // A reply finds the sender's own mail among them, in the same batch and in a later one.
        let from_kim =
            |subject, header| compose("kim@example.com", subject, "More.").header(header, "<scan@example.com>");
        desk.turn_all([from_kim("Scan", "Message-ID"), from_kim("Re: Scan", "In-Reply-To")]);
        desk.turn(from_kim("Re: Scan", "In-Reply-To"));
        let kims = desk.nth(last as i64 + 2);
        assert_eq!((kims.progress.remarks.len(), desk.held().len(), desk.count()), (2, 0, last as i64 + 2));
    });
}

#[test]
fn folders_go_by_delivery_then_recipients_then_the_rest() {
    on_both(|db| {
        let folder = |name: &str, more: &str| {
            format!("[folders.{name}]\naddresses = ['x@example.com']\nsubmitters = ['anyone']\n{more}\n")
        };
        let site =
            folder("orders", "subject = '^PO'") + &*folder("letters", "") + &*folder("y", "").replace("x@", "y@");
        let desk = Desk::with(db, ASK_ANN, &site, &[]);
        let to_x = |subject| compose(SAM, subject, "Hello").to("X+tag@example.com");
        desk.turn_all([
            to_x("PO 1"),
            to_x("Fwd: PO 2"),
            to_x("Hi"),
            to_x("Hi").header("Delivered-To", "y@example.com"),
            compose(SAM, "PO 3", "Hi"),
        ]);
        assert_eq!([1, 2, 3, 4, 5].map(|id| desk.nth(id).folder), ["orders", "orders", "letters", "y", "desk"]);
        assert_eq!(desk.nth(1).state, "new");
    });
}

#[test]
fn a_stranger_is_held_in_silence_until_an_admin_releases_them() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        assert!(desk.turn(compose("eve@example.org", "Hello", "Please.")).is_empty());
        let alert = desk.pass("2m").one_to("ops");
        alert.tells(Holding::MayNotSubmit { sender: address("eve@example.org"), folder: "desk".into() });
        let sent = desk.turn(press(&alert, "Release"));
        assert_eq!(sent.recipients(), ["ann", "eve", "ops"]);
        assert!(desk.held().is_empty());
    });
}

#[test]
fn a_mail_with_two_senders_is_held() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.submit("Please.").one_to("ann");
        desk.turn(reply(&ask, "approve").from("ann@example.com, sam@example.com"));
        assert_eq!((desk.state(), desk.held().len()), ("review".into(), 1));
    });
}

#[test]
fn encrypted_mail_is_held_and_its_sender_told() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        desk.submit("-----BEGIN PGP MESSAGE-----\n\nhQEMA0abc\n-----END PGP MESSAGE-----")
            .one_to("sam")
            .tells(Refusal::Encrypted);
        assert_eq!((desk.count(), desk.held().len()), (0, 1));
    });
}

#[test]
fn a_machine_may_submit_but_is_never_written_to() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        let machine = |body| compose(SAM, "Scan", body).header("Auto-Submitted", "auto-generated");
        let sent = desk.turn_all([machine(REQUEST), machine("Amount: 5")]);
        assert_eq!(sent.recipients(), ["maria", "tom"]);
        assert!(desk.turn(reply(&sent.one_to("tom"), "approve")).is_empty());
        assert!(desk.held()[0].reason.contains("Vendor is missing"));
    });
}

#[test]
fn our_own_mail_coming_back_does_nothing() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.submit("Please.").one_to("ann");
        assert!(desk.turn(ask.raw).is_empty());
        assert_eq!((desk.count(), desk.state(), desk.held().len()), (1, "review".into(), 0));
    });
}

#[test]
fn replies_complete_a_submission_step_by_step() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        let first =
            desk.turn(compose(SAM, "Lathe", "For the workshop.\nAmount: 1.250").file("quote.pdf", "1")).one_to("sam");
        first.says("1.250").tells(Refusal::FieldMissing { field: "Vendor".into(), hint: None });
        let second = desk.turn(reply(&first, "Vendor: Acme")).one_to("sam");
        assert_eq!((desk.count(), desk.held().len()), (0, 1));
        desk.turn(reply(&second, "Amount: 1250").file("photo.png", "2")).one_to("maria").says("For the workshop.");
        assert_eq!((desk.field("amount"), desk.field("vendor")), ("1250.00".into(), "Acme".into()));
        assert_eq!((desk.files(1), desk.held().len()), (vec!["quote.pdf 1".to_owned(), "photo.png 1".to_owned()], 0));

        desk.turn(reply(&first, "Amount: 1300"));
        assert_eq!((desk.count(), desk.field("amount")), (1, "1300.00".into()));
    });
}

#[test]
fn a_forward_keeps_its_text_but_its_headers_are_no_fields() {
    on_both(|db| {
        let desk = Desk::flow(
            db,
            &format!("fields.date = {{ type = 'date' }}\nfields.amount = {{ type = 'money' }}\n{ASK_ANN}"),
        );
        let block = "From: Acme <sales@example.org>\nDate: Mon, 5 Jan 2026\nSubject: Offer\nTo: <sam@example.com>";
        let sent = desk.turn(compose(
            SAM,
            "Fwd: Offer",
            &format!("See below.\n\n---------- Forwarded message ---------\n{block}\n\nOur offer.\nAmount: 70"),
        ));
        desk.turn(reply(&sent.one_to("sam"), "confirm"));
        assert!(desk.item().text.contains("Our offer."));
        assert_eq!(desk.item().fields.keys().collect::<Vec<_>>(), ["amount"]);
    });
}

#[test]
fn a_refusal_by_a_rule_tells_why_and_uses_no_number() {
    on_both(|db| {
        let desk = Desk::example(db, "invoices");
        let told = desk.turn(compose("billing@example.org", "Invoice", "Forgot it.")).one_to("billing");
        told.says("Please attach the invoice.");
        desk.turn(reply(&told, "Here it is.").file("i.pdf", "1"));
        assert_eq!((desk.count(), desk.state()), (1, "checking".into()));
    });
}

#[test]
fn a_proven_relay_submits_for_the_person_in_reply_to() {
    on_both(|db| {
        let desk = Desk::with(db, ASK_ANN, "relays = ['forms@example.org']", &[]);
        let form = || {
            compose("forms@example.org", "Form", "Please.")
                .header("Reply-To", SAM)
                .header("Auto-Submitted", "auto-generated")
        };
        assert_eq!(desk.turn_all([form(), form().unproven()]).recipients(), ["ann", "sam"]);
        assert_eq!((desk.count(), desk.item().submitter.as_str(), desk.held().len()), (1, SAM, 1));
    });
}

#[test]
fn only_listed_and_proven_people_bring_a_workflow_which_is_never_privileged() {
    on_both(|db| {
        let site = "adhoc = ['sam@example.com']\n[jobs.run]\nexec = ['/bin/true']\n[proof]\nrequire = 'token'";
        let desk = Desk::with(db, ASK_ANN, site, &[]);
        let own = "states.review = { ask = 'cy@example.com' }\nstates.approved = { final = true }\n\
            [[rules]]\non = 'approve'\nto = 'approved'\n[[rules]]\non = 'create'\nto = 'review'\n";
        let bring = |from, toml: &str| compose(from, "Mine", "Please.").file("mine.workflow.toml", toml);
        desk.turn(bring("pat@example.com", own))
            .one_to("pat")
            .tells(Refusal::MayNotBringWorkflow { folder: "desk".into() });
        assert_eq!(desk.held().len(), 1);
        desk.turn(bring(SAM, own).unproven()).one_to("sam").says("confirm");
        let sly = format!("privileged = true\n{own}do = 'job(\"run\", #{{}})'");
        desk.turn(bring(SAM, &sly)).one_to("sam").says("privileged");
        assert_eq!(desk.count(), 0);
        let ask = desk.turn(bring(SAM, own)).one_to("cy");
        desk.restart();
        desk.turn(reply(&ask, "approve"));
        assert_eq!(desk.state(), "approved");
    });
}

#[test]
fn in_a_trial_one_person_gets_all_mail_and_answers_for_anyone() {
    on_both(|db| {
        let flow = format!(
            "privileged = true\n{ASK_ANN}[[rules]]\non = 'approve'\ndo = 'job(\"run\", #{{}})'\nto = 'approved'"
        );
        let desk = Desk::with(db, &flow, "trial = 'me@example.com'\n[jobs.run]\nexec = ['/bin/false']", &[]);
        let sent = desk.submit("Please.");
        assert_eq!(sent.recipients(), ["me", "me"]);
        let ask = sent.iter().find(|mail| mail.subject.contains("ann@")).unwrap();
        assert_eq!(desk.turn(reply(ask, "approve")).recipients(), ["me"]);
        assert_eq!((desk.state(), desk.jobs()[0].state), ("approved".into(), TaskState::Done));
    });
}

#[test]
fn a_tester_speaks_for_nobody_outside_the_trial() {
    on_both(|db| {
        let site = "trial = 'cy@example.com'\n\
            [folders.real]\naddresses = ['real@example.com']\nsubmitters = ['anyone']\nworkflow = 'flow'";
        let desk = Desk::with(db, &format!("acknowledge = false\n{ASK_ANN}"), site, &[]);
        let ask = desk.submit("Please.").one_to("cy");
        let away = "away until 2099-01-01, delegate bob@example.com";
        desk.turn(reply(&ask, away));
        assert_eq!(desk.turn(reply(&ask, away).from(ANN).unproven()).recipients(), ["ann"]);
        assert_eq!(desk.turn(compose(ANN, "Away", away).unproven()).recipients(), ["ann"]);

        desk.turn(reply(&ask, "approve"));
        assert_eq!(desk.turn(reply(&ask, "Another.").subject("New").to("real@example.com")).recipients(), ["ann"]);
        assert_eq!(desk.nth(2).submitter, address(CY));
    });
}

#[test]
fn an_incomplete_submission_can_be_withdrawn() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        let told = desk.submit("Vendor: Acme").one_to("sam");
        desk.turn(reply(&told, "cancel")).one_to("sam").tells(Title::Withdrawn);
        desk.turn(reply(&told, "Amount: 300")).one_to("sam").tells(Refusal::AlreadyDealtWith);
        assert_eq!((desk.count(), desk.held().len()), (0, 0));
    });
}

#[test]
fn a_text_keeps_its_leading_equals_sign() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        desk.submit("Amount: =300\nVendor: =1+1");
        assert_eq!([desk.field("amount"), desk.field("vendor")], ["300.00", "=1+1"]);
    });
}

#[test]
fn a_completion_that_a_rule_refuses_is_kept_for_the_next() {
    on_both(|db| {
        let fields =
            "fields.a = { type = 'integer', required = true }\nfields.b = { type = 'integer', required = true }";
        let rule = "[[rules]]\non = 'create'\nwhen = 'item.fields.b < item.fields.a'\ndo = 'refuse(\"Too low.\")'";
        let desk = Desk::flow(db, &format!("{fields}\n{ASK_ANN}{rule}"));
        let refused = desk.turn(reply(&desk.submit("Please.").one_to("sam"), "A: 5\nB: 1")).one_to("sam");
        desk.turn(reply(refused.says("Too low."), "B: 7"));
        assert_eq!((desk.field("a"), desk.field("b"), desk.held().len()), ("5".into(), "7".into(), 0));
    });
}

#[test]
fn a_correction_starts_an_item_on_which_create_had_failed() {
    on_both(|db| {
        let rule = "[[rules]]\non = 'create'\nwhen = '10 / item.fields.n > 99'\nto = 'rejected'";
        let desk = Desk::flow(db, &format!("fields.n = {{ type = 'integer' }}\n{ASK_ANN}{rule}"));
        let receipt = desk.submit("N: 0").one_to("sam");
        assert_eq!(desk.turn(reply(&receipt, "N: 2")).recipients(), ["ann", "sam"]);
        assert_eq!((desk.state(), desk.item().error), ("review".into(), None));
    });
}

#[test]
fn the_reply_to_a_question_does_not_reach_an_asker_who_was_replaced() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let question = desk.turn(reply(&desk.submit("Please.").one_to("ann"), "ask: Why?")).one_to("sam");
        desk.order(Order::Reassign { item: ItemId(1), from: address(ANN), to: address(BOB) });
        assert_eq!(desk.turn(reply(&question, "Because.")).recipients(), ["bob"]);
    });
}

#[test]
fn a_label_that_is_nearly_right_earns_a_hint_and_no_value() {
    on_both(|db| {
        let desk = Desk::flow(db, &format!("fields.cost_centre = {{ type = 'text', required = true }}\n{ASK_ANN}"));
        let told = desk.submit("Cost center: 4410").one_to("sam");
        told.says("Cost centre is missing. If your line \"Cost center: 4410\" is meant for it");
        assert_eq!(desk.count(), 0);
        desk.turn(reply(&told, "Cost centre: 4411"));
        assert_eq!(desk.field("cost_centre"), "4411");
    });
}

#[test]
fn a_reply_to_ones_own_incomplete_mail_is_told_how_to_complete_it() {
    on_both(|db| {
        let desk = Desk::example(db, "purchase");
        let first = compose(SAM, "Lathe", "Amount: 1250").file("quote.pdf", "1");
        let told = desk.turn(first.clone()).one_to("sam");
        assert!(!told.text.contains("new request"));
        let own = compose(SAM, "Re: Lathe", "Vendor: Acme").header("In-Reply-To", first.message_id());
        desk.turn(own).one_to("sam").tells(Advice::NotJoinedToUnstarted);
        desk.turn(reply(&told, "Vendor: Acme"));
        assert_eq!((desk.count(), desk.files(1)), (1, vec!["quote.pdf 1".to_owned()]));
    });
}
