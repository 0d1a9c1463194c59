//! An item's files: versions, removal, and moves through a lifecycle.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::case::Case;
use super::jobs::Queuer;
use super::turn::{Step, Stop, Turn, refuse};
use crate::model::*;
use crate::script::JobStep;
use crate::site::Lifecycle;

/// How often one input, with the jobs that follow from it, may move a file.
const MOST_MOVES_PER_FILE: usize = 16;

/// A file that is about to be added.
#[derive(Clone)]
pub(super) struct NewFile {
    pub name: String,
    content_type: String,
    size: u64,
    sha256: Sha256,
    /// Nothing, if the bytes are already stored.
    bytes: Option<Attachment>,
}

impl From<&Attachment> for NewFile {
    fn from(attachment: &Attachment) -> Self {
        Self {
            name: one_line(&Token::redact(&attachment.name)),
            content_type: attachment.content_type.clone(),
            size: attachment.content.len() as u64,
            sha256: attachment.sha256,
            bytes: Some(attachment.clone()),
        }
    }
}

impl From<&File> for NewFile {
    fn from(file: &File) -> Self {
        Self {
            name: file.name.clone(),
            content_type: file.content_type.clone(),
            size: file.size,
            sha256: file.sha256,
            bytes: None,
        }
    }
}

impl<'a> Turn<'a> {
    /// Every version of every file, in id order.
    pub(super) fn files(&self, case: &Case) -> Step<Arc<Vec<File>>> {
        if case.item.progress.has_files {
            self.get(|s| &s.item_files, &case.id(), Need::FilesOf)
        } else {
            Ok(Arc::default())
        }
    }

    /// A file as it is now, counting what this batch has done to it.
    pub(super) fn file_status(&self, id: FileId) -> Step<Option<FileStatus>> {
        let Some(stored) = self.get(|s| &s.files, &id, Need::File)? else { return Ok(None) };
        let snapshot = self.snapshot();
        let fresh = snapshot
            .item_files
            .get(&stored.file.item)
            .and_then(|files| files.binary_search_by_key(&id, |file| file.id).ok().map(|place| &files[place]));
        let file = fresh.unwrap_or(&stored.file).clone();
        let newest = file.family.as_ref().and_then(|family| snapshot.versions.get(family)).copied().unwrap_or(0);
        Ok(Some(FileStatus { latest: stored.latest && !file.replaced && newest <= file.version, file }))
    }

    fn lifecycle(&self, case: &Case) -> Option<(&'a str, &'a Lifecycle)> {
        let (name, lifecycle) = self.site.lifecycles.get_key_value(case.workflow.as_ref()?.lifecycle.as_ref()?)?;
        Some((name, lifecycle))
    }

    /// Stores changed files of the case, without copying its others.
    fn update_files(&mut self, case: &Case, mut changed: Vec<File>) {
        fn swap(snapshot: &mut Snapshot, item: ItemId, others: &mut [File]) {
            let Some(files) = snapshot.item_files.get_mut(&item).map(Arc::make_mut) else { return };
            for other in others {
                if let Ok(place) = files.binary_search_by_key(&other.id, |file| file.id) {
                    std::mem::swap(&mut files[place], other);
                }
            }
        }
        let item = case.id();
        self.plan.files.extend(changed.iter().cloned());
        self.put_in_place(|snapshot| {
            swap(snapshot, item, &mut changed);
            move |snapshot: &mut Snapshot| swap(snapshot, item, &mut changed)
        });
    }

    pub(super) fn without_known_files(&self, case: &Case, mut new: Vec<NewFile>) -> Step<Vec<NewFile>> {
        if !new.is_empty() {
            let files = self.files(case)?;
            let known = files.iter().filter(|file| !file.replaced && !file.deleted);
            let known: HashSet<_> = known.map(|file| (file.name.to_lowercase(), file.sha256)).collect();
            // Of two files with one name, the unchanged one must come along, or the other would replace both.
            let is_new = |file: &&NewFile| !known.contains(&(file.name.to_lowercase(), file.sha256));
            let changed: HashSet<_> = new.iter().filter(is_new).map(|file| file.name.to_lowercase()).collect();
            new.retain(|file| changed.contains(&file.name.to_lowercase()));
        }
        Ok(new)
    }

    /// Each replaces the item's earlier files of that name, unless it only comes `with_comment`.
    pub(super) fn add_files(&mut self, case: &mut Case, new: Vec<NewFile>, with_comment: bool) -> Step<Vec<Change>> {
        if new.is_empty() {
            return Ok(Vec::new());
        }
        let lifecycle = self.lifecycle(case).filter(|_| !with_comment).map(|(_, lifecycle)| lifecycle);
        let family = |file: &NewFile| lifecycle.map(|_| File::family_of(&case.item.folder, &file.name));
        self.require(new.iter().filter_map(family).map(Need::Version))?;

        let mut versions: HashMap<_, u32> = new.iter().map(|file| (file.name.to_lowercase(), 0)).collect();
        let mut files = Vec::clone(&*self.files(case)?);
        for file in files.iter_mut().filter(|file| !with_comment && !file.with_comment) {
            let Some(version) = versions.get_mut(&file.name.to_lowercase()) else { continue };
            *version = file.version.max(*version);
            if !std::mem::replace(&mut file.replaced, true) {
                self.plan.files.push(file.clone());
            }
        }
        // Two of one name in one mail are both kept, side by side, so both get the same version.
        for file in &new {
            if let (Some(family), Some(version)) = (family(file), versions.get_mut(&file.name.to_lowercase())) {
                *version = self.get(|s| &s.versions, &family, Need::Version)?.max(*version);
            }
        }

        let mut changes = Vec::new();
        for file in new {
            let (family, old) = (family(&file), versions[&file.name.to_lowercase()]);
            if let Some(family) = &family {
                self.put(|s| &mut s.versions, family.clone(), old + 1);
            }
            let was = if old == 0 { Json::Null } else { old.into() };
            changes.push(Change { name: file.name.clone(), file: true, old: was, new: (old + 1).into() });
            self.plan.blobs.extend(file.bytes);
            let row = File {
                id: FileId(self.next(|c| &mut c.file)),
                item: case.id(),
                name: file.name,
                version: old + 1,
                state: lifecycle.and_then(|lifecycle| lifecycle.states.first().cloned()),
                family,
                content_type: file.content_type,
                size: file.size,
                sha256: file.sha256,
                replaced: false,
                deleted: false,
                with_comment,
            };
            self.plan.files.push(row.clone());
            files.push(row);
        }
        self.put(|s| &mut s.item_files, case.id(), Arc::new(files));
        case.item.progress.has_files = true;
        Ok(changes)
    }

    pub(super) fn remove_files(&mut self, case: &Case, ids: &[FileId]) -> Step<Vec<Change>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let ids: HashSet<_> = ids.iter().collect();
        let remove =
            |file: &File| (ids.contains(&file.id) && !file.deleted).then(|| File { deleted: true, ..file.clone() });
        let removed: Vec<_> = self.files(case)?.iter().filter_map(remove).collect();
        self.update_files(case, removed.clone());
        let change = |file: File| Change { name: file.name, file: true, old: file.version.into(), new: Json::Null };
        Ok(removed.into_iter().map(change).collect())
    }

    /// Moves all of these files, or of the item's current ones, or none. Gives how many were not there already.
    pub(super) fn move_files(
        &mut self,
        case: &mut Case,
        ids: Option<&[FileId]>,
        to: &str,
        by: Option<&Address>,
        rule: Option<u32>,
    ) -> Step<usize> {
        let Some((name, lifecycle)) = self.lifecycle(case) else {
            return refuse(format!("The files of #{} have no lifecycle.", case.id()));
        };
        let Some(to) = lifecycle.states.iter().find(|state| state.eq_ignore_ascii_case(to)) else {
            return refuse(format!(
                "The lifecycle {name} has no state `{to}`. Its states are: {}.",
                join(&lifecycle.states)
            ));
        };
        let files = self.files(case)?;
        let moving = chosen(&files, ids, case.id())?;
        let transition = TransitionId(self.next(|c| &mut c.transition));
        let queuer = Queuer {
            item: Some(&case.item),
            privileged: true,
            rule: case.item.definition.zip(rule),
            depth: case.depth + 1,
        };
        let mut moved = Vec::new();
        for file in moving {
            let from = file.state.as_ref().or(lifecycle.states.first()).unwrap_or(to);
            match lifecycle.transitions.iter().find(|step| step.from == *from && step.to == *to) {
                None if from == to => continue,
                None => {
                    return refuse(format!(
                        "The lifecycle {name} has no transition from {from} to {to}, which {} needs. No file was moved.",
                        file.name
                    ));
                }
                Some(step) => {
                    let file_move = FileMove {
                        file: file.id,
                        transition,
                        lifecycle: name.to_owned(),
                        from: from.clone(),
                        to: to.clone(),
                    };
                    for job in &step.jobs {
                        let job = JobStep { name: job.clone(), params: Json::Null, after: None };
                        self.queue_jobs(&queuer, vec![job], Some(&file_move))?;
                    }
                    moved.push(File { state: Some(to.clone()), ..file.clone() });
                }
            }
        }
        let count = moved.len();
        if count > 0 {
            // Each move queues a job for every file, so a chain's depth alone would let it grow to billions.
            let earlier = case.item.progress.file_moves.filter(|(cause, _)| *cause == self.cause);
            let moves = earlier.map_or(0, |(_, moves)| moves) + count;
            if moves > MOST_MOVES_PER_FILE * files.len() {
                return Err(Stop::runaway());
            }
            case.item.progress.file_moves = Some((self.cause, moves));
            // While the list is shared, changing it would copy it.
            drop(files);
            self.update_files(case, moved);
            let files = counted(count, "file", "files");
            self.note(case, entries::FILES, by, format!("moved {files} to {to} (transition {transition})"));
        }
        Ok(count)
    }
}

fn chosen<'f>(files: &'f [File], ids: Option<&[FileId]>, item: ItemId) -> Step<Vec<&'f File>> {
    let Some(ids) = ids else { return Ok(files.iter().filter(|file| file.is_current()).collect()) };
    let mut seen = HashSet::new();
    let find = |id: &FileId| match files.binary_search_by_key(id, |file| file.id).map(|place| &files[place]) {
        Ok(file) if !file.deleted && !file.with_comment => Ok(file),
        _ => refuse(format!("#{item} has no file {id}. No file was moved.")),
    };
    ids.iter().filter(|id| seen.insert(**id)).map(find).collect()
}
