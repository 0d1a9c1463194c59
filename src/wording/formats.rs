//! Amounts, dates and lists as one language writes them.
//!
//! People copy these into their replies, so each must read back as the same value whatever the site's `locale` is. That
//! is why an amount always has decimals, and a month always has its name.

use super::Wording;
use crate::model::message::{Format, Lines};
use crate::model::{Conversion, Date, Moment, Money, Value, in_units};

#[derive(Default)]
pub(super) struct Punctuation {
    pub thousands: String,
    pub decimal: String,
    pub separator: String,
    /// The opening and the closing one.
    pub quotes: [String; 2],
}

impl Wording {
    /// `80,000.00 EUR`. Fluent never gets it as a number, since its numbers are not exact.
    pub fn amount(&self, money: &Money) -> String {
        let number = money.number().to_string();
        let digits = number.trim_start_matches('-');
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, "00"));
        let mut text = number[..number.len() - digits.len()].to_owned();
        for (place, digit) in whole.char_indices() {
            if place > 0 && (whole.len() - place) % 3 == 0 {
                text.push_str(&self.punctuation.thousands);
            }
            text.push(digit);
        }
        // Three decimals could be taken for thousands.
        text.extend([self.punctuation.decimal.as_str(), decimals, if decimals.len() == 3 { "0" } else { "" }]);
        text.extend(money.currency.iter().flat_map(|currency| [" ", currency]));
        text
    }

    /// `210.00 GBP × 1.17`
    pub fn conversion(&self, Conversion { given, rate }: &Conversion) -> String {
        format!("{} × {}", self.amount(given), rate.to_string().replace('.', &self.punctuation.decimal))
    }

    pub fn date(&self, date: Date) -> String {
        let month = Format::Month { month: date.month() as usize }.into();
        self.text(Format::Date { day: date.day() as usize, month, year: date.year().into() })
    }

    pub fn moment(&self, Moment { local, zone }: &Moment) -> String {
        let weekday = Format::Weekday { weekday: local.weekday().to_monday_one_offset() as usize }.into();
        let time = format!("{:02}:{:02}", local.hour(), local.minute());
        self.text(Format::Moment { weekday, date: local.date(), time, zone: zone.clone() })
    }

    /// An integer is not grouped, since it may be a year or an account.
    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Money(money @ Money { converted: Some(from), .. }) => {
                format!("{} ({})", self.amount(money), self.conversion(from))
            }
            Value::Money(money) => self.amount(money),
            Value::Table(table) => self.text(Lines::Count { count: table.standing().count() }),
            Value::Date(date) => self.date(*date),
            Value::Bool(flag) => self.text(if *flag { Format::Yes } else { Format::No }),
            other => other.to_string(),
        }
    }

    pub fn duration(&self, seconds: u64) -> String {
        let part = |(count, unit): (u64, char)| self.text(Format::Duration { count, unit: unit.into() });
        in_units(seconds).map(part).collect::<Vec<_>>().join(" ")
    }

    /// `1.5 MB`
    pub fn size(&self, bytes: u64) -> String {
        let (number, unit) = match bytes {
            ..1_000 => (bytes.to_string(), "B"),
            1_000..999_500 => (((bytes + 500) / 1_000).to_string(), "KB"),
            _ => {
                let tenths = bytes.saturating_add(50_000) / 100_000;
                (format!("{}{}{}", tenths / 10, self.punctuation.decimal, tenths % 10), "MB")
            }
        };
        self.text(Format::Size { number, unit: unit.to_owned() })
    }

    pub fn quoted(&self, text: &str) -> String {
        self.punctuation.quotes.join(text)
    }

    /// `Ann, Bob, Cy`
    pub fn list<T: std::borrow::Borrow<str>>(&self, parts: impl Iterator<Item = T>) -> String {
        parts.collect::<Vec<_>>().join(&self.punctuation.separator)
    }

    /// `Ann, Bob and Cy`
    pub fn all_of(&self, parts: Vec<String>) -> String {
        self.joined(parts, |most, last| Format::And { most, last })
    }

    /// `Ann, Bob or Cy`
    pub fn one_of(&self, parts: Vec<String>) -> String {
        self.joined(parts, |most, last| Format::Or { most, last })
    }

    fn joined(&self, mut parts: Vec<String>, join: fn(String, String) -> Format) -> String {
        let last = parts.pop().unwrap_or_default();
        if parts.is_empty() { last } else { self.text(join(parts.join(&self.punctuation.separator), last)) }
    }
}
