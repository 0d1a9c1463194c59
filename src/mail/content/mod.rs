//! Sorts a mail's parts into its body, its files and what only says what kind of mail it is.
//!
//! Wrappers are opened on the way: signed mail, winmail.dat and attached mails. What cannot be opened stays a file.

mod body;
mod logos;
mod names;

use std::borrow::Cow;

pub use self::body::{Texts, is_pgp_message};
pub use self::names::is_media_type;
use super::mime::{Budget, Headers, Part};
use super::smime::{self, Wrapped};
use super::tnef;
use super::tokens::Tokens;
use crate::model::{Address, Attachment};

/// Everything in a mail below its headers.
#[derive(Default)]
pub struct Content {
    pub texts: Texts,
    pub encrypted: bool,
    /// Parts that programs write for programs.
    pub marks: Vec<Mark>,
    /// The first attached mail, which in a bounce is the returned one.
    pub enclosed: Option<Enclosed>,
    /// For people: what was opened, and what was not taken as a file.
    pub remarks: Vec<String>,
    files: Vec<Candidate>,
    /// The headers say that the mail was sent as winmail.dat, which is then no mere attachment.
    sent_as_winmail: bool,
}

#[derive(Debug, PartialEq)]
pub enum Mark {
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
    /// It came as a piece of an HTML page.
    related: bool,
}

/// Where a part stands.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    /// The media type of the multipart around it. Empty for a whole mail.
    parent: &'a str,
    in_attached_mail: bool,
}

impl Content {
    pub fn of(headers: &Headers, mail: &Part, budget: &mut Budget) -> Result<Self, String> {
        let sent_as_winmail = headers.first("X-MS-TNEF-Correlator").is_some_and(|field| !field.word().is_empty());
        let mut content = Self { sent_as_winmail, ..Self::default() };
        content.add(mail, Place::default(), budget)?;
        content.drop_logos();
        Ok(content)
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn into_files(self) -> Vec<Attachment> {
        self.files.into_iter().map(|candidate| candidate.file).collect()
    }

    fn add(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), String> {
        let (media_type, name) = (&*part.media_type, part.name());
        let is_named = |known: &str| name.is_some_and(|name| name.eq_ignore_ascii_case(known));
        let is_attached = part.has_disposition("attachment");
        let is_alternative = place.parent == "multipart/alternative";
        let is_root = place.parent.is_empty() || place.parent == "multipart/related" && self.texts.count() == 0;
        if part.has_disposition("reaction") {
            self.marks.push(Mark::Reaction);
        }
        match media_type {
            "multipart/encrypted" | "application/x-microsoft-rpmsg-message" => self.encrypted = true,
            // Exchange turns multipart/encrypted into multipart/mixed. Under a name of its own, it is just a file.
            "application/pgp-encrypted" if part.bytes().trim_ascii().starts_with(b"Version:") => self.encrypted = true,
            _ if media_type.starts_with("multipart/") => self.add_children(part, place, budget)?,
            _ if part.is_mail() => self.add_attached_mail(part, place, budget)?,
            "message/delivery-status" | "message/global-delivery-status" => {
                self.marks.push(Mark::DeliveryStatus(part.text()));
            }
            "message/disposition-notification" | "message/global-disposition-notification" => {
                self.marks.push(Mark::Disposition);
            }
            "message/feedback-report" => self.marks.push(Mark::Feedback),
            "text/vnd.google.email-reaction+json" => self.marks.push(Mark::Reaction),
            "text/rfc822-headers" | "message/rfc822-headers" | "message/global-headers" => {
                self.enclose(&part.bytes(), &Texts::default());
            }
            "text/calendar" if !is_attached && (name.is_none() || is_alternative) => {
                if part.has_parameter("method", "reply") || part.has_parameter("method", "counter") {
                    self.marks.push(Mark::CalendarReply);
                } else {
                    self.add_file(part, part.bytes(), place);
                }
            }
            "text/plain" | "text/html" if !is_attached && (name.is_none() || is_alternative || is_root) => {
                self.texts.add(part);
            }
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
                    self.add_file(part, bytes, place);
                }
            }
        }
        Ok(())
    }

    fn add_children(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), String> {
        let place = Place { parent: &part.media_type, ..place };
        let mut starts = Vec::with_capacity(part.children.len());
        for child in &part.children {
            starts.push(self.texts.count());
            self.add(child, place, budget)?;
        }
        if part.media_type == "multipart/alternative" {
            self.texts.choose_among(&starts);
        }
        Ok(())
    }

    fn add_file(&mut self, part: &Part, bytes: Cow<[u8]>, place: Place) {
        if part.name().is_none() && bytes.trim_ascii().is_empty() || is_empty_remainder(part) {
            return;
        }
        self.files.push(Candidate {
            file: names::attachment(part.name(), &part.media_type, &bytes),
            content_id: part.content_id.clone(),
            related: place.parent == "multipart/related",
        });
    }

    fn add_smime(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), String> {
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
            None => self.add_file(part, bytes, place),
        }
        Ok(())
    }

    /// An attached mail is a file, and so are the files in it. Its text is never the sender's.
    fn add_attached_mail(&mut self, part: &Part, place: Place, budget: &mut Budget) -> Result<(), String> {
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
        inner.drop_logos();
        // Mails within it are kept with it, and not once more for each level.
        if !place.in_attached_mail {
            // Virus scanners wrap a whole delivery report in a mail of their own.
            if let Some(at) = inner.marks.iter().position(|mark| matches!(mark, Mark::DeliveryStatus(_)))
                && self.enclosed.is_none()
            {
                self.marks.push(inner.marks.swap_remove(at));
                self.enclosed = inner.enclosed.take();
            }
            self.enclose(mail.head, &inner.texts);
            let name = names::of_mail(part.name(), &Headers::of_mail(mail.head).0.text("Subject"));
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

    /// Whether `bytes` were a winmail.dat that could be read.
    fn add_winmail(&mut self, bytes: &[u8], depth: usize, budget: &mut Budget) -> Result<bool, String> {
        if !tnef::is_winmail(bytes) {
            return Ok(false);
        }
        let winmail = match tnef::read(bytes, depth, budget) {
            Ok(winmail) => winmail,
            Err(tnef::Fault::Limit(reason)) => return Err(reason),
            Err(tnef::Fault::Broken) => {
                self.remark("kept a broken winmail.dat as a file");
                return Ok(false);
            }
        };
        self.remark("opened winmail.dat");
        // Otherwise it may be somebody else's, passed on by a client that could not open it.
        if std::mem::take(&mut self.sent_as_winmail) || self.texts.count() == 0 {
            self.marks.push(Mark::Class(winmail.class.to_ascii_lowercase()));
            self.texts.add_from_winmail(winmail.plain, winmail.html);
        }
        for file in winmail.files {
            let mut inner = Self::default();
            if inner.add_winmail(file.content, depth + 1, budget)? {
                // An attached mail, in a form that no other program opens: its text becomes a file.
                inner.drop_logos();
                if let Some((media_type, text)) = inner.texts.richest() {
                    let name = names::with_extension(&file.name, media_type);
                    self.push_file(names::attachment(Some(&name), media_type, text.as_bytes()));
                }
                inner.into_files().into_iter().for_each(|file| self.push_file(file));
            } else if !file.content.is_empty() {
                let media_type = file.media_type.unwrap_or_default().to_ascii_lowercase();
                let attachment = names::attachment(Some(&file.name), &media_type, file.content);
                self.files.push(Candidate { file: attachment, content_id: file.content_id, related: false });
            }
        }
        Ok(true)
    }

    fn push_file(&mut self, file: Attachment) {
        self.files.push(Candidate { file, content_id: None, related: false });
    }

    fn drop_logos(&mut self) {
        if self.files.iter().all(|candidate| candidate.content_id.is_none() && !candidate.related) {
            return;
        }
        let uses = logos::Uses::find(self.texts.all());
        self.files.retain(|Candidate { file, content_id, related }| {
            let is_logo = uses.is_logo(file, content_id.as_deref(), *related);
            if is_logo {
                self.remarks.push(format!("left out {} as a logo", file.name));
            }
            !is_logo
        });
    }

    fn remark(&mut self, remark: &str) {
        self.remarks.push(remark.to_owned());
    }
}

/// Exchange makes `ATT00001.htm` of the text after an inline file, even when there is none.
fn is_empty_remainder(part: &Part) -> bool {
    let is_generated = |name: &str| name.starts_with("ATT0") && (name.ends_with(".htm") || name.ends_with(".txt"));
    part.name().is_some_and(is_generated) && mail_parser::decoders::html::html_to_text(&part.text()).trim().is_empty()
}
