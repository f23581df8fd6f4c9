//! Refusals, interruption and the forms in which coefficients come and go.

use std::mem::replace;
use std::ops::ControlFlow;
use std::sync::Mutex;

use carryless::{
    BinaryField, BinaryPolynomial, ByteOrder, Error, Fixed, MAX_DEGREE, OddField, PolynomialRing,
    Ring, Slices, interruptible,
};

use crate::{FIELDS, random, ring, rng};

#[test]
fn coefficients_come_back_in_every_form() {
    for ring in FIELDS.map(ring) {
        let f = random(&ring, if ring.field().word_len() > 1 { 70 } else { 4200 }, &mut rng(1));
        let mut items = vec![0; (f.elements().len() + 3) * Slices::new(ring.field()).item_bytes()];
        f.write_items(&mut items).unwrap();
        let bytes: Vec<_> = f.elements().flat_map(|c| c.to_bytes(ByteOrder::BigEndian)).collect();
        assert_eq!(f.to_bytes(ByteOrder::BigEndian), bytes);
        for back in [
            ring.polynomial_from_items(&items),
            ring.polynomial_from_bytes(&bytes, ByteOrder::BigEndian),
            ring.polynomial_from_words(f.to_vector().as_words()),
            ring.polynomial(f.elements().filter(|_| true)),
        ] {
            assert!(back.unwrap() == f, "{ring:?}");
        }
    }
    let (ring, refusal) =
        (ring("251^1"), Err(Error::OutOfRange { characteristic: 251, degree: 1 }));
    assert_eq!(
        [ring.polynomial_from_items(&[1, 251]), ring.polynomial_from_integers(&[251])],
        [refusal.clone(), refusal]
    );
}

#[test]
fn a_field_with_fixed_storage_has_polynomials_too() {
    static AES: BinaryField<Fixed<1>> = BinaryField::from_exponents(&[8, 4, 3, 1, 0]);
    let f = PolynomialRing::new(AES).polynomial_from_integers(&[0x57, 1]).unwrap();
    assert_eq!(f.scale(&AES.element(0x83).unwrap()).unwrap().to_string(), "0x83*y + 0xc1");
    assert_eq!(f.in_ring(&ring("2^9")), Err(Error::DifferentRings));
}

#[test]
fn a_polynomial_crosses_threads_and_unwinding() {
    let f = BinaryPolynomial::from_exponents(&[3, 1, 0]).unwrap();
    let on_another_thread = || std::thread::scope(|scope| scope.spawn(|| &f * &f).join().unwrap());
    assert_eq!(std::panic::catch_unwind(on_another_thread).unwrap().to_string(), "x^6 + x^2 + 1");
}

#[test]
fn what_is_too_large_is_refused_at_once() {
    for ring in ["2^1", "2^8", "2^255-19"].map(ring) {
        let limit = ring.max_degree();
        let refusal = |degree| Err(Error::PolynomialTooLarge { degree, limit });
        let (over, f) = (u64::from(limit) + 1, ring.monomial(1 << 16).unwrap() + ring.one());
        assert_eq!(
            [ring.monomial(over), ring.variable().pow(over)],
            [refusal(over), refusal(over)]
        );
        assert_eq!([f.pow(1u128 << 100), f.compose(&f)], [refusal(u64::MAX), refusal(1 << 32)]);
        assert_eq!(
            (ring.one().pow(1u128 << 100), f.pow(-1)),
            (Ok(ring.one()), Err(Error::NegativeExponent))
        );
        assert_eq!(
            [&f / ring.zero(), f.pow_mod(2, &(&f - &f))],
            [Err(Error::DivisionByZero), Err(Error::DivisionByZero)]
        );
        assert_eq!(f.checked_mul(&crate::ring("3^1").one()), Err(Error::DifferentRings));
    }
}

#[test]
fn the_limit_on_a_modulus_is_checked_where_a_field_is_built() {
    let long = BinaryPolynomial::from_exponents(&[MAX_DEGREE + 1, 0]).unwrap();
    let refusal = Error::DegreeTooLarge { degree: (MAX_DEGREE + 1).into(), limit: MAX_DEGREE };
    assert_eq!(BinaryField::with_modulus(&long), Err(refusal));
    assert_eq!(long.smallest_factor().unwrap().unwrap().to_string(), "the factor x + 1");
    let ring = PolynomialRing::new(OddField::new(3, 1).unwrap());
    let refusal = Error::DegreeTooLarge { degree: 1025, limit: 1024 };
    assert_eq!(OddField::with_modulus(&ring.monomial(1025).unwrap()), Err(refusal));
    let ring = PolynomialRing::new(OddField::new(3, 2).unwrap());
    assert_eq!(OddField::with_modulus(&ring.variable()), Err(Error::NotOverPrimeField));
}

#[test]
fn long_work_reports_and_stops() {
    let (f, latest) = (random(&ring("2^1"), 2000, &mut rng(2)), Mutex::new(0));
    let monitor = |progress: carryless::Progress| {
        assert!(progress.done >= replace(&mut *latest.lock().unwrap(), progress.done));
        assert!(Some(progress.done) <= progress.total);
        ControlFlow::Continue(())
    };
    assert!(f.factor_monitored_vartime(&monitor).is_ok() && latest.into_inner().unwrap() > 1000);
    assert_eq!(
        f.factor_monitored_vartime(&|_| ControlFlow::Break(())).err(),
        Some(Error::Interrupted)
    );
    assert_eq!(f.roots_monitored_vartime(&|_| ControlFlow::Break(())), Err(Error::Interrupted));

    let [a, b] = [3, 4].map(|seed| random(f.ring(), 1 << 20, &mut rng(seed)));
    assert_eq!(interruptible(|| true, || &a * &b).err(), Some(Error::Interrupted));
    assert_eq!(interruptible(|| true, || a.gcd_vartime(&b)).err(), Some(Error::Interrupted));
}
