//! Judges the few words that may follow an answer and change it without any word of doubt: "Approved, economy
//! class", "No, order it".
//!
//! No list can hold them all, so such a fragment has to be one that we know to be harmless. A sum of money near a
//! consent never is. Nor is a number on its line, unless it is that of an account or the like.

use super::clauses::{Clause, Clauses};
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
    AfterColon,
    Below,
}

impl Distance {
    /// The least distance of what follows `clause`.
    pub fn past(clause: &Clause) -> Self {
        if clause.ends_line {
            Self::Below
        } else if clause.marks.contains([':', '：']) {
            Self::AfterColon
        } else if clause.marks.contains(['.', '。', '!', '！']) {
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
    if is_link || language::contains(text, role::REFERENCE) {
        return false;
    }
    if distance <= Distance::OnItsLine
        && text.contains(char::is_numeric)
        && !language::starts_with(text, role::COURTESY)
    {
        return true;
    }
    if language::contains(text, role::REMARK | role::HARMLESS | role::APPROVALS | role::COURTESY) {
        return false;
    }
    let is_fragment = text.len() <= LONGEST_FRAGMENT;
    let is_number = text[first.start..].starts_with(char::is_numeric);
    let picks = language::starts_with(text, role::SCOPE) && (is_fragment || distance == Distance::Attached);
    let is_wish = clause.marks.starts_with(['!', '！']) || clause.marks.starts_with(" !");
    let is_unknown = is_fragment && distance == Distance::Attached && !is_wish;
    // Below the line, a number is more likely to be a signature's.
    let is_suspect = picks || is_unknown || is_number && distance < Distance::Below;
    is_suspect && clause.politeness().is_none()
}

/// Whether the rest of a line, from `first` on, can be the reason for a bare no.
pub fn gives_ground(first: Clause, rest: Clauses) -> bool {
    const SHORTEST_SENTENCE: usize = 4;
    const GROUNDS: role::Roles = role::GROUND | role::BECAUSE | role::REJECT | role::NEGATION | role::WEAK_REJECT;
    let is_ground = |text| language::contains(text, GROUNDS) || Words::new(text).count() >= SHORTEST_SENTENCE;
    let mut is_on_line = true;
    let mut line =
        std::iter::once(first).chain(rest).take_while(|it| std::mem::replace(&mut is_on_line, !it.ends_line));
    first.ends_line && first.politeness().is_some() || line.any(|clause| is_ground(clause.text))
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
