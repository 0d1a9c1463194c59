//! Who can answer an item's open ask, and if someone cannot, why.

use super::{Case, View, consents};
use crate::engine::step::{Step, refuse};
use crate::model::message::Refusal;
use crate::model::*;

/// A group's place in the ask, and a seat's in the group.
pub type Place = (usize, usize);

/// The seats whose answers are wanted now.
pub fn wanted(ask: &Ask) -> Vec<Place> {
    let mut places = Vec::new();
    for group in ask.open_groups() {
        let Group { seats, in_order, .. } = &ask.groups[group];
        let open = seats.iter().enumerate().filter(|(_, seat)| seat.answer.is_none() && !seat.left);
        places.extend(open.take(if *in_order { 1 } else { usize::MAX }).map(|(seat, _)| (group, seat)));
    }
    places
}

/// The seats that `person` can answer for now, one in each group at most. If there is none, it refuses and says why.
/// `shown` is the number of the ask that they are answering, where a token says so.
pub fn of(view: &View, case: &Case, person: &Address, shown: Option<u32>) -> Step<Vec<Place>> {
    let item = case.id();
    if !case.item.open {
        return refuse(Refusal::AlreadyClosed { item, state: case.item.state.clone() });
    }
    let Some(ask) = case.item.open_ask() else {
        return refuse(Refusal::NotWaitingForAnswer { item, state: case.item.state.clone() });
    };
    // An ask can have thousands of seats, so the person is looked up once.
    let identity = view.people.identity(person);
    let aliases = view.people.person(&identity).map_or(&[][..], |known| &known.aliases);
    let addresses = [std::slice::from_ref(&identity), aliases].concat();
    let is_them = |address: &Address| {
        let is_tagged = || address.as_str().contains('+');
        addresses.contains(address) || (is_tagged() && view.people.identity(address) == identity)
    };
    let (mut theirs, mut answered) = (Vec::new(), None);
    for (place, seat) in ask.seats_near(&addresses) {
        if is_them(&seat.member) || seat.delegate.as_ref().is_some_and(is_them) {
            theirs.push((place, seat));
        }
        answered = answered.or_else(|| seat.answer.as_ref().filter(|answer| is_them(&answer.by)));
    }
    if shown.is_some_and(|number| number != ask.number) {
        let asked_again = !theirs.is_empty();
        return refuse(if asked_again { Refusal::MovedOnAndAskedAgain { item } } else { Refusal::MovedOn { item } });
    }
    if let Some(answer) = answered {
        return refuse(Refusal::AlreadyAnswered { item, choice: answer.choice.clone() });
    }
    if view.has_left_file(person) {
        return refuse(Refusal::NoLongerCounts { item });
    } else if consents::left_out(view, case).contains(&identity) {
        return refuse(Refusal::ConsentedBefore { item, person: person.clone() });
    }
    let is_own_item = view.people.is_own_item(person, &case.item);
    let is_usable =
        |seat: &Seat| seat.answer.is_none() && !has_left(view, &case.item, seat) && (seat.own || !is_own_item);
    let mut places = Vec::new();
    for in_group in theirs.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
        let usable = in_group.iter().filter(|(_, seat)| is_usable(seat));
        // Their own seat goes before one in which they stand in for someone.
        let best = usable.min_by_key(|(_, seat)| !is_them(&seat.member));
        places.extend(best.map(|(place, _)| *place));
    }
    if places.iter().any(|&place| ask.seat(place).asked || wanted(ask).contains(&place)) {
        return Ok(places);
    }
    refuse(match theirs.first().map(|(_, seat)| *seat) {
        None if is_own_item => Refusal::OwnItem { item },
        None => Refusal::NotAmongAsked { item, person: person.clone() },
        Some(Seat { answer: Some(answer), .. }) => match view.site.is_insider(person) {
            true => Refusal::AnsweredInYourPlace { item, person: answer.by.clone() },
            false => Refusal::AnsweredBySomeoneElse { item },
        },
        Some(seat) if has_gone(view, &case.item, seat) => Refusal::NoLongerCounts { item },
        Some(seat) if has_left(view, &case.item, seat) => Refusal::RoleLost { item },
        Some(_) => Refusal::NotYetYourTurn { item },
    })
}

/// Whether `person` has a seat that they can answer for now.
pub fn can_answer(view: &View, case: &Case, person: &Address, shown: Option<u32>) -> bool {
    of(view, case, person, shown).is_ok()
}

/// Whether `person` has been asked and can still answer.
pub fn is_asked(view: &View, case: &Case, person: &Address) -> bool {
    let places = of(view, case, person, None).unwrap_or_default();
    case.item.open_ask().is_some_and(|ask| places.iter().any(|&place| ask.seat(place).asked))
}

pub fn has_answered(case: &Case, person: &Address) -> bool {
    case.item.progress.remarks.iter().any(|remark| remark.by == *person && remark.choice.is_some())
}

/// Whether the member has left the people file, or is no longer the manager whom the seat is for.
pub fn has_gone(view: &View, item: &Item, seat: &Seat) -> bool {
    view.has_left_file(&seat.member) || (seat.as_manager && is_former_manager(view, &seat.member, &item.submitter))
}

/// Of a submitter who is not on file any more, nobody can say who the manager is now.
pub fn is_former_manager(view: &View, member: &Address, submitter: &Address) -> bool {
    view.people.is_in_file(submitter) && view.people.manager_of(submitter) != Some(view.people.on_file(member))
}

/// Whether the seat no longer counts. An answer that was given before its member went stands. One by someone who is
/// still there and has been taken out of the role does not.
pub fn has_left(view: &View, item: &Item, seat: &Seat) -> bool {
    if has_gone(view, item, seat) {
        return seat.answer.is_none();
    }
    !seat.roles.is_empty() && !seat.roles.iter().any(|role| view.people.has_role(&seat.member, role))
}

/// The items whose asks `person` has been put and has not answered, oldest first.
pub fn cases_waiting_for(view: &View, person: &Address) -> Step<Vec<Case>> {
    let mut ids = Vec::clone(&*view.get(|s| &s.waiting, person, Need::WaitingFor)?);
    view.require(ids.iter().copied().map(Need::Item))?;
    // The database does not know of asks that were opened earlier in this batch.
    let is_holder = |ask: &Ask| ask.seats_near(std::slice::from_ref(person)).any(|(_, seat)| seat.holder() == person);
    let loaded = view.snapshot().items.values().flatten();
    ids.extend(loaded.filter(|item| item.open_ask().is_some_and(is_holder)).map(|item| item.id));
    ids.sort_unstable();
    ids.dedup();
    let mut cases = Vec::new();
    for id in ids {
        if view.item(id)?.is_some_and(|item| item.waiting_for().contains(person)) {
            cases.extend(Case::find(view, id)?);
        }
    }
    Ok(cases)
}
