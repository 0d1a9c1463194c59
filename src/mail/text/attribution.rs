//! Recognises "On Monday, Ann wrote:" by its shape: a date, a time, an address and a colon, over up to four lines.
//!
//! The verb is only one more clue, so the attribution of a language that we do not know is still found.

use std::ops::BitOr;

use super::lines::{Line, LineKind};
use crate::mail::language::{self, Words, role};

const LONGEST_LINE: usize = 400;
const MOST_LINES: usize = 4;

/// What a piece of text holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clues {
    pub date: bool,
    pub time: bool,
    pub address: bool,
    wrote: bool,
}

impl BitOr for Clues {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        let (date, time) = (self.date | other.date, self.time | other.time);
        Self { date, time, address: self.address | other.address, wrote: self.wrote | other.wrote }
    }
}

impl Clues {
    pub fn of(text: &str) -> Self {
        // Windows puts direction marks between the pieces of a date.
        if !text.is_ascii() && text.contains(language::is_invisible) {
            return Self::of(&text.replace(language::is_invisible, ""));
        }
        let mut clues = Self { wrote: language::contains(text, role::WROTE), ..Self::default() };
        let bytes = text.as_bytes();
        clues.address = memchr::memchr_iter(b'@', bytes).any(|at| at > 0 && bytes[at - 1].is_ascii_alphanumeric());
        for number in text.split(|c: char| !(c.is_numeric() || "./-:：h".contains(c))).filter(|run| run.len() >= 4) {
            let number = number.trim_matches(|c: char| !c.is_numeric());
            let digits = |piece: &str| piece.chars().count();
            let pieces = || number.split(|c: char| !c.is_numeric());
            let is_year = |piece: &str| {
                digits(piece) == 4 && (!piece.is_ascii() || ["19", "20", "25"].iter().any(|age| piece.starts_with(age)))
            };
            let is_clock = pieces().all(|piece| digits(piece) <= 2) && pieces().skip(1).all(|piece| digits(piece) == 2);
            let has_colon = number.contains([':', '：']);
            let is_short_date = !has_colon && pieces().count() == 3 && pieces().all(|piece| digits(piece) <= 2);
            clues.date |= is_short_date || pieces().any(is_year);
            clues.time |= has_colon || is_clock && pieces().count() == 2 && number.contains(['.', 'h']);
        }
        clues
    }
}

/// Where an attribution starts.
pub struct Start {
    pub line: usize,
    /// How much of that line is still the sender's.
    pub own: usize,
}

/// The attribution that ends with `lines[last]`. It needs fewer clues if a marked quote follows.
pub fn ending_at(lines: &[Line], last: usize, before_quote: bool) -> Option<Start> {
    let end = lines[last].text.trim_end_matches(['-', '*', '_', ' ']);
    // Some phones write only "---- Ann wrote ----".
    if end.len() <= LONGEST_LINE && lines[last].is_rule() && end.starts_with("---") && has_verb_last(end) {
        return Some(Start { line: last, own: 0 });
    }
    let has_colon = end.ends_with([':', '：']);
    if end.len() > LONGEST_LINE || !(has_colon || before_quote || ends_with_verb(end)) {
        return None;
    }
    let (first, clues) = reach_back(lines, last);
    let Clues { date, time, address, wrote } = clues;
    let own = glued_text(lines[first].text);
    let opens = opens(&lines[first].text[own..]);
    let (stamped, is_short) = (date && time, Words::new(end).nth(12).is_none());
    let is_sentence = end.ends_with(['.', '!', '?', '。']) && !ends_with_verb(end);
    let found = if before_quote && has_colon {
        let ends_with_address = address && end.trim_end_matches([':', '：', ' ']).ends_with(['>', ')'])
            || address && is_short && end.contains('>');
        wrote && (is_short || date || address) || stamped || (date || time) && address || ends_with_address
    } else if before_quote {
        !is_sentence && (wrote && (date || address) || stamped && address)
    } else {
        wrote && (stamped || address || opens && (date || time) || has_colon && is_short && date)
            || has_colon && stamped && address
    };
    found.then_some(Start { line: first, own })
}

/// Of an attribution that the earlier mail follows on the same line: the length of the sender's text before it.
pub fn running_on(text: &str) -> Option<usize> {
    let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
    memchr::memchr(b'@', text.as_bytes())?;
    let verb =
        Words::new(text).find_phrase(role::WROTE).filter(|verb| text[verb.end..].trim_start().starts_with(':'))?;
    let (own, clues) = (glued_text(&text[..verb.end]), Clues::of(&text[..verb.end]));
    (opens(&text[own..]) && clues.date && clues.address).then_some(own)
}

/// The first line of the attribution, and all its clues. An earlier line belongs to it if it adds a clue.
fn reach_back(lines: &[Line], last: usize) -> (usize, Clues) {
    let (mut first, mut clues) = (last, Clues::of(lines[last].text));
    let mut next = lines[last].text;
    for index in (last.saturating_sub(MOST_LINES + 1)..last).rev() {
        let line = &lines[index];
        let is_complete = opens(&lines[first].text[glued_text(lines[first].text)..]);
        if line.is_blank() && next.starts_with('<') {
            continue;
        }
        let is_sentence = line.text.ends_with(['!', '?', '。'])
            || line.text.strip_suffix('.').is_some_and(|text| !text.contains(|c: char| c.is_ascii_digit()));
        if is_complete || is_sentence || line.text.is_empty() || line.text.len() > LONGEST_LINE {
            break;
        }
        if line.kind != LineKind::Spoken || line.quoted || line.is_rule() {
            break;
        }
        let found = Clues::of(line.text);
        let is_opened = opens(&line.text[glued_text(line.text)..]);
        // "Ann wrote:" and "4 Jan 2027, <ann@example.com>:" are whole, but "<ann@example.com> wrote:" is not.
        let is_cut_off = line.text.ends_with(['<', '(', ',']) || !next.starts_with(char::is_uppercase) && !clues.date;
        let is_stamped =
            found.date && found.time && (is_opened || is_cut_off || line.text.starts_with(char::is_numeric));
        let adds_a_clue = clues | found != clues;
        let belongs = is_stamped || found.wrote && (found.address || found.date) || is_opened && found.date;
        if is_opened && is_cut_off || adds_a_clue && (belongs || is_cut_off && found.address) {
            (first, clues) = (index, clues | found);
        }
        next = line.text;
    }
    (first, clues)
}

/// Starts like "On Mon, 4 Jan": the opening word, and soon a number.
fn opens(text: &str) -> bool {
    let mut words = Words::new(text);
    let is_number = |word: language::Word| text[word.start..].starts_with(char::is_numeric);
    words.take_phrase(role::OPENER).is_some_and(|opener| !text[opener.start..].starts_with(char::is_lowercase))
        && words.take(3).any(is_number)
}

/// The length of the sender's text, where a client ran it into "On Monday…" without a line break.
fn glued_text(text: &str) -> usize {
    let mut words = Words::new(text);
    while let Some(opener) = words.find_phrase(role::OPENER) {
        let (before, rest) = text.split_at(opener.start);
        if rest.starts_with(char::is_uppercase) && opener.end - opener.start > 1 && opens(rest) {
            let is_text = before.contains(char::is_alphabetic) && Clues::of(before) == Clues::default();
            return if is_text { opener.start } else { 0 };
        }
    }
    0
}

fn ends_with_verb(text: &str) -> bool {
    // Most lines are prose, and prose rarely has what even the barest attribution has.
    memchr::memchr3(b'@', b':', b'2', text.as_bytes()).is_some() && has_verb_last(text)
}

pub fn has_verb_last(text: &str) -> bool {
    const LONGEST_VERB: usize = 24;
    let mut words = Words::new(&text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_VERB))..]);
    words.find_phrase(role::WROTE).is_some() && words.is_done()
}
