//! The data of an odd modulus.

/// The most words in a modulus.
pub const MAX_WORDS: usize = 256;

/// An odd modulus p of n words, lowest first. R is 2^(64n).
#[derive(Clone, Copy)]
pub struct Modulus<'a> {
    /// p.
    pub words: &'a [u64],
    /// −1/p modulo 2^64.
    pub negated_inverse: u64,
}
