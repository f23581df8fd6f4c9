//! Arrays that are copied, in C order, to and from the library's vectors and polynomials.

use std::ops::Range;

use carryless::zeroize::Zeroizing;
use carryless::{AnyField, Error, Polynomial, PolynomialRing, Ring as _, Slices, Vector};
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Array;
use super::view::{Output, View};
use crate::ring::Ring;
use crate::work::detached;

/// A vector may take as many words as the longest polynomial.
const MOST_WORDS: usize = 1 << 26;

/// An array that is read.
pub struct Source<'a>(View<'a>);

/// An array that is written.
pub struct Target<'a>(Output<'a>);

fn buffer(count: usize, item_bytes: usize) -> Zeroizing<Vec<u64>> {
    vec![0; (count * item_bytes).div_ceil(8)].into()
}

impl<'a> Source<'a> {
    pub fn new(ring: &Ring, array: &'a Array) -> PyResult<Self> {
        View::new(array, ring.item_bytes(), array.shape()).map(Self)
    }

    /// As [`Source::new`], for an array that is to be one vector.
    pub fn whole(ring: &Ring, array: &'a Array) -> PyResult<Self> {
        let (source, limit) = (Self::new(ring, array)?, MOST_WORDS / ring.any().word_len());
        match source.len() {
            length if length > limit => Err(PyValueError::new_err(format!(
                "the array has {length} elements, and over this field the limit is {limit}"
            ))),
            _ => Ok(source),
        }
    }

    pub fn len(&self) -> usize {
        self.0.column_count()
    }

    fn read(&self, start: usize, count: usize, words: &mut [u64]) {
        let bytes = &mut bytemuck::cast_slice_mut(words)[..count * self.0.item_bytes()];
        self.0.read_row(0, start, bytes);
    }

    pub fn vector<'f>(&self, field: &'f AnyField) -> Result<Vector<'f, AnyField>, Error> {
        self.part(field, 0..self.len())
    }

    pub fn part<'f>(
        &self,
        field: &'f AnyField,
        items: Range<usize>,
    ) -> Result<Vector<'f, AnyField>, Error> {
        let slices = Slices::new(field);
        let mut run = Zeroizing::new(vec![0; slices.words(items.len())]);
        self.read(items.start, items.len(), &mut run);
        Vector::from_elements(field, (0..items.len()).map(|index| slices.get(&run, index)))
    }

    pub fn polynomial(&self, ring: &PolynomialRing) -> Result<Polynomial, Error> {
        let (degree, limit) = (self.len().saturating_sub(1) as u64, ring.max_degree());
        if degree > limit.into() {
            return Err(Error::PolynomialTooLarge { degree, limit });
        }
        let mut run = buffer(self.len(), self.0.item_bytes());
        self.read(0, self.len(), &mut run);
        ring.polynomial_from_items(&bytemuck::cast_slice(&run)[..self.len() * self.0.item_bytes()])
    }
}

impl<'a> Target<'a> {
    pub fn new(ring: &Ring, array: &'a Array) -> PyResult<Self> {
        Output::new(array, ring.item_bytes()).map(Self)
    }

    /// Writes the elements from index `start` on.
    pub fn store(&self, start: usize, vector: &Vector<AnyField>) {
        let slices = Slices::new(vector.ring());
        let mut run = Zeroizing::new(vec![0; slices.words(vector.len())]);
        vector
            .iter()
            .enumerate()
            .for_each(|(index, element)| slices.set(&mut run, index, &element));
        self.0.write(start..start + vector.len(), &run);
    }

    /// Fills the array with the first coefficients.
    pub fn store_coefficients(&self, polynomial: &Polynomial) -> Result<(), Error> {
        let (count, size) = (self.0.len(), self.0.0.item_bytes());
        let mut run = buffer(count, size);
        polynomial.write_items(&mut bytemuck::cast_slice_mut(&mut run)[..count * size])?;
        self.0.write(0..count, &run);
        Ok(())
    }
}

/// A new array of the elements of `vector`, with the dtype of `like`.
pub fn export<'py>(
    ring: &Ring,
    like: &Array<'py>,
    vector: &Vector<AnyField>,
) -> PyResult<Array<'py>> {
    let arguments = (vector.len(), like.dtype());
    let array = like.py().import("numpy")?.call_method1("empty", arguments)?.cast_into()?;
    let target = Target::new(ring, &array)?;
    detached(like.py(), 20 * vector.len() as u64, || target.store(0, vector))?;
    Ok(array)
}
