//! JSON that is also safe to look at in a terminal: the values are exact, and no character of the text steers it.

use std::io::{self, Write};

use serde::Serialize;

use super::text::steers;

pub fn write(writer: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(writer, Escaping))?)
}

/// JSON itself only asks for the characters below U+0020 to be escaped.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        let mut from = 0;
        for (at, c) in fragment.char_indices().filter(|(_, c)| steers(*c)) {
            write!(writer, "{}\\u{:04x}", &fragment[from..at], u32::from(c))?;
            from = at + c.len_utf8();
        }
        writer.write_all(&fragment.as_bytes()[from..])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_value_is_exact_and_the_text_is_harmless() {
        let value = "a\x1b\u{9b}\u{202e}ö";
        let mut text = Vec::new();
        super::write(&mut text, &value).unwrap();
        assert_eq!(text, r#""a\u001b\u009b\u202eö""#.as_bytes());
        assert_eq!(serde_json::from_slice::<String>(&text).unwrap(), value);
    }
}
