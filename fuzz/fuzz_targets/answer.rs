//! Answers, replies to listings and subjects.
#![no_main]

use routeslip_fuzz::mail::answer::{self, Said};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let choices = ["approve", "reject", "rework"].map(String::from);
    if let Said::Choice { choice, .. } = answer::read(text, &choices, &["pay".to_owned()]) {
        assert!(choices.contains(&choice));
    }
    let _ = (answer::read_list(text, &choices), answer::removals(text), answer::bare_subject(text));
});
