//! An item's fields: who may set which, which are missing, and values that are given by name instead of in a mail.

use super::{Case, View, files, folders, who};
use crate::engine::step::{Step, refuse};
use crate::mail::fields::{self, Typing};
use crate::model::message::{Lines, Refusal};
use crate::model::*;
use crate::site::{Who, Workflow};

/// What decides how a value is read that somebody typed today.
pub fn typing<'a>(view: &View<'a>) -> Typing<'a> {
    Typing { locale: view.site.locale, today: view.site.calendar.date(view.now), directory: view.people }
}

/// The same for a mail from `person`, whose own locale goes before the site's.
pub fn typing_of<'a>(view: &View<'a>, person: &Address) -> Typing<'a> {
    let own = view.people.person(person).and_then(|person| person.locale);
    Typing { locale: own.or(view.site.locale), ..typing(view) }
}

fn setters<'w>(workflow: &'w Workflow, spec: &FieldSpec) -> &'w [Who] {
    workflow.set_by.get(&spec.name).map_or(&[], Vec::as_slice)
}

/// Whether the submitter is among those who may set the field.
pub fn is_submitters(workflow: &Workflow, spec: &FieldSpec) -> bool {
    setters(workflow, spec).iter().any(|who| matches!(who, Who::Submitter))
}

/// The fields that `person` may set on the item. From anyone else, a field's line is only text.
pub fn settable<'c>(view: &View, case: &'c Case, person: &Address) -> Step<Vec<&'c FieldSpec>> {
    let counts = |_: &_| !view.has_left_file(person) || view.people.submitted(person, &case.item);
    let Some(workflow) = case.workflow.as_ref().filter(counts) else { return Ok(Vec::new()) };
    let mut specs = Vec::new();
    for spec in workflow.fields.iter() {
        if who::permits(view, Some(case), setters(workflow, spec), person)? {
            specs.push(spec);
        }
    }
    Ok(specs)
}

/// The fields that `submitter` may set on an item that has not started yet.
pub fn settable_at_start<'w>(view: &View, workflow: &'w Workflow, submitter: &Address) -> Step<Vec<&'w FieldSpec>> {
    let mut specs = Vec::new();
    for spec in workflow.fields.iter() {
        if is_submitters(workflow, spec) || who::permits(view, None, setters(workflow, spec), submitter)? {
            specs.push(spec);
        }
    }
    Ok(specs)
}

/// The required fields that a submission lacks. One that only others may set cannot be asked of the submitter.
pub fn missing<'w>(workflow: &'w Workflow, given: &Fields) -> Vec<&'w FieldSpec> {
    let is_missing = |spec: &&FieldSpec| spec.required && !given.contains_key(&spec.name);
    workflow.fields.iter().filter(is_missing).filter(|spec| is_submitters(workflow, spec)).collect()
}

pub fn require_all(workflow: Option<&Workflow>, given: &Fields) -> Step {
    let missing = workflow.map(|workflow| missing(workflow, given)).unwrap_or_default();
    if missing.is_empty() {
        return Ok(());
    }
    refuse(Refusal::FieldsMissing { names: missing.iter().map(|spec| spec.name.clone()).collect() })
}

/// A submission whose fields were given by name, in a schedule.
pub fn posted(view: &View, folder: &str, by: &Address, subject: &str, given: &[(String, String)]) -> Step<Submission> {
    let folder = folders::named(view, folder)?;
    let workflow = folders::workflow_of(view, folder);
    let fields = from_text(view, workflow.as_deref(), given, view.site.locale)?;
    require_all(workflow.as_deref(), &fields)?;
    Ok(Submission { fields, ..Submission::new(&folder.name, view.people.on_file(by), subject) })
}

/// Reads values that were given by field name. Without a workflow every field is text.
pub fn from_text(
    view: &View,
    workflow: Option<&Workflow>,
    given: &[(String, String)],
    locale: Option<Locale>,
) -> Step<Fields> {
    let typing = Typing { locale, ..typing(view) };
    by_name(workflow, given, |spec, text| fields::parse(spec, text, &typing))
}

fn by_name(
    workflow: Option<&Workflow>,
    given: &[(String, String)],
    parse: impl Fn(&FieldSpec, &str) -> Result<Value, Message>,
) -> Step<Fields> {
    let mut typed = Fields::new();
    for (name, text) in given {
        let (name, value) = match workflow {
            None => (name.clone(), Value::Text(text.replace('\0', ""))),
            Some(workflow) => {
                let spec = named(workflow, name)?;
                if spec.sum.is_some() {
                    return refuse(Lines::SumNotSettable { field: spec.name.clone() });
                }
                let value = parse(spec, text).or_else(refuse)?;
                (spec.name.clone(), value)
            }
        };
        if typed.insert(name.clone(), value.clone()).is_some_and(|earlier| earlier != value) {
            return refuse(Refusal::FieldGivenTwice { name });
        }
    }
    Ok(typed)
}

/// Reads values as programs write them, whatever the site's locale.
pub fn from_json(view: &View, workflow: Option<&Workflow>, given: &[(String, Json)]) -> Step<Fields> {
    fn text(value: &Json) -> String {
        match value {
            Json::String(text) => text.clone(),
            Json::Array(values) if !values.iter().any(Json::is_object) => join(values.iter().map(text)),
            other => other.to_string(),
        }
    }
    let given = given.iter().filter(|(_, value)| !value.is_null());
    let given: Vec<_> = given.map(|(name, value)| (name.clone(), text(value))).collect();
    by_name(workflow, &given, |spec, text| fields::parse_written(spec, text, &typing(view)))
}

fn named<'w>(workflow: &'w Workflow, name: &str) -> Step<&'w FieldSpec> {
    let wanted = name.trim().to_lowercase();
    let is_named =
        |spec: &&FieldSpec| [&spec.name].into_iter().chain(&spec.labels).any(|label| label.to_lowercase() == wanted);
    match workflow.fields.iter().find(is_named) {
        Some(spec) => Ok(spec),
        None => refuse(Refusal::NoSuchField {
            workflow: workflow.definition.name.clone(),
            name: name.to_owned(),
            known: workflow.fields.iter().map(|spec| spec.name.clone()).collect(),
        }),
    }
}

/// `edit` without what is already so. Mail clients send files back unchanged, and people repeat themselves.
pub fn real_changes(view: &View, case: &Case, mut edit: Edit) -> Step<Edit> {
    for (name, value) in &mut edit.fields {
        value.keep_currency_of(case.item.fields.get(name));
        if let (Value::Table(table), Some(Value::Table(earlier))) = (value, case.item.fields.get(name)) {
            std::sync::Arc::make_mut(table).keep_strikes_of(earlier);
        }
    }
    edit.fields.retain(|name, value| case.item.fields.get(name) != Some(value));
    edit.add = files::without_known(view, &case.item, edit.add, false)?;
    Ok(edit)
}
