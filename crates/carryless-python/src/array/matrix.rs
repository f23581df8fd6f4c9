//! Linear algebra on arrays of two axes, which are copied to and from the library's matrices.

use std::ops::Range;

use carryless::{AnyField, Error, Matrix, checkpoint, threads};
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use super::view::{Output, View};
use super::{Array, RUN_BYTES};
use crate::error::OrRaise;
use crate::integer::Integer;
use crate::ring::Ring;
use crate::work::detached;

/// A wide matrix is multiplied in *panels*, of so few columns that a panel and its product take about this many bytes
/// and stay in the cache.
const PANEL_BYTES: usize = 1 << 18;
/// Narrower panels would repeat too much work on the other factor.
const LEAST_PANEL_COLUMNS: usize = 1024;

/// An array that is read as a matrix.
struct Source<'a>(View<'a>);

impl<'a> Source<'a> {
    fn new(ring: &Ring, array: &'a Array) -> PyResult<Self> {
        if array.ndim() != 2 {
            return Err(PyValueError::new_err("a matrix has two axes"));
        }
        View::table(array, ring.item_bytes(), array.shape(), 1).map(Self)
    }

    fn shape(&self) -> [usize; 2] {
        [self.0.row_count(), self.0.column_count()]
    }

    /// Roughly the cycles in `depth` products for each entry, and in copying it.
    fn cycles(&self, ring: &Ring, depth: usize) -> u64 {
        let sizes = self.shape().into_iter().chain([depth.saturating_add(1)]);
        sizes
            .fold(ring.slices().product_cycles(), |cycles, size| cycles.saturating_mul(size as u64))
    }

    fn load<'r, R: carryless::Ring>(&self, ring: &'r R) -> Result<Matrix<'r, R>, Error> {
        let [rows, columns] = self.shape();
        // A transposed view is read in the order of its memory.
        if rows.min(columns) >= 64 && self.0.has_dense_columns() && !self.0.has_dense_rows() {
            let read = |column, start, out: &mut [u8]| self.0.read_column(column, start, out);
            return self.copy(ring, [columns, rows], read)?.transpose();
        }
        self.load_columns(ring, 0..columns)
    }

    fn load_columns<'r, R: carryless::Ring>(
        &self,
        ring: &'r R,
        columns: Range<usize>,
    ) -> Result<Matrix<'r, R>, Error> {
        let read = |row, start, out: &mut [u8]| self.0.read_row(row, columns.start + start, out);
        self.copy(ring, [self.0.row_count(), columns.len()], read)
    }

    fn copy<'r, R: carryless::Ring>(
        &self,
        ring: &'r R,
        shape: [usize; 2],
        read: impl Fn(usize, usize, &mut [u8]),
    ) -> Result<Matrix<'r, R>, Error> {
        let mut matrix = Matrix::zeros(ring, shape[0], shape[1])?;
        in_runs(shape, self.0.item_bytes(), |row, columns, words| {
            let bytes = &mut bytemuck::cast_slice_mut(words)[..columns.len() * self.0.item_bytes()];
            read(row, columns.start, bytes);
            matrix.set_items(row, columns.start, bytes);
        });
        Ok(matrix)
    }
}

/// Cuts each row into runs of columns, and lends `visit` a buffer for the items of each.
fn in_runs(
    [rows, columns]: [usize; 2],
    item_bytes: usize,
    mut visit: impl FnMut(usize, Range<usize>, &mut [u64]),
) {
    let run = RUN_BYTES.div_ceil(item_bytes);
    let mut words = vec![0; (run.min(columns) * item_bytes).div_ceil(8)];
    for row in 0..if columns == 0 { 0 } else { rows } {
        for start in (0..columns).step_by(run) {
            if (row + start / run).is_multiple_of(256) {
                checkpoint();
            }
            visit(row, start..columns.min(start + run), &mut words);
        }
    }
}

/// Writes `matrix` from column `left` on, in an output whose rows have `width` items.
fn store<R: carryless::Ring>(matrix: &Matrix<R>, output: &Output, width: usize, left: usize) {
    let size = output.0.item_bytes();
    in_runs(matrix.shape(), size, |row, columns, words| {
        matrix.get_items(
            row,
            columns.start,
            &mut bytemuck::cast_slice_mut(words)[..columns.len() * size],
        );
        let start = row * width + left + columns.start;
        output.write(start..start + columns.len(), words);
    });
}

/// A new array of the entries of `matrix`, with the dtype of `like`.
pub fn export<'py, R: carryless::Ring>(
    ring: &Ring,
    like: &Array<'py>,
    matrix: Matrix<R>,
) -> PyResult<Array<'py>> {
    let (py, [rows, columns]) = (like.py(), matrix.shape());
    let numpy = py.import(intern!(py, "numpy"))?;
    let array =
        numpy.call_method1(intern!(py, "empty"), ((rows, columns), like.dtype()))?.cast_into()?;
    let output = Output::new(&array, ring.item_bytes())?;
    detached(py, array.len() as u64, || store(&matrix, &output, columns, 0))?;
    Ok(array)
}

/// `out` = a·b.
#[pyfunction]
pub fn matrix_product(ring: &Ring, out: &Array, a: &Array, b: &Array) -> PyResult<()> {
    let (a, b, output) =
        (Source::new(ring, a)?, Source::new(ring, b)?, Output::new(out, ring.item_bytes())?);
    let ([rows, depth], [_, columns]) = (a.shape(), b.shape());
    if out.shape() != [rows, columns] {
        return Err(PyValueError::new_err("the output has the wrong shape"));
    }
    let panel = PANEL_BYTES / ring.item_bytes() / rows.saturating_add(depth).max(1);
    let cycles = b.cycles(ring, rows);
    let product = detached(out.py(), cycles, || {
        let a = a.load(ring.any())?;
        if panel < LEAST_PANEL_COLUMNS || columns <= panel {
            let product = a.mul(&b.load(ring.any())?)?;
            store(&product, &output, columns, 0);
            return Ok(());
        }
        let panel = panel / LEAST_PANEL_COLUMNS * LEAST_PANEL_COLUMNS;
        threads::share((0..columns).step_by(panel), cycles, |(), left| {
            let b = b.load_columns(ring.any(), left..columns.min(left + panel))?;
            a.mul(&b).map(|product| store(&product, &output, columns, left))
        })
    });
    product?.or_raise()
}

/// a^exponent, in time that depends on the exponent's length and sign.
#[pyfunction]
pub fn matrix_power<'py>(ring: &Ring, a: &Array<'py>, exponent: Integer) -> PyResult<Array<'py>> {
    let source = Source::new(ring, a)?;
    let cycles = source.cycles(ring, source.shape()[0].saturating_mul(2 * exponent.bits()));
    let power = detached(a.py(), cycles, || source.load(ring.any())?.pow(exponent))?;
    export(ring, a, power.or_raise()?)
}

/// Runs `work` on the matrix of `a`. It is an elimination, so the ring must be a field.
pub fn eliminate<'r, T: Send>(
    ring: &'r Ring,
    a: &Array,
    work: impl FnOnce(Matrix<'r, AnyField>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    over_field(ring, a, 1, work)
}

/// As [`eliminate`], for work that takes as long as this many `eliminations`.
pub fn over_field<'r, T: Send>(
    ring: &'r Ring,
    a: &Array,
    eliminations: usize,
    work: impl FnOnce(Matrix<'r, AnyField>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (field, source) =
        (ring.any().as_field().ok_or(Error::NotAField).or_raise()?, Source::new(ring, a)?);
    // Each pivot is inverted, for some tens of products.
    let cycles =
        source.cycles(ring, source.shape()[0].saturating_add(64).saturating_mul(eliminations));
    detached(a.py(), cycles, || work(source.load(field)?))?.or_raise()
}

#[pyfunction]
pub fn matrix_inverse<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<Array<'py>> {
    export(ring, a, eliminate(ring, a, |a| a.invert())?)
}

/// The X with a·X = b.
#[pyfunction]
pub fn solve<'py>(ring: &Ring, a: &Array<'py>, b: &Array<'py>) -> PyResult<Array<'py>> {
    let (sides, field) =
        (Source::new(ring, b)?, ring.any().as_field().ok_or(Error::NotAField).or_raise()?);
    let source = Source::new(ring, a)?;
    let cycles = source.cycles(ring, sides.shape().into_iter().fold(64, usize::saturating_add));
    let solution = detached(a.py(), cycles, || source.load(field)?.solve(&sides.load(field)?))?;
    export(ring, a, solution.or_raise()?)
}

/// As a matrix of one entry.
#[pyfunction]
pub fn determinant<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<Array<'py>> {
    let as_matrix = eliminate(ring, a, |a| {
        let determinant = a.determinant()?;
        Matrix::from_fn(a.ring(), 1, 1, |_, _| determinant.clone())
    });
    export(ring, a, as_matrix?)
}

#[pyfunction]
pub fn rank(ring: &Ring, a: &Array) -> PyResult<usize> {
    eliminate(ring, a, |a| a.rank_vartime())
}

/// The reduced echelon form, with pivots only in the first `columns` columns.
#[pyfunction]
pub fn row_reduce<'py>(ring: &Ring, a: &Array<'py>, columns: usize) -> PyResult<Array<'py>> {
    export(ring, a, eliminate(ring, a, |a| a.row_reduce_within_vartime(columns))?.0)
}

#[pyfunction]
pub fn row_space<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<Array<'py>> {
    export(ring, a, eliminate(ring, a, |a| a.row_space_vartime())?)
}

#[pyfunction]
pub fn left_null_space<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<Array<'py>> {
    export(ring, a, eliminate(ring, a, |a| a.left_null_space_vartime())?)
}

#[pyfunction]
pub fn lu<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<(Array<'py>, Array<'py>)> {
    let [lower, upper] = eliminate(ring, a, |a| a.lu_vartime())?;
    Ok((export(ring, a, lower)?, export(ring, a, upper)?))
}

/// The fields of [`carryless::Plu`].
#[pyfunction]
pub fn plu<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<(Vec<usize>, Array<'py>, Array<'py>)> {
    let plu = eliminate(ring, a, |a| a.plu_vartime())?;
    Ok((plu.order, export(ring, a, plu.lower)?, export(ring, a, plu.upper)?))
}
