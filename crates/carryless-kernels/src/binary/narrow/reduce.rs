//! Reduction on limbs of 32 bits.

use super::{Narrow, limb};

/// The most terms in a tail that is folded.
const MAX_TAPS: usize = 8;

/// How one modulus is reduced. A program holds the code only for the moduli that it has.
#[derive(Clone, Copy)]
pub(in crate::binary) struct Method {
    /// Leaves the remainder in the low half of the product.
    pub(super) reduce: fn(&mut Narrow),
    /// The exponents in the tail of F, if it is folded.
    taps: [u32; MAX_TAPS],
    tap_count: Option<u8>,
}

impl Method {
    /// `tail` is that of the [`Modulus`](crate::binary::Modulus).
    pub const fn new(degree: u32, tail: &[u64]) -> Self {
        let (limbs, shift) = (degree.div_ceil(32), degree.wrapping_neg() % 32);
        let (mut taps, mut count, mut index) = ([0; MAX_TAPS], 0, 0);
        while index < limbs {
            let mut bits = limb(tail, index as usize + limbs as usize % 2);
            while bits != 0 {
                let tap = 32 * index + bits.trailing_zeros();
                // A limb must not land on itself.
                if count == MAX_TAPS || tap > 32 * (limbs - 1) {
                    return Self { reduce: barrett, taps, tap_count: None };
                }
                (taps[count], count, bits) = (tap, count + 1, bits & (bits - 1));
            }
            index += 1;
        }
        let exponents = [
            taps[0].wrapping_sub(shift),
            taps[1].wrapping_sub(shift),
            taps[2].wrapping_sub(shift),
            taps[3].wrapping_sub(shift),
        ];
        // Constant shifts make a fold three times faster, and on some CPUs there are no others.
        let reduce = match (degree, count, exponents) {
            (163, 4, [0, 3, 6, 7]) => fold_fixed::<163, 3, 6, 7>,
            (233, 2, [0, 74, ..]) => fold_fixed::<233, 74, 0, 0>,
            (283, 4, [0, 5, 7, 12]) => fold_fixed::<283, 5, 7, 12>,
            _ => fold,
        };
        Self { reduce, taps, tap_count: Some(count as u8) }
    }

    pub fn is_barrett(&self) -> bool {
        self.tap_count.is_none()
    }
}

/// Since x^(32l) ≡ tail, the high half moves down as its product with the tail. It goes from the top, in
/// the longest pieces that do not land on themselves.
fn fold(narrow: &mut Narrow) {
    let (limbs, method) = (narrow.limbs(), &narrow.modulus.shape.narrow);
    let taps = &method.taps[..method.tap_count.unwrap_or(0).into()];
    let (length, mut end) = (limbs - taps.last().map_or(0, |tap| tap.div_ceil(32) as usize), limbs);
    while end > 0 {
        let start = end.saturating_sub(length);
        let (below, piece) = narrow.wide[start..limbs + end].split_at_mut(limbs);
        for &tap in taps {
            let (sum, shift, mut carry) = (&mut below[(tap / 32) as usize..], tap % 32, 0);
            for (k, sum) in sum[..piece.len()].iter_mut().enumerate() {
                *sum ^= piece[k] << shift | carry;
                carry = piece[k] >> 1 >> (31 - shift);
            }
            if shift > 0 {
                sum[piece.len()] ^= carry;
            }
        }
        end = start;
    }
}

/// The same modulo x^M + x^C + x^B + x^A + 1. In a trinomial, B and C are equal and cancel.
fn fold_fixed<const M: u32, const A: u32, const B: u32, const C: u32>(narrow: &mut Narrow) {
    let (limbs, shift) = (M.div_ceil(32) as usize, M.wrapping_neg() % 32);
    #[inline(always)]
    fn add_shifted(sum: &mut [u32], limb: u32, tap: u32) {
        let (offset, shift) = ((tap / 32) as usize, tap % 32);
        sum[offset] ^= limb << shift;
        sum[offset + 1] ^= limb >> 1 >> (31 - shift);
    }
    let wide = &mut narrow.wide[..2 * limbs];
    for i in (0..limbs).rev() {
        let (high, sum) = (wide[i + limbs], &mut wide[i..][..limbs]);
        add_shifted(sum, high, shift);
        add_shifted(sum, high, shift + A);
        add_shifted(sum, high, shift + B);
        add_shifted(sum, high, shift + C);
    }
}

/// With H the high half, the quotient is H + ⌊H·reciprocal / x^(32l)⌋. The low half gains quotient·tail.
fn barrett(narrow: &mut Narrow) {
    let limbs = narrow.limbs();
    let (constant, scratch) = narrow.scratch.split_at_mut(limbs);
    let (product, scratch) = scratch.split_at_mut(2 * limbs);
    let mut times = |product: &mut [u32], value: &[u32], words: &[u64]| {
        for (index, out) in constant.iter_mut().enumerate() {
            *out = limb(words, index + limbs % 2);
        }
        super::product::mul(narrow.cpu, product, value, constant, scratch);
    };
    let add = |sum: &mut [u32], addend: &[u32]| {
        sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum ^= addend);
    };
    let (low, quotient) = narrow.wide.split_at_mut(limbs);
    times(product, quotient, narrow.modulus.reciprocal);
    add(quotient, &product[limbs..]);
    times(product, quotient, narrow.modulus.tail);
    add(low, product);
}
