//! ECDSA, with the nonces of RFC 6979.

use carryless_kernels::declassify;
use rfc6979::KGenerator;
use sha2::Digest;
use sha2::digest::block_api::BlockSizeUser;
use zeroize::Zeroizing;

use super::scalar::{Wide, to_uint};
use super::words::{self, Words, ZERO};
use super::{Error, PrivateKey, PublicKey, Signature};
use crate::hash::WithDigest;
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

fn check_digest(hash: Hash, digest: &[u8]) -> Result<(), Error> {
    if digest.len() == hash.digest_len() {
        Ok(())
    } else {
        Err(Error::DigestLength { hash, found: digest.len() })
    }
}

impl SigningKey {
    /// Signs with this key and hash.
    pub fn new(key: PrivateKey, hash: Hash) -> Self {
        Self { key, hash }
    }

    /// The key.
    pub fn private_key(&self) -> &PrivateKey {
        &self.key
    }

    /// The hash.
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// Signs the digest of a message. The same digest always gives the same signature.
    ///
    /// # Errors
    ///
    /// [`Error::DigestLength`].
    pub fn sign_prehashed(&self, digest: &[u8]) -> Result<Signature, Error> {
        self.sign_prehashed_with_entropy(digest, &[])
    }

    /// The same, with bytes mixed into the nonce as in section 3.6 of RFC 6979. The signature is
    /// sound however poor their randomness is.
    ///
    /// # Errors
    ///
    /// [`Error::DigestLength`].
    pub fn sign_prehashed_with_entropy(
        &self,
        digest: &[u8],
        entropy: &[u8],
    ) -> Result<Signature, Error> {
        check_digest(self.hash, digest)?;
        Ok(self.hash.with_digest(Signing { key: &self.key, digest, entropy }))
    }
}

struct Signing<'a> {
    key: &'a PrivateKey,
    digest: &'a [u8],
    entropy: &'a [u8],
}

impl WithDigest for Signing<'_> {
    type Output = Signature;

    fn run<D: Digest + BlockSizeUser>(self) -> Signature {
        let order = &self.key.curve().domain().order;
        let n: Wide = to_uint(&order.words);
        let mut nonces =
            KGenerator::<D, _>::new(&self.key.to_bytes(), self.digest, self.entropy, &n);
        loop {
            let mut bytes = Encoded::new();
            nonces.fill_next_k(bytes.grow(order.byte_len()));
            let nonce = Zeroizing::new(words::from_be_bytes(&bytes).expect("as long as the order"));
            if let Some(signature) = sign_with_nonce(self.key, self.digest, &nonce) {
                return signature;
            }
        }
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
    /// Verifies with this key and hash.
    pub fn new(key: PublicKey, hash: Hash) -> Self {
        Self { key, hash }
    }

    /// The key.
    pub fn public_key(&self) -> &PublicKey {
        &self.key
    }

    /// The hash.
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// Checks a signature of the digest of a message. All three are taken to be public.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`], or [`Error::DigestLength`].
    pub fn verify_prehashed(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        check_digest(self.hash, digest)?;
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
