//! Puts a letter together as MIME: 7-bit, with CRLF line ends and short lines, whatever its text holds.
//!
//! Only an address that is not ASCII itself makes the result need SMTPUTF8.

mod encode;
mod headers;
mod sign;

use std::collections::HashMap;
use std::sync::Arc;

use self::headers::Writer;
pub use self::sign::Signer;
use super::GATEWAY_HEADER;
use super::content::is_media_type;
use crate::model::{Address, Enclosure, Letter, Manner, Sha256, Timestamp, harmless};

// Neither quoted-printable nor base64 can hold `=_`, so no content can imitate these.
const ALTERNATIVE: &str = "=_alternative";
const MIXED: &str = "=_mixed";
/// Clients thread by the first and the last few.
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
    let files: Vec<_> = letter.enclosures.iter().filter_map(|it| Some((it, &**blobs.get(&it.sha256)?))).collect();
    let file_bytes: usize = files.iter().map(|(_, content)| content.len() + 300).sum();
    let mut out = Writer(Vec::with_capacity(1500 + (letter.text.len() + letter.html.len() + file_bytes) * 7 / 5));
    write_headers(&mut out, letter, sender, date);
    if files.is_empty() {
        write_text(&mut out, letter);
    } else {
        out.line(&["Content-Type: multipart/mixed; boundary=\"", MIXED, "\"\r\n\r\n--", MIXED]);
        write_text(&mut out, letter);
        for (enclosure, content) in files {
            out.line(&["\r\n--", MIXED]);
            write_file(&mut out, enclosure, content);
        }
        out.line(&["\r\n--", MIXED, "--"]);
    }
    match &sender.dkim {
        Some(signer) => signer.sign(out.0),
        None => out.0,
    }
}

fn write_headers(out: &mut Writer, letter: &Letter, sender: &Sender, date: Timestamp) {
    out.mailbox("From", sender.name.as_deref(), &sender.address);
    out.mailbox("To", letter.to_name.as_deref(), &letter.to);
    // Always there: Gmail has no switch for reactions, but offers none on mail with a Reply-To of its own.
    out.mailbox("Reply-To", None, letter.reply_to.as_ref().unwrap_or(&sender.address));
    out.text("Subject", &letter.subject);
    out.line(&["Date: ", &date.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string()]);
    out.ids("Message-ID", [&letter.message_id]);
    out.ids("In-Reply-To", &letter.in_reply_to);
    let (first, rest) = letter.references.split_at(letter.references.len().min(1));
    out.ids("References", first.iter().chain(&rest[rest.len().saturating_sub(MOST_REFERENCES - 1)..]));
    let (submitted, absence_notes) = match letter.manner {
        Manner::Ask => ("auto-generated", ""),
        Manner::Notice => ("auto-generated", "OOF, "),
        Manner::Reply => ("auto-replied", "OOF, "),
    };
    out.line(&["Auto-Submitted: ", submitted]);
    // Not "All", which would also suppress bounces.
    out.line(&["X-Auto-Response-Suppress: ", absence_notes, "AutoReply, RN, NRN, DR"]);
    out.line(&["X-MS-Reactions: disallow"]);
    out.mailbox(GATEWAY_HEADER, None, &sender.address);
    out.line(&["MIME-Version: 1.0"]);
}

fn write_text(out: &mut Writer, letter: &Letter) {
    out.line(&["Content-Type: multipart/alternative; boundary=\"", ALTERNATIVE, "\""]);
    for (subtype, text) in [("plain", &letter.text), ("html", &letter.html)] {
        out.line(&["\r\n--", ALTERNATIVE, "\r\nContent-Type: text/", subtype, "; charset=utf-8"]);
        out.line(&["Content-Transfer-Encoding: quoted-printable\r\n"]);
        encode::quoted_printable(&harmless(text), &mut out.0);
    }
    out.line(&["\r\n--", ALTERNATIVE, "--"]);
}

fn write_file(out: &mut Writer, enclosure: &Enclosure, content: &[u8]) {
    // RFC 2046 forbids base64 for these two, and a mail passed on unencoded could break every promise above.
    let is_composite = |main: &str| ["message", "multipart"].iter().any(|it| main.eq_ignore_ascii_case(it));
    let given = enclosure.content_type.split(';').next().unwrap_or_default();
    let usable = is_media_type(given) && !given.split('/').next().is_some_and(is_composite);
    // Text without a charset is taken for ASCII (RFC 2046, section 4.1.2).
    let is_utf8 = usable && given.starts_with("text/") && !content.is_ascii() && str::from_utf8(content).is_ok();
    let charset = if is_utf8 { "; charset=utf-8" } else { "" };
    out.line(&["Content-Type: ", if usable { given } else { "application/octet-stream" }, charset]);
    out.attachment(&enclosure.name);
    out.line(&["Content-Transfer-Encoding: base64\r\n"]);
    encode::base64(content, &mut out.0);
}
