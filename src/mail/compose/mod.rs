//! Puts a letter together as MIME.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::{Address, Letter, Sha256, Timestamp};

/// Who our mail is from.
#[derive(Clone)]
pub struct Sender {
    pub address: Address,
    pub name: Option<String>,
    pub dkim: Option<Signer>,
}

/// A DKIM key with its domain and selector.
#[derive(Clone)]
pub struct Signer;

impl Signer {
    /// Takes an RSA or Ed25519 private key in PEM.
    pub fn new(_domain: &str, _selector: &str, _pem: &str) -> Result<Self, String> {
        todo!()
    }
}

/// The bytes of `letter`, with CRLF line ends.
pub fn compose(_letter: &Letter, _sender: &Sender, _date: Timestamp, _blobs: &HashMap<Sha256, Arc<[u8]>>) -> Vec<u8> {
    todo!()
}
