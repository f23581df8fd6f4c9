//! A user's own group, and its checks. Integers are big-endian, with any number of leading zeros.

use carryless_field::internal::Recent;
use num_bigint::BigUint;

use super::{Error, Group, GroupKind, MAX_BITS, OrderKind, catalog};
use crate::{AnyField, Backend, BinaryField, OddField, Ring, check_prime};

/// The groups modulo a prime that have passed their checks. Keys in one of them share its tables too.
pub(super) static CHECKED: Recent<Group> = Recent::new();

impl Group {
    /// The group of order q that g generates modulo p. One that equals a named group is that group.
    ///
    /// Testing that p and q are prime takes milliseconds at 2,048 bits, and seconds at the limit. With
    /// `std` the latest 32 groups are remembered, and are not tested again.
    ///
    /// # Errors
    ///
    /// Unless p is a prime of at most [`MAX_BITS`] bits, q is an odd prime that divides p − 1, and g
    /// has order q.
    pub fn modulo_prime(p: &[u8], q: &[u8], g: &[u8]) -> Result<Self, Error> {
        Self::checked(GroupKind::Prime(BigUint::from_bytes_be(p).to_bytes_be()), q, g)
    }

    /// The group of order q that the element with the integer form g generates. **It is broken, and
    /// for study only.**
    ///
    /// # Errors
    ///
    /// Unless the field has at most [`MAX_BITS`] bits, q is an odd prime, and g has order q and lies in
    /// no smaller field.
    pub fn in_binary_field(field: BinaryField, q: &[u8], g: &[u8]) -> Result<Self, Error> {
        Self::in_field(field.into(), q, g)
    }

    /// As [`Group::in_binary_field`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn in_odd_field(field: OddField, q: &[u8], g: &[u8]) -> Result<Self, Error> {
        Self::in_field(field.into(), q, g)
    }

    /// As [`Group::in_binary_field`], for a field of any kind. In a
    /// [`PrimeField`](crate::PrimeField) it is [`Group::modulo_prime`], and is not broken.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn in_field(field: AnyField, q: &[u8], g: &[u8]) -> Result<Self, Error> {
        match field {
            AnyField::Prime(field) => {
                Self::modulo_prime(&field.characteristic().to_bytes_be(), q, g)
            }
            AnyField::Extension(_) => Err(Error::LargeExtension),
            field => Self::checked(GroupKind::Field(field), q, g),
        }
    }

    /// The cheap checks come first.
    fn checked(kind: GroupKind, q: &[u8], g: &[u8]) -> Result<Self, Error> {
        let ((p, m), q) = (kind.field().unwrap_or_default(), BigUint::from_bytes_be(q));
        if p.bits() < 2 {
            return Err(Error::CompositeModulus);
        }
        let units = count_units(&p, m)?;
        if q.bits() < 2 {
            return Err(Error::CompositeOrder);
        }
        if q > units || (&units % &q).bits() > 0 {
            return Err(Error::OrderDoesNotDivide);
        }
        let group = Self::assemble(Backend::fastest(), None, kind, (&q, OrderKind::Prime), g)
            .map_err(as_generator)?;
        if let Some(named) = catalog::similar(group.kind()).find(|named| *named == group) {
            return Ok(named);
        }
        if matches!(group.kind(), GroupKind::Prime(_)) {
            return CHECKED.find_or_make(
                |known| *known == group,
                || {
                    check_prime(&q).map_err(|_| Error::CompositeOrder)?;
                    check_prime(&p).map_err(|_| Error::CompositeModulus)?;
                    group.check_generator(g).map(|()| group.clone())
                },
            );
        }
        check_prime(&q).map_err(|_| Error::CompositeOrder)?;
        group.check_generator(g)?;
        // All the elements of order q lie in GF(p^d) if q divides p^d − 1.
        match (1..m).find(|&d| m % d == 0 && ((p.pow(d) - 1u8) % &q).bits() == 0) {
            Some(degree) => Err(Error::InSubfield(degree)),
            None => Ok(group),
        }
    }

    fn check_generator(&self, g: &[u8]) -> Result<(), Error> {
        let is_identity = self.element(g).map_err(as_generator)?.is_identity();
        if is_identity { Err(Error::BadGenerator) } else { Ok(()) }
    }
}

/// The error for an element, when that is the generator.
fn as_generator(error: Error) -> Error {
    if matches!(error, Error::OutOfRange | Error::NotInSubgroup) {
        Error::BadGenerator
    } else {
        error
    }
}

/// Whether GF(p^m) is small enough for a group. Ask this before a long search for a modulus.
///
/// # Errors
///
/// [`Error::TooLarge`] if its elements have more than [`MAX_BITS`] bits, and [`Error::LargeExtension`] if m is above 1
/// and p has more than 64.
pub fn check_field_size(p: &BigUint, m: u32) -> Result<(), Error> {
    if m > 1 && p.bits() > 64 {
        return Err(Error::LargeExtension);
    }
    count_units(p.max(&1u8.into()), m).map(drop)
}

/// p^m − 1, unless that is past the limit. p is not zero.
fn count_units(p: &BigUint, m: u32) -> Result<BigUint, Error> {
    let units = p.pow(m) - 1u8;
    if units.bits() > MAX_BITS.into() { Err(Error::TooLarge(units.bits())) } else { Ok(units) }
}
