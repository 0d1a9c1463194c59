//! Tells the logos and icons of a signature from the photos and screenshots that people paste. In doubt, a file.

use std::collections::HashMap;

use memchr::memmem;

use crate::model::Attachment;

/// In pixels: 400 by 160, or 250 square.
const LARGEST_AREA: u64 = 64_000;
/// A photo is a file however small the mail shows it.
const HEAVIEST: usize = 200_000;
/// For pictures whose size in pixels we cannot tell.
const HEAVIEST_UNMEASURED: usize = 8_000;
/// How far a tag is followed to either side of its `cid:`.
const REACH: usize = 600;

/// How a mail's text uses each content id.
pub struct Uses<'a>(HashMap<&'a [u8], Use<'a>>);

#[derive(Clone, Copy)]
struct Use<'a> {
    tag: &'a [u8],
    /// The picture is a link, as banners and social icons are.
    is_link: bool,
}

impl<'a> Uses<'a> {
    pub fn find(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut uses = HashMap::new();
        for text in texts.map(str::as_bytes) {
            // No signature has more pictures than this, and each costs a look around.
            for at in memmem::find_iter(text, "cid:").take(1000) {
                let (from, after) = (at.saturating_sub(REACH), &text[at + 4..text.len().min(at + REACH)]);
                let id = after.split(|byte| byte.is_ascii_whitespace() || b"\"'>])".contains(byte)).next();
                let start = memchr::memrchr2(b'<', b'>', &text[from..at]).map(|it| from + it);
                let found = match start.filter(|&start| text[start] == b'<').zip(memchr::memchr(b'>', after)) {
                    Some((start, length)) => {
                        Use { tag: &text[start..at + 4 + length], is_link: opens_link(&text[from..start]) }
                    }
                    None => Use { tag: b"", is_link: false },
                };
                // The HTML comes after the plain text, and says more.
                uses.insert(id.unwrap_or_default(), found);
            }
        }
        Self(uses)
    }

    pub fn is_logo(&self, file: &Attachment, content_id: Option<&str>, related: bool) -> bool {
        let used = content_id.and_then(|id| self.0.get(id.as_bytes()));
        let pixels = pixels(&file.content);
        let is_picture = pixels.is_some() || file.content_type.starts_with("image/");
        if !is_picture || (used.is_none() && !related) || file.content.len() > HEAVIEST {
            return false;
        }
        let tag = used.map(|it| String::from_utf8_lossy(it.tag).to_ascii_lowercase()).unwrap_or_default();
        let shown = number_after(&tag, " width=").zip(number_after(&tag, " height="));
        used.is_some_and(|it| it.is_link)
            || match shown.or(pixels) {
                Some((width, height)) => u64::from(width) * u64::from(height) <= LARGEST_AREA,
                None => file.content.len() <= HEAVIEST_UNMEASURED,
            }
    }
}

/// Whether the last tag in `html`, formatting aside, opens a link to the web.
fn opens_link(html: &[u8]) -> bool {
    let html = String::from_utf8_lossy(html).to_ascii_lowercase();
    let last = html.rsplit('<').find(|tag| !tag.starts_with("span") && !tag.starts_with("font"));
    last.is_some_and(|tag| tag.starts_with("a ") && tag.contains("http"))
}

fn number_after(tag: &str, attribute: &str) -> Option<u32> {
    let value = tag.split_once(attribute)?.1.trim_start_matches(['"', '\'']);
    value.split(['"', '\'', ' ', 'p']).next()?.parse().ok()
}

/// The width and height of a PNG, GIF or JPEG.
fn pixels(image: &[u8]) -> Option<(u32, u32)> {
    let number = |at: usize, length: usize| {
        Some(image.get(at..at + length)?.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
    };
    match image {
        [0x89, b'P', b'N', b'G', ..] => number(16, 4).zip(number(20, 4)),
        [b'G', b'I', b'F', b'8', _, _, a, b, c, d, ..] => {
            Some((u16::from_le_bytes([*a, *b]).into(), u16::from_le_bytes([*c, *d]).into()))
        }
        [0xff, 0xd8, ..] => {
            let mut at = 2;
            // Segments, up to the one that starts the frame.
            while !matches!(number(at, 2)?, 0xffc0..=0xffc3) {
                at += 2 + number(at + 2, 2)? as usize;
            }
            number(at + 7, 2).zip(number(at + 5, 2))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32, height: u32) -> Vec<u8> {
        [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".as_slice(), &width.to_be_bytes(), &height.to_be_bytes()].concat()
    }

    fn is_logo(html: &str, image: Vec<u8>) -> bool {
        let file = Attachment::new("image.png".into(), "image/png".into(), image);
        Uses::find([html].into_iter()).is_logo(&file, Some("a@b"), false)
    }

    #[test]
    fn small_or_linked_pictures_in_the_text_are_logos() {
        assert!(is_logo("<img src='cid:a@b'>", png(180, 60)));
        assert!(is_logo("Regards [cid:a@b]", png(180, 60)));
        assert!(is_logo(r#"<img width="120" height=40 src="cid:a@b">"#, png(1200, 400)));
        assert!(is_logo(r#"<a href="https://example.com"><span><img src="cid:a@b"></span></a>"#, png(900, 200)));
    }

    #[test]
    fn screenshots_photos_and_attached_pictures_are_files() {
        assert!(!is_logo("<img src='cid:a@b'>", png(800, 500)));
        assert!(!is_logo("<img width=99 height=99 src='cid:a@b'>", [png(4000, 3000), vec![0; HEAVIEST]].concat()));
        assert!(!is_logo("Our new icon is attached.", png(32, 32)));
    }

    #[test]
    fn sizes_are_read_from_gif_and_jpeg() {
        assert_eq!(pixels(b"GIF89a\x2c\x01\x32\x00"), Some((300, 50)));
        assert_eq!(pixels(b"\xff\xd8\xff\xe0\0\x04ab\xff\xc0\0\x11\x08\0\x32\x01\x2c"), Some((300, 50)));
    }
}
