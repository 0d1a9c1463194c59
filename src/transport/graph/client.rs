//! Requests to Microsoft Graph. The client brings a token, waits when it is told to, reads lists to their end, and
//! sends the token to no host but the one in the site's `url`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::{Method, RequestBuilder, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Refusal;
use super::throttle::Throttle;
use crate::model::{Json, Sha256};
use crate::site::{Credential, Graph, Login};
use crate::transport::stream::PATIENCE;
use crate::transport::web::{self, Answer};
use crate::transport::{Error, Logins, Trouble};

const LARGEST_JSON: usize = 32_000_000;
/// Even at Graph's smallest pages this is a million entries.
const MOST_PAGES: usize = 100_000;
const ATTEMPTS: u32 = 5;
/// A longer pause is left to the caller, who can meanwhile report it.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// The first pause where Graph names none. It doubles with each attempt.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'@').remove(b'=');

/// One application's, or one user's, way into Graph.
pub struct Client {
    graph: Graph,
    login: Login,
    logins: Logins,
    throttle: Arc<Throttle>,
    /// How long Graph may stay silent.
    pub patience: Duration,
}

/// One request. Its `target` is a path below the site's `url`, or a link that Graph gave us.
pub(super) struct Call<'a> {
    method: Method,
    target: &'a str,
    /// With its content type.
    body: Option<(&'static str, &'a [u8])>,
    page_size: Option<usize>,
    /// The answer is cut off after this many bytes.
    most_bytes: usize,
}

#[derive(Deserialize)]
struct Page<T> {
    value: Vec<T>,
    #[serde(rename = "@odata.nextLink")]
    next: Option<String>,
    #[serde(rename = "@odata.deltaLink")]
    delta: Option<String>,
}

impl<'a> Call<'a> {
    pub fn new(method: Method, target: &'a str) -> Self {
        Self { method, target, body: None, page_size: None, most_bytes: LARGEST_JSON }
    }

    pub fn post(target: &'a str, content_type: &'static str, body: &'a [u8]) -> Self {
        Self { body: Some((content_type, body)), ..Self::new(Method::POST, target) }
    }

    pub fn download(target: &'a str, most_bytes: usize) -> Self {
        Self { most_bytes, ..Self::new(Method::GET, target) }
    }
}

impl Client {
    pub fn new(graph: &Graph, logins: &Logins) -> Self {
        Self {
            login: Login { user: graph.user.clone(), credential: Credential::OAuth(graph.oauth.clone()) },
            throttle: logins.throttles().of(format!("{} {}", graph.url, graph.user.to_lowercase())),
            graph: graph.clone(),
            logins: logins.clone(),
            patience: PATIENCE,
        }
    }

    /// An id or an address as one segment of a path.
    pub fn segment(text: &str) -> String {
        utf8_percent_encode(text, ESCAPED).to_string()
    }

    /// `path` begins with a slash, and may have a query.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Refusal> {
        parse(&self.call(Call::new(Method::GET, path)).await?)
    }

    /// Reads a list, and hands each page to `take`. It succeeds only if it reached the end, and then returns the delta
    /// link if there is one. `page_size` is for mail; other lists take `$top` in `path`.
    pub async fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        page_size: Option<usize>,
        mut take: impl FnMut(Vec<T>),
    ) -> Result<Option<String>, Refusal> {
        let (mut target, mut visited) = (path.to_owned(), HashSet::new());
        while visited.len() < MOST_PAGES && visited.insert(Sha256::of(target.as_bytes())) {
            let page: Page<T> = parse(&self.call(Call { page_size, ..Call::new(Method::GET, &target) }).await?)?;
            // A delta link is checked now, so that one to another host is never stored.
            for link in page.next.iter().chain(&page.delta) {
                self.url_of(link)?;
            }
            take(page.value);
            match page.next {
                Some(next) => target = next,
                None => return Ok(page.delta),
            }
        }
        Err(Trouble::Refused.because("Microsoft Graph gave a list whose pages do not end").into())
    }

    /// The path of something in the user's mailbox. It never begins with `/me`, which an application's token lacks,
    /// and which for a shared mailbox would be the person who signed in.
    pub(super) fn in_mailbox(&self, rest: &str) -> String {
        format!("/users/{}/{rest}", Self::segment(&self.graph.user))
    }

    pub(super) fn of_message(&self, id: &str, rest: &str) -> String {
        self.in_mailbox(&format!("messages/{}{rest}", Self::segment(id)))
    }

    pub(super) async fn post_json(&self, path: &str, body: &Json) -> Result<Answer, Refusal> {
        self.call(Call::post(path, "application/json", body.to_string().as_bytes())).await
    }

    /// Gets a token, to learn whether that works.
    pub(super) async fn log_in(&self) -> Result<(), Error> {
        self.logins.pass(&self.login, None).await.map(drop)
    }

    /// Makes a request, and once more with a new token if the first is refused. Any answer but a success is an error.
    pub(super) async fn call(&self, call: Call<'_>) -> Result<Answer, Refusal> {
        let url = self.url_of(call.target)?;
        let mut prefer = String::from("IdType=\"ImmutableId\"");
        prefer.extend(call.page_size.map(|size| format!(", odata.maxpagesize={size}")));
        let mut refused = None;
        loop {
            let token = self.logins.pass(&self.login, refused.clone()).await?.secret;
            let request = self.request(call.method.clone(), url.as_str()).await?;
            let mut request = request.bearer_auth(&token).header("Prefer", &prefer);
            if let Some((content_type, body)) = call.body {
                request = request.header("Content-Type", content_type).header("Content-Length", body.len());
                request = request.body(body.to_vec());
            }
            match self.exchange(request, &call, &token).await {
                Err(refusal) if refusal.status == Some(401) && refused.is_none() => refused = Some(token),
                other => return other,
            }
        }
    }

    /// Puts a piece of a file to an upload session. That is on another host, and its URL is its only credential.
    pub(super) async fn upload(&self, url: &str, range: &str, piece: &[u8]) -> Result<Answer, Refusal> {
        let is_private = |url: Url| url.scheme() == "https" || (self.is_local() && web::is_loopback(&url));
        if !Url::parse(url).is_ok_and(is_private) {
            return Err(Trouble::Refused.because("Microsoft Graph named a place for uploads that is not https").into());
        }
        let request = self.request(Method::PUT, url).await?.header("Content-Type", "application/octet-stream");
        let request = request.header("Content-Range", range).body(piece.to_vec());
        self.exchange(request, &Call::new(Method::PUT, url), url).await
    }

    pub(super) fn may_follow(&self, link: &str) -> bool {
        self.url_of(link).is_ok()
    }

    fn is_local(&self) -> bool {
        Url::parse(&self.graph.url).is_ok_and(|url| web::is_loopback(&url))
    }

    fn url_of(&self, target: &str) -> Result<Url, Error> {
        let base = &self.graph.url;
        let url = if target.starts_with('/') { Url::parse(&format!("{base}{target}")) } else { Url::parse(target) };
        let is_ours = |url: &Url| Url::parse(base).is_ok_and(|base| base.origin() == url.origin());
        let elsewhere = || format!("Microsoft Graph gave a link that leads away from {base}; it is not followed");
        url.ok().filter(is_ours).ok_or_else(|| Trouble::Refused.because(elsewhere()))
    }

    async fn request(&self, method: Method, url: &str) -> Result<RequestBuilder, Error> {
        self.logins.web().request(method, url, self.graph.ca_file.as_deref()).await
    }

    /// Repeats a request that was throttled, since Graph has then done nothing. After any other temporary failure it
    /// may have, so only a request that reads is repeated.
    async fn exchange(&self, request: RequestBuilder, call: &Call<'_>, secret: &str) -> Result<Answer, Refusal> {
        let only_reads = call.method == Method::GET;
        let patience = if only_reads { self.patience } else { self.patience * 4 };
        let mut attempt = 0;
        loop {
            let _permit = self.throttle.permit(LONGEST_PAUSE).await.map_err(throttled)?;
            let copy = request.try_clone().ok_or_else(|| Trouble::Login.because("the token is not fit for HTTP"))?;
            let answer = match web::download(copy, patience, call.most_bytes).await {
                // A connection that was kept open may have been dropped meanwhile.
                Err(_) if only_reads && attempt == 0 => {
                    attempt += 1;
                    continue;
                }
                answer => answer.map_err(|error| error.at("Microsoft Graph"))?,
            };
            if answer.status.is_success() {
                return Ok(answer);
            }
            let refusal = Refusal::of(&answer, secret);
            let is_throttled = answer.status == 429;
            let may_repeat = is_throttled || (only_reads && matches!(answer.status.as_u16(), 502..=504));
            if may_repeat || (answer.is_temporary() && answer.retry_after.is_some()) {
                self.throttle.pause(answer.retry_after.unwrap_or(FIRST_PAUSE * 2u32.pow(attempt)));
            }
            attempt += 1;
            if !may_repeat || attempt == ATTEMPTS || answer.retry_after > Some(LONGEST_PAUSE) {
                return Err(refusal);
            }
        }
    }
}

fn throttled(rest: Duration) -> Error {
    let message = format!("Microsoft Graph has asked us to wait for {} s more", rest.as_secs());
    Error { back_off: Some(rest), ..Trouble::Busy.because(message) }
}

/// The parser's error is not quoted, since it may repeat what the answer holds.
pub(super) fn parse<T: DeserializeOwned>(answer: &Answer) -> Result<T, Refusal> {
    let unreadable = |_| Trouble::Refused.because("Microsoft Graph's answer is not the JSON that was asked for").into();
    serde_json::from_slice(&answer.body).map_err(unreadable)
}
