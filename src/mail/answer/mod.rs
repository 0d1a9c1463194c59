//! Reads what a mail says, and never guesses.
//!
//! An answer is recognised from a list of what is allowed: it must fill the first clause that is no greeting. What
//! follows is then searched for doubt, in all languages at once. Whatever fails either test decides nothing.

mod clauses;
mod doubt;
mod listing;
mod requests;
mod scope;
#[cfg(test)]
pub(super) mod tests;
mod vocabulary;

use std::borrow::Cow;

use clauses::{Clause, Clauses};
use doubt::Doubt;
pub use listing::{ListLine, Numbers, read_list};
pub use requests::removals;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use vocabulary::{Answer, Meaning, Vocabulary};

use super::language::{self, role};
use super::subject::Subject;
use crate::model::{Mail, Token};

/// What the first words of a mail mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    /// One of the choices, as it was given to [`read`].
    Choice {
        choice: String,
        comment: String,
    },
    Confirm,
    Question(String),
    /// A name or an address, as typed.
    Delegate(String),
    /// All as typed.
    Away {
        from: Option<String>,
        until: String,
        delegate: String,
    },
    Cancel {
        comment: String,
    },
    Status,
    Help,
    /// One of the commands, as it was given to [`read`], and the rest of its line.
    Command {
        name: String,
        rest: String,
    },
    /// It may be meant as an answer. The sentence tells the sender why it does not count.
    Unclear(String),
    Nothing,
}

/// Reads [`Text::spoken`](crate::model::Text::spoken). The first of `choices` is the consent.
///
/// Equivalents of approve and reject count only if that choice is on offer. Take the lines of fields out first, or
/// `Urgent: no` under a consent is read as a doubt.
pub fn read(spoken: &str, choices: &[String], commands: &[String]) -> Said {
    let (text, known) = (prepare(spoken), Vocabulary::new(choices, commands));
    match read_prepared(&text, &known) {
        Said::Nothing if !choices.is_empty() => {
            let mention =
                first_words(&mut Clauses::new(&text), &known).and_then(|first| doubt::mention(&first, &known));
            mention.map_or(Said::Nothing, |doubt| Said::Unclear(doubt.to_string()))
        }
        said => said,
    }
}

fn read_prepared(text: &str, known: &Vocabulary) -> Said {
    let (choices, mut clauses) = (known.choices, Clauses::new(text));
    let Some(first) = first_words(&mut clauses, known) else { return Said::Nothing };
    let answer = known.answer_in(first.text);
    let is_sites_own = answer.is_some_and(|answer| {
        matches!(answer.meaning, Meaning::Choice(_) | Meaning::Command(_)) && answer.stands_alone
    });
    if !is_sites_own && let Some(said) = requests::read(text, &first, clauses.clone()) {
        return said;
    }
    let said = match answer {
        Some(answer) => settle(text, answer, first, clauses, known),
        None if choices.is_empty() => Ok(Said::Nothing),
        None => misplaced(first, clauses, known).map_or(Ok(Said::Nothing), Err),
    };
    // Where nothing was asked, "yes" and "no" are just words.
    let is_idle = |answer: Answer| !answer.stands_alone || matches!(answer.meaning, Meaning::Approve | Meaning::Reject);
    let is_talk = choices.is_empty() && answer.is_some_and(is_idle);
    said.unwrap_or_else(|doubt| if is_talk { Said::Nothing } else { Said::Unclear(doubt.to_string()) })
}

/// Of an automatic reply: whether it says that someone is away, rather than that a ticket was opened.
pub fn is_absence_note(mail: &Mail) -> bool {
    // The subject of the mail that it answers follows the colon, and may well be about a holiday.
    let prefix = mail.subject.split([':', '：']).next().unwrap_or_default();
    let says = |roles| language::contains(prefix, roles) || language::contains(&mail.text.new, roles);
    says(role::ABSENCE) || !says(role::TICKET) && !Subject::read(&mail.subject).is_reply && is_prefixed(&mail.subject)
}

/// Exchange's "Automatic reply: …", in whatever language.
fn is_prefixed(subject: &str) -> bool {
    subject.split_once([':', '：']).is_some_and(|(prefix, _)| !prefix.contains(|c: char| c.is_ascii_digit()))
}

/// Without `Re:`, `AW:`, `Fwd:`, `[EXT]` and their like, in any language.
pub fn bare_subject(subject: &str) -> &str {
    Subject::read(subject).bare
}

/// Without tokens, and with accents composed as they are in the language files.
fn prepare(spoken: &str) -> Cow<'_, str> {
    let text = Token::redact(spoken);
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes { text } else { text.nfc().collect() }
}

/// The first clause that is no greeting.
fn first_words<'a>(clauses: &mut Clauses<'a>, known: &Vocabulary) -> Option<Clause<'a>> {
    let (mut starts_line, mut follows_greeting) = (true, false);
    loop {
        let clause = clauses.next()?;
        let is_request = || language::starts_with(clause.text, requests::FIRST_WORDS);
        let is_greeting = match clause.politeness() {
            _ if known.answer_in(clause.text).is_some() || is_request() => false,
            // "From my side, approved".
            _ if clause.marks.starts_with([',', '、', '，']) && language::whole(clause.text).is(role::LEAD) => true,
            // A bare name: "Sam," on its own line, or the end of "Hi, Sam", or the start of "Sam, hello".
            Some(0) => {
                let greets = |next: Clause| next.politeness().is_some_and(|roles| roles & role::GREETING != 0);
                let is_addressed = clause.ends_line && clause.marks.starts_with([',', '，']);
                follows_greeting || starts_line && (is_addressed || clauses.clone().next().is_some_and(greets))
            }
            roles => roles.is_some(),
        };
        if !is_greeting {
            return Some(clause);
        }
        (starts_line, follows_greeting) = (clause.ends_line, !clause.ends_line && clause.politeness() != Some(0));
    }
}

fn settle<'a>(
    text: &'a str,
    mut answer: Answer,
    mut clause: Clause<'a>,
    mut rest: Clauses<'a>,
    known: &Vocabulary<'a>,
) -> Result<Said, Doubt<'a>> {
    let follows = clause.text[answer.end..].trim_start_matches([' ', '#']);
    let has_argument =
        matches!(answer.meaning, Meaning::Command(_)) && follows.starts_with(|c: char| c.is_ascii_digit());
    if !answer.stands_alone && !has_argument {
        return Err(doubt::mention(&clause, known).unwrap_or(Doubt::RunsOn(clause.text)));
    }
    if answer.weak {
        (answer, clause, rest) = firm_up(answer, clause, rest, known)?;
    }
    let after = &text[clause.start + answer.end..];
    if let Some(doubt) = doubt::after(&answer, &clause, rest, known) {
        return Err(doubt);
    }
    Ok(match answer.meaning {
        Meaning::Confirm => Said::Confirm,
        Meaning::Cancel => Said::Cancel { comment: comment(after) },
        Meaning::Command(index) => Said::Command {
            name: known.commands[index].clone(),
            rest: comment(after.lines().next().unwrap_or_default()),
        },
        meaning => {
            let choice = known.choice(meaning).ok_or(Doubt::NotOffered(clause.text))?;
            Said::Choice { choice: choice.clone(), comment: comment(after) }
        }
    })
}

/// A weak word gives way to a strong one on its line ("Yes, approved"). Otherwise a weak consent allows only thanks there.
fn firm_up<'a>(
    weak: Answer,
    first: Clause<'a>,
    rest: Clauses<'a>,
    known: &Vocabulary,
) -> Result<(Answer, Clause<'a>, Clauses<'a>), Doubt<'a>> {
    let consents = known.consents(weak.meaning);
    let (mut ahead, mut last, mut thanked) = (rest.clone(), first, false);
    while !last.ends_line && !last.asks() {
        let Some(next) = ahead.next() else { break };
        let agrees = |other: &Answer| {
            let is_yes_to_it = consents
                && (other.meaning == Meaning::Confirm
                    || known.consents(other.meaning) && known.choice(weak.meaning).is_none());
            other.stands_alone && (other.meaning == weak.meaning || is_yes_to_it)
        };
        match (known.answer_in(next.text).filter(agrees), next.politeness()) {
            (Some(strong), _) if !strong.weak => return Ok((strong, next, ahead)),
            // "Yeah, yeah" is no yes.
            (Some(_), _) if consents && language::key_of(next.text) == language::key_of(first.text) => {
                return Err(Doubt::WeakWord(first.text));
            }
            (Some(_), _) => {}
            (None, Some(roles)) if thanked || roles & (role::COURTESY | role::SIGN_OFF) != 0 => thanked = true,
            // "No. 5 is wrong" is about a number.
            _ if consents || last.marks.starts_with('.') && next.text.starts_with(|c: char| c.is_ascii_digit()) => {
                return Err(Doubt::WeakWord(first.text));
            }
            _ if scope::gives_ground(next, ahead.clone()) => break,
            _ => return Err(Doubt::NoGround(next.text)),
        }
        last = next;
    }
    if first.marks.contains("..") || first.marks.contains('…') {
        return Err(Doubt::WeakWord(first.text));
    }
    Ok((weak, first, rest))
}

/// Why a text that does not start with an answer may still be meant as one.
fn misplaced<'a>(first: Clause<'a>, rest: Clauses<'a>, known: &Vocabulary) -> Option<Doubt<'a>> {
    const MOST_CLAUSES: usize = 40;
    if language::contains(first.text, role::APPROVE | role::REJECT) {
        return Some(Doubt::RunsOn(first.text));
    }
    let is_answer = |answer: Answer| answer.stands_alone && !answer.weak && known.choice(answer.meaning).is_some();
    let found = rest.take(MOST_CLAUSES).find(|clause| known.answer_in(clause.text).is_some_and(is_answer));
    found.map(|clause| Doubt::NotFirst(clause.text))
}

/// What follows an answer, without the punctuation that set it off.
fn comment(after: &str) -> String {
    let (line, more) = after.split_at(after.find('\n').unwrap_or(after.len()));
    let sets_off = |c: char| c.is_whitespace() || ".,:;!-–—*_\"”»、。，：；！".contains(c);
    language::trim(&[line.trim_start_matches(sets_off), more].concat()).to_owned()
}
