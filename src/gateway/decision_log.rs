//! A line in the log for each answer that counts and each change of state, once it is committed. A line has only
//! numbers and the site's own names: no address, subject, field or comment.

use std::collections::HashMap;

use tracing::Level;

use crate::model::{Facts, Plan, entries};

/// The target of these lines, by which they are turned on and off.
pub const DECISIONS: &str = "routeslip::decisions";

/// Call it once the plan is committed.
pub fn log_decisions(plan: &Plan) {
    if plan.history.is_empty() || !tracing::enabled!(target: DECISIONS, Level::INFO) {
        return;
    }
    let folders: HashMap<_, _> = plan.items.iter().map(|item| (item.id, &item.folder)).collect();
    for entry in &plan.history {
        let Facts { choice, from, to, mail, proof, .. } = entry.read_facts().unwrap_or_default();
        if to.is_some() || entry.event == entries::ANSWER {
            let (item, folder, event) = (entry.item.0, folders.get(&entry.item), &entry.event);
            let mail = mail.map(|mail| mail.0);
            tracing::info!(target: DECISIONS, item, folder, event, choice, from, to, mail, proof, "decision");
        }
    }
}
