//! What must hold for any file, and for any key that is read from one.

use carryless::ec::PointFormat;
use carryless::keyfile::{self, Encoding, Error, Kind, Parameters, PrivateKey, PublicKey};

use crate::{accepted, der};

/// As in `fuzz/seeds`.
pub const PASSWORD: &[u8] = b"fuzz";

pub fn check_file(file: &[u8]) {
    // A bundle is tried with the empty password too.
    if !(keyfile::is_bundle(file) && has_many_rounds(file)) {
        check_with(file, is_quick_to_decrypt(file).then_some(PASSWORD));
    }
}

/// Whether an integer of 2,048 or more could be anywhere in the file, however deep.
pub fn has_many_rounds(file: &[u8]) -> bool {
    file.windows(3).any(|start| matches!(start, [2, 2, 8..=0xff] | [2, 3 | 4 | 0x81..=0x84, _]))
}

pub fn check_with(file: &[u8], password: Option<&[u8]>) {
    let kind = accepted(keyfile::identify(file));
    let private = accepted(PrivateKey::read(file, password));
    let public = accepted(PublicKey::read(file, password));
    if let Some(private) = private {
        assert_eq!(kind, Some(Kind::PrivateKey));
        assert!(public.is_none_or(|public| public.to_bytes() == private.public_key().to_bytes()));
        check_private(&private);
    } else if let Some(public) = public {
        assert!(kind.is_some_and(|kind| kind != Kind::Parameters));
        check_public(&public);
    }
    if let Some(parameters) = accepted(Parameters::read(file)) {
        check_parameters(&parameters);
    }
}

/// A file within the limits may ask for seconds of hashing, which would starve the fuzzer.
fn is_quick_to_decrypt(file: &[u8]) -> bool {
    fn product_of_integers(bytes: &[u8]) -> f64 {
        let factor = |(tag, value): (u8, &[u8])| match tag {
            0x02 => value.iter().fold(0.0, |sum, &byte| 256.0 * sum + f64::from(byte)).max(1.0),
            0x30 => product_of_integers(value),
            _ => 1.0,
        };
        der::items(bytes).into_iter().flatten().map(factor).product()
    }
    match der::split(file) {
        Some((0x30, value, _)) => product_of_integers(value) < 5000.0,
        _ => file.windows(8).any(|word| word == b"DEK-Info"),
    }
}

/// `None` for a curve that the formats cannot hold.
fn written<T>(file: Result<T, Error>) -> Option<T> {
    file.inspect_err(|error| assert_eq!(*error, Error::UnwritableModulus)).ok()
}

pub fn check_private(key: &PrivateKey) {
    let Some(der) = written(key.to_file(Encoding::Der)) else { return };
    let other = key.to_traditional(Encoding::Pem).or_else(|_| key.to_file(Encoding::Pem)).unwrap();
    for file in [&der, &other] {
        let read = PrivateKey::read(file, None).unwrap();
        assert_eq!(read.public_key(), key.public_key());
        assert_eq!(read.to_file(Encoding::Der).unwrap(), der);
    }
}

pub fn check_public(key: &PublicKey) {
    for (encoding, format) in
        [(Encoding::Der, PointFormat::Compressed), (Encoding::Pem, PointFormat::Hybrid)]
    {
        let Some(file) = written(key.to_file_with_point_format(encoding, format)) else { return };
        assert_eq!(PublicKey::read(&file, None).as_ref(), Ok(key));
    }
}

pub fn check_parameters(parameters: &Parameters) {
    for file in [parameters.to_file(Encoding::Pem), parameters.to_explicit_file(Encoding::Der)] {
        let Some(file) = written(file) else { return };
        assert_eq!(Parameters::read(&file).as_ref(), Ok(parameters));
    }
}
