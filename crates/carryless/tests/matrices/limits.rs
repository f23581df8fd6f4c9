//! Refusals, memory and interruption.

use std::cell::Cell;

use carryless::{ByteOrder, Error, Matrix, Ring, interruptible, threads};

use crate::{field, random};

#[test]
fn a_refusal_names_its_cause() {
    let (small, other) = (field("7^1"), field("11^1"));
    let (a, b) = (random(&small, 2, 3, 1), random(&other, 3, 2, 1));
    assert_eq!(
        a.mul(&a).unwrap_err().to_string(),
        "the shapes 2 by 3 and 2 by 3 do not suit each other"
    );
    assert_eq!(a.mul(&b), Err(Error::DifferentRings));
    assert_eq!(
        [a.invert(), a.pow(2u8), a.solve(&a)],
        [const { Err(Error::NotSquare { rows: 2, columns: 3 }) }; 3]
    );
    assert_eq!(a.select_rows(&[2]), Err(Error::IndexOutOfRange { index: 2, length: 2 }));
    assert_eq!(
        (a.get(0, 3), a.clone().set(0, 0, &other.one())),
        (None, Err(Error::DifferentRings))
    );
    assert!(a.row_reduce_within_vartime(4).is_err());
    assert_eq!(
        Matrix::from_integers(&small, 1, 2, &[1]),
        Err(Error::WrongLength { expected: 2, found: 1 })
    );
    let too_large = Err(Error::OutOfRange { characteristic: 7, degree: 1 });
    assert_eq!(Matrix::from_integers(&small, 1, 2, &[1, 7]), too_large);
    assert_eq!(Matrix::from_bytes(&small, 1, 2, &[1, 7], ByteOrder::BigEndian), too_large);
}

#[test]
fn what_cannot_fit_in_memory_is_an_error() {
    let (field, huge) = (field("2^8"), usize::MAX >> (usize::BITS / 4));
    for [rows, columns] in [[huge, huge], [usize::MAX, 2], [huge, 4096]] {
        assert_eq!(Matrix::zeros(&field, rows, columns), Err(Error::OutOfMemory { rows, columns }));
    }
    let (tall, wide) =
        (Matrix::zeros(&field, huge, 0).unwrap(), Matrix::zeros(&field, 0, huge).unwrap());
    for outcome in [
        tall.mul(&wide),
        wide.null_space_vartime(),
        tall.left_null_space_vartime(),
        tall.plu_vartime().map(|plu| plu.lower),
    ] {
        assert!(matches!(outcome, Err(Error::OutOfMemory { .. })));
    }
    assert_eq!(
        (tall.rank_vartime(), wide.mul(&tall).map(|empty| empty.shape())),
        (Ok(0), Ok([0, 0]))
    );
}

/// Beyond its operand, an operation may take three times as much again, its result included.
#[test]
fn memory_stays_near_that_of_the_packed_matrices() {
    for (name, n, bytes) in [("2^1", 4096, 1 << 21), ("2^8", 1024, 1 << 20)] {
        let field = field(name);
        let a = random(&field, n, n, 1);
        // The buffers of a kernel do not grow with the matrix.
        let (most, peak) = (3 * bytes + (3 << 19), |work: &dyn Fn()| {
            allocation_counter::measure(|| threads::with_limit(1, work)).bytes_max
        });
        assert!(peak(&|| drop(a.mul(&a))) < most - 2 * bytes, "{name}");
        assert!(peak(&|| drop(a.row_reduce_vartime())) < most - bytes, "{name}");
        assert!(peak(&|| drop(a.invert())) < most, "{name}");
        assert!(peak(&|| drop(a.plu_vartime())) < most, "{name}");
        assert!(peak(&|| drop(a.null_space_vartime())) < most, "{name}");
    }
}

#[test]
fn long_work_has_checkpoints() {
    for (name, n) in [("2^1", 4200), ("2^8", 1100), ("2^255-19", 40)] {
        let field = field(name);
        let a = random(&field, n, n, 1);
        let works: [&dyn Fn(); 4] =
            [&|| drop(a.mul(&a)), &|| drop(a.invert()), &|| _ = a.rank_vartime(), &|| {
                drop(a.plu_vartime())
            }];
        for work in works {
            let checkpoints = Cell::new(0);
            let outcome = interruptible(
                move || checkpoints.replace(checkpoints.get() + 1) >= 4,
                || threads::with_limit(1, work),
            );
            assert_eq!(outcome, Err(Error::Interrupted), "{name}");
        }
    }
}
