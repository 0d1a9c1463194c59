//! One input that the database refuses, that panics or that kills the process stands in nobody's way.

use std::fs::{self, File};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use routeslip::gateway::Gateway;
use routeslip::model::{Input, MailId, Order, Verdict};
use routeslip::script::Functions;
use routeslip::site::Site;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};

use super::*;
use crate::office::{Database, SAM, address};

/// Has the database refuse every new or changed row of `items` for which this holds.
async fn refuse_items(office: &Office, database: Database, condition: &str) {
    if database == Database::Postgres {
        let mut link = PgConnection::connect(&office.gateway.site().database.reveal().unwrap()).await.unwrap();
        let condition = condition.replace("new.", "");
        let check = format!("ALTER TABLE items ADD CHECK (NOT ({condition})) NOT VALID");
        sqlx::raw_sql(AssertSqlSafe(check)).execute(&mut link).await.unwrap();
    } else {
        let url = format!("sqlite://{}", office.path("data/routeslip.db").display());
        let mut link = SqliteConnection::connect(&url).await.unwrap();
        for when in ["INSERT", "UPDATE"] {
            let trigger = format!(
                "CREATE TRIGGER no_{when} BEFORE {when} ON items WHEN {condition} BEGIN SELECT RAISE(ABORT, 'no'); END"
            );
            sqlx::raw_sql(AssertSqlSafe(trigger)).execute(&mut link).await.unwrap();
        }
    }
}

/// A site whose `create` rule asks `check` about each subject.
async fn checking(check: impl Fn(&str) + Send + Sync + 'static) -> (Office, Arc<Site>) {
    let office = asking_ann().open().await;
    office.edit("workflows/flow.toml", "on = \"create\"", "on = \"create\"\nwhen = \"check()\"");
    let functions = Functions::default().condition("check", move |call| {
        check(&call.item.subject);
        Ok(true)
    });
    let site = Arc::new(Site::load_with(office.root(), functions).unwrap());
    (office, site)
}

on_both_databases! {
    async fn mail_that_the_database_refuses_is_held_and_the_rest_of_its_batch_is_taken(database) {
        let office = asking_ann().database(database).open().await;
        refuse_items(&office, database, "new.subject IN ('13', '39')").await;
        assert_eq!(office.turn(requests(0..40)).await.to("ann").len(), 38);
        let held = office.held().await;
        assert_eq!([&held[0].subject, &held[1].subject], ["13", "39"]);
        assert!(held[0].reason.contains("the database refused"), "{held:?}");
        assert!(office.run().await.is_empty());
        assert_eq!((office.items().await.len(), office.held().await.len()), (38, 2));
    }

    async fn an_order_that_the_database_refuses_is_refused_alone(database) {
        let office = asking_ann().database(database).open().await;
        refuse_items(&office, database, "new.subject = 'bad'").await;
        let post = |subject: &str| {
            let (folder, subject, text) = ("desk".into(), subject.into(), String::new());
            Input::order(Order::Post { folder, submitter: address(SAM), subject, text, fields: vec![], files: vec![] })
        };
        let callers = [vec![post("a"), post("bad")], vec![post("b")]].map(|inputs| office.gateway.apply(inputs));
        let verdicts = futures_util::future::try_join_all(callers).await.unwrap().concat();
        assert!(matches!(verdicts[..], [Verdict::Done(_), Verdict::Refused(_), Verdict::Done(_)]), "{verdicts:?}");
        assert_eq!(office.items().await.len(), 2);
    }

    async fn a_clock_that_cannot_be_stored_holds_up_no_other_and_is_told(database) {
        let workflow = "deadline = { after = \"1d\", to = \"rejected\" }\nstates.review = { ask = \"panel\" }";
        let office = Setup::workflow(workflow).database(database).open().await;
        office.turn(requests(0..5)).await;
        refuse_items(&office, database, "new.subject = '0'").await;
        office.advance("2d").await;
        let open: Vec<_> = office.items().await.iter().map(|item| item.open).collect();
        assert_eq!(open, [true, false, false, false, false]);
        office.advance("20m").await.one_to("ops").says("#1 is due");
    }
}

#[tokio::test]
async fn a_mail_that_panics_while_it_is_decided_is_held() {
    let (office, site) = checking(|subject| assert_ne!(subject, "7", "a bug")).await;
    office.gateway.set_site(site);
    assert_eq!(office.turn(requests(0..20)).await.to("ann").len(), 19);
    let held = office.held().await;
    assert!(held.len() == 1 && held[0].subject == "7" && held[0].reason.contains("a bug"), "{held:?}");
}

#[tokio::test]
async fn a_mail_that_keeps_killing_the_process_is_held_and_can_be_released() {
    // Each pass has a runtime of its own. Dropping that in mid-step leaves behind just what a killed process does.
    let (died, deaths) = mpsc::channel();
    let (bury, buried) = mpsc::channel();
    let (dying, buried, fatal) = (died.clone(), Mutex::new(buried), Arc::new(AtomicUsize::new(usize::MAX)));
    let still_fatal = fatal.clone();
    let (office, site) = checking(move |subject| {
        if subject == "7" && still_fatal.load(Ordering::Relaxed) > 0 {
            dying.send(true).unwrap();
            buried.lock().unwrap().recv().unwrap()
        }
    })
    .await;
    office.deliver(requests(0..20));
    let mut count = 0;
    loop {
        let (site, clock, died) = (site.clone(), office.clock.clone(), died.clone());
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let pass = runtime.spawn(async move {
            Gateway::open(site, clock).await.unwrap().run_once().await.unwrap();
            died.send(false).unwrap();
        });
        let is_dead = deaths.recv().unwrap();
        runtime.shutdown_background();
        let _ = pass.await;
        if !is_dead {
            break;
        }
        bury.send(()).unwrap();
        // A child that another test is starting holds a copy of the lock, which would make the pass look alive.
        let is_free = |file: File| file.try_lock().is_ok() && file.unlock().is_ok();
        until("the lock of the dead pass is free", async || {
            let mut locks = fs::read_dir(office.path("data/run")).unwrap();
            locks.all(|entry| is_free(File::open(entry.unwrap().path()).unwrap()))
        })
        .await;
        count += 1;
        assert!(count <= 5, "it is never held");
    }
    let held = office.held().await;
    assert!(held.len() == 1 && held[0].subject == "7" && held[0].reason.contains("died"), "{held:?}");
    assert_eq!((count, office.items().await.len()), (5, 19));

    fatal.store(0, Ordering::Relaxed);
    office.gateway.set_site(site);
    office.gateway.release(MailId(held[0].id.0), None).await.unwrap();
    assert_taken_once(&office, 20).await;
}
