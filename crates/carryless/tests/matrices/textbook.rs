//! Linear algebra on single elements, which shares nothing with the library's matrices.

use carryless::{AnyField, Element, Matrix, Ring};

pub type Rows<'f> = Vec<Vec<Element<'f, AnyField>>>;

pub fn rows<'f>(matrix: &Matrix<'f, AnyField>) -> Rows<'f> {
    let [rows, columns] = matrix.shape();
    (0..rows).map(|i| (0..columns).map(|j| matrix.get(i, j).unwrap()).collect()).collect()
}

pub fn entry_of_product<'f>(
    a: &Matrix<'f, AnyField>,
    b: &Matrix<'f, AnyField>,
    [i, j]: [usize; 2],
) -> Element<'f, AnyField> {
    (0..b.shape()[0])
        .fold(a.ring().zero(), |sum, k| sum + a.get(i, k).unwrap() * b.get(k, j).unwrap())
}

/// Gauss and Jordan's method in the first `limit` columns. Gives the pivots, and the determinant of a square matrix.
pub fn reduce<'f>(
    field: &'f AnyField,
    rows: &mut Rows<'f>,
    limit: usize,
) -> (Vec<usize>, Element<'f, AnyField>) {
    let (mut pivots, mut determinant) = (Vec::new(), field.one());
    for column in 0..limit {
        let top = pivots.len();
        let Some(found) = (top..rows.len()).find(|&i| !rows[i][column].is_zero()) else {
            determinant = field.zero();
            continue;
        };
        rows.swap(top, found);
        determinant *= if found == top { rows[top][column].clone() } else { -&rows[top][column] };
        let inverse = rows[top][column].invert().unwrap();
        let pivot_row: Vec<_> = rows[top].iter().map(|entry| entry * &inverse).collect();
        for row in rows.iter_mut() {
            let factor = row[column].clone();
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= above * &factor);
        }
        rows[top] = pivot_row;
        pivots.push(column);
    }
    (pivots, determinant)
}
