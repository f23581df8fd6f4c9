//! The operators of arrays, from their operands to a new array in one call. On a short array, each step in Python would cost as
//! much as the arithmetic.

use bytemuck::{cast_slice, cast_slice_mut};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

use super::Array;
use super::elementwise::combine_views;
use super::operation::Operation;
use super::view::{Dimensions, Output, View, new_array, read_whole};
use crate::element::Element;
use crate::ring::Ring;

/// Up to this many words, setting up the views and the tasks would take longer than the rest.
const SHORT_WORDS: usize = 32;

enum Operand<'a, 'py> {
    Items(&'a Array<'py>),
    Element(Vec<u8>),
}

impl<'a, 'py> Operand<'a, 'py> {
    fn new(ring: &Bound<'py, Ring>, value: &'a Bound<'py, PyAny>) -> PyResult<Self> {
        let Ok(element) = value.cast_exact::<Element>().map(Bound::get) else {
            return Ok(Self::Items(value.cast()?));
        };
        Ring::check_same(ring, element.ring().bind(ring.py()))?;
        Ok(Self::Element(element.item()))
    }

    fn shape(&self) -> &[usize] {
        if let Self::Items(items) = self { items.shape() } else { &[] }
    }

    fn view(&self, item_bytes: usize, shape: &[usize]) -> PyResult<View<'_>> {
        match self {
            Self::Items(items) => View::new(items, item_bytes, shape),
            Self::Element(item) => View::of_item(item, shape),
        }
    }
}

/// The items of `a` and `b`, added, subtracted, multiplied or divided, and broadcast as NumPy does. One may be an element.
#[pyfunction]
pub fn combined<'py>(
    ring: &Bound<'py, Ring>,
    operation: Operation,
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
) -> PyResult<Array<'py>> {
    if let (Ok(a), Ok(b)) = (a.cast(), b.cast())
        && let Some(result) = combined_if_short(ring.get(), operation, a, b)
    {
        return result;
    }
    let (first, second) = (Operand::new(ring, a)?, Operand::new(ring, b)?);
    let model: &Array = if let Operand::Items(items) = first { items } else { b.cast()? };
    let (mut longer, mut shorter) = (first.shape(), second.shape());
    if longer.len() < shorter.len() {
        (longer, shorter) = (shorter, longer);
    }
    // Lengths that do not fit are refused by the views.
    let mut shape = Dimensions::from_slice(longer);
    for (length, &other) in shape.iter_mut().rev().zip(shorter.iter().rev()) {
        *length = if *length == 1 { other } else { *length };
    }
    let size = ring.get().item_bytes();
    let views = [first.view(size, &shape)?, second.view(size, &shape)?];
    let out = new_array(model, &shape, &[])?;
    combine_views(ring.py(), ring.get(), operation, Output::new(&out, size)?, &views)?;
    Ok(out)
}

/// For two short arrays of one shape, in C order.
fn combined_if_short<'py>(
    ring: &Ring,
    operation: Operation,
    a: &Array<'py>,
    b: &Array<'py>,
) -> Option<PyResult<Array<'py>>> {
    let is_short = a.len() <= 8 * SHORT_WORDS / ring.item_bytes();
    if !is_short || operation == Operation::Divide || a.shape() != b.shape() {
        return None;
    }
    let (words, length) = (ring.slices().words(a.len()), a.len() * ring.item_bytes());
    let [values, others] = &mut [[0; SHORT_WORDS]; 2];
    let read = |array, run: &mut [u64]| read_whole(array, &mut cast_slice_mut(run)[..length]);
    (read(a, values) && read(b, others)).then(|| {
        ring.slices().combine(operation.operator()?, &mut values[..words], &others[..words]);
        new_array(a, a.shape(), cast_slice(values))
    })
}
