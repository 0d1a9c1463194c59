//! Tells a comment on a consent from words that narrow it without any word of doubt: "Approved, economy class".
//!
//! No list can hold all the things that a consent may be narrowed to. So a fragment in the consent's sentence has to
//! be one that we know to be harmless, and a sum of money near it never is.

use super::clauses::Clause;
use crate::mail::fields::is_currency;
use crate::mail::language::{self, Words, role};

/// In bytes, so that scripts with a character to a word need more of them.
const LONGEST_FRAGMENT: usize = 32;

/// How closely a clause follows the consent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    /// In its sentence, and no colon announces a comment.
    Attached,
    OnItsLine,
    Below,
}

impl Distance {
    /// The least distance of what follows `clause`.
    pub fn past(clause: &Clause) -> Self {
        if clause.ends_line {
            Self::Below
        } else if clause.marks.contains([':', '：', '.', '。', '!', '！']) {
            Self::OnItsLine
        } else {
            Self::Attached
        }
    }
}

/// Whether `clause` may say how much, or which part, is consented to.
pub fn narrows(clause: &Clause, distance: Distance) -> bool {
    let text = clause.text;
    let Some(first) = Words::new(text).next() else { return false };
    if has_sum(clause) {
        return true;
    }
    let is_link = text.contains('@') || text.contains("://");
    if is_link || language::contains(text, role::REMARK | role::HARMLESS | role::APPROVALS | role::COURTESY) {
        return false;
    }
    let is_fragment = text.len() <= LONGEST_FRAGMENT;
    let is_number = text[first.start..].starts_with(char::is_numeric);
    let picks = language::starts_with(text, role::SCOPE) && (is_fragment || distance == Distance::Attached);
    // Below the line, a number is more likely to be a signature's.
    let is_suspect = picks || is_number && distance < Distance::Below || is_fragment && distance == Distance::Attached;
    is_suspect && clause.politeness().is_none()
}

/// A number with a currency or a percent sign beside it.
fn has_sum(clause: &Clause) -> bool {
    const LONGEST_UNIT: usize = 12;
    let is_unit = |unit: &str| {
        // "Fr 12" and "R 204" are a Friday and a room.
        let is_short_word = unit.len() <= 2 && unit.is_ascii();
        (1..=LONGEST_UNIT).contains(&unit.len()) && !is_short_word && is_currency(unit)
    };
    let text = clause.text;
    let has_sign = text.contains(['$', '€', '£', '¥', '￥', '₽', '%', '％', '円', '元', '万']);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    text.contains(char::is_numeric) && (has_sign || words.any(is_unit))
}
