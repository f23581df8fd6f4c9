//! Products in odd characteristic: the choice of primes, the truncation of transforms, and their wrapping.

use carryless::rand_core::Rng;
use carryless::{BigUint, ByteOrder, Polynomial, PolynomialRing, Ring};

use crate::{is_affordable, on_every_backend, random, ring, rng, textbook};

/// Primes with their own roots of unity or with few, on both sides of 2^30 and 2^32, and near 2^63 and 2^64.
const WORD_PRIMES: [&str; 12] = [
    "3^1",
    "3329^1",
    "65537^1",
    "1000003^1",
    "998244353^1",
    "2^30-35",
    "2^30+3",
    "2^32-5",
    "2^32+15",
    "2^60-93",
    "2^63+29",
    "2^64-59",
];
const LARGE_PRIMES: [&str; 4] = ["2^64+13", "2^128-159", "2^255-19", "2^607-1"];
/// Each packing of digits, and each method of reduction.
const EXTENSIONS: [&str; 8] = [
    "3^2",
    "3^37",
    "65521^5",
    "(2^31-1)^3",
    "(2^61-1)^2",
    "(2^64-59)^5",
    "(2^127-1)^2",
    "(2^64+13)^3",
];

/// The product over GF(p) as one of integers, with room between the coefficients for their sums.
fn by_integers(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let (field, p) = (a.field(), a.field().characteristic());
    let room = 2 * field.byte_len() + 4;
    let packed = |f: &Polynomial| {
        let padded = f.elements().flat_map(|c| {
            c.to_bytes(ByteOrder::LittleEndian).into_iter().chain(std::iter::repeat(0)).take(room)
        });
        BigUint::from_bytes_le(&padded.collect::<Vec<_>>())
    };
    let product = (packed(a) * packed(b)).to_bytes_le();
    let residues = product.chunks(room).map(|sum| (BigUint::from_bytes_le(sum) % &p).to_bytes_le());
    let elements = residues.map(|c| field.element_from_bytes(&c, ByteOrder::LittleEndian).unwrap());
    a.ring().polynomial(elements.collect::<Vec<_>>()).unwrap()
}

/// Every coefficient is held as the largest integer that any can be.
fn largest(ring: &PolynomialRing, length: usize) -> Polynomial {
    let words = (ring.field().characteristic() - 1u8).to_u64_digits();
    ring.polynomial_from_words(&words.repeat(length)).unwrap()
}

#[test]
fn products_over_prime_fields_are_those_of_integers() {
    let mut rng = rng(1);
    let cut_offs = [8, 16, 24, 32, 48, 56, 64, 88, 96, 112, 160, 208, 224, 256];
    let lengths = cut_offs.into_iter().flat_map(|n| [n - 1, n]).chain([1, 2, 4, 257, 513]);
    for name in WORD_PRIMES.into_iter().chain(LARGE_PRIMES) {
        let rings: Vec<_> = on_every_backend(name).collect();
        let width = rings[0].field().word_len();
        for n in lengths.clone().filter(|&n| is_affordable(8 * n as usize * width)) {
            let [a, b] =
                [n - 1, n - 1 + rng.next_u32() % n].map(|n| random(&rings[0], n, &mut rng));
            let full = largest(&rings[0], n as usize);
            for [a, b] in [[&a, &b], [&full, &full]] {
                let expected = by_integers(a, b);
                for ring in &rings {
                    let [a, b] = [a, b].map(|f| f.in_ring(ring).unwrap());
                    assert!(a * b == expected, "{ring:?}: {n}");
                }
            }
        }
    }
}

/// The square of 1 + y + … + y^(n−1) has the coefficients 1, 2, …, n, …, 2, 1.
fn check_largest_square(ring: &PolynomialRing, n: usize) {
    let a = largest(ring, n);
    let (field, unit) = (ring.field(), a.coefficient(0).square());
    let rising: Vec<_> =
        std::iter::successors(Some(unit.clone()), |sum| Some(sum + &unit)).take(n).collect();
    let expected = rising.iter().chain(rising.iter().rev().skip(1)).cloned();
    assert!((&a * &a).elements().eq(expected), "{field}: {n}");
}

/// With each of these primes, sums of some number of terms from 300 to 600 fill one to six of the transform's primes.
#[test]
fn the_largest_sums_fit_on_both_sides_of_each_count_of_primes() {
    let mut capacity = BigUint::from(1u8);
    let is_prime = |n: &BigUint| carryless::check_prime(n).is_ok();
    let candidates = (1..1u32 << 10).rev().map(|k| BigUint::from(k << 20 | 1));
    for q in candidates.filter(is_prime).take(6) {
        capacity *= q;
        // A prime that is 3 modulo 4 has too few roots of unity for a transform of its own.
        let start = (&capacity / 400u32).sqrt() | BigUint::from(3u8);
        let p = (0u32..).map(|k| &start + 4 * k).find(is_prime).unwrap();
        let most = usize::try_from(&capacity / (&p - 1u8).pow(2)).unwrap();
        assert!((300..600).contains(&most));
        for ring in on_every_backend(&format!("{p}^1")) {
            (most - 3..=most + 1).for_each(|n| check_largest_square(&ring, n));
        }
    }
}

/// These pass the first cache, the step between checkpoints, and the roots of unity that 65537 and 3329 have.
#[test]
fn long_products() {
    let cases = [("3329^1", 5000), ("65537^1", 270_000), ("2^64-59", 70_000), ("2^4423-1", 40)];
    for (name, n) in cases.into_iter().filter(|case| is_affordable(100 * case.1)) {
        check_largest_square(&ring(name), n);
    }
    let (ring, mut rng) = (ring("998244353^1"), rng(2));
    for n in [2100, 2600, 3300, 70_000].into_iter().filter(|&n| is_affordable(n as usize)) {
        let (a, b) =
            (random(&ring, n, &mut rng), random(&ring, if n < 9999 { n } else { 9 }, &mut rng));
        assert!(&a * &b == by_integers(&a, &b), "{n}");
    }
}

#[test]
fn products_over_extensions_are_those_of_the_textbook() {
    let mut rng = rng(3);
    for ring in EXTENSIONS.into_iter().flat_map(on_every_backend) {
        for n in [6, 7, 10, 11, 14, 15, 22, 23, 54, 55]
            .into_iter()
            .filter(|&n| is_affordable(100 * n as usize))
        {
            let (a, b) = (random(&ring, n, &mut rng), random(&ring, n + 5, &mut rng));
            assert!(&a * &b == textbook::product(&a, &b), "{ring:?}: {n}");
        }
    }
}

/// Division takes middle products, and products that wrap. A divisor of degree 2^k wraps onto itself.
#[test]
fn division_undoes_products() {
    let mut rng = rng(4);
    for ring in WORD_PRIMES.into_iter().chain(LARGE_PRIMES).chain(EXTENSIONS).map(ring) {
        let width = ring.field().word_len();
        for n in
            [63, 64, 65, 256, 300].into_iter().filter(|&n| is_affordable(8 * n as usize * width))
        {
            let [divisor, quotient, rest] = [n, n - 1, n - 1].map(|n| random(&ring, n, &mut rng));
            let dividend = &divisor * &quotient + &rest;
            assert!(dividend.div_rem(&divisor).unwrap() == (quotient, rest), "{ring:?}: {n}");
        }
    }
}
