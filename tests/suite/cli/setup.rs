//! `init`, `check`, `graph`, `schema` and `cron`.

use serde_json::json;

use super::*;

fn purchase() -> Desk {
    let desk = Desk::empty();
    desk.run("init");
    desk
}

#[test]
fn init_writes_a_sound_site_and_never_overwrites() {
    let desk = Desk::empty();
    desk.run("init leave --example leave");
    assert_eq!(desk.run("-C leave check --strict"), "No errors: 1 folder, 1 workflow, 6 known people.\n");

    desk.write("workflows/purchase.rhai", "mine");
    desk.fails("init", 1, "already has workflows/purchase.rhai");
    assert!(desk.read("workflows/purchase.rhai") == "mine" && !desk.path("routeslip.toml").exists());
    desk.fails("init --example purchace", 2, "purchase");
}

#[test]
fn init_writes_graph_for_a_microsoft_address_unless_imap_is_asked_for() {
    for (options, expected) in [
        ("desk@contoso.onmicrosoft.com", "client_secret"),
        ("desk@outlook.com", "tenant = \"consumers\""),
        ("desk@example.org --protocol graph", "trust = \"microsoft\""),
        ("desk@example.org --provider microsoft --protocol imap", "smtp.office365.com"),
    ] {
        let desk = Desk::empty();
        desk.run(&format!("init --address {options}"));
        desk.run("check");
        let written = desk.read("routeslip.toml");
        let tables = if options.ends_with("imap") { 0 } else { 2 };
        assert!(written.contains(expected) && written.matches("protocol = \"graph\"").count() == tables, "{written}");
    }
}

#[test]
fn check_warns_of_templates_that_would_fail_when_a_mail_is_written() {
    let desk = purchase();
    desk.write("templates/result.txt", "Subject: Done\n\n{{ item.subject }}");
    desk.write("templates/outcome.txt", "Subject: Done\n\n{{ data.hsah }}");
    desk.write("templates/request.txt", "Subject: Please\n\n{{ item.fields.amount + 1 }}");
    desk.write("templates/relay.txt", "Subject: {{ item.subject }}\n\n{{ data.text }}");
    let found = desk.run("check --json");
    let place = |fault: Value| format!("{}:{}", fault["file"].as_str().unwrap(), fault["line"]);
    let places: Vec<_> = found.lines().map(|line| place(serde_json::from_str(line).unwrap())).collect();
    assert_eq!(places, ["templates/request.txt:3", "templates/outcome.txt:3", "templates/result.txt:3"], "{found}");
}

#[test]
fn check_shows_a_fault_as_a_compiler_does() {
    let desk = purchase();
    desk.write("workflows/a.toml", "[states.review]\nask = \"managers\"\nqourum = \"all\"\n");
    let ended = desk.attempt("check");
    let shown = "error: unknown key `qourum`\n --> workflows/a.toml:3:1\n3 | qourum = \"all\"\n  | ^^^^^^\n  = help: did you mean `quorum`?\n\n1 error.\n";
    assert_eq!((ended.status, &*ended.out), (1, shown));
    let fault: Value = serde_json::from_str(&desk.attempt("check --json").out).unwrap();
    assert_eq!(json!([fault["severity"], fault["file"], fault["line"]]), json!(["error", "workflows/a.toml", 3]));
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let desk = purchase();
    desk.write("tables/spare.csv", "a\n1\n");
    assert_eq!(desk.row("check")["severity"], "warning");
    assert_eq!(desk.attempt("check --strict").status, 1);
}

#[test]
fn a_graph_has_only_the_moves_that_can_happen_and_counts_items() {
    let desk = purchase();
    desk.run("post purchases --from sam@example.com --subject Desk --field amount=900 --field vendor=Acme");
    let graph = desk.row("graph --counts");
    assert_eq!(graph["states"][0], json!({ "name": "manager", "final": false, "asks": "managers", "items": 1 }));
    let moves = graph["moves"].as_array().unwrap();
    assert!(
        moves.contains(
            &json!({ "from": "manager", "to": "finance", "labels": ["approve if is_large(item)", "expire"] })
        )
    );
    assert!(moves.iter().all(|step| step["from"] != "approved"));
    desk.fails("graph purchse", 1, "did you mean `purchase`?");
}

#[test]
fn names_stay_text_in_every_format_of_a_graph() {
    let desk = purchase();
    desk.write("lifecycles/odd.toml", "states = ['<b>\"&']\n");
    assert!(desk.run("graph odd").contains("#60;b#62;#34;#38;"));
    assert!(desk.run("graph odd --format dot").contains(r#"label="<b>\"&amp;""#));
    let svg = desk.run("graph odd --format svg");
    assert!(svg.contains("<svg") && svg.contains("&lt;b&gt;") && !svg.contains("<b>"), "{svg}");
    desk.write("lifecycles/odd.toml", "states = ['1. *a* _b_ c_d@e']\n");
    assert!(desk.run("graph odd").contains("1#8288;. #42;a#42; #95;b#95; c_d#8288;@e"));
    assert!(desk.run("graph purchase").contains("approve if is_large(item),<br>expire"));
}

#[test]
fn the_schema_has_each_key_with_its_default_and_needs_no_site() {
    let desk = Desk::empty();
    let lease = &desk.row("schema")["properties"]["gateway"]["properties"]["lease"];
    assert_eq!(json!([lease["type"], lease["default"]]), json!([["string", "object"], "30s"]));
    assert_eq!(desk.row("schema lifecycle")["required"], json!(["states"]));
}

#[test]
fn cron_takes_words_and_gives_local_times() {
    let desk = Desk::empty();
    let row = desk.row("cron every weekday at 9:00 --timezone Europe/Berlin --from 2027-03-26 --count 2");
    assert_eq!(json!([row["expression"], row["description"]]), json!(["0 9 * * MON-FRI", "every weekday at 09:00"]));
    assert_eq!(row["next"], json!(["2027-03-26T09:00:00+01:00", "2027-03-29T09:00:00+02:00"]));
    desk.fails("cron 0 0 30 2 *", 1, "never fires");
    desk.fails("cron daily --timezone Berlin", 2, "did you mean `Europe/Berlin`?");
}

#[tokio::test]
async fn check_warns_when_a_holiday_file_runs_out() {
    let file = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20201225\nEND:VEVENT\nEND:VCALENDAR\n";
    let setup = crate::office::Setup::workflow("states.review = { ask = 'panel' }").gateway("holidays = 'h.ics'");
    assert!(setup.file("h.ics", file).open().await.cli(&["check"]).contains("run out on 2020-12-25"));
}
