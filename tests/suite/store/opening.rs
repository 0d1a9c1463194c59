//! Opening, migrating, outages and waking.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use routeslip::model::{Counters, Plan};
use routeslip::store::{Store, StoreError};

use super::plans::{assert_holds, one_of_each};
use super::{LEASE, Place, commit};
use crate::lab::postgres::Postgres;

on_both!(many_nodes_may_start_at_once, a_commit_wakes_other_processes, memos_are_shared);

async fn many_nodes_may_start_at_once(place: Place) {
    let stores = futures_util::future::join_all((0..6).map(|_| place.open())).await;
    commit(&stores[0], one_of_each()).await;
    assert_eq!(stores[5].overview().await.unwrap().open_items, 1);
}

async fn a_commit_wakes_other_processes(place: Place) {
    let mut changes = place.open().await.changes();
    changes.next().await;
    commit(&place.open().await, one_of_each()).await;
    tokio::time::timeout(LEASE, changes.next()).await.unwrap();
}

async fn memos_are_shared(place: Place) {
    let (one, other) = (place.open().await, place.open().await);
    for value in [Some("first"), Some("rotated"), None] {
        one.set_memo("oauth", value).await.unwrap();
        assert_eq!(other.memo("oauth").await.unwrap().as_deref(), value);
    }
}

#[tokio::test]
async fn the_data_is_for_its_owner_alone_and_logged_ahead() {
    let place = Place::sqlite();
    let data = place.root.path().join("data");
    std::fs::create_dir(&data).unwrap();
    let store = place.open().await;
    commit(&store, one_of_each()).await;
    for path in std::fs::read_dir(&data).unwrap().map(|file| file.unwrap().path()).chain([data]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    assert_eq!(place.sql("PRAGMA journal_mode").await, ["wal"]);
}

#[tokio::test]
async fn databases_in_memory_are_separate() {
    let open = async || Store::open("sqlite::memory:", Path::new(""), LEASE).await.unwrap();
    let (one, other, plan) = (open().await, open().await, one_of_each());
    commit(&one, plan.clone()).await;
    assert_holds(&one, &plan).await;
    assert_eq!(other.overview().await.unwrap().open_items, 0);
}

#[tokio::test]
async fn a_file_that_is_no_database_is_named_and_left_alone() {
    let root = tempfile::tempdir().unwrap();
    let text = "not a database\n".repeat(100);
    std::fs::write(root.path().join("notes.txt"), &text).unwrap();
    let error = Store::open("sqlite://notes.txt", root.path(), LEASE).await.err().unwrap();
    assert!(error.to_string().contains("notes.txt") && !error.is_temporary(), "{error}");
    assert_eq!(std::fs::read_to_string(root.path().join("notes.txt")).unwrap(), text);
}

#[tokio::test]
async fn no_error_shows_the_password() {
    let root = tempfile::tempdir().unwrap();
    let nowhere = format!("postgres://me:hunter2@localhost/db?host={}", root.path().display());
    let cases =
        [(&*nowhere, true), ("postgres://me:hunter2/x@localhost/db", false), ("mysql://me:hunter2@localhost", false)];
    for (url, temporary) in cases {
        let error = Store::open(url, root.path(), LEASE).await.err().unwrap();
        assert!(!format!("{error} {error:?}").contains("hunter2") && error.is_temporary() == temporary, "{error}");
    }
}

#[tokio::test]
async fn a_server_under_a_name_that_is_not_local_must_show_a_certificate() {
    // The test's server has no TLS. It is reached through a relay on loopback, by a spelling of 127.0.0.1 that the
    // resolver takes and that we do not know as local.
    let place = Place::postgres();
    let (name, socket) = place.url.rsplit_once("localhost/").unwrap().1.split_once("?host=").unwrap();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (port, socket) = (listener.local_addr().unwrap().port(), format!("{socket}/.s.PGSQL.5432"));
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let mut server = tokio::net::UnixStream::connect(&socket).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut server).await });
        }
    });
    let open = async |host: &str, query: &str| {
        Store::open(&format!("postgres://routeslip@{host}:{port}/{name}{query}"), place.root.path(), LEASE).await.err()
    };
    let error = open("127.1", "").await.unwrap();
    assert!(error.to_string().contains("sslmode") && !error.is_temporary(), "{error}");
    assert!(open("127.1", "?sslmode=disable").await.is_none() && open("127.0.0.1", "").await.is_none());
}

#[tokio::test]
async fn an_outage_is_temporary_and_loses_nothing() {
    let server = Postgres::start();
    let url = server.database();
    let (store, plan) = (Place::at(url.clone()).open().await, one_of_each());
    commit(&store, plan.clone()).await;
    let tx = store.begin().await.unwrap();
    server.restart();
    let cut = tx.commit(&Plan::default(), &Counters::default(), &[]).await;
    assert!(matches!(cut, Err(StoreError::Unavailable(_))), "{cut:?}");
    while let Err(error) = store.begin().await {
        assert!(error.is_temporary(), "{error}");
    }
    assert_holds(&Place::at(url).open().await, &plan).await;
}

#[tokio::test]
async fn a_frozen_node_loses_its_turn_and_cannot_commit() {
    let place = Place::postgres();
    let frozen = Store::open(&place.url, place.root.path(), Duration::from_secs(1)).await.unwrap();
    // On a busy machine so short a lease can run out while the transaction begins.
    let tx = loop {
        match frozen.begin().await {
            Ok(tx) => break tx,
            Err(error) => assert!(error.is_temporary(), "{error}"),
        }
    };
    commit(&place.open().await, one_of_each()).await;
    let late = tx.commit(&Plan::default(), &Counters { item: 7, ..Counters::default() }, &[]).await;
    assert!(late.is_err_and(|error| error.is_temporary()));
}
