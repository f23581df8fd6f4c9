//! Products, powers and the ways in and out.

use carryless::{AnyField, BinaryRing, ByteOrder, Error, Field, Matrix, Ring, threads};

use crate::textbook::{entry_of_product, rows};
use crate::{FIELDS, field, on_every_backend, random};

/// The corners and some scattered entries, against their sums of products. Then every entry, through a product with a
/// random column, which for one column runs on other code.
fn check_product(a: &Matrix<AnyField>, b: &Matrix<AnyField>) {
    let (c, [m, n], field) = (a.mul(b).unwrap(), [a.shape()[0], b.shape()[1]], a.ring());
    let case = format!("{:?} by {:?} in {field} on {}", a.shape(), b.shape(), field.backend());
    for place in [[0, 0], [m - 1, n - 1], [0, n - 1], [m - 1, 0], [m / 2, n / 3], [m / 3, n / 2]] {
        assert_eq!(
            c.get(place[0], place[1]).unwrap(),
            entry_of_product(a, b, place),
            "{place:?} of {case}"
        );
    }
    let probe = random(field, n, if field.order().bits() < 8 { 24 } else { 2 }, 9);
    assert!(c.mul(&probe) == a.mul(&b.mul(&probe).unwrap()), "{case}");
}

#[test]
fn small_products_agree_with_elements() {
    for field in FIELDS.into_iter().flat_map(on_every_backend) {
        for [m, k, n] in [[1, 1, 1], [2, 3, 1], [1, 9, 5], [5, 2, 17], [3, 8, 9]] {
            let (a, b) = (random(&field, m, k, 1), random(&field, k, n, 2));
            let expected = Matrix::from_fn(&field, m, n, |i, j| entry_of_product(&a, &b, [i, j]));
            assert_eq!(a.mul(&b), expected, "{}", field.backend());
        }
    }
}

/// Each dimension in turn lies round each boundary of a register block, a pass and a tile.
#[test]
fn products_on_both_sides_of_every_block_boundary() {
    for field in FIELDS.into_iter().flat_map(on_every_backend) {
        let longest = if field.word_len() > 4 { 64 } else { 2048 };
        for boundary in
            [16, 32, 64, 128, 256, 512, 2048].into_iter().filter(|&size| size <= longest)
        {
            for size in [boundary - 1, boundary + 1] {
                for [m, k, n] in [[size, 3, 5], [5, size, 3], [3, 9, size]] {
                    check_product(&random(&field, m, k, 3), &random(&field, k, n, 4));
                }
            }
        }
    }
}

#[test]
fn products_that_are_large_in_every_dimension() {
    let bits = [
        [47, 48, 70],
        [48, 48, 1],
        [49, 130, 257],
        [65, 513, 127],
        [2113, 70, 130],
        [100, 1025, 4161],
    ];
    for field in on_every_backend("2^1") {
        bits.iter().for_each(|&[m, k, n]| {
            check_product(&random(&field, m, k, 5), &random(&field, k, n, 6))
        });
    }
    for field in [
        "2^8", "2^13", "2^32", "2^100", "251^1", "12289^1", "2^31-1", "2^61-1", "3^5", "257^2",
        "65537^3", "7^30",
    ]
    .into_iter()
    .flat_map(on_every_backend)
    {
        check_product(&random(&field, 37, 261, 5), &random(&field, 261, 75, 6));
    }
}

/// The sizes are odd, and just large enough for a step of Strassen's method. Elimination subtracts such products.
#[test]
fn products_by_quarters() {
    let cases = [
        ("2^1", 6001),
        ("2^8", 1801),
        ("2^33", 401),
        ("251^1", 1401),
        ("2^31-1", 801),
        ("2^61-1", 401),
        ("3^2", 501),
        ("2^127-1", 97),
    ];
    for (name, n) in cases {
        let field = field(name);
        let (a, b) = (random(&field, n + 2, n + 70, 5), random(&field, n + 70, n, 6));
        threads::with_limit(1, || check_product(&a, &b));
    }
    let field = field("2^127-1");
    let a = random(&field, 201, 201, 7);
    assert!(threads::with_limit(1, || a.invert()?.mul(&a)) == Matrix::identity(&field, 201));
}

/// Centred or not, these are the entries of the greatest magnitude, so no sum is longer.
#[test]
fn no_sum_overflows() {
    let short = [251u64, 257, 5791, 5801, 16381, 16411, 65521, 65537, (1 << 31) - 1, (1 << 32) - 5];
    for p in
        short.into_iter().chain([(1 << 32) + 15, (1 << 63) - 25, (1 << 63) + 29, u64::MAX - 58])
    {
        for field in on_every_backend(&format!("{p}^1")) {
            for [x, y] in [[p / 2, p / 2], [p / 2, p / 2 + 1], [p - 1, p - 1]] {
                let filled = |rows, columns, entry| {
                    Matrix::from_integers(&field, rows, columns, &vec![entry; rows * columns])
                        .unwrap()
                };
                let mut sum = filled(9, 3, p - 1);
                sum.add_product(&filled(9, 601, x), &filled(601, 3, y)).unwrap();
                let [x, y, wide_p] = [x, y, p].map(u128::from);
                assert_eq!(
                    sum,
                    filled(9, 3, ((x * y % wide_p * 601 + wide_p - 1) % wide_p) as u64)
                );
            }
        }
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for (name, [m, k, n]) in [
        ("2^1", [1500, 1500, 1500]),
        ("2^8", [4, 10, 700_000]),
        ("251^1", [333, 333, 333]),
        ("2^255-19", [3, 900, 30]),
    ] {
        let field = field(name);
        let (a, b) = (random(&field, m, k, 7), random(&field, k, n, 8));
        let [one, five] = [1, 5].map(|limit| threads::with_limit(limit, || a.mul(&b)));
        assert!(one == five, "{name}");
    }
}

#[test]
fn entries_come_back_as_they_went_in() {
    for field in FIELDS.map(field) {
        let (a, b) = (random(&field, 3, 67, 1), random(&field, 3, 67, 2));
        let (x, y) = (rows(&a), rows(&b));
        let each = |rule: &dyn Fn(usize, usize) -> _| Matrix::from_fn(&field, 3, 67, rule);
        assert_eq!(a.add(&b), each(&|i, j| &x[i][j] + &y[i][j]));
        assert_eq!(a.sub(&b), each(&|i, j| &x[i][j] - &y[i][j]));
        assert_eq!(a.scale(&y[0][0]), each(&|i, j| &x[i][j] * &y[0][0]));
        assert_eq!(a.transpose(), Matrix::from_fn(&field, 67, 3, |i, j| x[j][i].clone()));
        assert_eq!(rows(&a.select_rows(&[2, 0, 2]).unwrap()), [2, 0, 2].map(|i| x[i].clone()));
        for order in [ByteOrder::BigEndian, ByteOrder::LittleEndian, ByteOrder::Gcm] {
            let bytes = a.to_bytes(order).unwrap();
            assert_eq!(
                bytes,
                x.iter().flatten().flat_map(|entry| entry.to_bytes(order)).collect::<Vec<_>>(),
                "{field}"
            );
            assert_eq!(Matrix::from_bytes(&field, 3, 67, &bytes, order).as_ref(), Ok(&a));
        }
        let mut changed = a.clone();
        changed.set(2, 66, &(&x[2][66] + field.one())).unwrap();
        assert_eq!(
            changed.sub(&a),
            each(&|i, j| if (i, j) == (2, 66) { field.one() } else { field.zero() })
        );
    }
    let bits = field("2^1");
    let wide = random(&bits, 130, 2100, 3);
    let transpose = wide.transpose().unwrap();
    assert!((0..2100).all(|j| transpose.get(j, j % 130) == wide.get(j % 130, j)));
    assert!(
        transpose.transpose()
            == Matrix::from_bytes(
                &bits,
                130,
                2100,
                &wide.to_bytes(ByteOrder::BigEndian).unwrap(),
                ByteOrder::BigEndian
            )
    );
}

#[test]
fn powers_are_repeated_products() {
    for field in ["2^1", "2^8", "251^1", "2^255-19"].map(field) {
        let a = (0..).map(|seed| random(&field, 5, 5, seed)).find(|a| a.invert().is_ok()).unwrap();
        let mut expected = Matrix::identity(&field, 5).unwrap();
        for k in 0..12i8 {
            assert_eq!([a.pow(k), a.pow_vartime(k)], [Ok(expected.clone()), Ok(expected.clone())]);
            assert_eq!([a.pow(-k), a.pow_vartime(-k)], [expected.invert(), expected.invert()]);
            expected = expected.mul(&a).unwrap();
        }
    }
}

#[test]
fn a_ring_has_products_but_no_inverses() {
    for modulus in ["x^8 + 1", "x^16 + x^4", "x^32 + 1", "x^128 + 1"] {
        let ring = BinaryRing::with_modulus(&modulus.parse().unwrap()).unwrap();
        let x = ring.x().pow(7).unwrap() + ring.one();
        let a = Matrix::from_fn(&ring, 2, 2, |_, _| x.clone()).unwrap();
        let row = a.select_rows(&[0]).unwrap();
        assert_eq!(row.transpose().unwrap().mul(&row).unwrap().get(1, 1), Some(x.square()));
        assert_eq!(a.pow(-1), Err(Error::NotAField));
    }
}
