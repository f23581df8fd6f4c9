//! A modulus in any characteristic, and the search for one.

use alloc::vec::Vec;
use core::fmt;

use num_bigint::BigUint;
use rand_core::Rng;

use crate::{
    BinaryPolynomial, Error, IrreducibleSearch, OddPolynomial, ParseError, PrimePolynomial,
};

/// A public polynomial over GF(p) for any prime p, from which an [`AnyField`](crate::AnyField) is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Modulus {
    /// Over GF(2).
    Binary(BinaryPolynomial),
    /// Over GF(p), for an odd p below 2^64.
    Odd(OddPolynomial),
    /// Over GF(p), for a larger p.
    Prime(PrimePolynomial),
}

impl Modulus {
    /// The polynomial with these coefficients, from the constant term up.
    ///
    /// # Errors
    ///
    /// If p is not prime, or a coefficient is not below it.
    pub fn from_coefficients(p: &BigUint, coefficients: &[BigUint]) -> Result<Self, Error> {
        let Ok(p) = u64::try_from(p) else {
            return PrimePolynomial::from_coefficients(p, coefficients).map(Self::Prime);
        };
        // No prime is as large as the largest word.
        let coefficients: Vec<_> =
            coefficients.iter().map(|c| c.try_into().unwrap_or(u64::MAX)).collect();
        if p != 2 {
            return OddPolynomial::from_coefficients(p, &coefficients).map(Self::Odd);
        }
        if coefficients.iter().any(|&bit| bit > 1) {
            return Err(Error::CoefficientOutOfRange { characteristic: 2 });
        }
        let word = |bits: &[u64]| bits.iter().rev().fold(0, |word, bit| word << 1 | bit);
        let words: Vec<_> = coefficients.chunks(64).map(word).collect();
        BinaryPolynomial::from_words(&words).map(Self::Binary)
    }

    /// Reads any notation of a polynomial over GF(p). If the degree is given, hex over GF(2) may leave
    /// out its top bit, and with the feature `structure` the word `conway` stands for the Conway polynomial.
    ///
    /// # Errors
    ///
    /// If the text is malformed or ambiguous, or has another degree than the one given.
    pub fn parse(p: &BigUint, text: &str, degree: Option<u32>) -> Result<Self, ParseError> {
        #[cfg(feature = "structure")]
        if text.trim().eq_ignore_ascii_case("conway") {
            let unknown =
                || ParseError::new("`conway` needs the order of the field, such as 2^8".into());
            return Ok(Self::conway(p, degree.ok_or_else(unknown)?)?);
        }
        let modulus = match (u64::try_from(p), degree) {
            (Ok(2), None) => Self::Binary(text.parse()?),
            (Ok(2), Some(m)) => Self::Binary(BinaryPolynomial::parse_with_degree(text, m)?),
            (Ok(p), _) => Self::Odd(OddPolynomial::parse(p, text)?),
            (Err(_), _) => Self::Prime(PrimePolynomial::parse(p, text)?),
        };
        match (degree, modulus.degree().unwrap_or(0)) {
            (Some(expected), found) if found != expected => {
                Err(Error::WrongDegree { expected, found }.into())
            }
            _ => Ok(modulus),
        }
    }

    /// p.
    pub fn characteristic(&self) -> BigUint {
        match self {
            Self::Binary(_) => 2u8.into(),
            Self::Odd(polynomial) => polynomial.characteristic().into(),
            Self::Prime(polynomial) => polynomial.characteristic(),
        }
    }

    /// The degree, or `None` for the polynomial 0.
    pub fn degree(&self) -> Option<u32> {
        match self {
            Self::Binary(polynomial) => polynomial.degree(),
            Self::Odd(polynomial) => polynomial.degree(),
            Self::Prime(polynomial) => polynomial.degree(),
        }
    }

    /// The coefficients, from the constant term up to the last that is not zero.
    pub fn coefficients(&self) -> Vec<BigUint> {
        match self {
            Self::Binary(polynomial) => {
                let length = polynomial.degree().map_or(0, |degree| degree as usize + 1);
                (0..length)
                    .map(|k| (polynomial.as_words()[k / 64] >> (k % 64) & 1).into())
                    .collect()
            }
            Self::Odd(polynomial) => polynomial.coefficients().iter().map(|&c| c.into()).collect(),
            Self::Prime(polynomial) => polynomial.coefficients(),
        }
    }
}

impl<'a> IrreducibleSearch<'a, Modulus> {
    /// A search over GF(`characteristic`), which is any prime, at this degree.
    pub fn any(characteristic: &'a BigUint, degree: u32) -> Self {
        let small = u64::try_from(characteristic).ok();
        let mut search = Self::start(small.unwrap_or(0), degree);
        search.large_prime = small.is_none().then_some(characteristic);
        search
    }

    /// The default modulus, at any degree: see [`lowest_weight`](IrreducibleSearch::lowest_weight) and
    /// [`sparse`](IrreducibleSearch::sparse). It comes from a table where there is one.
    ///
    /// # Errors
    ///
    /// If p is not prime, if the degree is out of range, or if the monitor breaks.
    pub fn default_modulus(self) -> Result<Modulus, Error> {
        if let Some(p) = self.large_prime {
            return self.sparse_over_large_prime(p).map(Into::into);
        }
        match (self.characteristic, self.degree) {
            (2, m @ ..=crate::MAX_DEFAULT_DEGREE) => {
                BinaryPolynomial::default_modulus(m).map(Into::into)
            }
            (2, _) => self.cast::<BinaryPolynomial>().lowest_weight().map(Into::into),
            _ => self.cast::<OddPolynomial>().sparse().map(Into::into),
        }
    }

    /// Draws a monic irreducible polynomial at random. The result depends on `rng` alone.
    ///
    /// # Errors
    ///
    /// As for [`IrreducibleSearch::default_modulus`].
    pub fn random<G: Rng + ?Sized>(self, mut rng: &mut G) -> Result<Modulus, Error> {
        if let Some(p) = self.large_prime {
            return self.random_over_large_prime(p, &mut rng).map(Into::into);
        }
        match self.characteristic {
            2 => self.cast::<BinaryPolynomial>().random(rng).map(Into::into),
            _ => self.cast::<OddPolynomial>().random(rng).map(Into::into),
        }
    }
}

impl From<BinaryPolynomial> for Modulus {
    fn from(polynomial: BinaryPolynomial) -> Self {
        Self::Binary(polynomial)
    }
}

impl From<OddPolynomial> for Modulus {
    fn from(polynomial: OddPolynomial) -> Self {
        Self::Odd(polynomial)
    }
}

impl From<PrimePolynomial> for Modulus {
    fn from(polynomial: PrimePolynomial) -> Self {
        Self::Prime(polynomial)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Binary(polynomial) => polynomial.fmt(f),
            Self::Odd(polynomial) => polynomial.fmt(f),
            Self::Prime(polynomial) => polynomial.fmt(f),
        }
    }
}
