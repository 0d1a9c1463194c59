//! The commands for records, run as a user would.

use std::process::Command;

use routeslip::model::*;

use super::samples::*;
use super::{Place, commit, shared};

on_both!(
    an_auditor_gets_safe_rows_and_a_verdict,
    erasing_gives_advice_and_then_erases,
    a_backup_is_restored_by_copying
);

/// Gives the exit status, and standard output followed by standard error.
fn routeslip(place: &Place, arguments: &str) -> (i32, String) {
    let site = format!(
        "gateway = {{ address = 'desk@example.com', admins = ['ops@example.com'], database = '{}', timezone = 'UTC' }}
         incoming.main.maildir = 'in'
         outgoing.maildir = 'out'
         folders.purchases = {{ addresses = ['desk@example.com'], submitters = ['anyone'] }}",
        place.url
    );
    std::fs::write(place.root.path().join("routeslip.toml"), site).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_routeslip"));
    let output = command.current_dir(place.root.path()).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn expect(place: &Place, arguments: &str, status: i32, part: &str) {
    let (ended, said) = routeslip(place, arguments);
    assert!(ended == status && said.contains(part), "{arguments}: {ended} {said}");
}

/// Ann has answered, Bob has not, and a letter waits to leave.
async fn half_answered(place: &Place) {
    let mut item = item(1, "sam", &["bob"]);
    let history =
        vec![entry(&mut item, "create", Some("sam"), ""), entry(&mut item, "answer", Some("ann"), "=1+1,\n\"")];
    let plan =
        Plan { items: shared([item]), history, tasks: shared([letter(1, "bob", Some(1), "")]), ..Plan::default() };
    let store = place.open().await;
    commit(&store, plan).await;
    store.close().await;
}

async fn an_auditor_gets_safe_rows_and_a_verdict(place: Place) {
    half_answered(&place).await;
    let export = routeslip(&place, "audit export --since 2027-01-15 --until 2027-01-15 --folder purchases").1;
    let rows: Vec<_> = csv::Reader::from_reader(export.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][8], &rows[0][10]), (1, "ann@example.com", "'=1+1,\n\""));
    assert_eq!(routeslip(&place, "audit export --until 2027-01-14").1.lines().count(), 1);
    expect(&place, "audit export --json", 0, r#""choice":"approve""#);
    expect(&place, "audit export --since 03/04/2027", 2, "such as 2027-03-04");
    expect(&place, "audit verify", 0, "intact: 1 item, 2 entries");
    place.sql("DELETE FROM history WHERE number = 2").await;
    expect(&place, "audit verify", 1, "#1: entry 2 is missing");
}

async fn erasing_gives_advice_and_then_erases(place: Place) {
    half_answered(&place).await;
    expect(&place, "people erase bob@example.com", 1, "items reassign --from bob@example.com");
    expect(&place, "people erase desk@example.com", 1, "the gateway itself");
    expect(&place, "people erase Ann@Example.com", 0, "their part in 1 other item");
    expect(&place, "people erase ann@example.com", 0, "No item and no mail mentions them");
    expect(&place, "audit verify", 0, "1 erased on record");
    expect(&place, "audit export --json", 0, r#""by":null"#);
}

async fn a_backup_is_restored_by_copying(place: Place) {
    let old = Place::sqlite();
    half_answered(&old).await;
    expect(&old, "backup last.db", 0, "1 item");
    expect(&old, "backup last.db", 1, "--force");
    expect(&old, "backup data/routeslip.db --force", 1, "in use");
    expect(&old, "backup no/such/folder.db", 1, "cannot write");
    expect(&old, "resume", 0, "not paused");

    expect(&place, "copy --from sqlite://typo.db", 1, "there is no file");
    let restore = format!("copy --from sqlite://{}", old.root.path().join("last.db").display());
    expect(&place, &restore, 0, "Copied");
    expect(&place, &restore, 1, "already has data");
    expect(&place, "resume --dry-run --json", 0, r#"{"kind":"send","name":"request","due":"#);
    expect(&place, "resume", 0, "no longer paused");
    expect(&place, "resume", 0, "not paused");
}
