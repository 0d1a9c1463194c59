//! The engine for a program that has its own events, and neither a database nor a mail server.

use std::collections::HashSet;
use std::sync::Arc;

use super::memory::Memory;
use crate::engine::{self, Decision, Missing};
use crate::model::{Entry, File, Input, Item, ItemId, Lane, Order, Outcome, Task, TaskId, Timestamp};
use crate::site::Site;

/// Only one program works off the tasks, so any claim will do.
const CLAIM: i64 = 1;

/// Decides on your inputs and remembers the outcome, for as long as it lives.
///
/// It sends nothing, runs nothing and has no clock: each call is told the time, and gives back the plan.
pub struct Engine {
    site: Site,
    memory: Memory,
    schedules_are_set: bool,
}

impl Engine {
    pub fn new(site: Site) -> Self {
        Self { site, memory: Memory::default(), schedules_are_set: false }
    }

    /// Decides on an admin's order.
    pub fn order(&mut self, order: Order, now: Timestamp) -> Decision {
        self.decide(&Input::order(order), now)
    }

    /// Decides on any input, and keeps what follows from it.
    pub fn decide(&mut self, input: &Input, now: Timestamp) -> Decision {
        let mut snapshot = self.memory.snapshot();
        let decision = self.decide_on(&mut snapshot, input, now);
        self.memory.commit(&decision.plan, snapshot.counters);
        decision
    }

    /// What [`Engine::decide`] would decide. Nothing is kept.
    pub fn rehearse(&self, input: &Input, now: Timestamp) -> Decision {
        self.decide_on(&mut self.memory.snapshot(), input, now)
    }

    fn decide_on(&self, snapshot: &mut crate::model::Snapshot, input: &Input, now: Timestamp) -> Decision {
        loop {
            match engine::decide(&self.site, snapshot, input, now) {
                Ok(decision) => return decision,
                Err(Missing(needs)) => needs.into_iter().for_each(|need| self.memory.load(need, snapshot)),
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
        // What is due and changes nothing must not come up for ever.
        let (mut idle_items, mut idle_tasks) = (HashSet::new(), HashSet::new());
        loop {
            let is_due = |item: &&Arc<Item>| item.wake().is_some_and(|wake| wake.at <= now);
            let items = self.items().filter(is_due).map(|item| item.id).filter(|id| !idle_items.contains(id));
            let tasks = self.memory.due(&[Lane::Engine], now).into_iter().filter(|task| !idle_tasks.contains(&task.id));
            let wakes = items.map(|item| Input::Wake { item, mail_read_until: now });
            let inputs: Vec<_> = wakes.chain(tasks.map(|task| Input::Due(task.id))).collect();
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
        wakes.chain(self.memory.pending().map(|task| task.due)).min()
    }

    /// What is left to you: letters to send, `exec` and `http` jobs to run, mailboxes to poll. Most urgent first.
    pub fn due_tasks(&self, now: Timestamp) -> Vec<Arc<Task>> {
        self.memory.due(&[Lane::Mail, Lane::Outside, Lane::Intake], now)
    }

    /// Reports how an attempt at one of [`Engine::due_tasks`] ended. That may raise `done` or `failed`, start the
    /// next job of a chain, or run an `undo`.
    pub fn finish(&mut self, task: TaskId, outcome: Outcome, now: Timestamp) -> Decision {
        self.memory.claim(task, CLAIM);
        self.decide(&Input::Ended { task, claim: CLAIM, outcome }, now)
    }

    pub fn item(&self, id: ItemId) -> Option<&Arc<Item>> {
        self.memory.items.get(&id).filter(|item| !item.deleted)
    }

    /// Open and closed ones, oldest first.
    pub fn items(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.memory.items.values().filter(|item| !item.deleted)
    }

    /// The item's current files.
    pub fn files(&self, item: ItemId) -> impl Iterator<Item = &File> {
        self.memory.files_of(item).filter(|file| file.is_current())
    }

    /// The item's audit trail, oldest first.
    pub fn history(&self, item: ItemId) -> &[Entry] {
        self.memory.history.get(&item).map_or(&[], Vec::as_slice)
    }
}
