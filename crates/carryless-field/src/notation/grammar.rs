//! The grammar of expressions, which is evaluated as it is read.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = power { ("*" | "/") power }          and a decimal coefficient before x: 2x^3
//! power   = { sign } atom { "^" { sign } atom }  from the right; the exponents are integers
//! atom    = number | name | name "(" sum [ "," sum ] ")" | "(" sum ")"
//! ```

use alloc::vec::Vec;

use num_bigint::BigInt;

use super::integer::Integers;
use super::lexer::{Lexer, Token};
use super::{ParseError, quoted, refusal};

const MAX_DEPTH: usize = 256;

/// What the names of an expression stand for in an exponent.
pub(super) trait Names {
    fn integer(&self, name: &str) -> Result<BigInt, ParseError>;
}

pub(super) struct NoNames;

impl Names for NoNames {
    fn integer(&self, name: &str) -> Result<BigInt, ParseError> {
        Err(refusal!("{} is not an integer", quoted(name)))
    }
}

/// What an expression is evaluated in: a ring, or the integers.
pub(super) trait Domain<N> {
    type Value;

    fn number(&self, number: &str) -> Result<Self::Value, ParseError>;
    fn name(&self, names: &N, name: &str) -> Result<Self::Value, ParseError>;
    fn call(
        &self,
        name: &str,
        a: Self::Value,
        count: Option<BigInt>,
    ) -> Result<Self::Value, ParseError>;
    fn negate(&self, a: Self::Value) -> Self::Value;
    fn add(&self, a: Self::Value, b: Self::Value) -> Result<Self::Value, ParseError>;
    fn mul(&self, a: Self::Value, b: Self::Value) -> Result<Self::Value, ParseError>;
    fn div(&self, a: Self::Value, b: Self::Value) -> Result<Self::Value, ParseError>;
    fn pow(&self, base: Self::Value, exponent: BigInt) -> Result<Self::Value, ParseError>;

    /// x^`exponent`, if that needs no arithmetic. A long polynomial is little else.
    fn monomial(&self, _exponent: &BigInt) -> Option<Self::Value> {
        None
    }
}

pub(super) struct Parser<'a, N> {
    names: &'a N,
    lexer: Lexer<'a>,
    /// The exponents that wait for the top of their tower, which count as nesting.
    pending: usize,
}

impl<'a, N: Names> Parser<'a, N> {
    /// The value of a normalised text.
    pub fn evaluate<D: Domain<N>>(
        names: &'a N,
        domain: &D,
        text: &'a str,
    ) -> Result<D::Value, ParseError> {
        check_brackets(text)?;
        let mut parser = Self { names, lexer: Lexer::new(text), pending: 0 };
        let value = parser.sum(domain)?;
        if parser.lexer.token == Token::End {
            Ok(value)
        } else {
            Err(parser.lexer.unexpected("an operator"))
        }
    }

    fn sum<D: Domain<N>>(&mut self, domain: &D) -> Result<D::Value, ParseError> {
        let mut sum = self.product(domain)?;
        // The sign between two terms is read as part of the second.
        while let Token::Symbol('+' | '-') = self.lexer.token {
            sum = domain.add(sum, self.product(domain)?)?;
        }
        Ok(sum)
    }

    fn product<D: Domain<N>>(&mut self, domain: &D) -> Result<D::Value, ParseError> {
        let negative = self.lexer.eat_signs();
        let mut implied =
            matches!(self.lexer.token, Token::Number(_)) && self.lexer.peek() == Token::Name("x");
        let mut product = self.power(domain)?;
        loop {
            product = if core::mem::take(&mut implied) || self.lexer.eat('*') {
                domain.mul(product, self.power(domain)?)?
            } else if self.lexer.eat('/') {
                domain.div(product, self.power(domain)?)?
            } else {
                return Ok(if negative { domain.negate(product) } else { product });
            };
        }
    }

    fn power<D: Domain<N>>(&mut self, domain: &D) -> Result<D::Value, ParseError> {
        let negative = self.lexer.eat_signs();
        let base_is_x = self.lexer.token == Token::Name("x");
        let mut value = self.atom(domain)?;
        if let Some(exponent) = self.tower()? {
            value = match base_is_x.then(|| domain.monomial(&exponent)).flatten() {
                Some(monomial) => monomial,
                None => domain.pow(value, exponent)?,
            };
        }
        Ok(if negative { domain.negate(value) } else { value })
    }

    /// The value of `^ a ^ b ^ …`, if that comes next.
    fn tower(&mut self) -> Result<Option<BigInt>, ParseError> {
        let (mut levels, outside) = (Vec::new(), self.pending);
        while self.lexer.eat('^') {
            self.pending += 1;
            if self.pending > MAX_DEPTH {
                return Err(too_deep());
            }
            levels.push((self.lexer.eat_signs(), self.atom(&Integers)?));
        }
        self.pending = outside;
        levels.into_iter().rev().try_fold(None, |exponent, (negative, base)| {
            let value = match exponent {
                Some(exponent) => Domain::<N>::pow(&Integers, base, exponent)?,
                None => base,
            };
            Ok(Some(if negative { -value } else { value }))
        })
    }

    fn atom<D: Domain<N>>(&mut self, domain: &D) -> Result<D::Value, ParseError> {
        if let Some(closing) = self.lexer.eat_opening() {
            let value = self.sum(domain)?;
            self.lexer.expect(closing)?;
            return Ok(value);
        }
        match self.lexer.token {
            Token::Number(number) => {
                self.lexer.advance();
                domain.number(number)
            }
            Token::Name(name) => {
                self.lexer.advance();
                if !self.lexer.eat('(') {
                    return domain.name(self.names, name);
                }
                let argument = self.sum(domain)?;
                let count = if self.lexer.eat(',') { Some(self.sum(&Integers)?) } else { None };
                self.lexer.expect(')')?;
                domain.call(name, argument, count)
            }
            _ => Err(self.lexer.unexpected("a number, a name or a bracket")),
        }
    }
}

fn too_deep() -> ParseError {
    refusal!("the expression is nested more than {MAX_DEPTH} deep")
}

/// Bounds the parser's recursion before any work is done.
fn check_brackets(text: &str) -> Result<(), ParseError> {
    let mut depth = 0usize;
    for byte in text.bytes() {
        match byte {
            b'(' | b'{' | b'[' if depth == MAX_DEPTH => return Err(too_deep()),
            b'(' | b'{' | b'[' => depth += 1,
            b')' | b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
