//! Gathers entries, and closes each recipient's digest by quiet time or by cron.

mod alerts;
mod news;

use std::collections::HashSet;
use std::time::Duration;

pub(super) use self::alerts::AdminLine;
use super::case::Case;
use super::turn::{Failure, Step, Stop, Turn, fail};
use crate::model::*;
use crate::site::{Closing, DigestSpec};

/// How soon a digest that waits for jobs looks again.
const RECHECK: Duration = Duration::from_secs(1);
/// How soon it tries again when its template fails.
const AFTER_A_FAULT: Duration = Duration::from_secs(900);

impl Turn<'_> {
    /// Tells the admins, through their digest.
    pub(super) fn alert(&mut self, item: Option<ItemId>, alert: Alert) {
        for admin in &self.site.admins {
            self.add_entry(ALERTS_DIGEST, self.on_file(admin), item, News::Alert(alert.clone()));
        }
    }

    /// An entry from a script or a job, for `recipients` or else the digest's own.
    pub(super) fn add_news(
        &mut self,
        case: Option<&Case>,
        name: &str,
        recipients: Option<Vec<Address>>,
        news: News,
    ) -> Step {
        let Some(spec) = self.site.digests.get(name) else { return fail(format!("there is no digest `{name}`")) };
        let mut recipients = match recipients {
            Some(recipients) => recipients,
            None => self.resolve(case, &spec.to, &Event::default())?.into_keys().collect(),
        };
        if let Some(item) = case.map(|case| &case.item) {
            recipients
                .retain(|person| !(person.is_erased() || (item.progress.from_machine && self.owns(item, person))));
            recipients = item.progress.trial.clone().map_or(recipients, |trial| vec![trial]);
        }
        recipients.into_iter().for_each(|recipient| self.add_entry(name, recipient, case.map(Case::id), news.clone()));
        Ok(())
    }

    pub(super) fn add_entry(&mut self, digest: &str, recipient: Address, item: Option<ItemId>, news: News) {
        let key = DigestKey { digest: digest.to_owned(), recipient };
        let task_key = key.task_key();
        // The store drops a second task with this key, so there is no need to ask it first.
        if !matches!(self.snapshot().keyed_tasks.get(&task_key), Some(Some(_))) {
            let summary = DigestSummary { first: self.now, last: self.now, jobs_pending: false };
            let due = self.site.digests.get(digest).map_or(self.now, |spec| self.closing_time(spec, summary));
            let task = self.new_task(Lane::Engine, digest, Work::CloseDigest { recipient: key.recipient.clone() });
            self.queue(Task { key: Some(task_key), due, priority: i32::MAX, ..task });
        }
        let cause = matches!(news, News::Data(_) | News::File(_)).then_some(self.cause);
        let id = EntryId(self.next(|c| &mut c.entry));
        self.plan.digest_entries.push(DigestEntry { id, key, at: self.now, cause, item, news });
    }

    pub(super) fn closing_time(&self, spec: &DigestSpec, summary: DigestSummary) -> Timestamp {
        let calendar = &self.site.calendar;
        match &spec.closing {
            Closing::Quiet { quiet, at_most } => {
                calendar.after(summary.last, *quiet).min(calendar.after(summary.first, *at_most))
            }
            Closing::Cron(cron) => cron.next_after(summary.first).unwrap_or(self.now),
        }
    }

    /// Sends the digest if its time has come, or `now` whatever the time. Its entries are claimed with that.
    pub(super) fn close_digest(&mut self, task: &Task, recipient: &Address, now: bool) -> Step {
        let key = DigestKey { digest: task.name.clone(), recipient: recipient.clone() };
        // What was gathered for a digest that the site no longer has still goes out.
        let spec = self.site.digests.get(&key.digest);
        let Some(summary) = self.get(|s| &s.digest_summaries, &key, Need::DigestSummary)? else {
            self.update(Task { state: TaskState::Done, ..task.clone() });
            return Ok(());
        };
        let mut due = spec.map_or(self.now, |spec| self.closing_time(spec, summary));
        if summary.jobs_pending {
            due = due.max(later(self.now, RECHECK));
        }
        if due > self.now && !now {
            self.update(Task { due, ..task.clone() });
            return Ok(());
        }
        let next = match self.all_or_nothing(|turn| turn.send_digest(&key, spec)) {
            Err(Stop::Failed(Failure { message, .. })) => {
                if task.error.as_ref() != Some(&message) && key.digest != ALERTS_DIGEST {
                    self.alert(
                        None,
                        Alert::Other(format!("The digest {} could not be written: {message}", key.digest)),
                    );
                }
                Task { due: later(self.now, AFTER_A_FAULT), error: Some(message), ..task.clone() }
            }
            sent => match sent? {
                Some(due) => Task { due, error: None, ..task.clone() },
                None => Task { state: TaskState::Done, error: None, ..task.clone() },
            },
        };
        self.update(next);
        Ok(())
    }

    /// Gives the time of the next one, if asks stay open for it.
    fn send_digest(&mut self, key: &DigestKey, spec: Option<&DigestSpec>) -> Step<Option<Timestamp>> {
        let entries = self.get(|s| &s.digest_entries, key, Need::DigestEntries)?;
        let items: HashSet<_> = entries.iter().filter_map(|entry| entry.item).collect();
        self.require(items.into_iter().map(Need::Item))?;
        let next = spec.and_then(|spec| match &spec.closing {
            Closing::Cron(cron) => cron.next_after(self.now),
            Closing::Quiet { .. } => None,
        });
        let (mut asks, mut listed, mut alerts, mut news) = (Vec::new(), HashSet::new(), Vec::new(), Vec::new());
        for entry in entries.iter() {
            let mut stays = false;
            match (&entry.news, entry.item) {
                (News::Ask { number }, Some(item)) => {
                    let is_open = |case: &Case| {
                        case.item.open_ask().is_some_and(|ask| ask.number == *number)
                            && case.item.waiting_for().contains(&key.recipient)
                            && self.is_asked(case, &key.recipient)
                    };
                    if let Some(case) = self.try_open(item)?.filter(|case| is_open(case) && listed.insert(item)) {
                        asks.push(case);
                        stays = next.is_some();
                    }
                }
                (News::Alert(alert), item) => alerts.push((alert, item)),
                _ => news.push(entry),
            }
            if !stays {
                self.plan.claimed_entries.push(entry.id);
            }
        }
        let own_template = spec.map(|spec| spec.template.as_str()).filter(|name| !["digest", "alerts"].contains(name));
        if !asks.is_empty() {
            asks.sort_by_key(Case::id);
            let title = format!("{} for your answer", counted(asks.len(), "item waits", "items wait"));
            self.send_listing(own_template.unwrap_or("listing"), &key.recipient, title, &asks)?;
        }
        self.send_alerts(&key.recipient, &alerts)?;
        self.send_news(key, own_template.unwrap_or("digest"), &news)?;
        Ok(next.filter(|_| !asks.is_empty()))
    }
}
