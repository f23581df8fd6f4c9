//! The two layouts of a certificate. Numbers are big-endian, and the point is compressed as in SEC 1.
//!
//! | Suite | Fields, each with its length in bytes |
//! |---|---|
//! | 1 | point 22, subject 8, issuer 8, profile attributes 10 |
//! | 2 | type 1, serial 8, curve 1, hash 1, issuer 8, valid from 5, valid for 4, subject 8, key usage 1, point 37 |

use core::fmt;

use super::Error;
use crate::Encoded;
use crate::ec::{Curve, PointFormat, PublicKey};

/// The bit of a key usage that allows key establishment.
pub const KEY_AGREEMENT: u8 = 0x08;
/// The bit of a key usage that allows signatures.
pub const SIGNATURES: u8 = 0x80;

/// In suite 2: the type that has no extensions, and SEC 4's codes for sect283k1 and for AES-MMO.
const TYPE: u8 = 0;
const CURVE_AND_HASH: [u8; 2] = [0x0d, 0x08];
/// The length of validity that stands for no end.
const FOR_EVER: u32 = u32::MAX;

const LONGEST: usize = 74;

/// A curve, and a layout of certificates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suite {
    /// sect163k1, with certificates of 48 bytes.
    One = 1,
    /// sect283k1, with certificates of 74 bytes. It needs the feature `curves-to-320`.
    #[cfg(feature = "curves-to-320")]
    Two = 2,
}

impl Suite {
    /// The curve of all its keys.
    pub fn curve(self) -> Curve {
        match self {
            Self::One => Curve::SECT163K1,
            #[cfg(feature = "curves-to-320")]
            Self::Two => Curve::SECT283K1,
        }
    }

    /// The number of bytes in a certificate.
    pub fn certificate_len(self) -> usize {
        if self == Self::One { 48 } else { LONGEST }
    }
}

/// All that a certificate says, other than its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The IEEE address of the device.
    pub subject: u64,
    /// The identifier of the authority.
    pub issuer: u64,
    /// The rest, which depends on the suite.
    pub details: Details,
}

/// The fields that only one suite has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Details {
    /// Of suite 1.
    One {
        /// The identifier of the profile, which is 01 09 for Smart Energy, and eight bytes that the profile defines.
        profile_attributes: [u8; 10],
    },
    /// Of suite 2.
    Two {
        /// The serial number.
        serial: u64,
        /// The start of validity, in seconds since 1970. It has 40 bits, with its sign.
        valid_from: i64,
        /// The seconds of validity, or `None` if there is no end.
        valid_for: Option<u32>,
        /// [`KEY_AGREEMENT`], [`SIGNATURES`] or both.
        key_usage: u8,
    },
}

impl Details {
    fn suite(&self) -> Result<Suite, Error> {
        match self {
            Self::One { .. } => Ok(Suite::One),
            #[cfg(feature = "curves-to-320")]
            Self::Two { .. } => Ok(Suite::Two),
            #[cfg(not(feature = "curves-to-320"))]
            Self::Two { .. } => Err(Error::CertificateLength(LONGEST)),
        }
    }
}

/// An implicit certificate. Reading one checks its form, and proves nothing about who made it: a forged one
/// gives a public key whose private key nobody has.
#[derive(Clone, PartialEq, Eq)]
pub struct Certificate {
    bytes: [u8; LONGEST],
    suite: Suite,
}

/// The big-endian number in up to eight bytes.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl Certificate {
    /// Reads a certificate of either suite, which its length tells.
    ///
    /// # Errors
    ///
    /// [`Error::CertificateLength`], [`Error::CertificateType`], or why its point cannot be a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let suite = match bytes.len() {
            48 => Suite::One,
            #[cfg(feature = "curves-to-320")]
            LONGEST => Suite::Two,
            length => return Err(Error::CertificateLength(length)),
        };
        if suite != Suite::One && (bytes[0] != TYPE || bytes[9..11] != CURVE_AND_HASH) {
            return Err(Error::CertificateType);
        }
        let certificate = Self::joined(suite, &[bytes]);
        certificate.point().map(|_| certificate)
    }

    fn joined(suite: Suite, fields: &[&[u8]]) -> Self {
        let mut bytes = [0; LONGEST];
        bytes
            .iter_mut()
            .zip(fields.iter().copied().flatten())
            .for_each(|(byte, &field)| *byte = field);
        Self { bytes, suite }
    }

    pub(super) fn new(identity: &Identity, point: &PublicKey) -> Result<Self, Error> {
        let suite = identity.details.suite()?;
        if *point.curve() != suite.curve() {
            return Err(Error::WrongSuite);
        }
        let (subject, issuer) = (&identity.subject.to_be_bytes(), &identity.issuer.to_be_bytes());
        let point: Encoded = point.to_bytes(PointFormat::Compressed);
        let certificate = match identity.details {
            Details::One { profile_attributes } => {
                Self::joined(suite, &[&point, subject, issuer, &profile_attributes])
            }
            Details::Two { serial, valid_from, valid_for, key_usage } => {
                let (start, length) =
                    (valid_from.to_be_bytes(), valid_for.unwrap_or(FOR_EVER).to_be_bytes());
                let serial = &serial.to_be_bytes();
                Self::joined(
                    suite,
                    &[
                        &[TYPE],
                        serial,
                        &CURVE_AND_HASH,
                        issuer,
                        &start[3..],
                        &length,
                        subject,
                        &[key_usage],
                        &point,
                    ],
                )
            }
        };
        // Only a time can fail to read back.
        if certificate.identity() == *identity {
            Ok(certificate)
        } else {
            Err(Error::CertificateValidity)
        }
    }

    /// The bytes that are sent.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.suite.certificate_len()]
    }

    /// The suite.
    pub fn suite(&self) -> Suite {
        self.suite
    }

    /// What it says. Nothing here compares that with a clock, an address or a list of issuers.
    pub fn identity(&self) -> Identity {
        let bytes = &self.bytes;
        if self.suite == Suite::One {
            let details =
                Details::One { profile_attributes: core::array::from_fn(|i| bytes[38 + i]) };
            return Identity {
                subject: number(&bytes[22..30]),
                issuer: number(&bytes[30..38]),
                details,
            };
        }
        let details = Details::Two {
            serial: number(&bytes[1..9]),
            valid_from: number(&bytes[19..27]).cast_signed() >> 24,
            valid_for: Some(number(&bytes[24..28]) as u32).filter(|&seconds| seconds != FOR_EVER),
            key_usage: bytes[36],
        };
        Identity { subject: number(&bytes[28..36]), issuer: number(&bytes[11..19]), details }
    }

    /// The compressed point from which the public key is worked out. It is not that key.
    pub fn reconstruction_point(&self) -> &[u8] {
        if self.suite == Suite::One { &self.bytes[..22] } else { &self.bytes[37..] }
    }

    pub(super) fn point(&self) -> Result<PublicKey, Error> {
        PublicKey::from_bytes(&self.suite.curve(), self.reconstruction_point())
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Certificate").field(&self.identity()).finish()
    }
}
