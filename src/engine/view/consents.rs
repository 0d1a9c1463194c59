//! The consents that an item has gathered on its way, and whether they still stand.

use std::collections::HashMap;

use super::{Case, View};
use crate::model::*;

/// Whether the remark is an answer with the first choice of its state.
pub fn is_consent(case: &Case, remark: &Remark) -> bool {
    let (Some(choice), Some(workflow)) = (&remark.choice, &case.workflow) else { return false };
    // Storage format 1 did not keep the state of an answer.
    let is_its_state = |name: &String| remark.state.as_ref().is_none_or(|state| state == name);
    let mut asks = workflow.states.iter().filter(|(name, _)| is_its_state(name)).flat_map(|(_, state)| &state.ask);
    asks.any(|ask| ask.choices.first() == Some(choice))
}

/// Whether the last answer to the item was a consent, to `revision` or a later one.
pub fn ends_in_consent(case: &Case, revision: u32) -> bool {
    let last = case.item.progress.remarks.iter().rfind(|remark| remark.choice.is_some());
    last.is_some_and(|remark| remark.revision >= revision && is_consent(case, remark))
}

/// What approvers consented to in other states than the item's. Of each state only the latest ask counts.
fn in_other_states<'c>(view: &View, case: &'c Case) -> Vec<&'c Remark> {
    let item = &case.item;
    let answers = || item.answers().filter(|answer| answer.state.as_ref() != Some(&item.state));
    let latest_ask: HashMap<_, _> = answers().filter_map(|remark| Some((remark.state.as_ref()?, remark.ask))).collect();
    let is_latest = |remark: &Remark| match &remark.state {
        Some(state) => latest_ask[state] == remark.ask,
        None => remark.ask != item.progress.ask.as_ref().map(|ask| ask.number),
    };
    let counts = |remark: &&Remark| is_latest(remark) && is_consent(case, remark);
    answers().filter(counts).filter(|remark| !view.people.submitted(&remark.by, item)).collect()
}

/// Who consented in another state, to what the submitter has not changed since.
pub fn standing<'c>(view: &View, case: &'c Case) -> Vec<&'c Address> {
    let stands = |remark: &&Remark| remark.revision >= case.item.progress.submitter_revision;
    in_other_states(view, case).into_iter().filter(stands).map(|remark| &remark.by).collect()
}

/// Who consented in another state, and has not seen what the submitter has changed since.
pub fn lapsed<'c>(view: &View, case: &'c Case) -> Vec<&'c Address> {
    let changed_at = case.item.progress.submitter_revision;
    if changed_at == 0 {
        return Vec::new();
    }
    let has_lapsed = |remark: &&Remark| remark.revision < changed_at;
    in_other_states(view, case).into_iter().filter(has_lapsed).map(|remark| &remark.by).collect()
}

/// The people, by their identity, whom the item's state leaves out because it has `distinct`.
pub fn left_out(view: &View, case: &Case) -> Vec<Address> {
    if !case.ask_spec().is_some_and(|spec| spec.distinct) {
        return Vec::new();
    }
    standing(view, case).into_iter().map(|person| view.people.identity(person)).collect()
}
