//! The step that windows and combs share: one column of bits, from every place of an exponent.

use crate::ring::{Context, Products};

/// A product that starts empty, so that its first factor costs only a copy.
pub(super) struct Accumulator<'a> {
    words: &'a mut [u64],
    /// The squarings that the next product will do first. `None` until there is a factor.
    squarings: Option<u32>,
}

impl<'a> Accumulator<'a> {
    pub fn new(words: &'a mut [u64]) -> Self {
        Self { words, squarings: None }
    }

    /// Squares `count` times. A product must follow.
    #[inline(always)]
    pub fn square(&mut self, count: u32) {
        self.squarings = self.squarings.map(|earlier| earlier + count);
    }

    #[inline(always)]
    pub fn mul(&mut self, context: &mut Context<impl Products>, factor: &[u64]) {
        match self.squarings.replace(0) {
            Some(squarings) => context.square_mul(self.words, squarings, factor),
            None => self.words.copy_from_slice(factor),
        }
    }
}

/// Multiplies `total` by the product over places i of c_i^(q^i), where `mul_by_place` multiplies by
/// c_i. That is Horner's rule, with a giant step for each power of q. It works in `higher` if there
/// is more than one place.
#[inline(always)]
pub(super) fn multiply_column<A: Products>(
    context: &mut Context<A>,
    total: &mut Accumulator,
    higher: &mut [u64],
    places: usize,
    mut mul_by_place: impl FnMut(&mut Context<A>, &mut Accumulator, usize),
) {
    let mut higher = Accumulator::new(higher);
    let mut product = Accumulator { words: total.words, squarings: total.squarings };
    for place in (0..places).rev() {
        let started = higher.squarings.is_some();
        if started {
            context.ring.giant_step(higher.words, context.scratch);
        }
        if started && place == 0 {
            product.mul(context, higher.words);
        }
        mul_by_place(context, if place == 0 { &mut product } else { &mut higher }, place);
    }
    total.squarings = product.squarings;
}
