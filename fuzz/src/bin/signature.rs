//! Signatures in DER and raw, and the command's wrappings of them in hex and base64.

#![no_main]

#[allow(dead_code)]
#[path = "../../../crates/carryless-cli/src/identity.rs"]
mod identity;
#[allow(dead_code)]
#[path = "../../../crates/carryless-cli/src/input.rs"]
mod input;
#[path = "../../../crates/carryless-cli/src/wrapping.rs"]
mod wrapping;

use carryless::ec::{self, Curve};
use carryless::group::Group;
use carryless::{Hash, dsa};
use carryless_fuzz::{Result, Unstructured, accepted, damaged};
use libfuzzer_sys::fuzz_target;
use std::sync::LazyLock;
use wrapping::Wrapping;

const CURVE: Curve = Curve::SECT113R1;
const DIGEST: [u8; 32] = [0x5a; 32];

static SIGNED: LazyLock<(ec::VerifyingKey, ec::Signature)> = LazyLock::new(|| {
    let key = ec::PrivateKey::from_bytes(&CURVE, b"fuzz").unwrap();
    let verifier = ec::VerifyingKey::new(key.public_key().clone(), Hash::Sha256);
    (verifier, ec::SigningKey::new(key, Hash::Sha256).sign_prehashed(&DIGEST).unwrap())
});

fn check_encodings(bytes: &[u8]) {
    let [ecdsa, dsa] = [
        accepted(ec::Signature::from_der(bytes)).map(|signature| signature.to_der().to_vec()),
        accepted(dsa::Signature::from_der(bytes)).map(|signature| signature.to_der()),
    ];
    assert!(ecdsa.is_none() || ecdsa == dsa);
    assert!(dsa.is_none_or(|der| der == bytes), "DER has one spelling");

    let group = Group::named("gf2-127").unwrap();
    if let Some(signature) = accepted(dsa::Signature::from_raw(&group, bytes)) {
        assert_eq!(signature.to_raw(&group).unwrap(), bytes);
    }
    // A coordinate is a byte longer than a scalar here.
    let curve = Curve::SECT233K1;
    if let Some(signature) = accepted(ec::Signature::from_raw(&curve, bytes))
        && let Some(raw) = accepted(signature.to_raw(&curve))
    {
        assert!(raw.len() < bytes.len() || *raw == *bytes);
        assert_eq!(ec::Signature::from_raw(&curve, &raw), Ok(signature));
    }
}

fn check_wrappings(bytes: &[u8]) {
    for wrapping in [Wrapping::Hex, Wrapping::Base64] {
        let text = String::from_utf8(wrapping.apply(bytes).to_vec()).unwrap();
        let from_windows = format!("\u{feff}SHA256(é)= {}", text.replace('\n', "\r\n"));
        let utf16 = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.into_bytes(), from_windows.into_bytes(), utf16] {
            assert!(wrapping::readings(&file).iter().any(|reading| reading == bytes));
        }
    }
}

/// However a good signature is changed, nothing but that signature verifies.
fn check_forgery(input: &mut Unstructured) -> Result<()> {
    let (key, good) = &*SIGNED;
    let bytes = if input.arbitrary()? { good.to_der() } else { good.to_raw(&CURVE).unwrap() };
    let wrapping = input.choose(&[Wrapping::Binary, Wrapping::Hex, Wrapping::Base64])?;
    for bytes in wrapping::readings(&damaged(&wrapping.apply(&bytes), input)?) {
        let readings = [ec::Signature::from_der(&bytes), ec::Signature::from_raw(&CURVE, &bytes)];
        for signature in readings.into_iter().flatten() {
            assert_eq!(key.verify_prehashed(&DIGEST, &signature).is_ok(), signature == *good);
        }
    }
    Ok(())
}

fuzz_target!(|file: &[u8]| {
    if let [0xf0, edits @ ..] = file {
        let _ = check_forgery(&mut Unstructured::new(edits));
    }
    wrapping::readings(file).iter().for_each(|bytes| check_encodings(bytes));
    check_wrappings(file);
});
