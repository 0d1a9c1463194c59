//! The time that the engine is told. Each gateway owns its clock, so tests and scenarios never share one.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::threads::lock;
use crate::model::{Timestamp, later};

/// The system's time, or one that moves only when it is told to. Clones show the same time.
#[derive(Clone, Debug)]
pub struct Clock(Option<Arc<Mutex<Timestamp>>>);

impl Clock {
    pub fn system() -> Self {
        Self(None)
    }

    pub fn fixed(at: Timestamp) -> Self {
        Self(Some(Arc::new(Mutex::new(at))))
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.0.is_some()
    }

    pub fn now(&self) -> Timestamp {
        self.0.as_ref().map_or_else(Timestamp::now, |at| *lock(at))
    }

    /// Moves a fixed clock forwards. The system's clock stays as it is.
    pub fn advance(&self, by: Duration) {
        self.set(later(self.now(), by));
    }

    /// Sets a fixed clock. The system's clock stays as it is.
    pub fn set(&self, to: Timestamp) {
        if let Some(at) = &self.0 {
            *lock(at) = to;
        }
    }

    /// How long it is until `at`: nothing, if that has passed.
    pub fn until(&self, at: Timestamp) -> Duration {
        Duration::try_from(at.duration_since(self.now())).unwrap_or_default()
    }
}
