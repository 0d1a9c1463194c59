//! A workflow: states, and a table of rules.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Who;
use crate::model::{Definition, FieldSpec, Period};
use crate::script::{Common, Script};

/// A compiled workflow.
pub struct Workflow {
    pub definition: Arc<Definition>,
    pub description: String,
    pub common: Common,
    pub privileged: bool,
    pub lifecycle: Option<String>,
    pub acknowledge: bool,
    pub outcome: bool,
    pub watchers: Watchers,
    pub deadline: Option<Deadline>,
    pub fields: Arc<[FieldSpec]>,
    /// Who may set each field by mail. Every field has an entry.
    pub set_by: HashMap<String, Vec<Who>>,
    /// Also has `new` and `cancelled` (which is final) when a rule or the deadline names them.
    pub states: IndexMap<String, State>,
    pub rules: Vec<Rule>,
    /// Events of its own, which other systems raise.
    pub events: Vec<String>,
    /// Whether any of its scripts may read `item.files`.
    pub reads_files: bool,
    /// The fields, or `submitter`, whose values together no two items should share.
    pub unique: Vec<String>,
}

impl Workflow {
    pub fn reads_invoices(&self) -> bool {
        self.fields.iter().any(|spec| spec.from.is_some())
    }

    pub fn may_find_items(&self) -> bool {
        [&self.definition.toml].into_iter().chain(&self.definition.script).any(|text| text.contains("find_items"))
    }
}

/// Who is told of an item's result, besides its submitter.
#[derive(Clone, Default)]
pub struct Watchers {
    pub who: Vec<Who>,
    /// The colleagues on the submission's To and Cc are told too.
    pub cc: bool,
}

impl Workflow {
    /// Whether a `set` command for this field means the item's state. A field of that name comes first.
    pub fn means_state(&self, field: &str) -> bool {
        field == "state" && self.fields.iter().all(|spec| spec.name != field)
    }
}

/// What becomes of an overdue item.
#[derive(Clone, Debug, PartialEq)]
pub struct Deadline {
    /// How long an item may take. Without it, an item has a deadline only if a script calls `set_deadline`.
    pub after: Option<Period>,
    pub to: String,
}

/// One state.
#[derive(Clone, Default)]
pub struct State {
    pub is_final: bool,
    /// Whoever waits for an item that closes here is told that it went well.
    pub success: bool,
    pub ask: Option<AskSpec>,
}

/// The question that a state puts.
#[derive(Clone)]
pub struct AskSpec {
    /// The groups that are asked. Each of them must consent.
    pub groups: Vec<GroupSpec>,
    /// The possible answers, in lower case. The first is the one that means consent.
    pub choices: Vec<String>,
    /// The choices that count only with a comment.
    pub comment_required: Vec<String>,
    /// The table field of which a consent may leave out some lines.
    pub partial: Option<String>,
    /// Those whose consent in an earlier state still stands are left out.
    pub distinct: bool,
    /// The only people to whom it can be passed. Without it, anyone known.
    pub delegate_to: Option<Vec<Who>>,
    pub quiet: Option<Period>,
    pub remind: Option<Period>,
    pub expires: Option<Period>,
    pub digest: Option<String>,
    pub template: String,
}

/// People who decide together.
#[derive(Clone)]
pub struct GroupSpec {
    pub who: Vec<Who>,
    pub quorum: Quorum,
    pub in_order: bool,
}

/// How many of a group must consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quorum {
    Any,
    All,
    /// At least one.
    Count(usize),
    /// From 1 to 100.
    Percent(u32),
}

/// One row of the table.
#[derive(Clone)]
pub struct Rule {
    pub name: Option<String>,
    pub caption: Option<String>,
    pub line: usize,
    /// The states in which the rule applies. Empty means any.
    pub states: Vec<String>,
    /// The event that the rule is for, in lower case.
    pub on: String,
    /// Who must have caused the event. Empty means anyone.
    pub by: Vec<Who>,
    pub when: Option<Script>,
    pub action: Option<Script>,
    pub undo: Option<Script>,
    pub to: Option<String>,
}

/// The states of a file. New files and new versions start in the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Lifecycle {
    pub states: Vec<String>,
    pub transitions: Vec<Transition>,
}

/// An allowed move of a file, and the jobs that it queues.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    pub from: String,
    pub to: String,
    pub jobs: Vec<String>,
}
