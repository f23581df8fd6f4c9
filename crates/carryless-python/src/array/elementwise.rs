//! Operations that make each item of the output from one item of each operand.

use carryless::{Map, Operator};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::integers::IntegerView;
use super::operation::Operation;
use super::view::{Output, View};
use super::{Array, Buffers, Cost, fill_in_runs};
use crate::error::OrRaise;
use crate::integer::Integer;
use crate::ring::Ring;

pub(super) fn cost_of(ring: &Ring, operator: Operator) -> Cost {
    Cost::of_products(ring, usize::from(operator == Operator::Mul || ring.is_packed()))
}

/// `out` = `a` and `b`, added, subtracted, multiplied or divided.
#[pyfunction]
pub fn combine(
    ring: &Ring,
    operation: Operation,
    out: &Array,
    a: &Array,
    b: &Array,
) -> PyResult<()> {
    let size = ring.item_bytes();
    let views = [View::new(a, size, out.shape())?, View::new(b, size, out.shape())?];
    combine_views(out.py(), ring, operation, Output::new(out, size)?, &views)
}

pub(super) fn combine_views(
    py: Python<'_>,
    ring: &Ring,
    operation: Operation,
    output: Output,
    [first, second]: &[View; 2],
) -> PyResult<()> {
    let (size, divides) = (ring.item_bytes(), operation == Operation::Divide);
    let operator = if divides { Operator::Mul } else { operation.operator()? };
    let cost = if divides {
        Cost::of_products(ring, 4).with_inversion(ring)
    } else {
        cost_of(ring, operator)
    };
    fill_in_runs(py, output, size, cost, &|Buffers { a, b, .. }, items| {
        let (a, b) = (a.load(ring, first, items), b.load(ring, second, items));
        if divides {
            ring.slices().invert(b, items.len()).or_raise()?;
        }
        ring.slices().combine(operator, a, b);
        Ok(a)
    })
}

/// `out` = `a` to the power of, or times, an array of plain integers.
#[pyfunction]
pub fn combine_with_integers(
    ring: &Ring,
    operation: Operation,
    out: &Array,
    a: &Array,
    integers: &Array,
) -> PyResult<()> {
    let (size, is_power) = (ring.item_bytes(), operation == Operation::Power);
    let (first, second) =
        (View::new(a, size, out.shape())?, IntegerView::new(integers, out.shape())?);
    let products = 8 * if is_power { second.item_bytes() } else { 1 };
    let (output, cost) = (Output::new(out, size)?, Cost::of_products(ring, products));
    let widest = size.max(second.item_bytes()).max(8);
    fill_in_runs(out.py(), output, widest, cost, &|Buffers { a, integers, .. }, items| {
        let a = a.load(ring, &first, items);
        second.read(items, integers);
        if is_power {
            ring.slices().pow_each(a, &integers.signs, &integers.magnitudes).or_raise()?;
        } else {
            ring.slices().times_each_vartime(a, &integers.signs, &integers.magnitudes);
        }
        Ok(a)
    })
}

/// `out` = a function of `a`. The argument is an exponent or a count.
#[pyfunction]
pub fn transform(
    ring: &Ring,
    operation: Operation,
    out: &Array,
    a: &Array,
    argument: Integer,
) -> PyResult<()> {
    let (slices, size) = (ring.slices(), ring.item_bytes());
    let (input, output) = (View::new(a, size, out.shape())?, Output::new(out, size)?);
    let is_power = matches!(operation, Operation::Square | Operation::Power);
    let map = (!is_power).then(|| operation.map(ring, Some(&argument))).transpose()?;
    let power_cost = Cost::of_products(ring, argument.bits() + 1);
    let cost = match (map, map.and_then(|map| slices.products_for(map))) {
        (Some(Map::Inverse), _) => Cost::of_products(ring, 3).with_inversion(ring),
        (_, Some(products)) => Cost::of_products(ring, products as usize),
        (Some(map), None) => Cost::of_cycles(ring, ring.map_cycles(map)),
        (None, None) if argument.negative => power_cost.with_inversion(ring),
        (None, None) => power_cost,
    };
    fill_in_runs(out.py(), output, size, cost, &|buffers, items| {
        let a = buffers.a.load(ring, &input, items);
        match map {
            Some(map) => slices.apply(a, items.len(), map).or_raise()?,
            None if operation == Operation::Square => slices.square_times(a, 1),
            None => slices.pow(a, items.len(), &argument).or_raise()?,
        }
        Ok(a)
    })
}

/// `out`, which has unsigned integers or Booleans, = a function of `a` whose value is a coefficient.
/// Modulo a large prime only the test for squares is one.
#[pyfunction]
pub fn measure(ring: &Ring, operation: Operation, out: &Array, a: &Array) -> PyResult<()> {
    let map = operation.map(ring, None)?;
    let (size, out_size) = (ring.item_bytes(), out.dtype().itemsize().min(8));
    let (input, output) = (View::new(a, size, out.shape())?, Output::new(out, out_size)?);
    let cost = Cost::of_cycles(ring, ring.function_cycles());
    fill_in_runs(out.py(), output, size, cost, &|Buffers { a, b, .. }, items| {
        let a = a.load(ring, &input, items);
        b.0.resize(items.len(), 0);
        let values = bytemuck::cast_slice_mut(&mut b.0).chunks_mut(out_size);
        for (index, value) in (0..items.len()).zip(values) {
            let image = ring.slices().get(a, index).apply(map).or_raise()?;
            let found =
                if map == Map::IsSquare { (!image.is_zero()).into() } else { image.as_words()[0] };
            value.copy_from_slice(&found.to_le_bytes()[..out_size]);
        }
        Ok(&b.0)
    })
}

/// `out`, which has Booleans, = whether `a` equals `b`, in a ring that is not small.
#[pyfunction]
pub fn equal(ring: &Ring, out: &Array, a: &Array, b: &Array) -> PyResult<()> {
    let size = ring.item_bytes();
    let (first, second) = (View::new(a, size, out.shape())?, View::new(b, size, out.shape())?);
    let (output, cost) = (Output::new(out, 1)?, Cost::of_cycles(ring, 4));
    fill_in_runs(out.py(), output, size, cost, &|Buffers { a, b, integers, .. }, items| {
        let (a, b) = (a.load(ring, &first, items), b.load(ring, &second, items));
        let answers = &mut integers.signs;
        answers.resize(items.len().div_ceil(8), 0);
        ring.slices().compare(&mut bytemuck::cast_slice_mut(answers)[..items.len()], a, b);
        Ok(answers)
    })
}
