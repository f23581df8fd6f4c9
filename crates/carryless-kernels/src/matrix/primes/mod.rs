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
#[cfg(simd_x86)]
#[allow(unsafe_code)]
mod avx512;
mod modulus;
mod sums;

use bytemuck::{cast_slice, cast_slice_mut};

pub(super) use self::modulus::MatrixPrime;
use self::modulus::{DEPTH, Item, SMALL};
use self::sums::{PAIR_COLUMNS, Pass, ROWS, SINGLE_COLUMNS};
use super::block::Product;
use crate::Backend;
use crate::inlining::inlined_into;

#[allow(clippy::integer_division_remainder_used, reason = "sizes are public")]
impl MatrixPrime {
    /// The words of scratch for a product of these dimensions.
    pub fn scratch(&self, depth: usize, words: usize) -> usize {
        let columns = (words * self.entries_in_word()).next_multiple_of(PAIR_COLUMNS);
        let depth = depth.min(DEPTH).next_multiple_of(2);
        (depth * (columns + ROWS) + ROWS * columns) / if self.is_small() { 4 } else { 2 } + 8
    }
}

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
                match backend.avx512() {
                    Some(cpu) => avx512::of_pairs(cpu, self, pass),
                    None => avx2::of_pairs(backend, self, pass),
                }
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
                match backend.avx512() {
                    Some(cpu) => avx512::of_singles(cpu, self, bias, pass),
                    None => avx2::of_singles(backend, self, bias, pass),
                }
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
