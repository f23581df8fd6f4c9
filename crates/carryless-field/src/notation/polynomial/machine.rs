//! The second run of a polynomial's text, which works out its value. The survey has checked every size.

use alloc::vec;
use alloc::vec::Vec;

use num_bigint::{BigInt, Sign};

use super::{Number, is_variable, number};
use crate::notation::grammar::{Operation, Program, Type, pop};
use crate::notation::integer::{self, NO_NAMES};
use crate::notation::{Calculator, ParseError};
use crate::polynomial::engine::{Dense, Engine};
use crate::{AnyField, AsExponent, Element, Exponent, Ring};

enum Value<'e> {
    /// A coefficient and an exponent. Every constant is one of these.
    Term(Element<'e, AnyField>, usize),
    /// The product of one or more polynomials, each much shorter than the one before. A long product that is
    /// gathered so is a balanced tree, and takes nearly linear time.
    Product(Vec<Dense>),
}

pub(super) struct Machine<'e> {
    engine: &'e Engine,
    values: Vec<Value<'e>>,
    integers: Vec<BigInt>,
}

impl<'e> Machine<'e> {
    pub fn new(engine: &'e Engine) -> Self {
        Self { engine, values: Vec::new(), integers: Vec::new() }
    }

    pub fn run(&mut self, program: &Program) -> Result<(), ParseError> {
        for &(operation, result) in program {
            if result == Type::Integer {
                integer::step(operation, &mut self.integers, NO_NAMES)?;
                continue;
            }
            crate::checkpoint();
            let value = self.step(operation)?;
            self.values.push(value);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Dense {
        let value = pop(&mut self.values);
        self.engine.trimmed(self.dense(value))
    }

    fn step(&mut self, operation: Operation) -> Result<Value<'e>, ParseError> {
        let (engine, field) = (self.engine, self.engine.field());
        Ok(match operation {
            Operation::Number(digits) => match number(engine, digits)? {
                Number::Constant(constant) => Value::Term(constant, 0),
                Number::Bits(bits) => {
                    let (words, len) = (bits.to_u64_digits().into(), bits.bits() as usize);
                    Value::Product(vec![Dense { words, len }])
                }
            },
            Operation::Name(name) if is_variable(engine, name) => Value::Term(field.one(), 1),
            Operation::Name(_) => Value::Term(field.x(), 0),
            Operation::Negate => match pop(&mut self.values) {
                Value::Term(coefficient, exponent) => Value::Term(-coefficient, exponent),
                other => Value::Product(vec![engine.negated(&self.dense(other))]),
            },
            Operation::Add => {
                let (right, left) = (pop(&mut self.values), pop(&mut self.values));
                self.add(left, right)
            }
            Operation::Mul => {
                let (right, left) = (pop(&mut self.values), pop(&mut self.values));
                self.mul(left, right)
            }
            Operation::Div => {
                let (inverse, left) = (self.pop_constant().invert()?, pop(&mut self.values));
                self.mul(left, Value::Term(inverse, 0))
            }
            Operation::Pow => {
                let (base, exponent) = (pop(&mut self.values), pop(&mut self.integers));
                self.power(base, &exponent)?
            }
            Operation::PowerOfX => {
                let exponent = pop(&mut self.integers);
                match u32::try_from(&exponent) {
                    Ok(k) if field.degree() == 1 => Value::Term(field.one(), k as usize),
                    Ok(k) if k < field.degree() => Value::Term(Element::monomial(field, k), 0),
                    _ => self.power(Value::Term(field.x(), 0), &exponent)?,
                }
            }
            Operation::Call { name, has_count } => {
                let count = has_count.then(|| pop(&mut self.integers));
                Value::Term(Calculator::new(field).call(name, self.pop_constant(), count)?, 0)
            }
        })
    }

    fn pop_constant(&mut self) -> Element<'e, AnyField> {
        let value = pop(&mut self.values);
        self.engine.get(&self.dense(value), 0)
    }

    fn dense(&self, value: Value) -> Dense {
        match value {
            Value::Term(coefficient, exponent) => {
                let mut term = self.engine.zeros(exponent + 1);
                self.engine.set(&mut term, exponent, coefficient.as_words());
                term
            }
            Value::Product(mut factors) => {
                let last = pop(&mut factors);
                factors.iter().rfold(last, |product, factor| self.engine.mul(factor, &product))
            }
        }
    }

    /// A term is added in place. A sum that is too short for it doubles, so rising exponents take linear time too.
    fn add(&self, left: Value<'e>, right: Value<'e>) -> Value<'e> {
        let engine = self.engine;
        let sum = match (left, right) {
            (Value::Term(a, j), Value::Term(b, k)) if j == k => return Value::Term(a + b, k),
            (other, Value::Term(coefficient, k)) | (Value::Term(coefficient, k), other) => {
                let mut sum = self.dense(other);
                if k >= sum.len {
                    let longest = engine.max_degree() as usize + 1;
                    sum = engine.slice(&sum, 0..(2 * sum.len).clamp(k + 1, longest));
                }
                let total = engine.get(&sum, k) + coefficient;
                engine.set(&mut sum, k, total.as_words());
                sum
            }
            (left, right) => {
                let mut operands = [self.dense(left), self.dense(right)];
                operands.sort_by_key(|operand| operand.len);
                let [short, mut long] = operands;
                engine.add_at(&mut long, &short, 0);
                long
            }
        };
        Value::Product(vec![sum])
    }

    fn mul(&self, left: Value<'e>, right: Value<'e>) -> Value<'e> {
        let engine = self.engine;
        let (mut factors, right) = match (left, right) {
            (Value::Term(a, j), Value::Term(b, k)) => return Value::Term(a * b, j + k),
            (Value::Product(factors), other) | (other, Value::Product(factors)) => (factors, other),
        };
        // Only the last factor can be a sum that has doubled, and has zeros at the top.
        let last = engine.trimmed(pop(&mut factors));
        factors.push(last);
        let mut product = engine.trimmed(self.dense(right));
        while let Some(factor) = factors.pop_if(|factor| factor.len < 2 * product.len) {
            product = engine.mul(&factor, &product);
        }
        factors.push(product);
        Value::Product(factors)
    }

    fn power(&self, base: Value<'e>, exponent: &BigInt) -> Result<Value<'e>, ParseError> {
        let (one, power) = (self.engine.field().one(), Exponent::from_integer_vartime(exponent));
        Ok(match base {
            _ if exponent.sign() == Sign::NoSign => Value::Term(one, 0),
            Value::Term(coefficient, k) => {
                // An exponent that is negative or huge belongs to a constant, whose k is 0.
                let degree = k * usize::try_from(exponent).unwrap_or(0);
                Value::Term(
                    if coefficient == one { one } else { coefficient.pow_vartime(power)? },
                    degree,
                )
            }
            other => {
                let base = self.engine.trimmed(self.dense(other));
                Value::Product(vec![power.with_words(|power| self.engine.pow(&base, power))?])
            }
        })
    }
}
