//! Points and scalars in hex. What is accepted reads back, and has no digit that the text lacks.

#![no_main]

use carryless::ec::Curve;
use carryless::group::Group;
use carryless::keyfile::Parameters;
use carryless_fuzz::accepted;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &[u8]| {
    accepted(carryless::keyfile::pasted_bytes(text));
    for parameters in [Curve::SECT113R1.into(), Parameters::Dh(Group::named("gf2-127").unwrap())] {
        if let Some(key) = accepted(parameters.import_public(text)) {
            assert_eq!(parameters.import_public(hex::encode(key.to_bytes()).as_bytes()), Ok(key));
        }
        if let Some(key) = accepted(parameters.import_private(text)) {
            let (digits, mut given) =
                (hex::encode(&*key.to_bytes()), text.iter().map(u8::to_ascii_lowercase));
            assert!(digits.bytes().all(|digit| digit == b'0' || given.any(|byte| byte == digit)));
            assert_eq!(
                parameters.import_private(digits.as_bytes()).unwrap().public_key(),
                key.public_key()
            );
        }
    }
});
