//! What is known of the factor that makes a modulus reducible.

use core::fmt;

/// An irreducible factor of the lowest degree that a polynomial has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Factor {
    characteristic: u64,
    degree: u32,
    /// The integer form, or zero if it is not known.
    words: [u64; 2],
}

impl Factor {
    /// The degree of the factor.
    pub fn degree(&self) -> u32 {
        self.degree
    }

    /// The monic factor, as the integer whose base-p digit i is the coefficient of x^i. It is known
    /// if that fits, and no other factor has the same degree; over GF(2), also if the degree is 1.
    pub fn coefficients(&self) -> Option<u128> {
        Some(u128::from(self.words[1]) << 64 | u128::from(self.words[0])).filter(|&form| form != 0)
    }

    pub(crate) fn new(characteristic: u64, degree: u32, coefficients: Option<u128>) -> Self {
        let form = coefficients.unwrap_or(0);
        Self { characteristic, degree, words: [form as u64, (form >> 64) as u64] }
    }

    /// Over GF(2), x divides a polynomial with no constant term, and x + 1 one with an even number of terms. This gives
    /// that factor of the polynomial with these words, unless it is the polynomial itself.
    pub(crate) fn linear(mut words: impl Iterator<Item = u64>) -> Option<Self> {
        let first = words.next()?;
        let (sum, higher) = words.fold((first, 0), |(sum, any), word| (sum ^ word, any | word));
        let form = match first & 1 {
            _ if first < 4 && higher == 0 => return None,
            0 => 0b10,
            _ if sum.count_ones().is_multiple_of(2) => 0b11,
            _ => return None,
        };
        Some(Self::new(2, 1, Some(form)))
    }
}

/// The integer with these digits in base `p`, from the lowest, if it fits.
pub(crate) fn integer_form(p: u64, digits: impl DoubleEndedIterator<Item = u64>) -> Option<u128> {
    digits
        .rev()
        .try_fold(0u128, |form, digit| form.checked_mul(p.into())?.checked_add(digit.into()))
}

/// As `the factor x^2 + x + 1` or `a factor of degree 222`.
impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(form) = self.coefficients() else {
            return write!(f, "a factor of degree {}", self.degree);
        };
        let p = u128::from(self.characteristic);
        let terms = (0..=self.degree).rev().map(|k| ((form / p.pow(k) % p) as u64, k));
        f.write_str("the factor ")?;
        crate::terms::write_centred_terms(f, self.characteristic, terms)
    }
}
