//! How a reply finds its item, and what it takes for it to count.

use super::*;

#[test]
fn a_token_is_found_in_each_place_alone() {
    on_both(|db| {
        let desk = Desk::flow(db, &format!("acknowledge = false\n{ASK_ANN}"));
        for (id, place) in (1..).zip(["In-Reply-To", "References", "To", "Subject", "body"]) {
            let token = token_of(&desk.submit("Please.").one_to("ann"));
            let mail = compose(ANN, "Re: anything", "approve");
            desk.turn(match place {
                "To" => mail.to(&format!("desk+{token}@example.com")),
                "Subject" => mail.subject(&format!("Re: anything [{token}]")),
                "body" => compose(ANN, "Re: anything", &format!("approve\n\n> Ref: {token}")),
                header => mail.header(header, &format!("<{token}@example.com>")),
            });
            assert_eq!(desk.nth(id).state, "approved", "{place}");
        }
    });
}

#[test]
fn a_token_is_never_shown_to_anyone_else() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.submit("Please.").one_to("ann");
        let token = token_of(&ask);
        let question = desk.turn(reply(&ask, &format!("ask: What is {token} for?"))).one_to("sam");
        let outcome =
            desk.turn(reply(&ask, &format!("Reject\nSee {token}")).file(&format!("{token}.txt"), "x")).one_to("sam");
        for mail in [question, outcome] {
            assert!(!String::from_utf8_lossy(&mail.raw).contains(&token) && !mail.everything().contains(&token));
        }
    });
}

#[test]
fn an_unknown_or_guessed_token_is_held() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let real = Token::parse(&token_of(&desk.submit("Please.").one_to("ann"))).unwrap();
        desk.turn(compose(ANN, &format!("Re: {}", Token::random(real.id)), "approve"));
        assert_eq!((desk.count(), desk.state(), desk.held().len()), (1, "review".into(), 1));
    });
}

#[test]
fn without_a_token_only_those_in_the_thread_comment_and_nobody_answers() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let request = compose(SAM, "Lathe", "Please.").header("Cc", "ann@example.com, pat@example.com");
        desk.turn(request.clone());
        let in_thread = |from, text| compose(from, "Re: Lathe", text).header("In-Reply-To", request.message_id());
        assert!(
            desk.turn_all([in_thread("pat@example.com", "We need it."), in_thread("kim@example.com", "Me too.")])
                .is_empty()
        );
        desk.turn(in_thread(ANN, "approve")).one_to("ann").tells(Title::AnswerNotCounted);
        let remarks: Vec<_> =
            desk.item().progress.remarks.iter().map(|remark| (remark.comment.clone(), remark.choice.clone())).collect();
        assert_eq!(remarks, [("We need it.".to_owned(), None), ("approve".to_owned(), None)]);
        assert_eq!((desk.state(), desk.held().len()), ("review".into(), 1));
    });
}

#[test]
fn a_subject_or_a_number_alone_joins_nothing() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.submit("Please.").one_to("ann");
        desk.turn(compose(BOB, &format!("Re: {}", ask.subject), "approve 1"));
        assert_eq!((desk.count(), desk.state()), (2, "review".into()));
    });
}

#[test]
fn on_a_closed_item_new_files_or_a_new_subject_start_a_new_one() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let outcome = desk.turn(reply(&desk.submit("Please.").one_to("ann"), "approve")).one_to("sam");
        assert!(desk.turn(reply(&outcome, "Thank you all.")).is_empty());
        assert_eq!(desk.count(), 1);
        desk.turn_all([reply(&outcome, "And this.").file("b.pdf", "b"), reply(&outcome, "Next.").subject("A drill")]);
        assert_eq!((desk.count(), desk.files(1).len(), desk.nth(3).subject), (3, 0, "A drill".into()));
    });
}

#[test]
fn a_forwarded_token_earns_nothing() {
    on_both(|db| {
        let desk = Desk::flow(db, "states.review = { ask = 'panel' }");
        let ask = desk.submit("The secret plan.").one_to("ann");
        for other in [SAM, BOB, "eve@example.org"] {
            let told = desk.turn(reply(&ask, "approve").from(other)).one_to(other);
            assert!(!told.tells(Refusal::MeantForSomeoneElse).everything().contains("secret plan"));
            desk.turn(reply(&told, "approve"));
        }
        assert_eq!((desk.count(), desk.state()), (1, "review".into()));
    });
}

#[test]
fn a_forged_answer_is_put_to_the_address_on_file() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.submit("Please.").one_to("ann");
        let sent = desk.turn(reply(&ask, "approve").unproven().header("Reply-To", SAM));
        let confirmation = sent.one_to("ann");
        confirmation.says("Answer \"approve\" to #1");
        assert_eq!(sent.len(), 1);
        desk.turn_all([
            reply(&ask, "confirm").unproven(),
            reply(&confirmation, "confirm").from(SAM),
            reply(&confirmation, "reject").unproven(),
        ]);
        assert_eq!(desk.state(), "review");
        desk.turn(reply(&confirmation, "Approved").unproven());
        assert_eq!(desk.state(), "approved");
        assert_eq!(desk.facts("answer")[0].proof.as_deref(), Some("confirmed by mail"));
    });
}

#[test]
fn releasing_an_unproven_answer_does_not_prove_it() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        desk.turn(reply(&desk.submit("Please.").one_to("ann"), "approve").unproven());
        let verdict = desk.order(Order::Release { mail: desk.held()[0].id, folder: None, whole: None });
        assert!(matches!(verdict, Verdict::Held(..)), "{verdict:?}");
        assert_eq!(desk.state(), "review");
    });
}

#[test]
fn one_confirmation_covers_a_change_and_its_answer() {
    on_both(|db| {
        let desk = Desk::flow(db, &format!("fields.ledger = {{ type = 'text', set_by = ['panel'] }}\n{ASK_ANN}"));
        let ask = desk.submit("Please.").one_to("ann");
        let confirmation = desk.turn(reply(&ask, "approve\nLedger: 4711").unproven()).one_to("ann");
        confirmation.says("set Ledger to 4711").says("approve");
        assert_eq!(desk.turn(press(&confirmation, "Confirm").unproven()).recipients(), ["sam"]);
        assert_eq!((desk.state(), desk.field("ledger")), ("approved".into(), "4711".into()));
    });
}

#[test]
fn a_confirmation_does_not_carry_over_a_change() {
    on_both(|db| {
        let desk = Desk::flow(db, &format!("fields.amount = {{ type = 'money' }}\n{ASK_ANN}"));
        let sent = desk.submit("Amount: 10");
        let confirmation = desk.turn(reply(&sent.one_to("ann"), "approve").unproven()).one_to("ann");
        desk.turn(reply(&sent.one_to("sam"), "Amount: 9000"));
        desk.turn(reply(&confirmation, "confirm").unproven())
            .one_to("ann")
            .tells(Refusal::MovedOnAndAskedAgain { item: FIRST });
        assert_eq!(desk.state(), "review");
    });
}

#[test]
fn proof_guards_all_that_rests_on_the_sender() {
    on_both(|db| {
        let command = "[[folders.desk.commands]]\nname = 'park'\ntype = 'move'\nparams = ['parked']\nroles = ['panel']\n[folders.parked]";
        let desk = Desk::with(db, &format!("fields.amount = {{ type = 'money' }}\n{ASK_ANN}"), command, &[]);
        let sent = desk.submit("Amount: 10");
        let (ask, receipt, before) = (sent.one_to("ann"), sent.one_to("sam"), desk.item());
        let mails = [
            compose(SAM, "Another", "Please."),
            reply(&receipt, "Amount: 20"),
            reply(&receipt, "cancel"),
            reply(&ask, "delegate bob@example.com"),
            reply(&ask, "ask: Why?"),
            reply(&ask, "park"),
            compose(ANN, "Away", "away until 2099-01-01, delegate bob@example.com"),
            compose("ops@example.com", "Held", "held"),
        ];
        for mail in mails {
            let sent = desk.turn(mail.unproven());
            assert_eq!(sent.len(), 1, "{sent:?}");
            press(&sent[0], "Confirm");
        }
        assert_eq!((desk.count(), desk.item()), (1, before));
    });
}

#[test]
fn under_anyone_a_stranger_is_shown_as_unproven_and_a_known_name_must_confirm() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        desk.edit("routeslip.toml", "*@example.com", "anyone");
        desk.turn(compose("eve@example.org", "Hi", "Please.").unproven()).one_to("ann").says("unproven");
        let confirmation = desk.turn(compose(BOB, "Hi", "Please.").unproven()).one_to("bob");
        assert_eq!(desk.count(), 1);
        desk.turn(reply(&confirmation, "confirm").unproven());
        assert!(!desk.nth(2).progress.unproven);
    });
}

#[test]
fn requiring_only_the_token_takes_from_at_its_word_but_not_an_admins() {
    on_both(|db| {
        let desk = Desk::with(db, ASK_ANN, "[proof]\nrequire = 'token'", &[]);
        let ask = desk.turn(compose(SAM, "Hi", "Please.").unproven()).one_to("ann");
        desk.turn(reply(&ask, "approve").unproven());
        assert_eq!(desk.state(), "approved");
        press(&desk.turn(compose("ops@example.com", "Status", "status").unproven()).one_to("ops"), "Confirm");
    });
}

#[test]
fn automatic_mail_never_answers_and_only_a_proven_absence_raises_away() {
    on_both(|db| {
        let rule = "[[rules]]\non = 'away'\ndo = 'reassign(event.by, \"bob@example.com\")'";
        let desk = Desk::flow(db, &format!("{ASK_ANN}{rule}"));
        let ask = desk.submit("Please.").one_to("ann");
        let absent =
            || reply(&ask, "OK\nI am out of the office until Monday.").header("Auto-Submitted", "auto-replied");
        assert!(
            desk.turn_all([absent().unproven(), reply(&ask, "approve").header("Auto-Submitted", "auto-generated")])
                .is_empty()
        );
        assert_eq!(desk.waiting(), ["ann"]);
        assert_eq!(desk.turn(absent()).recipients(), ["bob"]);
    });
}

#[test]
fn a_failure_report_raises_bounce_and_a_delay_does_not() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.submit("Please.").one_to("ann");
        desk.turn(report(&ask, "delayed", "4.4.1"));
        assert_eq!(desk.item().error, None);
        desk.turn(report(&ask, "failed", "5.1.1"));
        assert!(desk.item().error.unwrap().contains("ann@example.com could not be delivered"));
        desk.order(Order::Reassign { item: ItemId(1), from: address(ANN), to: address(BOB) });
        assert_eq!((desk.item().error, desk.run().recipients()), (None, vec!["bob"]));
    });
}

fn report(mail: &Sent, action: &str, status: &str) -> Vec<u8> {
    let text = format!(
        "From: MAILER-DAEMON@example.com\nTo: desk@example.com\nSubject: Delivery report\n\
         Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n\nSorry.\n--b\n\
         Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.com\n\n\
         Final-Recipient: rfc822; {}\nAction: {action}\nStatus: {status}\n\n--b\n\
         Content-Type: text/rfc822-headers\n\nMessage-ID: <{}>\n\n--b--\n",
        mail.to, mail.message_id
    );
    text.into_bytes()
}

#[test]
fn a_command_or_a_withdrawal_is_confirmed_by_saying_it_again() {
    on_both(|db| {
        let site =
            "commands = [{ name = 'park', type = 'move', params = ['later'], roles = ['panel'] }]\n[folders.later]";
        let desk = Desk::with(db, ASK_ANN, site, &[]);
        let sent = desk.submit("Please.");
        for (name, word, other) in [("ann", "park", "cancel"), ("sam", "cancel", "approve")] {
            let question = desk.turn(reply(&sent.one_to(name), word).unproven()).one_to(name);
            desk.turn(reply(&question, other).unproven()).one_to(name).tells(Refusal::NotConfirmed);
            desk.turn(reply(&question, word).unproven());
        }
        assert_eq!((desk.item().folder, desk.state()), ("later".into(), "cancelled".into()));
    });
}
