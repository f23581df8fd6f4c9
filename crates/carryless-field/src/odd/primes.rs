//! Which numbers are prime, and which binomials are irreducible. The inputs are public, so nothing
//! here is constant time.

use carryless_kernels::odd::Prime;

use crate::integers::next_prime_factor;

/// No composite below 2^64 passes Miller and Rabin's test to all of these bases (Sorenson and
/// Webster, "Strong pseudoprimes to twelve prime bases", 2017).
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Miller and Rabin's test. With n − 1 = 2^s·d for an odd d, n is prime just when each witness w
/// has w^d = 1, or w^(d·2^i) = −1 for some i < s, modulo n.
pub(crate) const fn is_prime(n: u64) -> bool {
    let mut i = 0;
    while i < WITNESSES.len() {
        if n.is_multiple_of(WITNESSES[i]) {
            return n == WITNESSES[i];
        }
        i += 1;
    }
    if n == 1 {
        return false;
    }
    let (modulo, twos) = (Prime::new(n), (n - 1).trailing_zeros());
    while i > 0 {
        i -= 1;
        let (mut power, mut squarings) = (modulo.pow_vartime(WITNESSES[i], (n - 1) >> twos), 0);
        while power != n - 1 && (power != 1 || squarings > 0) {
            (power, squarings) = (modulo.mul_vartime(power, power), squarings + 1);
            if squarings == twos {
                return false;
            }
        }
    }
    true
}

/// The product of the primes that divide m, doubled if 4 divides m. Some x^m − ω is irreducible
/// over GF(p) just when this number divides p − 1, so such primes p recur with this period.
pub(crate) const fn binomial_period(m: u32) -> u64 {
    let (mut period, mut factor) = (if m.is_multiple_of(4) { 2 } else { 1 }, 1);
    while let Some(next) = next_prime_factor(m, factor) {
        (period, factor) = (period * next as u64, next);
    }
    period
}

/// Whether x^m − ω is irreducible over GF(p). It is just when [`binomial_period`] divides p − 1 and
/// ω is not an ℓ-th power for any prime ℓ that divides m (Lidl and Niederreiter, *Finite Fields*,
/// 1997, Theorem 3.75). ω is an ℓ-th power if ω^((p−1)/ℓ) is 0 or 1.
pub(super) const fn is_irreducible_binomial(prime: &Prime, m: u32, omega: u64) -> bool {
    let order = prime.get() - 1;
    if !order.is_multiple_of(binomial_period(m)) {
        return false;
    }
    let mut factor = 1;
    while let Some(next) = next_prime_factor(m, factor) {
        if prime.pow_vartime(omega, order / next as u64) <= 1 {
            return false;
        }
        factor = next;
    }
    true
}
