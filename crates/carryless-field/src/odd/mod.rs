//! GF(p^m), for an odd prime p.

// Division takes a time that depends on its operands, and Valgrind does not see it.
#![deny(clippy::integer_division_remainder_used)]

mod arithmetic;
mod automorphism;
mod conjugates;
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod const_field;
mod divisor;
mod field;
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod irreducible;
#[cfg(feature = "alloc")]
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod optimal;
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod primes;
mod radix;
#[cfg(feature = "alloc")]
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod search;
#[cfg(feature = "alloc")]
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod sieve;
mod sqrt;

use carryless_kernels::odd::Prime;
pub use field::OddField;
#[cfg(feature = "alloc")]
pub use optimal::OptimalPrime;
#[cfg(feature = "alloc")]
pub(crate) use primes::binomial_period;
pub(crate) use primes::is_prime;
#[cfg(feature = "alloc")]
pub(crate) use search::trinomials;

use crate::Error;

/// The highest degree of a modulus in odd characteristic.
pub const MAX_ODD_DEGREE: u32 = 1024;

const fn check_degree(degree: u64) -> Result<u32, Error> {
    Error::check_degree(degree, MAX_ODD_DEGREE)
}

const fn check_prime(p: u64) -> Result<Prime, Error> {
    if p != 2 && is_prime(p) { Ok(Prime::new(p)) } else { Err(Error::NotAnOddPrime(p)) }
}

/// Checks that a polynomial's coefficients are below p and that its degree is within the limit.
/// Returns the coefficients, constant term first, without the zeros at the top.
fn check_coefficients(characteristic: u64, coefficients: &[u64]) -> Result<&[u64], Error> {
    let length = coefficients.iter().rposition(|&c| c != 0).map_or(0, |top| top + 1);
    if length > 1 {
        check_degree(length as u64 - 1)?;
    }
    if coefficients.iter().any(|&c| c >= characteristic) {
        return Err(Error::CoefficientOutOfRange { characteristic });
    }
    Ok(&coefficients[..length])
}
