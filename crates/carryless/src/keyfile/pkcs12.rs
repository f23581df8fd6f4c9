//! PKCS#12 bundles (RFC 7292), as OpenSSL, the JDK and Bouncy Castle write them. They are only read.
//!
//! A bundle is a list of *parts*, each in the clear or encrypted, under one MAC. A part is a list of *bags*, each with a
//! key or a certificate. The `pkcs12` crate's types for those two lists are not used, as they would leave copies of a key
//! behind, and refuse attributes that we have no need to read.

use alloc::vec::Vec;

use ::pkcs12::{CertBag, MacData};
use ::pkcs12::{
    PKCS_12_CERT_BAG_OID, PKCS_12_KEY_BAG_OID, PKCS_12_PKCS8_KEY_BAG_OID, PKCS_12_X509_CERT_OID,
};
use der::asn1::{AnyRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode};

use super::document::{Document, fields};
use super::password::Password;
use super::{Error, MAX_ENCRYPTED_PARTS, Secret, ber, encrypted};

const DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.1");
const ENCRYPTED_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.6");

/// The private key of a bundle, decrypted, or if it has none its certificates.
pub fn open(der: &[u8], password: Option<&[u8]>) -> Result<Vec<Document>, Error> {
    // Many bundles have the empty password.
    match open_with(der, password.unwrap_or_default()) {
        Err(Error::WrongPassword) if password.is_none() => Err(Error::PasswordNeeded),
        documents => documents,
    }
}

fn open_with(der: &[u8], password: &[u8]) -> Result<Vec<Document>, Error> {
    let bundle = fields(AnyRef::from_der(der)?)?;
    let contents = match typed(*bundle.get(1).ok_or_else(damaged)?)? {
        (DATA, contents) => contents.decode_as::<&OctetStringRef>()?.as_bytes(),
        _ => {
            return Err(Error::UnsupportedEncryption(
                "a public key in the place of a password".into(),
            ));
        }
    };
    let password = confirmed_spelling(password, bundle.get(2), contents)?;
    let (contents, mut bags, mut locked) = (ber::to_der(contents), Bags::default(), Vec::new());
    for part in fields(AnyRef::from_der(&contents)?)? {
        match typed(part)? {
            (DATA, list) => bags.take_in(list.decode_as::<&OctetStringRef>()?.as_bytes())?,
            (ENCRYPTED_DATA, part) => locked.push(part),
            _ => {}
        }
    }
    // The encrypted parts usually hold only certificates, which a key makes needless.
    if bags.keys.is_empty() {
        if locked.len() > MAX_ENCRYPTED_PARTS {
            return Err(Error::TooManyEncryptedParts(locked.len()));
        }
        for part in locked {
            // One wrong password in 256 leaves good padding.
            bags.take_in(&decrypt_part(part, &password)?).map_err(|_| Error::WrongPassword)?;
        }
    }
    match &bags.keys[..] {
        [] => Ok(bags.certificates.iter().filter_map(|der| Document::first(der)).collect()),
        [(kind, key)] => {
            let read = |key: &[u8]| Document::first(key).ok_or(Error::WrongPassword);
            let document = match *kind {
                PKCS_12_KEY_BAG_OID => Document::first(key).ok_or_else(damaged),
                _ => encrypted::read(key, Some(&password)).and_then(|key| read(&key)),
            };
            match document {
                Err(Error::WrongPassword) if bundle.len() > 2 => Err(Error::KeyHasOwnPassword),
                document => Ok([document?].into()),
            }
        }
        keys => Err(Error::SeveralKeysInBundle(keys.len())),
    }
}

/// The spelling of the password that the MAC confirms, or the usual one if there is no MAC.
fn confirmed_spelling<'a>(
    password: &'a [u8],
    mac: Option<&AnyRef<'_>>,
    contents: &[u8],
) -> Result<Password<'a>, Error> {
    let Some(mac) = mac else { return Ok(Password::new(password)) };
    let mac: MacData = mac.decode_as()?;
    for spelling in Password::spellings(password) {
        match spelling.confirms(&mac, contents) {
            Ok(true) => return Ok(spelling),
            Err(Error::UnsupportedEncryption(_)) => return Err(Error::UnsupportedMac),
            refusal => _ = refusal?,
        }
    }
    Err(Error::WrongPassword)
}

/// CMS's EncryptedData: a version, and then the type of the contents, the scheme and the ciphertext.
fn decrypt_part(part: AnyRef<'_>, password: &Password<'_>) -> Result<Secret, Error> {
    let [_, scheme, data] = fields(*fields(part)?.get(1).ok_or_else(damaged)?)?[..] else {
        return Err(damaged());
    };
    let data = ber::implicit_octets(&data.to_der()?).ok_or_else(damaged)?;
    encrypted::decrypt(scheme.decode_as()?, &data, Some(password))
}

#[derive(Default)]
struct Bags {
    /// Each with the type of its bag, which says whether it is encrypted.
    keys: Vec<(ObjectIdentifier, Secret)>,
    certificates: Vec<Vec<u8>>,
}

impl Bags {
    /// Bags of any other type are passed over.
    fn take_in(&mut self, list: &[u8]) -> Result<(), Error> {
        for bag in fields(AnyRef::from_der(&ber::to_der(list))?)? {
            match typed(bag)? {
                (kind @ (PKCS_12_KEY_BAG_OID | PKCS_12_PKCS8_KEY_BAG_OID), key) => {
                    self.keys.push((kind, key.to_der()?.into()));
                }
                (PKCS_12_CERT_BAG_OID, bag) if typed(bag)?.0 == PKCS_12_X509_CERT_OID => {
                    self.certificates
                        .push(bag.decode_as::<CertBag>()?.cert_value.as_bytes().into());
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// A part and a bag both start with their type, and then a value under the tag 0.
fn typed(sequence: AnyRef<'_>) -> Result<(ObjectIdentifier, AnyRef<'_>), Error> {
    let [kind, value, ..] = fields(sequence)?[..] else { return Err(damaged()) };
    Ok((kind.decode_as()?, AnyRef::from_der(value.value())?))
}

fn damaged() -> Error {
    Error::malformed("a part of the PKCS#12 bundle lacks one of its fields")
}
