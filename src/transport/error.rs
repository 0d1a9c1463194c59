//! What can go wrong with a mailbox or a server.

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

impl Error {
    /// Whether it may pass without anyone changing anything.
    pub fn is_temporary(&self) -> bool {
        matches!(self.trouble, Trouble::Unreachable | Trouble::Busy)
    }
}
