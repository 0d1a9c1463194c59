//! The digest of files, data and mail that was kept back, grouped so that a thousand entries read well.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use crate::engine::letter::{Draft, cap_key};
use crate::engine::turn::{Step, Turn};
use crate::model::*;

/// Lines under one title.
type Groups<'e> = IndexMap<(Option<ItemId>, String), Vec<Line<'e>>>;

#[derive(serde::Serialize)]
struct Line<'e> {
    text: String,
    /// What has become of the file since.
    note: Option<&'static str>,
    data: Option<&'e Json>,
}

impl Turn<'_> {
    pub(super) fn send_news(&mut self, key: &DigestKey, template: &str, entries: &[&DigestEntry]) -> Step {
        let files = entries
            .iter()
            .filter_map(|entry| if let News::File(moved) = &entry.news { Some(moved.file) } else { None });
        self.require(files.map(Need::File))?;
        let (mut groups, mut exchanges) = (Groups::new(), IndexSet::new());
        for entry in entries {
            let item = entry.item.map(|id| self.item(id)).transpose()?.flatten();
            let subject = item.as_ref().map_or("", |item| &item.subject);
            if let (News::Letter { .. }, Some(item)) = (&entry.news, &item) {
                exchanges.insert(!item.progress.unproven);
            }
            let (title, line) = match &entry.news {
                News::File(moved) => (format!("{subject}: {} to {}", moved.from, moved.to), self.file_line(moved)?),
                News::Letter { text, .. } => (subject.to_owned(), Line { text: text.clone(), note: None, data: None }),
                News::Data(data) => (subject.to_owned(), Line { text: spell(data), note: None, data: Some(data) }),
                News::Ask { .. } | News::Alert(_) => continue,
            };
            groups.entry((entry.item, title)).or_default().push(line);
        }
        let count = groups.values().map(Vec::len).sum();
        if count == 0 {
            return Ok(());
        }
        for proven in exchanges {
            self.count_digest(&cap_key(&key.recipient, proven))?;
        }
        let subject = self.digest_subject(key, entries, count)?;
        let draft = self.draft(template, &key.recipient, subject, Json::Null);
        let data = |_: &Self, _: &Draft, shown| json!({ "name": key.digest, "count": count, "groups": first_lines(&groups, shown) });
        self.send_list(draft, count, data, || table(&groups))
    }

    fn file_line(&self, moved: &FileMove) -> Step<Line<'static>> {
        let Some(FileStatus { file, latest }) = self.file_status(moved.file)? else {
            return Ok(Line { text: format!("file {}", moved.file), note: Some("deleted since"), data: None });
        };
        let text = if file.version > 1 { format!("{} (version {})", file.name, file.version) } else { file.name };
        let note =
            if file.deleted { Some("deleted since") } else { (!latest).then_some("superseded by a newer version") };
        Ok(Line { text, note, data: None })
    }

    fn digest_subject(&self, key: &DigestKey, entries: &[&DigestEntry], count: usize) -> Step<String> {
        let mut subject = if key.digest == OVERFLOW_DIGEST {
            format!("{} on your requests", counted(count, "update", "updates"))
        } else if entries.iter().all(|entry| matches!(entry.news, News::File(_))) {
            format!("{}: {}", key.digest, counted(count, "file", "files"))
        } else {
            format!("{}: {}", key.digest, counted(count, "entry", "entries"))
        };
        let only_item = entries[0].item.filter(|first| entries.iter().all(|entry| entry.item == Some(*first)));
        if let Some(item) = only_item.map(|id| self.item(id)).transpose()?.flatten() {
            subject = format!("{subject} of {}", item.subject);
        }
        Ok(subject)
    }
}

fn first_lines(groups: &Groups, mut left: usize) -> Vec<Json> {
    let mut shown = Vec::new();
    for ((item, title), lines) in groups {
        if left == 0 {
            break;
        }
        let lines = &lines[..left.min(lines.len())];
        left -= lines.len();
        shown.push(json!({ "title": title, "item": item, "lines": lines }));
    }
    shown
}

fn table(groups: &Groups) -> Vec<Vec<String>> {
    let rows = groups.iter().flat_map(|((item, title), lines)| {
        let item = item.map(|item| item.to_string()).unwrap_or_default();
        lines.iter().map(move |line| {
            vec![item.clone(), title.clone(), line.text.clone(), line.note.unwrap_or_default().to_owned()]
        })
    });
    [["item", "group", "entry", "note"].map(str::to_owned).to_vec()].into_iter().chain(rows).collect()
}

/// Data as a line for people.
fn spell(data: &Json) -> String {
    match data {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(values) => join(values.iter().map(spell)),
        Json::Object(values) => join(values.iter().map(|(name, value)| format!("{name}: {}", spell(value)))),
        Json::Bool(_) | Json::Number(_) => data.to_string(),
    }
}
