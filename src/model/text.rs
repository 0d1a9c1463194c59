//! Keeps users' text harmless and within bounds where it is written out.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A cell that no spreadsheet takes for a formula.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    const SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];
    let is_formula = |text: &str| text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = (is_formula(text) && text.parse::<super::Decimal>().is_err()) || text.starts_with(['\t', '\r']);
    if !guard && !text.contains(SEPARATORS) {
        return Cow::Borrowed(text);
    }
    // A spreadsheet that splits at semicolons overlooks quotes that open after a comma, so each piece becomes a cell.
    // Only one that calls something can do harm, which leaves most lists of `- points` as they are.
    let mut cell = String::with_capacity(text.len() + 1);
    for (place, piece) in text.split_inclusive(SEPARATORS).enumerate() {
        let is_call = || is_formula(piece) && piece.contains(['(', '|']);
        cell.extend([if (place == 0 && guard) || is_call() { "'" } else { "" }, piece]);
    }
    Cow::Owned(cell)
}

/// `text` as a mail may show it: without the overrides that make what follows read in another order, and with `�` for
/// each control character but tabs and line ends, since some people read mail in a terminal.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let overrides = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let steers = |c: char| c.is_control() && !matches!(c, '\t' | '\r' | '\n');
    // With `&` and `|` there is no branch, so the compiler tests many bytes at a time.
    let is_control = |byte| (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r') | (byte == 0x7f);
    let may_begin_one = |byte| is_control(byte) | (byte == 0xc2) | (byte == 0xe2);
    if !has_byte(text, may_begin_one) || !text.contains(|c| overrides(c) || steers(c)) {
        return Cow::Borrowed(text);
    }
    text.chars().filter(|&c| !overrides(c)).map(|c| if steers(c) { '\u{fffd}' } else { c }).collect()
}

/// `text` with each accent joined to its letter (NFC). Apple's programs write the two apart, which looks the same.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { Cow::Borrowed(text) } else { text.nfc().collect() }
}

/// At most `most` bytes of `text`, with an ellipsis where it was cut.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most {
        Cow::Borrowed(text)
    } else {
        format!("{}…", &text[..text.floor_char_boundary(most)]).into()
    }
}

/// `text` with each run of white space and control characters as one space, and without overrides of its direction.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.map(harmless).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether any byte is `wanted`. It looks at all of them, so the compiler can take many at a time.
#[inline]
pub fn has_byte(text: impl AsRef<[u8]>, wanted: impl Fn(u8) -> bool) -> bool {
    text.as_ref().iter().fold(false, |found, &byte| found | wanted(byte))
}

/// With a capital first letter.
pub fn as_caption(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `a, b, c`
pub fn join(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    names.into_iter().map(|name| name.to_string()).collect::<Vec<_>>().join(", ")
}

/// `1 file`, `2 files`
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        assert_eq!(
            ["=1+1", " @SUM(A1)", "-2+3", "-2.50", "a=b"].map(csv_cell),
            ["'=1+1", "' @SUM(A1)", "'-2+3", "-2.50", "a=b"]
        );
    }

    #[test]
    fn a_call_after_a_separator_becomes_text_too() {
        assert_eq!(csv_cell("a;=cmd|x\n- point\n@SUM(A1)"), "a;'=cmd|x\n- point\n'@SUM(A1)");
    }

    #[test]
    fn what_steers_a_reader_is_taken_out() {
        assert_eq!(
            harmless("a\u{1b}[2J\u{202e}b\u{9b}\r\n\t€ שלום\u{200f}"),
            "a\u{fffd}[2Jb\u{fffd}\r\n\t€ שלום\u{200f}"
        );
        assert_eq!(one_line("a\u{202e}b \u{2067} c\u{1b}d"), "ab c d");
    }

    #[test]
    fn shortening_cuts_between_characters() {
        assert_eq!(shorten("Größe", 3), "Gr…");
    }
}
