//! The product of a tile in a ring that has no kernel for it, by the operations of [`Slices`](crate::Slices).

use carryless_kernels::matrix::Product;

use super::entries::Entries;
use super::product::Scratch;
use crate::{Operator, Ring};

/// The words of the columns of B that are copied out at once, and about those of one of them.
const PANEL_WORDS: usize = 1 << 15;
const RUN_WORDS: usize = 1 << 10;

impl<R: Ring> Entries<'_, R> {
    /// The most rows, and words of each, in a tile.
    pub(super) fn tile_of_runs(&self) -> [usize; 2] {
        [
            256,
            if self.format.bits < 64 {
                256
            } else {
                PANEL_WORDS / RUN_WORDS * self.format.entry_words()
            },
        ]
    }

    pub(super) fn multiply_by_runs(&self, product: Product, scratch: &mut Scratch) {
        // A packed kernel works on whole blocks, which should lie along the longer side. Only where an item is a
        // word is a dot product faster than its terms one by one.
        let (depth, columns) = (product.b.rows, self.format.count_in(product.b.width));
        if self.slices.is_packed()
            && (depth < 8 || self.format.bits < 64 && columns >= depth.min(32))
        {
            self.by_rows(product, scratch);
        } else {
            self.by_dots(product, scratch);
        }
    }

    /// Adds to each row of C a multiple of each row of B.
    fn by_rows(&self, Product { c, a, b, subtracts }: Product, scratch: &mut Scratch) {
        let length = self.slices.words(self.format.count_in(b.width));
        let (sums, terms) = scratch.words(2 * length).split_at_mut(length);
        for (i, row) in c.iter_mut().enumerate() {
            crate::checkpoint();
            sums[..b.width].copy_from_slice(row);
            for k in 0..b.rows {
                terms[..b.width].copy_from_slice(b.row(k));
                self.slices.scale(terms, &self.slices.get(a.row(i), k));
                self.slices.combine(
                    if subtracts { Operator::Sub } else { Operator::Add },
                    sums,
                    terms,
                );
            }
            row.copy_from_slice(&sums[..b.width]);
        }
    }

    /// Makes each entry as a dot product, from copies of the columns of B.
    fn by_dots(&self, Product { c, a, b, subtracts }: Product, scratch: &mut Scratch) {
        let (format, columns) = (self.format, self.format.count_in(b.width));
        let depth = format.count_in(RUN_WORDS).max(16).min(b.rows);
        let (run, length) = (self.slices.words(depth), self.slices.words(columns));
        let (panel, rest) =
            scratch.words((columns + 1) * run + 2 * length).split_at_mut(columns * run);
        let (terms, rest) = rest.split_at_mut(run);
        let (sums, dots) = rest.split_at_mut(length);
        for first in (0..b.rows).step_by(depth) {
            let count = depth.min(b.rows - first);
            for (j, column) in panel.chunks_exact_mut(run).enumerate() {
                (0..count).for_each(|k| format.copy(column, k, b.row(first + k), j..j + 1));
            }
            for (i, row) in c.iter_mut().enumerate() {
                crate::checkpoint();
                format.copy(terms, 0, a.row(i), first..first + count);
                for (j, column) in panel.chunks_exact(run).enumerate() {
                    self.slices.set(dots, j, &self.slices.dot(terms, column, count));
                }
                sums[..b.width].copy_from_slice(row);
                self.slices.combine(
                    if subtracts { Operator::Sub } else { Operator::Add },
                    sums,
                    dots,
                );
                row.copy_from_slice(&sums[..b.width]);
            }
        }
    }
}
