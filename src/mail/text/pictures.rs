//! Finds the pictures that a body shows, and whether each stands in its text, in a signature or in quoted history.

use memchr::memmem;

use super::lines::{self, Line, LineKind};
use super::{Body, Document, Setting, history};
use crate::mail::language::{self, Words, role};
use crate::model::Message;

/// A signature has fewer lines than this above its last picture.
const MOST_SIGNATURE_LINES: usize = 15;

/// One place where a body shows a picture that came with the mail.
#[derive(Debug, Default)]
pub struct Picture {
    /// `cid:…` or `data:…`.
    pub source: String,
    /// The width and height at which it is shown, in pixels.
    pub size: Option<(u32, u32)>,
    pub is_link: bool,
    pub standing: Standing,
    /// Its place in the document's text.
    pub(super) at: usize,
    pub(super) is_quoted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Text,
    Signature,
    History,
}

/// `sender` is the name in From, with which a signature may begin.
pub fn pictures(body: &Body, sender: &str) -> Result<Vec<Picture>, Message> {
    let mut document = Document::of(if body.html.is_empty() { &body.plain } else { &body.html })?;
    let mut pictures = std::mem::take(&mut document.pictures);
    if body.html.is_empty() {
        pictures.extend(placeholders(&document.text));
    }
    let mut lines = lines::split(&document.text);
    history::classify(&mut lines, &document, &Setting::of(body));
    lines.retain(|line| !line.text.is_empty());
    for picture in &mut pictures {
        let above = &lines[..lines.partition_point(|line| line.start < picture.at)];
        // A reply may go on below its quote.
        let is_history = |line: &Line| line.kind == LineKind::History && (picture.is_quoted || !line.quoted);
        if above.last().is_some_and(is_history) {
            picture.standing = Standing::History;
        } else if ends_in_signature(above, sender) {
            picture.standing = Standing::Signature;
        }
    }
    Ok(pictures)
}

/// Outlook's plain text has `[cid:image001.png@01DC]` where a picture stands.
fn placeholders(text: &str) -> impl Iterator<Item = Picture> {
    const LONGEST: usize = 300;
    memmem::find_iter(text.as_bytes(), "[cid:").filter_map(|at| {
        let (source, _) = text[at + 1..text.floor_char_boundary(at + LONGEST)].split_once(']')?;
        let is_quoted = text[..at].trim_end_matches(' ').ends_with('>');
        Some(Picture { source: source.to_owned(), at, is_quoted, ..Picture::default() })
    })
}

/// Whether the last lines are a closing or the sender's name, followed by nothing but the lines of a signature.
fn ends_in_signature(lines: &[Line], sender: &str) -> bool {
    let sender = language::key_of(sender);
    for (below, line) in lines.iter().rev().take(MOST_SIGNATURE_LINES).enumerate() {
        if !suits_a_signature(line.text) {
            return false;
        }
        // "Thanks" closes a mail only when a name follows it.
        let thanks = below > 0 && below + 1 < lines.len() && language::whole(line.text).is(role::COURTESY);
        let is_name = sender != 0 && language::key_of(line.text) == sender;
        if line.text == "--" || is_closing(line.text) || thanks || is_name {
            return true;
        }
    }
    false
}

/// "Kind regards", also before a name or the same in another language.
fn is_closing(text: &str) -> bool {
    text.split([',', '/', '|']).next().is_some_and(|first| language::whole(first).is(role::SIGN_OFF))
}

/// A name, title or address does, and so does a disclaimer. A sentence does not, nor a line that introduces something.
fn suits_a_signature(text: &str) -> bool {
    const LONGEST: usize = 1000;
    const MOST_PLAIN_WORDS: usize = 3;
    if text.len() > LONGEST || text.ends_with([':', '：']) || language::starts_with(text, role::POSTSCRIPT) {
        return false;
    }
    let has_contact = text.contains(['@', '|', '/', '+']) || text.contains("www.");
    let plain_words = Words::new(text).filter(|word| text[word.start..].starts_with(char::is_lowercase)).count();
    has_contact || is_closing(text) || plain_words <= MOST_PLAIN_WORDS || language::contains(text, role::DISCLAIMER)
}
