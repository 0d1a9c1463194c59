//! Letters about one item: its request, acknowledgement and outcome, a site's own notices, and relayed questions.

use serde_json::json;

use super::Relayed;
use super::disclosure::Enclose;
use super::draft::{Draft, Written};
use crate::engine::step::Step;
use crate::engine::view::{Case, seats};
use crate::mail::answer::wanted;
use crate::model::message::Advice;
use crate::model::*;

pub fn request(mut draft: Draft, case: &Case, reminder: bool, changed: bool, event: Option<&Event>) -> Step<Written> {
    let (view, ask, disclosure) = (draft.view, case.item.open_ask(), draft.disclose(case)?);
    let is_covered = |seat: &&Seat| seat.delegate.as_ref() == Some(&draft.to);
    let covered =
        ask.and_then(|ask| ask.seats_near(std::slice::from_ref(&draft.to)).map(|(_, seat)| seat).find(is_covered));
    let spell = |at: Option<Timestamp>| at.map(|at| draft.time(at));
    let is_for_submitter = draft.is_for_submitter(case);
    let can_be_written_to = !is_for_submitter && !case.item.progress.from_machine;
    let mut data = json!({
        "how_to_get_files": null,
        "reminder": reminder,
        "changed": changed,
        "own": is_for_submitter,
        "sent_back": if is_for_submitter { disclosure.sent_back() } else { Vec::new() },
        "wanted": ask.map(|ask| wanted(&ask.choices)),
        "consent": ask.map(Ask::consent),
        "expires": spell(ask.and_then(|ask| ask.expires_at)),
        "due": spell(case.item.deadline),
        "on_behalf_of": covered.and_then(|seat| disclosure.name_of_other(&seat.member)),
        "lapsed": disclosure.lapsed_consents(),
        "outsider": can_be_written_to && !view.site.is_insider(&case.item.submitter),
    });
    draft.about(case)?;
    draft.offer_ask(case, !is_for_submitter);
    draft.manner = Manner::Ask;
    if !reminder && !changed && !is_for_submitter {
        draft.begin_thread();
    }
    let page = disclosure.page(Enclose::Everything(&mut draft.enclosures))?;
    if page.files.iter().any(|file| !file.attached) {
        data["how_to_get_files"] = draft.say(Advice::HowToGetFiles).into();
    }
    let event = event.map(|event| disclosure.event(event));
    draft.write(case.ask_spec().map_or("request", |spec| &spec.template), &data, Some(&page), event.as_deref())
}

pub fn acknowledgement(mut draft: Draft, case: &Case) -> Step<Written> {
    draft.about(case)?;
    draft.standing = Some((case.id(), case.item.state.clone()));
    draft.manner = Manner::Reply;
    let disclosure = draft.disclose(case)?;
    let data = json!({ "waiting_for": disclosure.waiting_for() });
    let event = Event::by(events::CREATE, Some(case.item.submitter.clone()));
    draft.write("acknowledgement", &data, Some(&disclosure.page(Enclose::Nothing)?), Some(&event))
}

pub fn outcome(mut draft: Draft, case: &Case, event: &Event) -> Step<Written> {
    draft.about(case)?;
    draft.standing = Some((case.id(), case.item.state.clone()));
    let disclosure = draft.disclose(case)?;
    let page = disclosure.page(Enclose::FilesOfComments(&mut draft.enclosures))?;
    draft.write("outcome", &json!({ "hash": case.item.chain.hash }), Some(&page), Some(&disclosure.event(event)))
}

/// The template is not given the item, so it cannot show more. Nor does the token stand for the item, so a reply cannot
/// reach it.
pub fn result(mut draft: Draft, case: &Case) -> Step<Written> {
    draft.about(case)?;
    draft.begin_thread();
    draft.shown.clear();
    draft.offers.clear();
    let Item { id, subject, state, .. } = &*case.item;
    draft.write("result", &json!({ "id": id, "subject": subject, "state": state }), None, None)
}

pub fn custom(mut draft: Draft, case: &Case, template: &str, event: &Event, data: &Json) -> Step<Written> {
    draft.about(case)?;
    if !draft.is_for_submitter(case) {
        draft.begin_thread();
    }
    let disclosure = draft.disclose(case)?;
    // Someone who takes no part is shown only what the template shows.
    draft.names_item = disclosure.audience.takes_part();
    draft.write(template, data, Some(&disclosure.page(Enclose::Nothing)?), Some(&disclosure.event(event)))
}

pub fn relay(mut draft: Draft, case: &Case, kind: Relayed, by: &Address, proven: bool, event: &Event) -> Step<Written> {
    draft.about(case)?;
    draft.manner = Manner::Ask;
    if kind == Relayed::Question {
        draft.purpose = Purpose::Question { asker: by.clone() };
    }
    let is_asked = !draft.is_for_submitter(case) && seats::is_asked(draft.view, case, &draft.to);
    if is_asked {
        draft.offer_ask(case, true);
    }
    let disclosure = draft.disclose(case)?;
    // Whoever can answer from this letter needs all that the request had.
    let page = disclosure.page(match is_asked || kind == Relayed::Response {
        true => Enclose::Everything(&mut draft.enclosures),
        false => Enclose::FilesOfComments(&mut draft.enclosures),
    })?;
    let kind = match kind {
        Relayed::Question => "question",
        Relayed::Response => "reply",
        Relayed::Message => "message",
        Relayed::Comment => "comment",
        Relayed::RefusedChange => "change",
    };
    let files: Vec<_> = draft.enclosures.files.iter().map(|file| &file.name).collect();
    let text = disclosure.comment(&event.comment);
    let data = json!({ "kind": kind, "by": disclosure.author(by, proven), "text": text, "files": files });
    draft.write("relay", &data, Some(&page), Some(&disclosure.event(event)))
}
