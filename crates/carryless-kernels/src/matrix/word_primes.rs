//! Products in GF(p) from 2^32 to 2^64, as sums of three words that are reduced once for each pass.
//!
//! Below 2^63, a sum of two entries fits in a word, so one product makes two terms as in `word_planes`:
//! a₀b₀ + a₁b₁ = (a₀ + b₁)(a₁ + b₀) − a₀a₁ − b₀b₁.

#![deny(clippy::integer_division_remainder_used)]

use super::block::Product;
use crate::mask_of_top_bit;

/// The most terms in a pass.
const DEPTH: usize = 512;
/// With fewer rows or terms, the products a₀a₁ and b₀b₁ cost more than is saved.
const LEAST_PAIRED: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct WordPrime {
    p: u64,
    /// 1/p modulo 2^64.
    inverse: u64,
    /// 2^192 mod p.
    correction: u64,
}

/// A sum of products of words.
#[derive(Clone, Copy, Default)]
struct Sum {
    low: u128,
    high: u64,
}

impl Sum {
    #[inline(always)]
    fn add_product(&mut self, a: u64, b: u64) {
        let (low, carry) = self.low.overflowing_add(u128::from(a).wrapping_mul(b.into()));
        (self.low, self.high) = (low, self.high.wrapping_add(carry.into()));
    }
}

/// The words of scratch for a product of these dimensions.
pub(super) fn scratch(depth: usize, columns: usize) -> usize {
    (columns + 1) * (depth.min(DEPTH).next_multiple_of(2) + 1)
}

impl WordPrime {
    #[allow(clippy::integer_division_remainder_used, reason = "p is public")]
    pub fn new(p: u64) -> Self {
        let correction = (0..3).fold(1, |power, _| (power << 64) % u128::from(p)) as u64;
        Self { p, inverse: crate::words::inverse_of_odd(p), correction }
    }

    pub fn add_product(self, Product { c, a, b, subtracts }: Product, scratch: &mut [u64]) {
        for first in (0..b.rows).step_by(DEPTH) {
            let depth = DEPTH.min(b.rows - first);
            let in_pairs = self.p < 1 << 63 && depth.min(c.len()) >= LEAST_PAIRED;
            // A *line* is a row of A or a column of B, padded to whole pairs. The sum of its pairs' products follows it.
            let length = depth.next_multiple_of(2);
            let (row, columns) = scratch[..(b.width + 1) * (length + 1)].split_at_mut(length + 1);
            let complete = |line: &mut [u64]| {
                line[depth..].fill(0);
                if in_pairs {
                    let mut sum = Sum::default();
                    line[..length].as_chunks().0.iter().for_each(|&[x, y]| sum.add_product(x, y));
                    line[length] = self.residue(sum);
                }
            };
            for k in 0..depth {
                b.row(first + k)
                    .iter()
                    .enumerate()
                    .for_each(|(j, &entry)| columns[j * (length + 1) + k] = entry);
            }
            columns.chunks_exact_mut(length + 1).for_each(complete);
            for (i, out) in c.iter_mut().enumerate() {
                row[..depth].copy_from_slice(&a.row(i)[first..first + depth]);
                complete(row);
                for (entry, column) in out.iter_mut().zip(columns.chunks_exact(length + 1)) {
                    let sum = self.residue(dot(&row[..length], &column[..length], in_pairs));
                    let term = self.sub(self.sub(sum, row[length]), column[length]);
                    *entry =
                        self.sub(*entry, if subtracts { term } else { self.p.wrapping_sub(term) });
                }
            }
        }
    }

    /// a − b modulo p, for a below p and b up to p.
    #[inline(always)]
    fn sub(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.wrapping_add(self.p & mask_of_top_bit(difference ^ (difference ^ b) & (a ^ b)))
    }

    /// Two of Montgomery's steps divide the sum by 2^128, and a third multiplies by 2^192 and divides by 2^64.
    #[inline(always)]
    fn residue(self, sum: Sum) -> u64 {
        // The high word of the multiple of p whose low word is that of `value`.
        let cancelling =
            |value: u128| (value as u64).wrapping_mul(self.inverse).carrying_mul(self.p, 0).1;
        let step = |value: u128| self.sub((value >> 64) as u64, cancelling(value));
        let once = (u128::from(sum.high) << 64 | sum.low >> 64)
            .wrapping_add(self.p.wrapping_sub(cancelling(sum.low)).into());
        step(u128::from(step(once)).wrapping_mul(self.correction.into()))
    }
}

/// The sum over two lines, with the products within pairs left in if `in_pairs`.
#[inline(always)]
fn dot(a: &[u64], b: &[u64], in_pairs: bool) -> Sum {
    let (mut sum, pairs) = (Sum::default(), a.as_chunks().0.iter().zip(b.as_chunks().0));
    if in_pairs {
        pairs.for_each(|(&[a0, a1], &[b0, b1])| {
            sum.add_product(a0.wrapping_add(b1), a1.wrapping_add(b0))
        });
    } else {
        for (&[a0, a1], &[b0, b1]) in pairs {
            sum.add_product(a0, b0);
            sum.add_product(a1, b1);
        }
    }
    sum
}
