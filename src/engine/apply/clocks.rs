//! An item's clocks: quiet times, reminders, absences, expiry and the deadline.

use super::case_mut::{CaseMut, with_case};
use super::planner::Planner;
use super::{ask, children, clock_holds, commands, errors, history, transition};
use crate::engine::step::Step;
use crate::model::*;

/// Acts on each clock that has run out, earliest first.
pub fn wake(planner: &mut Planner, id: ItemId, mail_read_until: Timestamp) -> Step<Verdict> {
    if planner.item(id)?.is_none() {
        return Ok(Verdict::Ignored("the item is gone"));
    }
    // An answer that arrived in time beats the clock, even if we have not fetched it yet.
    let now = planner.now;
    let is_due = |wake: &Wake| wake.at <= now && (!wake.clock.waits_for_mail() || wake.at <= mail_read_until);
    with_case(planner, id, |planner, case| {
        while let Some(wake) = case.item.wake().filter(is_due) {
            ring(planner, case, wake.clock)?;
        }
        Ok(Verdict::Done(Some(id)))
    })
}

/// Acts on one clock, and stops it or sets it anew.
fn ring(planner: &mut Planner, case: &mut CaseMut, clock: ItemClock) -> Step {
    let was_put_off = case.is_ask_put_off();
    let mut stop = |time: fn(&mut Ask) -> &mut Option<Timestamp>| case.ask_mut().and_then(|ask| time(ask).take());
    match clock {
        ItemClock::ChildrenClosed => children::raise_done(planner, case),
        ItemClock::CommandRetry => commands::retry_automatic(planner, case),
        ItemClock::Quiet => {
            stop(|ask| &mut ask.quiet_until);
            ask::start_clocks(planner, case, planner.now);
            if was_put_off { ask::burst::end(planner, case) } else { Ok(()) }
        }
        ItemClock::Absence => {
            stop(|ask| &mut ask.cover_at);
            ask::cover_absences(planner, case)
        }
        ItemClock::Expiry => expire(planner, case),
        ItemClock::Reminder => {
            ask::remind(planner, case);
            Ok(())
        }
        ItemClock::Deadline => {
            ask::do_without_leavers(planner, case)?;
            ask::delivery::note_departures(planner, case)?;
            let due = case.item.deadline.unwrap_or(planner.now);
            if clock_holds::must_wait(planner, case, due)? { Ok(()) } else { pass_deadline(planner, case) }
        }
    }
}

fn expire(planner: &mut Planner, case: &mut CaseMut) -> Step {
    let Some(due) = ask::expiry(case) else { return Ok(()) };
    ask::do_without_leavers(planner, case)?;
    ask::delivery::note_departures(planner, case)?;
    if ask::expiry(case) != Some(due) {
        // Its mail left late, or has gone to a new manager, so its time may not be up yet.
        clock_holds::lift_error(case);
        return Ok(());
    } else if clock_holds::must_wait(planner, case, due)? {
        return Ok(());
    }
    case.ask_mut().into_iter().for_each(|ask| ask.expires_at = None);
    transition::raise_unattended(planner, case, Event::named(events::EXPIRE))
}

pub fn pass_deadline(planner: &mut Planner, case: &mut CaseMut) -> Step {
    case.progress_mut().overdue = true;
    let event = Event::named(entries::DEADLINE);
    let pass = |planner: &mut Planner, case: &mut CaseMut| {
        match case.usable_workflow()?.as_ref().and_then(|workflow| workflow.deadline.as_ref()) {
            Some(deadline) => transition::transition(planner, case, &event, &deadline.to, None, Vec::new())?,
            None => history::record(planner, case, event.clone(), Facts::default()),
        }
        Ok(())
    };
    let passed = errors::guarded(planner, case, &event, || Failed::Deadline, pass);
    // An `undo` that sets a deadline in the past would have it fail again for ever.
    if let Ok(false) = passed {
        case.progress_mut().overdue = case.item.deadline.is_some_and(|at| at <= planner.now);
    }
    transition::record_refusal(planner, case, entries::DEADLINE, passed)
}
