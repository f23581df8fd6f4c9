//! Sorting pieces into primes and composites, and sharing the search for factors among the composites.

use alloc::vec;

use num_integer::Integer;

use super::rho::{step_cycles, walk};
use super::{Composite, Effort, Pieces, divides, known};
use crate::integers::as_power;
use crate::odd::is_prime;
use crate::{BigUint, Error, MAX_PRIME_BITS, Progress, check_prime};

const TRIAL_DIVISORS_BELOW: u32 = 1 << 10;
/// The cycles after which the usual search stops. Rho finds a prime ℓ in about √ℓ steps, so that is enough for about
/// 42 bits in a composite of a few words.
const USUAL_CYCLES: u64 = 3 << 30;
const FIRST_STEPS: u64 = 1 << 10;

impl Pieces {
    /// Adds value^exponent, and splits it as far as that takes no search.
    pub fn add(&mut self, value: BigUint, exponent: u32, is_picked_over: bool) {
        let mut unsorted = vec![(value, exponent)];
        while let Some((mut value, exponent)) = unsorted.pop() {
            crate::checkpoint();
            if value.bits() > 64 {
                self.take_small_primes(&mut value, exponent);
            }
            if let Ok(mut word) = u64::try_from(&value) {
                while word > 1 {
                    let prime = prime_factor(word);
                    self.add_prime(prime.into(), exponent);
                    word /= prime;
                }
            } else if let Some(divisor) = hinted_divisor(&value) {
                unsorted.extend([(value / &divisor, exponent), (divisor, exponent)]);
            } else if value.bits() <= MAX_PRIME_BITS.into() && check_prime(&value).is_ok() {
                self.add_prime(value, exponent);
            } else {
                match as_power(value) {
                    (value, 1) => {
                        self.composites.push(Composite { value, exponent, is_picked_over })
                    }
                    (root, count) => unsorted.push((root, count * exponent)),
                }
            }
        }
    }

    fn take_small_primes(&mut self, value: &mut BigUint, exponent: u32) {
        for prime in (2..TRIAL_DIVISORS_BELOW).filter(|&n| is_prime(n.into())).map(BigUint::from) {
            while divides(&prime, value) {
                crate::checkpoint();
                *value /= &prime;
                self.add_prime(prime.clone(), exponent);
            }
        }
    }

    pub fn split_composite(&mut self, index: usize, divisor: BigUint) {
        let Composite { value, exponent, is_picked_over } = self.composites.remove(index);
        self.add(value / &divisor, exponent, is_picked_over);
        self.add(divisor, exponent, is_picked_over);
    }

    /// Walks on each composite in turn, twice as far in each round, so that no hard one starves the others.
    pub fn search(&mut self, effort: Effort) -> Result<(), Error> {
        let (mut spent, mut tried, mut walks) = (0u64, 0u64, 0);
        for steps in core::iter::successors(Some(FIRST_STEPS), |steps| steps.checked_mul(2)) {
            let (mut index, walks_before) = (0, walks);
            while let Some(Composite { value, is_picked_over, .. }) = self.composites.get(index) {
                let cycles = steps.saturating_mul(step_cycles(value));
                if !effort.insists && (*is_picked_over || spent + cycles > USUAL_CYCLES) {
                    index += 1;
                    continue;
                }
                crate::checkpoint();
                if (effort.monitor)(Progress::new(tried, None)).is_break() {
                    return Err(Error::Interrupted);
                }
                walks += 1;
                let (divisor, taken) = walk(value, walks, steps);
                (spent, tried) = (spent.saturating_add(taken * step_cycles(value)), tried + taken);
                match divisor {
                    Some(divisor) if effort.insists => {
                        known::add_known_factors([divisor.clone()]);
                        self.split_composite(index, divisor);
                    }
                    Some(divisor) => self.split_composite(index, divisor),
                    None => index += 1,
                }
            }
            if walks == walks_before {
                break;
            }
        }
        Ok(())
    }
}

fn hinted_divisor(value: &BigUint) -> Option<BigUint> {
    let mut divisors = known::hints().into_iter().map(|hint| (value % &hint).gcd(&hint));
    divisors.find(|divisor| divisor.bits() > 1 && divisor != value)
}

/// A prime factor of a word above 1.
fn prime_factor(mut n: u64) -> u64 {
    if let Some(small) =
        (2..TRIAL_DIVISORS_BELOW.into()).take_while(|d| d * d <= n).find(|&d| n.is_multiple_of(d))
    {
        return small;
    }
    for c in 1.. {
        if is_prime(n) {
            break;
        }
        n = walk(&n.into(), c, u64::MAX).0.and_then(|divisor| divisor.try_into().ok()).unwrap_or(n);
    }
    n
}
