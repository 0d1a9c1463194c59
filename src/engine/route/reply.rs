//! A mail with one of our tokens: whose it is, and what it says about the item.

use super::exchange::{Exchange, Stakes, naming};
use super::{Routed, for_admins};
use crate::engine::case::Case;
use crate::engine::letter::subject_key;
use crate::engine::turn::{Step, Turn, refuse};
use crate::mail::answer::{self, Said};
use crate::mail::fields::{self, parse_person};
use crate::model::*;

impl Turn<'_> {
    pub(super) fn take_reply(&mut self, exchange: &mut Exchange, grant: &Grant) -> Step<Routed> {
        let held = match grant.purpose {
            Purpose::Confirm { mail, .. } | Purpose::Complete { mail } => self.stored_mail(mail)?,
            _ => None,
        };
        let item = grant.shown.first().map(|shown| shown.item).or(held.as_ref().and_then(|held| held.seen.item));
        let item = item.map(|id| self.item(id)).transpose()?.flatten();
        let folder = held.as_ref().and_then(|held| self.site.folders.get(held.seen.folder.as_ref()?));
        exchange.trial = match &item {
            // Its other items may be real ones.
            _ if grant.purpose == Purpose::Listing => None,
            Some(item) => item.progress.trial.clone(),
            None => folder.and_then(|folder| folder.trial.clone()),
        };
        if !self.may_use(exchange, grant, item.as_deref()) {
            return self.take_forwarded(exchange);
        }
        (exchange.purpose, exchange.shown) = (grant.purpose.clone(), grant.shown.clone());

        match (&grant.purpose, held.as_deref().map(|held| (held, &held.fate))) {
            (Purpose::Confirm { choice, .. }, Some((held, Fate::Held { .. }))) => {
                self.take_confirmation(exchange, held, choice.as_ref())
            }
            (Purpose::Complete { .. }, Some((held, Fate::Held { why, .. }))) => {
                self.complete(exchange, held, if let Hold::Completion { later } = why { later } else { &[] })
            }
            (Purpose::Confirm { .. } | Purpose::Complete { .. }, _) => {
                // The held mail has been dealt with, so this is one more mail about its item, if that is theirs.
                exchange.purpose = Purpose::Reply;
                match item.filter(|item| self.owns(item, &exchange.sender)) {
                    Some(item) => {
                        exchange.shown = vec![self.open(item.id)?.shown()];
                        self.take_about_item(exchange)
                    }
                    None => refuse("The mail that this was about has already been dealt with."),
                }
            }
            (Purpose::Listing, _) => self.take_listing_reply(exchange),
            _ if grant.shown.len() == 1 => self.take_about_item(exchange),
            _ if self.take_without_token(exchange)? => Ok(Routed::Taken),
            // A corrected request, sent in reply to our refusal of the first.
            _ if grant.purpose != Purpose::Admin && !exchange.mail.attachments.is_empty() => {
                self.take_submission(exchange, None)
            }
            _ => {
                exchange.advise("To submit a request, send it in a new mail. For the other commands, reply \"help\".");
                refuse(
                    "The mail that you replied to is not about one item, and your reply has no command that we know.",
                )
            }
        }
    }

    /// Whether the token is the sender's to use. In a trial, the sender becomes the person for whom they answer.
    fn may_use(&mut self, exchange: &mut Exchange, grant: &Grant, item: Option<&Item>) -> bool {
        let sender = &exchange.sender;
        if self.same_person(sender, &grant.recipient) {
            return true;
        }
        if exchange.trial.as_ref().is_some_and(|tester| self.same_person(tester, sender)) {
            exchange.sender = self.on_file(&grant.recipient);
            self.origin.proof = Some("trial");
            return true;
        }
        let mut seats = item.and_then(Item::open_ask).into_iter().flat_map(Ask::seats);
        grant.shown.len() == 1
            && seats.any(|seat| seat.member == grant.recipient && seat.delegate.as_ref() == Some(sender))
    }

    /// Someone else's token earns nothing, but whoever was sent the thread may still comment.
    fn take_forwarded(&mut self, exchange: &mut Exchange) -> Step<Routed> {
        if let Some(routed) = self.take_in_thread(exchange)? {
            return Ok(routed);
        }
        exchange.tell("The mail that you replied to was meant for someone else, so your reply does not count.");
        exchange
            .advise("If you were asked too, reply to the mail that was sent to you, from the address that it went to.");
        exchange.advise("Whoever was asked can pass their part to you by replying \"delegate\" and your address.");
        for_admins(format!("{} replied with a token that was sent to someone else", exchange.sender))
    }

    /// The sender's own token for the one item in `exchange.shown`.
    pub(super) fn take_about_item(&mut self, exchange: &mut Exchange) -> Step<Routed> {
        let shown = exchange.shown[0];
        let Some(mut case) = self.try_open(shown.item)? else {
            exchange.shown.clear();
            return refuse(format!("#{} has been deleted.", shown.item));
        };
        let sender = exchange.sender.clone();
        let said = self.read_about(&case, exchange)?;
        (exchange.item, exchange.joined) = (Some(case.id()), true);
        let name = naming(&case.item);
        match said {
            Said::Status | Said::Help | Said::Away { .. } => {
                self.take_personal(exchange, said)?;
                return Ok(Routed::Taken);
            }
            Said::Cancel { comment } if self.owns(&case.item, &sender) => {
                exchange.claim(Stakes::Usual, format!("Withdraw {name}."));
                exchange.word = Some(events::CANCEL.to_owned());
                if !self.raise(&mut case, exchange.event(events::CANCEL, &comment))? {
                    exchange.tell(
                        "A fault in the workflow kept your request from being withdrawn. The admins have been told.",
                    );
                }
            }
            Said::Cancel { .. } => return refuse(format!("Only its submitter can withdraw #{}.", case.id())),
            Said::Confirm => {
                return refuse("This mail is not one that asks for a confirmation. Reply to the one that does.");
            }
            Said::Command { name: command, .. } => self.take_command(exchange, &mut case, shown, &command)?,
            Said::Question(question) if shown.ask.is_some() => self.take_question(exchange, &mut case, &question)?,
            Said::Delegate(typed) if shown.ask.is_some() => {
                let to = self.known_person(&typed)?;
                exchange.claim(Stakes::Usual, format!("Let {to} answer {name} for you."));
                self.delegate(&mut case, &sender, &to, shown.ask)?;
            }
            Said::Question(_) | Said::Delegate(_) => {
                return refuse(format!("You are not being asked about #{}.", case.id()));
            }
            Said::Unclear(_) | Said::Nothing if self.starts_anew(exchange, &case)? => {
                (exchange.item, exchange.joined) = (None, false);
                return self
                    .take_submission(exchange, self.folder_of(&case).filter(|folder| !folder.submitters.is_empty()));
            }
            Said::Choice { .. } | Said::Unclear(_) | Said::Nothing => return self.contribute(exchange, case, said),
        }
        self.settle(case)?;
        Ok(Routed::Taken)
    }

    /// Reads the mail with every word that could mean something for this item, so that a late answer is seen as one.
    pub(super) fn read_about(&self, case: &Case, exchange: &Exchange) -> Step<Said> {
        let choices = match &case.item.progress.ask {
            Some(ask)
                if exchange.shown.first().is_none_or(|shown| shown.ask.is_none_or(|number| number == ask.number)) =>
            {
                ask.choices.clone()
            }
            _ => {
                let asks =
                    case.workflow.iter().flat_map(|workflow| workflow.states.values()).flat_map(|state| &state.ask);
                asks.flat_map(|ask| ask.choices.clone()).collect::<indexmap::IndexSet<_>>().into_iter().collect()
            }
        };
        let commands = self.folder_of(case).into_iter().flat_map(|folder| folder.commands.iter());
        let commands: Vec<_> = commands.map(|command| command.name.clone()).collect();
        // "Urgent: no" after a consent sets a field and contradicts nothing.
        let specs = self.settable(case, &exchange.sender)?;
        let rest = (!specs.is_empty()).then(|| fields::read(exchange.spoken(), &specs, &self.typing()).rest);
        let said = answer::read(rest.as_deref().unwrap_or(exchange.spoken()), &choices, &commands);
        // "Yes" and "No" answer the question that was relayed, not the ask.
        let is_relayed = matches!(exchange.purpose, Purpose::Question { .. });
        Ok(if is_relayed && !matches!(said, Said::Cancel { .. }) { Said::Nothing } else { said })
    }

    /// People reuse an old thread for a new request.
    pub(super) fn starts_anew(&self, exchange: &Exchange, case: &Case) -> Step<bool> {
        let (item, mail) = (&case.item, exchange.mail);
        if item.open {
            return Ok(false);
        }
        let mut rules = case.workflow.iter().flat_map(|workflow| &workflow.rules);
        let takes_changes = rules.any(|rule| rule.on == events::CHANGE && rule.states.contains(&item.state));
        let key = subject_key(&mail.subject);
        let is_ours = key == subject_key(&item.subject) || exchange.purpose == Purpose::Retitled { subject_key: key };
        let is_new_subject =
            !is_ours && exchange.purpose != Purpose::Listing && !answer::bare_subject(&mail.subject).is_empty();
        let new_files = self.without_known_files(case, mail.attachments.iter().map(Into::into).collect())?;
        Ok(is_new_subject || (!takes_changes && !new_files.is_empty()))
    }

    pub(super) fn take_command(&mut self, exchange: &mut Exchange, case: &mut Case, shown: Shown, name: &str) -> Step {
        let sender = exchange.sender.clone();
        let command = self.command_named(case, name, Some(&sender))?;
        if shown.revision < case.item.progress.outside_revision {
            return refuse(format!(
                "#{} has changed since the mail that you answered, so `{name}` was not run.",
                case.id()
            ));
        }
        exchange.claim(Stakes::Usual, format!("Run \"{}\" on {}.", command.caption, naming(&case.item)));
        exchange.word = Some(command.name.clone());
        let failures = self.failures.len();
        self.run_by_hand(case, command, Some(&sender))?;
        if self.failures.len() > failures {
            exchange.tell(format!("`{name}` failed on #{}. The admins have been told.", case.id()));
        }
        Ok(())
    }

    fn take_question(&mut self, exchange: &mut Exchange, case: &mut Case, question: &str) -> Step {
        self.seats_for(case, &exchange.sender, None)?;
        if question.trim().is_empty() {
            return refuse("Your mail has no question. Write it after \"ask:\".");
        } else if case.item.progress.from_machine || case.item.submitter.is_erased() {
            return refuse(format!("#{} has no submitter who could be asked.", case.id()));
        }
        exchange.claim(Stakes::Usual, format!("Put your question to the submitter of {}.", naming(&case.item)));
        let mut event = exchange.event(entries::QUESTION, question);
        self.attach_to_comment(exchange, case, &mut event)?;
        self.add_remark(case, &event, None, false);
        self.record(case, event.clone(), Facts::default());
        self.relay(case, &case.item.submitter.clone(), &event, false)
    }

    pub(super) fn known_person(&self, typed: &str) -> Step<Address> {
        let person = parse_person(typed, &self.site.directory).or_else(refuse)?;
        if self.is_known(&person) {
            Ok(self.on_file(&person))
        } else {
            refuse(format!("{person} is not a person whom this gateway knows."))
        }
    }
}
