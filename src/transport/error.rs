//! What can go wrong with a mailbox or a server.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::time::Duration;

/// A failure, in words that are safe to log and to mail to admins.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub trouble: Trouble,
    pub message: String,
    /// The server asked to be left alone for this long.
    pub back_off: Option<Duration>,
}

/// The kinds of failure that call for different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// No connection, a lost one, or silence past a deadline.
    Unreachable,
    /// The server says to try later.
    Busy,
    Tls,
    Login,
    /// The server refused a command, or does not speak the protocol.
    Refused,
    /// A file, folder or secret on this machine.
    Local,
}

impl Trouble {
    pub(super) fn because(self, message: impl Display) -> Error {
        Error { trouble: self, message: message.to_string(), back_off: None }
    }
}

impl Error {
    /// Whether it may pass without anyone changing anything.
    pub fn is_temporary(&self) -> bool {
        matches!(self.trouble, Trouble::Unreachable | Trouble::Busy)
    }

    pub(super) fn on_disk(verb: &str, path: &Path, error: &io::Error) -> Self {
        Trouble::Local.because(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// Says where it happened.
    pub(super) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}
