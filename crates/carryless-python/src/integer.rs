//! Python's integers, which have any size and reveal their length.

use carryless::zeroize::Zeroizing;
use carryless::{AsExponent, BigUint, ExponentRef};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use pyo3::{ffi, intern};

use crate::element::Element;

pub struct Integer {
    /// The magnitude, in at least one word.
    pub words: Zeroizing<Vec<u64>>,
    pub negative: bool,
}

impl Integer {
    /// The integer that `value` is. An element has `__index__` for the sake of `hex`, but is none.
    #[allow(
        unsafe_code,
        reason = "PyO3 has no safe call that reads a long integer with no exception"
    )]
    pub fn of(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let py = value.py();
        // SAFETY: `value` is a live object.
        if value.is_instance_of::<Element>() || unsafe { ffi::PyIndex_Check(value.as_ptr()) } == 0 {
            return Ok(None);
        }
        if !value.is_instance_of::<PyInt>()
            && value.get_type().hasattr(intern!(py, "irreducible_poly"))?
        {
            return Err(PyTypeError::new_err(
                "a value of galois is no integer; convert it with F(value)",
            ));
        }
        // SAFETY: `value` is a live object, and the call returns a new reference or sets an exception.
        let exact =
            unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyNumber_Index(value.as_ptr())) };
        let exact = match exact {
            Err(error) if error.is_instance_of::<PyTypeError>(py) => return Ok(None),
            exact => exact?,
        };
        // Unlike `extract`, this makes no exception for a long integer, which would take as long as a power.
        let mut excess = 0;
        // SAFETY: `exact` is a live `int`, for which the call cannot fail.
        let small = unsafe { ffi::PyLong_AsLongLongAndOverflow(exact.as_ptr(), &raw mut excess) };
        if excess == 0 {
            return Ok(Some(Self {
                words: vec![small.unsigned_abs()].into(),
                negative: small < 0,
            }));
        }
        let magnitude = if excess < 0 { exact.abs()? } else { exact };
        let bits: usize = magnitude.call_method0(intern!(py, "bit_length"))?.extract()?;
        let layout = (8 * bits.div_ceil(64).max(1), intern!(py, "little"));
        let bytes =
            magnitude.call_method1(intern!(py, "to_bytes"), layout)?.cast_into::<PyBytes>()?;
        let words = bytes.as_bytes().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        Ok(Some(Self { words: words.collect::<Vec<_>>().into(), negative: excess < 0 }))
    }

    pub fn bits(&self) -> usize {
        let top = self.words.len() - 1;
        64 * (top + 1) - self.words[top].leading_zeros() as usize
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The integer as an exponent of at least `bits` bits, whose time does not show a shorter length.
    pub fn padded(&mut self, bits: usize) -> ExponentRef<'_> {
        let bits = self.bits().max(bits);
        self.words.resize(bits.div_ceil(64).max(1), 0);
        ExponentRef { words: &self.words, bits, negative: self.negative }
    }
}

impl AsExponent for Integer {
    fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
        f(ExponentRef { words: &self.words, bits: self.bits(), negative: self.negative })
    }
}

impl<'py> FromPyObject<'_, 'py> for Integer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::of(&value)?.ok_or_else(|| crate::error::wrong_type(&value, "an integer is needed"))
    }
}

/// A public integer that is not negative, such as a characteristic or a coefficient of a modulus.
pub struct Natural(pub BigUint);

impl<'py> FromPyObject<'_, 'py> for Natural {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match value.extract::<Integer>()? {
            Integer { negative: true, .. } => {
                Err(PyValueError::new_err("the integer cannot be negative"))
            }
            integer => Ok(Self(BigUint::from_bytes_le(integer.bytes()))),
        }
    }
}

impl<'py> IntoPyObject<'py> for Natural {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        from_le_bytes(py, &self.0.to_bytes_le())
    }
}

pub fn naturals(integers: Vec<BigUint>) -> Vec<Natural> {
    integers.into_iter().map(Natural).collect()
}

pub fn from_le_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    if bytes.len() <= 8 {
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        return Ok(PyInt::new(py, word).into_any());
    }
    py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), (bytes, intern!(py, "little")))
}
