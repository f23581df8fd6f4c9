//! Copying items from and to NumPy's memory, whatever its strides.
//!
//! No reference to that memory is ever made. So operands may overlap, and another thread that writes to
//! an array can only spoil the values, as it would in NumPy.

use std::marker::PhantomData;
use std::ops::Range;
use std::ptr;

use numpy::npyffi::NPY_ARRAY_WRITEABLE;
use numpy::{PY_ARRAY_API, PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use smallvec::SmallVec;

use super::Array;

/// The length of each axis.
pub type Dimensions = SmallVec<[usize; 4]>;

/// An array in C order with the dtype of `model`, which has no objects. It starts with as many of `bytes` as fit, and the
/// rest is not set.
pub fn new_array<'py>(model: &Array<'py>, shape: &[usize], bytes: &[u8]) -> PyResult<Array<'py>> {
    let (py, lengths) = (model.py(), shape.as_ptr().cast_mut().cast());
    // SAFETY: NumPy only reads the lengths, which are those of existing arrays. It takes over the reference to the dtype, and
    // returns a new array or sets an exception. The copy stays within that array.
    unsafe {
        let array = PY_ARRAY_API.PyArray_Empty(
            py,
            shape.len() as _,
            lengths,
            model.dtype().into_dtype_ptr(),
            0,
        );
        let array: Array = Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked();
        let length = bytes.len().min(array.len() * array.dtype().itemsize());
        ptr::copy_nonoverlapping(
            bytes.as_ptr(),
            (*array.as_array_ptr()).fields.data.cast(),
            length,
        );
        Ok(array)
    }
}

/// Copies all the items of an array in C order, if they lie so and `out` is just as long. Returns whether it did.
pub fn read_whole(array: &Array, out: &mut [u8]) -> bool {
    let dtype = array.dtype();
    let suits = array.is_c_contiguous()
        && !dtype.has_object()
        && array.len() * dtype.itemsize() == out.len();
    if suits {
        // SAFETY: the array is live, and its data are just that many bytes.
        unsafe {
            ptr::copy_nonoverlapping(
                (*array.as_array_ptr()).fields.data.cast(),
                out.as_mut_ptr(),
                out.len(),
            )
        };
    }
    suits
}

/// An array as a table. Its first axes, in C order, number the rows, and the others the columns.
pub struct View<'a> {
    data: *mut u8,
    item_bytes: usize,
    rows: Axes,
    columns: Axes,
    owner: PhantomData<&'a ()>,
}

// SAFETY: the owner keeps the memory alive, and it is only ever copied through the raw pointer.
unsafe impl Sync for View<'_> {}

/// A view of one row that may be written.
pub struct Output<'a>(pub View<'a>);

#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    stride: isize,
    /// The items in one step along it.
    step: usize,
}

/// At least one axis, with those merged that can be.
struct Axes(SmallVec<[Axis; 2]>);

impl Axes {
    fn new(shape: &[usize], strides: &[isize]) -> PyResult<Self> {
        let (mut axes, mut step) = (SmallVec::<[Axis; 2]>::new(), 1usize);
        for (&length, &stride) in shape.iter().zip(strides).rev().filter(|axis| *axis.0 != 1) {
            match axes.last_mut() {
                Some(inner) if inner.stride.checked_mul(inner.length as isize) == Some(stride) => {
                    inner.length = inner.length.wrapping_mul(length);
                }
                _ => axes.push(Axis { length, stride, step }),
            }
            step = step
                .checked_mul(length)
                .ok_or_else(|| PyValueError::new_err("array is too big"))?;
        }
        if axes.is_empty() {
            axes.push(Axis { length: 1, stride: 0, step });
        }
        axes.reverse();
        Ok(Self(axes))
    }

    fn len(&self) -> usize {
        self.0[0].length * self.0[0].step
    }

    fn is_dense(&self, item_bytes: usize) -> bool {
        self.0.last().is_some_and(|axis| axis.stride.unsigned_abs() <= item_bytes)
    }

    fn offset(&self, index: usize) -> isize {
        assert!(index < self.len());
        self.0.iter().map(|axis| (index / axis.step % axis.length) as isize * axis.stride).sum()
    }

    /// Calls `visit` with the offset, the length and the stride of each stretch of the last axis.
    fn stretches(&self, items: Range<usize>, visit: &mut impl FnMut(isize, usize, isize)) {
        fn walk(
            axes: &[Axis],
            offset: isize,
            items: Range<usize>,
            visit: &mut impl FnMut(isize, usize, isize),
        ) {
            let Axis { stride, step, .. } = axes[0];
            if axes.len() == 1 {
                return visit(offset + items.start as isize * stride, items.len(), stride);
            }
            for index in items.start / step..items.end.div_ceil(step) {
                let inner =
                    items.start.saturating_sub(index * step)..(items.end - index * step).min(step);
                walk(&axes[1..], offset + index as isize * stride, inner, visit);
            }
        }
        assert!(items.end <= self.len());
        if !items.is_empty() {
            walk(&self.0, 0, items, visit);
        }
    }
}

impl<'a> View<'a> {
    /// `array`, broadcast to `shape`, of which the first `row_axes` axes number the rows.
    pub fn table(
        array: &'a Array,
        item_bytes: usize,
        shape: &[usize],
        row_axes: usize,
    ) -> PyResult<Self> {
        let dtype = array.dtype();
        if dtype.itemsize() != item_bytes || item_bytes == 0 || dtype.has_object() {
            return Err(PyTypeError::new_err("the array has the wrong dtype"));
        }
        let mismatch = || {
            PyValueError::new_err(format!(
                "shape {:?} cannot be broadcast to {shape:?}",
                array.shape()
            ))
        };
        let added = shape.len().checked_sub(array.ndim()).filter(|_| row_axes <= shape.len());
        let mut strides = SmallVec::<[isize; 4]>::from_elem(0, added.ok_or_else(mismatch)?);
        for (&length, &stride) in array.shape().iter().zip(array.strides()) {
            strides.push(match length {
                1 => 0,
                _ if length == shape[strides.len()] => stride,
                _ => return Err(mismatch()),
            });
        }
        Ok(Self {
            // SAFETY: the pointer is to a live array object.
            data: unsafe { (*array.as_array_ptr()).fields.data.cast() },
            item_bytes,
            rows: Axes::new(&shape[..row_axes], &strides[..row_axes])?,
            columns: Axes::new(&shape[row_axes..], &strides[row_axes..])?,
            owner: PhantomData,
        })
    }

    /// `array`, broadcast to `shape`, as one row.
    pub fn new(array: &'a Array, item_bytes: usize, shape: &[usize]) -> PyResult<Self> {
        Self::table(array, item_bytes, shape, 0)
    }

    /// One item, broadcast to `shape`, as one row.
    pub fn of_item(item: &'a [u8], shape: &[usize]) -> PyResult<Self> {
        let (rows, columns) = (
            Axes::new(&[], &[])?,
            Axes::new(shape, &SmallVec::<[isize; 4]>::from_elem(0, shape.len()))?,
        );
        // Only an `Output` is ever written to.
        Ok(Self {
            data: item.as_ptr().cast_mut(),
            item_bytes: item.len(),
            rows,
            columns,
            owner: PhantomData,
        })
    }

    pub fn item_bytes(&self) -> usize {
        self.item_bytes
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    /// Whether neighbours in a row are neighbours in memory, or are one item.
    pub fn has_dense_rows(&self) -> bool {
        self.columns.is_dense(self.item_bytes)
    }

    /// The same of a column.
    pub fn has_dense_columns(&self) -> bool {
        self.rows.is_dense(self.item_bytes)
    }

    /// Fills `out` with the items of a row, from the one in column `start` on.
    pub fn read_row(&self, row: usize, start: usize, out: &mut [u8]) {
        self.read(self.rows.offset(row), &self.columns, start, out);
    }

    /// Fills `out` with the items of a column, from the one in row `start` on.
    pub fn read_column(&self, column: usize, start: usize, out: &mut [u8]) {
        self.read(self.columns.offset(column), &self.rows, start, out);
    }

    fn read(&self, base: isize, axes: &Axes, start: usize, out: &mut [u8]) {
        let (size, items) = (self.item_bytes, start..start + out.len() / self.item_bytes);
        let mut to = out.as_mut_ptr();
        axes.stretches(items, &mut |offset, length, stride| {
            // SAFETY: both indices were checked, so the stretch lies in the array. All the stretches
            // together are no longer than `out`.
            unsafe {
                copy((self.data.offset(base + offset), stride), (to, size as isize), size, length);
                to = to.add(length * size);
            }
        });
    }
}

impl<'a> Output<'a> {
    pub fn new(array: &'a Array, item_bytes: usize) -> PyResult<Self> {
        // SAFETY: the pointer is to a live array object.
        if unsafe { (*array.as_array_ptr()).fields.flags } & NPY_ARRAY_WRITEABLE == 0 {
            return Err(PyValueError::new_err("output array is read-only"));
        }
        View::new(array, item_bytes, array.shape()).map(Self)
    }

    /// `item_bytes` is not zero.
    pub fn of_bytes(bytes: &'a mut [u8], item_bytes: usize) -> PyResult<Self> {
        let columns = Axes::new(&[bytes.len() / item_bytes], &[item_bytes as isize])?;
        let (data, rows) = (bytes.as_mut_ptr(), Axes::new(&[], &[])?);
        Ok(Self(View { data, item_bytes, rows, columns, owner: PhantomData }))
    }

    pub fn len(&self) -> usize {
        self.0.column_count()
    }

    /// Overwrites `items` with the start of `words`.
    pub fn write(&self, items: Range<usize>, words: &[u64]) {
        let View { data, item_bytes: size, ref columns, .. } = self.0;
        let mut from = bytemuck::cast_slice::<_, u8>(words)[..items.len() * size].as_ptr();
        columns.stretches(items, &mut |offset, length, stride| {
            // SAFETY: as for reading, and the array is writable.
            unsafe {
                copy((from, size as isize), (data.offset(offset), stride), size, length);
                from = from.add(length * size);
            }
        });
    }
}

/// Copies `count` items of `size` bytes. Each side is a pointer and a stride.
///
/// # Safety
///
/// Each of the items must lie in live memory, and the two sides must not overlap.
#[inline(always)]
unsafe fn copy(from: (*const u8, isize), to: (*mut u8, isize), size: usize, count: usize) {
    #[inline(always)]
    unsafe fn copy_as<T: Copy>(from: (*const u8, isize), to: (*mut u8, isize), count: usize) {
        // SAFETY: as the caller of `copy` promises.
        unsafe {
            if from.1 == 0 && to.1 == size_of::<T>() as isize {
                let item = from.0.cast::<T>().read_unaligned();
                return (0..count).for_each(|i| to.0.cast::<T>().add(i).write_unaligned(item));
            }
            for i in 0..count as isize {
                let item = from.0.offset(i * from.1).cast::<T>().read_unaligned();
                to.0.offset(i * to.1).cast::<T>().write_unaligned(item);
            }
        }
    }
    // SAFETY: as the caller promises.
    unsafe {
        match size {
            _ if from.1 == to.1 && to.1 == size as isize => {
                ptr::copy_nonoverlapping(from.0, to.0, size * count)
            }
            1 => copy_as::<u8>(from, to, count),
            2 => copy_as::<u16>(from, to, count),
            4 => copy_as::<u32>(from, to, count),
            8 => copy_as::<u64>(from, to, count),
            16 => copy_as::<u128>(from, to, count),
            _ => (0..count as isize).for_each(|i| {
                ptr::copy_nonoverlapping(from.0.offset(i * from.1), to.0.offset(i * to.1), size);
            }),
        }
    }
}
