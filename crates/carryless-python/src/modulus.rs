//! Moduli, which cross to Python as their coefficients from the constant term up.

use carryless::rand_core::SeedableRng;
use carryless::{AnyField, Error, FieldSpec, IrreducibleSearch, Modulus, OptimalPrime};
use chacha20::ChaCha20Rng;
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::integer::{Natural, naturals};
use crate::system::backend;
use crate::work::{LONG, detached};

/// This tests p, which can take long.
pub fn of(py: Python<'_>, p: &Natural, coefficients: Vec<Natural>) -> PyResult<Modulus> {
    let coefficients: Vec<_> = coefficients.into_iter().map(|c| c.0).collect();
    detached(py, cycles_to_test(p), || Modulus::from_coefficients(&p.0, &coefficients))?.or_raise()
}

fn cycles_to_test(p: &Natural) -> u64 {
    if p.0.bits() > 64 { LONG } else { 0 }
}

/// The characteristic and the degree, and the modulus if the text is a name.
#[pyfunction]
pub fn parse_field(py: Python<'_>, text: &str) -> PyResult<(Natural, u32, Option<Vec<Natural>>)> {
    let spec: FieldSpec = detached(py, LONG, || text.parse())?.or_raise()?;
    Ok((
        Natural(spec.characteristic),
        spec.degree,
        spec.named.map(|field| naturals(field.modulus().coefficients())),
    ))
}

#[pyfunction]
pub fn parse_modulus(
    py: Python<'_>,
    p: Natural,
    text: &str,
    degree: Option<u32>,
) -> PyResult<Vec<Natural>> {
    let modulus = detached(py, cycles_to_test(&p), || Modulus::parse(&p.0, text, degree))?;
    Ok(naturals(modulus.or_raise()?.coefficients()))
}

/// Unless the polynomial is irreducible: the degree of a factor, and its integer form if that is known.
#[pyfunction]
pub fn smallest_factor(
    py: Python<'_>,
    p: Natural,
    coefficients: Vec<Natural>,
) -> PyResult<Option<(u32, Option<u128>)>> {
    let modulus = of(py, &p, coefficients)?;
    match detached(py, LONG, || AnyField::with_modulus(&modulus))? {
        Err(Error::Reducible(factor)) => Ok(Some((factor.degree(), factor.coefficients()))),
        field => field.map(|_| None).or_raise(),
    }
}

/// The sparsest modulus, or with a key a random one.
#[pyfunction]
pub fn find_irreducible(
    py: Python<'_>,
    p: Natural,
    degree: u32,
    key: Option<[u8; 32]>,
    primitive: bool,
) -> PyResult<Vec<Natural>> {
    let backend = backend(None)?;
    let found = detached(py, LONG, || {
        let search = IrreducibleSearch::any(&p.0, degree).with_backend(backend);
        match (key.map(ChaCha20Rng::from_seed), primitive) {
            (Some(mut rng), false) => search.random(&mut rng),
            (Some(mut rng), true) => search.random_primitive(&mut rng),
            (None, false) => search.default_modulus(),
            (None, true) => search.primitive(),
        }
    });
    Ok(naturals(found?.or_raise()?.coefficients()))
}

#[pyfunction]
pub fn find_oef(
    py: Python<'_>,
    bits: u32,
    degree: u32,
    max_omega: u64,
    limit: usize,
) -> PyResult<Vec<(u64, Vec<u64>)>> {
    let mut found = Vec::new();
    for prime in OptimalPrime::all(bits, degree).or_raise()? {
        py.check_signals()?;
        let omegas: Vec<_> = prime.omegas(max_omega).collect();
        if found.len() == limit {
            break;
        } else if !omegas.is_empty() {
            found.push((prime.get(), omegas));
        }
    }
    Ok(found)
}
