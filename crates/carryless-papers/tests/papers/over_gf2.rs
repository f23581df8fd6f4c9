//! The four papers on GF(2^m): the values that tell each correction from its misprint, and the counts.

use carryless::ec::{Curve, Point};
use carryless_papers::mulgf2::{Emulation, Instruction, MulGf2, Tables};
use carryless_papers::shen_jin_you::Multiplication;
use carryless_papers::{Counts, Modulus, Operation, Poly, Word};
use carryless_papers::{koc_acar, krikun_levina, lopez_dahab, shen_jin_you};
use num_bigint::BigUint;

use crate::check_refusal;

fn modulus<W: Word>(text: &str) -> Modulus<W> {
    Modulus::new(&text.parse().unwrap()).unwrap()
}

/// The sum of these powers of x.
fn terms<W: Word>(exponents: &[u32], words: usize) -> Poly<W> {
    let sum: BigUint = exponents.iter().map(|&exponent| BigUint::from(1u8) << exponent).sum();
    Poly::from_u64s(&sum.to_u64_digits(), words)
}

#[test]
fn word_products_and_inverses() {
    fn check(way: &impl MulGf2) {
        assert_eq!(way.mul(&(), 0xdu8, 0xa), (0, 0x72));
        assert_eq!(way.mul(&(), 0xffffu16, 0x1234), (0xe13, 0xf1ec));
        assert_eq!(way.mul(&(), u64::MAX, u64::MAX), (u64::MAX / 3, u64::MAX / 3));
        assert_eq!(koc_acar::word_inverse(&(), way, 0xc9u8), Ok(0x89));
        assert_eq!(koc_acar::word_inverse(&(), way, 0xc9u16), Ok(0x7289));
        assert_eq!(koc_acar::word_inverse(&(), way, 0xc9u32), Ok(0x7e16_7289));
        assert_eq!(koc_acar::word_inverse(&(), way, 0xc9u64), Ok(0x40f4_c6bb_7e16_7289));
        check_refusal(koc_acar::word_inverse(&(), way, 2u8), "odd");
    }
    check(&Emulation);
    check(&Tables::new());
    Instruction::detect().inspect(check);
}

#[test]
fn koc_and_acars_values() {
    let n = &modulus::<u8>("0x11b");
    let montgomery = &koc_acar::Montgomery::new(&(), &Emulation, n).unwrap();
    assert_eq!(koc_acar::word_inverse(&(), &Emulation, 0x1bu8), Ok(0xc7));
    assert_eq!(*koc_acar::bit_level_product(&(), &[0x57], &[0x83], n).unwrap(), [0x8a]);
    assert_eq!(
        *koc_acar::word_level_product(&(), &Emulation, &[0x57], &[0x83], montgomery).unwrap(),
        [0x8a]
    );
    assert_eq!(*koc_acar::word_level_square(&(), &Emulation, &[0x57], montgomery).unwrap(), [0xb4]);

    // At degree 7, r is x^7 for bits and x^8 for words.
    let n = &modulus::<u8>("x^7+x^3+1");
    let montgomery = &koc_acar::Montgomery::new(&(), &Emulation, n).unwrap();
    assert_eq!(*koc_acar::bit_level_product(&(), &[92], &[27], n).unwrap(), [109]);
    assert_eq!(
        *koc_acar::word_level_product(&(), &Emulation, &[92], &[27], montgomery).unwrap(),
        [114]
    );
    check_refusal(koc_acar::bit_level_product(&(), &[128], &[1], n), "lower degree");
    check_refusal(koc_acar::standard_square(&(), &[1, 0], n), "just enough words");
    check_refusal(koc_acar::standard_power(&(), &Emulation, &[], &[1], n), "just enough words");
    check_refusal(n.element(&[128]), "lower degree");
    check_refusal(
        Modulus::<u8>::new(&carryless::BinaryPolynomial::from_words(&[1]).unwrap()),
        "degree 1",
    );

    let n = &modulus::<u32>("x^163+x^7+x^6+x^3+1");
    let r = koc_acar::Montgomery::new(&(), &Emulation, n).unwrap().r();
    assert_eq!(r, terms(&[36, 35, 32, 29], 6));
}

#[test]
fn lopez_and_dahabs_values() {
    // Algorithm 5 as printed gives 0 for both.
    let f = &modulus::<u32>("x^128+x^7+x^2+x+1");
    let product = lopez_dahab::windowed_comb(&(), &terms(&[3], 4), &terms(&[127], 4), f);
    assert_eq!(*product.unwrap(), [0x21c, 0, 0, 0]);
    let f = &modulus::<u16>("x^239+x^36+1");
    let product = lopez_dahab::windowed_comb(&(), &terms(&[3], 15), &terms(&[238], 15), f);
    assert_eq!(product, Ok(terms(&[38, 2], 15)));
    // Algorithm 2 as printed gives 0xec, and not 0xc1.
    let wide = Poly::<u8>::from_u64s(&[0x2b79], 2);
    check_refusal(lopez_dahab::reduce(&(), wide, &modulus("0x11b")), "a word below");
    // In the integers, Algorithm 3 is a product.
    let multiple = lopez_dahab::lim_lee(&(), &[0x34u8, 0x12, 0xff], &1000u64, &0, |a, b| Ok(a + b));
    assert_eq!(multiple, Ok(0xff1234 * 1000));
}

#[test]
fn krikun_and_levinas_values() {
    use krikun_levina::*;
    let n = &modulus::<u8>("x^7+x^3+1");
    for (a, image) in [(1, 9), (3, 27), (63, 92), (65, 109), (15, 119)] {
        assert_eq!(*mmm(&(), &[a], &[65], n).unwrap(), [image]);
    }
    assert_eq!(*peasant_product(&(), &[63], &[3], n).unwrap(), [65]);
    assert_eq!(*peasant_product(&(), &[64u8], &[2], &modulus("0xc1")).unwrap(), [65]);
    assert_eq!(mmms(&(), &[92], &[27], n).map(|(a, b)| [a[0], b[0]]), Ok([109, 119]));
    for (m, c) in (0..128).flat_map(|m| (0..128).map(move |c| ([m], [c]))) {
        let apart = (mmm(&(), &m, &c, n).unwrap(), mmm(&(), &m, &m, n).unwrap());
        assert_eq!(mmms(&(), &m, &c, n), Ok(apart));
    }
    // A loop over only k bits gives 15 for the last.
    for (e, power) in [(5, 43), (100, 78), (126, 44), (127, 1), (130, 87)] {
        for method in [standard_power, montgomery_power, parallel_power] {
            assert_eq!(*method(&(), &[63], &[e], n).unwrap(), [power]);
        }
    }
}

#[test]
fn the_shared_product_on_words_saves_a_reduction() {
    let (n, counts, s) = (&modulus::<u32>("x^256+x^10+x^5+x^2+1"), Counts::new(), 8);
    let montgomery = &koc_acar::Montgomery::new(&(), &Emulation, n).unwrap();
    krikun_levina::word_level_mmms(&counts, &Emulation, &[3; 8], &[5; 8], montgomery).unwrap();
    assert_eq!(counts.get(Operation::MulGf2), 3 * s * s + 2 * s + 1);
}

#[test]
fn shen_jin_and_yous_values() {
    use shen_jin_you::*;
    let cases: [(_, _, &[u32], _); 3] = [
        ("x^163+x^7+x^6+x^3+1", 163, &[161, 12, 10, 5, 1], 2),
        ("x^233+x^74+1", 233, &[231, 146, 72], 2),
        ("x^239+x^158+1", 239, &[237, 233, 156, 75], 3),
    ];
    for (f, m, remainder, expected_passes) in cases {
        let (f, s, counts) = (&modulus::<u32>(f), m / 32 + 1, Counts::new());
        let c = &terms(&[2 * m as u32 - 2], 2 * s);
        assert_eq!(unbalanced_reduction(&counts, c, f), terms(remainder, s));
        assert_eq!(barrett_reduction(&(), c, &Barrett::new(f)), Ok(terms(remainder, s)));
        assert_eq!(counts.get(Operation::Pass), expected_passes);
        for n in 0..2 * m {
            let counts = Counts::new();
            unbalanced_reduction(&counts, &terms(&[n as u32], 2 * s), f);
            assert_eq!(counts.get(Operation::Pass), passes(n, f) as u64);
        }
    }
    let f = &modulus::<u16>("0x11b");
    let barrett = &Barrett::new(f);
    assert_eq!(barrett.mu(), [0x11a]);
    assert_eq!(*barrett_reduction(&(), &[0x2b79], barrett).unwrap(), [0xc1]);
    // With the input's bits, as printed, it is 0x56.
    assert_eq!(*montgomery_reduction(&(), &[0x2b79], f).unwrap(), [0x8a]);
    check_refusal(barrett_reduction(&(), &[0, 2], barrett), "at most 2m");
    check_refusal(montgomery_reduction(&(), &[0, 1], f), "below 2m");
}

fn check_ladders<W: Word>(curve: &Curve) {
    let (parameters, g) = (curve.parameters(), curve.generator());
    let f = &Modulus::<W>::new(&parameters.modulus).unwrap();
    let read = |bytes: &[u8]| f.element(&BigUint::from_bytes_be(bytes).to_u64_digits()).unwrap();
    let coordinates =
        |point: &Point| point.coordinates().map(|both| both.map(|bytes| read(&bytes)));
    let ([x, y], a, b) = (coordinates(&g).unwrap(), read(&parameters.a), read(&parameters.b));
    let n = BigUint::from_bytes_be(&parameters.order);
    for method in [Multiplication::Unbalanced, Multiplication::Barrett, Multiplication::Montgomery]
    {
        let ladder = |k: &[u64], y: &[W]| {
            shen_jin_you::point_multiplication(&(), method, k, [&x, y], [&a, &b], f)
        };
        for k in [0u8.into(), 1u8.into(), 0xdead_beefu32.into(), &n - 1u8, n.clone()] {
            let k = &k.to_u64_digits()[..];
            assert_eq!(ladder(k, &y), Ok(coordinates(&g.mul(k))), "{method:?}");
        }
        check_refusal(ladder(&[5], &x), "point of the curve");
    }
}

#[test]
fn each_ladder_agrees_with_the_engine() {
    check_ladders::<u8>(&Curve::SECT113R1);
    check_ladders::<u16>(&Curve::SECT113R2);
    check_ladders::<u32>(&Curve::SECT131R1);
    check_ladders::<u64>(&Curve::SECT163K1);
}
