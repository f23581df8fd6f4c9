//! The block ciphers that protect key files, all in CBC mode.

use aes::{Aes128Dec, Aes192Dec, Aes256Dec, Aes256Enc};
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit, KeyIvInit};
use der::asn1::ObjectIdentifier;

use super::{Error, Secret};

#[derive(Clone, Copy, PartialEq)]
pub enum Cipher {
    Aes128,
    Aes192,
    Aes256,
    TripleDes,
    Des,
    /// Triple DES whose third key is its first.
    TwoKeyDes,
    /// RC2, with a key of this many bytes.
    Rc2(u8),
}

pub const AES_256_CBC: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.1.42");

const CIPHERS: [(Cipher, &str, ObjectIdentifier); 5] = [
    (Cipher::Aes128, "AES-128-CBC", ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.1.2")),
    (Cipher::Aes192, "AES-192-CBC", ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.1.22")),
    (Cipher::Aes256, "AES-256-CBC", AES_256_CBC),
    (Cipher::TripleDes, "DES-EDE3-CBC", ObjectIdentifier::new_unwrap("1.2.840.113549.3.7")),
    (Cipher::Des, "DES-CBC", ObjectIdentifier::new_unwrap("1.3.14.3.2.7")),
];

impl Cipher {
    pub fn named(name: &str) -> Option<Self> {
        CIPHERS.iter().find(|row| row.1.eq_ignore_ascii_case(name)).map(|row| row.0)
    }

    pub fn with_oid(oid: ObjectIdentifier) -> Option<Self> {
        CIPHERS.iter().find(|row| row.2 == oid).map(|row| row.0)
    }

    pub fn of_pkcs12_scheme(oid: ObjectIdentifier) -> Option<Self> {
        match oid {
            pkcs12::PKCS_12_PBE_WITH_SHAAND3_KEY_TRIPLE_DES_CBC => Some(Self::TripleDes),
            pkcs12::PKCS_12_PBE_WITH_SHAAND2_KEY_TRIPLE_DES_CBC => Some(Self::TwoKeyDes),
            pkcs12::PKCS_12_PBE_WITH_SHAAND128_BIT_RC2_CBC => Some(Self::Rc2(16)),
            pkcs12::PKCS_12_PBEWITH_SHAAND40_BIT_RC2_CBC => Some(Self::Rc2(5)),
            _ => None,
        }
    }

    pub fn key_len(self) -> usize {
        match self {
            Self::Des => 8,
            Self::Rc2(length) => length.into(),
            Self::Aes128 | Self::TwoKeyDes => 16,
            Self::Aes192 | Self::TripleDes => 24,
            Self::Aes256 => 32,
        }
    }

    pub fn block_len(self) -> usize {
        if matches!(self, Self::Aes128 | Self::Aes192 | Self::Aes256) { 16 } else { 8 }
    }

    pub fn decrypt(self, key: &[u8], iv: &[u8], data: &[u8]) -> Result<Secret, Error> {
        match self {
            Self::Aes128 => decrypt::<Aes128Dec>(key, iv, data),
            Self::Aes192 => decrypt::<Aes192Dec>(key, iv, data),
            Self::Aes256 => decrypt::<Aes256Dec>(key, iv, data),
            Self::TripleDes => decrypt::<des::TdesEde3>(key, iv, data),
            Self::Des => decrypt::<des::Des>(key, iv, data),
            Self::TwoKeyDes => decrypt::<des::TdesEde2>(key, iv, data),
            Self::Rc2(_) => decrypt::<rc2::Rc2>(key, iv, data),
        }
    }
}

fn decrypt<C>(key: &[u8], iv: &[u8], data: &[u8]) -> Result<Secret, Error>
where
    C: BlockCipherDecrypt + KeyInit,
{
    let mode = cbc::Decryptor::<C>::new_from_slices(key, iv)
        .map_err(|_| Error::malformed("the IV has the wrong length for its cipher"))?;
    let mut plain = Secret::new(data.into());
    let len = mode.decrypt_padded::<Pkcs7>(&mut plain).map_err(|_| Error::WrongPassword)?.len();
    plain.truncate(len);
    Ok(plain)
}

pub fn encrypt_aes256(key: &[u8; 32], iv: &[u8; 16], plain: &[u8]) -> alloc::vec::Vec<u8> {
    cbc::Encryptor::<Aes256Enc>::new(key.into(), iv.into()).encrypt_padded_vec::<Pkcs7>(plain)
}
