//! The integer form of a polynomial, whose digits in base q are the integer forms of its coefficients.

use alloc::vec;
use alloc::vec::Vec;

use num_bigint::BigUint;

use super::engine::{Dense, Engine};
use super::{Polynomial, PolynomialRing, bits};
use crate::{ByteOrder, Error, Field, Ring};

impl<F: Field> Polynomial<F> {
    /// The integer whose digits in base q, the order of the field, are the coefficients. They are public.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let ring = PolynomialRing::new(OddField::new(3, 1)?);
    /// let f = ring.polynomial_from_integer_form(&11u8.into())?;
    /// assert_eq!((f.to_string().as_str(), f.to_integer_form()), ("x^2 - 1", 11u8.into()));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_integer_form(&self) -> BigUint {
        join(self.engine(), &self.dense)
    }
}

impl<F: Field> PolynomialRing<F> {
    /// The reverse of [`Polynomial::to_integer_form`].
    pub fn polynomial_from_integer_form(&self, integer: &BigUint) -> Result<Polynomial<F>, Error> {
        split(self.engine(), integer).map(|dense| self.adopt(dense))
    }
}

/// In characteristic 2 the bits are laid side by side. Otherwise neighbouring digits are joined in pairs, which squares
/// the base, until one is left.
fn join(engine: &Engine, a: &Dense) -> BigUint {
    let (field, len) = (engine.field(), engine.significant_len(a));
    if engine.is_packed() {
        return crate::integers::to_big(&a.words);
    } else if field.small_characteristic() == Some(2) {
        let m = field.degree() as usize;
        let mut words = vec![0; (len * m).div_ceil(64) + 1];
        (0..len).for_each(|k| bits::add_at(&mut words, engine.get(a, k).as_words(), k * m));
        return crate::integers::to_big(&words);
    }
    let (mut digits, mut base): (Vec<_>, _) =
        ((0..len).map(|k| engine.get(a, k).to_integer()).collect(), field.order());
    while digits.len() > 1 {
        let joined = digits.chunks(2).map(|pair| {
            crate::checkpoint();
            pair.get(1).map_or(BigUint::ZERO, |high| high * &base) + &pair[0]
        });
        digits = joined.collect();
        if digits.len() > 1 {
            base = &base * &base;
        }
    }
    digits.pop().unwrap_or_default()
}

/// The reverse of [`join`], by the same steps.
fn split(engine: &Engine, integer: &BigUint) -> Result<Dense, Error> {
    let field = engine.field();
    if field.small_characteristic() == Some(2) {
        let (m, words) = (field.degree() as usize, integer.to_u64_digits());
        let len = engine.check_length(integer.bits().div_ceil(m as u64))?;
        if engine.is_packed() {
            return Ok(Dense { words: words.into(), len });
        }
        let mut a = engine.zeros(len);
        (0..len).for_each(|k| engine.set(&mut a, k, &bits::slice(&words, k * m..(k + 1) * m)));
        return Ok(a);
    }
    let mut bases = vec![field.order()];
    engine.check_length(integer.bits() / bases[0].bits())?;
    while let Some(base) = bases.last().filter(|base| 2 * base.bits() - 1 <= integer.bits()) {
        bases.push(base * base);
    }
    let mut digits = vec![integer.clone()];
    for base in bases.iter().rev() {
        let halves = digits.iter().flat_map(|digit| {
            crate::checkpoint();
            let high = digit / base;
            [digit - &high * base, high]
        });
        digits = halves.collect();
        digits.pop_if(|top| top.bits() == 0);
    }
    let mut a = engine.zeros(engine.check_length(digits.len() as u64)?);
    for (k, digit) in digits.iter().enumerate() {
        let coefficient =
            field.element_from_bytes(&digit.to_bytes_le(), ByteOrder::LittleEndian)?;
        engine.set(&mut a, k, coefficient.as_words());
    }
    Ok(engine.trimmed(a))
}
