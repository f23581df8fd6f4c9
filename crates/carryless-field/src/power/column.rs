//! The step that windows and combs share: multiplying in one column of an exponent.
//!
//! Write the segments e₀, e₁, … of e = Σ eᵢ·q^i one above another. A *column* is the bits that are
//! at the same positions in every segment. The caller goes from the highest column to the lowest,
//! and squares its running product between columns, so all segments share one run of squarings.

use crate::arithmetic::{Context, Exponentiation};

/// A running product that starts empty, so that its first factor costs only a copy. Squarings are
/// put off until the next product, so that the ring can do both in one call.
pub(super) struct Accumulator<'a> {
    words: &'a mut [u64],
    /// The squarings that the next product will do first. `None` until there is a factor.
    squarings: Option<u32>,
}

impl<'a> Accumulator<'a> {
    pub fn new(words: &'a mut [u64]) -> Self {
        Self { words, squarings: None }
    }

    /// Schedules `count` squarings. They happen only if a call of [`Self::mul`] follows.
    #[inline(always)]
    pub fn square(&mut self, count: u32) {
        self.squarings = self.squarings.map(|earlier| earlier + count);
    }

    /// Does the scheduled squarings, and then multiplies by `factor`.
    #[inline(always)]
    pub fn mul(&mut self, context: &mut Context<impl Exponentiation>, factor: &[u64]) {
        match self.squarings.replace(0) {
            Some(squarings) => context.square_mul(self.words, squarings, factor),
            None => self.words.copy_from_slice(factor),
        }
    }

    /// Multiplies this by Π cᵢ^(q^i), where cᵢ is the factor that segment i has in this column and
    /// raising to the power q is the ring's giant step. Horner's rule takes one giant step for each
    /// segment but the first:
    ///
    /// ```text
    /// c₀ · c₁^q · c₂^(q²) · … = c₀ · (c₁ · (c₂ · …)^q)^q
    /// ```
    ///
    /// `mul_by_segment(context, product, i)` must multiply `product` by cᵢ, and may do nothing if cᵢ
    /// is 1. `higher` is working memory for the part in brackets, and is unused if there is one
    /// segment.
    #[inline(always)]
    pub fn mul_column<A: Exponentiation>(
        &mut self,
        context: &mut Context<A>,
        higher: &mut [u64],
        segments: usize,
        mut mul_by_segment: impl FnMut(&mut Context<A>, &mut Accumulator, usize),
    ) {
        let mut higher = Accumulator::new(higher);
        let mut product = Accumulator { words: self.words, squarings: self.squarings };
        for segment in (0..segments).rev() {
            let started = higher.squarings.is_some();
            if started {
                context.ring.giant_step(higher.words, context.scratch);
            }
            if started && segment == 0 {
                product.mul(context, higher.words);
            }
            mul_by_segment(context, if segment == 0 { &mut product } else { &mut higher }, segment);
        }
        self.squarings = product.squarings;
    }
}

/// Joins the running products of the lanes into the first. Each lane is `squarings` squarings ahead of the next, so with two
/// the result is first^(2^`squarings`)·second. With more, the two halves are joined side by side first.
pub(super) fn join_lanes<A: Exponentiation>(
    context: &mut Context<A>,
    mut products: &mut [u64],
    size: usize,
    squarings: u32,
) {
    while products.len() > size {
        let (ahead, behind) = products.split_at_mut(products.len() / 2);
        context.square_mul(ahead, squarings * (ahead.len() / size) as u32, behind);
        products = ahead;
    }
}
