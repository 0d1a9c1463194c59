//! Puts a letter together as a MIME message, with `mail-builder`.
//!
//! Whatever the letter holds, the result is 7-bit text with CRLF line ends and short lines, which every server takes.
//! The one exception is an address that is not ASCII: it cannot be encoded, so the server must support SMTPUTF8.

mod headers;
mod sign;

use std::collections::HashMap;
use std::sync::Arc;

use mail_builder::MessageBuilder;
use mail_builder::headers::raw::Raw;
use mail_builder::mime::MimePart;

pub use self::sign::Signer;
use super::GATEWAY_HEADER;
use super::content::is_media_type;
use crate::model::{Address, Enclosure, Letter, Manner, Sha256, Timestamp, harmless};

/// A longer thread keeps its first reference and its latest ones, since those are what mail clients thread by.
const MOST_REFERENCES: usize = 20;

/// Who our mail is from.
#[derive(Clone)]
pub struct Sender {
    pub address: Address,
    pub name: Option<String>,
    pub dkim: Option<Signer>,
}

/// The bytes of `letter`. An enclosure that is not in `blobs`, because it was erased meanwhile, is left out.
pub fn compose(letter: &Letter, sender: &Sender, date: Timestamp, blobs: &HashMap<Sha256, Arc<[u8]>>) -> Vec<u8> {
    let mut message = with_headers(letter, sender, date).text_body(body(&letter.text)).html_body(body(&letter.html));
    let files = letter.enclosures.iter().filter_map(|enclosure| Some(file(enclosure, blobs.get(&enclosure.sha256)?)));
    message.attachments = Some(files.collect::<Vec<_>>()).filter(|files| !files.is_empty());
    let content = letter.size() + blobs.values().map(|blob| blob.len()).sum::<usize>();
    let mut bytes = Vec::with_capacity(content * 3 / 2 + 2_000);
    message.serialize(&mut bytes);
    match &sender.dkim {
        Some(signer) => signer.sign(bytes),
        None => bytes,
    }
}

fn with_headers<'a>(letter: &'a Letter, sender: &Sender, date: Timestamp) -> MessageBuilder<'a> {
    let mut message = MessageBuilder::new()
        .header("From", headers::mailbox(sender.name.as_deref(), &sender.address))
        .header("To", headers::mailbox(letter.to_name.as_deref(), &letter.to))
        // Every mail has a Reply-To. Gmail has no header that turns off emoji reactions, but it offers none on such mail.
        .header("Reply-To", headers::mailbox(None, letter.reply_to.as_ref().unwrap_or(&sender.address)))
        .header("Subject", headers::text(&letter.subject))
        .date(date.as_second());

    let (first, later) = letter.references.split_at(letter.references.len().min(1));
    let latest = &later[later.len().saturating_sub(MOST_REFERENCES - 1)..];
    for (name, ids) in [
        ("Message-ID", headers::ids([&letter.message_id])),
        ("In-Reply-To", headers::ids(&letter.in_reply_to)),
        ("References", headers::ids(first.iter().chain(latest))),
    ] {
        if let Some(ids) = ids {
            message = message.header(name, ids);
        }
    }

    if let Some(language) = &letter.language {
        message = message.header("Content-Language", headers::text(language.as_str()));
    }

    if let Some((item, state)) = &letter.standing {
        message = message.header("X-Routeslip-Item", Raw::new(item.to_string()));
        message = message.header("X-Routeslip-State", headers::text(state));
    }

    let submitted = match letter.manner {
        Manner::Ask | Manner::Notice => "auto-generated",
        Manner::Reply => "auto-replied",
    };
    // An ask lets out-of-office notes (OOF) through, since we want to learn that its recipient is away. The value "All"
    // is never used, because it would suppress bounces too.
    let suppressed = match letter.manner {
        Manner::Ask => "AutoReply, RN, NRN, DR",
        Manner::Notice | Manner::Reply => "OOF, AutoReply, RN, NRN, DR",
    };
    message
        .header("Auto-Submitted", Raw::new(submitted))
        .header("X-Auto-Response-Suppress", Raw::new(suppressed))
        .header("X-MS-Reactions", Raw::new("disallow"))
        .header(GATEWAY_HEADER, headers::mailbox(None, &sender.address))
}

/// The text of a part, with CRLF line ends. The library converts line ends too, except where it chooses base64, as it
/// does for text in Cyrillic or Chinese; RFC 2045, section 6.8, asks for CRLF there as well.
fn body(text: &str) -> String {
    let text = harmless(text);
    let mut converted = String::with_capacity(text.len() + text.len() / 16);
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let line = &text[start..end];
        converted.push_str(line.strip_suffix('\r').unwrap_or(line));
        converted.push_str("\r\n");
        start = end + 1;
    }
    converted + &text[start..]
}

fn file<'a>(enclosure: &Enclosure, content: &'a [u8]) -> MimePart<'a> {
    // RFC 2046 forbids base64 for these two kinds, and unencoded they could hold 8-bit bytes or lines of any length.
    // So an attached mail is sent as a file of unknown type.
    let is_composite = |main: &str| ["message", "multipart"].iter().any(|it| main.eq_ignore_ascii_case(it));
    let given = enclosure.content_type.split(';').next().unwrap_or_default();
    let usable = is_media_type(given) && !given.split('/').next().is_some_and(is_composite);
    let media_type = if usable { given } else { "application/octet-stream" };
    // Text without a charset is taken for ASCII (RFC 2046, section 4.1.2).
    let is_utf8 = media_type.starts_with("text/") && !content.is_ascii() && str::from_utf8(content).is_ok();
    let charset = if is_utf8 { "; charset=utf-8" } else { "" };
    // Without its method, a calendar entry is only a file to clients, and not an invitation.
    let method = ["; method=REQUEST", "; method=CANCEL"]
        .into_iter()
        .find(|it| enclosure.content_type.strip_prefix("text/calendar") == Some(it));
    // Given as a raw header, the type makes the library use base64 for every file. It would otherwise send a text file
    // unencoded, and mail servers would change its line ends.
    MimePart::raw(content)
        .header("Content-Type", Raw::new([media_type, charset, method.unwrap_or_default()].concat()))
        .header("Content-Disposition", headers::attachment(&enclosure.name))
}
