//! Our own formats: keys and parameters in any group, and encrypted files.

#![no_main]

mod encrypted;
mod groups;

use carryless_fuzz::{Unstructured, der, keyfile};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|data: &[u8]| {
    let _ = match data {
        [0x80..0xc0, rest @ ..] => encrypted::check(&mut Unstructured::new(rest)),
        [0xc0..=0xff, rest @ ..] => groups::check(&mut Unstructured::new(rest)),
        file => return keyfile::check_file(file),
    };
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    der::mutate(data, size, max_size, seed)
});
