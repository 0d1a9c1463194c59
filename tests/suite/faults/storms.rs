//! Mail that answers mail dies out, and nobody can make the gateway flood a bystander.

use crate::office::{ADMIN, DESK, Draft, Office, Pile, SAM, Sent, Setup, compose, reply};

const CAP: usize = 20;
const ROBOT: &str = "robot@example.com";
const THANKS: &str = "Thank you for your message. We will look into it.";

fn asking(person: &str) -> Setup {
    Setup::workflow(&format!("states.review.ask = \"{person}\""))
}

fn open_to_anyone(setup: Setup) -> Setup {
    setup.edit("routeslip.toml", r#"submitters = ["*@example.com"]"#, r#"submitters = ["anyone"]"#)
}

/// Lets the robot answer all of its mail, with time for each digest to close. Gives how many mails it got.
async fn until_silence(office: &Office, first: Draft, robot: &str, answer: impl Fn(&Sent) -> Draft) -> usize {
    let (mut mails, mut count) = (office.turn([first]).await.to(robot), 0);
    loop {
        for wait in ["2m", "2h", "2d"] {
            if mails.is_empty() {
                mails = office.advance(wait).await.to(robot);
            }
        }
        count += mails.len();
        if mails.is_empty() {
            return count;
        }
        assert!(count <= 2 * CAP, "it does not die out: {mails:?}");
        mails = office.turn(mails.iter().map(&answer)).await.to(robot);
    }
}

/// As a submitter, as an approver and as the admin.
async fn in_each_role(most: usize, answer: impl Fn(&Sent) -> Draft) {
    for (asked, from, robot) in
        [("ann@example.com", ROBOT, ROBOT), (ROBOT, SAM, ROBOT), (SAM, "stranger@example.org", ADMIN)]
    {
        let office = asking(asked).open().await;
        let count = until_silence(&office, compose(from, "A request", "Please."), robot, &answer).await;
        assert!((1..=most).contains(&count), "{robot} got {count} mails when {asked} was asked");
        let items = office.items().await;
        assert!(items.len() <= 1 && items.iter().all(|item| item.state == "review"), "{items:?}");
    }
}

#[tokio::test]
async fn a_robot_that_says_what_it_is_gets_no_reply() {
    for mark in ["auto-replied", "auto-generated"] {
        in_each_role(1, |mail| reply(mail, THANKS).header("Auto-Submitted", mark)).await;
    }
}

#[tokio::test]
async fn a_robot_that_passes_for_a_person_runs_into_the_cap() {
    in_each_role(CAP + 2, |mail| reply(mail, "Noted, with thanks.")).await;
    in_each_role(CAP + 2, |mail| reply(mail, "Noted, with thanks.").unproven()).await;
}

#[tokio::test]
async fn a_robot_that_writes_a_new_request_each_time_gets_the_cap_and_a_digest_an_hour() {
    let office = asking("ann@example.com").open().await;
    let request = || compose(ROBOT, "Shelves", "Please.");
    assert_eq!(office.turn([request()]).await.to(ROBOT).len(), 1);
    for _ in 1..CAP {
        assert_eq!(office.turn([request()]).await.to(ROBOT).len(), 1);
    }
    assert_eq!(office.turn([request()]).await.to(ROBOT).len(), 0);
    assert_eq!(office.advance("59m").await.to(ROBOT).len(), 0);
    office.advance("2m").await.one_to(ROBOT).says("1 update");
}

#[tokio::test]
async fn an_admin_whose_robot_writes_a_new_mail_for_each_alert_is_not_alerted_for_ever() {
    let only_sam = || asking(SAM).edit("routeslip.toml", "*@example.com", SAM).open();
    let first = || compose("stranger@example.org", "A request", "Please.");
    let receipt = |_: &Sent| compose(ADMIN, "Your ticket", "Noted, with thanks.");
    assert_eq!(until_silence(&only_sam().await, first(), ADMIN, receipt).await, CAP + 1);
    let marked = |mail: &Sent| receipt(mail).header("Auto-Submitted", "auto-generated");
    assert_eq!(until_silence(&only_sam().await, first(), ADMIN, marked).await, 1);
}

#[tokio::test]
async fn two_gateways_that_ask_and_alert_each_other_fall_silent() {
    const OTHER: &str = "other@example.com";
    let gateway = |own: &str, other: &str| {
        open_to_anyone(asking(other)).edit("routeslip.toml", DESK, own).edit("routeslip.toml", ADMIN, other).open()
    };
    // A relay may drop every header that marks mail as automatic.
    let relays: [fn(Sent) -> Vec<u8>; 2] =
        [|mail| mail.raw, |mail| compose(&mail.from, &mail.subject, &mail.text).to(&mail.to).into()];
    for relay in relays {
        let offices = [(gateway(DESK, OTHER).await, OTHER), (gateway(OTHER, DESK).await, DESK)];
        offices[0].0.deliver([compose(SAM, "A request", "Please."), compose(OTHER, "Forged", "Please.").unproven()]);
        let mut crossings = Vec::new();
        for round in 0..12 {
            let (office, peer) = &offices[round % 2];
            let mails = [office.run().await.to(peer), office.advance("2h").await.to(peer)].concat();
            crossings.push(mails.len());
            offices[1 - round % 2].0.deliver(mails.into_iter().map(relay));
        }
        assert!(crossings[0] > 0 && crossings.ends_with(&[0; 6]), "mails in each round: {crossings:?}");
    }
}

/// Two hundred forged mails in two waves, and all that is sent in that hour and in the days after it.
async fn flood(setup: Setup, forge: impl Fn(usize) -> String) -> (Office, Pile, Pile) {
    let (office, mut at_once, mut later) = (setup.open().await, Pile::default(), Pile::default());
    for wave in [0..100, 100..200] {
        let forged = wave.map(|number| compose(&forge(number), &format!("Offer {number}"), "Buy now.").unproven());
        at_once.0.extend(office.turn(forged).await.0);
        at_once.0.extend(office.advance("20m").await.0);
    }
    for wait in ["1h", "1h", "3d"] {
        later.0.extend(office.advance(wait).await.0);
    }
    (office, at_once, later)
}

/// Three people. One is written in changing case, and one with a tag that changes and leads to the same mailbox.
fn victim(number: usize) -> String {
    match number % 4 {
        0 => "vera@example.com".into(),
        1 => "VERA@Example.com".into(),
        2 => format!("vic+{number}@example.com"),
        _ => "val@example.com".into(),
    }
}

fn to_victims(pile: &Pile) -> [usize; 3] {
    ["vera", "vic", "val"].map(|name| pile.iter().filter(|mail| mail.to.starts_with(name)).count())
}

#[tokio::test]
async fn a_flood_under_other_peoples_names_asks_each_to_confirm_up_to_the_cap() {
    let (office, at_once, later) = flood(asking("ann@example.com"), victim).await;
    assert_eq!((to_victims(&at_once), to_victims(&later)), ([CAP; 3], [0; 3]));
    assert_eq!((at_once.to(ADMIN).len(), at_once.to("ann").len(), later.len()), (2, 0, 0));
    assert_eq!(office.gateway.store().overview().await.unwrap().held, 200);
}

#[tokio::test]
async fn a_flood_on_an_open_folder_acknowledges_up_to_the_cap_and_the_rest_in_one_digest() {
    let (office, at_once, later) = flood(open_to_anyone(asking("ann@example.com")), victim).await;
    assert_eq!((to_victims(&at_once), to_victims(&later)), ([CAP; 3], [1; 3]));
    assert_eq!(office.items().await.len(), 200);
}

#[tokio::test]
async fn a_flood_under_the_names_of_strangers_mails_none_of_them() {
    let (_, at_once, later) = flood(asking("ann@example.com"), |number| format!("v{number}@example.org")).await;
    assert_eq!((at_once.recipients(), later.len()), (vec!["ops"; 2], 0));
}
