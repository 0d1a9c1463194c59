//! What is committed is what is loaded.

use std::sync::Arc;

use base64::Engine;
use routeslip::model::*;
use routeslip::store::StoreError;
use routeslip::store::views::Items;

use super::samples::*;
use super::{Place, commit, load, shared};

on_both!(
    every_row_comes_back_as_it_was_written,
    what_is_not_there_is_known_not_to_be,
    loading_replaces_nothing,
    a_changed_item_no_longer_waits_for_who_answered,
    a_refused_plan_leaves_nothing,
    a_nul_is_dropped_from_text_and_kept_in_json_and_bytes,
    versions_are_counted_across_a_family,
    a_blob_goes_with_its_last_file,
    a_file_is_stored_once_and_its_mail_comes_back_whole,
    a_digest_knows_of_unfinished_jobs_of_its_causes,
    a_plan_of_any_size_is_written_whole,
    a_search_finds_an_item_by_what_it_says_now,
    empty_text_and_bytes_stay_empty_among_many_rows,
    writers_take_turns,
    a_mail_is_known_again_however_many_came_after_it,
);

/// A row for every table.
pub fn one_of_each() -> Plan {
    let mut first = item(1, "sam", &["ann", "bob"]);
    let history = vec![entry(&mut first, "create", Some("sam"), ""), entry(&mut first, "answer", Some("cy"), "Größe")];
    (first.deadline, first.error) = (Some("9000-01-01T00:00:00Z".parse().unwrap()), Some("it broke".into()));
    let held = Fate::Held {
        why: Hold::Admin,
        reason: "no folder".into(),
        message: Some(message::Holding::NoFolder { to: None }.into()),
    };
    let (file, blob) = file(1, 1, &"large ".repeat(1_000_000));
    let keyed = Task { key: Some("k".into()), result: Some(Json::Null), next: Some(TaskId(1)), ..job(2, "plot") };
    Plan {
        items: shared([first]),
        history,
        mails: shared([mail(1, "sam", Some(1), "Hello"), StoredMail { fate: held, ..mail(2, "eve", None, "Hi") }]),
        blobs: vec![blob],
        files: vec![file],
        tokens: shared([grant(1, "ann")]),
        tasks: shared([letter(1, "ann", Some(1), "Please approve"), keyed]),
        digest_entries: vec![digest_entry(1, "ann", Some(1), "news")],
        definitions: shared([Definition::new("purchase".into(), "# toml".into(), None, false)]),
        delegations: vec![Delegation {
            person: address("ann"),
            delegate: Some(address("bob")),
            from: at(0),
            until: at(9),
        }],
        tallies: vec![("told".into(), Tally { since: at(0), count: 3 })],
        ..Plan::default()
    }
}

pub async fn assert_holds(store: &routeslip::store::Store, plan: &Plan) {
    let (hash, key, seen) = (plan.definitions[0].hash, &plan.digest_entries[0].key, &plan.mails[0].seen);
    let needs = [
        Need::Item(ItemId(1)),
        Need::FilesOf(ItemId(1)),
        Need::Token(TokenId(1)),
        Need::Seen(seen.key),
        Need::Mail(MailId(2)),
        Need::Task(TaskId(1)),
        Need::Task(TaskId(2)),
        Need::KeyedTask("k".into()),
        Need::Definition(hash),
        Need::Tally("told".into()),
        Need::Delegations,
        Need::DigestEntries(key.clone()),
        Need::WaitingFor(address("bob")),
        Need::OpenIn("purchases".into()),
        Need::Overview,
    ];
    let found = load(store, needs).await;
    assert_eq!(found.items[&ItemId(1)].as_ref(), Some(&plan.items[0]));
    assert_eq!(store.history(ItemId(1)).await.unwrap(), plan.history);
    assert_eq!(found.item_files[&ItemId(1)][..], plan.files);
    assert!(store.blobs(&[plan.blobs[0].sha256]).await.unwrap()[&plan.blobs[0].sha256] == plan.blobs[0].content);
    assert_eq!(found.tokens[&TokenId(1)].as_ref(), Some(&plan.tokens[0]));
    assert_eq!(found.seen[&seen.key], std::slice::from_ref(seen));
    assert_eq!(found.mails[&MailId(2)].as_ref(), Some(&plan.mails[1]));
    assert!(plan.tasks.iter().all(|task| found.tasks[&task.id].as_ref() == Some(task)));
    assert_eq!(found.keyed_tasks["k"], Some(TaskId(2)));
    assert_eq!(found.definitions[&hash].as_ref(), Some(&plan.definitions[0]));
    assert_eq!(found.tallies["told"], Some(plan.tallies[0].1));
    assert_eq!(found.delegations.unwrap()[&address("ann")], plan.delegations[0]);
    assert_eq!(*found.digest_entries[key], plan.digest_entries);
    assert_eq!(*found.waiting[&address("bob")], [ItemId(1)]);
    assert_eq!(*found.open_in["purchases"], [ItemId(1)]);
    let all = found.overview.unwrap();
    let counts = [all.open_items, all.items_in_error, all.held, all.outbox_pending, all.jobs_pending, all.jobs_failed];
    assert_eq!((counts, all.held_mail[0].reason.as_str()), ([1, 1, 1, 1, 1, 0], "no folder"));
}

async fn every_row_comes_back_as_it_was_written(place: Place) {
    let plan = one_of_each();
    commit(&place.open().await, plan.clone()).await;
    assert_holds(&place.open().await, &plan).await;
}

async fn what_is_not_there_is_known_not_to_be(place: Place) {
    let key = digest_entry(1, "ann", None, "").key;
    let needs = [Need::Item(ItemId(7)), Need::Seen(7), Need::Version("a/b".into()), Need::DigestSummary(key.clone())];
    let found = load(&place.open().await, needs).await;
    assert_eq!((&found.items[&ItemId(7)], found.seen[&7].len()), (&None, 0));
    assert_eq!((found.versions["a/b"], found.digest_summaries[&key]), (0, None));
}

async fn loading_replaces_nothing(place: Place) {
    let store = place.open().await;
    commit(&store, Plan { items: shared([item(1, "sam", &[])]), ..Plan::default() }).await;
    let mut snapshot = Snapshot::default();
    snapshot.items.insert(ItemId(1), None);
    store.begin().await.unwrap().load(&[Need::Item(ItemId(1))], &mut snapshot).await.unwrap();
    assert_eq!(snapshot.items[&ItemId(1)], None);
}

async fn a_changed_item_no_longer_waits_for_who_answered(place: Place) {
    let store = place.open().await;
    let items = shared([item(1, "sam", &["ann", "bob"]), item(2, "sam", &["ann"])]);
    commit(&store, Plan { items, ..Plan::default() }).await;
    let last = Item { text: "Changed".into(), ..item(1, "sam", &["bob", "cy"]) };
    commit(&store, Plan { items: shared([item(1, "sam", &["dee"]), last.clone()]), ..Plan::default() }).await;

    let people = ["ann", "bob", "cy", "dee"].map(address);
    let found = load(&store, people.clone().map(Need::WaitingFor).into_iter().chain([Need::Item(last.id)])).await;
    let waiting = people.map(|person| found.waiting[&person].to_vec());
    assert_eq!(waiting, [vec![ItemId(2)], vec![ItemId(1)], vec![ItemId(1)], vec![]]);
    assert_eq!(found.items[&last.id].as_deref(), Some(&last));
}

async fn a_refused_plan_leaves_nothing(place: Place) {
    let store = place.open().await;
    // SQLite inserts few rows and many in different ways.
    for count in [1, 2_000] {
        let tokens = shared((1..=count).chain([1]).map(|id| grant(id, "ann")));
        let plan = Plan { items: shared([item(1, "sam", &[])]), tokens, ..Plan::default() };
        let counters = Counters { item: 1, ..Counters::default() };
        let refused = store.begin().await.unwrap().commit(&plan, &counters, &[]).await;
        assert!(matches!(refused, Err(StoreError::Refused(_))), "{refused:?}");
        let found = store.snapshot(&[Need::Item(ItemId(1))]).await.unwrap();
        assert_eq!((&found.items[&ItemId(1)], found.counters), (&None, Counters::default()));
    }
    commit(&store, one_of_each()).await;
}

async fn a_nul_is_dropped_from_text_and_kept_in_json_and_bytes(place: Place) {
    let store = place.open().await;
    let mut odd = Item { subject: "a\0b'; --".into(), ..item(1, "sam", &[]) };
    odd.fields.insert("note".into(), Value::Text("c\0d".into()));
    let mails = shared([mail(1, "sam", None, "e\0f")]);
    commit(&store, Plan { items: shared([odd.clone()]), mails: mails.clone(), ..Plan::default() }).await;
    let found = load(&store, [Need::Item(odd.id), Need::Mail(MailId(1))]).await;
    assert_eq!(found.items[&odd.id].as_deref(), Some(&Item { subject: "ab'; --".into(), ..odd }));
    assert_eq!(found.mails[&MailId(1)].as_ref(), Some(&mails[0]));
}

async fn versions_are_counted_across_a_family(place: Place) {
    let store = place.open().await;
    // Too long for an entry in one of PostgreSQL's indexes.
    let family: String = (0..200).map(|n: u8| Sha256::of(&[n]).to_string()).collect();
    let version = |n: u32| File { version: n, family: Some(family.clone()), ..file(n.into(), n.into(), "x").0 };
    commit(
        &store,
        Plan { files: vec![version(1), version(2), File { deleted: true, ..version(3) }], ..Plan::default() },
    )
    .await;
    let found = load(&store, [Need::File(FileId(1)), Need::File(FileId(2)), Need::Version(family.clone())]).await;
    let latest = [1, 2].map(|id| found.files[&FileId(id)].as_ref().unwrap().latest);
    assert_eq!((latest, found.versions[&family]), ([false, true], 3));
}

async fn a_blob_goes_with_its_last_file(place: Place) {
    let store = place.open().await;
    let ((first, blob), (second, same)) = (file(1, 1, "same"), file(2, 2, "same"));
    let hash = blob.sha256;
    commit(&store, Plan { files: vec![first.clone(), second.clone()], blobs: vec![blob, same], ..Plan::default() })
        .await;
    for (gone, left) in [(first, 1), (second, 0)] {
        commit(&store, Plan { files: vec![File { deleted: true, ..gone }], ..Plan::default() }).await;
        assert_eq!(store.blobs(&[hash]).await.unwrap().len(), left);
    }
}

async fn a_file_is_stored_once_and_its_mail_comes_back_whole(place: Place) {
    let store = place.open().await;
    // All begin alike, as files of one format do.
    let contents =
        [3000, 3001, 3002].map(|length| format!("{}{}", "%PDF ".repeat(20), length.to_string().repeat(length)));
    let encoded = |content: &String, width, end| {
        let text = base64::prelude::BASE64_STANDARD.encode(content);
        text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(end)
    };
    let all = |width, end| contents.each_ref().map(|content| encoded(content, width, end)).join("\r\n--next\r\n\r\n");
    let bodies = [
        (all(76, "\r\n"), true),
        (all(64, "\n"), true),
        (all(75, "\r\n"), true),
        (all(76, " \r\n"), false),
        (all(40, "\r\n"), false),
        (all(76, "\r\n").replace('=', "").replace("\r\nMz", "\r\n\r\nMz"), false),
        (contents.concat(), false),
    ];
    for (id, (body, is_cut)) in (1..).zip(bodies) {
        let mail = mail(id, "sam", Some(id), &format!("Hello\r\n\r\n{body}\r\n--next--\r\n"));
        let (files, blobs): (Vec<_>, _) = (3 * id..).zip(&contents).map(|(n, content)| file(n, id, content)).unzip();
        commit(&store, Plan { mails: shared([mail.clone()]), files: files.clone(), blobs, ..Plan::default() }).await;
        let stored = place.sql(&format!("SELECT CAST(length(raw) AS TEXT) FROM mails WHERE id = {id}")).await;
        assert_eq!(stored[0].parse::<usize>().unwrap() < 100, is_cut, "mail {id} has {stored:?} bytes");

        let loaded = async || load(&store, [Need::Mail(mail.id)]).await.mails[&mail.id].clone().unwrap();
        assert!(*loaded().await == mail, "mail {id}");
        let files: Vec<_> = files.into_iter().map(|file| File { deleted: true, ..file }).collect();
        commit(&store, Plan { files: files.clone(), ..Plan::default() }).await;
        assert!(store.blobs(&[files[0].sha256]).await.unwrap().is_empty());
        assert!(*loaded().await == mail, "mail {id} after its files were deleted");
    }
}

async fn a_search_finds_an_item_by_what_it_says_now(place: Place) {
    let store = place.open().await;
    let found = async |words: &str| {
        let view = Items { words: words.split(' ').map(str::to_owned).collect(), ..Items::default() };
        store.pages(view).collect(|item| item.id.0).await.unwrap()
    };
    let saying = |id, text: &str| Item { text: text.into(), ..item(id, "sam", &[]) };
    let items = shared((1..=600).map(|id| saying(id, if id == 7 { "GRÖSSERE Zebras" } else { "Horses" })));
    commit(&store, Plan { items, ..Plan::default() }).await;
    for words in ["zebras", "ebra", "eb", "grössere zebra sam@"] {
        assert_eq!(found(words).await, [7], "{words}");
    }
    assert_eq!(found("horse").await.len(), 599);

    let renamed = Item { subject: "Okapi".into(), ..saying(8, "Horses") };
    let mut priced = saying(9, "Horses");
    priced.fields.insert("vendor".into(), Value::Text("Wombat Ltd".into()));
    commit(&store, Plan { items: shared([saying(7, "Giraffes"), renamed, priced]), ..Plan::default() }).await;
    for (words, ids) in [("zebra", vec![]), ("giraffe", vec![7]), ("okapi horse", vec![8]), ("wombat", vec![9])] {
        assert_eq!(found(words).await, ids, "{words}");
    }
}

async fn a_digest_knows_of_unfinished_jobs_of_its_causes(place: Place) {
    let store = place.open().await;
    let digest_entries: Vec<_> = (1..=3).map(|id| digest_entry(id, "ann", None, "news")).collect();
    let key = digest_entries[0].key.clone();
    let caused = |id, task| Task { cause: Some(Cause(id)), ..task };
    let tasks = shared([caused(2, job(1, "plot")), caused(9, job(2, "plot")), caused(2, letter(3, "ann", None, ""))]);
    commit(&store, Plan { digest_entries, tasks, ..Plan::default() }).await;
    let summary = async || load(&store, [Need::DigestSummary(key.clone())]).await.digest_summaries[&key];
    assert_eq!(summary().await, Some(DigestSummary { first: at(1), last: at(3), jobs_pending: true }));

    let done = TaskChange::Updated(Arc::new(Task { state: TaskState::Done, ..caused(2, job(1, "plot")) }));
    commit(&store, Plan { task_changes: vec![done], used_entries: vec![EntryId(1)], ..Plan::default() }).await;
    assert_eq!(summary().await, Some(DigestSummary { first: at(2), last: at(3), jobs_pending: false }));
}

async fn a_plan_of_any_size_is_written_whole(place: Place) {
    let (store, mut next) = (place.open().await, 1);
    for count in [1, 2, 12, 13, 128, 129, 10_001] {
        let ids = next..next + count;
        let files: Vec<_> = ids.clone().map(|id| file(id, count, "x").0).collect();
        commit(&store, Plan { files: files.clone(), ..Plan::default() }).await;
        let found = load(&store, ids.map(FileId).map(Need::File).chain([Need::FilesOf(ItemId(count))])).await;
        assert!(found.item_files[&ItemId(count)][..] == files && found.files.values().all(Option::is_some));
        next += count;
    }
}

async fn empty_text_and_bytes_stay_empty_among_many_rows(place: Place) {
    let store = place.open().await;
    let empty = |id| StoredMail { subject: String::new(), raw: Arc::default(), ..mail(id, "sam", None, "") };
    let mails = shared((1..=20).map(|id| if id % 2 == 0 { empty(id) } else { mail(id, "sam", Some(id), "Größe\0") }));
    commit(&store, Plan { mails: mails.clone(), ..Plan::default() }).await;
    let found = load(&store, mails.iter().map(|mail| Need::Mail(mail.id))).await;
    mails.iter().for_each(|mail| assert_eq!(found.mails[&mail.id].as_ref(), Some(mail)));
}

async fn a_mail_is_known_again_however_many_came_after_it(place: Place) {
    let (store, first) = (place.open().await, mail(1, "sam", None, ""));
    let again = |id| StoredMail {
        id: MailId(id),
        seen: Seen { item: Some(ItemId(id)), ..first.seen.clone() },
        ..first.clone()
    };
    for id in [1, 100_000, 1, 200_000, 200_001] {
        commit(&store, Plan { mails: shared([again(id)]), ..Plan::default() }).await;
    }
    let found = load(&store, [Need::Seen(first.seen.key)]).await;
    assert_eq!(found.seen[&first.seen.key], [1, 100_000, 200_000, 200_001].map(|id| again(id).seen));
}

async fn writers_take_turns(place: Place) {
    let mut writers = tokio::task::JoinSet::new();
    for _ in 0..4 {
        let store = place.open().await;
        writers.spawn(async move {
            for _ in 0..10 {
                let tx = store.begin().await.unwrap();
                let counters = Counters { item: tx.counters().item + 1, ..tx.counters() };
                let plan = Plan { items: shared([item(counters.item, "sam", &[])]), ..Plan::default() };
                tx.commit(&plan, &counters, &[]).await.unwrap();
            }
        });
    }
    writers.join_all().await;
    assert_eq!(place.open().await.overview().await.unwrap().open_items, 40);
}
