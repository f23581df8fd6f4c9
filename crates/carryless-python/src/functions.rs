//! The functions of one element that only some kinds of ring have. Elements and arrays share them.

use carryless::Error;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::domain::{Domain, Words};
use crate::error::OrRaise;
use crate::integer::Integer;
use crate::ring::Ring;

/// As in an expression. In a ring the count cannot be reduced.
const MOST_SQUARINGS: u64 = 1 << 20;

/// A function whose value is an element.
#[derive(Clone, Copy)]
pub enum Function {
    Sqrt,
    HalfTrace,
    SolveQuadratic,
    Frobenius(u32),
}

/// A function whose value is a coefficient.
#[derive(Clone, Copy)]
pub enum Measure {
    IsSquare,
    Trace,
    Norm,
}

fn needs_a_field() -> PyErr {
    PyTypeError::new_err("this needs a field, and not a BinaryRing")
}

impl Function {
    pub fn frobenius(ring: &Ring, count: &Integer) -> PyResult<Self> {
        match (&ring.domain, &count.words[..]) {
            (Domain::BinaryRing(_), &[squarings @ ..=MOST_SQUARINGS]) if !count.negative => {
                Ok(Self::Frobenius(squarings as u32))
            }
            (Domain::BinaryRing(_), _) => {
                Err(PyValueError::new_err("in a ring, the count is from 0 to 2**20"))
            }
            _ => Ok(Self::Frobenius(count.residue_vartime(ring.degree().into()) as u32)),
        }
    }

    pub fn cycles(self, ring: &Ring) -> u64 {
        match self {
            Self::Frobenius(count) if ring.characteristic() == 2 => {
                ring.power_cycles(count as usize)
            }
            _ => ring.function_cycles(),
        }
    }

    pub fn apply(self, ring: &Ring, words: &[u64]) -> PyResult<Words> {
        fn to_words<R: carryless::Ring>(
            a: Result<carryless::Element<R>, Error>,
        ) -> PyResult<Words> {
            Ok(a.or_raise()?.as_words().into())
        }
        match (&ring.domain, self) {
            (Domain::Binary(field), _) => {
                to_words(field.element_from_words(words).and_then(|a| match self {
                    Self::Sqrt => Ok(a.sqrt()),
                    Self::HalfTrace => a.half_trace(),
                    Self::SolveQuadratic => a.solve_quadratic(),
                    Self::Frobenius(count) => Ok(a.frobenius(count.into())),
                }))
            }
            (Domain::BinaryRing(ring), Self::Frobenius(count)) => {
                to_words(ring.element_from_words(words).map(|a| a.square_times(count)))
            }
            (Domain::BinaryRing(_), _) => Err(needs_a_field()),
            (Domain::Odd(field), Self::Sqrt) => {
                to_words(field.element_from_words(words).and_then(|a| a.sqrt()))
            }
            (Domain::Odd(field), Self::Frobenius(count)) => {
                to_words(field.element_from_words(words).map(|a| a.frobenius(count.into())))
            }
            (Domain::Odd(_), _) => {
                Err(PyTypeError::new_err("this needs a field of characteristic 2"))
            }
        }
    }
}

impl Measure {
    pub fn apply(self, ring: &Ring, words: &[u64]) -> PyResult<u64> {
        match &ring.domain {
            Domain::Binary(field) => field.element_from_words(words).map(|a| match self {
                Self::IsSquare => 1,
                Self::Trace => a.trace().into(),
                Self::Norm => a.norm().into(),
            }),
            Domain::Odd(field) => field.element_from_words(words).map(|a| match self {
                Self::IsSquare => a.is_square().into(),
                Self::Trace => a.trace(),
                Self::Norm => a.norm(),
            }),
            Domain::BinaryRing(_) => return Err(needs_a_field()),
        }
        .or_raise()
    }
}
