//! Polynomials, through the public API.

#[path = "../support/backends.rs"]
mod backends;
mod division;
mod evaluation;
mod factoring;
mod known_values;
mod limits;
mod linear;
mod odd_products;
mod products;
mod text;
mod textbook;

use carryless::rand_core::SeedableRng;
use carryless::{AnyField, Backend, Element, FieldSpec, Polynomial, PolynomialRing, Ring, Vector};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Each size of slot and of plane in characteristic 2, and each other kind of field.
const FIELDS: [&str; 20] = [
    "2^1", "2^2", "2^4", "2^8", "2^9", "2^16", "2^17", "2^32", "2^33", "2^64", "2^128", "2^163",
    "2^571", "2^1025", "3^1", "65537^1", "2^60-93", "3^5", "65521^3", "2^255-19",
];

/// One field of each kind, for algorithms that are the same in all.
const KINDS: [&str; 7] = ["2^1", "2^8", "2^128", "3^1", "65537^1", "5^3", "2^127-1"];

fn ring(name: &str) -> PolynomialRing {
    PolynomialRing::new(name.parse::<FieldSpec>().unwrap().open(None).unwrap())
}

/// The portable back ends differ only below the layer that polynomials use.
fn on_every_backend(name: &str) -> impl Iterator<Item = PolynomialRing> {
    let is_distinct = |backend: &Backend| {
        !backend.name().starts_with("portable") || Some(*backend) == Backend::named("portable")
    };
    let field = ring(name).field().clone();
    let backends = backends::backends().filter(is_distinct);
    backends.map(move |backend| PolynomialRing::new(field.clone().with_backend(backend)))
}

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A polynomial of exactly this degree.
fn random(ring: &PolynomialRing, degree: u32, rng: &mut Xoshiro256PlusPlus) -> Polynomial {
    let mut draws = std::iter::repeat_with(|| ring.random(degree, rng).unwrap());
    draws.find(|f| f.degree() == Some(degree)).unwrap()
}

fn vector<'f>(field: &'f AnyField, elements: &[Element<'f, AnyField>]) -> Vector<'f, AnyField> {
    Vector::from_elements(field, elements).unwrap()
}

/// The elements whose integer forms are 0, 1, 2, …, as far as there are any.
fn first_elements(field: &AnyField, count: u128) -> Vec<Element<'_, AnyField>> {
    (0..count).map_while(|integer| field.element(integer).ok()).collect()
}

/// Under emulation only the shorter of the sizes that a test tries.
fn is_affordable(words: usize) -> bool {
    !backends::is_emulated() || words <= 2500
}
