//! Splits text at its punctuation, and tells greetings and thanks from words that say something.

use crate::mail::language::{self, Words, narrow, role};

/// Words with no punctuation between them. It has at least one.
#[derive(Clone, Copy, Debug)]
pub struct Clause<'a> {
    pub text: &'a str,
    /// Its place in the whole text.
    pub start: usize,
    /// The punctuation and space up to the next clause.
    pub marks: &'a str,
    pub ends_line: bool,
    pub ends_sentence: bool,
}

impl Clause<'_> {
    pub fn asks(&self) -> bool {
        self.marks.contains(['?', '？', '؟', '⁉', '⁈', '‽']) || self.text.contains('¿')
    }

    /// Its roles, if it is only a greeting or thanks, with or without names. A bare name has none.
    pub fn politeness(&self) -> Option<role::Roles> {
        politeness(self.text).filter(|_| !self.asks())
    }
}

pub const POLITE: role::Roles = role::GREETING | role::COURTESY | role::SIGN_OFF | role::TITLE;
pub const ANSWERS: role::Roles = role::APPROVALS | role::REFUSALS;
pub const DOUBTS: role::Roles =
    role::PROVISO | role::RETRACTION | role::CONDITION | role::LIMIT | role::CONTRAST | role::DEFERRAL | role::NEGATION;

/// See [`Clause::politeness`].
pub fn politeness(text: &str) -> Option<role::Roles> {
    /// Enough for three names, or six characters.
    const ROOM_FOR_NAMES: usize = 6;
    let mut words = Words::new(text);
    let (mut roles, mut room, mut last, mut needs_title) = (0, ROOM_FOR_NAMES, 0, false);
    loop {
        if let Some(phrase) = words.take_phrase(POLITE | ANSWERS | DOUBTS | role::WEAK_DOUBT | role::AND) {
            last = Some(phrase.roles & (POLITE | role::AND)).filter(|&known| known != 0)?;
            (roles, needs_title) = (roles | last & POLITE, needs_title && last & (role::TITLE | role::GREETING) == 0);
            continue;
        }
        let Some(word) = words.next() else { return (!needs_title).then_some(roles) };
        let first = text[word.start..].chars().next()?;
        // Where there are no capitals, only a title or a greeting after it shows that a word is a name.
        let has_no_case = first.is_alphabetic() && !first.is_lowercase() && !first.is_uppercase();
        let ends_greeting = last & (role::GREETING | role::TITLE) != 0 && first.is_lowercase() && words.is_done();
        if !(first.is_uppercase() || has_no_case || ends_greeting) {
            return None;
        }
        room = room.checked_sub(if has_no_case { 1 } else { 2 })?;
        (last, needs_title) = (0, needs_title || has_no_case);
    }
}

/// The clauses of a text, in order. A clone is a bookmark.
#[derive(Clone)]
pub struct Clauses<'a> {
    text: &'a str,
    at: usize,
    line_start: usize,
    /// Up to here the text is known to hold no link or address.
    looked_until: usize,
}

impl<'a> Clauses<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut clauses = Self { text, at: 0, line_start: 0, looked_until: 0 };
        clauses.at = clauses.next_start(0);
        clauses.line_start = text[..clauses.at].rfind('\n').map_or(0, |at| at + 1);
        clauses
    }

    /// The bytes that are still to come.
    pub fn length(&self) -> usize {
        self.text.len() - self.at
    }

    /// Whether a line of the text starts with one of `marks` and has no other, so that it is not one in bold.
    pub fn has_footnote(&self, marks: [char; 3]) -> bool {
        self.text.lines().skip(1).any(|line| line.strip_prefix(marks).is_some_and(|note| !note.contains(marks)))
    }

    /// Where the next clause starts: at its first word, or at a mark that changes what that word means.
    fn next_start(&self, from: usize) -> usize {
        let word = Words { text: self.text, at: from }.next().map_or(self.text.len(), |word| word.start);
        from + self.text[from..word].trim_end_matches(['¿', '~', '#']).len()
    }

    fn end_of_clause(&mut self) -> usize {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let mut at = self.at;
        while let Some(c) = text[at..].chars().next() {
            if at >= self.looked_until && c.is_ascii_alphanumeric() {
                // The punctuation inside a link or an address ends nothing.
                self.looked_until = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
                let run = &text[at..self.looked_until];
                if run.contains('@') || run.contains("://") {
                    at += run.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '>').len();
                    continue;
                }
            }
            if c.is_ascii_alphanumeric() || c == ' ' {
                at += 1;
                continue;
            }
            let (before, after) = (bytes[..at].last(), bytes.get(at + 1));
            let either = |test: fn(&u8) -> bool| before.is_some_and(test) || after.is_none_or(test);
            let stops = match narrow(c) {
                '.' | ',' | ':' => either(|byte| !byte.is_ascii_digit()),
                '-' => either(|byte| byte.is_ascii_whitespace() || *byte == b'-'),
                // "Approved /Ann" is signed.
                '/' => before == Some(&b' ') && after.is_some_and(u8::is_ascii_uppercase),
                c => "\n;!?()[]|…—–。、؟،⁉⁈‽".contains(c),
            };
            if stops {
                break;
            }
            at += c.len_utf8();
        }
        at
    }
}

impl<'a> Iterator for Clauses<'a> {
    type Item = Clause<'a>;

    fn next(&mut self) -> Option<Clause<'a>> {
        let (start, end) = (self.at, self.end_of_clause());
        if start == end {
            return None;
        }
        self.at = self.next_start(end);
        let (marks, rest) = (&self.text[end..self.at], &self.text[self.at..]);
        let mut ends_line = rest.is_empty();
        if let Some((first, last)) = marks.find('\n').zip(marks.rfind('\n')) {
            ends_line |= first != last || !language::wraps(self.text[self.line_start..end + first].trim_end(), rest);
            self.line_start = end + last + 1;
        }
        // After an abbreviation the sentence goes on, in lower case or with a number.
        let goes_on = rest.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit());
        let has_stop = marks.contains(['!', '?', '。', '！', '？']) || marks.contains('.') && !goes_on;
        let ends_sentence = has_stop || ends_line && !marks.starts_with([',', '、', '，']) || rest.is_empty();
        Some(Clause { text: self.text[start..end].trim_end(), start, marks, ends_line, ends_sentence })
    }
}
