//! The gateway's mail, as its recipient's client reads it.

use std::fmt;
use std::ops::Deref;

use mail_parser::{MessageParser, MimeHeaders};
use routeslip::model::Message;
use routeslip::wording::english;

/// One mail that the gateway sent.
#[derive(Clone)]
pub struct Sent {
    /// Bare and in lower case, as are `from` and `reply_to`.
    pub to: String,
    pub from: String,
    pub reply_to: Option<String>,
    pub subject: String,
    /// Without angle brackets.
    pub message_id: String,
    pub text: String,
    pub html: String,
    pub files: Vec<(String, Vec<u8>)>,
    pub raw: Vec<u8>,
}

impl Sent {
    pub fn parse(raw: Vec<u8>) -> Self {
        let mail = MessageParser::default().parse(&raw).expect("we send well-formed mail");
        let address = |header: Option<&mail_parser::Address>| Some(header?.first()?.address()?.to_lowercase());
        let files = mail.attachments().map(|part| (part.attachment_name().unwrap().into(), part.contents().into()));
        Self {
            to: address(mail.to()).unwrap(),
            from: address(mail.from()).unwrap(),
            reply_to: address(mail.reply_to()),
            subject: mail.subject().unwrap_or_default().to_owned(),
            message_id: mail.message_id().unwrap().to_owned(),
            text: mail.body_text(0).unwrap().replace("\r\n", "\n"),
            html: mail.body_html(0).unwrap().into_owned(),
            files: files.collect(),
            raw: raw.clone(),
        }
    }

    /// A header as it was written, on one line.
    pub fn header(&self, name: &str) -> Option<String> {
        let mail = MessageParser::default().parse_headers(&self.raw)?;
        let (_, value) = mail.headers_raw().find(|(header, _)| header.eq_ignore_ascii_case(name))?;
        Some(value.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The subject, both bodies and the files.
    pub fn everything(&self) -> String {
        let files = self.files.iter().map(|(_, content)| String::from_utf8_lossy(content));
        [&self.subject, &self.text, &self.html].into_iter().map(Into::into).chain(files).collect::<Vec<_>>().join("\n")
    }

    /// Whether the subject or the plain text has these words, in any case and however lines break.
    fn has_words(&self, words: &str) -> bool {
        let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        plain(&format!("{} {}", self.subject, self.text)).contains(&plain(words))
    }

    /// Fails the test unless the mail has these words. It is for what people, scripts and templates wrote: for the
    /// gateway's own sentences use [`Sent::tells`], so that rewording them breaks no test.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.has_words(words), "no {words:?} in {self:?}");
        self
    }

    pub fn has(&self, message: impl Into<Message>) -> bool {
        self.has_words(&english(message))
    }

    /// Fails the test unless the mail has this message, with these values.
    #[track_caller]
    pub fn tells(&self, message: impl Into<Message>) -> &Self {
        self.says(&english(message))
    }
}

impl fmt::Debug for Sent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\nTo: {}\nSubject: {}\n\n{}", self.to, self.subject, self.text)
    }
}

/// Some sent mail, in the order in which it was written. A `name` is an address, or the part before its `@`.
#[derive(Clone, Debug, Default)]
pub struct Pile(pub Vec<Sent>);

/// Mail leaves over several connections at once, so the order in which it arrives is a matter of chance. A Message-ID
/// begins with the serial number of the letter's token, in digits that sort as text.
impl FromIterator<Sent> for Pile {
    fn from_iter<I: IntoIterator<Item = Sent>>(mails: I) -> Self {
        let mut mails = Vec::from_iter(mails);
        mails.sort_by(|one, other| one.message_id.cmp(&other.message_id));
        Self(mails)
    }
}

impl Pile {
    pub fn to(&self, name: &str) -> Vec<Sent> {
        self.iter().filter(|mail| mail.to == name || local(mail) == name).cloned().collect()
    }

    #[track_caller]
    pub fn one_to(&self, name: &str) -> Sent {
        let mut found = self.to(name);
        assert_eq!(found.len(), 1, "mails to {name} among {self:?}");
        found.remove(0)
    }

    /// The part before the `@` of each mail's recipient, sorted.
    pub fn recipients(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.iter().map(local).collect();
        names.sort_unstable();
        names
    }
}

impl Deref for Pile {
    type Target = [Sent];

    fn deref(&self) -> &[Sent] {
        &self.0
    }
}

fn local(mail: &Sent) -> &str {
    mail.to.split('@').next().unwrap()
}
