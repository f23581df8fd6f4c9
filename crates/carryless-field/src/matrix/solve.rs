//! Solving, inverses and determinants, in constant time.
//!
//! Elimination must find a pivot that is not zero, and must not show where. So row j always has its pivot in
//! column j, and if the entry there is zero, the column of its first entry that is not, its *partner*, is added
//! to column j. That is a product with a matrix S on the right, whose column j has a 1 in row j and perhaps one
//! more, in the row of the partner. S is triangular, with determinant 1.
//!
//! S is never applied to the whole matrix. Elimination goes by halves of the rows, as in
//! [`echelon`](super::echelon), and where it needs the entry of a row in column j it adds the one in the partner's
//! column, which a scan finds. Columns to the left of those in hand are not read again.
//!
//! The same row operations E are done on A and on B. At the end E·A·S is the identity, so det A is the product of
//! the pivots, and the solution of A·X = B is S·E·B. A row with no pivot takes 1 for it, and the work goes on.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use carryless_kernels::matrix::gather;
use carryless_kernels::{mask_if_equal, mask_if_zero};
use zeroize::Zeroizing;

use super::echelon::split_point;
use super::entries::Entries;
use super::format::Format;
use super::grid::{Grid, RowsMut};
use crate::{Element, Error, Operator, Ring};

/// The partner of a column that needs none. It is the index of no column.
const NO_PARTNER: u64 = u64::MAX;
/// The columns whose partners are looked for together by scans.
const SCANNED_TOGETHER: usize = 32;
/// The same by a product, over GF(2) and at the end.
const MULTIPLIED_TOGETHER: usize = 1024;
/// From this many rows on, a product of bits is faster than scans.
const LEAST_MULTIPLIED: usize = 128;

type Secret = Zeroizing<Grid>;

pub(super) struct Elimination<'a, 'r, R: Ring> {
    entries: &'a Entries<'r, R>,
    /// For each column of A.
    partners: Zeroizing<Vec<u64>>,
    /// Whether B began as the identity, so that row i is zero past column i until it meets a later row.
    is_inverse: bool,
    pub determinant: Element<'r, R>,
}

impl<'a, 'r, R: Ring> Elimination<'a, 'r, R> {
    /// Takes `b` to E·B, for a square `a`.
    pub fn run(
        entries: &'a Entries<'r, R>,
        a: &Grid,
        b: &mut Grid,
        is_inverse: bool,
    ) -> Result<Self, Error> {
        let mut a = Secret::new(a.copy()?);
        let partners = vec![NO_PARTNER; a.rows].into();
        let mut elimination =
            Self { entries, partners, is_inverse, determinant: entries.ring.one() };
        if a.rows > 0 {
            elimination.reduce([a.rows_mut(), b.rows_mut()], 0)?;
        }
        Ok(elimination)
    }

    /// Reduces the rows of A and of B from `first` on.
    fn reduce(&mut self, [mut a, mut b]: [RowsMut; 2], first: usize) -> Result<(), Error> {
        if a.count == 1 {
            return self.normalise(a.words, b.words, first);
        }
        let (half, end) = (split_point(a.count), first + a.count);
        let ([mut a_top, mut a_bottom], [mut b_top, mut b_bottom]) = (a.split(half), b.split(half));
        self.reduce([a_top.reborrow(), b_top.reborrow()], first)?;
        self.clear(
            [a_bottom.reborrow(), b_bottom.reborrow()],
            [&a_top, &b_top],
            first..first + half,
        )?;
        self.reduce([a_bottom.reborrow(), b_bottom.reborrow()], first + half)?;
        self.clear([a_top, b_top], [&a_bottom, &b_bottom], first + half..end)
    }

    /// The words of B that can be other than zero, in the rows before `end`.
    fn live_words(&self, width: usize, end: usize) -> usize {
        if self.is_inverse { self.entries.format.words(end) } else { width }
    }

    /// Finds the pivot of row `index` and divides the row by it.
    fn normalise(&mut self, a: &mut [u64], b: &mut [u64], index: usize) -> Result<(), Error> {
        let entries = self.entries;
        let (column, pivot) = self.first_nonzero(a, index);
        self.partners[index] = column | mask_if_equal(column, index as u64);
        let mut pivot = Zeroizing::new(entries.element(&pivot));
        self.determinant *= &*pivot;
        if entries.format.is_bit() {
            return Ok(());
        }
        let is_zero = mask_if_zero(pivot.as_words());
        pivot.replace_if(is_zero, &entries.ring.one());
        let (inverse, live) =
            (Zeroizing::new(pivot.invert()?), self.live_words(b.len(), index + 1));
        entries.scale(&mut a[entries.format.word_of(index)..], &inverse)?;
        entries.scale(&mut b[..live], &inverse)
    }

    /// The first entry from `start` on that is not zero, with its index. If there is none, it is zero and the index
    /// is [`NO_PARTNER`]. The entries before `start` are cleared.
    fn first_nonzero(&self, row: &mut [u64], start: usize) -> (u64, Zeroizing<Vec<u64>>) {
        let format = self.entries.format;
        let choose = |mask: u64, new: u64, old: u64| old ^ (old ^ new) & mask;
        format.clear(row, 0..start);
        // A *cell* is the word or the words of an entry. Going backwards, the last to be chosen is the first.
        let (mut first_in_cell, mut cell) = (0, Zeroizing::new(vec![0; format.entry_words()]));
        for (place, words) in
            row.chunks_exact(cell.len()).enumerate().skip(start / format.in_word()).rev()
        {
            let is_nonzero = !mask_if_zero(words);
            first_in_cell = choose(is_nonzero, (place * format.in_word()) as u64, first_in_cell);
            cell.iter_mut().zip(words).for_each(|(old, &new)| *old = choose(is_nonzero, new, *old));
        }
        let (mut index, mut entry, mut candidate) =
            (NO_PARTNER, Zeroizing::new(vec![0; cell.len()]), cell.clone());
        for place in (0..format.in_word()).rev() {
            format.get(&cell, place, &mut candidate);
            let is_nonzero = !mask_if_zero(&*candidate);
            index = choose(is_nonzero, first_in_cell | place as u64, index);
            entry
                .iter_mut()
                .zip(&*candidate)
                .for_each(|(old, &new)| *old = choose(is_nonzero, new, *old));
        }
        (index, entry)
    }

    /// Subtracts from the `targets` the multiples of the `reduced` rows that clear their `columns` of A·S.
    fn clear(
        &self,
        [mut a, b]: [RowsMut; 2],
        reduced: [&RowsMut; 2],
        columns: Range<usize>,
    ) -> Result<(), Error> {
        let (entries, size) = (self.entries, self.partners.len());
        let (start, live) =
            (entries.format.word_of(columns.end), self.live_words(b.stride, columns.end));
        if columns.end == size && live == 0 {
            return Ok(());
        }
        let mut multiples = Secret::new(Grid::of_columns(
            entries.format,
            a.block(),
            core::slice::from_ref(&columns),
        )?);
        entries.combine(Operator::Add, &mut multiples, &*self.partners_entries(&a, &columns)?);
        let [from_a, from_b] = reduced.map(RowsMut::block);
        let later = from_a.part(0..from_a.rows, start..from_a.width);
        entries.multiply(Operator::Sub, a.reborrow(), start, multiples.block(), later);
        entries.multiply(
            Operator::Sub,
            b,
            0,
            multiples.block(),
            from_b.part(0..from_b.rows, 0..live),
        );
        Ok(())
    }

    /// For each of `rows`, its entries in the partners of `columns`, or zeros where there are none.
    fn partners_entries(&self, rows: &RowsMut, columns: &Range<usize>) -> Result<Secret, Error> {
        let (entries, format) = (self.entries, self.entries.format);
        let mut found = Secret::new(Grid::zeros(format, rows.count, columns.len())?);
        let (size, all_ones) = (format.entry_words(), vec![format.mask(); format.entry_words()]);
        let by_product = format.is_bit() && rows.count >= LEAST_MULTIPLIED;
        let together = if by_product { MULTIPLIED_TOGETHER } else { SCANNED_TOGETHER };
        let mut cells = Zeroizing::new(vec![0; size * SCANNED_TOGETHER.min(columns.len())]);
        for first in columns.clone().step_by(together) {
            let (start, done) = (format.word_of(first), first - columns.start);
            let masks =
                self.selection(format, first..columns.end.min(first + together), start, &all_ones)?;
            let tails = rows.block().part(0..rows.count, start..rows.stride);
            if by_product {
                let selection = Secret::new(masks.transposed()?);
                entries.multiply(
                    Operator::Add,
                    found.rows_mut(),
                    format.word_of(done),
                    tails,
                    selection.block(),
                );
                continue;
            }
            for i in 0..rows.count {
                crate::checkpoint_at_step(i);
                gather(entries.ring.backend(), &mut cells, size, tails.row(i), masks.block());
                for (j, cell) in cells.chunks_exact_mut(size).take(masks.rows).enumerate() {
                    // Of the entries in a word, at most one is left. Folding brings it to the low end.
                    for halving in 1..=format.in_word().ilog2() {
                        cell[0] |= cell[0] >> (64 >> halving);
                    }
                    cell[0] &= format.mask();
                    format.set(found.row_mut(i), done + j, cell);
                }
            }
        }
        Ok(found)
    }

    /// A row for each of `columns`, with `entry` in the place of its partner and zeros elsewhere. Its columns are
    /// those of A from word `start` on.
    fn selection(
        &self,
        format: Format,
        columns: Range<usize>,
        start: usize,
        entry: &[u64],
    ) -> Result<Secret, Error> {
        let skipped = format.count_in(start);
        let mut grid =
            Secret::new(Grid::zeros(format, columns.len(), self.partners.len() - skipped)?);
        for (i, &partner) in self.partners[columns].iter().enumerate() {
            // A shift by a secret count is made of shifts by constants, as some CPUs branch on the count.
            let shift = format.shift_of(partner as usize) as u64;
            let low_word = (0..6).fold(entry[0], |word, bit| {
                word ^ (word ^ word << (1 << bit)) & mask_if_equal(shift >> bit & 1, 1)
            });
            let first_in_cell = partner & !(format.in_word() as u64 - 1);
            for (cell, first) in grid
                .row_mut(i)
                .chunks_exact_mut(entry.len())
                .zip((skipped..).step_by(format.in_word()))
            {
                let is_here = mask_if_equal(first as u64, first_in_cell);
                cell.iter_mut().zip(entry).for_each(|(word, entry)| *word = entry & is_here);
                cell[0] = low_word & is_here;
            }
        }
        Ok(grid)
    }

    /// Takes E·B to S·E·B, by adding each row to that of its partner. The last rows go first, so that each is added
    /// before anything is added to it.
    pub fn finish(&self, b: &mut Grid) -> Result<(), Error> {
        // S holds only zeros and ones, so in characteristic 2 this is a product of bits.
        let (as_bits, size) = (self.entries.as_bits(), self.partners.len());
        let (entries, one) = match &as_bits {
            Some(bits) => (bits, vec![1].into()),
            None => (self.entries, self.entries.entry(&self.entries.ring.one())),
        };
        let (format, together) =
            (entries.format, (size / 8).next_multiple_of(64).clamp(64, MULTIPLIED_TOGETHER));
        for first in (0..size).step_by(together).rev() {
            let rows = first..size.min(first + together);
            let selection = Secret::new(
                self.selection(format, rows.clone(), format.word_of(first), &one)?.transposed()?,
            );
            let addends = Secret::new(Grid::of_columns(
                b.format,
                b.block().part(rows, 0..b.stride),
                core::slice::from_ref(&(0..b.columns)),
            )?);
            let mut all_rows = b.rows_mut();
            let [_, later] = all_rows.split(first);
            entries.multiply(Operator::Add, later, 0, selection.block(), addends.block());
        }
        Ok(())
    }
}
