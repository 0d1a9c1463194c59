//! Hands our mail to an SMTP server or a Maildir.

use super::Logins;
use crate::model::{Address, Outcome};
use crate::site::Outgoing;

/// One held connection, opened when it is first needed.
pub struct Sender;

impl Sender {
    /// `from` is the envelope sender.
    pub fn new(_outgoing: &Outgoing, _from: &Address, _logins: &Logins) -> Self {
        todo!()
    }

    /// Sends one mail. `Done` holds the server's reply as a string. `Postponed` concerns the whole account (server out
    /// of reach, login, quota), which should pause for as long as it says; `Retry` and `Failed` concern this mail.
    ///
    /// Name in `next` whom the very next call goes to, if it follows at once: its envelope then travels with this
    /// mail, which halves the round trips. A wrong guess costs a new connection and nothing else.
    pub async fn send(&mut self, _to: &Address, _message: &[u8], _next: Option<&Address>) -> Outcome {
        todo!()
    }

    /// Takes leave of the server. A later `send` connects again.
    pub async fn close(&mut self) {
        todo!()
    }
}
