//! The methods of a matrix that divide, and so need a field.

use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::Matrix;
use super::grid::Grid;
use super::solve::Elimination;
use super::triangular::Goal;
use crate::{Element, Error, Field, Ring};

/// A matrix A with its rows in another order, as a product of two triangular ones.
#[derive(Clone, Debug)]
pub struct Plu<'r, R: Ring> {
    /// Row i of the product is row `order[i]` of A.
    pub order: Vec<usize>,
    /// It is square, with ones on its diagonal and zeros above.
    pub lower: Matrix<'r, R>,
    /// It has the shape of A, with zeros below its diagonal.
    pub upper: Matrix<'r, R>,
}

impl<R: Ring> Matrix<'_, R> {
    /// The X with `self`·X = `b`, in a field.
    pub(super) fn solution(&self, b: Grid, is_identity: bool) -> Result<Self, Error> {
        let (entries, mut b) = (self.entries(), Zeroizing::new(b));
        let elimination = Elimination::run(&entries, &self.grid, &mut b, is_identity)?;
        if elimination.determinant.is_zero() {
            return Err(Error::Singular);
        }
        elimination.finish(&mut b)?;
        Ok(self.sibling(Grid { words: core::mem::take(&mut b.words), ..*b }))
    }
}

impl<'r, F: Field> Matrix<'r, F> {
    /// The inverse. It reveals only whether there is one.
    ///
    /// # Errors
    ///
    /// Also [`Error::NotSquare`] and [`Error::Singular`].
    pub fn invert(&self) -> Result<Self, Error> {
        self.solution(self.entries().identity(self.size()?)?, true)
    }

    /// The X for which this times X is `b`. It reveals only whether this is singular.
    ///
    /// # Errors
    ///
    /// As for [`Matrix::invert`]. For a system of any other kind, see [`Matrix::row_reduce_vartime`].
    pub fn solve(&self, b: &Matrix<F>) -> Result<Self, Error> {
        self.check_partner(b, self.size()? == b.grid.rows)?;
        // With many right sides, one product is faster than the many small steps of an elimination.
        if b.grid.columns / 2 > b.grid.rows {
            return Zeroizing::new(self.invert()?).mul(b);
        }
        self.solution(b.grid.copy()?, false)
    }

    /// The determinant, which is 1 if there are no rows. It reveals nothing.
    ///
    /// # Errors
    ///
    /// Also [`Error::NotSquare`].
    pub fn determinant(&self) -> Result<Element<'r, F>, Error> {
        let (entries, mut nothing) =
            (self.entries(), Grid::zeros(self.grid.format, self.size()?, 0)?);
        Ok(Elimination::run(&entries, &self.grid, &mut nothing, false)?.determinant)
    }

    /// The rank. **Leaks the entries.**
    pub fn rank_vartime(&self) -> Result<usize, Error> {
        Ok(self.row_reduce_vartime()?.1.len())
    }

    /// The reduced row echelon form, and the column of each row's leading 1. **Leaks the entries.**
    ///
    /// ```
    /// # use carryless_field::*;
    /// let field = OddField::new(7, 1)?;
    /// let a = Matrix::from_integers(&field, 2, 3, &[2, 4, 1, 1, 2, 0])?;
    /// let (reduced, pivots) = a.row_reduce_vartime()?;
    /// assert_eq!((reduced.to_string(), pivots), ("[[1, 2, 0], [0, 0, 1]]".into(), vec![0, 2]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn row_reduce_vartime(&self) -> Result<(Self, Vec<usize>), Error> {
        self.row_reduce_within_vartime(self.grid.columns)
    }

    /// The same with leading ones only in the first `columns` columns, as for a system with its right-hand sides
    /// after those. **Leaks the entries.**
    ///
    /// If some rows then have no leading 1, the other columns are not unique. They are those of the textbook method,
    /// which for each column exchanges the next row with the first that can supply the 1.
    ///
    /// # Errors
    ///
    /// Also if there are not that many columns.
    pub fn row_reduce_within_vartime(&self, columns: usize) -> Result<(Self, Vec<usize>), Error> {
        if let Some(last) = columns.checked_sub(1) {
            super::check_index(last, self.grid.columns)?;
        }
        let (entries, mut grid) = (self.entries(), self.grid.copy()?);
        let mut pivots = entries.reduce_rows(grid.rows_mut(), columns)?;
        // If the rows that are left over are zero, it makes no difference which they are.
        if grid.words[pivots.len() * grid.stride..].iter().any(|&word| word != 0) {
            grid.words.copy_from_slice(&self.grid.words);
            let order = entries.eliminate(&mut grid, columns, Goal::Order)?;
            grid.words.copy_from_slice(&self.grid.words);
            grid.rows_mut().permute(order);
            pivots = entries.reduce_rows(grid.rows_mut(), columns)?;
        }
        Ok((self.sibling(grid), pivots))
    }

    /// L and U as in [`Plu`], with no row moved. **Leaks the entries.**
    ///
    /// # Errors
    ///
    /// Also [`Error::NeedsRowExchange`].
    pub fn lu_vartime(&self) -> Result<[Self; 2], Error> {
        self.decompose(false).map(|plu| [plu.lower, plu.upper])
    }

    /// The decomposition by Gaussian elimination, which any matrix has. Where the diagonal has a zero, its row is
    /// exchanged with the first below that has none in that column. **Leaks the entries.**
    pub fn plu_vartime(&self) -> Result<Plu<'r, F>, Error> {
        self.decompose(true)
    }

    fn decompose(&self, may_exchange: bool) -> Result<Plu<'r, F>, Error> {
        let (entries, [rows, columns]) = (self.entries(), self.shape());
        let (mut lower, mut upper) = (Grid::zeros(entries.format, rows, rows)?, self.grid.copy()?);
        let order = entries.eliminate(
            &mut upper,
            rows.min(columns),
            Goal::Triangle { lower: &mut lower, may_exchange },
        )?;
        let one = entries.entry(&self.ring.one());
        (0..rows).for_each(|i| entries.format.set(lower.row_mut(i), i, &one));
        Ok(Plu { order, lower: self.sibling(lower), upper: self.sibling(upper) })
    }

    /// A basis of the space that the rows span. Here and below a basis is the rows of a matrix in reduced echelon form,
    /// and so is unique. **Leaks the entries.**
    pub fn row_space_vartime(&self) -> Result<Self, Error> {
        Ok(self.sibling(self.entries().row_space(self.grid.copy()?)?))
    }

    /// A basis of the space that the columns span. **Leaks the entries.**
    pub fn column_space_vartime(&self) -> Result<Self, Error> {
        Ok(self.sibling(self.entries().row_space(self.grid.transposed()?)?))
    }

    /// A basis of the vectors v for which this times v is zero. **Leaks the entries.**
    pub fn null_space_vartime(&self) -> Result<Self, Error> {
        Ok(self.sibling(self.entries().left_null_space(self.grid.transposed()?)?))
    }

    /// A basis of the vectors v for which v times this is zero. **Leaks the entries.**
    pub fn left_null_space_vartime(&self) -> Result<Self, Error> {
        Ok(self.sibling(self.entries().left_null_space(self.grid.copy()?)?))
    }
}
