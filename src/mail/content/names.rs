//! File names and media types that are safe to show, store and send on. A name is a label, never a path.

use crate::model::Attachment;

const LONGEST_NAME: usize = 200;
const LONGEST_EXTENSION: usize = 16;
const UNKNOWN_TYPE: &str = "application/octet-stream";
const EXTENSIONS: [(&str, &str); 15] = [
    ("application/json", "json"),
    ("application/pdf", "pdf"),
    ("application/xml", "xml"),
    ("application/zip", "zip"),
    ("image/gif", "gif"),
    ("image/heic", "heic"),
    ("image/jpeg", "jpg"),
    ("image/png", "png"),
    ("image/tiff", "tif"),
    ("image/webp", "webp"),
    ("message/rfc822", "eml"),
    ("text/calendar", "ics"),
    ("text/csv", "csv"),
    ("text/html", "html"),
    ("text/plain", "txt"),
];

/// Whether `text` is a media type without parameters, and so can be written into a header.
pub fn is_media_type(text: &str) -> bool {
    let is_token = |text: &str| {
        (1..128).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"+-._".contains(&it))
    };
    text.split_once('/').is_some_and(|(main, sub)| is_token(main) && is_token(sub))
}

pub fn attachment(name: Option<&str>, media_type: &str, content: &[u8]) -> Attachment {
    let name = name.map(label).filter(|name| !name.is_empty()).unwrap_or_else(|| with_extension("", media_type));
    Attachment::new(name, if is_media_type(media_type) { media_type } else { UNKNOWN_TYPE }.to_owned(), content)
}

/// The name of an attached mail: the one that it was given, or its subject.
pub fn of_mail(given: Option<&str>, subject: &str) -> String {
    with_extension(given.unwrap_or(subject), "message/rfc822")
}

/// Makes a file name of a title, whose slashes are no folders.
pub fn with_extension(title: &str, media_type: &str) -> String {
    let title = if title.trim().is_empty() { "attachment".to_owned() } else { title.replace(['/', '\\'], "-") };
    match EXTENSIONS.iter().find(|(known, _)| *known == media_type) {
        Some((_, extension)) if !title.to_ascii_lowercase().ends_with(&format!(".{extension}")) => {
            format!("{title}.{extension}")
        }
        _ => title,
    }
}

/// Empty if nothing is left of `name`.
fn label(name: &str) -> String {
    let last = name.rsplit(['/', '\\']).find(|piece| !piece.trim().is_empty()).unwrap_or_default();
    let spaced = last.chars().map(|c| if c.is_whitespace() && (c.is_control() || is_invisible(c)) { ' ' } else { c });
    let visible: String = spaced.filter(|&c| !c.is_control() && !is_invisible(c)).collect();
    let name = visible.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    if name.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let extension = name.rfind('.').map(|dot| &name[dot..]).filter(|it| it.len() <= LONGEST_EXTENSION).unwrap_or("");
    [&name[..name.floor_char_boundary(LONGEST_NAME - extension.len())], extension].concat()
}

/// Characters that hide, break the line or change the direction of writing, so that `exe.pdf` can pass for a PDF.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_path_and_hides_nothing() {
        for (given, shown) in [
            ("../../etc/passwd", "passwd"),
            (r"C:\Users\ann\offer.pdf", "offer.pdf"),
            ("..", "attachment.pdf"),
            ("/", "attachment.pdf"),
            ("bill\u{202e}fdp.exe", "billfdp.exe"),
            ("two\nlines\0\u{1b}[2J.pdf ", "two lines[2J.pdf"),
            (".gitignore", ".gitignore"),
        ] {
            assert_eq!(attachment(Some(given), "application/pdf", b"").name, shown);
        }
    }

    #[test]
    fn a_long_name_keeps_its_extension() {
        let name = label(&format!("{}.pdf", "語".repeat(500)));
        assert!(name.len() <= LONGEST_NAME && name.ends_with("語.pdf"), "{name}");
    }

    #[test]
    fn an_odd_media_type_is_not_passed_on() {
        assert_eq!(attachment(Some("a"), "text/x\r\nbcc: x", b"").content_type, UNKNOWN_TYPE);
    }
}
