//! ECMQV: key agreement in which each side has a lasting key and a new one, and is authenticated by the
//! lasting one (Law, Menezes, Qu, Solinas and Vanstone, 2003; SEC 1, section 3.4).
//!
//! For a point R, let R̄ be the low half of the bits of its x, with a 1 above them. With our lasting scalar d,
//! our new key (k, R), the peer's lasting key Q′, its new key R′, and the cofactor h, both sides reach
//!
//! ```text
//! h·(k + R̄·d)·(R′ + R̄′·Q′)
//! ```

use super::words::{self, Words};
use super::{Curve, Error, Point, PrivateKey, PrivateScalar, PublicKey, Scalar, SharedSecret};
use crate::ExponentRef;
use crate::key::{self, PrimeOrderGroup, ScalarArithmetic};

/// The bits that R̄ takes from x: half of those of the order, rounded up.
fn half_bits(curve: &Curve) -> usize {
    curve.order_bits().div_ceil(2) as usize
}

/// R̄.
fn associate_value(point: &Point) -> Words {
    let bits = half_bits(point.curve());
    let mut value = words::truncated(point.affine.x, bits);
    value[bits / 64] |= 1 << (bits % 64);
    value
}

impl PrivateScalar {
    /// As [`PrivateKey::mqv`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn mqv(
        &self,
        ephemeral: &PrivateKey,
        peer: &PublicKey,
        peer_ephemeral: &PublicKey,
    ) -> Result<SharedSecret, Error> {
        let curve = &self.group;
        for other in [ephemeral.curve(), peer.curve(), peer_ephemeral.curve()] {
            curve.check_same(other)?;
        }
        let words = &associate_value(peer_ephemeral.point());
        let weight = ExponentRef { words, bits: half_bits(curve) + 1, negative: false };
        let base = peer.point().mul(weight).add(peer_ephemeral.point())?;
        if base.is_infinity() {
            return Err(Error::Infinity);
        }
        let _timing = carryless_kernels::DataIndependent::start();
        // Every key has order n, so the cofactor can go into the scalar.
        let reduced = |words: &Words| -> Scalar {
            curve.reduce_public(&words::encode(words, curve.scalar_len()))
        };
        let weighted = curve
            .mul_scalars(&reduced(&associate_value(ephemeral.public_key().point())), &self.value);
        let sum = curve.add_scalars(&ephemeral.secret.value, &weighted);
        let shared =
            curve.power(&base, &curve.mul_scalars(&sum, &reduced(&curve.domain().cofactor)));
        if shared.is_infinity() {
            Err(Error::Infinity)
        } else {
            Ok(key::SharedSecret(curve.integer_form(&shared)))
        }
    }
}

impl PrivateKey {
    /// ECMQV, as in SEC 1 and NIST SP 800-56A, with this as our lasting key. `ephemeral` is made for this one
    /// exchange, and the peer is sent its public key. The result is the x of the shared point.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentCurves`], or [`Error::Infinity`] for keys that cancel each other.
    pub fn mqv(
        &self,
        ephemeral: &Self,
        peer: &PublicKey,
        peer_ephemeral: &PublicKey,
    ) -> Result<SharedSecret, Error> {
        self.scalar().mqv(ephemeral, peer, peer_ephemeral)
    }
}
