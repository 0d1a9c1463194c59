use super::*;

#[test]
fn scripts_reach_nothing_outside() {
    all_fail(&[
        (r#"import "other" as other;"#, "cannot use `import`"),
        (r#"eval("1")"#, "cannot use `eval`"),
        (r#"print("x")"#, "cannot use `print`"),
        (r#"debug("x")"#, "cannot use `debug`"),
        ("sleep(5)", "there is no `sleep`"),
        ("timestamp()", "there is no `timestamp`"),
    ]);
    assert!(run(r#"Fn("eval").call("1")"#).is_err());
}

#[test]
fn a_script_that_runs_away_is_stopped_and_cannot_catch_that() {
    all_fail(&[
        ("try { loop {} } catch { }", "steps; is there an endless loop?"),
        ("fn down(n) { down(n + 1) } try { down(0) } catch { }", "nested more than 32 deep"),
        (r#"let text = "ab"; loop { text += text }"#, "16 MB of text"),
        (r#"let text = "a"; for n in 0..16 { text += text } text.replace("a", text)"#, "16 MB of text"),
        ("let list = [1]; loop { list += list }", "more than 1000000 values"),
        ("let list = []; loop { list = [list] }", "nested more than 64 deep"),
        ("let f = || 1; loop { let g = f; f = || g }", "nested more than 64 deep"),
        (r#"let text = "a"; for n in 0..20 { text += text } loop { note(text) }"#, "64 MB of data"),
    ]);
}

#[test]
fn steps_inside_closures_count() {
    all_fail(&[("loop { [1].map(|n| { for i in 0..100000 {} }) }", "endless loop")]);
}

#[test]
fn the_limits_leave_room_for_a_large_release() {
    let action = r#"let size = 0;
        for file in item.files { size += file.size }
        move_files(item.files.filter(|file| file.name.ends_with(".pdf")), `released ${size}`)"#;
    let effects = sandbox().session(&common(), scene(100_000)).run(&sandbox().action(inline(action)).unwrap()).unwrap();
    let [Effect::MoveFiles { files: Some(files), to }] = &effects[..] else { panic!("no move") };
    assert_eq!((files.len(), to.as_str()), (50_000, "released 1000000"));
}

#[test]
fn an_error_names_the_file_and_line_where_it_arose() {
    all_fail(&[
        ("\n\nshare(0)", "flow.rhai:7: in `share`: division by zero"),
        ("[1].map(|n|\n share(n - 1))", "flow.rhai:7: in `share`:"),
        ("[1].map(|n|\n n.colour)", "rule:2: a value of type whole number has no `colour`"),
        ("note(1);\nthrow \"no such account\"", "rule:2: no such account"),
    ]);
}

#[test]
fn a_script_inside_toml_knows_its_place() {
    let place = |written: &str, value: &str| {
        let toml = format!("[[rules]]\ndo = {written}\n");
        let source = Source::in_toml("flow.toml", &toml, 15..15 + written.len(), value);
        let error = sandbox().session(&common(), scene(0)).run(&sandbox().action(source).unwrap()).unwrap_err();
        (error.line, error.column)
    };
    assert_eq!(place("'throw 1'", "throw 1"), (2, 7));
    assert_eq!(place("'''\nnote(1);\n  throw 1'''", "note(1);\n  throw 1"), (4, 3));
    assert_eq!(place("'''\r\nthrow 1'''", "throw 1"), (3, 1));
    assert_eq!(place(r#""note(1);\nthrow 1""#, "note(1);\nthrow 1").0, 2);
}
