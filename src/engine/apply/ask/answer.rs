//! Counts one person's answer, and raises the choice once the answers decide.

use super::{leavers, open};
use crate::engine::apply::case_mut::CaseMut;
use crate::engine::apply::{Planner, history, strikes, transition};
use crate::engine::step::{Step, refuse};
use crate::engine::view::{Case, View, quorum, seats};
use crate::model::message::Refusal;
use crate::model::*;

/// How much of a comment mail shows. The audit trail has all of it.
const LONGEST_REMARK: usize = 4_000;
const MOST_COMMENTS_SHOWN: usize = 50;
/// Answers are counted exactly, and leavers noticed, once no more than this many are missing for a decision.
const NEARLY_DECIDED: usize = 50;

/// What someone chose.
pub struct Chosen<'c> {
    pub choice: &'c str,
    /// The numbers of the lines that their consent leaves out.
    pub strike: Vec<u32>,
}

/// `event` has the comment and the text that came with the answer, and `files` came with them.
pub fn answer(
    planner: &mut Planner,
    case: &mut CaseMut,
    by: &Address,
    Chosen { choice: typed, strike: struck }: Chosen,
    mut event: Event,
    files: Vec<FileId>,
) -> Step {
    let places = seats::of(planner, case, by, None)?;
    let item = case.id();
    let needs_comment = event.comment.is_empty() && case.requires_comment(&typed.to_lowercase());
    let is_none_left = strikes::is_none_left(case);
    let Some(ask) = case.ask_mut() else { return Ok(()) };
    let Some(choice) = ask.choices.iter().find(|choice| **choice == typed.to_lowercase()).cloned() else {
        return refuse(Refusal::NoSuchChoice { item, typed: typed.to_owned(), choices: ask.choices.clone() });
    };
    if needs_comment {
        return refuse(Refusal::CommentRequired { choice });
    }
    let for_no_lines = (is_none_left && choice == ask.consent()).then(|| rejection(ask));
    let mut vetoed = false;
    for &(group, seat) in &places {
        vetoed |= ask.groups[group].veto && choice != ask.consent();
        let seat = ask.seat_mut((group, seat));
        seat.answer = Some(Answer { by: by.clone(), choice: choice.clone() });
        if event.on_behalf_of.is_none() && !planner.people.same_person(&seat.member, by) {
            event.on_behalf_of = Some(seat.member.clone());
        }
        planner.withdraw_letters(seat.letter.take());
    }
    let number = ask.number;
    // Roles do not change during a batch, so after its first answer we look at them only if the answers could decide.
    let is_first = planner.snapshot().leavers_noted.get(&item) != Some(&number);
    let could_decide = is_first || vetoed || may_be_nearly_decided(ask, &choice);
    if could_decide {
        leavers::note(planner, case);
        planner.put(|s| &mut s.leavers_noted, item, number);
    }
    let ask = case.item.progress.ask.as_ref().filter(|_| could_decide);
    let decision = for_no_lines.or_else(|| if vetoed { Some(choice.clone()) } else { decision(ask?, &choice) });

    let text = std::mem::take(&mut event.text);
    let (state, remark) = (Some(case.item.state.clone()), remark_of(planner, case, by, &event));
    add_remark(case, Remark { choice: Some(choice.clone()), ask: Some(number), state, files, struck, ..remark });
    history::record(planner, case, event.clone(), Facts { choice: Some(choice), ..Facts::default() });
    let Some(decision) = decision else {
        return if could_decide { leavers::do_without_leavers(planner, case) } else { Ok(()) };
    };
    open::withdraw_letters(planner, case);
    case.ask_mut().into_iter().for_each(|ask| ask.decided = true);
    let remarks = case.item.progress.remarks.iter();
    let answers = remarks.filter(|remark| remark.ask == Some(number)).cloned().collect();
    transition::raise(planner, case, Event { name: decision, text, answers, ..event }).map(drop)
}

/// The event's comment as a remark that is no answer, for the usual readers.
pub fn remark_of(view: &View, case: &Case, by: &Address, event: &Event) -> Remark {
    Remark {
        at: view.now,
        by: by.clone(),
        on_behalf_of: event.on_behalf_of.clone(),
        choice: None,
        comment: shorten(&event.comment, LONGEST_REMARK).into_owned(),
        revision: case.item.progress.revision,
        ask: None,
        unproven: false,
        state: None,
        readers: Readers::Usual,
        files: Vec::new(),
        struck: Vec::new(),
    }
}

/// Keeps an answer or a comment for later mail to show.
pub fn add_remark(case: &mut CaseMut, remark: Remark) {
    let (progress, ask) = (case.progress_mut(), remark.ask);
    if remark.choice.is_some() {
        // A reply that waited for its tap was kept as a comment, and the answer now carries those words.
        let starts_answer = |comment: &str| {
            remark.comment.strip_prefix(comment).is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
        };
        let is_repeated =
            |earlier: &Remark| earlier.choice.is_none() && earlier.by == remark.by && starts_answer(&earlier.comment);
        if progress.remarks.candidates(|part| part.has_comment).any(|(_, earlier)| is_repeated(earlier)) {
            progress.remarks = progress.remarks.iter().filter(|earlier| !is_repeated(earlier)).cloned().collect();
        }
    }
    progress.remarks.push(remark);
    let is_comment = |remark: &Remark| remark.choice.is_none();
    if ask.is_none() && progress.remarks.iter().filter(|remark| is_comment(remark)).count() > MOST_COMMENTS_SHOWN {
        let oldest = progress.remarks.iter().position(is_comment);
        oldest.into_iter().for_each(|place| progress.remarks.remove(place));
    }
}

/// `reject`, or else the first choice that is not the consent.
fn rejection(ask: &Ask) -> String {
    let others = || ask.choices.iter().skip(1);
    others().find(|choice| *choice == "reject").or(others().next()).cloned().unwrap_or_default()
}

/// Whether the answers may be close to carrying the ask, or to losing it if `latest` is no consent.
fn may_be_nearly_decided(ask: &Ask, latest: &str) -> bool {
    let nearly_has = |group: &Group, wanted: usize, of_consents: bool| {
        let votes = || group.most_votes(|choice| (choice == ask.consent()) == of_consents);
        wanted <= NEARLY_DECIDED || votes() + NEARLY_DECIDED >= wanted
    };
    match &ask.groups[..] {
        groups if latest == ask.consent() => groups.iter().all(|group| nearly_has(group, group.required, true)),
        [group] => nearly_has(group, group.seats.len().saturating_sub(group.required), false),
        // Groups can run short of different people while each has enough by itself.
        _ => true,
    }
}

/// What the answers decide, now that `latest` is among them.
fn decision(ask: &Ask, latest: &str) -> Option<String> {
    if latest == ask.consent() {
        return quorum::is_carried(ask).then(|| latest.to_owned());
    }
    let votes = |choice: &str| {
        ask.seats().filter(|seat| seat.answer.as_ref().is_some_and(|answer| answer.choice == choice)).count()
    };
    let most_given = ask.choices.iter().skip(1).max_by_key(|choice| (votes(choice), *choice == latest));
    most_given.filter(|_| quorum::is_lost(ask)).cloned()
}
