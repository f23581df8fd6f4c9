//! Keys on curves: RFC 5915's ECPrivateKey, alone or in PKCS#8, and RFC 5480's public key.

use alloc::vec::Vec;

use der::asn1::{Any, AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode, Sequence};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::{Error, Secret, ber, curve};
use crate::ec::{Curve, PointFormat, PrivateKey, PublicKey};

const EC_PUBLIC_KEY: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");

/// The `sec1` crate has this type too, but for named curves only.
#[derive(Sequence)]
pub struct EcPrivateKey<'a> {
    pub version: u8,
    pub scalar: &'a OctetStringRef,
    #[asn1(context_specific = "0", optional = "true")]
    pub curve: Option<AnyRef<'a>>,
    #[asn1(context_specific = "1", optional = "true")]
    pub point: Option<BitStringRef<'a>>,
}

impl EcPrivateKey<'_> {
    fn on(&self, curve: &Curve) -> Result<PrivateKey, Error> {
        if self.version != 1 {
            return Err(Error::malformed("the version of an EC private key should be 1"));
        }
        let key = PrivateKey::from_bytes(curve, self.scalar.as_bytes())?;
        check_point(&key, self.point)?;
        Ok(key)
    }
}

pub fn point_bytes(point: BitStringRef<'_>) -> Result<&[u8], Error> {
    point.as_bytes().ok_or_else(|| Error::malformed("the public key is not whole bytes"))
}

fn check_point(key: &PrivateKey, stored: Option<BitStringRef<'_>>) -> Result<(), Error> {
    let Some(stored) = stored.map(point_bytes).transpose()? else { return Ok(()) };
    // The usual case needs no test of the subgroup.
    if *stored == *key.public_key().to_bytes(PointFormat::Uncompressed) {
        return Ok(());
    }
    let matches = PublicKey::from_bytes(key.curve(), stored)? == *key.public_key();
    if matches { Ok(()) } else { Err(crate::key::Error::KeyMismatch.into()) }
}

/// `default_curve` serves a key that does not give its own.
pub fn read_sec1(
    der: &[u8],
    default_curve: impl FnOnce() -> Result<Curve, Error>,
) -> Result<PrivateKey, Error> {
    let key = EcPrivateKey::from_der(der)?;
    key.on(&key.curve.map_or_else(default_curve, curve::read)?)
}

pub fn read_pkcs8(info: &PrivateKeyInfoRef<'_>) -> Result<PrivateKey, Error> {
    let inner = ber::to_der(info.private_key.as_bytes());
    let inner = EcPrivateKey::from_der(&inner)?;
    let given = info.algorithm.parameters.filter(|outer| !outer.is_null()).or(inner.curve);
    let curve = curve::read(given.ok_or(Error::MissingParameters)?)?;
    if let Some(repeated) = inner.curve.filter(|&repeated| Some(repeated) != given)
        && curve::read(repeated)? != curve
    {
        return Err(Error::malformed("the key names two different curves"));
    }
    let key = inner.on(&curve)?;
    check_point(&key, info.public_key)?;
    Ok(key)
}

fn write_private(key: &PrivateKey, curve: Option<AnyRef<'_>>) -> Result<Vec<u8>, Error> {
    let (scalar, point) = (key.to_bytes(), key.public_key().to_bytes(PointFormat::Uncompressed));
    let (scalar, point) = (OctetStringRef::new(&scalar)?, BitStringRef::from_bytes(&point)?);
    Ok(EcPrivateKey { version: 1, scalar, curve, point: Some(point) }.to_der()?)
}

fn algorithm(curve: &Any) -> AlgorithmIdentifierRef<'_> {
    AlgorithmIdentifierRef { oid: EC_PUBLIC_KEY, parameters: Some(curve.to_ref()) }
}

pub fn write_sec1(key: &PrivateKey) -> Result<Vec<u8>, Error> {
    write_private(key, Some(curve::write(key.curve())?.to_ref()))
}

pub fn write_pkcs8(key: &PrivateKey) -> Result<Vec<u8>, Error> {
    let (curve, inner) = (curve::write(key.curve())?, Secret::new(write_private(key, None)?));
    Ok(PrivateKeyInfoRef::new(algorithm(&curve), OctetStringRef::new(&inner)?).to_der()?)
}

pub fn write_spki(key: &PublicKey, format: PointFormat) -> Result<Vec<u8>, Error> {
    let (curve, point) = (curve::write(key.curve())?, key.to_bytes(format));
    let subject_public_key = BitStringRef::from_bytes(&point)?;
    Ok(SubjectPublicKeyInfoRef { algorithm: algorithm(&curve), subject_public_key }.to_der()?)
}
