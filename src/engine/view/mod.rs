//! What all four stages may look at: the site, the time and the loaded rows. Nothing in here changes anything.

pub mod audience;
mod case;
pub mod commands;
pub mod consents;
pub mod fields;
pub mod files;
pub mod folders;
pub mod invoices;
pub mod lines;
pub mod mails;
pub mod quorum;
mod scripts;
pub mod seats;
pub mod signatures;
pub mod watchers;
pub mod who;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

pub use self::case::{Case, pinned_workflow};
pub use self::scripts::Scripts;
use super::step::{Step, Stop};
use crate::model::*;
use crate::site::Site;

/// How many of a mail's tokens and references we look at.
pub const MOST_REFERENCES: usize = 20;

/// The site and the loaded rows at one moment. Asking for a row that is not loaded stops with [`Stop::Missing`].
pub struct View<'a> {
    pub site: &'a Site,
    pub people: &'a Directory,
    pub now: Timestamp,
    snapshot: &'a mut Snapshot,
}

impl<'a> View<'a> {
    pub fn new(site: &'a Site, snapshot: &'a mut Snapshot, now: Timestamp) -> Self {
        // Stored times are whole milliseconds, and an item must read back as it was decided.
        let now = Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now);
        Self { site, people: &site.directory, now, snapshot }
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.snapshot
    }

    /// Only the planner owns a view. Everything else borrows it without `mut`, and so cannot call this.
    pub fn snapshot_mut(&mut self) -> &mut Snapshot {
        self.snapshot
    }

    /// Stops unless all of `needs` are loaded. Asking for many at once saves a query for each.
    pub fn require(&self, needs: impl IntoIterator<Item = Need>) -> Step {
        let missing: Vec<_> = needs.into_iter().filter(|need| !self.snapshot.has(need)).collect();
        if missing.is_empty() { Ok(()) } else { Err(Stop::Missing(missing)) }
    }

    /// What `map` of the snapshot holds under `key`, which `need` loads.
    pub fn get<K, V>(&self, map: fn(&Snapshot) -> &HashMap<K, V>, key: &K, need: fn(K) -> Need) -> Step<V>
    where
        K: Clone + Eq + Hash,
        V: Clone,
    {
        map(self.snapshot).get(key).cloned().ok_or_else(|| Stop::Missing(vec![need(key.clone())]))
    }

    /// An item, unless it never existed or was deleted.
    pub fn item(&self, id: ItemId) -> Step<Option<Arc<Item>>> {
        Ok(self.get(|s| &s.items, &id, Need::Item)?.filter(|item| !item.deleted))
    }

    /// All of the item's text, of which it may have only the start. Do not keep it beyond the work on that item.
    pub fn whole_text(&self, item: &Item) -> Step<Arc<str>> {
        self.snapshot.long_texts.of(item).ok_or(Stop::Missing(Vec::new()))
    }

    pub fn task(&self, id: TaskId) -> Step<Option<Arc<Task>>> {
        self.get(|s| &s.tasks, &id, Need::Task)
    }

    pub fn stored_mail(&self, id: MailId) -> Step<Option<Arc<StoredMail>>> {
        self.get(|s| &s.mails, &id, Need::Mail)
    }

    pub fn held_mail(&self, id: MailId) -> Step<Option<Arc<StoredMail>>> {
        Ok(self.stored_mail(id)?.filter(|mail| matches!(mail.fate, Fate::Held { .. })))
    }

    /// What a list shows of a mail, if it is held. Unlike `held_mail`, this does not load its bytes.
    pub fn held_line(&self, id: MailId) -> Step<Option<HeldLine>> {
        // A mail that is loaded anyway may have changed in this transaction.
        let Some(loaded) = self.snapshot.mails.get(&id) else {
            return self.get(|s| &s.held_lines, &id, Need::HeldLine);
        };
        let Some(mail) = loaded else { return Ok(None) };
        let Fate::Held { reason, message, .. } = &mail.fate else { return Ok(None) };
        Ok(Some(HeldLine {
            id,
            at: mail.at,
            from: mail.from.clone(),
            subject: mail.subject.clone(),
            reason: reason.clone(),
            message: message.clone(),
        }))
    }

    /// A loaded mail, parsed. The engine never parses one itself, since it works under the writer's lock.
    pub fn parsed(&self, stored: &StoredMail) -> Step<Arc<ParsedMail>> {
        self.snapshot.parsed(stored.id).cloned().ok_or_else(|| Stop::Missing(vec![Need::Parsed(stored.id)]))
    }

    /// The received mail under this [`Seen::key`], oldest first.
    pub fn seen(&self, key: i64) -> Step<&[Seen]> {
        self.require([Need::Seen(key)])?;
        Ok(&self.snapshot.seen[&key])
    }

    /// Every received mail with this Message-ID, oldest first.
    pub fn with_message_id(&self, id: &str) -> Step<impl DoubleEndedIterator<Item = &Seen>> {
        let (key, snapshot) = (Seen::key_of(id.as_bytes()), self.snapshot());
        self.require([Need::Seen(key), Need::Overflow(key)])?;
        let added = snapshot.added_overflow.get(&key).into_iter().flatten().flat_map(|key| &snapshot.seen[key]);
        Ok(snapshot.seen[&key].iter().chain(&snapshot.overflow[&key]).chain(added))
    }

    /// What the first token in the mail that is ours stands for.
    pub fn grant_in(&self, mail: &Mail) -> Step<Option<Arc<Grant>>> {
        for token in mail.tokens.iter().take(MOST_REFERENCES) {
            if let Some(grant) = self.grant(token)? {
                return Ok(Some(grant));
            }
        }
        Ok(None)
    }

    pub fn grant(&self, token: &Token) -> Step<Option<Arc<Grant>>> {
        Ok(self.get(|s| &s.tokens, &token.id, Need::Token)?.filter(|grant| grant.token == *token))
    }

    pub fn delegations(&self) -> Step<Arc<HashMap<Address, Delegation>>> {
        self.snapshot.delegations.clone().ok_or_else(|| Stop::Missing(vec![Need::Delegations]))
    }

    /// The person's absence, unless it is over. It may not have begun.
    pub fn absence_of(&self, person: &Address) -> Step<Option<Delegation>> {
        Ok(self.delegations()?.get(person).filter(|absence| absence.until > self.now).cloned())
    }

    /// Whether `person` was in the people file once, and no longer is. `decide` has the roster loaded before all else.
    pub fn has_left_file(&self, person: &Address) -> bool {
        let Some(roster) = self.snapshot.roster.as_ref().filter(|roster| !roster.people.is_empty()) else {
            return false;
        };
        if self.people.is_in_file(person) {
            return false;
        }
        let identity = self.people.identity(person);
        let was_in_file = |address: &Address| roster.people.contains(&PersonKey::of(address));
        !self.people.is_in_file(&identity) && (was_in_file(person) || (identity != *person && was_in_file(&identity)))
    }

    pub fn after(&self, period: Period) -> Timestamp {
        self.site.calendar.after(self.now, period)
    }

    /// Whether the site believes the From address of a mail with this proof.
    pub fn believes(&self, proof: Proof) -> bool {
        proof.shows_sender() || (self.site.proof.token_suffices && proof != Proof::Junk)
    }
}
