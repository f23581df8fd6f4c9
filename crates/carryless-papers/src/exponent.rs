//! Exponents, which are in words of 64 bits from the lowest.

use num_bigint::BigUint;

use crate::Counter;
use crate::error::Result;
use crate::word::Unsigned;

/// The bits of an exponent, with no leading zeros.
pub(crate) fn bits_of(e: &[u64]) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator {
    let length = e.iter().rposition(|&word| word != 0).map_or(0, |i| 64 * i + e[i].bit_length());
    (0..length).map(|i| e[i / 64].bit(i % 64))
}

pub(crate) fn to_integer(e: &[u64]) -> BigUint {
    BigUint::new(e.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

/// Left-to-right binary exponentiation, from `one`. The closures square, and multiply by the base.
pub(crate) fn binary_method<T>(
    ops: &impl Counter,
    one: T,
    e: &[u64],
    square: impl Fn(&T) -> Result<T>,
    times_base: impl Fn(&T) -> Result<T>,
) -> Result<T> {
    bits_of(e).rev().try_fold(one, |c, e_i| {
        ops.poll()?;
        let c = square(&c)?;
        if e_i { times_base(&c) } else { Ok(c) }
    })
}
