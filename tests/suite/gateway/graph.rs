//! A whole site on the stand-in for Microsoft Graph, which replaces our Message-ID and strips our headers.

use routeslip::model::message::Holding;

use super::*;
use crate::lab::graph::{GraphStandIn, error};
use crate::office::{DESK, Pile, SAM, Sent, reply};

fn on(graph: &GraphStandIn, setup: Setup) -> Setup {
    setup.imap(&graph.settings(DESK)).smtp(&graph.settings(DESK)).real_time()
}

/// Delivers the mails, runs the gateway, and gives what it sent.
async fn turn(office: &Office, graph: &GraphStandIn, mails: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Pile {
    mails.into_iter().for_each(|mail| drop(graph.deliver(DESK, mail)));
    office.run().await;
    graph.tenant().sent.drain(..).map(|letter| Sent::parse(letter.raw)).collect()
}

const NOTHING: [Draft; 0] = [];

on_both_databases! {
    async fn a_request_with_a_large_file_is_approved_by_a_reply_in_junk(database) {
        let graph = GraphStandIn::start();
        let office = on(&graph, asking_ann()).incoming("move_to = 'Done'").database(database).open().await;
        let drawing: Vec<u8> = (0..3_500_000).map(|_| fastrand::u8(..)).collect();
        let ask = turn(&office, &graph, [compose(SAM, "Gearbox", "Please.").file("gear.dwg", &drawing)]).await.one_to("ann");
        assert!(ask.files == [("gear.dwg".to_owned(), drawing)] && ask.header("Auto-Submitted").is_none());

        // The reply quotes nothing, so only References can place it.
        let answer = reply(&Sent { text: String::new(), subject: "Gearbox".into(), ..ask }, "Approved");
        graph.tenant().mailbox(DESK).put("Junk Email", std::time::SystemTime::now(), answer.into());
        turn(&office, &graph, NOTHING).await.one_to("sam").says("approved");
        assert_eq!(graph.tenant().mailbox(DESK).mails("Done").len(), 1);
    }
}

#[tokio::test]
async fn a_file_that_graph_does_not_take_is_named_in_the_ask() {
    let graph = GraphStandIn::start();
    graph.tenant().denied = vec!["Mail.ReadWrite"];
    let office = on(&graph, asking_ann()).open().await;
    let request = compose(SAM, "Gearbox", "Please.").file("gear.dwg", vec![7; 3_500_000]).file("note.pdf", "%PDF");
    let ask = turn(&office, &graph, [request]).await.one_to("ann");
    assert_eq!(ask.says("gear.dwg").files, [("note.pdf".to_owned(), b"%PDF".to_vec())]);
}

#[tokio::test]
async fn our_own_mail_is_known_without_its_headers_and_a_persons_from_our_mailbox_is_not_taken_for_it() {
    let graph = GraphStandIn::start();
    let office = on(&graph, Setup::workflow("states.review.ask = 'ann@example.com'")).open().await;
    let sent = turn(&office, &graph, [compose(SAM, "Chairs", "Please.")]).await;
    // As when an approver's address is a list that the gateway is on.
    assert!(turn(&office, &graph, sent.iter().map(|mail| mail.raw.clone())).await.is_empty());
    assert_eq!((office.items().await.len(), office.held().await.len()), (1, 0));

    turn(&office, &graph, [compose(DESK, "Desks", "Please.").header("Reply-To", DESK)]).await;
    assert_eq!(office.items().await.len() + office.held().await.len(), 2);
}

#[tokio::test]
async fn an_exchange_with_a_robot_ends_although_nothing_is_marked_as_automatic() {
    for robot in [SAM, "ann@example.com"] {
        let graph = GraphStandIn::start();
        let office = on(&graph, Setup::workflow("states.review.ask = 'ann@example.com'")).open().await;
        let mut mails = turn(&office, &graph, [compose(SAM, "Chairs", "Please.")]).await.to(robot);
        for _ in 0..25 {
            let answers = mails.iter().map(|mail| reply(mail, "Noted, with thanks."));
            mails = turn(&office, &graph, answers).await.to(robot);
        }
        assert!(mails.is_empty() && office.only_item().await.state == "review", "{mails:?}");
    }
}

#[tokio::test]
async fn mail_that_graph_cannot_convert_is_held_and_can_be_released_once_it_can() {
    let graph = GraphStandIn::start();
    let office = on(&graph, asking_ann()).open().await;
    graph.refuse("$value", 1, error(500, "ErrorMimeContentConversionFailed"));
    turn(&office, &graph, requests(0..1)).await;
    let held = office.held().await;
    assert_eq!((held.len(), &*held[0].subject), (1, "0"));
    office.cli(&["held", "release", &held[0].id.0.to_string()]);
    assert_taken_once(&office, 1).await;
}

#[tokio::test]
async fn a_site_moves_from_imap_to_graph_and_no_mail_is_lost_or_doubled() {
    let (lab, (user, keys), graph) = (Lab::shared(), mailbox(Lab::shared().ports.imap), GraphStandIn::start());
    let office = asking_ann().imap(&keys).real_time().open().await;
    let mails: Vec<_> = bytes(requests(0..3)).collect();
    lab.load(&user, &mails[..2]);
    let ask = office.run().await.to("ann").remove(0);

    // Exchange builds each mail's MIME anew for Graph: with other headers, and maybe with other text.
    let rebuilt = [b"Thread-Index: AQHZ\r\n", &mails[0][..]].concat();
    let reworded = String::from_utf8_lossy(&mails[1]).replace("Please.", "Please .").into_bytes();
    for mail in [rebuilt, reworded, mails[2].clone(), reply(&ask, "Approved").into()] {
        graph.deliver(DESK, mail);
    }
    office.edit("routeslip.toml", &keys, &graph.settings(DESK));
    office.reload();
    office.run().await;
    let states: Vec<_> = office.items().await.iter().map(|item| format!("{} {}", item.subject, item.state)).collect();
    assert_eq!(BTreeSet::from_iter(states.iter().map(String::as_str)), ["0 approved", "1 review", "2 review"].into());
    assert_eq!((states.len(), office.held().await.len()), (3, 1));
    assert!(office.cli(&["held", "list", "--json"]).contains(&routeslip::wording::english(Holding::MayBeCopy)));
}
