//! What the targets in `bin` share.

pub mod der;
pub mod keyfile;

use std::fmt::Display;

use carryless::rand_core::SeedableRng;
use chacha20::ChaCha8Rng;
pub use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// The value, if there is one. A refusal must be one short line that is safe to print.
#[track_caller]
pub fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    let message = match result {
        Ok(value) => return Some(value),
        Err(error) => error.to_string(),
    };
    assert!((1..600).contains(&message.len()), "{message:?}");
    assert!(!message.contains(char::is_control), "{message:?}");
    None
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// `valid` after a few edits, or none. Mutation alone would seldom come near a valid encoding.
pub fn damaged(valid: &[u8], input: &mut Unstructured) -> Result<Vec<u8>> {
    let mut bytes = valid.to_vec();
    for _ in 0..input.int_in_range(0..=4)? {
        let start = input.int_in_range(0..=bytes.len())?;
        let end = input.int_in_range(start..=bytes.len())?;
        match input.int_in_range(0..=5)? {
            0 => drop(bytes.drain(start..end)),
            1 => bytes.truncate(start),
            2 => bytes[start..end].fill(input.arbitrary()?),
            3 => bytes[start..].rotate_left(end - start),
            4 => drop(bytes.splice(start..start, input.arbitrary::<Vec<u8>>()?)),
            _ if start < end => bytes[start] ^= input.arbitrary::<u8>()?,
            _ => {}
        }
    }
    Ok(bytes)
}
