//! Everything that leaves the process, the database aside: IMAP, Maildir, SMTP, OAuth, DNS, HTTP and programs.
//!
//! Nothing connects or loads before its first use, every step has a deadline, and whatever fails or is cancelled
//! drops its connection, so that the next call starts afresh.

mod cursor;
pub mod dns;
mod error;
pub mod exec;
pub mod http;
mod oauth;
mod sender;
mod source;

pub use self::cursor::Cursor;
pub use self::error::{Error, Trouble};
pub use self::oauth::{Logins, TokenStore};
pub use self::sender::Sender;
pub use self::source::{Batch, Bound, Fetched, Haul, Left, Source};
