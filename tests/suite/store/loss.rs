//! A database that has gone is never taken for a new site, and a new site is never taken for one that has lost it.

use std::fs;

use routeslip::model::{Counters, Plan};
use routeslip::store::{Store, StoreError};

use super::plans::one_of_each;
use super::{LEASE, Place, commit, quietly};
use crate::office::{SAM, Setup, compose};

const DATABASE: &str = "data/routeslip.db";
const MARKER: &str = ".routeslip-database";

/// Each way in which a site's SQLite files can be lost.
const LOSSES: [fn(&Place); 4] = [
    |place| fs::remove_dir_all(place.root.path().join("data")).unwrap(),
    |place| fs::remove_file(place.root.path().join(DATABASE)).unwrap(),
    |place| fs::write(place.root.path().join(DATABASE), "").unwrap(),
    |place| fs::rename(place.root.path().join("data"), place.root.path().join("elsewhere")).unwrap(),
];

async fn refusal(place: &Place) -> String {
    match Store::open(&place.url, place.root.path(), LEASE).await.err() {
        Some(StoreError::Fatal(why)) => why,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_lost_file_is_an_error_on_every_start_until_a_backup_is_restored() {
    for lose in LOSSES {
        let place = Place::sqlite();
        let (store, backup) = (place.open().await, place.root.path().join("backup.db"));
        commit(&store, one_of_each()).await;
        store.backup(&backup, super::samples::at(0), &quietly).await.unwrap();
        store.close().await;
        lose(&place);
        for _ in 0..2 {
            assert!(refusal(&place).await.contains("restore a backup"));
        }
        fs::create_dir_all(place.root.path().join("data")).unwrap();
        fs::copy(backup, place.root.path().join(DATABASE)).unwrap();
        assert_eq!(place.open().await.overview().await.unwrap().open_items, 1);
    }
}

#[tokio::test]
async fn a_commit_into_a_lost_file_does_not_count_as_done() {
    let lose_the_log: fn(&Place) = |place| fs::remove_file(place.root.path().join("data/routeslip.db-wal")).unwrap();
    for lose in LOSSES.into_iter().chain([lose_the_log]) {
        let place = Place::sqlite();
        let store = place.open().await;
        let tx = store.begin().await.unwrap();
        lose(&place);
        let committed = tx.commit(&Plan::default(), &Counters::default(), &[]).await;
        assert!(matches!(committed, Err(StoreError::Fatal(_))), "{committed:?}");
        assert!(matches!(store.begin().await.err(), Some(StoreError::Fatal(_))));
    }
}

#[tokio::test]
async fn an_emptied_postgres_database_is_an_error_until_the_marker_is_deleted() {
    let place = Place::postgres();
    let store = place.open().await;
    place.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public").await;
    assert!(store.until_fatal().await.to_string().contains("emptied"));
    assert!(refusal(&place).await.contains(MARKER));
    fs::remove_file(place.root.path().join(MARKER)).unwrap();
    place.open().await;
}

#[tokio::test]
async fn a_copy_of_the_site_without_its_data_is_a_new_site() {
    let (original, copy) = (Place::sqlite(), Place::sqlite());
    original.open().await;
    fs::copy(original.root.path().join(MARKER), copy.root.path().join(MARKER)).unwrap();
    copy.open().await;
}

#[tokio::test]
async fn whatever_a_kill_during_the_first_start_leaves_is_still_a_new_site() {
    let before_the_header = Place::sqlite();
    fs::create_dir(before_the_header.root.path().join("data")).unwrap();
    for file in ["routeslip.db.lock", "routeslip.db.new", "routeslip.db.new-journal"] {
        fs::write(before_the_header.root.path().join("data").join(file), "").unwrap();
    }
    let before_the_tables = Place::sqlite();
    Store::open_with(&before_the_tables.url, before_the_tables.root.path(), LEASE, &[]).await.unwrap().close().await;
    fs::remove_file(before_the_tables.root.path().join(MARKER)).unwrap();
    for place in [before_the_header, before_the_tables] {
        commit(&place.open().await, one_of_each()).await;
    }
}

#[tokio::test]
async fn a_serving_gateway_stops_and_leaves_new_mail_in_the_mailbox() {
    let setup = Setup::workflow(r#"states.review = { ask = "ann@example.com" }"#);
    let office = setup.real_time().open().await;
    let mut gateway = office.start();
    office.deliver([compose(SAM, "Before", "Please.")]);
    office.next_to("ann").await;
    // It goes in one step, since a connection that opens meanwhile would put new files into a half emptied folder.
    fs::rename(office.path("data"), office.path("lost")).unwrap();
    fs::remove_dir_all(office.path("lost")).unwrap();
    office.deliver([compose(SAM, "After", "Please.")]);
    assert_eq!(gateway.exit().await.code(), Some(1));
    assert!(gateway.log().contains("deleted or moved"), "{}", gateway.log());
    assert_eq!(office.attempt(&["run", "--once"]).status.code(), Some(1));
    let unread = fs::read_dir(office.path("mail/in/new")).unwrap();
    assert!(unread.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).any(|mail| mail.contains("After")));
}
