//! Writes headers so that no value can end its line, start another header or leave ASCII.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::{Address, one_line};

const WIDTH: usize = 76;
/// The bytes in one encoded word: with a header's name before it, the line stays within the 76 of RFC 2047.
const WORD_BYTES: usize = 39;
/// An id cannot be folded, and a line may have 998 characters.
const LONGEST_ID: usize = 900;
const LONGEST_DISPLAY_NAME: usize = 120;
const ESCAPED_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The mail so far.
pub struct Writer(pub Vec<u8>);

impl Writer {
    /// Takes `pieces` as they are, so they must be ours.
    pub fn line(&mut self, pieces: &[&str]) {
        self.push(pieces);
        self.push(&["\r\n"]);
    }

    fn push(&mut self, pieces: &[&str]) {
        pieces.iter().for_each(|piece| self.0.extend_from_slice(piece.as_bytes()));
    }

    /// A header of words, folded between them.
    fn words<T: AsRef<str>>(&mut self, name: &str, words: impl IntoIterator<Item = T>) {
        self.push(&[name, ":"]);
        let mut column = name.len() + 1;
        for (index, word) in words.into_iter().enumerate() {
            let word = word.as_ref();
            if index > 0 && column + 1 + word.len() > WIDTH {
                self.push(&["\r\n"]);
                column = 0;
            }
            self.push(&[" ", word]);
            column += 1 + word.len();
        }
        self.line(&[]);
    }

    pub fn text(&mut self, name: &str, text: &str) {
        let line = one_line(text);
        if line.split(' ').all(is_literal) {
            self.words(name, line.split_terminator(' '));
        } else {
            self.words(name, encoded_words(&line));
        }
    }

    pub fn mailbox(&mut self, name: &str, display_name: Option<&str>, address: &Address) {
        let shown = one_line(display_name.unwrap_or_default());
        let shown = &shown[..shown.floor_char_boundary(LONGEST_DISPLAY_NAME)];
        let address = address.for_the_wire();
        if shown.is_empty() {
            return self.words(name, [address]);
        }
        let mut words = if is_literal(shown) && !shown.contains(['"', '\\']) {
            vec![format!("\"{shown}\"")]
        } else {
            encoded_words(shown)
        };
        words.push(format!("<{address}>"));
        self.words(name, words);
    }

    /// Ids come from other people's mail. One that cannot be written is left out, and so is an empty header.
    pub fn ids<'a>(&mut self, name: &str, ids: impl IntoIterator<Item = &'a String>) {
        let allowed = |byte: u8| byte.is_ascii_graphic() && !b"<>".contains(&byte);
        let usable = ids.into_iter().filter(|id| (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(allowed));
        let mut words = usable.map(|id| ["<", id, ">"].concat()).peekable();
        if words.peek().is_some() {
            self.words(name, words);
        }
    }

    /// The Content-Disposition of a file. Any name but the simplest is written as RFC 2231 says.
    pub fn attachment(&mut self, name: &str) {
        let name = one_line(name).replace(['/', '\\'], "_");
        self.push(&["Content-Disposition: attachment"]);
        if name.len() <= 60 && is_literal(&name) && !name.contains('"') {
            return self.line(&[";\r\n filename=\"", &name, "\""]);
        }
        // Each piece holds whole characters, since some clients decode the pieces one by one.
        for (index, piece) in pieces(&name, 18).enumerate() {
            let charset = if index == 0 { "utf-8''" } else { "" };
            self.push(&[&format!(";\r\n filename*{index}*={charset}{}", utf8_percent_encode(piece, ESCAPED_IN_NAMES))]);
        }
        self.line(&[]);
    }
}

/// Whether a reader would take `text` for what it is, and it fits on a line.
fn is_literal(text: &str) -> bool {
    text.is_ascii() && text.len() < WIDTH && !text.contains("=?")
}

fn encoded_words(text: &str) -> Vec<String> {
    pieces(text, WORD_BYTES).map(|piece| format!("=?utf-8?b?{}?=", STANDARD.encode(piece))).collect()
}

/// `text` in pieces of at most `length` bytes.
fn pieces(mut text: &str, length: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = text.split_at(text.floor_char_boundary(length));
        text = rest;
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
