//! What the holder of a mailbox leaves written down for whoever comes next: above all, what it is reading, so that a
//! mail which kills the process can be found.
//!
//! After a death during a batch, that many mails are read one at a time. A death then counts against the one mail that
//! was being read or decided, and against no other.

use serde::{Deserialize, Serialize};

use crate::model::Timestamp;

/// A kill from outside is bound to hit some mail, so the first death proves nothing. Each further one hits that same
/// mail by chance about once in a hundred times, even if the process never lives for a second.
const DEATHS_TO_HOLD: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Mark {
    /// With the claim of whoever is at it.
    pub reading: Option<(i64, Reading)>,
    /// How many of the next mails are to be read one at a time.
    pub suspects: usize,
    /// The locator of the mail that the last deaths were on, and how many.
    accused: Option<(String, u32)>,
    /// The first failure since mail was last taken, or the mailbox read to its end.
    pub failing_since: Option<Timestamp>,
    /// Admins have heard that it is failing.
    pub told: bool,
    /// Admins have heard that taken mail cannot be moved.
    pub told_unmoved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reading {
    /// At most this many mails after the cursor.
    Batch(usize),
    /// The mail with this locator.
    One(String),
}

/// What is done with a suspect.
#[derive(Debug, PartialEq)]
pub(super) enum Sentence {
    Read,
    /// Store it unread, after this many deaths.
    Hold(u32),
    /// Even storing it was fatal: keep its headers only.
    Leave,
}

impl Mark {
    /// The mark as `claim` finds it. Whoever else was still reading has died.
    pub fn inherit(text: Option<&str>, claim: i64) -> Self {
        let mut mark: Self = text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        match mark.reading.take().filter(|(reader, _)| *reader != claim) {
            Some((_, Reading::Batch(mails))) => mark.suspects = mark.suspects.max(mails),
            Some((_, Reading::One(locator))) => {
                let deaths = mark.deaths_on(&locator) + 1;
                (mark.accused, mark.suspects) = (Some((locator, deaths)), mark.suspects.max(1));
            }
            None => {}
        }
        mark
    }

    pub fn sentence(&self, locator: &str) -> Sentence {
        match self.deaths_on(locator) {
            0..DEATHS_TO_HOLD => Sentence::Read,
            DEATHS_TO_HOLD => Sentence::Hold(DEATHS_TO_HOLD),
            _ => Sentence::Leave,
        }
    }

    /// The mark once this suspect has been taken.
    pub fn past(&self, locator: &str) -> Self {
        let accused = self.accused.clone().filter(|(accused, _)| accused != locator);
        let suspects = self.suspects.saturating_sub(1);
        Self { reading: None, suspects, accused, failing_since: None, ..self.clone() }
    }

    /// The mark once the mailbox has been read to its end.
    pub fn at_rest(&self) -> Self {
        Self { told_unmoved: self.told_unmoved, ..Self::default() }
    }

    /// Nothing, if there is nothing to say.
    pub fn encode(&self) -> Option<String> {
        serde_json::to_string(self).ok().filter(|_| *self != Self::default())
    }

    fn deaths_on(&self, locator: &str) -> u32 {
        self.accused.as_ref().filter(|(accused, _)| accused == locator).map_or(0, |&(_, deaths)| deaths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_dying_on(mark: Mark, reading: Reading) -> Mark {
        Mark::inherit(Mark { reading: Some((1, reading)), ..mark }.encode().as_deref(), 2)
    }

    #[test]
    fn a_mail_that_keeps_killing_is_held_and_then_left() {
        let mut mark = after_dying_on(Mark::default(), Reading::Batch(30));
        assert_eq!(mark.suspects, 30);
        for _ in 0..DEATHS_TO_HOLD {
            assert_eq!(mark.sentence("a"), Sentence::Read);
            mark = after_dying_on(mark, Reading::One("a".into()));
        }
        assert_eq!((mark.sentence("a"), mark.sentence("b")), (Sentence::Hold(DEATHS_TO_HOLD), Sentence::Read));
        assert_eq!(mark.past("a").sentence("a"), Sentence::Read);
        assert_eq!(after_dying_on(mark, Reading::One("a".into())).sentence("a"), Sentence::Leave);
    }

    #[test]
    fn deaths_on_different_mails_do_not_add_up() {
        let mut mark = Mark::default();
        for locator in (0..50).map(|number| (number / 2).to_string()) {
            mark = after_dying_on(mark, Reading::One(locator.clone()));
            assert_eq!(mark.sentence(&locator), Sentence::Read);
        }
    }

    #[test]
    fn finding_ones_own_mark_again_is_no_death() {
        let mark = Mark { reading: Some((1, Reading::Batch(30))), ..Mark::default() };
        assert_eq!(Mark::inherit(mark.encode().as_deref(), 1), Mark::default());
    }
}
