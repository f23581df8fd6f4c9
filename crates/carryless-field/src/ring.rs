//! What every field and ring supplies to the algorithms that they share.

use core::fmt;

use carryless_kernels::binary::Step;
use carryless_kernels::{Backend, Costs};
use rand_core::Rng;

use crate::exponent::{Digits, Expansion, ExpansionSize};
use crate::storage::Storage;
use crate::{ByteOrder, Element};

/// A field or ring of this crate, for code that is generic over them. It cannot be implemented
/// elsewhere.
pub trait Ring: Sealed + PartialEq + fmt::Display {
    /// The element 0.
    fn zero(&self) -> Element<'_, Self> {
        Element::zero(self)
    }

    /// The element 1.
    fn one(&self) -> Element<'_, Self> {
        Element::one(self)
    }

    /// The element x.
    fn x(&self) -> Element<'_, Self> {
        Element::monomial(self, 1)
    }

    /// The element with these coefficients, from the constant term up. There may be fewer than m.
    ///
    /// # Errors
    ///
    /// If there are more than m, or if one is not below the characteristic.
    fn element_from_coefficients(
        &self,
        coefficients: &[u64],
    ) -> Result<Element<'_, Self>, crate::Error> {
        Element::from_coefficients(self, coefficients)
    }

    /// The element for which [`Element::as_words`] gives `words`.
    ///
    /// # Errors
    ///
    /// If they are not those of an element.
    fn element_from_words(&self, words: &[u64]) -> Result<Element<'_, Self>, crate::Error> {
        Element::from_words(self, words)
    }

    /// A uniformly random element.
    fn random<G: Rng + ?Sized>(&self, rng: &mut G) -> Element<'_, Self> {
        Element::random(self, rng)
    }

    /// The degree of the modulus.
    fn degree(&self) -> u32 {
        self.core().degree()
    }

    /// p, the number of values that a coefficient has.
    fn characteristic(&self) -> u64 {
        self.core().characteristic()
    }
}

/// The private side of [`Ring`]. A bound can reach it, but it is not public interface.
pub trait Sealed: Sync + Sized {
    #[doc(hidden)]
    type Core: Arithmetic;

    #[doc(hidden)]
    fn core(&self) -> &Self::Core;

    /// `a` to the power p^`count`, for an expression.
    #[cfg(feature = "alloc")]
    fn frobenius<'r>(a: &crate::Element<'r, Self>, count: u32) -> crate::Element<'r, Self>
    where
        Self: Ring,
    {
        a.square_times(count)
    }

    /// Applies the named function of an expression, if this kind of ring has it.
    #[cfg(feature = "alloc")]
    fn call<'r>(
        _name: &str,
        _argument: &crate::Element<'r, Self>,
    ) -> Option<Result<crate::Element<'r, Self>, crate::Error>>
    where
        Self: Ring,
    {
        None
    }
}

/// All that powers need: products of elements that are each packed into [`Products::words`] words.
///
/// An argument named in the plural holds any number of elements. All of it is constant time.
#[doc(hidden)]
pub trait Products: Sync + Sized {
    type Storage: Storage;

    fn words(&self) -> usize;
    fn backend(&self) -> Backend;
    fn costs(&self) -> Costs;
    fn set_one(&self, values: &mut [u64]);

    /// Lends the scratch memory that products need.
    fn with_context<R>(&self, f: impl FnOnce(&mut Context<Self>) -> R) -> R;
    /// See [`Context::square_mul`]. With no factors it only squares.
    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]);

    /// Takes the `step` and then multiplies, for each of `factors`, which are each as long as `values`.
    fn chain(&self, values: &mut [u64], step: Step, factors: &[u64], scratch: &mut [u64]) {
        let Step::Squarings(count) = step else { unreachable!("this ring offers no roots") };
        for factors in factors.chunks_exact(values.len()) {
            self.square_mul(values, count, factors, scratch);
        }
    }

    /// How many of [`Step::Roots`] lead back to the start, if they cost less than `bits` squarings.
    fn roots_for(&self, _bits: usize) -> Option<u32> {
        None
    }

    /// Lends an exponent that gives the same powers as this one and may be shorter.
    fn with_expansion<R>(&self, exponent: Digits, f: impl FnOnce(Expansion) -> R) -> R {
        f(Expansion::in_one_place(exponent.words, exponent.bits))
    }

    /// The size of the expansion of an exponent of this many bits.
    fn expansion_size(&self, bits: usize) -> ExpansionSize {
        ExpansionSize::of_one_place(bits)
    }

    /// Raises each of `values` to the base of expansions. A ring whose expansions all have one place
    /// needs no such step.
    fn giant_step(&self, _values: &mut [u64], _scratch: &mut [u64]) {}

    /// Lends a function that takes `count` giant steps in the time of one.
    fn with_giant_steps(&self, _count: u32, f: impl FnOnce(&dyn Fn(&mut [u64], &mut [u64]))) {
        f(&|_, _| ());
    }
}

/// The rest of the arithmetic on canonical elements, by the same rules.
#[doc(hidden)]
pub trait Arithmetic: Products + PartialEq {
    fn characteristic(&self) -> u64;
    fn degree(&self) -> u32;
    /// The number of bits in the integer form of the largest element.
    fn bits(&self) -> u32;
    fn is_field(&self) -> bool;

    /// [`Products::square_mul`] with no context, on the whole storage of one element, spare words included.
    fn square_mul_one(&self, value: &mut [u64], squarings: u32, factor: &[u64]);

    fn add(&self, values: &mut [u64], addends: &[u64]);
    fn sub(&self, values: &mut [u64], subtrahends: &[u64]);
    fn negate(&self, values: &mut [u64]);
    /// Reveals only whether there is an inverse. If there is none, `value` is left arbitrary.
    fn invert(&self, value: &mut [u64]) -> bool;

    /// Sets `value` to x^k, for k below the degree or equal to 1.
    fn set_monomial(&self, value: &mut [u64], k: u32);
    fn set_random<G: Rng + ?Sized>(&self, value: &mut [u64], rng: &mut G);
    /// Reveals only whether all of `values` are canonical.
    fn are_canonical(&self, values: &[u64]) -> bool;
    /// Sets `value` from its integer form, and reveals only whether that is in range.
    fn read_bytes(&self, value: &mut [u64], bytes: &[u8], order: ByteOrder) -> bool;
    /// Fills `bytes`, which are just enough, with the integer form of `value`.
    fn write_bytes(&self, value: &[u64], bytes: &mut [u8], order: ByteOrder);

    /// The coefficient of x^k.
    fn coefficient(&self, value: &[u64], k: u32) -> u64;
    /// Sets the coefficient of x^k, which was zero.
    fn set_coefficient(&self, value: &mut [u64], k: u32, coefficient: u64);
    /// Writes `value` in the notation that suits this ring. Not constant time.
    fn display(&self, value: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// A ring together with scratch memory, so that loops never allocate.
#[doc(hidden)]
pub struct Context<'a, A> {
    pub ring: &'a A,
    pub scratch: &'a mut [u64],
}

#[doc(hidden)]
impl<A: Products> Context<'_, A> {
    /// Replaces each a by a^(2^`squarings`) times its factor. One factor may serve all `values`.
    #[inline(always)]
    pub fn square_mul(&mut self, values: &mut [u64], squarings: u32, factors: &[u64]) {
        self.ring.square_mul(values, squarings, factors, self.scratch);
    }

    #[inline(always)]
    pub fn mul(&mut self, values: &mut [u64], factors: &[u64]) {
        self.square_mul(values, 0, factors);
    }

    #[inline(always)]
    pub fn square_times(&mut self, values: &mut [u64], squarings: u32) {
        if squarings > 0 {
            self.ring.square_mul(values, squarings, &[], self.scratch);
        }
    }
}

/// The methods that make elements, as inherent methods, so that users need import no trait.
macro_rules! element_constructors {
    () => {
        /// The element 0.
        pub fn zero(&self) -> crate::Element<'_, Self> {
            crate::Element::zero(self)
        }

        /// The element 1.
        pub fn one(&self) -> crate::Element<'_, Self> {
            crate::Element::one(self)
        }

        /// The element x. It need not generate the multiplicative group.
        pub fn x(&self) -> crate::Element<'_, Self> {
            crate::Element::monomial(self, 1)
        }

        /// The element whose coefficients are the base-p digits of `integer`: for a binary modulus,
        /// bit i is the coefficient of x^i.
        ///
        /// # Errors
        ///
        /// [`Error::OutOfRange`](crate::Error::OutOfRange) if there are too many digits.
        pub fn element(&self, integer: u128) -> Result<crate::Element<'_, Self>, crate::Error> {
            self.element_from_bytes(&integer.to_le_bytes(), crate::ByteOrder::LittleEndian)
        }

        /// The element with these coefficients, from the constant term up. There may be fewer than m.
        ///
        /// # Errors
        ///
        /// If there are more than m, or if one is not below the characteristic.
        pub fn element_from_coefficients(
            &self,
            coefficients: &[u64],
        ) -> Result<crate::Element<'_, Self>, crate::Error> {
            crate::Element::from_coefficients(self, coefficients)
        }

        /// The element that these bytes encode. There may be any number of them.
        ///
        /// # Errors
        ///
        /// [`Error::OutOfRange`](crate::Error::OutOfRange) if their value is too large.
        pub fn element_from_bytes(
            &self,
            bytes: &[u8],
            order: crate::ByteOrder,
        ) -> Result<crate::Element<'_, Self>, crate::Error> {
            crate::Element::from_bytes(self, bytes, order)
        }

        /// The element for which [`Element::as_words`](crate::Element::as_words) gives `words`.
        ///
        /// # Errors
        ///
        /// If there are not [`Self::word_len`] words, or if their value is too large.
        pub fn element_from_words(
            &self,
            words: &[u64],
        ) -> Result<crate::Element<'_, Self>, crate::Error> {
            crate::Element::from_words(self, words)
        }

        /// A uniformly random element.
        pub fn random<G: rand_core::Rng + ?Sized>(&self, rng: &mut G) -> crate::Element<'_, Self> {
            crate::Element::random(self, rng)
        }

        /// Reads an integer, grouped hex, a polynomial in `x` or any other expression that a
        /// [`Calculator`](crate::Calculator) takes. Reading text is not constant time.
        ///
        /// # Errors
        ///
        /// If the text is malformed, ambiguous, past a limit, or has no value here.
        #[cfg(feature = "alloc")]
        pub fn parse(&self, text: &str) -> Result<crate::Element<'_, Self>, crate::ParseError> {
            crate::Calculator::new(self).value(text)
        }

        /// The number of bytes in an encoded element.
        pub fn byte_len(&self) -> usize {
            crate::element::byte_len(crate::ring::Sealed::core(self))
        }

        /// The number of 64-bit words in a packed element.
        pub fn word_len(&self) -> usize {
            crate::ring::Products::words(crate::ring::Sealed::core(self))
        }
    };
}
pub(crate) use element_constructors;
