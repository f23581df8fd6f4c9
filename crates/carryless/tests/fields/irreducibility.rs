//! The irreducibility test, the searches and the table of default moduli.

use std::collections::HashSet;
use std::ops::ControlFlow;

use carryless::{Backend, BinaryField, BinaryPolynomial, BinaryRing, Error, IrreducibleSearch};
use num_bigint::BigUint;

use crate::reference::{polynomial, product, rng, smallest_factors};

#[test]
fn every_small_polynomial_matches_trial_division() {
    for f in 2..1 << 12 {
        let found = polynomial(&BigUint::from(f)).smallest_factor().unwrap();
        let expected = smallest_factors(f);
        assert_eq!(
            found.map(|factor| factor.degree()),
            expected.first().map(|d| d.ilog2()),
            "{f:#x}"
        );
        if expected.len() == 1 || expected.first().is_some_and(|&d| d < 4) {
            assert_eq!(found.unwrap().coefficients(), Some(expected[0].into()), "{f:#x}");
        }
    }
}

#[test]
fn a_product_names_its_smallest_factor() {
    let rng = &mut rng(12);
    let cases: [&[u32]; 9] = [
        &[16, 300],
        &[17, 17],
        &[64, 65],
        &[127, 128],
        &[128, 129],
        &[100, 100, 100],
        // Each degree divides the sum, so x^(2^m) = x although the product is reducible.
        &[60, 120, 180],
        &[33, 34, 700],
        &[400, 401],
    ];
    for degrees in cases {
        let factors: Vec<_> =
            degrees.iter().map(|&d| IrreducibleSearch::new(d).random(rng).unwrap()).collect();
        let integer =
            |f: &BinaryPolynomial| f.exponents().map(crate::reference::bit).sum::<BigUint>();
        let f = factors.iter().fold(BigUint::from(1u8), |f, factor| product(&f, &integer(factor)));
        let named = u128::try_from(integer(&factors[0])).ok().filter(|_| degrees[0] < degrees[1]);
        for backend in Backend::available().take(4) {
            let ring = BinaryRing::with_modulus(&polynomial(&f)).unwrap().with_backend(backend);
            let Err(Error::Reducible(factor)) = ring.into_field() else { panic!("{degrees:?}") };
            assert_eq!((factor.degree(), factor.coefficients()), (degrees[0], named), "{backend}");
        }
    }
    let square: BinaryPolynomial = "x^254 + x^2 + 1".parse().unwrap();
    assert_eq!(square.smallest_factor().unwrap().unwrap().to_string(), "the factor x^127 + x + 1");
}

#[test]
fn the_table_is_the_published_one() {
    let Some(published) = crate::shared::read("low-weight-irreducibles.txt") else { return };
    assert_eq!(published.lines().count(), 9_999);
    for (m, line) in (2..).zip(published.lines()) {
        let exponents: Vec<u32> = line.split(',').map(|k| k.trim().parse().unwrap()).collect();
        assert_eq!(
            BinaryPolynomial::default_modulus(m).unwrap().exponents().collect::<Vec<_>>(),
            exponents
        );
    }
}

#[test]
fn the_table_is_what_the_search_finds() {
    for m in (1..=330).chain([409, 571, 1024, 1279]) {
        assert_eq!(IrreducibleSearch::new(m).lowest_weight(), BinaryPolynomial::default_modulus(m));
    }
}

#[test]
fn default_moduli_are_those_of_the_standards() {
    let standards = [
        "0x3",
        "0x11b",
        "128,7,2,1,0",
        "163,7,6,3,0",
        "233,74,0",
        "283,12,7,5,0",
        "409,87,0",
        "571,10,5,2,0",
    ];
    for modulus in standards.map(|text| text.parse::<BinaryPolynomial>().unwrap()) {
        assert_eq!(BinaryField::new(modulus.degree().unwrap()).unwrap().modulus(), modulus);
    }
    assert_eq!(
        BinaryField::new(10_000).unwrap().modulus().to_string(),
        "x^10000 + x^19 + x^13 + x^9 + 1"
    );
}

#[test]
fn a_random_search_reaches_every_irreducible_polynomial_and_no_other() {
    let rng = &mut rng(13);
    let draws =
        (0..200).map(|_| IrreducibleSearch::new(6).random(rng).unwrap().as_words()[0] as u32);
    let expected = (64..128).filter(|&f| smallest_factors(f).is_empty());
    assert_eq!(draws.collect::<HashSet<_>>(), expected.collect());
}

#[test]
fn long_work_can_be_stopped() {
    let stop_soon = |progress: carryless::Progress| {
        if progress.done < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let search = IrreducibleSearch::new(2048).with_monitor(&stop_soon);
    assert_eq!(search.lowest_weight(), Err(Error::Interrupted));
    let ring = BinaryRing::with_modulus(&"4423,271,0".parse().unwrap()).unwrap();
    assert_eq!(ring.into_field_monitored(&stop_soon), Err(Error::Interrupted));
    assert_eq!(IrreducibleSearch::new(0).lowest_weight(), Err(Error::ConstantModulus));
    assert_eq!(
        IrreducibleSearch::new(131_073).random(&mut rng(0)),
        Err(Error::DegreeTooLarge { degree: 131_073, limit: 131_072 })
    );
}
