//! Picks the wanted document from a file, and hands it to the reader of its algorithm.

use alloc::format;
use alloc::vec::Vec;

use der::asn1::{AnyRef, ObjectIdentifier};
use der::{Decode, Tag, Tagged};
use pkcs8::{PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::document::{File, Kind, Structure, fields};
use super::prime_group::{self, Layout};
use super::{Error, Parameters, PrivateKey, PublicKey, curve, ec_key, encrypted, native};

pub fn private_key(file: &File, password: Option<&[u8]>) -> Result<PrivateKey, Error> {
    let document = file.only(Kind::PrivateKey)?.ok_or_else(|| file.lacks(Kind::PrivateKey))?;
    let der = document.supported()?;
    let plain = match &document.structure {
        Structure::EncryptedPkcs8 => encrypted::read(der, password)?,
        Structure::LegacyEncrypted(header) => encrypted::read_legacy(header, der, password)?,
        _ => document.der.clone(),
    };
    match Structure::of(&plain) {
        Some(Structure::Pkcs8) => {
            let info = PrivateKeyInfoRef::from_der(&plain)?;
            match layout_of(info.algorithm.oid)? {
                Some(layout) => layout.read_pkcs8(&info),
                None => Ok(ec_key::read_pkcs8(&info)?.into()),
            }
        }
        Some(Structure::TraditionalDsa) => prime_group::read_traditional_dsa(&plain),
        Some(Structure::Native(Kind::PrivateKey)) => native::read_private(&plain),
        Some(Structure::Sec1) => {
            let preceding_curve = || match parameters(file) {
                Err(Error::WrongKind { .. }) => Err(curve::missing()),
                parameters => parameters?.into_ec(),
            };
            Ok(ec_key::read_sec1(&plain, preceding_curve)?.into())
        }
        // One wrong password in 256 leaves good padding.
        _ => Err(Error::WrongPassword),
    }
}

/// A file may give the public key in several ways, and then all that can be read must agree.
pub fn public_key(file: &File, password: Option<&[u8]>) -> Result<PublicKey, Error> {
    let read = |info: SubjectPublicKeyInfoRef<'_>| match layout_of(info.algorithm.oid)? {
        Some(layout) => layout.read_spki(&info),
        None => Ok(ec_key::read_spki(&info)?.into()),
    };
    let mut keys = Vec::new();
    if let Some(document) = file.only(Kind::PublicKey)? {
        keys.push(match document.structure {
            Structure::Native(_) => native::read_public(&document.der),
            _ => read(Decode::from_der(document.supported()?)?),
        }?);
    }
    if let Some(leaf) = file.all(Kind::Certificate).next() {
        keys.push(read(subject_key(&leaf.der)?.decode_as()?)?);
    }
    if file.kind()? == Kind::PrivateKey {
        match private_key(file, password) {
            Err(Error::PasswordNeeded) if !keys.is_empty() => {}
            key => keys.push(key?.public_key()),
        }
    }
    match keys.split_first() {
        None => Err(file.lacks(Kind::PublicKey)),
        Some((first, others)) if others.iter().all(|other| other == first) => Ok(first.clone()),
        Some(_) => Err(Error::Ambiguous(Kind::PublicKey)),
    }
}

pub fn parameters(file: &File) -> Result<Parameters, Error> {
    let document = file.only(Kind::Parameters)?.ok_or_else(|| file.lacks(Kind::Parameters))?;
    match document.structure {
        Structure::PrimeParameters(layout) => layout.read(AnyRef::from_der(&document.der)?),
        Structure::Native(_) => native::read_parameters(&document.der),
        _ => Ok(curve::read(AnyRef::from_der(document.supported()?)?)?.into()),
    }
}

/// Steps over the other fields unread, as old devices' certificates often break the rules there.
fn subject_key(certificate: &[u8]) -> Result<AnyRef<'_>, Error> {
    let no_key = || Error::malformed("the certificate has no public key");
    let signed = *fields(AnyRef::from_der(certificate)?)?.first().ok_or_else(no_key)?;
    match fields(signed)?[..] {
        [version, _, _, _, _, _, key, ..] if version.tag().is_context_specific() => Ok(key),
        // Version 1 leaves the version out.
        [serial, _, _, _, _, key, ..] if serial.tag() == Tag::Integer => Ok(key),
        // A request has a version, a subject, the key and attributes.
        [_, _, key] | [_, _, key, _] => Ok(key),
        _ => Err(no_key()),
    }
}

/// The layout of the parameters of an algorithm, or `None` for a curve.
fn layout_of(oid: ObjectIdentifier) -> Result<Option<Layout>, Error> {
    if let Some(layout) = Layout::of_algorithm(oid) {
        return Ok(Some(layout));
    }
    let oid = format!("{oid}");
    let what = match oid.as_str() {
        // id-ecPublicKey, and RFC 5480's id-ecDH.
        "1.2.840.10045.2.1" | "1.3.132.1.12" => return Ok(None),
        "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => "an RSA key",
        "1.3.101.110" => "an X25519 key",
        "1.3.101.111" => "an X448 key",
        "1.3.101.112" => "an Ed25519 key",
        "1.3.101.113" => "an Ed448 key",
        _ => &format!("a key of the algorithm {oid}"),
    };
    Err(Error::UnsupportedKey(what.into()))
}
