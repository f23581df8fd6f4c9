//! Values from PARI/GP.

use carryless::{AnyField, BigUint, ByteOrder, Field, FieldSpec, Matrix, Ring};

use crate::backends::backends;
use crate::textbook::rows;

fn digest(matrix: &Matrix<AnyField>) -> BigUint {
    rows(matrix)
        .iter()
        .flatten()
        .fold(BigUint::ZERO, |sum, entry| (sum * 31u8 + entry.to_integer()) % ((1u64 << 61) - 1))
}

#[test]
fn values_from_pari() {
    let lines: Vec<_> = include_str!("../data/pari_matrix_values.txt").lines().skip(1).collect();
    assert_eq!(lines.len(), 19);
    let (multiplier, modulus) = (BigUint::from(3u8).pow(120), (BigUint::from(1u8) << 300) + 157u8);
    for line in lines {
        let [name, polynomial, n, expected] = line.split("; ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (field, n) = (
            name.parse::<FieldSpec>().unwrap().open(Some(polynomial)).unwrap(),
            n.parse().unwrap(),
        );
        for field in backends().map(|backend| field.clone().with_backend(backend)) {
            let mut state = BigUint::from(1u8);
            let next = |_, _| {
                state = &state * &multiplier % &modulus;
                let integer: BigUint = (&state >> 20) % field.order();
                field.element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian).unwrap()
            };
            let (a, half) =
                (Matrix::from_fn(&field, n, n, next).unwrap(), Vec::from_iter(0..n / 2));
            let left = a.transpose().and_then(|t| t.select_rows(&half)?.transpose()).unwrap();
            let rank = left.mul(&a.select_rows(&half).unwrap()).unwrap().rank_vartime().unwrap();
            let (square, inverse) = (
                digest(&a.mul(&a).unwrap()),
                a.invert().map_or(BigUint::ZERO, |inverse| digest(&inverse)),
            );
            let found =
                format!("{} {rank} {square} {inverse}", a.determinant().unwrap().to_integer());
            assert_eq!(found, expected, "{field} on {}", field.backend());
        }
    }
}
