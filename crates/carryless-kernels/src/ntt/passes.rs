//! Loops that treat every vector alike.

use super::chooser::with_lanes;
use super::lanes::{LANES, Lanes, Vector};
use super::prime::Factor;
use super::remainders::FRACTION_BITS;
use super::tree::Kernel;

impl Kernel {
    /// Sets `residues` to `words`/R, below 4q, with zeros to fill the last vector. With a `radix`, adds to that
    /// what they were times the radix, which is a step of Horner's rule for integers of several words.
    ///
    /// No word is above `most`. That is below 8q·R, as any word is for a q above 2^29.
    pub fn load(&self, residues: &mut [Vector], words: &[u64], most: u64, radix: Option<Factor>) {
        let shrinks = (1..4).filter(|k| most >> 33 >= k * u64::from(self.prime.q)).count();
        let (whole, rest) = words.as_chunks();
        let mut last = [0; LANES];
        last[..rest.len()].copy_from_slice(rest);
        let (residues, last_residues) = residues.split_at_mut(whole.len());
        with_lanes!(self, |lanes| {
            for (residues, words) in [(&mut *residues, whole), (&mut *last_residues, &[last])] {
                for (residue, words) in residues.iter_mut().zip(words) {
                    let mut words = lanes.load_wide(words);
                    for _ in 0..shrinks {
                        words = lanes.shrink(words);
                    }
                    let mut sum = lanes.divide_by_radix(words);
                    if let Some(radix) = radix {
                        let higher = lanes.mul(lanes.load(residue), lanes.splat_factor(radix));
                        sum = lanes.add(lanes.below_twice_q(sum), higher);
                    }
                    *residue = lanes.store(sum);
                }
            }
        });
    }

    /// From below 4q to below q.
    pub(super) fn normalise(&self, values: &mut [Vector]) {
        with_lanes!(self, |lanes| for value in &mut *values {
            *value = lanes.store(lanes.below_q(lanes.below_twice_q(lanes.load(value))));
        });
    }

    /// Multiplies `values` by `factor`, and leaves them below q.
    pub fn scale(&self, values: &mut [Vector], factor: Factor) {
        with_lanes!(self, |lanes| for value in &mut *values {
            let product = lanes.mul(lanes.load(value), lanes.splat_factor(factor));
            *value = lanes.store(lanes.below_q(product));
        });
    }

    /// Adds `factor` times `addends` to `values`, which go from below 4q to below 2q.
    pub(super) fn add_scaled(&self, values: &mut [Vector], addends: &[Vector], factor: Factor) {
        with_lanes!(self, |lanes| for (value, addend) in values.iter_mut().zip(addends) {
            let product = lanes.mul(lanes.load(addend), lanes.splat_factor(factor));
            let sum = lanes.add(lanes.below_twice_q(lanes.load(value)), product);
            *value = lanes.store(lanes.below_twice_q(sum));
        });
    }

    /// Sets `shares` to `residues` times `factor`, below q, and adds each share/q to its entry of `fractions`, in
    /// fixed point and rounded up. See [`combine_shares`](super::combine_shares).
    pub fn make_shares(
        &self,
        shares: &mut [Vector],
        fractions: &mut [Vector],
        residues: &[Vector],
        factor: Factor,
    ) {
        // This exceeds R·2^FRACTION_BITS/q by less than 1.
        let reciprocal = self.prime.factor(1 << FRACTION_BITS).quotient + 1;
        with_lanes!(self, |lanes| {
            for ((share, sum), residue) in shares.iter_mut().zip(&mut *fractions).zip(residues) {
                let product = lanes.mul(lanes.load(residue), lanes.splat_factor(factor));
                let product = lanes.below_q(product);
                let fraction = lanes.mul_high(product, lanes.splat(reciprocal));
                *share = lanes.store(product);
                *sum = lanes.store(lanes.add(lanes.load(sum), lanes.add(fraction, lanes.splat(1))));
            }
        });
    }
}
