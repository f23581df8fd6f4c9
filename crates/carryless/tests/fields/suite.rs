//! The laws that every field obeys, whatever its characteristic.

use carryless::rand_core::Rng;
use carryless::{Element, Error, PowerTable, Ring, Vector};
use num_bigint::BigUint;

use crate::reference::{bit, exponent, random_bits, rng};

pub fn check_field_laws(field: &impl Ring, case: &str, rng: &mut impl Rng) {
    let (zero, one) = (field.zero(), field.one());
    for a in [field.random(rng), field.x(), one.clone(), zero.clone()] {
        let (b, c) = (field.random(rng), field.random(rng));
        assert_eq!(&a * &b, &b * &a, "{case}");
        assert_eq!((&a * &b) * &c, &a * (&b * &c), "{case}");
        assert_eq!(&a * (&b + &c), &a * &b + &a * &c, "{case}");
        assert_eq!((&a * &one, &a * &zero), (a.clone(), zero.clone()), "{case}");
        assert_eq!((&a - &b + &b, -&a + &a), (a.clone(), zero.clone()), "{case}");
        assert_eq!(a.square_times(2), &a * &a * a.square(), "{case}");
        let quotient = (&b / &a).map(|quotient| quotient * &a);
        assert_eq!(
            quotient,
            if a.is_zero() { Err(Error::DivisionByZero) } else { Ok(b) },
            "{case}"
        );
    }
}

pub fn plain_power<'r, R: Ring>(a: &Element<'r, R>, e: &BigUint) -> Element<'r, R> {
    (0..e.bits()).rev().fold(a.ring().one(), |r, i| if e.bit(i) { &r * &r * a } else { &r * &r })
}

/// Around the order of the group, and with long runs of zeros and of ones.
fn exponents(order: BigUint) -> Vec<BigUint> {
    let m = order.bits() as u32;
    let rng = &mut rng(m.into());
    let mut all = [0u8, 1, 2, 255].map(BigUint::from).to_vec();
    all.extend([&order - 1u8, order.clone(), &order + 1u8, &order * 3u8, &order * &order]);
    all.extend([(&order + 1u8).pow(3), ((&order + 1u8) << (2 * m)) - 1u8]);
    all.extend([
        bit(2 * m) - 1u8,
        bit(3 * m) - 2u8,
        bit(100) | bit(33) | bit(32),
        bit(64) | bit(0),
    ]);
    all.extend([m / 2, m, m + 1, 2 * m + 70].map(|bits| random_bits(bits, rng)));
    all
}

pub fn order(ring: &impl Ring) -> BigUint {
    ring.characteristic().pow(ring.degree())
}

/// Every way to take a power, against plain square-and-multiply.
pub fn check_every_method<R: Ring>(a: &Element<R>, b: &Element<R>) {
    let (one, size, order) = (a.ring().one(), a.as_words().len(), order(a.ring()) - 1u8);
    let m = order.bits() as u32;
    let mut tables = vec![PowerTable::new(a, m), PowerTable::new(a, 0), PowerTable::new(a, 3 * m)];
    tables
        .extend([2, 3, 5, 40].map(|n| PowerTable::in_memory(a, m + 7, vec![0; n * size]).unwrap()));
    tables.push(PowerTable::with_memory(a, m, 600 * size));
    let other = BigUint::from(0x1234_5678_9abc_def1_2345u128);
    let other_power = plain_power(b, &other);
    for e in exponents(order) {
        let power = plain_power(a, &e);
        let inverse_power =
            if e.bits() == 0 { Ok(one.clone()) } else { a.invert().and(power.invert()) };
        for (e, expected) in [(exponent(&e), Ok(power)), (-exponent(&e), inverse_power)] {
            assert_eq!(a.pow(&e), expected);
            assert_eq!(a.pow_vartime(&e), expected);
            for table in &tables {
                assert_eq!(table.pow(&e), expected, "{table:?}");
                assert_eq!(table.pow_vartime(&e), expected, "{table:?}");
            }
            let product = expected.map(|power| power * &other_power);
            assert_eq!(a.pow_product(&e, b, exponent(&other)), product);
            assert_eq!(b.pow_product_vartime(exponent(&other), a, &e), product);
        }
    }
}

/// Slice operations, against one element at a time.
pub fn check_every_operation<R: Ring>(field: &R, length: usize) {
    let rng = &mut rng(length as u64);
    let mut random = || -> Vec<_> {
        std::iter::repeat_with(|| field.random(rng)).filter(|a| !a.is_zero()).take(length).collect()
    };
    let (a, b, scalar) = (random(), random(), field.x() + field.one());
    let (u, v) =
        (Vector::from_elements(field, &a).unwrap(), Vector::from_elements(field, &b).unwrap());
    let case = format!("{length} elements of {field}");

    macro_rules! check {
        (|$vector:ident| $operation:expr, |$a:ident, $b:pat_param| $expected:expr) => {
            let mut $vector = u.clone();
            $operation;
            let expected = a.iter().zip(&b).map(|($a, $b)| -> Element<R> { $expected });
            assert!($vector.iter().eq(expected), "{} on {case}", stringify!($operation));
        };
    }
    check!(|w| w.add_each(&v).unwrap(), |a, b| a + b);
    check!(|w| w.sub_each(&v).unwrap(), |a, b| a - b);
    check!(|w| w.mul_each(&v).unwrap(), |a, b| a * b);
    check!(|w| w.scale(&scalar).unwrap(), |a, _| a * &scalar);
    check!(|w| w.square_each(), |a, _| a * a);
    check!(|w| w.invert_each().unwrap(), |a, _| a.invert().unwrap());
    check!(|w| w.pow_each(-77i8).unwrap(), |a, _| a.pow_vartime(-77).unwrap());
    check!(|w| w.pow_each(0u8).unwrap(), |_a, _| field.one());
    assert_eq!(u.sum(), a.iter().fold(field.zero(), |sum, a| sum + a), "{case}");
    assert_eq!(u.product(), a.iter().fold(field.one(), |product, a| product * a), "{case}");
    assert_eq!(
        u.dot(&v),
        Ok(a.iter().zip(&b).fold(field.zero(), |sum, (a, b)| sum + a * b)),
        "{case}"
    );
}
