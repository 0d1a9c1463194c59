//! Who answers for someone who is away: the delegate whom they named, or else their deputy.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::delivery;
use super::handover::{self, is_allowed_delegate, why_barred};
use crate::engine::apply::case_mut::{CaseMut, attempt, with_case};
use crate::engine::apply::{Planner, history};
use crate::engine::step::{Step, Stop};
use crate::engine::view::{Case, View, quorum, seats};
use crate::model::message::Note;
use crate::model::*;

/// How many absent people in a row a request is passed along.
const LONGEST_CHAIN_OF_COVER: usize = 5;

/// Gives the seats of those who are away to their delegates, and back to those who have returned.
pub fn cover_absences(planner: &mut Planner, case: &mut CaseMut) -> Step {
    let delegations = planner.delegations()?;
    if delegations.is_empty() && !case.item.open_ask().is_some_and(|ask| ask.seats().any(|seat| seat.away)) {
        return Ok(());
    }
    delivery::note_departures(planner, case)?;
    let Some(earlier) = case.item.open_ask() else { return Ok(()) };
    let mut ask = Ask { cover_at: None, ..earlier.clone() };
    let mut covered = Vec::new();
    let places: Vec<_> =
        (0..ask.groups.len()).flat_map(|g| (0..ask.groups[g].seats.len()).map(move |s| (g, s))).collect();
    for (group, place) in places {
        let before = earlier.seat((group, place));
        if before.answer.is_some() || (before.delegate.is_some() && !before.away) {
            continue;
        }
        let cover = cover_for(planner, case, &delegations, &before.member, &mut ask.cover_at)?;
        if cover == before.holder() {
            continue;
        }
        let away = *cover != before.member;
        let seat = Seat { delegate: away.then(|| cover.clone()), away, asked: false, ..before.clone() };
        ask.groups[group].seats[place] = seat;
        if away && !quorum::is_in_reach(&ask) {
            ask.groups[group].seats[place] = before.clone();
        } else if away {
            covered.push((before.member.clone(), cover.clone()));
        }
    }
    case.progress_mut().ask = Some(ask);
    for (member, delegate) in covered {
        history::note(planner, case, entries::DELEGATE, Some(&member), Note::Covered { delegate });
    }
    Ok(())
}

/// Who answers for `member` now. `next_change` is lowered to the time at which that may be someone else.
fn cover_for<'d>(
    view: &View<'d>,
    case: &Case,
    delegations: &'d HashMap<Address, Delegation>,
    member: &'d Address,
    next_change: &mut Option<Timestamp>,
) -> Step<&'d Address> {
    let mut cover = member;
    for _ in 0..LONGEST_CHAIN_OF_COVER {
        let Some(absence) = delegations.get(cover).filter(|absence| absence.until > view.now) else { break };
        let has_begun = absence.from <= view.now;
        let change = if has_begun { absence.until } else { absence.from };
        *next_change = Some(next_change.map_or(change, |next| next.min(change)));
        // A delegate is known when they are named, so one who is not has gone since.
        let Some(delegate) = stand_in(view, absence) else { break };
        let may_cover = view.people.is_known(delegate) && why_barred(view, case, delegate).is_none();
        if !has_begun || !may_cover || !is_allowed_delegate(view, case, delegate)? {
            break;
        }
        cover = delegate;
    }
    Ok(cover)
}

fn stand_in<'d>(view: &View<'d>, absence: &'d Delegation) -> Option<&'d Address> {
    absence.delegate.as_ref().or_else(|| view.people.deputy_of(&absence.person))
}

/// Notes an absence in place of any earlier one, and applies it to what is already waiting.
pub fn note_absence(planner: &mut Planner, absence: Delegation) -> Step {
    let delegations = planner.delegations()?;
    // What was the person's to answer may by now wait for anyone down the chain of those who stand in.
    let next = |person: &&Address| stand_in(planner, delegations.get(*person)?);
    let chain = std::iter::successors(Some(&absence.person), next).take(LONGEST_CHAIN_OF_COVER + 1);
    let is_concerned = |seat: &Seat| seat.away || seat.member == absence.person;
    let mut items = BTreeSet::new();
    for person in chain {
        let cases = seats::cases_waiting_for(planner, person)?.into_iter();
        let concerned = cases.filter(|case| case.item.open_ask().is_some_and(|ask| ask.seats().any(is_concerned)));
        items.extend(concerned.map(|case| case.id()));
    }
    // While the map is shared, changing it would copy it.
    drop(delegations);
    store_delegation(planner, absence);
    items.into_iter().try_for_each(|item| with_case(planner, item, cover_absences))
}

/// After an absence note from `member`, their deputy may answer the ask with this `number` too.
pub fn add_deputy(planner: &mut Planner, case: &mut CaseMut, member: &Address, number: Option<u32>) -> Step {
    let (Some(deputy), Some(ask)) = (planner.people.deputy_of(member), case.item.open_ask()) else { return Ok(()) };
    let places = seats::of(planner, case, member, number).unwrap_or_default();
    // Only a member's own note counts, so that two who are each other's deputy do not pass the ask to and fro. And what
    // a submitter is asked about their own request is not a deputy's to see.
    let is_theirs_alone = |seat: &Seat| seat.member == *member && seat.delegate.is_none() && !seat.own;
    if places.is_empty() || !places.iter().all(|&place| is_theirs_alone(ask.seat(place))) {
        return Ok(());
    }
    let delegations = planner.delegations()?;
    let stand_in = cover_for(planner, case, &delegations, deputy, &mut None)?.clone();
    match attempt(planner, case, |planner, case| handover::delegate(planner, case, member, &stand_in)) {
        Err(Stop::Refused(_)) => Ok(()),
        added => added,
    }
}

/// Stores a delegation without copying everybody else's, and has those that are over deleted.
fn store_delegation(planner: &mut Planner, delegation: Delegation) {
    fn all(snapshot: &mut Snapshot) -> &mut HashMap<Address, Delegation> {
        Arc::make_mut(snapshot.delegations.get_or_insert_default())
    }
    let (person, now) = (delegation.person.clone(), planner.now);
    planner.plan.delegations.push(delegation.clone());
    planner.plan.delegations_over_by.push(now);
    planner.put_in_place(|snapshot| {
        let old = all(snapshot).insert(person.clone(), delegation);
        move |snapshot: &mut Snapshot| match old {
            Some(old) => drop(all(snapshot).insert(person, old)),
            None => drop(all(snapshot).remove(&person)),
        }
    });
}
