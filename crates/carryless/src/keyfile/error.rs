//! Why a key file was refused.

use alloc::string::{String, ToString};
use core::fmt;

use super::{Kind, MAX_ENCRYPTED_PARTS, MAX_FILE_LEN, MAX_PBKDF2_ROUNDS, MAX_SCRYPT_MEMORY};
use crate::key;

/// Why a key file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file is longer than [`MAX_FILE_LEN`].
    TooLarge,
    /// The file holds no key, certificate or parameters.
    NotAKeyFile,
    /// The file is damaged in this way.
    Malformed(String),
    /// The file holds something else than what was asked for.
    WrongKind {
        /// What was asked for.
        expected: Kind,
        /// What the file holds.
        found: Kind,
    },
    /// The file holds several different things of this kind, and one is wanted.
    Ambiguous(Kind),
    /// A PKCS#12 bundle holds this many private keys, and one is wanted.
    SeveralKeysInBundle(usize),
    /// A PKCS#12 bundle has this many encrypted parts, which is above [`MAX_ENCRYPTED_PARTS`].
    TooManyEncryptedParts(usize),
    /// A PKCS#12 bundle is under a MAC with a hash that is not supported.
    UnsupportedMac,
    /// The password opens a PKCS#12 bundle, but not the key in it.
    KeyHasOwnPassword,
    /// A PKCS#12 bundle was given where one certificate is needed.
    CertificateInBundle,
    /// The file is a key store of Java's, in the format that `keytool` has this name for.
    JavaKeyStore(&'static str),
    /// The key inherits its curve or its group, and nothing else in the file gives them.
    MissingParameters,
    /// The text is not a point or a number in hex, for this reason.
    NotHex(String),
    /// The certificate is signed by this algorithm, which is not one for the key that was given.
    WrongSignatureAlgorithm(String),
    /// There is no such file for this kind of key.
    NoSuchFormat(&'static str),
    /// The key belongs to this other algorithm, such as RSA, or is in this other container.
    UnsupportedKey(String),
    /// The key or the parameters are for another protocol or kind of group than is needed.
    WrongAlgorithm {
        /// What is needed.
        expected: &'static str,
        /// What was given.
        found: &'static str,
    },
    /// The file has this version of our own format, which is from a later release.
    UnknownVersion(u32),
    /// The key is on this curve, which is not a known binary curve in a polynomial basis.
    UnsupportedCurve(String),
    /// The key is encrypted by this unknown method.
    UnsupportedEncryption(String),
    /// The key is encrypted, and no password was given.
    PasswordNeeded,
    /// The password is wrong, or the encrypted data are damaged.
    WrongPassword,
    /// A key cannot be encrypted under an empty password.
    EmptyPassword,
    /// The file asks for this many rounds, which is above [`MAX_PBKDF2_ROUNDS`].
    TooManyRounds(u64),
    /// The file asks scrypt for more memory or work than [`MAX_SCRYPT_MEMORY`] allows.
    ScryptTooCostly,
    /// The file asks scrypt for this many bytes, which is within the limit but more than can be had.
    OutOfMemory(u64),
    /// The curve has no name, and its modulus is neither a trinomial nor a pentanomial.
    UnwritableModulus,
    /// The key, its curve or its group fails a check, or a signature does.
    Key(key::Error),
}

impl Error {
    pub(super) fn malformed(cause: &str) -> Self {
        Self::Malformed(cause.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "a key file may have at most {} MiB", MAX_FILE_LEN >> 20),
            Self::NotAKeyFile => {
                f.write_str("this is not a key, a certificate or parameters, in PEM or DER")
            }
            Self::Malformed(cause) => write!(f, "the file is damaged: {cause}"),
            Self::WrongKind { expected, found } => {
                write!(f, "this is a {found}, where a {expected} is needed")
            }
            Self::Ambiguous(kind) => {
                write!(f, "there is more than one {kind}; put the right one in a file of its own")
            }
            Self::UnsupportedKey(what) => write!(
                f,
                "this is {what}; only Diffie-Hellman keys, DSA keys and keys on binary curves are \
                 supported, as PKCS#8, PKCS#12, SEC 1 or SubjectPublicKeyInfo"
            ),
            Self::SeveralKeysInBundle(count) => write!(
                f,
                "the bundle holds {count} private keys; `keytool -list -keystore BUNDLE` names them, and \
                 `keytool -importkeystore -srckeystore BUNDLE -srcalias NAME -destkeystore one.p12` copies one"
            ),
            Self::TooManyEncryptedParts(count) => {
                write!(f, "the bundle has {count} encrypted parts, and the limit is {MAX_ENCRYPTED_PARTS}")
            }
            Self::UnsupportedMac => f.write_str(
                "the bundle's MAC uses a hash other than SHA-1, SHA-224, SHA-256, SHA-384 or SHA-512; \
                 `openssl pkcs12 -in BUNDLE -nocerts` takes its key out",
            ),
            Self::KeyHasOwnPassword => f.write_str(
                "the password opens the bundle, but its key has another one; `keytool -importkeystore` with \
                 -srcalias, -srckeypass and -destkeypass makes a bundle that has one password",
            ),
            Self::CertificateInBundle => f.write_str(
                "this is a PKCS#12 bundle, where one certificate is needed; `openssl pkcs12 -in BUNDLE -nokeys` \
                 takes its certificates out",
            ),
            Self::JavaKeyStore(format) => write!(
                f,
                "this is a {format} key store; convert it with `keytool -importkeystore -srckeystore STORE \
                 -srcstoretype {format} -destkeystore store.p12 -deststoretype PKCS12{}`",
                if matches!(*format, "BKS" | "UBER") {
                    " -providerpath bcprov.jar -providerclass org.bouncycastle.jce.provider.BouncyCastleProvider"
                } else {
                    ""
                }
            ),
            Self::MissingParameters => f.write_str(
                "the key's parameters are missing, as it inherits its curve or group; put their block, or its \
                 issuer's certificate, in the same file",
            ),
            Self::NotHex(cause) => f.write_str(cause),
            Self::WrongSignatureAlgorithm(what) => {
                write!(f, "the certificate is signed with {what}, which this key does not do")
            }
            Self::NoSuchFormat(cause) => f.write_str(cause),
            Self::WrongAlgorithm { expected, found } => {
                write!(f, "this is for {found}, where one for {expected} is needed")
            }
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the file has version {version} of the format, which needs a later carryless"
                )
            }
            Self::UnsupportedCurve(what) => write!(
                f,
                "this uses {what}; only curves over GF(2^m) in a polynomial basis are supported"
            ),
            Self::UnsupportedEncryption(what) => write!(
                f,
                "the key is encrypted with {what}, which is not supported; \
                 `openssl pkey -provider legacy -provider default -aes256` encrypts it anew"
            ),
            Self::PasswordNeeded => f.write_str("the key is encrypted, and needs a password"),
            Self::WrongPassword => f.write_str("wrong password, or a damaged file"),
            Self::EmptyPassword => f.write_str("an empty password would protect nothing"),
            Self::TooManyRounds(rounds) => write!(
                f,
                "the password is to be hashed {rounds} times, and the limit is {MAX_PBKDF2_ROUNDS}"
            ),
            Self::ScryptTooCostly => write!(
                f,
                "the scrypt parameters are past the limit: {} MiB, filled 16 times, with r * p at \
                 most 8192",
                MAX_SCRYPT_MEMORY >> 20
            ),
            Self::OutOfMemory(bytes) => write!(
                f,
                "hashing the password takes {} MiB of memory, which is not available",
                bytes.div_ceil(1 << 20)
            ),
            Self::UnwritableModulus => {
                f.write_str("a key file can only hold a modulus of three or five terms")
            }
            Self::Key(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<key::Error> for Error {
    fn from(error: key::Error) -> Self {
        Self::Key(error)
    }
}

#[doc(hidden)]
impl From<der::Error> for Error {
    fn from(error: der::Error) -> Self {
        match error.kind() {
            // The `der` crate says this of an integer that overflows its type too.
            der::ErrorKind::Noncanonical { tag: der::Tag::Integer } => Self::malformed(
                "an integer is far too large, or is padded in a way that DER forbids",
            ),
            kind => Self::Malformed(kind.to_string()),
        }
    }
}
