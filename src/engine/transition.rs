//! Raises events. This is the only file that changes an item's state.

use std::sync::Arc;

use super::case::Case;
use super::rules::Search;
use super::turn::{Failure, Step, Stop, Turn, fail, refuse};
use crate::model::*;
use crate::script::Effect;
use crate::site::{Rule, Workflow};

impl Turn<'_> {
    /// Raises an event and tells whether it went through. If a script fails, nothing of it happens and the item is
    /// marked. A refusal is passed on to the caller, who knows whom to tell.
    pub(super) fn raise(&mut self, case: &mut Case, event: Event) -> Step<bool> {
        let failed = || Failed::Event(Box::new(event.clone()));
        self.guarded(case, &event, failed, |turn, case| turn.dispatch(case, &event))
    }

    /// Raises an event that no person is waiting on, so a refusal is only recorded.
    pub(super) fn raise_unattended(&mut self, case: &mut Case, event: Event) -> Step {
        let name = event.name.clone();
        let raised = self.raise(case, event);
        self.record_refusal(case, &name, raised)
    }

    pub(super) fn record_refusal<T>(&mut self, case: &mut Case, what: &str, result: Step<T>) -> Step {
        match result {
            Err(Stop::Refused(reason)) => self.note(case, entries::REFUSED, None, format!("{what}: {reason}")),
            other => drop(other?),
        }
        Ok(())
    }

    /// Applies the first rule that matches, or else the event's default. The caller takes back what stops halfway.
    pub(super) fn dispatch(&mut self, case: &mut Case, event: &Event) -> Step {
        let Some(workflow) = case.rules()? else { return self.apply_default(case, event, Vec::new()) };
        let mut search = Search::new(&workflow);
        match search.next_match(self, case, event)? {
            Some((place, rule)) => {
                let applied = self.apply_rule(case, event, place, rule, search.tried.clone());
                applied.map_err(|stop| search.blame(stop, place))
            }
            None => self.apply_default(case, event, search.tried),
        }
    }

    fn apply_rule(&mut self, case: &mut Case, event: &Event, place: u32, rule: &Rule, tried: Vec<Tried>) -> Step {
        self.begin_rule(case, place);
        if let Some(to) = &rule.to {
            return self.transition(case, event, to, Some((place, rule)), tried);
        }
        let effects = self.run_action(case, event, rule)?;
        if !effects.is_empty() || self.is_worth_recording(case, event) {
            self.record(case, event.clone(), Facts { tried, ..Facts::default() });
        }
        self.apply_effects(case, event, effects, Some(place))
    }

    fn apply_default(&mut self, case: &mut Case, event: &Event, tried: Vec<Tried>) -> Step {
        let (id, state, name) = (case.id(), case.item.state.clone(), event.name.as_str());
        let is_choice = case.item.progress.ask.as_ref().is_some_and(|ask| ask.choices.contains(&event.name));
        let unhandled = |what: String| {
            let message = format!("{what}, and no rule for `{name}` matches in the state {state}");
            Err(Stop::Failed(Failure { message, tried: tried.clone(), runaway: false }))
        };
        match name {
            events::CREATE if case.workflow.is_some() => refuse("No rule of this folder accepts the request as it is."),
            events::CHANGE | events::CANCEL if !case.item.open => {
                refuse(format!("#{id} is closed ({state}), so it can no longer be changed or withdrawn."))
            }
            events::CANCEL => self.transition(case, event, CANCELLED_STATE, None, tried),
            events::EXPIRE => unhandled("nobody answered in time".to_owned()),
            events::BOUNCE => unhandled(event.comment.clone()),
            events::FAILED => {
                unhandled(format!("the job {} failed: {}", event.job.as_deref().unwrap_or(""), event.comment))
            }
            _ if is_choice => unhandled(format!("the answer is {name}")),
            _ => {
                if self.is_worth_recording(case, event) {
                    let to = (name == events::CREATE).then_some(state);
                    self.record(case, event.clone(), Facts { to, tried, ..Facts::default() });
                }
                Ok(())
            }
        }
    }

    fn is_worth_recording(&self, case: &Case, event: &Event) -> bool {
        let changes = [events::CREATE, events::CHANGE, events::DELETE].contains(&event.name.as_str());
        changes || !event.answers.is_empty() || self.audits_all(case)
    }

    /// Leaves the state, runs the rule's action and enters `to`.
    pub(super) fn transition(
        &mut self,
        case: &mut Case,
        event: &Event,
        to: &str,
        rule: Option<(u32, &Rule)>,
        tried: Vec<Tried>,
    ) -> Step {
        case.step_deeper()?;
        self.record(case, event.clone(), Facts { to: Some(to.to_owned()), tried, ..Facts::default() });
        let workflow = case.rules()?;
        if event.name != events::CREATE {
            self.run_hooks(case, workflow.as_deref(), events::EXIT, event)?;
        }
        if let Some((place, rule)) = rule {
            let effects = self.run_action(case, event, rule)?;
            self.apply_effects(case, event, effects, Some(place))?;
        }
        self.end_ask(case);
        self.clear_error_of_state(case);
        self.put_in_state(case, to);
        case.item.open = true;
        case.item.auto_due = true;
        case.owed.outcome = None;
        match self.run_hooks(case, workflow.as_deref(), events::ENTER, event)? {
            Some(onward) => self.transition(case, &as_hook(event, events::ENTER), &onward, None, Vec::new()),
            None => self.arrive(case, event),
        }
    }

    /// Names the state anew, without any rule running.
    pub(super) fn put_in_state(&mut self, case: &mut Case, state: &str) {
        state.clone_into(&mut case.item.state);
        case.owed.news_for_parent = true;
    }

    /// Closes the item or opens the ask, as its state says.
    pub(super) fn arrive(&mut self, case: &mut Case, event: &Event) -> Step {
        let state = case.workflow.as_ref().and_then(|workflow| workflow.states.get(&case.item.state));
        if state.map_or(case.item.state == CANCELLED_STATE, |state| state.is_final) {
            self.close(case);
            case.owed.outcome = Some(Arc::new(event.clone()));
            return Ok(());
        }
        self.open_ask(case, event)
    }

    pub(super) fn close(&mut self, case: &mut Case) {
        self.end_ask(case);
        case.item.open = false;
        case.owed.news_for_parent = true;
    }

    /// Runs every matching `exit` or `enter` rule, and gives the state to which the first with a `to` leads.
    fn run_hooks(
        &mut self,
        case: &mut Case,
        workflow: Option<&Workflow>,
        hook: &str,
        cause: &Event,
    ) -> Step<Option<String>> {
        let Some(workflow) = workflow.filter(|workflow| workflow.rules.iter().any(|rule| rule.on == hook)) else {
            return Ok(None);
        };
        let (event, mut search, mut onward, mut acted) = (as_hook(cause, hook), Search::new(workflow), None, false);
        while let Some((place, rule)) = search.next_match(self, case, &event)? {
            self.begin_rule(case, place);
            let ran = self.run_action(case, &event, rule).and_then(|effects| {
                acted |= !effects.is_empty();
                self.apply_effects(case, &event, effects, Some(place))
            });
            ran.map_err(|stop| search.blame(stop, place))?;
            onward = onward.or_else(|| rule.to.clone());
        }
        let concerned = search.tried.iter().any(|tried| tried.result != Trial::OtherState);
        if acted || onward.is_some() || (concerned && self.audits_all(case)) {
            self.record(case, Event::named(hook), Facts { tried: search.tried, ..Facts::default() });
        }
        match onward {
            Some(_) if hook == events::EXIT => fail("an `exit` rule cannot have a `to`"),
            onward => Ok(onward),
        }
    }

    fn begin_rule(&mut self, case: &Case, place: u32) {
        self.begun.push((case.id(), place));
        self.matched.extend(case.item.definition.map(|definition| (definition, place)));
    }

    fn run_action(&self, case: &Case, event: &Event, rule: &Rule) -> Step<Vec<Effect>> {
        let Some(action) = &rule.action else { return Ok(Vec::new()) };
        self.session(case, event, false)?.run(action).map_err(Stop::failed)
    }
}

/// An `enter` or `exit` rule still sees who caused the transition, and what they said.
fn as_hook(cause: &Event, hook: &str) -> Event {
    Event { name: hook.to_owned(), ..cause.clone() }
}
