//! This process's own view of its lease. The database has the last word on commits, but it cannot stop a letter from
//! leaving: for that we have to notice by ourselves that we were frozen or cut off for too long.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use super::{Error, lock};
use crate::store::{Holder, Store};

pub(super) struct Lease {
    pub holder: Holder,
    state: Mutex<State>,
}

/// An unbroken stretch of the lease. What was claimed in an earlier one may be somebody else's by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term(u64);

struct State {
    term: Term,
    renewed: Moment,
}

/// On both clocks: the steady one stands still while a machine sleeps, and the other can be set back.
#[derive(Clone, Copy)]
struct Moment(Instant, SystemTime);

impl Moment {
    fn now() -> Self {
        Self(Instant::now(), SystemTime::now())
    }

    fn age(self) -> Duration {
        self.0.elapsed().max(self.1.elapsed().unwrap_or_default())
    }
}

impl Lease {
    pub fn new(length: Duration) -> Self {
        Self { holder: Holder::new(length), state: Mutex::new(State { term: Term(0), renewed: Moment::now() }) }
    }

    /// Nothing while the lease has lapsed.
    pub fn term(&self) -> Option<Term> {
        let state = lock(&self.state);
        (state.renewed.age() < self.holder.lease).then_some(state.term)
    }

    pub async fn renew(&self, store: &Store) -> Result<(), Error> {
        let asked = Moment::now();
        store.renew(self.holder).await?;
        let mut state = lock(&self.state);
        if state.renewed.age() >= self.holder.lease {
            state.term.0 += 1;
        }
        state.renewed = asked;
        Ok(())
    }
}
