//! What all commands share, and those that need no site.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use clap::CommandFactory;

use super::{Desk, assert_has};

#[test]
fn the_version_and_the_exit_statuses_are_as_documented() {
    let desk = Desk::empty();
    assert_eq!(desk.run("--version"), format!("routeslip {}\n", env!("CARGO_PKG_VERSION")));
    desk.fails("itmes", 2, "items");
    desk.fails("items list", 1, "there is no routeslip.toml");

    let desk = Desk::new();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    desk.edit("routeslip.toml", "sqlite://data/routeslip.db", &format!("postgres://desk:hunter2@{closed}/desk"));
    for line in ["status", "items delete 1"] {
        let ended = desk.attempt(line);
        assert!(ended.status == 75 && !ended.err.contains("hunter2"), "{ended:?}");
    }
}

#[test]
fn global_options_go_anywhere_on_the_line() {
    let (desk, elsewhere) = (Desk::new(), Desk::empty());
    desk.post("One");
    let site = desk.path("");
    let site = site.to_str().unwrap();
    for args in [["-C", site, "--json", "items", "list"], ["items", "--json", "list", "-C", site]] {
        assert_eq!(elsewhere.attempt_with(&args).out, desk.run("items list --json"));
    }
}

#[test]
fn listings_work_while_the_site_has_a_fault_and_changes_do_not() {
    let desk = Desk::new();
    desk.post("One");
    desk.edit("workflows/flow.toml", "to = \"review\"", "to = \"reveiw\"");
    assert_eq!(desk.row("status")["items"], 1);
    assert_has(&desk.run("items show 1"), &["One", "rule 2: applied"]);
    desk.fails("do park 1", 1, "flow.toml:21");
}

#[test]
fn a_reader_that_stops_early_gets_no_complaint() {
    let desk = Desk::new();
    (0..1000).for_each(|number| desk.write(&format!("many/{number}"), ""));
    desk.post("Many --attach many");
    let mut command = desk.command(&["files", "list", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_demo_takes_a_purchase_to_its_outcome_and_leaves_nothing_behind() {
    let desk = Desk::empty();
    let output = desk.command(&["demo"]).env("TMPDIR", desk.path("")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let shown = ["→ maria@example.com", "Approved, thanks!", "manager → approved", "routeslip init"];
    assert_has(&String::from_utf8(output.stdout).unwrap(), &shown);
    assert_eq!(desk.path("").read_dir().unwrap().count(), 0);

    assert_eq!(desk.rows("demo --keep kept").last().unwrap()["state"], "approved");
    assert_eq!(desk.column("-C kept items list", "state"), "approved");
    desk.fails("demo --keep kept", 1, "not empty");
}

#[test]
fn completions_and_manual_pages_cover_the_commands() {
    let desk = Desk::empty();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&desk.run(&format!("completions {shell}")), &["reassign", "waiting-for"]);
    }
    assert_has(&desk.run("man"), &[".TH routeslip 1"]);
    desk.run("man --out pages");
    assert_has(&desk.read("pages/routeslip-items-list.1"), &["overdue"]);
}

/// Set `ROUTESLIP_REWRITE_DOCS` to write it anew.
#[test]
fn the_command_reference_is_current() {
    const MARK: &str = "<!-- The rest is written by a test, from the help texts. -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut page = format!("{}{MARK}", written.split_once(MARK).unwrap().0);
    let mut cli = routeslip::cli::Cli::command();
    cli.build();
    page += "\n| Command | Job |\n|---|---|\n";
    for command in subcommands(&cli) {
        page += &format!("| [`{0}`](#{0}) | {1} |\n", command.get_name(), command.get_about().unwrap());
    }
    subcommands(&cli).for_each(|command| describe(command, 2, &mut page));
    if std::env::var_os("ROUTESLIP_REWRITE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    } else {
        assert!(written == page, "docs/commands.md is out of date: run this test with ROUTESLIP_REWRITE_DOCS=1");
    }
}

fn subcommands(command: &clap::Command) -> impl Iterator<Item = &clap::Command> {
    command.get_subcommands().filter(|command| command.get_name() != "help" && !command.is_hide_set())
}

fn describe(command: &clap::Command, depth: usize, page: &mut String) {
    let name = command.get_bin_name().unwrap().trim_start_matches("routeslip ");
    let about = command.get_long_about().or(command.get_about()).unwrap_or_else(|| panic!("{name} has no help text"));
    *page += &format!("\n{} {name}\n\n{}.\n", "#".repeat(depth), about.to_string().trim_end_matches('.'));
    let is_own = |arg: &&clap::Arg| !arg.is_global_set() && !arg.is_hide_set() && arg.get_id() != "help";
    let arguments: Vec<_> = command.get_arguments().filter(is_own).collect();
    if !arguments.is_empty() {
        let usage = command.clone().render_usage().to_string();
        *page +=
            &format!("\n```text\n{}\n```\n\n| Argument | Meaning |\n|---|---|\n", usage.trim_start_matches("Usage: "));
    }
    for argument in arguments {
        let mut help = argument.get_help().unwrap_or_else(|| panic!("{name} {argument} has no help text")).to_string();
        if argument.get_action().takes_values() {
            let values: Vec<_> =
                argument.get_possible_values().iter().map(|one| format!("`{}`", one.get_name())).collect();
            help.extend((!values.is_empty()).then(|| format!(" ({})", values.join(", "))));
            help.extend(
                argument.get_default_values().iter().map(|value| format!("; by default `{}`", value.display())),
            );
        }
        *page += &format!("| `{argument}` | {} |\n", help.replace('|', "\\|"));
    }
    subcommands(command).for_each(|command| describe(command, depth + 1, page));
}
