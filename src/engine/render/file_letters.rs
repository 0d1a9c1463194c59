//! Files that go out by themselves, in as many letters as it takes.

use super::disclosure::Disclosure;
use super::draft::{Draft, MOST_ENCLOSURES, Written};
use super::explanation;
use crate::engine::step::Step;
use crate::engine::view::{Case, View, seats};
use crate::model::message::{Advice, Title};
use crate::model::*;
use crate::wording::Wording;

/// Files, divided among letters.
pub struct FileLetters {
    /// The files of each letter.
    pub letters: Vec<Vec<File>>,
    /// The names of those that fit no letter.
    pub left_out: Vec<String>,
}

impl FileLetters {
    pub fn of(view: &View, files: Vec<File>) -> Self {
        let (mut letters, mut left_out, mut room) = (Vec::<Vec<File>>::new(), Vec::new(), 0);
        for file in files {
            match letters.last_mut() {
                _ if file.size > view.site.outgoing.max_size => left_out.push(file.name),
                Some(letter) if file.size <= room && letter.len() < MOST_ENCLOSURES => {
                    room -= file.size;
                    letter.push(file);
                }
                _ => {
                    room = view.site.outgoing.max_size - file.size;
                    letters.push(vec![file]);
                }
            }
        }
        Self { letters, left_out }
    }
}

/// The files that a notice may bring to `reader`.
pub fn files_for(view: &View, case: &Case, reader: &Address) -> Step<Vec<File>> {
    Disclosure::new(view, Wording::english(), case, reader)?.all_files()
}

/// The files that `reader` may ask for. A token outlasts the part that its holder had in the item, and is then worth none.
pub fn files_on_request(view: &View, case: &Case, reader: &Address) -> Step<Vec<File>> {
    let disclosure = Disclosure::new(view, Wording::english(), case, reader)?;
    if disclosure.audience.takes_part() { disclosure.all_files() } else { Ok(Vec::new()) }
}

/// The answer to `send`.
pub fn write(mut draft: Draft, case: &Case, reply_to: &ReplyTo, title: Title, files: &[File]) -> Step<Written> {
    draft.about(case)?;
    draft.manner = Manner::Reply;
    draft.in_reply_to.clone_from(&reply_to.message_id);
    // It shows less than a request, so it can answer only what the mail that was replied to could.
    if let Some(earlier) = reply_to.shown.iter().find(|shown| shown.item == case.id()) {
        let is_open = earlier.ask.is_some() && earlier.ask == case.item.open_ask().map(|ask| ask.number);
        if is_open && seats::is_asked(draft.view, case, &draft.to) {
            draft.offer_ask(case, false);
        }
        draft.shown = vec![*earlier];
    }
    draft.enclose(files);
    let names = draft.enclosures.files.iter().map(|file| file.name.clone()).collect();
    let data =
        explanation::data(&draft, Explanation::default().title(title).advise(Advice::FilesAttached { files: names }))?;
    draft.write("explanation", &data, None, None)
}
