//! The signatures of X.509 certificates, Zigbee's certificates, and the points and signatures of DSTU 4145.

#![no_main]

use std::sync::LazyLock;

use carryless::dstu::{self, ByteOrder};
use carryless::ec::{self, Curve};
use carryless::keyfile::{Parameters, PublicKey};
use carryless::zigbee::{self, Certificate};
use carryless_fuzz::{accepted, der};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// Keys that have signed nothing.
static STRANGERS: LazyLock<[PublicKey; 2]> = LazyLock::new(|| {
    let dstu = Parameters::Dstu(dstu::Parameters::new(&Curve::DSTU163).unwrap());
    [Curve::SECT113R1.into(), dstu]
        .map(|parameters| parameters.private_key(b"a stranger").unwrap().public_key())
});

/// A certificate that is issued anew with the same identity differs only in its point.
fn check_zigbee(bytes: &[u8]) {
    let Some(certificate) = accepted(Certificate::from_bytes(bytes)) else { return };
    let key = ec::PrivateKey::from_bytes(&certificate.suite().curve(), b"fuzz").unwrap();
    let (again, _) =
        zigbee::issue(key.scalar(), key.public_key(), &certificate.identity(), &[]).unwrap();
    let others = if bytes.len() == 48 { 22..48 } else { 0..37 };
    assert_eq!(
        (certificate.as_bytes(), &again.as_bytes()[others.clone()]),
        (bytes, &bytes[others])
    );
    assert!(
        accepted(certificate.public_key(key.public_key()))
            .is_none_or(|key| key.point().is_in_subgroup())
    );
}

fn check_dstu(bytes: &[u8], order: ByteOrder) {
    for curve in [Curve::DSTU163, Curve::DSTU173] {
        let parameters = dstu::Parameters::new(&curve).unwrap().with_byte_order(order);
        if let Some(key) = accepted(dstu::PublicKey::from_compressed(&parameters, bytes)) {
            assert!(*key.to_compressed() == *bytes && key.point().is_in_subgroup());
        }
        let readings =
            [dstu::Signature::from_der(bytes, order), dstu::Signature::from_raw(bytes, order)];
        for signature in readings.into_iter().filter_map(accepted) {
            if let Some(der) = accepted(signature.to_der(&parameters)) {
                assert_eq!(dstu::Signature::from_der(&der, order), Ok(signature));
            }
        }
    }
}

fuzz_target!(|file: &[u8]| {
    assert!(STRANGERS.iter().all(|key| accepted(key.verify_certificate(file)).is_none()));
    check_zigbee(file);
    check_dstu(file, ByteOrder::LittleEndian);
    check_dstu(file, ByteOrder::BigEndian);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    der::mutate(data, size, max_size, seed)
});
