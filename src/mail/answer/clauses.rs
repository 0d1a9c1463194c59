//! Splits a line at its punctuation. No phrase reaches across it, so "No, problem" is not "No problem".

use crate::mail::language::{Words, is_invisible, narrow, stands_alone};

/// Words with no punctuation between them. It has at least one.
#[derive(Clone, Copy, Debug)]
pub struct Clause<'a> {
    pub text: &'a str,
    /// Its place in the line.
    pub start: usize,
    /// The punctuation and space up to the next clause.
    pub punctuation: &'a str,
    pub ends_line: bool,
}

impl Clause<'_> {
    pub fn asks(&self) -> bool {
        self.punctuation.contains(['?', '？', '؟', '⁉', '⁈', '‽']) || self.text.contains('¿')
    }

    pub fn has_stop(&self) -> bool {
        self.punctuation.contains(['.', '!', '?', '。', '！', '？'])
    }

    pub fn has_comma(&self) -> bool {
        self.punctuation.contains([',', '、', '，'])
    }

    /// The colon of a smiley is none.
    pub fn has_colon(&self) -> bool {
        self.punctuation.contains([':', '：']) && !self.punctuation.contains(')')
    }

    pub fn trails_off(&self) -> bool {
        self.punctuation.contains("..") || self.punctuation.contains('…')
    }

    /// Where the next clause starts.
    pub fn end(&self) -> usize {
        self.start + self.text.len() + self.punctuation.len()
    }
}

/// Whether all that is no word in `text` is everyday punctuation. Anything else may mean something: a sign of a
/// currency, an empty box to tick, a frown, a blank to fill in, a character that could not be decoded.
pub fn has_plain_punctuation(text: &str) -> bool {
    const PLAIN: &str = ".,:;!-_*'\"()[]/|&+#=<>`´‘’‚“”„«»–—‐‑…¡·•、。「」【】〜─━\u{fe0f}";
    let is_plain = |c: char| {
        let is_skin_tone = ('\u{1f3fb}'..='\u{1f3ff}').contains(&c);
        c.is_alphanumeric()
            || c.is_whitespace()
            || PLAIN.contains(narrow(c))
            || stands_alone(c)
            || is_invisible(c)
            || is_skin_tone
    };
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" .,!".contains(&byte)) {
        return true;
    }
    let is_blank_to_fill = text.split_once(':').is_some_and(|(_, value)| value.trim_start().starts_with("__"));
    let has_sign =
        ["[ ]", "[]", "( )", ":(", ":-(", ":/", ":-/", ":|", "!=", "(!)"].iter().any(|sign| text.contains(sign));
    text.chars().all(is_plain) && !has_sign && !is_blank_to_fill
}

/// The clauses of a line, in order. A clone is a bookmark.
#[derive(Clone)]
pub struct Clauses<'a> {
    line: &'a str,
    at: usize,
    /// Up to here the line is known to hold no link or address.
    looked_until: usize,
}

impl<'a> Clauses<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut clauses = Self { line, at: 0, looked_until: 0 };
        clauses.at = clauses.next_start(0);
        clauses
    }

    /// Where the next clause starts: at its first word, or at a mark that changes what that word means.
    fn next_start(&self, from: usize) -> usize {
        match (Words { text: self.line, at: from }).next() {
            Some(word) => from + self.line[from..word.start].trim_end_matches('¿').len(),
            None => self.line.len(),
        }
    }

    fn end_of_clause(&mut self) -> usize {
        let (line, bytes) = (self.line, self.line.as_bytes());
        let mut at = self.at;
        while let Some(c) = line[at..].chars().next() {
            if at >= self.looked_until && c.is_ascii_alphanumeric() {
                // The punctuation inside a link or an address ends nothing.
                self.looked_until = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
                let run = &line[at..self.looked_until];
                if run.contains('@') || run.contains("://") {
                    at += run.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '>').len();
                    continue;
                }
            }
            if !c.is_ascii_alphanumeric() && c != ' ' && self.stops_at(at, c) {
                break;
            }
            at += c.len_utf8();
        }
        at
    }

    fn stops_at(&self, at: usize, c: char) -> bool {
        let (before, after) = (&self.line.as_bytes()[..at], &self.line.as_bytes()[at + c.len_utf8()..]);
        let either = |test: fn(&u8) -> bool| before.last().is_some_and(test) || after.first().is_none_or(test);
        let is_one_letter = |letter: Option<&u8>, beyond: Option<&u8>| {
            letter.is_some_and(u8::is_ascii_alphabetic) && beyond.is_none_or(|byte| b" .,!:".contains(byte))
        };
        match narrow(c) {
            // As in "o.k." and "p.s.".
            '.' if is_one_letter(before.last(), before.iter().nth_back(1))
                && is_one_letter(after.first(), after.get(1)) =>
            {
                false
            }
            '.' | ',' | ':' => either(|byte| !byte.is_ascii_digit()),
            '-' => either(|byte| byte.is_ascii_whitespace() || *byte == b'-'),
            // "Approved /Ann" is signed.
            '/' => before.last() == Some(&b' '),
            c => "\n;!?()[]|…—–。、؟،⁉⁈‽".contains(c),
        }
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
        let text = self.line[start..end].trim_end();
        let punctuation = &self.line[start + text.len()..self.at];
        Some(Clause { text, start, punctuation, ends_line: self.at == self.line.len() })
    }
}
