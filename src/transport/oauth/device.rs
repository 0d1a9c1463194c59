//! The device flow (RFC 8628): we show a code and ask until someone has typed it in.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, sleep};

use super::{Account, Grant, Prompt, seconds, usual_lifetime};
use crate::transport::{Error, Trouble};

const GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";
/// The interval where none is given, and what each `slow_down` adds to it.
const STEP: Duration = Duration::from_secs(5);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
struct Invitation {
    device_code: String,
    user_code: String,
    #[serde(alias = "verification_url")]
    verification_uri: String,
    #[serde(default = "usual_lifetime", deserialize_with = "seconds")]
    expires_in: Duration,
    #[serde(default = "step", deserialize_with = "seconds")]
    interval: Duration,
}

fn step() -> Duration {
    STEP
}

impl Account<'_> {
    pub(super) async fn authorise_device(&self, device_url: &str, prompt: impl Fn(Prompt)) -> Result<Grant, Error> {
        let invitation: Invitation = self.request(device_url, &[("scope", &self.oauth.scope)]).await?;
        prompt(Prompt::Device { url: invitation.verification_uri, code: invitation.user_code });
        let (end, mut interval) = (Instant::now() + invitation.expires_in, invitation.interval.max(SHORTEST_INTERVAL));
        let form = [("grant_type", GRANT), ("device_code", &invitation.device_code)];
        while Instant::now() < end {
            sleep(interval).await;
            match self.request(&self.oauth.token_url, &form).await {
                Err(denial) if denial.code == "authorization_pending" => {}
                Err(denial) if denial.code == "slow_down" || denial.error.is_temporary() => interval += STEP,
                other => return Ok(other?),
            }
        }
        Err(Trouble::Login.because("the code expired before anyone typed it in; run `routeslip login` again"))
    }
}
