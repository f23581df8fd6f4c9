//! ElGamal encryption, in any [`Group`](crate::group::Group), to the keys of [`dh`](crate::dh).
//!
//! [`encrypt`] is the textbook scheme, on elements. **It is malleable**: anyone can multiply the hidden
//! message by another. That serves voting and mixing protocols. For data, use [`encrypt_stream`].
//!
//! ```
//! use carryless::group::Group;
//! use carryless::{dh, elgamal};
//!
//! let rng = &mut carryless::rand_core::UnwrapErr(getrandom::SysRng);
//! let group = Group::named("sect283k1").unwrap();
//! let key = dh::PrivateKey::generate(&group, rng)?;
//! let [three, four] = [3, 4].map(|votes| group.generator().pow(votes));
//! let ciphertext = elgamal::encrypt(key.public_key(), &three, rng)?;
//! let sum = ciphertext.mul(&elgamal::encrypt(key.public_key(), &four, rng)?)?;
//! assert_eq!(elgamal::decrypt(&key, &sum)?, group.generator().pow(7));
//! # Ok::<(), carryless::group::Error>(())
//! ```

#[cfg(feature = "std")]
mod stream;

use rand_core::CryptoRng;

#[cfg(feature = "std")]
pub use self::stream::{check_stream_group, decrypt_stream, encrypt_stream};
use crate::dh::{PrivateKey, PublicKey};
use crate::group::{Element, Error};
use crate::key::PrimeOrderGroup;

/// The pair (g^k, m·y^k).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ciphertext([Element; 2]);

impl Ciphertext {
    /// From its two elements.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentGroups`].
    pub fn new(ephemeral: Element, masked: Element) -> Result<Self, Error> {
        ephemeral.group().check_same(masked.group())?;
        Ok(Self([ephemeral, masked]))
    }

    /// g^k and m·y^k.
    pub fn elements(&self) -> &[Element; 2] {
        &self.0
    }

    /// A ciphertext of the product of two messages to one key.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentGroups`].
    pub fn mul(&self, other: &Self) -> Result<Self, Error> {
        Ok(Self([self.0[0].mul(&other.0[0])?, self.0[1].mul(&other.0[1])?]))
    }
}

/// Encrypts an element, with a k that is uniform modulo the order.
///
/// # Errors
///
/// [`Error::DifferentGroups`], [`Error::OnlyForAgreement`] and [`Error::BrokenGroup`].
pub fn encrypt<G: CryptoRng + ?Sized>(
    key: &PublicKey,
    message: &Element,
    rng: &mut G,
) -> Result<Ciphertext, Error> {
    let group = key.group();
    // Where the order is even, a ciphertext would show whether its message is a square.
    group.check_prime_order()?;
    group.check_trusted()?;
    let _timing = carryless_kernels::DataIndependent::start();
    let k = group.random_scalar(false, rng);
    Ok(Ciphertext([group.public_power(&k), group.power(key.element(), &k).mul(message)?]))
}

/// Decrypts an element. A wrong key of the right group gives a wrong element, and no error.
///
/// # Errors
///
/// [`Error::DifferentGroups`] and [`Error::OnlyForAgreement`].
pub fn decrypt(key: &PrivateKey, ciphertext: &Ciphertext) -> Result<Element, Error> {
    let (group, [ephemeral, masked]) = (key.group(), &ciphertext.0);
    group.check_same(ephemeral.group())?;
    group.check_prime_order()?;
    let _timing = carryless_kernels::DataIndependent::start();
    group.power(ephemeral, &group.scalars().neg(&key.secret.value)).mul(masked)
}
