//! Keys, certificates and parameters, from OpenSSL's files. Whatever loads is written and loads equal.

#![no_main]

use carryless_fuzz::{der, keyfile};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|file: &[u8]| keyfile::check_file(file));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    der::mutate(data, size, max_size, seed)
});
