//! Products of polynomials against sums of products of elements, and division, gcds, interpolation and factors against
//! products.

use carryless::{AnyField, ByteOrder, Polynomial, PolynomialRing, Ring, Vector};
use carryless_fuzz::{Result, Unstructured};

use crate::{agreed, digits, size};

/// Each method, as p and m, with a length past its last cut-off.
const FIELDS: [(u64, u32, u32); 16] = [
    (2, 1, 140_000),
    (2, 3, 9000),
    (2, 8, 5000),
    (2, 16, 2500),
    (2, 31, 700),
    (2, 63, 400),
    (2, 64, 300),
    (2, 128, 300),
    (2, 163, 200),
    (3, 1, 2000),
    (65537, 1, 1200),
    ((1 << 31) - 1, 1, 1200),
    ((1 << 60) - 93, 1, 1200),
    (u64::MAX - 58, 1, 1200),
    (3, 4, 400),
    (65521, 2, 400),
];

/// Factoring takes quadratic time, so it is tried only on short polynomials.
const MOST_FACTORED: usize = 40;

pub fn check(input: &mut Unstructured) -> Result<()> {
    let &(p, m, longest) = input.choose(&FIELDS)?;
    let (largest, field) =
        (p.checked_pow(m).map_or(u64::MAX, |q| q - 1), AnyField::new(p, m).unwrap());
    let mut operand = || digits(size(20, longest, input)? as usize, largest, input);
    let integers = [operand()?, operand()?, operand()?];
    let k = input.choose_index(integers[0].len() + integers[1].len())?;
    agreed(|backend| {
        let ring = PolynomialRing::new(field.clone().with_backend(backend));
        let [a, b, c] =
            integers.each_ref().map(|integers| ring.polynomial_from_integers(integers).unwrap());
        let product = &a * &b;
        let terms = (0..=k).map(|i| a.coefficient(i) * b.coefficient(k - i));
        assert_eq!(product.coefficient(k), terms.fold(ring.field().zero(), |sum, term| sum + term));

        let [gcd, u, v] = product.extended_gcd_vartime(&c).unwrap();
        assert!(u * &product + v * &c == gcd);
        if !c.is_zero() {
            let (quotient, remainder) = product.div_rem(&c).unwrap();
            assert!(remainder.degree() < c.degree() && quotient * &c + &remainder == product);
            assert!((&c % &gcd).unwrap().is_zero() && (&product % &gcd).unwrap().is_zero());
            assert!(a.pow_mod(3, &c) == &a * a.square().unwrap() % &c);
        }
        interpolate(&a);
        if integers.iter().all(|integers| integers.len() <= MOST_FACTORED) {
            factor(&(&product * &b));
        }
        [product, gcd].map(|f| f.to_bytes(ByteOrder::BigEndian))
    });
    Ok(())
}

fn interpolate(f: &Polynomial) {
    let points: std::result::Result<Vec<_>, _> =
        (0..f.elements().len()).map(|i| f.field().element(i as u128)).collect();
    if let Ok(points) = points.and_then(|points| Vector::from_elements(f.field(), points)) {
        assert!(
            f.ring().interpolate(&points, &f.evaluate_many(&points).unwrap()).as_ref() == Ok(f)
        );
    }
}

fn factor(f: &Polynomial) {
    let Ok(found) = f.factor_vartime() else { return assert!(f.is_zero()) };
    assert!(found.factors.iter().all(|(factor, _)| factor.is_irreducible_vartime() == Ok(true)));
    let powers = found.factors.iter().map(|(factor, exponent)| factor.pow(exponent).unwrap());
    assert_eq!(&powers.fold(found.unit.clone(), |product, power| product * power), f);
    let (linear, roots) = (
        found.factors.iter().filter(|factor| factor.0.degree() == Some(1)),
        f.roots_vartime().unwrap(),
    );
    assert_eq!(linear.clone().count(), roots.len());
    assert!(
        linear.into_iter().all(|(factor, count)| roots.contains(&(-factor.coefficient(0), *count)))
    );
}
