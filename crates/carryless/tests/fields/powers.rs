//! Every way to take a power, against plain square-and-multiply.

use carryless::{
    BinaryField, BinaryPolynomial, BinaryRing, Error, Exponent, PowerTable, Reduction,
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
