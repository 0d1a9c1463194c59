//! Conditions, look-ups and templates, each by itself. A figure is the best of five rounds.

use std::fmt::Write;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use routeslip::model::*;
use routeslip::script::{Common, Scene, Source};
use routeslip::{Engine, Rule, Site, SiteBuilder, Workflow};
use serde_json::json;

fn time<T>(what: &str, repeats: u32, mut work: impl FnMut() -> T) {
    let mut round = || {
        let start = Instant::now();
        (0..repeats).for_each(|_| drop(black_box(work())));
        start.elapsed() / repeats
    };
    println!("{what:<58} {:>10.1?}", (0..5).map(|_| round()).min().unwrap());
}

fn site() -> Site {
    let (mut centres, mut people) = ("code,limit\n".to_owned(), "email,name\n".to_owned());
    (0..10_000).for_each(|n| writeln!(centres, "C{n},{n}").unwrap());
    (0..50_000).for_each(|n| writeln!(people, "p{n}@example.com,Person {n}").unwrap());
    let workflow = Workflow::new("flow").field("amount", FieldKind::Money).field("centre", FieldKind::Text);
    let site = SiteBuilder::new("desk@example.com").file("tables/centres.csv", &centres).file("people.csv", &people);
    let site = site.set(["gateway", "people"], "people.csv");
    site.folder("desk", workflow.state("open").rule(Rule::on("create").to("open"))).build().unwrap()
}

fn scene(site: &Site) -> Scene {
    let (mut engine, now) = (Engine::new(self::site()), Timestamp::now());
    let post = Order::Post {
        folder: "desk".into(),
        submitter: "p49999@example.com".parse().unwrap(),
        subject: "A new drill".into(),
        text: String::new(),
        fields: vec![("amount".into(), "1250.00".into()), ("centre".into(), "C9999".into())],
        files: vec![Attachment::new("shaft.dwg".into(), "image/vnd.dwg".into(), &b"lines"[..])],
    };
    let plan = engine.order(post, now).plan;
    let (item, files) = (plan.items.last().unwrap().clone(), Arc::new(vec![plan.files[0].clone(); 100_000].into()));
    Scene {
        item,
        long_texts: Default::default(),
        files,
        event: Arc::default(),
        now,
        fields: site.workflows["flow"].fields.clone(),
    }
}

pub fn run() {
    let site = site();
    let scene = scene(&site);
    let compile = |text: &str| site.sandbox.condition(Source::file("bench", text)).unwrap();
    let conditions = |what: &str, repeats, count, text: &dyn Fn(usize) -> String| {
        let all: Vec<_> = (0..count).map(|n| compile(&text(n))).collect();
        time(what, repeats, || {
            let mut session = site.sandbox.session(&Common::default(), scene.clone());
            all.iter().filter(|condition| session.test(condition).unwrap()).count()
        });
    };
    conditions("200 conditions", 100, 200, &|n| format!("item.fields.amount * 2 < {n}"));
    for (what, repeats, text) in [
        ("lookup() in 10,000 rows", 10_000, r#"lookup("centres", "code", item.fields.centre).limit > 5"#),
        ("person() among 50,000", 10_000, r#"person(item.submitter).name == "Sam""#),
        ("table().find() to the last of 10,000 rows", 3, r#"table("centres").find(|row| row.code == "C9999") == ()"#),
        (
            "item.files.filter() on 100,000 files",
            1,
            r#"item.files.filter(|file| file.name.ends_with(".dwg")).is_empty()"#,
        ),
    ] {
        conditions(what, repeats, 1, &|_| text.to_owned());
    }
    let (first, none) = (compile("item.id + 1 > 0"), Common::default());
    time("the first script that needs Rhai", 20, || {
        let sandbox = routeslip::script::Sandbox::new(Arc::default(), Calendar::default(), Default::default());
        sandbox.session(&none, scene.clone()).test(&first)
    });
    templates(&site, &scene.item);
}

fn templates(site: &Site, item: &Item) {
    let named = Named { address: item.submitter.clone(), name: "Sam Lee".into() };
    let href = format!("mailto:desk@example.com?subject={0}&body={0}", "x".repeat(70));
    let button = |word: &str| Button { caption: word.into(), word: word.into(), href: href.clone(), primary: false };
    let item = ItemPage {
        id: item.id,
        folder: item.folder.clone(),
        state: item.state.clone(),
        open: true,
        subject: item.subject.clone(),
        submitter: item.submitter.clone(),
        submitter_name: named.name.clone(),
        unproven: false,
        text: "Ours broke on Monday, and the workshop cannot go on without one.\n".repeat(15),
        fields: fields_to_json(&item.fields),
        currencies: serde_json::json!({}),
        rows: item.fields.iter().map(|(name, value)| (name.clone(), value.to_string())).collect(),
        files: Vec::new(),
        answers: Vec::new(),
        created: item.created,
        deadline: None,
        parent: None,
        duplicate_of: None,
        warnings: Vec::new(),
        tables: Vec::new(),
        struck: serde_json::json!({}),
        invoices: Vec::new(),
    };
    let lines: Vec<_> = (0..1_000).map(|n| json!({ "text": format!("part-{n}.dwg"), "note": null })).collect();
    let request = json!({ "reminder": false, "changed": false, "expires": null, "due": null, "on_behalf_of": null,
        "own": false, "sent_back": [], "wanted": "decision", "consent": "approve", "lapsed": [], "outsider": false,
        "how_to_get_files": null });
    let digest = json!({ "count": 1000, "omitted": 0, "groups": [{ "title": "Gearbox", "item": 1, "lines": lines }] });
    let (language, wording) = site.language_of(&named.address, None);
    for (name, what, repeats, data) in
        [("request", "a request with 1 KB of text", 2_000, request), ("digest", "a digest of 1,000 lines", 20, digest)]
    {
        let page = Page {
            subject: &item.subject,
            item: Some(&item),
            event: None,
            recipient: named.clone(),
            language,
            data: &data,
            buttons: &["approve", "reject", "ask:"].map(button),
            reference: "Ref: TOKEN",
            gateway: named.clone(),
        };
        time(&format!("rendering {what}"), repeats, || site.templates.render(name, &page, wording).unwrap());
    }
}
