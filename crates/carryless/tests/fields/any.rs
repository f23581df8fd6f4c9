//! Fields whose kind is chosen at run time, and code that is generic over fields.

use std::sync::Arc;

use carryless::{
    AnyElement, AnyField, AnyRing, BinaryField, BinaryRing, ByteOrder, Error, Exponent, Field,
    FieldSpec, IrreducibleSearch, Map, Modulus, OddField, PowerTable, Ring,
};

use crate::reference::rng;

/// Each map against its definition by powers.
pub fn check_maps<F: Field>(field: &F) {
    let (p, m, rng) = (field.characteristic(), field.degree(), &mut rng(1));
    let units = Exponent::from_le_bytes(&(field.order() - 1u8).to_bytes_le());
    for _ in 0..8 {
        let a = field.random(rng);
        let mut conjugates = vec![a.clone()];
        (1..m as usize).for_each(|i| conjugates.push(conjugates[i - 1].pow(&p).unwrap()));
        assert_eq!(F::trace(&a), conjugates.iter().fold(field.zero(), |sum, c| sum + c));
        assert_eq!(F::norm(&a), conjugates.iter().fold(field.one(), |product, c| product * c));
        assert_eq!(F::frobenius(&a, -1), conjugates[m as usize - 1]);
        assert_eq!(a.apply(Map::frobenius_in(field, u128::from(m) << 70)), Ok(a.clone()));
        assert!(a.is_zero() || a.pow(&units).unwrap() == field.one());
        assert_eq!(F::is_square(&a), F::sqrt(&a).is_ok_and(|root| root.square() == a));
        assert!(F::is_square(&a.square()));
        match F::solve_quadratic(&(a.square() + &a)) {
            Ok(z) => assert!(p == 2u8.into() && (z == a || z == &a + field.one())),
            Err(error) => assert!(p != 2u8.into() && error == Error::OddCharacteristic),
        }
    }
}

/// A field behind [`AnyField`] gives the same words as the field itself.
fn check_same<F: Field>(field: &F, any: &AnyField) {
    check_maps(field);
    check_maps(any);
    let (a, e) = (field.random(&mut rng(2)), Exponent::random(700, &mut rng(3)));
    let b =
        any.element_from_bytes(&a.to_bytes(ByteOrder::BigEndian), ByteOrder::BigEndian).unwrap();
    let power = a.pow(&e).unwrap();
    assert_eq!((any.to_string(), b.to_string()), (field.to_string(), a.to_string()));
    assert_eq!(b.pow(&e).unwrap().as_words(), power.as_words());
    assert_eq!(b.pow_vartime(&e).unwrap().as_words(), power.as_words());
    assert_eq!(PowerTable::new(&b, 700).pow(&e).unwrap().as_words(), power.as_words());
}

#[test]
fn every_kind_of_field_has_the_maps() {
    for m in [1, 8, 64, 65, 163, 704] {
        check_same(&BinaryField::new(m).unwrap(), &AnyField::new(2, m).unwrap());
    }
    for (p, m) in [(3, 5), (7, 1), (65437, 64), ((1 << 61) - 1, 3)] {
        check_same(&OddField::new(p, m).unwrap(), &AnyField::new(p, m).unwrap());
    }
    for field in ["2^255 - 19", "2^1024 - 105"].map(crate::prime::field) {
        check_same(&field, &field.clone().into());
    }
}

#[test]
fn a_ring_has_only_inverses_and_squarings() {
    let ring = AnyRing::Binary(BinaryRing::with_modulus(&"x^4 + 1".parse().unwrap()).unwrap());
    let x = ring.x();
    assert_eq!(x.apply(Map::Inverse), ring.element(8));
    assert_eq!(x.apply(Map::frobenius_in(&ring, 2)), ring.element(1));
    assert_eq!(x.apply(Map::Sqrt), Err(Error::NotAField));
    for count in [-1, (1 << 20) + 1, 1i128 << 64] {
        assert_eq!(x.apply(Map::frobenius_in(&ring, count)), Err(Error::FrobeniusCount));
    }
}

#[test]
fn a_field_is_read_from_text() {
    let open = |name: &str, modulus| name.parse::<FieldSpec>()?.open(modulus);
    // FIPS 197, section 4.2.
    for (name, modulus) in [("AES", None), ("GF(256)", Some("0x1b")), ("aes", Some("8,4,3,1,0"))] {
        assert_eq!(open(name, modulus).unwrap().parse("0x57 * 0x83").unwrap().to_string(), "0xc1");
    }
    for (name, modulus, cause) in [
        ("aes", Some("0x11d"), "that field's modulus"),
        ("3^5", Some("x^2 + 1"), "degree 2"),
        ("5^2", Some("x^2 + 1"), "reducible"),
        ("sect163", None, "no field has that name"),
    ] {
        let message = open(name, modulus).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_modulus_keeps_its_coefficients() {
    for (p, m) in [(2u8, 63), (2, 64), (2, 129), (251, 7)] {
        let modulus = IrreducibleSearch::any(&p.into(), m).random(&mut rng(4)).unwrap();
        assert_eq!(
            Modulus::from_coefficients(&p.into(), &modulus.coefficients()).unwrap(),
            modulus
        );
        assert_eq!(Modulus::parse(&p.into(), &modulus.to_string(), Some(m)).unwrap(), modulus);
        assert_eq!(AnyField::with_modulus(&modulus).unwrap().modulus(), modulus);
    }
    assert!(Modulus::from_coefficients(&2u8.into(), &[1u8.into(), 2u8.into()]).is_err());
}

#[test]
fn an_owned_element_outlives_its_maker() {
    let make = |m| -> AnyElement {
        let field = Arc::new(AnyField::new(2, m).unwrap());
        field.x().pow(m - 1).unwrap().into_owned(field.clone())
    };
    for m in [8, 1000] {
        let element = std::thread::spawn(move || make(m)).join().unwrap();
        assert_eq!(element.get().to_integer(), crate::reference::bit(m - 1));
    }
}
