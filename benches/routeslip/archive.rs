//! Reports and checkpoints on 1,000,000 items, a dossier of 1,000 files, and a year of reminders.
//! `ROUTESLIP_BENCH_ITEMS` sets another number of items.

use routeslip::model::{Attachment, Order};
use routeslip::store::Store;
use sqlx::{AssertSqlSafe, Connection};

use crate::office::{Database, Office, SAM, Setup, compose};
use crate::rig::{FLOW, Rig};
use crate::workload;

/// The gateway makes this many items, a tenth of them still open, and SQL copies them.
const ORIGINALS: i64 = 100;

pub fn run() {
    let items = std::env::var("ROUTESLIP_BENCH_ITEMS").map_or(1_000_000, |count| count.parse().unwrap());
    println!("  {:<58}{:>9}{:>9}{:>10}", "", "wall", "CPU", "memory");
    for database in [Database::Sqlite, Database::Postgres] {
        let rig = Rig::new(Setup::workflow(FLOW).database(database));
        fill(&rig, items);
        for grouping in ["folder", "month", "state", "approver"] {
            measure(&rig, &format!("{database:?}, {items} items: report by {grouping}"), &["report", "--by", grouping]);
        }
        let counted = rig.office.rows(&["report", "--by", "approver"]);
        assert_eq!((&counted[0]["count"], &counted[0]["open"]), (&items.into(), &(items / 10).into()));
        measure(&rig, &format!("{database:?}, {items} items: checkpoint"), &["audit", "checkpoint"]);

        let (item, zip) = (post_files(&rig, items + 1).to_string(), rig.office.path("dossier.zip"));
        let zip = zip.to_str().unwrap();
        measure(
            &rig,
            &format!("{database:?}: dossier of 1,000 files of 50 KB"),
            &["audit", "dossier", &item, "-o", zip, "--force"],
        );
        measure(&rig, "... and verifying it", &["audit", "verify", zip]);
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(a_year_of_reminders());
}

/// The quickest of three runs, since the first reads from the disk. The CPU time is the command's, without PostgreSQL's.
fn measure(rig: &Rig, what: &str, args: &[&str]) {
    let once = |_| {
        let before = seconds_of_children();
        (rig.cli(args), seconds_of_children() - before)
    };
    let (run, cpu) = (0..3).map(once).min_by_key(|(run, _)| run.time).unwrap();
    println!("  {what:<58}{:>7.2} s{cpu:>7.2} s{:>7.0} MB", run.time.as_secs_f64(), run.megabytes);
}

/// The CPU time of the child processes that have ended: fields 16 and 17 in proc_pid_stat(5), in hundredths.
fn seconds_of_children() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = stat.rsplit_once(") ").unwrap().1.split(' ');
    after_name.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}

fn approval(item: i64) -> Order {
    workload::answer(item, "ann@example.com", "approve")
}

/// The copies are spread over two years and take up to eleven days. Their chains do not verify, which neither a report
/// nor a checkpoint looks at.
fn fill(rig: &Rig, items: i64) {
    rig.post("desk", ORIGINALS as usize);
    rig.order((1..=ORIGINALS).filter(|item| item % 10 != 0).map(approval));
    let copies = format!(
        "WITH RECURSIVE copies (n) AS (
             SELECT CAST({ORIGINALS} AS BIGINT) UNION ALL SELECT n + {ORIGINALS} FROM copies WHERE n + {ORIGINALS} < {items}
         )"
    );
    let (age, wait) = (format!("({items} - n) * 63000000"), |id| format!("({id} + n) * 7919 % 999983 * 1000000"));
    let others = "folder, workflow, definition, state, open, deleted, auto_due, wake_after_mail, chain_length, \
                  chain_hash, submitter, subject, fields, progress";
    let statements = format!(
        "{copies} INSERT INTO items (id, created, closed, {others})
         SELECT id + n, created - {age}, closed - {age} + {}, {others}
         FROM copies CROSS JOIN (SELECT * FROM items ORDER BY id LIMIT {ORIGINALS}) AS originals;
         {copies} INSERT INTO history (item, number, at, event, content_hash, hash, facts, content)
         SELECT item + n, number, at - {age} + CASE WHEN number > 2 THEN {} ELSE 0 END, event, content_hash, hash, facts, content
         FROM copies CROSS JOIN (SELECT * FROM history ORDER BY item, number LIMIT {ORIGINALS} * 10) AS originals;
         UPDATE counters SET item = {items}",
        wait("id"),
        wait("item"),
    );
    let url = rig.office.gateway.site().database.reveal().unwrap();
    rig.wait(async {
        match Store::file_of(&url, rig.office.root()) {
            Some(file) => {
                let mut link = sqlx::SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
                let statements = format!("{statements}; PRAGMA wal_checkpoint(TRUNCATE)");
                sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut link).await.unwrap();
                link.close().await.unwrap();
            }
            None => {
                let mut link = sqlx::PgConnection::connect(&url).await.unwrap();
                for statements in [statements, "VACUUM ANALYZE".into()] {
                    sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut link).await.unwrap();
                }
            }
        }
    });
}

/// Gives the item, which is closed and has the number `id`.
fn post_files(rig: &Rig, id: i64) -> i64 {
    let file = |number| Attachment::named(format!("drawing {number}.pdf"), workload::noise(50_000));
    rig.order([workload::post_with((0..1000).map(file).collect()), approval(id)]);
    id
}

async fn a_year_of_reminders() {
    let mut office = Office::with_workflow("states.review = { ask = 'ann@example.com', remind = '1d' }").await;
    let text = "The old one no longer holds its charge. ".repeat(20);
    office.turn((0..30).map(|number| compose(SAM, &format!("Laptop {number}"), &text))).await;
    let mut reminders = 0;
    for _ in 0..365 {
        reminders += office.advance("1d").await.to("ann").len();
    }
    office.restart().await;
    let megabytes = office.path("data/routeslip.db").metadata().unwrap().len() as f64 / 1e6;
    println!("  30 items ignored for a year, with {reminders} reminders: {megabytes:.1} MB in SQLite");
    assert!(megabytes < 10.0);
}
