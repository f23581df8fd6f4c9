//! ECDSA, with the nonces of RFC 6979.

use carryless_kernels::declassify;
use zeroize::Zeroizing;

use super::scalar::{Wide, to_uint};
use super::words::{self, Words, ZERO};
use super::{Error, PrivateKey, PublicKey, Signature};
use crate::signing::{Nonces, key_accessors, signature_traits};
use crate::{Encoded, Hash};

/// A private key and the hash that it signs with.
///
/// It implements the signing traits of [`signature`](crate::signature). Nonces are those of RFC 6979,
/// so signing needs no random numbers; the `Randomized` traits mix some in, which guards against
/// fault attacks.
#[derive(Clone, Debug)]
pub struct SigningKey {
    key: PrivateKey,
    hash: Hash,
}

/// A public key and the hash that it verifies with.
///
/// It implements the verifying traits of [`signature`](crate::signature). As in OpenSSL, (r, n − s)
/// verifies whenever (r, s) does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyingKey {
    key: PublicKey,
    hash: Hash,
}

key_accessors!();
signature_traits!(Encoded);

impl SigningKey {
    fn solve_equation(&self, digest: &[u8], entropy: &[u8]) -> Result<Signature, Error> {
        let order = &self.key.curve().domain().order;
        let n: Wide = to_uint(&order.words);
        let nonces = Nonces { order: &n, key: &self.key.to_bytes(), digest, entropy };
        Ok(nonces.find(self.hash, Encoded::new().grow(order.byte_len()), |nonce| {
            let nonce = Zeroizing::new(words::from_be_bytes(nonce).expect("as long as the order"));
            sign_with_nonce(&self.key, digest, &nonce)
        }))
    }
}

/// r = x(kG) mod n and s = (e + r·d)/k, unless one is zero.
fn sign_with_nonce(key: &PrivateKey, digest: &[u8], k: &Words) -> Option<Signature> {
    let domain = key.curve().domain();
    // Anyone can compute kG from the signature.
    let r = domain.order.reduce_vartime(&declassify(domain.multiply_generator(k).x));
    let e = domain.order.truncate_digest(digest);
    let s = declassify(domain.order.signature_equation(&e, &r, &key.scalar, k));
    (r != ZERO && s != ZERO).then_some(Signature { r, s })
}

impl VerifyingKey {
    fn check_equation(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        let (domain, Signature { r, s }) = (self.key.curve().domain(), signature);
        let order = &domain.order;
        if !order.contains(r) || !order.contains(s) {
            return Err(Error::BadSignature);
        }
        let [u, v] = order.verification_scalars(&order.truncate_digest(digest), r, s);
        let from_key = domain.multiply(&self.key.point().affine, &v);
        // Infinity has x = 0 here, which is no r.
        let sum = domain.multiply_generator(&u).add(&from_key, domain);
        if order.reduce_vartime(&sum.x) == *r { Ok(()) } else { Err(Error::BadSignature) }
    }
}

/// The published signatures with given nonces, which the public interface rightly cannot make.
#[cfg(all(test, feature = "std"))]
#[path = "../../tests/support/nonce_vectors.rs"]
mod tests;
