//! Random moduli that reach every kernel and lie on both sides of every cut-off.

use carryless::rand_core::Rng;
use carryless::{BinaryField, BinaryPolynomial, IrreducibleSearch};
use num_bigint::BigUint;

use crate::reference::{bit, polynomial, random_bits, rng};

/// Every size that stays in registers, every base case, and Karatsuba with even and odd splits.
const WORD_COUNTS: [u32; 25] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 24, 27, 33, 41, 45];

/// Moduli that are mostly reducible, at degrees 64k − 63, 64k − 1, 64k and one between.
pub fn for_rings() -> Vec<BigUint> {
    let rng = &mut rng(1);
    let mut moduli = Vec::new();
    for words in WORD_COUNTS {
        for spare_bits in [0, 1, 2 + rng.next_u32() % 60, 63] {
            let m = 64 * words - spare_bits;
            let mut tails = vec![
                BigUint::ZERO,
                random_bits(64 - spare_bits, rng),
                random_bits(m.min(128 - spare_bits), rng),
                random_bits(m.min(300), rng),
                random_bits(m, rng),
                bit(m) - 1u8,
                bit(m - 1) | bit(0),
            ];
            // A middle term in each of the words that have a kernel of their own, and far above.
            for word in (1..words).filter(|&word| word < 6 || word + 6 > words) {
                tails.push(bit(64 * word + rng.next_u32() % 64 - spare_bits) | bit(0));
            }
            moduli.extend(tails.into_iter().map(|tail| tail | bit(m)));
        }
    }
    moduli
}

/// Sparse, long-tailed and dense fields, on every back end.
pub fn fields() -> Vec<BinaryField> {
    let rng = &mut rng(2);
    let mut moduli = Vec::new();
    for m in [
        1, 2, 7, 63, 64, 65, 127, 128, 129, 191, 192, 193, 256, 319, 448, 512, 575, 576, 577, 640,
        705,
    ] {
        let sparse = BinaryPolynomial::default_modulus(m).unwrap();
        // The reversal of an irreducible polynomial is irreducible.
        let reversed: Vec<_> = sparse.exponents().map(|k| m - k).collect();
        moduli.push(BinaryPolynomial::from_exponents(&reversed).unwrap());
        moduli.push(sparse);
        moduli.push(IrreducibleSearch::new(m).random(rng).unwrap());
    }
    moduli.push(polynomial(&2u8.into()));
    moduli.extend(["239,158,0", "1279,216,0", "1344,15,6,1,0"].map(|text| text.parse().unwrap()));
    moduli
        .iter()
        .flat_map(|modulus| on_every_backend(&BinaryField::with_modulus(modulus).unwrap()))
        .collect()
}

pub fn on_every_backend(field: &BinaryField) -> Vec<BinaryField> {
    crate::backends::backends().map(|backend| field.clone().with_backend(backend)).collect()
}
