//! The engine for a program that has its own events, and neither a database nor a mail server.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::database::Database;
use crate::engine::{self, Decision, Missing};
use crate::model::*;
use crate::site::Site;

/// Only one program works off the tasks, so any claim will do.
const CLAIM: i64 = 1;

/// Decides on your inputs and remembers the outcome, for as long as it lives.
///
/// It sends nothing, runs nothing and has no clock: each call is told the time, and gives back the plan.
pub struct Engine {
    site: Site,
    database: Database,
    counters: Counters,
    /// Copies of stored rows, which the methods that return references lend out.
    items: BTreeMap<ItemId, KnownItem>,
    schedules_are_set: bool,
}

/// An item's files and history are read from the database when they are first asked for after a change.
struct KnownItem {
    item: Arc<Item>,
    files: OnceLock<Arc<ItemFiles>>,
    history: OnceLock<Vec<Entry>>,
}

impl Engine {
    pub fn new(site: Site) -> Self {
        let (database, counters) = (Database::new(), Counters::default());
        Self { site, database, counters, items: BTreeMap::new(), schedules_are_set: false }
    }

    /// Decides on an admin's order.
    pub fn order(&mut self, order: Order, now: Timestamp) -> Decision {
        self.decide(&Input::order(order), now)
    }

    /// Decides on any input, and keeps what follows from it.
    pub fn decide(&mut self, input: &Input, now: Timestamp) -> Decision {
        let (mut decision, counters) = self.decide_without_storing(input, now);
        if decision.plan.is_empty() {
            return decision;
        }
        match self.database.commit(&decision.plan, counters) {
            Ok(()) => {
                self.counters = counters;
                self.note(&decision.plan);
            }
            Err(error) => {
                decision.verdict = Verdict::Refused(error.to_string());
                decision.plan = Plan::default();
            }
        }
        decision
    }

    /// What [`Engine::decide`] would decide. Nothing is kept.
    pub fn rehearse(&self, input: &Input, now: Timestamp) -> Decision {
        self.decide_without_storing(input, now).0
    }

    fn decide_without_storing(&self, input: &Input, now: Timestamp) -> (Decision, Counters) {
        let mut snapshot = Snapshot { counters: self.counters, ..Snapshot::default() };
        loop {
            match engine::decide(&self.site, &mut snapshot, input, now) {
                Ok(decision) => return (decision, snapshot.counters),
                Err(Missing(needs)) => {
                    snapshot = self.database.load(needs.clone(), snapshot);
                    engine::parse_needed(&self.site, &mut snapshot, &needs);
                }
            }
        }
    }

    /// Does all that is due and needs no one outside: reminders, expiry, deadlines, schedules, digests, and digest
    /// and script jobs.
    pub fn catch_up(&mut self, now: Timestamp) -> Vec<Decision> {
        let mut decisions = Vec::new();
        if !std::mem::replace(&mut self.schedules_are_set, true) {
            decisions.push(self.decide(&Input::SiteLoaded, now));
        }
        // Something that is due but changes nothing would stay due, so it is tried only once in each call.
        let (mut idle_items, mut idle_tasks) = (HashSet::new(), HashSet::new());
        loop {
            let is_due = |item: &&Arc<Item>| item.wake().is_some_and(|wake| wake.at <= now);
            let items = self.items().filter(is_due).map(|item| item.id).filter(|id| !idle_items.contains(id));
            let tasks = self.database.due_tasks(&[Lane::Engine], now).into_iter().filter(|id| !idle_tasks.contains(id));
            let wakes = items.map(|item| Input::Wake { item, mail_read_until: now });
            let inputs: Vec<_> = wakes.chain(tasks.map(Input::Due)).collect();
            if inputs.is_empty() {
                decisions.retain(|decision| !decision.plan.is_empty());
                return decisions;
            }
            for input in inputs {
                let decision = self.decide(&input, now);
                match input {
                    _ if !decision.plan.is_empty() => decisions.push(decision),
                    Input::Wake { item, .. } => drop(idle_items.insert(item)),
                    Input::Due(task) => drop(idle_tasks.insert(task)),
                    _ => {}
                }
            }
        }
    }

    /// When [`Engine::catch_up`] or [`Engine::due_tasks`] next has something.
    pub fn next_due(&self) -> Option<Timestamp> {
        let wakes = self.items().filter_map(|item| item.wake()).map(|wake| wake.at);
        wakes.chain(self.database.next_task()).min()
    }

    /// What is left to you: letters to send, `exec` and `http` jobs to run, mailboxes to poll. Most urgent first.
    pub fn due_tasks(&self, now: Timestamp) -> Vec<Arc<Task>> {
        self.tasks(&self.database.due_tasks(&[Lane::Mail, Lane::Outside, Lane::Intake], now))
    }

    /// Reports how an attempt at one of [`Engine::due_tasks`] ended. That may raise `done` or `failed`, start the
    /// next job of a chain, or run an `undo`.
    pub fn finish(&mut self, task: TaskId, outcome: Outcome, now: Timestamp) -> Decision {
        let is_free = |task: &&Arc<Task>| task.state == TaskState::Pending && task.lane != Lane::Engine;
        if let Some(free) = self.tasks(&[task]).first().filter(is_free) {
            let claimed = Task { state: TaskState::Running, claim: Some(CLAIM), ..Task::clone(free) };
            let plan = Plan { task_changes: vec![TaskChange::Updated(Arc::new(claimed))], ..Plan::default() };
            self.database.commit(&plan, self.counters).expect("a task that was stored can be stored again");
        }
        self.decide(&Input::Ended { task, claim: CLAIM, outcome }, now)
    }

    pub fn item(&self, id: ItemId) -> Option<&Arc<Item>> {
        self.items.get(&id).map(|known| &known.item).filter(|item| !item.deleted)
    }

    /// Open and closed ones, oldest first.
    pub fn items(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.items.values().map(|known| &known.item).filter(|item| !item.deleted)
    }

    /// The item's current files.
    pub fn files(&self, item: ItemId) -> impl Iterator<Item = &File> {
        let load = || self.load(vec![Need::FilesOf(item)]).item_files.remove(&item).unwrap_or_default();
        let files = self.items.get(&item).map(|known| known.files.get_or_init(load));
        files.into_iter().flat_map(|files| files.iter()).filter(|file| file.is_current())
    }

    /// The item's audit trail, oldest first.
    pub fn history(&self, item: ItemId) -> &[Entry] {
        self.items.get(&item).map_or(&[], |known| known.history.get_or_init(|| self.database.history(item)))
    }

    fn tasks(&self, ids: &[TaskId]) -> Vec<Arc<Task>> {
        let mut found = self.load(ids.iter().copied().map(Need::Task).collect()).tasks;
        ids.iter().filter_map(|id| found.remove(id)?).collect()
    }

    fn load(&self, needs: Vec<Need>) -> Snapshot {
        self.database.load(needs, Snapshot::default())
    }

    /// Brings the copies up to date with a plan that has been stored.
    fn note(&mut self, plan: &Plan) {
        for item in &plan.items {
            let known = KnownItem { item: item.clone(), files: OnceLock::new(), history: OnceLock::new() };
            self.items.insert(item.id, known);
        }
        for id in plan.files.iter().map(|file| file.item).chain(plan.history.iter().map(|entry| entry.item)) {
            if let Some(known) = self.items.get_mut(&id) {
                known.files.take();
                known.history.take();
            }
        }
    }
}
