//! Keeps all requests of a process to one mailbox within Graph's limits. Refused requests count against those too, so
//! when one request is told to wait, all wait.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep};

/// Graph's limit for one application and mailbox.
pub(super) const REQUESTS_AT_ONCE: usize = 4;

/// One throttle for each mailbox.
#[derive(Default)]
pub(in crate::transport) struct Throttles(Mutex<HashMap<String, Arc<Throttle>>>);

pub(super) struct Throttle {
    slots: Semaphore,
    paused_until: Mutex<Instant>,
}

impl Throttles {
    pub(super) fn of(&self, mailbox: String) -> Arc<Throttle> {
        let new = || Throttle { slots: Semaphore::new(REQUESTS_AT_ONCE), paused_until: Mutex::new(Instant::now()) };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(mailbox).or_insert_with(|| new().into()).clone()
    }
}

impl Throttle {
    /// Waits until a request may be made. If a pause has more than `longest` left, that rest is the error.
    pub async fn permit(&self, longest: Duration) -> Result<SemaphorePermit<'_>, Duration> {
        let slot = self.slots.acquire().await.expect("the semaphore is never closed");
        loop {
            let until = *self.paused_until.lock().unwrap_or_else(PoisonError::into_inner);
            match until.saturating_duration_since(Instant::now()) {
                Duration::ZERO => return Ok(slot),
                rest if rest > longest => return Err(rest),
                rest => sleep(rest).await,
            }
        }
    }

    pub fn pause(&self, wait: Duration) {
        let mut until = self.paused_until.lock().unwrap_or_else(PoisonError::into_inner);
        *until = (Instant::now() + wait).max(*until);
    }
}
