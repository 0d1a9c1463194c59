//! Items, their files and their histories.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::TryStreamExt;
use indexmap::{IndexMap, IndexSet};
use serde::de::IgnoredAny;

use super::{PAGE, Query, View};
use crate::model::{
    Address, Decimal, Entry, FileStatus, Item, ItemId, ItemSearch, MOST_FOUND, Sha256, Timestamp, has_values,
};
use crate::store::value::{Param, Row, params};
use crate::store::{Result, Store, Tx, rows, search};

/// The items that are not deleted and meet every condition that is set.
#[derive(Clone, Debug, Default)]
pub struct Items {
    /// Empty means any.
    pub ids: Vec<ItemId>,
    pub open: Option<bool>,
    pub folder: Option<String>,
    pub workflow: Option<String>,
    pub not_pinned_to: Option<Sha256>,
    pub state: Option<String>,
    pub submitter: Option<Address>,
    pub waiting_for: Option<Address>,
    /// This person has an unanswered part of the open ask, even if their turn has not come.
    pub seated: Option<Address>,
    pub in_error: bool,
    /// Open, with a deadline before this.
    pub overdue_at: Option<Timestamp>,
    /// For each: the first moment that counts, and the first that no longer does.
    pub created: (Option<Timestamp>, Option<Timestamp>),
    pub closed: (Option<Timestamp>, Option<Timestamp>),
    /// In lower case. Each is somewhere in the subject, submitter, text or fields.
    pub words: Vec<String>,
    /// Names, each with the value that the field must have.
    pub fields: Vec<(String, String)>,
    /// Without it, an item's text may be left empty.
    pub with_text: bool,
}

impl View for Items {
    type Line = Item;

    fn query(&self) -> Query<'_> {
        // The `+` keeps SQLite from using an index, whose rows it would sort for every page. The table is in order already.
        let mut query = Query::new("items.*, '' AS text", "items", "+deleted = 0");
        if self.with_text || !self.words.is_empty() {
            query.columns = "items.*, item_texts.text";
            query.joins = "LEFT JOIN item_texts ON item_texts.id = items.id";
        }
        query.and_if("items.id = ANY(?)", (!self.ids.is_empty()).then(|| Param::list(self.ids.iter().copied())));
        query.and_if("+open = ?", self.open);
        query.and_if("folder = ?", self.folder.as_ref());
        query.and_if("workflow = ?", self.workflow.as_ref());
        query.and_if("definition <> ?", self.not_pinned_to);
        query.and_if("state = ?", self.state.as_ref());
        query.and_if("submitter = ?", self.submitter.as_ref());
        let waiting = "EXISTS (SELECT 1 FROM waiting WHERE person = ? AND item = items.id)";
        query.and_if(waiting, self.waiting_for.as_ref());
        query.and_if("progress LIKE ?", self.seated.as_ref().map(|person| loose_pattern(person.as_str())));
        query.and_if("+open = 1 AND deadline < ?", self.overdue_at);
        query.and_if("created >= ?", self.created.0);
        query.and_if("created < ?", self.created.1);
        query.and_if("closed >= ?", self.closed.0);
        query.and_if("closed < ?", self.closed.1);
        if self.in_error {
            query.and("error IS NOT NULL");
        }
        for word in &self.words {
            let anywhere = "(subject ILIKE ? OR submitter ILIKE ? OR fields ILIKE ? OR text ILIKE ?)";
            query.and_if(anywhere, Some(loose_pattern(word)));
        }
        let cores: Vec<_> = self.fields.iter().filter_map(|(_, value)| core_of(value)).collect();
        cores.iter().for_each(|core| query.and_if("fields ILIKE ?", Some(pattern_of(core))));
        query.shortcut = search::candidates(&[&self.words[..], &cores].concat());
        query
    }

    fn read(&self, row: &Row) -> Result<Option<Item>> {
        let is_seated = |item: &Item, person: &Address| {
            let mut seats = item.open_ask().into_iter().flat_map(|ask| ask.seats());
            seats.any(|seat| seat.answer.is_none() && (seat.member == *person || seat.holder() == person))
        };
        let item = rows::item(row)?;
        let wanted = has_words(&item, &self.words)
            && has_values(&item.fields, &self.fields)
            && self.seated.as_ref().is_none_or(|person| is_seated(&item, person));
        Ok(wanted.then_some(item))
    }
}

/// The databases differ in how they fold the case of anything but ASCII, and fields are stored as JSON. So they get
/// a pattern that lets too much through, and [`has_words`] decides.
fn loose_pattern(word: &str) -> String {
    // 1250.00 may be stored as 1250.
    let word = word.parse::<Decimal>().map_or_else(|_| word.to_owned(), |number| number.normalize().to_string());
    pattern_of(&word)
}

/// What a field that has this value surely holds, in lower case, however a number or a flag is written and stored.
fn core_of(value: &str) -> Option<String> {
    let first = value.split(' ').next()?;
    let is_number = first.parse::<Decimal>().is_ok();
    let core = if is_number { first.trim_start_matches('+').trim_matches(['0', '.', '-']) } else { value };
    (!["yes", "no", "true", "false"].contains(&core)).then(|| core.to_lowercase())
}

fn pattern_of(word: &str) -> String {
    let runs = word.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty());
    runs.take(8).fold("%".to_owned(), |pattern, run| pattern + &run[..run.len().min(100)] + "%")
}

fn has_words(item: &Item, words: &[String]) -> bool {
    if words.is_empty() {
        return true;
    }
    let all = search::searchable(item);
    words.iter().all(|word| all.contains(word.as_str()))
}

impl Store {
    /// Lets `find_items` find someone's items without reading everybody's. It is not part of the schema, because it makes
    /// storing each item slower, and most sites never search.
    pub async fn index_submitters(&self) -> Result<()> {
        let mut sql = self.read().await?;
        let exists = match sql.is_sqlite() {
            true => "SELECT 1 FROM sqlite_schema WHERE name = 'items_submitter'",
            false => "SELECT 1 WHERE to_regclass('items_submitter') IS NOT NULL",
        };
        if sql.first(exists, vec![]).await?.is_some() {
            return Ok(());
        }
        drop(sql);
        let mut sql = self.write().await?;
        sql.take_time().await?;
        sql.script("CREATE INDEX IF NOT EXISTS items_submitter ON items (submitter, folder, id) WHERE deleted = 0")
            .await?;
        sql.commit().await
    }
}

impl Tx {
    /// Oldest first. One of them may be the item that asks, so only two more than the limit show that it is passed.
    pub(in crate::store) async fn find_items(&mut self, search: &ItemSearch) -> Result<Vec<Arc<Item>>> {
        let ItemSearch { folder, submitter, state, open, fields } = search.clone();
        let view = Items { folder: Some(folder), submitter, state, open, fields, ..Items::default() };
        let mut query = view.query();
        if search.submitter.is_some() {
            // This lets it use the index of submitters, which listings must not.
            query.and("deleted = 0");
        } else if open == Some(true) {
            // Written like this, it lets an index pass over the closed items, which are usually most.
            query.and("deleted = 0 AND open = 1");
        }
        let text = format!("{} ORDER BY items.id", query.select(query.columns));
        let (unreadable, mut found) = (self.sql.unreadable.clone(), Vec::new());
        let mut rows = self.sql.stream(&text, query.params);
        while found.len() < MOST_FOUND + 2
            && let Some(row) = rows.try_next().await?
        {
            found.extend(unreadable.pass_over("items", &row, view.read(&row))?.flatten().map(Arc::new));
        }
        Ok(found)
    }
}

/// The files that are not deleted.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub item: Option<ItemId>,
    pub state: Option<String>,
    /// In any case of letters.
    pub name: Option<String>,
    /// The folder that their item is in, or in which they count their versions.
    pub folder: Option<String>,
}

impl View for Files {
    type Line = FileStatus;

    fn query(&self) -> Query<'_> {
        let mut query = Query::new(rows::FILE_STATUS, "files", "+deleted = 0");
        query.and_if("item = ?", self.item);
        query.and_if("state = ?", self.state.as_ref());
        // SQLite knows the case of ASCII letters only, so `read` compares the rest.
        let pattern = |name: &String| name.replace(|c: char| !c.is_ascii() || c == '\\', "_").to_lowercase();
        query.and_if("lower(name) LIKE ?", self.name.as_ref().map(pattern));
        let is_in_folder = "(substr(family, 1, length(?) + 1) = ? || '/'
                             OR (SELECT folder FROM items WHERE items.id = files.item) = ?)";
        query.and_if(is_in_folder, self.folder.as_ref());
        query
    }

    fn read(&self, row: &Row) -> Result<Option<FileStatus>> {
        let status = rows::file_status(row)?;
        let is_named = self.name.as_ref().is_none_or(|name| name.to_lowercase() == status.file.name.to_lowercase());
        Ok(is_named.then_some(status))
    }
}

impl Store {
    /// The name of every field that the items have, in the order in which they first appear.
    pub async fn field_names(&self, items: &Items) -> Result<Vec<String>> {
        let (mut names, mut after) = (IndexSet::new(), None::<ItemId>);
        loop {
            let mut query = items.query();
            query.and_if("items.id > ?", after);
            // A whole page comes as one row, because the driver is slow to hand rows over. JSON has no line breaks.
            let page = format!(
                "SELECT max(id) AS id, string_agg(fields, '\n') AS fields
                 FROM ({} ORDER BY items.id LIMIT {PAGE}) AS page",
                query.select("items.id, fields")
            );
            let page = self.read().await?.one(&page, query.params).await?;
            let Some(lines) = page.text("fields")? else { return Ok(names.into_iter().collect()) };
            let readable =
                lines.lines().filter_map(|line| serde_json::from_str::<IndexMap<String, IgnoredAny>>(line).ok());
            names.extend(readable.flat_map(IndexMap::into_keys));
            after = page.optional("id")?;
        }
    }

    /// The audit trails of these items, each oldest first.
    pub async fn histories(&self, items: &[ItemId]) -> Result<HashMap<ItemId, Vec<Entry>>> {
        let query = "SELECT * FROM history WHERE item = ANY($1) ORDER BY item, number";
        let mut histories = HashMap::<_, Vec<_>>::new();
        for entry in self
            .read()
            .await?
            .all_readable("history", query, params![Param::list(items.iter().copied())], rows::entry)
            .await?
        {
            histories.entry(entry.item).or_default().push(entry);
        }
        Ok(histories)
    }
}
