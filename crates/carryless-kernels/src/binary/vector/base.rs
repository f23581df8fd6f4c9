//! The unrolled products at the bottom of Karatsuba's recursion, for operands of three to five
//! limbs, or with four lanes from two.

use super::columns::{Blocks, Columns, MAX_BLOCKS};
use crate::binary::karatsuba::BaseProduct;
use crate::inlining::inlined_into;
use crate::simd::{Cpu, Vector};

/// The fewest limbs that are split. No operand has fewer than 3: smaller elements never leave the
/// registers, and splitting 6 leaves 3.
///
/// Measured on Zen 3: 5 is a third slower wherever it differs, and 7 is no faster on the whole.
pub(super) const KARATSUBA_FROM: usize = MAX_BLOCKS + 1;

/// `out = a·b`.
#[inline(always)]
pub(super) fn product<C: Cpu>(cpu: C, out: &mut [C::Wide], a: &[C::Wide], b: &[C::Wide]) {
    if const { C::Wide::LANES == 1 } {
        return Lanewise(cpu).mul_base(out, a, b);
    }
    match a.len() {
        3 => across_lanes::<C, 6, 4>(cpu, out, a, b),
        4 => across_lanes::<C, 8, 4>(cpu, out, a, b),
        _ => across_lanes::<C, 10, 6>(cpu, out, a, b),
    }
}

/// The base product for limbs in which each lane belongs to a polynomial of its own.
#[derive(Clone, Copy)]
pub(super) struct Lanewise<C>(pub C);

impl<C: Cpu> BaseProduct for Lanewise<C> {
    type Limb = C::Wide;
    const KARATSUBA_FROM: usize = KARATSUBA_FROM;

    #[inline(always)]
    fn zero(self) -> C::Wide {
        C::Wide::zero(self.0)
    }

    #[inline(always)]
    fn mul_base(self, out: &mut [C::Wide], a: &[C::Wide], b: &[C::Wide]) {
        match a.len() {
            2 if C::Wide::LANES == 4 => within_lanes::<C, 4>(self.0, out, a, b),
            3 => within_lanes::<C, 6>(self.0, out, a, b),
            4 => within_lanes::<C, 8>(self.0, out, a, b),
            _ => within_lanes::<C, 10>(self.0, out, a, b),
        }
    }

    #[inline(always)]
    fn with_instructions<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.enter(body)
    }
}

/// In each lane, the product of `N` words by `N` words.
#[inline(never)]
fn within_lanes<C: Cpu, const N: usize>(cpu: C, out: &mut [C::Wide], a: &[C::Wide], b: &[C::Wide]) {
    inlined_into!(cpu.enter, {
        let [mut a_blocks, mut b_blocks] = [[C::Wide::zero(cpu); MAX_BLOCKS]; 2];
        for i in 0..N / 2 {
            (a_blocks[i], b_blocks[i]) = (a[..N / 2][i], b[..N / 2][i]);
        }
        let mut columns = Columns::zero(cpu);
        columns.add_product::<N>(&a_blocks, &b_blocks);
        for (i, out) in out[..N].iter_mut().enumerate() {
            *out = columns.block(2 * i);
        }
    });
}

/// The product of two polynomials of 2N words, which are N/2 limbs of two lanes.
///
/// A Karatsuba step needs three products of N words: low, high and middle. The low and the high one
/// run side by side in the two lanes. The middle one would leave a lane idle, so it is split again
/// in the same way, and only its own middle product runs in one lane. `HALF` is half of `N`,
/// rounded up to whole blocks.
#[inline(never)]
fn across_lanes<C: Cpu, const N: usize, const HALF: usize>(
    cpu: C,
    out: &mut [C::Wide],
    a: &[C::Wide],
    b: &[C::Wide],
) {
    inlined_into!(cpu.enter, {
        let (out, a, b) = (&mut out[..N], split::<C, N>(cpu, a), split::<C, N>(cpu, b));
        let (a_sum, b_sum) = (add_halves::<C, N>(cpu, &a), add_halves::<C, N>(cpu, &b));
        let (a_inner, b_inner) =
            (add_halves::<C, HALF>(cpu, &a_sum), add_halves::<C, HALF>(cpu, &b_sum));
        let inner = in_one_lane::<C, HALF>(cpu, &a_inner, &b_inner);
        let middle = in_two_lanes::<C, HALF>(cpu, &a_sum, &b_sum, &inner);
        let product = in_two_lanes::<C, N>(cpu, &a, &b, &middle);
        for (i, out) in out.iter_mut().enumerate() {
            *out = C::Wide::from_lanes(cpu, &product[2 * i..]);
        }
    });
}

/// A polynomial as consecutive blocks, padded with zeros.
type BlockArray<C> = [<C as Cpu>::Lane; 4 * MAX_BLOCKS];

#[inline(always)]
fn zeros<C: Cpu>(cpu: C) -> BlockArray<C> {
    [C::Lane::zero(cpu.into()); _]
}

/// The blocks of the first `N / 2` limbs.
#[inline(always)]
fn split<C: Cpu, const N: usize>(cpu: C, limbs: &[C::Wide]) -> BlockArray<C> {
    let words = C::Wide::as_words(&limbs[..N / 2]);
    let mut blocks = zeros(cpu);
    for (i, block) in blocks[..N / 2 * C::Wide::LANES].iter_mut().enumerate() {
        *block = C::Lane::load(cpu.into(), &words[2 * i..]);
    }
    blocks
}

/// The sum of the first `N` words and the next `N`.
#[inline(always)]
fn add_halves<C: Cpu, const N: usize>(cpu: C, a: &BlockArray<C>) -> BlockArray<C> {
    let mut sum = zeros(cpu);
    for i in 0..N / 2 {
        sum[i] = a[i] ^ a[N / 2 + i];
    }
    sum
}

/// The product of `N` words by `N` words.
#[inline(always)]
fn in_one_lane<C: Cpu, const N: usize>(
    cpu: C,
    a: &BlockArray<C>,
    b: &BlockArray<C>,
) -> BlockArray<C> {
    let mut columns = Columns::zero(cpu.into());
    columns.add_product::<N>(&a.as_chunks().0[0], &b.as_chunks().0[0]);
    let mut product = zeros(cpu);
    for (i, block) in product[..N].iter_mut().enumerate() {
        *block = columns.block(2 * i);
    }
    product
}

/// The product of `2N` words by `2N` words, given `middle`, the product of the sums of their
/// halves. The formula and the names l0 to h1 are those of `karatsuba::split`.
#[inline(always)]
fn in_two_lanes<C: Cpu, const N: usize>(
    cpu: C,
    a: &BlockArray<C>,
    b: &BlockArray<C>,
    middle: &BlockArray<C>,
) -> BlockArray<C> {
    let half = N / 2;
    let mut columns = Columns::zero(cpu);
    columns.add_product::<N>(&side_by_side::<C, N>(cpu, a), &side_by_side::<C, N>(cpu, b));
    let mut product = zeros(cpu);
    for i in 0..half {
        let (lower, upper) = (columns.block(2 * i), columns.block(N + 2 * i));
        let (l0, h0, l1, h1) = (lower.lane(0), lower.lane(1), upper.lane(0), upper.lane(1));
        product[i] = l0;
        product[half + i] = l1 ^ h0 ^ l0 ^ middle[i];
        product[2 * half + i] = l1 ^ h0 ^ h1 ^ middle[half + i];
        product[3 * half + i] = h1;
    }
    product
}

/// The first `N` words in the first lane, and the next `N` in the second.
#[inline(always)]
fn side_by_side<C: Cpu, const N: usize>(cpu: C, a: &BlockArray<C>) -> Blocks<C::Wide> {
    let mut blocks = [C::Wide::zero(cpu); MAX_BLOCKS];
    for i in 0..N / 2 {
        blocks[i] = C::Wide::from_lanes(cpu, &[a[i], a[N / 2 + i]]);
    }
    blocks
}
