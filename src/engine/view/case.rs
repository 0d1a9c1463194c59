//! An item together with its workflow.

use std::cell::OnceCell;
use std::sync::Arc;

use super::{Scripts, View, files};
use crate::engine::step::{Step, Stop, fail, refuse};
use crate::model::message::{Failure, Refusal};
use crate::model::*;
use crate::script::{Common, Scene};
use crate::site::{AskSpec, Folder, Rule, Workflow};

/// An item and its workflow, to look at. Changing one takes a `CaseMut`, which only the apply stage can get.
#[derive(Clone)]
pub struct Case {
    pub item: Arc<Item>,
    pub workflow: Option<Arc<Workflow>>,
    /// Why its pinned workflow cannot be used.
    pub broken: Option<Message>,
    /// Its text as a file, made once however many people are asked.
    pub text_as_file: OnceCell<Attachment>,
}

impl Case {
    pub fn new(item: Arc<Item>) -> Self {
        Self { item, workflow: None, broken: None, text_as_file: OnceCell::new() }
    }

    /// Refuses if there is no such item.
    pub fn load(view: &View, id: ItemId) -> Step<Self> {
        Self::find(view, id)?.map_or_else(|| refuse(Refusal::NoSuchItem { item: id }), Ok)
    }

    /// Nothing, if the item never existed or was deleted.
    pub fn find(view: &View, id: ItemId) -> Step<Option<Self>> {
        let Some(item) = view.item(id)? else { return Ok(None) };
        let mut case = Self::new(item);
        match case.item.definition.map(|hash| pinned_workflow(view, hash)).transpose() {
            Err(Stop::Failed(fault)) => case.broken = Some(fault.message),
            workflow => case.workflow = workflow?,
        }
        Ok(Some(case))
    }

    pub fn id(&self) -> ItemId {
        self.item.id
    }

    /// The workflow, for a step that cannot do without the rules.
    pub fn usable_workflow(&self) -> Step<Option<Arc<Workflow>>> {
        self.broken.clone().map_or_else(|| Ok(self.workflow.clone()), fail)
    }

    /// Its workflow's rules for one event, whatever the state.
    pub fn rules_on<'c>(&'c self, event: &'c str) -> impl Iterator<Item = &'c Rule> {
        self.workflow.iter().flat_map(|workflow| &workflow.rules).filter(move |rule| rule.on == event)
    }

    pub fn ask_spec(&self) -> Option<&AskSpec> {
        self.workflow.as_ref()?.states.get(&self.item.state)?.ask.as_ref()
    }

    /// Whether its state takes `choice` only with a comment.
    pub fn requires_comment(&self, choice: &str) -> bool {
        self.ask_spec().is_some_and(|ask| ask.comment_required.iter().any(|listed| listed == choice))
    }

    /// The choices of all the states of its workflow. One may come several times.
    pub fn all_choices(&self) -> impl Iterator<Item = &String> {
        let states = self.workflow.iter().flat_map(|workflow| workflow.states.values());
        states.flat_map(|state| &state.ask).flat_map(|ask| &ask.choices)
    }

    pub fn field_specs(&self) -> &[FieldSpec] {
        self.workflow.as_ref().map_or(&[], |workflow| &workflow.fields)
    }

    /// Nothing, if the site no longer has the item's folder.
    pub fn folder<'a>(&self, view: &View<'a>) -> Option<&'a Folder> {
        view.site.folders.get(&self.item.folder)
    }

    /// Whether its state has `quiet`.
    pub fn has_quiet_time(&self) -> bool {
        self.ask_spec().is_some_and(|spec| spec.quiet.is_some())
    }

    /// Whether the open ask only waits for the end of a burst of changes. That is stored as a quiet time of no length.
    pub fn is_ask_put_off(&self) -> bool {
        self.item.open_ask().is_some_and(|ask| ask.quiet_until == Some(ask.opened)) && !self.has_quiet_time()
    }

    /// The item as a mail shows it now, with no ask.
    pub fn shown(&self) -> Shown {
        Shown { item: self.id(), ask: None, revision: self.item.progress.revision }
    }

    /// What scripts see of the case.
    pub fn session<'v, 'a>(&'v self, view: &'v View<'a>, event: &Event, reads_files: bool) -> Step<Scripts<'v, 'a>> {
        Ok(self.session_with(view, event, self.files_for_scripts(view, reads_files)?))
    }

    /// Files can be many, so they are loaded only for scripts that look at them.
    pub fn files_for_scripts(&self, view: &View, reads_files: bool) -> Step<Arc<ItemFiles>> {
        let reads_files = reads_files || self.workflow.as_ref().is_some_and(|workflow| workflow.reads_files);
        if reads_files { files::of(view, &self.item) } else { Ok(Arc::default()) }
    }

    /// A session in which the item has these files.
    pub fn session_with<'v, 'a>(&'v self, view: &'v View<'a>, event: &Event, files: Arc<ItemFiles>) -> Scripts<'v, 'a> {
        let workflow = self.workflow.as_deref();
        let scene = Scene {
            item: self.item.clone(),
            long_texts: view.snapshot().long_texts.clone(),
            files,
            event: Arc::new(event.clone()),
            now: view.now,
            fields: workflow.map(|workflow| workflow.fields.clone()).unwrap_or_default(),
        };
        let session = match workflow {
            Some(workflow) => view.site.sandbox.session(&workflow.common, scene),
            None => view.site.sandbox.session(&Common::default(), scene),
        };
        Scripts { view, case: self, session }
    }
}

/// The workflow with this definition, compiled from the database if the site's files have changed since.
pub fn pinned_workflow(view: &View, hash: Sha256) -> Step<Arc<Workflow>> {
    if let Some(workflow) = view.site.pinned(&hash) {
        return Ok(workflow);
    }
    match view.get(|s| &s.definitions, &hash, Need::Definition)? {
        Some(stored) => {
            view.site.compile(stored).or_else(|faults| fail(Failure::WorkflowBroken { faults: faults.to_string() }))
        }
        None => fail(Failure::WorkflowMissing { hash: hash.to_string() }),
    }
}
