//! The operands of a product.

use core::ops::Range;

/// Some rows of a matrix, with the same whole words of each.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// From the first word of the first row on.
    pub words: &'a [u64],
    /// The words from one row to the next.
    pub stride: usize,
    /// The number of rows.
    pub rows: usize,
    /// The words that belong to each.
    pub width: usize,
}

impl<'a> Block<'a> {
    /// The words of one row.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &'a [u64] {
        &self.words[index * self.stride..][..self.width]
    }

    /// The same, or no words for a row that is past the last.
    #[inline(always)]
    pub fn row_or_empty(&self, index: usize) -> &'a [u64] {
        if index < self.rows { self.row(index) } else { &[] }
    }

    /// Some of the rows, and some of the words of each.
    #[inline]
    pub fn part(&self, rows: Range<usize>, words: Range<usize>) -> Self {
        debug_assert!(rows.end <= self.rows && words.end <= self.width);
        let start = (rows.start * self.stride + words.start).min(self.words.len());
        Self {
            words: &self.words[start..],
            stride: self.stride,
            rows: rows.len(),
            width: words.len(),
        }
    }
}

/// C += A·B, or C −= A·B. No dimension is zero.
pub struct Product<'a, 'c> {
    /// The rows of C, each as wide as B.
    pub c: &'a mut [&'c mut [u64]],
    /// It has a row for each of C, and at least an entry for each row of B.
    pub a: Block<'a>,
    /// B.
    pub b: Block<'a>,
    /// Whether the product is subtracted.
    pub subtracts: bool,
}
