//! The shared laws and those of odd characteristic, on random fields and every back end.

use std::collections::HashSet;

use carryless::rand_core::Rng;
use carryless::{ByteOrder, Error, IrreducibleSearch, OddField, OddPolynomial, Reduction, Vector};
use num_bigint::BigUint;

use super::{PRIMES, on_every_backend, schoolbook};
use crate::reference::{exponent, integer, rng};
use crate::suite::{check_every_method, check_every_operation, check_field_laws, order};

/// A binomial field of this degree, whose prime is the first that there is from `p` down.
fn binomial_field(p: u64, m: u32) -> Option<OddField> {
    let mut candidates =
        (3..=p).rev().filter(|&p| (p - 1) % (2 * u64::from(m)) == 0 || m == 1024 && p % 4 == 1);
    let p = candidates.find(|&p| OddPolynomial::from_coefficients(p, &[]).is_ok())?;
    Some(OddField::new(p, m).unwrap()).filter(|field| field.reduction() == Reduction::Binomial)
}

/// Binomial, sparse and dense fields, at random primes and degrees.
fn random_fields(seed: u64, most_bits: u32) -> Vec<OddField> {
    let rng = &mut rng(seed);
    let mut fields = Vec::new();
    for (p, least) in PRIMES.into_iter().zip([1, 8, 2].into_iter().cycle()) {
        let m = least + rng.next_u32() % (most_bits / (p.ilog2() + 2));
        let dense = IrreducibleSearch::over(p, m).random(rng).unwrap();
        fields.extend([OddField::new(p, m).unwrap(), OddField::with_modulus(&dense).unwrap()]);
        fields.extend(binomial_field(p - rng.next_u64() % (p / 2), m));
    }
    fields.extend(
        [(3, 1), (3, 2), (5, 64), (65521, 1), (u64::MAX - 58, 1)]
            .map(|(p, m)| OddField::new(p, m).unwrap()),
    );
    let methods: HashSet<_> = fields.iter().map(OddField::reduction).collect();
    assert_eq!(methods.len(), 3);
    fields
}

fn check_products(field: &OddField, values: &[[Vec<u64>; 2]]) {
    for [a, b] in values {
        let expected =
            schoolbook::mul(a, b, field.modulus().coefficients(), field.characteristic());
        for field in on_every_backend(field) {
            let [a, b] = [a, b].map(|values| field.element_from_coefficients(values).unwrap());
            let product = a * b;
            assert!(product.coefficients().eq(expected.clone()), "{field} on {}", field.backend());
            assert!(field.element_from_words(product.as_words()).is_ok());
        }
    }
}

/// The largest coefficients, and those that are largest when centred or cut into halves.
fn extremes(field: &OddField) -> Vec<[Vec<u64>; 2]> {
    let p = field.characteristic();
    let (ones, top_bit) = ((1 << p.ilog2()) - 1, 1 << p.ilog2());
    let pairs = [
        [p - 1, p - 1],
        [p / 2, p / 2],
        [p / 2, p / 2 + 1],
        [p / 2 + 1, p / 2 + 1],
        [ones, ones],
        [ones, top_bit],
    ];
    pairs.map(|pair| pair.map(|c| vec![c; field.degree() as usize])).to_vec()
}

#[test]
fn products_match_the_schoolbook_on_both_sides_of_every_cut_off() {
    let rng = &mut rng(20);
    let degrees =
        [1, 2, 3, 4, 5, 7, 8, 9, 10, 15, 16, 17, 22, 24, 25, 32, 33, 48, 63, 64, 65, 128, 129];
    let mut fields = random_fields(21, 700);
    for p in PRIMES {
        fields.extend(degrees.into_iter().filter_map(|m| binomial_field(p, m)));
    }
    for (p, m) in [(3, 130), (65521, 67), ((1 << 31) - 1, 68), ((1 << 61) - 1, 44)] {
        let dense = IrreducibleSearch::over(p, m).random(rng).unwrap();
        fields.extend([OddField::new(p, m).unwrap(), OddField::with_modulus(&dense).unwrap()]);
    }
    // On both sides of 2^16, up to which ω has a short cut for large primes, and near p.
    for p in [(1 << 31) - 1, (1 << 32) + 15, (1 << 61) - 1, (1 << 63) - 25] {
        for omegas in [65_500..65_536, 65_536..65_600, p - 50..p] {
            let binomial = |omega| OddPolynomial::parse(p, &format!("x^18 - {omega}")).unwrap();
            fields.push(
                omegas
                    .rev()
                    .find_map(|omega| OddField::with_modulus(&binomial(omega)).ok())
                    .unwrap(),
            );
        }
    }
    // The longest sums that such an ω leaves unreduced.
    for p in [(1 << 32) - 267, u64::MAX - 58] {
        let binomial = |omega| OddPolynomial::parse(p, &format!("x^64 - {omega}")).unwrap();
        let field =
            (65_500..65_536).rev().find_map(|omega| OddField::with_modulus(&binomial(omega)).ok());
        fields.push(field.unwrap());
    }
    for field in fields {
        let random = [(); 2].map(|()| field.random(rng).coefficients().collect());
        check_products(&field, &[extremes(&field), vec![random]].concat());
    }
}

#[test]
fn extreme_coefficients_do_not_overflow_at_the_largest_degree() {
    // 2^11, 2^27 and 2^59 are where 1024 products first need a third digit.
    for p in [1 << 11, 1 << 13, 1 << 16, 1 << 27, 1 << 31, 1 << 32, 1 << 59, u64::MAX] {
        let field = binomial_field(p, 1024).unwrap();
        // ω times the value c/ω is c, so that the wrapped terms are extreme too.
        let (p, omega) =
            (field.characteristic(), field.element(field.omega().unwrap().into()).unwrap());
        let wraps_to_largest = (-field.one() / omega).unwrap().coefficients().next().unwrap();
        let mut values = extremes(&field);
        values.push([vec![p - 1; 1024], vec![wraps_to_largest; 1024]]);
        check_products(&field, &values);
    }
}

#[test]
fn fields_obey_the_field_laws() {
    let rng = &mut rng(22);
    for field in random_fields(23, 700).iter().flat_map(on_every_backend) {
        check_field_laws(&field, &format!("{field} on {}", field.backend()), rng);
    }
}

#[test]
fn conjugates_and_roots_match_their_definitions() {
    let rng = &mut rng(24);
    for field in random_fields(25, 300).iter().flat_map(on_every_backend) {
        let case = format!("{field} on {}", field.backend());
        let (m, a) = (field.degree() as usize, field.random(rng));
        let conjugates = std::iter::successors(Some(a.clone()), |a| {
            Some(crate::suite::plain_power(a, &field.characteristic().into()))
        });
        let conjugates: Vec<_> = conjugates.take(m).collect();
        for k in [0, 1, 2, 3, m as i64, -1, 1000, i64::MIN] {
            assert_eq!(a.frobenius(k), conjugates[k.rem_euclid(m as i64) as usize], "{case}");
        }
        let sum = conjugates.iter().fold(field.zero(), |sum, a| sum + a);
        let product = conjugates.iter().fold(field.one(), |product, a| product * a);
        assert_eq!(
            (integer(&sum), integer(&product)),
            (a.trace().into(), a.norm().into()),
            "{case}"
        );

        let is_square = a.pow(exponent(&(order(&field) >> 1))) != Ok(-field.one());
        assert_eq!(a.is_square(), is_square, "{case}");
        let expected = if is_square { Ok(a.clone()) } else { Err(Error::NotASquare) };
        assert_eq!(a.sqrt().map(|root| root.square()), expected, "{case}");
        assert_eq!(integer(&a.square().sqrt().unwrap()), integer(&a).min(integer(&-&a)), "{case}");
        assert_eq!(field.zero().sqrt(), Ok(field.zero()), "{case}");
    }
}

#[test]
fn every_element_of_tiny_fields_has_the_right_root_and_inverse() {
    for (p, m) in [(3, 1), (17, 1), (257, 1), (3, 2), (7, 2), (3, 4), (5, 4), (5, 3), (3, 5)] {
        let field = OddField::new(p, m).unwrap();
        let all: Vec<_> = (0..p.pow(m)).map(|form| field.element(form.into()).unwrap()).collect();
        let squares: Vec<_> = all.iter().map(|a| a * a).collect();
        for a in &all {
            let root =
                squares.iter().position(|square| square == a).map(|index| all[index].clone());
            assert_eq!(a.sqrt().ok(), root, "{a:?}");
            assert_eq!(
                a.invert().ok().map(|inverse| inverse * a),
                (!a.is_zero()).then(|| field.one())
            );
        }
    }
}

#[test]
fn a_root_is_found_where_every_linear_polynomial_is_a_square() {
    let field = OddField::new(331, 330).unwrap();
    assert_eq!(field.element(4).unwrap().sqrt(), field.element(2));
}

#[test]
fn every_power_agrees() {
    let rng = &mut rng(26);
    let mut fields = random_fields(27, 70);
    fields.extend(on_every_backend(&OddField::new(65437, 16).unwrap()));
    fields.extend([(13, 27), (4093, 9)].map(|(p, m)| OddField::new(p, m).unwrap()));
    for field in fields {
        for a in [field.random(rng), field.zero()] {
            check_every_method(&a, &field.random(rng));
        }
    }
}

#[test]
fn exponents_of_every_length_have_enough_places() {
    for (p, m) in [(5, 64), (257, 32), (8209, 16), (65437, 16), (65537, 8), ((1 << 61) - 1, 6)] {
        let field = OddField::new(p, m).unwrap();
        let (a, mut expected, mut e) = (field.x() + field.one(), field.one(), BigUint::ZERO);
        for _ in 0..order(&field).bits() + 70 {
            (expected, e) = (expected.square() * &a, e * 2u8 + 1u8);
            assert_eq!(a.pow_vartime(exponent(&e)).as_ref(), Ok(&expected), "{e} in {field}");
        }
    }
}

#[test]
fn vectors_agree_with_elements() {
    for field in random_fields(28, 150) {
        [0, 1, 2, 7].into_iter().for_each(|length| check_every_operation(&field, length));
    }
    for field in on_every_backend(&OddField::new(65437, 9).unwrap()) {
        check_every_operation(&field, 17);
    }
    check_every_operation(&OddField::new(65437, 64).unwrap(), 1_501);
}

#[test]
fn integer_forms_are_base_p_digits_and_stop_at_the_order() {
    let rng = &mut rng(29);
    for field in random_fields(30, 700) {
        let (p, degree, order) = (field.characteristic(), field.degree(), order(&field));
        let largest = field.element_from_coefficients(&vec![p - 1; degree as usize]).unwrap();
        for a in [field.random(rng), largest, field.zero()] {
            assert_eq!(
                integer(&a),
                a.coefficients().rev().fold(BigUint::ZERO, |sum, c| sum * p + c)
            );
            for order in [ByteOrder::BigEndian, ByteOrder::LittleEndian, ByteOrder::Gcm] {
                assert_eq!(field.element_from_bytes(&a.to_bytes(order), order).as_ref(), Ok(&a));
            }
            let padded = [vec![0; 100], integer(&a).to_bytes_be()].concat();
            assert_eq!(field.element_from_bytes(&padded, ByteOrder::BigEndian).as_ref(), Ok(&a));
            for text in [a.to_string(), format!("{a:#x}"), integer(&a).to_string()] {
                assert_eq!(field.parse(&text).as_ref(), Ok(&a));
            }
        }
        assert_eq!(field.byte_len(), (&order - 1u8).to_bytes_le().len());
        let out_of_range = Error::OutOfRange { characteristic: p, degree };
        for excess in [order.clone(), &order << 64, &order * &order] {
            let refused = field.element_from_bytes(&excess.to_bytes_le(), ByteOrder::LittleEndian);
            assert_eq!(refused, Err(out_of_range));
        }
        let mut words = vec![0; field.word_len()];
        words[0] = p;
        assert_eq!(Vector::from_words(&field, words).unwrap_err(), out_of_range);
        assert_eq!(
            field.element_from_coefficients(&[p]),
            Err(Error::CoefficientOutOfRange { characteristic: p })
        );
        assert!(field.element_from_coefficients(&vec![0; degree as usize + 1]).is_err());
    }
    // A slot past x^m must be empty.
    assert!(OddField::new(7, 3).unwrap().element_from_words(&[1 << 48]).is_err());
}

#[test]
fn random_elements_cover_the_field_evenly() {
    let (field, rng, mut counts) = (OddField::new(3, 2).unwrap(), &mut rng(31), [0; 9]);
    for _ in 0..9000 {
        counts[usize::try_from(integer(&field.random(rng))).unwrap()] += 1;
    }
    assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn equal_moduli_over_different_primes_do_not_mix() {
    let [five, thirteen] = [5, 13].map(|p| OddField::new(p, 2).unwrap());
    assert_eq!(five.omega(), thirteen.omega());
    assert_eq!(five.x() / thirteen.x(), Err(Error::DifferentRings));
}
