//! The search for optimal extension fields: section 3.4.

use alloc::vec::Vec;

use super::Subfield;
use crate::error::{Result, require};

/// The distinct prime factors, by trial division.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while number > 1 {
        if divisor * divisor > number {
            divisor = number;
        }
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
        }
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1;
    }
    factors
}

/// Algorithm 18: each prime p = 2^n − c with log₂ c ≤ ⌊n/2⌋, the largest first, with every ω from 2 to 16
/// for which x^m − ω is irreducible. The thesis has m = 64.
///
/// # Errors
///
/// Unless n is from 3 to 32, as p − 1 is factored by trial, and m is at least 2.
pub fn construct(n: u32, m: u32) -> Result<Vec<(u64, Vec<u64>)>> {
    require(
        (3..=32).contains(&n) && m >= 2,
        "the construction needs n from 3 to 32, and m of at least 2",
    )?;
    let (of_m, mut fields) = (prime_factors(m.into()), Vec::new());
    for c in (1..=1u64 << (n / 2)).step_by(2) {
        let p = (1 << n) - c;
        let Ok(subfield) = Subfield::<u32>::new(p) else { continue };
        let of_p_less_one = prime_factors(p - 1);
        let is_irreducible = |&omega: &u64| {
            let mut order = p - 1;
            for &factor in &of_p_less_one {
                while order.is_multiple_of(factor)
                    && subfield.pow(omega as u32, &(order / factor).into()) == 1
                {
                    order /= factor;
                }
            }
            let is_good =
                |&r: &u64| order.is_multiple_of(r) && !((p - 1) / order).is_multiple_of(r);
            of_m.iter().all(is_good) && (!m.is_multiple_of(4) || p % 4 == 1)
        };
        let omegas: Vec<_> = (2..=16.min(p - 1)).filter(is_irreducible).collect();
        if !omegas.is_empty() {
            fields.push((p, omegas));
        }
    }
    Ok(fields)
}
