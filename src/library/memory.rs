//! The store's part in the one road, in memory: it answers the engine's needs and takes its plans.
//!
//! It keeps no file's bytes, since no decision reads them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::model::*;

#[derive(Default)]
pub struct Memory {
    counters: Counters,
    pub items: BTreeMap<ItemId, Arc<Item>>,
    pub history: HashMap<ItemId, Vec<Entry>>,
    files: HashMap<FileId, File>,
    item_files: HashMap<ItemId, BTreeSet<FileId>>,
    versions: HashMap<String, u32>,
    tokens: HashMap<TokenId, Arc<Grant>>,
    mails: BTreeMap<MailId, Arc<StoredMail>>,
    tasks: HashMap<TaskId, Arc<Task>>,
    unfinished: BTreeSet<TaskId>,
    keyed_tasks: HashMap<String, TaskId>,
    entries: BTreeMap<EntryId, DigestEntry>,
    definitions: HashMap<Sha256, Arc<Definition>>,
    tallies: HashMap<String, Tally>,
    delegations: Arc<HashMap<Address, Delegation>>,
}

impl Memory {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { counters: self.counters, ..Snapshot::default() }
    }

    pub fn load(&self, need: Need, into: &mut Snapshot) {
        /// Files `value` under `key` in the snapshot's map.
        macro_rules! put {
            ($map:ident[$key:ident] = $value:expr) => {{
                let value = $value;
                into.$map.entry($key).or_insert(value);
            }};
        }
        let open_items = |wanted: &dyn Fn(&Item) -> bool| {
            self.items.values().filter(|item| item.open && wanted(item)).map(|item| item.id).collect::<Vec<_>>()
        };
        match need {
            Need::Item(id) => put!(items[id] = self.items.get(&id).cloned()),
            Need::FilesOf(id) => put!(item_files[id] = Arc::new(self.files_of(id).cloned().collect())),
            Need::File(id) => put!(files[id] = self.files.get(&id).map(|file| Arc::new(self.status_of(file)))),
            Need::Version(family) => put!(versions[family] = self.versions.get(&family).copied().unwrap_or(0)),
            Need::Token(id) => put!(tokens[id] = self.tokens.get(&id).cloned()),
            Need::Seen(key) => {
                put!(
                    seen[key] =
                        self.mails.values().map(|mail| &mail.seen).filter(|seen| seen.key == key).cloned().collect()
                );
            }
            Need::Mail(id) => put!(mails[id] = self.mails.get(&id).cloned()),
            Need::Task(id) => put!(tasks[id] = self.tasks.get(&id).cloned()),
            Need::KeyedTask(key) => put!(keyed_tasks[key] = self.keyed_tasks.get(&key).copied()),
            Need::Definition(hash) => put!(definitions[hash] = self.definitions.get(&hash).cloned()),
            Need::Tally(key) => put!(tallies[key] = self.tallies.get(&key).copied()),
            Need::Delegations => into.delegations = into.delegations.take().or(Some(self.delegations.clone())),
            Need::DigestSummary(key) => put!(digest_summaries[key] = self.summary_of(&key)),
            Need::DigestEntries(key) => put!(digest_entries[key] = Arc::new(self.entries_of(&key).cloned().collect())),
            Need::WaitingFor(person) => {
                put!(waiting[person] = open_items(&|item| item.waiting_for().contains(&person)).into())
            }
            Need::OpenIn(folder) => {
                let mut ids = open_items(&|item| item.folder == folder);
                ids.truncate(LISTED_AT_MOST + 1);
                put!(open_in[folder] = ids.into());
            }
            Need::Overview => into.overview = Some(Arc::new(self.overview())),
        }
    }

    pub fn commit(&mut self, plan: &Plan, counters: Counters) {
        self.counters = counters;
        // Before the rest, since what the plan itself queues for these items goes ahead.
        plan.erased.iter().for_each(|item| self.erase_work_of(*item));
        self.items.extend(plan.items.iter().map(|item| (item.id, item.clone())));
        self.mails.extend(plan.mails.iter().map(|mail| (mail.id, mail.clone())));
        self.tokens.extend(plan.tokens.iter().map(|grant| (grant.token.id, grant.clone())));
        self.definitions.extend(plan.definitions.iter().map(|definition| (definition.hash, definition.clone())));
        self.tallies.extend(plan.tallies.iter().cloned());
        self.entries.extend(plan.digest_entries.iter().map(|entry| (entry.id, entry.clone())));
        for id in &plan.claimed_entries {
            self.entries.remove(id);
        }
        for entry in &plan.history {
            self.history.entry(entry.item).or_default().push(entry.clone());
        }
        for file in &plan.files {
            self.item_files.entry(file.item).or_default().insert(file.id);
            if let Some(family) = &file.family {
                let version = self.versions.entry(family.clone()).or_default();
                *version = file.version.max(*version);
            }
            self.files.insert(file.id, file.clone());
        }
        let delegations = Arc::make_mut(&mut self.delegations);
        delegations.retain(|person, _| !plan.ended_delegations.contains(person));
        delegations.extend(plan.delegations.iter().map(|delegation| (delegation.person.clone(), delegation.clone())));
        self.commit_tasks(plan);
        for item in &plan.erased {
            self.history.get_mut(item).into_iter().flatten().for_each(|entry| entry.content = None);
            self.item_files.remove(item).into_iter().flatten().for_each(|file| drop(self.files.remove(&file)));
            self.mails.retain(|_, mail| mail.seen.item != Some(*item));
        }
    }

    fn commit_tasks(&mut self, plan: &Plan) {
        plan.tasks.iter().filter(|task| task.key.is_none()).for_each(|task| self.put_task(task.clone()));
        for change in &plan.task_changes {
            match change {
                TaskChange::Updated(task) => self.put_task(task.clone()),
                TaskChange::Sent { id, .. } => self.change_task(*id, |task| task.state = TaskState::Done),
                TaskChange::Withdrawn(id) => self.change_task(*id, |task| task.state = TaskState::Cancelled),
            }
        }
        for task in &plan.tasks {
            if task.key.as_ref().is_some_and(|key| !self.keyed_tasks.contains_key(key)) {
                self.put_task(task.clone());
            }
        }
    }

    fn put_task(&mut self, task: Arc<Task>) {
        if !task.state.is_finished() {
            self.unfinished.insert(task.id);
            self.keyed_tasks.extend(task.key.clone().map(|key| (key, task.id)));
        } else if self.unfinished.remove(&task.id)
            && let Some(key) = &task.key
        {
            self.keyed_tasks.remove(key);
        }
        self.tasks.insert(task.id, task);
    }

    /// Leaves a finished task as it is.
    fn change_task(&mut self, id: TaskId, change: impl FnOnce(&mut Task)) {
        if let Some(mut task) = self.tasks.get(&id).filter(|task| !task.state.is_finished()).cloned() {
            change(Arc::make_mut(&mut task));
            self.put_task(task);
        }
    }

    pub fn claim(&mut self, id: TaskId, claim: i64) {
        self.change_task(id, |task| {
            if task.state == TaskState::Pending && task.lane != Lane::Engine {
                (task.state, task.claim) = (TaskState::Running, Some(claim));
            }
        });
    }

    fn erase_work_of(&mut self, item: ItemId) {
        self.entries.retain(|_, entry| entry.item != Some(item));
        let tasks: Vec<_> = self.tasks.values().filter(|task| task.item == Some(item)).cloned().collect();
        for task in tasks {
            let state = if task.state.is_finished() { task.state } else { TaskState::Cancelled };
            self.put_task(Arc::new(Task {
                state,
                work: Work::Erased,
                error: None,
                result: None,
                ..Task::clone(&task)
            }));
        }
    }

    fn unfinished(&self) -> impl Iterator<Item = &Arc<Task>> {
        self.unfinished.iter().filter_map(|id| self.tasks.get(id))
    }

    pub fn pending(&self) -> impl Iterator<Item = &Arc<Task>> {
        self.unfinished().filter(|task| task.state == TaskState::Pending)
    }

    pub fn due(&self, lanes: &[Lane], now: Timestamp) -> Vec<Arc<Task>> {
        let mut due: Vec<_> =
            self.pending().filter(|task| task.due <= now && lanes.contains(&task.lane)).cloned().collect();
        due.sort_by_key(|task| (task.priority, task.due, task.id));
        due
    }

    pub fn files_of(&self, item: ItemId) -> impl Iterator<Item = &File> {
        self.item_files.get(&item).into_iter().flatten().filter_map(|id| self.files.get(id))
    }

    fn status_of(&self, file: &File) -> FileStatus {
        let newest = file.family.as_ref().and_then(|family| self.versions.get(family));
        FileStatus { latest: !file.replaced && newest.is_none_or(|newest| *newest <= file.version), file: file.clone() }
    }

    fn entries_of(&self, key: &DigestKey) -> impl Iterator<Item = &DigestEntry> {
        self.entries.values().filter(move |entry| entry.key == *key)
    }

    fn summary_of(&self, key: &DigestKey) -> Option<DigestSummary> {
        let causes: BTreeSet<_> = self.entries_of(key).filter_map(|entry| entry.cause).collect();
        let is_pending = |task: &Arc<Task>| task.cause.is_some_and(|cause| causes.contains(&cause));
        Some(DigestSummary {
            first: self.entries_of(key).map(|entry| entry.at).min()?,
            last: self.entries_of(key).map(|entry| entry.at).max()?,
            jobs_pending: self.unfinished().filter(|task| matches!(task.work, Work::Job(_))).any(is_pending),
        })
    }

    fn overview(&self) -> Overview {
        let items = |test: fn(&Item) -> bool| self.items.values().filter(|item| test(item)).count() as u64;
        let tasks = |test: &dyn Fn(&Task) -> bool| self.tasks.values().filter(|task| test(task)).count() as u64;
        let is_job = |task: &Task| matches!(task.work, Work::Job(_));
        let held = self.mails.values().rev().filter_map(|mail| {
            let Fate::Held { reason, .. } = &mail.fate else { return None };
            let (from, subject, reason) = (mail.from.clone(), mail.subject.clone(), reason.clone());
            Some(HeldLine { id: mail.id, at: mail.at, from, subject, reason })
        });
        Overview {
            open_items: items(|item| item.open),
            items_in_error: items(|item| item.error.is_some()),
            held: held.clone().count() as u64,
            outbox_pending: tasks(&|task| task.lane == Lane::Mail && !task.state.is_finished()),
            jobs_pending: tasks(&|task| is_job(task) && !task.state.is_finished()),
            jobs_failed: tasks(&|task| is_job(task) && task.state == TaskState::Failed),
            mailboxes: Vec::new(),
            held_mail: held.take(LISTED_AT_MOST).collect(),
        }
    }
}
