//! An item's files, as they are now.

use std::collections::HashSet;
use std::sync::Arc;

use super::View;
use crate::engine::step::{Step, refuse};
use crate::mail::{invoice, opening};
use crate::model::message::Invoicing;
use crate::model::*;
use crate::site::{Folder, Workflow};

/// The files as an item takes them: unpacked if `unzip` says so, and with their e-invoices read. It refuses only archives
/// that unpack past the limit.
pub fn opened(view: &View, mut files: Vec<Attachment>, unzip: bool, in_pdfs: bool) -> Step<Vec<Attachment>> {
    // Mail is looked into as it comes in, before anyone knows which folder wants that.
    for file in files.iter_mut().filter(|file| file.findings.is_some() && !in_pdfs) {
        file.findings.take_if(|_| !invoice::may_hold_one(&file.content, false));
    }
    let is_closed = |file: &Attachment| {
        unzip && opening::is_zip(file) || file.findings.is_none() && invoice::may_hold_one(&file.content, in_pdfs)
    };
    if !files.iter().any(is_closed) {
        return Ok(files);
    }
    match view.get(|s| &s.opened, &ToOpen::new(files, unzip, in_pdfs), Need::Opened)? {
        Opened::Files(files) => Ok(files),
        Opened::TooLarge { archive } => refuse(Invoicing::UnpacksTooLarge {
            file: archive,
            most: view.site.limits.unpacked_size().div_ceil(1_000_000),
        }),
    }
}

/// The same, as this folder and this workflow want them.
pub fn opened_for(
    view: &View,
    folder: Option<&Folder>,
    workflow: Option<&Workflow>,
    files: Vec<Attachment>,
) -> Step<Vec<Attachment>> {
    let in_pdfs = folder.map_or(workflow.is_some_and(Workflow::reads_invoices), |folder| folder.opens_pdfs(workflow));
    opened(view, files, folder.is_some_and(|folder| folder.unzip), in_pdfs)
}

pub fn of(view: &View, item: &Item) -> Step<Arc<ItemFiles>> {
    if item.progress.has_files { view.get(|s| &s.item_files, &item.id, Need::FilesOf) } else { Ok(Arc::default()) }
}

/// For each id, the item's file that has it. This does not load the item's other files.
pub fn by_id(view: &View, item: &Item, ids: &[FileId]) -> Step<Vec<Option<File>>> {
    if let Some(all) = view.snapshot().item_files.get(&item.id) {
        return Ok(ids.iter().map(|id| all.by_id(*id).cloned()).collect());
    }
    view.require(ids.iter().copied().map(Need::File))?;
    let loaded = ids.iter().map(|id| view.snapshot().files[id].as_ref().map(|status| &status.file));
    Ok(loaded.map(|file| file.filter(|file| file.item == item.id).cloned()).collect())
}

/// One file, counting what earlier inputs of this batch have done to it.
pub fn status(view: &View, id: FileId) -> Step<Option<FileStatus>> {
    let Some(stored) = view.get(|s| &s.files, &id, Need::File)? else { return Ok(None) };
    let snapshot = view.snapshot();
    let loaded_with_item = snapshot.item_files.get(&stored.file.item).and_then(|files| files.by_id(id));
    let file = loaded_with_item.unwrap_or(&stored.file).clone();
    let added_to = file.family.as_ref().and_then(|family| snapshot.added_versions.get(family));
    let is_open = |id| snapshot.items.get(id).and_then(Option::as_ref).is_none_or(|item| item.open);
    let has_newer = |id| snapshot.item_files[id].iter().any(|newer| newer.supersedes(&file, is_open(id)));
    let is_superseded = added_to.is_some_and(has_newer) || file.replaced && file.family.is_none();
    Ok(Some(FileStatus { latest: stored.latest && !is_superseded, file }))
}

/// `new` without the files that are already the item's content, by name and bytes. For a comment, the files of earlier
/// comments are known too.
pub fn without_known(view: &View, item: &Item, mut new: Vec<NewFile>, for_comment: bool) -> Step<Vec<NewFile>> {
    if new.is_empty() {
        return Ok(new);
    }
    let files = of(view, item)?;
    let hashes: HashSet<_> = new.iter().map(|file| file.sha256).collect();
    let known = hashes.into_iter().flat_map(|hash| files.with_hash(hash));
    let known = known.filter(|file| !file.replaced && !file.deleted && (for_comment || !file.with_comment));
    // A file with an invented name may have been given another, so it is known by its bytes alone.
    let name = |name: &str| if File::is_invented_name(name) { String::new() } else { name.to_lowercase() };
    let known: HashSet<_> = known.map(|file| (name(&file.name), file.sha256)).collect();
    let is_new = |file: &NewFile| !known.contains(&(name(&file.name), file.sha256));
    // Of two files with one name, the unchanged one must come along, or the other would replace both.
    let changed: HashSet<_> = new.iter().filter(|file| is_new(file)).map(|file| name(&file.name)).collect();
    new.retain(
        |file| if File::is_invented_name(&file.name) { is_new(file) } else { changed.contains(&name(&file.name)) },
    );
    Ok(new)
}
