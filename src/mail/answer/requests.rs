//! The first words that are no answer: `ask`, `delegate`, `away`, `status`, `help` and `remove`.

use super::Said;
use super::clauses::{Clause, Clauses};
use crate::mail::language::{self, Words, role, trim};

pub const FIRST_WORDS: role::Roles = role::ASK | role::DELEGATE | role::AWAY | role::STATUS | role::HELP;

/// `rest` follows `first`, the first clause of `text` that is no greeting.
pub fn read(text: &str, first: &Clause, rest: Clauses) -> Option<Said> {
    let mut words = Words::new(first.text);
    let word = words.take_phrase(FIRST_WORDS)?;
    let after = &text[first.start + word.end..];
    let (line, below) = after.split_once('\n').unwrap_or((after, ""));
    if word.is(role::DELEGATE) {
        delegate(after, first.asks())
    } else if word.is(role::AWAY) {
        away(line).filter(|_| is_polite(Clauses::new(below)))
    } else if !words.is_done() {
        None
    } else if word.is(role::ASK) {
        let question = trim(trim(after).trim_start_matches([':', '：', '-', '–', '—', ',', '*']));
        let nothing = || Said::Unclear("Your reply has no question in it. Write it after \"ask:\".".into());
        (!first.asks()).then(|| if question.is_empty() { nothing() } else { Said::Question(question.into()) })
    } else {
        is_polite(rest).then_some(if word.is(role::STATUS) { Said::Status } else { Said::Help })
    }
}

fn is_polite(mut clauses: Clauses) -> bool {
    clauses.all(|clause| clause.politeness().is_some())
}

fn delegate(after: &str, asks: bool) -> Option<Said> {
    const LONGEST_NAME: usize = 5;
    let line = after.trim_start_matches(|c: char| c.is_whitespace() || ":：*".contains(c)).lines().next();
    let line = trim(line.unwrap_or_default());
    let end =
        [", ", "; ", ". ", " - ", "，", "。"].iter().filter_map(|stop| line.find(stop)).min().unwrap_or(line.len());
    let (name, rest) = (line[..end].trim_end_matches(['.', ',', '!']), &line[end..]);
    if name.split_whitespace().nth(LONGEST_NAME).is_some() {
        return None;
    }
    Some(if name.is_empty() {
        Said::Unclear("Your reply does not say to whom. Write their address after \"delegate\".".into())
    } else if asks || name.contains('?') || language::contains(rest, role::PROVISO | role::CONDITION | role::RETRACTION)
    {
        Said::Unclear(format!("Your reply says to delegate to {}, but not for certain.", language::quoted(name)))
    } else {
        Said::Delegate(name.into())
    })
}

/// What follows "away": `[from DATE] until DATE, delegate WHO`.
fn away(line: &str) -> Option<Said> {
    let piece = |text: &str| trim(text).trim_matches([',', ';', ':', '.', '-', ' ']).to_owned();
    let delegate = Words::new(line).find_phrase(role::DELEGATE)?;
    let (dates, who) = (&line[..delegate.start], piece(&line[delegate.end..]));
    let until = Words::new(dates).find_phrase(role::UNTIL)?;
    let mut before = Words::new(&dates[..until.start]);
    before.take_phrase(role::SINCE);
    let from = Some(piece(before.rest())).filter(|from| !from.is_empty());
    let until = piece(dates[until.end..].trim_end().trim_end_matches(" and"));
    let is_plain = !who.is_empty() && !until.is_empty() && !line.contains('?');
    is_plain.then_some(Said::Away { from, until, delegate: who })
}

/// The names on `remove FILENAME` lines.
pub fn removals(spoken: &str) -> Vec<String> {
    let name = |line: &str| {
        let mut words = Words::new(line);
        words.take_phrase(role::REMOVE)?;
        words.rest().strip_prefix([' ', '\t', ':', '：', '\u{a0}'])?;
        let name = trim(words.rest().trim_start_matches([':', '：'])).trim_end_matches(['.', ',', ';', '!']);
        let bare = name.trim_matches(['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»', '<', '>']).trim();
        // "Remove the old quote if…" is a wish, and names no file.
        let extension = bare.rsplit_once('.').map(|(_, extension)| extension);
        let is_file = bare != name || !bare.contains(' ') || extension.is_some_and(|text| !text.contains(' '));
        (is_file && !bare.is_empty() && !bare.ends_with('?')).then(|| bare.to_owned())
    };
    spoken.lines().filter_map(name).collect()
}
