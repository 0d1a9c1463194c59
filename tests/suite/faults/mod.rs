//! Nothing is lost, repeated or let run away: the fault run, mail storms and limits. See docs/reliability.md.

mod check;
mod database;
mod disk;
mod graph;
mod hostile;
mod limits;
mod load;
mod nodes;
mod run;
mod storms;
mod traps;

use self::run::{Plan, Run};
use crate::office::{Database, program};

fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} cannot be {text:?}")))
}

fn short(database: Database, nodes: usize) -> Plan {
    Plan { database, nodes, on_graph: false, mails: 600, kills: 20, seed: setting("FAULTS_SEED", 1) }
}

fn survives(plan: Plan) {
    let mut run = Run::start(plan);
    run.load_under_faults();
    run.finish();
    let report = check::check(&run);
    println!("{run}\n{report}");
    assert!(report.complaints.is_empty(), "the nodes' log is {}", run.nodes.log_file.display());
}

#[test]
fn one_node_on_sqlite_loses_and_repeats_nothing() {
    survives(short(Database::Sqlite, 1));
}

#[test]
fn three_nodes_on_postgresql_lose_and_repeat_nothing() {
    survives(short(Database::Postgres, 3));
}

#[test]
fn one_node_on_graph_loses_and_repeats_nothing() {
    survives(Plan { on_graph: true, ..short(Database::Sqlite, 1) });
}

#[test]
#[ignore = "takes minutes, and wants ROUTESLIP to name a release build"]
fn the_long_run() {
    let database = match setting("FAULTS_DATABASE", "postgres".to_owned()).as_str() {
        "postgres" => Database::Postgres,
        "sqlite" => Database::Sqlite,
        other => panic!("FAULTS_DATABASE is `postgres` or `sqlite`, not {other:?}"),
    };
    let (mails, kills) = (setting("FAULTS_MAILS", 100_000), setting("FAULTS_KILLS", 500));
    let on_graph = setting("FAULTS_GRAPH", false);
    survives(Plan { mails, kills, on_graph, ..short(database, setting("FAULTS_NODES", 3)) });
}

#[test]
fn the_checker_notices_each_kind_of_damage() {
    let mut run = Run::start(Plan { seed: 1, ..short(Database::Sqlite, 1) });
    run.load.feed(&run.lab, 200);
    run.finish();
    let mut known = check::check(&run).complaints;
    assert_eq!(known, [""; 0]);
    let mut notices = |run: &Run, words: &str| {
        let all = check::check(run).complaints;
        assert!(
            all.iter().any(|one| one.contains(words) && !known.contains(one)),
            "nothing new on {words:?}: {all:#?}"
        );
        known = all;
    };

    let first = |table, kind| format!("(SELECT min(id) FROM {table} WHERE subject LIKE '{kind}%')");
    let last = |table, kind| first(table, kind).replace("min(", "max(");
    let copy = |table, id| {
        format!(
            "DROP TABLE IF EXISTS copy; CREATE TABLE copy AS SELECT * FROM {table} WHERE id = {id};
             UPDATE copy SET id = id + 1000000; INSERT INTO {table} SELECT * FROM copy"
        )
    };
    for (damage, words) in [
        ("UPDATE history SET at = at + 1000 WHERE item = 1".to_owned(), "audit verify"),
        (format!("DELETE FROM mails WHERE id = {}", first("mails", "filing")), "mail taken: 0 times"),
        (copy("mails", first("mails", "note")), "mail taken: 2 times"),
        (format!("UPDATE mails SET fate = 'held' WHERE id = {}", last("mails", "filing")), "mail held: 1 times"),
        (format!("DELETE FROM items WHERE id = {}", first("items", "filing")), "item filed: 0 times"),
        (copy("items", last("items", "filing")), "item filed: 2 times"),
        ("UPDATE items SET state = 'approved' WHERE state = 'rejected'".into(), "item approved: 1 times"),
        ("DELETE FROM history WHERE event = 'answer'".into(), "event answer: 0 times"),
        ("UPDATE history SET event = 'done' WHERE event = 'create'".into(), "event done: 2 times"),
        ("UPDATE tasks SET state = 'failed' WHERE kind = 'job'".into(), "job failed"),
    ] {
        run.database.execute(&damage);
        notices(&run, words);
    }

    let booked = std::fs::read_to_string(run.booked()).unwrap();
    let job = booked.lines().next().unwrap();
    for (damaged, words) in [
        (booked.replace(&format!("{job}\n"), ""), "program run: 0 times"),
        (format!("{booked}{job}\n"), "though no crash found it running"),
        (
            [booked.clone(), job.replace(r#""idempotency_key":""#, r#""idempotency_key":"x"#)].concat(),
            "program run: 2 times",
        ),
    ] {
        std::fs::write(run.booked(), damaged).unwrap();
        notices(&run, words);
    }

    let find = |run: &Run, to: &str| run.load.received.iter().position(|mail| mail.to.starts_with(to)).unwrap();
    for (to, what) in [("ann", "ask sent"), ("staff", "outcome sent"), ("will", "entry listed")] {
        let original = run.load.received.remove(find(&run, to));
        notices(&run, &format!("{what}: 0 times"));
        let again = load::Received { queue_id: "again".into(), ..original.clone() };
        run.load.received.extend([original.clone(), again]);
        notices(&run, "not in flight");
        run.load.received.push(load::Received { message_id: format!("other {to}"), ..original });
        notices(&run, &format!("{what}: 2 times"));
    }
}
