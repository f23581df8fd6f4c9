//! Zigbee Smart Energy: implicit certificates. Keys are as in `keys`, on the curve of the certificate's suite.

use carryless::ec::{PointFormat, PrivateScalar, PublicKey};
use carryless::zigbee::{self, Certificate, Details, Identity, Suite};

use crate::boundary::*;
use crate::keys::scalar_on;
use crate::status::*;

/// Room for a certificate of either suite.
pub const CARRYLESS_ZIGBEE_MAX_CERTIFICATE_LEN: usize = 74;
/// The bit of `key_usage` that allows key establishment.
pub const CARRYLESS_ZIGBEE_KEY_AGREEMENT: u8 = 0x08;
/// The bit of `key_usage` that allows signatures.
pub const CARRYLESS_ZIGBEE_SIGNATURES: u8 = 0x80;
/// The `valid_for` that has no end.
pub const CARRYLESS_ZIGBEE_FOR_EVER: u32 = 0xffff_ffff;

/// What a certificate says. A field of the other suite is ignored, or is set to 0.
#[repr(C)]
#[derive(Default)]
pub struct carryless_zigbee_identity {
    /// 1, which is on sect163k1, or 2, which is on sect283k1.
    pub suite: u32,
    /// The IEEE address of the device.
    pub subject: u64,
    /// The identifier of the authority.
    pub issuer: u64,
    /// Suite 1: the identifier of the profile, 01 09 for Smart Energy, and eight bytes that the profile defines.
    pub profile_attributes: [u8; 10],
    /// Suite 2: the serial number.
    pub serial: u64,
    /// Suite 2: the start of validity, in seconds since 1970.
    pub valid_from: i64,
    /// Suite 2: the seconds of validity.
    pub valid_for: u32,
    /// Suite 2: what the key may do.
    pub key_usage: u8,
}

pub(crate) fn suite(number: u32) -> Result<Suite> {
    match number {
        1 => Ok(Suite::One),
        #[cfg(feature = "curves-to-320")]
        2 => Ok(Suite::Two),
        _ => Err(CARRYLESS_ERROR_UNSUPPORTED.into()),
    }
}

pub(crate) unsafe fn certificate(bytes: *const u8, length: usize) -> Result<Certificate> {
    Ok(Certificate::from_bytes(slice(bytes, length)?)?)
}

pub(crate) unsafe fn point(suite: Suite, bytes: *const u8, length: usize) -> Result<PublicKey> {
    Ok(PublicKey::from_bytes(&suite.curve(), slice(bytes, length)?)?)
}

pub(crate) unsafe fn scalar(
    suite: Suite,
    bytes: *const u8,
    length: usize,
) -> Result<PrivateScalar> {
    scalar_on(&suite.curve(), bytes, length)
}

/// Checks the form of a certificate, and gives what it says. Comparing that with an address and a clock is up to you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_certificate_read(
    certificate: *const u8,
    certificate_len: usize,
    out: *mut carryless_zigbee_identity,
) -> carryless_status {
    guarded(|| {
        let certificate = self::certificate(certificate, certificate_len)?;
        let Identity { subject, issuer, details } = certificate.identity();
        let common = carryless_zigbee_identity {
            suite: certificate.suite() as u32,
            subject,
            issuer,
            ..Default::default()
        };
        let identity = match details {
            Details::One { profile_attributes } => {
                carryless_zigbee_identity { profile_attributes, ..common }
            }
            Details::Two { serial, valid_from, valid_for, key_usage } => {
                let valid_for = valid_for.unwrap_or(CARRYLESS_ZIGBEE_FOR_EVER);
                carryless_zigbee_identity { serial, valid_from, valid_for, key_usage, ..common }
            }
        };
        check_pointer(out).map(|()| out.write(identity))
    })
}

/// The authority's step of ECQV: from its private key and a device's request, the certificate and the contribution.
/// A request is the public key of a new key from `carryless_key_generate`. `entropy` may be empty, as in signing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_issue(
    identity: *const carryless_zigbee_identity,
    key: *const u8,
    key_len: usize,
    request: *const u8,
    request_len: usize,
    entropy: *const u8,
    entropy_len: usize,
    out_certificate: *mut u8,
    out_certificate_len: *mut usize,
    out_contribution: *mut u8,
    out_contribution_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        let &carryless_zigbee_identity {
            suite: number,
            subject,
            issuer,
            profile_attributes,
            serial,
            valid_from,
            valid_for,
            key_usage,
        } = reference(identity)?;
        let (suite, valid_for) = (
            suite(number)?,
            Some(valid_for).filter(|&seconds| seconds != CARRYLESS_ZIGBEE_FOR_EVER),
        );
        let details = match number {
            1 => Details::One { profile_attributes },
            _ => Details::Two { serial, valid_from, valid_for, key_usage },
        };
        let (key, request) = (scalar(suite, key, key_len)?, point(suite, request, request_len)?);
        let (certificate, contribution) = zigbee::issue(
            &key,
            &request,
            &Identity { subject, issuer, details },
            slice(entropy, entropy_len)?,
        )?;
        // Each length is set, even if the other output is short.
        let room = reserve(out_contribution, out_contribution_len, contribution.len());
        reserve(out_certificate, out_certificate_len, certificate.as_bytes().len()).and(room)?;
        write(out_certificate, out_certificate_len, certificate.as_bytes())?;
        write(out_contribution, out_contribution_len, &contribution)
    })
}

/// The device's step of ECQV: its private key, from the private key of its request and what the authority sent back.
/// The result is checked against the certificate and the authority's public key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_private_key(
    certificate: *const u8,
    certificate_len: usize,
    contribution: *const u8,
    contribution_len: usize,
    request_key: *const u8,
    request_key_len: usize,
    authority: *const u8,
    authority_len: usize,
    out: *mut u8,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        let certificate = self::certificate(certificate, certificate_len)?;
        let request = scalar(certificate.suite(), request_key, request_key_len)?;
        let authority = point(certificate.suite(), authority, authority_len)?;
        match certificate.private_key(&request, slice(contribution, contribution_len)?, &authority)
        {
            Err(error @ zigbee::Error::KeyMismatch) => {
                Err(Failure::new(CARRYLESS_ERROR_CERTIFICATE, &error))
            }
            key => write(out, out_len, &key?.to_bytes()),
        }
    })
}

/// The compressed public key that a certificate stands for, under the public key of its authority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_public_key(
    certificate: *const u8,
    certificate_len: usize,
    authority: *const u8,
    authority_len: usize,
    out: *mut u8,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        let certificate = self::certificate(certificate, certificate_len)?;
        let key = certificate.public_key(&point(certificate.suite(), authority, authority_len)?)?;
        write(out, out_len, &key.to_bytes(PointFormat::Compressed))
    })
}
