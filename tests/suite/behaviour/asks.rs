//! Who is asked, whose answers count, and when an ask ends.

use super::*;

const PEOPLE: &str = "email,name,manager,roles,aliases\n\
    sam@example.com,Sam Lee,ann@example.com,,s.lee@example.com\nann@example.com,Ann Roe,,,a.roe@example.com\ndee@example.com,Dee,,,";

fn asking(db: Database, review: &str) -> Desk {
    let workflow = format!("fields.amount = {{ type = 'money' }}\nstates.review = {{ {review} }}\n");
    Desk::with(db, &workflow, "", &[("people.csv", PEOPLE)])
}

/// Answers one after the other, and gives the state after each.
fn states_after(desk: &Desk, answers: &[(&str, &str)]) -> Vec<String> {
    let asks = desk.submit("Please.");
    let state_after = |(name, answer): &(&str, &str)| {
        desk.turn(reply(&asks.one_to(name), answer));
        desk.nth(desk.count()).state
    };
    answers.iter().map(state_after).collect()
}

#[test]
fn under_any_and_all_one_refusal_ends_the_ask() {
    on_both(|db| {
        assert_eq!(states_after(&asking(db, "ask = 'panel'"), &[("bob", "reject")]), ["rejected"]);
        let desk = asking(db, "ask = 'panel', quorum = 'all'");
        assert_eq!(states_after(&desk, &[("ann", "approve"), ("bob", "reject")]), ["review", "rejected"]);
        assert_eq!(
            states_after(&desk, &[("ann", "yes"), ("bob", "yes"), ("cy", "yes")]),
            ["review", "review", "approved"]
        );
    });
}

#[test]
fn under_a_number_or_a_share_refusals_end_it_once_the_quorum_is_out_of_reach() {
    on_both(|db| {
        for quorum in ["2", "'60%'"] {
            let desk = asking(db, &format!("ask = 'panel', quorum = {quorum}"));
            assert_eq!(
                states_after(&desk, &[("ann", "no"), ("bob", "yes"), ("cy", "yes")]),
                ["review", "review", "approved"]
            );
            assert_eq!(states_after(&desk, &[("ann", "no"), ("bob", "no")]), ["review", "rejected"]);
        }
    });
}

#[test]
fn each_group_must_agree_and_one_person_does_not_stand_for_two() {
    on_both(|db| {
        let desk = asking(db, "ask = [{ who = 'panel' }, { who = ['ann@example.com', 'dee@example.com'] }]");
        assert_eq!(
            states_after(&desk, &[("bob", "yes"), ("cy", "yes"), ("dee", "yes")]),
            ["review", "review", "approved"]
        );
        assert_eq!(states_after(&desk, &[("ann", "yes"), ("bob", "yes")]), ["review", "approved"]);
        let desk = asking(db, "ask = [{ who = 'manager' }, { who = 'ann@example.com' }]");
        assert_eq!(states_after(&desk, &[("ann", "yes")]), ["approved"]);
    });
}

#[test]
fn in_order_nobody_is_asked_or_counts_before_their_turn() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', in_order = true");
        let first = desk.submit("Please.");
        assert_eq!(first.recipients(), ["ann", "sam"]);
        assert_eq!(desk.answer(CY, "approve"), refused(Refusal::NotYetYourTurn { item: FIRST }));
        assert_eq!(desk.turn(reply(&first.one_to("ann"), "approve")).recipients(), ["bob"]);
    });
}

#[test]
fn a_second_answer_does_not_count_even_from_an_alias() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', quorum = 2");
        let ask = desk.submit("Please.").one_to("ann");
        assert!(desk.turn(reply(&ask, "approve").from("a.roe@example.com")).is_empty());
        desk.turn(reply(&ask, "approve"))
            .one_to("ann")
            .tells(Refusal::AlreadyAnswered { item: FIRST, choice: "approve".into() });
        desk.turn(reply(&ask, "reject"))
            .one_to("ann")
            .tells(Refusal::AlreadyAnswered { item: FIRST, choice: "approve".into() });
        assert_eq!((desk.state(), desk.waiting()), ("review".into(), vec!["bob".into(), "cy".into()]));
    });
}

#[test]
fn nobody_approves_their_own_item_by_role_alias_delegation_or_field() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel'");
        let ask = desk.turn(compose("a.roe@example.com", "Mine", "Please.")).one_to("bob");
        assert_eq!(desk.waiting(), ["bob", "cy"]);
        desk.turn(reply(&ask, "delegate a.roe@example.com"))
            .one_to("bob")
            .tells(Refusal::IsSubmitter { item: FIRST, person: address(ANN) });
        desk.turn(compose(CY, "Away", "away until 2099-01-01, delegate ann@example.com"));
        assert_eq!(desk.answer(ANN, "approve"), refused(Refusal::OwnItem { item: FIRST }));
        assert!(
            refusal(desk.order(Order::Reassign { item: ItemId(1), from: address(BOB), to: address(ANN) }))
                .contains("own")
        );

        let desk = Desk::flow(db, "fields.who = { type = 'text' }\nstates.review = { ask = '=item.fields.who' }");
        desk.submit("Who: submitter");
        assert!(desk.item().error.is_some() && desk.waiting().is_empty());
    });
}

#[test]
fn the_submitter_answers_where_the_workflow_asks_them() {
    on_both(|db| {
        let desk = Desk::flow(db, "acknowledge = false\nstates.review = { ask = 'submitter' }");
        assert_eq!(states_after(&desk, &[("sam", "approve")]), ["approved"]);
        desk.turn(compose(SAM, "Another", "Please.")).one_to("sam").says("your own request waits for your answer");
    });
}

#[test]
fn an_ask_that_nobody_could_satisfy_is_an_error_until_it_is_retried() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager', quorum = 'all'");
        desk.turn(compose("dee@example.com", "Mine", "Please."));
        assert_eq!((desk.state(), desk.item().open), ("review".into(), true));
        desk.pass("2m").one_to("ops").tells(Failure::TooFewToAsk {
            state: "review".into(),
            required: 1,
            who: vec!["manager".into()],
            available: 0,
        });
        desk.edit("people.csv", "Dee,", "Dee,sam@example.com");
        desk.order(Order::Retry(ItemId(1)));
        assert_eq!((desk.item().error, desk.run().recipients()), (None, vec!["sam"]));
    });
}

#[test]
fn members_are_fixed_but_whoever_leaves_the_role_no_longer_counts() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', quorum = 2");
        let asks = desk.submit("Please.");
        desk.turn(reply(&asks.one_to("ann"), "approve"));
        desk.edit("routeslip.toml", "ann@example.com", "dee@example.com");
        desk.turn(reply(&asks.one_to("bob"), "approve"));
        let stranger = Refusal::NotAmongAsked { item: FIRST, person: address("dee@example.com") };
        assert_eq!(desk.answer("dee@example.com", "approve"), refused(stranger));
        desk.edit("routeslip.toml", "cy@example.com", "kim@example.com");
        let told = desk.turn(reply(&asks.one_to("cy"), "approve")).one_to("cy");
        assert!(!told.tells(Refusal::RoleLost { item: FIRST }).text.contains("Please."));
        assert!(desk.has_error(Failure::QuorumOutOfReach { people: vec![address(ANN), address(CY)] }));
        assert_eq!(desk.state(), "review");
    });
}

#[test]
fn a_change_lapses_answers_and_asks_again() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', quorum = 2");
        let first = desk.submit("Amount: 10");
        desk.turn(reply(&first.one_to("ann"), "approve"));
        assert!(desk.turn(reply(&first.one_to("sam"), "Amount: 10.00")).is_empty());
        let again = desk.turn(reply(&first.one_to("sam"), "Amount: 4000\nThe price went up."));
        again.one_to("ann").says("4,000.00").says("The price went up.");
        let told = desk.turn(reply(&first.one_to("cy"), "approve")).one_to("cy");
        desk.turn_all([
            reply(told.tells(Refusal::MovedOnAndAskedAgain { item: FIRST }), "approve"),
            reply(&again.one_to("bob"), "approve"),
        ]);
        assert_eq!(desk.state(), "review");
        desk.turn(reply(&again.one_to("ann"), "approve"));
        assert_eq!(desk.state(), "approved");
    });
}

#[test]
fn only_those_whom_a_field_names_can_set_it() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', quorum = 2");
        desk.turn(reply(&desk.submit("Amount: 10").one_to("ann"), "approve\nAmount: 99"));
        // The line is not accounted for, so the answer waits for a tap.
        assert_eq!((desk.field("amount"), desk.waiting().len()), ("10.00".into(), 3));
    });
}

#[test]
fn a_script_that_changes_what_was_shown_lapses_answers_too() {
    on_both(|db| {
        let flow = "fields.amount = { type = 'money' }\nfields.seen = { type = 'bool', set_by = [] }\n\
            states.review = { ask = 'panel', quorum = 2 }\n[[rules]]\non = 'receive'\n\
            do = 'if event.text == \"Double it.\" { set(\"amount\", item.fields.amount * 2) } else { set(\"seen\", true) }'";
        let desk = Desk::flow(db, flow);
        let sent = desk.submit("Amount: 10");
        assert!(
            desk.turn_all([reply(&sent.one_to("ann"), "approve"), reply(&sent.one_to("sam"), "Any news")]).is_empty()
        );
        assert_eq!(desk.turn(reply(&sent.one_to("sam"), "Double it.")).recipients(), ["ann", "bob", "cy"]);
    });
}

#[test]
fn a_reply_that_decides_nothing_is_asked_back_and_that_mail_can_be_answered() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager'");
        let told = desk.turn(reply(&desk.submit("Please.").one_to("ann"), "Approved if it is cheap")).one_to("ann");
        told.tells(Advice::TapOneAnswer).says("Approved if it is cheap");
        assert_eq!(desk.state(), "review");
        desk.turn(press(&told, "Reject"));
        assert_eq!(desk.state(), "rejected");
    });
}

#[test]
fn a_late_answer_and_a_submitters_answer_are_explained() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel'");
        let sent = desk.submit("Please.");
        desk.turn(reply(&sent.one_to("sam"), "approve")).one_to("sam").tells(Refusal::OwnItem { item: FIRST });
        desk.turn(reply(&sent.one_to("ann"), "reject"));
        desk.turn(reply(&sent.one_to("bob"), "approve"))
            .one_to("bob")
            .tells(Refusal::AlreadyClosed { item: FIRST, state: "rejected".into() });
    });
}

#[test]
fn an_ask_that_has_ended_is_not_sent() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel'");
        desk.post("desk", &[]);
        desk.answer(ANN, "approve");
        assert_eq!(desk.run().recipients(), ["sam", "sam"]);
    });
}

#[test]
fn a_state_has_choices_of_its_own() {
    on_both(|db| {
        let flow = "states.review = { ask = 'panel', choices = ['approve', 'send_back', 'reject'] }\nstates.draft = {}\n\
            [[rules]]\non = 'send_back'\nto = 'draft'\n[[rules]]\non = 'change'\nto = 'review'";
        let desk = Desk::flow(db, flow);
        let sent = desk.submit("Please.");
        desk.turn(press(&sent.one_to("ann"), "Send back"));
        assert_eq!(desk.state(), "draft");
        assert_eq!(
            desk.turn(reply(&sent.one_to("sam"), "").file("v2.pdf", "2")).recipients(),
            ["ann", "bob", "cy", "sam"]
        );
    });
}

#[test]
fn a_delegate_answers_on_behalf_and_counts_once() {
    on_both(|db| {
        let desk = asking(db, "ask = ['ann@example.com', 'bob@example.com'], quorum = 'all'");
        let asks = desk.submit("Please.");
        desk.turn(reply(&asks.one_to("ann"), "delegate bob@example.com"))
            .one_to("ann")
            .tells(Refusal::CountsOnce { item: FIRST, person: address(BOB) });
        desk.turn(reply(&asks.one_to("ann"), "delegate eve@example.org"))
            .one_to("ann")
            .tells(Refusal::UnknownPerson { person: address("eve@example.org") });
        let passed = desk.turn(reply(&asks.one_to("ann"), "delegate Dee")).one_to("dee");
        desk.turn(reply(passed.says("Ann Roe"), "approve"));
        desk.turn(reply(&asks.one_to("ann"), "reject"))
            .one_to("ann")
            .tells(Refusal::AnsweredInYourPlace { item: FIRST, person: address("dee@example.com") });
        assert_eq!(desk.item().progress.remarks[0].on_behalf_of, Some(address(ANN)));
        assert_eq!(desk.waiting(), ["bob"]);
    });
}

#[test]
fn an_absence_covers_open_and_new_asks_for_as_long_as_it_lasts() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager'");
        desk.submit("Please.");
        let (from, until) = (desk.date_in("2d"), desk.date_in("4d"));
        let noted =
            desk.turn(compose(ANN, "Holiday", &format!("away from {from} until {until}, delegate dee@example.com")));
        assert_eq!((noted.recipients(), desk.count()), (vec!["ann"], 1));
        assert_eq!(desk.pass("2d").recipients(), ["dee"]);
        assert_eq!(desk.submit("More.").recipients(), ["dee", "sam"]);
        assert_eq!(desk.pass("3d").recipients(), ["ann", "ann"]);
        let stranger = Refusal::NotAmongAsked { item: FIRST, person: address("dee@example.com") };
        assert_eq!(desk.answer("dee@example.com", "approve"), refused(stranger));
    });
}

#[test]
fn a_large_vote_ends_with_the_very_answer_that_decides_it() {
    let member = |number: usize| format!("member{number}@example.com");
    let answer = |person: &str, choice: &str| Order::Answer {
        item: FIRST,
        person: address(person),
        choice: choice.into(),
        comment: String::new(),
    };
    let site = format!("[roles]\nboard = {:?}", Vec::from_iter((1..=300).map(member)));
    for (choice, other, needed, state) in
        [("approve", "reject", 140, "approved"), ("reject", "approve", 161, "rejected")]
    {
        let desk = Desk::flow(Database::Sqlite, ASK_ANN);
        desk.edit("routeslip.toml", "[roles]", &site);
        desk.edit("workflows/flow.toml", "'ann@example.com'", "'board', quorum = 140");
        let ask = desk.submit("Please.").one_to("member300");
        let passed_on = desk.turn(reply(&ask, "delegate ann@example.com")).one_to("ann");
        desk.turn(reply(&passed_on, choice));
        let answered = Refusal::AlreadyAnswered { item: FIRST, choice: choice.into() };
        assert_eq!(desk.answer(ANN, choice), refused(answered));
        desk.order_all((200..290).map(|number| answer(&member(number), other)));
        desk.order_all((2..needed).map(|number| answer(&member(number), choice)));
        assert_eq!((desk.state(), desk.item().answers().count()), ("review".into(), 90 + needed - 1));
        desk.order(answer(&member(1), choice));
        assert_eq!(desk.state(), state);
    }
}

#[test]
fn any_answer_to_a_large_ask_notices_that_lost_roles_have_put_it_out_of_reach() {
    let member = |number: usize| format!("member{number}@example.com");
    let board = |size| format!("board = {:?}", Vec::from_iter((1..=size).map(member)));
    for choice in ["approve", "reject"] {
        let desk = Desk::flow(Database::Sqlite, ASK_ANN);
        desk.edit("routeslip.toml", "[roles]", &format!("[roles]\n{}", board(200)));
        desk.edit("workflows/flow.toml", "'ann@example.com'", "'board', quorum = 60");
        desk.submit("Please.");
        (1..=4).for_each(|number| _ = desk.answer(&member(number), choice));
        desk.edit("routeslip.toml", &board(200), &board(7));
        desk.answer(&member(5), choice);
        let item = desk.item();
        assert_eq!(item.open_ask().unwrap().seats().filter(|seat| seat.left).count(), 193);
        assert_eq!((item.progress.failed, item.error.is_some()), (Some(Failed::Ask), true));
    }
}

#[test]
fn absences_of_one_batch_replace_each_other_in_order() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', quorum = 'all'");
        let away = |from, days| {
            compose(from, "Holiday", &format!("away until {}, delegate dee@example.com", desk.date_in(days)))
        };
        desk.turn(away(CY, "1d"));
        desk.advance("3d");
        desk.turn_all([away(ANN, "5d"), compose(ANN, "Back", "back"), compose(BOB, "Back", "back"), away(BOB, "5d")]);
        assert_eq!(desk.submit("Please.").recipients(), ["ann", "cy", "dee", "sam"]);
        assert_eq!(desk.absent(), [address(BOB)]);
    });
}

#[test]
fn a_question_goes_to_the_submitter_and_their_yes_is_no_answer() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager'");
        let question = desk.turn(reply(&desk.submit("Please.").one_to("ann"), "ask: Is it green?")).one_to("sam");
        let back = desk.turn(reply(question.says("Is it green?"), "Yes"));
        assert_eq!((back.recipients(), desk.state()), (vec!["ann"], "review".into()));
        desk.turn(reply(back[0].says("Yes"), "approve"));
        assert_eq!(desk.state(), "approved");
    });
}

#[test]
fn only_the_submitter_withdraws_and_only_while_it_is_open() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager'");
        let sent = desk.submit("Amount: 1");
        desk.turn(reply(&sent.one_to("ann"), "cancel"))
            .one_to("ann")
            .tells(Refusal::OnlySubmitterWithdraws { item: FIRST });
        desk.turn(reply(&sent.one_to("sam"), "cancel")).one_to("sam").says("cancelled");
        desk.turn(reply(&sent.one_to("sam"), "cancel"))
            .one_to("sam")
            .tells(Refusal::ClosedToChanges { item: FIRST, state: "cancelled".into() });
        desk.turn(reply(&sent.one_to("sam"), "Amount: 2"))
            .one_to("sam")
            .tells(Refusal::ClosedToChanges { item: FIRST, state: "cancelled".into() });
        assert_eq!((desk.item().open, desk.field("amount")), (false, "1.00".into()));
    });
}

#[test]
fn status_and_help_need_no_token_and_start_no_item() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager'");
        desk.submit("Please.");
        desk.turn(compose(BOB, "status", "")).one_to("bob").tells(Advice::NothingWaitsForYou);
        desk.turn(compose(BOB, "Question", "Help")).one_to("bob").says("delegate");
        let again = desk.turn(compose(ANN, "Hello", "status").unproven()).one_to("ann");
        desk.turn(reply(&again, "approve"));
        assert_eq!((desk.count(), desk.state()), (1, "approved".into()));
        desk.turn(compose(SAM, "Printer", "Help\nThe printer on the second floor is on fire."));
        assert_eq!(desk.count(), 2);
    });
}

#[test]
fn reminders_repeat_to_those_who_have_not_answered() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', quorum = 'all', remind = '2d'");
        desk.turn(reply(&desk.submit("Please.").one_to("ann"), "approve"));
        assert!(desk.pass("47h").is_empty());
        assert_eq!(desk.pass("1h").recipients(), ["bob", "cy"]);
        desk.answer(BOB, "approve");
        let reminder = desk.pass("9d").one_to("cy");
        desk.turn(reply(reminder.says("reminder"), "approve"));
        assert_eq!(desk.state(), "approved");
    });
}

#[test]
fn a_quiet_ask_waits_until_changes_have_stopped() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager', quiet = '10m'");
        let receipt = desk.submit("Amount: 1").one_to("sam");
        desk.pass("9m");
        desk.turn(reply(&receipt, "Amount: 2"));
        assert!(desk.pass("9m").is_empty());
        desk.pass("1m").one_to("ann").says("2.00");
    });
}

#[test]
fn expiry_counts_business_days_and_waits_for_the_mailboxes() {
    on_both(|db| {
        let desk = Desk::flow(
            db,
            "states.review = { ask = 'panel', expires = '5 business days' }\n[[rules]]\non = 'expire'\nto = 'approved'",
        );
        let (first, _) = (desk.submit("One."), desk.submit("Two."));
        desk.pass("6d");
        assert_eq!(desk.state(), "review");
        let before = desk.now();
        desk.advance("1d");
        desk.apply(Input::Wake { item: ItemId(1), mail_read_until: before });
        assert_eq!(desk.state(), "review");
        desk.turn(reply(&first.one_to("ann"), "reject"));
        assert_eq!([desk.nth(1).state, desk.nth(2).state], ["rejected", "approved"]);
    });
}

#[test]
fn an_expiry_without_a_rule_is_an_error_and_answers_still_count() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager', expires = '1d'");
        let ask = desk.submit("Please.").one_to("ann");
        desk.pass("1d");
        assert!(desk.has_error(Failure::NobodyAnswered));
        desk.turn(reply(&ask, "approve"));
        assert_eq!((desk.state(), desk.item().error), ("approved".into(), None));
    });
}

#[test]
fn a_deadline_completes_an_item_and_can_be_moved_midway() {
    on_both(|db| {
        let flow = format!(
            "deadline = {{ after = '3d', to = 'rejected' }}\n{ASK_ANN}[[rules]]\non = 'receive'\ndo = 'set_deadline(\"5d\")'"
        );
        let desk = Desk::flow(db, &flow);
        let (first, _) = (desk.submit("One."), desk.submit("Two."));
        desk.turn(reply(&first.one_to("sam"), "It can wait."));
        desk.pass("3d").one_to("sam").says("rejected");
        assert_eq!([desk.nth(1).open, desk.nth(2).open], [true, false]);
        desk.pass("2d");
        assert_eq!(desk.state(), "rejected");
    });
}

#[test]
fn a_tag_on_ones_address_does_not_make_the_item_someone_elses() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel'");
        let ask = desk.turn(compose("a.roe+shop@example.com", "Mine", "Please.")).one_to("bob");
        assert_eq!(desk.waiting(), ["bob", "cy"]);
        desk.turn(reply(&ask, "delegate ann@example.com"))
            .one_to("bob")
            .tells(Refusal::IsSubmitter { item: FIRST, person: address(ANN) });
    });
}

#[test]
fn the_next_in_line_is_asked_when_the_answer_of_someone_who_has_left_is_turned_down() {
    on_both(|db| {
        let desk = asking(db, "ask = 'panel', in_order = true, quorum = 2");
        let ask = desk.submit("Please.").one_to("ann");
        desk.edit("routeslip.toml", "ann@example.com", "dee@example.com");
        assert_eq!(desk.turn(reply(&ask, "approve")).recipients(), ["ann", "bob"]);
    });
}

#[test]
fn a_rule_that_stays_asks_again_but_does_not_put_off_the_expiry() {
    on_both(|db| {
        for (rule, text) in [("on = 'change'", "Amount: 20"), ("on = 'receive'\ndo = 'set(\"amount\", 20)'", "More.")] {
            let flow = format!(
                "fields.amount = {{ type = 'money' }}\nstates.review = {{ ask = 'panel', expires = '5d' }}\n\
                 [[rules]]\n{rule}\n[[rules]]\non = 'expire'\nto = 'rejected'"
            );
            let desk = Desk::flow(db, &flow);
            let receipt = desk.submit("Amount: 10").one_to("sam");
            desk.pass("4d");
            desk.turn(reply(&receipt, text)).one_to("ann").says("20.00");
            desk.pass("25h");
            assert_eq!(desk.state(), "rejected", "{rule}");
        }
    });
}

#[test]
fn a_reply_to_a_digest_that_decides_nothing_is_held_when_its_sender_cannot_be_told() {
    on_both(|db| {
        let desk = Desk::example(db, "invoices");
        desk.turn_all(["1", "2"].map(|n| compose("billing@example.org", "Invoice", "Attached.").file("i.pdf", n)));
        let digest = desk.pass("1d").one_to("cleo");
        let told = desk.turn_all((0..21).map(|n| reply(&digest, &format!("approve {}", 100 + n))));
        assert_eq!((told.to("cleo").len(), desk.held().len()), (20, 1));
    });
}

#[test]
fn a_states_own_choices_are_listed_once_and_understood_as_people_word_them() {
    on_both(|db| {
        let workflow = "states.review = { ask = 'ann@example.com', choices = ['sign', 'rework', 'shelve'] }\n\
            [[rules]]\non = 'sign'\nto = 'approved'\n[[rules]]\non = 'rework'\nto = 'rejected'";
        let desk = Desk::flow(db, workflow);
        let asked_back = desk.turn(reply(&desk.submit("One").one_to("ann"), "Signed and filed")).one_to("ann");
        asked_back.tells(Advice::TapOrConfirm { word: "sign".into() });
        assert_eq!(asked_back.text.matches("shelve").count(), 1, "{}", asked_back.text);
        desk.turn(reply(&asked_back, "Signed"));
        desk.turn(reply(&desk.submit("Two").one_to("ann"), "Needs rework: the totals are wrong"));
        assert_eq!([1, 2].map(|id| desk.nth(id).state), ["approved", "rejected"]);
    });
}

#[test]
fn a_relayed_mail_calls_attached_only_what_its_writer_attached() {
    on_both(|db| {
        let desk = asking(db, "ask = 'manager'");
        let ask = desk.turn(compose(SAM, "Lathe", "Please.").file("quote.pdf", "1")).one_to("ann");
        let question = desk.turn(reply(&ask, "ask: Like this one?").file("photo.png", "2")).one_to("sam");
        assert_eq!(question.says("(Attached: photo.png)").files.len(), 1);
        let back = desk.turn(reply(&question, "Just so.")).one_to("ann");
        assert!(![&back.text, &back.html].iter().any(|part| part.contains("Attached: quote.pdf")), "{}", back.text);
        assert_eq!(back.files[0].0, "quote.pdf");
    });
}

#[test]
fn an_answer_that_its_own_change_overtakes_is_explained_and_keeps_its_comment() {
    on_both(|db| {
        let flow = "states.review = { ask = 'ann@example.com', choices = ['approve', 'rework'] }\n\
            states.draft = { ask = 'submitter', choices = ['resubmit', 'reject'] }\n\
            [[rules]]\non = 'rework'\nto = 'draft'\n[[rules]]\non = 'resubmit'\nto = 'review'\n\
            [[rules]]\non = 'change'\nto = 'review'";
        let desk = Desk::flow(db, flow);
        let draft = desk.turn(reply(&desk.submit("Please.").one_to("ann"), "rework")).one_to("sam");
        let sent = desk.turn(reply(&draft, "resubmit\nComment: I have corrected the totals.").file("plan.pdf", "2"));
        let told = sent.one_to("sam");
        told.tells(Advice::ChangeDidTheSame { item: FIRST, state: "review".into(), choice: "resubmit".into() });
        assert!(!told.has(Title::ChangeTakenNotAnswer));

        let draft = desk.turn(reply(sent.one_to("ann").says("I have corrected the totals."), "rework")).one_to("sam");
        desk.turn(reply(&draft, "reject").file("plan.pdf", "3")).one_to("sam").tells(Title::ChangeTakenNotAnswer);
        assert_eq!(desk.state(), "review");
    });
}

#[test]
fn an_unclear_answer_that_comes_with_a_change_is_explained() {
    on_both(|db| {
        let desk = asking(db, "ask = 'submitter'");
        let asks = desk.submit("Please.").to("sam");
        let ask = asks.iter().find(|mail| mail.text.contains("waits for your answer")).unwrap();
        let sent = desk.turn(reply(ask, "Approved if that is all\nAmount: 7")).to("sam");
        assert!(sent.iter().any(|mail| mail.text.contains("may be a condition")), "{sent:?}");
        assert_eq!((desk.state(), desk.field("amount")), ("review".into(), "7.00".into()));
    });
}
