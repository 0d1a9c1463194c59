//! The only way to change an item. A [`CaseMut`] is lent to a closure and saved when that ends, so no changed item can
//! be left unsaved.

use std::ops::Deref;
use std::sync::Arc;

use super::planner::{ChildNews, Planner};
use super::{ask, commands, errors, history, likeness, post};
use crate::engine::authorise::Rewind;
use crate::engine::step::{Step, Stop};
use crate::engine::view::{Case, files};
use crate::model::*;
use crate::site::Workflow;

/// How far a chain of transitions, moves, jobs and started items may run with no person or clock taking part.
const DEEPEST_CHAIN: u32 = 64;

/// An item and its workflow while they are being changed.
pub struct CaseMut {
    case: Case,
    /// How many steps have followed each other with no person or clock taking part.
    pub depth: u32,
    /// A script of another item is starting this one.
    pub nested: bool,
    pub to_tell: ToTell,
    /// What the next entry of its history has to record.
    pub changes: ChangeTracker,
}

/// What is still to be said about a case. Mail is written last, so that it shows the item as it ends up and never a
/// state that was only passed through.
#[derive(Clone, Default)]
pub struct ToTell {
    pub acknowledgement: bool,
    /// With the event that closed it.
    pub outcome: Option<Arc<Event>>,
    /// The event that opened the ask.
    pub ask_event: Option<Arc<Event>>,
    pub reminder: bool,
    /// The ask is put again because the item changed.
    pub changed: bool,
    pub parent: bool,
}

impl Deref for CaseMut {
    type Target = Case;

    fn deref(&self) -> &Case {
        &self.case
    }
}

impl CaseMut {
    pub fn item_mut(&mut self) -> &mut Item {
        Arc::make_mut(&mut self.case.item)
    }

    /// The next entry of its history, with whatever has changed since the one before.
    pub fn next_entry(&mut self, at: Timestamp, facts: Facts, event: Event) -> Entry {
        Entry::record(Arc::make_mut(&mut self.case.item), &mut self.changes, at, facts, event)
    }

    pub fn progress_mut(&mut self) -> &mut Progress {
        &mut self.item_mut().progress
    }

    /// Its latest ask, also if that is decided.
    pub fn ask_mut(&mut self) -> Option<&mut Ask> {
        self.progress_mut().ask.as_mut()
    }

    /// Takes one more unattended step, or stops a chain that feeds itself.
    pub fn step_deeper(&mut self) -> Step {
        self.depth += 1;
        check_depth(self.depth)
    }
}

pub fn check_depth(depth: u32) -> Step {
    if depth <= DEEPEST_CHAIN { Ok(()) } else { Err(Stop::runaway()) }
}

/// Does `work` to the item and saves it, or does nothing at all. It refuses if there is no such item.
pub fn with_case<T>(
    planner: &mut Planner,
    id: ItemId,
    work: impl FnOnce(&mut Planner, &mut CaseMut) -> Step<T>,
) -> Step<T> {
    let case = Case::load(planner, id)?;
    change(planner, case, work)
}

/// The same, but an item that has been deleted is passed over.
pub fn with_case_if_any(
    planner: &mut Planner,
    id: ItemId,
    work: impl FnOnce(&mut Planner, &mut CaseMut) -> Step,
) -> Step {
    Case::find(planner, id)?.map_or(Ok(()), |case| change(planner, case, work))
}

/// The same for an item that is just starting.
pub fn with_new_case(planner: &mut Planner, item: Item, work: impl FnOnce(&mut Planner, &mut CaseMut) -> Step) -> Step {
    change(planner, Case::new(Arc::new(item)), work)
}

fn change<T>(planner: &mut Planner, case: Case, work: impl FnOnce(&mut Planner, &mut CaseMut) -> Step<T>) -> Step<T> {
    let mut changes = ChangeTracker::of(&case.item);
    if !case.item.progress.covered {
        // Its next entry records all that it says.
        if case.item.progress.text_is_cut {
            changes.note_whole_text(&planner.whole_text(&case.item)?);
        }
        files::of(planner, &case.item)?.iter().filter(|file| !file.deleted).for_each(|file| changes.note_file(file));
    }
    let mut case = CaseMut { case, depth: 0, nested: false, to_tell: ToTell::default(), changes };
    planner.all_or_nothing(|planner| {
        let result = work(planner, &mut case)?;
        save(planner, case)?;
        Ok(result)
    })
}

/// Does all of `work` to the case or, if it stops, none of it.
pub fn attempt<T>(
    planner: &mut Planner,
    case: &mut CaseMut,
    work: impl FnOnce(&mut Planner, &mut CaseMut) -> Step<T>,
) -> Step<T> {
    let before = copy_of(case);
    planner.all_or_nothing(|planner| work(planner, case)).inspect_err(|_| *case = before)
}

/// Runs `work` only to learn what would come of it.
pub fn rehearse<T>(
    planner: &mut Planner,
    case: &CaseMut,
    work: impl FnOnce(&mut Planner, &mut CaseMut) -> Step<T>,
) -> Step<T> {
    let (begun, matched) = (planner.begun.len(), planner.matched.len());
    let result = planner.without_effect(|planner| work(planner, &mut copy_of(case)));
    planner.begun.truncate(begun);
    planner.matched.truncate(matched);
    result
}

/// Not `Clone`, since outside this file a copy could be changed and never saved.
fn copy_of(case: &CaseMut) -> CaseMut {
    CaseMut { case: case.case.clone(), to_tell: case.to_tell.clone(), changes: case.changes.clone(), ..*case }
}

/// Pins the case to `workflow`, and stores its definition if that is new.
pub fn pin(planner: &mut Planner, case: &mut CaseMut, workflow: Arc<Workflow>) {
    let definition = &workflow.definition;
    let item = case.item_mut();
    item.workflow = Some(definition.name.clone());
    item.definition = Some(definition.hash);
    if !matches!(planner.snapshot().definitions.get(&definition.hash), Some(Some(_))) {
        planner.put(|s| &mut s.definitions, definition.hash, Some(definition.clone()));
        planner.plan.definitions.push(definition.clone());
    }
    case.case.workflow = Some(workflow);
    case.case.broken = None;
}

fn save(planner: &mut Planner, mut case: CaseMut) -> Step {
    commands::run_automatic(planner, &mut case)?;
    if case.item.open == case.item.closed.is_some() {
        case.item_mut().closed = (!case.item.open).then_some(planner.now);
    }
    if !case.item.deleted {
        likeness::refresh(planner, &mut case)?;
        history::record_remaining_changes(planner, &mut case);
        ask::renew_if_stale(planner, &mut case)?;
        match attempt(planner, &mut case, write_mail) {
            Err(Stop::Failed(fault)) => errors::set(planner, &mut case, fault.message, Failed::Letter),
            other => other?,
        }
    }
    let item = case.case.item;
    if let Some(parent) = item.progress.parent.filter(|_| case.to_tell.parent) {
        let child = Child { id: item.id, folder: item.folder.clone(), state: item.state.clone(), open: item.open };
        planner.child_news.push(ChildNews { parent, child, depth: case.depth });
    }
    planner.put(|s| &mut s.items, item.id, Some(item.clone()));
    planner.plan.items.push(item);
    Ok(())
}

fn write_mail(planner: &mut Planner, case: &mut CaseMut) -> Step {
    ask::put(planner, case)?;
    let Some(workflow) = &case.workflow else { return Ok(()) };
    if let Some(event) = &case.to_tell.outcome {
        post::to_watchers(planner, case, event)?;
    }
    match &case.to_tell.outcome {
        Some(event) if workflow.outcome => post::outcome(planner, case, event),
        _ if case.to_tell.acknowledgement && workflow.acknowledge => post::acknowledgement(planner, case),
        _ => Ok(()),
    }
}
