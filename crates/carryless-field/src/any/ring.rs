//! A field of any kind, or a ring.

use super::forward::forward_to_variants;
use crate::ring::Sealed;
use crate::{AnyField, BinaryRing, Element, Error, Heap, Map, Modulus, Reduction};

/// Any [`Ring`](crate::Ring) of this crate, for a program that lets its user choose a reducible modulus
/// too.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "rings are few")]
pub enum AnyRing {
    /// A field.
    Field(AnyField),
    /// GF(2)\[x\]/(f), where f may be reducible.
    Binary(BinaryRing),
}

/// Evaluates `$body` with `$ring` as the ring in the variant, whose type differs in each arm.
macro_rules! each_kind {
    ($any:expr, |$ring:ident| $body:expr) => {
        match $any {
            AnyRing::Field($ring) => $body,
            AnyRing::Binary($ring) => $body,
        }
    };
}

forward_to_variants!([] AnyRing, Heap, each_kind);

impl AnyRing {
    /// The field, if this is one.
    pub fn as_field(&self) -> Option<&AnyField> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }

    /// The modulus, which is monic.
    #[allow(clippy::useless_conversion, reason = "only one of the variants needs it")]
    pub fn modulus(&self) -> Modulus {
        each_kind!(self, |ring| ring.modulus().into())
    }

    /// The method by which products are reduced.
    pub fn reduction(&self) -> Reduction {
        each_kind!(self, |ring| ring.reduction())
    }
}

impl Sealed for AnyRing {
    type Core = Self;

    #[inline(always)]
    fn core(&self) -> &Self {
        self
    }

    #[cfg(feature = "structure")]
    fn any_field(&self) -> Option<AnyField> {
        self.as_field().cloned()
    }

    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        each_kind!(a.ring(), |ring| Ok(a.cast(ring).apply(map)?.cast(a.ring())))
    }
}
