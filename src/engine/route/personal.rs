//! Mail about its sender rather than about an item: `status`, `help`, `away` and `list`.

use super::exchange::{Exchange, Stakes};
use crate::engine::case::Case;
use crate::engine::letter::cap_key;
use crate::engine::turn::{Step, Turn, refuse};
use crate::mail::answer::{self, Said};
use crate::mail::fields::parse_date;
use crate::model::*;
use crate::site::Folder;

/// Up to this many open asks are sent again one by one; more go in one mail.
const MOST_RESENT: usize = 10;
/// A mail that says only a command is no longer than this, with its greeting and sign-off.
const LONGEST_COMMAND_MAIL: usize = 300;

impl<'a> Turn<'a> {
    /// Takes a known person's mail that says only a command, and tells whether it was one.
    pub(super) fn take_without_token(&mut self, exchange: &mut Exchange) -> Step<bool> {
        self.leave_trial(exchange);
        let mail = exchange.mail;
        if !self.is_known(&exchange.sender) || !mail.attachments.is_empty() || !mail.text.forwarded.is_empty() {
            return Ok(false);
        }
        let text =
            if exchange.spoken().trim().is_empty() { answer::bare_subject(&mail.subject) } else { exchange.spoken() };
        if self.site.directory.has_role(&exchange.sender, ADMINS) && self.take_admin_mail(exchange, text)? {
            return Ok(true);
        } else if text.len() > LONGEST_COMMAND_MAIL {
            return Ok(false);
        }
        let list_of = |folder: &Folder| format!("list {}", folder.name.to_lowercase());
        let lists: Vec<_> = self.site.folders.values().map(list_of).chain(["list".to_owned()]).collect();
        match answer::read(text, &[], &lists) {
            said @ (Said::Status | Said::Help | Said::Away { .. }) => self.take_personal(exchange, said).map(|()| true),
            Said::Command { name, rest } if rest.is_empty() => {
                let mut queues = self.queues_of(&exchange.sender)?;
                queues.retain(|folder| name == "list" || name == list_of(folder));
                if !queues.is_empty() && self.send_queues(exchange, &queues)? == 0 {
                    exchange.title("Nothing is waiting");
                    exchange.tell(format!(
                        "There are no open items in {}.",
                        join(queues.iter().map(|folder| &folder.name))
                    ));
                }
                Ok(!queues.is_empty())
            }
            _ => Ok(false),
        }
    }

    pub(super) fn take_personal(&mut self, exchange: &mut Exchange, said: Said) -> Step {
        match said {
            Said::Away { from, until, delegate } => self.take_away(exchange, from.as_deref(), &until, &delegate),
            Said::Status => self.send_status(exchange),
            _ => {
                exchange.title("What you can write");
                exchange
                    .tell("Write on the first line of a reply to one of our mails, or of a new mail where it says so.");
                self.advise_on_words(exchange);
                Ok(())
            }
        }
    }

    fn advise_on_words(&self, exchange: &mut Exchange) {
        exchange.advise("To answer a request, reply to it with one of its choices, such as \"approve\" or \"reject\". A comment may follow on the next line.");
        exchange.advise("To put a question to its submitter, begin with \"ask:\". To pass it on, write \"delegate\" and a colleague's address.");
        exchange.advise("To correct a request of your own, reply with the changed lines or files. To take a file off, write \"remove\" and its name; to withdraw it all, \"cancel\".");
        exchange.advise("In a new mail, \"status\" sends your open requests again, and \"list\" the open items of the folders that you work in.");
        exchange.advise("Before an absence, write \"away from DATE until DATE, delegate ADDRESS\" in a new mail.");
        if self.site.directory.has_role(&exchange.sender, ADMINS) {
            exchange.advise(
                "As an admin you may also write \"held\", \"release NUMBER\", \"drop NUMBER\" and \"retry JOB\".",
            );
        }
    }

    /// It all goes to the address on file, so it needs no proof.
    fn send_status(&mut self, exchange: &mut Exchange) -> Step {
        let sender = exchange.sender.clone();
        let mut cases = self.cases_waiting_for(&sender)?;
        cases.retain(|case| self.is_asked(case, &sender));
        if cases.len() > MOST_RESENT {
            if self.may_reply(exchange)? {
                self.send_listing("listing", &sender, format!("{} items wait for your answer", cases.len()), &cases)?;
            }
        } else {
            self.resend(&sender, &cases)?;
        }
        if self.site.directory.has_role(&sender, ADMINS) && exchange.trial.is_none() {
            return self.send_overview(exchange, false);
        }
        let queues = self.queues_of(&sender)?;
        let sent = cases.len() + self.send_queues(exchange, &queues)?;
        let about = exchange.shown.first().filter(|shown| !cases.iter().any(|case| case.id() == shown.item));
        let about = about.map(|shown| self.item(shown.item)).transpose()?.flatten();
        exchange.title("Status");
        match about.filter(|item| self.owns(item, &sender)) {
            Some(item) => {
                let waiting = join(item.waiting_for().iter().map(|person| self.name_of(person)));
                let waiting = if waiting.is_empty() { waiting } else { format!(", waiting for {waiting}") };
                exchange.tell(format!("#{} is in the state {}{waiting}.", item.id, item.state));
            }
            None if sent == 0 => exchange.tell("Nothing is waiting for your answer."),
            None => {}
        }
        Ok(())
    }

    fn resend(&mut self, person: &Address, cases: &[Case]) -> Step {
        for case in cases {
            if self.count_towards_cap(cap_key(person, false))? {
                let view = self.view(case, true)?;
                self.send_request(case, &view, person, true)?;
            }
        }
        Ok(())
    }

    /// The folders in which `person` may run a command by hand, whatever the item.
    fn queues_of(&self, person: &Address) -> Step<Vec<&'a Folder>> {
        let mut queues = Vec::new();
        for folder in self.site.folders.values() {
            for command in folder.commands.iter() {
                if self.permits(None, &command.roles, person)? {
                    queues.push(folder);
                    break;
                }
            }
        }
        Ok(queues)
    }

    /// One mail for each folder that has open items; gives how many have.
    fn send_queues(&mut self, exchange: &Exchange, folders: &[&Folder]) -> Step<usize> {
        let mut listed = 0;
        for folder in folders {
            let ids = self.get(|s| &s.open_in, &folder.name, Need::OpenIn)?;
            self.require(ids.iter().copied().map(Need::Item))?;
            let fresh =
                self.snapshot().items.values().flatten().filter(|item| item.folder == folder.name).map(|item| item.id);
            let ids: std::collections::BTreeSet<_> = ids.iter().copied().chain(fresh).collect();
            let mut cases = Vec::new();
            for id in ids {
                cases.extend(self.try_open(id)?.filter(|case| case.item.open && case.item.folder == folder.name));
            }
            let title = match cases.len() {
                0 => continue,
                count if count > LISTED_AT_MOST => format!("The oldest {LISTED_AT_MOST} open items in {}", folder.name),
                count => format!("{} in {}", counted(count, "open item", "open items"), folder.name),
            };
            cases.truncate(LISTED_AT_MOST);
            listed += 1;
            if self.may_reply(exchange)? {
                self.send_listing("listing", &exchange.sender, title, &cases)?;
            }
        }
        Ok(listed)
    }

    fn take_away(&mut self, exchange: &mut Exchange, from: Option<&str>, until: &str, delegate: &str) -> Step {
        self.leave_trial(exchange);
        let (typing, calendar, person) = (self.typing(), &self.site.calendar, exchange.sender.clone());
        exchange.explanation.example = vec!["away until 2030-12-31, delegate ADDRESS".to_owned()];
        let first = from.map_or(Ok(typing.today), |from| parse_date(from, &typing)).or_else(refuse)?;
        let last = parse_date(until, &typing).or_else(refuse)?;
        let delegate = self.known_person(delegate)?;
        if !self.is_known(&person) {
            return refuse(format!("{person} is not a person whom this gateway knows."));
        } else if delegate == person {
            return refuse("You cannot be your own delegate.");
        } else if last < first.max(typing.today) {
            return refuse(format!("An absence from {first} until {last} would be over before it begins."));
        }
        let what = format!("{delegate} answer for you from {first} to the end of {last}");
        exchange.claim(Stakes::Usual, format!("Let {what}."));
        self.note_absence(Delegation {
            person,
            delegate,
            from: calendar.start_of(first),
            until: calendar.end_of(last),
        })?;
        exchange.explanation.example.clear();
        exchange.title("Your absence is noted");
        exchange.tell(format!("We will have {what}. You can still answer yourself."));
        Ok(())
    }
}
