//! The [`Kernel`] for elements that fit in vector registers.

use super::registers::BARRETT;
use super::variants::HasLanes;
use crate::binary::kernel::{Kernel, Step, factors_from};
use crate::binary::modulus::{Modulus, Shape, SmallModulus};
use crate::simd::Vector;
use crate::{Reduction, words};

/// A token, and the modulus whose variant is called.
#[derive(Clone, Copy)]
pub(in crate::binary) struct InRegisters<'a, C>(pub C, pub &'a SmallModulus);

impl<C: HasLanes> Kernel for InRegisters<'_, C> {
    fn reduction(self, _: &Shape) -> Reduction {
        let (_, method, _) = self.1.variant();
        if method == BARRETT { Reduction::Barrett } else { Reduction::Folding }
    }

    fn product_scratch(self, _: &Shape) -> usize {
        0
    }

    /// Runs of eight products, and eight sums.
    fn dot_scratch(self, shape: &Shape) -> usize {
        16 * shape.words
    }

    fn lanes(self) -> usize {
        C::Wide::LANES
    }

    #[inline(always)]
    fn square_mul(
        self,
        _: &Modulus,
        values: &mut [u64],
        step: Step,
        factors: &[u64],
        _: &mut [u64],
    ) {
        let Step::Squarings(count) = step else { unreachable!("this kernel offers no roots") };
        self.many(values, count, factors);
    }

    /// Reduces every product, as each variant's unreduced product is fused with its reduction.
    fn dot(self, _: &Modulus, out: &mut [u64], [a, b]: [&[u64]; 2], scratch: &mut [u64]) {
        // A run fills the lanes a whole number of times, and takes at most half of the scratch.
        let full_lanes = self.lanes() * out.len();
        let run = scratch.len() / (2 * full_lanes) * full_lanes;
        let (sums, products) = scratch.split_at_mut(run.min(a.len()));
        sums.fill(0);
        for (a, b) in a.chunks(run).zip(b.chunks(run)) {
            let products = &mut products[..a.len()];
            products.copy_from_slice(a);
            self.many(products, 0, b);
            words::add(sums, products);
        }
        out.fill(0);
        sums.chunks_exact(out.len()).for_each(|sum| words::add(out, sum));
    }
}

impl<C: HasLanes> InRegisters<'_, C> {
    /// `value` = value^(2^`squarings`), times `factor` unless that is empty.
    #[inline(always)]
    pub fn one(self, value: &mut [u64], squarings: u32, factor: &[u64]) {
        self.1.kernels().one.call(C::UpToTwoLanes::from(self.0), self.1, value, factor, squarings);
    }

    /// [`InRegisters::one`] for many values, with no factor, one for all, or one for each. If the
    /// values just fill the lanes, they may have several factors each, as in [`Modulus::chain`].
    #[inline(always)]
    pub fn many(self, values: &mut [u64], squarings: u32, factors: &[u64]) {
        let (words, ..) = self.1.variant();
        if let Some(kernel) = C::wider_kernel(self.1)
            && values.len() > 2 * words
        {
            return kernel.call(self.0, self.1, values, factors, squarings);
        }
        if let Some(kernel) = &self.1.kernels().many {
            return kernel.call(C::UpToTwoLanes::from(self.0), self.1, values, factors, squarings);
        }
        if values.len() == words && factors.len() > words {
            return factors
                .chunks_exact(words)
                .for_each(|factor| self.one(values, squarings, factor));
        }
        for (i, value) in values.chunks_exact_mut(words).enumerate() {
            self.one(value, squarings, factors_from(factors, i * words, words));
        }
    }
}
