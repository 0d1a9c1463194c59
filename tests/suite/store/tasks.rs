//! Claims, leases, rates, pauses and clocks.

use std::sync::Arc;
use std::time::Duration;

use routeslip::model::*;
use routeslip::store::{Holder, Pause, SourceUpdate, Store, StoreError, Wanted};

use super::samples::*;
use super::{LEASE, Place, commit, load, shared};

on_both!(
    claims_go_by_priority_then_time_and_leave_what_is_not_due,
    a_claim_stops_at_its_bytes,
    new_letters_are_claimed_in_order_as_they_are_written_and_the_rest_wait,
    no_new_letter_is_claimed_that_is_withdrawn_erased_or_paused,
    the_claim_on_a_new_letter_lapses_and_is_handed_back_like_any_other,
    concurrency_holds_across_nodes,
    a_lapsed_lease_is_taken_over_and_its_holder_can_end_nothing,
    renewing_keeps_a_lease_and_releasing_frees_it,
    rates_hold_across_nodes_in_every_window,
    pauses_hold_back_what_they_name,
    one_unfinished_task_has_a_key,
    changes_to_a_task_apply_in_order,
    expiries_wait_for_the_mailboxes,
    a_source_has_one_holder_and_a_stale_one_commits_nothing,
);

async fn queue(place: &Place, tasks: impl IntoIterator<Item = Task>) -> Store {
    let store = place.open().await;
    commit(&store, plan_of(tasks)).await;
    store
}

async fn claim(store: &Store, holder: Holder, wanted: &Wanted) -> Vec<i64> {
    store.claim(holder, wanted).await.unwrap().tasks.iter().map(|task| task.id.0).collect()
}

/// Commits the plan, and gives the letters that were claimed with it.
async fn claim_new(store: &Store, mut plan: Plan, holder: Holder, wanted: &Wanted) -> Vec<i64> {
    let mut tx = store.begin().await.unwrap();
    let counters = Counters { task: plan.tasks.last().unwrap().id.0, ..tx.counters() };
    let claimed = tx.claim_new_letters(&mut plan, holder, wanted).await.unwrap();
    tx.commit(&plan, &counters, &[]).await.unwrap();
    for letter in &claimed {
        assert_eq!(*stored(store, letter.id.0).await, *letter);
        assert_eq!((letter.state, letter.claim), (TaskState::Running, Some(holder.id)));
    }
    claimed.iter().map(|task| task.id.0).collect()
}

fn plan_of(tasks: impl IntoIterator<Item = Task>) -> Plan {
    Plan { tasks: shared(tasks), ..Plan::default() }
}

async fn change(store: &Store, task_changes: Vec<TaskChange>) {
    commit(store, Plan { task_changes, ..Plan::default() }).await;
}

async fn stored(store: &Store, id: i64) -> Arc<Task> {
    load(store, [Need::Task(TaskId(id))]).await.tasks[&TaskId(id)].clone().unwrap()
}

fn letters(count: i64) -> impl Iterator<Item = Task> {
    (1..=count).map(|id| letter(id, "ann", None, "Hello"))
}

/// Waits until a lease of no length has passed on the database's clock.
async fn until_lapsed(store: &Store, lane: Lane) {
    while store.agenda(0).await.unwrap().due(lane).is_none() {
        tokio::task::yield_now().await;
    }
}

async fn claims_go_by_priority_then_time_and_leave_what_is_not_due(place: Place) {
    let timed = |id, name, priority, due| Task { priority, due: at(due), ..job(id, name) };
    let tasks = [
        timed(1, "a", 9, 1),
        timed(2, "b", 5, 3),
        timed(3, "a", 5, 4),
        timed(4, "c", 5, 2),
        timed(5, "a", 1, 99),
        Task { state: TaskState::Waiting, ..timed(6, "a", 1, 0) },
        Task { lane: Lane::Engine, ..timed(7, "a", 1, 5) },
    ];
    let (store, holder) = (queue(&place, tasks).await, Holder::new(LEASE));
    assert_eq!(claim(&store, holder, &Wanted::new(Lane::Outside, at(10), 2)).await, [4, 2]);
    assert_eq!(claim(&store, holder, &Wanted::new(Lane::Outside, at(10), 9)).await, [3, 1]);
    let agenda = store.agenda(holder.id).await.unwrap();
    assert_eq!(
        [Lane::Outside, Lane::Engine, Lane::Mail].map(|lane| agenda.due(lane)),
        [Some(at(99)), Some(at(5)), None]
    );
    assert_eq!(store.due_tasks(at(4), 9).await.unwrap(), []);
    assert_eq!(store.due_tasks(at(5), 9).await.unwrap(), [TaskId(7)]);
}

async fn a_claim_stops_at_its_bytes(place: Place) {
    let store = queue(&place, letters(5)).await;
    let wanted = Wanted { bytes: 20, ..Wanted::new(Lane::Mail, at(0), 9) };
    assert_eq!(claim(&store, Holder::new(LEASE), &wanted).await, [1, 2]);
}

async fn new_letters_are_claimed_in_order_as_they_are_written_and_the_rest_wait(place: Place) {
    let (store, holder) = (place.open().await, Holder::new(LEASE));
    let timed = |id, priority, due| Task { priority, due: at(due), ..letter(id, "ann", None, "Hello") };
    let tasks = [timed(1, 100, 0), timed(2, 10, 5), job(3, "plot"), timed(4, 10, 1), timed(5, 1, 99)];
    assert_eq!(claim_new(&store, plan_of(tasks), holder, &Wanted::new(Lane::Mail, at(9), 2)).await, [4, 2]);
    assert_eq!(claim(&store, Holder::new(LEASE), &Wanted::new(Lane::Mail, at(99), 9)).await, [5, 1]);

    // Each has 17 bytes.
    let small = Wanted { bytes: 20, ..Wanted::new(Lane::Mail, at(0), 99) };
    assert_eq!(claim_new(&store, plan_of(letters(20).skip(5)), holder, &small).await, [6, 7]);
}

async fn no_new_letter_is_claimed_that_is_withdrawn_erased_or_paused(place: Place) {
    let (store, holder, all) = (place.open().await, Holder::new(LEASE), Wanted::new(Lane::Mail, at(0), 9));
    let withdrawn = Plan { task_changes: vec![TaskChange::Withdrawn(TaskId(1))], ..plan_of(letters(2)) };
    assert_eq!(claim_new(&store, withdrawn, holder, &all).await, [2]);
    assert_eq!(stored(&store, 1).await.state, TaskState::Cancelled);

    let items = shared([Item { deleted: true, ..item(1, "sam", &[]) }]);
    let erased = Plan { items, erased: vec![ItemId(1)], ..plan_of([letter(3, "ann", Some(1), "Secret")]) };
    assert!(claim_new(&store, erased, holder, &all).await.is_empty());

    for (id, pause, claimed) in [(4, Pause::Sending, 0), (5, Pause::Site, 0), (6, Pause::Jobs, 1)] {
        store.pause(&pause, None, "").await.unwrap();
        let plan = plan_of([letter(id, "ann", None, "Hello")]);
        assert_eq!(claim_new(&store, plan, holder, &all).await.len(), claimed, "{pause:?}");
        store.resume(&pause).await.unwrap();
    }
}

async fn the_claim_on_a_new_letter_lapses_and_is_handed_back_like_any_other(place: Place) {
    let (store, all) = (place.open().await, Wanted::new(Lane::Mail, at(0), 9));
    let (frozen, awake) = (Holder::new(Duration::ZERO), Holder::new(LEASE));
    assert_eq!(claim_new(&store, plan_of(letters(1)), frozen, &all).await, [1]);
    until_lapsed(&store, Lane::Mail).await;
    assert_eq!(claim(&store, awake, &all).await, [1]);

    assert_eq!(claim_new(&store, plan_of(letters(3).skip(1)), awake, &all).await, [2, 3]);
    store.release_except(awake.id, || vec![TaskId(1), TaskId(3)]).await.unwrap();
    assert_eq!(claim(&store, Holder::new(LEASE), &all).await, [2]);
}

async fn concurrency_holds_across_nodes(place: Place) {
    let tasks = (1..=6).map(|id| Task { priority: id as i32, ..job(id, if id < 6 { "plot" } else { "other" }) });
    let (one, other) = (queue(&place, tasks).await, place.open().await);
    let wanted =
        |limit| Wanted { concurrency: [("plot".into(), 3)].into(), ..Wanted::new(Lane::Outside, at(0), limit) };
    assert_eq!(claim(&one, Holder::new(LEASE), &wanted(1)).await, [1]);
    assert_eq!(claim(&other, Holder::new(LEASE), &wanted(9)).await, [2, 3, 6]);
}

async fn a_lapsed_lease_is_taken_over_and_its_holder_can_end_nothing(place: Place) {
    let (store, wanted) = (queue(&place, letters(1)).await, Wanted::new(Lane::Mail, at(0), 9));
    let (frozen, awake) = (Holder::new(Duration::ZERO), Holder::new(LEASE));
    assert_eq!(claim(&store, frozen, &wanted).await, [1]);
    until_lapsed(&store, Lane::Mail).await;
    assert!(claim(&store, frozen, &wanted).await.is_empty());
    assert_eq!(claim(&store, awake, &wanted).await, [1]);
    for (holder, state, attempts) in
        [(frozen, TaskState::Running, 0), (awake, TaskState::Done, 1), (awake, TaskState::Done, 1)]
    {
        change(
            &store,
            vec![TaskChange::Sent { id: TaskId(1), claim: holder.id, reply: "250".into(), at: Timestamp::UNIX_EPOCH }],
        )
        .await;
        let task = stored(&store, 1).await;
        assert_eq!((task.state, task.attempts), (state, attempts));
    }
}

async fn renewing_keeps_a_lease_and_releasing_frees_it(place: Place) {
    let (store, wanted) = (queue(&place, letters(1)).await, Wanted::new(Lane::Mail, at(0), 9));
    let (first, second) = (Holder::new(Duration::ZERO), Holder::new(LEASE));
    claim(&store, first, &wanted).await;
    store.take_source("main", first).await.unwrap().unwrap();
    until_lapsed(&store, Lane::Mail).await;
    store.renew(Holder { lease: LEASE, ..first }).await.unwrap();
    assert!(claim(&store, second, &wanted).await.is_empty());
    assert_eq!(store.take_source("main", second).await.unwrap(), None);
    store.release(first.id).await.unwrap();
    assert_eq!(store.claim(second, &wanted).await.unwrap().tasks[0].attempts, 0);
    assert!(store.take_source("main", second).await.unwrap().is_some());
}

async fn rates_hold_across_nodes_in_every_window(place: Place) {
    let nodes = [queue(&place, letters(9)).await, place.open().await];
    let rates = vec![(2, Duration::from_secs(60)), (3, Duration::from_secs(3600))];
    let mut seen = Vec::new();
    for (turn, now) in [0, 59, 60, 200, 3600].into_iter().enumerate() {
        let wanted = Wanted { rates: rates.clone(), ..Wanted::new(Lane::Mail, at(now), 9) };
        let claimed = nodes[turn % 2].claim(Holder::new(LEASE), &wanted).await.unwrap();
        seen.push((claimed.tasks.len(), claimed.rate_until.unwrap()));
    }
    assert_eq!(seen, [(2, at(60)), (0, at(60)), (1, at(3600)), (0, at(3600)), (2, at(3660))]);
}

async fn pauses_hold_back_what_they_name(place: Place) {
    let store = queue(&place, [job(1, "plot"), job(2, "pay"), letter(3, "ann", None, "")]).await;
    let waiting = async || {
        let queues = store.agenda(0).await.unwrap().queues;
        queues.into_iter().map(|queue| format!("{} {}", queue.name, queue.due.as_second() % 100)).collect::<Vec<_>>()
    };
    store.pause(&Pause::Job("plot".into()), None, "").await.unwrap();
    store.pause(&Pause::Sending, Some(at(30)), "quota").await.unwrap();
    assert_eq!(waiting().await, ["pay 0", "request 30"]);
    store.pause(&Pause::Jobs, None, "").await.unwrap();
    assert!(claim(&store, Holder::new(LEASE), &Wanted::new(Lane::Outside, at(0), 9)).await.is_empty());
    assert!(claim(&store, Holder::new(LEASE), &Wanted::new(Lane::Mail, at(29), 9)).await.is_empty());
    store.pause(&Pause::Site, None, "restored").await.unwrap();
    assert!(waiting().await.is_empty());
    assert!(store.resume(&Pause::Site).await.unwrap() && store.resume(&Pause::Jobs).await.unwrap());
    assert_eq!(waiting().await, ["pay 0", "plot 0", "request 30"]);
}

async fn one_unfinished_task_has_a_key(place: Place) {
    let keyed = |id| Task { key: Some("schedule:x".into()), ..job(id, "x") };
    let store = queue(&place, [keyed(1), keyed(2)]).await;
    let done = |id| TaskChange::Updated(Arc::new(Task { state: TaskState::Done, ..keyed(id) }));
    commit(
        &store,
        Plan { tasks: shared([keyed(3), keyed(4)]), task_changes: vec![done(1), done(3)], ..Plan::default() },
    )
    .await;
    let found = load(&store, [Need::KeyedTask("schedule:x".into()), Need::Task(TaskId(2))]).await;
    assert_eq!((found.keyed_tasks["schedule:x"], &found.tasks[&TaskId(2)]), (Some(TaskId(4)), &None));
}

async fn changes_to_a_task_apply_in_order(place: Place) {
    let store = queue(&place, letters(3)).await;
    claim(&store, Holder::new(LEASE), &Wanted::new(Lane::Mail, at(0), 1)).await;
    let again = |id| Task { attempts: 1, error: Some("451".into()), ..letter(id, "ann", None, "Hello") };
    let (update, withdraw) = (|id| TaskChange::Updated(Arc::new(again(id))), |id| TaskChange::Withdrawn(TaskId(id)));
    change(&store, vec![withdraw(1), update(2), withdraw(2), withdraw(3), update(3)]).await;
    assert_eq!(stored(&store, 1).await.state, TaskState::Running);
    assert_eq!(*stored(&store, 2).await, Task { state: TaskState::Cancelled, ..again(2) });
    assert_eq!(*stored(&store, 3).await, again(3));
}

async fn expiries_wait_for_the_mailboxes(place: Place) {
    let store = place.open().await;
    let mut reminded = item(1, "sam", &["ann"]);
    reminded.progress.ask.as_mut().unwrap().remind_at = Some(at(20));
    let items = shared([reminded, Item { deadline: Some(at(10)), auto_due: true, ..item(2, "sam", &[]) }]);
    commit(&store, Plan { items, ..Plan::default() }).await;
    let agenda = store.agenda(0).await.unwrap();
    assert_eq!((agenda.wake, agenda.wake_after_mail), (Some(at(20)), Some(at(10))));
    assert_eq!(store.due_wakes(at(30), at(9), 9).await.unwrap(), [ItemId(1)]);
    assert_eq!(store.due_wakes(at(30), at(10), 9).await.unwrap(), [ItemId(2), ItemId(1)]);
    assert_eq!(store.auto_due(&["purchases".into()], ItemId(0), 9).await.unwrap(), [ItemId(2)]);
    assert_eq!(store.auto_due(&["other".into()], ItemId(0), 9).await.unwrap(), []);
}

async fn a_source_has_one_holder_and_a_stale_one_commits_nothing(place: Place) {
    let store = place.open().await;
    let (frozen, awake) = (Holder::new(Duration::ZERO), Holder::new(LEASE));
    let moved = |holder: Holder, cursor: &str| SourceUpdate {
        mailbox: "main".into(),
        holder_id: holder.id,
        cursor: Some(cursor.into()),
        ..SourceUpdate::default()
    };
    store.take_source("main", frozen).await.unwrap().unwrap();
    store.save_source(&SourceUpdate { state: Some(Some("1..9".into())), ..moved(frozen, "1") }).await.unwrap();
    let taken = loop {
        if let Some(source) = store.take_source("main", awake).await.unwrap() {
            break source;
        }
    };
    assert_eq!((taken.cursor.as_deref(), taken.state.as_deref()), (Some("1"), Some("1..9")));

    let (plan, counters) = (Plan { items: shared([item(1, "sam", &[])]), ..Plan::default() }, Counters::default());
    let stale = store.begin().await.unwrap().commit(&plan, &counters, &[moved(frozen, "2")]).await;
    assert!(matches!(stale, Err(StoreError::Stale)));
    assert_eq!(store.overview().await.unwrap().open_items, 0);
    let update = SourceUpdate { state: Some(None), ..moved(awake, "3") };
    store.begin().await.unwrap().commit(&plan, &counters, &[update]).await.unwrap();
    let source = store.sources().await.unwrap().remove(0);
    assert_eq!((source.cursor.as_deref(), source.state, source.holder), (Some("3"), None, Some(awake.id)));
}
