//! Accounts for the lines of a signature: a name, a title, a firm, an address and ways to get in touch.
//!
//! "Economy Class" has the shape of a title, so shape is never enough. A title is made of listed words alone. Unknown
//! words stand only beside a listed one that shows what they are: a legal form, or the word for a street.

use super::names::{Names, TELLING, Whose, may_be_name};
use crate::mail::language::{self, Words, role, stands_alone};

/// Titles and the firm stand within so many lines of the name.
const LINES_FOR_TITLES: usize = 5;
/// A town and a country stand within so many lines of the street.
const LINES_FOR_PLACES: usize = 3;

/// What the lines so far let the next one be.
#[derive(Clone, Copy, Default)]
pub struct Signature {
    /// The sender's name or closing words have been passed.
    pub is_open: bool,
    lines_for_titles: usize,
    lines_for_places: usize,
    may_name_firm: bool,
}

impl Signature {
    pub fn open(&mut self) {
        (self.is_open, self.lines_for_titles) = (true, LINES_FOR_TITLES);
    }

    pub fn pass_name(&mut self) {
        self.open();
        self.may_name_firm = true;
    }

    /// Moves past `line` if all of it belongs to a signature. It can open one only by starting with the sender's name.
    pub fn take(&mut self, line: &str, names: &Names) -> bool {
        const LONGEST: usize = 400;
        if line.len() > LONGEST {
            return false;
        }
        let (mut next, line) = (*self, without_links(line));
        let has_postcode = line.split([' ', ',']).any(is_postcode);
        if !segments(&line).into_iter().all(|segment| next.take_segment(segment, has_postcode, names)) {
            return false;
        }
        next.lines_for_titles = next.lines_for_titles.saturating_sub(1);
        next.lines_for_places = next.lines_for_places.saturating_sub(1);
        *self = next;
        self.is_open
    }

    fn take_segment(&mut self, text: &str, has_postcode: bool, names: &Names) -> bool {
        if is_senders_name(text, names) {
            self.pass_name();
            return true;
        }
        if !self.is_open || text.contains(['?', '$', '€', '£', '¥', '%', '\u{fffd}']) && !text.contains("://") {
            return false;
        }
        if is_contact(text, names) || language::is_all(text, role::SIGN_OFF) {
            return true;
        }
        if self.lines_for_titles > 0 && (is_title(text, names) || language::is_all(text, role::PLACE)) {
            self.may_name_firm |= self.lines_for_titles == LINES_FOR_TITLES;
            return true;
        }
        if self.may_name_firm && self.lines_for_titles > 0 && is_firm(text, names) {
            self.may_name_firm = false;
            return true;
        }
        if is_street(text) {
            self.lines_for_places = LINES_FOR_PLACES + 1;
            return true;
        }
        self.lines_for_places > 0
            && (language::is_all(text, role::PLACE)
                || has_postcode && text.contains(char::is_alphabetic) && is_proper(text))
    }
}

/// Without the `<https://…>` that plain text puts after the words of a link.
pub fn without_links(line: &str) -> String {
    let mut pieces = line.split('<');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_link = |target: &str| !target.contains(' ') && (target.contains(':') || target.contains('@'));
        kept.push(' ');
        kept.push_str(piece.split_once('>').filter(|(target, _)| is_link(target)).map_or(piece, |(_, rest)| rest));
    }
    kept
}

fn segments(line: &str) -> Vec<&str> {
    let mut segments = Vec::new();
    for cell in line.split(['|', '•', '·', '\t', ';', '–', '—', '｜', '，']) {
        for part in cell.split(" - ").flat_map(|part| part.split(" / ")) {
            // The comma of "Acme, Inc." divides nothing.
            let divides = |(at, _): &(usize, &str)| !language::whole(&part[*at..]).is(role::LEGAL_FORM);
            let mut start = 0;
            for (at, _) in part.match_indices(", ").filter(divides) {
                segments.push(&part[start..at]);
                start = at + 1;
            }
            segments.push(&part[start..]);
        }
    }
    segments.retain(|segment| !Words::new(segment).is_done());
    segments
}

/// With any titles, degrees and middle initials: "Dr. Ann K. Berg (she/her)".
fn is_senders_name(text: &str, names: &Names) -> bool {
    let (mut words, mut has_name) = (Words::new(text), false);
    while let Some(word) = words.clone().next() {
        let written = &text[word.start..word.end];
        let is_initial = written.chars().count() == 1 && written.starts_with(char::is_uppercase);
        if let Some((Whose::Sender, end)) = names.at(&words) {
            (words.at, has_name) = (end, has_name || !is_initial);
        } else if is_initial {
            words.at = word.end;
        } else if words.take_phrase(role::TITLE | role::JOB).is_none() {
            return false;
        }
    }
    has_name && super::clauses::has_plain_punctuation(text)
}

fn is_title(text: &str, names: &Names) -> bool {
    let (mut words, mut may_link, mut has_job) = (Words::new(text), false, false);
    while let Some(word) = words.clone().next() {
        let written = &text[word.start..word.end];
        if let Some(phrase) = words.take_phrase(role::JOB | role::FIRM | role::PLACE | role::LEGAL_FORM) {
            (may_link, has_job) = (true, has_job || phrase.is(role::JOB));
        } else if has_job && words.take_phrase(role::JOB_LINK).is_some() {
            may_link = false;
        } else if names.is_in_domain(written) && !language::whole(written).is(TELLING) {
            (words.at, may_link, has_job) = (word.end, true, true);
        } else {
            return false;
        }
    }
    has_job && may_link
}

/// "Northgate Supplies", "Berg & Söhne GmbH", "ООО «Ромашка»".
fn is_firm(text: &str, names: &Names) -> bool {
    const MOST_WORDS: usize = 2;
    const MOST_CHARACTERS: usize = 8;
    let (mut words, mut unknown, mut characters) = (Words::new(text), 0, 0);
    let (mut names_kind, mut has_form, mut ends_known) = (false, false, false);
    while let Some(word) = words.clone().next() {
        let written = &text[word.start..word.end];
        if let Some(phrase) = words.take_phrase(role::FIRM | role::LEGAL_FORM | role::JOB | role::PLACE) {
            // "Quantity Limited" is no firm.
            let is_form = phrase.is(role::LEGAL_FORM) && !phrase.is(TELLING);
            names_kind |= is_form || phrase.is(role::FIRM);
            (has_form, ends_known) = (has_form || is_form, true);
            continue;
        }
        if names.is_in_domain(written) && words.peek_phrase(TELLING).is_none() {
            (words.at, ends_known) = (word.end, false);
            continue;
        }
        let is_acronym = written.chars().all(char::is_uppercase) && words.peek_phrase(TELLING).is_none();
        let is_participle = written.len() > 5 && written.ends_with("ed");
        if !(may_be_name(&words, word) || is_acronym)
            || is_participle
            || language::whole(written).is(role::PRINT_WORD) && !written.starts_with(stands_alone)
        {
            return false;
        }
        *(if written.starts_with(stands_alone) { &mut characters } else { &mut unknown }) += 1;
        (words.at, ends_known) = (word.end, false);
    }
    let starts_with_form = language::starts_with(text, role::LEGAL_FORM);
    names_kind
        && unknown <= MOST_WORDS
        && (ends_known || starts_with_form)
        && characters <= if has_form { MOST_CHARACTERS } else { 0 }
}

/// Labels, telephone numbers, mail addresses and links.
fn is_contact(text: &str, names: &Names) -> bool {
    const SHORTEST_NUMBER: usize = 7;
    /// A number with neither a label nor a plus must be too long for a date or a sum.
    const SHORTEST_BARE_NUMBER: usize = 9;
    let (mut digits, mut labels, mut has_link) = (0, 0, false);
    for token in text.split_whitespace() {
        let lower = token.to_lowercase();
        let is_own_site = lower.split_once('.').is_some_and(|(name, end)| names.is_in_domain(name) && !end.is_empty());
        if lower.contains('@') || lower.contains("://") || lower.contains("www.") || is_own_site {
            has_link = true;
            continue;
        }
        digits += token.chars().filter(|c| c.is_numeric()).count();
        for label in token.split(char::is_numeric) {
            let mut words = Words::new(label);
            while let Some(phrase) = words.take_phrase(role::CONTACT | role::EXTENSION) {
                labels |= phrase.roles;
            }
            if !words.is_done() {
                return false;
            }
        }
    }
    let is_labelled = labels != 0 || text.contains('+');
    match digits {
        0 => has_link || labels != 0 && !language::contains(text, TELLING) && text.trim().len() > 1,
        _ if labels & role::EXTENSION != 0 => true,
        _ => digits >= if is_labelled { SHORTEST_NUMBER } else { SHORTEST_BARE_NUMBER },
    }
}

/// "12 Mill Lane", "Hauptstraße 4", "rue de la Paix 7".
fn is_street(text: &str) -> bool {
    const ENDINGS: [&str; 11] =
        ["straße", "strasse", "str", "weg", "platz", "allee", "gasse", "straat", "laan", "gracht", "plein"];
    let is_compound = |word: language::Word| ENDINGS.iter().any(|ending| text[word.start..word.end].ends_with(ending));
    let names_street = language::contains(text, role::STREET) || Words::new(text).any(is_compound);
    names_street && text.contains(char::is_numeric) && is_proper(text)
}

/// Nothing but numbers, words of an address, and a few other capitalised words.
fn is_proper(text: &str) -> bool {
    const MOST_WORDS: usize = 3;
    let (mut words, mut unknown) = (Words::new(text), 0);
    while let Some(word) = words.clone().next() {
        let written = &text[word.start..word.end];
        if words.take_phrase(role::STREET | role::PLACE | role::JOB_LINK).is_some() {
            continue;
        }
        let is_code =
            written.contains(char::is_numeric) || written.len() <= 3 && written.chars().all(char::is_uppercase);
        if !is_code && !may_be_name(&words, word) || crate::mail::fields::is_currency(written) && written.len() > 2 {
            return false;
        }
        (words.at, unknown) = (word.end, unknown + usize::from(!is_code && !written.starts_with(stands_alone)));
    }
    unknown <= MOST_WORDS
}

fn is_postcode(token: &str) -> bool {
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    let is_british = token.len() == 3 && digits == 1 && token.starts_with(|c: char| c.is_ascii_digit());
    (4..=9).contains(&digits) || is_british
}
