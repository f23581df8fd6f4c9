//! The reduced row echelon form, and the subspaces that follow from it. All of it leaks the entries.
//!
//! A row's *pivot* is its first entry that is not zero. The form is found by halves of the rows, so that nearly
//! all the work is in large products (Jeannerod, Pernet and Storjohann, "Rank-profile revealing Gaussian
//! elimination and the CUP matrix decomposition", 2013):
//!
//! 1. Reduce the top half. Clear its pivots' columns from the bottom half.
//! 2. Reduce the bottom half. Clear its pivots' columns from the top half.
//! 3. Sort the rows by their pivots.
//!
//! Clearing skips the columns on the left that hold nothing but pivots. So an n by n matrix takes about n³/3
//! products of entries.

use alloc::vec;
use alloc::vec::Vec;

use carryless_kernels::matrix::Block;

use super::entries::Entries;
use super::grid::{Grid, RowsMut, runs_of};
use crate::{Error, Operator, Ring};

impl<R: Ring> Entries<'_, R> {
    /// Reduces `rows` in place, with pivots only in the first `limit` columns, and returns those columns. The rows
    /// that have no pivot come last, and keep their order if they were last already.
    pub fn reduce_rows(&self, mut rows: RowsMut, limit: usize) -> Result<Vec<usize>, Error> {
        if rows.count == 0 || limit == 0 {
            return Ok(Vec::new());
        }
        if rows.count == 1 {
            let Some(column) = self.format.find_nonzero_vartime(rows.words, 0..limit) else {
                return Ok(Vec::new());
            };
            if !self.format.is_bit() {
                let inverse = self.get(rows.words, column).invert()?;
                self.scale(&mut rows.words[self.format.word_of(column)..], &inverse)?;
            }
            return Ok(vec![column]);
        }
        if rows.count >= 256 {
            crate::checkpoint();
        }
        if let Some(pivots) = self.reduce_by_window(rows.reborrow(), limit)? {
            return Ok(pivots);
        }
        let half = split_point(rows.count);
        let [mut top, mut bottom] = rows.split(half);
        let upper = self.reduce_rows(top.reborrow(), limit)?;
        self.clear_pivots(bottom.reborrow(), top.block(), &upper)?;
        // If every column has its pivot, the bottom half has none.
        let lower =
            self.reduce_rows(bottom.reborrow(), if upper.len() < limit { limit } else { 0 })?;
        if lower.is_empty() {
            return Ok(upper);
        }
        let [with_pivots, _] = top.split(upper.len());
        self.clear_pivots(with_pivots, bottom.block(), &lower)?;

        let mut sorted: Vec<_> = upper
            .iter()
            .copied()
            .zip(0..)
            .chain(lower.iter().copied().zip(upper.len()..))
            .collect();
        sorted.sort();
        (0..lower.len()).for_each(|i| rows.swap(upper.len() + i, half + i));
        rows.permute(sorted.iter().map(|pivot| pivot.1).collect());
        Ok(sorted.into_iter().map(|pivot| pivot.0).collect())
    }

    /// Reduces a few long rows by one product, as the steps of the recursion would each pass over all their length.
    ///
    /// A *window* is their first columns that are not zero, a few more than there are rows. Reducing the window beside an
    /// identity matrix turns that into the matrix which reduces the rows, if each row has its pivot in the window.
    fn reduce_by_window(
        &self,
        mut rows: RowsMut,
        limit: usize,
    ) -> Result<Option<Vec<usize>>, Error> {
        let (format, count) = (self.format, rows.count);
        let most = if format.is_bit() { 256 } else { 32 };
        // Only one level of the recursion tries this.
        if self.kernel.is_none() && self.subfield.is_none() || count > most || count <= most / 2 {
            return Ok(None);
        }
        let first = (0..count).fold(limit, |least, i| {
            format.find_nonzero_vartime(rows.block().row(i), 0..least).unwrap_or(least)
        });
        let (start, width) = (
            format.word_of(first),
            (count + most / 8 + format.in_word()).next_multiple_of(format.in_word()),
        );
        let left = format.count_in(start);
        if left + 4 * width > limit {
            return Ok(None);
        }
        let (mut window, one) =
            (Grid::zeros(format, count, width + count)?, self.entry(&self.ring.one()));
        for i in 0..count {
            format.copy(window.row_mut(i), 0, rows.block().row(i), left..left + width);
            format.set(window.row_mut(i), width + i, &one);
        }
        let pivots = self.reduce_rows(window.rows_mut(), width)?;
        if pivots.len() < count {
            return Ok(None);
        }
        let tails = left..format.count_in(rows.stride);
        let originals = Grid::of_columns(format, rows.block(), core::slice::from_ref(&tails))?;
        (0..count).for_each(|i| rows.row_mut(i)[start..].fill(0));
        let reducer = window.block().part(0..count, format.words(width)..window.stride);
        self.multiply(Operator::Add, rows, start, reducer, originals.block());
        Ok(Some(pivots.into_iter().map(|pivot| left + pivot).collect()))
    }

    /// Subtracts from `targets` the multiples of the first rows of `reduced` that clear the columns of their `pivots`.
    fn clear_pivots(
        &self,
        mut targets: RowsMut,
        reduced: Block,
        pivots: &[usize],
    ) -> Result<(), Error> {
        if pivots.is_empty() {
            return Ok(());
        }
        let (format, runs) = (self.format, runs_of(pivots));
        let first_other =
            pivots.iter().enumerate().fold(format.count_in(reduced.width), |least, (i, pivot)| {
                format.find_nonzero_vartime(reduced.row(i), pivot + 1..least).unwrap_or(least)
            });
        let start = format.word_of(first_other);
        if start < reduced.width {
            let multiples = Grid::of_columns(format, targets.block(), &runs)?;
            let sources = reduced.part(0..pivots.len(), start..reduced.width);
            self.multiply(Operator::Sub, targets.reborrow(), start, multiples.block(), sources);
        }
        for i in 0..targets.count {
            let skipped = runs.iter().take_while(|run| run.start < first_other);
            skipped.for_each(|run| format.clear(targets.row_mut(i), run.clone()));
        }
        Ok(())
    }

    /// The rows of the reduced form that are not zero.
    pub fn row_space(&self, mut grid: Grid) -> Result<Grid, Error> {
        let columns = grid.columns;
        let rank = self.reduce_rows(grid.rows_mut(), columns)?.len();
        if rank == grid.rows { Ok(grid) } else { grid.top(rank) }
    }

    /// The reduced basis of the vectors v with v·`grid` = 0.
    ///
    /// In the reduced form of the transpose, each column f that has no pivot gives one: 1 at f, and at the pivot of
    /// each row the negative of that row's entry in column f. Its *last* entry that is not zero is that 1. So with
    /// the coordinates reversed before and after, these vectors are already a reduced basis.
    pub fn left_null_space(&self, mut grid: Grid) -> Result<Grid, Error> {
        let (format, length) = (self.format, grid.rows);
        grid.rows_mut().reverse();
        grid = grid.transposed()?;
        let pivots = self.reduce_rows(grid.rows_mut(), length)?;
        // The basis is built as columns. It is made first, as it is the first not to fit in memory.
        let mut basis = Grid::zeros(format, length, length - pivots.len())?;
        if basis.columns > 0 {
            // The runs of columns between the pivots.
            let starts = [0].into_iter().chain(pivots.iter().map(|pivot| pivot + 1));
            let free: Vec<_> = starts
                .zip(pivots.iter().chain([&length]))
                .map(|(start, &end)| start..end)
                .collect();
            let one = self.entry(&self.ring.one());
            grid = Grid::of_columns(
                format,
                grid.block().part(0..pivots.len(), 0..grid.stride),
                &free,
            )?;
            let mut negated = Grid::zeros(format, grid.rows, grid.columns)?;
            self.combine(Operator::Sub, &mut negated, &grid);
            for (i, pivot) in pivots.iter().enumerate() {
                basis.row_mut(length - 1 - pivot).copy_from_slice(negated.row(i));
            }
            for (k, column) in free.into_iter().flatten().enumerate() {
                format.set(basis.row_mut(length - 1 - column), k, &one);
            }
        }
        drop(grid);
        basis = basis.transposed()?;
        basis.rows_mut().reverse();
        Ok(basis)
    }
}

/// About half of `count` rows. Where there are enough, they are as many as fill whole words and vectors.
pub(super) fn split_point(count: usize) -> usize {
    (count / 2).next_multiple_of(if count >= 256 {
        64
    } else if count >= 16 {
        4
    } else {
        1
    })
}
