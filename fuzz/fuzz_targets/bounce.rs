//! Whole mails, and the text of a mail server's notice.
#![no_main]

use routeslip_fuzz::model::Kind;
use routeslip_fuzz::read_between;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for before in ["", "From: mailer-daemon@example.org\n\n"] {
        if let Some((_, mail)) = read_between(before, data, "") {
            assert!(mail.kind == Kind::Bounce || mail.failed_recipients.is_empty());
        }
    }
});
