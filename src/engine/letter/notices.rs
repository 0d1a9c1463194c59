//! Mail that tells rather than asks, and the hourly caps that keep it from running away.

use std::time::Duration;

use serde_json::json;

use super::Draft;
use crate::engine::case::Case;
use crate::engine::turn::{Step, Turn};
use crate::model::*;

const HOURLY_CAP: u32 = 20;

/// Why a mail had no effect, and what to do.
#[derive(Default, serde::Serialize)]
pub struct Explanation {
    pub title: String,
    pub reasons: Vec<String>,
    pub advice: Vec<String>,
    /// Lines to copy into a reply.
    pub example: Vec<String>,
}

/// The tally of mail to one person. Whatever a forger can bring about shares one, so that it adds up to one cap.
/// That includes every `+tag` of the address, since all of them lead to one mailbox.
pub fn cap_key(person: &Address, proven: bool) -> String {
    if proven { format!("notices:{person}") } else { format!("replies:{}", person.without_tag()) }
}

impl Turn<'_> {
    /// Counts one more mail, unless this hour's cap has been reached.
    pub(in crate::engine) fn count_towards_cap(&mut self, key: String) -> Step<bool> {
        let this_hour = self.tally(&key)?.filter(|tally| self.now < later(tally.since, Duration::from_secs(3600)));
        let mut tally = this_hour.unwrap_or(Tally { since: self.now, count: 0 });
        if tally.count >= HOURLY_CAP {
            return Ok(false);
        }
        tally.count += 1;
        self.set_tally(key, tally);
        Ok(true)
    }

    pub(in crate::engine) fn send_acknowledgement(&mut self, case: &Case) -> Step {
        let waiting: Vec<_> = case.item.waiting_for().iter().map(|person| self.name_of(person)).collect();
        let draft =
            self.draft_about(case, "acknowledgement", &case.item.submitter, json!({ "waiting_for": waiting }))?;
        let page = self.view(case, false)?.page;
        let event = Event::by(events::CREATE, Some(case.item.submitter.clone()));
        self.send_notice(case, Draft { manner: Manner::Reply, ..draft }, &page, &event)
    }

    pub(in crate::engine) fn send_outcome(&mut self, case: &Case, event: &Event) -> Step {
        let draft = self.draft_about(case, "outcome", &case.item.submitter, json!({ "hash": case.item.chain.hash }))?;
        let view = self.view(case, false)?;
        self.send_notice(case, Draft { enclosures: view.enclosures, ..draft }, &view.page, event)
    }

    pub(in crate::engine) fn notify(
        &mut self,
        case: &Case,
        people: Vec<Address>,
        template: &str,
        event: &Event,
        data: Json,
    ) -> Step {
        let page = self.view(case, false)?.page;
        for person in people {
            let mut draft = self.draft_about(case, template, &person, data.clone())?;
            if !self.owns(&case.item, &person) {
                draft.begin_thread();
            }
            self.send_notice(case, draft, &page, event)?;
        }
        Ok(())
    }

    /// Beyond the cap, mail to a submitter waits for their hourly digest.
    fn send_notice(&mut self, case: &Case, draft: Draft, page: &ItemPage, event: &Event) -> Step {
        let (item, to_submitter) = (&case.item, self.owns(&case.item, &draft.to));
        if (to_submitter && item.progress.from_machine) || draft.to.is_erased() {
            return Ok(());
        }
        let rendered = self.render(&draft, Some(page), Some(event))?;
        if !to_submitter || draft.trial.is_some() || self.may_notify(cap_key(&draft.to, !item.progress.unproven))? {
            self.post(draft, rendered);
        } else {
            let without_links =
                rendered.text.lines().filter(|line| !line.contains("mailto:")).collect::<Vec<_>>().join("\n");
            let news = News::Letter { subject: rendered.subject, text: Token::redact(&without_links).into_owned() };
            // A digest for each tag that a forger makes up would be a flood too.
            let is_made_up = item.progress.unproven && !self.is_known(&draft.to);
            let to = if is_made_up { draft.to.without_tag() } else { draft.to };
            self.add_entry(OVERFLOW_DIGEST, to, Some(item.id), news);
        }
        Ok(())
    }

    /// Passes a question on to the submitter, or their reply back to whoever asked.
    pub(in crate::engine) fn relay(&mut self, case: &Case, to: &Address, event: &Event, unproven: bool) -> Step {
        let Some(by) = &event.by else { return Ok(()) };
        let is_question = event.name == entries::QUESTION;
        let kind = if is_question { "question" } else { "reply" };
        let view = self.view(case, !is_question)?;
        let files: Vec<_> = view.enclosures.iter().map(|file| &file.name).collect();
        let data =
            json!({ "kind": kind, "by": self.name_as_proven(by, unproven), "text": event.comment, "files": files });
        let mut draft =
            Draft { manner: Manner::Ask, enclosures: view.enclosures, ..self.draft_about(case, "relay", to, data)? };
        if is_question {
            draft.purpose = Purpose::Question { asker: by.clone() };
        } else if self.is_asked(case, to) {
            draft.offer_ask(case, true);
        }
        self.send(draft, Some(&view.page), Some(event)).map(drop)
    }

    /// A draft that answers `mail`, and goes to the address on file of whom it claims to be from.
    pub(in crate::engine) fn draft_reply(&mut self, template: &str, to: &Address, mail: &Mail, data: Json) -> Draft {
        let subject = super::reply_subject(&shorten(&one_line(&Token::redact(&mail.subject)), 500));
        Draft {
            manner: Manner::Reply,
            in_reply_to: super::usable_id(mail.message_id.as_ref()),
            ..self.draft(template, to, subject, data)
        }
    }
}
