//! Products on both sides of every cut-off.

use carryless::rand_core::Rng;
use carryless::{BinaryPolynomial, BinaryRing, Polynomial, PolynomialRing, Ring};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{FIELDS, KINDS, is_affordable, on_every_backend, random, ring, rng, textbook};

/// A product is linear in each operand and never looks at a coefficient, so a few terms test it as well as many.
fn sparse(ring: &PolynomialRing, degree: u32, rng: &mut Xoshiro256PlusPlus) -> Polynomial {
    let exponents = [0, degree, rng.next_u32() % (degree + 1), rng.next_u32() % (degree + 1)];
    let terms = exponents.map(|k| (random(ring, 0, rng), u64::from(k)));
    let terms: Vec<_> = terms.iter().map(|(c, k)| (c.coefficient(0), *k)).collect();
    ring.polynomial_from_terms(&terms).unwrap()
}

#[test]
fn short_products_are_those_of_the_textbook() {
    let mut rng = rng(1);
    for ring in FIELDS.into_iter().flat_map(on_every_backend) {
        for (m, n) in [(0, 0), (0, 5), (1, 1), (2, 7), (8, 8), (15, 16), (3, 40), (33, 31)] {
            let (a, b) = (random(&ring, m, &mut rng), random(&ring, n, &mut rng));
            assert_eq!(&a * &b, textbook::product(&a, &b), "{ring:?}: {m} by {n}");
            assert_eq!(b.square().unwrap(), &b * &b, "{ring:?}: {n}");
            assert_eq!(&a * ring.zero(), ring.zero());
        }
    }
}

/// Each binary field with the degree at which it takes a transform. Each length is tried against an equal, a shorter and
/// a far shorter one.
#[test]
fn long_binary_products_are_those_of_the_textbook() {
    let mut rng = rng(2);
    let cut_offs =
        [(2, 16_384), (4, 8192), (8, 4096), (9, 2048), (16, 2048), (17, 320), (32, 320), (33, 160)];
    for (m, cut_off) in
        cut_offs.into_iter().chain([(64, 24), (128, 12), (163, 53), (571, 28), (1025, 64)])
    {
        let fastest = ring(&format!("2^{m}"));
        let degrees = [cut_off - 2, cut_off, cut_off + cut_off / 3].map(|n| [(n, n), (n, n / 7)]);
        let degrees = degrees.into_iter().flatten().chain([(7 * cut_off, cut_off)]);
        for (n, other) in degrees.filter(|&(n, _)| n < 25_000 && is_affordable(n as usize)) {
            let (a, b) = (random(&fastest, n, &mut rng), sparse(&fastest, other, &mut rng));
            let expected = textbook::product(&a, &b);
            for ring in on_every_backend(&format!("2^{m}")) {
                let [a, b] = [&a, &b].map(|f| f.in_ring(&ring).unwrap());
                assert!(a * b == expected, "{ring:?}: {n} by {other}");
            }
        }
    }
}

#[test]
fn transforms_of_every_truncation() {
    let mut rng = rng(3);
    for ring in ["2^64", "2^128"].map(ring) {
        for n in (60..=132).step_by(4).chain([511, 512, 513, 514, 1100]) {
            let (a, b) = (random(&ring, n, &mut rng), sparse(&ring, n, &mut rng));
            assert!(&a * &b == textbook::product(&a, &b), "{ring:?}: {n}");
        }
    }
}

/// The sum of shifted copies of `a`.
fn times_terms(a: &BinaryPolynomial, exponents: impl Iterator<Item = u32>) -> BinaryPolynomial {
    let mut words = Vec::new();
    for (index, shift) in exponents.map(|k| (k as usize / 64, k % 64)) {
        words.resize(words.len().max(index + a.as_words().len() + 1), 0);
        for (k, &word) in a.as_words().iter().enumerate() {
            words[index + k] ^= word << shift;
            words[index + k + 1] ^= word.unbounded_shr(64 - shift);
        }
    }
    BinaryPolynomial::from_words(&words).unwrap()
}

#[test]
fn products_over_gf2_of_every_shape() {
    let (packed, mut rng) = (PolynomialRing::new(carryless::Gf2), rng(4));
    let words = (1..=26).chain([50, 200, 700, 767, 769, 1023, 1025, 2047, 2048, 5000, 40_000]);
    for ring in on_every_backend("2^1") {
        let most =
            if ring.field().backend().name().starts_with("portable") { 2048 } else { usize::MAX };
        for n in words.clone().filter(|&words| words <= most && is_affordable(words)) {
            let n = 64 * n as u32 - rng.next_u32() % 2;
            let a = random(&ring, n, &mut rng);
            for other in [n, n - n / 6, n / 2, n / 7, 63] {
                let b = sparse(&ring, other, &mut rng);
                let [a, b, found] = [&a, &b, &(&a * &b)].map(|f| f.in_ring(&packed).unwrap());
                assert!(found == times_terms(&a, b.exponents()), "{ring:?}: {n} by {other}");
            }
            assert!(a.square().unwrap() == &a * &a, "{ring:?}: {n}");
        }
    }
}

/// The largest rings take the additive FFT. With a dense modulus, so does their reduction.
#[test]
fn the_largest_binary_rings_agree_with_polynomials() {
    let (packed, mut rng) = (PolynomialRing::new(carryless::Gf2), rng(5));
    for degree in [65_000, 66_001, 131_072].into_iter().filter(|m| is_affordable(*m as usize / 32))
    {
        let [tail, a] = [(); 2].map(|()| packed.random(degree - 1, &mut rng).unwrap());
        let b = BinaryPolynomial::from_exponents(&[degree - 1, degree / 3, 0]).unwrap();
        let modulus = packed.monomial(degree.into()).unwrap() + tail;
        let quotient = BinaryRing::with_modulus(&modulus).unwrap();
        let element = |f: &BinaryPolynomial| {
            let mut words = f.as_words().to_vec();
            words.resize(quotient.word_len(), 0);
            quotient.element_from_words(&words).unwrap()
        };
        let expected = (times_terms(&a, b.exponents()) % &modulus).unwrap();
        assert!(element(&a) * element(&b) == element(&expected), "{degree}");
    }
}

#[test]
fn powers_derivatives_reversals_and_compositions() {
    let mut rng = rng(6);
    for ring in KINDS.map(ring) {
        let (a, b) = (random(&ring, 70, &mut rng), random(&ring, 5, &mut rng));
        let powers: Vec<_> =
            std::iter::successors(Some(ring.one()), |p| Some(p * &b)).take(71).collect();
        for exponent in [0, 1, 2, 13, 70] {
            assert_eq!(b.pow(exponent).unwrap(), powers[exponent]);
        }
        let terms = powers.iter().zip(a.elements()).map(|(power, c)| power.scale(&c).unwrap());
        assert_eq!(a.compose(&b).unwrap(), terms.fold(ring.zero(), |sum, term| sum + term));
        assert_eq!((&a * &b).derivative(), a.derivative() * &b + &a * b.derivative());
        assert_eq!(
            (ring.variable().derivative(), ring.one().derivative()),
            (ring.one(), ring.zero())
        );
        assert_eq!(a.reversed(), ring.polynomial(a.elements().rev()).unwrap());
        assert_eq!((-&a + &a, (&a - &a).degree()), (ring.zero(), None));
    }
}
