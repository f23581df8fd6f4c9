//! Binary rings: any modulus, reducible or not.

use core::fmt;

use super::quotient::Quotient;
use super::{BinaryField, text};
use crate::progress::UNMONITORED;
use crate::ring::{Ring, Sealed, element_constructors};
use crate::storage::{Fixed, Heap, Storage};
use crate::{Element, Error, Map, Monitor};

/// GF(2)\[x\]/(f) for any modulus f, such as that of a CRC.
///
/// It multiplies and powers as a field does, and inverts what is invertible.
///
/// ```
/// # use carryless_field::*;
/// let ring = BinaryRing::with_modulus(&"x^5 + 1".parse()?)?;
/// assert_eq!(ring.element(7)?.invert()?, ring.element(0x16)?);
/// assert_eq!(ring.element(3)?.invert(), Err(Error::NotInvertible));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct BinaryRing<S: Storage = Heap> {
    pub(super) quotient: Quotient<S>,
}

/// The methods that describe a binary field or ring.
macro_rules! modulus_accessors {
    () => {
        /// m, the degree of the modulus.
        pub const fn degree(&self) -> u32 {
            self.quotient.shape().degree()
        }

        /// The modulus.
        #[cfg(feature = "alloc")]
        pub fn modulus(&self) -> crate::BinaryPolynomial {
            crate::BinaryPolynomial::from_modulus(
                &self.quotient.modulus_words().collect::<alloc::vec::Vec<_>>(),
            )
        }

        /// The method by which products are reduced.
        pub fn reduction(&self) -> crate::Reduction {
            self.quotient.reduction()
        }

        /// The back end in use: the fastest that this CPU has, unless another was chosen.
        pub fn backend(&self) -> crate::Backend {
            Ring::backend(self)
        }

        /// The same arithmetic on another back end.
        #[must_use]
        pub fn with_backend(mut self, backend: crate::Backend) -> Self {
            self.quotient.forced_backend = Some(backend);
            self
        }
    };
}
pub(super) use modulus_accessors;

#[cfg(feature = "alloc")]
impl BinaryRing {
    /// The ring with this modulus.
    ///
    /// # Errors
    ///
    /// If the degree is 0 or above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn with_modulus(modulus: &crate::BinaryPolynomial) -> Result<Self, Error> {
        Self::with_words(modulus.as_words())
    }

    pub(crate) fn with_words(modulus: &[u64]) -> Result<Self, Error> {
        Ok(Self { quotient: Quotient::on_heap(modulus)? })
    }
}

impl<const WORDS: usize> Copy for BinaryRing<Fixed<WORDS>> {}

impl<const WORDS: usize> BinaryRing<Fixed<WORDS>> {
    /// The ring whose modulus has bit i of word j as its coefficient of x^(64j + i), x^m included.
    ///
    /// With [`BinaryRing::into_field`], this makes a field at run time with no allocator.
    ///
    /// # Errors
    ///
    /// If the degree is 0, or above `64 * WORDS` or [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub const fn from_words(modulus: &[u64]) -> Result<Self, Error> {
        match Quotient::on_stack(modulus) {
            Ok(quotient) => Ok(Self { quotient }),
            Err(error) => Err(error),
        }
    }
}

impl<S: Storage> BinaryRing<S> {
    modulus_accessors!();
    element_constructors!();

    /// Tests the modulus, and gives the field if it is irreducible.
    ///
    /// # Errors
    ///
    /// [`Error::Reducible`], with a factor of the lowest degree.
    pub fn into_field(self) -> Result<BinaryField<S>, Error> {
        self.into_field_monitored(UNMONITORED)
    }

    /// As [`BinaryRing::into_field`], which takes many seconds for the largest dense moduli.
    ///
    /// # Errors
    ///
    /// Also [`Error::Interrupted`], if the monitor breaks.
    pub fn into_field_monitored(self, monitor: Monitor) -> Result<BinaryField<S>, Error> {
        match self.smallest_factor(monitor)? {
            Some(factor) => Err(Error::Reducible(factor)),
            None => BinaryField::assume_irreducible(self),
        }
    }
}

impl<S: Storage> Sealed for BinaryRing<S> {
    type Core = Quotient<S>;

    #[inline(always)]
    fn core(&self) -> &Quotient<S> {
        &self.quotient
    }

    #[cfg(feature = "structure")]
    fn any_field(&self) -> Option<crate::AnyField> {
        None
    }

    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        match map {
            Map::Inverse => a.invert(),
            Map::Frobenius(count @ 0..=0x10_0000) => Ok(a.square_times(count as u32)),
            Map::Frobenius(_) => Err(Error::FrobeniusCount),
            _ => Err(Error::NotAField),
        }
    }
}

impl<S: Storage> Ring for BinaryRing<S> {}

impl<S: Storage> crate::SmallCharacteristic for BinaryRing<S> {}

/// As `GF(2)[x]/(x^5 + 1)`.
impl<S: Storage> fmt::Display for BinaryRing<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modulus = fmt::from_fn(|f| text::write_polynomial(f, self.quotient.modulus_words()));
        write!(f, "GF(2)[x]/({modulus})")
    }
}

crate::debug_as_display!([S: Storage] BinaryRing<S>);

/// Rings are equal if their moduli are, whatever their back ends.
impl<S: Storage> PartialEq for BinaryRing<S> {
    fn eq(&self, other: &Self) -> bool {
        self.quotient == other.quotient
    }
}

impl<S: Storage> Eq for BinaryRing<S> {}
