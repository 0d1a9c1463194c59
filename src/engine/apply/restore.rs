//! Keeps a restored backup from deciding otherwise than the lost database had.
//!
//! After a restore the mail since the backup is taken again. But the tokens that were sent meanwhile are gone, and so is
//! the knowledge of which clocks had run out. An item that this may touch waits for an admin.

use std::time::Duration;

use super::case_mut::with_case;
use super::errors;
use super::planner::Planner;
use crate::engine::step::Step;
use crate::engine::view::{Case, MOST_REFERENCES, View, seats};
use crate::mail::subject_key;
use crate::model::message::Failure;
use crate::model::*;

/// Whether an act that came by mail has to wait, because its item does.
pub fn holds_back(view: &View, act: &Act) -> Step<Option<ItemId>> {
    let (Act::Answer { item, .. }
    | Act::Change { item, .. }
    | Act::Respond { item, .. }
    | Act::Comment { item, .. }
    | Act::Withdraw { item, .. }
    | Act::Command { item, .. }) = act
    else {
        return Ok(None);
    };
    Ok(view.item(*item)?.filter(|item| item.progress.failed == Some(Failed::Restore)).map(|item| item.id))
}

/// Stops the items that a newly arrived reply may once have decided, or have failed to decide.
pub fn stop_doubtful_items(planner: &mut Planner, id: MailId, mail: &Mail, after_restore: bool) -> Step {
    let (Some(from), Kind::Person) = (&mail.from, mail.kind) else { return Ok(()) };
    let mut doubtful = Vec::new();
    if answers_lost_letter(planner, mail)? {
        let items = possibly_meant(planner, mail, &planner.people.on_file(from))?;
        doubtful.extend(items.into_iter().map(|item| (item, Failure::ReplyNotPlaced { mail: id })));
    } else if after_restore && let Some(grant) = planner.grant_in(mail)? {
        planner.require(grant.shown.iter().map(|shown| Need::Item(shown.item)))?;
        for shown in &grant.shown {
            doubtful.extend(doubt_about(planner, id, mail, &grant.recipient, shown)?.map(|doubt| (shown.item, doubt)));
        }
    }
    for (item, failure) in doubtful {
        with_case(planner, item, |planner, case| {
            errors::set(planner, case, failure, Failed::Restore);
            Ok(())
        })?;
    }
    Ok(())
}

/// Why the reply of `person` about an item may fare otherwise than it did the first time.
fn doubt_about(view: &View, id: MailId, mail: &Mail, person: &Address, shown: &Shown) -> Step<Option<Failure>> {
    let Some(case) = Case::find(view, shown.item)?.filter(|case| case.item.open) else { return Ok(None) };
    let ask = case.item.open_ask();
    // The header leaves out the fraction of its second.
    let arrived_by = mail.arrived.map_or(view.now, |at| later(at, Duration::from_secs(1)));
    let deadline = case.item.deadline.filter(|_| !case.item.progress.overdue);
    if ask.and_then(|ask| ask.expires_at).into_iter().chain(deadline).any(|due| due < arrived_by) {
        return Ok(Some(Failure::AnswerAfterItsTime { mail: id }));
    }
    let has_answered = |seat: &Seat| {
        seat.answer.as_ref().is_some_and(|answer| [&answer.by, &seat.member, seat.holder()].contains(&person))
    };
    let has_lost_seat = ask.is_some_and(|ask| Some(ask.number) == shown.ask && !ask.seats().any(has_answered))
        && !seats::can_answer(view, &case, person, shown.ask);
    Ok(has_lost_seat.then(|| Failure::AnswerByLeaver { mail: id, person: person.clone() }))
}

/// A restore skips the numbers of tokens ahead, and no token is ever deleted. So one that was sent after the backup
/// has a number that we have passed, and no row. A known token further down is only that of an earlier letter.
fn answers_lost_letter(view: &View, mail: &Mail) -> Step<bool> {
    for token in mail.tokens.iter().take(MOST_REFERENCES) {
        match view.get(|s| &s.tokens, &token.id, Need::Token)? {
            Some(grant) if grant.token == *token => return Ok(false),
            None if (1..=view.snapshot().counters.token).contains(&token.id.0) => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

/// The sender's open items that the reply can be about, by its thread or its subject. For a reply to a listing, that is
/// all that wait for them.
fn possibly_meant(view: &View, mail: &Mail, sender: &Address) -> Step<Vec<ItemId>> {
    let is_theirs = |case: &Case| {
        case.item.open && (view.people.submitted(sender, &case.item) || seats::can_answer(view, case, sender, None))
    };
    for reference in mail.references.iter().take(MOST_REFERENCES) {
        for item in view.with_message_id(reference)?.filter_map(|seen| seen.item) {
            if let Some(case) = Case::find(view, item)? {
                return Ok(is_theirs(&case).then_some(item).into_iter().collect());
            }
        }
    }
    let number = mail.subject.split_once("[#").and_then(|(_, rest)| rest.split_once(']')?.0.parse().ok());
    if let Some(case) = number.map(|number| Case::find(view, ItemId(number))).transpose()?.flatten() {
        return Ok(is_theirs(&case).then_some(case.id()).into_iter().collect());
    }
    let mut waiting = seats::cases_waiting_for(view, sender)?;
    if number.is_some() {
        // An item that started after the backup has started again under another number, with the same subject.
        let key = subject_key(&mail.subject);
        waiting.retain(|case| subject_key(&case.item.subject) == key);
    }
    Ok(waiting.iter().map(Case::id).collect())
}
