//! The first run of a polynomial's text, which finds every fault that needs no arithmetic on coefficients.

use alloc::vec::Vec;

use num_bigint::{BigInt, Sign};

use super::{Number, is_variable, number};
use crate::notation::calculator::function;
use crate::notation::grammar::{Operation, Program, Type, pop};
use crate::notation::integer::{self, NO_NAMES};
use crate::notation::lexer::is_letter;
use crate::notation::terms::refuse_lost_superscript;
use crate::notation::{ParseError, quoted, refusal};
use crate::polynomial::engine::Engine;
use crate::{Error, Ring};

/// The values that wait on the stack may take as much memory as this many of the longest polynomials.
const MOST_WAITING: u64 = 2;

/// What is known of a value before it is worked out.
#[derive(Clone, Copy)]
struct Shape {
    /// Its degree, unless terms cancel.
    degree: u64,
    /// Whether it is a single term, which takes no memory for the coefficients below it.
    is_term: bool,
}

const CONSTANT: Shape = Shape { degree: 0, is_term: true };

impl Shape {
    fn coefficients_held(self) -> u64 {
        if self.is_term { 0 } else { self.degree + 1 }
    }
}

pub(super) struct Survey<'e, 't> {
    engine: &'e Engine,
    shapes: Vec<Shape>,
    integers: Vec<BigInt>,
    /// The coefficients that all of `shapes` hold.
    held: u64,
    variable: Option<&'t str>,
    has_field_x: bool,
}

impl<'e, 't> Survey<'e, 't> {
    pub fn new(engine: &'e Engine) -> Self {
        let (shapes, integers) = (Vec::new(), Vec::new());
        Self { engine, shapes, integers, held: 0, variable: None, has_field_x: false }
    }

    pub fn run(&mut self, program: &Program<'t>) -> Result<(), ParseError> {
        crate::checkpoint();
        for &(operation, result) in program {
            if result == Type::Integer {
                integer::step(operation, &mut self.integers, NO_NAMES)?;
                continue;
            }
            let shape = self.step(operation)?;
            self.engine.check_length(shape.degree.saturating_add(1))?;
            self.held += shape.coefficients_held();
            if self.held > MOST_WAITING * (u64::from(self.engine.max_degree()) + 1) {
                return Err(refusal!(
                    "the brackets hold too many long polynomials at once: write it as one sum"
                ));
            }
            self.shapes.push(shape);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), ParseError> {
        if self.has_field_x && self.variable.is_none() {
            return Err(refusal!(
                "the polynomial has x and no y: over this field the variable is y, and x is an \
                 element; if a constant is meant, multiply it by y^0"
            ));
        }
        Ok(())
    }

    fn step(&mut self, operation: Operation<'t>) -> Result<Shape, ParseError> {
        Ok(match operation {
            Operation::Number(digits) => match number(self.engine, digits)? {
                Number::Constant(_) => CONSTANT,
                Number::Bits(bits) => Shape { degree: bits.bits() - 1, is_term: false },
            },
            Operation::Name(name) => self.name(name)?,
            Operation::Negate => self.pop(),
            Operation::Add => {
                let (a, b) = (self.pop(), self.pop());
                let is_term = a.is_term && b.is_term && a.degree == b.degree;
                Shape { degree: a.degree.max(b.degree), is_term }
            }
            Operation::Mul => {
                let (a, b) = (self.pop(), self.pop());
                Shape { degree: a.degree + b.degree, is_term: a.is_term && b.is_term }
            }
            Operation::Div if self.pop().degree == 0 => self.pop(),
            Operation::Div => {
                return Err(refusal!("a polynomial can be divided only by a constant"));
            }
            Operation::Pow => {
                let base = self.pop();
                self.power(base)?
            }
            Operation::PowerOfX => {
                let base = self.name("x")?;
                self.power(base)?
            }
            Operation::Call { name, has_count } => {
                function(name, has_count)?;
                self.integers.truncate(self.integers.len() - usize::from(has_count));
                if self.pop().degree > 0 {
                    return Err(refusal!("`{name}` takes an element, and not a polynomial"));
                }
                CONSTANT
            }
        })
    }

    fn pop(&mut self) -> Shape {
        let shape = pop(&mut self.shapes);
        self.held -= shape.coefficients_held();
        shape
    }

    fn power(&mut self, base: Shape) -> Result<Shape, ParseError> {
        match pop(&mut self.integers) {
            exponent if base.degree == 0 || exponent.sign() == Sign::NoSign => Ok(CONSTANT),
            exponent if exponent.sign() == Sign::Minus => Err(Error::NegativeExponent.into()),
            exponent => {
                let count = u64::try_from(exponent).unwrap_or(u64::MAX);
                Ok(Shape { degree: base.degree.saturating_mul(count), ..base })
            }
        }
    }

    fn name(&mut self, name: &'t str) -> Result<Shape, ParseError> {
        if !is_variable(self.engine, name) {
            self.has_field_x = true;
            return Ok(CONSTANT);
        }
        refuse_lost_superscript(name)?;
        if self.engine.field().degree() > 1 && name != "y" {
            return Err(refusal!(
                "{} has no meaning: over this field the variable is y, and x is an element, as in x*y^2 + 1",
                quoted(name)
            ));
        } else if !is_letter(name) {
            return Err(refusal!(
                "the variable of a polynomial is one letter, not {}",
                quoted(name)
            ));
        }
        match self.variable.replace(name) {
            Some(first) if first != name => Err(refusal!(
                "the polynomial has two variables, `{first}` and `{name}`, and over a prime field it can have only one"
            )),
            _ => Ok(Shape { degree: 1, is_term: true }),
        }
    }
}
