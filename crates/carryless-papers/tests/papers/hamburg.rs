//! Hamburg's thesis: the values that tell each correction from its misprint, and the counts.

use carryless::{OddField, OddPolynomial};
use carryless_papers::hamburg::*;
use carryless_papers::{Counts, Operation};
use rand_xoshiro::rand_core::Rng;

use crate::{check_refusal, rng};

const P: u64 = 65437;

fn binomial(p: u64, m: usize, omega: u64) -> Extension<u16> {
    let f = [&[p - omega][..], &vec![0; m - 1], &[1]].concat();
    let field = OddField::with_modulus(&OddPolynomial::from_coefficients(p, &f).unwrap()).unwrap();
    Extension::new(&field, Product::RecursiveKaratsuba).unwrap()
}

fn padded(coefficients: &[u16]) -> Vec<u16> {
    [coefficients, &vec![0; 64 - coefficients.len()]].concat()
}

fn sample(a: &[u16]) -> [u16; 4] {
    [a[0], a[1], a[2], a[63]]
}

#[test]
fn every_reduction_and_inverse_for_primes_of_one_byte() {
    for p in [3u16, 7, 131, 193, 241, 251] {
        let field = &Subfield::<u8>::new(p.into()).unwrap();
        for x in 0..p * p {
            assert_eq!(mixed_reduction(&(), x, field), Ok((x % p) as u8));
            if p > 240 {
                assert_eq!(fast_reduction(&(), x, field), Ok((x % p) as u8));
                assert_eq!(palm_reduction(&(), x, field), Ok((x % p) as u8));
            }
            assert_eq!(barrett_reduction(&(), x.into(), p.into(), 4), Ok((x % p).into()));
        }
        for a in 1..p {
            assert_eq!(u16::from(binary_inversion(&(), a as u8, field).unwrap()) * a % p, 1);
        }
    }
}

#[test]
fn the_subfields_values_and_refusals() {
    let field = &Subfield::<u16>::new(P).unwrap();
    assert_eq!([2, 12345].map(|a| binary_inversion(&(), a, field)), [Ok(32719), Ok(6928)]);
    assert_eq!(subfield_add(&(), 65436, 65436, field), Ok(65435));
    assert_eq!(barrett_reduction(&(), 13118, 118, 4), Ok(20));
    // As printed, these give 4, 9703 and 10000.
    for reduce in [mixed_reduction, fast_reduction, palm_reduction] {
        assert_eq!(reduce(&(), 4_281_870_096, field), Ok(1));
        check_refusal(reduce(&(), u32::MAX, field), "x ");
    }
    check_refusal(barrett_reduction(&(), 13118, 118, 2), "at least 4");
    check_refusal(barrett_reduction(&(), 1 << 16, 118, 4), "twice as long");
    check_refusal(binary_inversion(&(), 0, field), "from 1");
    check_refusal(subfield_add(&(), 65437, 0, field), "below p");
    check_refusal(fast_reduction(&(), 1, &Subfield::<u16>::new(65089).unwrap()), "log2 c");
    check_refusal(palm_reduction(&(), 1, &Subfield::<u16>::new(8191).unwrap()), "fills a word");
    assert!([0, 2, 65435].iter().all(|&p| Subfield::<u16>::new(p).is_err()));
}

#[test]
fn products_and_their_counts() {
    let (field, a, b) = (&binomial(P, 4, 2), &[1, 2, 3, 4], &[5, 6, 7, 8]);
    let (subfield, wide) = (field.subfield(), [5, 16, 34, 60, 61, 52, 32]);
    for (product, products) in
        [schoolbook, iterative_karatsuba, recursive_karatsuba].into_iter().zip([16, 10, 9])
    {
        let counts = &Counts::new();
        assert_eq!(product(counts, a, b, subfield).unwrap(), wide);
        assert_eq!(counts.get(Operation::SubfieldMul), products);
        check_refusal(product(counts, a, &b[1..], subfield), "same positive number");
    }
    check_refusal(recursive_karatsuba(&(), &a[1..], &b[1..], subfield), "power of two");
    assert_eq!(karatsuba_of_two(&(), [1, 2], [5, 6], subfield), Ok([5, 16, 12]));
    assert_eq!(extension_add(&(), a, &[65436; 4], field).unwrap(), [0, 1, 2, 3]);

    assert_eq!(oef_reduction(&(), &wide, field).unwrap(), [127, 120, 98, 60]);
    assert_eq!(
        standard_reduction(&(), &wide, &[65435, 0, 0, 0, 1], subfield).unwrap(),
        [127, 120, 98, 60]
    );
    check_refusal(oef_reduction(&(), &[0; 8], field), "2m - 1");
    check_refusal(standard_reduction(&(), &wide, &[1, 0], subfield), "cannot be zero");
    let montgomery = &Montgomery::new(&(), field).unwrap();
    for product in [montgomery_product, oef_montgomery_product] {
        assert_eq!(product(&(), a, b, montgomery).unwrap(), [32782, 60, 49, 30]);
    }
}

#[test]
fn euclid_gives_a_monic_divisor() {
    // (x + 1)(2x + 3) and 3(x + 1), over GF(7).
    let field = &Subfield::<u8>::new(7).unwrap();
    let [d, s, t] = extended_euclid(&(), &[3, 5, 2], &[3, 3], field).unwrap();
    assert_eq!((d, s, t), (vec![1, 1], vec![], vec![5]));
    check_refusal(extended_euclid(&(), &[0], &[], field), "two zero");
}

#[test]
fn frobenius_maps() {
    let (field, x) = (&binomial(P, 64, 2), &padded(&[0, 1]));
    let image = FirstIterate::new(field).unwrap().apply(&(), x).unwrap();
    assert_eq!(image, padded(&[&[0; 29][..], &[41648]].concat()));
    check_refusal(Iterate::new(field, 1), "divide p - 1");
    check_refusal(precompute_frobenius(&(), field), "divide p - 1");

    let (field, rng) = (&binomial(65089, 64, 7), &mut rng());
    let constants = &precompute_frobenius(&(), field).unwrap();
    assert_eq!(precomputed_frobenius(&(), x, constants, field).unwrap(), padded(&[0, 53832]));
    let a: Vec<_> = (0..64).map(|_| (rng.next_u32() % 65089) as u16).collect();
    let mut conjugate = a.clone();
    for i in 1..4 {
        let expected = binary_power(&(), &conjugate, &[65089], field).unwrap();
        assert_eq!(precomputed_frobenius(&(), &conjugate, constants, field).unwrap(), expected);
        assert_eq!(Iterate::new(field, i).unwrap().apply(&(), &a).unwrap(), expected);
        conjugate = expected;
    }
}

#[test]
fn powers_and_the_key_exchange() {
    let (field, base) = (&binomial(P, 64, 2), &padded(&[1, 1]));
    assert_eq!(
        sample(&binary_power(&(), base, &[65537], field).unwrap()),
        [33649, 26599, 6482, 21336]
    );
    // This exponent is above p^64.
    let n = &[u64::MAX; 16];
    check_refusal(expand_exponent(&(), n, field), "below p^m");
    assert_eq!(expand_exponent(&(), &[5 + 7 * P * P], field).unwrap(), padded(&[5, 0, 7]));
    for l in [4, 6, 8] {
        let power = baby_giant_power(&(), &BabyWindows::new(&(), base, l, field).unwrap(), n);
        assert_eq!(sample(&power.unwrap()), [20316, 38845, 785, 30828]);
    }
    check_refusal(BabyWindows::new(&(), base, 0, field), "from 1 to 12");

    let keys =
        diffie_hellman(&(), &BabyWindows::new(&(), base, 4, field).unwrap(), &[1234], &[5678]);
    let expected = binary_power(&(), base, &[1234 * 5678], field).unwrap();
    assert_eq!(keys, Ok([expected.clone(), expected]));
}

#[test]
fn the_construction_finds_just_the_irreducible_binomials() {
    for (n, m) in [(16, 64), (8, 6), (13, 13), (3, 2)] {
        let mut expected = Vec::new();
        for p in (1..=1u64 << (n / 2)).map(|c| (1 << n) - c) {
            let is_irreducible = |&omega: &u64| {
                let f = [&[p - omega][..], &vec![0; m as usize - 1], &[1]].concat();
                OddPolynomial::from_coefficients(p, &f)
                    .is_ok_and(|f| OddField::with_modulus(&f).is_ok())
            };
            expected.push((p, (2..p.min(17)).filter(is_irreducible).collect::<Vec<_>>()));
        }
        expected.retain(|(_, omegas)| !omegas.is_empty());
        assert_eq!(construct(n, m), Ok(expected));
    }
    assert_eq!(construct(16, 64).unwrap()[2], (P, vec![2, 5, 6, 8, 13, 14, 15]));
    check_refusal(construct(33, 2), "from 3 to 32");
}
