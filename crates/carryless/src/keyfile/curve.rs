//! SEC 1's ECParameters: a curve's OID, or its numbers.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use der::asn1::{Any, AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Sequence, Tag, Tagged};

use super::Error;
use crate::BinaryPolynomial;
use crate::ec::{self, Curve, CurveParameters};

const BINARY_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2");
const TRINOMIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2.3.2");
const PENTANOMIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2.3.3");

#[derive(Sequence)]
struct SpecifiedDomain<'a> {
    version: u8,
    field: FieldId<'a>,
    equation: Equation<'a>,
    generator: &'a OctetStringRef,
    order: UintRef<'a>,
    cofactor: Option<UintRef<'a>>,
    /// What the seed was hashed with.
    hash: Option<pkcs8::AlgorithmIdentifierRef<'a>>,
}

#[derive(Sequence)]
struct FieldId<'a> {
    kind: ObjectIdentifier,
    parameters: AnyRef<'a>,
}

#[derive(Sequence)]
struct BinaryFieldId<'a> {
    degree: u32,
    basis: ObjectIdentifier,
    middle_terms: AnyRef<'a>,
}

#[derive(Sequence)]
struct Pentanomial {
    k1: u32,
    k2: u32,
    k3: u32,
}

#[derive(Sequence)]
struct Equation<'a> {
    a: &'a OctetStringRef,
    b: &'a OctetStringRef,
    seed: Option<BitStringRef<'a>>,
}

pub fn read(parameters: AnyRef<'_>) -> Result<Curve, Error> {
    match parameters.tag() {
        Tag::ObjectIdentifier => read_named(parameters.decode_as()?),
        Tag::Null => Err(Error::MissingParameters),
        _ => read_explicit(&parameters.decode_as()?),
    }
}

fn read_named(oid: ObjectIdentifier) -> Result<Curve, Error> {
    let oid = oid.to_string();
    Curve::named(&oid).ok_or_else(|| {
        Error::UnsupportedCurve(match prime_curve_name(&oid) {
            Some(name) => format!("the prime curve {name}"),
            None => format!("the unknown curve {oid}"),
        })
    })
}

fn prime_curve_name(oid: &str) -> Option<&'static str> {
    Some(match oid {
        "1.2.840.10045.3.1.1" => "P-192",
        "1.3.132.0.33" => "P-224",
        "1.2.840.10045.3.1.7" => "P-256",
        "1.3.132.0.34" => "P-384",
        "1.3.132.0.35" => "P-521",
        "1.3.132.0.10" => "secp256k1",
        "1.2.156.10197.1.301" => "SM2",
        _ if oid.starts_with("1.3.36.3.3.2.8.1.1.") => "of the Brainpool family",
        _ => return None,
    })
}

fn read_explicit(domain: &SpecifiedDomain<'_>) -> Result<Curve, Error> {
    if !(1..=3).contains(&domain.version) {
        return Err(Error::malformed("the version of a curve's parameters should be 1, 2 or 3"));
    }
    if domain.field.kind != BINARY_FIELD {
        return Err(Error::UnsupportedCurve("a prime curve".into()));
    }
    let curve = Curve::from_parameters(&CurveParameters {
        modulus: read_modulus(&domain.field.parameters.decode_as()?)?,
        a: domain.equation.a.as_bytes().into(),
        b: domain.equation.b.as_bytes().into(),
        generator: domain.generator.as_bytes().into(),
        order: domain.order.as_bytes().into(),
        // OpenSSL takes a cofactor of 0 to mean that it is not known.
        cofactor: domain.cofactor.map(|h| h.as_bytes().to_vec()).filter(|h| *h != [0]),
    })?;
    Ok(curve.with_distrust(curve.is_broken()))
}

fn read_modulus(field: &BinaryFieldId<'_>) -> Result<BinaryPolynomial, Error> {
    match field.basis {
        TRINOMIAL | PENTANOMIAL => modulus_of(field.degree, field.middle_terms),
        _ => Err(normal_basis()),
    }
}

pub fn normal_basis() -> Error {
    Error::UnsupportedCurve("a normal basis".into())
}

/// The modulus with one middle exponent, or with a SEQUENCE of three.
pub fn modulus_of(degree: u32, middle_terms: AnyRef<'_>) -> Result<BinaryPolynomial, Error> {
    let exponents: Vec<u32> = if middle_terms.tag() == Tag::Integer {
        [0, middle_terms.decode_as()?, degree].into()
    } else {
        let Pentanomial { k1, k2, k3 } = middle_terms.decode_as()?;
        [0, k1, k2, k3, degree].into()
    };
    if !exponents.is_sorted_by(|low, high| low < high) {
        return Err(Error::malformed("the exponents of the modulus should rise to its degree"));
    }
    let modulus =
        (degree <= ec::MAX_DEGREE).then(|| BinaryPolynomial::from_exponents(&exponents).ok());
    modulus.flatten().ok_or(ec::Error::DegreeTooLarge(degree).into())
}

/// The reverse of [`modulus_of`].
pub fn middle_terms(modulus: &BinaryPolynomial) -> Result<Any, Error> {
    Ok(match modulus.exponents().collect::<Vec<_>>()[..] {
        [_, k, 0] => Any::encode_from(&k)?,
        [_, k3, k2, k1, 0] => Any::encode_from(&Pentanomial { k1, k2, k3 })?,
        _ => return Err(Error::UnwritableModulus),
    })
}

/// The OID of a curve, if it is one of these.
pub fn oid_among(
    curve: &Curve,
    mut curves: impl Iterator<Item = Curve>,
) -> Option<ObjectIdentifier> {
    let oid = curve.oid().filter(|&oid| curves.any(|known| known.oid() == Some(oid)))?;
    ObjectIdentifier::new(oid).ok()
}

/// OpenSSL does not know the curves of DSTU 4145 by name.
pub fn write(curve: &Curve) -> Result<Any, Error> {
    match oid_among(curve, Curve::all()) {
        Some(oid) => Ok(Any::encode_from(&oid)?),
        None => write_explicit(curve),
    }
}

pub fn write_explicit(curve: &Curve) -> Result<Any, Error> {
    let parameters = curve.parameters();
    let middle_terms = middle_terms(&parameters.modulus)?;
    let basis = if middle_terms.tag() == Tag::Integer { TRINOMIAL } else { PENTANOMIAL };
    let field =
        BinaryFieldId { degree: curve.degree(), basis, middle_terms: middle_terms.to_ref() };
    let field = Any::encode_from(&field)?;
    let (a, b) = (OctetStringRef::new(&parameters.a)?, OctetStringRef::new(&parameters.b)?);
    Ok(Any::encode_from(&SpecifiedDomain {
        version: 1,
        field: FieldId { kind: BINARY_FIELD, parameters: field.to_ref() },
        equation: Equation { a, b, seed: None },
        generator: OctetStringRef::new(&parameters.generator)?,
        order: UintRef::new(&parameters.order)?,
        cofactor: parameters.cofactor.as_deref().map(UintRef::new).transpose()?,
        hash: None,
    })?)
}
