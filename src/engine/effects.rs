//! Carries out what a script asked for.

use super::case::Case;
use super::jobs::Queuer;
use super::turn::{Step, Stop, Turn, fail, refuse};
use crate::model::*;
use crate::script::Effect;

impl Turn<'_> {
    /// `rule` is the one whose `undo` answers for the jobs.
    pub(super) fn apply_effects(
        &mut self,
        case: &mut Case,
        event: &Event,
        effects: Vec<Effect>,
        rule: Option<u32>,
    ) -> Step {
        let spawned = effects.iter().filter(|effect| matches!(effect, Effect::Jobs(_) | Effect::Start { .. })).count();
        // A chain that branches goes deeper faster, or it would grow to billions before it met the limit.
        let depth = case.depth + 1 + 3 * spawned.next_power_of_two().ilog2();
        for effect in effects {
            if let Effect::Refuse(reason) = effect {
                return refuse(reason);
            }
            self.apply_effect(case, event, effect, rule, depth).map_err(Stop::into_failure)?;
        }
        Ok(())
    }

    fn apply_effect(&mut self, case: &mut Case, event: &Event, effect: Effect, rule: Option<u32>, depth: u32) -> Step {
        match effect {
            Effect::Set { field, value } => self.set_by_script(case, field, value),
            Effect::SetDeadline(at) => (case.item.deadline, case.item.progress.overdue) = (at, false),
            Effect::Reassign { from, to } => {
                let (from, to) = (self.resolve_names(case, &[from])?, self.resolve_names(case, &[to])?);
                let ([from], [to]) = (from.as_slice(), to.as_slice()) else {
                    return fail("reassign() needs exactly one person on each side");
                };
                self.reassign(case, from, to, None)?;
            }
            Effect::Notify { who, template, data } => {
                let recipients = self.resolve_names(case, &who)?;
                self.notify(case, recipients, &template, event, data)?;
            }
            Effect::Digest { name, who, data } => {
                let recipients = self.resolve_names(case, &who)?;
                self.add_news(Some(case), &name, (!who.is_empty()).then_some(recipients), News::Data(data))?;
            }
            Effect::Jobs(steps) => {
                Case { depth, ..case.clone() }.step_deeper()?;
                let privileged = case.workflow.as_ref().is_some_and(|workflow| workflow.privileged);
                let rule = case.item.definition.zip(rule);
                self.queue_jobs(&Queuer { item: Some(&case.item), privileged, rule, depth }, steps, None)?;
            }
            Effect::MoveFiles { files, to } => {
                _ = self.move_files(case, files.as_deref(), &to, event.by.as_ref(), rule)?
            }
            Effect::Start { folder, subject, fields, files, text, submitter } => {
                let start = super::create::Start { folder, subject, fields, files, text, submitter };
                self.start_child(case, start, depth)?;
            }
            Effect::Note(text) => self.note(case, entries::NOTE, None, text),
            Effect::Refuse(reason) => return refuse(reason),
        }
        Ok(())
    }

    /// It raises no `change`. But where people could have set the field, their answers were about its old value and
    /// lapse; a field that only scripts set is the workflow's own bookkeeping.
    fn set_by_script(&mut self, case: &mut Case, field: String, value: Option<Value>) {
        let old = match value.clone() {
            Some(value) => case.item.fields.insert(field.clone(), value),
            None => case.item.fields.shift_remove(&field),
        };
        if old == value {
            return;
        }
        if case.workflow.as_ref().and_then(|workflow| workflow.set_by.get(&field)).is_some_and(|who| !who.is_empty()) {
            case.item.progress.revision += 1;
        }
        let json = |value: Option<Value>| value.as_ref().map_or(Json::Null, Value::to_json);
        let changes = vec![Change { name: field, file: false, old: json(old), new: json(value) }];
        self.record(case, Event { changes, ..Event::named(entries::SET) }, Facts::default());
    }
}
