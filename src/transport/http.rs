//! Posts a job to a URL.

use std::time::Duration;

use crate::model::{Json, Outcome, Timestamp};
use crate::site::HttpSpec;

/// Keeps connections between calls. Nothing is loaded before the first.
#[derive(Default)]
pub struct Caller {}

impl Caller {
    /// One attempt. The Idempotency-Key is `input.idempotency_key`.
    pub async fn post(&self, _spec: &HttpSpec, _input: &Json, _limit: Duration, _now: Timestamp) -> Outcome {
        todo!()
    }
}
