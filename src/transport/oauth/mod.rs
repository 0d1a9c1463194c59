//! OAuth 2.0 for mailboxes. A service gets its tokens with its own secret. For a user, a person first authorises us
//! once, and the refresh token that this yields is stored.

mod browser;
mod device;
mod service_account;

use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::logins::reveal;
use super::quote::quote;
use super::stream::PATIENCE;
use super::web::{self, Web};
use super::{Error, Trouble};
use crate::model::{Json, Timestamp};
use crate::site::{OAuth, OAuthFlow};

const USUAL_LIFETIME: u64 = 3600;
const LONGEST_LIFETIME: u64 = 24 * 3600;
/// The fields of our requests that an error must never show.
const SECRET_FIELDS: [&str; 5] = ["client_secret", "refresh_token", "assertion", "code", "device_code"];

/// Where refresh tokens are kept, by an account's name.
pub trait TokenStore: Send + Sync {
    fn load<'a>(&'a self, account: &'a str) -> BoxFuture<'a, Result<Option<String>, String>>;
    fn save<'a>(&'a self, account: &'a str, refresh_token: &'a str) -> BoxFuture<'a, Result<(), String>>;
}

/// One user at one provider.
pub struct Account<'a> {
    pub(super) user: &'a str,
    pub(super) oauth: &'a OAuth,
    pub(super) web: &'a Web,
    pub(super) store: &'a dyn TokenStore,
}

/// What a person has to do to authorise us.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// Open the address on any device, and type in the code.
    Device { url: String, code: String },
    /// Open the address in a browser, which then calls this port on loopback.
    Browser { url: String, port: u16 },
}

/// What a token endpoint grants.
#[derive(Deserialize)]
pub(super) struct Grant {
    pub access_token: String,
    pub refresh_token: Option<String>,
    #[serde(rename = "expires_in", default = "usual_lifetime", deserialize_with = "seconds")]
    pub lifetime: Duration,
}

/// A request that failed, with the error code of RFC 6749 if the provider gave one.
struct Denial {
    code: String,
    error: Error,
}

impl Account<'_> {
    /// Has a person authorise us, where the flow needs that, and stores the refresh token. It says whether it did;
    /// otherwise it has shown that the service's own secret gets a token.
    pub async fn authorise(&self, prompt: impl Fn(Prompt)) -> Result<bool, Error> {
        let grant = match &self.oauth.flow {
            OAuthFlow::Device { device_url } => self.authorise_device(device_url, prompt).await?,
            OAuthFlow::Loopback { auth_url } => self.authorise_in_browser(auth_url, prompt).await?,
            _ => return self.renew(None).await.map(|_| false),
        };
        let missing =
            || Trouble::Login.because("the provider gave no refresh token; the scope may lack offline_access");
        self.save(&grant.refresh_token.ok_or_else(missing)?).await.map(|()| true)
    }

    /// The same for IMAP and SMTP, so that one authorisation serves both.
    pub fn name(&self) -> String {
        format!("{} {} {}", self.user.to_lowercase(), self.oauth.client_id, self.oauth.token_url)
    }

    pub(super) async fn save(&self, refresh_token: &str) -> Result<(), Error> {
        let unsaved =
            |error| Trouble::Busy.because(format!("cannot store the refresh token of {}: {error}", self.user));
        self.store.save(&self.name(), refresh_token).await.map_err(unsaved)
    }

    /// Gets a new access token. `newest` is a refresh token that the store does not have yet.
    pub(super) async fn renew(&self, newest: Option<String>) -> Result<Grant, Error> {
        let OAuth { flow, token_url, scope, .. } = self.oauth;
        Ok(match flow {
            OAuthFlow::ClientCredentials => {
                self.request(token_url, &[("grant_type", "client_credentials"), ("scope", scope)]).await?
            }
            OAuthFlow::ServiceAccount { key } => {
                let assertion =
                    service_account::assertion(&reveal(key).await?, self.user, self.oauth, Timestamp::now())?;
                self.request(token_url, &[("grant_type", service_account::GRANT), ("assertion", &assertion)]).await?
            }
            OAuthFlow::Device { .. } | OAuthFlow::Loopback { .. } => self.refresh(newest).await?,
        })
    }

    async fn refresh(&self, newest: Option<String>) -> Result<Grant, Error> {
        let mut token = match newest {
            Some(token) => token,
            None => self.stored().await?,
        };
        loop {
            let form = [("grant_type", "refresh_token"), ("refresh_token", &token)];
            let denial = match self.request(&self.oauth.token_url, &form).await {
                Err(denial) if denial.code == "invalid_grant" => denial,
                other => return Ok(other?),
            };
            // Another node may have rotated it, or someone may have logged in anew.
            let stored = self.stored().await?;
            if stored == token {
                return Err(Trouble::Login.because(format!("{}; run `routeslip login` again", denial.error)));
            }
            token = stored;
        }
    }

    async fn stored(&self) -> Result<String, Error> {
        let unread = |error| Trouble::Busy.because(format!("cannot read the refresh token of {}: {error}", self.user));
        let never = || Trouble::Login.because(format!("{} is not authorised yet; run `routeslip login`", self.user));
        self.store.load(&self.name()).await.map_err(unread)?.ok_or_else(never)
    }

    /// Posts a form in the client's name.
    async fn request<T: DeserializeOwned>(&self, url: &str, fields: &[(&str, &str)]) -> Result<T, Denial> {
        let client_secret = match &self.oauth.client_secret {
            Some(secret) => reveal(secret).await?,
            None => String::new(),
        };
        let client = [("client_id", self.oauth.client_id.as_str()), ("client_secret", &client_secret)];
        let form: Vec<_> = fields.iter().copied().chain(client).filter(|(_, value)| !value.is_empty()).collect();
        let place = format!("OAuth for {}", self.user);
        let request = self.web.post(url, None).await?.header("Accept", "application/json").form(&form);
        let answer = web::send(request, PATIENCE, Timestamp::now()).await.map_err(|error| error.at(&place))?;
        // Neither the body nor a parse error is ever quoted whole, since they may hold tokens.
        if answer.status.is_success()
            && let Ok(granted) = serde_json::from_slice(&answer.body)
        {
            return Ok(granted);
        }
        let body: Json = serde_json::from_slice(&answer.body).unwrap_or_default();
        let [code, description] = ["error", "error_description"].map(|key| body[key].as_str().unwrap_or_default());
        let secrets: Vec<_> =
            form.iter().filter(|(name, _)| SECRET_FIELDS.contains(name)).map(|&(_, value)| value).collect();
        let said = match code {
            "" => format!("HTTP {} and no token", answer.status),
            code => quote(&format!("{code} {description}"), &secrets),
        };
        let trouble = if answer.is_temporary() { Trouble::Busy } else { Trouble::Login };
        let error =
            Error { trouble, message: format!("{place}: the provider answered {said}"), back_off: answer.retry_after };
        Err(Denial { code: code.to_owned(), error })
    }
}

impl From<Error> for Denial {
    fn from(error: Error) -> Self {
        Self { code: String::new(), error }
    }
}

impl From<Denial> for Error {
    fn from(denial: Denial) -> Self {
        denial.error
    }
}

fn usual_lifetime() -> Duration {
    Duration::from_secs(USUAL_LIFETIME)
}

/// Some providers write numbers as strings.
fn seconds<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let value = Json::deserialize(deserializer)?;
    let seconds = value.as_u64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(USUAL_LIFETIME);
    Ok(Duration::from_secs(seconds.min(LONGEST_LIFETIME)))
}
