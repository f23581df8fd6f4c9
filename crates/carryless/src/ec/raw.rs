//! Operations on the bytes of a private key, which do not pay for its public key. This serves the C
//! library, and is not public interface.

use super::{Curve, Error, PublicKey, SharedSecret};
#[cfg(feature = "ecdsa")]
use super::{Signature, ecdsa};
#[cfg(feature = "ecdsa")]
use crate::Hash;

pub use super::catalog::statics;

/// Whether the bytes are a scalar from 1 to n − 1.
pub fn is_private_key(curve: &Curve, key: &[u8]) -> bool {
    curve.domain().order.read(key).is_ok()
}

/// Plain or cofactor ECDH.
pub fn diffie_hellman(key: &[u8], peer: &PublicKey, cofactor: bool) -> Result<SharedSecret, Error> {
    let scalar = &peer.curve().domain().order.read(key)?;
    Ok(if cofactor { peer.agree_with_cofactor(scalar) } else { peer.agree(scalar) })
}

/// ECDSA on a digest.
#[cfg(feature = "ecdsa")]
pub fn sign(
    curve: &Curve,
    key: &[u8],
    hash: Hash,
    digest: &[u8],
    entropy: &[u8],
) -> Result<Signature, Error> {
    ecdsa::check_digest(hash, digest)?;
    Ok(ecdsa::sign(curve.domain(), &*curve.domain().order.read(key)?, hash, digest, entropy))
}
