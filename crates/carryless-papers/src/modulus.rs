//! A modulus over GF(2).

use alloc::vec::Vec;

use carryless_field::{BinaryPolynomial, Error, MAX_DEGREE};

use crate::error::{Result, require};
use crate::poly::{add, bit, length, shift_left};
use crate::{Poly, Word};

/// A polynomial of degree k over GF(2), reducible or not. Its *elements* are the polynomials of lower
/// degree, each in exactly s = ⌈k/w⌉ words.
#[derive(Clone, Debug)]
pub struct Modulus<W: Word> {
    pub(crate) k: usize,
    pub(crate) s: usize,
    /// All of it, which takes s + 1 words when w divides k.
    pub(crate) words: Poly<W>,
    /// The exponents of its terms below x^k, highest first.
    pub(crate) tail: Vec<usize>,
}

impl<W: Word> Modulus<W> {
    /// The polynomial, in words.
    ///
    /// # Errors
    ///
    /// If it is a constant, or its degree is above [`MAX_DEGREE`].
    pub fn new(polynomial: &BinaryPolynomial) -> Result<Self> {
        let k = polynomial.degree().unwrap_or(0) as usize;
        require(k > 0, "a modulus must have degree 1 or more")?;
        if k > MAX_DEGREE as usize {
            return Err(Error::DegreeTooLarge { degree: k as u64, limit: MAX_DEGREE }.into());
        }
        let words = Poly::from_u64s(polynomial.as_words(), k / W::BITS + 1);
        let tail = polynomial.exponents().skip(1).map(|exponent| exponent as usize).collect();
        Ok(Self { k, s: k.div_ceil(W::BITS), words, tail })
    }

    /// The element that these words of 64 bits hold, from the lowest.
    ///
    /// # Errors
    ///
    /// If its degree is not below that of the modulus.
    pub fn element(&self, words: &[u64]) -> Result<Poly<W>> {
        require(length(words) <= self.k, NOT_AN_ELEMENT)?;
        Ok(Poly::from_u64s(words, self.s))
    }

    #[inline]
    pub(crate) fn check(&self, operands: &[&[W]]) -> Result<()> {
        let fits = |a: &&[W]| {
            a.len() == self.s && a[self.s - 1].bit_length() <= self.k - (self.s - 1) * W::BITS
        };
        require(operands.iter().all(fits), NOT_AN_ELEMENT)
    }

    #[inline]
    pub(crate) fn check_odd(&self) -> Result<()> {
        require(bit(&self.words, 0), "Montgomery's method needs a modulus that x does not divide")
    }

    pub(crate) fn one(&self) -> Poly<W> {
        Poly::resized(&[W::ONE], self.s)
    }

    /// x^(k + `more`), reduced. It depends on the modulus alone, and so is not counted.
    pub(crate) fn power_of_x(&self, more: usize) -> Poly<W> {
        let mut power = self.words.clone();
        crate::poly::cut(&(), &mut power, self.k);
        for _ in 0..more {
            shift_left(&(), &mut power, 1);
            if bit(&power, self.k) {
                add(&(), &mut power, &self.words);
            }
        }
        power.truncated(self.s)
    }
}

const NOT_AN_ELEMENT: &str =
    "an operand must have a lower degree than the modulus, and just enough words";
