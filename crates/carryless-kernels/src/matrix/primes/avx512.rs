//! The loops of [`sums`](super::sums) on AVX-512. Their sums are reduced as on AVX2.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::{reduce_pairs, reduce_singles, rows};
use super::modulus::MatrixPrime;
use super::sums::{BIAS, PAIR_COLUMNS, Pass, ROWS, SINGLE_COLUMNS};
use crate::simd::{Avx512, instruction, intrinsic};

pub(super) fn of_pairs(_: Avx512, prime: MatrixPrime, pass: Pass<u16, PAIR_COLUMNS>) {
    intrinsic!(pairs(prime, pass));
}

pub(super) fn of_singles(
    _: Avx512,
    prime: MatrixPrime,
    bias: u32,
    pass: Pass<u32, SINGLE_COLUMNS>,
) {
    intrinsic!(singles(prime, bias, pass));
}

/// A vector is one panel, and two panels are summed together. With an odd number, the last is summed twice.
#[target_feature(enable = "avx512bw")]
fn pairs(prime: MatrixPrime, pass: Pass<u16, PAIR_COLUMNS>) {
    let a = rows(pass.a, pass.depth);
    for first in (0..pass.panels).step_by(2) {
        let panels = [first, (first + 1).min(pass.panels - 1)];
        let panel = |i: usize| &pass.b[panels[i] * pass.depth..][..pass.depth];
        let (b, mut sums) =
            ([panel(0), panel(1)], [[_mm512_set1_epi32(prime.constant.cast_signed()); 2]; ROWS]);
        for k in 0..pass.depth {
            for (sums, a) in sums.iter_mut().zip(a) {
                for (sum, b) in sums.iter_mut().zip(b) {
                    *sum = _mm512_add_epi32(
                        *sum,
                        _mm512_madd_epi16(_mm512_set1_epi32(a[k]), cast(b[k])),
                    );
                }
            }
        }
        for (i, sums) in sums.into_iter().enumerate() {
            if i < pass.rows {
                for (panel, sum) in panels.into_iter().zip(sums) {
                    pass.out[i * pass.panels + panel] = reduce_pairs(prime, cast(sum));
                }
            }
        }
    }
}

instruction! {
    /// As on AVX2.
    512 mul_signed = "vpmuldq {}, {}, {}"
}

/// The low half of a vector sums the even columns, and the high half the odd ones.
#[target_feature(enable = "avx512bw")]
fn singles(prime: MatrixPrime, bias: u32, pass: Pass<u32, SINGLE_COLUMNS>) {
    let (a, evens_first) = (rows(pass.a, pass.depth), _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7));
    for (panel, b) in pass.b.chunks_exact(pass.depth).enumerate() {
        let biases = _mm512_set1_epi64(BIAS.cast_signed());
        let (mut sums, mut highs) = ([biases; ROWS], [_mm512_setzero_si512(); ROWS]);
        let mut start = 0;
        while start < b.len() {
            let end = b.len().min(start + prime.run);
            for k in start..end {
                let columns =
                    _mm512_permutexvar_epi32(evens_first, _mm512_castsi256_si512(cast(b[k])));
                for (sum, a) in sums.iter_mut().zip(a) {
                    *sum = _mm512_add_epi64(*sum, mul_signed(_mm512_set1_epi32(a[k]), columns));
                }
            }
            for (sum, highs) in sums.iter_mut().zip(&mut highs) {
                *highs = _mm512_add_epi64(*highs, _mm512_srli_epi64::<32>(*sum));
                *sum = _mm512_mask_blend_epi32(0xaaaa, *sum, biases);
            }
            start = end;
        }
        for (i, (lows, highs)) in sums.into_iter().zip(highs).enumerate().take(pass.rows) {
            pass.out[i * pass.panels + panel] =
                reduce_singles(prime, bias, cast(lows), cast(highs));
        }
    }
}
