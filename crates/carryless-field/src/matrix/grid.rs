//! The memory of a matrix, and the ways to move its entries about. None of it needs the field.

use alloc::vec::Vec;
use core::ops::Range;

use carryless_kernels::matrix::Block;
use carryless_kernels::packed::BLOCK_WORDS;
use zeroize::Zeroize;

use super::format::Format;
use crate::Error;

/// Rows of whole words, one after another. Every bit that is in no entry is zero.
#[derive(Clone)]
pub(super) struct Grid {
    pub format: Format,
    pub rows: usize,
    pub columns: usize,
    /// The words in a row.
    pub stride: usize,
    /// If entries share words, these end with a whole block, so that they are one run of [`Slices`](crate::Slices).
    pub words: Vec<u64>,
}

impl Grid {
    pub fn zeros(format: Format, rows: usize, columns: usize) -> Result<Self, Error> {
        let allocate = || {
            let stride = columns.div_ceil(format.in_word()).checked_mul(format.entry_words())?;
            let unit = if format.bits <= 64 { BLOCK_WORDS } else { 1 };
            let length = rows.checked_mul(stride)?.checked_next_multiple_of(unit)?;
            Some(Self {
                format,
                rows,
                columns,
                stride,
                words: bytemuck::try_zeroed_vec(length).ok()?,
            })
        };
        allocate().ok_or(Error::OutOfMemory { rows, columns })
    }

    /// Zeros, with `entry` on the diagonal.
    pub fn diagonal(format: Format, size: usize, entry: &[u64]) -> Result<Self, Error> {
        let mut grid = Self::zeros(format, size, size)?;
        (0..size).for_each(|i| format.set(grid.row_mut(i), i, entry));
        Ok(grid)
    }

    /// A copy of the first `rows` rows.
    pub fn top(&self, rows: usize) -> Result<Self, Error> {
        let mut copy = Self::zeros(self.format, rows, self.columns)?;
        for (to, from) in copy.all_rows_mut().chunks_mut(1 << 20).zip(self.words.chunks(1 << 20)) {
            crate::checkpoint();
            to.copy_from_slice(&from[..to.len()]);
        }
        Ok(copy)
    }

    pub fn copy(&self) -> Result<Self, Error> {
        self.top(self.rows)
    }

    pub fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride..][..self.stride]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.stride..][..self.stride]
    }

    pub fn all_rows_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.rows * self.stride]
    }

    pub fn block(&self) -> Block<'_> {
        Block { words: &self.words, stride: self.stride, rows: self.rows, width: self.stride }
    }

    pub fn rows_mut(&mut self) -> RowsMut<'_> {
        RowsMut { count: self.rows, stride: self.stride, words: self.all_rows_mut() }
    }

    /// These `runs` of the columns of `block`, side by side.
    pub fn of_columns(format: Format, block: Block, runs: &[Range<usize>]) -> Result<Self, Error> {
        let mut grid = Self::zeros(format, block.rows, runs.iter().map(Range::len).sum())?;
        for i in 0..block.rows {
            crate::checkpoint_at_step(i);
            runs.iter().fold(0, |start, run| {
                format.copy(grid.row_mut(i), start, block.row(i), run.clone());
                start + run.len()
            });
        }
        Ok(grid)
    }
}

impl Zeroize for Grid {
    fn zeroize(&mut self) {
        self.words.fill(0);
        zeroize::optimization_barrier(&self.words[..]);
    }
}

/// Rising indices, as runs of consecutive ones.
pub(super) fn runs_of(indices: &[usize]) -> Vec<Range<usize>> {
    indices.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
}

/// Some whole rows of a grid, to be changed.
pub(super) struct RowsMut<'a> {
    pub words: &'a mut [u64],
    pub stride: usize,
    pub count: usize,
}

impl RowsMut<'_> {
    pub fn reborrow(&mut self) -> RowsMut<'_> {
        RowsMut { words: self.words, ..*self }
    }

    pub fn split(&mut self, at: usize) -> [RowsMut<'_>; 2] {
        let ((top, bottom), stride) = (self.words.split_at_mut(at * self.stride), self.stride);
        [
            RowsMut { words: top, stride, count: at },
            RowsMut { words: bottom, stride, count: self.count - at },
        ]
    }

    pub fn block(&self) -> Block<'_> {
        Block { words: self.words, stride: self.stride, rows: self.count, width: self.stride }
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.stride..][..self.stride]
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        if a != b {
            let [mut earlier, mut later] = self.split(a.max(b));
            earlier.row_mut(a.min(b)).swap_with_slice(later.row_mut(0));
        }
    }

    /// Moves row `order[i]` to row i. The order is a permutation of the first rows, and is used up.
    pub fn permute(&mut self, mut order: Vec<usize>) {
        for start in 0..order.len() {
            crate::checkpoint_at_step(start);
            // Each swap along a cycle puts one row in its place, and passes on the row that was at the start.
            let mut place = start;
            while order[place] != start {
                let source = core::mem::replace(&mut order[place], place);
                self.swap(place, source);
                place = source;
            }
            order[place] = place;
        }
    }

    pub fn reverse(&mut self) {
        (0..self.count.min(self.words.len()) / 2).for_each(|i| self.swap(i, self.count - 1 - i));
    }
}
