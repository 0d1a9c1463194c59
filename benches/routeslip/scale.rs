//! Times work at a size n and at ten times that, on both databases, and keeps a list of what failed or grew too fast.
//!
//! `ROUTESLIP_BENCH_SHRINK` divides every n, for a quick try. `ROUTESLIP_BENCH_ONLY` runs only the measurements that have
//! its text in one of their names.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::office::Database;
use crate::rig::milliseconds;

const MOST_GROWTH: f64 = 12.0;
const BOTH: [Database; 2] = [Database::Sqlite, Database::Postgres];

static FAULTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// What has gone wrong so far, a line each.
pub fn faults() -> Vec<String> {
    FAULTS.lock().unwrap().clone()
}

/// Notes a panic as a fault, so that the other measurements still run.
pub fn attempt<T>(what: &str, work: impl FnOnce() -> T) -> Option<T> {
    let result = catch_unwind(AssertUnwindSafe(work));
    result.inspect_err(|_| FAULTS.lock().unwrap().push(format!("{what}: failed"))).ok()
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub fn shrunk(size: usize) -> usize {
    size.div_ceil(std::env::var("ROUTESLIP_BENCH_SHRINK").map_or(1, |by| by.parse().unwrap()))
}

pub fn heading() {
    let columns = format!("{:>11}{:>11}{:>7}", "at n", "at 10 n", "times");
    println!("  {:<54}{:>29}{:>29}\n  {:<47}{:>7}{columns}{columns}", "", "SQLite", "PostgreSQL", "", "n");
}

/// `measure` gives a time for each of `names`.
pub fn scale<const N: usize>(names: [&str; N], size: usize, measure: impl Fn(Database, usize) -> [Duration; N]) {
    scale_on(&BOTH, names, size, measure);
}

pub fn scale_on<const N: usize>(
    databases: &[Database],
    names: [&str; N],
    size: usize,
    measure: impl Fn(Database, usize) -> [Duration; N],
) {
    if std::env::var("ROUTESLIP_BENCH_ONLY").is_ok_and(|text| !names.iter().any(|name| name.contains(&text))) {
        return;
    }
    let size = shrunk(size);
    let mut lines = names.map(|name| format!("  {name:<47}{size:>7}"));
    for &database in databases {
        let measured = attempt(&format!("{}, {database:?}", names[0]), || pairs(size, |size| measure(database, size)));
        for (place, line) in lines.iter_mut().enumerate() {
            let Some([small, large]) = measured.map(|pairs| pairs[place]) else {
                *line += &format!("{:>29}", "failed");
                continue;
            };
            let growth = large.div_duration_f64(small);
            *line += &format!("{:>8.1} ms{:>8.0} ms{growth:>7.1}", milliseconds(small), milliseconds(large));
            if growth > MOST_GROWTH {
                FAULTS.lock().unwrap().push(format!("{}, {database:?}: {growth:.1} times", names[place].trim()));
            }
        }
    }
    println!("{}", lines.join("\n"));
}

/// The times at both sizes. If one grows too fast it may be noise, so all are taken again and the better of each counts.
fn pairs<const N: usize>(size: usize, measure: impl Fn(usize) -> [Duration; N]) -> [[Duration; 2]; N] {
    let once = || {
        let (small, large) = (measure(size), measure(10 * size));
        std::array::from_fn(|place| [small[place], large[place]])
    };
    let first: [[Duration; 2]; N] = once();
    if first.iter().all(|[small, large]| large.div_duration_f64(*small) <= MOST_GROWTH) {
        return first;
    }
    let second = once();
    std::array::from_fn(|place| [0, 1].map(|size| first[place][size].min(second[place][size])))
}
