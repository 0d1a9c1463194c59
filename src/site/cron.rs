//! Recurring times in a time zone.

use std::fmt;

use jiff::tz::TimeZone;

use crate::model::Timestamp;

/// A cron expression that fires at least once.
#[derive(Clone, Debug)]
pub struct Cron {
    expression: String,
    zone: TimeZone,
}

impl Cron {
    /// Takes five fields, six with seconds first, or words such as `every weekday at 9:00`.
    pub fn parse(text: &str, zone: TimeZone) -> Result<Self, String> {
        Ok(Self { expression: text.to_owned(), zone })
    }

    /// The first run after `at`.
    pub fn next_after(&self, _at: Timestamp) -> Option<Timestamp> {
        todo!()
    }

    /// `every weekday at 09:00`
    pub fn describe(&self) -> String {
        todo!()
    }

    pub fn expression(&self) -> &str {
        &self.expression
    }
}

impl fmt::Display for Cron {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.expression, self.zone.iana_name().unwrap_or("local time"))
    }
}
