//! Every way to take a power, against plain square-and-multiply.

use carryless::{
    Backend, BinaryField, BinaryPolynomial, BinaryRing, Error, Exponent, Fixed, PowerTable,
    Reduction,
};
use num_bigint::BigUint;

use crate::moduli::on_every_backend;
use crate::reference::{bit, exponent, polynomial, random_bits, rng};
use crate::suite::{check_every_method, plain_power};

#[test]
fn every_method_agrees_in_fields() {
    let rng = &mut rng(8);
    for m in [1, 2, 8, 63, 64, 65, 128, 163, 283, 640] {
        let field = BinaryField::new(m).unwrap();
        for field in if m < 200 { on_every_backend(&field) } else { vec![field] } {
            for a in [field.random(rng), field.zero()] {
                check_every_method(&a, &field.random(rng));
            }
        }
    }
}

#[test]
fn a_ring_does_not_reduce_its_exponents() {
    let rng = &mut rng(9);
    for f in [0x21u8.into(), bit(70), bit(130) | random_bits(130, rng)] {
        let ring = BinaryRing::with_modulus(&polynomial(&f)).unwrap();
        for a in [ring.x(), ring.x() + ring.one(), ring.random(rng)] {
            check_every_method(&a, &ring.random(rng));
        }
    }
}

#[test]
fn every_table_size_is_scanned_on_every_back_end() {
    let rng = &mut rng(10);
    for words in 1..=35 {
        for field in on_every_backend(&BinaryField::new(64 * words - 3).unwrap()) {
            let a = field.random(rng);
            assert_eq!(a.pow(0xfedc_ba98u32), a.pow_vartime(0xfedc_ba98u32));
            // This one is long enough for look-ups in batches.
            let e = 0x0123_4567_89ab_cdef_f0e1_d2c3u128;
            assert_eq!(a.pow(e), a.pow_vartime(e));
        }
    }
}

/// An irreducible polynomial with terms all over: the default one, reversed, at x + 1.
fn dense_modulus(m: u32) -> BinaryPolynomial {
    let sparse = BinaryPolynomial::default_modulus(m).unwrap();
    let coefficient = |k: u32| sparse.as_words()[k as usize / 64] >> (k % 64) & 1;
    polynomial(&(0..=m).fold(BigUint::ZERO, |f, k| (&f << 1) ^ f ^ BigUint::from(coefficient(k))))
}

/// A long power takes square roots there, whose layout depends on the number of words modulo 4.
#[test]
fn long_powers_agree_modulo_dense_polynomials() {
    let rng = &mut rng(12);
    for m in [577, 640, 641, 767, 768, 831, 1023, 1024, 1281, 1536, 2047] {
        let field = BinaryField::with_modulus(&dense_modulus(m)).unwrap();
        assert_eq!(field.reduction(), Reduction::Barrett);
        let a = field.random(rng);
        for e in [random_bits(m, rng), random_bits(m / 3 + 9, rng), bit(m) - 1u8, bit(m - 1)] {
            assert_eq!(a.pow(exponent(&e)), Ok(plain_power(&a, &e)), "degree {m}");
        }
    }
}

/// The matrix of a field's leap is made by the first back end that needs it, and then serves the others.
#[test]
fn leaps_at_every_size_and_on_every_back_end() {
    let rng = &mut rng(13);
    for m in (1..=20).flat_map(|words| [64 * words - 5, 64 * words + 1]).chain([63, 64, 1280]) {
        let mut field = BinaryField::new(m).unwrap();
        let words = field.random(rng).as_words().to_vec();
        for bits in [m, 3 * m / 5 - 1, 3 * m / 5 + 1] {
            let e = random_bits(bits, rng) | bit(bits - 1);
            let expected =
                plain_power(&field.element_from_words(&words).unwrap(), &e).as_words().to_vec();
            for backend in Backend::available().filter(|backend| backend.has_vectors()) {
                field = field.with_backend(backend);
                let power = field.element_from_words(&words).unwrap().pow(&e).unwrap();
                assert_eq!(power.as_words(), expected, "{bits} bits at degree {m} on {backend}");
            }
        }
    }
}

#[test]
fn a_table_takes_more_memory_if_it_is_given_some() {
    let (field, rng) = (BinaryField::new(2048).unwrap(), &mut rng(14));
    let (a, e) = (field.random(rng), random_bits(2048, rng));
    let (expected, mut sizes) = (plain_power(&a, &e), Vec::new());
    for elements in [0, 20, 100, 5000] {
        let table = PowerTable::with_memory(&a, 2048, 256 * elements);
        assert_eq!((table.base(), table.pow(&e)), (a.clone(), Ok(expected.clone())), "{table:?}");
        let entries: usize =
            format!("{table:?}").split(['(', ' ']).nth(1).unwrap().parse().unwrap();
        assert!(entries <= elements.max(2), "{table:?}");
        sizes.push(entries);
    }
    assert!(sizes.is_sorted_by(|smaller, larger| smaller < larger), "{sizes:?}");
}

/// Fixed storage lends less scratch than four lanes need for Barrett's method.
#[test]
fn a_dense_modulus_in_fixed_storage() {
    let rng = &mut rng(15);
    let (f, e) = (random_bits(1600, rng) | bit(1600), random_bits(100, rng));
    let ring = BinaryRing::<Fixed<25>>::from_words(&f.to_u64_digits()).unwrap();
    let a = ring.random(rng);
    assert_eq!(a.pow(&e), Ok(plain_power(&a, &e)));
}

#[test]
fn every_type_of_exponent_means_its_value() {
    let field = BinaryField::new(233).unwrap();
    let a = field.element(0x1234).unwrap();
    let expected = Ok(plain_power(&a, &300u16.into()));
    assert_eq!(a.pow(300), expected);
    assert_eq!(a.pow(300usize), expected);
    assert_eq!(a.pow([300, 0, 0, 0, 0]), expected);
    assert_eq!(a.pow(&[300][..]), expected);
    assert_eq!(a.pow(Exponent::from_be_bytes(&[0, 0, 1, 44])), expected);
    assert_eq!(a.pow("0x12c".parse::<Exponent>().unwrap()), expected);
    assert_eq!(a.pow(i128::MIN), a.square_times(127).invert());
    assert_eq!(a.pow(i8::MIN), a.square_times(7).invert());
    assert_eq!(a.pow(Exponent::from_le_bytes(&[])), Ok(field.one()));
    assert_eq!(field.zero().pow(-1), Err(Error::DivisionByZero));
}

#[test]
fn an_exponent_keeps_its_length_and_hides_its_value() {
    let e = Exponent::from_be_bytes(&[0, 0, 0x7b]);
    assert_eq!(format!("{e:?}"), "Exponent(24 bits, hidden)");
    let field = BinaryField::new(40).unwrap();
    let rng = &mut rng(11);
    let powers = (0..200).map(|_| field.x().pow(Exponent::random(3, rng)).unwrap().as_words()[0]);
    assert_eq!(powers.fold(0, |seen, power| seen | power), 0xff);
}

#[test]
fn a_table_needs_room_for_two_elements() {
    let field = BinaryField::new(163).unwrap();
    let refused = PowerTable::in_memory(&field.x(), 163, [0; 5]);
    assert_eq!(refused.unwrap_err(), Error::TooLittleMemory { words: 6 });
}
