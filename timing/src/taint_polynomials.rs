//! The operations on polynomials with secret coefficients, for the Valgrind test.

use std::hint::black_box;

use carryless::rand_core::SeedableRng;
use carryless::{Backend, ByteOrder, Matrix, PolynomialRing, Ring, Vector};
use carryless_kernels::valgrind::secret;
use chacha20::ChaCha8Rng;

use crate::taint_matrices::field;
use crate::{Outcome, SecretRng};

/// Each method, with a degree at which it takes a transform, and the number of points for interpolation.
const CASES: [(&str, u32, usize); 13] = [
    ("GF(2)", 66_000, 2),
    ("GF(65537)", 300, 70),
    ("GF(2^8)", 4200, 5),
    ("GF(2^32)", 330, 5),
    ("GF(2^64)", 40, 5),
    ("GF(2^128)", 40, 70),
    ("GF(2^163)", 60, 5),
    ("GF(2^1025)", 65, 2),
    ("GF(251)", 600, 5),
    ("GF(2^31-1)", 600, 5),
    ("GF(2^64-59)", 600, 20),
    ("GF(65537^3)", 130, 5),
    ("GF(2^255-19)", 130, 5),
];

/// Runs the first `count` cases.
pub fn in_each_field(backend: Backend, count: usize, rng: &mut SecretRng) -> Outcome {
    for (name, long, points) in CASES.into_iter().take(count) {
        let ring = PolynomialRing::new(field(name, backend)?);
        for degree in [9, long] {
            let (a, b) = (ring.random(degree, rng)?, ring.random(degree, rng)?);
            let modulus = ring.random(degree, &mut ChaCha8Rng::seed_from_u64(1))?
                + ring.monomial(degree.into())?;
            let product = &a * &b;
            black_box((a.square()?, product.div_rem(&modulus)?, a.derivative(), -(&a - &b) == a));
            black_box((a.evaluate(&ring.field().random(rng))?, &a * ring.random(degree / 8, rng)?));
            if degree == 9 {
                black_box((a.pow_mod(secret(5u8), &modulus)?, a.compose_mod(&b, &modulus)?));
                black_box(a.evaluate_at_matrix(&Matrix::random(ring.field(), 3, 3, rng)?)?);
                black_box(ring.polynomial_from_bytes(
                    &a.to_bytes(ByteOrder::BigEndian),
                    ByteOrder::BigEndian,
                )?);
            }
        }
        let mut draw =
            || Vector::from_elements(ring.field(), (0..points).map(|_| ring.field().random(rng)));
        let values = draw()?;
        black_box(ring.polynomial_from_roots(&values)?.evaluate_many(&values)?);
        // Only the verdict on equal points is public, and the search goes on until there are none.
        while ring.interpolate(&draw()?, &values).is_err() {}
        if let Ok(root) = carryless::Field::root_of_unity(ring.field(), points) {
            black_box(ring.inverse_ntt(&values, &root)?);
        }
    }
    Ok(())
}

/// A gcd, which does leak.
pub fn control(backend: Backend, rng: &mut SecretRng) -> Outcome {
    let ring = PolynomialRing::new(field("GF(2^8)", backend)?);
    black_box(ring.random(5, rng)?.gcd_vartime(&ring.random(4, rng)?)?);
    Ok(())
}
