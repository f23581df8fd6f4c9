//! Whole products modulo a binomial of moderate degree, on AVX-512. All else is left to the kernels on AVX2.
//!
//! They multiply the matrix of [`toeplitz`](super::toeplitz) as those do: a *strip* of rows fills a register, the entries of
//! one column are one unaligned load of the *diagonals*, and they are multiplied by one coefficient, broadcast. The diagonals
//! are ω·b and then b, so the entry in row k and column j is number m + k − j.

mod bits16;
mod ifma;
mod registers;

use super::Shape;
use crate::simd::intrinsic;
use crate::{Backend, Reduction};

/// The bounds on the sums rest on this.
const MOST_COLUMNS: u32 = 64;

/// A modulus that has such a product. It exists only if the CPU has the instructions.
#[derive(Clone, Copy)]
pub(super) struct WholeProduct<'a>(&'a Shape);

impl<'a> WholeProduct<'a> {
    #[inline(always)]
    pub fn new(shape: &'a Shape, backend: Backend) -> Option<Self> {
        let suits = shape.reduction() == Reduction::Binomial
            && match shape.prime().slot_bits() {
                16 => (17..=MOST_COLUMNS).contains(&shape.degree()),
                _ => (8..=MOST_COLUMNS).contains(&shape.degree()) && shape.constant_term >> 16 == 0,
            };
        backend.avx512().filter(|_| suits).map(|_| Self(shape))
    }

    /// The words of scratch: for each limb or piece, the vector and twice as many diagonals, in whole registers.
    #[inline(always)]
    pub fn scratch(self) -> usize {
        match self.0.prime().slot_bits() {
            32 => 3 * (self.0.degree() as usize).next_multiple_of(8) + 8,
            _ => 6 * self.0.words().next_multiple_of(8) + 16,
        }
    }

    /// Roughly the cycles in a product.
    pub fn cycles(self) -> u32 {
        let m = self.0.degree();
        130 + match self.0.prime().slot_bits() {
            16 => (m * m.next_multiple_of(32)) >> 5,
            32 => m * m.div_ceil(8),
            _ => 4 * m * m.div_ceil(8),
        }
    }

    /// Multiplies packed `a` by `b`, or else by itself.
    #[inline(always)]
    pub fn mul(self, a: &mut [u64], b: Option<&[u64]>, scratch: &mut [u64]) {
        let (shape, is_short) = (self.0, self.0.degree() <= 32);
        intrinsic!(match (shape.prime().slot_bits(), shape.prime().get() >> 13) {
            (16, 0) if is_short => bits16::mul::<1, 1>(shape, a, b, scratch),
            (16, 0) => bits16::mul::<2, 1>(shape, a, b, scratch),
            (16, _) if is_short => bits16::mul::<1, 2>(shape, a, b, scratch),
            (16, _) => bits16::mul::<2, 2>(shape, a, b, scratch),
            (32, _) => ifma::mul::<1>(shape, a, b, scratch),
            _ => ifma::mul::<2>(shape, a, b, scratch),
        });
    }
}
