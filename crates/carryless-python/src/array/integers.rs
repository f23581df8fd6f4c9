//! Arrays of plain integers: NumPy's own, or two's complement in any number of words.

use std::ops::Range;

use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::Array;
use super::view::View;

pub struct IntegerView<'a> {
    view: View<'a>,
    is_signed: bool,
}

/// A run of integers.
#[derive(Default)]
pub struct Integers {
    /// All ones for each negative integer, and zero for the others.
    pub signs: Vec<u64>,
    /// The same number of words for each integer.
    pub magnitudes: Vec<u64>,
    items: Vec<u64>,
}

impl<'a> IntegerView<'a> {
    pub fn new(array: &'a Array, shape: &[usize]) -> PyResult<Self> {
        let (dtype, size) = (array.dtype(), array.dtype().itemsize());
        let is_signed = match dtype.kind() {
            _ if dtype.is_native_byteorder() == Some(false) => None,
            b'u' => Some(false),
            b'i' => Some(true),
            b'V' if size.is_multiple_of(8) => Some(true),
            _ => None,
        };
        let is_signed = is_signed.ok_or_else(|| PyTypeError::new_err("integers are needed"))?;
        Ok(Self { view: View::new(array, size, shape)?, is_signed })
    }

    pub fn item_bytes(&self) -> usize {
        self.view.item_bytes()
    }

    pub fn read(&self, items: &Range<usize>, out: &mut Integers) {
        fn widen<T: bytemuck::Pod + Into<i64>>(bytes: &[u8], words: &mut Vec<u64>) {
            words
                .extend(bytemuck::cast_slice::<_, T>(bytes).iter().map(|&item| item.into() as u64));
        }
        let (size, Integers { signs, magnitudes, items: words }) = (self.item_bytes(), out);
        words.resize((items.len() * size).div_ceil(8), 0);
        let bytes = &mut bytemuck::cast_slice_mut(words)[..items.len() * size];
        self.view.read_row(0, items.start, bytes);
        magnitudes.clear();
        match (size, self.is_signed) {
            (1, false) => widen::<u8>(bytes, magnitudes),
            (1, true) => widen::<i8>(bytes, magnitudes),
            (2, false) => widen::<u16>(bytes, magnitudes),
            (2, true) => widen::<i16>(bytes, magnitudes),
            (4, false) => widen::<u32>(bytes, magnitudes),
            (4, true) => widen::<i32>(bytes, magnitudes),
            _ => std::mem::swap(magnitudes, words),
        }
        signs.resize(items.len(), 0);
        if !self.is_signed {
            return signs.fill(0);
        }
        for (sign, integer) in signs.iter_mut().zip(magnitudes.chunks_exact_mut(size.div_ceil(8))) {
            *sign = (integer[integer.len() - 1].cast_signed() >> 63).cast_unsigned();
            let mut carry = *sign & 1 == 1;
            for word in integer {
                (*word, carry) = (*word ^ *sign).overflowing_add(carry.into());
            }
        }
    }
}
