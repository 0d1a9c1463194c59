//! What people ask for themselves: their open asks, their folders' open items, and a stand-in while they are away.

use std::collections::BTreeSet;

use super::caps::{self, Recipient};
use super::planner::Planner;
use super::{ask, post, replies};
use crate::engine::render::Notice;
use crate::engine::step::{Step, refuse};
use crate::engine::view::audience::Audience;
use crate::engine::view::{Case, View, folders, seats};
use crate::model::message::{Advice, Refusal, Title};
use crate::model::*;

/// Up to this many open asks are sent again one by one. More go in one mail.
const MOST_RESENT: usize = 10;
const LONGEST_SUBJECT: usize = 100;

pub fn status(
    planner: &mut Planner,
    reply_to: &ReplyTo,
    about: Option<ItemId>,
    with_overview: bool,
    told: &mut Explanation,
) -> Step {
    let sender = &reply_to.sender;
    let mut cases = seats::cases_waiting_for(planner, sender)?;
    cases.retain(|case| seats::is_asked(planner, case, sender));
    if cases.len() > MOST_RESENT {
        send_listing(planner, reply_to, Title::ItemsWaiting { count: cases.len() }, &cases)?;
    } else {
        for case in &cases {
            if caps::count_towards_cap(planner, &Recipient::new(sender, false))? {
                post::send_on_request(
                    planner,
                    reply_to,
                    Notice::Request { case, reminder: true, changed: false, event: None },
                )?;
            }
        }
    }
    told.title(Title::Status);
    let own = tell_of_own_items(planner, reply_to, told)?;
    if with_overview {
        return overview(planner, reply_to, false);
    }
    let queues: Vec<_> = folders::queues_of(planner, sender)?.iter().map(|folder| folder.name.clone()).collect();
    let sent = cases.len() + send_queues(planner, reply_to, &queues)?;
    let about = about.filter(|id| !own.contains(id) && !cases.iter().any(|case| case.id() == *id));
    let about = about.map(|id| Case::find(planner, id)).transpose()?.flatten();
    if let Some(case) = about.filter(|case| planner.people.submitted(sender, &case.item)) {
        let (item, waiting) = (&case.item, Audience::of(planner, &case, sender)?.names_of_asked(planner, &case));
        told.tell(Advice::StateOfItem { item: item.id, state: item.state.clone(), waiting });
    } else if sent == 0 {
        told.tell(Advice::NothingWaitsForYou);
    }
    Ok(())
}

/// Says where the sender's own open items stand, and gives their ids.
fn tell_of_own_items(view: &View, reply_to: &ReplyTo, told: &mut Explanation) -> Step<Vec<ItemId>> {
    let sender = &reply_to.sender;
    let stored = view.get(|s| &s.open_of, sender, Need::OpenOf)?;
    // Mail about an item on trial goes only to its tester.
    let mut cases =
        open_cases(view, &stored, |item| item.submitter == *sender && item.progress.trial == reply_to.trial)?;
    match cases.len() {
        0 => {}
        count if count > LISTED_AT_MOST => drop(told.tell(Advice::OnlyTheOldest { count: LISTED_AT_MOST })),
        count => drop(told.tell(Advice::OwnOpenItems { count })),
    }
    cases.truncate(LISTED_AT_MOST);
    for case in &cases {
        let (item, waiting) = (&case.item, Audience::of(view, case, sender)?.names_of_asked(view, case));
        let subject = shorten(&item.subject, LONGEST_SUBJECT).into_owned();
        told.advise(Advice::OwnItem { item: item.id, subject, state: item.state.clone(), waiting });
        told.quotes.push(item.id);
    }
    Ok(told.quotes.clone())
}

pub fn list(planner: &mut Planner, reply_to: &ReplyTo, folders: Vec<String>, told: &mut Explanation) -> Step {
    if send_queues(planner, reply_to, &folders)? == 0 {
        told.title(Title::NothingWaiting).tell(Advice::NoOpenItems { folders });
    }
    Ok(())
}

/// Sends an admin the site's figures, or `with_held` its held mail too.
pub fn overview(planner: &mut Planner, reply_to: &ReplyTo, with_held: bool) -> Step {
    planner.require([Need::Overview])?;
    let Some(overview) = planner.snapshot().overview.clone() else { return Ok(()) };
    if replies::may_reply(planner, reply_to)? {
        post::send(planner, &reply_to.sender, Notice::Overview { reply_to, overview: &overview, with_held })?;
    }
    Ok(())
}

/// Sends one mail for each folder that has open items, and gives how many have.
fn send_queues(planner: &mut Planner, reply_to: &ReplyTo, folders: &[String]) -> Step<usize> {
    let mut listed = 0;
    for folder in folders {
        let stored = planner.get(|s| &s.open_in, folder, Need::OpenIn)?;
        let mut cases = open_cases(planner, &stored, |item| item.folder == *folder)?;
        let title = match cases.len() {
            0 => continue,
            count if count > LISTED_AT_MOST => Title::OldestOpenItems { count: LISTED_AT_MOST, folder: folder.clone() },
            count => Title::OpenItems { count, folder: folder.clone() },
        };
        cases.truncate(LISTED_AT_MOST);
        listed += 1;
        send_listing(planner, reply_to, title, &cases)?;
    }
    Ok(listed)
}

/// The open items that are `wanted`, oldest first. `stored` are those that the database has.
fn open_cases(view: &View, stored: &[ItemId], wanted: impl Fn(&Item) -> bool) -> Step<Vec<Case>> {
    view.require(stored.iter().copied().map(Need::Item))?;
    // The database does not know what has happened earlier in this batch.
    let loaded = view.snapshot().items.values().flatten().filter(|item| item.open && wanted(item));
    let mut cases = Vec::new();
    for id in loaded.map(|item| item.id).collect::<BTreeSet<_>>() {
        cases.extend(Case::find(view, id)?);
    }
    Ok(cases)
}

fn send_listing(planner: &mut Planner, reply_to: &ReplyTo, title: Title, cases: &[Case]) -> Step {
    if replies::may_reply(planner, reply_to)? {
        post::send_on_request(planner, reply_to, Notice::Listing { template: "listing", title, cases })?;
    }
    Ok(())
}

pub fn away(
    planner: &mut Planner,
    person: &Address,
    delegate: Option<Address>,
    first: Date,
    last: Date,
    told: &mut Explanation,
) -> Step {
    let calendar = &planner.site.calendar;
    if let Some(stranger) = delegate.as_ref().filter(|delegate| !planner.people.is_known(delegate)) {
        return refuse(Refusal::UnknownPerson { person: stranger.clone() });
    } else if delegate.as_ref() == Some(person) {
        return refuse(Refusal::OwnDelegate);
    } else if last < first.max(calendar.date(planner.now)) {
        return refuse(Refusal::AbsenceOver { first, last });
    }
    let (from, until) = (calendar.start_of(first), calendar.end_of(last));
    let stand_in = delegate.as_ref().or(planner.people.deputy_of(person)).cloned();
    ask::note_absence(planner, Delegation { person: person.clone(), delegate, from, until })?;
    told.title(Title::AbsenceNoted);
    if let Some(delegate) = stand_in {
        told.tell(Advice::AbsenceNoted { delegate, first, last });
    }
    Ok(())
}

pub fn back(planner: &mut Planner, person: &Address, told: &mut Explanation) -> Step {
    if planner.absence_of(person)?.is_none() {
        told.tell(Advice::NoAbsenceNoted);
        return Ok(());
    }
    // It is replaced by one that is over, which the store then deletes.
    let long_ago = Timestamp::UNIX_EPOCH;
    ask::note_absence(planner, Delegation { person: person.clone(), delegate: None, from: long_ago, until: long_ago })?;
    told.title(Title::AbsenceEnded).tell(Advice::AbsenceEnded);
    Ok(())
}
