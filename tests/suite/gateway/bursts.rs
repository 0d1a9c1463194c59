//! Many changes in one batch to an item with many files cause one ask.

use routeslip::model::message::{Template, Title};
use routeslip::model::{Input, ItemId, Order, Timestamp, Work};

use super::*;
use crate::office::{SAM, Sent, reply};

fn add_file(mail: Draft, number: usize) -> Draft {
    mail.file(&format!("shaft-{number}.dwg"), format!("No. {number}"))
}

fn large_request() -> Draft {
    (1..=100).fold(compose(SAM, "Pump", "More follow."), add_file)
}

/// Five replies that each add a file.
fn burst(letter: &Sent) -> impl Iterator<Item = Draft> {
    (101..=105).map(|number| add_file(reply(letter, ""), number))
}

on_both_databases! {
    async fn a_burst_of_added_files_is_asked_about_once_with_all_of_them(database) {
        let flow = "states.review = { ask = 'ann@example.com', expires = '2d' }\n[[rules]]\non = 'expire'\nto = 'rejected'";
        let office = Setup::workflow(flow).people("email\nann@example.com\nbob@example.com\n").database(database).open().await;
        let first = office.turn([large_request()]).await;
        let away = compose("ann@example.com", "Holiday", "away until 2099-01-01, delegate bob@example.com");
        let sent = office.turn(burst(&first.one_to(SAM)).chain([away])).await;

        let ask = sent.to("bob").into_iter().find(|mail| mail.has(Template::Changed)).expect("Ann's delegate is asked");
        assert!((1..=105).all(|number| ask.text.contains(&format!("shaft-{number}.dwg"))), "{ask:?}");
        assert_eq!(sent.iter().filter(|mail| mail.to != SAM && mail.text.contains("shaft-1.dwg")).count(), 1, "{sent:?}");
        let written = office.tasks().await.iter().filter(|task| task.name == "request").count();
        assert_eq!(written, 3, "one for the request, one for the first change, and one for all the others");
        let expiry = office.only_item().await.open_ask().unwrap().expires_at;
        assert_eq!(expiry, Some(office.clock.now() + std::time::Duration::from_secs(2 * 86_400)));

        office.turn([reply(&first.one_to("ann"), "Approved")]).await;
        assert_eq!(office.only_item().await.state, "review", "she has not seen the files");
        office.turn([reply(&ask, "Approved")]).await;
        assert_eq!(office.only_item().await.state, "approved");
    }
}

#[tokio::test]
async fn a_submitter_who_is_asked_can_answer_the_last_confirmation() {
    for more in ["", ", quiet = '10m'"] {
        let office = Office::with_workflow(&format!("states.review = {{ ask = 'submitter'{more} }}")).await;
        let first = office.turn([large_request()]).await.to(SAM).remove(0);
        let sent = office.turn(burst(&first)).await.to(SAM);
        let last = sent.iter().find(|mail| mail.has(Title::ChangeTaken) && mail.text.contains("shaft-105.dwg"));
        office.turn([reply(last.unwrap(), "Approved")]).await;
        assert_eq!(office.only_item().await.state, "approved", "{more}");
    }
}

#[tokio::test]
async fn a_comment_with_a_file_behind_a_burst_goes_to_those_who_are_about_to_be_asked() {
    let office = Office::with_workflow("states.review = { ask = ['ann@example.com', 'bob@example.com'] }").await;
    let first = office.turn([large_request()]).await;
    let comment = reply(&first.one_to("bob"), "Comment: See my sketch.").file("sketch.pdf", "A line");
    let sent = office.turn(burst(&first.one_to(SAM)).chain([comment])).await;
    let told = sent.iter().filter(|mail| mail.text.contains("See my sketch.")).map(|mail| mail.to.as_str());
    assert_eq!(BTreeSet::from_iter(told), ["ann@example.com", "bob@example.com"].into(), "{sent:?}");
}

#[tokio::test]
async fn the_ask_says_that_the_item_has_changed_although_a_script_changes_it_once_more() {
    let flow = "fields.stage = { type = 'text' }\nstates.review = { ask = 'ann@example.com' }
        [[rules]]\non = 'receive'\ndo = 'set(\"stage\", \"late\")'";
    let office = Office::with_workflow(flow).await;
    let receipt = office.turn([large_request()]).await.one_to(SAM);
    let sent = office.turn(burst(&receipt).chain([reply(&receipt, "That is all.")])).await;
    assert_eq!(office.only_item().await.fields["stage"].to_string(), "late");
    sent.one_to("ann").tells(Template::Changed);
}

#[tokio::test]
async fn an_ask_does_not_wait_behind_a_deadline_that_waits_for_a_mailbox() {
    let flow = "deadline = { after = '1d', to = 'rejected' }\nstates.review = { ask = 'ann@example.com' }";
    let office = Office::with_workflow(flow).await;
    let receipt = office.turn([large_request()]).await.one_to(SAM);
    office.clock.advance(std::time::Duration::from_secs(2 * 86_400));
    let (mut inputs, trust) = (Vec::new(), office.gateway.site().incoming[0].trust.clone());
    for mail in burst(&receipt) {
        inputs.push(Input::Mail(Box::new(office.gateway.read(Vec::from(mail).into(), &trust, None).await)));
    }
    inputs.push(Input::Wake { item: ItemId(1), mail_read_until: Timestamp::MIN });
    office.gateway.apply(inputs).await.unwrap();
    let names_the_last = |work: &Work| matches!(work, Work::Send(letter) if letter.text.contains("shaft-105.dwg"));
    assert!(office.tasks().await.iter().any(|task| task.name == "request" && names_the_last(&task.work)));
}

#[tokio::test]
async fn a_first_ask_whose_state_has_lost_its_quiet_time_does_not_say_that_the_item_has_changed() {
    let office = Office::with_workflow("states.review = { ask = 'ann@example.com', quiet = '10m' }").await;
    office.submit("Please.").await;
    office.edit("workflows/flow.toml", ", quiet = '10m'", "");
    office.reload();
    office.order(Order::Upgrade { item: ItemId(1), states: Vec::new() }).await;
    assert!(!office.advance("11m").await.one_to("ann").has(Template::Changed));
}
