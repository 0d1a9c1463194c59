//! Puts the ask to those whose turn it is, and reminds them.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::json;

use crate::engine::case::Case;
use crate::engine::letter::View;
use crate::engine::turn::{Step, Turn};
use crate::model::*;

/// A group's place in the ask, and a seat's in the group.
pub(super) type Place = (usize, usize);

/// The seats whose answers are wanted now.
pub(super) fn wanted(ask: &Ask) -> Vec<Place> {
    let mut places = Vec::new();
    for group in ask.open_groups() {
        let Group { seats, in_order, .. } = &ask.groups[group];
        let open = seats.iter().enumerate().filter(|(_, seat)| seat.answer.is_none() && !seat.left);
        places.extend(open.take(if *in_order { 1 } else { usize::MAX }).map(|(seat, _)| (group, seat)));
    }
    places
}

impl Turn<'_> {
    pub(in crate::engine) fn remind(&mut self, case: &mut Case) {
        let period = case.ask_spec().and_then(|spec| spec.remind);
        if let Some(ask) = &mut case.item.progress.ask {
            ask.remind_at = period.map(|period| self.after(period)).filter(|next| *next > self.now);
        }
        case.owed.reminder = true;
        self.do_without_leavers(case);
    }

    /// Writes to everyone whose turn has come and, if a reminder is owed, to all who have not answered.
    pub(in crate::engine) fn put_ask(&mut self, case: &mut Case) -> Step {
        let Some(ask) = case.item.open_ask().filter(|ask| ask.quiet_until.is_none()) else { return Ok(()) };
        let mut people = IndexMap::<Address, Vec<Place>>::new();
        for (group, place) in wanted(ask) {
            let seat = &ask.groups[group].seats[place];
            if !seat.asked || case.owed.reminder {
                people.entry(seat.holder().clone()).or_default().push((group, place));
            }
        }
        if !people.is_empty() {
            // Whoever has answered is not asked again for another seat, since they count once.
            let answered: HashSet<_> = ask.seats().filter_map(|seat| Some(&seat.answer.as_ref()?.by)).collect();
            people.retain(|person, _| !answered.contains(person));
        }
        if people.is_empty() {
            return Ok(());
        }
        // In a trial one person answers for all, which only a mail of their own lets them do.
        let digest = case.ask_spec().and_then(|spec| spec.digest.clone());
        let digest = digest.filter(|name| self.site.digests.contains_key(name) && case.item.progress.trial.is_none());
        let view = if digest.is_none() { Some(self.view(case, true)?) } else { None };
        let (number, mut asked, mut reminded) = (ask.number, Vec::new(), Vec::new());
        for (person, places) in people {
            let reminder = places.iter().all(|&place| seat(case, place).is_some_and(|seat| seat.asked));
            let letter = match (&view, &digest) {
                (Some(view), _) => Some(self.send_request(case, view, &person, reminder)?),
                (None, digest) => {
                    let name = digest.as_deref().unwrap_or_default();
                    self.add_entry(name, person.clone(), Some(case.id()), News::Ask { number });
                    None
                }
            };
            for &place in &places {
                let Some(seat) = seat(case, place) else { continue };
                seat.asked = true;
                self.plan.task_changes.extend(std::mem::replace(&mut seat.letter, letter).map(TaskChange::Withdrawn));
            }
            if reminder { &mut reminded } else { &mut asked }.push(person);
        }
        if !asked.is_empty() {
            self.note(case, entries::ASK, None, join(asked));
        }
        if !reminded.is_empty() && self.audits_all(case) {
            self.note(case, entries::REMIND, None, join(reminded));
        }
        Ok(())
    }

    /// Writes the ask to one person.
    pub(in crate::engine) fn send_request(
        &mut self,
        case: &Case,
        view: &View,
        person: &Address,
        reminder: bool,
    ) -> Step<TaskId> {
        let ask = case.item.open_ask();
        let absent = ask.and_then(|ask| ask.seats().find(|seat| seat.delegate.as_ref() == Some(person)));
        let spell = |at: Option<Timestamp>| at.map(|at| self.site.calendar.spell(at));
        let data = json!({
            "reminder": reminder,
            "changed": case.owed.changed && !reminder,
            "expires": spell(ask.and_then(|ask| ask.expires_at)),
            "due": spell(case.item.deadline),
            "on_behalf_of": absent.map(|seat| self.name_of(&seat.member)),
        });
        let template = case.ask_spec().map_or("request", |spec| &spec.template);
        let mut draft = self.draft_about(case, template, person, data)?;
        draft.offer_ask(case, !self.owns(&case.item, person));
        draft.manner = Manner::Ask;
        draft.enclosures = view.enclosures.clone();
        if !reminder && !case.owed.changed && !self.owns(&case.item, person) {
            draft.begin_thread();
        }
        self.send(draft, Some(&view.page), case.owed.ask_event.as_deref())
    }
}

fn seat(case: &mut Case, place: Place) -> Option<&mut Seat> {
    Some(case.item.progress.ask.as_mut()?.seat_mut(place))
}
