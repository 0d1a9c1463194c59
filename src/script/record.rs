//! Things with named parts: the item, its fields, the event, a file, a table's row, a person. A script gets a handle to
//! such a record instead of a copy. Reading a part that does not exist is an error.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, Map};

use super::convert::{from_address, from_addresses, from_cell, from_json, from_text, from_value, show};
use super::list::List;
use super::lookup::{IndexedTable, SiteData};
use super::search::{FOUND, of_found};
use super::session::Run;
use super::{Outcome, suggest};
use crate::model::{
    Address, Change, Child, Event, FieldKind, File, FileId, Item, ItemFiles, LineTable, Money, Person, Remark, Value,
};

pub const ITEM: &[&str] = &[
    "id",
    "folder",
    "state",
    "fields",
    "currencies",
    "struck",
    "subject",
    "submitter",
    "created",
    "closed",
    "deadline",
    "parent",
    "duplicate_of",
    "open",
    "workflow",
    "waiting_for",
    "unproven",
    "error",
    "text",
    "files",
];
pub const EVENT: &[&str] =
    &["name", "by", "on_behalf_of", "comment", "text", "answers", "changes", "job", "result", "children"];
const FILE: &[&str] = &["id", "name", "version", "state", "size", "content_type", "sha256"];
const PERSON: &[&str] = &["address", "email", "name", "manager", "roles", "aliases"];

#[derive(Clone)]
pub enum Record {
    Item(Arc<Run>),
    Fields(Arc<Run>),
    Currencies(Arc<Run>),
    Struck(Arc<Run>),
    /// Another item, which `find_items` has found.
    Found(Arc<Item>),
    Line(Arc<LineTable>, usize),
    Event(Arc<Run>),
    File(Arc<ItemFiles>, usize),
    Row(Arc<IndexedTable>, usize),
    Person(Arc<SiteData>, Address),
}

impl Record {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Item(_) => "the item",
            Self::Fields(_) => "item.fields",
            Self::Currencies(_) => "item.currencies",
            Self::Found(_) => "a found item",
            Self::Struck(_) => "item.struck",
            Self::Line(..) => "a line",
            Self::Event(_) => "the event",
            Self::File(..) => "a file",
            Self::Row(..) => "a table's row",
            Self::Person(..) => "a person",
        }
    }

    pub fn address(&self) -> Option<Address> {
        if let Self::Person(_, address) = self { Some(address.clone()) } else { None }
    }

    pub fn line(&self) -> Option<(&LineTable, usize)> {
        if let Self::Line(table, place) = self { Some((table, *place)) } else { None }
    }

    pub fn file_id(&self) -> Option<FileId> {
        if let Self::File(files, place) = self { Some(files[*place].id) } else { None }
    }

    fn names(&self) -> Vec<String> {
        let owned = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect::<Vec<_>>();
        match self {
            Self::Item(_) => owned(ITEM),
            Self::Fields(run) if run.scene.fields.is_empty() => run.item().fields.keys().cloned().collect(),
            Self::Fields(run) => run.scene.fields.iter().map(|spec| spec.name.clone()).collect(),
            Self::Currencies(run) => {
                let item = run.item();
                item.fields
                    .iter()
                    .filter(|(_, value)| value.currency().is_some())
                    .map(|(name, _)| name.clone())
                    .collect()
            }
            Self::Struck(run) => {
                let tables = run.scene.fields.iter().filter(|spec| spec.kind == FieldKind::Table);
                tables.map(|spec| spec.name.clone()).collect()
            }
            Self::Line(table, _) => table.columns.clone(),
            Self::Found(_) => owned(FOUND),
            Self::Event(_) => owned(EVENT),
            Self::File(..) => owned(FILE),
            Self::Row(sheet, _) => sheet.table().columns.clone(),
            Self::Person(site_data, _) => {
                owned(PERSON).into_iter().chain(site_data.people_columns().iter().cloned()).collect()
            }
        }
    }

    /// The name and value of every part. The item's files are left out, because they are loaded only for scripts that
    /// mention them.
    pub fn entries(&self) -> impl Iterator<Item = (String, Dynamic)> {
        let names = self.names().into_iter().filter(|name| name != "files" || !matches!(self, Self::Item(_)));
        names.filter_map(|name| self.find(&name).map(|value| (name, value)))
    }

    pub fn to_map(&self) -> Map {
        self.entries().map(|(name, value)| (name.into(), value)).collect()
    }

    fn find(&self, name: &str) -> Option<Dynamic> {
        match self {
            Self::Item(run) => of_item(run, name),
            Self::Fields(run) => {
                let item = run.item();
                // Without a workflow nothing is declared, so any field may be unset.
                let may_be_unset = || item.workflow.is_none() || run.scene.spec(name).is_some();
                item.fields.get(name).map(from_value).or_else(|| may_be_unset().then_some(Dynamic::UNIT))
            }
            Self::Currencies(run) => {
                let is_field = Self::Fields(run.clone()).find(name).is_some();
                is_field.then(|| from_text(run.item().fields.get(name).and_then(Value::currency)))
            }
            Self::Struck(run) => {
                run.scene.spec(name).filter(|spec| spec.kind == FieldKind::Table)?;
                let table = run.item().fields.get(name).and_then(Value::table).cloned();
                Some(Dynamic::from(List::lines(&table.unwrap_or_default(), true)))
            }
            Self::Line(table, place) => {
                Some(table.lines[*place].cells.get(table.column(name)?)?.as_ref().map_or(Dynamic::UNIT, from_value))
            }
            Self::Found(item) => {
                of_found(item, name).or_else(|| of_any_item(item, name).filter(|_| FOUND.contains(&name)))
            }
            Self::Event(run) => of_event(run, name),
            Self::File(files, place) => of_file(&files[*place], name),
            Self::Row(sheet, row) => sheet.table().rows[*row].get(sheet.column(name).ok()?).map(from_cell),
            Self::Person(site_data, address) => of_person(site_data.directory.person(address)?, name)
                .or_else(|| site_data.people_columns().contains(name).then_some(Dynamic::UNIT)),
        }
    }

    fn get(&self, name: &str) -> Outcome<Dynamic> {
        self.find(name).ok_or_else(|| {
            let hint = suggest(name, self.names().iter().map(String::as_str));
            match self {
                Self::Fields(_) | Self::Currencies(_) => format!("the workflow has no field `{name}`{hint}").into(),
                Self::Row(sheet, _) => format!("the table `{}` has no column `{name}`{hint}", sheet.name).into(),
                _ => format!("{} has no `{name}`{hint}", self.noun()).into(),
            }
        })
    }
}

fn of_item(run: &Arc<Run>, name: &str) -> Option<Dynamic> {
    let item = run.item();
    Some(match name {
        "fields" => Dynamic::from(Record::Fields(run.clone())),
        "currencies" => Dynamic::from(Record::Currencies(run.clone())),
        "struck" => Dynamic::from(Record::Struck(run.clone())),
        "text" => (**run.whole_text()?).into(),
        "files" => run.current_files(),
        _ => return of_any_item(&item, name),
    })
}

fn of_any_item(item: &Item, name: &str) -> Option<Dynamic> {
    Some(match name {
        "id" => item.id.0.into(),
        "closed" => item.closed.map_or(Dynamic::UNIT, Dynamic::from),
        "folder" => item.folder.as_str().into(),
        "workflow" => from_text(item.workflow.as_deref()),
        "state" => item.state.as_str().into(),
        "open" => item.open.into(),
        "subject" => item.subject.as_str().into(),
        "submitter" => item.submitter.as_str().into(),
        "unproven" => item.progress.unproven.into(),
        "created" => Dynamic::from(item.created),
        "deadline" => item.deadline.map_or(Dynamic::UNIT, Dynamic::from),
        "parent" => item.progress.parent.map_or(Dynamic::UNIT, |parent| parent.0.into()),
        "duplicate_of" => item.progress.likeness.duplicate_of.map_or(Dynamic::UNIT, |earlier| earlier.0.into()),
        "waiting_for" => from_addresses(&item.waiting_for()),
        "error" => from_text(item.error.as_deref()),
        _ => return None,
    })
}

fn of_event(run: &Run, name: &str) -> Option<Dynamic> {
    let event: &Event = &run.scene.event;
    Some(match name {
        "name" => event.name.as_str().into(),
        "by" => from_address(event.by.as_ref()),
        "on_behalf_of" => from_address(event.on_behalf_of.as_ref()),
        "comment" => event.comment.as_str().into(),
        "text" => event.text.as_str().into(),
        "answers" => Dynamic::from_array(event.answers.iter().map(answer).collect()),
        "changes" => Dynamic::from_array(event.changes.iter().map(|one| change(run, one)).collect()),
        "job" => from_text(event.job.as_deref()),
        "result" => from_json(&event.result),
        "children" => Dynamic::from_array(event.children.iter().map(child).collect()),
        _ => return None,
    })
}

fn map<const N: usize>(entries: [(&str, Dynamic); N]) -> Dynamic {
    Dynamic::from_map(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

fn answer(answer: &Remark) -> Dynamic {
    map([
        ("by", answer.by.as_str().into()),
        ("on_behalf_of", from_address(answer.on_behalf_of.as_ref())),
        ("choice", from_text(answer.choice.as_deref())),
        ("comment", answer.comment.as_str().into()),
        ("at", Dynamic::from(answer.at)),
    ])
}

/// One change of a field or file, as scripts see it. The history stores money and dates as text, so they are converted
/// back to the field's type.
fn change(run: &Run, change: &Change) -> Dynamic {
    let kind = run.scene.spec(&change.name).filter(|_| !change.file).map(|spec| spec.kind);
    let typed = |json: &crate::model::Json| {
        let value = match (kind, json.as_str()) {
            (Some(FieldKind::Money), Some(text)) => {
                text.parse::<Money>().ok().map(|it| Dynamic::from_decimal(it.amount))
            }
            (Some(FieldKind::Date), Some(text)) => text.parse::<crate::model::Date>().ok().map(Dynamic::from),
            _ => None,
        };
        value.unwrap_or_else(|| from_json(json))
    };
    let name = change.name.as_str().into();
    map([("name", name), ("file", change.file.into()), ("old", typed(&change.old)), ("new", typed(&change.new))])
}

fn child(child: &Child) -> Dynamic {
    let (folder, state) = (child.folder.as_str().into(), child.state.as_str().into());
    map([("id", child.id.0.into()), ("folder", folder), ("state", state), ("open", child.open.into())])
}

fn of_file(file: &File, name: &str) -> Option<Dynamic> {
    Some(match name {
        "id" => file.id.0.into(),
        "name" => file.name.as_str().into(),
        "version" => i64::from(file.version).into(),
        "state" => from_text(file.state.as_deref()),
        "size" => i64::try_from(file.size).unwrap_or(i64::MAX).into(),
        "content_type" => file.content_type.as_str().into(),
        "sha256" => file.sha256.to_string().into(),
        _ => return None,
    })
}

fn of_person(person: &Person, name: &str) -> Option<Dynamic> {
    let cell = || person.extra.iter().find(|(column, _)| column == name).map(|(_, cell)| from_cell(cell));
    Some(match name {
        "address" | "email" => person.address.as_str().into(),
        "name" => from_text(person.name.as_deref()),
        "manager" => from_address(person.manager.as_ref()),
        "roles" => Dynamic::from_array(person.roles.iter().map(|role| role.as_str().into()).collect()),
        "aliases" => from_addresses(&person.aliases),
        // Without a cell in the people file, it may have come from the directory.
        "language" => {
            let synced = || from_text(person.language.as_ref().map(|language| language.as_str()));
            cell().filter(|value| !value.is_unit()).unwrap_or_else(synced)
        }
        _ => return cell(),
    })
}

pub fn register(engine: &mut Engine, site_data: &SiteData) {
    engine.register_type_with_name::<Record>("record");
    engine.register_indexer_get(|record: &mut Record, name: &str| record.get(name));
    // Register a getter for each name that we know. Without one, Rhai would still find the part through the indexer,
    // but only after building an error message, which is slow.
    let columns = site_data.directory.tables.values().flat_map(|table| &table.columns).map(String::as_str);
    for name in [ITEM, EVENT, FILE, PERSON].concat().into_iter().chain(columns) {
        let owned = name.to_owned();
        engine.register_get(name, move |record: &mut Record| record.get(&owned));
    }
    engine.register_fn("contains", |record: &mut Record, name: &str| record.names().iter().any(|known| known == name));
    engine.register_fn("get", |record: &mut Record, name: &str| record.find(name).unwrap_or_default());
    engine.register_fn("keys", |record: &mut Record| record.names().into_iter().map(Dynamic::from).collect::<Array>());
    engine.register_fn("to_map", |record: &mut Record| record.to_map());
    for function in ["to_string", "to_debug"] {
        engine.register_fn(function, |record: Record| match record.address() {
            Some(address) => address.to_string(),
            None => show(&Dynamic::from(record), 10_000),
        });
    }
}
