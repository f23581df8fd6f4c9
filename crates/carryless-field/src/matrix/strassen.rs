//! A large product from seven products of quarters, in place of eight (Strassen, "Gaussian elimination is not optimal", 1969).
//!
//! With the quarters of each matrix numbered 0 and 1 above, and 2 and 3 below:
//!
//! | Product | Is added to | Is subtracted from |
//! |---|---|---|
//! | (A₀ + A₃)(B₀ + B₃) | C₀, C₃ | |
//! | (A₂ + A₃)·B₀ | C₂ | C₃ |
//! | A₀·(B₁ − B₃) | C₁, C₃ | |
//! | A₃·(B₂ − B₀) | C₀, C₂ | |
//! | (A₀ + A₁)·B₃ | C₁ | C₀ |
//! | (A₂ − A₀)(B₀ + B₁) | C₃ | |
//! | (A₁ − A₃)(B₂ + B₃) | C₀ | |
//!
//! The later quarters may be smaller, and are then padded with zeros. All the levels together take a third of the
//! memory of the three matrices.

use core::ops::Range;

use carryless_kernels::matrix::{Block, MatrixKernel};
use zeroize::Zeroizing;

use super::entries::Entries;
use super::grid::{Grid, RowsMut};
use crate::Operator::{self, Add, Sub};
use crate::{Error, Ring, threads};

/// Quarters with their signs, of which the first is always added.
type Sum = &'static [(Operator, usize)];

/// The table above: the sums from A and from B, and the places in C.
const STEPS: [[Sum; 3]; 7] = [
    [&[(Add, 0), (Add, 3)], &[(Add, 0), (Add, 3)], &[(Add, 0), (Add, 3)]],
    [&[(Add, 2), (Add, 3)], &[(Add, 0)], &[(Add, 2), (Sub, 3)]],
    [&[(Add, 0)], &[(Add, 1), (Sub, 3)], &[(Add, 1), (Add, 3)]],
    [&[(Add, 3)], &[(Add, 2), (Sub, 0)], &[(Add, 0), (Add, 2)]],
    [&[(Add, 0), (Add, 1)], &[(Add, 3)], &[(Add, 1), (Sub, 0)]],
    [&[(Add, 2), (Sub, 0)], &[(Add, 0), (Add, 1)], &[(Add, 3)]],
    [&[(Add, 1), (Sub, 3)], &[(Add, 2), (Add, 3)], &[(Add, 0)]],
];

/// The sums are made on one thread, so each thread must be left about this much of every product.
const LEAST_CYCLES_OF_THREAD: u64 = 2_000_000;

impl<R: Ring> Entries<'_, R> {
    /// `sizes` are the rows, terms and columns of a product of about `cycles`.
    pub(super) fn repays_strassen(&self, sizes: [usize; 3], cycles: u64) -> bool {
        // With no kernel a term is slow beside a sum, but a packed run or a tile of planes must still be long.
        let by_runs = if self.slices.is_packed() || self.subfield.is_some() { 500 } else { 96 };
        let least = self.kernel.as_ref().map_or(by_runs, MatrixKernel::least_for_strassen);
        sizes.iter().all(|&size| size >= least)
            && cycles / 8 >= LEAST_CYCLES_OF_THREAD * (threads::available() as u64 - 1)
    }

    /// As [`Entries::multiply`]. If there is no memory for it, `c` is unchanged.
    pub(super) fn multiply_by_strassen(
        &self,
        operator: Operator,
        mut c: RowsMut,
        start: usize,
        a: Block,
        b: Block,
    ) -> Result<(), Error> {
        let (format, sizes) = (self.format, [c.count, b.rows, self.format.count_in(b.width)]);
        let [rows, depth, columns] =
            sizes.map(|size| size.div_ceil(2).next_multiple_of(format.in_word()));
        let new = |rows, columns| Grid::zeros(format, rows, columns).map(Zeroizing::new);
        let (mut from_a, mut from_b, mut product) =
            (new(rows, depth)?, new(depth, columns)?, new(rows, columns)?);
        for [of_a, of_b, of_c] in STEPS {
            self.sum_quarters(&mut from_a, a.part(0..a.rows, 0..format.words(b.rows)), of_a);
            self.sum_quarters(&mut from_b, b, of_b);
            product.words.fill(0);
            self.multiply(operator, product.rows_mut(), 0, from_a.block(), from_b.block());
            for &(sign, quarter) in of_c {
                let words = half(quarter % 2, product.stride, b.width);
                for (i, row) in half(quarter / 2, rows, c.count).enumerate() {
                    crate::checkpoint_at_step(i);
                    let target = &mut c.row_mut(row)[start..][words.clone()];
                    self.combine_words(sign, target, &product.row(i)[..words.len()]);
                }
            }
        }
        Ok(())
    }

    /// Sets `out` to a sum of quarters of `block`.
    fn sum_quarters(&self, out: &mut Grid, block: Block, quarters: Sum) {
        let [height, width] = [out.rows, out.stride];
        for i in 0..height {
            crate::checkpoint_at_step(i);
            let piece = |quarter: usize| {
                let row = block.row_or_empty(quarter / 2 * height + i);
                row.get(half(quarter % 2, width, row.len())).unwrap_or(&[])
            };
            let (row, first) = (out.row_mut(i), piece(quarters[0].1));
            row[..first.len()].copy_from_slice(first);
            row[first.len()..].fill(0);
            for &(sign, quarter) in &quarters[1..] {
                let term = piece(quarter);
                self.combine_words(sign, &mut row[..term.len()], term);
            }
        }
    }
}

/// The first or the second `size` of `total`.
fn half(index: usize, size: usize, total: usize) -> Range<usize> {
    index * size..total.min((index + 1) * size)
}
