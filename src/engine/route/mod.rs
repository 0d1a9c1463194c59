//! Works out what a mail means. There is a file for each thing that it can.
//!
//! A mail is first taken as if its sender were proven, and each step that rests on who sent it makes a claim. If the
//! proof does not cover the claims, all is taken back and the sender is asked to confirm exactly those.

mod admin;
mod automatic;
mod confirmation;
mod contribution;
mod exchange;
mod folder;
mod held;
mod listing;
mod personal;
mod reply;
mod submission;
mod thread;

use std::sync::Arc;

use self::exchange::Exchange;
use super::turn::{Origin, Step, Stop, Turn};
use crate::model::*;

/// How far back in References we look for the thread.
pub(super) const MOST_REFERENCES: usize = 20;
/// How many of a mail's recipients may later join its thread.
const MOST_PEOPLE: usize = 200;

/// What became of a mail.
enum Routed {
    Taken,
    /// It was not taken, and its sender is told why.
    Refused(String),
    Ignored(&'static str),
    Held(Hold, String),
}

fn for_admins(reason: impl Into<String>) -> Step<Routed> {
    Ok(Routed::Held(Hold::Admin, reason.into()))
}

pub(super) fn seen_key(arrival: &Arrival) -> i64 {
    let message_id = arrival.read.as_ref().ok().and_then(|mail| mail.message_id.as_ref());
    Seen::key_of(message_id.map_or(&arrival.raw, |id| id.as_bytes()))
}

impl Turn<'_> {
    pub(super) fn take_arrival(&mut self, arrival: &Arrival) -> Step<Verdict> {
        let key = seen_key(arrival);
        let with_id = arrival.read.as_ref().ok().filter(|mail| mail.message_id.is_some());
        let fingerprint = with_id.map_or_else(|| Sha256::of(&arrival.raw), |mail| mail.fingerprint);
        let folder = arrival.read.as_ref().ok().and_then(|mail| self.folder_for(mail, arrival.recipient.as_ref()));
        let seen =
            Seen { key, fingerprint, folder: folder.map(|folder| folder.name.clone()), item: None, people: Vec::new() };
        // A reply means the same through whichever address it comes.
        let is_reply = with_id.is_some_and(|mail| !mail.tokens.is_empty());
        let repeats = |earlier: &Seen| {
            earlier.fingerprint == fingerprint && (earlier.folder == seen.folder || is_reply || arrival.rescan)
        };
        if (with_id.is_some() || arrival.rescan) && self.seen(key)?.iter().any(repeats) {
            return Ok(Verdict::Duplicate);
        }
        let (from, subject) = match &arrival.read {
            Ok(mail) => (&mail.from, &mail.subject),
            Err(unreadable) => (&unreadable.from, &unreadable.subject),
        };
        let stored = StoredMail {
            id: MailId(self.next(|c| &mut c.mail)),
            at: self.now,
            source: arrival.source.clone(),
            left_at: arrival.left_at.clone(),
            from: from.clone(),
            subject: shorten(&one_line(&Token::redact(subject)), 500).into_owned(),
            proof: arrival.proof,
            seen,
            fate: Fate::Taken,
            raw: arrival.raw.clone(),
        };
        match &arrival.read {
            Ok(mail) => self.take(stored, mail, false),
            Err(unreadable) => self.keep(stored, None, Routed::Held(Hold::Admin, unreadable.reason.clone())),
        }
    }

    fn seen(&self, key: i64) -> Step<&[Seen]> {
        self.require([Need::Seen(key)])?;
        Ok(&self.snapshot().seen[&key])
    }

    /// Acts on a mail, new or held, and stores what became of it.
    fn take(&mut self, mut stored: StoredMail, mail: &Mail, released: bool) -> Step<Verdict> {
        let origin = Origin { mail: Some(stored.id), proof: Some(stored.proof.label()), admin: false };
        let outer = std::mem::replace(&mut self.origin, origin);
        let routed = self.sort(&mut stored, mail, released);
        self.origin = outer;
        self.keep(stored, Some(mail), routed?)
    }

    /// Deals with mail that no person can be behind, and converses about the rest.
    fn sort(&mut self, stored: &mut StoredMail, mail: &Mail, released: bool) -> Step<Routed> {
        let own = Some(&self.site.address);
        if mail.kind != Kind::Bounce
            && (mail.gateway.as_ref() == own || (mail.from.as_ref() == own && mail.kind != Kind::Person))
        {
            return Ok(Routed::Ignored("our own mail came back"));
        }
        let grant = self.grant_of(mail)?;
        stored.seen.item = grant.as_ref().and_then(|grant| only_item(grant));
        if !matches!(mail.kind, Kind::Person | Kind::Machine) {
            return self.take_automatic(mail, stored.proof, grant.as_deref());
        }
        let (Some(from), None) = (&mail.from, &mail.doubt) else {
            return for_admins(mail.doubt.as_deref().unwrap_or("it has no From address"));
        };
        let folder = stored.seen.folder.as_ref().and_then(|name| self.site.folders.get(name));
        let mut exchange = Exchange::new(stored, mail, self.on_file(from), folder, released);
        if released || stored.proof == Proof::Confirmed {
            self.take_for_a_person(&exchange.sender)?;
        }
        let routed = self.converse(&mut exchange, grant)?;
        stored.seen.item = exchange.item.or(stored.seen.item);
        if exchange.joined && matches!(routed, Routed::Taken) {
            let people = [from].into_iter().chain(&mail.recipients).take(MOST_PEOPLE);
            stored.seen.people = people.map(|person| self.on_file(person)).collect();
        }
        Ok(routed)
    }

    /// The first token in the mail that is ours.
    fn grant_of(&self, mail: &Mail) -> Step<Option<Arc<Grant>>> {
        for token in mail.tokens.iter().take(MOST_REFERENCES) {
            if let Some(grant) = self.get(|s| &s.tokens, &token.id, Need::Token)?.filter(|grant| grant.token == *token)
            {
                return Ok(Some(grant));
            }
        }
        Ok(None)
    }

    /// Takes the mail or takes it back, and tells its sender what they need to know.
    fn converse(&mut self, exchange: &mut Exchange, grant: Option<Arc<Grant>>) -> Step<Routed> {
        let start = self.checkpoint();
        let routed = match self.route(exchange, grant.as_deref()) {
            Ok(_) if !self.claims_hold(exchange) => {
                self.rewind(start);
                exchange.item = None;
                return self.ask_to_confirm(exchange);
            }
            Ok(routed) => routed,
            Err(Stop::Missing(needs)) => return Err(Stop::Missing(needs)),
            Err(Stop::Failed(failure)) => {
                self.rewind(start);
                return for_admins(failure.message);
            }
            Err(Stop::Refused(reason)) => {
                self.rewind(start);
                self.record_not_counted(exchange, &reason)?;
                exchange.explanation.reasons.insert(0, reason.clone());
                Routed::Refused(reason)
            }
        };
        if exchange.explanation.reasons.is_empty() || self.explain(exchange)? {
            return Ok(routed);
        }
        match routed {
            Routed::Refused(reason) | Routed::Held(_, reason) => {
                for_admins(format!("{reason} (The sender was not told.)"))
            }
            routed => Ok(routed),
        }
    }

    fn route(&mut self, exchange: &mut Exchange, grant: Option<&Grant>) -> Step<Routed> {
        let mail = exchange.mail;
        if mail.encrypted {
            exchange.tell(
                "Your mail is encrypted, and this gateway cannot read it. Please send it again without encryption.",
            );
            return for_admins("it is encrypted");
        }
        match grant {
            Some(_) if !exchange.is_person() => {
                for_admins("it replies to our mail but is marked as automatic, so it cannot answer")
            }
            Some(grant) => self.take_reply(exchange, grant),
            None if !mail.tokens.is_empty() && !exchange.released => {
                for_admins("it carries a token that this gateway does not know")
            }
            None => {
                if exchange.is_person() && self.take_without_token(exchange)? {
                    return Ok(Routed::Taken);
                }
                match self.take_in_thread(exchange)? {
                    Some(routed) => Ok(routed),
                    None => self.take_submission(exchange, None),
                }
            }
        }
    }

    fn keep(&mut self, mut stored: StoredMail, mail: Option<&Mail>, routed: Routed) -> Step<Verdict> {
        let (id, was_for_admins) = (stored.id, matches!(stored.fate, Fate::Held { why: Hold::Admin, .. }));
        stored.fate = Fate::Taken;
        let verdict = match routed {
            Routed::Taken => Verdict::Done(stored.seen.item),
            Routed::Refused(reason) => Verdict::Refused(reason),
            Routed::Ignored(reason) => Verdict::Ignored(reason),
            Routed::Held(why, reason) => {
                if why == Hold::Admin && !was_for_admins && !self.echoes_an_alert(&stored, mail)? {
                    self.alert(None, Alert::Held { mail: id });
                }
                let reason = Token::redact(&reason).into_owned();
                stored.fate = Fate::Held { why, reason: reason.clone() };
                Verdict::Held(id, reason)
            }
        };
        self.store_mail(stored)?;
        Ok(verdict)
    }

    /// An admin's address may be a ticket system or another gateway. To tell it that its answer to an alert is held
    /// would bring the next answer, for ever.
    fn echoes_an_alert(&mut self, stored: &StoredMail, mail: Option<&Mail>) -> Step<bool> {
        let grant = mail.map(|mail| self.grant_of(mail)).transpose()?.flatten();
        if grant.as_ref().is_some_and(|grant| grant.purpose == Purpose::Admin) {
            return Ok(true);
        }
        let is_admin = |from: &Address| self.site.admins.iter().any(|admin| self.same_person(admin, from));
        if !stored.from.as_ref().is_some_and(is_admin) {
            return Ok(false);
        }
        let is_robots = |mail: &Mail| mail.kind != Kind::Person || !mail.tokens.is_empty();
        // Nothing gives away a robot that writes as a person and quotes nothing, except that it keeps on.
        Ok((grant.is_none() && mail.is_some_and(is_robots)) || !self.may_answer("held:admins".to_owned())?)
    }

    fn store_mail(&mut self, stored: StoredMail) -> Step {
        // Some machines give all their mail one Message-ID.
        let key = stored.seen.key;
        self.require([Need::Seen(key)])?;
        self.put_in_place(|snapshot| {
            snapshot.seen.entry(key).or_default().push(stored.seen.clone());
            move |snapshot: &mut Snapshot| drop(snapshot.seen.entry(key).or_default().pop())
        });
        let stored = Arc::new(stored);
        self.put(|s| &mut s.mails, stored.id, Some(stored.clone()));
        self.plan.mails.push(stored);
        Ok(())
    }
}

fn only_item(grant: &Grant) -> Option<ItemId> {
    if let [shown] = grant.shown.as_slice() { Some(shown.item) } else { None }
}
