//! The corrected fields, and the added or removed files, in a reply.

use super::incoming::Incoming;
use crate::engine::step::{Step, refuse};
use crate::engine::view::{Case, View, fields, files, lines};
use crate::mail;
use crate::model::message::{Advice, Refusal};
use crate::model::*;

const MOST_FILES_NAMED: usize = 50;

/// The changes in the mail that its sender may make. It refuses a value that cannot be read.
pub fn read(view: &View, incoming: &mut Incoming, case: &Case) -> Step<Edit> {
    let specs = fields::settable(view, case, incoming.sender())?;
    let mut edit = Edit::default();
    if !specs.is_empty() {
        let (sheets, earlier) = (new_sheets(view, incoming, case, &specs)?, lines::drafts(&case.item, &specs));
        let typed = mail::fields::read_with_tables(
            incoming.spoken(),
            &sheets,
            &earlier,
            &specs,
            &fields::typing_of(view, incoming.sender()),
        );
        if !typed.faults.is_empty() {
            let faulty = specs.iter().filter(|spec| typed.faults.iter().any(|fault| fault.field == spec.name));
            let explanation = incoming.conversation.if_refused.advise(Advice::SendAgainWithFiles);
            // Nothing of this mail is kept, so a table that it brings cannot be mended cell by cell.
            explanation.example =
                faulty.filter(|spec| spec.kind != FieldKind::Table).map(|spec| mail::fields::example(spec)).collect();
            return refuse(Message::Several(typed.faults.iter().map(|fault| fault.message.clone()).collect()));
        }
        edit.fields = typed.values;
        redact(&mut edit.fields);
    }
    if view.people.submitted(incoming.sender(), &case.item) {
        let opened =
            files::opened_for(view, case.folder(view), case.workflow.as_deref(), incoming.mail.attachments.clone())?;
        edit.add = incoming.opened.insert(opened).iter().map(NewFile::from).collect();
        edit.remove = files_named(view, case, &mail::answer::removals(incoming.spoken()))?;
    }
    fields::real_changes(view, case, edit)
}

/// A token that someone pasted into a field would otherwise be shown to everyone who is asked.
pub fn redact(fields: &mut Fields) {
    for value in fields.values_mut() {
        for text in value.texts_mut() {
            *text = Token::redact(text).into_owned();
        }
    }
}

/// A client may send the item's own spreadsheet along again, which must not undo what was mended since.
fn new_sheets<'m>(
    view: &View,
    incoming: &Incoming<'_, 'm>,
    case: &Case,
    specs: &[&FieldSpec],
) -> Step<Vec<&'m AttachedSheet>> {
    let sheets = lines::sheets(incoming.mail, specs);
    let files = if sheets.is_empty() { Default::default() } else { files::of(view, &case.item)? };
    Ok(sheets.iter().filter(|sheet| !files.with_hash(sheet.sha256).any(File::is_current)).collect())
}

fn files_named(view: &View, case: &Case, names: &[String]) -> Step<Vec<FileId>> {
    let mut ids = Vec::new();
    for name in names {
        let files = files::of(view, &case.item)?;
        let before = ids.len();
        ids.extend(files.named(name).filter(|file| file.is_current()).map(|file| file.id));
        // Without a dot it is more likely a sentence: "Remove the second item".
        if ids.len() == before && name.trim_end_matches('.').contains('.') {
            let current = files.iter().filter(|file| file.is_current());
            let known = current.take(MOST_FILES_NAMED).map(|file| file.name.clone()).collect();
            return refuse(Refusal::NoSuchFileName { item: case.id(), name: name.clone(), known });
        }
    }
    Ok(ids)
}
