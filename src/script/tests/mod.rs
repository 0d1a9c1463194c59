//! Scripts run on one purchase request of a small firm in Berlin.

mod checking;
mod confinement;
mod debugging;
mod effects;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::model::*;

const COMMON: &str = r#"const LIMIT = 1000;
const DOUBLE = LIMIT * 2;
fn is_large(item) { item.fields.amount >= LIMIT }
fn mark(item, text) { set("trail", (item.fields.trail ?? "") + text) }
fn share(parts) {
    let amount = item.fields.amount;
    amount / parts
}
fn echo(item, input) { input }
fn doubled() { global::DOUBLE }
"#;

fn address(name: &str) -> Address {
    format!("{name}@example.com").parse().unwrap()
}

fn sandbox_with(functions: Functions) -> Sandbox {
    let sam = Person {
        address: address("sam"),
        name: Some("Sam Lee".into()),
        manager: Some(address("maria")),
        roles: vec![],
        aliases: vec![address("s.lee")],
        external: false,
        deputy: None,
        language: None,
        locale: None,
        extra: vec![("site".into(), Cell::Text("Kiel".into()))],
    };
    let row =
        |n: i64| vec![Cell::Integer(n), Cell::Text(format!("Centre {n}")), Cell::Decimal(Decimal::new(n * 50, 2))];
    let mut centres =
        Table { columns: ["code", "name", "limit"].map(Into::into).into(), rows: (0..10_000).map(row).collect() };
    centres.rows[8][1] = Cell::Text("Caf\u{e9}".into());
    let roles = [("managers".to_owned(), vec![address("maria"), address("tom")])];
    let directory = Directory::new(vec![sam], roles.into(), HashMap::from([("centres".into(), centres)]));
    let zone = jiff::tz::TimeZone::get("Europe/Berlin").unwrap();
    let calendar = Calendar { zone, holidays: Arc::new(["2027-03-29".parse().unwrap()].into()), ..Calendar::default() };
    Sandbox::new(directory.into(), calendar, functions)
}

fn sandbox() -> &'static Sandbox {
    static SANDBOX: std::sync::LazyLock<Sandbox> = std::sync::LazyLock::new(|| sandbox_with(Functions::new()));
    &SANDBOX
}

fn scene(files: i64) -> Scene {
    let now: Timestamp = "2027-03-26T08:00:00Z".parse().unwrap();
    let spec = |name: &str, kind| FieldSpec { name: name.into(), kind, ..FieldSpec::default() };
    let specs = [
        FieldSpec { min: Some(0.into()), ..spec("amount", FieldKind::Money) },
        FieldSpec { options: vec!["High".into(), "Low".into()], ..spec("risk", FieldKind::Choice) },
        spec("vendor", FieldKind::Text),
        spec("trail", FieldKind::Text),
        spec("count", FieldKind::Integer),
        spec("due", FieldKind::Date),
        spec("urgent", FieldKind::Bool),
        spec("route", FieldKind::People),
    ];
    let fields = [
        ("amount", Value::Money(Decimal::new(12505, 1).into())),
        ("vendor", Value::Text("Acme".into())),
        ("due", Value::Date("2027-04-02".parse().unwrap())),
        ("urgent", Value::Bool(true)),
    ];
    let item = Item {
        id: ItemId(41),
        folder: "purchases".into(),
        workflow: Some("purchase".into()),
        definition: None,
        state: "review".into(),
        open: true,
        deleted: false,
        subject: " New drill ".into(),
        submitter: address("sam"),
        created: "2027-03-25T07:30:00Z".parse().unwrap(),
        closed: None,
        deadline: None,
        fields: fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        error: None,
        auto_due: false,
        chain: ChainHead::default(),
        text: "Ours broke.".into(),
        progress: Progress::default(),
    };
    let file = |id: i64| File {
        id: FileId(id),
        item: item.id,
        name: format!("part-{id}.{}", if id % 2 == 0 { "pdf" } else { "dwg" }),
        version: 1,
        state: None,
        family: None,
        content_type: "application/pdf".into(),
        size: 10,
        sha256: Sha256::default(),
        replaced: id == 0,
        deleted: false,
        with_comment: false,
        findings: None,
        past_states: Vec::new(),
    };
    let event = Event {
        changes: vec![Change { name: "amount".into(), file: false, old: json!("900.00"), new: json!("1250.50") }],
        result: json!({ "total": 0.1, "lines": [1, 2] }),
        ..Event::by("approve", Some(address("maria")))
    };
    let files = Arc::new((0..=files).map(file).collect());
    Scene { item: item.into(), long_texts: Default::default(), files, event: event.into(), now, fields: specs.into() }
}

fn common() -> Common {
    sandbox().common(Source::file("flow.rhai", COMMON)).unwrap()
}

fn inline(text: &str) -> Source {
    Source::file("rule", text)
}

fn test(condition: &str) -> Result<bool, ScriptError> {
    sandbox().session(&common(), scene(3)).test(&sandbox().condition(inline(condition))?)
}

fn run(action: &str) -> Result<Vec<Effect>, ScriptError> {
    sandbox().session(&common(), scene(3)).run(&sandbox().action(inline(action))?)
}

#[track_caller]
fn all_hold(conditions: &[&str]) {
    let wrong: Vec<_> = conditions.iter().map(|text| (text, test(text))).filter(|(_, got)| *got != Ok(true)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each action fails with a message that holds its text.
#[track_caller]
fn all_fail(cases: &[(&str, &str)]) {
    let results = cases.iter().map(|(action, expected)| (action, expected, run(action).map_err(|e| e.to_string())));
    let wrong: Vec<_> =
        results.filter(|(_, expected, got)| !got.as_ref().is_err_and(|e| e.contains(**expected))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
