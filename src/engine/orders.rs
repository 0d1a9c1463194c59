//! What admins and programs ask for directly.

use super::ask::Vote;
use super::case::Case;
use super::change::Edit;
use super::files::NewFile;
use super::turn::{Origin, Step, Turn, refuse};
use crate::model::*;

impl Turn<'_> {
    pub(super) fn take_order(&mut self, by: Option<&Address>, order: &Order) -> Step<Verdict> {
        self.origin = Origin { mail: None, proof: Some("command line"), admin: by.is_none() };
        let by = by.map(|by| self.on_file(by));
        let by = by.as_ref();
        let done = |()| Verdict::Done(None);
        match order {
            Order::Post { folder, submitter, subject, text, fields, files } => {
                let mut submission = self.posted(folder, submitter, subject, fields)?;
                submission.text = text.replace('\0', "");
                submission.files = files.iter().map(NewFile::from).collect();
                Ok(Verdict::Done(Some(self.create(submission)?)))
            }
            Order::Set { item, fields, files } => self.on_item(*item, |turn, case| {
                let fields = turn.typed_fields(case.rules()?.as_deref(), fields, turn.site.locale)?;
                let edit = Edit { fields, add: files.iter().map(NewFile::from).collect(), remove: Vec::new() };
                turn.edit(case, edit, by)
            }),
            Order::Answer { item, person, choice, comment } => self.on_item(*item, |turn, case| {
                let vote = Vote {
                    by: person.clone(),
                    choice: choice.clone(),
                    comment: comment.clone(),
                    text: comment.clone(),
                };
                turn.answer(case, vote, None)
            }),
            Order::Reassign { item, from, to } => self.on_item(*item, |turn, case| turn.reassign(case, from, to, by)),
            Order::Retry(item) => self.retry(*item, by).map(|()| Verdict::Done(Some(*item))),
            Order::Delete(item) => self.delete(self.open(*item)?, by).map(|()| Verdict::Done(Some(*item))),
            Order::Upgrade { item, states } => self.upgrade(*item, states, by),
            Order::Command { item, name } => self.on_item(*item, |turn, case| {
                let command = turn.command_named(case, name, by)?;
                turn.run_by_hand(case, command, by)
            }),
            Order::Raise { item, event, state } => {
                self.on_item(*item, |turn, case| turn.raise_as_told(case, event, state.as_deref()))
            }
            Order::MoveFiles { item, files, to } => {
                self.on_item(*item, |turn, case| match turn.move_files(case, files.as_deref(), to, by, None)? {
                    0 => refuse(format!("#{item} has no such files that are not already in {to}.")),
                    _ => Ok(()),
                })
            }
            Order::DeleteFile(file) => self.delete_file(*file, by),
            Order::RetryTask(task) => self.retry_task(*task, by).map(done),
            Order::CancelTask(task) => self.cancel_task(*task).map(done),
            Order::FlushDigest(id) => {
                match self.task(*id)?.filter(|task| task.state == TaskState::Pending).as_deref() {
                    Some(task @ Task { work: Work::CloseDigest { recipient }, .. }) => {
                        self.close_digest(task, recipient, true).map(done)
                    }
                    _ => Ok(Verdict::Ignored("the digest has already closed")),
                }
            }
            Order::TriggerSchedule(name) => self.trigger_schedule(name).map(Verdict::Done),
            Order::Release { mail, folder, whole } => self.release(*mail, folder.as_deref(), whole.as_deref()),
            Order::Drop(mail) => self.drop_held(*mail).map(done),
        }
    }

    fn on_item(&mut self, id: ItemId, work: impl FnOnce(&mut Self, &mut Case) -> Step) -> Step<Verdict> {
        let mut case = self.open(id)?;
        work(self, &mut case)?;
        self.settle(case)?;
        Ok(Verdict::Done(Some(id)))
    }

    fn edit(&mut self, case: &mut Case, edit: Edit, by: Option<&Address>) -> Step {
        let edit = self.real_changes(case, edit)?;
        if !edit.is_empty() {
            self.change(case, edit, Event::by(events::CHANGE, by.cloned()))?;
        }
        Ok(())
    }

    fn raise_as_told(&mut self, case: &mut Case, event: &Event, state: Option<&str>) -> Step {
        if let Some(state) = state.filter(|state| **state != case.item.state) {
            self.put_in_state(case, state);
            case.item.open = case
                .workflow
                .as_ref()
                .and_then(|workflow| workflow.states.get(state))
                .is_none_or(|state| !state.is_final);
        }
        let event = Event { name: event.name.to_lowercase(), ..event.clone() };
        match event.name.as_str() {
            events::CHANGE => self.replay_change(case, event).map(drop),
            entries::DEADLINE => self.pass_deadline(case),
            _ => self.raise(case, event).map(drop),
        }
    }

    /// Taking a current file off an open item is a change like any other.
    fn delete_file(&mut self, id: FileId, by: Option<&Address>) -> Step<Verdict> {
        let Some(FileStatus { file, .. }) = self.file_status(id)?.filter(|status| !status.file.deleted) else {
            return refuse(format!("There is no file {id}, or it was deleted."));
        };
        self.on_item(file.item, |turn, case| {
            if case.item.open && file.is_current() {
                return turn.edit(case, Edit { remove: vec![id], ..Edit::default() }, by);
            }
            turn.remove_files(case, &[id])?;
            turn.note(case, entries::FILES, by, format!("deleted {} (version {})", file.name, file.version));
            Ok(())
        })
    }
}
