//! The running service: what it promises about intake, sending, jobs, outages and several nodes.

/// Declares a test for each database. Its body gets a [`crate::office::Database`].
macro_rules! on_both_databases {
    ($(async fn $name:ident($database:ident) $body:block)*) => {$(
        mod $name {
            use super::*;
            use crate::office::Database;

            async fn story($database: Database) $body

            #[tokio::test]
            async fn sqlite() {
                story(Database::Sqlite).await;
            }

            #[tokio::test]
            async fn postgres() {
                story(Database::Postgres).await;
            }
        }
    )*};
}

mod batches;
mod bursts;
mod clock;
mod end_to_end;
mod graph;
mod health;
mod ingest;
mod intake;
mod jobs;
mod junk;
mod mailboxes;
mod nodes;
mod outages;
mod poison;
mod refusals;
mod roster;
mod sending;
pub mod serving;

use std::collections::BTreeSet;

use crate::lab::{HOST, Lab, PASSWORD};
use crate::office::{Draft, Office, Setup, compose, until};

/// Each request makes one mail: the ask to Ann.
fn asking_ann() -> Setup {
    Setup::workflow("acknowledge = false\nstates.review = { ask = \"ann@example.com\" }")
}

/// Requests from as many people, with their numbers as subjects.
fn requests(numbers: std::ops::Range<usize>) -> impl Iterator<Item = Draft> {
    numbers.map(|number| compose(&format!("u{number}@example.com"), &number.to_string(), "Please."))
}

/// Each of the first `count` requests is one item, and there is nothing else.
async fn assert_taken_once(office: &Office, count: usize) {
    let mut numbers: Vec<usize> = office.items().await.iter().map(|item| item.subject.parse().unwrap()).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(0..count), "held: {:?}", office.held().await);
    assert_eq!(office.held().await, []);
}

async fn until_items(office: &Office, count: u64) {
    let open = async || office.gateway.store().overview().await.map_or(0, |overview| overview.open_items);
    until(&format!("{count} items are open"), async || open().await >= count).await;
}

async fn outbox_pending(office: &Office) -> u64 {
    office.gateway.store().overview().await.unwrap().outbox_pending
}

fn distinct<T: Ord>(things: impl IntoIterator<Item = T>) -> usize {
    BTreeSet::from_iter(things).len()
}

/// The keys for a server on loopback, without TLS.
fn plain(port: u16) -> String {
    format!("host = \"{HOST}\"\nport = {port}\ntls = \"none\"")
}

fn login(user: &str) -> String {
    format!("user = \"{user}\"\npassword = \"{PASSWORD}\"")
}

/// A mailbox of the shared lab, and the keys for reading it on this port.
fn mailbox(port: u16) -> (String, String) {
    let user = Lab::shared().user("desk");
    let keys = format!("{}\n{}", plain(port), login(&user));
    (user, keys)
}

fn bytes(drafts: impl IntoIterator<Item = Draft>) -> impl Iterator<Item = Vec<u8>> {
    drafts.into_iter().map(Vec::from)
}
