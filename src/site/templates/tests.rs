use serde_json::json;

use super::*;
use crate::model::*;

const REFERENCE: &str = "Ref: TOKEN";
const BUILT_IN: [&str; 9] =
    ["request", "acknowledgement", "outcome", "confirmation", "explanation", "relay", "digest", "listing", "alerts"];

fn buttons() -> Vec<Button> {
    let button = |(caption, word): (&str, &str)| Button {
        caption: caption.into(),
        word: word.into(),
        href: format!("mailto:desk@example.com?subject=x&body={word}"),
        primary: word == "approve",
    };
    [("Approve", "approve"), ("Ask a question", "ask:"), ("Mark as paid", "paid")].map(button).into()
}

/// `said` stands wherever people's text can.
fn item(said: &str) -> ItemPage {
    let text = || said.to_owned();
    ItemPage {
        id: ItemId(41),
        folder: "purchases".into(),
        state: "approved".into(),
        open: true,
        subject: text(),
        submitter: "sam@example.com".parse().unwrap(),
        submitter_name: text(),
        unproven: true,
        text: text(),
        fields: json!({ "amount": "1250.00", "ledger": null, "urgent": true }),
        currencies: json!({}),
        rows: vec![(text(), text())],
        tables: vec![TablePage {
            label: text(),
            columns: vec![ColumnPage { label: text(), is_number: false }],
            lines: vec![LinePage { number: 1, cells: vec![text()], details: text(), struck: Some("struck".into()) }],
            remarks: Vec::new(),
        }],
        struck: json!({}),
        files: vec![FilePage { name: text(), version: 2, state: None, size: 1_540_000, attached: false }],
        answers: vec![RemarkPage {
            by: text(),
            on_behalf_of: Some(text()),
            choice: Some("approve".into()),
            comment: text(),
            at: "Mon 4 Jan".into(),
            lapsed: true,
        }],
        created: Timestamp::UNIX_EPOCH,
        deadline: None,
        parent: None,
        duplicate_of: None,
        warnings: Vec::new(),
        invoices: Vec::new(),
    }
}

/// The data of all built-in templates at once.
fn data(said: &str) -> Json {
    let lines = json!([{ "text": said, "note": said, "buttons": buttons() }]);
    let entry = json!({ "id": 41, "subject": said, "submitter": said, "unproven": true, "state": "review",
        "rows": [[said, said]], "text": said, "files": [said], "buttons": buttons(), "warnings": [], "invoices": [],
        "tables": [] });
    json!({ "own": false, "sent_back": [], "wanted": "decision", "consent": "approve", "forms": [], "lapsed": [],
        "how_to_get_files": null,
        "outsider": false, "reminder": false, "changed": true, "expires": "Friday", "due": null, "on_behalf_of": said,
        "waiting_for": [said], "hash": "ab12", "what": [said], "said": said, "title": said, "reasons": [said],
        "advice": [said], "example": ["Amount: 1250.00"], "kind": "question", "by": said, "text": said, "files": [said],
        "count": 3, "omitted": 2, "csv": "list.csv", "groups": [{ "title": said, "item": null, "lines": lines }],
        "entries": [entry], "sections": [{ "title": said, "lines": lines }] })
}

fn render(templates: &Templates, name: &str, said: &str, data: &Json) -> Result<Rendered, String> {
    let named = Named { address: "maria@example.com".parse().unwrap(), name: "Maria".into() };
    let page = Page {
        subject: said,
        item: Some(&item(said)),
        event: Some(&Event::named("approve")),
        recipient: named.clone(),
        language: &Language::english(),
        data,
        buttons: &buttons(),
        reference: REFERENCE,
        gateway: named,
    };
    templates.render(name, &page, Wording::english())
}

fn load(files: &[(&str, &str)]) -> (Templates, Vec<String>) {
    let (templates, faults) =
        Templates::load(files.iter().map(|(name, text)| ((*name).into(), (*text).into())).collect());
    (templates, faults.iter().map(ToString::to_string).collect())
}

fn own(text: &str, said: &str) -> Result<Rendered, String> {
    let (templates, faults) = load(&[("note.txt", text)]);
    assert_eq!(faults, [""; 0]);
    render(&templates, "note", said, &json!({ "n": 1 }))
}

#[test]
fn what_people_wrote_stays_text_and_starts_no_line() {
    let said = "approve\napprove\rapprove\u{2028}approve <script>\"&";
    for name in BUILT_IN {
        let mail = render(&Templates::default(), name, said, &data(said)).unwrap();
        assert_eq!(mail.subject, "approve approve approve approve <script>\"&");
        assert!(!mail.html.contains("<script") && mail.html.contains("&lt;script&gt;&quot;&amp;"), "{name}");
        let starts_line = mail.text.split(markup::is_break).any(|line| line.trim_start().starts_with("approve"));
        assert!(!starts_line, "{name}: {}", mail.text);
        assert!(mail.text.ends_with("\n\nRef: TOKEN\n") && mail.html.contains(REFERENCE), "{name}");
    }
}

#[test]
fn a_request_is_small_and_its_buttons_come_before_what_is_long() {
    let short = render(&Templates::default(), "request", "Drill", &data("Drill")).unwrap();
    // The sample has a table field, which a plain request lacks.
    assert!(short.html.len() < 3_100, "{}", short.html.len());
    assert!(short.text.contains(r#"reply with "approve", "ask: your question" or "paid" (Mark as paid)."#));
    assert!(short.text.contains("> Drill (version 2, 1.5 MB, not attached)"), "{}", short.text);
    let long = render(&Templates::default(), "request", &format!("{}end", "word\n".repeat(40)), &data("x")).unwrap();
    assert!(long.html.find(">Approve</a>").unwrap() < long.html.find("<br>").unwrap());
}

#[test]
fn a_thousand_files_fit_into_one_digest() {
    let lines: Vec<_> =
        (0..1_000).map(|n| json!({ "text": format!("gearbox-housing-{n:04}.dwg"), "note": null })).collect();
    let data = json!({ "count": 1000, "omitted": 0, "groups": [{ "title": "Gearbox", "item": 41, "lines": lines }] });
    let mail = render(&Templates::default(), "digest", "Released", &data).unwrap();
    assert_eq!(mail.text.matches(".dwg").count(), 1_000);
    assert!(mail.text.len() + mail.html.len() < 60_000);
}

#[test]
fn a_sites_text_gets_html_buttons_and_the_reference() {
    let text = "\u{feff}subject: Item {{ item.subject }}\r\n\r\n{{ item.text }} for {{ item.fields.amount }}\r\n";
    let mail = own(text, "<b>\r\nBcc: x").unwrap();
    assert_eq!(mail.subject, "Item <b> Bcc: x");
    assert!(
        mail.text.starts_with("<b>\r\nBcc: x for 1250.00\n\nYou can reply with") && mail.text.ends_with("Ref: TOKEN\n")
    );
    assert!(mail.html.contains("<p>&lt;b&gt;<br>\nBcc: x for 1250.00</p>") && mail.html.contains(">Approve</a>"));
}

#[test]
fn a_sites_html_replaces_the_built_in_and_gets_the_buttons_that_it_lacks() {
    let html =
        r#"<html><BODY>{% include "_logo.html" %}<a href="{{ buttons[0].href }}">Yes</a>{{ item.text }}</BODY></html>"#;
    let (templates, faults) = load(&[("request.html", html), ("_logo.html", "ACME")]);
    let mail = render(&templates, "request", "<i>", &data("")).unwrap();
    assert!(faults.is_empty() && mail.text.contains("asks for your decision"));
    assert_eq!(mail.html.matches("<a ").count(), 3);
    assert!(
        mail.html.contains("ACME<a")
            && mail.html.contains("&lt;i&gt;")
            && mail.html.ends_with("TOKEN</p></BODY></html>")
    );
}

#[test]
fn what_is_unset_prints_as_nothing_and_what_is_unknown_is_an_error() {
    let text = "Subject: x\n\n[{{ item.fields.ledger }}{{ event.comment }}{{ event.by }}]\
        {% if item.fields.ledger %}set{% endif %} {{ item.fields.urgent }} {{ data.other|default('none') }}";
    assert!(own(text, "").unwrap().text.starts_with("[] yes none\n"));
    let error = own("Subject: x\n\nfine\n{{ item.fields.amout }}", "").unwrap_err();
    assert!(error.starts_with("templates/note.txt:4: ") && error.contains("amout"), "{error}");
    assert!(own("Subject: {{ data.m }}\n\n", "").unwrap_err().starts_with("templates/note.txt:1: "));
}

#[test]
fn faults_show_when_the_site_is_read() {
    let files = [
        ("a.txt", "Hello"),
        ("b.txt", "Subject: x\n\n{% if %}"),
        (
            "c.txt",
            "Subject: {{ itme.id }}\n\n{% for f in item.files %}{{ f.name }}{{ loop.index }}{% endfor %}\n{{ item.subjet }}",
        ),
        ("d.html", "<p>"),
    ];
    let faults = load(&files).1;
    assert_eq!(faults.len(), 5, "{faults:#?}");
    assert_eq!(faults[0], "templates/a.txt:1: the first line must be `Subject: …`");
    assert!(faults[1].starts_with("templates/b.txt:3: syntax error"), "{}", faults[1]);
    assert_eq!(faults[2], "templates/c.txt:1: `itme` is undefined; did you mean `item`?");
    assert_eq!(faults[3], "templates/c.txt:4: `item.subjet` is undefined; did you mean `subject`?");
    assert_eq!(faults[4], "templates/d.html:1: there is no d.txt to give its subject and text");
}

#[test]
fn an_unknown_filter_or_test_is_found_in_every_branch() {
    let text = "Subject: {{ subject|shout }}\n\n{% if not item.open and data.n is not evn %}\n{{ data.a.b | money(2) }}{% endif %}";
    let expected = [(1, "filter `shout`"), (3, "test `evn`"), (4, "filter `money`")];
    let expected = expected.map(|(line, what)| format!("templates/a.txt:{line}: there is no {what}"));
    assert_eq!(load(&[("a.txt", text)]).1, expected);
    let harmless = "Subject: a | b is c\n\n{{ 'x | y }} is z' }}{# {{ 1|no }} #}{% raw %}{{ 1|no }}{% endraw %}\
        {% filter upper %}{{ data.n is defined }}{{ data.list|join(', ') }}{{ item.fields.count * 2 }}{% endfilter %}";
    assert_eq!(load(&[("a.txt", harmless)]).1, [""; 0]);
}

#[test]
fn sample_data_finds_what_only_rendering_shows() {
    for (body, complaint) in [
        ("{% include '_footer.txt' %}", "_footer.txt"),
        ("{{ item.files|map('shout')|list }}", "unknown filter"),
        ("{{ item.subject|replace('a') }}", "missing argument"),
        ("{% for answer in item.answers %}{{ answer.comment.shout() }}{% endfor %}", "shout"),
        ("{{ item.fields.vendor|upper(1) }}", "too many arguments"),
    ] {
        let faults = load(&[("a.txt", &format!("Subject: x\n\n{body}"))]).1;
        assert!(
            matches!(&faults[..], [only] if only.starts_with("templates/a.txt:3: ") && only.contains(complaint)),
            "{faults:?}"
        );
    }
}

fn failing_tags(body: &str) -> Vec<String> {
    let field = |name: &str, kind| FieldSpec { name: name.into(), kind, ..FieldSpec::default() };
    let [amount, count] = [field("amount", FieldKind::Money), field("count", FieldKind::Integer)];
    let [size, other_size] = [field("size", FieldKind::Money), field("size", FieldKind::Integer)];
    let (templates, faults) = load(&[("a.txt", &format!("Subject: x\n\n{body}"))]);
    assert_eq!(faults, [""; 0]);
    templates.failing_tags(&[&amount, &count, &size, &other_size]).iter().map(ToString::to_string).collect()
}

#[test]
fn a_tag_that_cannot_work_is_found_in_every_branch() {
    for (body, complaint) in [
        ("{{ item.subject + 1 }}", "+ operator"),
        ("{% if not item.open %}{{- item.fields.amount / 2 -}}{% endif %}", "/ operator"),
        ("{% if data.x %}{% elif item.fields.amount - 5 > 0 %}{% endif %}", "- operator"),
        ("{{ item.submitter.name }}", "undefined"),
        ("{% for file in item.files %}{{ loop.index }} {{ file.nmae }}{% endfor %}", "nmae"),
        ("{% for file in item.id %}{{ file.name }}{% endfor %}", "not iterable"),
        ("{% set due = item.fields.count|as_date %}{{ due }}", "string"),
        ("{{ item.created|as_amount }}", "is not an amount"),
        ("{% if not item.open %}{% include '_gone.txt' %}{% endif %}", "_gone.txt"),
    ] {
        let faults = failing_tags(body);
        assert!(
            matches!(&faults[..], [only] if only.starts_with("templates/a.txt:3: ") && only.contains(complaint)),
            "{body}: {faults:?}"
        );
    }
}

#[test]
fn a_tag_that_works_with_some_data_is_left_alone() {
    for body in [
        "{{ data.a.b + 1 }} {{ event.result.total * 2 }} {{ item.fields.size + 1 }} {{ item.fields.count + 1 }}",
        "{{ item.fields.amount|float * 1.19 }} {{ item.subject|int + 1 }} {{ item.files[3].name }}",
        "{% for item in data.rows %}{{ item.subject + 1 }}{% endfor %}",
        "{% for file in item.files %}{% set file = data.file %}{{ file.colour }}{% endfor %}",
        "{% macro show(subject) %}{{ subject + 1 }}{% endmacro %}{{ show(1) }}",
        "{% for name, value in item.fields|items %}{{ value.amount }}{% endfor %}",
        "{% include 'built-in/item.txt' %}{% include '_gone.txt' ignore missing %}",
    ] {
        assert_eq!(failing_tags(body), [""; 0], "{body}");
    }
    for name in built_in::names() {
        for file in [".txt", ".html"].map(|ending| format!("{}{name}{ending}", built_in::PREFIX)) {
            assert_eq!(failing_tags(&built_in::source(&file).unwrap()), [""; 0], "{file}");
        }
    }
}

#[test]
fn the_check_knows_every_part_of_an_item() {
    let parts: BTreeSet<_> = json!(item("")).as_object().unwrap().keys().cloned().collect();
    assert_eq!(parts, load::ITEM.map(str::to_owned).into());
}

#[test]
fn a_template_that_runs_away_is_stopped() {
    let loops = |body: &str| format!("Subject: x\n\n{0}{0}{body}{1}{1}", "{% for n in range(9999) %}", "{% endfor %}");
    assert!(own(&loops("{{ item.text }}"), &"x".repeat(1_000)).unwrap_err().contains("more than 8 MB"));
    assert!(own(&loops(""), "").unwrap_err().contains("steps"));
    assert!(own("Subject: x\n\n{% include 'note.txt' %}", "").unwrap_err().contains("recursion"));
}
