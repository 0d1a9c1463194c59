//! Sites that released versions left in mid-flight (see `tests/fixtures/formats/record`) open, and finish their work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use routeslip::gateway::Clock;
use routeslip::model::{ItemId, MailId, Need, Task, Timestamp, Value, Verdict, Work};
use routeslip::store::Store;

use super::{LEASE, Place, erase, quietly};
use crate::office::{Office, SAM, Sent, compose, reply};

on_both!(
    a_site_of_format_1_finishes_its_work,
    a_site_of_format_12_finishes_its_work,
    letters_of_format_1_are_erased_with_what_they_quote,
    a_node_of_format_1_can_no_longer_write
);

/// One recorded site, restored and opened by today's code. Its clock starts at the moment of the recording.
pub struct Recording {
    pub office: Office,
    folder: PathBuf,
}

fn folder_of(format: u32, place: &Place) -> PathBuf {
    let database = if place.url.starts_with("sqlite") { "sqlite" } else { "postgres" };
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/formats/{format}/{database}"))
}

async fn restore(format: u32, place: &Place) {
    if let Some(file) = Store::file_of(&place.url, place.root.path()) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    place.sql(&fs::read_to_string(folder_of(format, place).join("database.sql")).unwrap()).await;
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

impl Recording {
    pub async fn open(format: u32, place: Place) -> Self {
        let folder = folder_of(format, &place);
        restore(format, &place).await;
        copy_folder(&folder.with_file_name("site"), place.root.path());
        fs::write(place.root.path().join("database-url"), &place.url).unwrap();
        let time: Timestamp = fs::read_to_string(folder.join("time")).unwrap().trim().parse().unwrap();
        let office = Office::open(place.root, Clock::fixed(time)).await;
        // The recorded items then have to run on the text that the database has, and not on the site's.
        office.edit("workflows/purchase.rhai", "first edition", "second edition");
        office.reload();
        office.deliver(Vec::<Vec<u8>>::new());
        Self { office, folder }
    }

    /// A mail that the released version sent.
    pub fn sent(&self, name: &str) -> Sent {
        Sent::parse(fs::read(self.folder.join(format!("{name}.eml"))).unwrap())
    }

    async fn states(&self) -> Vec<String> {
        let items = self.office.items().await;
        items.iter().filter(|item| item.folder == "desk").map(|item| item.state.clone()).collect()
    }
}

async fn a_site_of_format_1_finishes_its_work(place: Place) {
    let recording = Recording::open(1, place).await;
    send_what_had_not_left(&recording).await;
    finish_the_purchases(&recording).await;
}

async fn a_site_of_format_12_finishes_its_work(place: Place) {
    let recording = Recording::open(12, place).await;
    let office = &recording.office;
    send_what_had_not_left(&recording).await;

    // The answer that waits for one tap, to a claim with a struck line and a converted amount.
    let sent = office.turn([reply(&recording.sent("tap"), "confirm")]).await;
    assert_eq!(office.item(7).await.state, "paid");
    assert_eq!(sent.one_to("ann").says("Claim 7 comes to 197.00, after 1 other").files[0].0, "receipt.txt");
    assert!(!sent.one_to("sam").says("Minibar").everything().contains("4410"));
    sent.one_to("wendy").says("A trip");

    // The key of a post.
    let post = "post claims --from sam@example.com --field trip=Leeds --key fair --subject";
    let again = office.cli(&post.split(' ').chain(["A fair"]).collect::<Vec<_>>());
    assert!(again.starts_with("item 6:") && office.items().await.len() == 8, "{again}");

    finish_the_purchases(&recording).await;
}

async fn send_what_had_not_left(recording: &Recording) {
    assert_eq!(recording.states().await, ["review", "review", "review", "approved", "cancelled", "review"]);
    assert!(recording.office.item(5).await.submitter.is_erased());
    recording.office.run().await.one_to("bob").says("A crane");
}

/// The work that the recordings of all formats have.
async fn finish_the_purchases(recording: &Recording) {
    let office = &recording.office;

    // The open ask, in which Ann's answer still counts, and whose item keeps its file and its workflow.
    let sent = office.turn([reply(&recording.sent("half-answered"), "Approved")]).await;
    sent.one_to("sam").says("approved");
    sent.one_to("will").says("Order 1 for 1250.00");
    assert_eq!(office.item(1).await.fields["reference"], Value::Text("first edition 1".into()));
    let file = office.files(1).await.remove(0);
    assert_eq!(file.state.as_deref(), Some("accepted"));
    let store = office.gateway.store();
    assert_eq!(
        *store.blobs(&[file.sha256]).await.unwrap()[&file.sha256],
        *"A line of lathe.txt.\n".repeat(60).as_bytes()
    );
    let stored = store.snapshot(&[Need::Mail(MailId(1))]).await.unwrap().mails[&MailId(1)].clone().unwrap();
    assert_eq!(routeslip::mail::read(&stored.raw, &Default::default()).unwrap().attachments[0].sha256, file.sha256);

    // The pending confirmation, and the ask that was passed on.
    let confirm = reply(&recording.sent("confirmation"), "confirm").unproven();
    office.turn([confirm, reply(&recording.sent("delegated"), "Rejected")]).await;
    assert_eq!(recording.states().await[..3], ["approved", "approved", "rejected"]);

    // The incomplete submission keeps what its first mail brought.
    let ask = office.turn([reply(&recording.sent("incomplete"), "Amount: 30")]).await.one_to("ann");
    assert_eq!(ask.says("A hammer").files[0].0, "hammer.txt");
    office.turn([reply(&ask, "Approved")]).await.one_to("lee").says("approved");

    // The absence, and the stranger's held mail.
    let request = compose(SAM, "A rake", "Amount: 20\nApprovers: eve@example.com");
    office.turn([request]).await.one_to("dee").says("A rake");
    let [held] = &office.held().await[..] else { panic!("{:?}", office.held().await) };
    let next = ItemId(office.items().await.len() as i64 + 1);
    assert_eq!(office.gateway.release(held.id, None).await.unwrap(), Verdict::Done(Some(next)));

    // The gathering digest, the delayed job, and the clocks.
    assert_eq!(office.read("orders.json"), "");
    office.advance("3h").await.one_to("will").says("vice.txt");
    assert_eq!(office.read("orders.json").matches(r#""order":4"#).count(), 1);
    office.advance("11d").await;
    let states =
        ["approved", "approved", "rejected", "approved", "cancelled", "lapsed", "approved", "lapsed", "lapsed"];
    assert_eq!(recording.states().await, states);
    let items = office.items().await;
    assert!(items.iter().any(|item| item.subject == "Weekly count") && items.iter().all(|item| item.error.is_none()));
    assert_eq!(store.verify(&quietly).await.unwrap().faults, []);
}

async fn letters_of_format_1_are_erased_with_what_they_quote(place: Place) {
    let recording = Recording::open(1, place).await;
    let office = &recording.office;
    let letters_naming = async |words: &str| {
        let names = |task: &&Arc<Task>| matches!(&task.work, Work::Send(letter) if letter.subject.contains(words));
        office.tasks().await.iter().filter(names).count()
    };
    assert_eq!(letters_naming("A hammer").await, 1);
    erase(office, &["people", "erase", "lee+shop@example.com"]).await;
    assert_eq!((letters_naming("A hammer").await, letters_naming("A drill").await), (0, 2));
}

/// That version checks the format only when it starts. These are the columns without which it cannot decide, claim a
/// task or take a mailbox.
async fn a_node_of_format_1_can_no_longer_write(place: Place) {
    let statements = ["SELECT entry FROM counters", "SELECT lease_until FROM tasks", "SELECT claim FROM sources"];
    restore(1, &place).await;
    for statement in statements {
        place.try_sql(&format!("{statement} LIMIT 0")).await.unwrap();
    }
    place.open().await;
    for statement in statements {
        assert!(place.try_sql(&format!("{statement} LIMIT 0")).await.is_err(), "{statement}");
    }
}

#[tokio::test]
async fn a_backup_of_format_1_is_copied_and_stays_as_it_is() {
    let (backup, target) = (Place::sqlite(), Place::postgres());
    restore(1, &backup).await;
    let before = fs::read(backup.root.path().join("data/routeslip.db")).unwrap();
    let (source, _copy) =
        Store::open_to_read(&backup.url, backup.root.path(), backup.root.path(), LEASE).await.unwrap();
    source.copy_to(&target.open().await, &quietly).await.unwrap();
    assert_eq!(target.open().await.overview().await.unwrap().open_items, 4);
    assert!(fs::read(backup.root.path().join("data/routeslip.db")).unwrap() == before);
}
