//! Prime fields of any size.

mod arithmetic;
mod construction;
mod known_values;

use carryless::{BigUint, Element, PrimeField, parse_natural};

pub fn field(prime: &str) -> PrimeField {
    PrimeField::new(&parse_natural(prime).unwrap()).unwrap()
}

pub fn on_every_backend(field: &PrimeField) -> impl Iterator<Item = PrimeField> {
    // The portable back ends all have one kernel for large primes.
    let is_distinct = |backend: &carryless::Backend| {
        !backend.name().starts_with("portable")
            || Some(*backend) == carryless::Backend::named("portable")
    };
    crate::backends::backends()
        .filter(is_distinct)
        .map(|backend| field.clone().with_backend(backend))
}

pub fn element<'f>(field: &'f PrimeField, integer: &BigUint) -> Element<'f, PrimeField> {
    field.element_from_integer(&integer.to_u64_digits()).unwrap()
}
