//! Starts and deletes items.

use std::collections::HashSet;
use std::sync::Arc;

use super::case::Case;
use super::files::NewFile;
use super::turn::{Step, Turn, fail, refuse};
use crate::model::*;
use crate::site::{Folder, Who, Workflow};

const LONGEST_SUBJECT: usize = 500;

/// An item that is about to start. Its fields are already typed and complete.
pub(super) struct Submission<'f> {
    pub folder: &'f Folder,
    pub workflow: Option<Arc<Workflow>>,
    pub submitter: Address,
    pub subject: String,
    pub text: String,
    pub fields: Fields,
    pub files: Vec<NewFile>,
    pub progress: Progress,
    pub depth: u32,
}

impl Submission<'_> {
    pub fn specs(&self) -> &[FieldSpec] {
        self.workflow.as_ref().map_or(&[], |workflow| &workflow.fields)
    }

    /// The required fields that it lacks. One that only others may set cannot be asked of the submitter.
    pub fn missing_fields(&self) -> Vec<&FieldSpec> {
        let is_theirs = |spec: &FieldSpec| {
            let set_by = self.workflow.as_ref().and_then(|workflow| workflow.set_by.get(&spec.name));
            set_by.is_none_or(|list| list.iter().any(|who| matches!(who, Who::Submitter)))
        };
        self.specs()
            .iter()
            .filter(|spec| spec.required && !self.fields.contains_key(&spec.name) && is_theirs(spec))
            .collect()
    }

    fn require_fields(&self) -> Step {
        let missing = self.missing_fields();
        if missing.is_empty() {
            return Ok(());
        }
        refuse(format!("These fields are required and missing: {}.", join(missing.iter().map(|spec| &spec.name))))
    }
}

/// The arguments of a script's `start`.
pub(super) struct Start {
    pub folder: String,
    pub subject: String,
    pub fields: Vec<(String, Json)>,
    pub files: Vec<FileId>,
    pub text: String,
    pub submitter: Option<String>,
}

impl<'a> Turn<'a> {
    /// A submission to the folder's own workflow, with no content yet.
    pub(super) fn submission(&self, folder: &'a Folder, submitter: &Address, subject: &str) -> Submission<'a> {
        Submission {
            folder,
            workflow: folder.workflow.as_ref().and_then(|name| self.site.workflows.get(name)).cloned(),
            submitter: self.on_file(submitter),
            subject: subject.to_owned(),
            text: String::new(),
            fields: Fields::new(),
            files: Vec::new(),
            progress: Progress { trial: folder.trial.clone(), ..Progress::default() },
            depth: 0,
        }
    }

    /// The same with fields that were given by name, on the command line or in a schedule.
    pub(super) fn posted(
        &self,
        folder: &str,
        by: &Address,
        subject: &str,
        fields: &[(String, String)],
    ) -> Step<Submission<'a>> {
        let mut submission = self.submission(self.folder_named(folder)?, by, subject);
        submission.fields = self.typed_fields(submission.workflow.as_deref(), fields, self.site.locale)?;
        submission.require_fields()?;
        Ok(submission)
    }

    pub(super) fn folder_named(&self, name: &str) -> Step<&'a Folder> {
        let mut folders = self.site.folders.values();
        let found =
            self.site.folders.get(name).or_else(|| folders.find(|folder| folder.name.eq_ignore_ascii_case(name)));
        found.map_or_else(
            || refuse(format!("There is no folder `{name}`. The folders are: {}.", join(self.site.folders.keys()))),
            Ok,
        )
    }

    /// Raises `create` on a new item. A refusal leaves nothing behind, once the caller has rewound.
    pub(super) fn create(&mut self, submission: Submission) -> Step<ItemId> {
        let id = ItemId(self.next(|c| &mut c.item));
        let subject = one_line(&Token::redact(&submission.subject));
        let deadline = submission.workflow.as_ref().and_then(|workflow| workflow.deadline.as_ref()?.after);
        let item = Item {
            id,
            folder: submission.folder.name.clone(),
            workflow: None,
            definition: None,
            state: NEW_STATE.to_owned(),
            open: true,
            deleted: false,
            subject: if subject.is_empty() {
                "(no subject)".to_owned()
            } else {
                shorten(&subject, LONGEST_SUBJECT).into()
            },
            submitter: submission.submitter,
            created: self.now,
            deadline: deadline.map(|period| self.after(period)),
            fields: submission.fields,
            error: None,
            auto_due: true,
            chain: ChainHead::default(),
            text: Token::redact(submission.text.trim()).into(),
            progress: submission.progress,
        };
        let mut case = Case::new(item, None);
        case.depth = submission.depth;
        case.nested = case.item.progress.parent.is_some();
        case.owed.acknowledgement = true;
        if case.nested {
            case.step_deeper()?;
        }
        if let Some(workflow) = submission.workflow {
            self.pin(&mut case, workflow);
        }
        self.add_files(&mut case, submission.files, false)?;
        let event = Event::by(events::CREATE, Some(case.item.submitter.clone()));
        self.raise(&mut case, event)?;
        self.settle(case)?;
        Ok(id)
    }

    pub(super) fn start_child(&mut self, parent: &mut Case, start: Start, depth: u32) -> Step {
        let submitter = match self.resolve_names(parent, start.submitter.as_slice())?.as_slice() {
            [] if start.submitter.is_none() => parent.item.submitter.clone(),
            [one] => one.clone(),
            _ => return fail("start() needs exactly one submitter"),
        };
        let mut child = self.submission(self.folder_named(&start.folder)?, &submitter, &start.subject);
        child.fields = self.fields_from_json(child.workflow.as_deref(), &start.fields)?;
        child.require_fields()?;
        if !start.files.is_empty() {
            let wanted: HashSet<_> = start.files.iter().collect();
            let files = self.files(parent)?;
            child.files =
                files.iter().filter(|file| wanted.contains(&file.id) && !file.deleted).map(NewFile::from).collect();
        }
        let from = &parent.item.progress;
        let same_submitter = self.same_person(&submitter, &parent.item.submitter);
        child.progress = Progress {
            parent: Some(parent.id()),
            unproven: from.unproven && same_submitter,
            from_machine: from.from_machine && same_submitter,
            trial: from.trial.clone().or(child.progress.trial),
            ..Progress::default()
        };
        if parent.workflow.as_ref().is_some_and(|workflow| workflow.definition.adhoc) {
            self.check_adhoc_start(parent, child.folder, same_submitter)?;
        }
        (child.text, child.depth) = (start.text, depth);
        let folder = child.folder.name.clone();
        let id = self.create(child)?;
        parent.item.progress.children.push(Child {
            id,
            folder: folder.clone(),
            state: NEW_STATE.to_owned(),
            open: true,
        });
        self.note(parent, entries::NOTE, None, format!("started #{id} in {folder}"));
        Ok(())
    }

    /// A workflow that came by mail may post only what its sender could have mailed.
    fn check_adhoc_start(&self, parent: &Case, folder: &Folder, same_submitter: bool) -> Step {
        if same_submitter && self.permits(None, &folder.submitters, &parent.item.submitter)? {
            return Ok(());
        }
        fail("an ad hoc workflow may start items only in its sender's own name, in folders where they may submit")
    }

    /// Deletes the item unless a rule refuses, and settles the case.
    pub(super) fn delete(&mut self, mut case: Case, by: Option<&Address>) -> Step {
        if self.raise(&mut case, Event::by(events::DELETE, by.cloned()))? {
            self.erase(&mut case);
        }
        self.settle(case)
    }

    /// Leaves only the fact that the item existed.
    pub(super) fn erase(&mut self, case: &mut Case) {
        self.close(case);
        self.note(case, entries::ERASE, None, "");
        let item = &mut case.item;
        (item.deleted, item.auto_due, item.deadline, item.error) = (true, false, None, None);
        (item.subject, item.text, item.fields) = Default::default();
        item.submitter = Address::erased();
        item.progress = Progress { parent: item.progress.parent, ..Progress::default() };
        self.plan.erased.push(item.id);
    }
}
