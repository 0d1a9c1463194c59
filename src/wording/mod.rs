//! Turns messages into sentences, by the Fluent files in `locales/` and those of a site.

mod catalogue;
mod check;
mod formats;
mod names;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

pub use self::catalogue::{BUILT_IN, COMMON_CHOICES, Translation, Wordings};
pub use self::check::{Checked, Flaw, FlawKind, check};
pub use self::names::{NameKind, Names};
use crate::model::message::{Argument, Format};
use crate::model::{Language, Message, Unreadable};

/// The sentences of one language, and a site's own names in it.
pub struct Wording {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    names: Names,
    /// Asked for so often that they are looked up only once.
    punctuation: formats::Punctuation,
}

/// A message as the command line, the logs and the library give it.
pub fn english(message: impl Into<Message>) -> String {
    Wording::english().say(&message.into())
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Wording::english().say(&self.reason))
    }
}

impl std::error::Error for Unreadable {}

impl Wording {
    /// Without any site's changes.
    pub fn english() -> &'static Arc<Self> {
        static ENGLISH: OnceLock<Arc<Wording>> = OnceLock::new();
        ENGLISH.get_or_init(|| Wordings::default().of(None).clone())
    }

    /// An entry of a later file replaces that of an earlier one.
    fn new(language: Language, files: Vec<&str>, names: Names) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.as_str().parse().unwrap_or_default()]);
        // Otherwise Fluent puts invisible direction marks around each value, which come back in replies.
        bundle.set_use_isolating(false);
        for file in files {
            let file = FluentResource::try_new(file.to_owned());
            bundle.add_resource_overriding(file.unwrap_or_else(|(readable_part, _)| readable_part));
        }
        let mut wording = Self { language, bundle, names, punctuation: formats::Punctuation::default() };
        let quoted = wording.text(Format::Quoted { text: "\0".to_owned() });
        let quotes = quoted.split_once('\0').unwrap_or_default();
        wording.punctuation = formats::Punctuation {
            thousands: wording.text(Format::Thousands),
            decimal: wording.text(Format::Decimal),
            separator: wording.text(Format::Separator),
            quotes: [quotes.0.to_owned(), quotes.1.to_owned()],
        };
        wording
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn has(&self, key: &str) -> bool {
        self.bundle.has_message(key)
    }

    pub fn text(&self, message: impl Into<Message>) -> String {
        self.say(&message.into())
    }

    pub fn say(&self, message: &Message) -> String {
        match message {
            Message::Verbatim(text) => text.clone(),
            Message::Several(parts) => parts.iter().map(|part| self.say(part)).collect::<Vec<_>>().join(" "),
            Message::Worded { key, values } => self.fill_in(key, values).into_owned(),
        }
    }

    /// The entry `key` with these values.
    pub fn fill_in(&self, key: &str, values: &[(impl AsRef<str>, Argument)]) -> Cow<'_, str> {
        let Some(pattern) = self.bundle.get_message(key).and_then(|entry| entry.value()) else {
            // A stored message may have a key that this version no longer has. Its values still tell something.
            let values = values.iter().map(|(name, value)| format!(" {}={}", name.as_ref(), self.spell(value, None)));
            return [key.to_owned()].into_iter().chain(values).collect();
        };
        // Whoever mends a site needs its names as its files have them.
        let is_about_site = key.starts_with("Failure-") || key.starts_with("Incident-");
        let mut arguments = FluentArgs::with_capacity(values.len());
        for (name, value) in values {
            let name = name.as_ref();
            if let Argument::List(parts) = value {
                arguments.set(format!("{name}_count"), parts.len());
            }
            let kind = NameKind::of_value(name).filter(|_| !is_about_site);
            match value {
                Argument::Count(count) => arguments.set(name, *count),
                other => arguments.set(name, FluentValue::String(self.spell(other, kind))),
            }
        }
        self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new())
    }

    /// With `kind`, text is one of the site's names.
    fn spell<'v>(&'v self, value: &'v Argument, kind: Option<NameKind>) -> Cow<'v, str> {
        match value {
            Argument::Text(text) => kind.and_then(|kind| self.translated(kind, text)).unwrap_or(text.into()),
            Argument::Count(count) => count.to_string().into(),
            Argument::Date(date) => self.date(*date).into(),
            Argument::Moment(moment) => self.moment(moment).into(),
            Argument::Value(value) => self.value(value).into(),
            Argument::Message(message) => self.say(message).into(),
            Argument::List(parts) => self.list(parts.iter().map(|part| self.spell(part, kind))).into(),
        }
    }
}
