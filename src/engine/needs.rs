//! What a batch is likely to need, so that it can be loaded in a few statements instead of one for each input.

use indexmap::IndexSet;

use super::apply::caps::Recipient;
use super::apply::robots;
use super::view::MOST_REFERENCES;
use crate::model::*;
use crate::site::{Handler, Site};

/// What is worth loading and is not yet loaded. One round's rows lead to the next's, so call it until nothing is left.
pub fn needs(site: &Site, snapshot: &Snapshot, inputs: &[Input]) -> Vec<Need> {
    let mut wants = Wants { site, snapshot, missing: IndexSet::new() };
    for input in inputs {
        always(input).into_iter().for_each(|need| wants.want(need));
        match input {
            Input::Mail(arrival) => wants.mail(arrival),
            Input::Order { order, .. } => wants.order(order),
            Input::Wake { item, .. } => wants.clocks(*item),
            Input::Expired(item) => wants.item_and_mail(*item),
            Input::Due(task) | Input::Ended { task, .. } | Input::Figures { task, .. } => wants.task(*task),
            Input::Sent { .. } | Input::Alert(_) | Input::Report(_) | Input::Checkpoint(_) => {}
            Input::SiteLoaded | Input::PeopleSynced => {}
        }
    }
    wants.missing.into_iter().collect()
}

/// What has to be loaded before the input is looked at. Whether someone has left is asked in many places that cannot
/// stop for a row.
pub(super) fn always(input: &Input) -> Option<Need> {
    (!matches!(input, Input::Sent { .. } | Input::Alert(_) | Input::Report(_))).then_some(Need::Roster)
}

struct Wants<'a> {
    site: &'a Site,
    snapshot: &'a Snapshot,
    missing: IndexSet<Need>,
}

impl<'a> Wants<'a> {
    fn want(&mut self, need: Need) {
        if !self.snapshot.has(&need) {
            self.missing.insert(need);
        }
    }

    fn mail(&mut self, arrival: &Arrival) {
        let key = arrival.seen_key();
        self.want(Need::Seen(key));
        let Ok(mail) = &arrival.read else { return };
        if self.snapshot.seen.get(&key).is_some_and(|earlier| !earlier.is_empty()) {
            self.want(Need::Seen(Seen::overflow_key(key, mail.fingerprint)));
        }
        self.files(&mail.attachments);
        if let Some(token) = mail.tokens.first() {
            self.want(Need::Token(token.id));
            let grant =
                self.snapshot.tokens.get(&token.id).and_then(Option::as_ref).filter(|grant| grant.token == *token);
            grant.iter().flat_map(|grant| &grant.shown).for_each(|shown| self.item_and_mail(shown.item));
            match grant.map(|grant| &grant.purpose) {
                Some(Purpose::Confirm { mail, .. }) => self.mail_to_confirm(*mail),
                Some(Purpose::Complete { mail }) => self.mail_to_parse(*mail),
                _ => {}
            }
        } else {
            for key in mail.references.iter().take(MOST_REFERENCES).map(|id| Seen::key_of(id.as_bytes())) {
                self.want(Need::Seen(key));
                self.want(Need::Overflow(key));
            }
            let proven = arrival.proof != Proof::None || self.site.proof.token_suffices;
            mail.from.iter().for_each(|from| self.submission(from, proven));
            if let Some(from) = mail.from.as_ref().filter(|_| mail.attachments.is_empty()) {
                let sender = self.site.directory.on_file(from);
                let of_words = (!self.site.is_insider(&sender)).then(|| robots::key_of_words(&sender, mail));
                robots::keys_of(&sender)
                    .into_iter()
                    .take(2)
                    .chain(of_words)
                    .for_each(|key| self.want(Need::Tally(key)));
                if robots::has_long_streak(self.snapshot, &sender) {
                    self.want(Need::WaitingFor(sender));
                }
            }
        }
    }

    fn files(&mut self, files: &[Attachment]) {
        files.iter().take(MOST_FILES_COMPARED).for_each(|file| self.want(Need::Holders(file.sha256)));
    }

    fn held(&mut self, id: MailId) -> Option<&'a StoredMail> {
        self.want(Need::Mail(id));
        self.snapshot.mails.get(&id)?.as_deref().filter(|mail| matches!(mail.fate, Fate::Held { .. }))
    }

    /// Stored acts need their mail again only for the bytes of its files.
    fn mail_to_confirm(&mut self, id: MailId) {
        match self.held(id).map(|held| &held.fate) {
            Some(Fate::Held { why: Hold::Acts(unconfirmed), .. }) if !unconfirmed.has_files => {}
            _ => self.mail_to_parse(id),
        }
    }

    fn mail_to_parse(&mut self, id: MailId) {
        let Some(held) = self.held(id) else { return };
        self.want(Need::Parsed(id));
        for supplement in held.fate.supplements() {
            self.want(Need::Mail(*supplement));
            if let Some(Some(_)) = self.snapshot.mails.get(supplement) {
                self.want(Need::Parsed(*supplement));
            }
        }
    }

    fn submission(&mut self, submitter: &Address, proven: bool) {
        self.want(Need::Delegations);
        self.tallies(Recipient::new(&self.site.directory.on_file(submitter), proven));
    }

    fn tallies(&mut self, recipient: Recipient) {
        self.want(Need::Tally(recipient.rounds_key()));
        self.want(Need::Tally(recipient.hourly_key()));
    }

    fn order(&mut self, order: &Order) {
        match order {
            Order::Post { submitter, files, .. } | Order::PostOnce { submitter, files, .. } => {
                self.files(files);
                self.submission(submitter, true);
                let Some(key) = order.post_key() else { return };
                self.want(Need::KeyedPost(key));
                self.snapshot.keyed_posts.get(&key).into_iter().flatten().for_each(|post| _ = self.item(post.item));
            }
            // The item may have very many other files.
            Order::MoveFiles { item, files: Some(files), .. } => {
                self.item(*item);
                files.iter().for_each(|file| self.want(Need::File(*file)));
            }
            Order::Set { item, .. }
            | Order::Answer { item, .. }
            | Order::Reassign { item, .. }
            | Order::Retry(item)
            | Order::Delete(item)
            | Order::Upgrade { item, .. }
            | Order::Command { item, .. }
            | Order::CommandWithText { item, .. }
            | Order::Raise { item, .. }
            | Order::MoveFiles { item, .. } => self.item_and_mail(*item),
            Order::Away { .. } | Order::Back => self.want(Need::Delegations),
            Order::DeleteFile(file) => self.want(Need::File(*file)),
            Order::RetryTask(task) | Order::CancelTask(task) | Order::FlushDigest(task) => self.task(*task),
            Order::Release { mail, whole: None, .. } => self.mail_to_parse(*mail),
            Order::Release { .. } | Order::Take { .. } | Order::Drop(_) | Order::TriggerSchedule(_) => {}
        }
    }

    fn item(&mut self, id: ItemId) -> Option<&'a Item> {
        self.want(Need::Item(id));
        self.snapshot.items.get(&id)?.as_deref()
    }

    /// An item, with what mail about it needs.
    fn item_and_mail(&mut self, id: ItemId) {
        let Some(item) = self.item(id) else { return };
        if item.progress.has_files {
            self.want(Need::FilesOf(id));
        }
        item.progress.parent.into_iter().for_each(|parent| self.want(Need::Item(parent)));
        if item.definition.and_then(|hash| self.site.pinned(&hash)).is_some_and(|workflow| workflow.outcome) {
            self.tallies(Recipient::new(&item.submitter, !item.progress.unproven));
        }
    }

    /// An expiry or a deadline looks at when the ask's letters left.
    fn clocks(&mut self, id: ItemId) {
        self.item_and_mail(id);
        let item = self
            .item(id)
            .filter(|item| item.deadline.is_some() || item.open_ask().is_some_and(|ask| ask.expires_at.is_some()));
        let seats = item.and_then(Item::open_ask).into_iter().flat_map(Ask::seats);
        seats.filter_map(Seat::first_letter).for_each(|letter| self.want(Need::Task(letter)));
    }

    /// A job's item may have a hundred thousand files, so they are left until something asks for them.
    fn task(&mut self, id: TaskId) {
        self.want(Need::Task(id));
        let Some(Some(task)) = self.snapshot.tasks.get(&id) else { return };
        task.item.into_iter().for_each(|item| _ = self.item(item));
        task.next.into_iter().for_each(|next| self.want(Need::Task(next)));
        let is_script = self.site.jobs.get(&task.name).is_some_and(|spec| matches!(spec.handler, Handler::Script(_)));
        match &task.work {
            Work::Job(Job { file: Some(moved), .. }) if is_script => self.want(Need::File(moved.file)),
            Work::CloseDigest { recipient } => {
                self.want(Need::DigestSummary(DigestKey { digest: task.name.clone(), recipient: recipient.clone() }));
            }
            Work::Send(letter) => self.want(Need::Token(letter.token.id)),
            _ => {}
        }
    }
}
