//! Checks what routeslip.toml expects of workflows: the functions and fields that commands, jobs, digests and
//! schedules name.

use indexmap::{IndexMap, IndexSet};

use super::folders::Written;
use super::scope::{Kind, Scope, expressions};
use super::workflow::{missing_job_function, undeclared_field};
use crate::script::{Common, Script, Used};
use crate::site::entry::Entry;
use crate::site::report::{Place, Problem};
use crate::site::*;

/// The parts of a site that refer to each other. These checks run only if every workflow could be read.
pub struct Links<'a> {
    pub scope: &'a Scope<'a>,
    pub folders: &'a IndexMap<String, Folder>,
    pub workflows: &'a IndexMap<String, std::sync::Arc<Workflow>>,
}

/// The workflows that the items of a folder can have.
struct FolderWorkflows<'a> {
    workflows: Vec<&'a Workflow>,
    /// Whether some items may bring a workflow of their own, which can have any function.
    adhoc: bool,
    /// Whether some items may have no workflow, and so can have any field.
    bare: bool,
    /// Whether no item can have one of the site's workflows. `workflows` then holds all of them, as a guess.
    foreign: bool,
}

impl Links<'_> {
    fn all(&self) -> Vec<&Workflow> {
        self.workflows.values().map(AsRef::as_ref).collect()
    }

    fn workflows_of(&self, folder: &str) -> FolderWorkflows<'_> {
        let mut backwards = Vec::new();
        for (name, command) in
            self.folders.iter().flat_map(|(name, folder)| folder.commands.iter().map(move |one| (name, one)))
        {
            if let CommandAction::Move(to) | CommandAction::Archive(to) = &command.action {
                backwards.push((to.as_str(), name.as_str()));
            }
            backwards.extend(command.error_folder.as_deref().map(|to| (to, name.as_str())));
        }
        let upstream = super::reachable([folder], &backwards);
        let sources = || self.folders.values().filter(|folder| upstream.contains(folder.name.as_str()));
        let names: IndexSet<&String> = sources().filter_map(|folder| folder.workflow.as_ref()).collect();
        let own: Vec<&Workflow> =
            names.into_iter().filter_map(|name| Some(self.workflows.get(name)?.as_ref())).collect();
        FolderWorkflows {
            adhoc: sources().any(|folder| !folder.adhoc.is_empty()),
            bare: sources().any(|folder| folder.workflow.is_none()),
            foreign: own.is_empty(),
            workflows: if own.is_empty() { self.all() } else { own },
        }
    }

    pub fn templates(&self, templates: &Templates) {
        let fields: Vec<_> = self.workflows.values().flat_map(|workflow| workflow.fields.iter()).collect();
        // Only warnings, since such a tag may stand in a branch that no mail reaches.
        for failing in templates.failing_tags(&fields) {
            self.scope.report.warn(&failing.file, Place::LineAndColumn(failing.line, failing.column), failing.message);
        }
        self.fields_of_templates(templates);
    }

    /// Warns of fields that no workflow declares, except in templates that may be meant for items with other fields.
    fn fields_of_templates(&self, templates: &Templates) {
        let uses = templates.fields_needed();
        if uses.is_empty() || self.workflows.is_empty() {
            return;
        }
        let mut for_others = IndexSet::new();
        for folder in self.folders.values().filter(|folder| self.workflows_of(&folder.name).foreign) {
            for_others.extend(folder.commands.iter().filter_map(|command| match &command.action {
                CommandAction::Notify { template, .. } => Some(template.as_str()),
                _ => None,
            }));
        }
        if self.folders.values().any(|folder| !folder.adhoc.is_empty()) {
            let is_unnamed = |name: &&str| !self.scope.names.is_used(Kind::Template, name);
            for_others.extend(templates.own_names().into_iter().filter(is_unnamed));
        }
        let is_exempt = |name: &str| for_others.contains(name) || name.starts_with('_') && !for_others.is_empty();
        for used in uses.into_iter().filter(|used| !is_exempt(&used.template)).map(|used| used.field) {
            if let Some(problem) = undeclared_field(&self.all(), &used.message) {
                self.scope.report.warn(&used.file, Place::LineAndColumn(used.line, used.column), problem);
            }
        }
    }

    pub fn commands(&self, folder: &str, commands: &[Written]) {
        if commands.is_empty() {
            return;
        }
        let possible = self.workflows_of(folder);
        for (table, command) in commands {
            let told = if let CommandAction::Notify { who, .. } = &command.action { &who[..] } else { &[] };
            for script in command.when.iter().chain(expressions(&command.roles)).chain(expressions(told)) {
                self.script(script, &possible);
            }
            let Some(first) = table.each("params").next() else { continue };
            let (problem, is_doubtful) = match &command.action {
                CommandAction::Script { function, args } => {
                    (missing_function(&possible.workflows, function, args.len()), possible.adhoc)
                }
                CommandAction::Set { .. } | CommandAction::State(_) if possible.bare => continue,
                CommandAction::State(state) => (undeclared_state(&possible.workflows, state), possible.adhoc),
                CommandAction::Set { field, value } if possible.workflows.iter().all(|it| it.means_state(field)) => {
                    (undeclared_state(&possible.workflows, value), possible.adhoc)
                }
                CommandAction::Set { field, .. } => (undeclared_field(&possible.workflows, field), possible.adhoc),
                _ => continue,
            };
            if let Some(problem) = problem {
                first.fault(if is_doubtful { Severity::Warning } else { Severity::Error }, problem);
            }
        }
    }

    /// Checks a script that runs with the common script of its item. It must work with at least one of the workflows
    /// that such an item can have.
    fn script(&self, script: &Script, possible: &FolderWorkflows) {
        let with = |common: &Common| self.scope.sandbox.check(script, common);
        let tried = possible.workflows.iter().map(|workflow| with(&workflow.common));
        let mut best = tried.min_by_key(|findings| findings.faults.len()).unwrap_or_else(|| with(&Common::default()));
        if possible.adhoc {
            best.faults.drain(..).for_each(|fault| self.scope.report.script(Severity::Warning, fault));
        }
        let has_fixed_fields = !possible.adhoc && !possible.bare;
        self.scope.check(best, |used| match used.kind {
            Used::Field if has_fixed_fields => undeclared_field(&possible.workflows, &used.name),
            _ => None,
        });
    }

    pub fn digests(&self, digests: &IndexMap<String, DigestSpec>) {
        let bare = self.workflows.is_empty();
        let possible = FolderWorkflows { workflows: self.all(), adhoc: false, bare, foreign: bare };
        digests.values().flat_map(|digest| expressions(&digest.to)).for_each(|script| self.script(script, &possible));
    }

    /// Warns of a field in a job's URL that no item of the site's workflows can have.
    fn job_url(&self, url: Entry) {
        let fields = call_url::fields(url.as_str().unwrap_or_default());
        fields.filter_map(|field| undeclared_field(&self.all(), field)).for_each(|problem| url.warn(problem));
    }

    /// Some workflow must define the function of a script job, and so must every workflow whose lifecycle queues it.
    pub fn job(&self, table: Entry) {
        table.get("http").and_then(|http| http.get("url")).into_iter().for_each(|url| self.job_url(url));
        let Some((entry, function)) = table.get("script").zip(table.text("script")) else { return };
        let queues = |lifecycle: &Lifecycle| {
            lifecycle.transitions.iter().flat_map(|step| &step.jobs).any(|job| job == table.name())
        };
        let mut callers = self.all();
        callers.retain(|workflow| {
            workflow.lifecycle.as_ref().and_then(|name| self.scope.lifecycles.get(name)).is_some_and(queues)
        });
        let problem =
            callers.into_iter().find_map(|workflow| missing_job_function(&[workflow], table.name(), function));
        let may_come_by_mail = self.folders.values().any(|folder| !folder.adhoc.is_empty());
        let nowhere = || missing_job_function(&self.all(), table.name(), function).filter(|_| !may_come_by_mail);
        if let Some(problem) = problem.or_else(nowhere) {
            entry.error(problem);
        }
    }

    /// The item that a schedule starts must suit its folder's workflow.
    pub fn start(&self, start: Entry) -> Option<()> {
        let workflow = self.workflows.get(self.folders.get(start.text("folder")?)?.workflow.as_ref()?)?;
        for field in start.each("fields") {
            if let Some(problem) = undeclared_field(&[workflow], field.name()) {
                field.name_error(problem);
            }
        }
        let lacking = workflow
            .fields
            .iter()
            .filter(|field| field.required && start.each("fields").all(|given| given.name() != field.name));
        for field in lacking.filter(|_| start.given("text").is_none()) {
            let help = format!("add fields = {{ {} = … }}", field.name);
            start.name_error((
                format!("the workflow `{}` requires the field `{}`", workflow.definition.name, field.name),
                help,
            ));
        }
        Some(())
    }
}

fn undeclared_state(workflows: &[&Workflow], name: &str) -> Option<Problem> {
    let declared = workflows.iter().flat_map(|workflow| workflow.states.keys().map(String::as_str));
    let known: IndexSet<_> = declared.chain([crate::model::CANCELLED_STATE]).collect();
    (!known.contains(name)).then(|| Problem::unknown("state", name, known))
}

fn missing_function(workflows: &[&Workflow], function: &str, arguments: usize) -> Option<Problem> {
    let arities: Vec<usize> = workflows.iter().flat_map(|workflow| workflow.common.arities(function)).collect();
    match arities.first() {
        _ if arities.contains(&(arguments + 1)) => None,
        Some(count) => {
            let message = format!("`{function}` takes {count} parameters, but is given the item and {arguments} more");
            Some(message.into())
        }
        None => Some(Problem::unknown(
            "function",
            function,
            workflows.iter().flat_map(|workflow| workflow.common.functions()),
        )),
    }
}
