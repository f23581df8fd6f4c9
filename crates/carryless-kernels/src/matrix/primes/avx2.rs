//! The loops of [`sums`](super::sums) on AVX2, with two vectors of sums for each row.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::sums::{BIAS, PAIR_COLUMNS, ROWS, SINGLE_COLUMNS, Totals};
use crate::Backend;
use crate::simd::instruction;

instruction! {
    /// In each word, the signed product of the low halves. From the intrinsic, the compiler can lose sight of
    /// the operands' width, and then makes each product from three.
    mul_low_halves = "vpmuldq {}, {}, {}"
}

/// `None` unless the back end has AVX2.
#[inline(always)]
pub(super) fn of_pairs(
    backend: Backend,
    a: &[i32],
    b: &[[i32; PAIR_COLUMNS]],
) -> Option<[[i32; PAIR_COLUMNS]; ROWS]> {
    // SAFETY: the CPU has just been seen to have AVX2.
    if backend.has_avx2() { Some(unsafe { pairs(a, b) }) } else { None }
}

/// The same.
#[inline(always)]
pub(super) fn of_singles(
    backend: Backend,
    a: &[i32],
    b: &[[i32; SINGLE_COLUMNS]],
    run: usize,
) -> Option<[Totals; ROWS]> {
    // SAFETY: the CPU has just been seen to have AVX2.
    if backend.has_avx2() { Some(unsafe { singles(a, b, run) }) } else { None }
}

#[inline(always)]
fn rows(a: &[i32], length: usize) -> [&[i32]; ROWS] {
    let row = |i: usize| &a[i * length..][..length];
    [row(0), row(1), row(2), row(3)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn pairs(a: &[i32], b: &[[i32; PAIR_COLUMNS]]) -> [[i32; PAIR_COLUMNS]; ROWS] {
    let (a, mut sums) = (rows(a, b.len()), [[_mm256_setzero_si256(); 2]; ROWS]);
    for (k, &b) in b.iter().enumerate() {
        for (sums, a) in sums.iter_mut().zip(a) {
            for (sum, b) in sums.iter_mut().zip(cast::<_, [__m256i; 2]>(b)) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(a[k]), b));
            }
        }
    }
    cast(sums)
}

/// One vector sums the even columns, and the other the odd ones.
#[inline]
#[target_feature(enable = "avx2")]
fn singles(a: &[i32], b: &[[i32; SINGLE_COLUMNS]], run: usize) -> [Totals; ROWS] {
    let a = rows(a, b.len());
    let [mut wrapped, mut highs] = [[[_mm256_setzero_si256(); 2]; ROWS]; 2];
    let mut start = 0;
    while start < b.len() {
        let (mut sums, end) =
            ([[_mm256_set1_epi64x(BIAS.cast_signed()); 2]; ROWS], b.len().min(start + run));
        for k in start..end {
            let columns = [cast(b[k]), cast(_mm256_movehdup_ps(cast(b[k])))];
            for (sums, a) in sums.iter_mut().zip(a) {
                for (sum, b) in sums.iter_mut().zip(columns) {
                    *sum = _mm256_add_epi64(*sum, mul_low_halves(_mm256_set1_epi32(a[k]), b));
                }
            }
        }
        for (i, &sum) in sums.as_flattened().iter().enumerate() {
            let (wrapped, highs) =
                (&mut wrapped.as_flattened_mut()[i], &mut highs.as_flattened_mut()[i]);
            *wrapped = _mm256_add_epi64(*wrapped, sum);
            *highs = _mm256_add_epi64(*highs, _mm256_srli_epi64::<32>(sum));
        }
        start = end;
    }
    let mut totals = [Totals::default(); ROWS];
    for (i, totals) in totals.iter_mut().enumerate() {
        *totals = Totals { wrapped: in_order(wrapped[i]), highs: in_order(highs[i]) };
    }
    totals
}

#[inline]
#[target_feature(enable = "avx2")]
fn in_order([even, odd]: [__m256i; 2]) -> [u64; SINGLE_COLUMNS] {
    let (first, second) = (_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd));
    cast([
        _mm256_permute2x128_si256::<0x20>(first, second),
        _mm256_permute2x128_si256::<0x31>(first, second),
    ])
}
