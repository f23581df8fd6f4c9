//! The two things that are read in an X.509 certificate (RFC 5280) or a request for one (RFC 2986): its key and its
//! signature. The other fields are stepped over unread, as old devices' certificates often break the rules there.

use alloc::format;
use alloc::string::ToString;

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier};
use der::{Decode, Encode, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};

use super::document::{File, Kind, fields};
use super::{Error, PublicKey, SignatureFormat, dstu_key};
use crate::{Hash, key};

/// Each hash, with the OIDs of ECDSA and of DSA on it (RFC 3279, RFC 5758 and RFC 9688).
const ALGORITHMS: [(Hash, &str, &str); 9] = [
    (Hash::Sha1, "1.2.840.10045.4.1", "1.2.840.10040.4.3"),
    (Hash::Sha224, "1.2.840.10045.4.3.1", "2.16.840.1.101.3.4.3.1"),
    (Hash::Sha256, "1.2.840.10045.4.3.2", "2.16.840.1.101.3.4.3.2"),
    (Hash::Sha384, "1.2.840.10045.4.3.3", "2.16.840.1.101.3.4.3.3"),
    (Hash::Sha512, "1.2.840.10045.4.3.4", "2.16.840.1.101.3.4.3.4"),
    (Hash::Sha3_224, "2.16.840.1.101.3.4.3.9", "2.16.840.1.101.3.4.3.5"),
    (Hash::Sha3_256, "2.16.840.1.101.3.4.3.10", "2.16.840.1.101.3.4.3.6"),
    (Hash::Sha3_384, "2.16.840.1.101.3.4.3.11", "2.16.840.1.101.3.4.3.7"),
    (Hash::Sha3_512, "2.16.840.1.101.3.4.3.12", "2.16.840.1.101.3.4.3.8"),
];

struct Certificate<'a> {
    /// The part that is signed.
    body: AnyRef<'a>,
    key: AnyRef<'a>,
    /// The algorithm of the signature, as the body repeats it. A request does not.
    signed_algorithm: Option<AnyRef<'a>>,
    algorithm: AnyRef<'a>,
    signature: AnyRef<'a>,
}

impl<'a> Certificate<'a> {
    fn read(der: &'a [u8]) -> Result<Self, Error> {
        let no_key = || {
            Error::malformed(
                "it has no public key, so it is no certificate; is it a revocation list?",
            )
        };
        let [body, algorithm, signature] = fields(AnyRef::from_der(der)?)?[..] else {
            return Err(no_key());
        };
        let (signed_algorithm, key) = match fields(body)?[..] {
            [version, _, algorithm, _, _, _, key, ..] if version.tag().is_context_specific() => {
                (Some(algorithm), key)
            }
            // Version 1 leaves the version out.
            [serial, algorithm, _, _, _, key, ..] if serial.tag() == Tag::Integer => {
                (Some(algorithm), key)
            }
            // A request has a version, a subject, the key and attributes.
            [_, _, key] | [_, _, key, _] => (None, key),
            _ => return Err(no_key()),
        };
        // A revocation list is signed in the same way, and has a date in this place.
        key.decode_as::<SubjectPublicKeyInfoRef<'_>>().map_err(|_| no_key())?;
        Ok(Self { body, key, signed_algorithm, algorithm, signature })
    }
}

pub fn subject_key(der: &[u8]) -> Result<SubjectPublicKeyInfoRef<'_>, Error> {
    Ok(Certificate::read(der)?.key.decode_as()?)
}

pub fn verify(file: &File, issuer: &PublicKey) -> Result<Hash, Error> {
    let document = file.all(Kind::Certificate).next().ok_or_else(|| {
        if file.has_bundle() { Error::CertificateInBundle } else { file.lacks(Kind::Certificate) }
    })?;
    let certificate = Certificate::read(&document.der)?;
    let oid = |algorithm: AnyRef<'_>| {
        algorithm.decode_as::<AlgorithmIdentifierRef<'_>>().map(|algorithm| algorithm.oid)
    };
    let algorithm = oid(certificate.algorithm)?;
    if certificate.signed_algorithm.map(oid).transpose()?.is_some_and(|signed| signed != algorithm)
    {
        return Err(Error::malformed(
            "the certificate names two different algorithms for its signature",
        ));
    }
    let hash = hash_of(algorithm, issuer)?;
    let digest = issuer.parameters().hasher(hash).finish_with(&certificate.body.to_der()?);
    let signature = certificate.signature.decode_as::<BitStringRef<'_>>()?.as_bytes();
    issuer.verify_prehashed(
        hash,
        &digest,
        signature.ok_or(key::Error::BadSignature)?,
        SignatureFormat::Der,
    )?;
    Ok(hash)
}

/// The hash of an algorithm, if `issuer` is a key for that algorithm.
fn hash_of(algorithm: ObjectIdentifier, issuer: &PublicKey) -> Result<Hash, Error> {
    let oid = algorithm.to_string();
    let ecdsa = ALGORITHMS.iter().find(|row| row.1 == oid).map(|row| row.0);
    let dsa = ALGORITHMS.iter().find(|row| row.2 == oid).map(|row| row.0);
    let name =
        match (issuer, ecdsa, dsa, dstu_key::Variant::of(algorithm).map(|variant| variant.hash)) {
            (PublicKey::Ec(_), Some(hash), ..)
            | (PublicKey::Dsa(_), _, Some(hash), _)
            | (PublicKey::Dstu(_), .., Some(hash)) => {
                return Ok(hash);
            }
            (_, Some(_), ..) => "ECDSA",
            (_, _, Some(_), _) => "DSA",
            (.., Some(_)) => "DSTU 4145",
            _ if oid.starts_with("1.2.840.113549.1.1.") => "RSA",
            _ => &format!("the algorithm {oid}"),
        };
    Err(Error::WrongSignatureAlgorithm(name.into()))
}
