//! How someone stands to an item, and so which parts of it are theirs to see.

use std::collections::BTreeSet;

use super::{Case, View, commands, seats, who};
use crate::engine::step::Step;
use crate::model::*;
use crate::site::Who;

/// The kinds of reader of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// An insider who is asked or has answered, a clerk of its folder, or an admin.
    Staff,
    /// An insider who submitted it. That they are asked too changes nothing.
    Submitter,
    /// An insider who takes no part in it.
    Colleague,
    /// An outsider who is asked or has answered.
    OutsideApprover,
    OutsideSubmitter,
    /// The address in the From of an unproven submission. Its owner may never have written to us.
    UnprovenOutsider,
    /// An outsider who takes no part in it.
    Stranger,
}

impl Audience {
    pub fn of(view: &View, case: &Case, person: &Address) -> Step<Self> {
        let is_insider = view.site.is_insider(person);
        if view.people.is_own_item(person, &case.item) {
            return Ok(match is_insider {
                true => Self::Submitter,
                false if case.item.progress.unproven && !has_seat(view, case, person) => Self::UnprovenOutsider,
                false => Self::OutsideSubmitter,
            });
        }
        let takes_part = has_seat(view, case, person)
            || (seats::has_answered(case, person) && !view.has_left_file(person))
            || view.people.has_role(person, ADMINS)
            || !commands::open_to(view, case, person)?.is_empty();
        Ok(match (is_insider, takes_part) {
            (true, true) => Self::Staff,
            (true, false) => Self::Colleague,
            (false, true) => Self::OutsideApprover,
            (false, false) => Self::Stranger,
        })
    }

    pub fn is_submitter(self) -> bool {
        matches!(self, Self::Submitter | Self::OutsideSubmitter | Self::UnprovenOutsider)
    }

    pub fn takes_part(self) -> bool {
        !matches!(self, Self::Colleague | Self::Stranger)
    }

    /// The text, the item's files and the submitter's own fields.
    pub fn sees_content(self) -> bool {
        self != Self::UnprovenOutsider
    }

    /// Fields that scripts, or others than the submitter, have set.
    pub fn sees_others_fields(self) -> bool {
        matches!(self, Self::Staff | Self::Submitter | Self::Colleague | Self::OutsideApprover)
    }

    /// `internal` fields and `note:` comments.
    pub fn sees_internal(self) -> bool {
        self == Self::Staff
    }

    /// That it repeats an earlier item, or names a new account. A forger must not learn what gives them away.
    pub fn sees_warnings(self) -> bool {
        matches!(self, Self::Staff | Self::OutsideApprover)
    }

    /// Who is asked, and what others have answered, commented and attached.
    pub fn sees_others(self, case: &Case) -> bool {
        match self {
            Self::Staff | Self::Colleague => true,
            Self::Submitter => case.workflow.as_ref().is_none_or(|workflow| workflow.outcome),
            Self::OutsideApprover | Self::OutsideSubmitter | Self::UnprovenOutsider | Self::Stranger => false,
        }
    }

    /// Whom the item waits for, as far as this reader may know.
    pub fn names_of_asked(self, view: &View, case: &Case) -> Vec<String> {
        let asked = if self.sees_others(case) { case.item.waiting_for() } else { Vec::new() };
        asked.iter().map(|person| view.people.name_of(person)).collect()
    }
}

fn has_seat(view: &View, case: &Case, person: &Address) -> bool {
    let is_them = |address: &Address| address == person;
    let mut seats = case.item.open_ask().into_iter().flat_map(|ask| ask.seats_near(std::slice::from_ref(person)));
    seats.any(|(_, seat)| (is_them(&seat.member) || is_them(seat.holder())) && !seats::has_left(view, &case.item, seat))
}

/// The insiders who have the item now: those who are asked, or else its folder's clerks, or else the admins.
pub fn in_charge(view: &View, case: &Case) -> Step<Vec<Address>> {
    let is_staff = |person: &Address| {
        view.site.is_insider(person) && !view.people.is_own_item(person, &case.item) && !view.has_left_file(person)
    };
    let mut asked = match case.item.open_ask().filter(|_| case.is_ask_put_off()) {
        Some(ask) => {
            let holders = seats::wanted(ask).into_iter().map(|place| ask.seat(place).holder().clone());
            Vec::from_iter(BTreeSet::from_iter(holders))
        }
        None => case.item.waiting_for(),
    };
    asked.retain(is_staff);
    if !asked.is_empty() {
        return Ok(asked);
    }
    let is_clerk = |who: &&Who| !matches!(who, Who::Expression(_)) && !matches!(who, Who::Role(role) if role == ADMINS);
    let roles: Vec<_> =
        commands::of(view, case).iter().flat_map(|command| &command.roles).filter(is_clerk).cloned().collect();
    let clerks: Vec<_> =
        who::resolve(view, Some(case), &roles, &Event::default())?.into_keys().filter(is_staff).collect();
    Ok(if clerks.is_empty() {
        view.site.admins.iter().map(|admin| view.people.on_file(admin)).collect()
    } else {
        clerks
    })
}
