//! Factors that others have found.

use alloc::vec::Vec;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::BigUint;
use crate::structure::table;

/// The factors of the Cunningham project, as galois 0.4.13 carries them, for the bases from 2 to 12.
///
/// The record with the key 2^16·b + d is for the cyclotomic value Φ_d(b). A prime factor of that is k·d + 1, unless it
/// divides d, and the record has each k. It stops once what is left of the value is prime or below 2^64.
static CUNNINGHAM: &[u8] = include_bytes!("cunningham.bin");

/// The d up to 2^18 for which 2^d − 1 is a prime of over 1,000 bits (OEIS A000043). Most are too long to test.
const MERSENNE_EXPONENTS: [u32; 17] = [
    1279, 2203, 2281, 3217, 4253, 4423, 9689, 9941, 11213, 19937, 21701, 23209, 44497, 86243,
    110503, 132049, 216091,
];

/// Factors of p − 1 for primes in wide use, which a short search would miss. They were found with PARI/GP.
const OF_COMMON_PRIMES: [u128; 10] = [
    1670836401704629,                  // the order of BN254
    958612291309063373,                // the order of BLS12-377
    2584487767265781317813,            // the prime of BLS12-381
    107361793816595537,                // the order of secp256k1
    174723607534414371449,             // the same
    1002328039319,                     // the order of P-256
    807145746439,                      // the prime of P-384
    198211423230930754013084525763697, // the order of Ed25519
    539204044132271846773,             // the prime of Pallas
    1690502597179744445941507,         // the prime of Vesta
];

static SUPPLIED: Mutex<Vec<BigUint>> = Mutex::new(Vec::new());

/// Tells the whole process of some factors, for when the number of a field's units is too hard to factor.
///
/// They need not be prime, and one that divides nothing does no harm. They can turn a refusal into an answer, and can
/// never change an answer.
///
/// ```
/// # use carryless_field::*;
/// let (a, b) = (parse_natural("2^89 - 1")?, parse_natural("2^107 - 1")?);
/// add_known_factors([a.clone()]);
/// assert_eq!(IntegerFactors::of(&(&a * &b), Effort::USUAL)?.primes()?, [(a, 1), (b, 1)]);
/// # Ok::<(), ParseError>(())
/// ```
pub fn add_known_factors(factors: impl IntoIterator<Item = BigUint>) {
    for factor in factors.into_iter().filter(|factor| factor.bits() > 1) {
        let mut supplied = supplied();
        if !supplied.contains(&factor) {
            supplied.push(factor);
        }
    }
}

fn supplied() -> MutexGuard<'static, Vec<BigUint>> {
    SUPPLIED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn count_supplied() -> usize {
    supplied().len()
}

/// The integers that are worth a gcd with any composite.
pub fn hints() -> Vec<BigUint> {
    OF_COMMON_PRIMES.into_iter().map(BigUint::from).chain(supplied().clone()).collect()
}

pub fn is_mersenne_exponent(d: u32) -> bool {
    MERSENNE_EXPONENTS.contains(&d)
}

/// Prime factors of Φ_d(`base`), if the table has that value.
pub fn cunningham_factors(base: &BigUint, d: u32) -> Option<Vec<BigUint>> {
    let (base, d) = (u8::try_from(base).ok()?, u16::try_from(d).ok()?);
    let record = table::find(CUNNINGHAM, u64::from(base) << 16 | u64::from(d))?;
    Some(record.map(|k| k * d + 1u8).collect())
}
