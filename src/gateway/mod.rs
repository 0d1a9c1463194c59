//! The running service: it takes inputs down the one road (decide, commit, then act), and works off what follows.
//!
//! | File | Its job |
//! |---|---|
//! | `apply`, `writer`, `transaction` | inputs are gathered, decided and committed; one bad input is singled out |
//! | `service`, `dispatcher` | one run, from start to stop: whatever is due is handed to its lane |
//! | `intake`, `reading`, `mark` | the mailboxes, and the search for a mail that kills the process |
//! | `outbox`, `jobs`, `due` | the lanes: letters, outside jobs, and the engine's own tasks and clocks |
//! | `node`, `lease`, `results`, `presence` | what this process holds, and how it gives it back |
//! | `reload`, `outage`, `health`, `metrics`, `listener` | looking after it |

mod apply;
mod clock;
mod dispatcher;
mod due;
mod error;
mod health;
mod intake;
mod jobs;
mod lease;
mod listener;
mod mailboxes;
mod mark;
mod metrics;
mod node;
mod outage;
mod outbox;
mod presence;
mod reading;
mod reload;
mod results;
mod service;
mod tokens;
mod transaction;
mod writer;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;
use tokio::task::JoinError;

pub use self::{clock::Clock, error::Error, health::has_stalled, service::Mode};
use self::{metrics::Counts, tokens::StoredTokens, writer::Writer};
use crate::model::Timestamp;
use crate::site::Site;
use crate::store::Store;
use crate::transport::{Logins, dns::Resolver};

/// A site with its database. Clones share everything.
#[derive(Clone)]
pub struct Gateway(Arc<Shared>);

struct Shared {
    /// Replaced together when the site is read again.
    current: Mutex<(Arc<Site>, Arc<Resolver>)>,
    store: Store,
    clock: Clock,
    logins: Logins,
    writer: Writer,
    counts: Counts,
    /// Tells the dispatcher that there may be something new to do.
    news: Notify,
}

impl Gateway {
    /// Opens the site's database. Nothing is polled, sent or run until it is asked for.
    pub async fn open(site: impl Into<Arc<Site>>, clock: Clock) -> Result<Self, Error> {
        let site = site.into();
        let url = site.database.reveal().map_err(Error::Setup)?;
        let store = Store::open(&url, &site.root, site.lease).await?;
        Ok(Self::new(site, store, clock))
    }

    /// A gateway on this store, whatever database the site names.
    pub fn new(site: impl Into<Arc<Site>>, store: Store, clock: Clock) -> Self {
        Self(Arc::new(Shared {
            current: Mutex::new(with_resolver(site.into())),
            logins: Logins::new(Arc::new(StoredTokens(store.clone()))),
            store,
            clock,
            writer: Writer::default(),
            counts: Counts::default(),
            news: Notify::new(),
        }))
    }

    /// The last good site.
    pub fn site(&self) -> Arc<Site> {
        lock(&self.0.current).0.clone()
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
        *lock(&self.0.current) = with_resolver(site.into());
        self.nudge();
    }

    fn resolver(&self) -> Arc<Resolver> {
        lock(&self.0.current).1.clone()
    }

    fn nudge(&self) {
        self.0.news.notify_one();
    }
}

fn with_resolver(site: Arc<Site>) -> (Arc<Site>, Arc<Resolver>) {
    let resolver = Resolver::new(site.proof.dns);
    (site, Arc::new(resolver))
}

/// Nothing that we guard is left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Turns a panic into an error, so that it costs one input and not the process.
fn contained<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(Error::of_panic)
}

/// Does work that may take long where it holds up no connection and no lease. It begins at once.
fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> impl Future<Output = T> {
    let running = tokio::task::spawn_blocking(work);
    async {
        match running.await.map_err(|error| error.try_into_panic()) {
            Ok(value) => value,
            Err(Ok(panic)) => resume_unwind(panic),
            // The runtime is shutting down, and is about to drop us too.
            Err(Err(_)) => std::future::pending().await,
        }
    }
}

/// A lane that panics outside the guarded places ends the run: its leases are then taken over, which is safe.
fn joined<T>(result: Result<T, JoinError>) -> T {
    result.unwrap_or_else(|error| resume_unwind(error.into_panic()))
}
