//! The loops of [`sums`](super::sums) on AVX2, with two vectors of sums for each row.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::modulus::MatrixPrime;
use super::sums::{BIAS, PAIR_COLUMNS, Pass, ROWS, SINGLE_COLUMNS};
use crate::Backend;
use crate::simd::instruction;

instruction! {
    /// In each word, the signed product of the low halves. From the intrinsic, the compiler can lose sight of
    /// the operands' width, and then makes each product from three.
    mul_signed = "vpmuldq {}, {}, {}"
}

instruction! {
    /// The same, unsigned.
    mul_unsigned = "vpmuludq {}, {}, {}"
}

#[inline(always)]
pub(super) fn of_pairs(backend: Backend, prime: MatrixPrime, pass: Pass<u16, PAIR_COLUMNS>) {
    if backend.has_avx2() {
        // SAFETY: the CPU has just been seen to have AVX2.
        unsafe { pairs(prime, pass) }
    } else {
        super::sums::of_pairs(prime, pass)
    }
}

#[inline(always)]
pub(super) fn of_singles(
    backend: Backend,
    prime: MatrixPrime,
    bias: u32,
    pass: Pass<u32, SINGLE_COLUMNS>,
) {
    if backend.has_avx2() {
        // SAFETY: the CPU has just been seen to have AVX2.
        unsafe { singles(prime, bias, pass) }
    } else {
        super::sums::of_singles(prime, bias, pass)
    }
}

#[inline(always)]
pub(super) fn rows(a: &[i32], depth: usize) -> [&[i32]; ROWS] {
    let row = |i: usize| &a[i * depth..][..depth];
    [row(0), row(1), row(2), row(3)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: u32) -> __m256i {
    _mm256_set1_epi32(value.cast_signed())
}

/// The high half of each word, in both its halves.
#[inline]
#[target_feature(enable = "avx2")]
fn high_halves(words: __m256i) -> __m256i {
    _mm256_shuffle_epi32::<0xf5>(words)
}

/// The high halves of the words of two vectors, in turn.
#[inline]
#[target_feature(enable = "avx2")]
fn interleaved_highs(even: __m256i, odd: __m256i) -> __m256i {
    _mm256_blend_epi32::<0xaa>(high_halves(even), odd)
}

/// The sums of one panel of one row, modulo p.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn reduce_pairs(
    prime: MatrixPrime,
    [first, second]: [__m256i; 2],
) -> [u16; PAIR_COLUMNS] {
    let [p, reciprocal] = [splat(prime.p), splat(prime.reciprocal)];
    // Barrett's estimate of the quotient. Only the low 16 bits of the remainder are needed, as it is below 2p.
    let remainder = |sums| {
        let quotients = interleaved_highs(
            mul_unsigned(sums, reciprocal),
            mul_unsigned(high_halves(sums), reciprocal),
        );
        let rest = _mm256_sub_epi16(sums, _mm256_mullo_epi16(quotients, p));
        _mm256_and_si256(rest, splat(0xffff))
    };
    let rest = _mm256_packus_epi32(remainder(first), remainder(second));
    let rest = _mm256_permute4x64_epi64::<0xd8>(rest);
    cast(_mm256_min_epu16(rest, _mm256_sub_epi16(rest, _mm256_set1_epi16(prime.p as i16))))
}

#[target_feature(enable = "avx2")]
fn pairs(prime: MatrixPrime, pass: Pass<u16, PAIR_COLUMNS>) {
    let a = rows(pass.a, pass.depth);
    for (panel, b) in pass.b.chunks_exact(pass.depth).enumerate() {
        let mut sums = [[splat(prime.constant); 2]; ROWS];
        for (k, &b) in b.iter().enumerate() {
            for (sums, a) in sums.iter_mut().zip(a) {
                for (sum, b) in sums.iter_mut().zip(cast::<_, [__m256i; 2]>(b)) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(a[k]), b));
                }
            }
        }
        for (i, sums) in sums.into_iter().enumerate() {
            if i < pass.rows {
                pass.out[i * pass.panels + panel] = reduce_pairs(prime, sums);
            }
        }
    }
}

/// One vector sums the even columns, and the other the odd ones.
#[target_feature(enable = "avx2")]
fn singles(prime: MatrixPrime, bias: u32, pass: Pass<u32, SINGLE_COLUMNS>) {
    let a = rows(pass.a, pass.depth);
    for (panel, b) in pass.b.chunks_exact(pass.depth).enumerate() {
        let biases = _mm256_set1_epi64x(BIAS.cast_signed());
        let (mut sums, mut highs) = ([[biases; 2]; ROWS], [[_mm256_setzero_si256(); 2]; ROWS]);
        let mut start = 0;
        while start < b.len() {
            let end = b.len().min(start + prime.run);
            for k in start..end {
                let columns = [cast(b[k]), cast(_mm256_movehdup_ps(cast(b[k])))];
                for (sums, a) in sums.iter_mut().zip(a) {
                    for (sum, b) in sums.iter_mut().zip(columns) {
                        *sum = _mm256_add_epi64(*sum, mul_signed(_mm256_set1_epi32(a[k]), b));
                    }
                }
            }
            for (sum, highs) in sums.as_flattened_mut().iter_mut().zip(highs.as_flattened_mut()) {
                *highs = _mm256_add_epi64(*highs, _mm256_srli_epi64::<32>(*sum));
                *sum = _mm256_blend_epi32::<0xaa>(*sum, biases);
            }
            start = end;
        }
        for (i, (lows, highs)) in sums.into_iter().zip(highs).enumerate().take(pass.rows) {
            pass.out[i * pass.panels + panel] = reduce_singles(prime, bias, lows, highs);
        }
    }
}

/// a − b modulo p, in each 32 bits.
#[inline]
#[target_feature(enable = "avx2")]
fn sub(prime: MatrixPrime, a: __m256i, b: __m256i) -> __m256i {
    let no_borrow = _mm256_cmpeq_epi32(_mm256_max_epu32(a, b), a);
    _mm256_add_epi32(_mm256_sub_epi32(a, b), _mm256_andnot_si256(no_borrow, splat(prime.p)))
}

/// The three steps of `sums::residue`, from the even and the odd columns to all eight in order. `bias` is then taken off.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn reduce_singles(
    prime: MatrixPrime,
    bias: u32,
    lows: [__m256i; 2],
    highs: [__m256i; 2],
) -> [u32; SINGLE_COLUMNS] {
    let cancelling = |low| mul_unsigned(mul_unsigned(low, splat(prime.reciprocal)), splat(prime.p));
    let step = |even, odd| {
        sub(
            prime,
            interleaved_highs(even, odd),
            interleaved_highs(cancelling(even), cancelling(odd)),
        )
    };
    let once = |i: usize| {
        let positive = _mm256_add_epi64(highs[i], _mm256_set1_epi64x(prime.p.into()));
        _mm256_sub_epi64(positive, _mm256_srli_epi64::<32>(cancelling(lows[i])))
    };
    let (twice, constant) = (step(once(0), once(1)), splat(prime.constant));
    let residues = step(mul_unsigned(twice, constant), mul_unsigned(high_halves(twice), constant));
    cast(sub(prime, residues, splat(bias)))
}
