//! The benchmarks: `cargo bench` runs all of them, and `cargo bench -- store` those named.

mod listings;
mod mail;
mod site;
mod store;

const SUBJECTS: &[(&str, fn())] =
    &[("listings", listings::run), ("mail", mail::run), ("site", site::run), ("store", store::run)];

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (subject, run) in SUBJECTS {
        if named.is_empty() || named.iter().any(|name| name == subject) {
            println!("== {subject}");
            run();
        }
    }
}
