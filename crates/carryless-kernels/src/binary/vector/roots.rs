//! Square roots up to a known factor, which need no reduction however dense the modulus is.
//!
//! Split a value and the modulus into their even and odd bits: a = e² + x·o² and F = E² + x·O². As
//! F ≡ 0, √x ≡ E/O. So √a = e + √x·o gives
//!
//! ```text
//! O·√a ≡ e·O + o·E,
//! ```
//!
//! which is no longer than a. Those are two products of half the length, one for each of two lanes.
//!
//! Each step thus takes a root and multiplies by O. After m steps the factors have become the
//! product of all the conjugates of O. That is its norm, which in a field GF(2^m) is 1.

use super::base::Lanewise;
use crate::binary::karatsuba;
use crate::simd::{Cpu, Vector};

/// The vector of two lanes, whose limbs all of this works on.
type Two<C> = <<C as Cpu>::UpToTwoLanes as Cpu>::Wide;

/// Replaces a by O·√a, `count` times. For two or four lanes. See `LimbArithmetic::scaled_roots` for
/// the `room`.
#[inline(always)]
pub(super) fn scaled_roots<C: Cpu>(widest: C, words: usize, count: u32, room: [&mut [C::Wide]; 6]) {
    let ([a, tail, halves, factors, wide, karatsuba], cpu) = (room, C::UpToTwoLanes::from(widest));
    let [a, tail, halves, factors, wide] = [a, tail, halves, factors, wide]
        .map(|limbs| Two::<C>::within(cpu, C::Wide::as_words_mut(limbs)));
    let (limbs, zero) = (a.len(), Two::<C>::zero(cpu));
    let (halves, factors, wide) =
        (&mut halves[..limbs], &mut factors[..limbs], &mut wide[..2 * limbs]);
    // The first lane gets O and the second E, to meet e and o.
    for (factors, &tail) in factors.iter_mut().zip(&*tail) {
        let halves = even_and_odd(cpu, tail);
        *factors = halves.mix::<1, 0>(halves);
    }
    // The tail lacks the leading term of F, which gives E the term x^(32n). If the limbs are full,
    // that term has no room in the factor, and its product with o is added separately.
    let is_full = words == 4 * limbs;
    if !is_full {
        let bit = 1u128 << (32 * (words % 4));
        factors[words / 4] ^=
            zero.mix::<0, 1>(Two::<C>::splat(cpu, bit as u64, (bit >> 64) as u64));
    }
    if const { C::Wide::LANES == 4 } {
        return in_four_lanes(widest, count, is_full, a, factors, karatsuba);
    }
    let karatsuba = Two::<C>::within(cpu, C::Wide::as_words_mut(karatsuba));
    for _ in 0..count {
        for (halves, &a) in halves.iter_mut().zip(&*a) {
            *halves = even_and_odd(cpu, a);
        }
        karatsuba::product(Lanewise(cpu), wide, halves, factors, karatsuba);
        if is_full {
            for (wide, &halves) in wide[limbs..].iter_mut().zip(&*halves) {
                *wide ^= zero.mix::<0, 1>(halves);
            }
        }
        // Add the two lanes' products, and gather consecutive blocks into limbs again.
        for (a, &[low, high]) in a.iter_mut().zip(wide.as_chunks().0) {
            *a = low.mix::<0, 1>(high) ^ low.mix::<1, 0>(high);
        }
    }
}

/// The same steps, with the low half of every array in two lanes and its high half in the other two. Both halves of a meet each
/// half of the factors in turn. That takes two products of half the length, where Karatsuba's method in two lanes takes three.
#[inline(always)]
fn in_four_lanes<C: Cpu>(
    cpu: C,
    count: u32,
    is_full: bool,
    value: &mut [Two<C>],
    factors: &[Two<C>],
    scratch: &mut [C::Wide],
) {
    let (half, zero) = (value.len() / 2, C::Wide::zero(cpu));
    let (a, scratch) = scratch.split_at_mut(half);
    let (both, scratch) = scratch.split_at_mut(2 * half);
    let (products, scratch) = scratch.split_at_mut(4 * half);
    for i in 0..half {
        a[i] = C::Wide::load(cpu, Two::<C>::as_words(&[value[i], value[half + i]]));
    }
    for (both, &factor) in both.iter_mut().zip(factors) {
        *both = C::Wide::load(cpu, Two::<C>::as_words(&[factor; 2]));
    }
    let [low_lanes, high_lanes] = [
        C::Wide::load(cpu, &[!0, !0, !0, !0, 0, 0, 0, 0]),
        C::Wide::load(cpu, &[0, 0, 0, 0, !0, !0, !0, !0]),
    ];
    let odd_lanes = if is_full { zero.mix::<0, 1>(C::Wide::ones(cpu)) } else { zero };
    for _ in 0..count {
        for a in &mut *a {
            *a = even_and_odd(cpu, *a);
        }
        let (by_low, by_high) = products.split_at_mut(2 * half);
        karatsuba::product(Lanewise(cpu), by_low, a, &both[..half], scratch);
        karatsuba::product(Lanewise(cpu), by_high, a, &both[half..], scratch);
        // The four products overlap by halves. Their sum, with that of the leading term, goes to `by_low`.
        for i in 0..half {
            let (middle, [first, second]) =
                (by_low[half + i] ^ by_high[i], by_low[i].exchange_lanes(by_high[half + i], 2));
            let leading = zero.exchange_lanes(a[i] & odd_lanes, 2);
            by_low[i] = first ^ middle & high_lanes ^ leading[0];
            by_low[half + i] = second ^ middle & low_lanes ^ leading[1];
        }
        for (a, &[low, high]) in a.iter_mut().zip(by_low.as_chunks().0) {
            *a = low.mix::<0, 1>(high) ^ low.mix::<1, 0>(high);
        }
    }
    for (i, &[low, high]) in Two::<C>::within(C::UpToTwoLanes::from(cpu), C::Wide::as_words_mut(a))
        .as_chunks()
        .0
        .iter()
        .enumerate()
    {
        (value[i], value[half + i]) = (low, high);
    }
}

/// The even bits in the first lane, and the odd bits in the second.
#[inline(always)]
fn even_and_odd<V: Vector>(cpu: V::Token, bits: V) -> V {
    // In each byte the even bits go to the low nibble, and the odd ones to the high nibble.
    let (nibble, table) =
        (V::splat_byte(cpu, 15), V::splat(cpu, 0x1312_0302_1110_0100, 0x3332_2322_3130_2120));
    let sorted = table.shuffle_bytes(bits & nibble)
        ^ table.shuffle_bytes(bits.shift_right(4) & nibble).shift_left(2);
    // Then each pair of bytes swaps its inner nibbles, which leaves a byte of even bits and a byte
    // of odd bits. The last steps sort those bytes into words, and the words into lanes.
    let mask = 0x00f0_00f0_00f0_00f0;
    let change = (sorted ^ sorted.shift_right(4)) & V::splat(cpu, mask, mask);
    let bytes = sorted ^ change ^ change.shift_left(4);
    let words = bytes.shuffle_bytes(V::splat(cpu, 0x0e0c_0a08_0604_0200, 0x0f0d_0b09_0705_0301));
    let swapped = words.mix::<1, 0>(words);
    words.lows(swapped).mix::<0, 1>(swapped.highs(words))
}
