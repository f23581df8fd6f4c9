//! A field of any kind.

use super::forward::forward_to_variants;
use crate::ring::Sealed;
use crate::{
    Backend, BinaryField, Element, Error, Field, Heap, Map, OddField, PrimeField, Reduction,
    Storage,
};
#[cfg(feature = "alloc")]
use crate::{BigUint, ExtensionField, Modulus, Monitor, progress::UNMONITORED};

/// A field whose kind is chosen at run time. It is a [`Field`] itself, so elements, tables, vectors and
/// expressions all work in it, for the price of one predictable branch in each operation.
///
/// ```
/// # use carryless_field::*;
/// for (p, m) in [(2, 233), (65437, 64)] {
///     let field = AnyField::new(p, m)?;
///     let a = field.parse("x^2 + 1")?;
///     assert_eq!(a.pow(&field.order().to_u64_digits()[..])?, a);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "fields are few, and a small device has no heap")]
pub enum AnyField<S: Storage = Heap> {
    /// GF(2^m).
    Binary(BinaryField<S>),
    /// GF(p^m), for an odd prime p below 2^64.
    Odd(OddField<S>),
    /// GF(p), for a larger prime.
    Prime(PrimeField<S>),
    /// GF(p^m) for m above 1, over such a prime.
    #[cfg(feature = "alloc")]
    Extension(ExtensionField<S>),
}

/// Evaluates `$body` with `$field` as the field in the variant, whose type differs in each arm.
macro_rules! each_kind {
    ($any:expr, |$field:ident| $body:expr) => {
        match $any {
            AnyField::Binary($field) => $body,
            AnyField::Odd($field) => $body,
            AnyField::Prime($field) => $body,
            #[cfg(feature = "alloc")]
            AnyField::Extension($field) => $body,
        }
    };
}

forward_to_variants!([S: Storage] AnyField<S>, S, each_kind);

#[cfg(feature = "alloc")]
impl AnyField {
    /// GF(p^m) with its default modulus: see [`BinaryField::new`] and [`OddField::new`].
    ///
    /// # Errors
    ///
    /// If p is not prime, or the degree is out of range or has no default modulus.
    pub fn new(characteristic: u64, degree: u32) -> Result<Self, Error> {
        Self::new_monitored(&characteristic.into(), degree, UNMONITORED)
    }

    /// As [`AnyField::new`], which may have to search for the modulus, for a prime of any size.
    ///
    /// # Errors
    ///
    /// Also [`Error::Interrupted`], if the monitor breaks.
    pub fn new_monitored(p: &BigUint, degree: u32, monitor: Monitor) -> Result<Self, Error> {
        match (u64::try_from(p), degree) {
            (Ok(2), _) => BinaryField::new(degree).map(Self::Binary),
            (Ok(p), _) => OddField::new_monitored(p, degree, monitor).map(Self::Odd),
            (Err(_), 1) => PrimeField::new(p).map(Self::Prime),
            (Err(_), _) => ExtensionField::new_monitored(p, degree, monitor).map(Self::Extension),
        }
    }

    /// The field with this modulus, which is tested.
    ///
    /// # Errors
    ///
    /// If the modulus is reducible or constant.
    pub fn with_modulus(modulus: &Modulus) -> Result<Self, Error> {
        Self::with_modulus_monitored(modulus, UNMONITORED)
    }

    /// As [`AnyField::with_modulus`], which takes many seconds for the largest moduli.
    ///
    /// # Errors
    ///
    /// Also [`Error::Interrupted`], if the monitor breaks.
    pub fn with_modulus_monitored(modulus: &Modulus, monitor: Monitor) -> Result<Self, Error> {
        match modulus {
            Modulus::Binary(modulus) => crate::BinaryRing::with_modulus(modulus)?
                .into_field_monitored(monitor)
                .map(Self::Binary),
            Modulus::Odd(modulus) => {
                OddField::with_modulus_monitored(modulus, monitor).map(Self::Odd)
            }
            Modulus::Prime(modulus) if modulus.degree() > Some(1) => {
                ExtensionField::with_modulus_monitored(modulus, monitor).map(Self::Extension)
            }
            Modulus::Prime(modulus) => PrimeField::with_modulus(modulus).map(Self::Prime),
        }
    }

    /// The modulus, which is monic.
    pub fn modulus(&self) -> Modulus {
        each_kind!(self, |field| field.modulus().into())
    }
}

impl<S: Storage> AnyField<S> {
    /// The method by which products are reduced.
    pub fn reduction(&self) -> Reduction {
        each_kind!(self, |field| field.reduction())
    }

    /// The same arithmetic on another back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        each_kind!(self, |field| field.with_backend(backend).into())
    }
}

impl<S: Storage> Sealed for AnyField<S> {
    type Core = Self;

    #[inline(always)]
    fn core(&self) -> &Self {
        self
    }

    #[cfg(feature = "structure")]
    fn any_field(&self) -> Option<AnyField> {
        Some(self.to_any())
    }

    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        map.in_field(a)
    }
}

impl<S: Storage> Field for AnyField<S> {
    #[cfg(feature = "alloc")]
    fn to_any(&self) -> AnyField {
        each_kind!(self, |field| field.to_any())
    }

    fn sqrt<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        each_kind!(a.ring(), |field| Ok(Field::sqrt(&a.cast(field))?.cast(a.ring())))
    }

    fn is_square(a: &Element<Self>) -> bool {
        each_kind!(a.ring(), |field| Field::is_square(&a.cast(field)))
    }

    fn trace<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        each_kind!(a.ring(), |field| Field::trace(&a.cast(field)).cast(a.ring()))
    }

    fn norm<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        each_kind!(a.ring(), |field| Field::norm(&a.cast(field)).cast(a.ring()))
    }

    fn frobenius<'r>(a: &Element<'r, Self>, count: i64) -> Element<'r, Self> {
        each_kind!(a.ring(), |field| Field::frobenius(&a.cast(field), count).cast(a.ring()))
    }

    fn half_trace<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        each_kind!(a.ring(), |field| Ok(Field::half_trace(&a.cast(field))?.cast(a.ring())))
    }

    fn solve_quadratic<'r>(c: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        each_kind!(c.ring(), |field| Ok(Field::solve_quadratic(&c.cast(field))?.cast(c.ring())))
    }
}

impl<S: Storage> From<BinaryField<S>> for AnyField<S> {
    fn from(field: BinaryField<S>) -> Self {
        Self::Binary(field)
    }
}

impl<S: Storage> From<OddField<S>> for AnyField<S> {
    fn from(field: OddField<S>) -> Self {
        Self::Odd(field)
    }
}

impl<S: Storage> From<PrimeField<S>> for AnyField<S> {
    fn from(field: PrimeField<S>) -> Self {
        Self::Prime(field)
    }
}

#[cfg(feature = "alloc")]
impl<S: Storage> From<ExtensionField<S>> for AnyField<S> {
    fn from(field: ExtensionField<S>) -> Self {
        Self::Extension(field)
    }
}

/// Fields are equal if their characteristics and moduli are, whatever their back ends.
impl<S: Storage> PartialEq for AnyField<S> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Binary(ours), Self::Binary(theirs)) => ours == theirs,
            (Self::Odd(ours), Self::Odd(theirs)) => ours == theirs,
            (Self::Prime(ours), Self::Prime(theirs)) => ours == theirs,
            #[cfg(feature = "alloc")]
            (Self::Extension(ours), Self::Extension(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

impl<S: Storage> Eq for AnyField<S> {}
