//! What the algorithms on matrices need to know of a ring.

use alloc::vec;
use alloc::vec::Vec;

use carryless_kernels::matrix::MatrixKernel;
use carryless_kernels::packed::BLOCK_WORDS;
use zeroize::Zeroizing;

use super::by_coefficients::Subfield;
use super::format::Format;
use super::grid::{Grid, RowsMut};
use crate::{Element, Error, Operator, Ring, Slices};

pub(super) struct Entries<'r, R: Ring> {
    pub ring: &'r R,
    pub slices: Slices<'r, R>,
    pub format: Format,
    pub kernel: Option<MatrixKernel>,
    pub subfield: Option<Subfield>,
    /// x^m, by which the upper half of a product is reduced.
    pub x_to_the_degree: Element<'r, R>,
}

impl<'r, R: Ring> Entries<'r, R> {
    pub fn new(ring: &'r R) -> Self {
        let (slices, p, m) = (Slices::new(ring), ring.small_characteristic(), ring.degree());
        let format =
            Format { bits: if (p, m) == (Some(2), 1) { 1 } else { 8 * slices.item_bytes() } };
        let x_to_the_degree = ring.x() * Element::monomial(ring, m - 1);
        let kernel =
            p.and_then(|p| MatrixKernel::new(ring.backend(), p, m, x_to_the_degree.as_words()[0]));
        Self { ring, slices, format, kernel, subfield: Subfield::of(ring), x_to_the_degree }
    }

    /// In characteristic 2, the same words as entries of GF(2). Only sums and products of matrices are for these.
    pub fn as_bits(&self) -> Option<Self> {
        let kernel = MatrixKernel::new(self.ring.backend(), 2, 1, 0);
        (self.ring.small_characteristic() == Some(2)).then(|| Self {
            format: Format { bits: 1 },
            kernel,
            ..Self::new(self.ring)
        })
    }

    /// The entry that an element is.
    pub fn entry(&self, element: &Element<R>) -> Zeroizing<Vec<u64>> {
        let words = self.slices.words_of(element);
        if self.slices.is_packed() { vec![self.slices.integer_of(element)] } else { words.into() }
            .into()
    }

    /// The reverse.
    pub fn element(&self, entry: &[u64]) -> Element<'r, R> {
        if self.slices.is_packed() {
            self.slices.element_of(entry[0])
        } else {
            Element::from_canonical(self.ring, entry)
        }
    }

    pub fn get(&self, row: &[u64], index: usize) -> Element<'r, R> {
        let mut entry = Zeroizing::new(vec![0; self.format.entry_words()]);
        self.format.get(row, index, &mut entry);
        self.element(&entry)
    }

    pub fn identity(&self, size: usize) -> Result<Grid, Error> {
        Grid::diagonal(self.format, size, &self.entry(&self.ring.one()))
    }

    /// Adds or subtracts a grid of the same shape.
    pub fn combine(&self, operator: Operator, values: &mut Grid, others: &Grid) {
        let run = self.slices.words(1 << 12);
        for (values, others) in values.words.chunks_mut(run).zip(others.words.chunks(run)) {
            crate::checkpoint();
            self.combine_words(operator, values, others);
        }
    }

    /// The same for some whole words of two rows.
    pub fn combine_words(&self, operator: Operator, values: &mut [u64], others: &[u64]) {
        if self.ring.small_characteristic() == Some(2) {
            return carryless_kernels::words::add(values, others);
        }
        // A packed run is whole blocks, so the last words are padded.
        let rest = if self.slices.is_packed() { values.len() % BLOCK_WORDS } else { 0 };
        let (values, last) = values.split_at_mut(values.len() - rest);
        self.slices.combine(operator, values, &others[..values.len()]);
        if rest > 0 {
            let [mut sum, mut term] = [[0; BLOCK_WORDS]; 2];
            sum[..rest].copy_from_slice(last);
            term[..rest].copy_from_slice(&others[values.len()..][..rest]);
            self.slices.combine(operator, &mut sum, &term);
            last.copy_from_slice(&sum[..rest]);
        }
    }

    /// Multiplies some whole words of a row by `factor`.
    pub fn scale(&self, row: &mut [u64], factor: &Element<R>) -> Result<(), Error> {
        let mut scalar = Zeroizing::new(Grid::zeros(self.format, 1, 1)?);
        self.format.set(scalar.row_mut(0), 0, &self.entry(factor));
        // A piece at a time, so that a long row is not copied whole.
        for piece in row.chunks_mut(self.format.entry_words() << 12) {
            let mut original =
                Zeroizing::new(Grid::zeros(self.format, 1, self.format.count_in(piece.len()))?);
            original.row_mut(0).swap_with_slice(piece);
            let stride = piece.len();
            self.multiply(
                Operator::Add,
                RowsMut { words: piece, stride, count: 1 },
                0,
                scalar.block(),
                original.block(),
            );
        }
        Ok(())
    }
}
