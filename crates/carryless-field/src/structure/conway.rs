//! Conway polynomials. The values are those of Frank Lübeck's tables, as galois 0.4.13 carries them.
//!
//! Write one of degree m as Σ (−1)^(m−k)·a_k·x^k. Then a_m is 1, and a_0 is the least primitive root of p. The record
//! for p in `conway.bin` starts with the sum of 2^m over the degrees m ≥ 2 that it has. For each of those in turn, it
//! then has the integer whose digits in base p are a_1 to a_(m−1).

use alloc::vec;

use super::{Effort, least_primitive_element, table};
use crate::progress::UNMONITORED;
use crate::{AnyField, BigUint, Error, Modulus};

static TABLE: &[u8] = include_bytes!("conway.bin");

impl Modulus {
    /// The Conway polynomial of this degree over GF(p), which galois, Sage, GAP and Magma take as their modulus.
    ///
    /// It is primitive, and the norm of its root to any subfield is a root of that subfield's Conway polynomial.
    ///
    /// ```
    /// # use carryless_field::*;
    /// assert_eq!(Modulus::conway(&2u8.into(), 8)?.to_string(), "x^8 + x^4 + x^3 + x^2 + 1");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If p is not prime, and [`Error::NoConwayPolynomial`] if the table lacks it. Degree 1 needs no table, but needs
    /// the factors of p − 1.
    pub fn conway(p: &BigUint, degree: u32) -> Result<Self, Error> {
        let prime_field = AnyField::new_monitored(p, 1, UNMONITORED)?;
        let mut rest = match degree {
            0 => return Err(Error::ConstantModulus),
            1 => BigUint::ZERO,
            _ => middle_digits(p, degree).ok_or(Error::NoConwayPolynomial { degree })?,
        };
        let mut coefficients =
            vec![least_primitive_element(&prime_field, Effort::USUAL)?.to_integer()];
        for _ in 1..degree {
            coefficients.push(&rest % p);
            rest /= p;
        }
        coefficients.iter_mut().rev().step_by(2).for_each(|a| *a = (p - &*a) % p);
        coefficients.push(1u8.into());
        Self::from_coefficients(p, &coefficients)
    }
}

fn middle_digits(p: &BigUint, degree: u32) -> Option<BigUint> {
    let mut record = table::find(TABLE, p.try_into().ok()?)?;
    let degrees = record.next().filter(|degrees| degrees.bit(degree.into()))?;
    record.nth((0..degree).filter(|&lower| degrees.bit(lower.into())).count())
}
