//! The rows of received mail.

use std::sync::Arc;

use super::caps::{self, Recipient};
use super::digests;
use super::planner::Planner;
use crate::engine::step::{Step, refuse};
use crate::engine::view::View;
use crate::model::message::Refusal;
use crate::model::*;
use crate::wording::english;

pub fn held(why: Hold, reason: &Message) -> Fate {
    let message = reason.clone().map_texts(&|text| Token::redact(text).into_owned());
    Fate::Held { why, reason: in_words(reason), message: Some(message) }
}

/// A reason as it is stored.
pub fn in_words(reason: &Message) -> String {
    Token::redact(&english(reason.clone())).into_owned()
}

pub fn require_held(view: &View, id: MailId) -> Step<Arc<StoredMail>> {
    view.held_mail(id)?.map_or_else(|| refuse(Refusal::NotHeld { mail: id }), Ok)
}

/// A mail that is held, or one that was ignored and is neither ours nor a reply to ours.
pub fn require_takeable(view: &View, id: MailId) -> Step<Arc<StoredMail>> {
    let stored = view.stored_mail(id)?.filter(|mail| matches!(mail.fate, Fate::Held { .. } | Fate::Ignored(_)));
    let Some(stored) = stored else { return refuse(Refusal::NotIgnored { mail: id }) };
    let is_about_ours = |mail: &Mail| !mail.tokens.is_empty() || mail.from.as_ref() == Some(&view.site.address);
    if matches!(stored.fate, Fate::Ignored(_)) && view.parsed(&stored)?.read.as_ref().is_ok_and(is_about_ours) {
        return refuse(Refusal::RepliesToUs { mail: id });
    }
    Ok(stored)
}

/// Lets a reply to the Message-ID with `key` find a new mail that is stored under `overflow_key`.
pub fn note_overflow(planner: &mut Planner, key: i64, overflow_key: i64, mail: MailId) {
    planner.plan.overflow.push((key, mail));
    planner.put_in_place(|snapshot| {
        snapshot.added_overflow.entry(key).or_default().push(overflow_key);
        move |snapshot: &mut Snapshot| _ = snapshot.added_overflow.entry(key).or_default().pop()
    });
}

/// Stores a new or changed mail.
pub fn store(planner: &mut Planner, stored: Arc<StoredMail>) -> Step {
    // Some machines give all their mail one Message-ID, so this list can be too long to copy.
    let key = stored.seen.key;
    planner.require([Need::Seen(key)])?;
    planner.put_in_place(|snapshot| {
        snapshot.seen.entry(key).or_default().push(stored.seen.clone());
        move |snapshot: &mut Snapshot| drop(snapshot.seen.entry(key).or_default().pop())
    });
    planner.put(|s| &mut s.mails, stored.id, Some(stored.clone()));
    planner.plan.mails.push(stored);
    Ok(())
}

pub fn drop_held(planner: &mut Planner, id: MailId) -> Step {
    let held = require_held(planner, id)?;
    store(planner, Arc::new(StoredMail { fate: Fate::Dropped, raw: Arc::default(), ..StoredMail::clone(&held) }))
}

pub fn tell_admins_of_held(planner: &mut Planner, stored: &StoredMail, mail: Option<&Mail>) -> Step {
    if !may_answer_an_alert(planner, stored, mail)? {
        digests::alert(planner, None, Alert::Held { mail: stored.id });
    }
    Ok(())
}

/// An admin's address may be a ticket system or another gateway. If we told it that its answer to an alert is held,
/// it would answer that too, for ever.
fn may_answer_an_alert(planner: &mut Planner, stored: &StoredMail, mail: Option<&Mail>) -> Step<bool> {
    let grant = mail.map(|mail| planner.grant_in(mail)).transpose()?.flatten();
    if grant.as_ref().is_some_and(|grant| grant.purpose == Purpose::Admin) {
        return Ok(true);
    }
    let is_admin = |from: &Address| planner.site.admins.iter().any(|admin| planner.people.same_person(admin, from));
    if !stored.from.as_ref().is_some_and(is_admin) {
        return Ok(false);
    }
    let is_robots = |mail: &Mail| mail.kind != Kind::Person || !mail.tokens.is_empty();
    // Nothing gives away a robot that writes as a person and quotes nothing, except that it keeps on.
    Ok((grant.is_none() && mail.is_some_and(is_robots)) || !caps::may_reply(planner, &Recipient::admins())?)
}
