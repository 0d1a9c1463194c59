//! Reads the reply to a listing: `approve 41, 43-45`, `reject 42: too dear`, `approve all`, a line each.
//!
//! One doubtful line voids the whole reply, since it may be the exception to another.

use std::ops::RangeInclusive;

use super::clauses::{Clause, Clauses};
use super::doubt::{self, Doubt};
use super::vocabulary::{Answer, Meaning, Vocabulary};
use super::{Said, comment, prepare};
use crate::mail::language::{self, Words, narrow, quoted, role};

const LONGEST_REPLY: usize = 1_000_000;

/// One line of a reply to a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListLine {
    /// One of the words, as it was given to [`read_list`].
    pub word: String,
    pub numbers: Numbers,
    pub comment: String,
}

/// The entries that a line names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbers {
    All,
    These(Vec<RangeInclusive<i64>>),
    /// The bare word.
    None,
}

/// An answer with its numbers, and where it stands in the text.
struct Entry {
    answer: Answer,
    numbers: Numbers,
    start: usize,
    end: usize,
}

/// Empty if no line is an answer. The error is a sentence for the sender.
pub fn read_list(spoken: &str, words: &[String]) -> Result<Vec<ListLine>, String> {
    let text = prepare(spoken);
    if text.len() > LONGEST_REPLY {
        return Err(Doubt::TooLong.to_string());
    }
    let known = Vocabulary::new(words, &[]);
    let entries = entries(&text, &known)?;
    let Some(first) = entries.first() else {
        return match super::read_prepared(&text, &known) {
            Said::Choice { choice, comment } => Ok(vec![ListLine { word: choice, numbers: Numbers::None, comment }]),
            Said::Unclear(why) => Err(why),
            _ => Ok(Vec::new()),
        };
    };
    // What stands above the lines holds for all of them: "If legal agrees:".
    check(&Answer { meaning: Meaning::Command(0), weak: false, ..first.answer }, &text[..first.start], true, &known)?;
    let consents = entries.iter().any(|entry| known.consents(entry.answer.meaning));
    let mut lines = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let after = &text[entry.end..entries.get(index + 1).map_or(text.len(), |next| next.start)];
        check(&entry.answer, after, consents, &known)?;
        if entry.numbers == Numbers::All && after.contains(|c: char| c.is_ascii_digit()) {
            return Err(format!("Your reply answers all, but then says {}.", quoted(&comment(after))));
        }
        let word = known.choice(entry.answer.meaning);
        let word = word.ok_or_else(|| Doubt::NotOffered(&text[entry.start..entry.end]).to_string())?;
        lines.push(ListLine { word: word.clone(), numbers: entry.numbers.clone(), comment: comment(after) });
    }
    check_overlap(&lines).map(|()| lines)
}

/// An entry starts a line, or follows another on its line.
fn entries(text: &str, known: &Vocabulary) -> Result<Vec<Entry>, String> {
    let (mut entries, mut line_start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let mut words = Words::new(line);
        while let Some(entry) = entry(&mut words, known).map_err(|()| Doubt::RunsOn(line).to_string())? {
            entries.push(Entry { start: line_start + entry.start, end: line_start + entry.end, ..entry });
            words.take_phrase(role::AND);
        }
        line_start += line.len();
    }
    Ok(entries)
}

/// Fails on numbers that run on into other words: "approve 41 if", "reject 42 - 50 is too much".
fn entry(words: &mut Words, known: &Vocabulary) -> Result<Option<Entry>, ()> {
    let (start, is_first) = (words.at, words.at == 0);
    let numbers_first = if is_first { take_numbers(words)? } else { None };
    let Some(answer) = known.take_first(words) else { return Ok(None) };
    let numbers = match numbers_first {
        // "1. approve 41" numbers its lines.
        Some(first) => take_numbers(words)?.or(Some(first)),
        None => take_numbers(words)?,
    };
    let Some(numbers) = numbers else { return Ok(None) };
    let mut ahead = words.clone();
    ahead.take_phrase(role::AND);
    let rest = words.rest().trim_start_matches([' ', '\t', '*']);
    let may_follow = role::COURTESY | if known.consents(answer.meaning) { 0 } else { role::BECAUSE };
    let runs_on = rest.starts_with(|c: char| c.is_alphanumeric() || "%€$£/".contains(c))
        && !language::starts_with(rest, may_follow)
        && (known.take_first(&mut ahead).is_none() || take_numbers(&mut ahead)?.is_none());
    // "No 42" may be "number 42".
    if runs_on || answer.weak && !known.consents(answer.meaning) || words.text[start..words.at].contains(['?', '~']) {
        return Err(());
    }
    Ok(Some(Entry { answer, numbers, start, end: words.at }))
}

fn take_numbers(words: &mut Words) -> Result<Option<Numbers>, ()> {
    let gap = |words: &Words| words.clone().next().map_or("", |next| &words.text[words.at..next.start]).to_owned();
    let is_joined = |gap: &str, marks: &str| gap.chars().all(|c| c.is_whitespace() || marks.contains(narrow(c)));
    if words.at > 0 && !is_joined(&gap(words), "#:*") {
        return Ok(None);
    }
    if words.at > 0 && words.take_phrase(role::ALL).is_some() {
        return Ok(Some(Numbers::All));
    }
    let Some(first) = take_number(words) else { return Ok(None) };
    let mut ranges = vec![first..=first];
    loop {
        let (mut ahead, gap) = (words.clone(), gap(words));
        let joiner = ahead.take_phrase(role::AND | role::UNTIL);
        let Some(number) = take_number(&mut ahead) else { return Ok(Some(Numbers::These(ranges))) };
        let spans =
            joiner.is_some_and(|word| !word.is(role::AND)) || ["-", "–", ".."].contains(&gap.trim_matches([' ', '#']));
        match ranges.last_mut() {
            Some(last) if spans && last.start() == last.end() && number >= *last.start() => {
                *last = *last.start()..=number
            }
            _ if spans || gap == "." => return Err(()),
            _ if is_joined(&gap, ",;#&+、") => ranges.push(number..=number),
            _ => return Ok(Some(Numbers::These(ranges))),
        }
        *words = ahead;
    }
}

fn take_number(words: &mut Words) -> Option<i64> {
    let word = words.clone().next()?;
    let number = words.text[word.start..word.end].chars().map(narrow).collect::<String>().parse().ok()?;
    words.at = word.end;
    Some(number)
}

/// Looks for doubt in the text that follows an entry. `consents` says whether any entry does.
fn check(answer: &Answer, text: &str, consents: bool, known: &Vocabulary) -> Result<(), String> {
    let marks = &text[..Words::new(text).next().map_or(text.len(), |word| word.start)];
    let ends_line = marks.contains('\n');
    let clause = Clause { text: "", start: 0, marks, ends_line, ends_sentence: ends_line || marks.contains('.') };
    let mut doubt = doubt::after(&Answer { end: 0, ..*answer }, &clause, Clauses::new(text), known);
    // A line under a refusal may be about the consents above it.
    let below = text.split_once('\n').map_or("", |(_, below)| below);
    if consents && let Some(proviso) = Words::new(below).find_phrase(role::PROVISO) {
        doubt = doubt.or(Some(Doubt::Hedge(&below[proviso.start..])));
    }
    // So may one that starts with a number, or has an answer that we could not read.
    let is_stray = |line: &&str| {
        let starts_with_number = take_number(&mut Words::new(line)).is_some();
        starts_with_number
            || line.contains(|c: char| c.is_ascii_digit()) && language::contains(line, role::APPROVE | role::REJECT)
    };
    doubt.or(below.lines().find(is_stray).map(Doubt::RunsOn)).map_or(Ok(()), |doubt| Err(doubt.to_string()))
}

fn check_overlap(lines: &[ListLine]) -> Result<(), String> {
    let mut spans = Vec::new();
    for line in lines {
        match &line.numbers {
            Numbers::These(ranges) => {
                spans.extend(ranges.iter().map(|range| (*range.start(), *range.end(), &line.word)))
            }
            _ => spans.push((0, i64::MAX, &line.word)),
        }
    }
    spans.sort_unstable();
    let mut reach: Option<(i64, &String)> = None;
    for (start, end, word) in spans {
        match reach {
            Some((until, other)) if start <= until && other != word => {
                let which = if start == 0 { "all".to_owned() } else { start.to_string() };
                return Err(format!(
                    "Your reply answers {which} with both \"{other}\" and \"{word}\". Give each number once."
                ));
            }
            Some((until, _)) if until >= end => {}
            _ => reach = Some((end, word)),
        }
    }
    Ok(())
}
