//! A whole site in a temporary folder, with mail through Maildirs and a clock that moves only when it is told to.
//!
//! ```ignore
//! let office = Office::with_workflow(r#"states.review = { ask = "ann@example.com" }"#).await;
//! let ask = office.submit("Please.").await.one_to("ann");
//! office.turn([reply(&ask, "Approved")]).await.one_to("sam").says("approved");
//! assert_eq!(office.only_item().await.state, "approved");
//! ```

mod binary;
mod draft;
pub mod papers;
mod sent;
mod setup;
mod workbook;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use routeslip::gateway::{Clock, Gateway};
use routeslip::model::{
    Address, Entry, File, HeldLine, Input, Item, ItemId, Need, Order, Period, Task, TaskId, Verdict, Work,
};
use routeslip::site::Site;
use tempfile::TempDir;

pub use self::binary::{Process, program};
pub use self::draft::{Draft, compose, press, reply};
pub use self::sent::{Pile, Sent};
pub use self::setup::{Database, Setup};
pub use self::workbook::{sheet_row, workbook};

pub const DESK: &str = "desk@example.com";
pub const ADMIN: &str = "ops@example.com";
pub const SAM: &str = "sam@example.com";
/// Where a fixed clock starts: a Monday.
pub const START: &str = "2026-01-05T09:00:00Z";

/// Long enough for a machine that is doing much else.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Office {
    pub gateway: Gateway,
    pub clock: Clock,
    folder: TempDir,
    delivered: AtomicUsize,
    collected: Mutex<BTreeSet<PathBuf>>,
    /// Whether [`Office::sent`] also gives the weekly checkpoints, which any story that lasts a week brings about.
    pub sees_checkpoints: bool,
}

pub fn address(text: &str) -> Address {
    text.parse().unwrap()
}

/// Waits for a condition, and fails the test if it never comes.
pub async fn until(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !condition().await {
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

impl Office {
    /// See [`Setup::workflow`].
    pub async fn with_workflow(workflow: &str) -> Self {
        Setup::workflow(workflow).open().await
    }

    pub async fn open(folder: TempDir, clock: Clock) -> Self {
        let gateway = Gateway::open(load(folder.path()), clock.clone()).await.unwrap();
        Self {
            gateway,
            clock,
            folder,
            delivered: AtomicUsize::new(0),
            collected: Mutex::default(),
            sees_checkpoints: false,
        }
    }

    /// Another gateway on the same site, database and clock.
    pub async fn another_node(&self) -> Gateway {
        Gateway::open(load(self.root()), self.clock.clone()).await.unwrap()
    }

    /// Forgets all that is not in the database.
    pub async fn restart(&mut self) {
        self.gateway.store().close().await;
        self.gateway = self.another_node().await;
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    /// Nothing, if the file is not there.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_default()
    }

    /// Only a gateway that serves notices this by itself: see `reload`.
    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        setup::write(&self.path(file), content.as_ref());
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        self.write(file, setup::replaced(&self.read(file), old, new));
    }

    pub fn reload(&self) {
        self.gateway.set_site(load(self.root()));
    }

    /// Puts mail, as drafts or bytes, into the Maildir `mail/in`.
    pub fn deliver(&self, mails: impl IntoIterator<Item = impl Into<Vec<u8>>>) {
        self.deliver_to("mail/in", mails);
    }

    pub fn deliver_to(&self, maildir: &str, mails: impl IntoIterator<Item = impl Into<Vec<u8>>>) {
        let maildir = self.path(maildir);
        ["tmp", "new", "cur"].iter().for_each(|part| fs::create_dir_all(maildir.join(part)).unwrap());
        for mail in mails {
            let name = format!("{:08}.office", self.delivered.fetch_add(1, Ordering::Relaxed));
            fs::write(maildir.join("tmp").join(&name), mail.into()).unwrap();
            fs::rename(maildir.join("tmp").join(&name), maildir.join("new").join(&name)).unwrap();
        }
    }

    /// What has been sent since the last call.
    pub fn sent(&self) -> Pile {
        let files = fs::read_dir(self.path("mail/out/new")).into_iter().flatten();
        let files: BTreeSet<_> = files.map(|entry| entry.unwrap().path()).collect();
        let mut collected = self.collected.lock().unwrap();
        let new = files.into_iter().filter(|file| collected.insert(file.clone()));
        let is_seen = |mail: &Sent| {
            self.sees_checkpoints || mail.files.iter().all(|(name, _)| name != routeslip::model::CHECKPOINT_FILE)
        };
        new.map(|file| Sent::parse(fs::read(file).unwrap())).filter(is_seen).collect()
    }

    /// Waits for a gateway that serves to send this person a mail. Other mail since the last look is passed over.
    pub async fn next_to(&self, name: &str) -> Sent {
        let mut found = None;
        until(&format!("{name} gets a mail"), async || {
            found = self.sent().to(name).into_iter().next();
            found.is_some()
        })
        .await;
        found.unwrap()
    }

    /// Runs the gateway once, and gives what it sent.
    pub async fn run(&self) -> Pile {
        self.gateway.run_once().await.unwrap();
        self.sent()
    }

    /// Delivers the mail, runs the gateway once, and gives what it sent.
    pub async fn turn(&self, mails: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Pile {
        self.deliver(mails);
        self.run().await
    }

    /// A turn with one mail from Sam, whose subject is "A request".
    pub async fn submit(&self, body: &str) -> Pile {
        self.turn([compose(SAM, "A request", body)]).await
    }

    /// Lets time pass ("90s", "2d", "3 business days"), runs the gateway once, and gives what it sent.
    pub async fn advance(&self, period: &str) -> Pile {
        self.clock.set(self.gateway.site().calendar.after(self.clock.now(), period.parse::<Period>().unwrap()));
        self.run().await
    }

    /// An admin's order. The mail that it causes leaves with the next run.
    pub async fn order(&self, order: Order) -> Verdict {
        self.apply(Input::order(order)).await
    }

    pub async fn order_by(&self, person: &str, order: Order) -> Verdict {
        self.apply(Input::Order { by: Some(address(person)), order: Box::new(order) }).await
    }

    pub async fn apply(&self, input: Input) -> Verdict {
        self.gateway.apply(vec![input]).await.unwrap().remove(0)
    }

    pub async fn item(&self, id: i64) -> Arc<Item> {
        let mut snapshot = self.gateway.store().snapshot(&[Need::Item(ItemId(id))]).await.unwrap();
        snapshot.items.remove(&ItemId(id)).flatten().unwrap_or_else(|| panic!("there is no item {id}"))
    }

    /// In order, deleted ones too.
    pub async fn items(&self) -> Vec<Arc<Item>> {
        let ids = (1..=self.gateway.store().begin().await.unwrap().counters().item).map(ItemId);
        let mut snapshot =
            self.gateway.store().snapshot(&ids.clone().map(Need::Item).collect::<Vec<_>>()).await.unwrap();
        ids.filter_map(|id| snapshot.items.remove(&id)?).collect()
    }

    pub async fn only_item(&self) -> Arc<Item> {
        let mut items = self.items().await;
        assert_eq!(items.len(), 1, "items; held mail: {:?}", self.held().await);
        items.remove(0)
    }

    pub async fn history(&self, item: i64) -> Vec<Entry> {
        self.gateway.store().history(ItemId(item)).await.unwrap()
    }

    /// The names of an item's history entries.
    pub async fn events(&self, item: i64) -> Vec<String> {
        self.history(item).await.into_iter().map(|entry| entry.event).collect()
    }

    /// Every version, deleted ones too.
    pub async fn files(&self, item: i64) -> Vec<File> {
        let snapshot = self.gateway.store().snapshot(&[Need::FilesOf(ItemId(item))]).await.unwrap();
        snapshot.item_files[&ItemId(item)].to_vec()
    }

    /// Oldest first.
    pub async fn held(&self) -> Vec<HeldLine> {
        let mut held = self.gateway.store().overview().await.unwrap().held_mail;
        held.sort_by_key(|mail| mail.id);
        held
    }

    /// Letters, jobs and all the rest, finished or not, in order.
    pub async fn tasks(&self) -> Vec<Arc<Task>> {
        let ids = (1..=self.gateway.store().begin().await.unwrap().counters().task).map(TaskId);
        let mut snapshot =
            self.gateway.store().snapshot(&ids.clone().map(Need::Task).collect::<Vec<_>>()).await.unwrap();
        ids.filter_map(|id| snapshot.tasks.remove(&id)?).collect()
    }

    pub async fn jobs(&self) -> Vec<Arc<Task>> {
        self.tasks().await.into_iter().filter(|task| matches!(task.work, Work::Job(_))).collect()
    }
}

fn load(root: &Path) -> Site {
    Site::load(root).unwrap_or_else(|faults| panic!("the site has faults:\n{faults}"))
}
