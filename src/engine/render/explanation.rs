//! The letter that says what became of a mail, and what its sender can do now.

use serde_json::json;

use super::disclosure::Enclose;
use super::draft::{Draft, Written, names};
use super::forms;
use crate::engine::step::Step;
use crate::engine::view::{Case, seats};
use crate::model::message::Title;
use crate::model::*;

/// What the template `explanation` is given.
pub fn data(draft: &Draft, explanation: &Explanation) -> Step<Json> {
    let say_all = |messages: &[Message]| messages.iter().map(|message| draft.say(message.clone())).collect::<Vec<_>>();
    Ok(json!({
        "title": draft.say(explanation.title.clone()),
        "reasons": say_all(&explanation.reasons),
        "advice": say_all(&explanation.advice),
        "example": say_all(&explanation.example),
        "forms": if explanation.with_forms { forms::open_to_recipient(draft)? } else { Vec::new() },
    }))
}

pub fn write(mut draft: Draft, reply_to: &ReplyTo, explanation: &Explanation) -> Step<Written> {
    let data = data(&draft, explanation)?;
    draft.quoted.extend(explanation.quotes.iter().map(|&item| (Quoted::Item(item), None)));
    let case = if let [shown] = reply_to.shown.as_slice() { Case::find(draft.view, shown.item)? } else { None };
    if let Some(case) = &case {
        draft.about(case)?;
    }
    let subject_of_item = std::mem::take(&mut draft.subject);
    draft.in_answer_to(reply_to);
    draft.purpose = reply_to.purpose.clone();
    draft.shown.clone_from(&reply_to.shown);
    draft.trial.clone_from(&reply_to.trial);

    // Someone who was replaced or has left their role still has a token, but is no longer shown the item.
    let disclosure = case.as_ref().map(|case| draft.disclose(case)).transpose()?;
    let Some((case, disclosure)) = case.as_ref().zip(disclosure.filter(|disclosure| disclosure.audience.takes_part()))
    else {
        return draft.write("explanation", &data, None, None);
    };
    if !names(&draft.subject, &case.item.subject) {
        draft.subject = subject_of_item;
    }
    draft.shown[0].revision = case.item.progress.revision;
    // After a change, only the new request, which has the files, can be answered. A submitter knows their own change.
    let shows_open_ask = draft.shown[0].ask == case.item.open_ask().map(|ask| ask.number);
    let is_own_change = explanation.title == Title::ChangeTaken.into() && draft.is_for_submitter(case);
    // Their request may still be waiting for more changes, but this mail tells them to answer.
    let may_answer_now = is_own_change && seats::can_answer(draft.view, case, &draft.to, None);
    if may_answer_now || shows_open_ask && seats::is_asked(draft.view, case, &draft.to) {
        draft.offer_ask(case, false);
    }
    let page = disclosure.page(Enclose::Nothing)?;
    draft.write("explanation", &data, Some(&page), None)
}
