//! Public integers: writing those of any size, which are words from the lowest, and factoring small ones.

use core::fmt;

use carryless_kernels::words::bit_length_vartime;

use crate::storage::Memory;

/// The decimal digits that are written at a time, and the power of ten that they stay below.
const DIGITS: usize = 19;
const BASE: u128 = 10u128.pow(DIGITS as u32);

/// The integer in decimal. It is no longer than an element of the storage.
pub(crate) fn decimal<S: Memory>(integer: &[u64]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        S::with_buffer::<3, _>(3 * integer.len(), |buffer| {
            let (rest, groups) = buffer.split_at_mut(integer.len());
            rest.copy_from_slice(integer);
            let mut count = 0;
            while count == 0 || bit_length_vartime(rest) > 0 {
                groups[count] = rest.iter_mut().rev().fold(0, |remainder, word| {
                    let dividend = u128::from(remainder) << 64 | u128::from(*word);
                    *word = (dividend / BASE) as u64;
                    (dividend % BASE) as u64
                });
                count += 1;
            }
            write!(f, "{}", groups[count - 1])?;
            groups[..count - 1].iter().rev().try_for_each(|group| write!(f, "{group:0DIGITS$}"))
        })
    })
}

/// An odd integer of over 96 bits as `2^k - c` or `2^k + c`, if c fits in a word. Any other in decimal.
pub(crate) fn abbreviated<S: Memory>(integer: &[u64]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let bits = bit_length_vartime(integer);
        let high_ones: usize = integer[1..].iter().map(|word| word.count_ones() as usize).sum();
        match bits {
            97.. if high_ones == bits - 64 => write!(f, "2^{bits} - {}", integer[0].wrapping_neg()),
            97.. if high_ones == 1 => write!(f, "2^{} + {}", bits - 1, integer[0]),
            _ => write!(f, "{}", decimal::<S>(integer)),
        }
    })
}

/// The least prime factor of `n` that is above `previous`.
pub(crate) const fn next_prime_factor(mut n: u32, previous: u32) -> Option<u32> {
    let mut factor = 2;
    while n > 1 {
        if factor > n / factor {
            factor = n;
        }
        if !n.is_multiple_of(factor) {
            factor += 1;
        } else if factor > previous {
            return Some(factor);
        } else {
            n /= factor;
        }
    }
    None
}

/// The primes that divide `n`, from the least.
pub(crate) fn prime_factors(n: u32) -> impl Iterator<Item = u32> {
    core::iter::successors(next_prime_factor(n, 1), move |&last| next_prime_factor(n, last))
}

#[cfg(feature = "alloc")]
pub(crate) fn to_big(integer: &[u64]) -> num_bigint::BigUint {
    let halves = integer.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
    num_bigint::BigUint::new(halves.collect())
}
