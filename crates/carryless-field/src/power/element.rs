//! The powers of an [`Element`].

use super::choose::{PUBLIC, SECRET, pow_vartime, product, product_vartime};
use super::window::Power;
use crate::arithmetic::{Arithmetic, Exponentiation};
use crate::element::{StorageOf, check_same_ring};
use crate::storage::Memory;
use crate::{AsExponent, ByteOrder, Element, Error, ExponentRef, Ring};

impl<'r, R: Ring> Element<'r, R> {
    /// This to any power, in time that depends only on the exponent's length and sign. 0^0 is 1.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let aes = BinaryField::new(8)?;
    /// let a = aes.element(3)?;
    /// assert_eq!(a.pow(1u128 << 70)?, aes.element(0x4c)?);
    /// assert_eq!(a.pow(-1)?, a.invert()?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, where [`Element::invert`] fails.
    pub fn pow(&self, exponent: impl AsExponent) -> Result<Self, Error> {
        self.with_power(exponent, SECRET, |power| self.evaluate(product, [power]))
    }

    /// This added to itself `count` times, or for a negative count subtracted. **Leaks the count.**
    #[must_use]
    pub fn times_vartime(&self, count: impl AsExponent) -> Self {
        count.with_words(|count| Self::reduced_vartime(self.ring(), count)) * self
    }

    /// The constant that `integer` is congruent to. Leaks the integer.
    pub(crate) fn reduced_vartime(ring: &'r R, integer: ExponentRef) -> Self {
        if let Some(p) = ring.small_characteristic() {
            return Self::constant(ring, integer.residue_vartime(p));
        }
        // Horner's rule, on pieces that are a word shorter than p and so are below it.
        let length = ring.core().characteristic_words().len() - 1;
        let mut pieces = integer.words.chunks(length).rev().map(|piece| {
            crate::checkpoint();
            StorageOf::<R>::with_buffer::<1, _>(piece.len(), |words| {
                words.iter_mut().zip(piece).for_each(|(word, piece)| *word = piece.to_le());
                let bytes = bytemuck::cast_slice(words);
                Self::build(ring, |out| {
                    _ = ring.core().read_bytes(out, bytes, ByteOrder::LittleEndian)
                })
            })
        });
        let mut magnitude = pieces.next().unwrap_or_else(|| ring.zero());
        if pieces.len() > 0 {
            let radix = Self::constant(ring, 2).positive_power_vartime(&[64 * length as u64]);
            magnitude = pieces.fold(magnitude, |sum, piece| sum * &radix + piece);
        }
        if integer.negative { -magnitude } else { magnitude }
    }

    /// As [`Element::pow`], but faster in many fields. **Leaks the exponent**, though not the base.
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, where [`Element::invert`] fails.
    pub fn pow_vartime(&self, exponent: impl AsExponent) -> Result<Self, Error> {
        self.with_power(exponent, PUBLIC, |power| self.evaluate(product_vartime, [power]))
    }

    /// `self^exponent · other^other_exponent` in constant time, with the squarings shared.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let field = BinaryField::new(233)?;
    /// let (g, y) = (field.x(), field.element(0x1234)?);
    /// assert_eq!(g.pow_product(1000, &y, -77)?, g.pow(1000)? * y.pow(-77)?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`Element::pow`] fails, or if the moduli differ.
    pub fn pow_product(
        &self,
        exponent: impl AsExponent,
        other: &Element<R>,
        other_exponent: impl AsExponent,
    ) -> Result<Self, Error> {
        self.product_of_two(product, SECRET, exponent, other, other_exponent)
    }

    /// As [`Element::pow_product`], but faster. **Leaks both exponents**, though not the bases.
    ///
    /// # Errors
    ///
    /// Where [`Element::pow`] fails, or if the moduli differ.
    pub fn pow_product_vartime(
        &self,
        exponent: impl AsExponent,
        other: &Element<R>,
        other_exponent: impl AsExponent,
    ) -> Result<Self, Error> {
        self.product_of_two(product_vartime, PUBLIC, exponent, other, other_exponent)
    }

    /// [`Element::pow_vartime`] for an exponent that has no sign, and so cannot fail.
    pub(crate) fn positive_power_vartime(&self, words: &[u64]) -> Self {
        let exponent = ExponentRef { words, bits: 0, negative: false };
        Self::build(self.ring(), |out| pow_vartime(self.core(), out, self.as_words(), exponent))
    }

    fn product_of_two(
        &self,
        method: fn(&R::Core, &mut [u64], [Power; 2]),
        is_public: bool,
        exponent: impl AsExponent,
        other: &Element<R>,
        other_exponent: impl AsExponent,
    ) -> Result<Self, Error> {
        check_same_ring(self.ring(), other.ring())?;
        self.with_power(exponent, is_public, |first| {
            other.with_power(other_exponent, is_public, |second| {
                self.evaluate(method, [first, second])
            })
        })?
    }

    fn evaluate<const K: usize>(
        &self,
        method: fn(&R::Core, &mut [u64], [Power; K]),
        powers: [Power; K],
    ) -> Self {
        Self::build(self.ring(), |out| method(self.core(), out, powers))
    }

    /// Calls `f` with `self`^`exponent` in the form that the methods take. A negative exponent
    /// inverts the base, a public one loses its leading zeros, and the ring may then reduce it and
    /// cut it into segments.
    fn with_power<T>(
        &self,
        exponent: impl AsExponent,
        is_public: bool,
        f: impl FnOnce(Power) -> T,
    ) -> Result<T, Error> {
        exponent.with_words(|exponent| {
            let inverse = if exponent.is_below_zero() { Some(self.invert()?) } else { None };
            let base = inverse.as_ref().unwrap_or(self).as_words();
            let exponent = if is_public { exponent.trimmed_vartime() } else { exponent };
            Ok(self.core().with_expansion(exponent, |exponent| f(Power { base, exponent })))
        })
    }
}
