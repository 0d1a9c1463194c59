//! Looks through what follows an answer for a reason not to take it at its word.
//!
//! A consent lets something happen that may not be undone, so its sentence and the next must be free of any doubt.
//! A refusal may give its reason, in whatever words.

use std::fmt;

use super::clauses::{Clause, Clauses, DOUBTS};
use super::scope::{self, Distance};
use super::vocabulary::{Answer, Meaning, Vocabulary};
use crate::mail::language::{self, Words, role};

const LONGEST_COMMENT: usize = 100_000;
const FOOTNOTE_MARKS: [char; 3] = ['*', '†', '‡'];

/// Why an answer does not count. It shows as a sentence for the sender.
#[derive(Debug)]
pub enum Doubt<'a> {
    Question,
    TooLong,
    Footnote,
    /// With the words that raised it.
    Hedge(&'a str),
    Contradiction(&'a str),
    RunsOn(&'a str),
    /// With the choice that the words are about.
    Mention(&'a str, &'a str),
    WeakWord(&'a str),
    NoGround(&'a str),
    NotOffered(&'a str),
    NotFirst(&'a str),
}

impl fmt::Display for Doubt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, words, after) = match *self {
            Self::Question => return f.write_str("Your answer comes with a question, so it may not be final."),
            Self::TooLong => return f.write_str("Your reply is too long for us to be sure of its answer."),
            Self::Footnote => return f.write_str("Your answer points to a footnote, which may be a condition."),
            Self::Mention(words, choice) => {
                return write!(
                    f,
                    "{} If you mean \"{choice}\", write just that on the first line.",
                    Self::RunsOn(words)
                );
            }
            Self::Hedge(words) => ("Your answer goes on with", words, "which may be a condition or a doubt"),
            Self::Contradiction(words) => ("Your reply also says", words, "which is a different answer"),
            Self::RunsOn(words) => ("Your reply says", words, "which is not a plain answer"),
            Self::WeakWord(words) => ("Your reply starts with", words, "which decides only on a line of its own"),
            Self::NoGround(words) => ("Your no goes on with", words, "which may not mean that you refuse"),
            Self::NotOffered(words) => ("Your reply says", words, "which is not one of the choices here"),
            Self::NotFirst(words) => ("Your reply says", words, "but not on its first line"),
        };
        write!(f, "{before} {}, {after}.", crate::mail::language::quoted(words))
    }
}

/// For words that go beyond a choice: "Signed and returned". Where they have a doubt, we suggest nothing.
pub fn mention<'a>(clause: &Clause<'a>, known: &Vocabulary<'a>) -> Option<Doubt<'a>> {
    let choice = known.mentioned_in(clause.text)?;
    let is_doubtful = clause.asks() || language::contains(clause.text, DOUBTS);
    Some(if is_doubtful { Doubt::RunsOn(clause.text) } else { Doubt::Mention(clause.text, choice) })
}

/// `rest` follows `clause`, which ends in `answer`.
pub fn after<'a>(answer: &Answer, clause: &Clause<'a>, rest: Clauses<'a>, known: &Vocabulary) -> Option<Doubt<'a>> {
    let consents = known.consents(answer.meaning);
    if clause.asks() {
        return Some(Doubt::Question);
    }
    if rest.length() > LONGEST_COMMENT {
        return Some(Doubt::TooLong);
    }
    let tail = Clause { text: &clause.text[answer.end..], ..*clause };
    if consents && tail.text.starts_with(FOOTNOTE_MARKS) && rest.has_footnote(FOOTNOTE_MARKS) {
        return Some(Doubt::Footnote);
    }
    if is_form_label(clause, rest.clone().next()) {
        return Some(Doubt::RunsOn(clause.text));
    }
    // What follows a command is its argument.
    let may_narrow = consents && !matches!(answer.meaning, Meaning::Command(_));
    let mut distance = None;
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
        if may_narrow && is_near && distance.is_some_and(|distance| scope::narrows(&clause, distance)) {
            return Some(Doubt::Hedge(clause.text));
        }
        distance = distance.max(Some(Distance::past(&clause)));
        says_something = says_something || clause.politeness().is_none();
        starts_sentence = clause.ends_sentence;
        if clause.ends_sentence && std::mem::take(&mut says_something) {
            sentence += 1;
        }
    }
    None
}

/// "Rejected: no" and "Approved: ____" are lines of a form.
fn is_form_label(clause: &Clause, next: Option<Clause>) -> bool {
    let Some(gap) = clause.marks.trim_start_matches(' ').strip_prefix([':', '：']) else { return false };
    let is_denied = !clause.ends_line && next.is_some_and(|next| language::whole(next.text).is(role::FALSE));
    is_denied || gap.trim_start_matches(' ').starts_with("__")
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

impl Place {
    /// The roles that raise doubt anywhere in a clause here, and those that do only as its first words.
    fn doubts(self, answer: &Answer, consents: bool) -> (role::Roles, role::Roles) {
        let weak = |roles| if answer.weak { roles } else { 0 };
        let (anywhere, at_start) = match (consents, self.is_near) {
            (true, true) => (DOUBTS | role::REJECT | role::LOCAL_DOUBT | weak(role::WEAK_DOUBT), 0),
            (true, false) => (role::PROVISO, if self.starts_sentence { role::CONTRAST } else { 0 }),
            (false, true) if self.sentence == 0 => (
                role::PROVISO
                    | role::CONDITION
                    | weak(role::DEFERRAL | role::HARMLESS | role::APPROVALS | role::ABSENCE),
                role::CONTRAST | role::LOCAL_DOUBT | weak(role::ASK),
            ),
            (false, true) => (role::DEFERRAL, 0),
            (false, false) => (0, 0),
        };
        (anywhere | role::RETRACTION, at_start)
    }
}

/// The rest of `text` from the first words that put the answer in doubt.
fn hedge<'a>(answer: &Answer, consents: bool, text: &'a str, place: Place) -> Option<&'a str> {
    // "Rejected, I think" gives no reason.
    if !consents && place.sentence == 0 && language::whole(text).is(role::DEFERRAL | role::NEGATION) {
        return Some(text);
    }
    let (anywhere, at_start) = place.doubts(answer, consents);
    let mut words = Words::new(text);
    let first = words.clone().next()?.start;
    // Harmless phrases and refusals are looked for too, since they hide the shorter phrases inside them.
    while let Some(phrase) = words.find_phrase(anywhere | at_start | role::HARMLESS | role::REFUSALS) {
        let mut counts = anywhere | if phrase.start == first { at_start } else { 0 };
        // People answer in English and go on in their own language.
        let is_local = answer.languages & (phrase.languages | language::ENGLISH) != 0 || answer.languages == 0;
        // "PO" is a purchase order, and no Polish "after".
        let is_acronym = phrase.is(role::REFERENCE) && !text[phrase.start..phrase.end].contains(char::is_lowercase);
        if !is_local || is_acronym || !consents && phrase.is(role::WEAK_REJECT) {
            counts &= !role::LOCAL_DOUBT;
        }
        if phrase.is(counts) && (!phrase.is(role::HARMLESS) || counts & role::HARMLESS != 0) {
            return Some(&text[phrase.start..]);
        }
    }
    None
}
