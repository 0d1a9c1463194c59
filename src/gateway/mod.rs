//! The running service.

mod clock;
mod error;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::{clock::Clock, error::Error};
use crate::engine::Decision;
use crate::model::{Address, Arrival, Input, MailId, Timestamp, Trust, Verdict};
use crate::site::Site;
use crate::transport::Logins;

/// A site with its database. Clones share everything.
#[derive(Clone)]
pub struct Gateway;

impl Gateway {
    /// Opens the site's database. Nothing is polled, sent or run until it is asked for.
    pub async fn open(_site: impl Into<Arc<Site>>, _clock: Clock) -> Result<Self, Error> {
        todo!()
    }

    pub fn site(&self) -> Arc<Site> {
        todo!()
    }

    pub fn now(&self) -> Timestamp {
        todo!()
    }

    pub fn logins(&self) -> &Logins {
        todo!()
    }

    /// Reads a mail and looks for proof of its sender.
    pub async fn read(&self, _raw: Arc<[u8]>, _trust: &Trust, _recipient: Option<Address>) -> Arrival {
        todo!()
    }

    /// Decides the inputs in order and commits what follows. One verdict each.
    pub async fn apply(&self, _inputs: Vec<Input>) -> Result<Vec<Verdict>, Error> {
        todo!()
    }

    /// The same without the commit.
    pub async fn rehearse(&self, _inputs: Vec<Input>) -> Result<Vec<Decision>, Error> {
        todo!()
    }

    /// Applies the wakes and engine tasks that are due, until none is. It polls, sends and runs nothing.
    pub async fn catch_up(&self) -> Result<(), Error> {
        todo!()
    }

    /// Takes a held mail, after fetching it again if only its headers were kept.
    pub async fn release(&self, _mail: MailId, _folder: Option<String>) -> Result<Verdict, Error> {
        todo!()
    }

    /// Polls every mailbox and does all that is due, including what that causes.
    pub async fn run_once(&self) -> Result<(), Error> {
        todo!()
    }

    /// Serves until `stop`.
    pub async fn serve(&self, _stop: impl Future<Output = ()>) -> Result<(), Error> {
        todo!()
    }
}

/// Nothing that we guard is left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
