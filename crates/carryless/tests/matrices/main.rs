//! Matrices, through the public API.

#[path = "../support/backends.rs"]
mod backends;
mod elimination;
mod known_values;
mod limits;
mod products;
mod textbook;

use carryless::rand_core::SeedableRng;
use carryless::{AnyField, Backend, FieldSpec, Matrix};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Each size of item in each kernel, and each kind of field that has no kernel.
const FIELDS: [&str; 25] = [
    "2^1", "2^3", "2^8", "2^9", "2^16", "2^17", "2^32", "2^33", "2^64", "2^128", "2^163", "2^2049",
    "3^1", "251^1", "16381^1", "16411^1", "2^31-1", "2^32-5", "2^61-1", "2^64-59", "3^5", "251^2",
    "65521^3", "7^30", "2^255-19",
];

fn field(name: &str) -> AnyField {
    name.parse::<FieldSpec>().unwrap().open(None).unwrap()
}

fn on_every_backend(name: &str) -> impl Iterator<Item = AnyField> {
    // The portable back ends differ only below the layer that matrices use.
    let is_distinct = |backend: &Backend| {
        !backend.name().starts_with("portable") || Some(*backend) == Backend::named("portable")
    };
    let field = field(name);
    backends::backends().filter(is_distinct).map(move |backend| field.clone().with_backend(backend))
}

fn random(field: &AnyField, rows: usize, columns: usize, seed: u64) -> Matrix<'_, AnyField> {
    Matrix::random(field, rows, columns, &mut Xoshiro256PlusPlus::seed_from_u64(seed)).unwrap()
}
