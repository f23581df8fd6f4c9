//! One suite of laws for every back end and reduction.

use std::collections::HashSet;

use carryless::{Backend, BinaryField, BinaryRing, ByteOrder, Error, Reduction, Vector};

use crate::moduli;
use crate::reference::{self, bit, integer, polynomial, random_bits, rng};
use crate::suite::check_field_laws;

#[test]
fn the_expected_back_ends_are_under_test() {
    // `./check` names what each emulated CPU must offer, so that a silent fall-back is a failure.
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    assert!(names.ends_with(&["portable64", "portable32", "portable16"]));
    if let Ok(expected) = std::env::var("CARRYLESS_TEST_FASTEST") {
        assert_eq!(Backend::fastest().name(), expected);
        assert!(names[0] == expected || names.len() == 3);
    }
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(names.contains(&"pclmulqdq"), is_x86_feature_detected!("pclmulqdq"));
        assert_eq!(names.contains(&"vpclmulqdq"), is_x86_feature_detected!("vpclmulqdq"));
        let has_four_lanes =
            is_x86_feature_detected!("vpclmulqdq") && is_x86_feature_detected!("avx512f");
        assert_eq!(names.contains(&"avx512"), has_four_lanes);
    }
}

#[test]
fn every_kernel_matches_bitwise_arithmetic() {
    let rng = &mut rng(3);
    let mut covered = HashSet::new();
    for f in moduli::for_rings() {
        let m = f.bits() as u32 - 1;
        let values = [random_bits(m, rng), bit(m) - 1u8, random_bits(m, rng) | bit(0)];
        let products = [0, 1, 2].map(|i| reference::mul(&values[i], &values[i.max(1)], &f));
        let invertible = reference::are_coprime(&f, &values[2]);
        let ring = BinaryRing::with_modulus(&polynomial(&f)).unwrap();
        assert_eq!(ring.modulus(), polynomial(&f));

        for backend in crate::backends::backends() {
            let ring = ring.clone().with_backend(backend);
            let case = format!("{f:#x} on {backend}");
            covered.insert((backend, ring.reduction(), m > 576));
            let read = |value: &num_bigint::BigUint| {
                ring.element_from_bytes(&value.to_bytes_be(), ByteOrder::BigEndian).unwrap()
            };
            let [a, ones, c] = values.each_ref().map(read);
            assert_eq!(integer(&(&a + &c)), &values[0] ^ &values[2], "{case}");
            assert_eq!(integer(&(&a * &ones)), products[0], "{case}");
            assert_eq!(integer(&ones.square()), products[1], "{case}");
            assert_eq!(integer(&c.square()), products[2], "{case}");
            let fourth_power = c.square().square();
            assert_eq!(c.square_times(2), fourth_power, "{case}");
            assert_eq!(c.pow_vartime(0b10001), Ok(fourth_power.square_times(2) * &c), "{case}");
            assert_eq!(
                c.invert().ok().map(|inverse| inverse * &c),
                invertible.then(|| ring.one()),
                "{case}"
            );

            // Three elements: a pair for the two lanes, and one left over.
            let mut vector = Vector::from_elements(&ring, [&a, &ones, &c]).unwrap();
            let mut squares = vector.clone();
            vector.mul_each(&Vector::from_elements(&ring, [&ones, &ones, &c]).unwrap()).unwrap();
            assert!(vector.iter().eq(products.each_ref().map(read)), "{case}");
            squares.square_each();
            assert!(squares.iter().eq([&a, &ones, &c].map(|a| a.square())), "{case}");
        }
    }
    for backend in crate::backends::backends() {
        for reduction in [Reduction::Folding, Reduction::Barrett] {
            assert!(
                [false, true].iter().all(|&large| covered.contains(&(backend, reduction, large)))
            );
        }
    }
}

#[test]
fn fields_obey_the_field_laws() {
    let rng = &mut rng(4);
    for field in moduli::fields() {
        let case = format!("{field} on {}", field.backend());
        let m = field.degree();
        check_field_laws(&field, &case, rng);
        for a in [field.random(rng), field.x(), field.one(), field.zero()] {
            assert_eq!((a.sqrt().square(), -&a), (a.clone(), a.clone()), "{case}");
            assert_eq!(a.norm(), u8::from(!a.is_zero()), "{case}");
        }
        let a = field.random(rng);
        assert_eq!(a.square_times(m), a, "{case}");
        assert_eq!(a.frobenius(-2), a.sqrt().sqrt(), "{case}");
        assert_eq!(a.frobenius(i64::from(m) + 3), a.square_times(3), "{case}");
    }
}

#[test]
fn traces_and_quadratics_match_their_definitions() {
    let rng = &mut rng(5);
    for field in moduli::fields() {
        let case = format!("{field} on {}", field.backend());
        let a = field.random(rng);
        let conjugates = std::iter::successors(Some(a.clone()), |a| Some(a.square()));
        let conjugates: Vec<_> = conjugates.take(field.degree() as usize).collect();
        let sum = |step| conjugates.iter().step_by(step).fold(field.zero(), |sum, a| sum + a);
        assert_eq!(field.element(a.trace().into()), Ok(sum(1)), "{case}");
        let odd = field.degree() % 2 == 1;
        assert_eq!(a.half_trace(), if odd { Ok(sum(2)) } else { Err(Error::EvenDegree) }, "{case}");

        let root = (a.square() + &a).solve_quadratic().unwrap();
        assert_eq!(integer(&root), integer(&a) >> 1 << 1, "{case}");
        if a.trace() == 1 {
            assert_eq!(a.solve_quadratic(), Err(Error::NoSolution), "{case}");
        }
    }
}

#[test]
fn the_largest_degree_works_and_the_next_is_refused() {
    let rng = &mut rng(6);
    let f = bit(131_072) | bit(60_000) | bit(0);
    let ring = BinaryRing::with_modulus(&polynomial(&f)).unwrap();
    let a = ring.random(rng);
    assert_eq!(&a * ring.parse("x^131072").unwrap(), &a * ring.parse("x^60000 + 1").unwrap());
    assert_eq!(&a * &a, a.square());
    assert_eq!(ring.x().invert(), Ok(ring.parse("x^131071 + x^59999").unwrap()));
    assert_eq!(
        BinaryField::with_modulus(
            &carryless::BinaryPolynomial::from_exponents(&[131_073, 0]).unwrap()
        ),
        Err(Error::DegreeTooLarge { degree: 131_073, limit: 131_072 })
    );
    assert_eq!(
        BinaryField::new(u32::MAX),
        Err(Error::DegreeTooLarge { degree: u32::MAX.into(), limit: 131_072 })
    );
    assert_eq!(BinaryField::new(10_001), Err(Error::NoDefaultModulus(10_001)));
    assert_eq!(BinaryField::new(0), Err(Error::ConstantModulus));
}

#[test]
fn encodings_round_trip_and_refuse_what_is_too_large() {
    let rng = &mut rng(7);
    for m in [1, 7, 8, 9, 63, 64, 65, 163, 576, 577] {
        let field = BinaryField::new(m).unwrap();
        let a = field.random(rng);
        for order in [ByteOrder::BigEndian, ByteOrder::LittleEndian, ByteOrder::Gcm] {
            let bytes = a.to_bytes(order);
            assert_eq!(bytes.len(), m.div_ceil(8) as usize);
            assert_eq!(field.element_from_bytes(&bytes, order).as_ref(), Ok(&a));
            assert_eq!(field.element_from_bytes(&[], order), Ok(field.zero()));
            assert!(a.write_bytes(&mut vec![0; bytes.len() + 1], order).is_err());
        }
        let padded = [vec![0; 100], integer(&a).to_bytes_be()].concat();
        assert_eq!(field.element_from_bytes(&padded, ByteOrder::BigEndian).as_ref(), Ok(&a));
        assert_eq!(field.element_from_words(a.as_words()).as_ref(), Ok(&a));
        for excess in [bit(m), bit(m + 64), bit(m + 1000)] {
            let refused = field.element_from_bytes(&excess.to_bytes_le(), ByteOrder::LittleEndian);
            assert_eq!(refused, Err(Error::OutOfRange { characteristic: 2, degree: m }));
        }
        assert_eq!(
            field.element_from_words(&vec![u64::MAX; field.word_len()]).is_ok(),
            m % 64 == 0
        );
        let every_bit =
            (0..40).fold(num_bigint::BigUint::ZERO, |any, _| any | integer(&field.random(rng)));
        assert_eq!(every_bit, bit(m) - 1u8);
    }
}

#[test]
fn equal_moduli_mix_and_different_ones_do_not() {
    let (aes, again) = (BinaryField::new(8).unwrap(), carryless::named_field("AES").unwrap());
    let other = BinaryField::with_modulus(&"0x11d".parse().unwrap()).unwrap();
    assert_eq!(aes.x() * again.x(), aes.element(4).unwrap());
    assert_ne!(aes.x(), other.x());
    assert_eq!(aes.x() / other.x(), Err(Error::DifferentRings));
    assert_eq!(aes.x().pow_product(1, &other.x(), 1), Err(Error::DifferentRings));
}

#[test]
#[should_panic(expected = "different moduli")]
fn an_operator_never_mixes_two_fields() {
    let (a, b) = (BinaryField::new(8).unwrap(), BinaryField::new(9).unwrap());
    let _ = a.x() + b.x();
}
