//! What a back end supplies to the algorithms that work at any size.

use core::ops::BitXor;

use super::divsteps::Top;
use super::modulus::{Modulus, Shape};
use super::multiply;
use crate::Reduction;

/// The factors from the one for the value at word `start` on, when there may be none, one for all
/// the values, or one for each.
#[inline(always)]
pub(super) fn factors_from(factors: &[u64], start: usize, words: usize) -> &[u64] {
    if factors.len() > words { &factors[start..] } else { factors }
}

/// A 2×2 matrix of one-word polynomials, as its two columns.
pub(super) type Matrix = [[u64; 2]; 2];

/// What [`Kernel::scaled_roots`] works in. Each part has the limbs of an element, or twice as many.
#[cfg_attr(not(simd), allow(dead_code))]
pub(super) struct RootMemory<'a, L> {
    pub tail: &'a [L],
    pub halves: &'a mut [L],
    pub multiplier: &'a mut [L],
    pub wide: &'a mut [L],
    pub karatsuba: &'a mut [L],
}

/// The primitives of a back end. They work on *limbs*: words, or vectors of words.
pub(super) trait Kernel: Copy {
    type Limb: Copy + BitXor<Output = Self::Limb>;
    const LIMB_WORDS: usize;
    /// The fewest limbs at which a Karatsuba step beats [`Kernel::mul_base`].
    const KARATSUBA_FROM: usize;
    const HAS_ROOTS: bool = false;

    /// Runs `body`, which must be `#[inline(always)]`, with the back end's instructions enabled.
    fn with_instructions<R>(self, body: impl FnOnce() -> R) -> R;

    fn zero(self) -> Self::Limb;
    /// The aligned limbs within `words`, which lose less than one limb at the start.
    fn limbs(self, words: &mut [u64]) -> &mut [Self::Limb];
    fn words(limbs: &[Self::Limb]) -> &[u64];
    fn words_mut(limbs: &mut [Self::Limb]) -> &mut [u64];

    /// Fills `limbs`, which are just enough, with `words << shift` and then zeros.
    fn load(self, limbs: &mut [Self::Limb], words: &[u64], shift: u32);
    /// Fills `words` with `limbs >> shift`.
    fn store(self, words: &mut [u64], limbs: &[Self::Limb], shift: u32);

    /// `out = a·b`, for operands of one length below `KARATSUBA_FROM` and `out` of twice that.
    fn mul_base(self, out: &mut [Self::Limb], a: &[Self::Limb], b: &[Self::Limb]);
    /// `out = a²`, where `out` is twice as long.
    fn square(self, out: &mut [Self::Limb], a: &[Self::Limb]);
    /// `sum += a·word` for a public `word`, where `a` is whole limbs and `sum` one word longer.
    fn add_mul_word(self, sum: &mut [u64], a: &[u64], word: u64);
    /// Multiplies the column (f, g) by `matrix`, dropping any overflow. `pairs` holds the words of
    /// f and g in turn, and its length is even.
    fn transform(self, pairs: &mut [[u64; 2]], matrix: &Matrix);

    /// See [`Top::advance`].
    #[inline(always)]
    fn advance(self, top: &mut Top, steps: u32) -> Matrix {
        top.advance(steps)
    }

    /// `out = wide mod F` in one pass, if the back end can for this modulus.
    #[inline(always)]
    fn fold_in_one_pass(self, _: &Modulus, _out: &mut [Self::Limb], _wide: &[Self::Limb]) -> bool {
        false
    }

    /// `out = a² mod F` in one pass, if the back end can for this modulus.
    #[inline(always)]
    fn square_in_one_pass(self, _: &Modulus, _out: &mut [Self::Limb], _a: &[Self::Limb]) -> bool {
        false
    }

    /// With `HAS_ROOTS`, takes `count` of [`Step::Roots`](super::Step::Roots) of `a`, which has `words` words.
    #[inline(always)]
    fn scaled_roots(
        self,
        _a: &mut [Self::Limb],
        _count: u32,
        _words: usize,
        _: RootMemory<Self::Limb>,
    ) {
    }

    fn reduction(self, shape: &Shape) -> Reduction {
        multiply::reduction::<Self>(shape)
    }

    /// How many elements [`Kernel::in_registers`] works on side by side.
    fn lanes(self, _: &Shape) -> usize {
        1
    }

    /// See [`Shape::square_mul_in_registers`].
    #[inline(always)]
    fn in_registers(
        self,
        _: &Shape,
        _: &mut [u64],
        _squarings: u32,
        _: &[u64],
        _many: bool,
    ) -> bool {
        false
    }

    #[inline]
    fn product_scratch(self, shape: &Shape) -> usize {
        multiply::scratch_words::<Self>(shape)
    }
}
