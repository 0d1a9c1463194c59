//! Changes to an item's fields and files, and the `change` event that follows.

use super::case_mut::CaseMut;
use super::planner::Planner;
use super::{ask, errors, files, invoice_fields, likeness, transition};
use crate::engine::step::Step;
use crate::engine::view::{fields, invoices, lines};
use crate::model::*;

/// Makes the change unless a rule refuses it, and tells whether it went through. `event` says who and why.
pub fn make(planner: &mut Planner, case: &mut CaseMut, edit: Edit, mut event: Event) -> Step<bool> {
    event.changes = field_changes(&case.item.fields, &edit.fields);
    let (described, mail) = (event.clone(), planner.origin.mail);
    let failed = || Failed::Change { event: Box::new(described.clone()), mail };
    errors::guarded(planner, case, &described, failed, |planner, case| {
        let progress = case.progress_mut();
        progress.outside_revision = progress.revision + 1;
        edit_and_raise(planner, case, edit, event)?;
        // The correction may be just what the item needed in order to start.
        match &case.item.progress.failed {
            Some(Failed::Event(create)) if create.name == events::CREATE => {
                let create = Event::clone(create);
                errors::clear(case);
                transition::raise(planner, case, create).map(drop)
            }
            _ => Ok(()),
        }
    })
}

/// Raises `change` again with the fields that `event` names.
pub fn replay(planner: &mut Planner, case: &mut CaseMut, event: Event) -> Step<bool> {
    let changed = event.changes.iter().filter(|change| !change.file);
    let given: Vec<_> = changed.map(|change| (change.name.clone(), change.new.clone())).collect();
    let edit = Edit { fields: fields::from_json(planner, case.workflow.as_deref(), &given)?, ..Edit::default() };
    make(planner, case, edit, event)
}

/// Makes the change and raises `change`. The caller takes back what stops halfway.
pub fn edit_and_raise(planner: &mut Planner, case: &mut CaseMut, mut edit: Edit, mut event: Event) -> Step {
    let (invoices_before, adds_files) = (invoices::of(planner, case)?, !edit.add.is_empty());
    let mut file_changes = files::remove(planner, case, &edit.remove)?;
    file_changes.extend(files::add(planner, case, edit.add, false)?);
    let invoices = invoices::of(planner, case)?;
    let lost = invoice_fields::follow(planner, case, &invoices_before, &invoices, &mut edit.fields, adds_files)?;
    event.changes = field_changes(&case.item.fields, &edit.fields);
    for name in lost {
        let old = case.item_mut().fields.shift_remove(&name).map_or(Json::Null, |old| old.to_json_with_currency());
        event.changes.push(Change { name, file: false, old, new: Json::Null });
    }
    event.changes.extend(file_changes);
    let by_submitter = event.by.as_ref().is_some_and(|by| planner.people.submitted(by, &case.item));
    edit.fields.keys().for_each(|field| note_setter(case, field, by_submitter));
    case.item_mut().fields.extend(edit.fields);
    if let Some(workflow) = case.workflow.clone() {
        lines::add_sums(&workflow.fields, &mut case.item_mut().fields)?;
    }
    likeness::note_accounts(planner, case, &invoices)?;
    likeness::refresh(planner, case)?;
    case.progress_mut().revision += 1;
    if by_submitter {
        case.progress_mut().submitter_revision = case.item.progress.revision;
    }
    case.item_mut().auto_due = true;
    case.to_tell.changed = true;
    let (asks, begun) = (case.item.progress.asks, planner.begun.len());
    transition::dispatch(planner, case, &event)?;
    if case.item.open && case.item.progress.asks == asks && case.ask_spec().is_some() {
        // Where a rule says to stay, the clock keeps running.
        let expiry = ask::expiry(case).filter(|_| planner.begun.len() > begun);
        // An ask that is put off gets a new expiry.
        let is_put_off = expiry.is_none() && ask::burst::is_under_way(planner, case)?;
        ask::end(planner, case);
        errors::clear_of_state(case);
        ask::open(planner, case, &event)?;
        ask::keep_expiry(case, expiry);
        if is_put_off {
            ask::burst::put_off(case);
        }
    }
    Ok(())
}

/// An outsider is shown only the values that they have given themselves.
pub fn note_setter(case: &mut CaseMut, field: &str, by_submitter: bool) {
    let set_by_others = &mut case.progress_mut().set_by_others;
    set_by_others.retain(|name| name != field);
    set_by_others.extend((!by_submitter).then(|| field.to_owned()));
}

fn field_changes(old: &Fields, new: &Fields) -> Vec<Change> {
    let change = |(name, value): (&String, &Value)| Change {
        name: name.clone(),
        file: false,
        old: old.get(name).map_or(Json::Null, Value::to_json_with_currency),
        new: value.to_json_with_currency(),
    };
    new.iter().map(change).collect()
}
