//! Takes the text and the files out of a winmail.dat.

use mail_parser::decoders::html::html_to_text;

use super::{Candidate, Content, SpecialPart, Texts, names};
use crate::mail::mime::{Budget, Headers};
use crate::mail::tnef;
use crate::model::Message;

const MEDIA_TYPE: &str = "application/ms-tnef";

impl Content {
    /// Whether `bytes` were a winmail.dat that could be read.
    pub(super) fn add_winmail(&mut self, bytes: &[u8], depth: usize, budget: &mut Budget) -> Result<bool, Message> {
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
        if std::mem::take(&mut self.sent_as_winmail) || self.texts.count() == 0 {
            self.special_parts.push(SpecialPart::Class(winmail.class.to_ascii_lowercase()));
            self.texts.add_from_winmail(winmail.plain, winmail.html);
        } else {
            // It may be somebody else's, passed on by a client that could not open it.
            let mut theirs = Texts::default();
            theirs.add_from_winmail(winmail.plain, winmail.html);
            if let Some((media_type, text)) = theirs.richest().filter(|&(kind, text)| !self.already_says(kind, text)) {
                self.push_text_as_file("winmail", media_type, text);
            }
        }
        for file in winmail.files {
            let mut inner = Self::default();
            if inner.add_winmail(file.content, depth + 1, budget)? {
                self.add_outlook_item(&file, inner, budget)?;
            } else if !file.content.is_empty() {
                let media_type = file.media_type.unwrap_or_default().to_ascii_lowercase();
                let attachment = names::attachment(Some(&file.name), &media_type, file.content);
                self.files.push(Candidate { file: attachment, content_id: file.content_id });
            }
        }
        Ok(true)
    }

    /// An attached mail, contact or the like, in a form that no other program opens. Its text becomes a file.
    fn add_outlook_item(&mut self, file: &tnef::File, mut item: Self, budget: &mut Budget) -> Result<(), Message> {
        item.sort_pictures(&Headers::parse(b"")?, budget)?;
        match item.texts.richest() {
            Some((media_type, text)) => self.push_text_as_file(&file.name, media_type, text),
            None if !item.has_files() => {
                let name = names::with_extension(&file.name, MEDIA_TYPE);
                self.push_file(names::attachment(Some(&name), MEDIA_TYPE, file.content));
            }
            None => {}
        }
        item.into_files().into_iter().for_each(|file| self.push_file(file));
        Ok(())
    }

    fn push_text_as_file(&mut self, title: &str, media_type: &str, text: &str) {
        self.push_file(names::attachment(Some(&names::with_extension(title, media_type)), media_type, text.as_bytes()));
    }

    /// Whether the mail's own text has the words with which `text` begins, and so is a copy of it.
    fn already_says(&self, media_type: &str, text: &str) -> bool {
        const WORDS_COMPARED: usize = 10;
        let plain = if media_type == "text/html" { &html_to_text(text) } else { text };
        let mut words =
            plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(WORDS_COMPARED);
        words.all(|word| self.texts.all().take(2).any(|own| own.contains(word)))
    }
}
