//! Primitive polynomials, and those of Conway.

use carryless::{
    AnyField, BigUint, BinaryPolynomial, Embedding, Error, Field, IrreducibleSearch, Modulus,
    Polynomial, PolynomialRing, Ring,
};

use crate::{field, integer, rng, with_modulus};

/// Whether the powers of the variable go through every residue but 0.
fn has_longest_period(f: &Polynomial) -> bool {
    let (ring, units) = (f.ring(), f.field().order().pow(f.degree().unwrap()) - 1u8);
    let step = |power: &Polynomial| (power * &ring.variable() % f).ok();
    let mut powers =
        std::iter::successors(step(&ring.one()), step).take(units.clone().try_into().unwrap());
    powers.position(|power| power == ring.one()).map(|index| BigUint::from(index + 1))
        == Some(units)
}

#[test]
fn the_test_and_the_searches_agree_with_counting() {
    for (name, most) in [("2^1", 6), ("3^1", 4), ("2^2", 3), ("5^1", 2), ("3^2", 2), ("13^1", 1)] {
        let ring = PolynomialRing::new(field(name));
        for degree in 1..=most {
            let first = u32::try_from(ring.field().order().pow(degree)).unwrap();
            let monic = (first..2 * first)
                .map(|form| ring.polynomial_from_integer_form(&form.into()).unwrap());
            let primitive: Vec<_> = monic
                .filter(|f| {
                    assert_eq!(
                        f.is_primitive_vartime(),
                        Ok(has_longest_period(f)),
                        "{f} over {name}"
                    );
                    assert_eq!((-f).is_primitive_vartime(), f.is_primitive_vartime());
                    f.is_primitive_vartime() == Ok(true)
                })
                .collect();
            assert_eq!(ring.least_primitive_vartime(degree).as_ref(), Ok(&primitive[0]), "{name}");
            assert!(
                primitive.contains(&ring.random_primitive_vartime(degree, &mut rng(5)).unwrap())
            );
        }
        assert_eq!(ring.least_primitive_vartime(0), Err(Error::ConstantModulus));
        assert_eq!([ring.zero(), ring.one()].map(|f| f.is_primitive_vartime()), [Ok(false); 2]);
    }
}

/// The binary ones are those of the tables of primitive trinomials and pentanomials, checked with PARI's `fforder`.
#[test]
fn the_sparsest_primitive_modulus_makes_x_a_generator() {
    for (degree, expected) in [
        (1, "x + 1"),
        (8, "x^8 + x^4 + x^3 + x^2 + 1"),
        (32, "x^32 + x^7 + x^6 + x^2 + 1"),
        (521, "x^521 + x^32 + 1"),
    ] {
        assert_eq!(
            IrreducibleSearch::any(&2u8.into(), degree).primitive().unwrap().to_string(),
            expected
        );
    }
    for (p, degree) in [("2", 2), ("3", 1), ("3", 10), ("65537", 4), ("2^89-1", 1), ("2^89-1", 2)] {
        let p = integer(p);
        let search = IrreducibleSearch::any(&p, degree);
        for modulus in [search.primitive(), search.random_primitive(&mut rng(6))] {
            let field = AnyField::with_modulus(&modulus.unwrap()).unwrap();
            assert_eq!(field.x().multiplicative_order_vartime(), Ok(p.pow(degree) - 1u8));
        }
    }
    assert_eq!(
        IrreducibleSearch::any(&2u8.into(), 1277).primitive(),
        Err(Error::Unfactored { bits: 1277 })
    );
    assert_eq!("x^1277 + 1".parse::<BinaryPolynomial>().unwrap().is_primitive_vartime(), Ok(false));
}

/// The Python tests do the same for the whole table.
#[test]
fn conway_polynomials_are_primitive_and_compatible() {
    for (p, m) in [(2u32, 12), (2, 60), (2, 409), (3, 12), (7, 6), (251, 4), (65521, 4)] {
        let field = with_modulus(&format!("{p}^{m}"), "conway");
        assert_eq!(field.x().is_primitive_vartime(), Ok(true), "{field}");
        for k in (1..=m).filter(|k| m % k == 0) {
            let map = Embedding::new(with_modulus(&format!("{p}^{k}"), " Conway"), field.clone())
                .unwrap();
            let norm = field.x().pow((field.order() - 1u8) / (map.source().order() - 1u8));
            assert_eq!(map.image(&map.source().x()), norm, "{field}: {k}");
        }
    }
    assert_eq!(Modulus::conway(&7u8.into(), 3).unwrap().to_string(), "x^3 - x^2 - 3");
    for (p, degree) in [(2u32, 93), (2, 410), (2, u32::MAX), (1_000_003, 2)] {
        assert_eq!(Modulus::conway(&p.into(), degree), Err(Error::NoConwayPolynomial { degree }));
    }
    assert!(
        Modulus::conway(&0u8.into(), 2).is_err()
            && Modulus::parse(&2u8.into(), "conway", None).is_err()
    );
}
