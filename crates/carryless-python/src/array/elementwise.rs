//! Operations that make each item of the output from one item of each operand.

use carryless::raw::Operator;
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::integers::IntegerView;
use super::view::{Output, View};
use super::{Array, Buffers, Cost, in_runs};
use crate::error::OrRaise;
use crate::functions::{Function, Measure};
use crate::integer::{Integer, residue_vartime};
use crate::ring::{Ring, with_bulk};

fn unknown(name: &str) -> PyErr {
    PyValueError::new_err(format!("there is no operation {name}"))
}

pub fn operator(name: &str) -> PyResult<Operator> {
    match name {
        "add" => Ok(Operator::Add),
        "subtract" => Ok(Operator::Sub),
        "multiply" => Ok(Operator::Mul),
        _ => Err(unknown(name)),
    }
}

pub(super) fn cost_of(ring: &Ring, operator: Operator) -> Cost {
    Cost::of_products(ring, usize::from(operator == Operator::Mul || ring.packing.is_some()))
}

/// `out` = `a` and `b`, added, subtracted, multiplied or divided.
#[pyfunction]
pub fn combine(ring: &Ring, name: &str, out: &Array, a: &Array, b: &Array) -> PyResult<()> {
    let (size, divides) = (ring.item_bytes(), name == "divide");
    let operator = if divides { Operator::Mul } else { operator(name)? };
    let cost = if divides {
        Cost::of_products(ring, 4).with_inversion(ring)
    } else {
        cost_of(ring, operator)
    };
    let (first, second) = (View::new(a, size, out.shape())?, View::new(b, size, out.shape())?);
    let output = Output::new(out, size)?;
    in_runs(out.py(), output.len(), size, cost, &|Buffers { a, b, .. }, items| {
        let (a, b) = (a.load(ring, &first, &items), b.load(ring, &second, &items));
        with_bulk!(ring, |bulk| {
            if divides {
                bulk.invert(b, items.len()).or_raise()?;
            }
            bulk.combine(operator, a, b);
        });
        output.write(items, a);
        Ok(())
    })
}

/// `out` = `a` to the power of, or times, an array of plain integers.
#[pyfunction]
pub fn combine_with_integers(
    ring: &Ring,
    name: &str,
    out: &Array,
    a: &Array,
    integers: &Array,
) -> PyResult<()> {
    let (size, p) = (ring.item_bytes(), ring.characteristic());
    let (first, second) =
        (View::new(a, size, out.shape())?, IntegerView::new(integers, out.shape())?);
    let (is_power, products) = match name {
        "power" => (true, 8 * second.item_bytes()),
        "multiply" => (false, 8),
        _ => return Err(unknown(name)),
    };
    let (output, cost) = (Output::new(out, size)?, Cost::of_products(ring, products));
    let widest = size.max(second.item_bytes()).max(8);
    in_runs(out.py(), output.len(), widest, cost, &|Buffers { a, b, integers }, items| {
        let a = a.load(ring, &first, &items);
        second.read(&items, integers);
        if is_power {
            with_bulk!(ring, |bulk| bulk.pow_each(a, &integers.signs, &integers.magnitudes))
                .or_raise()?;
        } else {
            let magnitudes = integers.magnitudes.chunks(second.item_bytes().div_ceil(8));
            for (sign, magnitude) in integers.signs.iter_mut().zip(magnitudes) {
                *sign = if p == 2 {
                    magnitude[0] & 1
                } else {
                    residue_vartime(magnitude, *sign != 0, p)
                };
            }
            let (constants, residues) = (b.resize(ring, items.len()), &integers.signs);
            with_bulk!(ring, |bulk| {
                bulk.read_integers(constants, residues).or_raise()?;
                bulk.combine(Operator::Mul, a, constants);
            });
        }
        output.write(items, a);
        Ok(())
    })
}

/// `out` = a function of `a`. The argument is an exponent or a count.
#[pyfunction]
pub fn transform(
    ring: &Ring,
    name: &str,
    out: &Array,
    a: &Array,
    argument: Integer,
) -> PyResult<()> {
    type Step<'a> = &'a (dyn Fn(&mut [u64], usize) -> PyResult<()> + Sync);
    let size = ring.item_bytes();
    let (input, output) = (View::new(a, size, out.shape())?, Output::new(out, size)?);
    let run = |cost, step: Step| {
        in_runs(out.py(), output.len(), size, cost, &|buffers, items| {
            let a = buffers.a.load(ring, &input, &items);
            step(a, items.len())?;
            output.write(items, a);
            Ok(())
        })
    };
    let square_times = |squarings: u32| {
        run(Cost::of_products(ring, squarings as usize), &|a, _| {
            with_bulk!(ring, |bulk| bulk.square_times(a, squarings));
            Ok(())
        })
    };
    let function = match name {
        "square" => return square_times(1),
        "reciprocal" => {
            let cost = Cost::of_products(ring, 3).with_inversion(ring);
            return run(cost, &|a, count| {
                with_bulk!(ring, |bulk| bulk.invert(a, count)).or_raise()
            });
        }
        "power" => {
            let (exponent, cost) =
                (argument.digits(), Cost::of_products(ring, argument.bits() + 1));
            let cost = if exponent.negative { cost.with_inversion(ring) } else { cost };
            return run(cost, &|a, count| {
                with_bulk!(ring, |bulk| bulk.pow(a, count, exponent)).or_raise()
            });
        }
        "sqrt" => Function::Sqrt,
        "half_trace" => Function::HalfTrace,
        "solve_quadratic" => Function::SolveQuadratic,
        "frobenius" => Function::frobenius(ring, &argument)?,
        _ => return Err(unknown(name)),
    };
    let is_small_and_binary =
        ring.packing.is_some() && matches!(ring.domain, crate::domain::Domain::Binary(_));
    match function {
        Function::Sqrt if is_small_and_binary => square_times(ring.degree() - 1),
        Function::Frobenius(count) if is_small_and_binary => square_times(count),
        _ => run(Cost::of_cycles(ring, function.cycles(ring)), &|a, count| {
            with_bulk!(ring, |bulk| (0..count).try_for_each(|index| {
                let value = function.apply(ring, bulk.get(a, index).as_words())?;
                bulk.set(a, index, &value);
                Ok(())
            }))
        }),
    }
}

/// `out`, which has unsigned integers or Booleans, = a function of `a` whose value is a coefficient.
#[pyfunction]
pub fn measure(ring: &Ring, name: &str, out: &Array, a: &Array) -> PyResult<()> {
    let measure = match name {
        "is_square" => Measure::IsSquare,
        "field_trace" => Measure::Trace,
        "field_norm" => Measure::Norm,
        _ => return Err(unknown(name)),
    };
    let (size, out_size) = (ring.item_bytes(), out.dtype().itemsize().min(8));
    let (input, output) = (View::new(a, size, out.shape())?, Output::new(out, out_size)?);
    let cost = Cost::of_cycles(ring, ring.function_cycles());
    in_runs(out.py(), output.len(), size, cost, &|Buffers { a, b, .. }, items| {
        let a = a.load(ring, &input, &items);
        b.0.resize(items.len(), 0);
        let values = bytemuck::cast_slice_mut(&mut b.0).chunks_mut(out_size);
        for (index, value) in (0..items.len()).zip(values) {
            let found =
                with_bulk!(ring, |bulk| measure.apply(ring, bulk.get(a, index).as_words()))?;
            value.copy_from_slice(&found.to_le_bytes()[..out_size]);
        }
        output.write(items, &b.0);
        Ok(())
    })
}

/// `out`, which has Booleans, = whether `a` equals `b`, in a ring that is not small.
#[pyfunction]
pub fn equal(ring: &Ring, out: &Array, a: &Array, b: &Array) -> PyResult<()> {
    let size = ring.item_bytes();
    let (first, second) = (View::new(a, size, out.shape())?, View::new(b, size, out.shape())?);
    let output = Output::new(out, 1)?;
    in_runs(
        out.py(),
        output.len(),
        size,
        Cost::of_cycles(ring, 4),
        &|Buffers { a, b, integers }, items| {
            let (a, b) = (a.load(ring, &first, &items), b.load(ring, &second, &items));
            let answers = &mut integers.signs;
            answers.resize(items.len().div_ceil(8), 0);
            with_bulk!(ring, |bulk| bulk.compare(bytemuck::cast_slice_mut(answers), a, b));
            output.write(items, answers);
            Ok(())
        },
    )
}
