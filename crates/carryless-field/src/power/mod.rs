//! Powers, written once for every field and ring.

mod batched;
mod column;
mod comb;
mod fixed_window;
mod sliding_window;
mod table;

pub use comb::FixedBase;
pub use table::PowerTable;

use carryless_kernels::declassify;

use crate::element::{check_same_ring, zero_mask};
use crate::exponent::{AsExponent, Digits, Expansion};
use crate::ring::{Products, Ring};
use crate::storage::Memory;
use crate::{Element, Error};

/// The widest window. Past it the table costs more than the products that it saves.
const MAX_WIDTH: u32 = 8;

/// The elements of stack that a field with fixed storage gives to a power: a table of 16, an entry,
/// and the product of the higher places.
const STACK_ELEMENTS: usize = 19;

/// What may be known of an exponent.
const PUBLIC: bool = true;
const SECRET: bool = false;

/// One factor of a product of powers. The sign of the exponent has been dealt with.
#[derive(Clone, Copy)]
pub(crate) struct Power<'a> {
    pub base: &'a [u64],
    pub exponent: Expansion<'a>,
}

/// The window width at which `cost` is least.
fn cheapest_width(cost: impl Fn(u32) -> u64) -> u32 {
    (1..=MAX_WIDTH).min_by_key(|&width| cost(width)).unwrap_or(1)
}

/// `out` = the product of the powers. Leaks the exponents.
fn product_vartime<A: Products, const K: usize>(ring: &A, out: &mut [u64], powers: [Power; K]) {
    // Windows can slide only where they need not line up from place to place.
    if powers.iter().all(|power| power.exponent.size.places == 1) {
        sliding_window::product_vartime(ring, out, powers);
    } else {
        fixed_window::product_vartime(ring, out, powers);
    }
}

/// `out` = `base` to the magnitude of `exponent`.
pub fn pow(ring: &impl Products, out: &mut [u64], base: &[u64], exponent: Digits) {
    ring.with_expansion(exponent, |exponent| {
        fixed_window::product(ring, out, [Power { base, exponent }])
    });
}

/// The same. Leaks the exponent.
pub fn pow_vartime(ring: &impl Products, out: &mut [u64], base: &[u64], exponent: Digits) {
    ring.with_expansion(exponent.trimmed_vartime(), |exponent| {
        product_vartime(ring, out, [Power { base, exponent }])
    });
}

/// Raises each of `values` to one power. Two go through it together, one in each lane.
pub(crate) fn pow_each<A: Products>(ring: &A, values: &mut [u64], exponent: Expansion) {
    A::Storage::with_buffer::<2, _>(2 * ring.words(), |bases| {
        for out in values.chunks_mut(bases.len()) {
            let base = &mut bases[..out.len()];
            base.copy_from_slice(out);
            fixed_window::product(ring, out, [Power { base, exponent }]);
        }
    });
}

/// Whether the exponent is below zero. −0 is not, and a power by it needs no inverse.
pub(crate) fn needs_inverse(exponent: Digits) -> bool {
    exponent.negative && declassify(zero_mask(exponent.words.iter().copied())) == 0
}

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
        self.with_power(exponent, SECRET, |power| self.evaluate(fixed_window::product, [power]))
    }

    /// As [`Element::pow`], but faster. **Leaks the exponent**, though not the base.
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
        self.product_of_two(fixed_window::product, SECRET, exponent, other, other_exponent)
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
        let exponent = Digits { words, bits: 0, negative: false };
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

    /// Lends an equal power whose exponent is not negative and no longer than it need be.
    fn with_power<T>(
        &self,
        exponent: impl AsExponent,
        is_public: bool,
        f: impl FnOnce(Power) -> T,
    ) -> Result<T, Error> {
        exponent.with_digits(|exponent| {
            let inverse = if needs_inverse(exponent) { Some(self.invert()?) } else { None };
            let base = inverse.as_ref().unwrap_or(self).as_words();
            let exponent = if is_public { exponent.trimmed_vartime() } else { exponent };
            Ok(self.core().with_expansion(exponent, |exponent| f(Power { base, exponent })))
        })
    }
}
