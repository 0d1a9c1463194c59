//! The resolver behind our own DKIM check.

use std::net::SocketAddr;

use mail_auth::MessageAuthenticator;

use super::Error;

/// Built when it is first asked for.
pub struct Resolver;

impl Resolver {
    /// Asks `server`, or else the system's resolver.
    pub fn new(_server: Option<SocketAddr>) -> Self {
        Self
    }

    pub fn authenticator(&self) -> Result<&MessageAuthenticator, Error> {
        todo!()
    }
}
