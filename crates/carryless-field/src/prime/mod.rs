//! GF(p) for a prime of any size.

mod arithmetic;
mod field;
mod primality;
mod squares;

pub use field::{MAX_EXTENSION_PRIME_BITS, MAX_PRIME_BITS, PrimeField};
#[cfg(feature = "alloc")]
pub use primality::check_prime;
