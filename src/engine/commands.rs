//! A folder's commands, run by hand or automatically.

use std::time::Duration;

use super::case::Case;
use super::change::Edit;
use super::turn::{Step, Stop, Turn, fail, refuse};
use crate::model::*;
use crate::site::{Command, CommandAction, Folder};

/// The waits before automatic commands with `auto_with_errors` are tried again.
const FIRST_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(6 * 3600);

impl<'a> Turn<'a> {
    /// The commands that `person` may run on the item, the default one first.
    pub(super) fn commands_for(&self, case: &Case, person: &Address) -> Step<Vec<&'a Command>> {
        let mut allowed = Vec::new();
        for command in self.folder_of(case).into_iter().flat_map(|folder| folder.commands.iter()) {
            if self.permits(Some(case), &command.roles, person)? {
                allowed.push(command);
            }
        }
        allowed.sort_by_key(|command| !command.default);
        Ok(allowed)
    }

    /// The command that `by`, or else an admin, means by `name`.
    pub(super) fn command_named(&self, case: &Case, name: &str, by: Option<&Address>) -> Step<&'a Command> {
        let allowed = match by {
            Some(person) => self.commands_for(case, person)?,
            None => self.folder_of(case).into_iter().flat_map(|folder| folder.commands.iter()).collect(),
        };
        let name = name.to_lowercase();
        let named = allowed.iter().find(|command| command.name == name);
        if let Some(command) = named.or_else(|| allowed.iter().find(|command| name == "default" && command.default)) {
            return Ok(command);
        }
        let (id, folder, who) = (case.id(), &case.item.folder, by.map_or("you", Address::as_str));
        refuse(match allowed.as_slice() {
            [] => format!("#{id} is in {folder}, where {who} may run no command."),
            _ => format!(
                "#{id} is in {folder}, where {who} may not run `{name}`. The commands are: {}.",
                join(allowed.iter().map(|c| &c.name))
            ),
        })
    }

    /// Runs a command that a person may run. If it fails, the item goes to its error folder or is marked.
    pub(super) fn run_by_hand(&mut self, case: &mut Case, command: &Command, by: Option<&Address>) -> Step {
        let (folder, begun) = (case.item.folder.clone(), self.begun.len());
        match self.attempt(case, |turn, case| turn.execute(case, command, by)) {
            Err(Stop::Failed(failure)) => {
                let failed = Failed::Command { folder, name: Some(command.name.clone()) };
                self.command_failed(case, command, failure.message, failed, begun)
            }
            done => {
                let mends = matches!(
                    command.action,
                    CommandAction::Script { .. } | CommandAction::Set { .. } | CommandAction::Move(_)
                );
                if done.is_ok() && mends && matches!(case.item.progress.failed, Some(Failed::Command { .. })) {
                    self.clear_error(case);
                    case.item.auto_due = true;
                }
                done
            }
        }
    }

    /// Runs the automatic commands of the item's folder, and of each folder that they move it to.
    pub(super) fn run_automatic(&mut self, case: &mut Case) -> Step {
        if self.automatic_folder(case).is_none() {
            return Ok(());
        }
        let chain = self.attempt(case, |turn, case| {
            while let Some(folder) = turn.automatic_folder(case) {
                case.step_deeper()?;
                let only_skipped = !case.item.auto_due;
                turn.run_round(case, folder, 0, only_skipped)?;
            }
            Ok(())
        });
        match chain {
            Err(Stop::Failed(failure)) if !case.nested => {
                case.item.auto_due = false;
                self.mark(case, failure.message, Failed::Command { folder: case.item.folder.clone(), name: None });
                Ok(())
            }
            other => other,
        }
    }

    /// The item's folder, if it has automatic commands and they are due.
    fn automatic_folder(&self, case: &Case) -> Option<&'a Folder> {
        let item = &case.item;
        let due = (item.auto_due || item.progress.auto_skipped && item.error.is_none()) && !item.deleted;
        self.folder_of(case).filter(|folder| due && folder.commands.iter().any(|command| command.auto))
    }

    /// Runs one folder's automatic commands, all or none. Only a chain that feeds itself stops the caller.
    fn run_round(&mut self, case: &mut Case, folder: &'a Folder, failures: u32, only_skipped: bool) -> Step {
        let (state, begun, in_error) = (case.item.state.clone(), self.begun.len(), case.item.error.is_some());
        let automatic = || folder.commands.iter().filter(|command| command.auto);
        case.item.progress.auto_skipped = in_error && automatic().any(|command| !command.auto_with_errors);
        let mut current = None;
        let round = self.attempt(case, |turn, case| {
            for command in
                automatic().filter(|command| if command.auto_with_errors { !only_skipped } else { !in_error })
            {
                let moves = matches!(command.action, CommandAction::Move(_) | CommandAction::Archive(_));
                // The first move wins, so a later one without a condition can take the rest.
                if case.item.deleted || (moves && case.item.folder != folder.name) {
                    continue;
                }
                current = Some(command);
                if turn.condition_holds(case, command)? {
                    turn.execute(case, command, None).map_err(Stop::into_failure)?;
                }
            }
            Ok(())
        });
        // What the commands themselves changed does not make them due again.
        case.item.auto_due = !case.item.deleted && (case.item.folder != folder.name || case.item.state != state);
        match (round, current) {
            (Err(Stop::Failed(failure)), Some(command)) if !failure.runaway => {
                let failed = Failed::Command { folder: folder.name.clone(), name: None };
                self.command_failed(case, command, failure.message, failed, begun)?;
                if command.auto_with_errors && case.item.folder == folder.name {
                    let wait = growing_wait(FIRST_WAIT, failures + 1, LONGEST_WAIT);
                    case.item.progress.auto_retry =
                        Some((later(self.now, Duration::from_secs(wait.as_secs())), failures + 1));
                }
                Ok(())
            }
            (round, _) => round,
        }
    }

    /// The wait after a failure is over.
    pub(super) fn retry_automatic(&mut self, case: &mut Case) -> Step {
        let failures = case.item.progress.auto_retry.take().map_or(0, |(_, failures)| failures);
        let Some(folder) = self.folder_of(case) else { return Ok(()) };
        if matches!(case.item.progress.failed, Some(Failed::Command { name: None, .. })) {
            self.clear_error(case);
        }
        match self.run_round(case, folder, failures, false) {
            Err(Stop::Failed(failure)) => {
                self.mark(case, failure.message, Failed::Command { folder: folder.name.clone(), name: None })
            }
            other => other?,
        }
        Ok(())
    }

    /// Takes the item back to where the command failed, and runs it again.
    pub(super) fn retry_command(
        &mut self,
        case: &mut Case,
        folder: &str,
        name: Option<&str>,
        by: Option<&Address>,
    ) -> Step {
        self.move_to(case, folder)?;
        // Unless they are what failed, its automatic commands ran when it first arrived there.
        case.item.auto_due = name.is_none();
        let Some(name) = name else { return Ok(()) };
        let command = self.command_named(case, name, by)?;
        self.run_by_hand(case, command, by)
    }

    fn condition_holds(&self, case: &Case, command: &Command) -> Step<bool> {
        let Some(condition) = &command.when else { return Ok(true) };
        self.session(case, &Event::named(entries::COMMAND), condition.reads_files())?
            .test(condition)
            .map_err(Stop::failed)
    }

    fn command_failed(
        &mut self,
        case: &mut Case,
        command: &Command,
        message: String,
        failed: Failed,
        begun: usize,
    ) -> Step {
        self.mark(case, format!("the command {} failed: {message}", command.name), failed);
        self.undo_since(case, begun, &Event::named(entries::COMMAND))?;
        match command.error_folder.as_ref().filter(|folder| **folder != case.item.folder) {
            Some(folder) => {
                self.note(case, entries::NOTE, None, format!("moved to {folder}"));
                self.move_to(case, folder)
            }
            None => Ok(()),
        }
    }

    fn execute(&mut self, case: &mut Case, command: &Command, by: Option<&Address>) -> Step {
        let event = Event::by(entries::COMMAND, by.cloned());
        let comment = match &command.action {
            CommandAction::Move(folder) | CommandAction::Archive(folder) => {
                format!("from {} to {folder}", case.item.folder)
            }
            _ => String::new(),
        };
        self.record(
            case,
            Event { comment, ..event.clone() },
            Facts { choice: Some(command.name.clone()), ..Facts::default() },
        );
        match &command.action {
            CommandAction::Script { function, args } => {
                if case.rules()?.is_none() {
                    return fail(format!("the item has no workflow, and so no function `{function}`"));
                }
                let (_, effects) = self.session(case, &event, false)?.call(function, args).map_err(Stop::failed)?;
                self.apply_effects(case, &event, effects, None)
            }
            CommandAction::Set { field, value } => {
                let given = [(field.clone(), value.clone())];
                let fields = self
                    .typed_fields(case.rules()?.as_deref(), &given, self.site.locale)
                    .map_err(Stop::into_failure)?;
                let edit = self.real_changes(case, Edit { fields, ..Edit::default() })?;
                if edit.is_empty() {
                    Ok(())
                } else {
                    self.apply_edit(case, edit, Event::by(events::CHANGE, by.cloned()))
                }
            }
            CommandAction::Move(folder) => self.move_to(case, folder),
            CommandAction::Archive(folder) => {
                self.close(case);
                self.move_to(case, folder)
            }
            CommandAction::Remove => {
                self.dispatch(case, &Event::by(events::DELETE, by.cloned()))?;
                self.erase(case);
                Ok(())
            }
            CommandAction::Load(source) => {
                let task = self.new_task(Lane::Intake, source, Work::Poll);
                self.queue(Task { key: Some(format!("poll:{source}")), ..task });
                Ok(())
            }
            CommandAction::Notify { who, template } => {
                let people = self.resolve(Some(case), who, &event)?.into_keys().collect();
                self.notify(case, people, template, &event, Json::Null)
            }
        }
    }

    fn move_to(&mut self, case: &mut Case, folder: &str) -> Step {
        let folder = self.folder_named(folder).map_err(Stop::into_failure)?;
        let item = &mut case.item;
        if item.folder != folder.name {
            item.folder.clone_from(&folder.name);
            (item.auto_due, item.progress.auto_retry, item.progress.auto_skipped) = (true, None, false);
            item.progress.trial = item.progress.trial.take().or_else(|| folder.trial.clone());
            case.owed.news_for_parent = true;
        }
        Ok(())
    }
}
