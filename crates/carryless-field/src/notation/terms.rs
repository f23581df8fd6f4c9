//! A modulus that is written as a sum of terms.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::integer::literal;
use super::lexer::{Lexer, Token};
use super::lists::is_decimal;
use super::{ParseError, quoted, refusal};
use crate::Error;

/// Drops a leading `f(x) =` or `f =`.
pub(super) fn without_label(text: &str) -> &str {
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

pub(super) fn exponent(number: &str, limit: u32) -> Result<u32, ParseError> {
    match u64::try_from(literal(number)?) {
        Ok(exponent) if exponent <= limit.into() => Ok(exponent as u32),
        Ok(degree) => Err(Error::DegreeTooLarge { degree, limit }.into()),
        Err(_) => Err(refusal!("degree {} is above the limit of {limit}", quoted(number))),
    }
}

/// The coefficient modulo `p` and the exponent of each term that is not zero, lowest first.
pub(super) fn read_terms(
    mut lexer: Lexer,
    p: &BigUint,
    limit: u32,
) -> Result<Vec<(BigUint, u32)>, ParseError> {
    let (mut terms, mut variable) = (Vec::new(), None);
    loop {
        let negative = lexer.eat_signs();
        let (coefficient, power) = term(&mut lexer, &mut variable)?;
        let exponent = exponent(power, limit)?;
        match literal(coefficient)? {
            c if c.bits() == 0 => {}
            c if c < *p => terms.push((if negative { p - c } else { c }, exponent)),
            _ => {
                let rule = match u64::try_from(p) {
                    Ok(2) => "in characteristic 2 each is 0 or 1".into(),
                    Ok(p) => alloc::format!("in characteristic {p} each is below {p}"),
                    Err(_) => "each is below the prime".into(),
                };
                return Err(refusal!(
                    "the modulus has the coefficient {}, but {rule}",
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
    terms.sort_unstable_by_key(|term| term.1);
    if let Some(pair) = terms.windows(2).find(|pair| pair[0].1 == pair[1].1) {
        return Err(refusal!("the modulus has two terms of degree {}", pair[0].1));
    }
    Ok(terms)
}

/// The coefficient and the exponent of `3`, `x`, `3x^2`, `3*x**2` or `x^{2}`.
fn term<'a>(
    lexer: &mut Lexer<'a>,
    variable: &mut Option<&'a str>,
) -> Result<(&'a str, &'a str), ParseError> {
    let mut coefficient = "1";
    if let Token::Number(number) = lexer.token {
        coefficient = number;
        lexer.advance();
        if !lexer.eat('*') && !matches!(lexer.token, Token::Name(_)) {
            return Ok((coefficient, "0"));
        }
    }
    let Token::Name(name) = lexer.token else { return Err(lexer.unexpected("a term such as x^7")) };
    check_variable(name, variable)?;
    lexer.advance();
    if !lexer.eat('^') {
        return Ok((coefficient, "1"));
    }
    let closing = lexer.eat_opening();
    let Token::Number(number) = lexer.token else { return Err(lexer.unexpected("an exponent")) };
    lexer.advance();
    closing.map_or(Ok(()), |closing| lexer.expect(closing))?;
    Ok((coefficient, number))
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
