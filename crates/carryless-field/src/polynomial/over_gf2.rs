//! Polynomials over GF(2) that need no ring to be named, as for a modulus or a CRC.

use alloc::vec::Vec;
use core::fmt;

use super::engine::Dense;
use super::{Polynomial, PolynomialRing};
use crate::binary;
use crate::progress::UNMONITORED;
use crate::ring::Sealed;
use crate::{
    AnyField, BinaryField, Element, Error, Factor, Field, Fixed, Map, Ring, SmallCharacteristic,
};

/// GF(2), as a type with one value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gf2;

static GF2: BinaryField<Fixed<1>> = BinaryField::from_exponents(&[1, 0]);

impl Sealed for Gf2 {
    type Core = <BinaryField<Fixed<1>> as Sealed>::Core;

    fn core(&self) -> &Self::Core {
        GF2.core()
    }

    #[cfg(feature = "structure")]
    fn any_field(&self) -> Option<AnyField> {
        Some(self.to_any())
    }

    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        Ok(a.cast(&GF2).apply(map)?.cast(a.ring()))
    }
}

impl Ring for Gf2 {}

impl SmallCharacteristic for Gf2 {}

/// Every map but one leaves 0 and 1 as they are.
impl Field for Gf2 {
    fn to_any(&self) -> AnyField {
        GF2.to_any()
    }

    fn sqrt<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        Ok(*a)
    }

    fn is_square(_: &Element<Self>) -> bool {
        true
    }

    fn trace<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        *a
    }

    fn norm<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        *a
    }

    fn frobenius<'r>(a: &Element<'r, Self>, _: i64) -> Element<'r, Self> {
        *a
    }

    fn half_trace<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        Ok(*a)
    }

    fn solve_quadratic<'r>(c: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        c.apply(Map::SolveQuadratic)
    }
}

impl fmt::Display for Gf2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GF(2)")
    }
}

/// A [`Polynomial`] over GF(2), with 64 coefficients to a word.
///
/// It parses from the notations that standards and other libraries use, and displays as
/// `x^8 + x^4 + x^3 + x + 1`, or as `0x11b` with `{:#x}`.
///
/// ```
/// # use carryless_field::*;
/// let f: BinaryPolynomial = "f(t) = t²³³ + t³⁶ + 1".parse()?;
/// assert_eq!(f, "[233, 36, 0]".parse()?);
/// assert_eq!(f.smallest_factor()?.unwrap().to_string(), "the factor x^4 + x^3 + 1");
/// let crc: BinaryPolynomial = "0x18005".parse()?;
/// assert_eq!(crc.factor_vartime()?.to_string(), "(x + 1)*(x^15 + x + 1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type BinaryPolynomial = Polynomial<Gf2>;

impl BinaryPolynomial {
    /// The polynomial that has bit i of word j as its coefficient of x^(64j + i).
    ///
    /// # Errors
    ///
    /// [`Error::PolynomialTooLarge`].
    pub fn from_words(words: &[u64]) -> Result<Self, Error> {
        let ring = PolynomialRing::new(Gf2);
        let len = ring.engine().check_length(64 * words.len() as u64)?;
        Ok(ring.adopt(Dense { words: words.into(), len }))
    }

    /// The sum of x^k over the given k, in any order. A repeated exponent cancels.
    ///
    /// # Errors
    ///
    /// [`Error::PolynomialTooLarge`].
    pub fn from_exponents(exponents: &[u32]) -> Result<Self, Error> {
        let terms: Vec<_> = exponents.iter().map(|&k| (Gf2.one(), k.into())).collect();
        PolynomialRing::new(Gf2).polynomial_from_terms(&terms)
    }

    /// The irreducible trinomial with the smallest middle term, or else the least irreducible
    /// pentanomial. That gives the moduli of AES, GCM and the NIST curves. Degree 1 takes x + 1.
    ///
    /// # Errors
    ///
    /// If the degree is 0 or above [`MAX_DEFAULT_DEGREE`](crate::MAX_DEFAULT_DEGREE). An
    /// [`IrreducibleSearch`](crate::IrreducibleSearch) follows the same rule at higher degrees.
    pub fn default_modulus(degree: u32) -> Result<Self, Error> {
        Self::from_exponents(&binary::default_exponents(degree)?)
    }

    /// For the words of a modulus, which are public and within the limit.
    pub(crate) fn from_modulus(words: &[u64]) -> Self {
        Self::from_words(words).expect("a modulus is short enough").trimmed_vartime()
    }

    /// The coefficients, as [`BinaryPolynomial::from_words`] takes them, up to the last word that is not zero.
    pub fn as_words(&self) -> &[u64] {
        self.significant_words()
    }

    /// The exponents of the terms, highest first. They are public.
    pub fn exponents(&self) -> impl Iterator<Item = u32> {
        binary::exponents(self.dense.words.iter().copied())
    }

    /// An irreducible factor of the lowest degree, or `None` if this is irreducible. The polynomial is public.
    ///
    /// # Errors
    ///
    /// [`Error::ConstantModulus`] for 0 and 1.
    pub fn smallest_factor(&self) -> Result<Option<Factor>, Error> {
        self.smallest_factor_vartime(UNMONITORED)
    }
}

impl fmt::LowerHex for BinaryPolynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = alloc::format!("{}", fmt::from_fn(|f| binary::write_hex(f, &self.dense.words)));
        f.pad_integral(true, "0x", &hex[2..])
    }
}
