//! Products in GF(p) below 2^32, as integers that are reduced once for each pass.
//!
//! Entries are *centred*: taken between −p/2 and p/2, which makes their products four times smaller.
//!
//! | p below | An operand | A sum |
//! |---|---|---|
//! | 2^14 | 16 bits, and two terms are multiplied and added in one step | 32 bits, in a pass that is short enough for that |
//! | 2^32 | 32 bits | 64 bits for a *run* of as many terms as fit. The runs are added up in two parts |

#![deny(clippy::integer_division_remainder_used)]

#[cfg(simd_x86)]
#[allow(unsafe_code)]
mod avx2;
mod sums;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use self::sums::{PAIR_COLUMNS, ROWS, SINGLE_COLUMNS, Totals};
use super::block::Product;
use crate::Backend;
use crate::inlining::inlined_into;

/// The most terms in a pass.
const DEPTH: usize = 256;
const SMALL: u32 = 1 << 14;

/// An odd prime, with the constants of its kernel.
#[derive(Clone, Copy)]
pub(super) struct MatrixPrime {
    p: u32,
    /// The terms whose sum cannot overflow.
    run: usize,
    /// For a small prime, ⌊2^32/p⌋. For another, 1/p modulo 2^32.
    reciprocal: u32,
    /// For a small prime, a multiple of p near 2^31. For another, 2^96 mod p.
    constant: u32,
}

#[allow(clippy::integer_division_remainder_used, reason = "p and sizes are public")]
impl MatrixPrime {
    pub fn new(p: u32) -> Self {
        let largest_term = u64::from(p / 2).pow(2);
        let (most, reciprocal, constant) = match p {
            ..SMALL => ((1 << 31) - 2 * u64::from(p), u32::MAX / p, (1 << 31) / p * p),
            _ => (
                u64::MAX / 2,
                crate::words::inverse_of_odd(p.into()) as u32,
                ((1u128 << 96) % u128::from(p)) as u32,
            ),
        };
        // An even number, for pairs.
        Self { p, run: (most / largest_term).min(DEPTH as u64) as usize & !1, reciprocal, constant }
    }

    pub fn is_small(&self) -> bool {
        self.p < SMALL
    }

    pub fn entries_in_word(&self) -> usize {
        match self.p {
            ..0x100 => 8,
            0x100..0x1_0000 => 4,
            _ => 2,
        }
    }

    /// The words of scratch for a product of these dimensions.
    pub fn scratch(&self, depth: usize, words: usize) -> usize {
        let columns = (words * self.entries_in_word()).next_multiple_of(PAIR_COLUMNS);
        let depth = depth.min(DEPTH).next_multiple_of(2);
        let operands = depth * (columns + ROWS) / if self.is_small() { 4 } else { 2 };
        operands + 2 * ROWS * columns + 8
    }

    /// `runs`·2^63 mod p.
    fn bias(&self, runs: usize) -> u32 {
        ((1u64 << 63) % u64::from(self.p) * runs as u64 % u64::from(self.p)) as u32
    }
}

/// An entry of a row.
trait Item: Pod + Into<u32> {
    fn truncated(value: u32) -> Self;
}

macro_rules! items {
    ($($Item:ty),*) => {$(
        impl Item for $Item {
            #[inline(always)]
            fn truncated(value: u32) -> Self {
                value as Self
            }
        }
    )*};
}

items!(u8, u16, u32);

impl MatrixPrime {
    pub fn add_product(self, backend: Backend, product: Product, scratch: &mut [u64]) {
        // A load of a vector then lies within one line of the cache.
        let start = (scratch.as_ptr().addr().wrapping_neg() & 63) >> 3;
        let scratch = cast_slice_mut(&mut scratch[start..]);
        match self.p {
            ..0x100 => {
                inlined_into!(backend.vectorised, self.by_pairs::<u8>(backend, product, scratch))
            }
            0x100..SMALL => {
                inlined_into!(backend.vectorised, self.by_pairs::<u16>(backend, product, scratch))
            }
            SMALL..0x1_0000 => {
                inlined_into!(backend.vectorised, self.by_singles::<u16>(backend, product, scratch))
            }
            _ => {
                inlined_into!(backend.vectorised, self.by_singles::<u32>(backend, product, scratch))
            }
        }
    }

    #[inline(always)]
    fn centred(self, item: impl Item) -> i32 {
        let value = item.into();
        value.wrapping_sub(self.p & u32::from(value > self.p >> 1).wrapping_neg()).cast_signed()
    }

    /// a − b modulo p, for a below p and b up to p.
    #[inline(always)]
    fn sub(self, a: u32, b: u32) -> u32 {
        a.wrapping_sub(b).wrapping_add(self.p & u32::from(a < b).wrapping_neg())
    }

    /// Centres the terms from `first` on of the rows of A from `top` on, and gives them the product's sign.
    #[inline(always)]
    fn pack_rows<I: Item, T>(
        self,
        product: &Product,
        top: usize,
        terms: core::ops::Range<usize>,
        out: &mut [T],
        stride: usize,
        narrow: impl Fn(i32) -> T,
    ) {
        let sign = i32::from(product.subtracts).wrapping_neg();
        for (i, out) in (top..product.a.rows).zip(out.chunks_exact_mut(stride)) {
            for (out, &item) in
                out.iter_mut().zip(&cast_slice::<_, I>(product.a.row(i))[terms.clone()])
            {
                *out = narrow((self.centred(item) ^ sign).wrapping_sub(sign));
            }
        }
    }

    #[inline(always)]
    fn by_pairs<I: Item>(self, backend: Backend, product: Product, scratch: &mut [i32]) {
        let panels = (product.b.width * self.entries_in_word()).div_ceil(PAIR_COLUMNS);
        for first in (0..product.b.rows).step_by(self.run) {
            let end = product.b.rows.min(first + self.run);
            let pairs = (end - first).div_ceil(2);
            let (b, rest) = scratch.split_at_mut(panels * pairs * PAIR_COLUMNS);
            let (sums, rest) = rest.split_at_mut(ROWS * panels * PAIR_COLUMNS);
            let (b, sums, a) =
                (b.as_chunks_mut().0, sums.as_chunks_mut().0, &mut rest[..ROWS * pairs]);
            // With an odd number of terms the last is paired with zeros here, so A may hold anything there.
            for (pair, k) in (first..end).step_by(2).enumerate() {
                let [even, odd] = [k, k + 1].map(|k| cast_slice::<_, I>(product.b.row_or_empty(k)));
                for panel in 0..panels {
                    let [even, odd] =
                        [columns::<I, PAIR_COLUMNS>(even, panel), columns(odd, panel)];
                    let out: &mut [i32; PAIR_COLUMNS] = &mut b[panel * pairs + pair];
                    for (j, out) in cast_slice_mut::<_, [i16; 2]>(out).iter_mut().enumerate() {
                        *out = [self.centred(even[j]) as i16, self.centred(odd[j]) as i16];
                    }
                }
            }
            for top in (0..product.c.len()).step_by(ROWS) {
                self.pack_rows::<I, _>(
                    &product,
                    top,
                    first..end,
                    cast_slice_mut(a),
                    2 * pairs,
                    |value| value as i16,
                );
                for (panel, b) in b.chunks_exact(pairs).enumerate() {
                    for (i, sum) in sum_of_pairs(backend, a, b).into_iter().enumerate() {
                        sums[i * panels + panel] = sum;
                    }
                }
                for (row, sums) in product.c[top..].iter_mut().zip(sums.chunks_exact(panels)) {
                    for (item, &sum) in
                        cast_slice_mut::<_, I>(row).iter_mut().zip(sums.as_flattened())
                    {
                        // Barrett's method. The estimate of the quotient is right, or one too small.
                        let total =
                            self.constant.wrapping_add_signed(sum).wrapping_add((*item).into());
                        let rest = total.wrapping_sub(
                            total.carrying_mul(self.reciprocal, 0).1.wrapping_mul(self.p),
                        );
                        *item = I::truncated(rest.min(rest.wrapping_sub(self.p)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn by_singles<I: Item>(self, backend: Backend, product: Product, scratch: &mut [i32]) {
        let panels = (product.b.width * self.entries_in_word()).div_ceil(SINGLE_COLUMNS);
        for first in (0..product.b.rows).step_by(DEPTH) {
            let depth = DEPTH.min(product.b.rows - first);
            let (b, rest) = scratch.split_at_mut(panels * depth * SINGLE_COLUMNS);
            let (totals, rest) = rest.split_at_mut(ROWS * panels * SINGLE_COLUMNS * 4);
            let (b, a) = (b.as_chunks_mut().0, &mut rest[..ROWS * depth]);
            let (wrapped, highs) =
                cast_slice_mut::<_, [u64; SINGLE_COLUMNS]>(totals).split_at_mut(ROWS * panels);
            for k in 0..depth {
                let row = cast_slice::<_, I>(product.b.row(first + k));
                for panel in 0..panels {
                    let (items, out): (_, &mut [i32; SINGLE_COLUMNS]) =
                        (columns::<I, SINGLE_COLUMNS>(row, panel), &mut b[panel * depth + k]);
                    for (out, item) in out.iter_mut().zip(items) {
                        *out = self.centred(item);
                    }
                }
            }
            let bias = self.bias(depth.div_ceil(self.run));
            for top in (0..product.c.len()).step_by(ROWS) {
                self.pack_rows::<I, _>(&product, top, first..first + depth, a, depth, |value| {
                    value
                });
                for (panel, b) in b.chunks_exact(depth).enumerate() {
                    for (i, totals) in
                        sum_of_singles(backend, a, b, self.run).into_iter().enumerate()
                    {
                        (wrapped[i * panels + panel], highs[i * panels + panel]) =
                            (totals.wrapped, totals.highs);
                    }
                }
                let totals = wrapped.chunks_exact(panels).zip(highs.chunks_exact(panels));
                for (row, (wrapped, highs)) in product.c[top..].iter_mut().zip(totals) {
                    let totals = wrapped.as_flattened().iter().zip(highs.as_flattened());
                    for (item, (&wrapped, &highs)) in
                        cast_slice_mut::<_, I>(row).iter_mut().zip(totals)
                    {
                        let negated_sum = self.sub(bias, self.residue(wrapped, highs));
                        *item = I::truncated(self.sub((*item).into(), negated_sum));
                    }
                }
            }
        }
    }

    /// The residue of a sum of runs, given as in [`Totals`]. Two of Montgomery's steps divide it by 2^64, and a
    /// third multiplies by 2^96 and divides by 2^32.
    #[inline(always)]
    fn residue(self, wrapped: u64, highs: u64) -> u32 {
        // The high half of the multiple of p whose low half is `low`.
        let cancelling =
            |low: u64| (low as u32).wrapping_mul(self.reciprocal).carrying_mul(self.p, 0).1;
        let step = |value: u64| self.sub((value >> 32) as u32, cancelling(value));
        let lows = wrapped.wrapping_sub(highs << 32);
        let once = highs
            .wrapping_add(lows >> 32)
            .wrapping_add(self.p.wrapping_sub(cancelling(lows)).into());
        step(u64::from(step(once)).wrapping_mul(self.constant.into()))
    }
}

/// The N columns of one panel of a row, with zeros past its end.
#[inline(always)]
fn columns<I: Item, const N: usize>(row: &[I], panel: usize) -> [I; N] {
    let (rest, mut items) = (row.get(panel * N..).unwrap_or(&[]), [I::zeroed(); N]);
    match rest.first_chunk() {
        Some(all) => items = *all,
        None => items[..rest.len()].copy_from_slice(rest),
    }
    items
}

#[inline(always)]
fn sum_of_pairs(
    backend: Backend,
    a: &[i32],
    b: &[[i32; PAIR_COLUMNS]],
) -> [[i32; PAIR_COLUMNS]; ROWS] {
    #[cfg(simd_x86)]
    if let Some(sums) = avx2::of_pairs(backend, a, b) {
        return sums;
    }
    let _ = backend;
    sums::of_pairs(a, b)
}

#[inline(always)]
fn sum_of_singles(
    backend: Backend,
    a: &[i32],
    b: &[[i32; SINGLE_COLUMNS]],
    run: usize,
) -> [Totals; ROWS] {
    #[cfg(simd_x86)]
    if let Some(totals) = avx2::of_singles(backend, a, b, run) {
        return totals;
    }
    let _ = backend;
    sums::of_singles(a, b, run)
}
