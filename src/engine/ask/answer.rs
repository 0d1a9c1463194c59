//! Counts one person's answer, and raises the choice once the answers decide.

use std::sync::Arc;

use super::count;
use super::put::{Place, wanted};
use crate::engine::case::Case;
use crate::engine::turn::{Step, Turn, refuse};
use crate::model::*;

/// How much of a comment mail shows. The audit trail has all of it.
const LONGEST_REMARK: usize = 4_000;
const MOST_COMMENTS_SHOWN: usize = 50;
/// A quorum that leavers have put out of reach is noticed once no more than this many answers are missing.
const SOON: usize = 50;

/// One person's answer. Whoever passes it has made sure that it is theirs.
pub struct Vote {
    pub by: Address,
    pub choice: String,
    pub comment: String,
    pub text: String,
}

impl Turn<'_> {
    /// The seats that `person` can answer for now, one in each group at most, or why there is none.
    /// `shown` is the number of the ask that they are answering, where a token says so.
    pub(in crate::engine) fn seats_for(&self, case: &Case, person: &Address, shown: Option<u32>) -> Step<Vec<Place>> {
        let Item { id, state, .. } = &case.item;
        if !case.item.open {
            return refuse(format!("#{id} is already closed: it is {state}."));
        }
        let Some(ask) = case.item.open_ask() else {
            return refuse(format!("#{id} is not waiting for an answer. It is now in the state {state}."));
        };
        // An ask can have thousands of seats, so the person is looked up once.
        let known = self.site.directory.person(person);
        let is = |address: &Address| {
            known.map_or(address == person, |known| known.address == *address || known.aliases.contains(address))
        };
        let is_theirs = |seat: &Seat| is(&seat.member) || seat.delegate.as_ref().is_some_and(is);
        if shown.is_some_and(|number| number != ask.number) {
            let advice = if ask.seats().any(is_theirs) { " Please answer the newest mail about it." } else { "" };
            return refuse(format!("#{id} has changed or moved on since the mail that you answered.{advice}"));
        }
        if let Some(answer) = ask.seats().filter_map(|seat| seat.answer.as_ref()).find(|answer| is(&answer.by)) {
            return refuse(format!("You have already answered #{id} ({}), and that answer stands.", answer.choice));
        }
        let mut places = Vec::new();
        for (place, group) in ask.groups.iter().enumerate() {
            let usable = group.seats.iter().enumerate().filter(|(_, seat)| {
                is_theirs(seat)
                    && seat.answer.is_none()
                    && !self.has_left(seat)
                    && (seat.own || !self.is_behind(&case.item, person))
            });
            let own_first = usable.min_by_key(|(_, seat)| !is(&seat.member));
            places.extend(own_first.map(|(seat, _)| (place, seat)));
        }
        if places
            .iter()
            .any(|&(group, seat)| ask.groups[group].seats[seat].asked || wanted(ask).contains(&(group, seat)))
        {
            return Ok(places);
        }
        refuse(match ask.seats().find(|seat| is_theirs(seat)) {
            None if self.is_behind(&case.item, person) => {
                format!("Nobody can approve their own request, and #{id} is yours.")
            }
            None => format!("{person} is not among those who are asked about #{id}."),
            Some(Seat { answer: Some(answer), .. }) => {
                format!("{} has already answered #{id} in your place.", answer.by)
            }
            Some(seat) if self.has_left(seat) => {
                format!("You no longer have the role in which you were asked about #{id}.")
            }
            Some(_) => format!("#{id} goes to one person after the other, and it is not yet your turn."),
        })
    }

    /// Whether `person` can answer or has. Someone who was replaced or has left their role may still have a token.
    pub(in crate::engine) fn takes_part(&self, case: &Case, person: &Address) -> bool {
        let answered = |remark: &Arc<Remark>| remark.by == *person && remark.choice.is_some();
        self.is_asked(case, person) || case.item.progress.remarks.iter().any(answered)
    }

    /// Whether `person` has been asked and can still answer.
    pub(in crate::engine) fn is_asked(&self, case: &Case, person: &Address) -> bool {
        let seats = self.seats_for(case, person, None).unwrap_or_default();
        case.item.open_ask().is_some_and(|ask| seats.iter().any(|&(group, seat)| ask.groups[group].seats[seat].asked))
    }

    pub(in crate::engine) fn answer(&mut self, case: &mut Case, vote: Vote, shown: Option<u32>) -> Step {
        let by = self.on_file(&vote.by);
        let places = self.seats_for(case, &by, shown)?;
        let id = case.id();
        let Some(ask) = &mut case.item.progress.ask else { return Ok(()) };
        let Some(choice) = ask.choices.iter().find(|choice| **choice == vote.choice.to_lowercase()).cloned() else {
            return refuse(format!(
                "`{}` is not a choice for #{id}. The choices are: {}.",
                vote.choice,
                join(&ask.choices)
            ));
        };
        let (mut on_behalf_of, mut vetoed) = (None, false);
        for &(group, seat) in &places {
            vetoed |= ask.groups[group].veto && choice != ask.consent();
            let seat = ask.seat_mut((group, seat));
            seat.answer = Some(Answer { by: by.clone(), choice: choice.clone() });
            on_behalf_of = on_behalf_of.or_else(|| (!self.same_person(&seat.member, &by)).then(|| seat.member.clone()));
            self.plan.task_changes.extend(seat.letter.take().map(TaskChange::Withdrawn));
        }
        let number = ask.number;
        // Going through everyone's roles can wait until the answers could decide.
        let could_decide = choice != ask.consent() || ask.groups.iter().all(could_be_met_soon);
        if could_decide {
            self.note_leavers(case);
        }
        let ask = case.item.progress.ask.as_ref().filter(|_| could_decide);
        let decision = if vetoed { Some(choice.clone()) } else { ask.and_then(|ask| decision(ask, &choice)) };

        let comment = Token::redact(&vote.comment).into_owned();
        let event = Event { on_behalf_of, comment, ..Event::by(entries::ANSWER, Some(by)) };
        self.add_remark(case, &event, Some((choice.clone(), number)), false);
        self.record(case, event.clone(), Facts { choice: Some(choice), ..Facts::default() });
        let Some(decision) = decision else {
            self.mark_if_out_of_reach(case);
            return Ok(());
        };
        self.withdraw_letters(case);
        case.item.progress.ask.iter_mut().for_each(|ask| ask.decided = true);
        let remarks = case.item.progress.remarks.iter();
        let answers = remarks.filter(|remark| remark.ask == Some(number)).map(|remark| Remark::clone(remark)).collect();
        let text = Token::redact(&vote.text).into_owned();
        self.raise(case, Event { name: decision, text, answers, ..event }).map(drop)
    }

    /// Keeps an answer or a comment for later mail to show.
    pub(in crate::engine) fn add_remark(
        &self,
        case: &mut Case,
        event: &Event,
        answer: Option<(String, u32)>,
        unproven: bool,
    ) {
        let Some(by) = event.by.clone() else { return };
        let (choice, ask) = answer.unzip();
        let progress = &mut case.item.progress;
        let comment = shorten(&event.comment, LONGEST_REMARK).into_owned();
        let on_behalf_of = event.on_behalf_of.clone();
        progress.remarks.push(Arc::new(Remark {
            at: self.now,
            by,
            on_behalf_of,
            choice,
            comment,
            revision: progress.revision,
            ask,
            unproven,
        }));
        let is_comment = |remark: &Arc<Remark>| remark.choice.is_none();
        if ask.is_none()
            && progress.remarks.iter().filter(|remark| is_comment(remark)).count() > MOST_COMMENTS_SHOWN
            && let Some(oldest) = progress.remarks.iter().position(is_comment)
        {
            progress.remarks.remove(oldest);
        }
    }
}

/// Whether a group has had about as many answers as it needs.
fn could_be_met_soon(group: &Group) -> bool {
    group.seats.iter().filter(|seat| seat.answer.is_some()).count() + SOON >= group.required
}

/// What the answers decide, now that `latest` is among them.
fn decision(ask: &Ask, latest: &str) -> Option<String> {
    if latest == ask.consent() {
        return count::is_carried(ask).then(|| latest.to_owned());
    }
    let votes = |choice: &str| {
        ask.seats().filter(|seat| seat.answer.as_ref().is_some_and(|answer| answer.choice == choice)).count()
    };
    let most_given = ask.choices.iter().skip(1).max_by_key(|choice| (votes(choice), *choice == latest));
    most_given.filter(|_| count::is_lost(ask)).cloned()
}
