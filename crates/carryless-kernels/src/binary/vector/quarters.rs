//! The product of long polynomials in vectors of four lanes.
//!
//! Cut a = a₀ + a₁·Y + a₂·Y² + a₃·Y³ into *quarters*, and b likewise. Two steps of the method of Karatsuba and Ofman (1962)
//! need nine products of quarters. Write Pᵢⱼ for (aᵢ + aⱼ)(bᵢ + bⱼ), and W for the product of the sums of all four. Then
//!
//! ```text
//! a·b = (1 + Y²)·((1 + Y)·(P₀ + P₁·Y + P₂·Y² + P₃·Y³) + P₀₁·Y + P₂₃·Y³) + (1 + Y)·(P₀₂·Y² + P₁₃·Y³) + W·Y³
//! ```
//!
//! Each lane works on a product of its own, so lanes are crossed only here, and not in the recursion below. One pass
//! makes the four Pᵢ and a second the four Pᵢⱼ. A third, of half the length, makes W from four products of halves.

use super::base::Lanewise;
use crate::binary::karatsuba;
use crate::inlining::inlined_into;
use crate::simd::{Cpu, Vector};

/// The limbs of scratch that [`product`] needs for operands of `limbs` limbs.
#[inline]
pub(super) fn scratch_limbs<C: Cpu>(limbs: usize) -> usize {
    8 * limbs + karatsuba::scratch_limbs::<Lanewise<C>>(limbs)
}

/// `out = a·b`. A quarter has as many blocks as an operand has limbs, which are at least three.
#[inline(never)]
pub(super) fn product<C: Cpu>(
    cpu: C,
    out: &mut [C::Wide],
    a: &[C::Wide],
    b: &[C::Wide],
    scratch: &mut [C::Wide],
) {
    inlined_into!(cpu.enter, {
        // With a constant length, that of 2,048 bits, the loops are unrolled.
        match a.len() {
            4 => of_length(cpu, out, [a, b], scratch, 4),
            length => of_length(cpu, out, [a, b], scratch, length),
        }
    });
}

#[inline(always)]
fn of_length<C: Cpu>(
    cpu: C,
    out: &mut [C::Wide],
    [a, b]: [&[C::Wide]; 2],
    scratch: &mut [C::Wide],
    length: usize,
) {
    let (half, zero) = (length.div_ceil(2), C::Lane::zero(cpu.narrow()));
    let (products, scratch) = scratch.split_at_mut(4 * length + 2 * half);
    let (singles, products) = products.split_at_mut(2 * length);
    let (pairs, whole) = products.split_at_mut(2 * length);
    let (operands, scratch) = scratch.split_at_mut(2 * length);
    let (a_lanes, b_lanes) = operands.split_at_mut(length);
    let (a, b) = (C::Wide::as_lanes(&a[..length]), C::Wide::as_lanes(&b[..length]));

    for i in 0..length {
        a_lanes[i] = C::Wide::from_lanes(cpu, &quarters(a, length, i));
        b_lanes[i] = C::Wide::from_lanes(cpu, &quarters(b, length, i));
    }
    karatsuba::product(Lanewise(cpu), singles, a_lanes, b_lanes, scratch);
    // The lanes then hold the sums of quarters 0 and 1, 1 and 3, 2 and 0, and 3 and 2.
    for lanes in a_lanes.iter_mut().chain(&mut *b_lanes) {
        *lanes ^=
            C::Wide::from_lanes(cpu, &[lanes.lane(1), lanes.lane(3), lanes.lane(0), lanes.lane(2)]);
    }
    karatsuba::product(Lanewise(cpu), pairs, a_lanes, b_lanes, scratch);
    for i in 0..half {
        let [a_low, b_low] = [sum_of_all(a_lanes[i]), sum_of_all(b_lanes[i])];
        let [a_high, b_high] = match half + i {
            j if j < length => [sum_of_all(a_lanes[j]), sum_of_all(b_lanes[j])],
            _ => [zero; 2],
        };
        a_lanes[i] = C::Wide::from_lanes(cpu, &[a_low, a_low, a_high, a_high]);
        b_lanes[i] = C::Wide::from_lanes(cpu, &[b_low, b_high, b_low, b_high]);
    }
    karatsuba::product(Lanewise(cpu), whole, &a_lanes[..half], &b_lanes[..half], scratch);

    // W, as consecutive blocks. If the length is odd, its last two are zero.
    let w = &mut C::Wide::as_lanes_mut(operands)[..4 * half];
    for (i, (low, high)) in whole[..half].iter().zip(&whole[half..]).enumerate() {
        w[i] = low.lane(0);
        w[half + i] = high.lane(0) ^ low.lane(1) ^ low.lane(2);
        w[2 * half + i] = high.lane(1) ^ high.lane(2) ^ low.lane(3);
        w[3 * half + i] = high.lane(3);
    }
    let out = C::Wide::as_lanes_mut(&mut out[..2 * length]);
    let (singles, pairs) =
        (C::Wide::as_lanes(singles).as_chunks().0, C::Wide::as_lanes(pairs).as_chunks().0);
    for i in 0..length {
        // Block i of the low and the high half of each product, which are a factor Y apart.
        let ([l0, l1, l2, l3], [h0, h1, h2, h3]) = (singles[i], singles[length + i]);
        let ([l01, l13, l02, l23], [h01, h13, h02, h23]) = (pairs[i], pairs[length + i]);
        // The three polynomials in brackets, from the innermost, and then the last of the formula.
        let r = [l0, h0 ^ l1, h1 ^ l2, h2 ^ l3, h3];
        let s = [
            r[0],
            r[0] ^ r[1] ^ l01,
            r[1] ^ r[2] ^ h01,
            r[2] ^ r[3] ^ l23,
            r[3] ^ r[4] ^ h23,
            r[4],
        ];
        let t = [l02, h02 ^ l13, h13];
        let sums = [
            s[0],
            s[1],
            s[2] ^ s[0] ^ t[0],
            s[3] ^ s[1] ^ t[1] ^ t[0] ^ w[i],
            s[4] ^ s[2] ^ t[2] ^ t[1] ^ w[length + i],
            s[5] ^ s[3] ^ t[2],
            s[4],
            s[5],
        ];
        for (power, sum) in sums.into_iter().enumerate() {
            out[power * length + i] = sum;
        }
    }
}

/// Block i of each quarter.
#[inline(always)]
fn quarters<L: Copy>(blocks: &[L], length: usize, i: usize) -> [L; 4] {
    [blocks[i], blocks[length + i], blocks[2 * length + i], blocks[3 * length + i]]
}

/// The sum of all four quarters, from the sums of pairs of them.
#[inline(always)]
fn sum_of_all<V: Vector>(pairs: V) -> V::Lane {
    pairs.lane(0) ^ pairs.lane(3)
}
