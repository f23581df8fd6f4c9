//! Groups modulo a prime and their keys, as PKCS#3, X9.42 and DSA have them (RFC 3279).

use alloc::vec::Vec;

use der::asn1::{Any, AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Decode, Encode};
use num_bigint::BigUint;
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::document::fields;
use super::{Error, Parameters, PrivateKey, Secret, ber};
use crate::group::{Group, GroupKind};
use crate::{dh, dsa};

/// The order of the numbers in a set of parameters.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// p, g, and perhaps the length of a private key.
    Pkcs3,
    /// p, g, q, and perhaps the cofactor and a seed.
    X942,
    /// p, q, g.
    Dsa,
}

const LAYOUTS: [(Layout, &str, ObjectIdentifier); 3] = [
    (Layout::Pkcs3, "DH PARAMETERS", ObjectIdentifier::new_unwrap("1.2.840.113549.1.3.1")),
    (Layout::X942, "X9.42 DH PARAMETERS", ObjectIdentifier::new_unwrap("1.2.840.10046.2.1")),
    (Layout::Dsa, "DSA PARAMETERS", ObjectIdentifier::new_unwrap("1.2.840.10040.4.1")),
];

impl Layout {
    pub fn of_algorithm(oid: ObjectIdentifier) -> Option<Self> {
        LAYOUTS.iter().find(|row| row.2 == oid).map(|row| row.0)
    }

    /// The label has no spaces.
    pub fn of_label(label: &str) -> Option<Self> {
        LAYOUTS.iter().find(|row| row.1.replace(' ', "") == label).map(|row| row.0)
    }

    /// DER has no label, so this goes by the sizes of the numbers. Two of them might be a signature or
    /// an RSA key instead.
    pub fn of_numbers(numbers: &[&[u8]]) -> Option<Self> {
        match *numbers {
            [p, g] => is_modulus_and_generator(p, g).then_some(Self::Pkcs3),
            [p, q, _] if is_odd_factor_of_units(q, p) => Some(Self::Dsa),
            [p, _, q] if q.len() <= 2 && !is_odd_factor_of_units(q, p) => Some(Self::Pkcs3),
            [_, _, _] | [_, _, _, _] => Some(Self::X942),
            _ => None,
        }
    }

    pub fn label(self) -> &'static str {
        LAYOUTS[self as usize].1
    }

    pub fn read(self, parameters: AnyRef<'_>) -> Result<Parameters, Error> {
        let group = match (self, &leading_integers(parameters)?[..]) {
            (Self::Pkcs3, [p, g] | [p, g, _]) => Group::from_pkcs3(p, g),
            (Self::X942, [p, g, q] | [p, g, q, _]) => {
                Group::modulo_prime(p, q, g).map(Group::written_as_x942)
            }
            (Self::Dsa, [p, q, g]) => Group::modulo_prime(p, q, g),
            _ => return Err(Error::malformed("the parameters have the wrong number of integers")),
        };
        let group = group?.distrusted_if_broken();
        Ok(if self == Self::Dsa { Parameters::Dsa(group) } else { Parameters::Dh(group) })
    }

    pub fn read_pkcs8(self, info: &PrivateKeyInfoRef<'_>) -> Result<PrivateKey, Error> {
        let scalar = ber::to_der(info.private_key.as_bytes());
        let scalar = UintRef::from_der(&scalar)?;
        let stored = info.public_key.map(integer_in).transpose()?;
        let parameters = self.read(info.algorithm.parameters.ok_or(Error::MissingParameters)?)?;
        if self != Self::Pkcs3 {
            return parameters.matching(parameters.private_key(scalar.as_bytes())?, stored);
        }
        let key = dh::PrivateKey::from_unreduced_bytes(&parameters.group(), scalar.as_bytes())?;
        parameters.matching(key.into(), stored)
    }
}

/// The r of a signature mostly has a small factor, and the exponent of an RSA key is nearly always 65537. One that passes
/// is refused later, as its modulus is not prime.
fn is_modulus_and_generator(p: &[u8], g: &[u8]) -> bool {
    match (p.len(), g) {
        (64.., [_]) => true,
        (64.., [1, 0, 1]) => false,
        _ => {
            let [p, g] = [p, g].map(BigUint::from_bytes_be);
            g < p && (2..256u32).all(|divisor| &p % divisor != BigUint::ZERO || p == divisor.into())
        }
    }
}

fn is_odd_factor_of_units(q: &[u8], p: &[u8]) -> bool {
    // Nothing longer is within the limit, and dividing it would be slow.
    let short = p.len() <= crate::group::MAX_BITS as usize / 8;
    let q = BigUint::from_bytes_be(q);
    short && q.bit(0) && BigUint::from_bytes_be(p) % q == BigUint::from(1u8)
}

/// The integers of a SEQUENCE, up to its first field that is something else.
pub fn leading_integers(sequence: AnyRef<'_>) -> Result<Vec<&[u8]>, Error> {
    let integers = fields(sequence)?
        .into_iter()
        .take_while(|field| der::Tagged::tag(field) == der::Tag::Integer);
    Ok(integers
        .map(|field| Ok(field.decode_as::<UintRef>()?.as_bytes()))
        .collect::<der::Result<_>>()?)
}

pub fn integer_in(bits: BitStringRef<'_>) -> Result<&[u8], Error> {
    Ok(UintRef::from_der(bits.raw_bytes())?.as_bytes())
}

/// OpenSSL's `DSA PRIVATE KEY`.
pub fn read_traditional_dsa(der: &[u8]) -> Result<PrivateKey, Error> {
    let [[0], p, q, g, y, x] = leading_integers(AnyRef::from_der(der)?)?[..] else {
        return Err(Error::malformed("the version of a DSA private key should be 0"));
    };
    let parameters = Parameters::Dsa(Group::modulo_prime(p, q, g)?.distrusted_if_broken());
    parameters.matching(parameters.private_key(x)?, Some(y))
}

pub fn write_traditional_dsa(key: &dsa::PrivateKey) -> Result<Vec<u8>, Error> {
    let group = key.group();
    let GroupKind::Prime(p) = group.kind() else {
        return Err(Error::NoSuchFormat("DSA has a traditional file only modulo a prime"));
    };
    group.check_prime_order()?;
    let (g, y) = (group.generator().to_bytes(), key.public_key().to_bytes());
    Ok(integers(&[&[0], p, &group.order(), &g, &y, &key.to_bytes()])?.to_der()?)
}

fn integers<'a>(numbers: &[&'a [u8]]) -> der::Result<Vec<UintRef<'a>>> {
    numbers.iter().map(|number| UintRef::new(number)).collect()
}

/// Parameters that are ready to be written.
pub struct Encoded {
    pub layout: Layout,
    pub numbers: Any,
}

impl Encoded {
    /// `None` unless the group is modulo a prime.
    pub fn new(parameters: &Parameters) -> Result<Option<Self>, Error> {
        let (group, for_dsa) = (parameters.group(), matches!(parameters, Parameters::Dsa(_)));
        let GroupKind::Prime(p) = group.kind() else { return Ok(None) };
        if for_dsa {
            group.check_prime_order()?;
        }
        let (q, g) = (group.order(), group.generator().to_bytes());
        let cofactor = (BigUint::from_bytes_be(p) / BigUint::from_bytes_be(&q)).to_bytes_be();
        let (layout, numbers): (_, &[&[u8]]) = match (for_dsa, !group.is_written_as_x942()) {
            (true, _) => (Layout::Dsa, &[p, &q, &g]),
            (false, true) => (Layout::Pkcs3, &[p, &g]),
            // In DER this g would pass for DSA's q. The optional cofactor tells the two apart.
            _ if is_odd_factor_of_units(&g, p) => (Layout::X942, &[p, &g, &q, &cofactor]),
            _ => (Layout::X942, &[p, &g, &q]),
        };
        Ok(Some(Self { layout, numbers: Any::encode_from(&integers(numbers)?)? }))
    }

    fn algorithm(&self) -> AlgorithmIdentifierRef<'_> {
        AlgorithmIdentifierRef {
            oid: LAYOUTS[self.layout as usize].2,
            parameters: Some(self.numbers.to_ref()),
        }
    }

    pub fn pkcs8(&self, scalar: &[u8]) -> Result<Vec<u8>, Error> {
        let inner = Secret::new(UintRef::new(scalar)?.to_der()?);
        Ok(PrivateKeyInfoRef::new(self.algorithm(), OctetStringRef::new(&inner)?).to_der()?)
    }

    pub fn spki(&self, value: &[u8]) -> Result<Vec<u8>, Error> {
        let inner = UintRef::new(value)?.to_der()?;
        let subject_public_key = BitStringRef::from_bytes(&inner)?;
        Ok(SubjectPublicKeyInfoRef { algorithm: self.algorithm(), subject_public_key }.to_der()?)
    }
}
