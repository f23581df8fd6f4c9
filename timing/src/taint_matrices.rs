//! The operations on secret matrices, for the Valgrind test.

use std::hint::black_box;

use carryless::{AnyField, Backend, ByteOrder, FieldSpec, Matrix, Ring, Slices, threads};

use crate::{Outcome, SecretRng};

/// Each kernel, at a size that reaches its main path, and each way to do without one.
const CASES: [(&str, usize); 13] = [
    ("GF(2)", 9),
    ("GF(251)", 9),
    ("GF(2)", 260),
    ("GF(2^8)", 30),
    ("GF(2^16)", 9),
    ("GF(2^32)", 9),
    ("GF(2^163)", 9),
    ("GF(2^31-1)", 19),
    ("GF(2^61-1)", 9),
    ("GF(2^64-59)", 5),
    ("GF(3^5)", 13),
    ("GF(65537^3)", 13),
    ("GF(2^255-19)", 5),
];

pub fn field(name: &str, backend: Backend) -> Result<AnyField, Box<dyn std::error::Error>> {
    Ok(name.parse::<FieldSpec>()?.open(None)?.with_backend(backend))
}

/// Runs the first `count` cases.
pub fn in_each_field(backend: Backend, count: usize, rng: &mut SecretRng) -> Outcome {
    for (name, size) in CASES.into_iter().take(count) {
        let field = field(name, backend)?;
        let (a, b) =
            (Matrix::random(&field, size, size, rng)?, Matrix::random(&field, size, 3, rng)?);
        let bytes = b.to_bytes(ByteOrder::BigEndian)?;
        let b = Matrix::from_bytes(&field, size, 3, &bytes, ByteOrder::BigEndian)?;
        black_box((
            a.mul(&a)?,
            a.mul(&b)?,
            a.transpose()?.sub(&a)? == a,
            a.scale(&field.random(rng))?,
        ));
        black_box((a.determinant()?, a.pow(carryless_kernels::valgrind::secret(5u8))?));
        // Only the verdict on a singular matrix is public, and the search goes on until it finds one that is not.
        while Matrix::random(&field, size, size, rng)?.solve(&b).is_err() {}
        while Matrix::random(&field, size, size, rng)?.invert().is_err() {}
        if field.small_characteristic().is_some() {
            let (slices, mut coefficients) =
                (Slices::new(&field), vec![0; field.degree() as usize]);
            let mut run = vec![0; slices.words(1)];
            slices.set(&mut run, 0, &field.random(rng));
            slices.write_coefficients(&run, &mut coefficients);
            slices.read_coefficients(&mut run, &coefficients)?;
        }
    }
    if backend == Backend::fastest() {
        // The least product that takes a step of Strassen's method.
        let field = field("GF(2^127-1)", backend)?;
        let a = Matrix::random(&field, 97, 97, rng)?;
        black_box(threads::with_limit(1, || a.mul(&a))?);
    }
    Ok(())
}

/// The rank, which does leak.
pub fn control(backend: Backend, rng: &mut SecretRng) -> Outcome {
    black_box(Matrix::random(&field("GF(2^8)", backend)?, 3, 3, rng)?.rank_vartime()?);
    Ok(())
}
