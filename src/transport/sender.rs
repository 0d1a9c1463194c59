//! Hands our mail to an SMTP server or a Maildir.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::smtp::{Setback, Smtp};
use super::{Error, Logins, Trouble, maildir};
use crate::model::{Address, Outcome, growing_wait};
use crate::site::{Endpoint, Outgoing};

/// The longest pause after a failure to reach the server, and after its refusal of the whole account.
const LONGEST_OUTAGE_WAIT: Duration = Duration::from_secs(300);
const LONGEST_REFUSAL_WAIT: Duration = Duration::from_secs(3600);

/// One held connection, opened when it is first needed.
pub struct Sender {
    way: Way,
    retry: Duration,
    /// How many sends in a row were postponed.
    setbacks: u32,
}

enum Way {
    Smtp(Box<Smtp>),
    Maildir(Arc<Path>),
}

impl Sender {
    /// `from` is the envelope sender.
    pub fn new(outgoing: &Outgoing, from: &Address, logins: &Logins) -> Self {
        let way = match &outgoing.endpoint {
            Endpoint::Server(server) => Way::Smtp(Box::new(Smtp::new(server, from, logins))),
            Endpoint::Maildir(root) => Way::Maildir(root.as_path().into()),
        };
        Self { way, retry: outgoing.retry, setbacks: 0 }
    }

    /// Sets how long a server may stay silent, in place of 30 seconds. After a mail it gets four times that.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        if let Way::Smtp(smtp) = &mut self.way {
            (smtp.patience, smtp.content_patience) = (patience, patience * 4);
        }
        self
    }

    /// Connects and logs in now, to learn whether that works.
    pub async fn connect(&mut self) -> Result<(), Error> {
        match &mut self.way {
            Way::Smtp(smtp) => smtp.connect().await,
            Way::Maildir(root) => maildir::check_writable(root),
        }
    }

    /// Sends one mail. `Done` holds the server's reply as a string. `Postponed` concerns the whole account (server out
    /// of reach, login, quota), which should pause for as long as it says; `Retry` and `Failed` concern this mail.
    ///
    /// Name in `next` whom the very next call goes to, if it follows at once: its envelope then travels with this
    /// mail, which halves the round trips. A wrong guess costs a new connection and nothing else.
    pub async fn send(&mut self, to: &Address, message: &[u8], next: Option<&Address>) -> Outcome {
        let sent = match &mut self.way {
            Way::Smtp(smtp) => smtp.send(to, message, next).await,
            Way::Maildir(root) => {
                let (root, message) = (root.clone(), message.to_vec());
                let delivered = tokio::task::spawn_blocking(move || maildir::deliver(&root, &message)).await;
                delivered.unwrap_or_else(|error| Err(Trouble::Local.because(error))).map_err(Setback::Account)
            }
        };
        self.setbacks = if matches!(sent, Err(Setback::Account(_))) { self.setbacks.saturating_add(1) } else { 0 };
        match sent {
            Ok(reply) => Outcome::Done(reply.into()),
            Err(Setback::Later(error)) => Outcome::Retry { error, wait: None },
            Err(Setback::Never(error)) => Outcome::Failed(error),
            Err(Setback::Account(error)) => {
                let outage = matches!(error.trouble, Trouble::Unreachable | Trouble::Local);
                let longest = if outage { LONGEST_OUTAGE_WAIT } else { LONGEST_REFUSAL_WAIT };
                let wait = growing_wait(self.retry, self.setbacks, longest).max(error.back_off.unwrap_or_default());
                Outcome::Postponed { reason: error.message, wait }
            }
        }
    }

    /// Takes leave of the server. A later `send` connects again.
    pub async fn close(&mut self) {
        if let Way::Smtp(smtp) = &mut self.way {
            smtp.close().await;
        }
    }
}
