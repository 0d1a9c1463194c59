//! Decides what follows from an input. Touches no socket, database or clock.

mod json;

pub use json::{item_json, job_input};

use crate::model::{Input, Need, Plan, Snapshot, Timestamp, Verdict};
use crate::site::Site;

/// What follows from one input.
#[derive(Clone, Debug)]
pub struct Decision {
    pub verdict: Verdict,
    pub plan: Plan,
}

/// Rows that must be loaded before the input can be decided.
#[derive(Clone, Debug)]
pub struct Missing(pub Vec<Need>);

pub fn needs(_site: &Site, _snapshot: &Snapshot, _inputs: &[Input]) -> Vec<Need> {
    todo!()
}

pub fn decide(_site: &Site, _snapshot: &mut Snapshot, _input: &Input, _now: Timestamp) -> Result<Decision, Missing> {
    todo!()
}
