//! Thirty-two coefficients in a register, for primes below 2^16. The method and its bounds are those of `avx2/bits16.rs`.

use core::arch::x86_64::*;

use bytemuck::{cast_slice, cast_slice_mut};

use super::registers::{load, load_up_to, store, store_up_to};
use crate::odd::Shape;
use crate::odd::coefficientwise::Coefficientwise;
use crate::odd::residues::Residues;
use crate::simd::{instruction, opaque_zmm};

instruction! {
    /// As on AVX2.
    512 mul_high = "vpmulhuw {}, {}, {}"
}

/// See [`WholeProduct::mul`](super::WholeProduct::mul). An element fills `STRIPS` registers, and the vector is cut into `PIECES`.
#[target_feature(enable = "avx512bw")]
pub(super) fn mul<const STRIPS: usize, const PIECES: usize>(
    shape: &Shape,
    a: &mut [u64],
    b: Option<&[u64]>,
    scratch: &mut [u64],
) {
    let (m, b, residues) =
        (shape.degree() as usize, b.unwrap_or(a), Residues::<u16>::of(shape.prime()));
    let splat = |coefficient: u16| _mm512_set1_epi16(coefficient.cast_signed());
    let (p, inverse) = (splat(residues.p()), splat(residues.inverse()));
    let sub = |a, b| {
        let borrows = opaque_zmm(_mm512_movm_epi16(_mm512_cmplt_epu16_mask(a, b)));
        _mm512_add_epi16(_mm512_sub_epi16(a, b), _mm512_and_si512(borrows, p))
    };
    // Montgomery's step: (`high`·R + `low`)/R modulo p.
    let divide_by_radix = |high, low| sub(high, mul_high(_mm512_mullo_epi16(low, inverse), p));
    let times = |a, b| divide_by_radix(mul_high(a, b), _mm512_mullo_epi16(a, b));
    let centred =
        |a| _mm512_sub_epi16(a, _mm512_and_si512(opaque_zmm(_mm512_srai_epi16::<15>(a)), p));

    let (pieces, diagonals) = scratch.split_at_mut(16 * STRIPS);
    let diagonals = &mut cast_slice_mut::<_, u16>(diagonals)[..64 * STRIPS + 2];
    for strip in 0..STRIPS {
        let wrapped = times(load_up_to(&b[8 * strip..]), splat(shape.omega() as u16));
        store(diagonals, 32 * strip, centred(wrapped));
    }
    for strip in 0..STRIPS {
        store(diagonals, m + 32 * strip, centred(load_up_to(&b[8 * strip..])));
        // Each 32 bits of a piece hold two columns, the later one first, to match two consecutive diagonals.
        let swapped = _mm512_rol_epi32::<16>(load_up_to(&a[8 * strip..]));
        let low_mask = splat(if PIECES == 1 { 0xffff } else { 0xff });
        store(pieces, 8 * strip, _mm512_and_si512(swapped, low_mask));
        store(pieces, 8 * (STRIPS + strip), _mm512_srli_epi16::<8>(swapped));
    }

    let bias = _mm512_set1_epi32(if PIECES == 1 { 0 } else { i32::from(residues.p()) << 14 });
    // By strip, by piece, and then for the even and the odd rows.
    let mut totals = [[[bias; 2]; PIECES]; STRIPS];
    let pieces = cast_slice::<_, i32>(pieces);
    for pair in 0..m.div_ceil(2).min(16 * STRIPS) {
        let window = &diagonals[m - 1 - 2 * pair..][..32 * STRIPS + 1];
        for (strip, totals) in totals.iter_mut().enumerate() {
            for parity in 0..2 {
                let entries = load(window, 32 * strip + parity);
                for (piece, totals) in totals.iter_mut().enumerate() {
                    let columns = _mm512_set1_epi32(pieces[16 * STRIPS * piece + pair]);
                    totals[parity] =
                        _mm512_add_epi32(totals[parity], _mm512_madd_epi16(entries, columns));
                }
            }
        }
    }

    // The factors undo the two divisions by R, and give the high bytes their weight.
    let factors = [residues.radix_power(2), residues.mul(256, residues.radix_power(3))];
    for (strip, totals) in totals.iter().enumerate() {
        let mut rows = p;
        for (piece, &[even, odd]) in totals.iter().enumerate() {
            let low = _mm512_mask_blend_epi16(0xaaaa_aaaa, even, _mm512_slli_epi32::<16>(odd));
            let high = _mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_srli_epi32::<16>(even), odd);
            let term = times(divide_by_radix(high, low), splat(factors[piece]));
            rows = if piece == 0 { term } else { sub(rows, _mm512_sub_epi16(p, term)) };
        }
        store_up_to(&mut cast_slice_mut::<_, u16>(a)[32 * strip..m], rows);
    }
}
