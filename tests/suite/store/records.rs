//! The audit trail, backups and copies.

use std::os::unix::fs::PermissionsExt;

use routeslip::model::*;
use routeslip::store::{AnswerFilter, Holder, Pause, Store, StoreError, Wanted};

use super::plans::{assert_holds, one_of_each};
use super::samples::*;
use super::{LEASE, Place, commit, quietly};

on_both!(
    each_kind_of_tampering_is_found,
    there_is_a_row_for_each_answer_that_counted,
    a_restored_backup_waits_and_skips_ahead,
    a_copy_refuses_a_database_that_has_data,
);

/// Items with the entries create, answer, not_counted and answer, a second apart.
async fn answered(place: &Place, count: i64) -> Store {
    let (store, mut plan) = (place.open().await, Plan::default());
    for id in 1..=count {
        let mut item = Item { folder: format!("folder{id}"), ..item(id, "sam", &[]) };
        for (name, by) in [("create", "sam"), ("answer", "ann"), ("not_counted", "eve"), ("answer", "bob")] {
            plan.history.push(entry(&mut item, name, Some(by), "fine"));
        }
        plan.items.push(item.into());
    }
    commit(&store, plan).await;
    store
}

async fn each_kind_of_tampering_is_found(place: Place) {
    let swap = "UPDATE history SET number = 9 WHERE item = # AND number = 2;
                UPDATE history SET number = 2 WHERE item = # AND number = 3;
                UPDATE history SET number = 3 WHERE item = # AND number = 9";
    let cases = [
        ("UPDATE history SET content = replace(content, 'ann@', 'eve@') WHERE item = #", 2, "has changed content"),
        ("UPDATE history SET facts = replace(facts, 'approve', 'reject') WHERE item = #", 2, "was changed"),
        ("UPDATE history SET at = at + 1 WHERE item = # AND number = 3", 3, "was changed"),
        ("DELETE FROM history WHERE item = # AND number = 2", 2, "is missing"),
        ("DELETE FROM history WHERE item = # AND number = 4", 4, "is missing"),
        ("DELETE FROM history WHERE item = #", 1, "is missing"),
        (swap, 2, "was changed or is out of place"),
        ("UPDATE history SET content = NULL WHERE item = # AND number = 2", 2, "lost its content"),
        ("UPDATE history SET hash = substr(hash, 2) WHERE item = #", 1, "cannot be read"),
        ("UPDATE items SET chain_length = 3 WHERE id = #", 4, "was added afterwards"),
        ("DELETE FROM items WHERE id = #", 1, "belongs to an item that was removed"),
    ];
    let store = answered(&place, cases.len() as i64 + 1).await;
    let intact = store.verify(&quietly).await.unwrap();
    assert_eq!((intact.items, intact.entries, intact.faults), (12, 48, vec![]));
    for (id, (sql, ..)) in (1..).zip(cases) {
        place.sql(&sql.replace('#', &format!("{id}"))).await;
    }
    let faults = store.verify(&quietly).await.unwrap().faults;
    assert_eq!(faults.len(), cases.len(), "{faults:?}");
    for ((id, (sql, entry, fault)), found) in (1..).zip(cases).zip(faults) {
        assert!((found.item.0, found.entry) == (id, entry) && found.fault.starts_with(fault), "{sql}: {found:?}");
    }
}

async fn there_is_a_row_for_each_answer_that_counted(place: Place) {
    let store = answered(&place, 2).await;
    let list = async |filter| {
        let mut rows = Vec::new();
        let take = |answer: routeslip::store::CountedAnswer| {
            rows.push(format!("{} {} {}", answer.item, answer.by.unwrap().local(), answer.choice));
            Ok::<_, StoreError>(())
        };
        store.answers(&filter, take).await.unwrap();
        rows
    };
    let all = AnswerFilter::default;
    assert_eq!(list(all()).await, ["1 ann approve", "1 bob approve", "2 ann approve", "2 bob approve"]);
    assert_eq!(list(AnswerFilter { since: Some(at(3)), ..all() }).await, ["1 bob approve", "2 bob approve"]);
    let early = AnswerFilter { before: Some(at(3)), folder: Some("folder2".into()), ..all() };
    assert_eq!(list(early).await, ["2 ann approve"]);
}

async fn a_restored_backup_waits_and_skips_ahead(place: Place) {
    let (store, plan, holder) = (place.open().await, one_of_each(), Holder::new(LEASE));
    let wanted = Wanted::new(Lane::Mail, at(0), 9);
    commit(&store, plan.clone()).await;
    store.take_source("main", holder).await.unwrap();
    store.claim(holder, &wanted).await.unwrap();

    let elsewhere = Place::at("sqlite://backup.db".into());
    let file = elsewhere.root.path().join("backup.db");
    let busy = store.begin().await.unwrap();
    let backup = store.backup(&file, at(0), &quietly).await.unwrap();
    drop(busy);
    assert_eq!((backup.items, backup.next_item), (1, ItemId(2001)));
    assert_eq!(std::fs::read_dir(elsewhere.root.path()).unwrap().count(), 1);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert_eq!(store.pauses().await.unwrap(), []);

    let restored = elsewhere.open().await;
    assert_holds(&restored, &plan).await;
    assert_eq!(elsewhere.sql("PRAGMA journal_mode").await, ["wal"]);
    let counters = restored.begin().await.unwrap().counters();
    assert!(counters.item == 2000 && counters.token >= 100_000, "{counters:?}");
    assert!(restored.take_source("main", Holder::new(LEASE)).await.unwrap().unwrap().rescan);
    assert!(restored.claim(holder, &wanted).await.unwrap().tasks.is_empty());
    let backlog = restored.backlog(at(0)).await.unwrap();
    let backlog: Vec<_> = backlog.iter().map(|waiting| (waiting.kind.as_str(), waiting.due, waiting.later)).collect();
    assert_eq!(backlog, [("send", 1, 0), ("job", 1, 0), ("clock", 0, 1)]);
    assert!(store.backup(&file, at(0), &quietly).await.unwrap_err().to_string().contains("in use"));
    restored.resume(&Pause::Site).await.unwrap();
    assert_eq!(restored.claim(holder, &wanted).await.unwrap().tasks.len(), 1);
}

async fn a_copy_refuses_a_database_that_has_data(place: Place) {
    let (target, empty, plan) = (place.open().await, Place::sqlite(), one_of_each());
    commit(&target, plan.clone()).await;
    let refusal = empty.open().await.copy_to(&target, &quietly).await.unwrap_err();
    assert!(refusal.to_string().contains("already has data"), "{refusal}");
    assert_holds(&target, &plan).await;
    assert_eq!(target.begin().await.unwrap().counters().item, 1);
}

#[tokio::test]
async fn data_moves_to_postgres_and_back() {
    let (places, plan) = ([Place::sqlite(), Place::postgres(), Place::sqlite()], one_of_each());
    let mut from = places[0].open().await;
    commit(&from, plan.clone()).await;
    for place in &places[1..] {
        let to = place.open().await;
        from.copy_to(&to, &quietly).await.unwrap();
        assert_holds(&to, &plan).await;
        assert_eq!(to.begin().await.unwrap().counters(), from.begin().await.unwrap().counters());
        assert_eq!(to.verify(&quietly).await.unwrap().faults, []);
        from = to;
    }
}
