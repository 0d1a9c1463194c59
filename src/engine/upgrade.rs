//! Moves a running item to the current definition of its workflow.

use super::case::Case;
use super::turn::{Step, Turn, refuse};
use crate::model::*;

impl Turn<'_> {
    pub(super) fn upgrade(&mut self, id: ItemId, states: &[(String, String)], by: Option<&Address>) -> Step<Verdict> {
        let mut case = self.open(id)?;
        let old = case.clone();
        if old.workflow.as_ref().is_some_and(|workflow| workflow.definition.adhoc) || !old.item.open {
            return Ok(Verdict::Ignored("it is closed, or brought its own workflow"));
        }
        let name = old.item.workflow.clone().unwrap_or_default();
        let Some(workflow) = self.site.workflows.get(&name) else {
            return refuse(format!("#{id} has no workflow that the site still has."));
        };
        let from = old.item.state.clone();
        let to = states.iter().find(|(old, _)| *old == from).map_or(&from, |(_, new)| new);
        if old.item.definition == Some(workflow.definition.hash) && *to == from {
            return Ok(Verdict::Ignored("it already has the current definition"));
        } else if !workflow.states.contains_key(to) && to != NEW_STATE {
            let known = join(workflow.states.keys());
            return refuse(format!(
                "#{id} would be in the state {to}, which {name} does not have. Map {from} to one of: {known}."
            ));
        }
        self.pin(&mut case, workflow.clone());
        self.retype_fields(&mut case, &old)?;
        self.record(
            &mut case,
            Event::by(entries::UPGRADE, by.cloned()),
            Facts { to: Some(to.clone()), ..Facts::default() },
        );
        self.put_in_state(&mut case, to);

        if self.is_same_ask(&old, &case)? {
            let clocks = |case: &Case| case.ask_spec().map(|spec| (spec.remind, spec.expires));
            let running = case.item.open_ask().filter(|ask| ask.quiet_until.is_none());
            if let Some(opened) = running.map(|ask| ask.opened).filter(|_| clocks(&old) != clocks(&case)) {
                self.start_ask_clocks(&mut case, opened);
            }
        } else {
            self.end_ask(&mut case);
            // A new ask takes the place of whatever went wrong with the old one.
            if old.ask_spec().is_some() || *to != from {
                self.clear_error_of_state(&mut case);
            }
            self.arrive(&mut case, &Event::by(entries::UPGRADE, by.cloned()))?;
        }
        self.settle(case)?;
        Ok(Verdict::Done(Some(id)))
    }

    /// Reads a field anew where its type has changed.
    fn retype_fields(&self, case: &mut Case, old: &Case) -> Step {
        let kind_was =
            |spec: &FieldSpec| old.field_specs().iter().find(|old| old.name == spec.name).map(|old| old.kind);
        let changed = case.field_specs().iter().filter(|spec| kind_was(spec) != Some(spec.kind));
        let values: Vec<_> = changed
            .filter_map(|spec| Some((spec.name.clone(), old.item.fields.get(&spec.name)?.to_string())))
            .collect();
        // What was only text is as ambiguous as it was when it was typed.
        let typed = self.typed_fields(case.workflow.as_deref(), &values, None)?;
        case.item.fields.extend(typed);
        Ok(())
    }

    /// Whether both definitions would put the same question to the same people today.
    fn is_same_ask(&self, old: &Case, new: &Case) -> Step<bool> {
        let (Some(was), Some(is), Some(_)) = (old.ask_spec(), new.ask_spec(), &old.item.progress.ask) else {
            return Ok(false);
        };
        let event = Event::named(entries::UPGRADE);
        Ok(was.choices == is.choices && self.groups(old, was, &event)? == self.groups(new, is, &event)?)
    }
}
