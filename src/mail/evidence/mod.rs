//! What shows that a mail came from its From address.

use crate::model::{Mail, Proof, Trust};

/// The proof in the headers that `trust` believes.
pub fn from_headers(_raw: &[u8], _mail: &Mail, _trust: &Trust) -> Proof {
    todo!()
}

/// Whether [`from_dkim`] could prove anything. Cheap: ask before setting up a resolver.
pub fn is_signed(_raw: &[u8], _mail: &Mail) -> bool {
    todo!()
}

/// Our own DKIM check.
pub async fn from_dkim(_raw: &[u8], _mail: &Mail, _resolver: &mail_auth::MessageAuthenticator) -> Proof {
    todo!()
}
