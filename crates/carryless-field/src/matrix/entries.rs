//! What the algorithms on matrices need to know of a ring.

use alloc::vec;
use alloc::vec::Vec;

use carryless_kernels::matrix::MatrixKernel;
use zeroize::Zeroizing;

use super::format::Format;
use super::grid::{Grid, RowsMut};
use crate::{Element, Error, Operator, Ring, Slices};

pub(super) struct Entries<'r, R: Ring> {
    pub ring: &'r R,
    pub slices: Slices<'r, R>,
    pub format: Format,
    pub kernel: Option<MatrixKernel>,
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
        Self { ring, slices, format, kernel, x_to_the_degree }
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

    /// Adds or subtracts a grid of the same shape. Bits add as the bytes of GF(2) do.
    pub fn combine(&self, operator: Operator, values: &mut Grid, others: &Grid) {
        let run = self.slices.words(1 << 12);
        for (values, others) in values.words.chunks_mut(run).zip(others.words.chunks(run)) {
            crate::checkpoint();
            self.slices.combine(operator, values, others);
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
