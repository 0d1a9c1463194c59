//! Signing and checking DKIM, with fresh keys and a DNS server on loopback.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::signature::KeyPair;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mail_auth::common::crypto::Ed25519Key;
use mail_auth::common::headers::HeaderWriter;
use mail_auth::dkim::DkimSigner;
use routeslip::mail::compose::{Sender, Signer, compose};
use routeslip::mail::evidence::from_dkim;
use routeslip::model::{Proof, Timestamp};
use routeslip::transport::dns::Resolver;
use tokio::net::UdpSocket;

use super::compose::{letter, sender};
use super::{HEAD, read, token};
use crate::office::{Setup, reply};

/// A private key in PKCS #8, and a DNS server that answers every query with its public half.
struct Domain {
    key: Vec<u8>,
    server: std::net::SocketAddr,
    resolver: Resolver,
    queries: Arc<AtomicUsize>,
}

impl Domain {
    async fn with_ed25519() -> Self {
        let key = Ed25519Key::generate_pkcs8().unwrap();
        let public = Ed25519Key::from_pkcs8_der(&key).unwrap().public_key();
        Self::serve(key, "ed25519", &public).await
    }

    async fn with_rsa() -> Self {
        let pair = aws_lc_rs::rsa::KeyPair::generate(aws_lc_rs::rsa::KeySize::Rsa2048).unwrap();
        Self::serve(pair.as_der().unwrap().as_ref().to_vec(), "rsa", pair.public_key().as_ref()).await
    }

    async fn serve(key: Vec<u8>, algorithm: &str, public: &[u8]) -> Self {
        let record = format!("v=DKIM1; k={algorithm}; p={}", STANDARD.encode(public));
        let strings: Vec<u8> = record.as_bytes().chunks(255).flat_map(|it| [&[it.len() as u8], it].concat()).collect();
        let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let server = socket.local_addr().unwrap();
        let (resolver, queries) = (Resolver::new(Some(server)), Arc::new(AtomicUsize::new(0)));
        let count = Arc::clone(&queries);
        tokio::spawn(async move {
            let mut query = [0; 512];
            while let Ok((_, peer)) = socket.recv_from(&mut query).await {
                count.fetch_add(1, Ordering::SeqCst);
                let question = &query[12..12 + query[12..].iter().position(|&byte| byte == 0).unwrap() + 5];
                // One question and one answer, which is a TXT record for the name in the question.
                let (counts, answer) = (b"\x81\x80\0\x01\0\x01\0\0\0\0", b"\xc0\x0c\0\x10\0\x01\0\0\0\0");
                let reply = [&query[..2], counts, question, answer, &(strings.len() as u16).to_be_bytes(), &strings];
                socket.send_to(&reply.concat(), peer).await.unwrap();
            }
        });
        Self { key, server, resolver, queries }
    }

    fn sign(&self, domain: &str, headers: &[&str], with_length: bool, mail: &str) -> String {
        let mail = mail.replace('\n', "\r\n");
        let signer = DkimSigner::from_key(Ed25519Key::from_pkcs8_der(&self.key).unwrap()).domain(domain).selector("a");
        signer.headers(headers.to_vec()).body_length(with_length).sign(mail.as_bytes()).unwrap().to_header()
            + mail.as_str()
    }

    async fn proves(&self, raw: &str) -> bool {
        from_dkim(raw.as_bytes(), &read(raw), self.resolver.authenticator().unwrap()).await == Proof::Dkim
    }
}

const USUAL: &[&str] = &["From", "To", "Subject", "Message-ID"];

#[tokio::test]
async fn our_own_mail_verifies_with_either_kind_of_key() {
    for domain in [Domain::with_rsa().await, Domain::with_ed25519().await] {
        let pem = format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n", STANDARD.encode(&domain.key));
        let sender = Sender { dkim: Some(Signer::new("example.org", "rs1", &pem).unwrap()), ..sender() };
        let raw = String::from_utf8(compose(&letter(), &sender, Timestamp::now(), &HashMap::new())).unwrap();
        assert!(domain.proves(&raw).await);
        assert!(domain.proves(&raw.replace("\r\n", "\n")).await, "as a Maildir holds it");
        assert!(!domain.proves(&raw.replace("decide", "accept")).await);
        assert!(!domain.proves(&raw.replace("Desks", "Yacht")).await);
        assert!(!domain.proves(&format!("Date: Mon, 3 May 2027 09:00:00 +0000\r\n{raw}")).await);
    }
}

#[test]
fn a_bad_key_is_refused_without_being_shown() {
    for pem in ["c2VjcmV0", "-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----\n"] {
        let error = Signer::new("example.org", "rs1", pem).err().unwrap();
        assert!(error.contains("DKIM key") && !error.contains("c2VjcmV0"), "{error}");
    }
    assert!(Signer::new("example.org", "a;b", "").err().unwrap().contains("selector"));
}

#[tokio::test]
async fn a_signature_that_could_not_count_costs_no_query() {
    let (domain, mail) = (Domain::with_ed25519().await, format!("{HEAD}\nApproved\n"));
    let good = domain.sign("example.org", USUAL, false, &mail);
    for raw in [
        mail.clone(),
        domain.sign("other.example", USUAL, false, &mail),
        domain.sign("example.org", &["From"], false, &mail),
        domain.sign("example.org", &["Subject"], false, &mail),
        domain.sign("example.org", USUAL, true, &mail),
        good.replace("ed25519-sha256", "rsa-sha1"),
        format!("Subject: Yacht\r\n{good}"),
        format!("To: other@example.com\r\n{good}"),
        format!("Reply-To: eve@example.net\r\n{good}"),
    ] {
        assert!(!domain.proves(&raw).await, "{raw}");
    }
    assert_eq!(domain.queries.load(Ordering::SeqCst), 0);
    assert!(domain.proves(&good).await);
}

#[tokio::test]
async fn another_key_proves_nothing() {
    let signed = Domain::with_ed25519().await.sign("example.org", USUAL, false, &format!("{HEAD}\nApproved\n"));
    assert!(!Domain::with_ed25519().await.proves(&signed).await);
}

#[tokio::test]
async fn a_signed_mail_cannot_be_tied_to_another_item() {
    let domain = Domain::with_ed25519().await;
    let signed = domain.sign("example.org", USUAL, false, &format!("{HEAD}\nApproved\n\n> Ref: {}\n", token(1)));
    assert!(domain.proves(&format!("In-Reply-To: <{}@x>\r\n{signed}", token(1))).await);
    assert!(!domain.proves(&format!("In-Reply-To: <{}@x>\r\n{signed}", token(2))).await);
    // The gateway passes over a token that it no longer knows, and takes the next.
    assert!(!domain.proves(&format!("In-Reply-To: <{}@x> <{}@x>\r\n{signed}", token(1), token(2))).await);
}

#[tokio::test]
async fn a_key_that_is_being_tested_proves_nothing() {
    let key = Ed25519Key::generate_pkcs8().unwrap();
    let public = Ed25519Key::from_pkcs8_der(&key).unwrap().public_key();
    for (flags, proves) in [("s", true), ("y", false), ("s:y", false)] {
        let domain = Domain::serve(key.clone(), &format!("ed25519; t={flags}"), &public).await;
        let signed = domain.sign("example.org", USUAL, false, &format!("{HEAD}\nApproved\n"));
        assert_eq!(domain.proves(&signed).await, proves, "t={flags}");
    }
}

#[tokio::test]
async fn a_gateway_signs_its_asks_and_takes_a_signed_answer_unless_dns_is_silent_or_the_check_is_off() {
    let (domain, silent) = (Domain::with_ed25519().await, UdpSocket::bind("127.0.0.1:0").await.unwrap());
    let pem = format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n", STANDARD.encode(&domain.key));
    let (answering, silent) = (domain.server, silent.local_addr().unwrap());
    for (dkim, dns, told) in [(true, answering, "sam"), (false, answering, "ann"), (true, silent, "ann")] {
        let setup = Setup::workflow(r#"states.review = { ask = "ann@example.com" }"#).file("dkim.pem", &pem);
        let setup = setup.outgoing(r#"dkim = { selector = "a", key = { file = "dkim.pem" } }"#);
        let office = setup.site(&format!("[proof]\ndkim = {dkim}\ndns = \"{dns}\"")).open().await;
        let ask = office.submit("Please.").await.one_to("ann");
        assert!(domain.proves(std::str::from_utf8(&ask.raw).unwrap()).await);
        let answer = String::from_utf8(reply(&ask, "approve").unproven().into()).unwrap().replace('\r', "");
        let signed = domain.sign(
            "example.com",
            &[USUAL, &["In-Reply-To", "References", "Content-Type"]].concat(),
            false,
            &answer,
        );
        assert_eq!(office.turn([signed]).await.recipients(), [told], "the outcome, or else a confirmation");
    }
}
