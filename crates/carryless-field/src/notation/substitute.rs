//! Expressions whose products and powers are made elsewhere. This serves the papers' algorithms.

use alloc::string::String;

use num_bigint::BigInt;

use super::grammar::{Domain, Parser};
use super::lexer::normalize;
use super::{Calculator, ParseError, refusal};
use crate::{Element, Exponent, Ring};

/// Other ways to multiply and to raise to a power. An error is its message.
#[doc(hidden)]
pub trait Substitute<'r, R: Ring> {
    fn mul(&self, a: &Element<'r, R>, b: &Element<'r, R>) -> Result<Element<'r, R>, String>;
    fn pow(&self, base: &Element<'r, R>, exponent: &Exponent) -> Result<Element<'r, R>, String>;
}

struct Substituted<'a, 'r, R: Ring>(&'a Calculator<'r, R>, &'a dyn Substitute<'r, R>);

impl<'r, R: Ring> Calculator<'r, R> {
    #[doc(hidden)]
    pub fn evaluate_with(
        &self,
        expression: &str,
        substitute: &dyn Substitute<'r, R>,
    ) -> Result<Element<'r, R>, ParseError> {
        // The plain way is far faster, and finds any fault in the text before the slow work starts.
        self.evaluate(expression)?;
        Parser::evaluate(self, &Substituted(self, substitute), &normalize(expression)?)
    }
}

impl<'r, R: Ring> Domain<Calculator<'r, R>> for Substituted<'_, 'r, R> {
    type Value = Element<'r, R>;

    fn number(&self, number: &str) -> Result<Self::Value, ParseError> {
        self.0.number(number)
    }

    fn name(&self, names: &Calculator<'r, R>, name: &str) -> Result<Self::Value, ParseError> {
        self.0.name(names, name)
    }

    fn call(
        &self,
        name: &str,
        a: Self::Value,
        count: Option<BigInt>,
    ) -> Result<Self::Value, ParseError> {
        self.0.call(name, a, count)
    }

    fn negate(&self, a: Self::Value) -> Self::Value {
        -a
    }

    fn add(&self, a: Self::Value, b: Self::Value) -> Result<Self::Value, ParseError> {
        Ok(a + b)
    }

    fn mul(&self, a: Self::Value, b: Self::Value) -> Result<Self::Value, ParseError> {
        self.1.mul(&a, &b).map_err(|message| refusal!("{message}"))
    }

    fn div(&self, a: Self::Value, b: Self::Value) -> Result<Self::Value, ParseError> {
        self.mul(a, b.invert()?)
    }

    fn pow(&self, base: Self::Value, exponent: BigInt) -> Result<Self::Value, ParseError> {
        self.1
            .pow(&base, &Exponent::from_integer_vartime(&exponent))
            .map_err(|message| refusal!("{message}"))
    }

    fn monomial(&self, exponent: &BigInt) -> Option<Self::Value> {
        self.0.monomial(exponent)
    }
}
