//! A gateway is healthy while every mailbox has had a good poll of late.

use std::time::Duration;

use super::node::Node;
use crate::model::{Timestamp, later};

/// How many polls in a row a mailbox may miss.
const MISSED_POLLS: u32 = 5;

/// Whether a mailbox that is polled this often has stalled, if nothing has gone well since `last_poll`.
pub fn has_stalled(poll: Duration, last_poll: Option<Timestamp>, now: Timestamp) -> bool {
    last_poll.is_none_or(|at| later(at, poll.saturating_mul(MISSED_POLLS)) < now)
}

impl Node {
    /// What is wrong, a line each. The port may be open to many, so the causes stay in the log.
    pub async fn troubles(&self) -> Vec<String> {
        let (site, now) = (self.gateway.site(), self.gateway.now());
        let (Ok(sources), None) = (self.gateway.store().sources().await, self.outage.current()) else {
            return vec!["the database cannot be written".into()];
        };
        let mut troubles = Vec::new();
        for (name, incoming) in &site.incoming {
            match sources.iter().find(|source| source.name == *name).and_then(|source| source.last_poll) {
                last_poll if !has_stalled(incoming.poll, last_poll, now) => {}
                Some(at) => troubles.push(format!("`{name}` has not been read since {}", site.calendar.spell(at))),
                None => troubles.push(format!("`{name}` has never been read")),
            }
        }
        troubles
    }
}
