//! Marks what stands among the sender's lines without being said by them: banners, signatures and disclaimers.
//!
//! Such lines set no field and give no answer. The reader of answers still has to account for each of them.

use super::lines::{Line, LineKind};
use super::{Document, Setting, headers};
use crate::mail::language::{self, Words, is_all, role, wraps};

/// A line that starts like this is the sender's, wherever it stands.
const AFTERTHOUGHT: role::Roles = role::POSTSCRIPT | role::PROVISO | role::CONTRAST | role::RETRACTION | role::DEFERRAL;

pub fn classify(lines: &mut [Line], document: &Document, setting: &Setting) {
    classify_banners(lines);
    classify_disclaimers(lines);
    classify_signatures(lines, document, setting);
    classify_false_friend(lines);
}

/// "Tak" is yes in Polish and thanks in Danish. As the first word, it is said only if more of the mail is Polish.
fn classify_false_friend(lines: &mut [Line]) {
    const MOST_LINES: usize = 40;
    let is_spoken = |line: &Line| line.kind == LineKind::Spoken && !line.text.is_empty();
    let greets = |line: &Line| language::starts_with(line.text, role::GREETING | role::DEAR);
    let Some(first) = lines.iter().position(|line| is_spoken(line) && !greets(line)) else { return };
    let mut words = Words::new(lines[first].text);
    let Some(word) = words.take_phrase(role::FALSE_FRIEND) else { return };
    let is_telling = |line: &Line| {
        let mut words = Words::new(line.text);
        std::iter::from_fn(|| words.find_phrase(role::TELLTALES)).any(|phrase| phrase.languages == word.languages)
    };
    let says_more = words.any(|word| lines[first].text[word.start..].starts_with(char::is_lowercase));
    if !says_more && !lines.iter().take(MOST_LINES).any(is_telling) {
        lines[first].kind = LineKind::Aside;
    }
}

/// Gateways put their banners above everything else.
fn classify_banners(lines: &mut [Line]) {
    let (mut index, mut in_banner) = (0, false);
    while let Some(line) = lines.get(index).filter(|line| line.kind == LineKind::Spoken) {
        if Words::new(line.text).is_done() {
            in_banner &= !line.is_blank();
            index += 1;
            continue;
        }
        let length = wrapped_length(&lines[index..]);
        let passage = &lines[index..index + length];
        let has = |roles| passage.iter().any(|line| language::contains(line.text, roles));
        let mut words = Words::new(line.text);
        let cautions = words.take_phrase(role::CAUTION).is_some();
        let is_tag = cautions && words.is_done() && (line.text.starts_with(['[', '*']) || !has_lower_case(line.text));
        let is_tag = is_tag || is_marking(&lines[index..]);
        let is_banner = is_tag || (cautions || in_banner) && has(role::MAIL_WORD) || has(role::BANNER);
        if !is_banner || !cautions && !in_banner && is_said(line.text) {
            return;
        }
        // A banner's last line may lack its full stop, and the sender's first may follow at once.
        let length = 1 + passage[1..].iter().take_while(|line| !is_said(line.text)).count();
        lines[index..index + length].iter_mut().for_each(|line| line.kind = LineKind::Aside);
        (index, in_banner) = (index + length, true);
    }
}

/// A label such as "Classification: Internal". Above anything but a greeting or an answer, it may be a field.
fn is_marking(lines: &[Line]) -> bool {
    let mut below = lines[1..].iter().filter(|line| !line.text.is_empty());
    is_all(lines[0].text, role::MARKING) && below.next().is_some_and(|line| is_said(line.text))
}

fn has_lower_case(text: &str) -> bool {
    text.contains(char::is_lowercase)
}

/// Starts as a person's line does, with a greeting or a capitalised answer, and not with a banner's phrase.
fn is_said(text: &str) -> bool {
    const SAID: role::Roles = role::GREETING | role::DEAR | role::APPROVALS | role::REFUSALS | role::DEFERRAL;
    let mut words = Words::new(text);
    let phrase = words.take_phrase(SAID | role::BANNER).filter(|phrase| !phrase.is(role::BANNER));
    let stands_alone = !words.rest().trim_start().starts_with(|c: char| c.is_alphanumeric() || c == ':');
    phrase.is_some_and(|phrase| {
        phrase.is(role::GREETING | role::DEAR) || stands_alone && !text.starts_with(char::is_lowercase)
    })
}

/// The number of lines that the first one was wrapped into.
fn wrapped_length(lines: &[Line]) -> usize {
    1 + lines
        .windows(2)
        .take_while(|pair| pair[1].kind == LineKind::Spoken && wraps(pair[0].text, pair[1].text))
        .count()
}

/// A disclaimer runs from the start of the wrapped line that has one of its phrases to the end of the paragraph,
/// or to the line of a field.
fn classify_disclaimers(lines: &mut [Line]) {
    const SHORTEST: usize = 50;
    let (mut start, mut inside) = (0, false);
    for index in 0..lines.len() {
        let line = lines[index];
        if line.kind != LineKind::Spoken || line.text.is_empty() {
            (start, inside) = (index + 1, false);
            continue;
        }
        if index > start && !wraps(lines[index - 1].text, line.text) {
            start = index;
        }
        if inside {
            inside = line.text.len() >= SHORTEST || headers::header(line.text).is_none();
        } else if line.text.len() >= SHORTEST && language::contains(line.text, role::DISCLAIMER) {
            inside = !language::starts_with(lines[start].text, AFTERTHOUGHT | role::LIMIT);
        }
        if inside {
            lines[start..=index].iter_mut().for_each(|line| line.kind = LineKind::Aside);
            start = index + 1;
        }
    }
}

/// A signature runs from its mark or its closing words to the next quote, or to an afterthought.
fn classify_signatures(lines: &mut [Line], document: &Document, setting: &Setting) {
    const LONGEST_CLOSING: usize = 80;
    let mut marked = document.signatures.iter().peekable();
    let (mut inside, mut has_spoken, mut was_marked) = (false, false, false);
    let mut follows_blank = false;
    for line in lines {
        let starts_paragraph = std::mem::replace(&mut follows_blank, line.text.is_empty());
        if line.text.is_empty() {
            continue;
        }
        if line.kind != LineKind::Spoken {
            inside &= line.kind == LineKind::Aside;
            continue;
        }
        while marked.next_if(|place| place.end <= line.start).is_some() {}
        let is_marked = marked.peek().is_some_and(|place| place.start <= line.start);
        inside &= is_marked || !was_marked;
        let is_short = line.text.len() <= LONGEST_CLOSING;
        if line.text == "--" || is_marked && !was_marked || has_spoken && is_short && is_all(line.text, role::SIGN_OFF)
        {
            inside = true;
        }
        // People paste a request's form below their name.
        let starts_form = || !setting.follows && !is_marked && starts_paragraph && headers::header(line.text).is_some();
        if inside && (is_afterthought(line.text) || starts_form()) {
            inside = false;
        }
        if inside || is_device_line(line.text) {
            line.kind = LineKind::Aside;
        }
        has_spoken |= line.kind == LineKind::Spoken;
        was_marked = is_marked;
    }
}

/// "PS: …", or "Sorry, ignore that".
fn is_afterthought(text: &str) -> bool {
    let mut words = Words::new(text);
    words.take_phrase(role::COURTESY);
    language::starts_with(text, AFTERTHOUGHT) || words.peek_phrase(AFTERTHOUGHT).is_some()
}

/// "Sent from my iPhone", but not "Sent from my phone, so I cannot check".
fn is_device_line(text: &str) -> bool {
    const MOST_WORDS_AFTER: usize = 6;
    const DOUBTS: role::Roles = role::NEGATION | role::DEFERRAL | role::CONDITION | role::CONTRAST | role::PROVISO;
    let mut words = Words::new(text);
    if words.take_phrase(role::DEVICE).is_none() {
        return false;
    }
    let rest = words.rest().split(['<', '(']).next().unwrap_or_default();
    Words::new(rest).nth(MOST_WORDS_AFTER).is_none() && !language::contains(rest, DOUBTS)
}
