//! winmail.dat, and the RTF inside it.
#![no_main]

use routeslip_fuzz::read_between;

const HEAD: &str = "From: ann@example.org\nContent-Type: application/ms-tnef\n\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_between(HEAD, data, "");
    // Mutation rarely gets three nested lengths right, so the input also goes in as unpacked RTF.
    let length = |more: usize| ((data.len() + more) as u32).to_le_bytes();
    let attribute = [b"\x78\x9f\x3e\x22\0\0\x01\x03\x90\x06\0".as_slice(), &length(32)].concat();
    let property = [b"\x01\0\0\0\x02\x01\x09\x10\x01\0\0\0".as_slice(), &length(16)].concat();
    read_between(
        HEAD,
        &[attribute.as_slice(), &property, &length(12), &length(0), b"MELA\0\0\0\0", data].concat(),
        "\0\0",
    );
});
