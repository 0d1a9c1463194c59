//! An item while it is being worked on, and its audit trail.

use std::sync::Arc;

use super::turn::{Step, Stop, Turn, fail, refuse};
use crate::model::*;
use crate::script::{Common, Scene, Session};
use crate::site::{AskSpec, Folder, Workflow};

/// How far a chain of transitions, moves, jobs and started items may run with no person or clock taking part.
const DEEPEST_CHAIN: u32 = 64;

/// An item with its workflow. Nothing that is done to it lasts until it is settled.
#[derive(Clone)]
pub(super) struct Case {
    pub item: Item,
    pub workflow: Option<Arc<Workflow>>,
    /// Why its pinned workflow cannot be used.
    pub broken: Option<String>,
    /// How many steps have followed each other with no person or clock taking part.
    pub depth: u32,
    /// A script of another item is starting this one.
    pub nested: bool,
    pub owed: Owed,
}

/// What is still to be said about a case.
#[derive(Clone, Default)]
pub(super) struct Owed {
    pub acknowledgement: bool,
    /// With the event that closed it.
    pub outcome: Option<Arc<Event>>,
    /// The event that opened the ask.
    pub ask_event: Option<Arc<Event>>,
    pub reminder: bool,
    /// The ask is put again because the item changed.
    pub changed: bool,
    pub news_for_parent: bool,
}

impl Case {
    pub fn new(item: Item, workflow: Option<Arc<Workflow>>) -> Self {
        Self { item, workflow, broken: None, depth: 0, nested: false, owed: Owed::default() }
    }

    pub fn id(&self) -> ItemId {
        self.item.id
    }

    /// The workflow, for a step that cannot do without the rules.
    pub fn rules(&self) -> Step<Option<Arc<Workflow>>> {
        self.broken.as_ref().map_or_else(|| Ok(self.workflow.clone()), fail)
    }

    pub fn ask_spec(&self) -> Option<&AskSpec> {
        self.workflow.as_ref()?.states.get(&self.item.state)?.ask.as_ref()
    }

    pub fn field_specs(&self) -> &[FieldSpec] {
        self.workflow.as_ref().map_or(&[], |workflow| &workflow.fields)
    }

    /// When the open ask expires.
    pub fn expiry(&self) -> Option<Timestamp> {
        self.item.open_ask()?.expires_at
    }

    /// Gives an ask that was put again the expiry of the one before it, if that had one.
    pub fn keep_expiry(&mut self, expiry: Option<Timestamp>) {
        if let Some(ask) = &mut self.item.progress.ask {
            ask.expires_at = ask.expires_at.map(|new| expiry.unwrap_or(new));
        }
    }

    /// The item as a mail shows it now, with no ask.
    pub fn shown(&self) -> Shown {
        Shown { item: self.id(), ask: None, revision: self.item.progress.revision }
    }

    /// Takes one more unattended step, or stops a chain that feeds itself.
    pub fn step_deeper(&mut self) -> Step {
        self.depth += 1;
        if self.depth <= DEEPEST_CHAIN {
            return Ok(());
        }
        Err(Stop::runaway())
    }
}

impl<'a> Turn<'a> {
    pub(super) fn open(&self, id: ItemId) -> Step<Case> {
        self.try_open(id)?.map_or_else(|| refuse(format!("There is no item #{id}, or it was deleted.")), Ok)
    }

    pub(super) fn try_open(&self, id: ItemId) -> Step<Option<Case>> {
        let Some(item) = self.item(id)? else { return Ok(None) };
        let mut case = Case::new(Item::clone(&item), None);
        match item.definition.map(|hash| self.pinned(hash)).transpose() {
            Err(Stop::Failed(failure)) => case.broken = Some(failure.message),
            workflow => case.workflow = workflow?,
        }
        Ok(Some(case))
    }

    pub(super) fn pinned(&self, hash: Sha256) -> Step<Arc<Workflow>> {
        if let Some(workflow) = self.site.pinned(&hash) {
            return Ok(workflow);
        }
        match self.get(|s| &s.definitions, &hash, Need::Definition)? {
            Some(stored) => {
                self.site.compile(stored).or_else(|why| fail(format!("its workflow no longer compiles: {why}")))
            }
            None => fail(format!("its workflow {hash} is not in the database")),
        }
    }

    pub(super) fn save(&mut self, case: Case) {
        let item = Arc::new(case.item);
        self.put(|s| &mut s.items, item.id, Some(item.clone()));
        self.plan.items.push(item);
    }

    /// Pins the case to `workflow`.
    pub(super) fn pin(&mut self, case: &mut Case, workflow: Arc<Workflow>) {
        let definition = &workflow.definition;
        case.item.workflow = Some(definition.name.clone());
        case.item.definition = Some(definition.hash);
        if !matches!(self.snapshot().definitions.get(&definition.hash), Some(Some(_))) {
            self.put(|s| &mut s.definitions, definition.hash, Some(definition.clone()));
            self.plan.definitions.push(definition.clone());
        }
        (case.workflow, case.broken) = (Some(workflow), None);
    }

    /// Does all of `work` to the case or, if it stops, none of it.
    pub(super) fn attempt<T>(
        &mut self,
        case: &mut Case,
        work: impl FnOnce(&mut Self, &mut Case) -> Step<T>,
    ) -> Step<T> {
        let before = case.clone();
        self.all_or_nothing(|turn| work(turn, case)).inspect_err(|_| *case = before)
    }

    pub(super) fn folder_of(&self, case: &Case) -> Option<&'a Folder> {
        self.site.folders.get(&case.item.folder)
    }

    /// Whether events that changed nothing are recorded.
    pub(super) fn audits_all(&self, case: &Case) -> bool {
        self.folder_of(case).is_none_or(|folder| folder.audit_all)
    }

    /// What scripts see of the case. Files can be many, so they are loaded only for scripts that look at them.
    pub(super) fn session(&self, case: &Case, event: &Event, reads_files: bool) -> Step<Session> {
        let workflow = case.workflow.as_deref();
        let reads_files = reads_files || workflow.is_some_and(|workflow| workflow.reads_files);
        let scene = Scene {
            item: Arc::new(case.item.clone()),
            files: if reads_files { self.files(case)? } else { Arc::default() },
            event: Arc::new(event.clone()),
            now: self.now,
            fields: workflow.map(|workflow| workflow.fields.clone()).unwrap_or_default(),
        };
        Ok(match workflow {
            Some(workflow) => self.site.sandbox.session(&workflow.common, scene),
            None => self.site.sandbox.session(&Common::default(), scene),
        })
    }

    /// Adds an entry to the audit trail. What is the same for every entry is filled in here.
    pub(super) fn record(&mut self, case: &mut Case, mut event: Event, facts: Facts) {
        let item = &mut case.item;
        let facts = Facts {
            from: facts.from.or_else(|| (event.name != events::CREATE).then(|| item.state.clone())),
            mail: self.origin.mail,
            proof: self.origin.proof.map(str::to_owned),
            definition: item.definition,
            revision: item.progress.revision,
            cause: Some(self.cause),
            depth: case.depth,
            ..facts
        };
        // The stored mail has the whole text, and each answer has an entry of its own.
        event.text = shorten(&event.text, 2_000).into_owned();
        event.answers.iter_mut().for_each(|answer| answer.comment = shorten(&answer.comment, 200).into_owned());
        self.plan.history.push(Entry::append(&mut item.chain, item.id, self.now, &facts, event));
    }

    /// Adds an entry that is only a line of text.
    pub(super) fn note(&mut self, case: &mut Case, name: &str, by: Option<&Address>, text: impl Into<String>) {
        self.record(case, Event { comment: text.into(), ..Event::by(name, by.cloned()) }, Facts::default());
    }
}
