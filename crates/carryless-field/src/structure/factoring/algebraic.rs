//! The factors that b^k ± 1 has by algebra alone.
//!
//! The *cyclotomic* polynomial Φ_d has as its roots the complex numbers of order d. So b^k − 1 is the product of Φ_d(b)
//! over the divisors d of k (Lidl and Niederreiter, "Finite Fields", second edition, 1997, section 2.4). And b^k + 1, which
//! is (b^2k − 1)/(b^k − 1), is the product over the divisors of 2k that do not divide k.

use alloc::vec::Vec;

use super::{Pieces, known};
use crate::BigUint;
use crate::integers::as_power;

/// Adds a positive `n` to the pieces. Its odd part may be next to a power, as in 2^521 − 2.
pub fn split(n: &BigUint, pieces: &mut Pieces) {
    if n.bits() <= 64 {
        return pieces.add(n.clone(), 1, false);
    }
    for (offset, neighbour) in [(-1, n + 1u8), (1, n - 1u8)] {
        let is_power_of_two = neighbour.count_ones() == 1;
        let power = if is_power_of_two {
            (2u8.into(), neighbour.bits() as u32 - 1)
        } else {
            as_power(neighbour)
        };
        if let (base, k @ 2..) = power {
            return split_power(&base, k, offset, pieces);
        }
    }
    match n.trailing_zeros() {
        Some(twos @ 1..) => {
            pieces.add_prime(2u8.into(), twos as u32);
            split(&(n >> twos), pieces);
        }
        _ => pieces.add(n.clone(), 1, false),
    }
}

/// Adds base^k + `offset` to the pieces, where the offset is 1 or −1.
pub fn split_power(base: &BigUint, k: u32, offset: i8, pieces: &mut Pieces) {
    let period = if offset < 0 { k } else { 2 * k };
    let mut values: Vec<(u32, BigUint)> = Vec::new();
    for d in (1..=period).filter(|&d| period.is_multiple_of(d)) {
        crate::checkpoint();
        let lower = values.iter().filter(|(lower, _)| d.is_multiple_of(*lower));
        let value = (base.pow(d) - 1u8) / lower.map(|(_, value)| value).product::<BigUint>();
        if offset < 0 || !k.is_multiple_of(d) {
            add_cyclotomic(base, d, value.clone(), pieces);
        }
        values.push((d, value));
    }
}

fn add_cyclotomic(base: &BigUint, d: u32, mut value: BigUint, pieces: &mut Pieces) {
    if d <= 2 {
        return split(&value, pieces);
    } else if *base == 2u8.into() && known::is_mersenne_exponent(d) {
        return pieces.add_prime(value, 1);
    }
    let listed = known::cunningham_factors(base, d);
    for factor in listed.iter().flatten() {
        if super::divides(factor, &value) {
            value /= factor;
            pieces.add(factor.clone(), 1, false);
        }
    }
    pieces.add(value, 1, listed.is_some());
}
