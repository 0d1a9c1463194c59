//! Reading a mailbox of a Dovecot that behaves.

use super::*;
use crate::lab::proxy::{Fault, Proxy, Side};

const NONE: [&str; 0] = [];

fn setting() -> (&'static Lab, String) {
    (Lab::shared(), Lab::shared().user("desk"))
}

fn moving(port: u16, user: &str, to: &str) -> Reader {
    Reader::new(Incoming { move_to: Some(to.into()), ..inbox(port, user) })
}

fn subjects_in(user: &str, mailbox: &str) -> Vec<String> {
    Lab::shared().mails(user, mailbox).into_iter().map(subject).collect()
}

#[tokio::test]
async fn mail_comes_unchanged_over_each_kind_of_connection_and_is_never_marked_as_seen() {
    let (lab, user) = setting();
    let raw = b"Subject: \xe4\r\n\r\n{5}\r\n)\r\nr3 OK\r\n\xff\r\n";
    lab.load(&user, [raw]);
    for (port, tls) in [(lab.ports.imaps, Tls::Implicit), (lab.ports.imap, Tls::StartTls), (lab.ports.imap, Tls::None)]
    {
        let mut reader = Reader::new(incoming(Endpoint::Server(server(port, tls, Some(&user)).into())));
        let mails = reader.drain().await;
        assert_eq!((&*mails[0].raw, mails[0].rescan, mails.len()), (&raw[..], false, 1), "{tls:?}");
        reader.source.close().await;
    }
    assert!(!lab.files(&user, "INBOX")[0].to_str().unwrap().ends_with('S'));
}

#[tokio::test]
async fn each_mail_is_taken_once_across_restarts_whatever_its_flags() {
    let (lab, user) = setting();
    let mut reader = Reader::new(inbox(lab.ports.imap, &user));
    assert_eq!(reader.take().await, NONE);
    lab.load(&user, ["a", "b"].map(mail));
    lab.imap(&user, &["STORE 1 +FLAGS (\\Seen)"]);
    assert_eq!(reader.take().await, ["a", "b"]);
    assert_eq!(reader.take().await, NONE);
    reader.restart();
    assert_eq!(reader.take().await, NONE);
    lab.load(&user, [mail("c")]);
    assert_eq!(reader.take().await, ["c"]);
}

#[tokio::test]
async fn since_goes_by_arrival_is_fixed_at_the_first_poll_and_outlives_a_renumbering() {
    let (lab, user) = setting();
    lab.load_arrived(&user, days_ago(3), [mail("old\r\nDate: Mon, 1 Jan 2046 09:00:00 +0000")]);
    lab.load(&user, [mail("recent\r\nDate: Mon, 1 Jan 1996 09:00:00 +0000")]);
    let mut reader = Reader::new(Incoming { since: Since::Last(DAY), ..inbox(lab.ports.imap, &user) });
    assert_eq!(reader.take().await, ["recent"]);

    reader.now += DAY * 30;
    reader.restart();
    lab.renumber(&user);
    let again = reader.drain().await;
    assert_eq!((subjects(&again), again[0].rescan), (vec!["recent".to_owned()], true));

    lab.load_arrived(&user, days_ago(3), [mail("dragged in from Junk")]);
    let new = reader.drain().await;
    assert_eq!((subjects(&new), new[0].rescan), (vec!["dragged in from Junk".to_owned()], false));
}

#[tokio::test]
async fn a_long_past_is_searched_and_not_listed() {
    let (lab, user) = setting();
    lab.load_arrived(&user, days_ago(9), (0..9000).map(mail));
    lab.load(&user, [mail("recent")]);
    let proxy = Proxy::to(lab.ports.imap);
    let mut reader = Reader::new(Incoming { since: Since::Last(DAY), ..inbox(proxy.port(), &user) });
    assert_eq!(reader.take().await, ["recent"]);
    assert!(!proxy.heard().contains("FETCH 1:"), "{}", proxy.heard());
}

#[tokio::test]
async fn a_large_mailbox_takes_a_round_trip_for_each_batch() {
    let (lab, user) = setting();
    lab.load(&user, (0..9000).map(mail));
    let proxy = Proxy::to(lab.ports.imap);
    assert_eq!(Reader::new(inbox(proxy.port(), &user)).take().await, numbers(0..9000));
    let (batches, logging_in_and_listing) = (9000 / PLENTY.mails + 1, 9);
    assert!(proxy.round_trips() <= batches + logging_in_and_listing, "{}", proxy.heard());
}

#[tokio::test]
async fn a_gap_of_a_billion_uids_is_crossed_in_a_few_steps() {
    let (lab, user) = setting();
    lab.load(&user, ["first", "last"].map(mail));
    lab.number(&user, 7, &[1, 1_000_000_000]);
    let proxy = Proxy::to(lab.ports.imap);
    let mails = Reader::new(inbox(proxy.port(), &user)).drain().await;
    assert_eq!(
        (subjects(&mails), mails[1].locator.as_str()),
        (vec!["first".into(), "last".into()], "uid/7/1000000000")
    );
    assert!(proxy.round_trips() < 25, "{}", proxy.heard());
}

#[tokio::test]
async fn a_cursor_of_another_mailbox_skips_nothing() {
    let (lab, user) = setting();
    let other = lab.user("desk");
    lab.load(&user, ["a", "b"].map(mail));
    lab.load(&other, [mail("c")]);
    let mut reader = Reader::new(inbox(lab.ports.imap, &user));
    reader.drain().await;
    reader.incoming = inbox(lab.ports.imap, &other);
    reader.restart();
    assert_eq!(reader.take().await, ["c"]);
}

#[tokio::test]
async fn of_oversized_mail_only_the_headers_come_and_it_stays_until_it_is_asked_for() {
    let (lab, user) = setting();
    lab.load(&user, [mail("before"), oversized("huge"), mail("after")]);
    let mut reader = moving(lab.ports.imap, &user, "Done");
    let mails = reader.drain().await;
    assert_eq!(subjects(&mails), ["before", "huge", "after"]);
    assert_eq!(&*mails[1].raw, b"From: sam@example.com\r\nSubject: huge\r\n\r\n");
    assert_eq!(subjects_in(&user, "INBOX"), ["huge"]);

    let left = mails[1].left.clone().unwrap();
    assert!(routeslip::wording::english(left.reason.clone()).contains("the size limit is 100000"), "{left:?}");
    reader.restart();
    assert_eq!(*reader.source.fetch_again(&left.locator).await.unwrap().unwrap(), oversized("huge"));
    assert_eq!(reader.source.fetch_again(&mails[0].locator).await, Ok(None));
}

#[tokio::test]
async fn mail_is_moved_only_after_its_commit_and_also_after_a_crash() {
    let (lab, user) = setting();
    lab.load_arrived(&user, days_ago(3), [mail("old")]);
    lab.load(&user, ["a", "b", "c"].map(mail));
    let mut reader = moving(lab.ports.imap, &user, "Geprüft & \"gut\"");
    reader.incoming.since = Since::Last(DAY);
    reader.restart();
    reader.commit_next(Bound { mails: 2, ..PLENTY }).await;
    assert_eq!(subjects_in(&user, "INBOX").len(), 4);

    reader.restart();
    reader.source.acknowledge(&reader.cursor()).await.unwrap();
    assert_eq!(subjects_in(&user, "INBOX"), ["old", "c"]);
    assert_eq!(reader.take().await, ["c"]);
    assert_eq!(subjects_in(&user, "Gepr&APw-ft &- \"gut\""), ["a", "b", "c"]);
}

#[tokio::test]
async fn without_move_it_copies_and_expunges_only_its_own_mail() {
    let (lab, user) = setting();
    lab.load(&user, ["ours", "theirs"].map(mail));
    lab.imap(&user, &["STORE 2 +FLAGS (\\Deleted)"]);
    let proxy = Proxy::to(lab.ports.imap);
    proxy.always(Side::Server, " MOVE ", Fault::Rewrite(" "));
    let mut reader = moving(proxy.port(), &user, "Done");
    reader.commit_next(Bound { mails: 1, ..PLENTY }).await;
    reader.source.acknowledge(&reader.cursor()).await.unwrap();
    assert_eq!([subjects_in(&user, "INBOX"), subjects_in(&user, "Done")], [["theirs"], ["ours"]]);
    assert!(!proxy.heard().contains("MOVE"));
}

#[tokio::test]
async fn numbers_from_before_a_renumbering_move_nothing() {
    let (lab, user) = setting();
    lab.load(&user, [mail("taken")]);
    let mut reader = moving(lab.ports.imap, &user, "Done");
    reader.commit_next(PLENTY).await;
    reader.restart();
    lab.load_arrived(&user, days_ago(1), [mail("not taken")]);
    lab.renumber(&user);
    reader.source.acknowledge(&reader.cursor()).await.unwrap();
    assert_eq!(subjects_in(&user, "INBOX").len(), 2);
    assert_eq!(reader.take().await.len(), 2);
    assert_eq!(subjects_in(&user, "INBOX"), NONE);
}

#[tokio::test]
async fn uids_that_start_again_under_the_same_uidvalidity_are_a_renumbering() {
    let (lab, user) = setting();
    lab.load(&user, ["a", "b"].map(mail));
    lab.number(&user, 14, &[2, 50]);
    let mut reader = moving(lab.ports.imap, &user, "Done");
    reader.commit_next(PLENTY).await;

    // Another user's mailbox stands in for the one that was put back, since Dovecot may still hold the first open.
    let (stored, old_user, user) = (reader.stored, user, lab.user("desk"));
    lab.load(&user, ["a", "b", "c"].map(mail));
    lab.number(&user, 14, &[1, 2, 3]);
    let mut reader = Reader { stored: stored.replace(&old_user, &user), ..moving(lab.ports.imap, &user, "Done") };
    let again = reader.drain().await;
    assert_eq!((subjects(&again), again[0].rescan), (["a", "b", "c"].map(String::from).into(), true));
    assert_eq!(reader.take().await, NONE);
    assert_eq!(subjects_in(&user, "INBOX"), NONE);
}

#[tokio::test]
async fn a_cursor_that_another_node_has_moved_on_is_no_renumbering() {
    let (lab, user) = setting();
    lab.load(&user, [mail("a")]);
    let [mut first, mut second] = [(); 2].map(|()| Reader::new(inbox(lab.ports.imap, &user)));
    first.drain().await;
    lab.load(&user, [mail("b")]);
    second.stored = first.stored.clone();
    assert_eq!(second.take().await, ["b"]);
    first.stored = second.stored.clone();
    assert_eq!(first.take().await, NONE);
}

#[tokio::test]
async fn a_restored_backup_goes_through_what_was_moved_since_and_not_through_the_archive() {
    let (lab, user) = setting();
    lab.load(&user, [mail("archived by hand")]);
    lab.imap(&user, &["CREATE Done", "MOVE 1 Done"]);
    lab.load(&user, [mail("in the backup")]);
    let mut reader = moving(lab.ports.imap, &user, "Done");
    reader.drain().await;
    reader.drain().await;
    let backup = reader.stored.clone();
    lab.load(&user, ["a", "b"].map(mail));
    reader.drain().await;
    lab.load(&user, [mail("c")]);

    reader.restore(&backup);
    let first = reader.commit_next(Bound { mails: 1, ..PLENTY }).await;
    assert_eq!((subjects(&first), first[0].rescan), (vec!["a".to_owned()], true));
    reader.restart();
    assert_eq!(reader.take().await, ["b", "c"]);
    assert_eq!(reader.take().await, NONE);
    assert_eq!(subjects_in(&user, "Done").len(), 5);
}

#[tokio::test]
async fn idle_wakes_for_mail_that_comes_during_the_wait_or_just_before_it() {
    let (lab, user) = setting();
    let proxy = Proxy::to(lab.ports.imap);
    let mut reader = Reader::new(inbox(proxy.port(), &user));
    reader.drain().await;
    lab.load(&user, [mail("before")]);
    assert_eq!(reader.take_when_woken().await, ["before"]);

    // A cancelled wait costs no connection once the server has accepted IDLE. A wait that runs out sees to that.
    promptly(reader.source.wait(Duration::from_millis(50))).await;
    assert!(tokio::time::timeout(Duration::from_millis(300), reader.source.wait(FOR_EVER)).await.is_err());
    lab.send("sam@example.com", &user, &mail("during"));
    assert_eq!(reader.take_when_woken().await, ["during"]);
    assert_eq!(proxy.connections(), 1);
}

#[tokio::test]
async fn mail_that_was_announced_during_a_fetch_ends_the_next_wait() {
    let (lab, user) = setting();
    lab.load(&user, [mail("a")]);
    let proxy = Proxy::to(lab.ports.imap);
    let mut reader = Reader::new(inbox(proxy.port(), &user));
    let batch = reader.list(PLENTY).await.unwrap();
    proxy.once(Side::Server, "* 1 FETCH", Fault::Rewrite("* 2 EXISTS\r\n* 1 FETCH"));
    reader.commit(batch).await.unwrap();
    promptly(reader.source.wait(FOR_EVER)).await;
}

#[tokio::test]
async fn a_wait_ends_on_time_although_the_server_keeps_talking() {
    let (lab, user) = setting();
    let mut reader = Reader::new(inbox(lab.ports.imap, &user));
    reader.drain().await;
    promptly(reader.source.wait(Duration::from_millis(2500))).await;
    lab.load(&user, [mail("a")]);
    assert_eq!(reader.take().await, ["a"]);
}
