//! Text as lines that know whether they are quoted.

use super::attribution::has_verb_last;
use crate::mail::language::trim;

/// All further text counts as one line, which bounds the memory that a mail of tiny lines takes.
const MOST_LINES: usize = 200_000;

/// Whose a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Spoken,
    /// In the sender's part of the mail, but not said by them: a banner, signature or disclaimer.
    Aside,
    History,
    Forwarded,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its place in the document.
    pub start: usize,
    pub raw: &'a str,
    /// Trimmed, and without quote marks.
    pub text: &'a str,
    pub quoted: bool,
    pub kind: LineKind,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && !self.quoted
    }

    /// A row of dashes or the like, with or without a title in it.
    pub fn is_rule(&self) -> bool {
        let framed = |stroke: &str| self.text.starts_with(stroke) && self.text.ends_with(stroke);
        self.text.len() >= 4 && ["--", "__", "==", "****", "——", "──"].into_iter().any(framed)
    }

    /// Keeps only the first `length` bytes of `text`.
    pub fn truncate(&mut self, length: usize) {
        self.raw = &self.raw[..self.text.as_ptr().addr() - self.raw.as_ptr().addr() + length];
        self.text = trim(&self.text[..length]);
    }
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::with_capacity(64);
    let mut start = 0;
    let has_line_feeds = memchr::memchr(b'\n', text.as_bytes()).is_some();
    let ends = memchr::memchr_iter(if has_line_feeds { b'\n' } else { b'\r' }, text.as_bytes());
    for end in ends.take(MOST_LINES).chain([text.len()]) {
        let raw = &text[start..end];
        let whole = trim(raw);
        let closes_address = |_: &&str| whole.ends_with(':') && whole.len() < 40 && has_open_address(&lines);
        let quoted = without_quote_marks(whole).filter(|rest| !closes_address(rest));
        let is_barred = |rest: &&str| !rest.ends_with('|') && bar_quotes(&lines);
        let quoted = quoted.or_else(|| whole.strip_prefix('|').filter(is_barred).map(trim));
        let line = Line { start, raw, text: quoted.unwrap_or(whole), quoted: quoted.is_some(), kind: LineKind::Spoken };
        // Runs of blank lines say nothing, and would cost memory.
        if !(line.is_blank() && lines.last().is_some_and(Line::is_blank)) {
            lines.push(line);
        }
        start = end + 1;
    }
    lines
}

/// A `|` starts a row of a table, unless it follows an attribution or a line that it quotes.
fn bar_quotes(above: &[Line]) -> bool {
    let last = above.iter().rfind(|line| !line.is_blank());
    last.is_some_and(|line| match line.quoted {
        true => line.raw.starts_with('|'),
        false => line.text.ends_with(':') && has_verb_last(line.text),
    })
}

/// Gmail wraps an attribution even before the `>` that closes its address.
fn has_open_address(lines: &[Line]) -> bool {
    let last = lines.last().filter(|line| !line.quoted).map_or("", |line| line.text);
    last.contains('@') && (last.starts_with("mailto:") || last.matches('<').count() > last.matches('>').count())
}

/// Nothing if the line is not quoted. Knows `> `, and `Ann> ` as Emacs writes it.
fn without_quote_marks(line: &str) -> Option<&str> {
    let name = line.bytes().take(12).take_while(u8::is_ascii_alphabetic).count();
    let marks = &line[name..];
    let rest = marks.strip_prefix(['>', '＞'])?;
    let is_comparison = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_quote = name == 0 || (rest.is_empty() || rest.starts_with(' ')) && !is_comparison;
    is_quote.then(|| trim(rest.trim_start_matches(['>', '＞', ' '])))
}

/// Appends `text` with the soft line breaks of RFC 3676 taken out.
pub fn unflow(text: &str, delsp: bool, out: &mut String) {
    let mut open_depth = None;
    for line in text.lines() {
        let content = line.trim_start_matches('>');
        let depth = line.len() - content.len();
        let content = content.strip_prefix(' ').unwrap_or(content);
        let is_signature_mark = content == "-- ";
        if open_depth != Some(depth) || is_signature_mark {
            if open_depth.is_some() {
                out.push('\n');
            }
            out.push_str(if depth > 0 { "> " } else { "" });
        }
        let flows = content.ends_with(' ') && !is_signature_mark && !content.trim_start().is_empty();
        out.push_str(if flows && delsp { &content[..content.len() - 1] } else { content });
        open_depth = flows.then_some(depth);
        if !flows {
            out.push('\n');
        }
    }
}
