//! Sums, products and powers of matrices, in any ring.

use carryless_kernels::mask_of_top_bit;
use carryless_kernels::words::word_at;
use zeroize::Zeroizing;

use super::Matrix;
use super::grid::Grid;
use crate::arithmetic::Arithmetic;
use crate::element::check_same_ring;
use crate::{AsExponent, Element, Error, ExponentRef, Operator, Ring};

impl<R: Ring> Matrix<'_, R> {
    /// The sum.
    pub fn add(&self, other: &Matrix<R>) -> Result<Self, Error> {
        self.combine(Operator::Add, other)
    }

    /// The difference.
    pub fn sub(&self, other: &Matrix<R>) -> Result<Self, Error> {
        self.combine(Operator::Sub, other)
    }

    /// Every entry times `factor`.
    pub fn scale(&self, factor: &Element<R>) -> Result<Self, Error> {
        check_same_ring(self.ring, factor.ring())?;
        let mut grid = self.grid.copy()?;
        self.entries().scale(grid.all_rows_mut(), factor)?;
        Ok(self.sibling(grid))
    }

    /// The product.
    pub fn mul(&self, other: &Matrix<R>) -> Result<Self, Error> {
        self.check_partner(other, self.grid.columns == other.grid.rows)?;
        let mut product = Self::zeros(self.ring, self.grid.rows, other.grid.columns)?;
        product.add_product(self, other).map(|()| product)
    }

    /// Adds a·b to this, in place.
    pub fn add_product(&mut self, a: &Matrix<R>, b: &Matrix<R>) -> Result<(), Error> {
        a.check_partner(b, a.grid.columns == b.grid.rows)?;
        check_same_ring(self.ring, a.ring)?;
        let product = [a.grid.rows, b.grid.columns];
        if self.shape() != product {
            return Err(Error::shapes_differ(self.shape(), product));
        }
        self.entries().multiply(
            Operator::Add,
            self.grid.rows_mut(),
            0,
            a.grid.block(),
            b.grid.block(),
        );
        Ok(())
    }

    /// This to any power, in time that depends only on the exponent's length and sign. It takes two products for
    /// each bit of that length, so give a short exponent a short type.
    ///
    /// # Errors
    ///
    /// Also [`Error::NotSquare`]. A negative exponent needs a field, and a matrix that is not [singular](Error::Singular).
    pub fn pow(&self, exponent: impl AsExponent) -> Result<Self, Error> {
        exponent.with_words(|exponent| self.power(exponent, false))
    }

    /// As [`Matrix::pow`], but faster. **Leaks the exponent**, though not the entries.
    pub fn pow_vartime(&self, exponent: impl AsExponent) -> Result<Self, Error> {
        exponent.with_words(|exponent| self.power(exponent.trimmed_vartime(), true))
    }

    /// Squares and multiplies, from the top bit. Windows would save up to a third, but keep many matrices.
    fn power(&self, exponent: ExponentRef, is_public: bool) -> Result<Self, Error> {
        let (entries, size) = (self.entries(), self.size()?);
        let inverse = match exponent.is_below_zero() {
            true if !self.ring.core().is_field() => return Err(Error::NotAField),
            true => Some(Zeroizing::new(self.solution(entries.identity(size)?, true)?)),
            false => None,
        };
        let base = inverse.as_ref().map_or(&self.grid, |inverse| &inverse.grid);
        let product = |a: &Grid, b: &Grid| {
            let mut c = Zeroizing::new(Grid::zeros(a.format, size, size)?);
            entries.multiply(Operator::Add, c.rows_mut(), 0, a.block(), b.block());
            Ok(c)
        };
        let mut power = Zeroizing::new(entries.identity(size)?);
        for bit in (0..exponent.bits).rev() {
            let (is_top, is_set) =
                (bit + 1 == exponent.bits, mask_of_top_bit(word_at(exponent.words, bit) << 63));
            if !is_top {
                power = product(&power, &power)?;
            }
            if !is_public || is_set != 0 {
                let next =
                    if is_top { Zeroizing::new(base.copy()?) } else { product(&power, base)? };
                power
                    .words
                    .iter_mut()
                    .zip(&next.words)
                    .for_each(|(old, new)| *old ^= (*old ^ new) & is_set);
            }
        }
        Ok(self.sibling(Grid { words: core::mem::take(&mut power.words), ..*power }))
    }

    fn combine(&self, operator: Operator, other: &Matrix<R>) -> Result<Self, Error> {
        self.check_partner(other, self.shape() == other.shape())?;
        let mut grid = self.grid.copy()?;
        self.entries().combine(operator, &mut grid, &other.grid);
        Ok(self.sibling(grid))
    }

    pub(super) fn check_partner(&self, other: &Matrix<R>, shapes_fit: bool) -> Result<(), Error> {
        check_same_ring(self.ring, other.ring)?;
        if shapes_fit { Ok(()) } else { Err(Error::shapes_differ(self.shape(), other.shape())) }
    }

    /// The number of rows, if this is square.
    pub(crate) fn size(&self) -> Result<usize, Error> {
        let [rows, columns] = self.shape();
        if rows == columns { Ok(rows) } else { Err(Error::NotSquare { rows, columns }) }
    }
}
