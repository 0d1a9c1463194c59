use crate::model::{Limits, Mail, Unreadable};

/// Reads a mail, or says why not. Never panics.
pub fn read(_raw: &[u8], _limits: &Limits) -> Result<Mail, Unreadable> {
    todo!()
}

/// The sender and subject of a mail that we refuse. Safe on any bytes.
pub fn headline(_raw: &[u8], _reason: String) -> Unreadable {
    todo!()
}
