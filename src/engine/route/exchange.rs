//! One mail from a person: what it claims, and what we have to say back.

use serde_json::json;

use crate::engine::letter::{Draft, Explanation, cap_key};
use crate::engine::turn::{Step, Stop, Turn};
use crate::model::*;
use crate::site::Folder;

/// How sure we must be of the sender.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stakes {
    /// An admin's release is enough.
    Submission,
    /// With `require = "token"`, a matching From is enough.
    Usual,
    /// Ad hoc workflows and admin mail.
    High,
}

pub(super) struct Exchange<'m> {
    pub id: MailId,
    pub mail: &'m Mail,
    /// By their address on file. In a trial, the person for whom the tester speaks.
    pub sender: Address,
    pub proof: Proof,
    pub folder: Option<&'m Folder>,
    /// An admin has released it.
    pub released: bool,
    /// A form or a scanner sent it for `sender`.
    pub relayed: bool,
    /// What is done on the word of its From address, a sentence each.
    pub claims: Vec<String>,
    pub stakes: Option<Stakes>,
    /// The answer or command in it, which a confirmation may repeat.
    pub word: Option<String>,
    pub explanation: Explanation,
    /// What a reply to our explanation is for: the same as this mail's token, if that was the sender's own.
    pub purpose: Purpose,
    pub shown: Vec<Shown>,
    pub trial: Option<Address>,
    pub item: Option<ItemId>,
    /// It is now part of the item's thread.
    pub joined: bool,
}

impl<'m> Exchange<'m> {
    pub fn new(
        stored: &StoredMail,
        mail: &'m Mail,
        sender: Address,
        folder: Option<&'m Folder>,
        released: bool,
    ) -> Self {
        Self {
            id: stored.id,
            mail,
            sender,
            proof: stored.proof,
            folder,
            released,
            relayed: false,
            claims: Vec::new(),
            stakes: None,
            word: None,
            explanation: Explanation {
                title: "Your mail has not changed anything".to_owned(),
                ..Explanation::default()
            },
            purpose: Purpose::Reply,
            shown: Vec::new(),
            trial: folder.and_then(|folder| folder.trial.clone()),
            item: None,
            joined: false,
        }
    }

    /// An admin who releases an automatic mail says that a person wrote it.
    pub fn is_person(&self) -> bool {
        self.mail.kind == Kind::Person || (self.released && !self.mail.tokens.is_empty())
    }

    pub fn spoken(&self) -> &'m str {
        &self.mail.text.spoken
    }

    pub fn claim(&mut self, stakes: Stakes, what: String) {
        self.stakes = self.stakes.max(Some(stakes));
        self.claims.push(what);
    }

    pub fn tell(&mut self, reason: impl Into<String>) {
        self.explanation.reasons.push(reason.into());
    }

    pub fn advise(&mut self, advice: impl Into<String>) {
        self.explanation.advice.push(advice.into());
    }

    pub fn title(&mut self, title: &str) {
        title.clone_into(&mut self.explanation.title);
    }

    /// The event that this mail raises, with what its sender wrote.
    pub fn event(&self, name: &str, comment: &str) -> Event {
        let [comment, text] = [comment, &self.mail.text.new].map(|text| Token::redact(text.trim()).into_owned());
        Event { comment, text, ..Event::by(name, Some(self.sender.clone())) }
    }
}

/// How claims and explanations name an item.
pub(super) fn naming(item: &Item) -> String {
    format!("#{} \"{}\"", item.id, shorten(&item.subject, 100))
}

impl Turn<'_> {
    pub(super) fn is_proven(&self, proof: Proof, stakes: Stakes) -> bool {
        !matches!(proof, Proof::None | Proof::Released) || (self.site.proof.token_suffices && stakes < Stakes::High)
    }

    pub(super) fn claims_hold(&self, exchange: &Exchange) -> bool {
        // Releasing lets a mail in, but it does not show who sent it, so it can never turn one into a decision.
        exchange.stakes.is_none_or(|stakes| {
            self.is_proven(exchange.proof, stakes) || (exchange.released && stakes == Stakes::Submission)
        })
    }

    /// A tester speaks for others, and gets their mail, only about items on trial. Anything else is said in the
    /// sender's own name.
    pub(super) fn leave_trial(&self, exchange: &mut Exchange) {
        if let (Some(_), Some(from)) = (exchange.trial.take(), &exchange.mail.from) {
            exchange.sender = self.on_file(from);
            (exchange.purpose, exchange.shown) = (Purpose::Reply, Vec::new());
        }
    }

    /// Whether we may write back: only to a person, and only so often.
    pub(super) fn may_reply(&mut self, exchange: &Exchange) -> Step<bool> {
        let to = exchange.trial.as_ref().unwrap_or(&exchange.sender);
        Ok((exchange.is_person() || exchange.relayed)
            && *to != self.site.address
            && self.may_answer(cap_key(to, false))?)
    }

    /// Sends the explanation, and tells whether it could.
    pub(super) fn explain(&mut self, exchange: &Exchange) -> Step<bool> {
        let sent = self.all_or_nothing(|turn| {
            let may = turn.may_reply(exchange)?;
            if may {
                turn.send_explanation(exchange)?;
            }
            Ok(may)
        });
        self.unless_template_fails(sent)
    }

    pub(super) fn unless_template_fails(&mut self, sent: Step<bool>) -> Step<bool> {
        let Err(Stop::Failed(failure)) = sent else { return sent };
        self.alert(None, Alert::Other(format!("A reply could not be written: {}", failure.message)));
        Ok(false)
    }

    fn send_explanation(&mut self, exchange: &Exchange) -> Step {
        let sender = &exchange.sender;
        let mut draft = Draft {
            purpose: exchange.purpose.clone(),
            shown: exchange.shown.clone(),
            trial: exchange.trial.clone(),
            ..self.draft_reply("explanation", sender, exchange.mail, json!(exchange.explanation))
        };
        let case = if let [shown] = exchange.shown.as_slice() { self.try_open(shown.item)? } else { None };
        let Some(case) = case else { return self.send(draft, None, None).map(drop) };
        let about = self.draft_about(&case, "explanation", sender, Json::Null)?;
        let is_asked = self.is_asked(&case, sender);
        let takes_part = self.takes_part(&case, sender) || self.owns(&case.item, sender) || !about.offers.is_empty();
        (draft.item, draft.thread) = (about.item, about.thread);
        if !takes_part {
            return self.send(draft, None, None).map(drop);
        }
        if !draft.subject.contains(&case.item.subject) {
            draft.subject = about.subject;
        }
        (draft.offers, draft.shown[0].revision) = (about.offers, case.item.progress.revision);
        // After a change, only the new request, which has the files, can be answered.
        if is_asked && draft.shown[0].ask == case.item.open_ask().map(|ask| ask.number) {
            draft.offer_ask(&case, false);
        }
        let page = self.view(&case, false)?.page;
        self.send(draft, Some(&page), None).map(drop)
    }

    /// Notes on the item that its own recipient's mail was turned down.
    pub(super) fn record_not_counted(&mut self, exchange: &mut Exchange, reason: &str) -> Step {
        (exchange.item, exchange.joined) = (None, false);
        let [shown] = exchange.shown.as_slice() else { return Ok(()) };
        let Some(mut case) = self.try_open(shown.item)? else { return Ok(()) };
        if self.audits_all(&case) {
            self.note(&mut case, entries::NOT_COUNTED, Some(&exchange.sender), reason);
        }
        // It may have come from someone who has left the role, and whom the ask would go on waiting for.
        self.do_without_leavers(&mut case);
        self.settle(case)
    }
}
