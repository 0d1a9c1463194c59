//! Looks through what follows an answer for a reason not to take it at its word.
//!
//! A consent lets something happen that may not be undone, so its sentence and the next must be free of any doubt.
//! A refusal may give its reason, in whatever words.

use std::fmt;

use super::clauses::{Clause, Clauses, DOUBTS};
use super::vocabulary::{Answer, Meaning, Vocabulary};
use crate::mail::language::{self, Words, role};

/// Why an answer does not count. It shows as a sentence for the sender.
#[derive(Debug)]
pub enum Doubt<'a> {
    Question,
    /// With the words that raised it.
    Hedge(&'a str),
    Contradiction(&'a str),
    RunsOn(&'a str),
    WeakWord(&'a str),
    NotOffered(&'a str),
    NotFirst(&'a str),
}

impl fmt::Display for Doubt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, words, after) = match *self {
            Self::Question => return f.write_str("Your answer comes with a question, so it may not be final."),
            Self::Hedge(words) => ("Your answer goes on with", words, "which may be a condition or a doubt"),
            Self::Contradiction(words) => ("Your reply also says", words, "which is a different answer"),
            Self::RunsOn(words) => ("Your reply says", words, "which is not a plain answer"),
            Self::WeakWord(words) => ("Your reply starts with", words, "which decides only on a line of its own"),
            Self::NotOffered(words) => ("Your reply says", words, "which is not one of the choices here"),
            Self::NotFirst(words) => ("Your reply says", words, "but not on its first line"),
        };
        write!(f, "{before} {}, {after}.", crate::mail::language::quoted(words))
    }
}

/// `rest` follows `clause`, which ends in `answer`.
pub fn after<'a>(answer: &Answer, clause: &Clause<'a>, rest: Clauses<'a>, known: &Vocabulary) -> Option<Doubt<'a>> {
    let consents = known.consents(answer.meaning);
    if clause.asks() {
        return Some(Doubt::Question);
    }
    let tail = Clause { text: &clause.text[answer.end..], ..*clause };
    let watched_sentences = usize::from(consents) + usize::from(answer.weak) + 1;
    // Thanks and names make no sentence, so "Approved. Thanks. Only…" has its "only" in the next one.
    let (mut sentence, mut says_something, mut starts_sentence) = (0, true, false);
    let mut watched_until = watched_sentences;
    for clause in std::iter::once(tail).chain(rest) {
        if starts_sentence && consents && language::starts_with(clause.text, role::POSTSCRIPT) {
            watched_until = sentence + 3;
        }
        let is_near = sentence < watched_until;
        if is_near && clause.asks() && (consents || answer.weak && sentence == 0) {
            return Some(Doubt::Question);
        }
        if contradicts(answer, &clause, is_near || starts_sentence, known) {
            return Some(Doubt::Contradiction(clause.text));
        }
        let place = Place { sentence, is_near, starts_sentence };
        if let Some(words) = hedge(answer, consents, clause.text, place) {
            return Some(Doubt::Hedge(words));
        }
        says_something = says_something || clause.politeness().is_none();
        starts_sentence = clause.ends_sentence;
        if clause.ends_sentence && std::mem::take(&mut says_something) {
            sentence += 1;
        }
    }
    None
}

/// Whether `clause` is another answer. A weak word has to stand out to be one.
fn contradicts(answer: &Answer, clause: &Clause, stands_out: bool, known: &Vocabulary) -> bool {
    let mut words = Words::new(clause.text);
    words.take_phrase(role::CONTRAST | role::LIMIT | role::AND | role::RETRACTION | role::POSTSCRIPT);
    let Some(other) = known.answer_in(clause.text).or_else(|| known.answer_in(words.rest())) else { return false };
    let agrees = match (answer.meaning, other.meaning) {
        (_, Meaning::Confirm | Meaning::Command(_)) | (Meaning::Confirm | Meaning::Command(_), Meaning::Approve) => {
            true
        }
        (Meaning::Choice(0), Meaning::Approve) => known.choice(Meaning::Approve).is_none(),
        (Meaning::Reject, Meaning::Cancel) => true,
        (Meaning::Choice(1..) | Meaning::Cancel, Meaning::Reject) => other.weak,
        (mine, other) => mine == other,
    };
    !agrees && if other.weak { other.stands_alone && stands_out } else { other.stands_alone || stands_out }
}

#[derive(Clone, Copy)]
struct Place {
    sentence: usize,
    is_near: bool,
    starts_sentence: bool,
}

/// The first words in `text` that put the answer in doubt.
fn hedge<'a>(answer: &Answer, consents: bool, text: &'a str, place: Place) -> Option<&'a str> {
    let conditions = role::PROVISO | role::CONDITION;
    let weak = |roles| if answer.weak { roles } else { 0 };
    // What counts anywhere in the clause, and what only as its first words.
    let (anywhere, at_start) = match (consents, place.is_near) {
        (true, true) => (DOUBTS | role::REJECT | role::LOCAL_DOUBT | weak(role::WEAK_DOUBT), 0),
        (true, false) => (role::PROVISO, if place.starts_sentence { role::CONTRAST } else { 0 }),
        (false, true) if place.sentence == 0 => {
            (conditions | weak(role::DEFERRAL | role::HARMLESS | role::APPROVE), role::CONTRAST | weak(role::APPROVALS))
        }
        (false, true) => (role::DEFERRAL, 0),
        (false, false) => (0, 0),
    };
    let anywhere = anywhere | role::RETRACTION;
    let mut words = Words::new(text);
    let first = words.clone().next()?.start;
    while let Some(phrase) =
        words.find_phrase(anywhere | at_start | role::HARMLESS | role::DEFERRAL | role::LOCAL_DOUBT | role::REJECT)
    {
        let is_first = phrase.start == first;
        // People answer in English and go on in their own language.
        let is_local = answer.languages & (phrase.languages | language::ENGLISH) != 0 || answer.languages == 0;
        let mut counts = anywhere | if is_first { at_start } else { 0 };
        if !consents && place.sentence == 0 && is_first {
            // "Rejected, I think", and the "if" of some languages.
            counts |= if words.is_done() { role::DEFERRAL } else { 0 };
            counts |= if phrase.is(role::WEAK_REJECT | role::NEGATION) { 0 } else { role::LOCAL_DOUBT };
        }
        if !is_local {
            counts &= !role::LOCAL_DOUBT;
        }
        let is_masked = phrase.is(role::HARMLESS) && anywhere & role::HARMLESS == 0;
        if phrase.is(counts) && !is_masked {
            return Some(&text[phrase.start..]);
        }
    }
    None
}
