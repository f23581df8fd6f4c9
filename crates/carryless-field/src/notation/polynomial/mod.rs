//! Reading a polynomial over any field.
//!
//! The text is run twice. The `survey` follows only degrees, and so finds what is malformed or too large before
//! any memory is taken for coefficients. The `machine` then works out the value.

mod machine;
mod survey;

use alloc::vec::Vec;

use num_bigint::BigUint;

use self::machine::Machine;
use self::survey::Survey;
use super::grammar::compile_polynomial;
use super::integer::{literal, unbounded_literal};
use super::lexer::{Lexer, Token, radix_of, to_ascii};
use super::lists::{decimal_list, is_hex, refuse_coefficient_list, ungroup_hex};
use super::terms::without_label;
use super::{Calculator, ParseError, quoted, refusal};
use crate::polynomial::engine::{Dense, Engine};
use crate::{AnyField, Element, Field, Polynomial, PolynomialRing, Ring};

impl<F: Field> PolynomialRing<F> {
    /// Reads a polynomial, or a [`Factorisation`](crate::Factorisation), as it is displayed or as people write it.
    ///
    /// The text is an expression with `+ - * ^` and brackets, whose coefficients are anything that a [`Calculator`]
    /// takes. The `*` may be left out after a decimal coefficient and beside a round bracket. Over a prime field the
    /// variable is any one letter. Over a larger field it is y, and x is the field's. Over GF(2), a number in hex or binary
    /// stands for its bits, and the text may also be falling exponents, as in `8,4,3,1,0`.
    ///
    /// The text may have any length, and a sum of terms takes linear time. Reading is not constant time.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let ring = PolynomialRing::new(BinaryField::new(8)?);
    /// assert_eq!(ring.parse("(y + 1)^2*(y + x)")?.to_string(), "y^3 + 0x2*y^2 + y + 0x2");
    /// assert!(ring.parse("y^(10^9) + 1").is_err());
    /// # Ok::<(), ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed or ambiguous, or if any part of it is above [`PolynomialRing::max_degree`]. Text with x
    /// and no y is ambiguous over a field that is not prime; such a constant is written as `x*y^0`.
    pub fn parse(&self, text: &str) -> Result<Polynomial<F>, ParseError> {
        read(self.engine(), text).map(|dense| self.adopt(dense))
    }
}

fn read(engine: &Engine, text: &str) -> Result<Dense, ParseError> {
    let text = to_ascii(text)?;
    let text = without_label(&text);
    refuse_coefficient_list(text)?;
    match decimal_list(text) {
        Some(items) if engine.is_packed() => return from_falling_exponents(engine, text, &items),
        Some(_) => {
            return Err(refusal!(
                "{} is ambiguous: either end of a list could be the constant term; write the polynomial out",
                quoted(text)
            ));
        }
        None => {}
    }
    let ungrouped = if engine.is_packed() { ungroup_bits(text)? } else { None };
    let text = ungrouped.as_deref().unwrap_or(text);

    let mut survey = Survey::new(engine);
    compile_polynomial(text, &mut |program| survey.run(program))?;
    survey.finish()?;
    let mut machine = Machine::new(engine);
    compile_polynomial(text, &mut |program| machine.run(program))?;
    Ok(machine.finish())
}

/// Joins hex that comes in groups, and refuses hex with nothing to mark it.
fn ungroup_bits(text: &str) -> Result<Option<alloc::string::String>, ParseError> {
    let is_number = Lexer::new(text).token == Token::Number(text);
    if text.len() > 1 && is_hex(text) && !is_number {
        return Err(refusal!("if {} is hex, put 0x in front", quoted(text)));
    }
    ungroup_hex(text)
}

fn from_falling_exponents(
    engine: &Engine,
    text: &str,
    items: &[&str],
) -> Result<Dense, ParseError> {
    let exponent = |item: &&str| Ok(u64::try_from(literal(item)?).unwrap_or(u64::MAX));
    let exponents = items.iter().map(exponent).collect::<Result<Vec<_>, ParseError>>()?;
    let length = engine.check_length(exponents[0].saturating_add(1))?;
    if !exponents.is_sorted_by(|a, b| a > b) {
        return Err(refusal!("the exponents in {} must fall, as in 163,7,6,3,0", quoted(text)));
    }
    let mut sum = engine.zeros(length);
    exponents.iter().for_each(|&exponent| engine.set(&mut sum, exponent as usize, &[1]));
    Ok(sum)
}

/// What a number stands for, outside an exponent.
enum Number<'e> {
    Constant(Element<'e, AnyField>),
    /// The coefficients of a polynomial over GF(2) that is no constant.
    Bits(BigUint),
}

fn number<'e>(engine: &'e Engine, digits: &str) -> Result<Number<'e>, ParseError> {
    let field = engine.field();
    if !engine.is_packed() {
        return Calculator::new(field).number(digits).map(Number::Constant);
    }
    match unbounded_literal(digits)? {
        bit if bit.bits() <= 1 => Ok(Number::Constant(field.element(bit.bits().into())?)),
        integer if radix_of(digits).0 == 10 => Err(refusal!(
            "the decimal number {} is ambiguous over GF(2), where a coefficient is 0 or 1: name \
             another field, or if it stands for its bits, write {}",
            quoted(digits),
            quoted(&alloc::format!("{integer:#x}"))
        )),
        integer => Ok(Number::Bits(integer)),
    }
}

/// Whether a name that the survey has accepted is the variable, and not the field's x.
fn is_variable(engine: &Engine, name: &str) -> bool {
    name != "x" || engine.field().degree() == 1
}
