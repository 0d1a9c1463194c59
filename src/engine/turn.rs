//! The work on one input: reading the snapshot, adding to the plan, and taking both back.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use crate::mail::fields::Typing;
use crate::model::*;
use crate::site::Site;

pub(super) type Step<T = ()> = Result<T, Stop>;

/// Why a step did not go through. Whoever handles it rewinds the turn.
#[derive(Debug)]
pub(super) enum Stop {
    Missing(Vec<Need>),
    /// What was asked for may not be done. The text is for whoever asked.
    Refused(String),
    /// The site is at fault. The text is for admins.
    Failed(Failure),
}

#[derive(Debug)]
pub(super) struct Failure {
    pub message: String,
    pub tried: Vec<Tried>,
    /// A chain fed itself, so all of it is taken back, not only its last step.
    pub runaway: bool,
}

impl Stop {
    pub fn failed(message: impl ToString) -> Self {
        Self::Failed(Failure { message: message.to_string(), tried: Vec::new(), runaway: false })
    }

    pub fn runaway() -> Self {
        let message = "a chain of transitions, moves, jobs or started items was stopped because it feeds itself";
        Self::Failed(Failure { message: message.to_owned(), tried: Vec::new(), runaway: true })
    }

    /// For what a script asked for: there is no person to refuse.
    pub fn into_failure(self) -> Self {
        match self {
            Self::Refused(reason) => Self::failed(reason),
            other => other,
        }
    }
}

pub(super) fn refuse<T>(reason: impl Into<String>) -> Step<T> {
    Err(Stop::Refused(reason.into()))
}

pub(super) fn fail<T>(message: impl ToString) -> Step<T> {
    Err(Stop::failed(message))
}

/// Where the input came from, for the audit trail.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub mail: Option<MailId>,
    pub proof: Option<&'static str>,
    /// An order in nobody's name.
    pub admin: bool,
}

/// A child whose parent has yet to hear how it stands.
pub(super) struct ChildNews {
    pub parent: ItemId,
    pub child: Child,
    pub depth: u32,
}

type Undo = Box<dyn FnOnce(&mut Snapshot)>;

pub(super) struct Turn<'a> {
    pub site: &'a Site,
    pub now: Timestamp,
    pub plan: Plan,
    pub origin: Origin,
    pub cause: Cause,
    /// The queue of follow-up events.
    pub child_news: Vec<ChildNews>,
    /// The errors with which items were marked.
    pub failures: Vec<(ItemId, String)>,
    /// The rules whose actions were begun. Rewinding keeps them, since their `undo` is owed.
    pub begun: Vec<(ItemId, u32)>,
    pub matched: Vec<(Sha256, u32)>,
    snapshot: &'a mut Snapshot,
    undo: Vec<Undo>,
}

#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    plan: PlanMark,
    counters: Counters,
    undo: usize,
    child_news: usize,
    failures: usize,
}

impl<'a> Turn<'a> {
    pub fn new(site: &'a Site, snapshot: &'a mut Snapshot, now: Timestamp) -> Self {
        snapshot.counters.cause += 1;
        Self {
            site,
            // Stored times are whole milliseconds, and an item must read back as it was decided.
            now: Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now),
            plan: Plan::default(),
            origin: Origin::default(),
            cause: Cause(snapshot.counters.cause),
            child_news: Vec::new(),
            failures: Vec::new(),
            begun: Vec::new(),
            matched: Vec::new(),
            snapshot,
            undo: Vec::new(),
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            plan: self.plan.mark(),
            counters: self.snapshot.counters,
            undo: self.undo.len(),
            child_news: self.child_news.len(),
            failures: self.failures.len(),
        }
    }

    pub fn rewind(&mut self, to: Checkpoint) {
        self.plan.rewind(to.plan);
        self.snapshot.counters = to.counters;
        self.child_news.truncate(to.child_news);
        self.failures.truncate(to.failures);
        for undo in self.undo.drain(to.undo..).rev() {
            undo(self.snapshot);
        }
    }

    /// Does all of `work` or, if it stops, none of it.
    pub fn all_or_nothing<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let start = self.checkpoint();
        work(self).inspect_err(|_| self.rewind(start))
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.snapshot
    }

    /// The next id of one kind.
    pub fn next(&mut self, counter: fn(&mut Counters) -> &mut i64) -> i64 {
        let counter = counter(&mut self.snapshot.counters);
        *counter += 1;
        *counter
    }

    /// Changes the snapshot in a way that [`Self::rewind`] takes back.
    pub fn put<K, V>(&mut self, map: fn(&mut Snapshot) -> &mut HashMap<K, V>, key: K, value: V)
    where
        K: Clone + Eq + Hash + 'static,
        V: 'static,
    {
        let old = map(self.snapshot).insert(key.clone(), value);
        self.undo.push(Box::new(move |snapshot| match old {
            Some(old) => drop(map(snapshot).insert(key, old)),
            None => drop(map(snapshot).remove(&key)),
        }));
    }

    /// Like [`Self::put`], for a value that is too large to copy. `change` gives what takes it back.
    pub fn put_in_place<U: FnOnce(&mut Snapshot) + 'static>(&mut self, change: impl FnOnce(&mut Snapshot) -> U) {
        self.undo.push(Box::new(change(self.snapshot)));
    }

    /// Stops unless all of `needs` are loaded; asking for many at once saves a query for each.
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

    pub fn task(&self, id: TaskId) -> Step<Option<Arc<Task>>> {
        self.get(|s| &s.tasks, &id, Need::Task)
    }

    pub fn stored_mail(&self, id: MailId) -> Step<Option<Arc<StoredMail>>> {
        self.get(|s| &s.mails, &id, Need::Mail)
    }

    pub fn delegations(&self) -> Step<Arc<HashMap<Address, Delegation>>> {
        self.snapshot.delegations.clone().ok_or_else(|| Stop::Missing(vec![Need::Delegations]))
    }

    /// Stores a delegation, and forgets those that are over.
    pub fn put_delegation(&mut self, delegation: Delegation) -> Step {
        let old = self.delegations()?;
        let mut new = HashMap::clone(&old);
        let ended = new.extract_if(|_, delegation| delegation.until <= self.now);
        self.plan.ended_delegations.extend(ended.map(|(person, _)| person));
        new.insert(delegation.person.clone(), delegation.clone());
        self.plan.delegations.push(delegation);
        self.snapshot.delegations = Some(Arc::new(new));
        self.undo.push(Box::new(|snapshot| snapshot.delegations = Some(old)));
        Ok(())
    }

    /// A task that is due now, to be adjusted and then queued.
    pub fn new_task(&mut self, lane: Lane, name: &str, work: Work) -> Task {
        Task {
            id: TaskId(self.next(|c| &mut c.task)),
            lane,
            name: name.to_owned(),
            key: None,
            state: TaskState::Pending,
            priority: 100,
            created: self.now,
            due: self.now,
            attempts: 0,
            claim: None,
            item: None,
            cause: None,
            next: None,
            error: None,
            result: None,
            work,
        }
    }

    pub fn queue(&mut self, task: Task) {
        if let Some(key) = &task.key {
            self.put(|s| &mut s.keyed_tasks, key.clone(), Some(task.id));
        }
        self.plan.tasks.push(Arc::new(task));
    }

    /// Stores a changed task. Its claim ends with that.
    pub fn update(&mut self, mut task: Task) {
        task.claim = None;
        if let Some(key) = task.key.as_ref().filter(|_| task.state.is_finished()) {
            self.put(|s| &mut s.keyed_tasks, key.clone(), None);
        }
        let task = Arc::new(task);
        self.put(|s| &mut s.tasks, task.id, Some(task.clone()));
        self.plan.task_changes.push(TaskChange::Updated(task));
    }

    pub fn after(&self, period: Period) -> Timestamp {
        self.site.calendar.after(self.now, period)
    }

    pub fn typing(&self) -> Typing<'a> {
        Typing { locale: self.site.locale, today: self.site.calendar.date(self.now), directory: &self.site.directory }
    }
}
