//! The trait of every field and ring.

use core::fmt;

use carryless_kernels::{are_zero, mask_if_below};
use rand_core::Rng;

use crate::arithmetic::{Arithmetic, Multiplication};
use crate::element::out_of_range;
use crate::{Backend, ByteOrder, Element, Error, Map};

/// A field or ring of this crate, for code that is generic over them. It cannot be implemented
/// elsewhere.
pub trait Ring: Sealed + PartialEq + fmt::Display {
    /// The element 0.
    fn zero(&self) -> Element<'_, Self> {
        Element::zero(self)
    }

    /// The element 1.
    fn one(&self) -> Element<'_, Self> {
        Element::build(self, |words| self.core().set_one(words))
    }

    /// The element x. It need not generate the multiplicative group.
    fn x(&self) -> Element<'_, Self> {
        Element::monomial(self, 1)
    }

    /// The element whose coefficients are the base-p digits of `integer`: for a binary modulus, bit i is
    /// the coefficient of x^i.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if there are too many digits.
    fn element(&self, integer: u128) -> Result<Element<'_, Self>, Error> {
        self.element_from_bytes(&integer.to_le_bytes(), ByteOrder::LittleEndian)
    }

    /// The element with these coefficients, from the constant term up. There may be fewer than m.
    ///
    /// # Errors
    ///
    /// If there are more than m, or if one is not below the characteristic.
    fn element_from_coefficients(&self, coefficients: &[u64]) -> Result<Element<'_, Self>, Error> {
        let core = self.core();
        if coefficients.len() > self.degree() as usize {
            return Err(out_of_range(core));
        }
        if let Some(characteristic) = self.small_characteristic()
            && !are_zero(coefficients.iter().map(|&c| !mask_if_below(c, characteristic)))
        {
            return Err(Error::CoefficientOutOfRange { characteristic });
        }
        Ok(Element::build(self, |words| {
            (0..).zip(coefficients).for_each(|(k, &c)| core.set_coefficient(words, k, c));
        }))
    }

    /// The element for which [`Element::as_words`] gives `words`.
    ///
    /// # Errors
    ///
    /// If they are not those of an element.
    fn element_from_words(&self, words: &[u64]) -> Result<Element<'_, Self>, Error> {
        Error::check_length(self.word_len(), words.len())?;
        if !self.core().are_canonical(words) {
            return Err(out_of_range(self.core()));
        }
        Ok(Element::from_canonical(self, words))
    }

    /// The element that these bytes encode. There may be any number of them.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if their value is too large.
    fn element_from_bytes(
        &self,
        bytes: &[u8],
        order: ByteOrder,
    ) -> Result<Element<'_, Self>, Error> {
        let mut element = self.zero();
        let in_range = self.core().read_bytes(element.words_mut(), bytes, order);
        if in_range { Ok(element) } else { Err(out_of_range(self.core())) }
    }

    /// Reads an integer, grouped hex, a polynomial in `x` or any other expression that a
    /// [`Calculator`](crate::Calculator) takes. Reading text is not constant time.
    ///
    /// # Errors
    ///
    /// If the text is malformed, ambiguous, past a limit, or has no value here.
    #[cfg(feature = "alloc")]
    fn parse(&self, text: &str) -> Result<Element<'_, Self>, crate::ParseError> {
        crate::Calculator::new(self).value(text)
    }

    /// A uniformly random element.
    fn random<G: Rng + ?Sized>(&self, rng: &mut G) -> Element<'_, Self> {
        Element::build(self, |words| self.core().set_random(words, rng))
    }

    /// The degree of the modulus.
    fn degree(&self) -> u32 {
        self.core().degree()
    }

    /// p, the number of values that a coefficient has.
    #[cfg(feature = "alloc")]
    fn characteristic(&self) -> num_bigint::BigUint {
        crate::integers::to_big(self.core().characteristic_words())
    }

    /// p, if it is below 2^64.
    fn small_characteristic(&self) -> Option<u64> {
        if let &[p] = self.core().characteristic_words() { Some(p) } else { None }
    }

    /// The number of bytes in an encoded element.
    fn byte_len(&self) -> usize {
        self.core().bits().div_ceil(8) as usize
    }

    /// The number of 64-bit words in a packed element.
    fn word_len(&self) -> usize {
        self.core().words()
    }

    /// The back end in use: the fastest that this CPU has, unless another was chosen.
    fn backend(&self) -> Backend {
        self.core().backend()
    }

    /// Roughly the CPU cycles in a product, for deciding whether work is worth sharing or watching.
    fn product_cycles(&self) -> u64 {
        self.core().costs().mul.into()
    }
}

/// A ring whose characteristic is below 2^64, so that [`Element::coefficients`] gives words.
pub trait SmallCharacteristic: Ring {}

/// The private side of [`Ring`]. A bound can reach it, but it is not public interface.
pub trait Sealed: Sync + Sized {
    #[doc(hidden)]
    type Core: Arithmetic;

    #[doc(hidden)]
    fn core(&self) -> &Self::Core;

    /// See [`Element::apply`].
    #[doc(hidden)]
    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error>
    where
        Self: Ring;

    /// [`Field::to_any`](crate::Field::to_any), if this is a field.
    #[cfg(feature = "structure")]
    #[doc(hidden)]
    fn any_field(&self) -> Option<crate::AnyField>;
}

/// The most used methods of [`Ring`] as inherent ones, so that users need import no trait.
macro_rules! element_constructors {
    () => {
        crate::ring::element_constructors! {
            zero() -> crate::Element<'_, Self>;
            one() -> crate::Element<'_, Self>;
            x() -> crate::Element<'_, Self>;
            element(integer: u128) -> Result<crate::Element<'_, Self>, crate::Error>;
            element_from_coefficients(coefficients: &[u64]) -> Result<crate::Element<'_, Self>, crate::Error>;
            element_from_bytes(bytes: &[u8], order: crate::ByteOrder) -> Result<crate::Element<'_, Self>, crate::Error>;
            element_from_words(words: &[u64]) -> Result<crate::Element<'_, Self>, crate::Error>;
            random<G>(rng: &mut G) -> crate::Element<'_, Self>;
            #[cfg(feature = "alloc")]
            parse(text: &str) -> Result<crate::Element<'_, Self>, crate::ParseError>;
            byte_len() -> usize;
            word_len() -> usize;
        }
    };
    ($($(#[$cfg:meta])? $name:ident $(<$G:ident>)? ($($argument:ident: $Type:ty),*) -> $Output:ty;)+) => {$(
        $(#[$cfg])?
        #[doc = concat!("As [`Ring::", stringify!($name), "`].")]
        #[inline]
        pub fn $name $(<$G: rand_core::Rng + ?Sized>)? (&self, $($argument: $Type),*) -> $Output {
            Ring::$name(self, $($argument),*)
        }
    )+};
}
pub(crate) use element_constructors;
