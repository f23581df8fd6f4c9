//! Division, gcds and arithmetic modulo a polynomial.

use carryless::rand_core::Rng;
use carryless::{Error, Field, Polynomial, PolynomialRing, Ring};

use crate::{FIELDS, KINDS, is_affordable, on_every_backend, random, ring, rng, textbook};

/// Over GF(2) each cut-off is at far more coefficients.
fn scaled(ring: &PolynomialRing, degree: u32) -> u32 {
    if ring.field().order() == 2u8.into() { 64 * degree } else { degree }
}

#[test]
fn quotients_and_remainders_are_those_that_went_in() {
    let mut rng = rng(1);
    let sizes =
        [(0, 0), (5, 0), (0, 9), (1, 40), (100, 3), (64, 64), (127, 128), (300, 129), (1100, 1024)];
    for ring in FIELDS.map(ring) {
        let width = ring.field().word_len();
        for (k, n) in sizes.into_iter().filter(|size| size.1 as usize * width <= 2048) {
            let (k, n) = (scaled(&ring, k), scaled(&ring, n));
            let (quotient, divisor) = (random(&ring, k, &mut rng), random(&ring, n, &mut rng));
            let remainder =
                n.checked_sub(1).map_or(ring.zero(), |n| ring.random(n, &mut rng).unwrap());
            let dividend = &quotient * &divisor + &remainder;
            assert!((&dividend / &divisor).unwrap() == quotient, "{ring:?}: {k}, {n}");
            assert!((&dividend % &divisor).unwrap() == remainder, "{ring:?}: {k}, {n}");
            assert!(
                dividend.div_rem(&divisor).unwrap() == (quotient, remainder),
                "{ring:?}: {k}, {n}"
            );
        }
    }
}

fn assert_gcd(a: &Polynomial, b: &Polynomial, expected: &Polynomial) {
    let case = format!("{:?}: {:?} and {:?}", a.ring(), a.degree(), b.degree());
    let [gcd, u, v] = a.extended_gcd_vartime(b).unwrap();
    assert!(gcd == expected.monic() && a.gcd_vartime(b).unwrap() == gcd, "{case}");
    assert!(&u * a + &v * b == gcd, "{case}");
    let is_least = |cofactor: &Polynomial, other: &Polynomial| {
        cofactor.degree() <= Some(0) || (cofactor * &gcd).degree() < other.degree()
    };
    assert!(is_least(&u, b) && is_least(&v, a), "{case}");
}

/// Euclid's algorithm run backwards gives a pair with any gcd and any quotients. Some of them are long, which the
/// half-gcd must step over.
#[test]
fn gcds_are_those_that_went_in() {
    let mut rng = rng(2);
    // Only GF(2) has kernels of its own for this.
    for ring in on_every_backend("2^1").chain(KINDS.into_iter().skip(1).map(ring)) {
        let is_slow =
            ring.field().backend().name().starts_with("portable") || !is_affordable(usize::MAX);
        for total in [0, 1, 9, 70, 140, 330].into_iter().filter(|&n| !is_slow || n < 300) {
            for longest in [1, total / 3 + 1] {
                let gcd = random(&ring, rng.next_u32() % (total / 4 + 1), &mut rng);
                let (mut a, mut b) = (gcd.clone(), ring.zero());
                while a.degree() < Some(scaled(&ring, total)) {
                    let most = if rng.next_u32().is_multiple_of(8) { longest } else { 1 };
                    let degree = 1 + rng.next_u32() % scaled(&ring, most).div_ceil(2);
                    (a, b) = (random(&ring, degree, &mut rng) * &a + b, a);
                }
                assert_gcd(&a, &b, &gcd);
                assert_gcd(&b, &(&a + &b), &gcd);
                assert_gcd(&a, &(&a + &b), &gcd);
            }
        }
        assert_gcd(&ring.zero(), &ring.zero(), &ring.zero());
    }
}

#[test]
fn powers_and_compositions_modulo_a_polynomial() {
    let mut rng = rng(3);
    for ring in KINDS.map(ring) {
        for n in [1, 2, 17, 65, 257].into_iter().filter(|&n| is_affordable(20 * n as usize)) {
            let n = if n > 17 { scaled(&ring, n) } else { n };
            let (f, g) = (random(&ring, n, &mut rng), random(&ring, 23, &mut rng));
            let linear = ring.variable() + random(&ring, 0, &mut rng);
            for base in [random(&ring, 2 * n + 3, &mut rng), linear] {
                let step = |power: &Polynomial| (power * &base % &f).ok();
                let powers: Vec<_> =
                    std::iter::successors((ring.one() % &f).ok(), step).take(24).collect();
                for exponent in [0, 1, 23] {
                    assert!(
                        base.pow_mod(exponent as u8, &f).unwrap() == powers[exponent],
                        "{ring:?}: {n}"
                    );
                    assert!(
                        base.pow_mod_vartime(exponent, &f).unwrap() == powers[exponent],
                        "{ring:?}: {n}"
                    );
                }
                let terms =
                    powers.iter().zip(g.elements()).map(|(power, c)| power.scale(&c).unwrap());
                let expected = terms.fold(ring.zero(), |sum, term| sum + term);
                assert!(g.compose_mod(&base, &f).unwrap() == expected, "{ring:?}: {n}");
                match base.pow_mod_vartime(-23, &f) {
                    Ok(inverse) => assert!((inverse * &powers[23] % &f).unwrap() == ring.one()),
                    Err(error) => assert!(
                        error == Error::NotInvertible
                            && base.gcd_vartime(&f).unwrap() != ring.one()
                    ),
                }
            }
        }
        let (a, f) = (random(&ring, 40, &mut rng), random(&ring, 9, &mut rng));
        assert_eq!((&a % &f).unwrap(), textbook::remainder(&a, &f));
        assert_eq!(a.pow_mod(0, &ring.one()).unwrap(), ring.zero());
    }
}
