//! Pollard's rho in a subgroup of prime order ℓ, with many walks at once (van Oorschot and Wiener, "Parallel collision
//! search with cryptanalytic applications", 1999).
//!
//! Walk k starts at a^k. At each step a hash of its value chooses a multiplier g^e from a table (Teske, "On random walks
//! for Pollard's rho method", 2001), so its value is always a^k·g^u for a known u. Two walks that meet stay together.
//! A walk ends at a *distinguished* value, which is one whose hash has some bits zero, and those are kept. If walks k
//! and k′ end at the same one, then (k − k′)·log a ≡ u′ − u modulo ℓ. That takes about 1.25·√ℓ steps in all.

use alloc::vec;
use alloc::vec::Vec;
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::batch::{Batch, hash};
use crate::structure::{Effort, Scalar, power};
use crate::{AnyField, BigUint, Error, Slices, threads};

/// The table has 2^this multipliers. With r of them, a walk is 1/(2r) longer than a random one.
const CHOICE_BITS: u32 = 7;
/// The walks that one thread takes side by side.
const LANES: usize = 64;
/// The cycles in a step beside its product.
const STEP_CYCLES: u64 = 8;
/// Without insisting, more work than this is refused. It is about five minutes of one core.
const MOST_CYCLES: u128 = 1 << 40;
/// Up to this, a walk's sum of exponents fits in 128 bits. It would take a core for weeks.
const MOST_BITS: u64 = 96;
const LONGEST_WALK_BITS: u32 = 26;
const CYCLES_BETWEEN_REPORTS: u64 = 1 << 18;

fn step_cycles(field: &AnyField) -> u64 {
    Slices::new(field).product_cycles() + STEP_CYCLES
}

/// Whether rho beats baby and giant steps, which need no set-up, but have one core and soon outgrow its cache.
pub fn is_faster(field: &AnyField, order: u64) -> bool {
    order >> 32 > 0 && order.isqrt().saturating_mul(step_cycles(field) + 16) >= 1 << 23
}

struct Search<'a, 'f> {
    a: &'a Scalar<'f>,
    generator: &'a Scalar<'f>,
    order: &'a BigUint,
    exponents: Vec<u128>,
    /// The forms of g to those exponents.
    multipliers: Vec<u64>,
    /// The bits of a hash that are zero at a distinguished value.
    mask: u64,
    /// For the hash of each distinguished value, the k and the u of the first walk that ended there.
    ends: Mutex<HashMap<u64, (u64, u128)>>,
    found: OnceLock<BigUint>,
}

/// For an `a` other than 1 in the subgroup of this prime order.
pub fn logarithm(
    a: &Scalar,
    generator: &Scalar,
    order: &BigUint,
    effort: Effort,
) -> Result<BigUint, Error> {
    let (field, bits) = (a.ring(), order.bits());
    let refusal = Error::LogarithmOutOfReach { bits, can_insist: bits <= MOST_BITS };
    let prime = u128::try_from(order).ok().filter(|_| bits <= MOST_BITS).ok_or(refusal)?;
    let (root, workers) = (prime.isqrt() as u64, threads::available() as u64);
    if !effort.insists && u128::from(root) * u128::from(step_cycles(field)) > MOST_CYCLES {
        return Err(refusal);
    }
    let (mut rng, batch) = (SplitMix64::seed_from_u64(0), Batch::new(Slices::new(field)));
    let mut draw = || (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())) % prime;
    let exponents: Vec<_> = (0..1 << CHOICE_BITS).map(|_| draw()).collect();
    let multipliers = exponents.iter().flat_map(|&e| batch.form(&power(generator, &e.into())));
    // When two walks meet, all go on for about the length of one before that is seen, which is 3% of the whole.
    let walk_bits = (root / (32 * LANES as u64 * workers)).max(1).ilog2().min(LONGEST_WALK_BITS);
    let search = Search {
        a,
        generator,
        order,
        multipliers: multipliers.collect(),
        exponents,
        mask: ((1 << walk_bits) - 1) << (64 - CHOICE_BITS - walk_bits),
        ends: Mutex::default(),
        found: OnceLock::new(),
    };
    // All but one search in 3,000 end within 4·√ℓ steps.
    let report = |done: u64| crate::progress::report(effort.monitor, done.min(4 * root), 4 * root);
    threads::share(0..workers, u64::MAX, |(), worker| search.work(worker + 1, workers, &report))?;
    Ok(search.found.into_inner().expect("a worker ends only once it is found"))
}

impl Search<'_, '_> {
    /// Takes the walks `first`, `first` + `spacing` and so on, until some worker finds the logarithm.
    fn work(
        &self,
        first: u64,
        spacing: u64,
        report: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut batch = Batch::new(Slices::new(self.a.ring()));
        let (width, jump) = (batch.width(), power(self.a, &spacing.into()));
        let start = (first, power(self.a, &first.into()));
        let mut starts =
            core::iter::successors(Some(start), |(k, value)| Some((k + spacing, value * &jump)));
        let (mut values, mut factors) = (vec![0; LANES * width], vec![0; LANES * width]);
        // The k and the u of each lane. One that has no walk has k = 0.
        let (mut walks, mut sums, mut ended) =
            ([0; LANES], [0; LANES], (0..LANES).collect::<Vec<_>>());
        let rounds = CYCLES_BETWEEN_REPORTS / (LANES as u64 * step_cycles(self.a.ring())) + 1;
        let mut steps = 0;
        while self.found.get().is_none() {
            for _ in 0..rounds {
                for (lane, (k, start)) in ended.drain(..).zip(&mut starts) {
                    values[lane * width..][..width].copy_from_slice(&batch.form(&start));
                    (walks[lane], sums[lane]) = (k, 0);
                }
                let mut end = |lane, hash, sum| {
                    self.record(hash, (walks[lane], sum));
                    ended.push(lane);
                };
                // The common widths are compiled apart, so that a form is no loop.
                match width {
                    1 => self.choose(1, &values, &mut factors, &mut sums, &mut end),
                    2 => self.choose(2, &values, &mut factors, &mut sums, &mut end),
                    _ => self.choose(width, &values, &mut factors, &mut sums, &mut end),
                }
                batch.mul(&mut values, &factors);
            }
            steps += rounds * LANES as u64;
            // There are `spacing` workers, which all go at about this pace.
            let outcome = report(steps.saturating_mul(spacing));
            // The other workers must stop too.
            outcome.inspect_err(|_| _ = self.found.set(BigUint::ZERO))?;
        }
        Ok(())
    }

    /// Sets each lane's next multiplier, and adds its exponent. `end` is told of a lane that is at a distinguished value.
    #[inline(always)]
    fn choose(
        &self,
        width: usize,
        values: &[u64],
        factors: &mut [u64],
        sums: &mut [u128],
        end: &mut dyn FnMut(usize, u64, u128),
    ) {
        let exponents = &self.exponents[..1 << CHOICE_BITS];
        let multipliers = &self.multipliers[..width << CHOICE_BITS];
        let lanes = values.chunks_exact(width).zip(factors.chunks_exact_mut(width)).zip(sums);
        for (lane, ((value, factor), sum)) in lanes.enumerate() {
            let hash = hash(value);
            if hash & self.mask == 0 {
                end(lane, hash, *sum);
            }
            let choice = (hash >> (64 - CHOICE_BITS)) as usize;
            factor.copy_from_slice(&multipliers[choice * width..][..width]);
            // Only a walk that is caught in a loop can overflow, and it never ends.
            *sum = sum.wrapping_add(exponents[choice]);
        }
    }

    #[cold]
    fn record(&self, hash: u64, (k, u): (u64, u128)) {
        let mut ends = self.ends.lock().unwrap_or_else(PoisonError::into_inner);
        let (other_k, other_u) = *ends.entry(hash).or_insert((k, u));
        drop(ends);
        let difference = |a: u128, b: u128| (self.order + a - b % self.order) % self.order;
        if let Some(inverse) = difference(k.into(), other_k.into()).modinv(self.order) {
            let candidate = difference(other_u, u) * inverse % self.order;
            // Two values may only share a hash.
            if power(self.generator, &candidate) == *self.a {
                _ = self.found.set(candidate);
            }
        }
    }
}
