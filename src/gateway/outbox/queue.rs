//! The letters that have been claimed and wait for a connection.
//!
//! The queue holds only as many as will leave within moments. So a new ask overtakes a backlog, and the mail of an ask
//! that has ended can still be withdrawn.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use crate::gateway::run::claims::Claim;
use crate::gateway::threads::lock;
use crate::gateway::wakeup::Wakeup;

/// We claim as many letters as the connections can send in this time.
const AHEAD: Duration = Duration::from_millis(100);
const AHEAD_AT_MOST: usize = 256;

pub struct Queue {
    state: Mutex<State>,
    wakeup: Wakeup,
}

#[derive(Default)]
struct State {
    letters: VecDeque<Claim>,
    /// A moving average of the time that one connection takes for one letter.
    time_per_letter: Option<Duration>,
    /// More letters are claimed when the queue has shrunk to this length.
    refill_at: usize,
}

impl Queue {
    pub fn new(wakeup: Wakeup) -> Self {
        Self { state: Mutex::default(), wakeup }
    }

    pub fn len(&self) -> usize {
        lock(&self.state).letters.len()
    }

    /// How many letters are worth claiming now. Those in the queue are not deducted: a claim may have to wait for a
    /// whole batch of incoming mail, and by then they have left.
    pub fn next_claim_size(&self, connections: usize) -> usize {
        let mut state = lock(&self.state);
        if state.letters.len() > state.refill_at {
            return 0;
        }
        let per_connection = state.time_per_letter.map_or(1, |time| AHEAD.div_duration_f64(time) as usize);
        let ahead = per_connection.saturating_mul(connections).min(AHEAD_AT_MOST).max(connections);
        state.refill_at = refill_level(ahead);
        ahead
    }

    pub fn extend(&self, letters: Vec<Claim>) {
        let mut state = lock(&self.state);
        state.letters.extend(letters);
        state.refill_at = state.refill_at.min(refill_level(state.letters.len()));
    }

    /// Takes the next letter, unless that would leave fewer than `spare` in the queue.
    pub fn next(&self, spare: usize) -> Option<Claim> {
        let mut state = lock(&self.state);
        if state.letters.len() <= spare {
            return None;
        }
        if state.letters.len() == state.refill_at + 1 {
            self.wakeup.wake();
        }
        state.letters.pop_front()
    }

    /// Hands all waiting letters back to the database.
    pub fn clear(&self) {
        lock(&self.state).letters.clear();
    }

    pub fn note_sending_time(&self, time: Duration) {
        let average = &mut lock(&self.state).time_per_letter;
        *average = Some(average.map_or(time, |average| (average * 15 + time) / 16));
    }
}

/// The queue is refilled while it is still three quarters full. Claiming needs the database's one writer, which may be
/// busy with a whole batch of incoming mail, and the connections should not run dry meanwhile.
fn refill_level(length: usize) -> usize {
    length * 3 / 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_is_as_large_as_the_connections_can_send_in_a_moment() {
        let size_at = |time_per_letter: Option<Duration>| {
            let queue = Queue::new(Wakeup::default());
            time_per_letter.into_iter().for_each(|time| queue.note_sending_time(time));
            queue.next_claim_size(3)
        };
        assert_eq!(size_at(None), 3);
        assert_eq!(size_at(Some(Duration::from_secs(5))), 3);
        assert_eq!(size_at(Some(AHEAD / 10)), 30);
        assert_eq!(size_at(Some(Duration::from_micros(1))), AHEAD_AT_MOST);
    }
}
