//! A mail that we send: rendered when it is queued, and put together as MIME when it leaves.

use serde::{Deserialize, Serialize};

use super::{Address, Date, Language, Sha256, Token};

/// One mail to one recipient.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub to: Address,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_name: Option<String>,
    pub subject: String,
    /// Without angle brackets, as are `in_reply_to` and `references`. It never changes.
    pub message_id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_reply_to: Option<String>,
    /// Oldest first.
    pub references: Vec<String>,
    pub token: Token,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply_to: Option<Address>,
    pub manner: Manner,
    /// Letters of storage format 1 name none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// For programs, in the headers of an acknowledgement or an outcome: the item and its state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standing: Option<(super::ItemId, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub enclosures: Vec<Enclosure>,
    pub text: String,
    pub html: String,
}

impl Letter {
    /// The bytes of its two bodies, which is most of what it takes in memory.
    pub fn size(&self) -> usize {
        self.text.len() + self.html.len()
    }

    /// Adds a sentence above all that it says.
    pub fn put_on_top(&mut self, note: &str) {
        self.text = format!("{note}\n\n{}", self.text);
        if !self.html.is_empty() {
            let escaped = note.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let tag = self.html.to_ascii_lowercase().find("<body");
            let start_of_body = tag.and_then(|at| Some(at + self.html[at..].find('>')? + 1)).unwrap_or(0);
            self.html.insert_str(start_of_body, &format!("<p><strong>{escaped}</strong></p>"));
        }
    }
}

/// How a letter is marked as automatic (RFC 3834).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    /// Generated, and absence notes are welcome.
    Ask,
    /// Generated.
    Notice,
    /// A reply to the recipient's mail.
    Reply,
}

/// Whole days in the recipient's calendar. An item has one such entry, which a later one replaces.
#[derive(Clone, Debug, PartialEq)]
pub struct CalendarEntry {
    pub title: String,
    pub first: Date,
    /// It is part of the entry, and not before `first`.
    pub last: Date,
    pub cancelled: bool,
}

/// A stored blob that goes along with a letter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enclosure {
    pub name: String,
    pub content_type: String,
    pub sha256: Sha256,
}

/// The last of a letter's References. Some providers replace the Message-ID, but they leave References alone.
pub fn token_reference(token: Token, gateway: &Address) -> String {
    format!("ref.{token}@{}", gateway.ascii_domain())
}
