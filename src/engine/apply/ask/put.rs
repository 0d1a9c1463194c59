//! Puts the ask to those who are next to answer, and reminds them.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{absence, delivery, leavers, open};
use crate::engine::apply::case_mut::CaseMut;
use crate::engine::apply::{Planner, digests, history, post, roster};
use crate::engine::render::Notice;
use crate::engine::step::Step;
use crate::engine::view::seats::{self, Place};
use crate::model::*;

pub fn remind(planner: &Planner, case: &mut CaseMut) {
    let period = case.ask_spec().and_then(|spec| spec.remind);
    if let Some(ask) = case.ask_mut() {
        ask.remind_at = period
            .map(|period| ask.after(&planner.site.calendar, planner.now, period))
            .filter(|next| *next > planner.now);
    }
    case.to_tell.reminder = true;
}

/// Asks those who have not answered again, with the whole time before them.
pub fn put_again(planner: &mut Planner, case: &mut CaseMut) {
    open::restart_clocks(planner, case);
    let Some(ask) = case.ask_mut() else { return };
    ask.held_answers.clear();
    ask.seats_mut().filter(|seat| seat.answer.is_none()).for_each(|seat| seat.asked = false);
}

/// Writes to everyone whose answer is wanted and who has not been asked yet. For a reminder, also to those who have.
pub fn put(planner: &mut Planner, case: &mut CaseMut) -> Step {
    if is_someones_turn_after_a_wait(case) {
        absence::cover_absences(planner, case)?;
    }
    if case.to_tell.reminder {
        delivery::note_departures(planner, case)?;
    } else if !case.item.open_ask().is_some_and(|ask| ask.quiet_until.is_none() && wants_someone_new(ask)) {
        return Ok(());
    }
    leavers::do_without_leavers(planner, case)?;
    let is_timed = delivery::matters(case);
    let Some(ask) = case.item.open_ask().filter(|ask| ask.quiet_until.is_none()) else { return Ok(()) };
    let (number, people) = (ask.number, recipients(ask, case.to_tell.reminder));
    // In a trial one person answers for all, which only a mail of their own lets them do.
    let digest = case.ask_spec().and_then(|spec| spec.digest.clone());
    let digest = digest.filter(|name| planner.site.digests.contains_key(name) && case.item.progress.trial.is_none());
    let mut asked = Vec::new();
    let mut reminded = Vec::new();
    for (person, places) in people {
        roster::note_asked(planner, &person)?;
        let reminder = case.item.open_ask().is_some_and(|ask| places.iter().all(|&place| ask.seat(place).asked));
        let letter = if let Some(digest) = &digest {
            digests::add_entry(planner, digest, person.clone(), Some(case.id()), News::Ask { number });
            None
        } else {
            let (changed, event) = (case.to_tell.changed && !reminder, case.to_tell.ask_event.as_deref());
            Some(post::send(planner, &person, Notice::Request { case, reminder, changed, event })?)
        };
        for place in places {
            let Some(seat) = case.ask_mut().map(|ask| ask.seat_mut(place)) else { continue };
            if !seat.asked {
                seat.delivery = if digest.is_some() && is_timed { Delivery::InDigest } else { Delivery::ByLetter };
            }
            seat.asked = true;
            planner.withdraw_letters(std::mem::replace(&mut seat.letter, letter));
        }
        if reminder { reminded.push(person) } else { asked.push(person) }
    }
    if !asked.is_empty() {
        history::note(planner, case, entries::ASK, None, Message::Verbatim(join(asked)));
    }
    if !reminded.is_empty() && history::records_all(planner, case) {
        history::note(planner, case, entries::REMIND, None, Message::Verbatim(join(reminded)));
    }
    Ok(())
}

/// A new or ended absence is applied only to the seats that have been asked, so the others catch up when their turn comes.
fn is_someones_turn_after_a_wait(case: &CaseMut) -> bool {
    let Some(ask) = case.item.open_ask().filter(|ask| ask.quiet_until.is_none()) else { return false };
    let has_waited = ask.groups.iter().any(|group| group.in_order) || case.has_quiet_time();
    has_waited && wants_someone_new(ask)
}

fn wants_someone_new(ask: &Ask) -> bool {
    ask.has_unasked() && seats::wanted(ask).into_iter().any(|place| !ask.seat(place).asked)
}

/// Whom to write to, with the seats that each holds.
fn recipients(ask: &Ask, reminder: bool) -> IndexMap<Address, Vec<Place>> {
    let mut people = IndexMap::<Address, Vec<Place>>::new();
    for place in seats::wanted(ask) {
        let seat = ask.seat(place);
        if !seat.asked || reminder {
            people.entry(seat.holder().clone()).or_default().push(place);
        }
    }
    if !people.is_empty() {
        // Whoever has answered is not asked again for another seat, since they count once.
        let answered: HashSet<_> = ask.seats().filter_map(|seat| Some(&seat.answer.as_ref()?.by)).collect();
        people.retain(|person, _| !answered.contains(person));
    }
    people
}
