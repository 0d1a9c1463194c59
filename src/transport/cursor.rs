//! How far a source has been read.

use super::Error;

/// Opaque, and committed together with the mail before it. The default has never polled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cursor(String);

impl Cursor {
    /// Reads what `encode` wrote. Empty text has never polled.
    pub fn decode(_text: &str) -> Result<Self, Error> {
        todo!()
    }

    pub fn encode(&self) -> String {
        self.0.clone()
    }

    /// The cursor for a restored backup: it first goes through the mail that was put away since.
    pub fn restored(self) -> Self {
        todo!()
    }
}
