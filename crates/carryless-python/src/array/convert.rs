//! Arrays from and to integers, bytes and Python objects.

use carryless::rand_core::SeedableRng;
use carryless::{ByteOrder, Ring as _};
use chacha20::ChaCha20Rng;
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};

use super::integers::IntegerView;
use super::view::{Output, View};
use super::{Array, Buffers, Cost, RUN_BYTES, Run, fill_in_runs, share};
use crate::error::OrRaise;
use crate::integer::{self, Integer};
use crate::ring::{Ring, byte_order};

/// That of an item's integer form. In odd characteristic it changes base.
fn conversion_cost(ring: &Ring) -> Cost {
    let words = ring.item_bytes() as u64 / 8;
    Cost::of_cycles(
        ring,
        10 + 20 * words * if ring.any().small_characteristic() == Some(2) { 1 } else { words },
    )
}

/// That of an item's encoding, which in a small field is its own bytes.
fn encoding_cost(ring: &Ring) -> Cost {
    if ring.is_packed() { Cost::of_cycles(ring, 0) } else { conversion_cost(ring) }
}

/// The runs of `count` items, for work that needs the GIL.
fn runs(ring: &Ring, count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let run = RUN_BYTES.div_ceil(ring.item_bytes());
    (0..count).step_by(run).map(move |start| start..count.min(start + run))
}

/// `out` = the elements whose integer forms are in a NumPy array of integers.
#[pyfunction]
pub fn read_integers(ring: &Ring, out: &Array, integers: &Array) -> PyResult<()> {
    let (input, output) =
        (IntegerView::new(integers, out.shape())?, Output::new(out, ring.item_bytes())?);
    if input.item_bytes() > 8 {
        return Err(PyValueError::new_err("the integers are too wide"));
    }
    let cost = if ring.is_packed() { Cost::of_cycles(ring, 3) } else { conversion_cost(ring) };
    let widest = ring.item_bytes().max(8);
    fill_in_runs(out.py(), output, widest, cost, &|Buffers { a, integers, .. }, items| {
        input.read(items, integers);
        if integers.signs.contains(&u64::MAX) {
            return Err(Ring::negative_value());
        }
        let a = a.resize(ring, items.len());
        ring.slices().read_integers(a, &integers.magnitudes).or_raise()?;
        Ok(a)
    })
}

/// `out` = the elements that the items of `encoded` encode.
#[pyfunction]
pub fn decode(ring: &Ring, out: &Array, encoded: &Array, byteorder: &str) -> PyResult<()> {
    let (order, length) = (byte_order(byteorder)?, encoded.dtype().itemsize());
    if length != ring.byte_length() {
        return Err(PyValueError::new_err("the encodings have the wrong length"));
    }
    let (size, cost) = (ring.item_bytes(), encoding_cost(ring));
    let (input, output) = (View::new(encoded, length, out.shape())?, Output::new(out, size)?);
    fill_in_runs(out.py(), output, size, cost, &|Buffers { a, b, .. }, items| {
        b.0.resize((items.len() * length).div_ceil(8), 0);
        let a = a.resize(ring, items.len());
        let bytes = &mut bytemuck::cast_slice_mut(&mut b.0)[..items.len() * length];
        input.read_row(0, items.start, bytes);
        ring.slices().read_all(a, bytes, order).or_raise()?;
        Ok(a)
    })
}

/// The encodings of the elements, one after another in C order.
#[pyfunction]
pub fn encode<'py>(ring: &Ring, a: &Array<'py>, byteorder: &str) -> PyResult<Bound<'py, PyBytes>> {
    let (py, order, length) = (a.py(), byte_order(byteorder)?, ring.byte_length());
    let input = View::new(a, ring.item_bytes(), a.shape())?;
    let total =
        input.column_count().checked_mul(length).filter(|&total| isize::try_from(total).is_ok());
    PyBytes::new_with(py, total.ok_or_else(|| PyMemoryError::new_err(()))?, |bytes| {
        let (output, cost) = (Output::of_bytes(bytes, length)?, encoding_cost(ring));
        fill_in_runs(py, output, ring.item_bytes(), cost, &|Buffers { a, b, .. }, items| {
            let a = a.load(ring, &input, items);
            b.0.resize(a.len(), 0);
            ring.slices().write_all(
                a,
                &mut bytemuck::cast_slice_mut(&mut b.0)[..items.len() * length],
                order,
            );
            Ok(&b.0)
        })
    })
}

/// m, once it is seen that `coefficients` has that many for each of `elements`.
fn coefficient_count(ring: &Ring, coefficients: &Array, elements: &Array) -> PyResult<usize> {
    let m = ring.any().degree() as usize;
    let fits = coefficients.shape() == [elements.shape(), &[m]].concat()
        && matches!(coefficients.dtype().itemsize(), 1 | 2 | 4 | 8)
        && ring.any().small_characteristic().is_some();
    if fits {
        Ok(m)
    } else {
        Err(PyValueError::new_err("the coefficients do not suit the elements"))
    }
}

fn coefficients_cost(ring: &Ring, m: usize) -> Cost {
    Cost { least_items: 1, ..Cost::of_cycles(ring, 20 * m as u64) }
}

/// `out` = the coefficients of each element along the last axis, from the constant term up.
#[pyfunction]
pub fn to_coefficients(ring: &Ring, out: &Array, a: &Array) -> PyResult<()> {
    let (m, size) = (coefficient_count(ring, out, a)?, out.dtype().itemsize());
    let (input, output) = (View::new(a, ring.item_bytes(), a.shape())?, Output::new(out, size)?);
    let (count, cost) = (input.column_count(), coefficients_cost(ring, m));
    share(
        out.py(),
        count,
        cost.items_in_run(8 * m),
        cost.of_all(count),
        &|Buffers { a, b, .. }, items| {
            b.0.resize(items.len() * m, 0);
            ring.slices().write_coefficients(a.load(ring, &input, &items), &mut b.0);
            // Each word is cut down to `size` bytes, in place.
            let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut b.0);
            match size {
                1 => (0..bytes.len() / 8).for_each(|i| bytes[i] = bytes[8 * i]),
                _ => (0..bytes.len() / 8)
                    .for_each(|i| bytes.copy_within(8 * i..8 * i + size, size * i)),
            }
            output.write(items.start * m..items.end * m, &b.0);
            Ok(())
        },
    )
}

/// The reverse of [`to_coefficients`].
#[pyfunction]
pub fn from_coefficients(ring: &Ring, out: &Array, coefficients: &Array) -> PyResult<()> {
    let m = coefficient_count(ring, coefficients, out)?;
    let (input, output) = (
        IntegerView::new(coefficients, coefficients.shape())?,
        Output::new(out, ring.item_bytes())?,
    );
    fill_in_runs(
        out.py(),
        output,
        8 * m,
        coefficients_cost(ring, m),
        &|Buffers { a, integers, .. }, items| {
            input.read(&(items.start * m..items.end * m), integers);
            let a = a.resize(ring, items.len());
            ring.slices().read_coefficients(a, &integers.magnitudes).or_raise()?;
            Ok(a)
        },
    )
}

/// `out` = the integers, strings or elements that `values` yields, in C order.
#[pyfunction]
pub fn pack(ring: &Bound<'_, Ring>, out: &Array, values: &Bound<'_, PyAny>) -> PyResult<()> {
    let this = ring.get();
    let (output, mut values, mut run) =
        (Output::new(out, this.item_bytes())?, values.try_iter()?, Run::default());
    for items in runs(this, output.len()) {
        let run = run.resize(this, items.len());
        for index in 0..items.len() {
            let value = values
                .next()
                .ok_or_else(|| PyValueError::new_err("there are too few values"))??;
            let word = value
                .cast_exact::<PyInt>()
                .ok()
                .filter(|_| this.byte_length() <= 8)
                .and_then(|value| value.extract::<u64>().ok());
            if let Some(word) = word.map(u64::to_le_bytes) {
                this.slices().read(run, index, &word, ByteOrder::LittleEndian).or_raise()?;
            } else {
                this.slices().set(run, index, &Ring::read(ring, &value)?);
                // One text can take milliseconds.
                ring.py().check_signals()?;
            }
        }
        output.write(items, run);
        ring.py().check_signals()?;
    }
    // A lazy source may have faults to report at its end.
    values.next().transpose().map(drop)
}

/// The integer forms of the elements, in C order.
#[pyfunction]
pub fn to_integers<'py>(ring: &Ring, a: &Array<'py>) -> PyResult<Bound<'py, PyList>> {
    let (input, list) = (View::new(a, ring.item_bytes(), a.shape())?, PyList::empty(a.py()));
    let (mut run, mut bytes) = (Run::default(), vec![0; ring.byte_length()]);
    for items in runs(ring, input.column_count()) {
        let run = run.load(ring, &input, &items);
        for index in 0..items.len() {
            ring.slices().write(run, index, &mut bytes, ByteOrder::LittleEndian);
            list.append(integer::from_le_bytes(a.py(), &bytes)?)?;
        }
        a.py().check_signals()?;
    }
    Ok(list)
}

/// `out` = elements whose integer forms are uniform from `low` to `low + most`. They depend on the key
/// alone, and not on the number of threads.
#[pyfunction]
pub fn random(
    ring: &Ring,
    out: &Array,
    key: [u8; 32],
    low: Integer,
    most: Integer,
) -> PyResult<()> {
    let (size, range) = (ring.item_bytes(), [&low.words[..], &most.words]);
    let (output, cost) =
        (Output::new(out, size)?, Cost { least_items: 1, ..conversion_cost(ring) });
    fill_in_runs(out.py(), output, size, cost, &|buffers, items| {
        let (a, mut rng) = (buffers.a.resize(ring, items.len()), ChaCha20Rng::from_seed(key));
        rng.set_stream(items.start as u64);
        ring.slices().set_random(a, items.len(), range, &mut rng).or_raise()?;
        Ok(a)
    })
}
