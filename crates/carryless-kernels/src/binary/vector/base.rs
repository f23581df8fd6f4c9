//! The unrolled products at the bottom of Karatsuba's recursion.

use super::columns::{Blocks, Columns, MAX_BLOCKS};
use crate::simd::{Cpu, Vector};

/// Operands have from 3 to this many limbs: smaller elements never leave the registers, and a
/// Karatsuba step on more limbs than this leaves at least 3.
pub(super) const MAX_LIMBS: usize = MAX_BLOCKS;

/// `out = a·b`.
#[inline(always)]
pub(super) fn product<C: Cpu>(cpu: C, out: &mut [C::Wide], a: &[C::Wide], b: &[C::Wide]) {
    match a.len() {
        3 => sized::<C, 6, 4>(cpu, out, a, b),
        4 => sized::<C, 8, 4>(cpu, out, a, b),
        _ => sized::<C, 10, 6>(cpu, out, a, b),
    }
}

/// The product of `N / 2` limbs, which are `N` words in each lane. `HALF` is half of `N`, rounded
/// up to whole blocks.
#[inline(never)]
fn sized<C: Cpu, const N: usize, const HALF: usize>(
    cpu: C,
    out: &mut [C::Wide],
    a: &[C::Wide],
    b: &[C::Wide],
) {
    cpu.enter(
        #[inline(always)]
        || {
            let (out, a, b) = (&mut out[..N], split::<C, N>(cpu, a), split::<C, N>(cpu, b));
            if C::Wide::LANES == 1 {
                let product = in_one_lane::<C, N>(cpu, &a, &b);
                for (i, out) in out.iter_mut().enumerate() {
                    *out = C::Wide::from_lanes(cpu, product[i], product[i]);
                }
                return;
            }
            // Two Karatsuba steps, each with its low and high products side by side.
            let (a_sum, b_sum) = (add_halves::<C, N>(cpu, &a), add_halves::<C, N>(cpu, &b));
            let (a_inner, b_inner) =
                (add_halves::<C, HALF>(cpu, &a_sum), add_halves::<C, HALF>(cpu, &b_sum));
            let inner = in_one_lane::<C, HALF>(cpu, &a_inner, &b_inner);
            let middle = in_two_lanes::<C, HALF>(cpu, &a_sum, &b_sum, &inner);
            let product = in_two_lanes::<C, N>(cpu, &a, &b, &middle);
            for (i, out) in out.iter_mut().enumerate() {
                *out = C::Wide::from_lanes(cpu, product[2 * i], product[2 * i + 1]);
            }
        },
    );
}

/// A polynomial as consecutive blocks, padded with zeros.
type Run<C> = [<C as Cpu>::Narrow; 4 * MAX_BLOCKS];

#[inline(always)]
fn zeros<C: Cpu>(cpu: C) -> Run<C> {
    [C::Narrow::zero(cpu.into()); _]
}

#[inline(always)]
fn split<C: Cpu, const N: usize>(cpu: C, limbs: &[C::Wide]) -> Run<C> {
    let words = C::Wide::as_words(&limbs[..N / 2]);
    let mut run = zeros(cpu);
    for (i, block) in run[..N / 2 * C::Wide::LANES].iter_mut().enumerate() {
        *block = C::Narrow::load(cpu.into(), &words[2 * i..]);
    }
    run
}

/// The sum of the first `N` words and the next `N`.
#[inline(always)]
fn add_halves<C: Cpu, const N: usize>(cpu: C, a: &Run<C>) -> Run<C> {
    let mut sum = zeros(cpu);
    for i in 0..N / 2 {
        sum[i] = a[i] ^ a[N / 2 + i];
    }
    sum
}

/// The product of `N` words by `N` words.
#[inline(always)]
fn in_one_lane<C: Cpu, const N: usize>(cpu: C, a: &Run<C>, b: &Run<C>) -> Run<C> {
    let mut columns = Columns::zero(cpu.into());
    columns.add_product::<N>(&a.as_chunks().0[0], &b.as_chunks().0[0]);
    let mut product = zeros(cpu);
    for (i, block) in product[..N].iter_mut().enumerate() {
        *block = columns.block(2 * i);
    }
    product
}

/// The product of `2N` words by `2N` words, given the product of the sums of their halves.
#[inline(always)]
fn in_two_lanes<C: Cpu, const N: usize>(cpu: C, a: &Run<C>, b: &Run<C>, middle: &Run<C>) -> Run<C> {
    let half = N / 2;
    let mut columns = Columns::zero(cpu);
    columns.add_product::<N>(&side_by_side::<C, N>(cpu, a), &side_by_side::<C, N>(cpu, b));
    let mut product = zeros(cpu);
    for i in 0..half {
        let [l0, h0] = columns.block(2 * i).lanes();
        let [l1, h1] = columns.block(N + 2 * i).lanes();
        product[i] = l0;
        product[half + i] = l1 ^ h0 ^ l0 ^ middle[i];
        product[2 * half + i] = l1 ^ h0 ^ h1 ^ middle[half + i];
        product[3 * half + i] = h1;
    }
    product
}

#[inline(always)]
fn side_by_side<C: Cpu, const N: usize>(cpu: C, a: &Run<C>) -> Blocks<C::Wide> {
    let mut blocks = [C::Wide::zero(cpu); MAX_BLOCKS];
    for i in 0..N / 2 {
        blocks[i] = C::Wide::from_lanes(cpu, a[i], a[N / 2 + i]);
    }
    blocks
}
