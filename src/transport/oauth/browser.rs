//! The flow for installed programs (RFC 8252): a browser is redirected to us on loopback, and PKCE (RFC 7636) makes
//! the code that it brings useless to anyone else.

use std::net::Ipv4Addr;
use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use reqwest::Url;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::{Account, Grant, Prompt};
use crate::model::random_bytes;
use crate::transport::quote::quote;
use crate::transport::{Error, Trouble};

const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
const LONGEST_REQUEST: u64 = 64 * 1024;

impl Account<'_> {
    pub(super) async fn authorise_in_browser(&self, auth_url: &str, prompt: impl Fn(Prompt)) -> Result<Grant, Error> {
        let deaf = |error| Trouble::Local.because(format!("cannot listen on loopback: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(deaf)?;
        let port = listener.local_addr().map_err(deaf)?.port();
        let (redirect, state, verifier) = (format!("http://127.0.0.1:{port}/"), random(), random());
        let query = [
            ("response_type", "code"),
            ("client_id", &self.oauth.client_id),
            ("redirect_uri", &redirect),
            ("scope", &self.oauth.scope),
            ("state", &state),
            ("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes()))),
            ("code_challenge_method", "S256"),
            ("login_hint", self.user),
            // Google gives a refresh token only with these.
            ("access_type", "offline"),
            ("prompt", "consent"),
        ];
        let url = Url::parse_with_params(auth_url, query).map_err(|error| Trouble::Local.because(error))?;
        prompt(Prompt::Browser { url: url.into(), port });

        let late = |_| Trouble::Login.because("no browser came back in time; run `routeslip login` again");
        let code = timeout(LONGEST_WAIT, receive(&listener, &state)).await.map_err(late)??;
        let form = [
            ("grant_type", "authorization_code"),
            ("code", &code),
            ("redirect_uri", &redirect),
            ("code_verifier", &verifier),
        ];
        Ok(self.request(&self.oauth.token_url, &form).await?)
    }
}

/// Serves connections side by side, since browsers open spare ones and leave them silent.
async fn receive(listener: &TcpListener, state: &str) -> Result<String, Error> {
    let mut visits = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => {
                let (socket, _) = accepted.map_err(|error| Trouble::Local.because(error))?;
                visits.spawn(visit(socket, state.to_owned()));
            }
            Some(visited) = visits.join_next() => {
                if let Ok(Some(result)) = visited {
                    return result;
                }
            }
        }
    }
}

/// The code or the refusal that a request brings. Nothing if it is not the redirect that we wait for.
async fn visit(mut socket: TcpStream, state: String) -> Option<Result<String, Error>> {
    let mut lines = BufReader::new((&mut socket).take(LONGEST_REQUEST)).lines();
    let request = lines.next_line().await.ok()??;
    while !lines.next_line().await.ok()??.is_empty() {}
    let url = Url::parse(&format!("http://127.0.0.1{}", request.split(' ').nth(1)?)).ok()?;
    let value = |wanted: &str| url.query_pairs().find(|(name, _)| name == wanted).map(|(_, value)| value.into_owned());
    let refusal =
        || Trouble::Login.because(format!("the provider answered {}", quote(&value("error").unwrap_or_default(), &[])));
    let result = (value("state") == Some(state)).then(|| value("code").ok_or_else(refusal));
    let (status, text) = match result {
        Some(_) => ("200 OK", "routeslip has the answer. Close this window and go back to the terminal."),
        None => ("404 Not Found", "This is not the login that routeslip is waiting for."),
    };
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", text.len());
    socket.write_all(format!("{head}\r\n\r\n{text}").as_bytes()).await.ok();
    result
}

fn random() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<32>())
}
