//! Polynomials over a prime field of any size, as they are used for moduli.

use alloc::vec::Vec;
use core::fmt;

use num_bigint::BigUint;

use crate::{Error, MAX_ODD_DEGREE};

/// A public polynomial over GF(p) for an odd prime p of any size, such as the modulus of a
/// [`PrimeField`](crate::PrimeField).
///
/// It displays each coefficient as the residue that is nearest to zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PrimePolynomial {
    pub(super) characteristic: BigUint,
    /// The last is not zero.
    pub(super) coefficients: Vec<BigUint>,
}

impl PrimePolynomial {
    /// The polynomial with these coefficients, from the constant term up.
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, if a coefficient is not below it, or if the degree is above
    /// [`MAX_ODD_DEGREE`].
    pub fn from_coefficients(p: &BigUint, coefficients: &[BigUint]) -> Result<Self, Error> {
        let length = coefficients.iter().rposition(|c| c.bits() > 0).map_or(0, |last| last + 1);
        Error::check_degree(length.max(2) as u64 - 1, MAX_ODD_DEGREE)?;
        super::check_prime(p)?;
        if coefficients.iter().any(|c| c >= p) {
            return Err(Error::NotBelowPrime);
        }
        Ok(Self { characteristic: p.clone(), coefficients: coefficients[..length].into() })
    }

    /// p.
    pub fn characteristic(&self) -> &BigUint {
        &self.characteristic
    }

    /// The coefficients, from the constant term up to the last that is not zero.
    pub fn coefficients(&self) -> &[BigUint] {
        &self.coefficients
    }

    /// The degree, or `None` for the polynomial 0.
    pub fn degree(&self) -> Option<u32> {
        (self.coefficients.len() as u32).checked_sub(1)
    }
}

impl fmt::Display for PrimePolynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.coefficients.iter().enumerate().map(|(k, c)| (c.clone(), k as u32));
        crate::terms::write_centred_terms(f, self.characteristic.clone(), terms.rev())
    }
}
