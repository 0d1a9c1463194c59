//! How long a site takes to load: the median of several loads, with its files in the page cache.

use std::fs;
use std::path::Path;
use std::time::Instant;

use routeslip::site::{self, Site};

pub fn run() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/purchase");
    time("load the purchase example", 501, || drop(Site::load(&example).unwrap()));
    time("its fingerprint", 501, || _ = std::hint::black_box(site::fingerprint(&example)));

    let person = |n| format!("p{n}@example.com,First{n} Last{n},p{}@example.com,team{},{n}\n", n / 10, n % 100);
    with_file("50,000 people", "people.csv", "email,name,manager,roles,desk\n", (0..50_000).map(person));
    let row = |n| format!("Centre {n};p{n}@example.com;1.{:03},50;{}.03.2027\n", n % 1000, n % 28 + 1);
    with_file("a table of 10,000 rows", "tables/centres.csv", "name;owner;limit;since\n", (0..10_000).map(row));
}

fn with_file(what: &str, path: &str, headings: &str, rows: impl Iterator<Item = String>) {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path();
    fs::create_dir(root.join("tables")).unwrap();
    fs::write(root.join("routeslip.toml"), "gateway.address = 'a@example.com'\noutgoing.maildir = 'out'").unwrap();
    fs::write(root.join(path), [headings.to_owned()].into_iter().chain(rows).collect::<String>()).unwrap();
    time(&format!("load {what}"), 11, || drop(Site::load(root).unwrap()));
}

fn time(what: &str, runs: usize, work: impl Fn()) {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(once).collect();
    times.sort();
    println!("{what:<32}{:>10.2?}", times[runs / 2]);
}
