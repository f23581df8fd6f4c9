//! Picks the wanted document from a file, and hands it to the reader of its algorithm.

use alloc::format;
use alloc::vec::Vec;

use der::Decode;
use der::asn1::{AnyRef, ObjectIdentifier};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::certificate::subject_key;
use super::document::{Document, File, Kind, Structure};
use super::password::Password;
use super::prime_group::{self, Layout};
use super::{Error, Parameters, PrivateKey, PublicKey, curve, dstu_key, ec_key, encrypted, native};

/// What the OID in a key stands for.
enum Algorithm {
    Curve,
    Prime(Layout),
    Dstu(dstu_key::Variant),
}

pub fn private_key(file: &File, password: Option<&[u8]>) -> Result<PrivateKey, Error> {
    let document = file.only(Kind::PrivateKey)?.ok_or_else(|| file.lacks(Kind::PrivateKey))?;
    let der = document.supported()?;
    let plain = match &document.structure {
        Structure::EncryptedPkcs8 => {
            Document::first(&encrypted::read(der, password.map(Password::new).as_ref())?)
        }
        Structure::LegacyEncrypted(header) => {
            Document::first(&encrypted::read_legacy(header, der, password)?)
        }
        _ => Some(document.clone()),
    };
    // One wrong password in 256 leaves good padding.
    let Document { structure, der } = plain.ok_or(Error::WrongPassword)?;
    match structure {
        Structure::Pkcs8 => {
            let info = PrivateKeyInfoRef::from_der(&der)?;
            match Algorithm::of(info.algorithm.oid)? {
                Algorithm::Curve => Ok(ec_key::read_pkcs8(&info)?.into()),
                Algorithm::Prime(layout) => layout.read_pkcs8(&info),
                Algorithm::Dstu(variant) => Ok(variant.read_pkcs8(&info)?.into()),
            }
        }
        Structure::TraditionalDsa => prime_group::read_traditional_dsa(&der),
        Structure::Native(Kind::PrivateKey) => native::read_private(&der),
        Structure::Sec1 => {
            Ok(ec_key::read_sec1(&der, || parameters_block(file)?.into_ec())?.into())
        }
        _ => Err(Error::WrongPassword),
    }
}

/// A file may give the public key in several ways, and then all that can be read must agree.
pub fn public_key(file: &File, password: Option<&[u8]>) -> Result<PublicKey, Error> {
    let mut keys = Vec::new();
    if let Some(document) = file.only(Kind::PublicKey)? {
        keys.push(match document.structure {
            Structure::Native(_) => native::read_public(&document.der),
            _ => read_spki(&Decode::from_der(document.supported()?)?, file),
        }?);
    }
    if let Some(leaf) = file.all(Kind::Certificate).next() {
        keys.push(read_spki(&subject_key(&leaf.der)?, file)?);
    }
    if file.kind()? == Kind::PrivateKey {
        match private_key(file, password) {
            Err(Error::PasswordNeeded) if !keys.is_empty() => {}
            key => keys.push(key?.public_key()),
        }
    }
    // The files of one key for DSTU 4145 often differ in their byte order.
    let is_same = |a: &PublicKey, b: &PublicKey| match (a, b) {
        (PublicKey::Dstu(a), PublicKey::Dstu(b)) => a.point() == b.point(),
        _ => a == b,
    };
    match keys.split_first() {
        None => Err(file.lacks(Kind::PublicKey)),
        Some((first, others)) if others.iter().all(|other| is_same(other, first)) => {
            Ok(first.clone())
        }
        Some(_) => Err(Error::Ambiguous(Kind::PublicKey)),
    }
}

fn read_spki(info: &SubjectPublicKeyInfoRef<'_>, file: &File) -> Result<PublicKey, Error> {
    let (algorithm, bits) = (Algorithm::of(info.algorithm.oid)?, info.subject_public_key);
    let parameters = match own_or_inherited(info.algorithm, file) {
        Some(numbers) => algorithm.read_parameters(numbers)?,
        None => parameters_block(file)?,
    };
    match (algorithm, &parameters) {
        (Algorithm::Curve, Parameters::Ec(_)) => parameters.public_key(ec_key::point_bytes(bits)?),
        (Algorithm::Dstu(_), Parameters::Dstu(parameters)) => {
            Ok(dstu_key::read_point(parameters, bits)?.into())
        }
        (Algorithm::Prime(Layout::Dsa), Parameters::Dsa(_))
        | (Algorithm::Prime(Layout::Pkcs3 | Layout::X942), Parameters::Dh(_)) => {
            parameters.public_key(prime_group::integer_in(bits)?)
        }
        _ => Err(Error::MissingParameters),
    }
}

/// The parameters of a key. One that has none inherits those of its issuer (RFC 3279, section 2.3.2), which in a chain
/// is the first certificate that has any for the same algorithm.
fn own_or_inherited<'a>(
    algorithm: AlgorithmIdentifierRef<'a>,
    file: &'a File,
) -> Option<AnyRef<'a>> {
    let chain =
        file.all(Kind::Certificate).filter_map(|certificate| subject_key(&certificate.der).ok());
    let candidates = [algorithm].into_iter().chain(chain.map(|key| key.algorithm));
    candidates
        .filter(|other| other.oid == algorithm.oid)
        .find_map(|other| other.parameters.filter(|given| !given.is_null()))
}

/// The parameters that a file gives for a key that has none.
fn parameters_block(file: &File) -> Result<Parameters, Error> {
    file.all(Kind::Parameters).next().ok_or(Error::MissingParameters).and_then(|_| parameters(file))
}

pub fn parameters(file: &File) -> Result<Parameters, Error> {
    let document = file.only(Kind::Parameters)?.ok_or_else(|| file.lacks(Kind::Parameters))?;
    match document.structure {
        Structure::PrimeParameters(layout) => layout.read(AnyRef::from_der(&document.der)?),
        Structure::Native(_) => native::read_parameters(&document.der),
        _ => Algorithm::Curve.read_parameters(AnyRef::from_der(document.supported()?)?),
    }
}

impl Algorithm {
    fn of(oid: ObjectIdentifier) -> Result<Self, Error> {
        let known = Layout::of_algorithm(oid)
            .map(Self::Prime)
            .or(dstu_key::Variant::of(oid).map(Self::Dstu));
        if let Some(algorithm) = known {
            return Ok(algorithm);
        }
        let oid = format!("{oid}");
        let what = match oid.as_str() {
            // id-ecPublicKey, and RFC 5480's id-ecDH.
            "1.2.840.10045.2.1" | "1.3.132.1.12" => return Ok(Self::Curve),
            "1.2.804.2.1.1.1.1.3.1.2" | "1.2.804.2.1.1.1.1.3.1.2.1.1" => {
                return Err(curve::normal_basis());
            }
            "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => "an RSA key",
            "1.3.101.110" => "an X25519 key",
            "1.3.101.111" => "an X448 key",
            "1.3.101.112" => "an Ed25519 key",
            "1.3.101.113" => "an Ed448 key",
            _ => &format!("a key of the algorithm {oid}"),
        };
        Err(Error::UnsupportedKey(what.into()))
    }

    fn read_parameters(&self, numbers: AnyRef<'_>) -> Result<Parameters, Error> {
        match self {
            Self::Curve => Ok(curve::read(numbers)?.into()),
            Self::Prime(layout) => layout.read(numbers),
            Self::Dstu(variant) => variant.read_parameters(numbers).map(Parameters::Dstu),
        }
    }
}
