//! The benchmarks: `cargo bench` runs all of them, and `cargo bench -- store` those named.
//! It fails at the end if one of them did, or if ten times the size took over twelve times as long.

#[path = "../../tests/suite/lab/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod lab;
#[path = "../../tests/suite/office/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod office;

mod archive;
mod corners;
mod deciding;
mod directory;
mod features;
mod growth;
mod invoices;
mod keeping;
mod languages;
mod lines;
mod listings;
mod mail;
mod network;
mod papers;
mod records;
mod rig;
mod scale;
mod scripts;
mod sink;
mod site;
mod store;
mod systems;
mod throughput;
mod transport;
mod workload;

use std::process::ExitCode;

const SUBJECTS: &[(&str, fn())] = &[
    ("throughput", throughput::run),
    ("network", network::run),
    ("large-sites", throughput::large_sites),
    ("shapes", throughput::shapes),
    ("corners", corners::run),
    ("deciding", deciding::run),
    ("keeping", keeping::run),
    ("languages", languages::run),
    ("papers", papers::run),
    ("jobs", features::jobs),
    ("commands", features::commands),
    ("asks", features::asks),
    ("lines", lines::run),
    ("records", records::run),
    ("systems", systems::run),
    ("archive", archive::run),
    ("listings", listings::run),
    ("mail", mail::run),
    ("invoices", invoices::run),
    ("growth", growth::run),
    ("scripts", scripts::run),
    ("site", site::run),
    ("directory", directory::run),
    ("store", store::run),
    ("transport", transport::run),
    ("full-database", throughput::full_database),
];

fn main() -> ExitCode {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (subject, run) in SUBJECTS {
        if named.is_empty() || named.iter().any(|name| name == subject) {
            println!("== {subject}");
            scale::attempt(subject, run);
        }
    }
    let faults = scale::faults();
    if faults.is_empty() {
        return ExitCode::SUCCESS;
    }
    println!("== failed, or grew too fast\n  {}", faults.join("\n  "));
    ExitCode::FAILURE
}
