//! Opens and ends asks. Members and required counts are fixed at the opening.

use std::sync::Arc;

use super::count;
use crate::engine::case::Case;
use crate::engine::turn::{Step, Stop, Turn};
use crate::model::*;
use crate::site::{AskSpec, GroupSpec, Quorum};

impl Turn<'_> {
    /// Opens the ask of the item's state, if it has one. One that nobody could satisfy marks the item instead.
    pub(in crate::engine) fn open_ask(&mut self, case: &mut Case, event: &Event) -> Step {
        let Some(spec) = case.ask_spec().cloned() else { return Ok(()) };
        let groups = self.groups(case, &spec, event)?;
        case.item.progress.asks += 1;
        let short = groups.iter().zip(&spec.groups).find(|(group, _)| group.seats.len() < group.required);
        if let Some((group, spec)) = short {
            let message = format!(
                "the state {} needs the consent of {} from {}, but {} can be asked (nobody approves their own item)",
                case.item.state,
                group.required,
                join(&spec.who),
                group.seats.len()
            );
            self.mark(case, message, Failed::Ask);
            return Ok(());
        }
        let mut ask = Ask {
            number: case.item.progress.asks,
            revision: case.item.progress.revision,
            opened: self.now,
            choices: spec.choices,
            groups,
            distinct: 0,
            decided: false,
            quiet_until: spec.quiet.map(|quiet| self.after(quiet)),
            remind_at: None,
            expires_at: None,
            cover_at: None,
        };
        ask.distinct = count::most_distinct(&ask);
        case.item.progress.ask = Some(ask);
        case.owed.ask_event = Some(Arc::new(event.clone()));
        if spec.quiet.is_none() {
            self.start_ask_clocks(case, self.now);
        }
        self.cover_absences(case)
    }

    pub(in crate::engine) fn groups(&self, case: &Case, spec: &AskSpec, event: &Event) -> Step<Vec<Group>> {
        spec.groups.iter().map(|group| self.group(case, group, event)).collect()
    }

    fn group(&self, case: &Case, spec: &GroupSpec, event: &Event) -> Step<Group> {
        let people = self.resolve(Some(case), &spec.who, event)?.into_iter();
        let seats: Vec<_> = people
            .filter(|(person, listed)| listed.as_submitter || !self.is_behind(&case.item, person))
            .map(|(member, listed)| Seat {
                roles: if listed.directly { Vec::new() } else { listed.roles },
                own: listed.as_submitter,
                ..Seat::of(member)
            })
            .collect();
        let required = match spec.quorum {
            Quorum::Any => 1,
            Quorum::All => seats.len(),
            Quorum::Count(count) => count,
            Quorum::Percent(percent) => (seats.len() * percent as usize).div_ceil(100),
        };
        let veto = matches!(spec.quorum, Quorum::Any | Quorum::All);
        Ok(Group {
            seats: seats.into_iter().map(Into::into).collect(),
            required: required.max(1),
            veto,
            in_order: spec.in_order,
        })
    }

    /// Sets the reminder and the expiry for an ask that was first put at `start`.
    pub(in crate::engine) fn start_ask_clocks(&self, case: &mut Case, start: Timestamp) {
        let Some((remind, expires)) = case.ask_spec().map(|spec| (spec.remind, spec.expires)) else { return };
        if let Some(ask) = &mut case.item.progress.ask {
            ask.opened = start;
            ask.remind_at = remind.map(|period| self.site.calendar.after(start, period));
            ask.expires_at = expires.map(|period| self.site.calendar.after(start, period));
        }
    }

    pub(in crate::engine) fn end_ask(&mut self, case: &mut Case) {
        self.withdraw_letters(case);
        case.item.progress.ask = None;
    }

    /// Asks that have not left yet never will.
    pub(super) fn withdraw_letters(&mut self, case: &mut Case) {
        let seats = case.item.progress.ask.iter_mut().flat_map(Ask::seats_mut);
        self.plan.task_changes.extend(seats.filter_map(|seat| seat.letter.take()).map(TaskChange::Withdrawn));
    }

    /// Asks anew if a script has changed what the open ask showed.
    pub(in crate::engine) fn renew_ask_if_stale(&mut self, case: &mut Case) -> Step {
        if case.item.open_ask().is_none_or(|ask| ask.revision == case.item.progress.revision) {
            return Ok(());
        }
        case.owed.changed = case.item.open_ask().is_some_and(|ask| ask.seats().any(|seat| seat.asked));
        let expiry = case.expiry();
        self.reopen_ask(case)?;
        case.keep_expiry(expiry);
        Ok(())
    }

    /// Goes on with the ask if enough people can answer it again, and otherwise opens it anew.
    pub(in crate::engine) fn retry_ask(&mut self, case: &mut Case) -> Step {
        self.note_leavers(case);
        if case.item.open_ask().is_some_and(count::is_in_reach) { Ok(()) } else { self.reopen_ask(case) }
    }

    pub(in crate::engine) fn reopen_ask(&mut self, case: &mut Case) -> Step {
        self.end_ask(case);
        match self.attempt(case, |turn, case| turn.open_ask(case, &Event::named(events::ENTER))) {
            Err(Stop::Failed(failure)) => self.mark(case, failure.message, Failed::Ask),
            other => other?,
        }
        Ok(())
    }

    /// Notes who no longer holds the role that seated them.
    pub(super) fn note_leavers(&self, case: &mut Case) {
        for seat in case.item.progress.ask.iter_mut().flat_map(Ask::seats_mut) {
            seat.left = self.has_left(seat);
        }
    }

    pub(super) fn has_left(&self, seat: &Seat) -> bool {
        !seat.roles.is_empty() && !seat.roles.iter().any(|role| self.site.directory.has_role(&seat.member, role))
    }

    /// Stops waiting for those who have left their role.
    pub(in crate::engine) fn do_without_leavers(&mut self, case: &mut Case) {
        self.note_leavers(case);
        self.mark_if_out_of_reach(case);
    }

    /// Marks the item if those who are left cannot carry the ask.
    pub(super) fn mark_if_out_of_reach(&mut self, case: &mut Case) {
        let Some(ask) =
            case.item.open_ask().filter(|ask| ask.seats().any(|seat| seat.left) && !count::is_in_reach(ask))
        else {
            return;
        };
        let gone = join(ask.seats().filter(|seat| seat.left).map(|seat| &seat.member));
        if !gone.is_empty() {
            let message = format!("the quorum is out of reach, since {gone} no longer has the role; reassign or retry");
            self.mark(case, message, Failed::Ask);
        }
    }
}
