//! Comments in structured headers (RFC 5322, section 3.2.2). They nest, and are no part of a value.

/// The length of the comment that `text` begins with, comments within it included. Nothing if it is left open.
pub fn comment_length(text: impl AsRef<[u8]>) -> Option<usize> {
    let (mut bytes, mut depth) = (text.as_ref().iter().enumerate(), 0usize);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'(' => depth += 1,
            b')' if depth <= 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// `text` with a space for each comment. One that is left open stays, with all that follows it.
pub fn without_comments(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((at, length)) = text.find('(').and_then(|at| Some((at, comment_length(&text[at..])?))) {
        kept.extend([&text[..at], " "]);
        text = &text[at + length..];
    }
    kept + text
}
