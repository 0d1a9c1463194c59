//! Reading e-invoices, and finding a duplicate among many items.
//!
//! With `INVOICES` set to a directory, it also times each XML and PDF in there. If the Python that `PYTHON` names has
//! the `factur-x` package, that is timed on the same PDFs.

use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use routeslip::mail::invoice::{self, Budget};
use routeslip::model::Order;

use crate::office::papers::{hybrid, ubl_with_lines};
use crate::office::{SAM, Setup, address};
use crate::rig::Rig;

const FLOW: &str = "acknowledge = false\nunique = ['submitter', 'number']\n\
    fields.number = { type = 'text', from = 'invoice.number' }\n";
/// It prints the median over the files of the best of twenty times, as `best` does here.
const PEER: &str = "
import facturx, logging, statistics, sys, timeit
logging.disable(logging.CRITICAL)
pdfs = [open(path, 'rb').read() for path in sys.argv[1:]]
best = lambda pdf: min(timeit.repeat(lambda: facturx.get_xml_from_pdf(pdf, check_xsd=False), number=1, repeat=20))
print(f'{statistics.median(map(best, pdfs)) * 1e6:.0f}')
";

pub fn run() {
    for lines in [10, 1_000, 10_000] {
        let xml = ubl_with_lines("H-1", lines);
        show(&format!("read an XML of {lines} lines"), best(xml.as_bytes()));
        show("  the same inside a PDF", best(&hybrid(&xml)));
    }
    if let Some(directory) = std::env::var_os("INVOICES") {
        real_files(std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect());
    }
    duplicates();
}

fn show(what: &str, time: Duration) {
    println!("  {what:<58}{:>9.0} µs", time.as_secs_f64() * 1e6);
}

fn best(content: &[u8]) -> Duration {
    let time = |_| {
        let start = Instant::now();
        assert_eq!(black_box(invoice::read(content, &mut Budget::default())).invoices.len(), 1);
        start.elapsed()
    };
    (0..20).map(time).min().unwrap()
}

fn real_files(paths: Vec<PathBuf>) {
    let with_ending = |ending| paths.iter().filter(move |path| path.extension().is_some_and(|own| own == ending));
    for ending in ["xml", "pdf"] {
        let mut times: Vec<_> = with_ending(ending).map(|path| best(&std::fs::read(path).unwrap())).collect();
        times.sort();
        let Some(slowest) = times.last() else { continue };
        show(&format!("median of {} {ending} files", times.len()), times[times.len() / 2]);
        show("  the slowest", *slowest);
    }
    let python = std::env::var_os("PYTHON").unwrap_or("python3".into());
    let peer = Command::new(python).args(["-c", PEER]).args(with_ending("pdf")).output();
    match peer.ok().and_then(|output| String::from_utf8_lossy(&output.stdout).trim().parse().ok()) {
        Some(microseconds) => {
            show("factur-x takes the XML out of those PDFs, median", Duration::from_micros(microseconds))
        }
        None => println!("  factur-x could not be run"),
    }
}

/// The time should stay the same as the items grow.
fn duplicates() {
    let rig = Rig::new(Setup::workflow(&format!("{FLOW}states.review = {{}}")));
    let post = |number: usize| Order::Post {
        folder: "desk".into(),
        submitter: address(SAM),
        subject: "Invoice".into(),
        text: String::new(),
        fields: vec![("number".into(), format!("RE-{number}"))],
        files: Vec::new(),
    };
    for (from, until) in [(0, 10_000), (10_000, 100_000), (100_000, 1_000_000)] {
        rig.order((from..until).map(post));
        show(
            &format!("post a duplicate among {until} items"),
            rig.order((from..until).step_by((until - from) / 1_000).map(post)) / 1_000,
        );
        let last = rig.wait(rig.office.gateway.store().snapshot(&[])).unwrap().counters.item;
        assert!(rig.wait(rig.office.item(last)).progress.likeness.duplicate_of.is_some());
    }
}
