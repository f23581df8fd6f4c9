//! Factors, roots and irreducible polynomials.

use std::collections::HashSet;

use carryless::{BinaryPolynomial, Error, Polynomial, PolynomialRing, Ring};

use crate::textbook::{all_monic, remainder};
use crate::{KINDS, first_elements, is_affordable, random, ring, rng, vector};

/// Trial division by every lower irreducible polynomial gives the factors in their order.
#[test]
fn every_small_polynomial_factors_as_by_trial_division() {
    for (name, q, highest) in
        [("2^1", 2, 9), ("3^1", 3, 6), ("2^2", 4, 4), ("5^1", 5, 4), ("3^2", 9, 3)]
    {
        let (ring, mut irreducibles) = (ring(name), Vec::<Polynomial>::new());
        for degree in 1..=highest - u32::from(!is_affordable(usize::MAX)) {
            let before = irreducibles.len();
            for f in all_monic(&ring, q, degree) {
                let exponent = |factor: &Polynomial| {
                    (1..).take_while(|&k| remainder(&f, &factor.pow(k).unwrap()).is_zero()).count()
                        as u32
                };
                let lower =
                    irreducibles[..before].iter().map(|factor| (factor.clone(), exponent(factor)));
                let mut expected: Vec<_> = lower.filter(|factor| factor.1 > 0).collect();
                assert_eq!(f.is_irreducible_vartime(), Ok(expected.is_empty()), "{f:?}");
                if expected.is_empty() {
                    expected.push((f.clone(), 1));
                    irreducibles.push(f.clone());
                }
                assert_eq!(f.factor_vartime().unwrap().factors, expected, "{f:?}");
            }
            assert_eq!(ring.least_irreducible_vartime(degree).as_ref(), Ok(&irreducibles[before]));
        }
    }
}

/// The search passes over whole families, and must still find the first.
#[test]
fn the_least_irreducible_polynomial_is_the_first_of_all() {
    for (name, q) in
        [("2^1", 2), ("2^2", 4), ("2^3", 8), ("2^4", 16), ("3^2", 9), ("5^2", 25), ("7^1", 7)]
    {
        let ring = ring(name);
        for degree in (1..=9).filter(|&degree| q < 16 || degree < 8) {
            let first = all_monic(&ring, q, degree).find(|f| f.is_irreducible_vartime().unwrap());
            assert_eq!(ring.least_irreducible_vartime(degree).ok(), first, "{name}");
        }
    }
    // In GCM's field the lowest power of x that has trace 1 is x^121.
    let least = ring("2^128").least_irreducible_vartime(2).unwrap();
    assert_eq!(least.to_string(), format!("y^2 + y + {:#x}", 1u128 << 121));
    for (name, degree) in
        [("2^128", 3), ("2^64", 4), ("2^127-1", 4), ("65519^2", 3), ("65521^2", 2), ("3^40", 3)]
    {
        assert_eq!(
            ring(name).least_irreducible_vartime(degree).unwrap().is_irreducible_vartime(),
            Ok(true)
        );
    }
}

/// Distinct irreducible polynomials of these degrees.
fn irreducibles(ring: &PolynomialRing, degrees: &[u32]) -> Vec<Polynomial> {
    let (mut rng, mut seen) = (rng(1), HashSet::new());
    let mut draw = |&degree: &u32| loop {
        let f = ring.random_irreducible_vartime(degree, &mut rng).unwrap();
        assert_eq!((f.degree(), f.leading_coefficient()), (Some(degree), ring.field().one()));
        if seen.insert(f.to_string()) {
            break f;
        }
    };
    degrees.iter().map(&mut draw).collect()
}

fn product<'a>(ring: &PolynomialRing, factors: impl Iterator<Item = &'a Polynomial>) -> Polynomial {
    factors.fold(ring.one(), |product, factor| product * factor)
}

#[test]
fn each_stage_gives_back_what_went_in() {
    let degrees = [1, 1, 3, 3, 5, 5, 5, 7, 12, 12, 25];
    let exponents = [9, 1, 2, 10, 1, 3, 4, 5, 1, 1, 1];
    for ring in
        KINDS.map(ring).into_iter().filter(|ring| is_affordable(ring.field().word_len() * 2000))
    {
        let (factors, unit) = (irreducibles(&ring, &degrees), random(&ring, 0, &mut rng(2)));
        let powers: Vec<_> =
            factors.iter().zip(exponents).map(|(f, e)| f.pow(e).unwrap()).collect();
        let f = product(&ring, powers.iter()) * &unit;

        let mut expected: Vec<_> = factors.iter().cloned().zip(exponents).collect();
        expected.sort_by_key(|(f, _)| {
            (f.degree(), f.elements().rev().map(|c| c.to_integer()).collect::<Vec<_>>())
        });
        let found = f.factor_vartime().unwrap();
        assert_eq!((&found.unit, &found.factors), (&unit, &expected));

        let with = |test: &dyn Fn(&(Polynomial, u32)) -> bool| {
            product(&ring, expected.iter().filter(|factor| test(factor)).map(|factor| &factor.0))
        };
        let by_exponent = [1, 2, 3, 4, 5, 9, 10].map(|e| (with(&|factor| factor.1 == e), e));
        assert_eq!(f.square_free_factors_vartime().unwrap().factors, by_exponent);
        let by_degree =
            [1, 3, 5, 7, 12, 25].map(|d| (with(&|factor| factor.0.degree() == Some(d)), d));
        assert_eq!(with(&|_| true).distinct_degree_factors_vartime().unwrap(), by_degree);
        let quintics = by_degree[2].0.equal_degree_factors_vartime(5).unwrap();
        assert!(quintics.iter().eq(expected[4..7].iter().map(|factor| &factor.0)));

        let mut roots: Vec<_> =
            expected[..2].iter().map(|(f, e)| (-f.coefficient(0), *e)).collect();
        roots.sort_by_key(|root| root.0.to_integer());
        assert_eq!(f.roots_vartime().unwrap(), roots);

        assert_eq!(f.distinct_degree_factors_vartime(), Err(Error::RepeatedFactor));
        let refusal = Error::FactorOfOtherDegree { expected: 1, found: 3 };
        assert_eq!(with(&|_| true).equal_degree_factors_vartime(1), Err(refusal));
        assert_eq!((&factors[8] * &factors[9]).is_irreducible_vartime(), Ok(false));
    }
}

#[test]
fn polynomials_that_split_have_all_their_roots() {
    for ring in KINDS.map(ring) {
        let elements = first_elements(ring.field(), if is_affordable(usize::MAX) { 70 } else { 9 });
        let f = ring.polynomial_from_roots(&vector(ring.field(), &elements)).unwrap();
        assert!(
            f.roots_vartime().unwrap().into_iter().eq(elements.into_iter().map(|root| (root, 1)))
        );
    }
    let ring = ring("2^8");
    let f = ring.monomial(256).unwrap() + ring.variable();
    assert!(
        f.roots_vartime()
            .unwrap()
            .into_iter()
            .map(|root| root.0)
            .eq(first_elements(ring.field(), 256))
    );
}

/// x^(2^k) + x is the product of the irreducible polynomials whose degrees divide k, and the exponent of a power of a
/// linear one can be far above p.
#[test]
fn many_factors_and_high_powers() {
    let f = BinaryPolynomial::from_exponents(&[1 << 10, 1]).unwrap();
    let degrees: Vec<_> = f
        .factor_vartime()
        .unwrap()
        .factors
        .iter()
        .map(|factor| factor.0.degree().unwrap())
        .collect();
    assert_eq!(degrees, [vec![1; 2], vec![2], vec![5; 6], vec![10; 99]].concat());
    for ring in ["2^1", "3^1", "3^2", "65537^1"].map(ring) {
        let linear = ring.variable() + ring.polynomial([ring.field().x()]).unwrap();
        assert_eq!(linear.pow(1000).unwrap().factor_vartime().unwrap().factors, [(linear, 1000)]);
    }
}

#[test]
fn zero_and_constants() {
    for ring in KINDS.map(ring) {
        let (zero, constant) = (ring.zero(), -ring.one());
        assert_eq!(zero.factor_vartime().err(), Some(Error::ZeroPolynomial));
        assert_eq!(zero.roots_vartime(), Err(Error::ZeroPolynomial));
        let found = constant.factor_vartime().unwrap();
        assert_eq!(
            (&found.unit, found.factors.len(), found.to_string()),
            (&constant, 0, constant.to_string())
        );
        assert_eq!(
            (constant.roots_vartime(), constant.equal_degree_factors_vartime(0)),
            (Ok(vec![]), Ok(vec![]))
        );
        assert_eq!([zero, constant].map(|f| f.is_irreducible_vartime()), [Ok(false); 2]);
        assert_eq!(ring.least_irreducible_vartime(0), Err(Error::ConstantModulus));
    }
}
