//! Bounces, absence notes, receipts and reports. None of them answers, submits or is replied to.

use super::Routed;
use super::exchange::Stakes;
use crate::engine::turn::{Step, Turn};
use crate::mail::answer::is_absence_note;
use crate::model::*;

impl Turn<'_> {
    pub(super) fn take_automatic(&mut self, mail: &Mail, proof: Proof, grant: Option<&Grant>) -> Step<Routed> {
        match (mail.kind, grant) {
            (Kind::Bounce, Some(grant)) if !mail.failed_recipients.is_empty() => {
                self.bounced(grant, &format!("it came back for {}", join(&mail.failed_recipients)))?;
                Ok(Routed::Taken)
            }
            (Kind::AutoReply, Some(grant)) if self.is_proven_absence(mail, proof, grant) => {
                self.raise_away(mail, grant)?;
                Ok(Routed::Taken)
            }
            _ => Ok(Routed::Ignored("it is automatic mail")),
        }
    }

    fn is_proven_absence(&self, mail: &Mail, proof: Proof, grant: &Grant) -> bool {
        let is_theirs =
            mail.doubt.is_none() && mail.from.as_ref().is_some_and(|from| self.same_person(from, &grant.recipient));
        is_theirs && self.is_proven(proof, Stakes::Usual) && is_absence_note(mail)
    }

    fn raise_away(&mut self, mail: &Mail, grant: &Grant) -> Step {
        let text = Token::redact(&mail.text.new).into_owned();
        for shown in grant.shown.iter().filter(|shown| shown.ask.is_some()) {
            let case = self.try_open(shown.item)?;
            if let Some(mut case) = case.filter(|case| self.seats_for(case, &grant.recipient, shown.ask).is_ok()) {
                let event = Event { text: text.clone(), ..Event::by(events::AWAY, Some(grant.recipient.clone())) };
                self.raise_unattended(&mut case, event)?;
                self.settle(case)?;
            }
        }
        Ok(())
    }
}
