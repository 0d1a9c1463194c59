//! Accounts for what programs and lawyers add to a mail: device lines, marks of pictures, banners and disclaimers.
//!
//! A paragraph is not passed over for having one such phrase in it. Each of its sentences needs one, and has to keep
//! to the words that small print is made of.

use super::names::{TELLING, is_capitalised};
use super::signature::without_links;
use crate::mail::language::{self, Words, role};

/// A phrase with one of these roles shows that the text around it is a banner or a disclaimer.
pub const HEADINGS: role::Roles = role::DISCLAIMER | role::BANNER | role::REGISTER;
const TOPICS: role::Roles = HEADINGS | role::SMALL_PRINT;
const VOCABULARY: role::Roles = TOPICS | role::PRINT_WORD | role::MAIL_WORD | role::CAUTION | role::LEGAL_FORM;

/// "Sent from my iPhone 15, please excuse typos".
pub fn is_device_line(text: &str) -> bool {
    if !language::starts_with(text, role::DEVICE) {
        return false;
    }
    let text = without_links(text);
    let is_link = |token: &&str| token.contains("://") || token.contains("www.");
    let text = text.split_whitespace().filter(|token| !is_link(token)).collect::<Vec<_>>().join(" ");
    let mut words = Words::new(&text);
    while words.skip_phrases(role::DEVICE | role::DEVICE_WORD) {
        let end = words.at;
        let Some(word) = words.next() else { return !text.contains(['?', '\u{fffd}']) };
        let model = &text[word.start..word.end];
        let is_model = model.contains(char::is_numeric) && (model.len() <= 2 || model.contains(char::is_alphabetic));
        if !is_model || &text[end..word.start] != " " {
            return false;
        }
        if words.is_done() {
            return true;
        }
    }
    false
}

/// What plain text shows in place of a picture: `[cid:image001.png@01DC]`, `[image: logo]`, `<image001.png>`.
pub fn is_picture_placeholder(line: &str) -> bool {
    if !line.starts_with(['[', '<']) {
        return false;
    }
    let is_mark = |mark: &str| {
        let mark = mark.trim().trim_start_matches(['[', '<']).to_ascii_lowercase();
        let is_picture = [".png", ".jpg", ".jpeg", ".gif"].iter().any(|ending| mark.ends_with(ending));
        let is_made_up =
            mark.starts_with("cid:") || mark.starts_with("http") || mark.starts_with("image") && is_picture;
        let is_logo = mark.contains("logo") && mark.len() < 40 && !language::contains(&mark, TELLING);
        mark.is_empty() || is_made_up && !mark.contains(' ') || is_logo || mark == "image: image.png"
    };
    line.ends_with([']', '>']) && line.split([']', '>']).all(is_mark)
}

/// The sentences of a passage, with their closing marks.
pub fn sentences(passage: &str) -> impl Iterator<Item = &str> {
    let mut rest = passage;
    std::iter::from_fn(move || {
        let ends = |(at, mark): &(usize, &str)| {
            let (before, after) = (&rest[..*at], &rest[at + mark.len()..]);
            let last = before.rsplit([' ', '.', '\n']).next().unwrap_or_default();
            let is_abbreviation =
                last.len() <= 4 && language::whole(last).is(role::REGISTER | role::LEGAL_FORM | role::STREET);
            let goes_on =
                after.trim_start().starts_with(|c: char| c.is_numeric() || is_abbreviation && c.is_lowercase());
            !mark.is_ascii() || after.starts_with(char::is_whitespace) && !goes_on
        };
        let end =
            rest.match_indices(['.', '!', '?', '。', '！']).find(ends).map_or(rest.len(), |(at, mark)| at + mark.len());
        let sentence;
        (sentence, rest) = rest.split_at(end);
        (!sentence.is_empty()).then(|| sentence.trim())
    })
}

/// Whether a sentence is about what small print is about, and has no word about a purchase or the like.
pub fn is_on_topic(sentence: &str) -> bool {
    let mut words = Words::new(sentence);
    let mut phrases = std::iter::from_fn(|| words.find_phrase(VOCABULARY | TELLING));
    let is_telling = phrases.any(|phrase| !phrase.is(VOCABULARY));
    !is_telling && language::contains(sentence, TOPICS)
}

/// Whether a sentence of a banner or disclaimer is accounted for.
pub fn is_small_print(sentence: &str, is_own_name: impl Fn(&str) -> bool) -> bool {
    /// The known words that must stand between two unknown ones, and after the last.
    const LEAST_BETWEEN: usize = 3;
    /// The names, places and numbers that an entry in a register of companies may have.
    const MOST_PARTICULARS: usize = 14;
    let sentence = &without_links(sentence);
    if Words::new(sentence).is_done() || language::is_all(sentence, role::COURTESY | role::CAUTION | role::MARKING) {
        return true;
    }
    if !is_on_topic(sentence) || sentence.contains('?') {
        return false;
    }
    let is_entry = language::contains(sentence, role::REGISTER);
    let is_link = |token: &&str| token.contains('@') || token.contains("://") || token.contains("www.");
    let text = sentence.split_whitespace().filter(|token| !is_link(token)).collect::<Vec<_>>().join(" ");
    let (mut words, mut known_since, mut particulars) = (Words::new(&text), LEAST_BETWEEN, 0);
    while let Some(word) = words.clone().next() {
        if let Some(phrase) = words.take_phrase(VOCABULARY) {
            known_since += Words::new(&text[phrase.start..phrase.end]).count();
            continue;
        }
        let written = &text[word.start..word.end];
        words.at = word.end;
        let is_firm = is_own_name(written)
            || is_capitalised(written) && words.peek_phrase(role::LEGAL_FORM | role::FIRM).is_some();
        if is_entry && !written.starts_with(char::is_lowercase) {
            particulars += 1;
        } else if is_firm || language::whole(written).is(role::FIRM) {
            known_since += 1;
        } else if std::mem::take(&mut known_since) < LEAST_BETWEEN {
            return false;
        }
    }
    known_since > 0 && particulars <= MOST_PARTICULARS && (is_entry || !super::doubt::has_sum(sentence))
}
