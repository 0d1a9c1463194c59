//! Only the two rooms that read mail, so that the fuzz targets build without the rest of the crate.

#[path = "../../src/mail/mod.rs"]
#[expect(unused_imports, reason = "composing is left out")]
pub mod mail;
#[path = "../../src/model/mod.rs"]
pub mod model;

/// Reads `data` between two pieces of a mail, and gives the whole with its reading.
///
/// libFuzzer aborts on a panic before `read` can catch it.
pub fn read_between(before: &str, data: &[u8], after: &str) -> Option<(Vec<u8>, model::Mail)> {
    let raw = [before.as_bytes(), data, after.as_bytes()].concat();
    let mail = mail::read(&raw, &model::Limits::default()).ok()?;
    assert!([&mail.subject, &mail.text.new, &mail.text.forwarded].iter().all(|text| !text.contains('\0')));
    for file in &mail.attachments {
        assert!(!file.name.is_empty() && !file.name.contains(|c: char| c.is_control() || "/\\".contains(c)));
    }
    Some((raw, mail))
}
