//! The notations of a modulus.

use alloc::vec::Vec;
use core::str::FromStr;

use super::integer::literal;
use super::lexer::{Lexer, Token, normalize, radix_of};
use super::lists::{decimal_list, is_decimal, is_hex, refuse_coefficient_list, ungroup_hex};
use super::{ParseError, quoted, refusal};
use crate::{BinaryPolynomial, Error, MAX_DEGREE};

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

/// Drops a leading `f(x) =` or `f =`.
fn without_label(text: &str) -> &str {
    let Some((label, rest)) = text.split_once('=') else { return text };
    let mut lexer = Lexer::new(label);
    let mut next = || (lexer.token, lexer.advance()).0;
    match [next(), next(), next(), next(), next()] {
        [Token::Name(_), Token::End, ..]
        | [Token::Name(_), Token::Symbol('('), Token::Name(_), Token::Symbol(')'), Token::End] => {
            rest.trim_start()
        }
        _ => text,
    }
}

fn exponent(number: &str) -> Result<u32, ParseError> {
    match u64::try_from(literal(number)?) {
        Ok(exponent) if exponent <= MAX_DEGREE.into() => Ok(exponent as u32),
        Ok(exponent) => Err(Error::DegreeTooLarge(exponent).into()),
        Err(_) => Err(refusal!("degree {} is above the limit of {MAX_DEGREE}", quoted(number))),
    }
}

fn from_falling_exponents(text: &str, items: &[&str]) -> Result<BinaryPolynomial, ParseError> {
    let exponents = items.iter().map(|item| exponent(item)).collect::<Result<Vec<_>, _>>()?;
    if !exponents.is_sorted_by(|a, b| a > b) {
        return Err(refusal!("the exponents in {} must fall, as in 163,7,6,3,0", quoted(text)));
    }
    Ok(BinaryPolynomial::from_exponents(&exponents)?)
}

fn from_terms(mut lexer: Lexer) -> Result<BinaryPolynomial, ParseError> {
    let (mut exponents, mut variable) = (Vec::new(), None);
    loop {
        lexer.eat_signs();
        let (coefficient, exponent) = term(&mut lexer, &mut variable)?;
        match literal(coefficient)?.bits() {
            0 => {}
            1 => exponents.push(exponent),
            _ => {
                return Err(refusal!(
                    "the modulus has the coefficient {}, but in characteristic 2 each is 0 or 1",
                    quoted(coefficient)
                ));
            }
        }
        match lexer.token {
            Token::End => break,
            Token::Symbol('+' | '-') => {}
            _ => return Err(lexer.unexpected("`+`")),
        }
    }
    exponents.sort_unstable();
    if let Some(pair) = exponents.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(refusal!("the modulus has two terms of degree {}", pair[0]));
    }
    Ok(BinaryPolynomial::from_exponents(&exponents)?)
}

/// The coefficient and the exponent of `3`, `x`, `3x^2`, `3*x**2` or `x^{2}`.
fn term<'a>(
    lexer: &mut Lexer<'a>,
    variable: &mut Option<&'a str>,
) -> Result<(&'a str, u32), ParseError> {
    let mut coefficient = "1";
    if let Token::Number(number) = lexer.token {
        coefficient = number;
        lexer.advance();
        if !lexer.eat('*') && !matches!(lexer.token, Token::Name(_)) {
            return Ok((coefficient, 0));
        }
    }
    let Token::Name(name) = lexer.token else { return Err(lexer.unexpected("a term such as x^7")) };
    check_variable(name, variable)?;
    lexer.advance();
    if !lexer.eat('^') {
        return Ok((coefficient, 1));
    }
    let closing = lexer.eat_opening();
    let Token::Number(number) = lexer.token else { return Err(lexer.unexpected("an exponent")) };
    lexer.advance();
    closing.map_or(Ok(()), |closing| lexer.expect(closing))?;
    Ok((coefficient, exponent(number)?))
}

fn check_variable<'a>(name: &'a str, variable: &mut Option<&'a str>) -> Result<(), ParseError> {
    refuse_lost_superscript(name)?;
    if name.chars().count() > 1 || name == "_" {
        return Err(refusal!("the variable of a modulus is one letter, not {}", quoted(name)));
    }
    match variable.replace(name) {
        Some(first) if first != name => {
            Err(refusal!("the modulus has two variables, `{first}` and `{name}`"))
        }
        _ => Ok(()),
    }
}

/// Refuses `x163`, which is what becomes of x¹⁶³ when it is pasted from a PDF.
pub(super) fn refuse_lost_superscript(name: &str) -> Result<(), ParseError> {
    let (letter, digits) = name.split_at(name.ceil_char_boundary(1));
    if is_decimal(digits) {
        let power = alloc::format!("{letter}^{digits}");
        return Err(refusal!(
            "{} looks like a power that lost its superscript: write {}",
            quoted(name),
            quoted(&power)
        ));
    }
    Ok(())
}
