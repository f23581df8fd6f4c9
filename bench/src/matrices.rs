//! The rows on matrices, over a field that is chosen at run time.

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{
    AnyField, Backend, BinaryField, BinaryPolynomial, ByteOrder, FieldSpec, Matrix, Ring, threads,
};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::fields::word_bytes;
use crate::peers::{self, Bytes, MatrixBytes, MatrixProblem};
use crate::rows::MatrixOperation;
use crate::timing::{Contestant, Race, Times};

const ORDER: ByteOrder = ByteOrder::LittleEndian;

/// Works on random matrices of `size` rows and columns.
///
/// A run that only compares answers takes a quarter of the size. It reduces a wider matrix, as the reduced form of a
/// square one is little more than the identity.
pub fn square(
    operation: MatrixOperation,
    order: &str,
    size: usize,
    backend: Backend,
    timed: bool,
) -> Result<Times> {
    let (field, n) = (
        order.parse::<FieldSpec>()?.open(None)?.with_backend(backend),
        if timed { size } else { size / 4 },
    );
    let shapes = match operation {
        MatrixOperation::Product => [n, n, n],
        MatrixOperation::Reduce if !timed => [n, n + 70, 1],
        MatrixOperation::Reduce | MatrixOperation::Inverse => [n, n, 1],
    };
    race(operation, &field, shapes, timed)
}

pub fn erasure_code(backend: Backend, timed: bool) -> Result<Times> {
    let field = BinaryField::with_modulus(&BinaryPolynomial::from_exponents(&[8, 4, 3, 2, 0])?)?;
    race(
        MatrixOperation::Product,
        &AnyField::from(field).with_backend(backend),
        [4, 10, 1 << 20],
        timed,
    )
}

/// A has `rows` rows and `depth` columns, and B has `depth` rows and `columns` columns.
fn race(
    operation: MatrixOperation,
    field: &AnyField,
    [rows, depth, columns]: [usize; 3],
    timed: bool,
) -> Result<Times> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let (a, b) =
        (Matrix::random(field, rows, depth, rng)?, Matrix::random(field, depth, columns, rng)?);
    let modulus = match field {
        AnyField::Binary(field) => word_bytes(field.modulus().as_words().iter().copied()),
        _ => Vec::new(),
    };
    let (entry_bytes, encodings) = (field.byte_len(), [a.to_bytes(ORDER)?, b.to_bytes(ORDER)?]);
    let problem = MatrixProblem {
        operation,
        characteristic: field.characteristic().try_into()?,
        degree: field.degree().into(),
        modulus: Bytes::of(&modulus),
        a: MatrixBytes { bytes: Bytes::of(&encodings[0]), rows, columns: depth, entry_bytes },
        b: MatrixBytes { bytes: Bytes::of(&encodings[1]), rows: depth, columns, entry_bytes },
    };
    let entries = rows * if operation == MatrixOperation::Product { columns } else { depth };
    let peers = peers::on_matrices(&problem, entries * entry_bytes);
    let ours = Ours { operation, a, b, result: None };
    threads::with_limit(1, || {
        Race::start(ours, peers, 1).finish(|ours, theirs| ours == theirs, timed)
    })
}

struct Ours<'f> {
    operation: MatrixOperation,
    a: Matrix<'f, AnyField>,
    b: Matrix<'f, AnyField>,
    result: Option<Matrix<'f, AnyField>>,
}

impl Contestant for Ours<'_> {
    fn run(&mut self, count: u64) {
        for _ in 0..count {
            self.result = None;
            self.result = match self.operation {
                MatrixOperation::Product => self.a.mul(&self.b).ok(),
                MatrixOperation::Reduce => self.a.row_reduce_vartime().ok().map(|(form, _)| form),
                MatrixOperation::Inverse => self.a.invert().ok(),
            };
        }
    }

    fn result(&self) -> Vec<u8> {
        self.result.as_ref().and_then(|matrix| matrix.to_bytes(ORDER).ok()).unwrap_or_default()
    }
}
