//! Builds a site in code. What is built is written out as the site's files and read like any other, so it passes the
//! same checks, and running items keep the workflow that they started with.

use indexmap::IndexMap;
use toml::{Table, Value};

use crate::model::FieldKind;
use crate::script::Functions;
use crate::site::{Faults, SITE_FILE, Site};

/// A site in the making.
#[derive(Clone)]
pub struct SiteBuilder {
    settings: Table,
    files: IndexMap<String, String>,
    functions: Functions,
}

/// States and a table of rules. Its `Display` is the text of `workflows/NAME.toml`.
#[derive(Clone, Debug)]
pub struct Workflow {
    name: String,
    keys: Table,
}

/// One row of a workflow's table.
#[derive(Clone, Debug)]
pub struct Rule(Table);

/// The states of a file, and the jobs on each move between them. Its `Display` is the text of `lifecycles/NAME.toml`.
#[derive(Clone, Debug)]
pub struct Lifecycle {
    name: String,
    keys: Table,
}

impl SiteBuilder {
    /// `address` is the From of the site's mail.
    pub fn new(address: &str) -> Self {
        Self { settings: Table::new(), files: IndexMap::new(), functions: Functions::new() }
            .set(["gateway", "address"], address)
    }

    /// Sets any key of `routeslip.toml`, such as `["jobs", "plot", "attempts"]`.
    pub fn set<'a>(mut self, key: impl IntoIterator<Item = &'a str>, value: impl Into<Value>) -> Self {
        put(&mut self.settings, key, value.into());
        self
    }

    pub fn role<'a>(self, name: &str, addresses: impl IntoIterator<Item = &'a str>) -> Self {
        self.set(["roles", name], list(addresses))
    }

    /// A folder whose items follow `workflow`.
    pub fn folder(self, name: &str, workflow: Workflow) -> Self {
        let site = self.file(&format!("workflows/{}.toml", workflow.name), &workflow.to_string());
        site.set(["folders", name, "workflow"], workflow.name)
    }

    pub fn lifecycle(self, lifecycle: Lifecycle) -> Self {
        self.file(&format!("lifecycles/{}.toml", lifecycle.name), &lifecycle.to_string())
    }

    /// Any other file of a site, such as `people.csv` or `templates/order.txt`.
    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.to_owned(), text.to_owned());
        self
    }

    pub fn functions(self, functions: Functions) -> Self {
        Self { functions, ..self }
    }

    /// Checks everything that `routeslip check` does. Nothing is read from the disk.
    pub fn build(self) -> Result<Site, Faults> {
        let settings = self.settings.to_string();
        let Self { files, functions, .. } = self.file(SITE_FILE, &settings);
        Site::from_texts(files.iter().map(|(path, text)| (path.as_str(), text.as_str())), functions)
    }
}

impl Workflow {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), keys: Table::new() }
    }

    /// Sets any key of a workflow's file, such as `["states", "review", "remind"]`.
    pub fn set<'a>(mut self, key: impl IntoIterator<Item = &'a str>, value: impl Into<Value>) -> Self {
        put(&mut self.keys, key, value.into());
        self
    }

    pub fn field(self, name: &str, kind: FieldKind) -> Self {
        self.set(["fields", name, "type"], format!("{kind:?}").to_lowercase())
    }

    /// A state in which an item only waits for an event.
    pub fn state(self, name: &str) -> Self {
        self.set(["states", name, "final"], false)
    }

    /// A state in which people are asked.
    pub fn ask<'a>(self, state: &str, who: impl IntoIterator<Item = &'a str>) -> Self {
        self.set(["states", state, "ask"], list(who))
    }

    /// A state that closes the item.
    pub fn final_state(self, name: &str) -> Self {
        self.set(["states", name, "final"], true)
    }

    /// Declares an event that the program raises itself.
    pub fn event(mut self, name: &str) -> Self {
        append(&mut self.keys, "events", name.into());
        self
    }

    /// Adds a rule below the others.
    pub fn rule(mut self, rule: Rule) -> Self {
        append(&mut self.keys, "rules", rule.0.into());
        self
    }

    /// The lifecycle of its items' files.
    pub fn lifecycle(self, name: &str) -> Self {
        self.set(["lifecycle"], name)
    }
}

impl Rule {
    pub fn on(event: &str) -> Self {
        Self(Table::new()).set("on", event)
    }

    /// Sets any key of a rule, such as `name` or `by`.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.insert(key.to_owned(), value.into());
        self
    }

    /// Adds a state in which it applies. Without any, it applies in all.
    pub fn in_state(mut self, state: &str) -> Self {
        append(&mut self.0, "state", state.into());
        self
    }

    /// Its condition: a Rhai expression, which may call your [`Functions`].
    pub fn when(self, condition: &str) -> Self {
        self.set("when", condition)
    }

    /// Its action, `do` in a file.
    pub fn action(self, script: &str) -> Self {
        self.set("do", script)
    }

    /// What compensates for an action or one of its jobs that fails.
    pub fn undo(self, script: &str) -> Self {
        self.set("undo", script)
    }

    pub fn to(self, state: &str) -> Self {
        self.set("to", state)
    }
}

impl Lifecycle {
    /// New files start in the first state.
    pub fn new<'a>(name: &str, states: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), keys: Table::from_iter([("states".to_owned(), list(states))]) }
    }

    /// Allows a move. Each file that makes it queues one of each of `jobs`.
    pub fn transition<'a>(mut self, from: &str, to: &str, jobs: impl IntoIterator<Item = &'a str>) -> Self {
        let keys = [("from", from.into()), ("to", to.into()), ("jobs", list(jobs))];
        append(
            &mut self.keys,
            "transitions",
            Table::from_iter(keys.map(|(key, value)| (key.to_owned(), value))).into(),
        );
        self
    }
}

impl std::fmt::Display for Workflow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.keys.fmt(f)
    }
}

impl std::fmt::Display for Lifecycle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.keys.fmt(f)
    }
}

fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> Value {
    Value::Array(names.into_iter().map(Value::from).collect())
}

/// The last word holds: what stands in the way of the key is replaced.
fn put<'a>(table: &mut Table, key: impl IntoIterator<Item = &'a str>, value: Value) {
    let key: Vec<_> = key.into_iter().collect();
    match key[..] {
        [] => {}
        [name] => drop(table.insert(name.to_owned(), value)),
        [name, ref rest @ ..] => {
            let slot = table.entry(name).or_insert(false.into());
            let mut inner = if let Value::Table(inner) = slot { std::mem::take(inner) } else { Table::new() };
            put(&mut inner, rest.iter().copied(), value);
            *slot = inner.into();
        }
    }
}

fn append(table: &mut Table, key: &str, value: Value) {
    match table.entry(key).or_insert(Value::Array(Vec::new())) {
        Value::Array(values) => values.push(value),
        single => *single = Value::Array(vec![single.clone(), value]),
    }
}
