//! This process's own view of its lease.
//!
//! The database refuses a commit from a process whose lease another has taken over, but it cannot stop that process from
//! sending a letter. So each process has to notice by itself that it was frozen or cut off for too long.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use tokio::time::sleep;

use super::failures::{Failures, RETRY_EVERY, Worker};
use super::mode::Mode;
use crate::gateway::error::Error;
use crate::gateway::threads::lock;
use crate::gateway::wakeup::Wakeup;
use crate::store::{Holder, Store};

pub struct Lease {
    pub holder: Holder,
    state: Mutex<State>,
}

/// A period in which the lease never lapsed. A task that was claimed in an earlier term may be somebody else's by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term(u64);

struct State {
    term: Term,
    renewed: Moment,
}

/// A time on both clocks, since neither is enough alone: the monotonic clock stands still while the machine sleeps, and
/// the system clock can be set back.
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

    /// The random number under which the database knows this run.
    pub fn holder_id(&self) -> i64 {
        self.holder.id
    }

    /// The current term, or `None` while the lease has lapsed.
    pub fn term(&self) -> Option<Term> {
        let state = lock(&self.state);
        (state.renewed.age() < self.holder.lease).then_some(state.term)
    }

    /// Renews the lease three times in each of its lengths, for ever.
    pub async fn keep_renewing(self: Arc<Self>, store: Store, failures: Arc<Failures>, wakeup: Wakeup) {
        let interval = self.holder.renewal_interval();
        let mut wait = interval;
        loop {
            sleep(wait).await;
            let had_lapsed = self.term().is_none();
            let asked = Instant::now();
            let renewal = self.renew(&store).await;
            failures.report(Worker::Lease, renewal.as_ref().err());
            // A renewal counts from when we asked for it, so one that had to wait for the writer is soon due again.
            wait = if renewal.is_ok() { interval.saturating_sub(asked.elapsed()) } else { interval.min(RETRY_EVERY) };
            match renewal {
                Err(error) if failures.mode == Mode::Once => failures.fail_run(error),
                Ok(()) if had_lapsed => wakeup.wake(),
                _ => {}
            }
        }
    }

    async fn renew(&self, store: &Store) -> Result<(), Error> {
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
