//! How much one transaction may take on. The inputs beyond that are left for the next.

use std::time::{Duration, Instant};

use super::Clock;

/// Without it, a batch of slow scripts would keep the mail before them, and every other writer, waiting until the last
/// of them has ended.
pub const TIME: Duration = Duration::from_secs(1);
/// This holds for what is loaded, and again for what is to be written. Without it, memory would grow with the number of
/// large items in a batch, and not only with the largest.
pub const BYTES: usize = 16_000_000;

pub struct Budget {
    ends: Option<Instant>,
    bytes: usize,
}

impl Budget {
    /// Under a fixed clock no time passes, so a slow machine does not cut the batch of a scenario or a test short.
    pub fn start(clock: &Clock) -> Self {
        Self { ends: (!clock.is_fixed()).then(|| Instant::now() + TIME), bytes: 0 }
    }

    pub fn spend(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    pub fn is_used_up(&self) -> bool {
        self.bytes >= BYTES || self.ends.is_some_and(|ends| Instant::now() >= ends)
    }
}
