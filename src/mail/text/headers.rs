//! Recognises the block of `From:`, `Sent:`, `To:` and `Subject:` that Outlook and others put above history.
//!
//! People type such lines too (`From: Leeds`, `To: Rotterdam`), so labels alone are not enough. In turn, a block
//! with the right shape is found even if we do not know its language.

use super::Setting;
use super::attribution::Clues;
use super::lines::Line;
use crate::mail::language::{self, Words, role};
use crate::mail::subject::Subject;

const ANY_HEADER: role::Roles = role::FROM | role::SENT | role::TO | role::SUBJECT;
const MOST_LINES: usize = 16;
const LONGEST_LABEL: usize = 48;
const LONGEST_VALUE: usize = 300;

/// The label and value of a line such as `*From:* Ann`, or `| From | Ann |` from a table.
pub fn header(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(['|', ' ']);
    let head = &line.as_bytes()[..line.len().min(LONGEST_LABEL)];
    // 0xef starts the full-width colon.
    let is_separator = |&at: &usize| head[at] != 0xef || line[at..].starts_with('：');
    let table_cell = || memchr::memchr(b'|', head);
    let at = memchr::memchr3_iter(b':', b'\t', 0xef, head).find(is_separator).or_else(table_cell)?;
    let (label, value) = (&line[..at], line[at..].trim_start_matches([':', '：', '*', '|']));
    let value = &value[..value.floor_char_boundary(LONGEST_VALUE)];
    let is_label = !label.is_empty() && !label.contains(|c: char| c.is_ascii_digit() || "<@,".contains(c));
    (is_label && !value.starts_with("//")).then(|| (label, language::trim(value).trim_end_matches([' ', '|'])))
}

/// What a run of labelled lines holds.
#[derive(Default)]
struct Block {
    length: usize,
    labelled: usize,
    known: role::Roles,
    clues: Clues,
    has_stamp: bool,
    /// Clients put the time before the recipient, and travellers put it after the destination.
    stamp_is_early: bool,
    repeats_subject: bool,
}

/// The number of lines in the header block that `lines` starts with.
pub fn block_at(lines: &[Line], under_rule: bool, setting: &Setting) -> Option<usize> {
    let (label, value) = header(lines.first()?.text)?;
    let is_known = language::whole(label).is(ANY_HEADER);
    if !is_known && !(setting.follows && (under_rule || value.contains('@'))) {
        return None;
    }
    let block = Block::read(lines, setting);
    let (known, address) = (block.known.count_ones(), block.clues.address);
    let has_subject = block.known & role::SUBJECT != 0;
    let found = if is_known && block.known & role::FROM != 0 {
        let is_certain = known == 4 || known == 3 && address && (has_subject || block.has_stamp);
        let is_likely = match known {
            1 => under_rule && address,
            2 => address && (under_rule || has_subject || block.has_stamp) || block.repeats_subject,
            _ => {
                address
                    || block.repeats_subject
                    || block.stamp_is_early
                    || block.has_stamp && (under_rule || has_subject)
            }
        };
        is_certain || setting.follows && is_likely
    } else {
        let has_sender = value.contains('@') && value.ends_with(['>', ']']);
        let signs = [block.has_stamp, has_sender || under_rule && address, block.repeats_subject, known >= 3];
        setting.follows && block.labelled >= 3 && signs.iter().filter(|&&sign| sign).count() >= 2
    };
    found.then_some(block.length)
}

/// Some phones write the whole block on one line.
fn labels_within(value: &str) -> role::Roles {
    let mut words = Words::new(&value[..value.floor_char_boundary(LONGEST_VALUE)]);
    let labels = std::iter::from_fn(|| words.find_phrase(ANY_HEADER));
    labels
        .filter(|label| value[label.end..].trim_start().starts_with(':'))
        .fold(0, |all, label| all | label.roles & ANY_HEADER)
}

impl Block {
    fn read(lines: &[Line], setting: &Setting) -> Self {
        let mut block = Self::default();
        let mut label = 0;
        for (index, line) in lines.iter().enumerate().take(MOST_LINES).take_while(|(_, line)| !line.quoted) {
            let labelled = header(line.text).map(|(label, value)| (language::whole(label).roles & ANY_HEADER, value));
            let follows_blank = index > 0 && lines[index - 1].is_blank();
            let value = match labelled {
                Some((roles, value)) if roles != 0 || !follows_blank => {
                    (label, block.length, block.labelled) = (roles, index + 1, block.labelled + 1);
                    value
                }
                _ if line.is_blank() => continue,
                // A long value wraps, and a table may put it under its label.
                None if !follows_blank && index < block.length + 3 && label != role::SUBJECT => line.text,
                _ => break,
            };
            let clues = Clues::of(&value[..value.floor_char_boundary(LONGEST_VALUE)]);
            block.known |= label | if label == role::FROM { labels_within(value) } else { 0 };
            block.clues = block.clues | clues;
            block.has_stamp |= clues.date && clues.time;
            block.stamp_is_early |= block.has_stamp && block.known & role::TO == 0;
            block.repeats_subject |= !value.is_empty() && Subject::read(value).bare == setting.subject.bare;
        }
        block
    }
}
