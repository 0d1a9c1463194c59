//! Tells a submitter what their change did.

use crate::engine::step::Step;
use crate::engine::view::{Case, View, files};
use crate::model::message::{Advice, Title};
use crate::model::*;

const MOST_FILES_NAMED: usize = 20;

/// What an item was like before a change.
pub struct Before {
    item: std::sync::Arc<Item>,
    /// The ids of its files are in order, so any with a higher one is new.
    last_file: Option<FileId>,
    removed: Vec<String>,
    fields: Vec<String>,
}

impl Before {
    pub fn of(view: &View, case: &Case, edit: &Edit) -> Step<Self> {
        let files = files::of(view, &case.item)?;
        Ok(Self {
            item: case.item.clone(),
            last_file: files.last().map(|file| file.id),
            removed: files.among(&edit.remove).map(|file| file.name.clone()).collect(),
            fields: edit.fields.keys().cloned().collect(),
        })
    }
}

/// With `acknowledge = false`, a change that leaves the item where it was is taken in silence.
pub fn tell(view: &View, case: &Case, before: Before, told: &mut Explanation) -> Step {
    let has_moved = case.item.state != before.item.state;
    if !has_moved && !case.workflow.as_ref().is_none_or(|workflow| workflow.acknowledge) {
        return Ok(());
    }
    told.title(Title::ChangeTaken);
    for spec in case.field_specs().iter().filter(|spec| before.fields.contains(&spec.name)) {
        // The item's fields follow in the same mail, as far as its reader may see them.
        told.tell(Advice::FieldChanged { field: spec.label().to_owned() });
    }
    let files = files::of(view, &case.item)?;
    let is_replaced = |old: &&File| Some(old.id) <= before.last_file && old.replaced && !old.deleted;
    for file in files.after(before.last_file).iter().filter(|file| !file.with_comment).take(MOST_FILES_NAMED) {
        told.tell(match files.named(&file.name).rfind(is_replaced) {
            Some(old) => {
                Advice::FileReplaced { file: file.name.clone(), old: old.name.clone(), version: old.version.into() }
            }
            None => Advice::FileAdded { file: file.name.clone() },
        });
    }
    for file in before.removed.into_iter().take(MOST_FILES_NAMED) {
        told.tell(Advice::FileRemoved { file });
    }
    if has_moved {
        told.tell(Advice::ChangeMovedItem { item: case.id(), state: case.item.state.clone() });
    }
    if case.item.open_ask().is_some_and(|ask| ask.seats().any(|seat| !seat.own)) {
        told.advise(Advice::AskedAboutChange);
    }
    if let Some(ask) = case.item.open_ask().filter(|ask| ask.seats().any(|seat| seat.own)) {
        told.advise(Advice::StillToAnswer { choice: ask.consent().to_owned() });
    }
    Ok(())
}
