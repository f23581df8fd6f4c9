//! Maps between fields, applied to secret elements, for the Valgrind test.

use std::hint::black_box;

use carryless::{Backend, Basis, Embedding, Ring, Vector};

use crate::taint_matrices::field;
use crate::{Outcome, SecretRng};

/// A subfield and a field, for each way in which coefficients are laid out.
const CASES: [[&str; 2]; 4] = [
    ["GF(2^4)", "GF(2^8)"],
    ["GF(2^33)", "GF(2^66)"],
    ["GF(3^2)", "GF(3^6)"],
    ["GF(2^89-1)", "(2^89-1)^2"],
];

/// Runs the first `count` cases.
pub fn in_each_field(backend: Backend, count: usize, rng: &mut SecretRng) -> Outcome {
    for [small, large] in CASES.into_iter().take(count) {
        let map = Embedding::new(field(small, backend)?, field(large, backend)?)?;
        let basis = Basis::powers(map.clone(), &map.target().x())?;
        let secrets =
            Vector::from_elements(map.source(), (0..6).map(|_| map.source().random(rng)))?;
        black_box(map.preimages(&map.images(&secrets)?)?);
        black_box(basis.coordinates_of_each(&basis.combine(&secrets)?)?);
    }
    Ok(())
}
