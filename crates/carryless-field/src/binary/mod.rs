//! GF(2^m), and the rings GF(2)\[x\]/(f) for reducible f.

mod const_field;
#[cfg(feature = "alloc")]
mod default_moduli;
mod field;
mod frobenius;
mod irreducible;
mod leap;
mod quotient;
mod ring;
#[cfg(feature = "alloc")]
mod search;
#[cfg(feature = "alloc")]
mod sieve;
mod text;

pub use field::BinaryField;
pub use ring::BinaryRing;
#[cfg(feature = "structure")]
pub(crate) use sieve::sparse_candidates;
#[cfg(feature = "alloc")]
pub(crate) use {
    default_moduli::default_exponents,
    text::{exponents, write_hex, write_polynomial},
};

use crate::Error;

/// The highest degree of a binary modulus.
pub const MAX_DEGREE: u32 = 131_072;

/// The highest degree for which GF(2^m) has a default modulus.
pub const MAX_DEFAULT_DEGREE: u32 = 10_000;

const fn check_degree(degree: u64) -> Result<u32, Error> {
    Error::check_degree(degree, MAX_DEGREE)
}
