//! GF(p^m) for m above 1 and a prime of more than 64 bits.
//!
//! An element is its m coefficients, from the constant term up, each an element of the [`PrimeField`](crate::PrimeField)
//! of n words. So it is also a residue of the polynomials' engine, which does the arithmetic.
//!
//! | File | Holds |
//! |---|---|
//! | `quotient` | the data of a modulus, and products |
//! | `conjugates` | Frobenius maps, and the norm, trace and inverse that come from them |
//! | `radix` | the integer form |
//! | `field`, `arithmetic` | the public type, and its traits |
//! | `search` | default and random moduli |

mod arithmetic;
mod conjugates;
mod field;
mod quotient;
mod radix;
mod search;

pub use field::ExtensionField;

use crate::{Error, MAX_DEGREE, MAX_EXTENSION_PRIME_BITS, MAX_ODD_DEGREE};

/// `degree`, if a field of that degree over a prime of so many bits is within the limits. An element of an extension may
/// have as many bits as one of a binary field.
pub(crate) fn check_size(bits: u64, degree: u64) -> Result<u32, Error> {
    let limit = match u32::try_from(bits) {
        Ok(bits @ ..=MAX_EXTENSION_PRIME_BITS) => MAX_ODD_DEGREE.min(MAX_DEGREE / bits.max(1)),
        _ if degree > 1 => return Err(Error::ExtensionPrimeTooLarge { bits }),
        _ => 1,
    };
    Error::check_degree(degree, limit)
}
