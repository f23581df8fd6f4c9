//! The traits of RustCrypto's `signature` crate. Their error hides its cause, by design.

use rand_core::TryCryptoRng;
use sha2::digest::{Digest, Output, Update};
use signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use signature::{
    DigestSigner, DigestVerifier, Error, Keypair, RandomizedSigner, SignatureEncoding, Signer,
    Verifier,
};
use zeroize::Zeroizing;

use super::{Signature, SigningKey, VerifyingKey};
use crate::{Encoded, Hash};

/// The digest of what `feed` writes. The digest of nothing tells whether `D` is `hash`.
fn digest_of<D: Digest>(
    hash: Hash,
    feed: impl Fn(&mut D) -> Result<(), Error>,
) -> Result<Output<D>, Error> {
    if *D::digest([]) != *hash.digest(&[]) {
        return Err(Error::new());
    }
    let mut hasher = D::new();
    feed(&mut hasher)?;
    Ok(hasher.finalize())
}

impl PrehashSigner<Signature> for SigningKey {
    fn sign_prehash(&self, digest: &[u8]) -> Result<Signature, Error> {
        self.sign_prehashed(digest).map_err(|_| Error::new())
    }
}

impl RandomizedPrehashSigner<Signature> for SigningKey {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        digest: &[u8],
    ) -> Result<Signature, Error> {
        let mut entropy = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *entropy).map_err(|_| Error::new())?;
        self.sign_prehashed_with_entropy(digest, &*entropy).map_err(|_| Error::new())
    }
}

impl Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_prehash(&self.hash().digest(message))
    }
}

impl RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature, Error> {
        self.sign_prehash_with_rng(rng, &self.hash().digest(message))
    }
}

/// Fails unless `D` is the hash of the key.
impl<D: Digest + Update> DigestSigner<D, Signature> for SigningKey {
    fn try_sign_digest<F: Fn(&mut D) -> Result<(), Error>>(
        &self,
        feed: F,
    ) -> Result<Signature, Error> {
        self.sign_prehash(&digest_of(self.hash(), feed)?)
    }
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey::new(self.private_key().public_key().clone(), self.hash())
    }
}

impl PrehashVerifier<Signature> for VerifyingKey {
    fn verify_prehash(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_prehashed(digest, signature).map_err(|_| Error::new())
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_prehash(&self.hash().digest(message), signature)
    }
}

/// Fails unless `D` is the hash of the key.
impl<D: Digest + Update> DigestVerifier<D, Signature> for VerifyingKey {
    fn verify_digest<F: Fn(&mut D) -> Result<(), Error>>(
        &self,
        feed: F,
        signature: &Signature,
    ) -> Result<(), Error> {
        self.verify_prehash(&digest_of(self.hash(), feed)?, signature)
    }
}

/// The encoding is DER.
impl SignatureEncoding for Signature {
    type Repr = Encoded;
}

impl TryFrom<&[u8]> for Signature {
    type Error = super::Error;

    fn try_from(der: &[u8]) -> Result<Self, super::Error> {
        Self::from_der(der)
    }
}

impl From<Signature> for Encoded {
    fn from(signature: Signature) -> Self {
        signature.to_der()
    }
}
