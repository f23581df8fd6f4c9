//! Keys of DSTU 4145, as Ukraine's certificates and Bouncy Castle have them.
//!
//! The OID of the algorithm gives the hash and the byte order. That order holds for compressed points and for b.

use alloc::vec::Vec;

use der::asn1::{Any, AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Decode, Encode, Sequence, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::document::fields;
use super::ec_key::{EcPrivateKey, point_bytes};
use super::{Error, Secret, ber, curve};
use crate::dstu::ByteOrder::{self, BigEndian, LittleEndian};
use crate::dstu::{Parameters, PrivateKey, PublicKey, SBox};
use crate::ec::{Curve, CurveParameters};
use crate::{Hash, key};

/// The OID for each hash, little-endian. That for big-endian has .1.1 after it.
const ALGORITHMS: [(Hash, ObjectIdentifier); 4] = [
    (Hash::Gost34311, ObjectIdentifier::new_unwrap("1.2.804.2.1.1.1.1.3.1.1")),
    (Hash::Kupyna256, ObjectIdentifier::new_unwrap("1.2.804.2.1.1.1.1.3.6.1.1")),
    (Hash::Kupyna384, ObjectIdentifier::new_unwrap("1.2.804.2.1.1.1.1.3.6.2.1")),
    (Hash::Kupyna512, ObjectIdentifier::new_unwrap("1.2.804.2.1.1.1.1.3.6.3.1")),
];

#[derive(Sequence)]
struct Dstu4145Params<'a> {
    /// An OID or an [`EcBinary`].
    curve: AnyRef<'a>,
    sbox: Option<&'a OctetStringRef>,
}

#[derive(Sequence)]
struct EcBinary<'a> {
    #[asn1(context_specific = "0", optional = "true")]
    version: Option<u8>,
    field: BinaryField<'a>,
    a: u8,
    b: &'a OctetStringRef,
    order: UintRef<'a>,
    generator: &'a OctetStringRef,
}

#[derive(Sequence)]
struct BinaryField<'a> {
    degree: u32,
    /// A normal basis has none.
    middle_terms: Option<AnyRef<'a>>,
}

/// What an OID of DSTU 4145 says.
#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    pub hash: Hash,
    byte_order: ByteOrder,
}

impl Variant {
    fn all() -> impl Iterator<Item = (Self, ObjectIdentifier)> {
        ALGORITHMS.into_iter().flat_map(|(hash, oid)| {
            let longer =
                oid.push_arc(1).and_then(|oid| oid.push_arc(1)).expect("it is far below the limit");
            [(LittleEndian, oid), (BigEndian, longer)]
                .map(|(byte_order, oid)| (Self { hash, byte_order }, oid))
        })
    }

    pub fn of(oid: ObjectIdentifier) -> Option<Self> {
        Self::all().find(|row| row.1 == oid).map(|row| row.0)
    }

    pub fn read_parameters(self, numbers: AnyRef<'_>) -> Result<Parameters, Error> {
        // Bouncy Castle also writes the parameters of SEC 1 here: a bare OID, or a SEQUENCE that starts with its version.
        let is_sec1 = numbers.tag() != Tag::Sequence
            || fields(numbers)?.first().is_some_and(|first| first.tag() == Tag::Integer);
        let (curve, sbox) = if is_sec1 {
            (curve::read(numbers)?, None)
        } else {
            let Dstu4145Params { curve, sbox } = numbers.decode_as()?;
            (
                if curve.tag() == Tag::Sequence {
                    self.read_curve(&curve.decode_as()?)
                } else {
                    curve::read(curve)
                }?,
                sbox,
            )
        };
        let sbox = sbox.map_or(Ok(SBox::DEFAULT), |sbox| sbox.as_bytes().try_into().map(SBox));
        let sbox = sbox.map_err(|_| Error::malformed("the S-box should have 64 bytes"))?;
        Ok(Parameters::new(&curve)?
            .with_byte_order(self.byte_order)
            .with_sbox(sbox)
            .with_hash(self.hash)?)
    }

    fn read_curve(self, numbers: &EcBinary<'_>) -> Result<Curve, Error> {
        if numbers.version.is_some_and(|version| version != 0) {
            return Err(Error::malformed("the version of a curve of DSTU 4145 should be 0"));
        }
        let modulus = curve::modulus_of(
            numbers.field.degree,
            numbers.field.middle_terms.ok_or_else(curve::normal_basis)?,
        )?;
        let [b, generator] = [numbers.b, numbers.generator]
            .map(|octets| self.byte_order.reordered(octets.as_bytes()));
        let parameters =
            CurveParameters::new(modulus, &[numbers.a], &b, &generator, numbers.order.as_bytes());
        let curve = Curve::from_dstu_parameters(&parameters)?;
        Ok(curve.with_distrust(curve.is_broken()))
    }

    /// Bouncy Castle holds d in SEC 1's ECPrivateKey, and Ukraine's programs as bare little-endian bytes.
    pub fn read_pkcs8(self, info: &PrivateKeyInfoRef<'_>) -> Result<PrivateKey, Error> {
        let parameters =
            self.read_parameters(info.algorithm.parameters.ok_or(Error::MissingParameters)?)?;
        let octets = info.private_key.as_bytes();
        let inner = ber::to_der(octets);
        let is_bare =
            self.byte_order == LittleEndian && octets.len() <= parameters.curve().coordinate_len();
        let (scalar, stored) = match EcPrivateKey::from_der(&inner) {
            Ok(key) => (Secret::new(key.scalar.as_bytes().into()), key.point),
            Err(_) if is_bare => (LittleEndian.reordered(octets).into(), None),
            Err(error) => return Err(error.into()),
        };
        let key = PrivateKey::from_bytes(&parameters, &scalar)?;
        for stored in [stored, info.public_key].into_iter().flatten() {
            if read_point(&parameters, stored)? != *key.public_key() {
                return Err(key::Error::KeyMismatch.into());
            }
        }
        Ok(key)
    }
}

/// The bits of a public key hold its compressed point, as an OCTET STRING.
pub fn read_point(parameters: &Parameters, bits: BitStringRef<'_>) -> Result<PublicKey, Error> {
    let compressed = <&OctetStringRef>::from_der(point_bytes(bits)?)?;
    Ok(PublicKey::from_compressed(parameters, compressed.as_bytes())?)
}

fn write_curve(parameters: &Parameters) -> Result<Any, Error> {
    let (curve, order) = (parameters.curve(), parameters.byte_order());
    if let Some(oid) = curve::oid_among(curve, Curve::all_dstu()) {
        return Ok(Any::encode_from(&oid)?);
    }
    let numbers = curve.parameters();
    let middle_terms = curve::middle_terms(&numbers.modulus)?;
    let (b, generator) =
        (order.reordered(&numbers.b), order.reordered(&curve.generator().compress_dstu()));
    Ok(Any::encode_from(&EcBinary {
        version: None,
        field: BinaryField { degree: curve.degree(), middle_terms: Some(middle_terms.to_ref()) },
        a: numbers.a.last().copied().unwrap_or_default(),
        b: OctetStringRef::new(&b)?,
        order: UintRef::new(&numbers.order)?,
        generator: OctetStringRef::new(&generator)?,
    })?)
}

/// Calls `write` with the algorithm of a key.
fn with_algorithm(
    parameters: &Parameters,
    write: impl FnOnce(AlgorithmIdentifierRef<'_>) -> der::Result<Vec<u8>>,
) -> Result<Vec<u8>, Error> {
    let variant = Variant { hash: parameters.hash(), byte_order: parameters.byte_order() };
    let (_, oid) = Variant::all().find(|row| row.0 == variant).ok_or(key::Error::NotADstuHash)?;
    let sbox = (*parameters.sbox() != SBox::DEFAULT)
        .then(|| OctetStringRef::new(&parameters.sbox().0))
        .transpose()?;
    let numbers =
        Any::encode_from(&Dstu4145Params { curve: write_curve(parameters)?.to_ref(), sbox })?;
    Ok(write(AlgorithmIdentifierRef { oid, parameters: Some(numbers.to_ref()) })?)
}

pub fn write_pkcs8(key: &PrivateKey) -> Result<Vec<u8>, Error> {
    let scalar = key.to_bytes();
    let inner = EcPrivateKey {
        version: 1,
        scalar: OctetStringRef::new(&scalar)?,
        curve: None,
        point: None,
    };
    let inner = Secret::new(inner.to_der()?);
    with_algorithm(key.group(), |algorithm| {
        PrivateKeyInfoRef::new(algorithm, OctetStringRef::new(&inner)?).to_der()
    })
}

pub fn write_spki(key: &PublicKey) -> Result<Vec<u8>, Error> {
    let inner = OctetStringRef::new(&key.to_compressed())?.to_der()?;
    let subject_public_key = BitStringRef::from_bytes(&inner)?;
    with_algorithm(key.group(), |algorithm| {
        SubjectPublicKeyInfoRef { algorithm, subject_public_key }.to_der()
    })
}
