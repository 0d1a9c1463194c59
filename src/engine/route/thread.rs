//! A reply to an earlier mail of an item, without a token of the sender's own. It can only comment.

use super::exchange::Exchange;
use super::{MOST_REFERENCES, Routed, for_admins};
use crate::engine::turn::{Step, Stop, Turn};
use crate::mail::answer::Said;
use crate::model::*;
use crate::site::Folder;

impl Turn<'_> {
    /// Nothing, if the mail is in no item's thread or starts a new item there.
    pub(super) fn take_in_thread(&mut self, exchange: &mut Exchange) -> Step<Option<Routed>> {
        let mut earlier = Vec::new();
        for id in exchange.mail.references.iter().take(MOST_REFERENCES) {
            earlier
                .extend(self.seen(Seen::key_of(id.as_bytes()))?.iter().filter(|seen| !seen.people.is_empty()).cloned());
        }
        // One mail can have started an item in each of several folders.
        let is_theirs = |seen: &&Seen| seen.people.contains(&exchange.sender);
        let in_folder = |seen: &&Seen| seen.folder.as_ref() == exchange.folder.map(|folder| &folder.name);
        let theirs = earlier.iter().filter(is_theirs).find(in_folder).or(earlier.iter().find(is_theirs));
        let Some(id) = theirs.or(earlier.first()).and_then(|seen| seen.item) else { return Ok(None) };
        let Some(mut case) = self.try_open(id)? else { return Ok(None) };
        let has_token = !exchange.mail.tokens.is_empty();
        let said = self.read_about(&case, exchange)?;
        let is_forwarded = has_token && !exchange.released && (theirs.is_none() || matches!(said, Said::Choice { .. }));
        if is_forwarded || self.starts_anew(exchange, &case)? {
            return Ok(None);
        } else if theirs.is_none() && !exchange.released {
            return for_admins(format!(
                "it replies to the thread of #{id}, but {} was not sent that mail",
                exchange.sender
            ))
            .map(Some);
        }
        (exchange.item, exchange.joined) = (Some(id), true);
        exchange.trial.clone_from(&case.item.progress.trial);
        let is_submitter = self.owns(&case.item, &exchange.sender);
        let would_change = is_submitter
            && match self.edit_in(exchange, &case) {
                Err(Stop::Refused(_)) => true,
                edit => !edit?.is_empty(),
            };
        let mut event = exchange.event(events::RECEIVE, &exchange.mail.text.new);
        self.comment(exchange, &mut case, &mut event)?;
        if case.item.open && (would_change || (is_submitter && matches!(said, Said::Cancel { .. }))) {
            exchange.shown = vec![case.shown()];
            exchange.tell(format!(
                "Your mail was kept as a comment on #{id}, because it does not reply to a mail of ours."
            ));
            exchange.advise("To change or withdraw the request, send the same again in reply to this mail.");
        } else if matches!(said, Said::Choice { .. }) && !is_submitter {
            exchange.title("Your answer does not count");
            exchange.tell(
                "Your mail was kept as a comment. An answer counts only in reply to the mail that asks you for it.",
            );
        }
        self.settle(case)?;
        Ok(Some(Routed::Taken))
    }

    /// Whether the mail has no token, and replies to one that came to `folder` and has started nothing.
    pub(super) fn follows_unstarted(&self, mail: &Mail, folder: &Folder) -> Step<bool> {
        for id in mail.references.iter().take(MOST_REFERENCES).filter(|_| mail.tokens.is_empty()) {
            let seen = self.seen(Seen::key_of(id.as_bytes()))?;
            let latest = seen.iter().rfind(|seen| seen.folder.as_ref() == Some(&folder.name));
            if latest.is_some_and(|seen| seen.item.is_none()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
