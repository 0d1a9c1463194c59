//! Versions of files, and their lifecycle.

use super::*;

const CHRIS: &str = "chris@example.com";

#[test]
fn two_of_one_name_are_both_kept_and_a_later_one_is_a_new_version() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let receipt = desk
            .turn(compose(SAM, "Scans", "Please.").file("a.pdf", "1").file("a.pdf", "2").file("b.pdf", "3"))
            .one_to("sam");
        assert_eq!(desk.files(1), ["a.pdf 1", "a.pdf 1", "b.pdf 1"]);
        assert!(desk.turn(reply(&receipt, "Again.").file("b.pdf", "3")).is_empty());
        let ask = desk.turn(reply(&receipt, "remove A.pdf").file("B.PDF", "4")).one_to("ann");
        assert_eq!((desk.files(1), ask.files), (vec!["B.PDF 2".into()], vec![("B.PDF".into(), b"4".to_vec())]));
        desk.turn(reply(&receipt, "remove c.pdf")).one_to("sam").tells(Refusal::NoSuchFileName {
            item: FIRST,
            name: "c.pdf".into(),
            known: vec!["B.PDF".into()],
        });
    });
}

#[test]
fn an_approvers_files_belong_to_their_comment() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        let ask = desk.turn(compose(SAM, "Plan", "Please.").file("a.pdf", "mine")).one_to("ann");
        let outcome = desk.turn(reply(&ask, "Reject\nSee my notes.").file("a.pdf", "notes")).one_to("sam");
        assert_eq!((desk.files(1), outcome.files), (vec!["a.pdf 1".into()], vec![("a.pdf".into(), b"notes".to_vec())]));
    });
}

#[test]
fn an_ask_attaches_files_up_to_the_limit_and_lists_the_rest() {
    on_both(|db| {
        let desk = Desk::flow(db, ASK_ANN);
        desk.edit("routeslip.toml", "[outgoing]", "[outgoing]\nmax_size = '1KB'");
        let ask =
            desk.turn(compose(SAM, "Plan", "Please.").file("big.pdf", [0; 2000]).file("small.pdf", "s")).one_to("ann");
        assert_eq!(ask.says("big.pdf").files, [("small.pdf".into(), b"s".to_vec())]);
    });
}

#[test]
fn a_file_goes_on_counting_versions_across_a_folders_items() {
    on_both(|db| {
        let desk = Desk::example(db, "drawings");
        let order = |content| compose(SAM, "Order", "Please.").file("shaft.dwg", content);
        desk.turn_all([order("1"), order("2")]);
        desk.turn(order("3"));
        assert_eq!(
            [1, 2, 3].map(|id| desk.files(id)),
            [["shaft.dwg 1 work"], ["shaft.dwg 2 work"], ["shaft.dwg 3 work"]]
        );
    });
}

#[test]
fn a_transition_that_is_not_listed_moves_no_file() {
    on_both(|db| {
        let desk = Desk::example(db, "drawings");
        desk.turn(compose(SAM, "Order", "Please.").file("a.dwg", "a").file("b.dwg", "b"));
        let move_to = |files, to: &str| desk.order(Order::MoveFiles { item: ItemId(1), files, to: to.into() });
        move_to(Some(vec![FileId(1)]), "released");
        assert!(refusal(move_to(None, "obsolete")).contains("no transition from work to obsolete"));
        assert_eq!((desk.files(1), desk.jobs().len()), (vec!["a.dwg 1 released".into(), "b.dwg 1 work".into()], 1));
    });
}

#[test]
fn single_moves_count_for_what_follows_in_the_same_batch() {
    on_both(|db| {
        let desk = Desk::example(db, "drawings");
        desk.turn(compose(SAM, "Order", "Please.").file("a.dwg", "a").file("b.dwg", "b"));
        desk.turn(compose(SAM, "Another", "Please.").file("c.dwg", "c"));
        let one = |id, to: &str| Order::MoveFiles { item: FIRST, files: Some(vec![FileId(id)]), to: to.into() };
        let all = Order::MoveFiles { item: FIRST, files: None, to: "released".into() };
        let verdicts =
            desk.order_all([one(1, "released"), one(1, "released"), one(3, "released"), all, one(2, "obsolete")]);
        let (done, again) = (Verdict::Done(Some(FIRST)), Refusal::NoFilesToMove { item: FIRST, to: "released".into() });
        let foreign = Refusal::NotItsFile { item: FIRST, file_id: FileId(3) };
        assert_eq!(verdicts, [done.clone(), refused(again), refused(foreign), done.clone(), done]);
        assert_eq!(desk.files(1), ["a.dwg 1 released", "b.dwg 1 obsolete"]);
        let releases = |job: &&std::sync::Arc<Task>| matches!(&job.work, Work::Job(Job { file: Some(moved), .. }) if moved.to == "released");
        assert_eq!(desk.jobs().iter().filter(releases).count(), 2);
    });
}

#[test]
fn a_digest_says_what_became_of_each_file_by_the_time_it_closes() {
    on_both(|db| {
        let desk = Desk::example(db, "drawings");
        desk.turn(compose(SAM, "Pump", "Please.").file("kept.dwg", "1").file("gone.dwg", "2").file("old.dwg", "3"));
        desk.answer(CHRIS, "approve");
        desk.run();
        desk.order(Order::DeleteFile(FileId(2)));
        desk.turn(compose(SAM, "Pump again", "Please.").file("old.dwg", "4"));
        let digest = desk.pass("15m").one_to("will");
        let line = |name| digest.text.lines().find(|line| line.contains(name)).unwrap().to_owned();
        assert!(line("gone.dwg").contains("deleted") && line("old.dwg").contains("superseded"), "{digest:?}");
        assert!(!line("kept.dwg").contains("deleted") && !line("kept.dwg").contains("superseded"));
    });
}

#[test]
fn a_list_too_long_for_the_body_goes_along_whole() {
    on_both(|db| {
        let desk = Desk::example(db, "drawings");
        let names: Vec<_> = (0..1500).map(|n| format!("=a-rather-long-name-for-a-part-{n:04}.dwg")).collect();
        desk.turn(names.iter().fold(compose(SAM, "Pump", "Please."), |mail, name| mail.file(name, name)));
        desk.answer(CHRIS, "approve");
        desk.run();
        let digest = desk.pass("15m").one_to("will");
        assert!(digest.text.len() + digest.html.len() < 85_000);
        let list = String::from_utf8(digest.files[0].1.clone()).unwrap();
        let listed: Vec<_> =
            list.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().strip_prefix('\'').unwrap()).collect();
        assert_eq!(listed, names);
    });
}

#[test]
fn files_that_their_own_jobs_move_back_and_forth_are_stopped() {
    on_both(|db| {
        let flow = format!(
            "lifecycle = 'swing'\n{ASK_ANN}[[rules]]\non = 'create'\ndo = 'move_files(\"b\")'\nto = 'review'\n\
             [[rules]]\non = 'done'\ndo = 'move_files(if item.files[0].state == \"a\" {{ \"b\" }} else {{ \"a\" }})'"
        );
        let swing = "states = ['a', 'b']\n\
            transitions = [{ from = 'a', to = 'b', jobs = ['tell'] }, { from = 'b', to = 'a', jobs = ['tell'] }]";
        let site = "[jobs.tell]\ndigest = 'news'\n[digests.news]\nto = ['admins']";
        let desk = Desk::with(db, &flow, site, &[("lifecycles/swing.toml", swing)]);
        desk.turn(compose(SAM, "Order", "Please.").file("a.dwg", "1").file("b.dwg", "2"));
        assert!(desk.has_error(Failure::Runaway));
        assert_eq!(desk.jobs().len(), 32);
    });
}
