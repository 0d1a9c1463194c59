//! Notes what a received mail may quote of other items than its own, so that erasing those finds it.

use super::planner::Planner;
use crate::engine::step::Step;
use crate::engine::view::MOST_REFERENCES;
use crate::model::*;

/// `stored` has its fate and its item. The usual reply, to a letter about that item alone, needs no row.
pub fn note(planner: &mut Planner, stored: &StoredMail, mail: &Mail) -> Step {
    // A held mail may yet become a part of another item.
    let own = stored.seen.item.filter(|_| !matches!(stored.fate, Fate::Held { .. }));
    let mut originals = if mail.tokens.is_empty() { in_thread(planner, mail)? } else { of_letters(planner, mail)? };
    originals.retain(|original| Some(*original) != own.map(Original::Item));
    planner.plan.replies.extend(originals.into_iter().map(|original| (stored.id, original)));
    Ok(())
}

/// The letter that it replies to, and those that were pasted into it. The older letters of a thread are not quoted.
fn of_letters(planner: &Planner, mail: &Mail) -> Step<Vec<Original>> {
    let mut grants = Vec::from_iter(planner.grant_in(mail)?);
    if mail.tokens.len() > 1 {
        let in_references = mail.references.iter().flat_map(|id| Token::find_all(id.as_bytes()));
        let of_thread: Vec<_> = in_references.map(|(_, token)| token).collect();
        let pasted = mail.tokens[1..].iter().filter(|token| !of_thread.contains(token)).take(MOST_REFERENCES);
        planner.require(pasted.clone().map(|token| Need::Token(token.id)))?;
        for token in pasted {
            grants.extend(planner.grant(token)?);
        }
    }
    Ok(grants.iter().map(|grant| grant.only_item().map_or(Original::Letter(grant.token.id), Original::Item)).collect())
}

fn in_thread(planner: &Planner, mail: &Mail) -> Step<Vec<Original>> {
    let mut items = Vec::new();
    for id in mail.references.iter().take(MOST_REFERENCES) {
        // Some machines give all their mail one Message-ID.
        let newest = planner.with_message_id(id)?.rev().take(MOST_REFERENCES);
        items.extend(newest.filter_map(|seen| seen.item).map(Original::Item));
    }
    Ok(items)
}
