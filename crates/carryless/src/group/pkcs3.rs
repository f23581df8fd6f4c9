//! The groups of PKCS#3, which gives a prime p and a generator g but no order.
//!
//! If p = 2q + 1 is a safe prime and g has order q, that is a group like any other. The other two cases have no
//! prime order, so their keys are exponents below p − 1, and they serve for key agreement and not for signatures.
//!
//! - g has order 2q. The only small subgroup is {1, −1}, so it is enough to refuse those two values (RFC 7919,
//!   section 5.1). A public key shows the lowest bit of its private key, and nothing more.
//! - p is not safe. Then the order is not known, and a peer could send a value of small order to learn part of our
//!   key (Lim and Lee, 1997). That does no harm to a key that is used once.

use num_bigint::BigUint;

use super::custom::CHECKED;
use super::{Error, Group, GroupKind};
use crate::{Backend, check_prime};

/// What is known of the order of a group's generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderKind {
    /// It is prime, as in every group but the two below.
    Prime,
    /// It is p − 1 for a safe prime p, as from `openssl dhparam` up to version 1.1.1.
    TwicePrime,
    /// It divides p − 1 for a prime p that is not safe, as in the JDK's files.
    Unknown,
}

impl Group {
    /// The group that g generates modulo the safe prime p = 2q + 1. Its order is q or 2q.
    ///
    /// # Errors
    ///
    /// [`Error::NotASafePrime`] if q is not prime, and otherwise as [`Group::modulo_prime`].
    pub fn modulo_safe_prime(p: &[u8], g: &[u8]) -> Result<Self, Error> {
        let group = Self::from_pkcs3(p, g)?;
        if group.order_kind() == OrderKind::Unknown { Err(Error::NotASafePrime) } else { Ok(group) }
    }

    /// The group that g generates modulo any prime p. If p is not safe the order is [not known](OrderKind::Unknown), and
    /// agreeing on a secret fails until `allow_insecure` is called on the peer's key.
    ///
    /// # Errors
    ///
    /// Unless p is a prime of at most [`MAX_BITS`](super::MAX_BITS) bits, and 1 < g < p − 1.
    pub fn from_pkcs3(p: &[u8], g: &[u8]) -> Result<Self, Error> {
        let modulus = BigUint::from_bytes_be(p);
        let order_kind = match Self::modulo_prime(p, &(&modulus >> 1u8).to_bytes_be(), g) {
            Err(Error::OrderDoesNotDivide) => return Err(Error::CompositeModulus),
            Err(Error::CompositeOrder) => OrderKind::Unknown,
            Err(Error::BadGenerator) if check_prime(&(&modulus >> 1u8)).is_ok() => {
                OrderKind::TwicePrime
            }
            of_prime_order => return of_prime_order,
        };
        check_prime(&modulus).map_err(|_| Error::CompositeModulus)?;
        let generator = BigUint::from_bytes_be(g);
        if generator.bits() < 2 || generator + 1u8 >= modulus {
            return Err(Error::BadGenerator);
        }
        let (kind, units) = (GroupKind::Prime(modulus.to_bytes_be()), modulus - 1u8);
        let group = Self::assemble(Backend::fastest(), None, kind, (&units, order_kind), g)?;
        // Keys in one group then share its tables.
        let group =
            CHECKED.find_or_make(|known| *known == group, || Ok::<_, Error>(group.clone()))?;
        Ok(Self { is_distrusted: order_kind == OrderKind::Unknown, ..group })
    }

    /// What is known of the order. Where it is not prime, [`Group::order`] is p − 1.
    pub fn order_kind(&self) -> OrderKind {
        self.shared.order_kind
    }

    /// Whether the group can serve for more than key agreement.
    ///
    /// # Errors
    ///
    /// [`Error::OnlyForAgreement`] unless its order is prime.
    pub fn check_prime_order(&self) -> Result<(), Error> {
        if self.order_kind() == OrderKind::Prime { Ok(()) } else { Err(Error::OnlyForAgreement) }
    }

    /// The same group, whose files for Diffie-Hellman are X9.42 even if its prime is safe. OpenSSL does not derive between
    /// keys in the two formats. A group that was read from X9.42 is marked so already.
    #[must_use]
    pub fn written_as_x942(self) -> Self {
        Self { prefers_x942: true, ..self }
    }

    /// Whether its files for Diffie-Hellman are X9.42, which gives the order, and not PKCS#3.
    pub fn is_written_as_x942(&self) -> bool {
        matches!(self.kind(), GroupKind::Prime(_))
            && self.order_kind() == OrderKind::Prime
            && (self.prefers_x942 || self.field_bits() != self.order_bits() + 1)
    }
}
