//! Diffie-Hellman key agreement, in any [`Group`].
//!
//! ```
//! use carryless::dh::{PrivateKey, PublicKey};
//! use carryless::group::Group;
//!
//! let rng = &mut carryless::rand_core::UnwrapErr(getrandom::SysRng);
//! let group = Group::named("ffdhe2048").unwrap();
//! let (alice, bob) = (PrivateKey::generate(&group, rng)?, PrivateKey::generate(&group, rng)?);
//! let received = PublicKey::from_bytes(&group, &bob.public_key().to_bytes())?;
//! let secret = alice.diffie_hellman(&received)?;
//! assert_eq!(secret.as_bytes(), bob.diffie_hellman(alice.public_key())?.as_bytes());
//! # Ok::<(), carryless::group::Error>(())
//! ```

use alloc::vec::Vec;
use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::ec;
use crate::group::{self, Error, Group, Purpose};

/// Marks a key for Diffie-Hellman and [ElGamal](crate::elgamal).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dh {}

impl Purpose for Dh {
    const SHORT_KEYS: bool = true;
}

/// A private key for Diffie-Hellman and ElGamal.
pub type PrivateKey = group::PrivateKey<Dh>;

/// A public key for Diffie-Hellman and ElGamal.
pub type PublicKey = group::PublicKey<Dh>;

impl PrivateKey {
    /// The peer's key to the power of this one. On a curve that is plain ECDH.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentGroups`].
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.group().check_same(peer.group())?;
        let law = self.group().law();
        Ok(SharedSecret(law.integer(&law.pow(&peer.element().value, &self.scalar))))
    }
}

impl From<&ec::PrivateKey> for PrivateKey {
    fn from(key: &ec::PrivateKey) -> Self {
        Self::from_bytes(&Group::from(key.curve().clone()), &key.to_bytes())
            .expect("a key is in range")
    }
}

impl From<&ec::PublicKey> for PublicKey {
    fn from(key: &ec::PublicKey) -> Self {
        let point = key.to_bytes(ec::PointFormat::Uncompressed);
        Self::from_bytes(&Group::from(key.curve().clone()), &point)
            .expect("a key is in its subgroup")
    }
}

/// The result of Diffie-Hellman. It is not uniformly random, so pass it through a key derivation
/// function. It is wiped on drop.
#[derive(Clone)]
pub struct SharedSecret(Zeroizing<Vec<u8>>);

impl SharedSecret {
    /// The integer form, big-endian, with its leading zeros, as in TLS 1.3 and IKE.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The same without leading zeros, as in TLS 1.2 and by default in OpenSSL. **Leaks their number**,
    /// which the Raccoon attack exploits where a key is used again and again.
    pub fn without_leading_zeros_vartime(&self) -> &[u8] {
        &self.0[self.0.iter().take_while(|&&byte| byte == 0).count()..]
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SharedSecret({} bytes)", self.0.len())
    }
}
