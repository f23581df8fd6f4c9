//! From a password to keys: PBKDF1, PBKDF2 and scrypt (RFC 8018 and RFC 7914), and the derivation and the MAC of
//! PKCS#12 (RFC 7292 and RFC 9579). Each checks the limits on its work before it starts.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::hint::black_box;

use der::Sequence;
use der::asn1::{AnyRef, ObjectIdentifier, OctetStringRef};
use der::referenced::OwnedToRef;
use hmac::{Hmac, KeyInit, Mac};
use pbkdf2::pbkdf2_hmac;
use pkcs8::AlgorithmIdentifierRef;
use pkcs12::MacData;
use pkcs12::kdf::{Pkcs12KeyType, derive_key};
use sha1::Sha1;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

use super::{Error, MAX_PBKDF2_ROUNDS, MAX_SCRYPT_MEMORY, Secret};

pub const PBKDF2: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.5.12");
const SCRYPT: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.11591.4.11");
const PBMAC1: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.5.14");

const HMAC_SHA1: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.2.7");
const HMAC_SHA224: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.2.8");
pub const HMAC_SHA256: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.2.9");
const HMAC_SHA384: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.2.10");
const HMAC_SHA512: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.2.11");
const SHA1: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.14.3.2.26");
const SHA224: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.4");
const SHA256: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.1");
const SHA384: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.2");
const SHA512: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.3");

const MAX_SCRYPT_WORK: u64 = 16 * MAX_SCRYPT_MEMORY;
/// scrypt hashes the salt four times for each of its r·p blocks, so both need a bound.
const MAX_SCRYPT_BLOCKS: u64 = 8192;
const MAX_SCRYPT_SALT_LEN: usize = 1024;
/// The lengths of a key for PBMAC1. A shorter one could be guessed, and a longer one multiplies the work.
const MAC_KEY_LENS: core::ops::RangeInclusive<u32> = 20..=256;

/// Evaluates `$body` with `$Hash` as the hash that `$oid` names, alone or in HMAC.
macro_rules! with_hash {
    ($oid:expr, |$Hash:ident| $body:expr) => {
        with_hash!($oid, $Hash, $body, SHA1 HMAC_SHA1 Sha1, SHA224 HMAC_SHA224 Sha224,
            SHA256 HMAC_SHA256 Sha256, SHA384 HMAC_SHA384 Sha384, SHA512 HMAC_SHA512 Sha512)
    };
    ($oid:expr, $Hash:ident, $body:expr, $($alone:ident $in_hmac:ident $Type:ident),*) => {
        match $oid {
            $($alone | $in_hmac => {
                type $Hash = $Type;
                $body
            })*
            other => return Err(unsupported("hash", other)),
        }
    };
}

/// A password, in the two forms that the derivations take.
pub struct Password<'a> {
    pub bytes: &'a [u8],
    /// For PKCS#12: big-endian UTF-16, with a terminating zero.
    wide: Secret,
}

/// The parameters of PBKDF2, of which the older derivations have the first two.
#[derive(Sequence)]
pub struct Rounds<'a> {
    pub salt: &'a OctetStringRef,
    pub rounds: u64,
    pub key_len: Option<u32>,
    pub hash: Option<AlgorithmIdentifierRef<'a>>,
}

/// The parameters of PBES2 and of PBMAC1.
#[derive(Sequence)]
pub struct Keyed<'a> {
    pub derivation: AlgorithmIdentifierRef<'a>,
    /// The cipher or the MAC.
    pub algorithm: AlgorithmIdentifierRef<'a>,
}

#[derive(Sequence)]
struct Scrypt<'a> {
    salt: &'a OctetStringRef,
    n: u64,
    r: u32,
    p: u32,
    key_len: Option<u32>,
}

impl<'a> Password<'a> {
    /// As in OpenSSL, the bytes are UTF-8 if they can be, and otherwise Latin-1.
    pub fn new(bytes: &'a [u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::widened(bytes, text.encode_utf16()),
            Err(_) => Self::as_latin1(bytes),
        }
    }

    fn as_latin1(bytes: &'a [u8]) -> Self {
        Self::widened(bytes, bytes.iter().map(|&byte| byte.into()))
    }

    fn widened(bytes: &'a [u8], units: impl Iterator<Item = u16>) -> Self {
        let mut wide = Secret::new(Vec::with_capacity(2 * bytes.len() + 2));
        wide.extend(units.chain([0]).flat_map(u16::to_be_bytes));
        Self { bytes, wide }
    }

    /// The usual form, and any other that writers have used: OpenSSL before 1.1 took every password as Latin-1, and
    /// Bouncy Castle gives the empty one no terminating zero.
    pub fn spellings(bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        let usual = Self::new(bytes);
        let other = if bytes.is_empty() {
            Self { bytes, wide: Secret::default() }
        } else {
            Self::as_latin1(bytes)
        };
        let other = (other.wide != usual.wide).then_some(other);
        [usual].into_iter().chain(other)
    }

    /// Whether `mac` is that of a bundle's `contents` under this password.
    pub fn confirms(&self, mac: &MacData, contents: &[u8]) -> Result<bool, Error> {
        let algorithm = mac.mac.algorithm.owned_to_ref();
        let (hash, key) = if algorithm.oid == PBMAC1 {
            let Keyed { derivation, algorithm } = parameters(algorithm)?.decode_as()?;
            let length = parameters(derivation)?.decode_as::<Rounds<'_>>()?.key_len;
            let length = length.filter(|length| MAC_KEY_LENS.contains(length));
            let length = length
                .ok_or_else(|| Error::malformed("the key of PBMAC1 should have 20 to 256 bytes"))?;
            (algorithm.oid, derive(derivation, Some(self), length as usize)?)
        } else {
            let rounds =
                checked_rounds(mac.iterations.max(0).cast_unsigned().into())?.cast_signed();
            let salt = mac.mac_salt.as_bytes();
            let key = with_hash!(algorithm.oid, |H| derive_key::<H>(
                &self.wide,
                salt,
                Pkcs12KeyType::Mac,
                rounds,
                H::output_size()
            ));
            (algorithm.oid, key?.into())
        };
        Ok(with_hash!(hash, |H| {
            let state = Hmac::<H>::new_from_slice(&key).expect("HMAC takes a key of any length");
            state.chain_update(contents).verify_slice(mac.mac.digest.as_bytes()).is_ok()
        }))
    }
}

fn checked_rounds(rounds: u64) -> Result<u32, Error> {
    match u32::try_from(rounds) {
        Ok(0) => Err(Error::malformed("the password is to be hashed 0 times")),
        Ok(rounds @ ..=MAX_PBKDF2_ROUNDS) => Ok(rounds),
        _ => Err(Error::TooManyRounds(rounds)),
    }
}

/// A key of `length` bytes, by PBKDF2 or scrypt.
pub fn derive(
    derivation: AlgorithmIdentifierRef<'_>,
    password: Option<&Password<'_>>,
    length: usize,
) -> Result<Secret, Error> {
    let (mut key, password) =
        (Secret::new(vec![0; length]), password.map(|password| password.bytes));
    match derivation.oid {
        PBKDF2 => parameters(derivation)?.decode_as::<Rounds<'_>>()?.pbkdf2(password, &mut key),
        SCRYPT => parameters(derivation)?.decode_as::<Scrypt<'_>>()?.derive(password, &mut key),
        oid => Err(unsupported("key derivation", oid)),
    }?;
    Ok(key)
}

impl Rounds<'_> {
    /// The digest, hashed again and again.
    pub fn pbkdf1<H: Digest>(&self, password: Option<&Password<'_>>) -> Result<Secret, Error> {
        let rounds = checked_rounds(self.rounds)?;
        let first = H::new_with_prefix(password.ok_or(Error::PasswordNeeded)?.bytes)
            .chain_update(self.salt.as_bytes());
        let mut digest = Secret::new(first.finalize().to_vec());
        for _ in 1..rounds {
            let next = H::digest(&*digest);
            digest.copy_from_slice(&next);
        }
        Ok(digest)
    }

    pub fn pbkdf2(&self, password: Option<&[u8]>, key: &mut [u8]) -> Result<(), Error> {
        let rounds = checked_rounds(self.rounds)?;
        let derive = with_hash!(self.hash.map_or(HMAC_SHA1, |hash| hash.oid), |H| pbkdf2_hmac::<H>);
        derive(password.ok_or(Error::PasswordNeeded)?, self.salt.as_bytes(), rounds, key);
        Ok(())
    }

    /// The key or the IV of one of PKCS#12's own schemes, all of which use SHA-1.
    pub fn pkcs12(
        &self,
        password: Option<&Password<'_>>,
        purpose: Pkcs12KeyType,
        length: usize,
    ) -> Result<Secret, Error> {
        let rounds = checked_rounds(self.rounds)?.cast_signed();
        let wide = &password.ok_or(Error::PasswordNeeded)?.wide;
        Ok(derive_key::<Sha1>(wide, self.salt.as_bytes(), purpose, rounds, length)?.into())
    }
}

impl Scrypt<'_> {
    fn derive(&self, password: Option<&[u8]>, key: &mut [u8]) -> Result<(), Error> {
        let invalid = || Error::malformed("the scrypt parameters are not valid");
        let (r, p, salt) = (u64::from(self.r), u64::from(self.p), self.salt.as_bytes());
        if self.n < 2 || !self.n.is_power_of_two() || salt.len() > MAX_SCRYPT_SALT_LEN {
            return Err(invalid());
        }
        let memory = self.n.saturating_mul(128 * r);
        if memory > MAX_SCRYPT_MEMORY || memory * p > MAX_SCRYPT_WORK || r * p > MAX_SCRYPT_BLOCKS {
            return Err(Error::ScryptTooCostly);
        }
        let cost =
            scrypt::Params::new(self.n.ilog2() as u8, self.r, self.p).map_err(|_| invalid())?;
        let password = password.ok_or(Error::PasswordNeeded)?;
        check_available(memory + 128 * r * (p + 1))?;
        scrypt::scrypt(password, salt, &cost, key).map_err(|_| invalid())
    }
}

/// The `scrypt` crate would end the process if it could not have its memory.
fn check_available(bytes: u64) -> Result<(), Error> {
    let mut trial = Vec::<u8>::new();
    let length = usize::try_from(bytes).unwrap_or(usize::MAX);
    trial.try_reserve_exact(length).map_err(|_| Error::OutOfMemory(bytes))?;
    // An allocation that is never used could be optimised away.
    black_box(trial);
    Ok(())
}

pub fn parameters(algorithm: AlgorithmIdentifierRef<'_>) -> Result<AnyRef<'_>, Error> {
    algorithm.parameters.ok_or_else(|| Error::malformed("the encryption lacks its parameters"))
}

pub fn unsupported(role: &str, oid: ObjectIdentifier) -> Error {
    Error::UnsupportedEncryption(format!("the {role} {oid}"))
}
