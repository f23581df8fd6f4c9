//! The traits of RustCrypto's `signature` crate, whose error hides its cause by design.

use ::signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use ::signature::{
    DigestSigner, DigestVerifier, Error, Keypair, RandomizedSigner, SignatureEncoding, Signer,
    Verifier,
};
use rand_core::TryCryptoRng;
use sha2::digest::{Digest, Output, Update};
use zeroize::Zeroizing;

use super::signature::{BytesOf, DsaLayout, Signature};
use super::signing::{SignatureScheme, SigningKey, VerifyingKey};
use crate::Hasher;

type Result<T> = core::result::Result<T, Error>;

/// The digest of what `feed` writes. The digest of nothing tells whether `D` is the key's `own` hash.
fn digest_of<D: Digest>(own: Hasher, feed: impl Fn(&mut D) -> Result<()>) -> Result<Output<D>> {
    if *D::digest([]) != *own.finish() {
        return Err(Error::new());
    }
    let mut hasher = D::new();
    feed(&mut hasher)?;
    Ok(hasher.finalize())
}

impl<K: SignatureScheme> PrehashSigner<Signature<K>> for SigningKey<K> {
    fn sign_prehash(&self, digest: &[u8]) -> Result<Signature<K>> {
        self.sign_prehashed(digest).map_err(|_| Error::new())
    }
}

impl<K: SignatureScheme> RandomizedPrehashSigner<Signature<K>> for SigningKey<K> {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        digest: &[u8],
    ) -> Result<Signature<K>> {
        let mut entropy = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *entropy).map_err(|_| Error::new())?;
        self.sign_prehashed_with_entropy(digest, &*entropy).map_err(|_| Error::new())
    }
}

impl<K: SignatureScheme> Signer<Signature<K>> for SigningKey<K> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<K>> {
        self.sign_prehash(&self.hasher().finish_with(message))
    }
}

impl<K: SignatureScheme> RandomizedSigner<Signature<K>> for SigningKey<K> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<K>> {
        self.sign_prehash_with_rng(rng, &self.hasher().finish_with(message))
    }
}

/// Fails unless `D` is the hash of the key.
impl<K: SignatureScheme, D: Digest + Update> DigestSigner<D, Signature<K>> for SigningKey<K> {
    fn try_sign_digest<F: Fn(&mut D) -> Result<()>>(&self, feed: F) -> Result<Signature<K>> {
        self.sign_prehash(&digest_of(self.hasher(), feed)?)
    }
}

impl<K: SignatureScheme> Keypair for SigningKey<K> {
    type VerifyingKey = VerifyingKey<K>;

    fn verifying_key(&self) -> VerifyingKey<K> {
        VerifyingKey::new(self.private_key().public_key().clone(), self.hash())
    }
}

impl<K: SignatureScheme> PrehashVerifier<Signature<K>> for VerifyingKey<K> {
    fn verify_prehash(&self, digest: &[u8], signature: &Signature<K>) -> Result<()> {
        self.verify_prehashed(digest, signature).map_err(|_| Error::new())
    }
}

impl<K: SignatureScheme> Verifier<Signature<K>> for VerifyingKey<K> {
    fn verify(&self, message: &[u8], signature: &Signature<K>) -> Result<()> {
        self.verify_prehash(&self.hasher().finish_with(message), signature)
    }
}

/// Fails unless `D` is the hash of the key.
impl<K: SignatureScheme, D: Digest + Update> DigestVerifier<D, Signature<K>> for VerifyingKey<K> {
    fn verify_digest<F: Fn(&mut D) -> Result<()>>(
        &self,
        feed: F,
        signature: &Signature<K>,
    ) -> Result<()> {
        self.verify_prehash(&digest_of(self.hasher(), feed)?, signature)
    }
}

/// The encoding is DER.
impl<K: DsaLayout> SignatureEncoding for Signature<K>
where
    BytesOf<K>: From<Self> + AsRef<[u8]> + Send + Sync,
{
    type Repr = BytesOf<K>;
}

impl<K: DsaLayout> TryFrom<&[u8]> for Signature<K> {
    type Error = super::error::Error;

    fn try_from(der: &[u8]) -> core::result::Result<Self, Self::Error> {
        Self::from_der(der)
    }
}
