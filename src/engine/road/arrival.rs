//! A mail that has just come in: it is dropped if it is a duplicate, and otherwise gets its row.

use super::receive::{self, Handled};
use crate::engine::apply::{Planner, mails, restore};
use crate::engine::step::Step;
use crate::engine::view::{View, folders};
use crate::model::message::Holding;
use crate::model::*;

const LONGEST_SUBJECT: usize = 500;

pub fn arrival(planner: &mut Planner, arrival: &Arrival) -> Step<Verdict> {
    let key = arrival.seen_key();
    let mail = arrival.read.as_ref().ok();
    let with_id = mail.filter(|mail| mail.message_id.is_some());
    let fingerprint = with_id.map_or_else(|| Sha256::of(&arrival.raw), |mail| mail.fingerprint);
    let folder = mail.and_then(|mail| folders::for_mail(planner, mail, arrival.recipient.as_ref()));
    let folder = folder.map(|folder| folder.name.clone());
    // A reply means the same through whichever address it comes.
    let is_reply = with_id.is_some_and(|mail| !mail.tokens.is_empty());
    let repeats =
        |earlier: &Seen| earlier.fingerprint == fingerprint && (earlier.folder == folder || is_reply || arrival.rescan);
    let own_key = if with_id.is_some() { key_to_store(planner, key, fingerprint)? } else { key };
    if (with_id.is_some() || arrival.rescan) && planner.seen(own_key)?.iter().any(repeats) {
        return Ok(Verdict::Duplicate);
    }
    // Exchange builds a mail anew for each protocol, so after a move from IMAP to Graph its text can differ. But some
    // devices use one Message-ID for all their mail, so we cannot tell.
    let may_be_copy = arrival.rescan && with_id.is_some() && !planner.seen(key)?.is_empty();
    let (from, subject) = match &arrival.read {
        Ok(mail) => (&mail.from, &mail.subject),
        Err(unreadable) => (&unreadable.from, &unreadable.subject),
    };
    let id = MailId(planner.next_id(|counters| &mut counters.mail));
    if own_key != key {
        mails::note_overflow(planner, key, own_key, id);
    }
    let stored = StoredMail {
        id,
        at: planner.now,
        source: arrival.source.clone(),
        left_at: arrival.left_at.clone(),
        from: from.clone(),
        subject: shorten(&one_line(&Token::redact(subject)), LONGEST_SUBJECT).into_owned(),
        proof: arrival.proof,
        seen: Seen { key: own_key, fingerprint, folder, item: None, people: Vec::new() },
        fate: Fate::Taken,
        raw: arrival.raw.clone(),
    };
    let handled = match &arrival.read {
        Ok(mail) if may_be_copy => receive::keep(planner, stored, Some(mail), Handled::for_admins(Holding::MayBeCopy))?,
        Ok(mail) => {
            restore::stop_doubtful_items(planner, id, mail, arrival.after_restore)?;
            receive::mail(planner, stored, mail, false)?
        }
        Err(unreadable) => receive::keep(planner, stored, None, Handled::for_admins(unreadable.reason.clone()))?,
    };
    Ok(handled.into_verdict(Some(id)))
}

/// The key of the mail's Message-ID, or its overflow key if too many have that one. Copies of a mail always stay together.
fn key_to_store(view: &View, key: i64, fingerprint: Sha256) -> Step<i64> {
    let earlier = view.seen(key)?;
    if earlier.is_empty() || earlier.iter().any(|seen| seen.fingerprint == fingerprint) {
        return Ok(key);
    }
    let overflow = Seen::overflow_key(key, fingerprint);
    let overflows = earlier.len() >= MOST_WITH_ONE_MESSAGE_ID || !view.seen(overflow)?.is_empty();
    Ok(if overflows { overflow } else { key })
}
