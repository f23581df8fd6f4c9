//! The least polynomials of sequences, matrices and elements.

use carryless::{AnyField, Error, Field, Matrix, Polynomial, Ring};

use crate::textbook::all_monic;
use crate::{KINDS, is_affordable, random, ring, rng, vector};

/// Every sequence of up to 7 bits, against a search through all the polynomials.
#[test]
fn no_recurrence_is_shorter() {
    let ring = ring("2^1");
    for (count, bits) in (0..=7).flat_map(|count| (0..1u32 << count).map(move |bits| (count, bits)))
    {
        let terms: Vec<_> =
            (0..count).map(|k| ring.field().element((bits >> k & 1).into()).unwrap()).collect();
        let fits = |c: &Polynomial| {
            let mut windows = terms.windows(c.elements().len());
            windows
                .all(|window| c.to_vector().dot(&vector(ring.field(), window)).unwrap().is_zero())
        };
        let least = (0..=count).flat_map(|degree| all_monic(&ring, 2, degree)).find(fits).unwrap();
        let found = ring.berlekamp_massey_vartime(&vector(ring.field(), &terms)).unwrap();
        assert!(fits(&found) && found.degree() == least.degree(), "{count} bits of {bits:b}");
    }
}

/// The sequence that starts 0, …, 0, 1 has no shorter recurrence than the one that makes it.
#[test]
fn a_long_recurrence_is_found_from_twice_its_length() {
    for ring in KINDS.map(ring) {
        let n = if is_affordable(usize::MAX) { 150 } else { 40 };
        let c = random(&ring, n as u32, &mut rng(1)).monic();
        let mut terms = [vec![ring.field().zero(); n - 1], vec![ring.field().one()]].concat();
        while terms.len() < 2 * n {
            let products = terms[terms.len() - n..].iter().zip(c.elements()).map(|(s, c)| s * c);
            terms.push(products.fold(ring.field().zero(), |sum, product| sum - product));
        }
        assert_eq!(ring.berlekamp_massey_vartime(&vector(ring.field(), &terms)).unwrap(), c);
    }
}

/// A random conjugate of the matrix that has the companions of these monic polynomials down its diagonal.
fn with_blocks<'f>(field: &'f AnyField, blocks: &[Polynomial]) -> Matrix<'f, AnyField> {
    let size = blocks.iter().map(|block| block.degree().unwrap() as usize).sum();
    let (mut matrix, mut start, mut rng) = (Matrix::zeros(field, size, size).unwrap(), 0, rng(2));
    for block in blocks {
        let last = start + block.degree().unwrap() as usize - 1;
        (start..last).for_each(|k| matrix.set(k, k + 1, &field.one()).unwrap());
        (start..=last).for_each(|k| matrix.set(last, k, &-block.coefficient(k - start)).unwrap());
        start = last + 1;
    }
    loop {
        let change = Matrix::random(field, size, size, &mut rng).unwrap();
        if let Ok(inverse) = change.invert() {
            return inverse.mul(&matrix).unwrap().mul(&change).unwrap();
        }
    }
}

#[test]
fn the_polynomials_of_a_matrix_are_those_of_its_blocks() {
    let mut rng = rng(3);
    for ring in KINDS.map(ring) {
        let [a, b, c] = [2, 3, 9].map(|degree| random(&ring, degree, &mut rng).monic());
        let chains = [
            vec![],
            vec![&c * &b],
            vec![ring.variable(); 4],
            vec![a.clone(), &a * &b, &a * &a * &b * &c],
        ];
        for blocks in chains {
            let (matrix, last) = (with_blocks(ring.field(), &blocks), blocks.last().cloned());
            let product = blocks.iter().fold(ring.one(), |product, block| product * block);
            assert_eq!(ring.characteristic_polynomial_vartime(&matrix).unwrap(), product);
            assert_eq!(
                ring.minimal_polynomial_vartime(&matrix).unwrap(),
                last.unwrap_or(ring.one())
            );

            let size = matrix.shape()[0];
            let terms =
                c.elements().zip(0..).map(|(c, k)| matrix.pow(k).unwrap().scale(&c).unwrap());
            let zero = Matrix::zeros(ring.field(), size, size).unwrap();
            assert_eq!(
                c.evaluate_at_matrix(&matrix).unwrap(),
                terms.fold(zero, |sum, term| sum.add(&term).unwrap())
            );
        }
        let (wide, refusal) =
            (Matrix::zeros(ring.field(), 2, 3).unwrap(), Error::NotSquare { rows: 2, columns: 3 });
        assert_eq!(
            (ring.minimal_polynomial_vartime(&wide), a.evaluate_at_matrix(&wide)),
            (Err(refusal), Err(refusal))
        );
    }
}

#[test]
fn the_polynomials_of_an_element_have_its_conjugates_as_roots() {
    for ring in ["2^1", "2^12", "2^163", "7^1", "3^6", "2^127-1"].map(ring) {
        let (field, a) = (ring.field(), ring.field().random(&mut rng(4)));
        let in_subfield = &a * AnyField::frobenius(&a, i64::from(field.degree() / 2));
        for a in [field.zero(), field.one(), in_subfield, a] {
            let mut conjugates: Vec<_> =
                (0..field.degree()).map(|k| AnyField::frobenius(&a, k.into())).collect();
            let integers =
                |f: &Polynomial| f.elements().map(|c| c.to_integer()).collect::<Vec<_>>();
            let with_roots =
                |roots: &[_]| integers(&ring.polynomial_from_roots(&vector(field, roots)).unwrap());
            assert_eq!(integers(&a.characteristic_polynomial_vartime()), with_roots(&conjugates));
            conjugates.truncate(conjugates[1..].iter().take_while(|&c| *c != a).count() + 1);
            assert_eq!(integers(&a.minimal_polynomial_vartime()), with_roots(&conjugates));
        }
    }
}
