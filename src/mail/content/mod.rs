//! Sorts a mail's parts into its body, its files and what only says what kind of mail it is.
//!
//! Wrappers are opened on the way: signed mail, winmail.dat and attached mails. What cannot be opened stays a file.

mod alternative;
mod body;
mod logos;
mod names;
mod winmail;

use std::borrow::Cow;

pub use self::body::{Texts, is_pgp_message};
pub use self::names::{attachment, is_media_type, label};
use super::mime::{Budget, Headers, Part};
use super::smime::{self, Wrapped};
use super::tokens::Tokens;
use crate::model::{Address, Attachment, Message};

/// Everything in a mail below its headers.
#[derive(Default)]
pub struct Content {
    pub texts: Texts,
    pub encrypted: bool,
    /// Parts that programs write for programs.
    pub special_parts: Vec<SpecialPart>,
    /// The first attached mail, which in a bounce is the returned one.
    pub enclosed: Option<Enclosed>,
    /// For people: what was opened, and what was not taken as a file.
    pub remarks: Vec<String>,
    files: Vec<Candidate>,
    /// The headers say that the mail was sent as winmail.dat, which is then no mere attachment.
    sent_as_winmail: bool,
}

#[derive(Debug, PartialEq)]
pub enum SpecialPart {
    /// The fields of a delivery report.
    DeliveryStatus(String),
    Disposition,
    Feedback,
    Reaction,
    CalendarReply,
    /// The message class in winmail.dat, in lower case.
    Class(String),
}

pub struct Enclosed {
    pub from: Option<Address>,
    pub to: Vec<Address>,
    /// Those in its Message-ID come first.
    pub tokens: Tokens,
}

/// A file, unless it turns out to be a logo.
struct Candidate {
    file: Attachment,
    content_id: Option<String>,
}

/// Where a part stands.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    /// The media type of the multipart around it. Empty for a whole mail.
    parent: &'a str,
    in_attached_mail: bool,
}

impl Content {
    pub fn of(headers: &Headers, mail: &Part, budget: &mut Budget) -> Result<Self, Message> {
        let sent_as_winmail = headers.first("X-MS-TNEF-Correlator").is_some_and(|field| !field.word().is_empty());
        let mut content = Self { sent_as_winmail, ..Self::default() };
        content.add(mail, Place::default(), budget)?;
        content.sort_pictures(headers, budget)?;
        Ok(content)
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Whether it brings files of its own, rather than a mail that it returns or reports on.
    pub fn has_documents(&self) -> bool {
        let is_document = |file: &Attachment| !["text/plain", "text/html"].contains(&file.content_type.as_str());
        self.enclosed.is_none() && self.files.iter().any(|candidate| is_document(&candidate.file))
    }

    pub fn into_files(self) -> Vec<Attachment> {
        self.files.into_iter().map(|candidate| candidate.file).collect()
    }

    fn add(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), Message> {
        let (media_type, name) = (&*part.media_type, part.name());
        let is_named = |known: &str| name.is_some_and(|name| name.eq_ignore_ascii_case(known));
        let is_attached = part.has_disposition("attachment");
        let is_alternative = place.parent == "multipart/alternative";
        let is_root = place.parent.is_empty() && name.is_none_or(names::suits_a_body)
            || place.parent == "multipart/related" && self.texts.count() == 0;
        if part.has_disposition("reaction") {
            self.special_parts.push(SpecialPart::Reaction);
        }
        match media_type {
            "multipart/encrypted" | "application/x-microsoft-rpmsg-message" => self.encrypted = true,
            // Exchange turns multipart/encrypted into multipart/mixed. Under a name of its own, it is just a file.
            "application/pgp-encrypted" if part.bytes().trim_ascii().starts_with(b"Version:") => self.encrypted = true,
            _ if media_type.starts_with("multipart/") => self.add_children(part, place, budget)?,
            _ if part.is_mail() => self.add_attached_mail(part, place, budget)?,
            "message/delivery-status" | "message/global-delivery-status" => {
                self.special_parts.push(SpecialPart::DeliveryStatus(part.text()));
            }
            "message/disposition-notification" | "message/global-disposition-notification" => {
                self.special_parts.push(SpecialPart::Disposition);
            }
            "message/feedback-report" => self.special_parts.push(SpecialPart::Feedback),
            "text/vnd.google.email-reaction+json" => self.special_parts.push(SpecialPart::Reaction),
            "text/rfc822-headers" | "message/rfc822-headers" | "message/global-headers" => {
                self.enclose(&part.bytes(), &Texts::default());
            }
            "text/calendar" if !is_attached && (name.is_none() || is_alternative) => {
                if part.has_parameter("method", "reply") || part.has_parameter("method", "counter") {
                    self.special_parts.push(SpecialPart::CalendarReply);
                } else {
                    self.add_file(part, part.bytes());
                }
            }
            "text/plain" | "text/html" if !is_attached && (name.is_none() || is_alternative || is_root) => {
                self.add_text(part, budget)?;
            }
            "text/plain" | "text/html" if name.is_some_and(names::is_rest_of_body) => self.add_text(part, budget)?,
            // The same text once more, for watches or as AMP.
            _ if is_alternative && name.is_none() && media_type.starts_with("text/") => {}
            "application/pkcs7-signature" | "application/x-pkcs7-signature" | "application/pgp-signature"
                if place.parent == "multipart/signed" || name.is_none() || is_named("signature.asc") =>
            {
                self.remark("left out a signature, which was not checked");
            }
            _ if is_named("smime.p7s") => self.remark("left out a signature, which was not checked"),
            "application/pgp-keys" => self.remark("left out the sender's public key"),
            "application/applefile" if place.parent == "multipart/appledouble" => {}
            // Under any other name, it is a signed document that the sender attached.
            _ if is_named("smime.p7m") || (name.is_none() && media_type.ends_with("pkcs7-mime")) => {
                self.add_smime(part, place, budget)?;
            }
            _ => {
                let bytes = part.bytes();
                if !self.add_winmail(&bytes, part.depth, budget)? {
                    self.add_file(part, bytes);
                }
            }
        }
        Ok(())
    }

    fn add_children(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), Message> {
        let place = Place { parent: &part.media_type, ..place };
        let (decoded, unpacked);
        let mut children = &part.children;
        if children.is_empty() {
            // RFC 2045 forbids it, but some business systems encode a whole multipart.
            decoded = part.bytes();
            budget.unwrap_bytes(decoded.len())?;
            unpacked = part.split(&decoded, budget)?;
            if unpacked.is_empty() {
                return self.add_text(part, budget);
            }
            children = &unpacked;
        }
        let mut starts = Vec::with_capacity(children.len());
        for child in children {
            starts.push(self.texts.count());
            self.add(child, place, budget)?;
        }
        if part.media_type == "multipart/alternative" {
            self.texts.choose_among(&starts);
        }
        Ok(())
    }

    fn add_text(&mut self, part: &Part, budget: &mut Budget) -> Result<(), Message> {
        for file in self.texts.add(part) {
            budget.admit(part.depth + 1)?;
            self.push_file(names::attachment(Some(&file.name), "", &file.content));
        }
        Ok(())
    }

    fn add_file(&mut self, part: &Part, bytes: Cow<[u8]>) {
        if part.name().is_none() && bytes.trim_ascii().is_empty() {
            return;
        }
        self.files.push(Candidate {
            file: names::attachment(part.name(), &part.media_type, &bytes),
            content_id: part.content_id.clone(),
        });
    }

    fn add_smime(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), Message> {
        let bytes = part.bytes();
        match smime::open(&bytes) {
            Some(Wrapped::Signed(inner)) => {
                drop(bytes);
                budget.unwrap_bytes(inner.len())?;
                self.remark("opened S/MIME, whose signature was not checked");
                self.add(&Part::parse(&inner, part.depth + 1, budget)?, Place { parent: "", ..place }, budget)?;
            }
            Some(Wrapped::Encrypted) => self.encrypted = true,
            None if part.has_parameter("smime-type", "enveloped-data") => self.encrypted = true,
            None => self.add_file(part, bytes),
        }
        Ok(())
    }

    /// An attached mail is a file, and so are the files in it. Its text is never the sender's.
    fn add_attached_mail(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), Message> {
        let bytes = part.bytes();
        let decoded;
        let mail = match part.children.first() {
            Some(mail) => mail,
            None => {
                budget.unwrap_bytes(bytes.len())?;
                decoded = Part::parse(&bytes, part.depth + 1, budget)?;
                &decoded
            }
        };
        let mut inner = Self::default();
        inner.add(mail, Place { parent: "", in_attached_mail: true }, budget)?;
        let (headers, _) = Headers::of_mail(mail.head);
        inner.sort_pictures(&headers, budget)?;
        // Mails within it are kept with it, and not once more for each level.
        if !place.in_attached_mail {
            // Virus scanners wrap a whole delivery report in a mail of their own.
            if let Some(at) = inner.special_parts.iter().position(|part| matches!(part, SpecialPart::DeliveryStatus(_)))
                && self.enclosed.is_none()
            {
                self.special_parts.push(inner.special_parts.swap_remove(at));
                self.enclosed = inner.enclosed.take();
            }
            self.enclose(mail.head, &inner.texts);
            let name = names::of_mail(part.name(), &headers.text("Subject"));
            self.push_file(names::attachment(Some(&name), "message/rfc822", &bytes));
        }
        inner.into_files().into_iter().for_each(|file| self.push_file(file));
        Ok(())
    }

    fn enclose(&mut self, head: &[u8], texts: &Texts) {
        self.enclosed.get_or_insert_with(|| {
            let (headers, _) = Headers::of_mail(head);
            let mut tokens = Tokens::default();
            headers.all("Message-ID").for_each(|field| tokens.search(field.value));
            tokens.search(head);
            tokens.search_body(texts);
            Enclosed { from: headers.addresses("From").next(), to: headers.addresses("To").take(2).collect(), tokens }
        });
    }

    fn push_file(&mut self, file: Attachment) {
        self.files.push(Candidate { file, content_id: None });
    }

    fn remark(&mut self, remark: &str) {
        self.remarks.push(remark.to_owned());
    }
}
