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

/// `number` as a power with the greatest exponent. One that is longer than any element is left as it is.
#[cfg(feature = "alloc")]
pub(crate) fn as_power(mut number: num_bigint::BigUint) -> (num_bigint::BigUint, u32) {
    use crate::odd::is_prime;

    // A quick test that rules out most roots. Modulo a prime q = jk + 1, the j-th power of a k-th power is 0 or 1.
    let may_be_power = |number: &num_bigint::BigUint, k: u64| {
        (2..).step_by(2).find(|j| is_prime(j * k + 1)).is_none_or(|j| {
            let residue = u64::try_from(number % (j * k + 1)).unwrap_or(0);
            carryless_kernels::odd::Prime::new(j * k + 1).pow_vartime(residue, j) <= 1
        })
    };
    let (mut exponent, bits) = (1, number.bits());
    if bits <= u64::from(crate::MAX_DEGREE) {
        for k in (2..bits as u32).filter(|&k| is_prime(k.into())) {
            while u64::from(k) < number.bits()
                && may_be_power(&number, k.into())
                && let root = number.nth_root(k)
                && root.pow(k) == number
            {
                (number, exponent) = (root, exponent * k);
            }
            crate::checkpoint();
        }
    }
    (number, exponent)
}
