//! `routeslip debug`, through the binary.

use std::io::Write;
use std::process::Stdio;

use routeslip::model::{ItemId, Order};

use crate::office::{Office, Setup, address};

const WORKFLOW: &str = r#"script = "flow.rhai"
fields.amount.type = "money"
states.review.ask = "panel"
[[rules]]
on = "approve"
do = '''
let parts = PARTS;
let each = share(item, parts);
note(each)
'''
to = "approved"
"#;
const SCRIPT: &str = "fn share(item, parts) {\n    let whole = item.fields.amount;\n    whole / parts\n}\n";

async fn approved_with(parts: &str) -> Office {
    let office = Setup::workflow(&WORKFLOW.replace("PARTS", parts)).file("workflows/flow.rhai", SCRIPT).open().await;
    office.submit("Amount: 90").await;
    let (item, person) = (ItemId(1), address("ann@example.com"));
    office.order(Order::Answer { item, person, choice: "approve".into(), comment: String::new() }).await;
    office
}

/// The lines that say where it stopped, and what was asked for there.
fn converse(office: &Office, args: &[&str], commands: &str) -> Vec<String> {
    let mut child = office.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    output.lines().skip(1).filter(|line| !line.contains(" | ")).map(|line| line.trim().to_owned()).collect()
}

#[tokio::test]
async fn a_failed_event_stops_at_its_error_and_nothing_changes() {
    let office = approved_with("0").await;
    let before = (office.item(1).await, office.tasks().await);
    let output = office.cli(&["debug", "1"]);
    for expected in [
        "Replaying the failed event `approve` of #1",
        "Error at workflows/flow.rhai:3: in `share`: division by zero",
        "parts = 0\n  whole = 90.00",
        "item.fields.amount = 90.00",
        "workflows/flow.rhai:3 in share: whole / parts\n  workflows/flow.toml:8: let each = share(item, parts);",
        "The replay fails",
    ] {
        assert!(output.contains(expected), "{expected:?} is not in {output}");
    }
    assert_eq!(office.rows(&["debug", "1"])[1]["variables"]["parts"], "0");

    office.edit("workflows/flow.toml", "parts = 0", "parts = 2");
    assert!(office.cli(&["debug", "1"]).contains("--current"));
    assert!(office.cli(&["debug", "1", "--current"]).contains("The replay goes through, to state approved."));
    assert_eq!((office.item(1).await, office.tasks().await), before);
}

#[tokio::test]
async fn the_last_event_is_stepped_through() {
    let office = approved_with("2").await;
    let expected = [
        "Stopped at workflows/flow.toml:7",
        "Stopped at workflows/flow.toml:8",
        "Stopped at workflows/flow.rhai:2 in share",
        "Stopped at workflows/flow.rhai:3 in share",
        "Stopped at workflows/flow.toml:9",
        "each = 45.00",
        "Stopped at workflows/flow.toml:7",
        "Stopped at workflows/flow.toml:8",
        "Stopped at workflows/flow.toml:9",
        "The replay goes through, to state approved.",
    ];
    assert_eq!(converse(&office, &["debug", "1", "--step"], "s\n\nstep\nfinish\np each\nrestart\nn\nn\nc\n"), expected);
}

#[tokio::test]
async fn breakpoints_are_functions_or_lines() {
    let office = approved_with("2").await;
    let expected =
        ["Stopped at workflows/flow.rhai:2 in share", "Stopped at workflows/flow.rhai:3 in share", "whole = 90.00"];
    assert_eq!(converse(&office, &["debug", "1", "--break", "share"], "b flow.rhai:3\nc\np whole\nq\n"), expected);
    assert!(office.cli(&["debug", "1", "-b", "flow.toml:9"]).contains("each = 45.00"));
    assert!(String::from_utf8_lossy(&office.attempt(&["debug", "7"]).stderr).contains("there is no item 7"));
}
