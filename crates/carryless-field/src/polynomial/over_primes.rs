//! Polynomials over GF(p) for an odd p that are given by p and integers, as for a modulus.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::{Polynomial, PolynomialRing};
use crate::progress::UNMONITORED;
use crate::{Error, Factor, OddField, PrimeField, Ring};

/// A [`Polynomial`] over GF(p) for an odd prime p below 2^64, such as a modulus.
///
/// ```
/// # use carryless_field::*;
/// let f = OddPolynomial::parse(7, "f(t) = t³ + 6")?;
/// assert_eq!((f.to_string().as_str(), f.coefficients()), ("x^3 - 1", &[6, 0, 0, 1][..]));
/// assert_eq!(f.smallest_factor()?.unwrap().degree(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A [`PolynomialRing`] can also make one over GF(p^m), which is no modulus.
pub type OddPolynomial = Polynomial<OddField>;

impl OddPolynomial {
    /// The polynomial with these coefficients, from the constant term up.
    ///
    /// # Errors
    ///
    /// If the characteristic is not an odd prime, or if a coefficient is not below it.
    pub fn from_coefficients(characteristic: u64, coefficients: &[u64]) -> Result<Self, Error> {
        let ring = PolynomialRing::new(OddField::prime(characteristic)?);
        ring.polynomial_from_integers(coefficients).map_err(|error| match error {
            Error::OutOfRange { .. } => Error::CoefficientOutOfRange { characteristic },
            other => other,
        })
    }

    /// p.
    pub fn characteristic(&self) -> u64 {
        self.field().characteristic()
    }

    /// The coefficients, from the constant term up to the last that is not zero. Over GF(p^m), each is the words of
    /// [`Element::as_words`](crate::Element::as_words).
    pub fn coefficients(&self) -> &[u64] {
        self.significant_words()
    }

    /// An irreducible factor of the lowest degree, or `None` if this is irreducible. The polynomial is public.
    ///
    /// # Errors
    ///
    /// [`Error::ConstantModulus`] for a constant.
    pub fn smallest_factor(&self) -> Result<Option<Factor>, Error> {
        self.smallest_factor_vartime(UNMONITORED)
    }
}

/// A [`Polynomial`] over GF(p) for an odd prime p of any size.
pub type PrimePolynomial = Polynomial<PrimeField>;

impl PrimePolynomial {
    /// The polynomial with these public coefficients, from the constant term up.
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, or if a coefficient is not below it.
    pub fn from_coefficients(p: &BigUint, coefficients: &[BigUint]) -> Result<Self, Error> {
        let ring = PolynomialRing::new(PrimeField::new(p)?);
        let elements =
            coefficients.iter().map(|c| ring.field().element_from_integer(&c.to_u64_digits()));
        let elements = elements.collect::<Result<Vec<_>, _>>().map_err(|_| Error::NotBelowPrime)?;
        ring.polynomial(elements)
    }

    /// p.
    pub fn characteristic(&self) -> BigUint {
        self.field().characteristic()
    }

    /// The coefficients, from the constant term up to the last that is not zero. They are public.
    pub fn coefficients(&self) -> Vec<BigUint> {
        self.elements().map(|coefficient| coefficient.to_integer()).collect()
    }
}
