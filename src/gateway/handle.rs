//! The public face of the gateway. Each method passes its work on to the part that does it.

use std::sync::Arc;

use super::clock::Clock;
use super::error::Error;
use super::feed::{self, Feed, Position};
use super::items::{self, Ending, ItemFilter};
use super::people::{PeopleChanges, SyncOptions};
use super::release::Takeable;
use super::run::mode::Mode;
use super::service::Service;
use super::upkeep::{listener, outage_mail, reload};
use super::{due, reading, release};
use crate::engine::Decision;
use crate::model::{Address, Arrival, Entry, File, Input, Item, ItemId, MailId, Timestamp, Trust, Verdict};
use crate::site::{Faults, Site, Workflow};
use crate::store::Store;
use crate::transport::Logins;

/// A site with its database. Clones share everything.
#[derive(Clone)]
pub struct Gateway(Arc<Service>);

impl Gateway {
    /// Opens the site's database. Nothing is polled, sent or run until it is asked for.
    pub async fn open(site: impl Into<Arc<Site>>, clock: Clock) -> Result<Self, Error> {
        let site = site.into();
        let url = site.database.reveal().map_err(Error::Setup)?;
        let store = Store::open(&url, &site.root, site.lease).await?;
        Ok(Self::new(site, store, clock))
    }

    /// Like [`Gateway::open`], but waits for a database that is out of reach, and meanwhile tells the admins and
    /// answers `/live`.
    pub async fn open_when_able(site: Arc<Site>, clock: Clock) -> Result<Self, Error> {
        let opening = outage_mail::wait_for_database(&site, || Self::open(site.clone(), clock.clone()));
        listener::while_starting(&site, opening).await
    }

    /// A gateway on this store, whatever database the site names.
    pub fn new(site: impl Into<Arc<Site>>, store: Store, clock: Clock) -> Self {
        Self(Arc::new(Service::new(site.into(), store, clock)))
    }

    /// The last good site.
    pub fn site(&self) -> Arc<Site> {
        self.0.site.get()
    }

    /// The same, with the people that the last sync of any node has stored.
    pub async fn site_with_people(&self) -> Result<Arc<Site>, Error> {
        self.0.site.with_latest_people(self.store()).await
    }

    /// Reads the site's `[directory]` into the database. A gateway that runs does this by itself.
    pub async fn sync_people(&self, options: SyncOptions) -> Result<PeopleChanges, Error> {
        self.0.people_sync().run(options).await
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn now(&self) -> Timestamp {
        self.0.clock.now()
    }

    /// The OAuth tokens of this process. Refresh tokens are kept in the database.
    pub fn logins(&self) -> &Logins {
        &self.0.logins
    }

    /// Goes on with this site. A run that is under way takes it up at once.
    pub fn set_site(&self, site: impl Into<Arc<Site>>) {
        self.0.site.set(site.into());
    }

    /// Reads the site's files again and, if they pass, goes on with them.
    pub async fn reload(&self) -> Result<(), Faults> {
        self.set_site(reload::read_again(self.site()).await?);
        Ok(())
    }

    /// Reads a mail that came by some other way than a mailbox, and looks for proof of its sender.
    pub async fn read(&self, raw: Arc<[u8]>, trust: &Trust, recipient: Option<Address>) -> Arrival {
        reading::read_one(&self.0.site, raw, trust, recipient).await
    }

    /// Decides the inputs in order and commits what follows, with a verdict for each. They share one transaction,
    /// unless one of them is bad or they take much time or memory. The mail and jobs that they cause are left to whoever
    /// runs the gateway.
    pub async fn apply(&self, inputs: Vec<Input>) -> Result<Vec<Verdict>, Error> {
        self.0.applier.apply(inputs).await
    }

    /// What [`Gateway::apply`] would decide. Nothing is stored.
    pub async fn rehearse(&self, inputs: Vec<Input>) -> Result<Vec<Decision>, Error> {
        self.0.transactor.rehearse(inputs).await
    }

    /// An item, unless it never existed or was deleted.
    pub async fn item(&self, id: ItemId) -> Result<Option<Arc<Item>>, Error> {
        Ok(items::find(self.store(), id).await?.filter(|item| !item.deleted))
    }

    /// The next page of up to 1,000 items, oldest first. After the last it is empty.
    pub async fn items(&self, filter: ItemFilter) -> Result<Vec<Item>, Error> {
        items::page(self.store(), filter).await
    }

    /// Every version of the item's files, and those of comments and jobs. [`File::is_current`] tells its content.
    pub async fn files(&self, item: ItemId) -> Result<Vec<File>, Error> {
        items::files(self.store(), item).await
    }

    /// The bytes of a file, checked against its hash.
    pub async fn content(&self, file: &File) -> Result<Arc<[u8]>, Error> {
        items::checked(file, self.store().blobs(&[file.sha256]).await?.remove(&file.sha256)).await
    }

    /// The item's audit trail, oldest first.
    pub async fn history(&self, item: ItemId) -> Result<Vec<Entry>, Error> {
        Ok(self.store().history(item).await?)
    }

    #[doc(hidden)]
    pub async fn workflow_of(&self, item: &Item) -> Result<Option<Arc<Workflow>>, Error> {
        items::workflow_of(&self.site(), self.store(), item).await
    }

    /// Returns once the item is closed, by this process or another. It outlasts an outage of the database, and is safe
    /// to cancel. It runs nothing itself.
    pub async fn wait(&self, item: ItemId) -> Result<Ending, Error> {
        items::wait(&self.site(), self.store(), item).await
    }

    /// Follows all that happens to items after this position.
    pub fn follow(&self, after: Position) -> Feed {
        Feed::new(self.store(), after)
    }

    /// The position after the newest event, to follow from now on.
    pub async fn position(&self) -> Result<Position, Error> {
        feed::end(self.store()).await
    }

    /// Takes a held mail as an admin vouches for it. If only its headers were kept, it is fetched again first.
    pub async fn release(&self, id: MailId, folder: Option<String>) -> Result<Verdict, Error> {
        release::release(&self.0.site, self.store(), self.logins(), &self.0.applier, id, folder, Takeable::Held).await
    }

    /// Like [`Gateway::release`], but also for a mail that was ignored and is no reply to ours.
    pub async fn take(&self, id: MailId, folder: Option<String>) -> Result<Verdict, Error> {
        let takeable = Takeable::HeldOrIgnored;
        release::release(&self.0.site, self.store(), self.logins(), &self.0.applier, id, folder, takeable).await
    }

    /// Applies the engine's due tasks and the clocks that have run out, until nothing is due. It polls, sends and runs
    /// nothing, and assumes that no mail is waiting.
    pub async fn catch_up(&self) -> Result<(), Error> {
        due::catch_up(&self.site(), self.store(), &self.0.clock, &self.0.applier).await
    }

    /// Polls every mailbox and does all that is due, including what that causes. A mailbox or a server that fails
    /// does not keep it from the rest, and is reported at the end.
    pub async fn run_once(&self) -> Result<(), Error> {
        self.run(Mode::Once, std::future::pending()).await
    }

    /// Serves until `stop`.
    pub async fn serve(&self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        self.run(Mode::Serve, stop).await
    }

    /// After `stop`, sends and jobs that are under way get a few seconds. Those that need longer are ended, and
    /// handed back with no attempt used. Run a gateway once at a time; for a second node, open a second one.
    pub async fn run(&self, mode: Mode, stop: impl Future<Output = ()>) -> Result<(), Error> {
        // The future holds the state of every lane, which is too much for a caller's stack.
        Box::pin(self.0.run(mode, stop)).await
    }
}
