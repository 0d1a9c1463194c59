//! An [`Office`] without the awaits, for stories in which nothing happens at the same time.

use std::cell::RefCell;
use std::sync::Arc;

use routeslip::model::*;
use routeslip::store::Pause;
use tokio::runtime::Runtime;

use crate::office::{Database, Office, Pile, SAM, Setup, address};

pub struct Desk {
    office: RefCell<Office>,
    runtime: Runtime,
}

impl Desk {
    /// See [`Setup::workflow`].
    pub fn flow(database: Database, workflow: &str) -> Self {
        Self::with(database, workflow, "", &[])
    }

    /// With more of routeslip.toml, from inside `[folders.desk]`, and more files.
    pub fn with(database: Database, workflow: &str, site: &str, files: &[(&str, &str)]) -> Self {
        let setup = Setup::workflow(workflow).site(site);
        Self::open(files.iter().fold(setup, |setup, (path, text)| setup.file(path, text)).database(database))
    }

    pub fn example(database: Database, name: &str) -> Self {
        Self::open(Setup::example(name).database(database))
    }

    fn open(setup: Setup) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        Self { office: RefCell::new(runtime.block_on(setup.open())), runtime }
    }

    fn wait<T>(&self, work: impl AsyncFnOnce(&Office) -> T) -> T {
        self.runtime.block_on(work(&self.office.borrow()))
    }

    pub fn restart(&self) {
        self.runtime.block_on(self.office.borrow_mut().restart());
    }

    pub fn back_up(&self) {
        self.wait(async |office| {
            office.gateway.store().backup(&office.path("backup.db"), office.clock.now(), &|_, _| {}).await.unwrap()
        });
    }

    /// Goes back to the backup as the manual says, and gives what is sent on resuming. For SQLite only.
    pub fn restore(&self) -> Pile {
        self.wait(async |office| {
            office.gateway.store().close().await;
            std::fs::remove_dir_all(office.path("data")).unwrap();
            office.write("data/routeslip.db", std::fs::read(office.path("backup.db")).unwrap());
        });
        self.restart();
        assert!(self.run().is_empty());
        self.resume(Pause::Site);
        self.run()
    }

    pub fn pause(&self, what: Pause) {
        self.wait(async |office| office.gateway.store().pause(&what, None, "for the test").await.unwrap());
    }

    pub fn resume(&self, what: Pause) {
        self.wait(async |office| office.gateway.store().resume(&what).await.unwrap());
    }

    /// Takes a mail as `ingest` does, with no run of the gateway before it.
    pub fn ingest(&self, mail: impl Into<Vec<u8>>) -> Verdict {
        let (raw, trust) = (mail.into().into(), Trust::Server("mx.example.com".into()));
        self.apply(Input::Mail(Box::new(self.wait(async |office| office.gateway.read(raw, &trust, None).await))))
    }

    pub fn write(&self, file: &str, text: &str) {
        let office = self.office.borrow();
        office.write(file, text);
        office.reload();
    }

    /// Replaces every `old`.
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.office.borrow().read(file);
        assert!(text.contains(old), "no {old:?} in {text}");
        self.write(file, &text.replace(old, new));
    }

    pub fn run(&self) -> Pile {
        self.wait(async |office| office.run().await)
    }

    pub fn turn(&self, mail: impl Into<Vec<u8>>) -> Pile {
        self.turn_all([mail])
    }

    pub fn turn_all(&self, mails: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Pile {
        self.wait(async |office| office.turn(mails).await)
    }

    pub fn submit(&self, body: &str) -> Pile {
        self.wait(async |office| office.submit(body).await)
    }

    pub fn now(&self) -> Timestamp {
        self.office.borrow().clock.now()
    }

    pub fn set_time(&self, time: &str) {
        self.office.borrow().clock.set(time.parse().unwrap());
    }

    fn time_in(&self, period: &str) -> Timestamp {
        self.office.borrow().gateway.site().calendar.after(self.now(), period.parse().unwrap())
    }

    pub fn date_in(&self, period: &str) -> Date {
        Calendar::default().date(self.time_in(period))
    }

    /// Lets time pass while the gateway is down.
    pub fn advance(&self, period: &str) {
        self.office.borrow().clock.set(self.time_in(period));
    }

    /// Lets time pass, and runs the gateway.
    pub fn pass(&self, period: &str) -> Pile {
        self.advance(period);
        self.run()
    }

    pub fn apply(&self, input: Input) -> Verdict {
        self.wait(async |office| office.apply(input).await)
    }

    /// In one batch.
    pub fn order_all(&self, orders: impl IntoIterator<Item = Order>) -> Vec<Verdict> {
        let inputs = orders.into_iter().map(Input::order).collect();
        self.wait(async |office| office.gateway.apply(inputs).await.unwrap())
    }

    pub fn order(&self, order: Order) -> Verdict {
        self.apply(Input::order(order))
    }

    pub fn post(&self, folder: &str, fields: &[(&str, &str)]) -> Verdict {
        let (folder, subject, fields) = (folder.into(), "Posted".into(), super::pairs(fields));
        self.order(Order::Post { folder, submitter: address(SAM), subject, text: String::new(), fields, files: vec![] })
    }

    /// Answers the first item for someone, as an admin would.
    pub fn answer(&self, person: &str, choice: &str) -> Verdict {
        let (item, person) = (ItemId(1), address(person));
        self.order(Order::Answer { item, person, choice: choice.into(), comment: String::new() })
    }

    pub fn count(&self) -> i64 {
        self.wait(async |office| office.items().await.len() as i64)
    }

    pub fn nth(&self, id: i64) -> Item {
        Item::clone(&self.wait(async |office| office.item(id).await))
    }

    /// The first item, which `state`, `field`, `waiting` and `facts` are about too.
    pub fn item(&self) -> Item {
        self.nth(1)
    }

    pub fn has_error(&self, message: impl Into<Message>) -> bool {
        self.item().error.is_some_and(|error| error.contains(&routeslip::wording::english(message)))
    }

    pub fn state(&self) -> String {
        self.item().state
    }

    pub fn field(&self, name: &str) -> String {
        self.item().fields[name].to_string()
    }

    pub fn waiting(&self) -> Vec<String> {
        self.item().waiting_for().iter().map(|person| person.local().to_owned()).collect()
    }

    /// Of each history entry with this name.
    pub fn facts(&self, name: &str) -> Vec<Facts> {
        let history = self.wait(async |office| office.history(1).await);
        history.iter().filter(|entry| entry.event == name).map(|entry| entry.read_facts().unwrap()).collect()
    }

    /// Name, version and any state of each current file.
    pub fn files(&self, item: i64) -> Vec<String> {
        let files = self.wait(async |office| office.files(item).await).into_iter().filter(File::is_current);
        files
            .map(|file| format!("{} {} {}", file.name, file.version, file.state.unwrap_or_default()).trim().into())
            .collect()
    }

    /// Those for whom an absence is stored.
    pub fn absent(&self) -> Vec<Address> {
        let stored = self.wait(async |office| office.gateway.store().snapshot(&[Need::Delegations]).await.unwrap());
        stored.delegations.unwrap().keys().cloned().collect()
    }

    pub fn held(&self) -> Vec<HeldLine> {
        self.wait(async |office| office.held().await)
    }

    pub fn mail(&self, id: MailId) -> Arc<StoredMail> {
        let snapshot = self.wait(async |office| office.gateway.store().snapshot(&[Need::Mail(id)]).await.unwrap());
        snapshot.mails[&id].clone().unwrap()
    }

    pub fn tasks(&self) -> Vec<Arc<Task>> {
        self.wait(async |office| office.tasks().await)
    }

    pub fn jobs(&self) -> Vec<Arc<Task>> {
        self.wait(async |office| office.jobs().await)
    }
}

impl Drop for Desk {
    /// Its connections need the runtime in order to close.
    fn drop(&mut self) {
        self.wait(async |office| office.gateway.store().close().await);
    }
}
