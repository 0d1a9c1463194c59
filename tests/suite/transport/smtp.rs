//! Sending to a real Postfix.

use super::*;
use crate::lab::proxy::Fault::{Answer, Cut, Rewrite, Stall};
use crate::lab::proxy::Proxy;
use crate::lab::proxy::Side::{Client, Server};
use crate::lab::{free_port, until};

fn smtp(server: routeslip::site::Server) -> Sender {
    sender(Endpoint::Server(server.into()), &logins())
}

fn setting() -> (Address, Proxy, Sender) {
    let proxy = Proxy::to(Lab::shared().ports.smtp);
    let sender = smtp(server(proxy.port(), Tls::None, None));
    (address(&Lab::shared().user("ann")), proxy, sender)
}

fn without_pipelining(proxy: &Proxy) {
    proxy.always(Server, "PIPELINING", Rewrite("X"));
}

/// The subjects of a user's mail, sorted, once there are `count` of them.
fn received(user: &Address, count: usize) -> Vec<String> {
    let mut subjects: Vec<String> =
        Lab::shared().wait_for_mail(user.as_str(), count).into_iter().map(subject).collect();
    subjects.sort();
    subjects
}

/// Sends mail number 0, 1, … to these people, each time naming the next.
async fn send_run(sender: &mut Sender, people: &[Address]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for (index, to) in people.iter().enumerate() {
        outcomes.push(promptly(sender.send(to, &mail(index), people.get(index + 1))).await);
    }
    outcomes
}

fn kind(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Done(_) => "done",
        Outcome::Retry { .. } => "retry",
        Outcome::Postponed { .. } => "postponed",
        Outcome::Failed(_) => "failed",
    }
}

#[tokio::test]
async fn mail_arrives_whole_over_each_kind_of_connection() {
    let (ports, user) = (Lab::shared().ports, Some("desk@example.com"));
    let body = format!(".\r\n..two\r\n{}end\r\n", "A long mail.\r\n".repeat(200_000));
    for server in [
        server(ports.smtps, Tls::Implicit, user),
        server(ports.smtp, Tls::StartTls, user),
        server(ports.smtp, Tls::None, None),
    ] {
        let to = Lab::shared().user("ann");
        let outcome = smtp(server).send(&address(&to), format!("Subject: x\r\n\r\n{body}").as_bytes(), None).await;
        assert!(
            matches!(&outcome, Outcome::Done(reply) if reply.as_str().unwrap().contains("queued as")),
            "{outcome:?}"
        );
        assert!(Lab::shared().wait_for_mail(&to, 1)[0].ends_with(format!("\n\n{}", body.replace('\r', "")).as_bytes()));
    }
}

#[tokio::test]
async fn a_mail_in_a_run_takes_one_round_trip_and_four_without_pipelining() {
    for (pipelining, expected) in [(true, 1 + 9), (false, 4 * 9)] {
        let (to, proxy, mut sender) = setting();
        if !pipelining {
            without_pipelining(&proxy);
        }
        proxy.delay(Duration::from_millis(20));
        sender.connect().await.unwrap();
        let before = proxy.round_trips();
        send_run(&mut sender, &vec![to.clone(); 9]).await.into_iter().for_each(assert_sent);
        assert_eq!((proxy.round_trips() - before, proxy.connections()), (expected, 1));
        sender.close().await;
        until("QUIT was heard", || proxy.heard().ends_with("QUIT\r\n"));
        assert_eq!(received(&to, 9), numbers(0..9));
    }
}

#[tokio::test]
async fn each_refusal_falls_on_its_own_mail_and_the_connection_goes_on() {
    for pipelining in [true, false] {
        let (to, proxy, mut sender) = setting();
        if !pipelining {
            without_pipelining(&proxy);
        }
        let others = ["unknown@example.com", "later@example.com", "limit@example.com", "ann@elsewhere.example"];
        let people: Vec<Address> = others.into_iter().flat_map(|other| [address(other), to.clone()]).collect();
        let outcomes = send_run(&mut sender, &people).await;
        let expected = ["failed", "done", "retry", "done", "postponed", "done", "failed", "done"];
        assert_eq!(outcomes.iter().map(kind).collect::<Vec<_>>(), expected, "{outcomes:?}");
        assert!(matches!(&outcomes[0], Outcome::Failed(error) if error.starts_with("550 5.1.1")));
        assert_eq!((received(&to, 4), proxy.connections()), (["1", "3", "5", "7"].map(String::from).into(), 1));
    }
}

#[tokio::test]
async fn a_long_row_of_refusals_does_not_run_into_the_servers_error_limit() {
    let (to, _proxy, mut sender) = setting();
    let outcomes = send_run(&mut sender, &[vec![address("unknown@example.com"); 30], vec![to]].concat()).await;
    assert_eq!(outcomes.iter().map(kind).collect::<Vec<_>>(), [vec!["failed"; 30], vec!["done"]].concat());
}

#[tokio::test]
async fn a_refusal_of_the_content_leaves_the_next_mail_on_its_way() {
    let (to, proxy, mut sender) = setting();
    proxy.once(Server, "250 2.0.0 Ok: queued", Rewrite("451 4.3.0 Not now"));
    let outcomes = send_run(&mut sender, &[to.clone(), to]).await;
    assert_eq!((outcomes.iter().map(kind).collect::<Vec<_>>(), proxy.connections()), (vec!["retry", "done"], 1));
}

#[tokio::test]
async fn a_wrong_guess_of_the_next_recipient_sends_that_person_nothing() {
    let (to, _proxy, mut sender) = setting();
    let guessed = address(&Lab::shared().user("bob"));
    assert_sent(sender.send(&to, &mail(0), Some(&guessed)).await);
    assert_sent(sender.send(&to, &mail(1), Some(&guessed)).await);
    sender.close().await;
    assert_sent(sender.send(&guessed, &mail("the only one"), None).await);
    assert_eq!((received(&to, 2), received(&guessed, 1)), (numbers(0..2), vec!["the only one".to_owned()]));
}

#[tokio::test]
async fn a_stale_connection_is_replaced_without_costing_an_attempt() {
    let (to, proxy, mut sender) = setting();
    assert_sent(sender.send(&to, &mail(0), None).await);
    proxy.cut();
    assert_sent(sender.send(&to, &mail(1), None).await);
    proxy.once(Server, "250 2.1.0 Ok", Rewrite("421 4.4.2 Idle for too long"));
    assert_sent(sender.send(&to, &mail(2), None).await);
    assert_eq!((received(&to, 3), proxy.connections()), (numbers(0..3), 3));
}

#[tokio::test]
async fn a_connection_that_is_cut_or_stalls_at_any_step_never_counts_as_sent() {
    let steps = [
        (Server, "220 ", "postponed"),
        (Client, "EHLO", "postponed"),
        (Client, "MAIL FROM", "postponed"),
        (Server, "250 2.1.5", "retry"),
        (Server, "354 ", "retry"),
        (Client, "Please.", "retry"),
        (Server, "250 2.0.0", "retry"),
    ];
    let cases = steps.into_iter().flat_map(|(side, words, expected)| {
        [Cut, Stall].map(|fault| async move {
            let (to, proxy, sender) = setting();
            // The steps before the fault have to succeed within it, while Postfix starts a process for each case.
            let patience = Duration::from_secs(5);
            let mut sender = sender.with_patience(patience);
            proxy.once(side, words, fault.clone());
            // Giving up on a silent server can take several times as long.
            let outcome = tokio::time::timeout(12 * patience, sender.send(&to, &mail(0), None)).await.unwrap();
            assert_eq!(kind(&outcome), expected, "{fault:?} at {words:?}: {outcome:?}");
            assert_sent(sender.with_patience(FOR_EVER).send(&to, &mail(0), None).await);
        })
    });
    futures_util::future::join_all(cases).await;
}

#[tokio::test]
async fn a_mail_that_was_accepted_counts_although_the_next_envelope_is_lost() {
    let (to, proxy, mut sender) = setting();
    let next = address("unknown@example.com");
    proxy.once(Server, "550 5.1.1", Cut);
    assert_sent(sender.send(&to, &mail(0), Some(&next)).await);
    assert_eq!(kind(&sender.send(&next, &mail(1), None).await), "failed");
    assert_eq!(proxy.connections(), 2);
}

#[tokio::test]
async fn a_cancelled_send_leaves_no_reply_for_the_next() {
    let (to, proxy, mut sender) = setting();
    sender.connect().await.unwrap();
    proxy.delay(Duration::from_millis(400));
    let cancelled =
        tokio::time::timeout(Duration::from_millis(100), sender.send(&address("unknown@example.com"), &mail(0), None))
            .await;
    assert!(cancelled.is_err());
    proxy.delay(Duration::ZERO);
    assert_sent(sender.send(&to, &mail(1), None).await);
}

#[tokio::test]
async fn what_is_wrong_with_the_account_postpones_with_growing_waits() {
    let (ports, user) = (Lab::shared().ports, "desk@example.com");
    let login = Some(Login { user: user.into(), credential: Credential::Password(Secret::Literal("hunter2".into())) });
    for (server, cause) in [
        (
            routeslip::site::Server { login, ..server(ports.smtps, Tls::Implicit, None) },
            "login of desk@example.com was refused: 535",
        ),
        (server(ports.smtps, Tls::Implicit, None), "Client host rejected"),
        (server(ports.smtp, Tls::None, Some(user)), "turn on `tls`"),
        (server(ports.imap, Tls::None, None), "cannot be read as SMTP"),
        (server(free_port(), Tls::None, None), "cannot connect"),
    ] {
        let mut sender = smtp(server);
        for least in [60, 120] {
            let outcome = sender.send(&address("ann@example.com"), &mail(0), None).await;
            let Outcome::Postponed { reason, wait } = &outcome else { panic!("{outcome:?}") };
            assert!(reason.contains(cause) && !reason.contains("hunter2") && wait.as_secs() >= least, "{outcome:?}");
        }
    }
}

#[tokio::test]
async fn a_server_that_offers_only_auth_login_takes_the_password_however_it_asks() {
    let proxy = Proxy::to(Lab::shared().ports.lenient_smtp);
    proxy.always(Server, "AUTH PLAIN", Rewrite("AUTH"));
    // "Username:" becomes "Login".
    proxy.always(Server, "VXNlcm5hbWU6", Rewrite("TG9naW4="));
    smtp(server(proxy.port(), Tls::None, Some("desk@example.com"))).connect().await.unwrap();
    assert!(proxy.heard().contains("AUTH LOGIN\r\n") && proxy.heal());
}

#[tokio::test]
async fn no_password_is_sent_when_starttls_is_missing_or_refused() {
    for (side, fault) in [(Server, Rewrite("X")), (Client, Answer("454 4.7.0 TLS not available"))] {
        let proxy = Proxy::to(Lab::shared().ports.lenient_smtp);
        proxy.always(side, "STARTTLS", fault);
        smtp(server(proxy.port(), Tls::StartTls, Some("desk@example.com"))).connect().await.unwrap_err();
        assert!(!proxy.heard().contains("AUTH"));
    }
}

#[tokio::test]
async fn what_comes_in_the_clear_after_starttls_is_no_reply() {
    let (to, proxy, _) = setting();
    proxy.once(Server, "Ready to start TLS\r\n", Rewrite("Ready\r\n550 Said by someone on the way\r\n"));
    assert_sent(smtp(server(proxy.port(), Tls::StartTls, None)).send(&to, &mail(0), None).await);
    assert!(proxy.heal());
}

#[tokio::test]
async fn an_international_address_needs_smtputf8() {
    let (to, _proxy, mut plain) = setting();
    let outcomes = send_run(&mut plain, &[to.clone(), address("jürgen@example.com"), to]).await;
    assert_eq!(outcomes.iter().map(kind).collect::<Vec<_>>(), ["done", "failed", "done"]);
    let proxy = Proxy::to(Lab::shared().ports.lenient_smtp);
    assert_sent(smtp(server(proxy.port(), Tls::None, None)).send(&address("jürgen@example.com"), &mail(0), None).await);
    assert!(proxy.heard().contains(" SMTPUTF8\r\nRCPT TO:<jürgen@example.com>"));
}

#[tokio::test]
async fn a_mail_over_the_servers_size_fails_without_being_sent() {
    let (to, proxy, mut sender) = setting();
    proxy.always(Server, "SIZE 100000000", Rewrite("SIZE 1000"));
    let outcome = sender.send(&to, &oversized("huge"), None).await;
    assert!(matches!(&outcome, Outcome::Failed(error) if error.contains("bytes and the mail has")), "{outcome:?}");
    assert!(!proxy.heard().contains("MAIL"));
}

#[tokio::test]
async fn sending_goes_on_after_a_restart_of_the_server() {
    let (lab, to) = (Lab::start(), address("ann@example.com"));
    let mut sender = smtp(server(lab.ports.smtp, Tls::None, None));
    assert_sent(sender.send(&to, &mail(0), None).await);
    lab.postfix.stop();
    assert_eq!(kind(&sender.send(&to, &mail(1), None).await), "postponed");
    lab.postfix.start();
    assert_sent(sender.send(&to, &mail(1), None).await);
    until("it has arrived", || lab.mails(to.as_str(), "INBOX").iter().any(|mail| subject(mail) == "1"));
}

#[tokio::test]
async fn a_local_part_with_stray_dots_goes_in_quotes() {
    let (_, proxy, mut sender) = setting();
    assert_sent(sender.send(&address("ann..lee.@example.com"), &mail(0), None).await);
    assert!(proxy.heard().contains(r#"RCPT TO:<"ann..lee."@example.com>"#));
}

#[tokio::test]
async fn a_refused_login_stays_readable_and_shows_nothing_of_an_echoed_secret() {
    let long: String = (0..300).map(|number| number.to_string()).collect();
    let echo = format!("5.7.8 {long} is wrong,").leak();
    for (password, said) in [("e", "5.7.8 e is wrong,"), (&long, echo)] {
        let proxy = Proxy::to(Lab::shared().ports.lenient_smtp);
        proxy.always(Server, "5.7.8", Rewrite(said));
        let credential = Credential::Password(Secret::Literal(password.into()));
        let login = Some(Login { user: "desk@example.com".into(), credential });
        let mut sender = smtp(routeslip::site::Server { login, ..server(proxy.port(), Tls::None, None) });
        let error = sender.connect().await.unwrap_err();
        let expected = "desk@example.com was refused: 535 5.7.8 [secret] is wrong, Error: authentication failed";
        assert!(error.message.contains(expected), "{error}");
    }
}
