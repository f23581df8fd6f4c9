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

mod safe_prime;

use alloc::vec::Vec;

use zeroize::Zeroizing;

pub use self::safe_prime::SafePrimeSearch;
use crate::group::{Error, Group, GroupKind, Protocol};
use crate::key::{self, Agreement, KeyKind, PrimeOrderGroup};
use crate::{Exponent, ec};

/// Marks a key for Diffie-Hellman and [ElGamal](crate::elgamal).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dh {}

impl KeyKind for Dh {
    type Group = Group;
    const SHORT_KEYS: bool = true;
}

impl Protocol for Dh {}
impl Agreement for Dh {}

/// A private key for Diffie-Hellman and ElGamal.
pub type PrivateKey = key::PrivateKey<Dh>;
/// A public key for Diffie-Hellman and ElGamal.
pub type PublicKey = key::PublicKey<Dh>;
/// The result of Diffie-Hellman.
pub type SharedSecret = key::SharedSecret<Dh>;

impl PrivateKey {
    /// As [`from_bytes`](Self::from_bytes), but modulo a safe prime x may be as long as p, since
    /// PKCS#3 knows no q. It is used modulo q, and written to a file as it was given.
    ///
    /// # Errors
    ///
    /// [`Error::ScalarOutOfRange`].
    pub fn from_unreduced_bytes(group: &Group, bytes: &[u8]) -> Result<Self, Error> {
        let is_safe_prime = matches!(group.kind(), GroupKind::Prime(_))
            && group.field_bits() == group.order_bits() + 1;
        let lengths = group.scalar_len()..=group.field_bits().div_ceil(8) as usize;
        if !is_safe_prime || !lengths.contains(&bytes.len()) {
            return Self::from_bytes(group, bytes);
        }
        let reduced = group.scalars().reduce(Exponent::from_be_bytes(bytes));
        let mut key = Self::from_bytes(group, &group.write_scalar(&reduced))?;
        key.secret.value.unreduced = Some(bytes.to_vec().into());
        Ok(key)
    }
}

impl<P: Protocol> key::PrivateKey<P> {
    /// x as [`from_unreduced_bytes`](PrivateKey::from_unreduced_bytes) took it. For any other key this is
    /// [`to_bytes`](Self::to_bytes).
    pub fn to_unreduced_bytes(&self) -> Zeroizing<Vec<u8>> {
        self.secret.value.unreduced.clone().unwrap_or_else(|| self.to_bytes())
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
