//! Factors of integers, orders and logarithms.

use carryless::{AnyField, Effort, Error, Field as _, IntegerFactors, Modulus, check_prime};
use pyo3::prelude::*;

use crate::array::Array;
use crate::array::sequence::Source;
use crate::element::Element;
use crate::error::OrRaise;
use crate::integer::{Natural, naturals};
use crate::ring::{Ring, Scalar};
use crate::work::{LONG, abandonable, detached};

fn effort(insist: bool) -> Effort<'static> {
    Effort::USUAL.insisting(insist)
}

/// The element of `ring` that `find` gives.
fn found(
    ring: &Bound<'_, Ring>,
    find: impl FnOnce(&AnyField) -> Result<Scalar<'_>, Error> + Send,
) -> PyResult<Element> {
    let field = ring.get().field()?;
    Element::of_scalar(ring, &detached(ring.py(), LONG, || find(field))?.or_raise()?)
}

/// What `ask` says of an element.
pub fn of_element<T: Send>(
    py: Python<'_>,
    element: &Element,
    ask: impl FnOnce(&Scalar) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let scalar = element.scalar()?;
    detached(py, LONG, || ask(&scalar))?.or_raise()
}

#[pyfunction]
pub fn factor_integer(py: Python<'_>, n: Natural, insist: bool) -> PyResult<Vec<(Natural, u32)>> {
    let factors = abandonable(py, move || IntegerFactors::of(&n.0, effort(insist)))?.or_raise()?;
    Ok(factors.primes().or_raise()?.iter().map(|(p, count)| (Natural(p.clone()), *count)).collect())
}

#[pyfunction]
pub fn add_known_factors(factors: Vec<Natural>) {
    carryless::add_known_factors(factors.into_iter().map(|factor| factor.0));
}

#[pyfunction]
pub fn is_prime(py: Python<'_>, n: Natural) -> PyResult<bool> {
    if n.0.bits() < 2 || !n.0.bit(0) {
        return Ok(n.0 == 2u8.into());
    }
    match detached(py, n.0.bits().saturating_pow(2), || check_prime(&n.0))? {
        Err(error @ Error::PrimeTooLarge { .. }) => Err(error).or_raise(),
        verdict => Ok(verdict.is_ok()),
    }
}

#[pyfunction]
pub fn conway(py: Python<'_>, p: Natural, degree: u32) -> PyResult<Vec<Natural>> {
    Ok(naturals(detached(py, LONG, || Modulus::conway(&p.0, degree))?.or_raise()?.coefficients()))
}

#[pyfunction]
pub fn primitive_element(ring: &Bound<'_, Ring>) -> PyResult<Element> {
    found(ring, AnyField::primitive_element)
}

#[pyfunction]
pub fn normal_element(ring: &Bound<'_, Ring>) -> PyResult<Element> {
    found(ring, AnyField::normal_element)
}

#[pyfunction]
pub fn root_of_unity(ring: &Bound<'_, Ring>, order: Natural) -> PyResult<Element> {
    found(ring, |field| field.root_of_unity(order.0))
}

#[pyfunction]
pub fn orders(ring: &Ring, a: &Array<'_>) -> PyResult<Vec<Natural>> {
    let (field, source) = (ring.field()?, Source::whole(ring, a)?);
    let orders = detached(a.py(), LONG, || source.vector(field)?.multiplicative_orders_vartime());
    orders?.map(naturals).or_raise()
}

#[pyclass(frozen, module = "carryless._native")]
pub struct Logarithms(carryless::Logarithms, bool);

#[pymethods]
impl Logarithms {
    /// For about `count` logarithms. No base stands for the primitive element.
    #[new]
    fn new(
        py: Python<'_>,
        ring: &Ring,
        base: Option<&Element>,
        count: usize,
        insist: bool,
    ) -> PyResult<Self> {
        let (field, base) =
            (ring.field()?.clone(), base.map(|base| base.value().as_words().to_vec()));
        let made = abandonable(py, move || {
            let base = match base {
                Some(words) => carryless::Ring::element_from_words(&field, &words),
                None => IntegerFactors::of(&(field.order() - 1u8), effort(insist))
                    .and_then(|_| field.primitive_element()),
            };
            carryless::Logarithms::new_vartime(&base?, count, effort(insist))
        });
        Ok(Self(made?.or_raise()?, insist))
    }

    fn of(&self, py: Python<'_>, element: &Element) -> PyResult<Natural> {
        of_element(py, element, |a| self.0.of_vartime(a, effort(self.1)).map(Natural))
    }

    fn of_each(&self, ring: &Ring, a: &Array<'_>) -> PyResult<Vec<Natural>> {
        let (field, source) = (ring.field()?, Source::whole(ring, a)?);
        let found = detached(a.py(), LONG, || {
            self.0.of_each_vartime(&source.vector(field)?, effort(self.1))
        });
        found?.map(naturals).or_raise()
    }
}
