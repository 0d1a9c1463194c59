//! Ends exchanges with robots that pass for people, which an hourly cap only slows down.
//!
//! One mail of such a robot looks like a person's. What gives it away is that it always writes soon after we do, and
//! never while we are silent. So after a long exchange we fall silent for a digest's wait, and see.

use std::time::Duration;

use super::turn::{Step, Turn};
use crate::model::*;

/// A mail that comes later than this after ours is not taken for an answer to it.
const SOON: Duration = Duration::from_secs(1800);
/// After so many rounds, notices wait for the overflow digest and replies stop.
const LONG_EXCHANGE: u32 = 20;
/// So many digests in a row may each bring a new request, with none in between.
const MOST_DIGESTS: u32 = 3;

/// The tally of the turns that we and a submitter have taken. It is odd if we wrote last, and `since` is when we did.
pub fn turns_key(cap_key: &str) -> String {
    format!("turns:{cap_key}")
}

/// The tally of replies that each came soon after the one before, which was at `since`.
fn run_key(cap_key: &str) -> String {
    format!("run:{cap_key}")
}

impl Turn<'_> {
    /// Counts a new request, and tells whether it is an echo of our mail that must not start an item.
    pub(super) fn is_echo(&mut self, cap_key: &str) -> Step<bool> {
        let key = turns_key(cap_key);
        let Some(turns) = self.tally(&key)? else { return Ok(false) };
        let count = match turns.count {
            _ if !self.is_soon_after(turns.since) => 0,
            // What came in one batch was written before our answer to any of it.
            count if count % 2 == 1 && self.now > turns.since => count + 1,
            count => count,
        };
        if count != turns.count {
            self.set_tally(key, Tally { count, ..turns });
        }
        Ok(count / 2 >= LONG_EXCHANGE + MOST_DIGESTS)
    }

    /// Counts a notice to a submitter, unless it has to wait for their digest.
    pub(super) fn may_notify(&mut self, cap_key: String) -> Step<bool> {
        let key = turns_key(&cap_key);
        let turns = self.tally(&key)?.filter(|turns| self.is_soon_after(turns.since)).map_or(0, |turns| turns.count);
        let may = turns / 2 < LONG_EXCHANGE && self.count_towards_cap(cap_key)?;
        if may {
            self.set_tally(key, Tally { since: self.now, count: turns | 1 });
        }
        Ok(may)
    }

    /// The overflow digest carries the exchange on, however long it has waited.
    pub(super) fn count_digest(&mut self, cap_key: &str) -> Step {
        let key = turns_key(cap_key);
        let turns = self.tally(&key)?.map_or(0, |turns| turns.count);
        self.set_tally(key, Tally { since: self.now, count: turns | 1 });
        Ok(())
    }

    /// Counts a reply, unless there were too many in this hour, or in a row at any pace.
    pub(super) fn may_answer(&mut self, cap_key: String) -> Step<bool> {
        let key = run_key(&cap_key);
        let run = self.tally(&key)?.filter(|run| self.now < later(run.since, SOON)).map_or(0, |run| run.count);
        let may = run < LONG_EXCHANGE && self.count_towards_cap(cap_key)?;
        if may {
            self.set_tally(key, Tally { since: self.now, count: run + 1 });
        }
        Ok(may)
    }

    /// The sender has done what no robot does, or an admin vouches for them.
    pub(super) fn take_for_a_person(&mut self, person: &Address) -> Step {
        let [proven, unproven] = [true, false].map(|proven| super::letter::cap_key(person, proven));
        let keys = [turns_key(&proven), turns_key(&unproven), run_key(&unproven)];
        self.require(keys.iter().cloned().map(Need::Tally))?;
        for key in keys {
            if let Some(tally) = self.tally(&key)?.filter(|tally| tally.count > 0) {
                self.set_tally(key, Tally { count: 0, ..tally });
            }
        }
        Ok(())
    }

    /// Half of the digest's wait at most, so that a person has the other half to write in.
    fn is_soon_after(&self, ours: Timestamp) -> bool {
        let summary = DigestSummary { first: ours, last: ours, jobs_pending: false };
        let closing = self.site.digests.get(OVERFLOW_DIGEST).map(|spec| self.closing_time(spec, summary));
        let half = closing.map_or(SOON, |closing| closing.duration_since(ours).unsigned_abs() / 2);
        self.now <= later(ours, half.min(SOON))
    }

    pub(super) fn tally(&self, key: &String) -> Step<Option<Tally>> {
        self.get(|s| &s.tallies, key, Need::Tally)
    }

    pub(super) fn set_tally(&mut self, key: String, tally: Tally) {
        self.put(|s| &mut s.tallies, key.clone(), Some(tally));
        self.plan.tallies.push((key, tally));
    }
}
