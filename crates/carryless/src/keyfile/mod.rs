//! Key files, as OpenSSL reads and writes them.
//!
//! ```
//! use carryless::ec::{self, Curve};
//! use carryless::keyfile::{Encoding, PrivateKey, PublicKey};
//!
//! let curve = Curve::named("sect283k1").unwrap();
//! let key = ec::PrivateKey::from_bytes(&curve, b"an example, not a secret")?;
//! let file = PrivateKey::from(key).to_pkcs8(Encoding::Pem)?;
//! assert!(file.starts_with(b"-----BEGIN PRIVATE KEY-----\n"));
//!
//! let public = PublicKey::read(&file, None)?.into_ec()?;
//! assert_eq!(public.curve(), &curve);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The readers recognise the form by themselves: PEM, DER or bare base64, with whatever editors,
//! shells and configuration files have done to the text. Every key that they return has been
//! checked, and no file makes them panic or work beyond the limits below.

mod cipher;
mod curve;
mod document;
mod ec_key;
mod encrypted;
mod error;
mod pem;
mod select;

use alloc::vec::Vec;

use der::Encode;
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use self::document::File;
pub use self::document::Kind;
pub use self::error::Error;
use crate::ec::{self, Curve, PointFormat};

/// The longest file that is read, in bytes.
pub const MAX_FILE_LEN: usize = 1 << 20;

/// The most rounds of PBKDF2 that a file may ask for.
pub const MAX_PBKDF2_ROUNDS: u32 = 10_000_000;

/// The most memory that a file may ask scrypt to fill, in bytes. It may be filled 16 times over.
pub const MAX_SCRYPT_MEMORY: u64 = 256 << 20;

type Secret = Zeroizing<Vec<u8>>;

/// How a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Base64 text between `-----BEGIN` and `-----END` lines.
    Pem,
    /// Binary.
    Der,
}

impl Encoding {
    fn apply(self, label: &str, der: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Pem => pem::encode(label, &Secret::new(der)),
            Self::Der => der,
        }
    }
}

/// What a file holds, found with no password and no arithmetic. Of several things, this is the
/// first in the order of [`Kind`].
///
/// # Errors
///
/// [`Error::NotAKeyFile`] if it holds nothing of any [`Kind`], or else why it cannot be read.
pub fn identify(file: &[u8]) -> Result<Kind, Error> {
    File::parse(file)?.kind()
}

/// A private key of any algorithm.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PrivateKey {
    /// A key on a binary curve.
    Ec(ec::PrivateKey),
}

impl PrivateKey {
    /// Reads PKCS#8 or SEC 1, encrypted or not. A password that is not needed is ignored.
    ///
    /// # Errors
    ///
    /// [`Error::PasswordNeeded`] comes before any long work, so that the caller can ask for one and
    /// try again. A stored public key that does not match the private one is an error too.
    pub fn read(file: &[u8], password: Option<&[u8]>) -> Result<Self, Error> {
        select::private_key(&File::parse(file)?, password)
    }

    /// The public half.
    pub fn public_key(&self) -> PublicKey {
        let Self::Ec(key) = self;
        PublicKey::Ec(key.public_key().clone())
    }

    /// The key, if it is on a curve.
    ///
    /// # Errors
    ///
    /// If it belongs to another algorithm.
    pub fn into_ec(self) -> Result<ec::PrivateKey, Error> {
        let Self::Ec(key) = self;
        Ok(key)
    }

    /// Writes PKCS#8: `BEGIN PRIVATE KEY`.
    ///
    /// # Errors
    ///
    /// [`Error::UnwritableModulus`], as for every writer here.
    pub fn to_pkcs8(&self, encoding: Encoding) -> Result<Zeroizing<Vec<u8>>, Error> {
        let Self::Ec(key) = self;
        Ok(encoding.apply("PRIVATE KEY", ec_key::write_pkcs8(key)?).into())
    }

    /// Writes PKCS#8 under AES-256-CBC, with 600,000 rounds of PBKDF2-HMAC-SHA-256:
    /// `BEGIN ENCRYPTED PRIVATE KEY`.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyPassword`] and [`Error::UnwritableModulus`].
    pub fn to_encrypted_pkcs8(
        &self,
        encoding: Encoding,
        password: &[u8],
        rng: &mut impl CryptoRng,
    ) -> Result<Vec<u8>, Error> {
        let der = encrypted::write(&self.to_pkcs8(Encoding::Der)?, password, rng)?;
        Ok(encoding.apply("ENCRYPTED PRIVATE KEY", der))
    }

    /// Writes SEC 1, which is for keys on curves only: `BEGIN EC PRIVATE KEY`.
    ///
    /// # Errors
    ///
    /// [`Error::UnwritableModulus`].
    pub fn to_sec1(&self, encoding: Encoding) -> Result<Zeroizing<Vec<u8>>, Error> {
        let Self::Ec(key) = self;
        Ok(encoding.apply("EC PRIVATE KEY", ec_key::write_sec1(key)?).into())
    }
}

impl From<ec::PrivateKey> for PrivateKey {
    fn from(key: ec::PrivateKey) -> Self {
        Self::Ec(key)
    }
}

/// A public key of any algorithm.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PublicKey {
    /// A key on a binary curve.
    Ec(ec::PublicKey),
}

impl PublicKey {
    /// Reads a SubjectPublicKeyInfo, or else the key in the first certificate, or else the public
    /// half of a private key, for which the password is. If the file has several of these, they must
    /// be the same key; an encrypted one is compared only if the password is given.
    ///
    /// A certificate is only a container here: its signature, dates and names are not checked.
    ///
    /// # Errors
    ///
    /// As for [`PrivateKey::read`].
    pub fn read(file: &[u8], password: Option<&[u8]>) -> Result<Self, Error> {
        select::public_key(&File::parse(file)?, password)
    }

    /// The key, if it is on a curve.
    ///
    /// # Errors
    ///
    /// If it belongs to another algorithm.
    pub fn into_ec(self) -> Result<ec::PublicKey, Error> {
        let Self::Ec(key) = self;
        Ok(key)
    }

    /// Writes a SubjectPublicKeyInfo, with an uncompressed point: `BEGIN PUBLIC KEY`.
    ///
    /// # Errors
    ///
    /// [`Error::UnwritableModulus`].
    pub fn to_spki(&self, encoding: Encoding) -> Result<Vec<u8>, Error> {
        self.to_spki_with_point_format(encoding, PointFormat::Uncompressed)
    }

    /// Writes a SubjectPublicKeyInfo, with the point in the given format.
    ///
    /// # Errors
    ///
    /// [`Error::UnwritableModulus`].
    pub fn to_spki_with_point_format(
        &self,
        encoding: Encoding,
        format: PointFormat,
    ) -> Result<Vec<u8>, Error> {
        let Self::Ec(key) = self;
        Ok(encoding.apply("PUBLIC KEY", ec_key::write_spki(key, format)?))
    }
}

impl From<ec::PublicKey> for PublicKey {
    fn from(key: ec::PublicKey) -> Self {
        Self::Ec(key)
    }
}

/// The group in which keys are made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Parameters {
    /// A binary curve.
    Ec(Curve),
}

impl Parameters {
    /// Reads a parameters file. Explicit parameters that equal a named curve's are that curve.
    ///
    /// # Errors
    ///
    /// If the file holds no parameters, or they fail a check of [`Curve::from_parameters`].
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        select::parameters(&File::parse(file)?)
    }

    /// The curve, if this is one.
    ///
    /// # Errors
    ///
    /// If these belong to another algorithm.
    pub fn into_ec(self) -> Result<Curve, Error> {
        let Self::Ec(curve) = self;
        Ok(curve)
    }

    /// Writes the name, or the numbers if there is no name: `BEGIN EC PARAMETERS`.
    ///
    /// # Errors
    ///
    /// [`Error::UnwritableModulus`].
    pub fn to_file(&self, encoding: Encoding) -> Result<Vec<u8>, Error> {
        let Self::Ec(curve) = self;
        Ok(encoding.apply("EC PARAMETERS", curve::write(curve)?.to_der()?))
    }

    /// Writes the numbers, even if there is a name.
    ///
    /// # Errors
    ///
    /// [`Error::UnwritableModulus`].
    pub fn to_explicit_file(&self, encoding: Encoding) -> Result<Vec<u8>, Error> {
        let Self::Ec(curve) = self;
        Ok(encoding.apply("EC PARAMETERS", curve::write_explicit(curve)?.to_der()?))
    }
}

impl From<Curve> for Parameters {
    fn from(curve: Curve) -> Self {
        Self::Ec(curve)
    }
}
