//! Opaque S/MIME.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    routeslip_fuzz::read_between("From: ann@example.org\nContent-Type: application/pkcs7-mime\n\n", data, "");
});
