//! Hands a person's part of an ask to another: by delegation, for an absence, or by reassigning it for good.

use super::count;
use crate::engine::case::Case;
use crate::engine::turn::{Step, Turn, refuse};
use crate::model::*;

/// How many absent people in a row a request is passed along.
const LONGEST_CHAIN_OF_COVER: usize = 5;

impl Turn<'_> {
    /// `to` answers for `from`, who may still answer first.
    pub(in crate::engine) fn delegate(
        &mut self,
        case: &mut Case,
        from: &Address,
        to: &Address,
        shown: Option<u32>,
    ) -> Step {
        let places = self.seats_for(case, from, shown)?;
        self.hand_over(case, from, to, |ask| {
            for (group, seat) in places {
                let seat = ask.seat_mut((group, seat));
                (seat.delegate, seat.away, seat.asked) = ((seat.member != *to).then(|| to.clone()), false, false);
            }
        })?;
        self.note(case, entries::DELEGATE, Some(from), format!("to {to}"));
        Ok(())
    }

    /// `to` takes the place of `from`, who no longer counts.
    pub(in crate::engine) fn reassign(
        &mut self,
        case: &mut Case,
        from: &Address,
        to: &Address,
        by: Option<&Address>,
    ) -> Step {
        let (from, to) = (self.on_file(from), self.on_file(to));
        let directory = &self.site.directory;
        let is_theirs = |seat: &Seat| {
            seat.answer.is_none() && [&seat.member, seat.holder()].map(|a| directory.on_file(a)).contains(&from)
        };
        if !case.item.open_ask().is_some_and(|ask| ask.seats().any(is_theirs)) {
            return refuse(format!("#{} is not waiting for {from}.", case.id()));
        }
        let mut withdrawn = Vec::new();
        self.hand_over(case, &from, &to, |ask| {
            for seat in ask.seats_mut().filter(|seat| is_theirs(seat)) {
                withdrawn.extend(std::mem::replace(seat, Seat::of(to.clone())).letter);
            }
        })?;
        self.plan.task_changes.extend(withdrawn.into_iter().map(TaskChange::Withdrawn));
        self.note(case, entries::REASSIGN, by, format!("from {from} to {to}"));
        let was_unreachable = |failed: &Failed| match failed {
            Failed::Event(event) => event.name == events::BOUNCE && event.by.as_ref() == Some(&from),
            other => *other == Failed::Ask && case.item.open_ask().is_some_and(count::is_in_reach),
        };
        if case.item.progress.failed.as_ref().is_some_and(was_unreachable) {
            self.clear_error(case);
        }
        self.cover_absences(case)
    }

    /// Changes the seats, unless `to` may not answer or the quorum would slip out of reach.
    fn hand_over(&self, case: &mut Case, from: &Address, to: &Address, change: impl FnOnce(&mut Ask)) -> Step {
        let id = case.id();
        if self.same_person(from, to) {
            return refuse(format!("{to} already holds that part of #{id}."));
        } else if self.is_behind(&case.item, to) {
            return refuse(format!("{to} submitted #{id}, and nobody can approve their own request."));
        }
        self.note_leavers(case);
        let Some(ask) = &mut case.item.progress.ask else { return Ok(()) };
        let has_answered = ask.seats().any(|seat| seat.answer.as_ref().is_some_and(|answer| answer.by == *to));
        let present = |ask: &Ask| {
            let mut ask = ask.clone();
            ask.seats_mut().for_each(|seat| seat.left = false);
            count::is_in_reach(&ask)
        };
        let mut changed = ask.clone();
        change(&mut changed);
        if has_answered || !present(&changed) {
            return refuse(format!("{to} already has a part in #{id}, and one person counts only once."));
        }
        *ask = changed;
        Ok(())
    }

    /// Gives the seats of those who are away to their delegates, and back to those who have returned.
    pub(in crate::engine) fn cover_absences(&mut self, case: &mut Case) -> Step {
        let delegations = self.delegations()?;
        let Some(ask) = case.item.open_ask() else { return Ok(()) };
        if delegations.is_empty() && !ask.seats().any(|seat| seat.away) {
            return Ok(());
        }
        let (mut ask, mut next, mut notes) = (ask.clone(), None::<Timestamp>, Vec::new());
        let places: Vec<_> =
            (0..ask.groups.len()).flat_map(|g| (0..ask.groups[g].seats.len()).map(move |s| (g, s))).collect();
        for (group, place) in places {
            let before = ask.groups[group].seats[place].clone();
            if before.answer.is_some() || (before.delegate.is_some() && !before.away) {
                continue;
            }
            let mut cover = &before.member;
            for _ in 0..LONGEST_CHAIN_OF_COVER {
                let Some(absence) = delegations.get(cover).filter(|absence| absence.until > self.now) else { break };
                let begun = absence.from <= self.now;
                next = next.into_iter().chain([if begun { absence.until } else { absence.from }]).min();
                if !begun || self.is_behind(&case.item, &absence.delegate) {
                    break;
                }
                cover = &absence.delegate;
            }
            if cover == before.holder() {
                continue;
            }
            let away = *cover != before.member;
            ask.groups[group].seats[place] =
                Seat { delegate: away.then(|| cover.clone()), away, asked: false, ..Seat::clone(&before) }.into();
            if away && !count::is_in_reach(&ask) {
                ask.groups[group].seats[place] = before;
            } else if away {
                notes.push((before.member.clone(), format!("to {cover}, while away")));
            }
        }
        ask.cover_at = next;
        case.item.progress.ask = Some(ask);
        notes.into_iter().for_each(|(member, text)| self.note(case, entries::DELEGATE, Some(&member), text));
        Ok(())
    }

    /// Notes an absence, and applies it to what is already waiting.
    pub(in crate::engine) fn note_absence(&mut self, absence: Delegation) -> Step {
        let waiting = self.cases_waiting_for(&absence.person)?;
        self.put_delegation(absence)?;
        for mut case in waiting {
            self.cover_absences(&mut case)?;
            self.settle(case)?;
        }
        Ok(())
    }

    /// The items whose asks `person` has been put and has not answered, oldest first.
    pub(in crate::engine) fn cases_waiting_for(&self, person: &Address) -> Step<Vec<Case>> {
        let mut ids = Vec::clone(&*self.get(|s| &s.waiting, person, Need::WaitingFor)?);
        self.require(ids.iter().copied().map(Need::Item))?;
        // The database does not know of asks that were opened earlier in this batch.
        ids.extend(
            self.snapshot().items.values().flatten().filter(|item| item.open_ask().is_some()).map(|item| item.id),
        );
        ids.sort_unstable();
        ids.dedup();
        let mut cases = Vec::new();
        for id in ids {
            if self.item(id)?.is_some_and(|item| item.waiting_for().contains(person)) {
                cases.extend(self.try_open(id)?);
            }
        }
        Ok(cases)
    }
}
