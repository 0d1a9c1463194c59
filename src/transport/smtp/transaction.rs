//! One mail on an open connection.
//!
//! Where the server pipelines (RFC 2920), the envelope is one write, and the next mail's envelope follows the final dot
//! in the same write as the content. So a mail takes one round trip in a run, two alone, and four without pipelining.

use std::time::Duration;

use tokio::io::AsyncWriteExt;

use super::connection::Connection;
use super::reply::{Reply, Stage};
use crate::model::Address;

const ENVELOPE: [Stage; 3] = [Stage::Sender, Stage::Recipient, Stage::Data];

/// Exim accepts more mails than this on one connection, but leaves them for its next queue run, often half an hour
/// later. This is the default of its `smtp_accept_queue_per_connection`.
const MAILS_FOR_EXIM: u32 = 10;

/// How a mail was stopped.
pub(super) enum Stop {
    Refused(Stage, Reply),
    /// The connection failed while the answer to this stage was due.
    Lost(Stage, String),
    /// The server has said beforehand that it cannot take such a mail.
    Unfit(String),
    /// The mail is larger than this size, which the server has announced.
    OverSize(usize),
}

impl Stop {
    /// Whether no content was sent and a new connection might do better.
    pub fn may_be_stale(&self) -> bool {
        match self {
            Self::Lost(Stage::Content, _) | Self::Refused(Stage::Content, _) | Self::Unfit(_) | Self::OverSize(_) => {
                false
            }
            Self::Lost(..) | Self::Refused(Stage::Sender, _) => true,
            Self::Refused(_, reply) => reply.ends_connection(),
        }
    }
}

impl Connection {
    pub fn can_send_to(&self, to: &Address) -> bool {
        self.announced.as_ref().is_none_or(|announced| announced == to)
    }

    /// Whether further mail needs a new connection.
    pub fn is_used_up(&self) -> bool {
        self.is_exim && self.mails_sent >= MAILS_FOR_EXIM
    }

    /// Returns the server's last reply.
    pub async fn send(
        &mut self,
        from: &Address,
        to: &Address,
        message: &[u8],
        next: Option<&Address>,
        content_patience: Duration,
    ) -> Result<String, Stop> {
        let envelope = self.envelope(from, to).map_err(Stop::Unfit)?;
        self.check_fit(message)?;
        self.wire.begin_step(self.patience);
        self.open_data(envelope).await?;

        self.mails_sent += 1;
        let mut request = stuffed(message);
        if let Some(next) = next.filter(|_| self.offers.pipelining && !self.is_used_up())
            && let Ok(envelope) = self.envelope(from, next)
        {
            envelope.iter().for_each(|command| request.extend_from_slice(command.as_bytes()));
            self.announced = Some(next.clone());
        }
        self.wire.begin_step(content_patience);
        self.write(Stage::Content, &request).await?;
        let reply = self.read_reply(Stage::Content).await?.to_string();
        // An operator can change the greeting, but Exim's acceptance still shows it.
        self.is_exim |= reply.starts_with("250 OK id=");
        Ok(reply)
    }

    /// Ends a transaction that was refused, and says whether the connection is fit for another.
    pub async fn reset(&mut self) -> bool {
        self.wire.begin_step(self.patience);
        !self.is_stuck_in_data && self.lettre.command("RSET\r\n").await.is_ok()
    }

    fn envelope(&self, from: &Address, to: &Address) -> Result<[String; 3], String> {
        // The content is not known yet when an envelope is announced, and declaring 8 bits for 7 does no harm.
        let body = if self.offers.eight_bit { " BODY=8BITMIME" } else { "" };
        let utf8 = match [from, to].into_iter().find(|address| !address.as_str().is_ascii()) {
            None => "",
            Some(_) if self.offers.utf8 => " SMTPUTF8",
            Some(address) => return Err(format!("lacks SMTPUTF8, which the address {address} needs")),
        };
        let (from, to) = (from.for_the_wire(), to.for_the_wire());
        Ok([format!("MAIL FROM:<{from}>{body}{utf8}\r\n"), format!("RCPT TO:<{to}>\r\n"), "DATA\r\n".to_owned()])
    }

    fn check_fit(&self, message: &[u8]) -> Result<(), Stop> {
        match self.offers.size {
            Some(limit) if message.len() > limit => Err(Stop::OverSize(limit)),
            _ if !self.offers.eight_bit && !message.is_ascii() => {
                Err(Stop::Unfit("lacks 8BITMIME, which the mail needs".to_owned()))
            }
            _ => Ok(()),
        }
    }

    /// Sends what has not been sent of the envelope, and reads every reply to it.
    async fn open_data(&mut self, envelope: [String; 3]) -> Result<(), Stop> {
        if !self.offers.pipelining {
            for (stage, command) in ENVELOPE.into_iter().zip(envelope) {
                self.write(stage, command.as_bytes()).await?;
                self.read_reply(stage).await?;
            }
            return Ok(());
        }
        if self.announced.take().is_none() {
            self.write(Stage::Sender, envelope.concat().as_bytes()).await?;
        }
        let mut refusal = None;
        for stage in ENVELOPE {
            match (self.read_reply(stage).await, refusal.is_some()) {
                (Err(stop @ Stop::Refused(..)), false) => refusal = Some(stop),
                (Err(lost), false) => return Err(lost),
                (Err(Stop::Lost(..)), true) => break,
                (Ok(_), true) => self.is_stuck_in_data = stage == Stage::Data,
                _ => {}
            }
        }
        refusal.map_or(Ok(()), Err)
    }

    async fn write(&mut self, stage: Stage, request: &[u8]) -> Result<(), Stop> {
        let lost = |error: std::io::Error| Stop::Lost(stage, error.to_string());
        self.wire.write_all(request).await.map_err(lost)?;
        self.wire.flush().await.map_err(lost)
    }

    async fn read_reply(&mut self, stage: Stage) -> Result<Reply, Stop> {
        match self.lettre.read_response().await {
            Ok(response) => match Reply::of(&response) {
                reply if reply.accepts(stage) => Ok(reply),
                reply => Err(Stop::Lost(stage, format!("the server is out of step, and said {reply}"))),
            },
            Err(error) => Err(Reply::of_error(&error)
                .map_or_else(|cause| Stop::Lost(stage, cause), |reply| Stop::Refused(stage, reply))),
        }
    }
}

/// The content as it goes over the wire, with its final dot. Every line end becomes CRLF, because some servers take
/// a dot after a bare CR or LF for the end of the mail.
fn stuffed(message: &[u8]) -> Vec<u8> {
    let mut wire = Vec::with_capacity(message.len() + message.len() / 64 + 512);
    let mut rest = message;
    while !rest.is_empty() {
        if rest[0] == b'.' {
            wire.push(b'.');
        }
        let (line, end) = rest.split_at(memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len()));
        wire.extend_from_slice(line);
        wire.extend_from_slice(b"\r\n");
        rest = end.strip_prefix(b"\r\n").or(end.get(1..)).unwrap_or_default();
    }
    wire.extend_from_slice(b".\r\n");
    wire
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_content_can_end_the_mail_early() {
        assert_eq!(stuffed(b"a\r\n.\r\n..b\r\n"), b"a\r\n..\r\n...b\r\n.\r\n");
        assert_eq!(stuffed(b".a\n.\nb\r.\rc"), b"..a\r\n..\r\nb\r\n..\r\nc\r\n.\r\n");
        assert_eq!(stuffed(b"a\r\nb\r\n"), b"a\r\nb\r\n.\r\n");
        assert_eq!(stuffed(b"a\n.\r\n"), b"a\r\n..\r\n.\r\n");
        assert_eq!(stuffed(b".a\r\n"), b"..a\r\n.\r\n");
        assert_eq!(stuffed(b"\na\r\n"), b"\r\na\r\n.\r\n");
        assert_eq!(stuffed(b"a\rb\r\n"), b"a\r\nb\r\n.\r\n");
        assert_eq!(stuffed(b""), b".\r\n");
    }
}
