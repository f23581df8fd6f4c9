//! Everything that divides, against the textbook and against its defining property.

use carryless::{AnyField, Error, Matrix, Plu, Ring};

use crate::textbook::{self, rows};
use crate::{FIELDS, field, on_every_backend, random};

type Any<'f> = Matrix<'f, AnyField>;

/// One that is random, one of low rank, and one that is mostly zeros, so that pivots are far from the diagonal.
fn samples(field: &AnyField, m: usize, n: usize) -> [Any<'_>; 3] {
    let (full, rank) = (random(field, m, n, (m * n) as u64), m.min(n) * 2 / 3);
    let low = random(field, m, rank, 1).mul(&random(field, rank, n, 2)).unwrap();
    let is_kept = |i: usize, j: usize| j % 5 != 1 && (i * i + 3 * j + i * j) % 7 < 2;
    let sparse = Matrix::from_fn(field, m, n, |i, j| {
        if is_kept(i, j) { full.get(i, j).unwrap() } else { field.zero() }
    });
    [full, low, sparse.unwrap()]
}

fn is_zero(a: &Any) -> bool {
    Matrix::zeros(a.ring(), a.shape()[0], a.shape()[1]).unwrap() == *a
}

fn check_against_textbook(a: &Any) {
    let (field, [m, n]) = (a.ring(), a.shape());
    for limit in [n, n / 2] {
        let mut expected = rows(a);
        let (pivots, determinant) = textbook::reduce(field, &mut expected, limit);
        let (reduced, found) = a.row_reduce_within_vartime(limit).unwrap();
        assert_eq!((rows(&reduced), found), (expected, pivots), "{limit} columns of {a:?}");
        if limit == n && m == n {
            assert_eq!(a.determinant(), Ok(determinant), "{a:?}");
        }
    }
}

fn check_properties(a: &Any) {
    let (field, [m, n]) = (a.ring(), a.shape());
    let case = format!("{m} by {n} in {field} on {}", field.backend());
    let (rank, transpose) = (a.rank_vartime().unwrap(), a.transpose().unwrap());

    let Plu { order, lower, upper } = a.plu_vartime().unwrap();
    assert!(lower.mul(&upper) == a.select_rows(&order), "{case}");
    for i in (0..m).step_by(1 + m / 20) {
        assert!(
            lower.get(i, i) == Some(field.one())
                && (i + 1..m).all(|j| lower.get(i, j).unwrap().is_zero()),
            "{case}"
        );
        assert!((0..i.min(n)).all(|j| upper.get(i, j).unwrap().is_zero()), "{case}");
    }
    match a.lu_vartime() {
        Ok(found) => assert!(order.is_sorted() && found == [lower, upper], "{case}"),
        Err(error) => {
            assert!(!order.is_sorted() && matches!(error, Error::NeedsRowExchange { .. }), "{case}")
        }
    }

    let pairs = [
        (a, a.row_space_vartime(), a.null_space_vartime()),
        (&transpose, a.column_space_vartime(), a.left_null_space_vartime()),
    ];
    for (matrix, space, null) in pairs {
        let (space, null, length) = (space.unwrap(), null.unwrap(), matrix.shape()[1]);
        assert_eq!(
            [space.shape(), null.shape()],
            [[rank, length], [length - rank, length]],
            "{case}"
        );
        assert!(null.row_space_vartime().as_ref() == Ok(&null), "{case}");
        let null = null.transpose().unwrap();
        assert!(
            is_zero(&matrix.mul(&null).unwrap()) && is_zero(&space.mul(&null).unwrap()),
            "{case}"
        );
    }

    if m == n {
        let b = random(field, n, 3, 5);
        assert_eq!(a.determinant().unwrap().is_zero(), rank < n, "{case}");
        let expected = |matrix| if rank == n { Ok(matrix) } else { Err(Error::Singular) };
        assert!(
            a.invert().and_then(|inverse| inverse.mul(a))
                == expected(Matrix::identity(field, n).unwrap()),
            "{case}"
        );
        assert!(a.solve(&b).and_then(|x| a.mul(&x)) == expected(b), "{case}");
    }
}

#[test]
fn small_matrices_agree_with_the_textbook() {
    let shapes =
        [[0, 0], [0, 3], [3, 0], [1, 1], [1, 9], [9, 1], [2, 2], [3, 3], [7, 7], [5, 11], [11, 5]];
    for field in FIELDS.into_iter().flat_map(on_every_backend) {
        for a in shapes.into_iter().flat_map(|[m, n]| samples(&field, m, n)) {
            check_against_textbook(&a);
            check_properties(&a);
        }
    }
}

#[test]
fn every_tiny_matrix_agrees_with_the_textbook() {
    for (name, q, n) in [("2^1", 2u64, 3), ("3^1", 3, 2), ("2^2", 4, 2)] {
        let field = field(name);
        for number in 0..q.pow(n * n) {
            let digits: Vec<_> = (0..n * n).map(|k| number / q.pow(k) % q).collect();
            let a = Matrix::from_integers(&field, n as usize, n as usize, &digits).unwrap();
            check_against_textbook(&a);
            check_properties(&a);
        }
    }
}

#[test]
fn sizes_round_a_word_and_a_panel() {
    for field in ["2^1", "2^8", "2^16", "2^128", "3^1", "2^31-1", "3^5"].map(field) {
        for a in [[63, 63], [65, 65], [33, 130], [130, 33]]
            .into_iter()
            .flat_map(|[m, n]| samples(&field, m, n))
        {
            check_against_textbook(&a);
            check_properties(&a);
        }
    }
}

#[test]
fn larger_matrices_have_their_properties() {
    for (name, n) in [("2^1", 1400), ("2^8", 257), ("251^1", 257), ("3^3", 180)] {
        for field in on_every_backend(name) {
            [[n, n], [n - 100, n + 30]]
                .into_iter()
                .flat_map(|[m, n]| samples(&field, m, n))
                .for_each(|a| check_properties(&a));
        }
    }
}

/// In these nearly every column needs a partner, and in a cycle they all have the same one.
#[test]
fn permutations_are_inverted_by_their_transposes() {
    for (name, n) in [
        ("2^1", 1100),
        ("2^8", 130),
        ("65521^1", 70),
        ("2^61-1", 70),
        ("2^163", 37),
        ("2^255-19", 37),
    ] {
        let field = field(name);
        let identity = Matrix::identity(&field, n).unwrap();
        let orders: [Vec<_>; 3] = [
            (0..n).rev().collect(),
            (1..n).chain([0]).collect(),
            (0..n).map(|i| (i + n - 1) % n).collect(),
        ];
        for (order, exchanges) in orders.iter().zip([n / 2, n - 1, n - 1]) {
            let a = identity.select_rows(order).unwrap();
            assert!(a.invert() == a.transpose(), "{name}");
            assert_eq!(a.determinant(), (-field.one()).pow(exchanges), "{name}");
            // A random matrix over GF(2) is usually singular, but this one is dense and is not.
            let lower = random(&field, n, n, 1).plu_vartime().unwrap().lower;
            let dense = lower.mul(&a).unwrap().mul(&lower.transpose().unwrap()).unwrap();
            assert!(dense.invert().unwrap().mul(&dense).as_ref() == Ok(&identity), "{name}");
        }
    }
}
