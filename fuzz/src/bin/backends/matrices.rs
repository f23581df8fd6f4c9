//! Products of matrices against sums of products of elements, and the two eliminations against each other.

use carryless::{AnyField, ByteOrder, Matrix, Ring};
use carryless_fuzz::{Result, Unstructured};

use crate::{agreed, digits, size};

/// Both sides of each boundary between kernels, as p and m.
const FIELDS: [(u64, u32); 18] = [
    (2, 1),
    (2, 5),
    (2, 8),
    (2, 9),
    (2, 16),
    (2, 32),
    (2, 63),
    (3, 1),
    (251, 1),
    (16381, 1),
    (16411, 1),
    ((1 << 31) - 1, 1),
    ((1 << 32) - 5, 1),
    ((1 << 63) - 25, 1),
    (u64::MAX - 58, 1),
    (3, 4),
    (65521, 2),
    (65537, 3),
];

pub fn check(input: &mut Unstructured) -> Result<()> {
    let &(p, m) = input.choose(&FIELDS)?;
    let [rows, depth, columns] =
        [size(20, 150, input)?, size(20, 300, input)?, size(20, 150, input)?].map(|n| n as usize);
    let largest = p.pow(m) - 1;
    let (of_a, of_b) =
        (digits(rows * depth, largest, input)?, digits(depth * columns, largest, input)?);
    let (i, j, field) =
        (input.choose_index(rows)?, input.choose_index(columns)?, AnyField::new(p, m).unwrap());
    agreed(|backend| {
        let field = field.clone().with_backend(backend);
        let a = Matrix::from_integers(&field, rows, depth, &of_a).unwrap();
        let b = Matrix::from_integers(&field, depth, columns, &of_b).unwrap();
        let product = a.mul(&b).unwrap();
        let terms = (0..depth).map(|k| a.get(i, k).unwrap() * b.get(k, j).unwrap());
        assert_eq!(product.get(i, j).unwrap(), terms.fold(field.zero(), |sum, term| sum + term));

        let kernel = a.left_null_space_vartime().unwrap();
        assert_eq!(kernel.mul(&a), Matrix::zeros(&field, rows - a.rank_vartime().unwrap(), depth));
        let square = a.mul(&a.transpose().unwrap()).unwrap();
        let solution = square.solve(&product);
        assert_eq!(solution.is_ok(), square.rank_vartime() == Ok(rows));
        assert!(solution.iter().all(|solution| square.mul(solution).as_ref() == Ok(&product)));
        [product, kernel].map(|matrix| matrix.to_bytes(ByteOrder::BigEndian).unwrap())
    });
    Ok(())
}
