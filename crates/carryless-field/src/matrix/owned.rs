//! A matrix that owns its field, so that it can be kept for many products.

use super::Matrix;
use super::grid::Grid;
use crate::{AnyField, Error, Operator};

pub(crate) struct OwnedMatrix {
    field: AnyField,
    grid: Grid,
}

impl OwnedMatrix {
    pub fn new(matrix: Matrix<AnyField>) -> Self {
        Self { field: matrix.ring.clone(), grid: matrix.grid }
    }

    pub fn field(&self) -> &AnyField {
        &self.field
    }

    pub fn transpose(&self) -> Result<Matrix<'_, AnyField>, Error> {
        Ok(Matrix { ring: &self.field, grid: self.grid.transposed()? })
    }

    /// `rows` times this. They are over the same field, and have a column for each row of this.
    pub fn applied_to(&self, rows: &Matrix<AnyField>) -> Result<Matrix<'_, AnyField>, Error> {
        let mut product = Matrix::zeros(&self.field, rows.grid.rows, self.grid.columns)?;
        let (entries, sum) = (product.entries(), product.grid.rows_mut());
        entries.multiply(Operator::Add, sum, 0, rows.grid.block(), self.grid.block());
        Ok(product)
    }
}
