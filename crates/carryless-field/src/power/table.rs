//! Tables of the powers of one element.

use core::fmt;

use zeroize::Zeroize;

use super::fixed_base::FixedBase;
use crate::exponent::{AsExponent, ExponentRef};
use crate::ring::Ring;
use crate::storage::OwnedWords;
use crate::{Element, Error};

/// Precomputed powers of one base, which spare each further power most of its squarings.
///
/// On a CPU with a carry-less multiplier a power then takes about half the time of [`Element::pow`]. A portable back end, or a
/// field of one word, may gain less.
/// Where a plain power would be faster, as for a much shorter exponent or a very small table, it is taken instead.
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(1279)?;
/// let table = PowerTable::new(&field.x(), 256);
/// let e: Exponent = "2^255 + 12345".parse()?;
/// assert_eq!(table.pow(&e)?, field.x().pow(&e)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PowerTable<'r, R: Ring, W = OwnedWords> {
    ring: &'r R,
    powers: FixedBase<W>,
}

#[cfg(feature = "alloc")]
impl<'r, R: Ring> PowerTable<'r, R> {
    /// A table for exponents of up to `exponent_bits` bits. Filling it takes as long as a few plain powers. It has at most
    /// 16 MiB, and usually far less.
    pub fn new(base: &Element<'r, R>, exponent_bits: u32) -> Self {
        Self::within(base, exponent_bits, super::Budget::DEFAULT)
    }

    /// The table of at most `bytes` bytes that is fastest over 10,000 powers, or one of two elements if that is more.
    /// It may be much smaller, as a constant-time look-up reads a whole table.
    pub fn with_memory(base: &Element<'r, R>, exponent_bits: u32, bytes: usize) -> Self {
        Self::within(base, exponent_bits, super::Budget::of_bytes(bytes))
    }

    fn within(base: &Element<'r, R>, exponent_bits: u32, budget: super::Budget) -> Self {
        let powers = FixedBase::new(base.core(), base.as_words(), exponent_bits, budget);
        Self { ring: base.ring(), powers }
    }
}

impl<'r, R: Ring, W: AsRef<[u64]> + AsMut<[u64]>> PowerTable<'r, R, W> {
    /// The fastest table that fits in `memory` and needs no allocator, for exponents of up to `exponent_bits` bits.
    ///
    /// # Errors
    ///
    /// [`Error::TooLittleMemory`] if there is no room for two elements.
    pub fn in_memory(base: &Element<'r, R>, exponent_bits: u32, memory: W) -> Result<Self, Error> {
        let powers = FixedBase::in_memory(base.core(), base.as_words(), exponent_bits, memory);
        let too_little = Error::TooLittleMemory { words: 2 * base.ring().word_len() };
        Ok(Self { ring: base.ring(), powers: powers.ok_or(too_little)? })
    }

    /// The base.
    pub fn base(&self) -> Element<'r, R> {
        Element::build(self.ring, |out| self.powers.write_base(self.ring.core(), out))
    }

    /// As [`Element::pow`] of the base. An exponent that is longer than the table was made for
    /// works too, at the speed of a power without a table.
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, if the base has no inverse.
    pub fn pow(&self, exponent: impl AsExponent) -> Result<Element<'r, R>, Error> {
        exponent.with_words(|exponent| self.signed(exponent, FixedBase::pow))
    }

    /// As [`PowerTable::pow`], but faster where the CPU has no byte shuffles. **Leaks the exponent.**
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, if the base has no inverse.
    pub fn pow_vartime(&self, exponent: impl AsExponent) -> Result<Element<'r, R>, Error> {
        exponent.with_words(|exponent| self.signed(exponent, FixedBase::pow_vartime))
    }

    /// Runs `method` on the magnitude of `exponent`, and inverts the result if it is negative.
    fn signed(
        &self,
        exponent: ExponentRef,
        method: fn(&FixedBase<W>, &R::Core, &mut [u64], ExponentRef),
    ) -> Result<Element<'r, R>, Error> {
        let power =
            Element::build(self.ring, |out| method(&self.powers, self.ring.core(), out, exponent));
        // If the power has no inverse then nor has the base, and the base's error is the one to
        // report: a power of a zero divisor can be zero, which would give the wrong cause.
        if exponent.is_below_zero() {
            power.invert().or_else(|_| self.base().invert())
        } else {
            Ok(power)
        }
    }
}

/// Wipes the table, whose results then mean nothing.
impl<R: Ring, W: AsMut<[u64]>> Zeroize for PowerTable<'_, R, W> {
    fn zeroize(&mut self) {
        self.powers.words.as_mut().zeroize();
    }
}

impl<R: Ring, W> fmt::Debug for PowerTable<'_, R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PowerTable({} elements in {})", self.powers.entries(), self.ring)
    }
}
