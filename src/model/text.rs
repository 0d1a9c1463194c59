//! Keeps users' text harmless and within bounds where it is written out.

use std::borrow::Cow;

/// A cell that no spreadsheet takes for a formula.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if (formula && text.parse::<super::Decimal>().is_err()) || text.starts_with(['\t', '\r']) {
        Cow::Owned(format!("'{text}"))
    } else {
        Cow::Borrowed(text)
    }
}

/// At most `most` bytes of `text`, with an ellipsis where it was cut.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most {
        Cow::Borrowed(text)
    } else {
        format!("{}…", &text[..text.floor_char_boundary(most)]).into()
    }
}

/// `text` with each run of white space and control characters as one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether any byte is `wanted`. It looks at all of them, so the compiler can take many at a time.
#[inline]
pub fn has_byte(text: impl AsRef<[u8]>, wanted: impl Fn(u8) -> bool) -> bool {
    text.as_ref().iter().fold(false, |found, &byte| found | wanted(byte))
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
    fn shortening_cuts_between_characters() {
        assert_eq!(shorten("Größe", 3), "Gr…");
    }
}
