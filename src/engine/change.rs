//! Changes to an item's fields and files, and the `change` event that follows.

use super::case::Case;
use super::files::NewFile;
use super::turn::{Step, Stop, Turn, refuse};
use crate::mail::fields::{self, Typing};
use crate::model::*;
use crate::site::Workflow;

/// What someone wants changed.
#[derive(Clone, Default)]
pub(super) struct Edit {
    pub fields: Fields,
    pub add: Vec<NewFile>,
    pub remove: Vec<FileId>,
}

impl Edit {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.add.is_empty() && self.remove.is_empty()
    }
}

impl Turn<'_> {
    /// Reads values that were given by field name. Without a workflow every field is text.
    pub(super) fn typed_fields(
        &self,
        workflow: Option<&Workflow>,
        given: &[(String, String)],
        locale: Option<Locale>,
    ) -> Step<Fields> {
        let typing = Typing { locale, ..self.typing() };
        let mut typed = Fields::new();
        for (name, text) in given {
            let (name, value) = match workflow {
                None => (name.clone(), Value::Text(text.replace('\0', ""))),
                Some(workflow) => {
                    let spec = field_named(workflow, name)?;
                    (spec.name.clone(), fields::parse(spec, text, &typing).map_err(Stop::Refused)?)
                }
            };
            if typed.insert(name.clone(), value.clone()).is_some_and(|earlier| earlier != value) {
                return refuse(format!("`{name}` is given twice, with different values."));
            }
        }
        Ok(typed)
    }

    /// Reads values as programs write them, whatever the site's locale.
    pub(super) fn fields_from_json(&self, workflow: Option<&Workflow>, given: &[(String, Json)]) -> Step<Fields> {
        fn text(value: &Json) -> String {
            match value {
                Json::String(text) => text.clone(),
                Json::Array(values) => join(values.iter().map(text)),
                other => other.to_string(),
            }
        }
        let given = given.iter().filter(|(_, value)| !value.is_null());
        let given: Vec<_> = given.map(|(name, value)| (name.clone(), text(value))).collect();
        self.typed_fields(workflow, &given, Some(Locale { decimal_comma: false, month_first: false }))
    }

    /// `edit` without what is already so. Mail clients send files back unchanged, and people repeat themselves.
    pub(super) fn real_changes(&self, case: &Case, mut edit: Edit) -> Step<Edit> {
        edit.fields.retain(|name, value| case.item.fields.get(name) != Some(value));
        edit.add = self.without_known_files(case, edit.add)?;
        Ok(edit)
    }

    /// Makes the change unless a rule refuses it, and tells whether it went through. `event` says who and why.
    pub(super) fn change(&mut self, case: &mut Case, edit: Edit, mut event: Event) -> Step<bool> {
        event.changes = field_changes(&case.item.fields, &edit.fields);
        let (described, mail) = (event.clone(), self.origin.mail);
        let failed = || Failed::Change { event: Box::new(described.clone()), mail };
        self.guarded(case, &described, failed, |turn, case| {
            case.item.progress.outside_revision = case.item.progress.revision + 1;
            turn.apply_edit(case, edit, event)?;
            // The correction may be just what the item needed in order to start.
            match &case.item.progress.failed {
                Some(Failed::Event(create)) if create.name == events::CREATE => {
                    let create = Event::clone(create);
                    turn.clear_error(case);
                    turn.raise(case, create).map(drop)
                }
                _ => Ok(()),
            }
        })
    }

    /// Raises `change` again with the fields that `event` names.
    pub(super) fn replay_change(&mut self, case: &mut Case, event: Event) -> Step<bool> {
        let fields = event.changes.iter().filter(|change| !change.file);
        let fields: Vec<_> = fields.map(|change| (change.name.clone(), change.new.clone())).collect();
        let edit = Edit { fields: self.fields_from_json(case.workflow.as_deref(), &fields)?, ..Edit::default() };
        self.change(case, edit, event)
    }

    /// Makes the change and raises `change`. The caller takes back what stops halfway.
    pub(super) fn apply_edit(&mut self, case: &mut Case, edit: Edit, mut event: Event) -> Step {
        event.changes = field_changes(&case.item.fields, &edit.fields);
        case.item.fields.extend(edit.fields);
        event.changes.extend(self.remove_files(case, &edit.remove)?);
        event.changes.extend(self.add_files(case, edit.add, false)?);
        case.item.progress.revision += 1;
        case.item.auto_due = true;
        case.owed.changed = true;
        let (asks, begun) = (case.item.progress.asks, self.begun.len());
        self.dispatch(case, &event)?;
        if case.item.open && case.item.progress.asks == asks && case.ask_spec().is_some() {
            // Where a rule says to stay, the clock keeps running.
            let expiry = case.expiry().filter(|_| self.begun.len() > begun);
            self.end_ask(case);
            self.clear_error_of_state(case);
            self.open_ask(case, &event)?;
            case.keep_expiry(expiry);
        }
        Ok(())
    }
}

fn field_named<'w>(workflow: &'w Workflow, name: &str) -> Step<&'w FieldSpec> {
    let wanted = name.trim().to_lowercase();
    let is_named =
        |spec: &&FieldSpec| [&spec.name].into_iter().chain(&spec.labels).any(|label| label.to_lowercase() == wanted);
    workflow.fields.iter().find(is_named).ok_or_else(|| {
        let known = if workflow.fields.is_empty() {
            "none".to_owned()
        } else {
            join(workflow.fields.iter().map(|spec| &spec.name))
        };
        Stop::Refused(format!(
            "The workflow {} has no field `{name}`. Its fields are: {known}.",
            workflow.definition.name
        ))
    })
}

fn field_changes(old: &Fields, new: &Fields) -> Vec<Change> {
    let change = |(name, value): (&String, &Value)| Change {
        name: name.clone(),
        file: false,
        old: old.get(name).map_or(Json::Null, Value::to_json),
        new: value.to_json(),
    };
    new.iter().map(change).collect()
}
