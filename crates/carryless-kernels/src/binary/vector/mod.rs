//! The kernels for CPUs with a carry-less multiplier, written once for one lane or two.

mod base;
mod columns;
mod divsteps;
mod fold;
pub(super) mod in_lanes;
mod registers;
mod roots;
mod variants;

pub(super) use variants::SmallModulus;

use super::divsteps::Top;
use super::kernel::{Kernel, Matrix, RootMemory};
use super::modulus::{Modulus, Shape};
use super::multiply;
use crate::Reduction;
use crate::simd::{HIGH_HIGH, HIGH_LOW, LOW_HIGH, LOW_LOW, Vector};

impl<C: variants::HasKernels> Kernel for C {
    type Limb = C::Wide;
    const LIMB_WORDS: usize = C::Wide::WORDS;
    const KARATSUBA_FROM: usize = base::KARATSUBA_FROM;
    const HAS_ROOTS: bool = C::Wide::LANES == 2;

    #[inline(always)]
    fn with_instructions<R>(self, body: impl FnOnce() -> R) -> R {
        self.enter(body)
    }

    #[inline(always)]
    fn zero(self) -> C::Wide {
        C::Wide::zero(self)
    }

    #[inline(always)]
    fn limbs(self, words: &mut [u64]) -> &mut [C::Wide] {
        C::Wide::within(self, words)
    }

    #[inline(always)]
    fn words(limbs: &[C::Wide]) -> &[u64] {
        C::Wide::as_words(limbs)
    }

    #[inline(always)]
    fn words_mut(limbs: &mut [C::Wide]) -> &mut [u64] {
        C::Wide::as_words_mut(limbs)
    }

    #[inline(always)]
    fn load(self, limbs: &mut [C::Wide], words: &[u64], shift: u32) {
        let mut previous = self.zero();
        let mut rest = words;
        for limb in limbs {
            let current;
            (current, rest) = match rest.split_at_checked(Self::LIMB_WORDS) {
                Some((whole, later)) => (C::Wide::load(self, whole), later),
                None => (load_partial::<C::Wide>(self, rest), rest),
            };
            *limb = if shift == 0 {
                current
            } else {
                current.shift_left(shift) ^ current.word_up(previous).shift_right(64 - shift)
            };
            previous = current;
        }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], limbs: &[C::Wide], shift: u32) {
        for (i, &current) in limbs.iter().enumerate() {
            let shifted = if shift == 0 {
                current
            } else {
                let next = if i + 1 < limbs.len() { limbs[i + 1] } else { self.zero() };
                let above = current.straddle(current.lane_down(next));
                current.shift_right(shift) ^ above.shift_left(64 - shift)
            };
            shifted.store_up_to(&mut words[i * Self::LIMB_WORDS..]);
        }
    }

    #[inline(always)]
    fn mul_base(self, out: &mut [C::Wide], a: &[C::Wide], b: &[C::Wide]) {
        base::product(self, out, a, b);
    }

    #[inline(always)]
    fn square(self, out: &mut [C::Wide], a: &[C::Wide]) {
        let halves = C::Wide::as_bytes(a).chunks_exact(4 * Self::LIMB_WORDS);
        for (out, half) in out.iter_mut().zip(halves) {
            *out = C::Wide::spread(self, half);
        }
    }

    #[inline(always)]
    fn add_mul_word(self, sum: &mut [u64], a: &[u64], word: u64) {
        let word = C::Wide::splat(self, word, 0);
        let mut previous_odd = self.zero();
        let (sum, top) = sum.split_at_mut(a.len());
        for (sum, a) in sum.chunks_exact_mut(Self::LIMB_WORDS).zip(a.chunks_exact(Self::LIMB_WORDS))
        {
            let a = C::Wide::load(self, a);
            let (even, odd) = (a.mul::<LOW_LOW>(word), a.mul::<HIGH_LOW>(word));
            (C::Wide::load(self, sum) ^ even ^ odd.word_up(previous_odd)).store(sum);
            previous_odd = odd;
        }
        top[0] ^= self.zero().word_up(previous_odd).low_word();
    }

    #[inline(always)]
    fn transform(self, pairs: &mut [[u64; 2]], &[[u, q], [v, r]]: &Matrix) {
        let (f_column, g_column) = (C::Wide::splat(self, u, q), C::Wide::splat(self, v, r));
        let mut previous_carry = self.zero();
        for pairs in pairs.as_flattened_mut().chunks_exact_mut(Self::LIMB_WORDS) {
            let old = C::Wide::load(self, pairs);
            let f = old.mul::<LOW_LOW>(f_column) ^ old.mul::<HIGH_LOW>(g_column);
            let g = old.mul::<LOW_HIGH>(f_column) ^ old.mul::<HIGH_HIGH>(g_column);
            let carry = f.highs(g);
            (f.lows(g) ^ carry.lane_up(previous_carry)).store(pairs);
            previous_carry = carry;
        }
    }

    #[inline(always)]
    fn advance(self, top: &mut Top, steps: u32) -> Matrix {
        divsteps::advance::<C::Narrow>(self.into(), top, steps)
    }

    #[inline(always)]
    fn fold_in_one_pass(self, modulus: &Modulus, out: &mut [C::Wide], wide: &[C::Wide]) -> bool {
        fold::by_short_tail(self, modulus, out, fold::Stored(wide))
    }

    #[inline(always)]
    fn square_in_one_pass(self, modulus: &Modulus, out: &mut [C::Wide], a: &[C::Wide]) -> bool {
        fold::by_short_tail(self, modulus, out, fold::SquareOf(a))
    }

    #[inline(always)]
    fn scaled_roots(
        self,
        a: &mut [C::Wide],
        count: u32,
        words: usize,
        memory: RootMemory<C::Wide>,
    ) {
        if const { Self::HAS_ROOTS } {
            roots::scaled_roots(self, a, count, words, memory);
        }
    }

    fn reduction(self, shape: &Shape) -> Reduction {
        shape
            .small
            .as_ref()
            .map_or_else(|| multiply::reduction::<Self>(shape), SmallModulus::reduction)
    }

    fn lanes(self, shape: &Shape) -> usize {
        if shape.small.is_some() { C::Wide::LANES } else { 1 }
    }

    #[inline(always)]
    fn in_registers(
        self,
        shape: &Shape,
        values: &mut [u64],
        squarings: u32,
        factors: &[u64],
        many: bool,
    ) -> bool {
        match &shape.small {
            None => return false,
            Some(small) if many => small.many(self, values, squarings, factors),
            Some(small) => small.one(self, values, squarings, factors),
        }
        true
    }

    #[inline]
    fn product_scratch(self, shape: &Shape) -> usize {
        if shape.small.is_some() { 0 } else { multiply::scratch_words::<Self>(shape) }
    }
}

/// A vector of `words`, which are too few to fill it, and then zeros.
#[inline(always)]
fn load_partial<V: Vector>(cpu: V::Token, words: &[u64]) -> V {
    let word = |i: usize| words.get(i).map_or(0, |&word| word);
    let first = V::Lane::splat(cpu.into(), word(0), word(1));
    V::from_lanes(cpu, first, V::Lane::splat(cpu.into(), word(2), 0))
}
