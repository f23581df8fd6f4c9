//! Linear maps over GF(p), on the coefficients of elements.
//!
//! Inside this module a vector is a *row*: the coefficients of one element from the constant term up, or those of a few
//! elements one after another. Row i of a map's matrix is the image of the i-th unit vector.

use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use crate::arithmetic::Arithmetic;
use crate::matrix::OwnedMatrix;
use crate::polynomial::bits;
use crate::progress::UNMONITORED;
use crate::structure::Scalar;
use crate::{AnyField, ByteOrder, Error, Matrix, Ring};

/// The rows that are mapped at a time.
const ROWS_AT_A_TIME: usize = 1 << 12;

pub fn prime_field(field: &AnyField) -> Result<AnyField, Error> {
    Ok(AnyField::new_monitored(&field.characteristic(), 1, UNMONITORED)?
        .with_backend(field.backend()))
}

/// How the words of elements of `field` make up rows: `group` elements to each.
#[derive(Clone, Copy)]
pub struct Rows<'f> {
    pub field: &'f AnyField,
    pub group: usize,
}

impl<'f> Rows<'f> {
    /// A row for each element.
    pub fn of(field: &'f AnyField) -> Self {
        Self { field, group: 1 }
    }

    fn words(self) -> usize {
        self.group * self.field.word_len()
    }

    fn columns(self) -> usize {
        self.group * Ring::degree(self.field) as usize
    }

    /// The matrix over the field `prime` that has these elements as its rows.
    pub fn read<'p>(
        self,
        prime: &'p AnyField,
        words: &[u64],
    ) -> Result<Matrix<'p, AnyField>, Error> {
        let (field, m, count) = (self.field, Ring::degree(self.field), words.len() / self.words());
        if matches!(field.small_characteristic(), Some(3..)) {
            let elements = words.chunks(field.word_len());
            let coefficients = elements.flat_map(|a| (0..m).map(move |k| field.coefficient(a, k)));
            let coefficients = Zeroizing::new(coefficients.collect::<Vec<_>>());
            return Matrix::from_integers(prime, count, self.columns(), &coefficients);
        }
        let mut matrix = Matrix::zeros(prime, count, self.columns())?;
        for (i, elements) in words.chunks(self.words()).enumerate() {
            let row = matrix.row_words_mut(i);
            if field.small_characteristic().is_none() {
                // Over a large prime an element's words are already those of its coefficients.
                row.copy_from_slice(elements);
                continue;
            }
            for (j, a) in elements.chunks(field.word_len()).enumerate() {
                bits::add_at(row, a, j * m as usize);
            }
        }
        Ok(matrix)
    }

    /// The reverse of [`Rows::read`].
    pub fn write(self, matrix: &Matrix<AnyField>) -> Result<Vec<u64>, Error> {
        let (field, m, width) =
            (self.field, Ring::degree(self.field) as usize, self.field.word_len());
        let mut words = vec![0; matrix.shape()[0] * self.words()];
        if matches!(field.small_characteristic(), Some(3..)) {
            let bytes = Zeroizing::new(matrix.to_bytes(ByteOrder::LittleEndian)?);
            let length = matrix.ring().byte_len();
            for (a, coefficients) in words.chunks_mut(width).zip(bytes.chunks(m * length)) {
                for (k, coefficient) in (0..).zip(coefficients.chunks(length)) {
                    field.set_coefficient(a, k, ByteOrder::LittleEndian.read_word(coefficient, 0));
                }
            }
            return Ok(words);
        }
        for (i, elements) in words.chunks_mut(self.words()).enumerate() {
            let row = matrix.row_words(i);
            if self.group == 1 || field.small_characteristic().is_none() {
                elements.copy_from_slice(row);
                continue;
            }
            for (j, a) in elements.chunks_mut(width).enumerate() {
                for (k, word) in a.iter_mut().enumerate() {
                    *word = carryless_kernels::words::word_at(row, j * m + 64 * k);
                }
                bits::clear_from(a, m);
            }
        }
        Ok(words)
    }
}

pub struct LinearMap(OwnedMatrix);

impl LinearMap {
    pub fn new(matrix: Matrix<AnyField>) -> Self {
        Self(OwnedMatrix::new(matrix))
    }

    /// The matrix that takes a *column* of coefficients to that of the image, as the public methods give it.
    pub fn on_columns(&self) -> Result<Matrix<'_, AnyField>, Error> {
        self.0.transpose()
    }

    /// The words of the images. It is constant time.
    pub fn apply(&self, words: &[u64], from: Rows, to: Rows) -> Result<Vec<u64>, Error> {
        let mut images = Vec::with_capacity(words.len() / from.words() * to.words());
        for words in words.chunks(ROWS_AT_A_TIME * from.words()) {
            crate::checkpoint();
            let rows = Zeroizing::new(from.read(self.0.field(), words)?);
            let products = Zeroizing::new(self.0.applied_to(&rows)?);
            images.extend_from_slice(&Zeroizing::new(to.write(&products)?));
        }
        Ok(images)
    }
}

/// The words of 1, a, a², …, of which there are `count`.
pub fn powers(a: &Scalar, count: usize) -> Vec<u64> {
    orbit(a.ring().one(), count, |power| power * a)
}

/// The words of `first`, `next(first)` and so on, of which there are `count`.
pub fn orbit<'f>(
    first: Scalar<'f>,
    count: usize,
    next: impl Fn(&Scalar<'f>) -> Scalar<'f>,
) -> Vec<u64> {
    let mut words = Vec::with_capacity(count * first.as_words().len());
    for a in core::iter::successors(Some(first), |a| Some(next(a))).take(count) {
        crate::checkpoint();
        words.extend_from_slice(a.as_words());
    }
    words
}
