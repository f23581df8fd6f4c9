//! The primitives for elements in memory, with a vector as the limb.

use super::{base, fold, quarters, roots};
use crate::Backend;
use crate::binary::in_memory::LimbArithmetic;
use crate::binary::karatsuba::{self, BaseProduct};
use crate::binary::modulus::{Modulus, Shape};
use crate::simd::{Cpu, HIGH_LOW, LOW_LOW, Vector};

impl<C: Cpu> BaseProduct for C {
    type Limb = C::Wide;
    const KARATSUBA_FROM: usize = base::KARATSUBA_FROM;

    #[inline(always)]
    fn with_instructions<R>(self, body: impl FnOnce() -> R) -> R {
        self.enter(body)
    }

    #[inline(always)]
    fn zero(self) -> C::Wide {
        C::Wide::zero(self)
    }

    #[inline(always)]
    fn mul_base(self, out: &mut [C::Wide], a: &[C::Wide], b: &[C::Wide]) {
        base::product(self, out, a, b);
    }
}

impl<C: Cpu> LimbArithmetic for C {
    const LIMB_WORDS: usize = C::Wide::WORDS;
    const HAS_ROOTS: bool = C::Wide::LANES >= 2;

    fn backend(self) -> Backend {
        Backend::of(self)
    }

    #[inline(always)]
    fn karatsuba_scratch(limbs: usize) -> usize {
        match C::Wide::LANES {
            4 => quarters::scratch_limbs::<C>(limbs),
            _ => karatsuba::scratch_limbs::<C>(limbs),
        }
    }

    #[inline(always)]
    fn karatsuba(self, out: &mut [C::Wide], [a, b]: [&[C::Wide]; 2], scratch: &mut [C::Wide]) {
        if const { C::Wide::LANES == 4 } {
            quarters::product(self, out, a, b, scratch);
        } else {
            karatsuba::product(self, out, a, b, scratch);
        }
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
                None => (C::Wide::load_up_to(self, rest), rest),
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
    fn square(self, out: &mut [C::Wide], a: &[C::Wide]) {
        let halves = bytemuck::cast_slice(C::Wide::as_words(a)).chunks_exact(4 * Self::LIMB_WORDS);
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
            // The products of the low words start on lane boundaries. Those of the high words start
            // one word later, so they are moved up by a word, into the next vector at the top.
            let (even, odd) = (a.mul::<LOW_LOW>(word), a.mul::<HIGH_LOW>(word));
            (C::Wide::load(self, sum) ^ even ^ odd.word_up(previous_odd)).store(sum);
            previous_odd = odd;
        }
        top[0] ^= self.zero().word_up(previous_odd).low_word();
    }

    #[inline(always)]
    fn fold_in_one_pass<const SQUARE: bool>(
        self,
        modulus: &Modulus,
        out: &mut [C::Wide],
        value: &[C::Wide],
    ) -> bool {
        match modulus.shape.span {
            0 | 1 => fold::fold::<_, SQUARE, false>(self, modulus, out, value),
            2 => fold::fold::<_, SQUARE, true>(self, modulus, out, value),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn scaled_roots(self, shape: &Shape, count: u32, limbs: [&mut [C::Wide]; 6]) {
        if const { Self::HAS_ROOTS } {
            roots::scaled_roots(self, shape.words, count, limbs);
        }
    }
}
