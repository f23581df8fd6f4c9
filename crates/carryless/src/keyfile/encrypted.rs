//! Data under a password: the schemes of RFC 8018 and of PKCS#12, in PKCS#8 or in a bundle, and OpenSSL's legacy PEM. Only
//! PBES2 is written.
//!
//! The `pkcs5` crate is not used, because version 0.8 panics on a short DES IV or a scrypt cost of
//! 0, and does not wipe the keys that it derives.

use alloc::vec::Vec;

use der::asn1::{Any, AnyRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode, Sequence};
use md5::{Digest, Md5};
use pkcs8::AlgorithmIdentifierRef;
use pkcs12::kdf::Pkcs12KeyType;
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::cipher::{AES_256_CBC, Cipher, encrypt_aes256};
use super::password::{
    self, HMAC_SHA256, Keyed, PBKDF2, Password, Rounds, parameters, unsupported,
};
use super::pem::LegacyHeader;
use super::{Error, Secret};

const PBES1_MD5_DES: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.5.3");
const PBES1_SHA1_DES: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.5.10");
const PBES2: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.5.13");

const ROUNDS_WRITTEN: u32 = 600_000;

#[derive(Sequence)]
struct EncryptedPrivateKeyInfo<'a> {
    scheme: AlgorithmIdentifierRef<'a>,
    data: &'a OctetStringRef,
}

pub fn read(der: &[u8], password: Option<&Password<'_>>) -> Result<Secret, Error> {
    let EncryptedPrivateKeyInfo { scheme, data } = Decode::from_der(der)?;
    decrypt(scheme, data.as_bytes(), password)
}

pub fn decrypt(
    scheme: AlgorithmIdentifierRef<'_>,
    data: &[u8],
    password: Option<&Password<'_>>,
) -> Result<Secret, Error> {
    let rounds = || Ok::<Rounds<'_>, Error>(parameters(scheme)?.decode_as()?);
    let with_des = |secret: Secret| Cipher::Des.decrypt(&secret[..8], &secret[8..16], data);
    match scheme.oid {
        PBES2 => {
            let Keyed { derivation, algorithm } = parameters(scheme)?.decode_as()?;
            let cipher = Cipher::with_oid(algorithm.oid)
                .ok_or_else(|| unsupported("cipher", algorithm.oid))?;
            let iv: &OctetStringRef = parameters(algorithm)?.decode_as()?;
            cipher.decrypt(
                &password::derive(derivation, password, cipher.key_len())?,
                iv.as_bytes(),
                data,
            )
        }
        // What `openssl pkcs8 -topk8` wrote before version 1.1.
        PBES1_MD5_DES => with_des(rounds()?.pbkdf1::<Md5>(password)?),
        PBES1_SHA1_DES => with_des(rounds()?.pbkdf1::<sha1::Sha1>(password)?),
        oid => {
            let cipher = Cipher::of_pkcs12_scheme(oid).ok_or_else(|| unsupported("scheme", oid))?;
            let key = rounds()?.pkcs12(password, Pkcs12KeyType::EncryptionKey, cipher.key_len())?;
            cipher.decrypt(
                &key,
                &rounds()?.pkcs12(password, Pkcs12KeyType::Iv, cipher.block_len())?,
                data,
            )
        }
    }
}

/// OpenSSL's `EVP_BytesToKey`: each block of the key is the MD5 of the block before, the password
/// and the start of the IV.
pub fn read_legacy(
    header: &LegacyHeader,
    data: &[u8],
    password: Option<&[u8]>,
) -> Result<Secret, Error> {
    let key = legacy_key(password.ok_or(Error::PasswordNeeded)?, &header.iv);
    header.cipher.decrypt(&key[..header.cipher.key_len()], &header.iv, data)
}

fn legacy_key(password: &[u8], iv: &[u8]) -> Zeroizing<[u8; 32]> {
    let mut key = Zeroizing::new([0; 32]);
    let (first, second) = key.split_at_mut(16);
    first.copy_from_slice(&*md5(&[password, &iv[..8]]));
    second.copy_from_slice(&*md5(&[first, password, &iv[..8]]));
    key
}

pub fn write(plain: &[u8], password: &[u8], rng: &mut impl CryptoRng) -> Result<Vec<u8>, Error> {
    if password.is_empty() {
        return Err(Error::EmptyPassword);
    }
    let (mut salt, mut iv, mut key) = ([0; 16], [0; 16], Zeroizing::new([0; 32]));
    rng.fill_bytes(&mut salt);
    rng.fill_bytes(&mut iv);
    let derivation = Rounds {
        salt: OctetStringRef::new(&salt)?,
        rounds: ROUNDS_WRITTEN.into(),
        key_len: None,
        hash: Some(algorithm(HMAC_SHA256, AnyRef::NULL)),
    };
    derivation.pbkdf2(Some(password), &mut *key)?;
    let data = encrypt_aes256(&key, &iv, plain);
    let scheme = Any::encode_from(&Keyed {
        derivation: algorithm(PBKDF2, Any::encode_from(&derivation)?.to_ref()),
        algorithm: algorithm(AES_256_CBC, OctetStringRef::new(&iv)?.into()),
    })?;
    let scheme = algorithm(PBES2, scheme.to_ref());
    Ok(EncryptedPrivateKeyInfo { scheme, data: OctetStringRef::new(&data)? }.to_der()?)
}

fn md5(parts: &[&[u8]]) -> Zeroizing<[u8; 16]> {
    Zeroizing::new(parts.iter().fold(Md5::new(), Md5::chain_update).finalize().into())
}

fn algorithm(oid: ObjectIdentifier, parameters: AnyRef<'_>) -> AlgorithmIdentifierRef<'_> {
    AlgorithmIdentifierRef { oid, parameters: Some(parameters) }
}
