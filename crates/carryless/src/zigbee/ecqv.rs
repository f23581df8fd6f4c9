//! Implicit certificates by the scheme of Qu and Vanstone, ECQV (SEC 4, sections 3.3 to 3.6).
//!
//! A device makes a key (k, R), and sends R as its *request*. The authority, whose key is (c, C), picks a nonce j.
//! With e the AES-MMO digest of the certificate, as a big-endian integer:
//!
//! ```text
//! the certificate's point   P = R + j·G        the device's private key   d = e·k + r
//! the contribution          r = e·j + c        its public key             Q = e·P + C
//! ```

use super::{Certificate, Error, Identity};
use crate::ec::{Curve, PrivateKey, PrivateScalar, PublicKey, Scalar};
use crate::key::{Nonces, PrimeOrderGroup, ScalarArithmetic};
use crate::{Encoded, ExponentRef, Hash};

/// Keeps these nonces apart from those of the authority's signatures.
const NONCE_LABEL: &[u8] = b"ECQV";

/// Makes the certificate for a request, and the contribution that the device needs with it. Neither is secret.
///
/// The nonce is made as in RFC 6979, from the authority's key, the request, the identity and any `entropy`. So it
/// needs no random numbers, and never serves two certificates.
///
/// # Errors
///
/// [`Error::WrongSuite`] unless both keys are on the curve of the identity's suite, or [`Error::CertificateValidity`].
pub fn issue(
    authority: &PrivateScalar,
    request: &PublicKey,
    identity: &Identity,
    entropy: &[u8],
) -> Result<(Certificate, Encoded), Error> {
    // With the request in the place of the point, a certificate lists all that the nonce must depend on.
    let (draft, curve) = (Certificate::new(identity, request)?, &authority.group);
    draft.check_curve(curve)?;
    let _timing = carryless_kernels::DataIndependent::start();
    let seed = [NONCE_LABEL, &curve.write_scalar(&authority.value), draft.as_bytes(), entropy];
    Nonces::new(Hash::Sha256, &seed).first_that_serves(curve, |nonce| {
        let point =
            PublicKey::from_point(curve.product(request.point(), &curve.public_power(nonce)))
                .ok()?;
        let certificate = Certificate::new(identity, &point).ok()?;
        let contribution = curve.write_scalar(&certificate.weigh(nonce, &authority.value));
        curve.read_scalar(&contribution).map(|_| (certificate, contribution))
    })
}

impl Certificate {
    pub(super) fn check_curve(&self, curve: &Curve) -> Result<(), Error> {
        if *curve == self.suite().curve() { Ok(()) } else { Err(Error::WrongSuite) }
    }

    /// e·`factor` + `term`.
    fn weigh(&self, factor: &Scalar, term: &Scalar) -> Scalar {
        let curve = self.suite().curve();
        let e = curve.reduce_public(&Hash::AesMmo.digest(self.as_bytes()));
        curve.add_scalars(&curve.mul_scalars(&e, factor), term)
    }

    /// The public key of the subject, if this authority issued the certificate. Any other gives a key too, which
    /// nobody can use.
    ///
    /// # Errors
    ///
    /// [`Error::WrongSuite`], or [`Error::Infinity`] if the sum is no key.
    pub fn public_key(&self, authority: &PublicKey) -> Result<PublicKey, Error> {
        self.check_curve(authority.curve())?;
        let digest = Hash::AesMmo.digest(self.as_bytes());
        let words = &[1, 0].map(|half| u64::from_be_bytes(digest.as_chunks().0[half]));
        let multiple = self.point()?.point().mul(ExponentRef { words, bits: 128, negative: false });
        PublicKey::from_point(authority.point().add(&multiple)?)
    }

    /// The private key of the subject, from the key of its request and the authority's contribution.
    ///
    /// # Errors
    ///
    /// [`Error::KeyMismatch`] unless the result is the key of [`Certificate::public_key`], which shows that all four
    /// belong together. Also [`Error::WrongSuite`] and [`Error::ScalarOutOfRange`].
    pub fn private_key(
        &self,
        request: &PrivateScalar,
        contribution: &[u8],
        authority: &PublicKey,
    ) -> Result<PrivateKey, Error> {
        let curve = &request.group;
        self.check_curve(curve)?;
        let _timing = carryless_kernels::DataIndependent::start();
        let contribution = curve.read_scalar(contribution).ok_or(Error::ScalarOutOfRange)?;
        let key = PrivateKey::from_bytes(
            curve,
            &curve.write_scalar(&self.weigh(&request.value, &contribution)),
        )?;
        if *key.public_key() == self.public_key(authority)? {
            Ok(key)
        } else {
            Err(Error::KeyMismatch)
        }
    }
}
