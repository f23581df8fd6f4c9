//! Curves and points.

use carryless::Modulus;
use carryless::ec::{self, CurveParameters, PointFormat};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::on_backend;
use crate::error::OrRaise;
use crate::integer::{Integer, Natural, naturals};
use crate::modulus;
use crate::work::{LONG, detached};

#[pyclass(frozen, eq, module = "carryless._native")]
#[derive(PartialEq)]
pub struct Curve(pub ec::Curve);

/// The modulus, and then a, b, the generator, the order and the cofactor.
type Numbers = (Vec<Natural>, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>, Option<Vec<u8>>);

impl Curve {
    fn new(curve: ec::Curve) -> PyResult<Self> {
        on_backend(curve, |curve, backend| curve.with_backend(backend)).map(Self)
    }
}

#[pymethods]
impl Curve {
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        ec::Curve::all().filter_map(|curve| curve.name()).collect()
    }

    #[staticmethod]
    fn named(name: &str) -> PyResult<Option<Self>> {
        ec::Curve::named(name).map(Self::new).transpose()
    }

    #[staticmethod]
    fn from_numbers(py: Python<'_>, numbers: Numbers) -> PyResult<Self> {
        let (modulus, a, b, generator, order, cofactor) = numbers;
        let Modulus::Binary(modulus) = modulus::of(py, &Natural(2u8.into()), modulus)? else {
            return Err(PyValueError::new_err("the modulus must be over GF(2)"));
        };
        let mut parameters = CurveParameters::new(modulus, &a, &b, &generator, &order);
        parameters.cofactor = cofactor;
        Self::new(py.detach(|| ec::Curve::from_parameters(&parameters)).or_raise()?)
    }

    fn numbers(&self) -> Numbers {
        let CurveParameters { modulus, a, b, generator, order, cofactor, .. } = self.0.parameters();
        (naturals(Modulus::from(modulus).coefficients()), a, b, generator, order, cofactor)
    }

    #[getter]
    fn name(&self) -> Option<&'static str> {
        self.0.name()
    }

    #[getter]
    fn oid(&self) -> Option<&'static str> {
        self.0.oid()
    }

    #[getter]
    fn degree(&self) -> u32 {
        self.0.degree()
    }

    #[getter]
    fn weakness(&self) -> Option<String> {
        self.0.weakness().map(|weakness| weakness.to_string())
    }

    fn point(&self, bytes: &[u8]) -> PyResult<Point> {
        ec::Point::from_bytes(&self.0, bytes).or_raise().map(Point)
    }

    fn point_at(&self, x: &[u8], y: &[u8]) -> PyResult<Point> {
        ec::Point::from_coordinates(&self.0, x, y).or_raise().map(Point)
    }

    fn generator(&self) -> Point {
        Point(self.0.generator())
    }
}

#[pyclass(frozen, eq, module = "carryless._native")]
#[derive(PartialEq)]
pub struct Point(pub ec::Point);

#[pymethods]
impl Point {
    fn to_bytes(&self, form: &str) -> PyResult<Vec<u8>> {
        let format = match form {
            "uncompressed" => PointFormat::Uncompressed,
            "compressed" => PointFormat::Compressed,
            "hybrid" => PointFormat::Hybrid,
            _ => {
                return Err(PyValueError::new_err(
                    "the form is 'uncompressed', 'compressed' or 'hybrid'",
                ));
            }
        };
        Ok(self.0.to_bytes(format).to_vec())
    }

    fn coordinates(&self) -> Option<(Vec<u8>, Vec<u8>)> {
        self.0.coordinates().map(|[x, y]| (x.to_vec(), y.to_vec()))
    }

    fn is_in_subgroup(&self) -> bool {
        self.0.is_in_subgroup()
    }

    fn add(&self, other: &Self) -> PyResult<Self> {
        self.0.add(&other.0).or_raise().map(Self)
    }

    fn negate(&self) -> Self {
        Self(-&self.0)
    }

    /// A scalar below the order takes the same time whatever its length.
    fn mul(&self, py: Python<'_>, mut scalar: Integer) -> PyResult<Self> {
        let scalar = scalar.padded(self.0.curve().order_bits() as usize);
        detached(py, LONG, || Self(self.0.mul(scalar)))
    }
}
