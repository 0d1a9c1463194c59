//! Cuts a mail into its parts without decoding any, and stops at the first limit that it passes.
//!
//! Header values, transfer encodings and charsets are decoded by mail-parser. Its own tree is not used: it is built
//! whole before any limit can be checked, and a deeply nested one overflows the stack when it is dropped.

mod comments;
mod headers;

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{ContentType, HeaderValue};
use memchr::memmem;

pub use self::comments::{comment_length, without_comments};
pub use self::headers::{Field, Headers};
use crate::model::Limits;

/// Parts are walked by recursion, so no configured limit may go deeper than this.
const DEEPEST: usize = 100;
/// mail-parser joins continued parameters in quadratic time.
const MOST_PARAMETERS: usize = 100;

/// What is left of the limits, across a mail and everything that is wrapped inside it.
pub struct Budget {
    limits: Limits,
    parts: usize,
    unwrapped: u64,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: *limits, parts: 0, unwrapped: 0 }
    }

    /// Counts a part that lies inside `depth` others.
    pub fn admit(&mut self, depth: usize) -> Result<(), String> {
        let nesting = self.limits.nesting.min(DEEPEST);
        if depth > nesting {
            return Err(format!("the mail's parts are nested deeper than the limit of {nesting} levels"));
        }
        // The mail itself is not one of its parts.
        self.parts += usize::from(depth > 0);
        if self.parts > self.limits.parts {
            return Err(format!("the mail has more parts than the limit of {}", self.limits.parts));
        }
        Ok(())
    }

    /// Counts the bytes that came out of a wrapper, so that wrappers within wrappers cannot multiply a mail.
    pub fn unwrap_bytes(&mut self, length: usize) -> Result<(), String> {
        self.unwrapped += length as u64;
        let most = self.limits.size.saturating_mul(2);
        if self.unwrapped > most {
            return Err(format!("what is wrapped inside the mail unpacks to more than the limit of {most} bytes"));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    None,
    Base64,
    QuotedPrintable,
}

/// A mail or one of its parts.
pub struct Part<'a> {
    /// In lower case, such as `text/plain`.
    pub media_type: Cow<'a, str>,
    /// The header block, as it came.
    pub head: &'a [u8],
    pub content_id: Option<String>,
    /// How many parts lie around it.
    pub depth: usize,
    /// The parts of a multipart, or the mail in an attached mail that has no transfer encoding.
    pub children: Vec<Part<'a>>,
    content_type: Option<ContentType<'a>>,
    disposition: Option<ContentType<'a>>,
    encoding: Encoding,
    body: &'a [u8],
}

impl<'a> Part<'a> {
    /// Cuts up `raw`, which lies inside `depth` other parts.
    pub fn parse(raw: &'a [u8], depth: usize, budget: &mut Budget) -> Result<Self, String> {
        Self::with_headers(&Headers::parse(raw)?, "text/plain", depth, budget)
    }

    pub fn with_headers(
        headers: &Headers<'a>,
        default_type: &'static str,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Self, String> {
        budget.admit(depth)?;
        let content_type = parameters(headers, "Content-Type")?;
        let media_type = content_type.as_ref().and_then(|it| Some([it.ctype(), "/", it.subtype()?].concat()));
        let encoding = match headers.first("Content-Transfer-Encoding").map(Field::word) {
            Some(word) if word.eq_ignore_ascii_case(b"base64") => Encoding::Base64,
            Some(word) if word.eq_ignore_ascii_case(b"quoted-printable") => Encoding::QuotedPrintable,
            _ => Encoding::None,
        };
        let mut part = Self {
            media_type: media_type.map_or(default_type.into(), Cow::Owned),
            head: headers.block,
            content_id: headers.first("Content-ID").and_then(|field| field.ids().next()),
            depth,
            children: Vec::new(),
            content_type,
            disposition: parameters(headers, "Content-Disposition")?,
            encoding,
            body: headers.body,
        };
        if part.media_type.starts_with("multipart/") {
            part.children = part.split(budget)?;
            if part.children.is_empty() {
                // Servers do send such mail, and its text is all there is to go by.
                part.media_type = "text/plain".into();
            }
        } else if part.is_mail() && encoding == Encoding::None {
            part.children.push(Self::parse(part.body, depth + 1, budget)?);
        }
        Ok(part)
    }

    fn split(&self, budget: &mut Budget) -> Result<Vec<Self>, String> {
        let Some(boundary) = self.parameter("boundary") else { return Ok(Vec::new()) };
        let default_type = if self.media_type == "multipart/digest" { "message/rfc822" } else { "text/plain" };
        let mut children = Vec::new();
        let mut add = |raw| {
            children.push(Self::with_headers(&Headers::parse(raw)?, default_type, self.depth + 1, budget)?);
            Ok::<_, String>(())
        };
        let (body, delimiter) = (self.body, ["--", boundary].concat());
        let mut open = None;
        for at in memmem::find_iter(body, &delimiter).filter(|&at| at == 0 || body[at - 1] == b'\n') {
            let after = at + delimiter.len();
            let end = memchr::memchr(b'\n', &body[after..]).map_or(body.len(), |length| after + length + 1);
            let rest = body[after..end].trim_ascii();
            if !matches!(rest, b"" | b"--") {
                continue;
            }
            if let Some(raw) = open.and_then(|start| body.get(start..at)) {
                add(without_line_end(raw))?;
            }
            open = rest.is_empty().then_some(end);
            if open.is_none() {
                break;
            }
        }
        // A mail that was cut short has no closing delimiter.
        if let Some(raw) = open.map(|start| &body[start..]).filter(|raw| !raw.trim_ascii().is_empty()) {
            add(raw)?;
        }
        Ok(children)
    }

    pub fn is_mail(&self) -> bool {
        matches!(&*self.media_type, "message/rfc822" | "message/global")
    }

    /// A parameter of its Content-Type.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.content_type.as_ref()?.attribute(name)
    }

    pub fn has_parameter(&self, name: &str, value: &str) -> bool {
        self.parameter(name).is_some_and(|it| it.eq_ignore_ascii_case(value))
    }

    pub fn has_disposition(&self, disposition: &str) -> bool {
        self.disposition.as_ref().is_some_and(|it| it.ctype() == disposition)
    }

    /// The file name that the sender gave it, unchecked.
    pub fn name(&self) -> Option<&str> {
        let given = |name: &&str| !name.trim().is_empty();
        let filename = self.disposition.as_ref().and_then(|it| it.attribute("filename"));
        filename.filter(given).or_else(|| self.parameter("name").filter(given))
    }

    /// Its content. What does not decode is kept as it came.
    pub fn bytes(&self) -> Cow<'a, [u8]> {
        let decoded = match self.encoding {
            Encoding::None => None,
            Encoding::Base64 => base64_decode(self.body),
            Encoding::QuotedPrintable => Some(unquote(self.body)),
        };
        decoded.map_or(self.body.into(), Cow::Owned)
    }

    pub fn text(&self) -> String {
        decode(&self.bytes(), self.parameter("charset").unwrap_or("utf-8"))
    }
}

/// Decodes quoted-printable line by line, so that a stray `=` spoils no other line, and most bytes are only copied.
fn unquote(mut encoded: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(encoded.len());
    while let Some(at) = memchr::memchr2(b'=', b'\n', encoded) {
        // White space before a line's end is padding, which the decoder drops.
        let plain = if encoded[at] == b'=' { at } else { encoded[..at].trim_ascii_end().len() };
        let end = memchr::memchr(b'\n', &encoded[at..]).map_or(encoded.len(), |length| at + length + 1);
        decoded.extend_from_slice(&encoded[..plain]);
        match &encoded[plain..end] {
            rest @ (b"\r\n" | b"\n") => decoded.extend_from_slice(rest),
            b"=\r\n" | b"=\n" => {}
            rest => decoded.extend_from_slice(quoted_printable_decode(rest).as_deref().unwrap_or(rest)),
        }
        encoded = &encoded[end..];
    }
    decoded.extend_from_slice(encoded);
    decoded
}

/// `bytes` in `charset` as text with LF line ends and no NUL.
pub fn decode(bytes: &[u8], charset: &str) -> String {
    match charset_decoder(charset.as_bytes()) {
        Some(decoder) => tidy(&decoder(bytes)),
        None => tidy(&encoding_rs::UTF_8.decode_with_bom_removal(bytes).0),
    }
}

fn tidy(text: &str) -> String {
    let (mut tidy, mut from) = (String::with_capacity(text.len()), 0);
    for at in memchr::memchr2_iter(b'\r', 0, text.as_bytes()) {
        tidy.push_str(&text[from..at]);
        from = at + 1;
        if text.as_bytes()[at] == b'\r' && !text[from..].starts_with(['\r', '\n']) {
            tidy.push('\n');
        }
    }
    tidy.push_str(&text[from..]);
    tidy
}

fn parameters<'a>(headers: &Headers<'a>, name: &str) -> Result<Option<ContentType<'a>>, String> {
    let Some(field) = headers.first(name) else { return Ok(None) };
    if memchr::memchr_iter(b'*', field.value).count() > 2 * MOST_PARAMETERS
        || memchr::memchr_iter(b';', field.value).count() > MOST_PARAMETERS
    {
        return Err(format!("a {name} header has more than the limit of {MOST_PARAMETERS} parameters"));
    }
    let is_unindented = |at: usize| field.value.get(at + 1).is_some_and(u8::is_ascii_alphabetic);
    let parsed = if field.value.contains(&b'*') || memchr::memchr_iter(b'\n', field.value).any(is_unindented) {
        Field { value: &rejoin(field.value), ..field }.parse(|stream| stream.parse_content_type()).into_owned()
    } else {
        field.parse(|stream| stream.parse_content_type())
    };
    Ok(if let HeaderValue::ContentType(parsed) = parsed { Some(parsed) } else { None })
}

/// Starts each parameter on the line of the one before, and makes `name*0*=ab` of `name*0*=a; name*1*=b`.
/// mail-parser decodes each piece alone, which breaks a character that lies across two (RFC 2231 allows that).
fn rejoin(value: &[u8]) -> Vec<u8> {
    let (mut joined, mut expected) = (Vec::<u8>::new(), None);
    for piece in value.split(|&byte| byte == b';') {
        let numbered = str::from_utf8(piece).ok().and_then(|piece| {
            let (key, text) = piece.trim().split_once("*=").filter(|(_, text)| !text.contains('"'))?;
            let (name, number) = key.split_once('*')?;
            Some((name, number.parse::<u16>().ok()?, text))
        });
        match numbered {
            Some((name, number, text)) if expected == Some((name, number)) => {
                joined.truncate(joined.trim_ascii_end().len());
                joined.extend_from_slice(text.as_bytes());
            }
            _ if joined.is_empty() => joined.extend_from_slice(piece),
            _ => joined.extend(b";".iter().chain(piece.iter().skip_while(|byte| b"\r\n".contains(byte)))),
        }
        expected = numbered.and_then(|(name, number, _)| Some((name, number.checked_add(1)?)));
    }
    joined
}

/// The line end before a delimiter belongs to the delimiter.
fn without_line_end(raw: &[u8]) -> &[u8] {
    let raw = raw.strip_suffix(b"\n").unwrap_or(raw);
    raw.strip_suffix(b"\r").unwrap_or(raw)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_printable_is_decoded_and_a_stray_sign_spoils_only_its_line() {
        for (encoded, decoded) in [
            ("Gr=C3=B6=C3=9Fe =3D 3=20\r\nnext", "Größe = 3 \r\nnext"),
            ("padded \t \r\n \r\nso=  \r\nft =\r\nand=\nmore=", "padded\r\n\r\nsoft andmore"),
            ("a == b\r\nApproved =E2=9C=93\r\n", "a == b\r\nApproved ✓\r\n"),
        ] {
            assert_eq!(String::from_utf8(unquote(encoded.as_bytes())).unwrap(), decoded);
        }
    }
}
