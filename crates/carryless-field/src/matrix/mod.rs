//! Matrices over any field or ring.
//!
//! `format`, `grid` and `transpose` hold and move entries. `entries` adds the ring, and `product` (with `strassen` on top) the one
//! operation that all the others are built on: `solve`, which is constant time, and `echelon` and `triangular`, which are not.
//! The public methods are here, in `arithmetic` and in `linear_algebra`.

mod arithmetic;
mod by_coefficients;
mod by_runs;
mod echelon;
mod entries;
mod format;
mod grid;
mod linear_algebra;
#[cfg(feature = "structure")]
mod owned;
mod product;
mod solve;
mod strassen;
mod transpose;
mod triangular;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use bytemuck::{cast_slice, cast_slice_mut};
use carryless_kernels::are_equal;
use rand_core::Rng;
use zeroize::{Zeroize, Zeroizing};

use self::entries::Entries;
use self::grid::Grid;
pub use self::linear_algebra::Plu;
#[cfg(feature = "structure")]
pub(crate) use self::owned::OwnedMatrix;
use crate::element::check_same_ring;
use crate::{ByteOrder, Element, Error, Ring};

/// The entries that are converted at a time, so that they stay in the nearest cache.
const RUN_ENTRIES: usize = 2048;

/// A dense matrix over the field or ring `R`, which it borrows.
///
/// Over GF(2) an entry is one bit, and otherwise it is an item of [`Slices`](crate::Slices). Each row takes whole
/// words. Large work uses all the cores. A method is constant time unless its name ends in `_vartime`: it reveals the
/// shapes, and whether it failed.
///
/// ```
/// # use carryless_field::*;
/// let field = OddField::new(251, 1)?;
/// let a = Matrix::from_integers(&field, 2, 2, &[1, 2, 3, 4])?;
/// assert_eq!(a.determinant()?, -field.element(2)?);
/// assert_eq!(a.mul(&a.invert()?)?, Matrix::identity(&field, 2)?);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// Whatever makes a matrix, even for its own use, gives [`Error::OutOfMemory`] if that does not fit. An operation on two
/// matrices gives [`Error::DifferentRings`] or [`Error::ShapesDiffer`] if they do not suit each other.
pub struct Matrix<'r, R: Ring> {
    ring: &'r R,
    grid: Grid,
}

impl<'r, R: Ring> Matrix<'r, R> {
    /// A matrix of zeros. Either dimension may be 0.
    pub fn zeros(ring: &'r R, rows: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self { ring, grid: Grid::zeros(Entries::new(ring).format, rows, columns)? })
    }

    /// The identity matrix.
    pub fn identity(ring: &'r R, size: usize) -> Result<Self, Error> {
        Ok(Self { ring, grid: Entries::new(ring).identity(size)? })
    }

    /// The matrix whose entry in row i and column j is `entry(i, j)`. That is called row by row.
    ///
    /// # Errors
    ///
    /// Also [`Error::DifferentRings`], if an entry has another modulus.
    pub fn from_fn<'e>(
        ring: &'r R,
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> Element<'e, R>,
    ) -> Result<Self, Error>
    where
        R: 'e,
    {
        Self::from_runs(ring, [rows, columns], |slices, run, row, columns| {
            columns.enumerate().try_for_each(|(index, column)| {
                let element = entry(row, column);
                check_same_ring(ring, element.ring()).map(|()| slices.set(run, index, &element))
            })
        })
    }

    /// The matrix with these integer forms, row after row.
    ///
    /// # Errors
    ///
    /// Also if there are not as many as the shape needs, or if one is out of range.
    pub fn from_integers(
        ring: &'r R,
        rows: usize,
        columns: usize,
        integers: &[u64],
    ) -> Result<Self, Error> {
        Error::check_length(rows.saturating_mul(columns), integers.len())?;
        Self::from_runs(ring, [rows, columns], |slices, run, row, part| {
            slices.read_integers(run, &integers[row * columns..][part])
        })
    }

    /// The matrix whose entries these bytes encode, row after row, in the field's `byte_len` each.
    ///
    /// # Errors
    ///
    /// As for [`Matrix::from_integers`].
    pub fn from_bytes(
        ring: &'r R,
        rows: usize,
        columns: usize,
        bytes: &[u8],
        order: ByteOrder,
    ) -> Result<Self, Error> {
        let length = ring.byte_len();
        Error::check_length(rows.saturating_mul(columns).saturating_mul(length), bytes.len())?;
        Self::from_runs(ring, [rows, columns], |slices, run, row, part| {
            slices.read_all(
                run,
                &bytes[(row * columns + part.start) * length..][..part.len() * length],
                order,
            )
        })
    }

    /// A uniformly random matrix.
    pub fn random<G: Rng + ?Sized>(
        ring: &'r R,
        rows: usize,
        columns: usize,
        rng: &mut G,
    ) -> Result<Self, Error> {
        let mut matrix = Self::zeros(ring, rows, columns)?;
        let format = matrix.grid.format;
        // Unless every pattern of bits is an entry, they are drawn one by one.
        if ring.small_characteristic() != Some(2) || ring.degree() as usize != format.bits {
            drop(matrix);
            return Self::from_fn(ring, rows, columns, |_, _| ring.random(rng));
        }
        let stride = matrix.grid.stride;
        for (i, row) in matrix.grid.all_rows_mut().chunks_mut(stride.max(1)).enumerate() {
            crate::checkpoint_at_step(i);
            row.fill_with(|| rng.next_u64());
            format.clear(row, columns..format.count_in(stride));
        }
        Ok(matrix)
    }

    /// `fill` sets a run to some columns of one row.
    fn from_runs(
        ring: &'r R,
        [rows, columns]: [usize; 2],
        mut fill: impl FnMut(
            &crate::Slices<'r, R>,
            &mut [u64],
            usize,
            core::ops::Range<usize>,
        ) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (mut matrix, slices) = (Self::zeros(ring, rows, columns)?, crate::Slices::new(ring));
        let mut run = Zeroizing::new(vec![0; slices.words(RUN_ENTRIES.min(columns))]);
        for (row, part) in matrix.runs() {
            fill(&slices, &mut run, row, part.clone())?;
            matrix.set_items(
                row,
                part.start,
                &cast_slice(&run)[..part.len() * slices.item_bytes()],
            );
        }
        Ok(matrix)
    }

    /// Each row, cut into runs of columns.
    fn runs(&self) -> impl Iterator<Item = (usize, core::ops::Range<usize>)> + use<R> {
        let [rows, columns] = self.shape();
        let of_row = move |row| {
            (0..columns)
                .step_by(RUN_ENTRIES)
                .map(move |start| (row, start..columns.min(start + RUN_ENTRIES)))
        };
        let runs = (0..if columns == 0 { 0 } else { rows }).flat_map(of_row).enumerate();
        runs.map(|(step, run)| (crate::checkpoint_at_step(step), run).1)
    }

    /// The reverse of [`Matrix::from_bytes`].
    pub fn to_bytes(&self, order: ByteOrder) -> Result<Vec<u8>, Error> {
        let ([rows, columns], length, slices) =
            (self.shape(), self.ring.byte_len(), crate::Slices::new(self.ring));
        let total = rows.saturating_mul(columns).saturating_mul(length);
        let mut bytes =
            bytemuck::try_zeroed_vec(total).map_err(|()| Error::OutOfMemory { rows, columns })?;
        let mut run = Zeroizing::new(vec![0; slices.words(RUN_ENTRIES.min(columns))]);
        for (row, part) in self.runs() {
            self.get_items(
                row,
                part.start,
                &mut cast_slice_mut(&mut run)[..part.len() * slices.item_bytes()],
            );
            slices.write_all(
                &run,
                &mut bytes[(row * columns + part.start) * length..][..part.len() * length],
                order,
            );
        }
        Ok(bytes)
    }

    /// The field or ring.
    pub fn ring(&self) -> &'r R {
        self.ring
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.grid.rows, self.grid.columns]
    }

    /// A copy of an entry, whose place is public.
    pub fn get(&self, row: usize, column: usize) -> Option<Element<'r, R>> {
        self.check_place(row, column).ok().map(|()| self.entries().get(self.grid.row(row), column))
    }

    /// Replaces an entry, whose place is public.
    ///
    /// # Errors
    ///
    /// If there is no such place, or if the moduli differ.
    pub fn set(&mut self, row: usize, column: usize, element: &Element<R>) -> Result<(), Error> {
        check_same_ring(self.ring, element.ring()).and(self.check_place(row, column))?;
        let entries = self.entries();
        entries.format.set(self.grid.row_mut(row), column, &entries.entry(element));
        Ok(())
    }

    /// Copies entries of one row, from `column` on, as the bytes of the items of [`Slices`](crate::Slices).
    ///
    /// # Panics
    ///
    /// Unless that is a whole number of entries, within the matrix.
    pub fn get_items(&self, row: usize, column: usize, items: &mut [u8]) {
        self.check_items(row, column, items);
        self.grid.format.write_items(self.grid.row(row), column, items);
    }

    /// The reverse of [`Matrix::get_items`]. Bytes that hold no element give arbitrary results.
    ///
    /// # Panics
    ///
    /// The same.
    pub fn set_items(&mut self, row: usize, column: usize, items: &[u8]) {
        self.check_items(row, column, items);
        self.grid.format.read_items(self.grid.row_mut(row), column, items);
    }

    /// The words of a row. Over GF(2) they hold 64 entries each, and any after the last entry are zero.
    pub(crate) fn row_words(&self, row: usize) -> &[u64] {
        self.grid.row(row)
    }

    pub(crate) fn row_words_mut(&mut self, row: usize) -> &mut [u64] {
        self.grid.row_mut(row)
    }

    /// The matrix of these rows, in this order. The indices are public, and may repeat.
    ///
    /// # Errors
    ///
    /// Also if there is no such row.
    pub fn select_rows(&self, indices: &[usize]) -> Result<Self, Error> {
        let mut grid = Grid::zeros(self.grid.format, indices.len(), self.grid.columns)?;
        for (i, &index) in indices.iter().enumerate() {
            check_index(index, self.grid.rows)?;
            grid.row_mut(i).copy_from_slice(self.grid.row(index));
        }
        Ok(self.sibling(grid))
    }

    /// The transpose.
    pub fn transpose(&self) -> Result<Self, Error> {
        Ok(self.sibling(self.grid.transposed()?))
    }

    fn check_place(&self, row: usize, column: usize) -> Result<(), Error> {
        check_index(row, self.grid.rows).and(check_index(column, self.grid.columns))
    }

    #[track_caller]
    fn check_items(&self, row: usize, column: usize, items: &[u8]) {
        let size = self.grid.format.bits.div_ceil(8);
        let fits =
            row < self.grid.rows && column.saturating_add(items.len() / size) <= self.grid.columns;
        assert!(
            fits && items.len().is_multiple_of(size),
            "the items are not entries of this matrix"
        );
    }

    fn entries(&self) -> Entries<'r, R> {
        Entries::new(self.ring)
    }

    fn sibling(&self, grid: Grid) -> Self {
        Self { ring: self.ring, grid }
    }
}

fn check_index(index: usize, length: usize) -> Result<(), Error> {
    if index < length { Ok(()) } else { Err(Error::IndexOutOfRange { index, length }) }
}

impl<R: Ring> Clone for Matrix<'_, R> {
    fn clone(&self) -> Self {
        self.sibling(self.grid.clone())
    }
}

/// Matrices with different moduli or shapes are unequal.
impl<R: Ring> PartialEq for Matrix<'_, R> {
    fn eq(&self, other: &Self) -> bool {
        self.ring == other.ring
            && self.shape() == other.shape()
            && are_equal(&self.grid.words, &other.grid.words)
    }
}

impl<R: Ring> Eq for Matrix<'_, R> {}

/// Sets every entry to zero. A matrix is not wiped when it is dropped, but the working memory of a constant-time method is.
impl<R: Ring> Zeroize for Matrix<'_, R> {
    fn zeroize(&mut self) {
        self.grid.zeroize();
    }
}

/// As nested lists: `[[1, 2], [3, 4]]`.
impl<R: Ring> fmt::Display for Matrix<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (entries, [rows, columns]) = (&self.entries(), self.shape());
        let entry = |i, j| fmt::from_fn(move |f| write!(f, "{}", entries.get(self.grid.row(i), j)));
        let row = |i| {
            fmt::from_fn(move |f| {
                f.debug_list().entries((0..columns).map(|j| entry(i, j))).finish()
            })
        };
        f.debug_list().entries((0..rows).map(row)).finish()
    }
}

impl<R: Ring> fmt::Debug for Matrix<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} in {}", self.ring)
    }
}
