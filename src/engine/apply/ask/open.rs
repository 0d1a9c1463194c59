//! Opens and ends asks. Members and required counts are fixed at the opening.

use std::collections::HashSet;
use std::sync::Arc;

use super::{absence, leavers, put};
use crate::engine::apply::case_mut::{CaseMut, attempt};
use crate::engine::apply::{Planner, errors, strikes};
use crate::engine::step::{Step, Stop};
use crate::engine::view::{Case, View, consents, quorum, seats, who};
use crate::model::message::Failure;
use crate::model::*;
use crate::site::{AskSpec, GroupSpec, Quorum};

/// Opens the ask of the item's state, if it has one. If nobody could satisfy it, the item gets an error instead.
pub fn open(planner: &mut Planner, case: &mut CaseMut, event: &Event) -> Step {
    let Some(spec) = case.ask_spec().cloned() else { return Ok(()) };
    strikes::restore_lapsed(planner, case);
    let groups = groups(planner, case, &spec, event)?;
    case.progress_mut().asks += 1;
    if let Some((group, spec)) = groups.iter().zip(&spec.groups).find(|(group, _)| group.seats.len() < group.required) {
        let failure = Failure::TooFewToAsk {
            state: case.item.state.clone(),
            required: group.required,
            who: spec.who.iter().map(ToString::to_string).collect(),
            available: group.seats.len(),
        };
        errors::set(planner, case, failure, Failed::Ask);
        return Ok(());
    }
    let mut ask = Ask {
        number: case.item.progress.asks,
        revision: case.item.progress.revision,
        opened: planner.now,
        choices: spec.choices,
        groups,
        distinct: 0,
        decided: false,
        quiet_until: spec.quiet.map(|quiet| planner.after(quiet)),
        remind_at: None,
        expires_at: None,
        cover_at: None,
        started: None,
        held_answers: Vec::new(),
    };
    ask.distinct = quorum::most_distinct(&ask);
    case.progress_mut().ask = Some(ask);
    case.to_tell.ask_event = Some(Arc::new(event.clone()));
    if spec.quiet.is_none() {
        start_clocks(planner, case, planner.now);
    }
    address_reasons_to_submitter(case, event);
    absence::cover_absences(planner, case)?;
    leavers::set_error_if_out_of_reach(planner, case);
    Ok(())
}

/// When answers send the item back, their comments say what its submitter is to do, whoever that is.
fn address_reasons_to_submitter(case: &mut CaseMut, event: &Event) {
    let asks_submitter = case.item.open_ask().is_some_and(|ask| ask.seats().any(|seat| seat.own));
    let sent_back = |answer: &&Remark| !consents::is_consent(case, answer);
    let reasons: Vec<_> = event.answers.iter().filter(|_| asks_submitter).filter(sent_back).collect();
    if reasons.is_empty() {
        return;
    }
    let is_reason = |remark: &Remark| reasons.iter().any(|reason| (reason.ask, &reason.by) == (remark.ask, &remark.by));
    for remark in case.progress_mut().remarks.iter_mut().filter(|remark| is_reason(remark)) {
        remark.readers = Readers::AlsoSubmitter;
    }
}

/// The groups that the ask would have if it opened now.
pub fn groups(view: &View, case: &Case, spec: &AskSpec, event: &Event) -> Step<Vec<Group>> {
    spec.groups.iter().map(|spec| group(view, case, spec, event)).collect()
}

fn group(view: &View, case: &Case, spec: &GroupSpec, event: &Event) -> Step<Group> {
    let left_out = consents::left_out(view, case);
    let mut seated = HashSet::new();
    let mut seats = SharedList::default();
    for (member, listed) in who::resolve(view, Some(case), &spec.who, event)? {
        let mut seat = Seat {
            as_manager: listed.as_manager && !listed.directly && listed.roles.is_empty(),
            roles: if listed.directly || listed.as_manager { Vec::new() } else { listed.roles },
            own: listed.as_submitter,
            ..Seat::of(member)
        };
        for reassignment in case.item.progress.reassignments.iter().filter(|earlier| earlier.state == case.item.state) {
            if view.people.same_person(&reassignment.from, &seat.member) {
                seat = Seat::of(reassignment.to.clone());
            }
        }
        let identity = view.people.identity(&seat.member);
        let may_not_answer = view.people.is_own_item(&seat.member, &case.item) || left_out.contains(&identity);
        if (seat.own || !may_not_answer) && seated.insert(identity) {
            // Someone who has left keeps their seat, or the quorum would shrink with nobody told.
            seat.left = seats::has_left(view, &case.item, &seat);
            seats.push(seat);
        }
    }
    let required = match spec.quorum {
        Quorum::Any => 1,
        Quorum::All => seats.len(),
        Quorum::Count(count) => count,
        Quorum::Percent(percent) => (seats.len() * percent as usize).div_ceil(100),
    };
    let veto = matches!(spec.quorum, Quorum::Any | Quorum::All);
    Ok(Group { seats, required: required.max(1), veto, in_order: spec.in_order })
}

/// Sets the reminder and the expiry for an ask that was first put at `start`.
pub fn start_clocks(view: &View, case: &mut CaseMut, start: Timestamp) {
    let Some((remind, expires)) = case.ask_spec().map(|spec| (spec.remind, spec.expires)) else { return };
    if let Some(ask) = case.ask_mut() {
        ask.opened = start;
        ask.started = None;
        ask.seats_mut()
            .filter(|seat| seat.delivery == Delivery::Left)
            .for_each(|seat| seat.delivery = Delivery::ByLetter);
        ask.remind_at = remind.map(|period| ask.after(&view.site.calendar, start, period));
        ask.expires_at = expires.map(|period| ask.after(&view.site.calendar, start, period));
    }
}

/// Gives those who are asked the whole time again.
pub fn restart_clocks(view: &View, case: &mut CaseMut) {
    case.progress_mut().clocks_held_until = None;
    if case.item.open_ask().is_some_and(|ask| ask.quiet_until.is_none()) {
        start_clocks(view, case, view.now);
    }
}

/// When the open ask expires.
pub fn expiry(case: &Case) -> Option<Timestamp> {
    case.item.open_ask()?.expires_at
}

/// Gives an ask that was put again the expiry of the one before it, if that had one.
pub fn keep_expiry(case: &mut CaseMut, expiry: Option<Timestamp>) {
    if let Some(ask) = case.ask_mut() {
        ask.expires_at = ask.expires_at.map(|new| expiry.unwrap_or(new));
    }
}

pub fn end(planner: &mut Planner, case: &mut CaseMut) {
    withdraw_letters(planner, case);
    case.progress_mut().ask = None;
    case.progress_mut().clocks_held_until = None;
}

/// Requests that have not left yet never will.
pub fn withdraw_letters(planner: &mut Planner, case: &mut CaseMut) {
    let seats = case.ask_mut().into_iter().flat_map(Ask::seats_mut);
    planner.withdraw_letters(seats.filter_map(|seat| seat.letter.take()));
}

/// Asks anew if a script has changed what the open ask showed.
pub fn renew_if_stale(planner: &mut Planner, case: &mut CaseMut) -> Step {
    let Some(ask) = case.item.open_ask().filter(|ask| ask.revision != case.item.progress.revision) else {
        return Ok(());
    };
    let (was_put, expiry) = (case.is_ask_put_off() || ask.seats().any(|seat| seat.asked), ask.expires_at);
    case.to_tell.changed = was_put;
    reopen(planner, case)?;
    keep_expiry(case, expiry);
    Ok(())
}

/// Goes on with the ask if enough people can answer it again, and otherwise opens it anew.
pub fn retry(planner: &mut Planner, case: &mut CaseMut) -> Step {
    leavers::note(planner, case);
    if !case.item.open_ask().is_some_and(quorum::is_in_reach) {
        return reopen(planner, case);
    } else if case.item.progress.clocks_held_until.is_some() {
        put::put_again(planner, case);
    }
    Ok(())
}

pub fn reopen(planner: &mut Planner, case: &mut CaseMut) -> Step {
    end(planner, case);
    let opened = attempt(planner, case, |planner, case| open(planner, case, &Event::named(events::ENTER)));
    let Err(Stop::Failed(fault)) = opened else { return opened };
    errors::set(planner, case, fault.message, Failed::Ask);
    Ok(())
}
