//! The two transfer encodings (RFC 2045), appended straight to the mail.

use crate::model::{has_byte, push_base64};

/// Leaves room for the `=` of a soft break.
const WIDTH: usize = 75;

/// Line ends of any kind become CRLF.
pub fn quoted_printable(text: &str, out: &mut Vec<u8>) {
    let (text, mut start) = (text.as_bytes(), 0);
    for end in memchr::memchr_iter(b'\n', text) {
        let line = &text[start..end];
        write_line(line.strip_suffix(b"\r").unwrap_or(line), out);
        out.extend_from_slice(b"\r\n");
        start = end + 1;
    }
    write_line(&text[start..], out);
}

fn write_line(mut line: &[u8], out: &mut Vec<u8>) {
    let mut column = 0;
    while let Some(&first) = line.first() {
        // Servers strip space at the end of a line, and mbox files change a "From " at its start.
        let end = line.len() - usize::from(line.ends_with(b" "));
        let room = if column == 0 && line.starts_with(b"From ") { 0 } else { end.min(WIDTH - column) };
        let is_special = |byte: u8| !matches!(byte, b' '..=b'<' | b'>'..=b'~');
        let special = || line[..room].iter().position(|&byte| is_special(byte));
        let literal =
            if column == 0 && !has_byte(&line[..room], is_special) { room } else { special().unwrap_or(room) };
        if literal > 0 {
            out.extend_from_slice(&line[..literal]);
            (line, column) = (&line[literal..], column + literal);
        } else if column + 3 > WIDTH {
            out.extend_from_slice(b"=\r\n");
            column = 0;
        } else {
            let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
            out.extend_from_slice(&[b'=', digit(first >> 4), digit(first & 15)]);
            (line, column) = (&line[1..], column + 3);
        }
    }
}

pub fn base64(content: &[u8], out: &mut Vec<u8>) {
    push_base64(out, content, WIDTH + 1, b"\r\n");
    out.extend_from_slice(b"\r\n");
}
