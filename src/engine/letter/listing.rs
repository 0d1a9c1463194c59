//! One mail that puts many items before one person, to be answered by number.

use serde_json::json;

use super::{Draft, caption_of};
use crate::engine::case::Case;
use crate::engine::turn::{Step, Turn};
use crate::model::*;

const LONGEST_TEXT: usize = 600;

/// One item of a listing.
struct Line<'c> {
    case: &'c Case,
    files: Vec<String>,
    /// Each button's caption and word.
    offers: Vec<(String, String)>,
}

impl Turn<'_> {
    pub(in crate::engine) fn send_listing(
        &mut self,
        template: &str,
        to: &Address,
        title: String,
        cases: &[Case],
    ) -> Step {
        self.require(cases.iter().filter(|case| case.item.progress.has_files).map(|case| Need::FilesOf(case.id())))?;
        let mut draft = Draft { purpose: Purpose::Listing, ..self.draft(template, to, title.clone(), Json::Null) };
        let (mut allowance, mut lines) = (self.allowance(), Vec::new());
        for case in cases {
            let ask = case.item.open_ask().filter(|_| self.is_asked(case, to));
            draft.shown.push(Shown { ask: ask.map(|ask| ask.number), ..case.shown() });
            if ask.is_some() {
                draft.manner = Manner::Ask;
            }
            let mut files = Vec::new();
            for file in self.files(case)?.iter().filter(|file| file.is_current()) {
                let attached = allowance.take(file, format!("{} - {}", case.id(), file.name));
                files.push(if attached { file.name.clone() } else { format!("{} (not attached)", file.name) });
            }
            let choices =
                ask.into_iter().flat_map(|ask| &ask.choices).map(|choice| (caption_of(choice), choice.clone()));
            let commands =
                self.commands_for(case, to)?.into_iter().map(|command| (command.caption.clone(), command.name.clone()));
            lines.push(Line { case, files, offers: choices.chain(commands).collect() });
        }
        draft.enclosures = allowance.enclosures;
        let table: Vec<_> = lines.iter().map(|line| self.table_row(line)).collect();
        let data = |turn: &Self, draft: &Draft, shown: usize| {
            let entries: Vec<_> = lines[..shown].iter().map(|line| turn.listing_entry(draft, line)).collect();
            json!({ "title": title, "entries": entries, "example": examples(&lines) })
        };
        let heading = ["item", "subject", "submitter", "state", "fields", "files", "text"].map(str::to_owned).to_vec();
        self.send_list(draft, lines.len(), data, || [heading].into_iter().chain(table).collect())
    }

    fn listing_entry(&self, draft: &Draft, Line { case, files, offers }: &Line) -> Json {
        let item = &case.item;
        let offers = offers.iter().enumerate();
        let buttons: Vec<_> = offers
            .map(|(place, (caption, word))| self.line_button(draft, caption, word, item.id.0, place == 0))
            .collect();
        json!({
            "id": item.id,
            "subject": item.subject,
            "submitter": self.name_of(&item.submitter),
            "unproven": item.progress.unproven,
            "state": item.state,
            "rows": self.rows(case),
            "text": shorten(&item.text, LONGEST_TEXT),
            "files": files,
            "buttons": buttons,
        })
    }

    fn table_row(&self, Line { case, files, .. }: &Line) -> Vec<String> {
        let item = &case.item;
        let fields = self.rows(case).into_iter().map(|(label, value)| format!("{label}: {value}")).collect::<Vec<_>>();
        let submitter = self.name_as_proven(&item.submitter, item.progress.unproven);
        let text = shorten(&item.text, LONGEST_TEXT).into_owned();
        vec![
            item.id.to_string(),
            item.subject.clone(),
            submitter,
            item.state.clone(),
            fields.join("; "),
            join(files),
            text,
        ]
    }
}

/// How to answer. The numbers are letters, so that a client which quotes without marks cannot make an answer of them.
fn examples(lines: &[Line]) -> Vec<String> {
    let mut words = lines.iter().flat_map(|line| &line.offers).map(|(_, word)| word);
    let Some(first) = words.next() else { return Vec::new() };
    let second = words.find(|word| *word != first).map(|word| format!("{word} NUMBER: your reason"));
    [format!("{first} NUMBER, FROM-TO")].into_iter().chain(second).collect()
}
