//! Reads the reply to a listing: `approve 41, 43-45`, `reject 42: too dear`, `approve all`, a line each.
//!
//! One doubtful line voids the whole reply, since it may be the exception to another. Where any line consents, all
//! text but the reason on a refusal's own line has to be accounted for.

use super::account::{Account, Place};
use super::clauses::has_plain_punctuation;
use super::names::Names;
use super::numbers::{Numbers, take_numbers};
use super::phrases::Phrases;
use super::selection::{Selection, gap, is_only, take_selection};
use super::vocabulary::{Answer, Strength, Vocabulary};
use super::{LONGEST_REPLY, Reply, Said, Setting, Unclear, comment, doubt, excerpt, prepare, verdict};
use crate::mail::language::{self, Words, role};
use crate::model::message::Doubt;

/// A reply to a listing of thousands may have a line for each.
const LONGEST_LIST: usize = 10 * LONGEST_REPLY;

/// One line of a reply to a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListLine {
    /// One of [`Setting::choices`] or [`Setting::commands`]. For a remark, its first word in English.
    pub word: String,
    pub remark: Option<Remark>,
    pub numbers: Numbers,
    /// The lines of its one item's table that a consent is for.
    pub selection: Option<Selection>,
    /// For a remark, its text.
    pub comment: String,
    /// The comment is more than courtesies and a signature.
    pub has_reason: bool,
}

/// A line that says something about items without answering: `note 6: …`, `reply 6: …`, `ask 6: …`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Note,
    Reply,
    Ask,
}

#[derive(Clone, Copy)]
enum Verb {
    Answer(Answer),
    Remark(Remark),
}

/// A word with its numbers, and where they stand in the text.
struct Entry {
    verb: Verb,
    numbers: Numbers,
    selection: Option<Selection>,
    start: usize,
    end: usize,
}

impl Entry {
    fn answer(&self) -> Option<&Answer> {
        if let Verb::Answer(answer) = &self.verb { Some(answer) } else { None }
    }

    fn consent(&self) -> Option<&Answer> {
        self.answer().filter(|answer| answer.consents)
    }
}

/// Empty if no line is an answer or a remark.
pub fn read_list(reply: Reply, setting: &Setting) -> Result<Vec<ListLine>, Unclear> {
    let (text, aside) = (prepare(reply.spoken), prepare(reply.aside));
    if text.len().max(aside.len()) > LONGEST_LIST {
        return Err(Doubt::TooLong.into());
    }
    let phrases = Phrases { known: Vocabulary::new(setting), names: Names::new(reply, setting) };
    let entries = entries(&text, &phrases.known).map_err(void)?;
    if entries.is_empty() {
        let bare = |word, comment, has_reason| {
            vec![ListLine { word, remark: None, numbers: Numbers::None, selection: None, comment, has_reason }]
        };
        return match super::read_prepared(&text, &aside, &phrases) {
            Said::Choice { choice, comment, manner } => Ok(bare(choice, comment, manner.has_reason)),
            Said::Command { name, comment } => Ok(bare(name, comment, false)),
            Said::Unclear(unclear) => Err(unclear),
            _ => Ok(Vec::new()),
        };
    }
    let (lines, rest) = lines_of(&text, &entries, &phrases).map_err(void)?;
    let account = Account::around(&text[..entries[0].start], &rest, &aside, &phrases);
    let main = entries.iter().find_map(Entry::consent).or(entries.iter().find_map(Entry::answer));
    let Some(why) = main.and_then(|main| check_rest(main, &account, &phrases.known)) else { return Ok(lines) };
    let listed = Some(if matches!(why, Doubt::MoreText { .. }) { lines } else { Vec::new() });
    Err(Unclear { why, likely: None, lines: verdict::lines_of(&account), listed, selection: None })
}

/// A reply by number that no tap can settle.
fn void(why: Doubt) -> Unclear {
    Unclear { listed: Some(Vec::new()), ..why.into() }
}

/// The line of each entry, and the text below the first that has yet to be accounted for.
fn lines_of(text: &str, entries: &[Entry], phrases: &Phrases) -> Result<(Vec<ListLine>, String), Doubt> {
    let consent = entries.iter().find_map(Entry::consent);
    let (mut lines, mut rest) = (Vec::new(), String::new());
    for (index, entry) in entries.iter().enumerate() {
        let after = &text[entry.end..entries.get(index + 1).map_or(text.len(), |next| next.start)];
        let free = &after[..free_length(entry, after, consent.is_some())];
        check_reason(entry, free, &phrases.known)?;
        rest.extend(["\n", &after[free.len()..], "\n"]);
        let word = match entry.verb {
            Verb::Answer(answer) => phrases.known.word(answer.meaning).map(String::as_str),
            Verb::Remark(Remark::Note) => Some("note"),
            Verb::Remark(Remark::Reply) => Some("reply"),
            Verb::Remark(Remark::Ask) => Some("ask"),
        };
        let word = word.ok_or_else(|| Doubt::NotOffered { words: excerpt(&text[entry.start..entry.end]) })?.to_owned();
        let own = Account::around("", &after[..after.floor_char_boundary(LONGEST_REPLY)], "", phrases);
        let is_ground = own.courtesy(role::GROUND).is_some();
        let has_reason =
            is_ground || !own.comment.is_empty() || own.unread.iter().any(|unread| unread.place == Place::Text);
        let remark = if let Verb::Remark(remark) = entry.verb { Some(remark) } else { None };
        let comment =
            if own.comment.is_empty() || !own.unread.is_empty() { comment(after) } else { own.comment.join("\n") };
        let (numbers, selection) = (entry.numbers.clone(), entry.selection.clone());
        lines.push(ListLine { word, remark, numbers, selection, comment, has_reason });
    }
    check_overlap(&lines, consent)?;
    // "Do not" above the lines is no reason for the refusals among them.
    let above = Account::of(&text[..entries[0].start], "", phrases);
    if let Some(unread) =
        above.unread.last().filter(|unread| language::contains(unread.text, role::NEGATION | role::HEARSAY))
    {
        return Err(Doubt::Condition { words: excerpt(unread.line) });
    }
    Ok((lines, rest))
}

fn entries(text: &str, known: &Vocabulary) -> Result<Vec<Entry>, Doubt> {
    let (mut entries, mut line_start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let mut words = Words::new(line);
        while let Some(entry) = entry(&mut words, known).map_err(|()| Doubt::NoPlainAnswer { words: excerpt(line) })? {
            let is_remark = entry.answer().is_none();
            entries.push(Entry { start: line_start + entry.start, end: line_start + entry.end, ..entry });
            if is_remark {
                break;
            }
        }
        line_start += line.len();
    }
    Ok(entries)
}

/// Fails on numbers that run on into other words: "approve 41 if", "reject 42 - 50 is too much".
fn entry(words: &mut Words, known: &Vocabulary) -> Result<Option<Entry>, ()> {
    let (start, is_first) = (words.at, words.at == 0);
    if !is_first {
        words.take_phrase(role::AND);
    }
    let numbers_first = if is_first { take_numbers(words)? } else { None };
    let Some(answer) = known.answer_at(words).filter(|answer| answer.strength > Strength::Nod) else {
        return if is_first && numbers_first.is_none() { remark(words) } else { Ok(None) };
    };
    words.at = answer.phrase.end;
    let numbers = match numbers_first {
        // "1. approve 41" numbers its lines.
        Some(first) => take_numbers(words)?.or(Some(first)),
        None => take_numbers(words)?,
    };
    let Some(numbers) = numbers else { return Ok(None) };
    let is_one_item =
        matches!(&numbers, Numbers::These(ranges) if matches!(&ranges[..], [one] if one.start() == one.end()));
    let selection = if known.setting.has_lines && is_one_item { take_lines(words, &answer)? } else { None };
    let mut ahead = words.clone();
    ahead.take_phrase(role::AND);
    let rest = words.rest().trim_start_matches([' ', '\t', '*']);
    let may_follow = role::COURTESY | role::DEVICE | if answer.consents { 0 } else { role::BECAUSE };
    let is_next_entry = known.answer_at(&ahead).is_some_and(|next| {
        ahead.at = next.phrase.end;
        take_numbers(&mut ahead).is_ok_and(|numbers| numbers.is_some())
    });
    let runs_on = rest.starts_with(|c: char| c.is_alphanumeric() || "%€$£/?".contains(c))
        && !language::starts_with(rest, may_follow)
        && !is_next_entry;
    // "No 42" may be "number 42".
    if runs_on || answer.is_bare_no() || !has_plain_punctuation(&words.text[start..words.at]) {
        return Err(());
    }
    let end = words.at;
    Ok(Some(Entry { verb: Verb::Answer(answer), numbers, selection, start, end }))
}

/// The "except 2" of "approve 41 except 2". Only a word shows that numbers here are lines and not items. A refusal
/// cannot be for some lines, and must not count for all of them.
fn take_lines(words: &mut Words, answer: &Answer) -> Result<Option<Selection>, ()> {
    let mut ahead = words.clone();
    let written = is_only(gap(words), ",、:").then(|| take_selection(&mut ahead).ok()).flatten().flatten();
    match written.filter(|written| written.is_marked) {
        Some(written) if answer.consents => {
            *words = ahead;
            Ok(Some(written.selection))
        }
        Some(_) if ahead.is_done() => Err(()),
        _ => Ok(None),
    }
}

fn remark(words: &mut Words) -> Result<Option<Entry>, ()> {
    let Some(word) = words.take_phrase(role::NOTE | role::REPLY | role::ASK) else { return Ok(None) };
    let numbers = take_numbers(words)?.filter(|_| words.rest().trim_start().starts_with([':', '：']));
    let remark = match word.is(role::ASK) {
        true => Remark::Ask,
        false if word.is(role::NOTE) => Remark::Note,
        false => Remark::Reply,
    };
    Ok(numbers.map(|numbers| Entry { verb: Verb::Remark(remark), numbers, selection: None, start: 0, end: words.at }))
}

/// How much of the text after an entry may be in any words. A line below a refusal may be about the consents above it.
fn free_length(entry: &Entry, after: &str, has_consent: bool) -> usize {
    match entry.consent() {
        Some(_) => 0,
        None if entry.answer().is_none() && !has_consent => after.len(),
        None => after.find('\n').unwrap_or(after.len()),
    }
}

fn check_reason(entry: &Entry, reason: &str, known: &Vocabulary) -> Result<(), Doubt> {
    let Some(answer) = entry.answer() else { return Ok(()) };
    if entry.numbers == Numbers::All && reason.contains(|c: char| c.is_ascii_digit()) {
        return Err(Doubt::AllButMore { words: excerpt(&comment(reason)) });
    }
    doubt::find_in(answer, reason, known).map_or(Ok(()), Err)
}

/// Looks at all that is neither an entry nor the reason on its line. `main` is a consent if any line has one.
fn check_rest(main: &Answer, account: &Account, known: &Vocabulary) -> Option<Doubt> {
    let is_stray = |answer: &Answer| !known.agree(main, answer) || answer.strength == Strength::Explicit;
    if let Some(stray) = account.answers.iter().find(|found| is_stray(&found.answer) || found.clause.asks()) {
        return Some(Doubt::Contradiction { words: excerpt(stray.clause.text) });
    }
    let mut texts = account.unread.iter().filter(|unread| unread.place == Place::Text);
    // A line with a number may be meant for an item, and no reading of it can be offered.
    let is_about_item = |text: &str| {
        language::trim(text).starts_with(|c: char| c.is_numeric() || c == '#')
            || text.contains(char::is_numeric) && language::contains(text, role::APPROVE | role::REJECT | role::UNABLE)
    };
    if let Some(unread) = texts.find(|unread| is_about_item(unread.text)) {
        return Some(Doubt::NoPlainAnswer { words: excerpt(unread.line) });
    }
    if let Some(doubt) = account.unread.iter().find_map(|unread| doubt::find(main, unread, known)) {
        return Some(doubt);
    }
    if let Some(doubt) = account.comment.iter().find_map(|line| doubt::find_in(main, line, known)) {
        return Some(doubt);
    }
    let marked = account.comment.iter().copied().find(|line| doubt::has_doubt_or_number(main, line));
    let words =
        account.unread.first().map(|unread| unread.line).or(marked).or(account.courtesy(role::GROUND | role::REGRET));
    words.filter(|_| main.consents).map(|words| Doubt::MoreText { words: excerpt(words) })
}

fn check_overlap(lines: &[ListLine], consent: Option<&Answer>) -> Result<(), Doubt> {
    // A note may go with an answer to the same item, on the terms of a marked comment.
    let is_comment = |line: &&ListLine| {
        matches!(line.remark, Some(Remark::Note | Remark::Reply))
            && consent.is_none_or(|consent| !doubt::has_doubt_or_number(consent, &line.comment))
    };
    let mut spans = Vec::new();
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| !is_comment(line)) {
        // A consent to some lines differs from any other answer to that item.
        let word = (&line.word, line.selection.as_ref().map(|_| place));
        match &line.numbers {
            Numbers::These(ranges) => spans.extend(ranges.iter().map(|range| (*range.start(), *range.end(), word))),
            _ => spans.push((0, i64::MAX, word)),
        }
    }
    spans.sort_unstable();
    let mut reach: Option<(i64, (&String, Option<usize>))> = None;
    for (start, end, word) in spans {
        match reach {
            Some((until, other)) if start <= until && other != word => {
                let (first, second) = (other.0.clone(), word.0.clone());
                return Err(match start {
                    0 => Doubt::AllTwice { first, second },
                    _ => Doubt::NumberTwice { number: start.to_string(), first, second },
                });
            }
            Some((until, _)) if until >= end => {}
            _ => reach = Some((end, word)),
        }
    }
    Ok(())
}
