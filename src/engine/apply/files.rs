//! Adds and removes an item's files, and moves them through a lifecycle.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::case_mut::CaseMut;
use super::jobs::{self, Owner, Queuer};
use super::planner::Planner;
use super::{history, likeness};
use crate::engine::step::{Step, Stop, refuse};
use crate::engine::view::{Case, View, files};
use crate::model::message::{Note, Refusal};
use crate::model::*;
use crate::script::JobStep;
use crate::site::Lifecycle;

/// How often one input, with the jobs that follow from it, may move a file.
const MOST_MOVES_PER_FILE: usize = 16;

fn lifecycle_of<'a>(view: &View<'a>, case: &Case) -> Option<(&'a String, &'a Lifecycle)> {
    view.site.lifecycles.get_key_value(case.workflow.as_ref()?.lifecycle.as_ref()?)
}

/// Stores changed files of an item, without copying its others.
fn update(planner: &mut Planner, item: ItemId, mut changed: Vec<File>) {
    fn swap(snapshot: &mut Snapshot, item: ItemId, others: &mut [File]) {
        for other in others {
            if let Some(all) = snapshot.item_files.get_mut(&item) {
                Arc::make_mut(all).swap(other);
            } else if let Some(Some(status)) = snapshot.files.get_mut(&other.id) {
                std::mem::swap(&mut Arc::make_mut(status).file, other);
            }
        }
    }
    planner.plan.files.extend(changed.iter().cloned());
    planner.put_in_place(|snapshot| {
        swap(snapshot, item, &mut changed);
        move |snapshot: &mut Snapshot| swap(snapshot, item, &mut changed)
    });
}

/// Stores new files of an item, without copying its others.
fn append(planner: &mut Planner, item: ItemId, new: Vec<File>) {
    fn all(snapshot: &mut Snapshot, item: ItemId) -> &mut ItemFiles {
        Arc::make_mut(snapshot.item_files.entry(item).or_default())
    }
    planner.plan.files.extend(new.iter().cloned());
    planner.put_in_place(|snapshot| {
        let files = all(snapshot, item);
        let before = files.len();
        new.into_iter().for_each(|file| files.push(file));
        move |snapshot: &mut Snapshot| all(snapshot, item).truncate(before)
    });
}

/// Each replaces the item's earlier files of that name, unless it only comes `with_comment`.
pub fn add(planner: &mut Planner, case: &mut CaseMut, mut new: Vec<NewFile>, with_comment: bool) -> Step<Vec<Change>> {
    if new.is_empty() {
        return Ok(Vec::new());
    }
    let lifecycle = lifecycle_of(planner, case).filter(|_| !with_comment).map(|(_, lifecycle)| lifecycle);
    let earlier = files::of(planner, &case.item)?;
    if !with_comment {
        number_invented_names(&mut new, &earlier);
    }
    let folder = case.item.folder.clone();
    let family = |file: &NewFile| {
        lifecycle.filter(|_| !File::is_invented_name(&file.name)).map(|_| File::family_of(&folder, &file.name))
    };
    planner.require(new.iter().filter_map(family).map(Need::Version))?;

    let mut versions: BTreeMap<_, u32> = new.iter().map(|file| (file.name.to_lowercase(), 0)).collect();
    let mut replaced = Vec::new();
    for (name, version) in versions.iter_mut().filter(|_| !with_comment) {
        for file in earlier.named(name).filter(|file| !file.with_comment) {
            *version = file.version.max(*version);
            replaced.extend((!file.replaced).then(|| File { replaced: true, ..file.clone() }));
        }
    }
    // While we hold the list, a change to it would copy it.
    drop(earlier);
    replaced.iter().for_each(|file| case.changes.note_file(file));
    update(planner, case.id(), replaced);
    // Two of one name in one mail are both kept, side by side, so both get the same version.
    for file in &new {
        if let (Some(family), Some(version)) = (family(file), versions.get_mut(&file.name.to_lowercase())) {
            *version = planner.get(|s| &s.versions, &family, Need::Version)?.max(*version);
        }
    }

    let (mut rows, mut changes, mut to_compare) = (Vec::new(), Vec::new(), Vec::new());
    for file in new {
        let (family, old) = (family(&file), versions[&file.name.to_lowercase()]);
        let version = file.version.unwrap_or(old + 1);
        if let Some(family) = family.as_ref().filter(|_| version > old) {
            planner.put(|s| &mut s.versions, family.clone(), version);
            planner.put(|s| &mut s.added_versions, family.clone(), case.id());
        }
        let was = if old == 0 { Json::Null } else { old.into() };
        changes.push(Change { name: file.name.clone(), file: true, old: was, new: version.into() });
        planner.plan.blobs.extend(file.bytes);
        let row = File {
            id: FileId(planner.next_id(|counters| &mut counters.file)),
            item: case.id(),
            name: file.name,
            version,
            state: lifecycle.and_then(|lifecycle| lifecycle.states.first().cloned()),
            family,
            content_type: file.content_type,
            size: file.size,
            sha256: file.sha256,
            replaced: false,
            deleted: false,
            with_comment,
            findings: file.findings.filter(|_| !with_comment),
            past_states: Vec::new(),
        };
        to_compare.extend((!with_comment && file.version.is_none() && row.size > 0).then_some((row.id, row.sha256)));
        case.changes.note_file(&row);
        rows.push(row);
    }
    append(planner, case.id(), rows);
    case.progress_mut().has_files = true;
    likeness::note_files(planner, case, &to_compare)?;
    Ok(changes)
}

/// A second `image0.jpeg` becomes `image0 (2).jpeg`, so that it replaces nothing.
fn number_invented_names(new: &mut [NewFile], earlier: &ItemFiles) {
    if earlier.is_empty() {
        return;
    }
    let (mut given_out, count) = (HashSet::new(), earlier.len() + new.len());
    for file in new.iter_mut().filter(|file| File::is_invented_name(&file.name)) {
        let is_taken =
            |name: &str| given_out.contains(&name.to_lowercase()) || earlier.named(name).any(|file| !file.with_comment);
        if is_taken(&file.name) {
            let (stem, ending) = file.name.split_at(file.name.rfind('.').unwrap_or(file.name.len()));
            let numbered = |number| format!("{stem} ({number}){ending}");
            file.name = numbered(next_free(count, |number| is_taken(&numbered(number))));
        }
        given_out.insert(file.name.to_lowercase());
    }
}

/// A free number that follows 1 or a taken number, where fewer than `count` are taken. It searches by halves, since a
/// camera may have sent thousands of files under one name.
fn next_free(count: usize, is_taken: impl Fn(usize) -> bool) -> usize {
    let (mut taken, mut free) = (1, count + 1);
    while is_taken(free) {
        free += 1;
    }
    while taken + 1 < free {
        let middle = taken.midpoint(free);
        if is_taken(middle) { taken = middle } else { free = middle }
    }
    free
}

pub fn remove(planner: &mut Planner, case: &mut CaseMut, ids: &[FileId]) -> Step<Vec<Change>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    super::records::refuse_if_kept(planner, &case.item)?;
    let remove = |file: &File| (!file.deleted).then(|| File { deleted: true, findings: None, ..file.clone() });
    let removed: Vec<_> = files::of(planner, &case.item)?.among(ids).filter_map(remove).collect();
    removed.iter().for_each(|file| case.changes.note_file(file));
    update(planner, case.id(), removed.clone());
    let change = |file: File| Change { name: file.name, file: true, old: file.version.into(), new: Json::Null };
    Ok(removed.into_iter().map(change).collect())
}

/// Moves all of these files, or of the item's current ones, or none. Gives how many were not there already.
pub fn move_to(
    planner: &mut Planner,
    case: &mut CaseMut,
    ids: Option<&[FileId]>,
    to: &str,
    by: Option<&Address>,
    rule: Option<u32>,
) -> Step<usize> {
    let Some((name, lifecycle)) = lifecycle_of(planner, case) else {
        return refuse(Refusal::NoLifecycle { item: case.id() });
    };
    let Some(to) = lifecycle.states.iter().find(|state| state.eq_ignore_ascii_case(to)) else {
        let known = lifecycle.states.clone();
        return refuse(Refusal::NoSuchFileState { lifecycle: name.clone(), name: to.to_owned(), known });
    };
    let moving = chosen(planner, &case.item, ids)?;
    let transition = TransitionId(planner.next_id(|counters| &mut counters.transition));
    let rule = case.item.definition.zip(rule);
    let depth = case.depth + 1;
    let mut queuer = Queuer { owner: Owner::Item(case.item_mut()), privileged: true, rule, depth, content: None };
    let mut moved = Vec::new();
    for file in moving {
        let from = file.state.as_ref().or(lifecycle.states.first()).unwrap_or(to);
        let Some(step) = lifecycle.transitions.iter().find(|step| step.from == *from && step.to == *to) else {
            if from == to {
                continue;
            }
            let (lifecycle, file) = (name.clone(), file.name.clone());
            return refuse(Refusal::NoSuchTransition { lifecycle, from: from.clone(), to: to.clone(), file });
        };
        let file_move =
            FileMove { file: file.id, transition, lifecycle: name.clone(), from: from.clone(), to: to.clone() };
        for job in &step.jobs {
            let job = JobStep { name: job.clone(), params: Json::Null, after: None };
            jobs::queue(planner, &mut queuer, vec![job], Some(&file_move))?;
        }
        let past_states = file.past_states.iter().filter(|state| *state != from).chain([from]).cloned().collect();
        moved.push(File { state: Some(to.clone()), past_states, ..file });
    }
    let count = moved.len();
    if count > 0 {
        // Each move queues a job for every file, so a chain's depth alone would let it grow to billions.
        let earlier = case.item.progress.file_moves.filter(|(cause, _)| *cause == planner.cause);
        let moves = earlier.map_or(0, |(_, moves)| moves) + count;
        // The first test spares most moves from loading all files.
        if moves > MOST_MOVES_PER_FILE * count && moves > MOST_MOVES_PER_FILE * files::of(planner, &case.item)?.len() {
            return Err(Stop::runaway());
        }
        case.progress_mut().file_moves = Some((planner.cause, moves));
        update(planner, case.id(), moved);
        history::note(planner, case, entries::FILES, by, Note::FilesMoved { count, to: to.clone(), transition });
    }
    Ok(count)
}

fn chosen(view: &View, item: &Item, ids: Option<&[FileId]>) -> Step<Vec<File>> {
    let Some(ids) = ids else {
        return Ok(files::of(view, item)?.iter().filter(|file| file.is_current()).cloned().collect());
    };
    let mut seen = HashSet::new();
    let check = |(id, file): (&FileId, Option<File>)| match file {
        Some(file) if !file.deleted && !file.with_comment => Ok(file),
        _ => refuse(Refusal::NotItsFile { item: item.id, file_id: *id }),
    };
    ids.iter().zip(files::by_id(view, item, ids)?).filter(|(id, _)| seen.insert(**id)).map(check).collect()
}
