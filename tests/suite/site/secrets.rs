//! Secrets are fetched when they are needed, and no fault shows one.

use routeslip::site::Secret;

use super::*;

#[test]
fn no_fault_shows_a_secret() {
    for written in [
        "password = hunter2",
        "password = \"hunter2",
        "password = 'a'hunter2 = 'b'",
        "password = 'a'\npassword = 'hunter2'",
        "password: hunter2",
        "hunter2",
        "user = 'a' password = 'hunter2'",
        "pasword = 'hunter2'",
        "password = ['hunter2']",
        "password = { evn = 'hunter2' }",
        "password = { command = 'echo hunter2' }",
        "password = 'hunter2'\noauth = 'hunter2'",
        "prot = 993 # was hunter2",
        "oauth = { client_secret = 'hunter2', tenat = 'x' }",
        "oauth = { client_id = 'a', client_secret = 'hunter2', token_url = 'http://a:hunter2@example.com' }",
        "dkim = { selector = 5, key = '''\nhunter2\nhunter2''', x = 1 }",
        "dkim = { key = \"-----BEGIN\nhunter2==\n-----END\" }",
        "[incoming.main]\nhost = 'imaps://a:hunter2@example.com'",
        "[incoming]\npassword = 'hunter2'",
        "[incomming]\nmain = { password = 'hunter2' }",
        "[jobs]\na = { exec = ['curl', '-u', 'a:hunter2'], atempts = 1 }",
        "[jobs.a]\nhttp = { url = 'hooks/hunter2', headers = { 'X Key' = 'hunter2' } }",
        "[jobs.a]\nhttp = 'https://example.com/hunter2'",
    ] {
        let faults = Draft::connected(&format!("[outgoing]\nhost = 'example.com'\n{written}\n")).errors();
        assert!(!format!("{faults:?}").contains("hunter"), "{written}: {faults:#?}");
    }
    for written in ["database = 'mysql://a:hunter2@example.com'", "databse = 'postgres://a:hunter2@example.com'"] {
        assert!(!format!("{:?}", Draft::site(written).errors()).contains("hunter"), "{written}");
    }
}

#[test]
fn the_rest_of_a_line_with_a_secret_is_shown() {
    let draft =
        Draft::connected("[outgoing]\nmaildir = 'out'\ndkim = { key = 'hunter2', selectr = 'a', domain = 'b.c' }");
    let excerpt = draft.errors().remove(0).excerpt.unwrap();
    assert_eq!(
        [excerpt.before, excerpt.marked, excerpt.after],
        ["dkim = { key = ***, ", "selectr", " = ***, domain = 'b.c' }"]
    );
}

#[test]
fn a_secret_is_fetched_late_and_without_its_line_end() {
    let draft = Draft::site("database = { file = 'url.txt' }");
    let secret = draft.load().database;
    assert!(secret.reveal().unwrap_err().contains("url.txt"));
    let _draft = draft.with("url.txt", "\u{feff}sqlite://a b \r\n");
    assert_eq!(secret.reveal().unwrap(), "sqlite://a b ");
    assert!(Secret::Env("ROUTESLIP_TEST_UNSET".into()).reveal().unwrap_err().contains("is not set"));
    assert!(!format!("{:?}", Secret::Literal("hunter2".into())).contains("hunter"));
}

#[cfg(unix)]
#[test]
fn a_command_runs_in_the_site_and_its_failure_shows_no_output() {
    let draft = Draft::site("database = { command = ['cat', 'url.txt'] }").with("url.txt", "sqlite://a\n");
    assert_eq!(draft.load().database.reveal().unwrap(), "sqlite://a");
    let draft = Draft::site("database = { command = ['sh', '-c', 'echo hunter2; exit 3'] }");
    assert_eq!(draft.load().database.reveal().unwrap_err(), "the command `sh` failed (exit status: 3)");
}
