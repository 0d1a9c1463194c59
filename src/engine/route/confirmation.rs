//! Proof by round trip: we mail the address on file a fresh token, and act when that mail is answered.

use serde_json::json;

use super::exchange::Exchange;
use super::{Routed, for_admins};
use crate::engine::letter::Draft;
use crate::engine::turn::{Step, Turn, refuse};
use crate::mail::answer::{self, Said};
use crate::model::*;

impl Turn<'_> {
    pub(super) fn ask_to_confirm(&mut self, exchange: &Exchange) -> Step<Routed> {
        let sender = &exchange.sender;
        let asked = self.all_or_nothing(|turn| {
            if !turn.may_reply(exchange)? {
                return Ok(false);
            }
            let said = Token::redact(&exchange.mail.text.new);
            let data = json!({ "what": exchange.claims, "said": shorten(said.trim(), 2_000) });
            let draft = Draft {
                purpose: Purpose::Confirm { mail: exchange.id, choice: exchange.word.clone() },
                offers: vec![("Confirm".to_owned(), "confirm".to_owned())],
                item: exchange.shown.first().map(|shown| shown.item).filter(|_| exchange.shown.len() == 1),
                trial: exchange.trial.clone(),
                ..turn.draft_reply("confirmation", sender, exchange.mail, data)
            };
            turn.send(draft, None, None).map(|_| true)
        });
        if self.unless_template_fails(asked)? {
            Ok(Routed::Held(Hold::Confirmation, format!("waiting for {sender} to confirm that they sent it")))
        } else {
            for_admins(format!("nothing proves that {sender} sent it, and they could not be asked"))
        }
    }

    /// The token went to the address on file alone, so a reply that has it needs no other proof.
    pub(super) fn take_confirmation(
        &mut self,
        exchange: &mut Exchange,
        held: &StoredMail,
        choice: Option<&String>,
    ) -> Step<Routed> {
        let choices: Vec<_> = choice.into_iter().cloned().collect();
        let confirms = match answer::read(exchange.spoken(), &choices, &[]) {
            Said::Confirm | Said::Choice { .. } => true,
            Said::Cancel { .. } => choices == [events::CANCEL],
            _ => false,
        };
        if !confirms {
            exchange
                .advise("If you did send the earlier mail, reply with the one word \"confirm\". If not, do nothing.");
            exchange.advise("To give another answer, reply to the request itself.");
            return refuse("Your reply does not confirm the earlier mail, so nothing has been done.");
        }
        let mail = crate::mail::read(&held.raw, &self.site.limits).or_else(|unreadable| refuse(unreadable.reason))?;
        let verdict = self.take(StoredMail { proof: Proof::Confirmed, ..held.clone() }, &mail, false)?;
        exchange.item = if let Verdict::Done(item) = verdict { item } else { None };
        Ok(Routed::Taken)
    }
}
