//! The names of the methods of reduction.

use core::fmt;

/// The method by which a product is reduced, picked from the modulus and the back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reduction {
    /// For f = x^m − ω in odd characteristic: the product wraps round as it is formed.
    Binomial,
    /// For f = x^m − t with t sparse: the part above x^m is multiplied by t and added back.
    Folding,
    /// For any modulus: the quotient comes from a product with the reciprocal of f.
    Barrett,
    /// Modulo a large prime: a multiple of p clears the low half of the product, which is then dropped.
    Montgomery,
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Binomial => "binomial",
            Self::Folding => "folding",
            Self::Barrett => "barrett",
            Self::Montgomery => "montgomery",
        })
    }
}
