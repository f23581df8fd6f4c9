//! Whole products modulo a binomial of moderate degree, on AVX-512. All else is left to the kernels on AVX2.
//!
//! They multiply the matrix of [`toeplitz`](super::toeplitz) as those do: a *strip* of rows fills a register, the entries of
//! one column are one unaligned load of the *diagonals*, and they are multiplied by one coefficient, broadcast. The diagonals
//! are ω·b and then b, so the entry in row k and column j is number m + k − j.

mod bits16;
mod ifma;

use core::arch::x86_64::*;

use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_read_unaligned};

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

/// The register that starts at `start`.
#[inline(always)]
fn load<T: Pod>(items: &[T], start: usize) -> __m512i {
    pod_read_unaligned(cast_slice(
        &items[start..start + const { 64_usize.div_euclid(size_of::<T>()) }],
    ))
}

#[inline(always)]
fn store<T: Pod>(items: &mut [T], start: usize, register: __m512i) {
    cast_slice_mut::<_, u8>(&mut items[start..])[..64]
        .copy_from_slice(bytemuck::bytes_of(&register));
}

/// A mask for the first of so many bytes, which is a public number.
#[inline(always)]
fn first_bytes(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// As many of `items` as fill a register, with zeros past their end.
#[inline]
#[target_feature(enable = "avx512bw")]
fn load_up_to<T: Pod>(items: &[T]) -> __m512i {
    // SAFETY: the mask covers only bytes of the slice, and no other is read.
    unsafe { _mm512_maskz_loadu_epi8(first_bytes(size_of_val(items)), items.as_ptr().cast()) }
}

/// Overwrites as many of `items` as fill a register, or all if they are fewer.
#[inline]
#[target_feature(enable = "avx512bw")]
fn store_up_to<T: Pod>(items: &mut [T], register: __m512i) {
    let mask = first_bytes(size_of_val(items));
    // SAFETY: the mask covers only bytes of the slice, and any bits are a `T`.
    unsafe { _mm512_mask_storeu_epi8(items.as_mut_ptr().cast(), mask, register) }
}
