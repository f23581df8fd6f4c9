//! PKCS#12 bundles, and keys in BER. Whatever loads is written and loads equal, and no spelling in BER changes a key.

#![no_main]

use carryless::keyfile::{self, PrivateKey};
use carryless_fuzz::der;
use carryless_fuzz::keyfile::{PASSWORD, check_with, has_many_rounds};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// With every constructed value of indefinite length.
fn indefinite(bytes: &[u8], depth: usize) -> Option<Vec<u8>> {
    let respell = |(tag, value): (u8, &[u8])| match tag {
        0x30 | 0x31 | 0xa0 | 0xa1 if depth > 0 => {
            Some([&[tag, 0x80], &indefinite(value, depth - 1)?[..], &[0, 0]].concat())
        }
        _ => Some(der::encode((tag, value))),
    };
    Some(der::items(bytes)?.into_iter().map(respell).collect::<Option<Vec<_>>>()?.concat())
}

fuzz_target!(|file: &[u8]| {
    if has_many_rounds(file) {
        return;
    }
    let is_bundle = keyfile::is_bundle(file);
    check_with(file, is_bundle.then_some(PASSWORD));
    if let (Ok(key), Some(ber)) =
        (PrivateKey::read(file, is_bundle.then_some(PASSWORD)), indefinite(file, 8))
        && let Ok(other) = PrivateKey::read(&ber, is_bundle.then_some(PASSWORD))
    {
        assert_eq!(other.public_key(), key.public_key());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    der::mutate(data, size, max_size, seed)
});
