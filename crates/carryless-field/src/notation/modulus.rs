//! The notations of a modulus.

use alloc::vec::Vec;
use core::str::FromStr;

use num_bigint::BigUint;

use super::integer::literal;
use super::lexer::{Lexer, Token, normalize, radix_of};
use super::lists::{decimal_list, is_hex, refuse_coefficient_list, ungroup_hex};
use super::terms::{exponent, read_terms, without_label};
use super::{ParseError, quoted, refusal};
use crate::{BinaryPolynomial, Error, MAX_DEGREE, MAX_ODD_DEGREE, OddPolynomial, PrimePolynomial};

/// Reads a polynomial in any one letter, hex or binary with its top bit, or falling exponents.
///
/// A decimal number and a list of 0s and 1s are ambiguous, and are refused.
impl FromStr for BinaryPolynomial {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(read(text)?.0)
    }
}

impl BinaryPolynomial {
    /// As [`str::parse`], for a polynomial of known degree. Hex may then leave out its top bit.
    ///
    /// ```
    /// # use carryless_field::*;
    /// assert_eq!(BinaryPolynomial::parse_with_degree("0x1b", 8)?, "0x11b".parse()?);
    /// # Ok::<(), ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed or ambiguous, or has another degree.
    pub fn parse_with_degree(text: &str, degree: u32) -> Result<Self, ParseError> {
        let (polynomial, is_hex) = read(text)?;
        match polynomial.degree() {
            Some(found) if found == degree => Ok(polynomial),
            found if is_hex && found < Some(degree) => {
                let exponents: Vec<_> = polynomial.exponents().chain([degree]).collect();
                Ok(Self::from_exponents(&exponents)?)
            }
            None | Some(0) => Err(Error::ConstantModulus.into()),
            Some(found) => Err(refusal!(
                "the modulus {} has degree {found}, not {degree}",
                quoted(text.trim())
            )),
        }
    }
}

/// The polynomial, and whether it was written in hex.
fn read(text: &str) -> Result<(BinaryPolynomial, bool), ParseError> {
    let text = normalize(text)?;
    let text = without_label(&text);
    refuse_coefficient_list(text)?;
    if let Some(items) = decimal_list(text) {
        return Ok((from_falling_exponents(text, &items)?, false));
    }
    let ungrouped = ungroup_hex(text)?;
    let text = ungrouped.as_deref().unwrap_or(text);
    let lexer = Lexer::new(text);
    if let (Token::Number(number), Token::End) = (lexer.token, lexer.peek()) {
        let (radix, integer) = (radix_of(number).0, literal(number)?);
        if radix == 10 && integer.bits() > 1 {
            return Err(refusal!(
                "the modulus {} is ambiguous: it could be a degree, or coefficients; write the \
                 polynomial out, or give its coefficients after 0x or 0b (as a decimal number, \
                 this is {})",
                quoted(number),
                quoted(&alloc::format!("{integer:#x}"))
            ));
        }
        return Ok((BinaryPolynomial::from_words(&integer.to_u64_digits())?, radix == 16));
    }
    if text.len() > 1 && is_hex(text) {
        return Err(refusal!("if the modulus {} is hex, put 0x in front", quoted(text)));
    }
    Ok((from_terms(lexer)?, false))
}

fn from_falling_exponents(text: &str, items: &[&str]) -> Result<BinaryPolynomial, ParseError> {
    let exponents =
        items.iter().map(|item| exponent(item, MAX_DEGREE)).collect::<Result<Vec<_>, _>>()?;
    if !exponents.is_sorted_by(|a, b| a > b) {
        return Err(refusal!("the exponents in {} must fall, as in 163,7,6,3,0", quoted(text)));
    }
    Ok(BinaryPolynomial::from_exponents(&exponents)?)
}

fn from_terms(lexer: Lexer) -> Result<BinaryPolynomial, ParseError> {
    let exponents: Vec<_> =
        read_terms(lexer, &2u8.into(), MAX_DEGREE)?.iter().map(|term| term.1).collect();
    Ok(BinaryPolynomial::from_exponents(&exponents)?)
}

impl OddPolynomial {
    /// Reads a polynomial over GF(`characteristic`) in any one letter, such as `x^64 - 2`.
    ///
    /// # Errors
    ///
    /// If the characteristic is not an odd prime, if the text is not a sum of terms, if a
    /// coefficient is too large, or if the degree is above [`MAX_ODD_DEGREE`].
    pub fn parse(characteristic: u64, text: &str) -> Result<Self, ParseError> {
        Self::from_coefficients(characteristic, &[])?;
        let coefficients = odd_coefficients(&characteristic.into(), text)?;
        let words: Vec<_> = coefficients.iter().flat_map(u64::try_from).collect();
        Ok(Self::from_coefficients(characteristic, &words)?)
    }
}

impl PrimePolynomial {
    /// As [`OddPolynomial::parse`], for a prime of any size.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn parse(p: &BigUint, text: &str) -> Result<Self, ParseError> {
        Self::from_coefficients(p, &[])?;
        Ok(Self::from_coefficients(p, &odd_coefficients(p, text)?)?)
    }
}

/// The coefficients of a sum of terms modulo an odd prime, from the constant term up.
fn odd_coefficients(p: &BigUint, text: &str) -> Result<Vec<BigUint>, ParseError> {
    let text = normalize(text)?;
    let text = without_label(&text);
    let lexer = Lexer::new(text);
    let is_number = matches!((lexer.token, lexer.peek()), (Token::Number(_), Token::End));
    if is_number || decimal_list(text).is_some() {
        return Err(refusal!(
            "the modulus {} is ambiguous in odd characteristic: write the polynomial out, as \
                 in x^64 - 2",
            quoted(text)
        ));
    }
    let terms = read_terms(lexer, p, MAX_ODD_DEGREE)?;
    let mut coefficients =
        alloc::vec![BigUint::ZERO; terms.last().map_or(0, |term| term.1 as usize + 1)];
    for (coefficient, exponent) in terms {
        coefficients[exponent as usize] = coefficient;
    }
    Ok(coefficients)
}
