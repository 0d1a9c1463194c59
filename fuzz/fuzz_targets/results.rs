//! Authentication-Results and the Received lines around them, under each kind of trust.
#![no_main]

use routeslip_fuzz::mail::evidence::from_headers;
use routeslip_fuzz::model::{Proof, Trust};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((raw, mail)) = routeslip_fuzz::read_between("", data, "\nFrom: ann@example.org\n\n") else { return };
    let id = || "mx.example.com".to_owned();
    let microsoft = Trust::Microsoft(vec!["example.org".to_owned()]);
    for trust in [Trust::Server(id()), Trust::ServerBelowReceived(id()), Trust::Google, Trust::Fastmail, microsoft] {
        assert!(from_headers(&raw, &mail, &trust) == Proof::None || mail.from.is_some());
    }
});
