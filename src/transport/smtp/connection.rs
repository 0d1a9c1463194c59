//! Opens an SMTP connection: greeting, EHLO, STARTTLS and login. No secret is sent before TLS is up, where the site
//! asks for TLS.

use std::time::Duration;

use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::AsyncSmtpConnection;
use lettre::transport::smtp::commands::{Auth, Ehlo, Starttls};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::response::Response;

use super::reply::{self, Reply};
use super::wire::Wire;
use crate::model::Address;
use crate::site::{Server, Tls};
use crate::transport::error::quote;
use crate::transport::logins::Pass;
use crate::transport::stream::Stream;
use crate::transport::{Error, Trouble};

const CHALLENGE: u16 = 334;
/// RFC 5321, section 4.5.3.1.4.
const LONGEST_COMMAND: usize = 512;

pub(super) struct Connection {
    pub lettre: AsyncSmtpConnection,
    pub wire: Wire,
    pub patience: Duration,
    pub offers: Offers,
    /// Whose envelope has been written, its replies still unread.
    pub announced: Option<Address>,
    /// The server opened DATA after it had refused the envelope. A final dot might deliver an empty mail.
    pub stranded: bool,
}

/// What the server says that it can do. lettre forgets PIPELINING and SIZE.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Offers {
    pub pipelining: bool,
    pub eight_bit: bool,
    pub utf8: bool,
    pub size: Option<usize>,
    mechanisms: Vec<String>,
}

impl Connection {
    pub async fn open(server: &Server, from: &Address, pass: Option<Pass>, patience: Duration) -> Result<Self, Error> {
        let name = if from.domain().is_ascii() { ClientId::Domain(from.domain().into()) } else { ClientId::default() };
        let wire = Wire::new(Stream::connect(server, patience).await?);
        let lettre = AsyncSmtpConnection::connect_with_transport(Box::new(wire.clone()), &name).await;
        let mut lettre = lettre.map_err(|error| failure("it turned us away", &error, Trouble::Refused))?;
        if server.tls == Tls::StartTls {
            if !lettre.can_starttls() {
                return Err(
                    Trouble::Tls.because("the server does not offer STARTTLS; try port 465 and tls = \"implicit\"")
                );
            }
            lettre.command(Starttls).await.map_err(|error| failure("it refused STARTTLS", &error, Trouble::Tls))?;
            wire.secure(server, patience).await?;
        }
        let hello = lettre.command(Ehlo::new(name)).await;
        let offers = Offers::read(&hello.map_err(|error| failure("it refused EHLO", &error, Trouble::Refused))?);
        let mut connection = Self { lettre, wire, patience, offers, announced: None, stranded: false };
        if let Some(pass) = pass {
            connection.log_in(pass).await?;
        }
        Ok(connection)
    }

    async fn log_in(&mut self, pass: Pass) -> Result<(), Error> {
        let usable: &[Mechanism] =
            if pass.is_token() { &[Mechanism::Xoauth2] } else { &[Mechanism::Plain, Mechanism::Login] };
        let Some(&mechanism) = usable.iter().find(|usable| self.offers.mechanisms.contains(&usable.to_string())) else {
            return Err(Trouble::Login.because(match &self.offers.mechanisms[..] {
                [] => "the server offers no login on this connection; turn on `tls`, or leave out `user`".to_owned(),
                offered => format!("the server offers only these ways to log in: {}", quote(&offered.join(", "), &[])),
            }));
        };
        self.wire.begin_step(self.patience);
        let credentials = Credentials::new(pass.user.clone(), pass.secret.clone());
        // A server may echo the command that it refuses.
        let mut secrets = vec![pass.secret];
        let answer = self.authenticate(mechanism, &credentials, &mut secrets).await;
        match answer {
            Ok(response) if response.has_code(235) => Ok(()),
            Ok(_) => Err(Trouble::Login.because("the server keeps asking for more than a user and a password")),
            Err(error) => {
                let error = failure(&format!("the login of {} was refused", pass.user), &error, Trouble::Login);
                let secrets: Vec<&str> = secrets.iter().map(String::as_str).collect();
                Err(Error { message: quote(&error.message, &secrets), ..error })
            }
        }
    }

    async fn authenticate(
        &mut self,
        mechanism: Mechanism,
        credentials: &Credentials,
        secrets: &mut Vec<String>,
    ) -> Result<Response, reply::LettreError> {
        let mut line = Auth::new(mechanism, credentials.clone(), None)?.to_string();
        // Microsoft's tokens are too long to go along with the command (RFC 4954, section 4).
        if line.len() > LONGEST_COMMAND {
            let command = format!("AUTH {mechanism}");
            self.lettre.command(format!("{command}\r\n")).await?;
            line = line.split_off(command.len() + 1);
        }
        let mut challenges = 0;
        loop {
            secrets.extend(line.split_whitespace().last().filter(|word| *word != "LOGIN").map(str::to_owned));
            let response = self.lettre.command(&line).await?;
            challenges += 1;
            if !response.has_code(CHALLENGE) || challenges > 2 {
                return Ok(response);
            }
            line = match mechanism {
                Mechanism::Login => Auth::new_from_response(mechanism, credentials.clone(), &response)?.to_string(),
                // XOAUTH2 refuses with a challenge, and gives its reason after an empty line.
                _ => "\r\n".to_owned(),
            };
        }
    }

    /// In the middle of an announced mail the only way to leave is to hang up.
    pub async fn quit(mut self) {
        if self.announced.is_none() {
            self.lettre.abort().await;
        }
    }
}

impl Offers {
    fn read(hello: &Response) -> Self {
        let mut offers = Self::default();
        for line in hello.message().skip(1).map(str::to_ascii_uppercase) {
            let mut words = line.split([' ', '=']);
            match words.next() {
                Some("PIPELINING") => offers.pipelining = true,
                Some("8BITMIME") => offers.eight_bit = true,
                Some("SMTPUTF8") => offers.utf8 = true,
                Some("SIZE") => offers.size = words.next().and_then(|size| size.parse().ok()).filter(|&size| size > 0),
                Some("AUTH") => offers.mechanisms.extend(words.map(str::to_owned)),
                _ => {}
            }
        }
        offers
    }
}

/// A permanent refusal is of the kind `permanent`.
fn failure(what: &str, error: &reply::LettreError, permanent: Trouble) -> Error {
    match Reply::of_error(error) {
        Ok(reply) => if reply.is_transient() { Trouble::Busy } else { permanent }.because(format!("{what}: {reply}")),
        Err(_) if error.is_response() => Trouble::Refused.because("its answer cannot be read as SMTP"),
        Err(cause) => Trouble::Unreachable.because(cause),
    }
}
