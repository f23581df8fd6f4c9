//! Eight coefficients in a register, for primes above 2^16.
//!
//! IFMA, the integer fused multiply-add, multiplies the low 52 bits of two words, and adds the low or the high 52 bits of the product to a third. A
//! coefficient is N *limbs* in base B = 2^52: one below 2^32, and otherwise two. As ω is below 2^16, ω·b fits in as many limbs with
//! no reduction.

use core::arch::x86_64::*;

use bytemuck::{cast_slice, cast_slice_mut};

use super::registers::{load, load_up_to, store, store_up_to};
use crate::odd::Shape;
use crate::simd::opaque_zmm;

/// The low limb is the whole word, of which IFMA ignores the top.
type Limbs = [__m512i; 2];

/// Sums of the low and of the high parts of products. With two limbs there is a pair for each two limbs. With one, four
/// columns in turn have a pair each, so that no sum waits for the one before.
type Totals = [[__m512i; 2]; 4];

#[inline]
#[target_feature(enable = "avx512f")]
fn limbs(words: __m512i) -> Limbs {
    [words, _mm512_srli_epi64::<52>(words)]
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(word: u64) -> __m512i {
    _mm512_set1_epi64(word.cast_signed())
}

#[inline]
#[target_feature(enable = "avx512ifma")]
fn add_product<const N: usize>(totals: &mut Totals, turn: usize, a: Limbs, b: Limbs) {
    for i in 0..N * N {
        let ([low, high], a, b) = (&mut totals[turn + i], a[i >> 1], b[i & 1]);
        *low = _mm512_madd52lo_epu64(*low, a, b);
        // The product of two high limbs has no high part.
        if i < 3 {
            *high = _mm512_madd52hi_epu64(*high, a, b);
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn add(a: __m512i, b: __m512i) -> __m512i {
    _mm512_add_epi64(a, b)
}

/// The sum as three digits in base B, which may be above B.
#[inline]
#[target_feature(enable = "avx512f")]
fn digits<const N: usize>([t0, t1, t2, t3]: Totals) -> [__m512i; 3] {
    let all = |i: usize| add(add(t0[i], t1[i]), add(t2[i], t3[i]));
    match N {
        1 => [all(0), all(1), splat(0)],
        _ => [t0[0], add(add(t0[1], t1[0]), t2[0]), add(add(t1[1], t2[1]), t3[0])],
    }
}

/// The sum modulo p, if it is of up to 64 products.
///
/// Once carried, its digits dᵢ are below B. With cᵢ = B^(i+2) mod p, Σ dᵢ·cᵢ is congruent to B² times the sum, and is below 3·B·p.
/// Two steps of Montgomery's reduction (1985) divide that by B², and leave it between −p and p.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn reduce<const N: usize>(shape: &Shape, totals: Totals) -> __m512i {
    let (zero, p, [d0, d1, d2]) =
        (splat(0), limbs(splat(shape.prime().get())), digits::<N>(totals));
    let (carry, sub) = (|digit| _mm512_srai_epi64::<52>(digit), |a, b| _mm512_sub_epi64(a, b));
    let d1 = add(d1, carry(d0));
    let mut scaled = [[zero; 2]; 2];
    for (digit, power) in
        [d0, d1, add(d2, carry(d1))].into_iter().zip(shape.ifma_powers).take(N + 1)
    {
        for ([low, high], limb) in scaled[..N].iter_mut().zip(limbs(splat(power))) {
            (*low, *high) = (
                _mm512_madd52lo_epu64(*low, digit, limb),
                _mm512_madd52hi_epu64(*high, digit, limb),
            );
        }
    }
    let mut sum = [scaled[0][0], add(scaled[0][1], scaled[1][0]), scaled[1][1]];
    for _ in 0..2 {
        // Subtracting q·p clears the low 52 bits. A digit may then be negative.
        let q = _mm512_madd52lo_epu64(zero, sum[0], splat(shape.prime().inverse));
        sum = [sub(add(carry(sum[0]), sum[1]), _mm512_madd52hi_epu64(zero, q, p[0])), sum[2], zero];
        if N == 2 {
            sum[0] = sub(sum[0], _mm512_madd52lo_epu64(zero, q, p[1]));
            sum[1] = sub(sum[1], _mm512_madd52hi_epu64(zero, q, p[1]));
        }
    }
    let top = if N == 1 { sum[0] } else { add(carry(sum[0]), sum[1]) };
    let lift = _mm512_and_si512(opaque_zmm(_mm512_srai_epi64::<63>(top)), p[0]);
    add(add(sum[0], _mm512_slli_epi64::<52>(sum[1])), lift)
}

/// Eight coefficients from `start` on, with zeros past the last.
#[inline]
#[target_feature(enable = "avx512bw")]
fn coefficients<const N: usize>(words: &[u64], start: usize) -> Limbs {
    limbs(match N {
        1 => _mm512_cvtepu32_epi64(_mm512_castsi512_si256(load_up_to(
            &cast_slice::<_, u32>(words)[start..],
        ))),
        _ => load_up_to(&words[start..]),
    })
}

/// The sums of eight rows, `TURNS` columns at a time. Each operand has a slice for each limb, and the entries start with that in
/// the first row and the last column.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn strip<const N: usize, const TURNS: usize>(vector: [&[u64]; 2], entries: [&[u64]; 2]) -> Totals {
    let (mut totals, mut entries) = ([[splat(0); 2]; 4], entries);
    for (low, high) in
        vector[0].as_chunks::<TURNS>().0.iter().zip(vector[1].as_chunks::<TURNS>().0).rev()
    {
        let windows = [&entries[0][..TURNS + 7], &entries[N - 1][..TURNS + 7]];
        for turn in 0..TURNS {
            let column = [splat(low[TURNS - 1 - turn]), splat(high[TURNS - 1 - turn])];
            add_product::<N>(
                &mut totals,
                turn,
                column,
                [load(windows[0], turn), load(windows[1], turn)],
            );
        }
        entries = [&entries[0][TURNS..], &entries[N - 1][TURNS..]];
    }
    totals
}

/// See [`WholeProduct::mul`](super::WholeProduct::mul).
#[target_feature(enable = "avx512bw,avx512ifma")]
pub(super) fn mul<const N: usize>(
    shape: &Shape,
    a: &mut [u64],
    b: Option<&[u64]>,
    scratch: &mut [u64],
) {
    let (m, b) = (shape.degree() as usize, b.unwrap_or(a));
    let rows = m.next_multiple_of(8);
    // For each limb, the vector and then the diagonals. Those start a register late, as the padding of the vector reaches before them.
    let (low, high) = scratch.split_at_mut(3 * rows + 8);
    let (high, omega) =
        (if N == 2 { &mut high[..low.len()] } else { high }, splat(shape.constant_term));
    let mut put = |start: usize, limbs: Limbs| {
        store(low, start, limbs[0]);
        if N == 2 {
            store(high, start, limbs[1]);
        }
    };
    for start in (0..rows).step_by(8) {
        let ([b0, b1], zero) = (coefficients::<N>(b, start), splat(0));
        let above = _mm512_madd52lo_epu64(_mm512_madd52hi_epu64(zero, omega, b0), omega, b1);
        put(rows + 8 + start, [_mm512_madd52lo_epu64(zero, omega, b0), above]);
    }
    for start in (0..rows).step_by(8) {
        put(rows + 8 + m + start, coefficients::<N>(b, start));
        put(start, coefficients::<N>(a, start));
    }
    let (low, high) = (&*low, if N == 1 { &*low } else { &*high });
    let columns = if N == 1 { m.next_multiple_of(4) } else { m };
    for start in (0..rows).step_by(8) {
        let first = rows + 8 + m + start + 1 - columns;
        let (vector, entries) =
            ([&low[..columns], &high[..columns]], [&low[first..], &high[first..]]);
        let strip = reduce::<N>(
            shape,
            if N == 1 { strip::<N, 4>(vector, entries) } else { strip::<N, 1>(vector, entries) },
        );
        match N {
            1 => {
                let halves = &mut cast_slice_mut::<_, u32>(a)[start..m.min(start + 8)];
                store_up_to(halves, _mm512_castsi256_si512(_mm512_cvtepi64_epi32(strip)));
            }
            _ => store_up_to(&mut a[start..], strip),
        }
    }
}
