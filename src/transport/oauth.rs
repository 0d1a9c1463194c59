//! Access tokens.

use std::sync::Arc;

use futures_util::future::BoxFuture;

/// Where refresh tokens are kept, by an account's name.
pub trait TokenStore: Send + Sync {
    fn load<'a>(&'a self, account: &'a str) -> BoxFuture<'a, Result<Option<String>, String>>;
    fn save<'a>(&'a self, account: &'a str, refresh_token: &'a str) -> BoxFuture<'a, Result<(), String>>;
}

/// The access tokens that all connections of a process share.
#[derive(Clone)]
pub struct Logins;

impl Logins {
    pub fn new(_store: Arc<dyn TokenStore>) -> Self {
        Self
    }
}
