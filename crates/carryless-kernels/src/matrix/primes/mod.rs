//! Products in GF(p) below 2^32, as integers that are reduced once for each pass.
//!
//! Entries are *centred*: taken between −p/2 and p/2, which makes their products four times smaller.
//!
//! | p below | An operand | A sum |
//! |---|---|---|
//! | 2^14 | 16 bits, and two terms are multiplied and added in one step | 32 bits, in a pass that is short enough for that |
//! | 2^32 | 32 bits | 64 bits for a *run* of as many terms as fit. Then its high half is moved to a second sum |

#![deny(clippy::integer_division_remainder_used)]

#[cfg(simd_x86)]
#[allow(unsafe_code)]
mod avx2;
mod sums;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use self::sums::{PAIR_COLUMNS, Pass, ROWS, SINGLE_COLUMNS};
use super::block::Product;
use crate::Backend;
use crate::inlining::inlined_into;
use crate::mask::opaque32;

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
    /// 31, hidden from the compiler. If it saw that a shift makes a mask, it could branch in place of using it. Hiding each mask
    /// would keep the loops from being vectorised.
    sign_shift: u32,
}

#[allow(clippy::integer_division_remainder_used, reason = "p and sizes are public")]
impl MatrixPrime {
    pub fn new(p: u32) -> Self {
        let largest_term = u64::from(p / 2).pow(2);
        let (most, reciprocal, constant) = match p {
            ..SMALL => ((1 << 31) - 2 * u64::from(p), u32::MAX / p, (1 << 31) / p * p),
            _ => (
                (1 << 63) - (1 << 32),
                crate::words::inverse_of_odd(p.into()) as u32,
                ((1u128 << 96) % u128::from(p)) as u32,
            ),
        };
        // An even number, for pairs.
        let run = (most / largest_term).min(DEPTH as u64) as usize & !1;
        Self { p, run, reciprocal, constant, sign_shift: opaque32(31) }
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
        (depth * (columns + ROWS) + ROWS * columns) / if self.is_small() { 4 } else { 2 } + 8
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

#[cfg_attr(not(simd_x86), allow(unused_variables))]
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

    /// p if the top bit of `sign` is set, and otherwise 0.
    #[inline(always)]
    fn p_if_negative(self, sign: u32) -> u32 {
        self.p & sign.cast_signed().wrapping_shr(self.sign_shift).cast_unsigned()
    }

    /// The same for a small prime, in 16 bits so that a vector holds more.
    #[inline(always)]
    fn short_p_if_negative(self, sign: i16) -> i16 {
        self.p as i16 & sign.wrapping_shr(self.sign_shift)
    }

    #[inline(always)]
    fn centred(self, item: impl Item) -> i32 {
        let value = item.into();
        value.wrapping_sub(self.p_if_negative((self.p >> 1).wrapping_sub(value))).cast_signed()
    }

    #[inline(always)]
    fn centred_short(self, item: impl Item) -> i16 {
        let value = item.into() as i16;
        value.wrapping_sub(self.short_p_if_negative(((self.p >> 1) as i16).wrapping_sub(value)))
    }

    /// a − b modulo p, if that is from −p up to but not p.
    #[inline(always)]
    fn sub(self, a: u32, b: u32) -> u32 {
        let difference = a.wrapping_sub(b);
        // The top bit of this is the borrow (Warren, *Hacker's Delight*, 2012, section 2-13).
        difference.wrapping_add(self.p_if_negative(difference ^ (difference ^ b) & (a ^ b)))
    }

    /// Writes the `signed` forms of some terms of the rows of A from `top` on.
    #[inline(always)]
    fn pack_rows<I: Item, T>(
        self,
        product: &Product,
        top: usize,
        terms: core::ops::Range<usize>,
        out: &mut [T],
        stride: usize,
        signed: impl Fn(I) -> T,
    ) {
        for (i, out) in (top..product.a.rows).zip(out.chunks_exact_mut(stride)) {
            for (out, &item) in
                out.iter_mut().zip(&cast_slice::<_, I>(product.a.row(i))[terms.clone()])
            {
                *out = signed(item);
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
            let (sums, rest) = rest.split_at_mut(ROWS * panels * PAIR_COLUMNS.div_ceil(2));
            let (b, sums, a) =
                (b.as_chunks_mut().0, cast_slice_mut(sums), &mut rest[..ROWS * pairs]);
            // With an odd number of terms the last is paired with zeros here, so A may hold anything there.
            for (pair, k) in (first..end).step_by(2).enumerate() {
                let [even, odd] = [k, k + 1].map(|k| cast_slice::<_, I>(product.b.row_or_empty(k)));
                for panel in 0..panels {
                    let [even, odd] =
                        [columns::<I, PAIR_COLUMNS>(even, panel), columns(odd, panel)];
                    let out: &mut [i32; PAIR_COLUMNS] = &mut b[panel * pairs + pair];
                    for (j, out) in cast_slice_mut::<_, [i16; 2]>(out).iter_mut().enumerate() {
                        *out = [self.centred_short(even[j]), self.centred_short(odd[j])];
                    }
                }
            }
            let (sign, p) = (if product.subtracts { -1 } else { 1 }, self.p as u16);
            for top in (0..product.c.len()).step_by(ROWS) {
                let signed = |item: I| self.centred_short(item).wrapping_mul(sign);
                self.pack_rows(&product, top, first..end, cast_slice_mut(a), 2 * pairs, signed);
                let pass =
                    Pass { a, b, out: sums, rows: product.c.len() - top, depth: pairs, panels };
                #[cfg(simd_x86)]
                avx2::of_pairs(backend, self, pass);
                #[cfg(not(simd_x86))]
                sums::of_pairs(self, pass);
                for (row, sums) in product.c[top..].iter_mut().zip(sums.chunks_exact(panels)) {
                    for (item, &sum) in
                        cast_slice_mut::<_, I>(row).iter_mut().zip(sums.as_flattened())
                    {
                        let less =
                            sum.wrapping_add((*item).into() as u16).wrapping_sub(p).cast_signed();
                        *item = I::truncated(
                            less.wrapping_add(self.short_p_if_negative(less))
                                .cast_unsigned()
                                .into(),
                        );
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
            let (sums, rest) = rest.split_at_mut(ROWS * panels * SINGLE_COLUMNS);
            let (b, sums, a) =
                (b.as_chunks_mut().0, cast_slice_mut(sums), &mut rest[..ROWS * depth]);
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
            // The sums are made with the other sign, and subtracted.
            let (bias, sign) =
                (self.bias(depth.div_ceil(self.run)), if product.subtracts { 0 } else { -1 });
            for top in (0..product.c.len()).step_by(ROWS) {
                let signed = |item: I| (self.centred(item) ^ sign).wrapping_sub(sign);
                self.pack_rows(&product, top, first..first + depth, a, depth, signed);
                let pass = Pass { a, b, out: sums, rows: product.c.len() - top, depth, panels };
                #[cfg(simd_x86)]
                avx2::of_singles(backend, self, bias, pass);
                #[cfg(not(simd_x86))]
                sums::of_singles(self, bias, pass);
                for (row, sums) in product.c[top..].iter_mut().zip(sums.chunks_exact(panels)) {
                    for (item, &sum) in
                        cast_slice_mut::<_, I>(row).iter_mut().zip(sums.as_flattened())
                    {
                        *item = I::truncated(self.sub((*item).into(), sum));
                    }
                }
            }
        }
    }
}

/// The N columns of one panel of a row, with zeros past its end.
#[inline(always)]
fn columns<I: Item, const N: usize>(row: &[I], panel: usize) -> [I; N] {
    if let Some(all) = row.as_chunks().0.get(panel) {
        return *all;
    }
    let (rest, mut items) = (row.get(panel * N..).unwrap_or(&[]), [I::zeroed(); N]);
    items[..rest.len()].copy_from_slice(rest);
    items
}
