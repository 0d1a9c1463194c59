//! How the site reaches its mail servers. Every path here is already joined to the site's directory.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::Secret;
use crate::model::{Timestamp, Trust};

/// One `[incoming.NAME]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Incoming {
    pub endpoint: Endpoint,
    /// The IMAP mailbox.
    pub mailbox: String,
    pub since: Since,
    pub poll: Duration,
    /// An IMAP mailbox, or for a Maildir the path of another Maildir.
    pub move_to: Option<String>,
    pub trust: Trust,
}

/// Which mail the very first poll takes, by arrival time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Since {
    All,
    Last(Duration),
    From(Timestamp),
}

impl Since {
    /// Mail that arrived before this is left alone.
    pub fn cutoff(self, first_poll: Timestamp) -> Option<Timestamp> {
        match self {
            Self::All => None,
            Self::Last(duration) => first_poll.checked_sub(duration).ok(),
            Self::From(start) => Some(start),
        }
    }
}

/// `[outgoing]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Outgoing {
    pub endpoint: Endpoint,
    /// At least one.
    pub connections: usize,
    /// Every one of them holds at once. Empty means no limit.
    pub rates: Vec<Rate>,
    /// The first wait after a temporary failure.
    pub retry: Duration,
    pub plus_addressing: bool,
    /// Files go along with an ask up to this many bytes.
    pub max_size: u64,
    pub dkim: Option<Dkim>,
}

/// At most `count` mails in any stretch of `window`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub count: u32,
    pub window: Duration,
}

/// How our mail is signed.
#[derive(Clone, Debug, PartialEq)]
pub struct Dkim {
    pub domain: String,
    pub selector: String,
    /// A private key in PEM.
    pub key: Secret,
}

/// Where mail is fetched from or handed to.
#[derive(Clone, Debug, PartialEq)]
pub enum Endpoint {
    Maildir(PathBuf),
    Server(Box<Server>),
}

/// An IMAP or SMTP server.
#[derive(Clone, Debug, PartialEq)]
pub struct Server {
    pub host: String,
    pub port: u16,
    pub tls: Tls,
    /// Trusted on top of the system's roots.
    pub ca_file: Option<PathBuf>,
    /// Always there for IMAP.
    pub login: Option<Login>,
}

/// How a connection is encrypted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tls {
    Implicit,
    StartTls,
    /// Only ever towards loopback.
    None,
}

/// Who logs in, and with what.
#[derive(Clone, Debug, PartialEq)]
pub struct Login {
    pub user: String,
    pub credential: Credential,
}

/// What proves a login.
#[derive(Clone, Debug, PartialEq)]
pub enum Credential {
    Password(Secret),
    OAuth(OAuth),
}

/// An OAuth client, with its provider's endpoints filled in. Every URL is https, or http towards loopback.
#[derive(Clone, Debug, PartialEq)]
pub struct OAuth {
    pub provider: OAuthProvider,
    pub flow: OAuthFlow,
    /// Empty for a service account, whose key names it.
    pub client_id: String,
    pub client_secret: Option<Secret>,
    pub token_url: String,
    /// Separated by spaces. The same for IMAP and SMTP, so that one login serves both.
    pub scope: String,
}

/// Whose OAuth it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OAuthProvider {
    Microsoft,
    Google,
    Other,
}

/// How a token is first obtained.
#[derive(Clone, Debug, PartialEq)]
pub enum OAuthFlow {
    /// The client's own secret is enough.
    ClientCredentials,
    /// `routeslip login` shows a code to type in on any device.
    Device { device_url: String },
    /// `routeslip login` receives a browser's redirect on loopback.
    Loopback { auth_url: String },
    /// `key` is the JSON key file of a Google service account, which acts as the login's user.
    ServiceAccount { key: Secret },
}

/// `[proof]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofSettings {
    /// `require = "token"`
    pub token_suffices: bool,
    pub dkim: bool,
    /// Nothing means the system's resolver.
    pub dns: Option<SocketAddr>,
}
