//! Four coefficients in a register, for the sums of products only. The rest is portable.
//!
//! The diagonals are cut into halves and the vector into thirds, so that a word holds a sum of 1,024
//! of their products. Six such products and sums cost half of what one scalar product and sum do.

use core::arch::x86_64::*;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::bits32::mul_low_halves;
use super::{LARGEST_TILE, is_usable};
use crate::Backend;
use crate::odd::Shape;
use crate::odd::kernel::{Kernel, Tile};
use crate::odd::lanes::{SetToMultiple, Update};
use crate::odd::scalar::Scalars;
use crate::simd::intrinsic;

const THIRD: u64 = (1 << 22) - 1;

/// Exists only if the CPU has AVX2.
#[derive(Clone, Copy)]
pub(in crate::odd) struct Words<'a>(Scalars<'a, u64>);

impl<'a> Words<'a> {
    #[inline(always)]
    pub fn new(shape: &'a Shape, backend: Backend) -> Option<Self> {
        is_usable(shape, backend).then(|| Self(Scalars::new(shape, backend)))
    }
}

/// Cuts each column into thirds, the last column first.
#[inline(always)]
fn cut(thirds: &mut [[u32; 4]], vector: &[u64]) {
    for (thirds, &column) in thirds.iter_mut().zip(vector.iter().rev()) {
        *thirds = cast([column & THIRD | (column >> 22 & THIRD) << 32, column >> 44]);
    }
}

/// The sums of four rows: their low words, their high words, and their top words.
#[inline]
#[target_feature(enable = "avx2")]
fn block(thirds: &[[u32; 4]], diagonals: &[u64]) -> [[u64; 4]; 3] {
    let mut totals = [[_mm256_setzero_si256(); 2]; 3];
    for (thirds, entries) in thirds.iter().zip(diagonals[1..].array_windows::<4>()) {
        let low = pod_read_unaligned(cast_slice(entries));
        let halves = [low, _mm256_srli_epi64::<32>(low)];
        for i in 0..3 {
            let third = _mm256_set1_epi32(thirds[i].cast_signed());
            for j in 0..2 {
                totals[i][j] = _mm256_add_epi64(totals[i][j], mul_low_halves(halves[j], third));
            }
        }
    }
    // Each total is named by the bit at which it starts. `above` is the sum so far, from that bit on.
    let [[at0, at32], [at22, at54], [at44, at76]] = totals;
    let (mut low, mut above, mut start) = (at0, at0, 0);
    for (total, bit) in [(at22, 22), (at32, 32), (at44, 44), (at54, 54)] {
        low = _mm256_add_epi64(low, _mm256_sll_epi64(total, _mm_cvtsi32_si128(bit)));
        above = _mm256_add_epi64(total, _mm256_srl_epi64(above, _mm_cvtsi32_si128(bit - start)));
        start = bit;
    }
    let high = _mm256_add_epi64(_mm256_srli_epi64::<10>(above), _mm256_slli_epi64::<12>(at76));
    let top = _mm256_srli_epi64::<52>(_mm256_add_epi64(_mm256_srli_epi64::<22>(above), at76));
    cast([low, high, top])
}

#[target_feature(enable = "avx2")]
fn accumulate(kernel: Words, sums: &mut [[u64; 3]], vector: &[u64], diagonals: &[u64]) {
    let thirds = &mut [[0; 4]; LARGEST_TILE][..vector.len()];
    cut(thirds, vector);
    for (index, sums) in sums.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let [low, high, top] = block(thirds, &diagonals[4 * index..]);
        kernel.combine_sums(sums, &[0, 1, 2, 3].map(|i| [low[i], high[i], top[i]]), false);
    }
}

#[target_feature(enable = "avx2")]
fn mul_by_one_tile(
    kernel: Words,
    shape: &Shape,
    value: &mut [u64],
    factor: Option<&[u64]>,
    scratch: &mut [u64],
) {
    let m = value.len();
    let (thirds, diagonals) = scratch.split_at_mut(2 * m);
    let (thirds, b) = (bytemuck::cast_slice_mut(thirds), factor.unwrap_or(value));
    diagonals[m..2 * m].copy_from_slice(b);
    kernel.update_with::<SetToMultiple>(&mut diagonals[..m], b, [shape.omega(); 2]);
    cut(thirds, value);
    // Each block is reduced while the next is summed, so that both kinds of multiplier are busy.
    let mut sums = block(thirds, diagonals);
    for (index, rows) in value.chunks_mut(4).enumerate() {
        let [low, high, top] = sums;
        if 4 * index + 4 < m {
            sums = block(thirds, &diagonals[4 * index + 4..]);
        }
        for (i, row) in (0..4).zip(rows) {
            *row = kernel.0.reduce_sum([low[i], high[i], top[i]]);
        }
    }
}

impl Kernel for Words<'_> {
    type Coefficient = u64;
    type Sum = [u64; 3];

    #[inline(always)]
    fn tile(self) -> Tile {
        Tile { rows: 4, columns: 1, largest: LARGEST_TILE }
    }

    fn cycles(self) -> [u32; 2] {
        [16, self.0.cycles()[1]]
    }

    #[inline(always)]
    fn update_with<U: Update>(self, values: &mut [u64], others: &[u64], factors: [u64; 2]) {
        self.0.update_with::<U>(values, others, factors);
    }

    #[inline(always)]
    fn accumulate(self, sums: &mut [[u64; 3]], vector: &[u64], diagonals: &[u64]) {
        intrinsic!(accumulate(self, sums, vector, diagonals));
    }

    #[inline(always)]
    fn combine_sums(self, sums: &mut [[u64; 3]], others: &[[u64; 3]], subtract: bool) {
        self.0.combine_sums(sums, others, subtract);
    }

    fn reduce(self, out: &mut [u64], sums: &[[u64; 3]]) {
        self.0.reduce(out, sums);
    }

    #[inline(always)]
    fn mul_by_one_tile(
        self,
        shape: &Shape,
        value: &mut [u64],
        factor: Option<&[u64]>,
        scratch: &mut [u64],
    ) {
        intrinsic!(mul_by_one_tile(self, shape, value, factor, scratch));
    }
}
