//! What a reply adds to its item: corrected fields and files, an answer, or a comment.

use super::exchange::{Exchange, Stakes, naming};
use super::submission::redact_fields;
use super::{Routed, for_admins};
use crate::engine::ask::Vote;
use crate::engine::case::Case;
use crate::engine::change::Edit;
use crate::engine::files::NewFile;
use crate::engine::turn::{Step, Stop, Turn, refuse};
use crate::mail::answer::{Said, removals};
use crate::mail::fields;
use crate::model::*;

impl Turn<'_> {
    pub(super) fn contribute(&mut self, exchange: &mut Exchange, mut case: Case, said: Said) -> Step<Routed> {
        let (sender, shown_ask, state) = (exchange.sender.clone(), exchange.shown[0].ask, case.item.state.clone());
        let answer = match &said {
            Said::Choice { choice, comment } if shown_ask.is_some() => Some((choice, comment)),
            _ => None,
        };
        if answer.is_some() {
            exchange.title("Your answer does not count");
            self.seats_for(&case, &sender, shown_ask)?;
        }
        let edit = self.edit_in(exchange, &case)?;
        let changes = !edit.is_empty();
        if changes {
            exchange.claim(Stakes::Usual, self.describe_edit(&case, &edit)?);
            if !self.change(&mut case, edit, exchange.event(events::CHANGE, ""))? {
                exchange.tell("A fault in the workflow kept your change from being taken. The admins have been told.");
                let reason = format!("a script failed on its change to #{}", case.id());
                self.settle(case)?;
                return for_admins(reason);
            }
        }
        match answer {
            // An answer that comes with a change is about the changed item, if that is still what is asked.
            Some((choice, comment))
                if changes && (case.item.state != state || self.seats_for(&case, &sender, None).is_err()) =>
            {
                explain_overtaken(exchange, &case, &state, choice);
                self.remark(exchange, &mut case, exchange.event(events::RECEIVE, comment))?;
            }
            Some((choice, comment)) => {
                let mut event = exchange.event(entries::ANSWER, comment);
                self.attach_to_comment(exchange, &mut case, &mut event)?;
                self.take_answer(exchange, &mut case, choice, event, None)?;
            }
            None => self.take_comment(exchange, &mut case, &said, changes)?,
        }
        self.settle(case)?;
        Ok(Routed::Taken)
    }

    pub(super) fn take_answer(
        &mut self,
        exchange: &mut Exchange,
        case: &mut Case,
        choice: &str,
        event: Event,
        shown: Option<u32>,
    ) -> Step {
        let vote =
            Vote { by: exchange.sender.clone(), choice: choice.to_owned(), comment: event.comment, text: event.text };
        let details =
            join(self.rows(case).iter().take(10).map(|(label, value)| format!("{label}: {}", shorten(value, 100))));
        self.answer(case, vote, shown)?;
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        exchange.claim(Stakes::Usual, format!("Answer \"{choice}\" to {}{details}.", naming(&case.item)));
        exchange.word = Some(choice.to_owned());
        Ok(())
    }

    fn take_comment(&mut self, exchange: &mut Exchange, case: &mut Case, said: &Said, changed: bool) -> Step {
        let sender = exchange.sender.clone();
        let mut event = exchange.event(events::RECEIVE, &exchange.mail.text.new);
        if let Purpose::Question { asker } = exchange.purpose.clone() {
            self.comment(exchange, case, &mut event)?;
            // A change asks anew, and that mail shows this reply.
            let is_asked_anew = changed && self.seats_for(case, &asker, None).is_ok();
            if !is_asked_anew && self.takes_part(case, &asker) {
                self.relay(case, &asker, &event, !self.is_proven(exchange.proof, Stakes::Usual))?;
            }
            return Ok(());
        }
        if changed {
            // Otherwise they would be asked anew with no word on why.
            if let Said::Unclear(why) = said
                && exchange.shown[0].ask.is_some()
                && self.seats_for(case, &sender, None).is_ok()
            {
                exchange.title("Your change was taken, but nothing has been decided yet");
                exchange.tell(why);
                exchange.advise("You are asked again in another mail. Answer that one.");
            }
            return self.remark_on_change(exchange, case, event);
        }
        let was_asked = exchange.shown[0].ask.is_some() && self.is_asked(case, &sender);
        let (state, commands) = (case.item.state.clone(), self.commands_for(case, &sender)?);
        self.comment(exchange, case, &mut event)?;
        let why =
            if let Said::Unclear(why) = said { why.as_str() } else { "Your reply has no answer on its first line." };
        // Where a rule has made something of it, there is nothing to explain.
        if case.item.state != state {
            return Ok(());
        }
        if let Said::Choice { .. } = said {
            exchange.title("Your answer does not count");
            exchange.tell(self.why_no_answer(case, &sender));
        } else if let Some(ask) = case.item.open_ask().filter(|_| was_asked) {
            exchange.title("Nothing has been decided yet");
            exchange.tell(why);
            // The choices and commands follow as that mail's buttons.
            exchange.advise(if exchange.shown[0].ask == Some(ask.number) {
                "Reply with your answer alone on the first line. Any comment goes below it."
            } else {
                "The request has changed or moved on since the mail that you replied to. Answer the newest one."
            });
            exchange.advise("To put a question to the submitter, begin with \"ask:\". To pass it on, with \"delegate\" and an address.");
        } else if !commands.is_empty() && !self.owns(&case.item, &sender) {
            exchange.tell("Your reply does not begin with a command. It was kept as a comment.");
        }
        Ok(())
    }

    /// Why a choice in reply to a mail that put no ask is only a comment.
    pub(super) fn why_no_answer(&self, case: &Case, sender: &Address) -> String {
        match self.seats_for(case, sender, None) {
            Err(Stop::Refused(reason)) => format!("{reason} Your mail was kept as a comment."),
            _ => format!("To answer #{}, reply to the mail that asks you, or press one of its buttons.", case.id()),
        }
    }

    /// What the sender wrote around the corrected lines is for the approvers to read.
    fn remark_on_change(&mut self, exchange: &Exchange, case: &mut Case, mut event: Event) -> Step {
        let specs: Vec<_> = case.field_specs().iter().collect();
        event.comment = Token::redact(fields::read(exchange.spoken(), &specs, &self.typing()).rest.trim()).into_owned();
        self.remark(exchange, case, event)
    }

    fn remark(&mut self, exchange: &Exchange, case: &mut Case, mut event: Event) -> Step {
        self.attach_to_comment(exchange, case, &mut event)?;
        if !event.comment.is_empty() {
            self.add_remark(case, &event, None, false);
        }
        Ok(())
    }

    /// Keeps the mail as a comment and raises `receive`. It needs proof only where a rule could act on it.
    pub(super) fn comment(&mut self, exchange: &mut Exchange, case: &mut Case, event: &mut Event) -> Step {
        if case.workflow.iter().flat_map(|workflow| &workflow.rules).any(|rule| rule.on == events::RECEIVE) {
            exchange.claim(Stakes::Usual, format!("Add your comment to {}.", naming(&case.item)));
        }
        self.attach_to_comment(exchange, case, event)?;
        if !event.comment.is_empty() {
            self.add_remark(case, event, None, !self.is_proven(exchange.proof, Stakes::Usual));
        }
        self.raise(case, event.clone()).map(drop)
    }

    /// Files that did not become part of the item belong to the comment.
    pub(super) fn attach_to_comment(&mut self, exchange: &Exchange, case: &mut Case, event: &mut Event) -> Step {
        let files = self.without_known_files(case, exchange.mail.attachments.iter().map(NewFile::from).collect())?;
        if !files.is_empty() {
            let names = join(files.iter().map(|file| &file.name));
            event.comment = format!("{}\n(Attached: {names})", event.comment).trim_start().to_owned();
            self.add_files(case, files, true)?;
        }
        Ok(())
    }

    /// The fields that `person` may set. From anyone else, a field's line is only text.
    pub(super) fn settable<'c>(&self, case: &'c Case, person: &Address) -> Step<Vec<&'c FieldSpec>> {
        let mut specs = Vec::new();
        for spec in case.field_specs() {
            let set_by = case.workflow.as_ref().and_then(|workflow| workflow.set_by.get(&spec.name));
            if self.permits(Some(case), set_by.map_or(&[], Vec::as_slice), person)? {
                specs.push(spec);
            }
        }
        Ok(specs)
    }

    /// The changes in the mail that its sender may make.
    pub(super) fn edit_in(&self, exchange: &mut Exchange, case: &Case) -> Step<Edit> {
        let specs = self.settable(case, &exchange.sender)?;
        let mut edit = Edit::default();
        if !specs.is_empty() {
            let typed = fields::read(exchange.spoken(), &specs, &self.typing());
            if !typed.faults.is_empty() {
                let faulty = specs.iter().filter(|spec| typed.faults.iter().any(|fault| fault.field == spec.name));
                exchange.explanation.example = faulty.map(|spec| fields::example(spec)).collect();
                exchange.advise("Please send your reply again, with its files if it had any.");
                return refuse(Token::redact(
                    &typed.faults.iter().map(|fault| &*fault.message).collect::<Vec<_>>().join(" "),
                ));
            }
            edit.fields = typed.values;
            redact_fields(&mut edit.fields);
        }
        if self.owns(&case.item, &exchange.sender) {
            edit.add = exchange.mail.attachments.iter().map(NewFile::from).collect();
            edit.remove = self.files_named(case, &removals(exchange.spoken()))?;
        }
        self.real_changes(case, edit)
    }

    fn files_named(&self, case: &Case, names: &[String]) -> Step<Vec<FileId>> {
        let mut ids = Vec::new();
        for name in names {
            let files = self.files(case)?;
            let current = files.iter().filter(|file| file.is_current());
            let before = ids.len();
            ids.extend(
                current.clone().filter(|file| file.name.to_lowercase() == name.to_lowercase()).map(|file| file.id),
            );
            // Without a dot it is more likely a sentence: "Remove the second item".
            if ids.len() == before && name.trim_end_matches('.').contains('.') {
                let known = join(current.take(50).map(|file| &file.name));
                return refuse(format!("#{} has no file {name}. Its files are: {known}.", case.id()));
            }
        }
        Ok(ids)
    }

    fn describe_edit(&self, case: &Case, edit: &Edit) -> Step<String> {
        let specs = case.field_specs().iter();
        let set = specs.filter_map(|spec| {
            Some(format!("set {} to {}", spec.label(), self.spell(spec, edit.fields.get(&spec.name)?)))
        });
        let added = edit.add.iter().take(20).map(|file| format!("add {}", file.name));
        let files = if edit.remove.is_empty() { Default::default() } else { self.files(case)? };
        let removed =
            files.iter().filter(|file| edit.remove.contains(&file.id)).map(|file| format!("remove {}", file.name));
        Ok(format!("Change {}: {}.", naming(&case.item), join(set.chain(added).chain(removed))))
    }
}

/// The change in a mail has ended the ask in the state `from`, which the same mail answers with `choice`.
fn explain_overtaken(exchange: &mut Exchange, case: &Case, from: &str, choice: &str) {
    let (id, state) = (case.id(), &case.item.state);
    let rule = case
        .workflow
        .as_ref()
        .and_then(|workflow| workflow.rules.iter().find(|rule| rule.on == choice && workflow.applies(rule, from)));
    let does_the_same = rule.is_some_and(|rule| {
        rule.to.as_ref() == Some(state) && rule.when.is_none() && rule.by.is_empty() && rule.action.is_none()
    });
    if state == from {
        exchange.title("Your change was taken, but not your answer");
        exchange.tell(format!("Since your change, #{id} is no longer waiting for an answer from you."));
    } else if does_the_same {
        exchange.title("Your change was taken");
        exchange.tell(format!("It has moved #{id} on to {state}, just as \"{choice}\" does."));
        exchange.advise("There is no need to send anything again.");
    } else {
        exchange.title("Your change was taken, but not your answer");
        exchange.tell(format!("The change has moved #{id} on to {state}, and \"{choice}\" was an answer for {from}."));
    }
}
