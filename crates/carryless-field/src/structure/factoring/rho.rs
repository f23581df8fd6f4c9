//! Pollard's rho, in Brent's form ("An improved Monte Carlo factorization algorithm", 1980).
//!
//! Modulo a prime ℓ that divides n, the walk a ↦ a² + c comes back to an earlier value after about √ℓ steps. The
//! difference of those two values then shares ℓ with n. Each value is compared with the one at the last power of two,
//! and the differences are multiplied together, so that one gcd tests many.

use num_integer::Integer;

use crate::{BigUint, ByteOrder, PrimeField};

const MOST_STEPS_TO_A_GCD: u64 = 4096;

/// Roughly the cycles in one step of [`walk`].
pub fn step_cycles(n: &BigUint) -> u64 {
    200 + 6 * n.bits().div_ceil(64).pow(2)
}

/// A proper divisor of the odd composite n if one turns up within `steps`, and the steps that were taken. `c` is below n.
pub fn walk(n: &BigUint, c: u32, steps: u64) -> (Option<BigUint>, u64) {
    // Montgomery's products do not need a prime modulus, but they have a largest one.
    let Ok(ring) = <PrimeField>::untested(&n.to_u64_digits()) else {
        let step = |a: &mut BigUint| *a = (&*a * &*a + c) % n;
        let absorb = |product: &mut BigUint, a: &BigUint, b: &BigUint| {
            *product = &*product * (a + n - b) % n;
        };
        return brent(n, steps, 2u8.into(), step, absorb, BigUint::clone);
    };
    let c = ring.element(c.into()).expect("it is below n");
    brent(
        n,
        steps,
        ring.one() + ring.one(),
        |a| *a = a.square() + &c,
        |product, a, b| *product *= &(a - b),
        |a| BigUint::from_bytes_le(&a.to_bytes(ByteOrder::LittleEndian)),
    )
}

/// `start` is a unit. `absorb` multiplies a product by the difference of two values.
fn brent<T: Clone>(
    n: &BigUint,
    steps: u64,
    start: T,
    step: impl Fn(&mut T),
    absorb: impl Fn(&mut T, &T, &T),
    to_integer: impl Fn(&T) -> BigUint,
) -> (Option<BigUint>, u64) {
    // What n shares with the differences between `mark` and the next `count` values.
    let advance = |value: &mut T, mark: &T, count| {
        let mut product = start.clone();
        for _ in 0..count {
            crate::checkpoint();
            step(value);
            absorb(&mut product, value, mark);
        }
        to_integer(&product).gcd(n)
    };
    let (mut value, mut mark, mut taken) = (start.clone(), start.clone(), 0);
    while taken < steps {
        if taken.is_power_of_two() {
            mark = value.clone();
        }
        let (count, mut before) = (taken.clamp(16, MOST_STEPS_TO_A_GCD), value.clone());
        let mut divisor = advance(&mut value, &mark, count);
        taken += count;
        if divisor == *n {
            // Every prime has turned up. One step at a time they may come apart.
            let mut divisors = (0..count).map(|_| advance(&mut before, &mark, 1));
            divisor = divisors.find(|divisor| divisor.bits() > 1).unwrap_or(divisor);
        }
        if divisor.bits() > 1 {
            return ((divisor != *n).then_some(divisor), taken);
        }
    }
    (None, taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_factor_is_found_at_every_size() {
        // The cofactors are Mersenne primes, and the last is too long for Montgomery's products.
        for (factor, bits) in [(1_000_003u32, 31), (1_000_003, 89), (65_537, 1279), (1031, 19_937)]
        {
            let n = ((BigUint::from(1u8) << bits) - 1u8) * factor;
            assert_eq!(walk(&n, 1, 1 << 14).0, Some(factor.into()), "{bits}");
        }
    }

    #[test]
    fn close_factors_and_squares_come_apart() {
        for (p, q) in [(1031u32, 1033), (1031, 1031), (1049, 1051), (65_519, 65_521)] {
            let n = BigUint::from(p * q);
            let divisor = (1..10).find_map(|c| walk(&n, c, 1 << 14).0).unwrap();
            assert!(divisor == p.into() || divisor == q.into());
        }
    }
}
