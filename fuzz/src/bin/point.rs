//! Points of the named curves, and the public values of groups.

#![no_main]

use carryless::ec::{Curve, Point, PointFormat, PublicKey};
use carryless::group::Group;
use carryless::{BinaryRing, ByteOrder, Exponent, dh};
use carryless_fuzz::{Result, Unstructured, accepted, damaged};
use libfuzzer_sys::fuzz_target;
use num_bigint::BigUint;

const FORMATS: [PointFormat; 3] =
    [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid];

fn check_point(input: &mut Unstructured) -> Result<()> {
    let curve = input.choose_iter(Curve::all())?;
    let mut compressed = vec![0; 1 + curve.coordinate_len()];
    input.fill_buffer(&mut compressed)?;
    compressed[0] = 2 | compressed[0] & 1;
    compressed[1] >>= curve.degree().wrapping_neg() % 8;
    let start = accepted(Point::from_bytes(&curve, &compressed)).unwrap_or(curve.generator());
    let bytes = damaged(&start.to_bytes(*input.choose(&FORMATS)?), input)?;

    let key = accepted(PublicKey::from_bytes(&curve, &bytes));
    let Some(point) = accepted(Point::from_bytes(&curve, &bytes)) else {
        assert_eq!(key, None);
        return Ok(());
    };
    let encodings = FORMATS.map(|format| point.to_bytes(format));
    assert!(encodings.iter().any(|encoding| **encoding == bytes), "a fourth encoding");
    for encoding in encodings {
        assert_eq!(Point::from_bytes(&curve, &encoding).as_ref(), Ok(&point));
    }
    let parameters = curve.parameters();
    if let Some([x, y]) = point.coordinates() {
        let ring = BinaryRing::with_modulus(&parameters.modulus).unwrap();
        let [x, y, a, b] = [&*x, &*y, &parameters.a, &parameters.b]
            .map(|bytes| ring.element_from_bytes(bytes, ByteOrder::BigEndian).unwrap());
        assert_eq!((&y + &x) * y, x.square() * (x + a) + b);
    }
    let is_member = point.mul(Exponent::from_be_bytes(&parameters.order)).is_infinity();
    assert_eq!(point.is_in_subgroup(), is_member);
    assert_eq!(key.is_some(), is_member && !point.is_infinity());
    Ok(())
}

fn check_element(input: &mut Unstructured) -> Result<()> {
    let name = input.choose(&["oakley1", "gf2-127", "gf2-1024", "oef-65413-64"])?;
    let group = Group::named(name).unwrap();
    let bytes = damaged(&group.generator().pow(input.arbitrary::<u8>()?).to_bytes(), input)?;
    // A public value takes a short cut to its membership, and an element does not.
    let key = accepted(dh::PublicKey::from_bytes(&group, &bytes));
    let element = accepted(group.element(&bytes)).filter(|element| !element.is_identity());
    assert_eq!(key.as_ref().map(dh::PublicKey::element), element.as_ref());
    if let Some(key) = key {
        assert_eq!(BigUint::from_bytes_be(&key.to_bytes()), BigUint::from_bytes_be(&bytes));
    }
    Ok(())
}

fuzz_target!(|data: &[u8]| {
    let _ = match data {
        [..0xf0, rest @ ..] => check_point(&mut Unstructured::new(rest)),
        [_, rest @ ..] => check_element(&mut Unstructured::new(rest)),
        [] => return,
    };
});
