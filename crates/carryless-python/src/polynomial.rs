//! Polynomials. The Python class holds one of these beside its field, and passes that field where it is needed.

use carryless::rand_core::SeedableRng;
use carryless::zeroize::Zeroizing;
use carryless::{ByteOrder, Error, Field as _, PolynomialRing, Ring as _, Vector, parse_natural};
use chacha20::ChaCha20Rng;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::array::sequence::{Source, Target, export};
use crate::array::{Array, matrix};
use crate::element::Element;
use crate::error::OrRaise;
use crate::integer::{self, Integer, Natural};
use crate::ring::{Ring, Scalar};
use crate::work::{LONG, detached};

/// A short polynomial is evaluated at this many points at a time, which bounds the memory.
const POINTS_AT_A_TIME: usize = 1 << 16;

type Inner = carryless::Polynomial;

#[pyclass(frozen, module = "carryless._native")]
pub struct Polynomial(pub Inner);

/// Runs `work`, which takes about `cycles`.
fn make(
    py: Python<'_>,
    cycles: u64,
    work: impl FnOnce() -> Result<Inner, Error> + Send,
) -> PyResult<Polynomial> {
    detached(py, cycles, work)?.map(Polynomial).or_raise()
}

fn counted(parts: Vec<(Inner, u32)>) -> Vec<(Polynomial, u32)> {
    parts.into_iter().map(|(part, count)| (Polynomial(part), count)).collect()
}

/// A degree or an exponent, if a polynomial of `ring` can have it.
fn checked_degree(ring: &PolynomialRing, degree: u64) -> PyResult<u32> {
    let limit = ring.max_degree();
    let within = u32::try_from(degree).ok().filter(|&degree| degree <= limit);
    within.ok_or(Error::PolynomialTooLarge { degree, limit }).or_raise()
}

/// The Python `Polynomial` over GF(p) that `find` gives of an element.
pub fn of_element<'py>(
    py: Python<'py>,
    element: &Element,
    find: impl FnOnce(&Scalar) -> Inner + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let ring = element.ring().bind(py);
    let scalar = element.scalar()?;
    let found = make(py, LONG, || Ok(find(&scalar)))?;
    let module = py.import("carryless._polynomial")?;
    module.call_method1("wrapped", (ring.getattr("prime_subfield")?, found))
}

/// The transform of an array, or its inverse, as a new array.
#[pyfunction]
pub fn ntt<'py>(
    ring: &Ring,
    a: &Array<'py>,
    root: Option<&Element>,
    is_inverse: bool,
) -> PyResult<Array<'py>> {
    let (polynomials, source) = (ring.polynomials()?, Source::whole(ring, a)?);
    let root = root.map(Element::scalar).transpose()?;
    let transformed = detached(a.py(), LONG, || {
        let root = root.map_or_else(|| polynomials.field().root_of_unity(source.len()), Ok)?;
        let vector = source.vector(polynomials.field())?;
        if is_inverse {
            polynomials.inverse_ntt(&vector, &root)
        } else {
            polynomials.ntt(&vector, &root)
        }
    });
    export(ring, a, &transformed?.or_raise()?)
}

impl Polynomial {
    /// Roughly the cycles in `count` products for each coefficient.
    fn cycles(&self, count: usize) -> u64 {
        let products = (self.0.padded_len() as u64 + 1).saturating_mul(count as u64 + 1);
        products.saturating_mul(self.0.field().product_cycles())
    }

    /// The result of `work` on this and `other`, which takes at most about a product for each pair of coefficients.
    fn combine(
        &self,
        py: Python<'_>,
        other: &Self,
        work: fn(&Inner, &Inner) -> Result<Inner, Error>,
    ) -> PyResult<Self> {
        if self.0.ring() != other.0.ring() {
            return Err(Error::DifferentRings).or_raise();
        }
        make(py, self.cycles(other.0.padded_len()), || work(&self.0, &other.0))
    }
}

#[pymethods]
impl Polynomial {
    /// Digits alone are the integer form.
    #[staticmethod]
    fn parse(py: Python<'_>, ring: &Ring, text: &str) -> PyResult<Self> {
        let (ring, digits) = (ring.polynomials()?, text.trim());
        let parsed = detached(py, LONG, || {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return ring.parse(text);
            }
            Ok(ring.polynomial_from_integer_form(&parse_natural(digits)?)?)
        });
        parsed?.map(Self).or_raise()
    }

    #[staticmethod]
    fn from_integer(py: Python<'_>, ring: &Ring, integer: Natural) -> PyResult<Self> {
        let ring = ring.polynomials()?;
        make(py, 100 * integer.0.bits(), || ring.polynomial_from_integer_form(&integer.0))
    }

    /// From integers, texts or elements.
    #[staticmethod]
    fn from_values(ring: &Bound<'_, Ring>, values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (polynomials, length) = (ring.get().polynomials()?, values.len()?);
        checked_degree(polynomials, length.saturating_sub(1) as u64)?;
        let mut words = Zeroizing::new(Vec::new());
        let room = words.try_reserve_exact(length * polynomials.field().word_len());
        room.map_err(|_| PyMemoryError::new_err(()))?;
        for value in values.try_iter()? {
            words.extend_from_slice(Ring::read(ring, &value?)?.as_words());
            ring.py().check_signals()?;
        }
        polynomials.polynomial_from_words(&words).map(Self).or_raise()
    }

    #[staticmethod]
    fn from_items(ring: &Ring, items: &Array) -> PyResult<Self> {
        let (polynomials, source) = (ring.polynomials()?, Source::new(ring, items)?);
        let cycles = (source.len() as u64).saturating_mul(ring.item_bytes() as u64 + 8);
        make(items.py(), cycles, || source.polynomial(polynomials))
    }

    #[staticmethod]
    fn from_roots(ring: &Ring, roots: &Array) -> PyResult<Self> {
        let (ring, source) = (ring.polynomials()?, Source::whole(ring, roots)?);
        make(roots.py(), LONG, || ring.polynomial_from_roots(&source.vector(ring.field())?))
    }

    #[staticmethod]
    fn interpolate(ring: &Ring, points: &Array, values: &Array) -> PyResult<Self> {
        let (xs, ys) = (Source::whole(ring, points)?, Source::whole(ring, values)?);
        let ring = ring.polynomials()?;
        make(points.py(), LONG, || {
            ring.interpolate(&xs.vector(ring.field())?, &ys.vector(ring.field())?)
        })
    }

    #[staticmethod]
    fn berlekamp_massey(ring: &Ring, sequence: &Array) -> PyResult<Self> {
        let (ring, source) = (ring.polynomials()?, Source::whole(ring, sequence)?);
        make(sequence.py(), LONG, || ring.berlekamp_massey_vartime(&source.vector(ring.field())?))
    }

    /// The minimal polynomial, or else the characteristic one.
    #[staticmethod]
    fn of_matrix(ring: &Ring, a: &Array, is_minimal: bool) -> PyResult<Self> {
        let polynomials = ring.polynomials()?;
        let found = matrix::eliminate(ring, a, |a| match is_minimal {
            true => polynomials.minimal_polynomial_vartime(&a),
            false => polynomials.characteristic_polynomial_vartime(&a),
        });
        found.map(Self)
    }

    /// It has exactly this degree.
    #[staticmethod]
    fn random(py: Python<'_>, ring: &Ring, degree: u64, key: [u8; 32]) -> PyResult<Self> {
        let (ring, rng) = (ring.polynomials()?, &mut ChaCha20Rng::from_seed(key));
        let degree = checked_degree(ring, degree)?;
        make(py, LONG, || {
            loop {
                let drawn = ring.random(degree, rng)?;
                if drawn.degree() == Some(degree) {
                    return Ok(drawn);
                }
            }
        })
    }

    /// The least, or with a key a random one.
    #[staticmethod]
    fn irreducible(
        py: Python<'_>,
        ring: &Ring,
        degree: u64,
        key: Option<[u8; 32]>,
        primitive: bool,
    ) -> PyResult<Self> {
        let ring = ring.polynomials()?;
        let degree = checked_degree(ring, degree)?;
        make(py, LONG, || match (key.map(ChaCha20Rng::from_seed), primitive) {
            (Some(mut rng), false) => ring.random_irreducible_vartime(degree, &mut rng),
            (Some(mut rng), true) => ring.random_primitive_vartime(degree, &mut rng),
            (None, false) => ring.least_irreducible_vartime(degree),
            (None, true) => ring.least_primitive_vartime(degree),
        })
    }

    /// The number of coefficients up to the last that is not zero.
    fn length(&self) -> u64 {
        self.0.degree().map_or(0, |degree| u64::from(degree) + 1)
    }

    fn coefficient(&self, ring: &Bound<'_, Ring>, exponent: usize) -> PyResult<Element> {
        Element::of_scalar(ring, &self.0.coefficient(exponent))
    }

    fn integers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for coefficient in self.0.elements() {
            list.append(integer::from_le_bytes(
                py,
                &coefficient.to_bytes(ByteOrder::LittleEndian),
            )?)?;
            py.check_signals()?;
        }
        Ok(list)
    }

    /// `out` = the first coefficients.
    fn write(&self, ring: &Ring, out: &Array) -> PyResult<()> {
        let target = Target::new(ring, out)?;
        detached(out.py(), self.cycles(0), || target.store_coefficients(&self.0))?.or_raise()
    }

    fn to_integer(&self, py: Python<'_>) -> PyResult<Natural> {
        detached(py, self.cycles(8), || Natural(self.0.to_integer_form()))
    }

    fn to_text(&self, py: Python<'_>) -> PyResult<String> {
        detached(py, self.cycles(8), || self.0.to_string())
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn add(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combine(py, other, |a, b| Ok(a + b))
    }

    fn sub(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combine(py, other, |a, b| Ok(a - b))
    }

    fn mul(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combine(py, other, Inner::checked_mul)
    }

    fn div(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combine(py, other, |a, b| a / b)
    }

    fn rem(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combine(py, other, |a, b| a % b)
    }

    fn div_rem(&self, py: Python<'_>, other: &Self) -> PyResult<(Self, Self)> {
        let parts = detached(py, self.cycles(other.0.padded_len()), || self.0.div_rem(&other.0))?;
        parts.map(|(quotient, remainder)| (Self(quotient), Self(remainder))).or_raise()
    }

    fn pow(&self, py: Python<'_>, exponent: Integer) -> PyResult<Self> {
        make(py, LONG, || self.0.pow(exponent))
    }

    fn pow_mod(&self, py: Python<'_>, exponent: Integer, modulus: &Self) -> PyResult<Self> {
        make(py, LONG, || match exponent.negative {
            true => self.0.pow_mod_vartime(exponent, &modulus.0),
            false => self.0.pow_mod(exponent, &modulus.0),
        })
    }

    fn compose(&self, py: Python<'_>, inner: &Self, modulus: Option<&Self>) -> PyResult<Self> {
        make(py, LONG, || match modulus {
            Some(modulus) => self.0.compose_mod(&inner.0, &modulus.0),
            None => self.0.compose(&inner.0),
        })
    }

    fn monic(&self, py: Python<'_>) -> PyResult<Self> {
        make(py, self.cycles(64), || Ok(self.0.monic()))
    }

    fn derivative(&self, py: Python<'_>) -> PyResult<Self> {
        make(py, self.cycles(0), || Ok(self.0.derivative()))
    }

    fn reversed(&self, py: Python<'_>) -> PyResult<Self> {
        make(py, self.cycles(0), || Ok(self.0.reversed()))
    }

    fn gcd(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        make(py, LONG, || self.0.gcd_vartime(&other.0))
    }

    fn extended_gcd(&self, py: Python<'_>, other: &Self) -> PyResult<[Self; 3]> {
        Ok(detached(py, LONG, || self.0.extended_gcd_vartime(&other.0))?.or_raise()?.map(Self))
    }

    fn evaluate(&self, ring: &Bound<'_, Ring>, point: &Element) -> PyResult<Element> {
        let point = point.scalar()?;
        Element::of_scalar(
            ring,
            &detached(ring.py(), self.cycles(0), || self.0.evaluate(&point))?.or_raise()?,
        )
    }

    /// Replaces each of `points` by the value there.
    fn evaluate_in_place(&self, ring: &Ring, points: &Array) -> PyResult<()> {
        let (source, target) = (Source::new(ring, points)?, Target::new(ring, points)?);
        let (count, step) = (source.len(), POINTS_AT_A_TIME.max(self.0.padded_len()));
        let outcome = detached(points.py(), self.cycles(count), || {
            (0..count).step_by(step).try_for_each(|start| {
                let points = source.part(self.0.field(), start..count.min(start + step))?;
                self.0.evaluate_many(&points).map(|values| target.store(start, &values))
            })
        });
        outcome?.or_raise()
    }

    fn evaluate_at_matrix<'py>(&self, ring: &Ring, a: &Array<'py>) -> PyResult<Array<'py>> {
        let value =
            matrix::over_field(ring, a, self.0.padded_len(), |a| self.0.evaluate_at_matrix(&a))?;
        matrix::export(ring, a, value)
    }

    /// An array with the dtype of `like`, and the multiplicities.
    fn roots<'py>(&self, ring: &Ring, like: &Array<'py>) -> PyResult<(Array<'py>, Vec<u32>)> {
        let found = detached(like.py(), LONG, || self.0.roots_vartime())?.or_raise()?;
        let roots = Vector::from_elements(self.0.field(), found.iter().map(|root| &root.0));
        Ok((export(ring, like, &roots.or_raise()?)?, found.iter().map(|root| root.1).collect()))
    }

    fn factors(&self, py: Python<'_>) -> PyResult<Vec<(Self, u32)>> {
        Ok(counted(detached(py, LONG, || self.0.factor_vartime())?.or_raise()?.factors))
    }

    fn square_free_factors(&self, py: Python<'_>) -> PyResult<Vec<(Self, u32)>> {
        Ok(counted(
            detached(py, LONG, || self.0.square_free_factors_vartime())?.or_raise()?.factors,
        ))
    }

    fn distinct_degree_factors(&self, py: Python<'_>) -> PyResult<Vec<(Self, u32)>> {
        Ok(counted(detached(py, LONG, || self.0.distinct_degree_factors_vartime())?.or_raise()?))
    }

    fn equal_degree_factors(&self, py: Python<'_>, degree: u64) -> PyResult<Vec<Self>> {
        let degree = checked_degree(self.0.ring(), degree)?;
        let factors = detached(py, LONG, || self.0.equal_degree_factors_vartime(degree))?;
        Ok(factors.or_raise()?.into_iter().map(Self).collect())
    }

    fn is_irreducible(&self, py: Python<'_>) -> PyResult<bool> {
        detached(py, LONG, || self.0.is_irreducible_vartime())?.or_raise()
    }

    fn is_primitive(&self, py: Python<'_>) -> PyResult<bool> {
        detached(py, LONG, || self.0.is_primitive_vartime())?.or_raise()
    }
}
