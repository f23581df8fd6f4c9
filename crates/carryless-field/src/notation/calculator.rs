//! Evaluating expressions in a field or ring.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use num_bigint::{BigInt, BigUint};

use super::grammar::{Operation, Program, Type, compile, pop};
use super::integer::{self, literal};
use super::lexer::{Lexer, Token, normalize};
use super::lists::{is_hex, refuse_coefficient_list, ungroup_hex};
use super::measures::{check_measures, no_element};
use super::terms::refuse_lost_superscript;
use super::{ParseError, quoted, refusal};
use crate::arithmetic::Arithmetic;
use crate::{ByteOrder, Element, Error, Exponent, Map, Ring};

const FUNCTIONS: [(&str, Map); 8] = [
    ("inv", Map::Inverse),
    ("sqrt", Map::Sqrt),
    ("issquare", Map::IsSquare),
    ("trace", Map::Trace),
    ("norm", Map::Norm),
    ("halftrace", Map::HalfTrace),
    ("solve", Map::SolveQuadratic),
    ("frobenius", Map::Frobenius(1)),
];

/// Evaluates expressions in a field or ring, with named values.
///
/// An expression has `+ - * / ^ **`, brackets, `x`, integers, and the functions `inv`, `sqrt`,
/// `issquare` (1 or 0), `trace`, `norm`, and `frobenius(a)` or `frobenius(a, k)`; in GF(2^m) also
/// `halftrace` and `solve` (for z² + z = c). `^` groups from the right and binds tighter than a minus
/// sign. Exponents are integer expressions. Elsewhere an integer stands for the element whose
/// coefficients are its base-p digits, so in GF(2^m) `2*x` is x².
///
/// With the feature `structure`, `order(a)` is the multiplicative order, and `log(a, b)` is the logarithm to the base b.
/// Without b, the base is the least primitive element. Both are integers: see [`Calculator::answer`].
///
/// An expression is at most 1 MiB long and 256 deep, and an integer has at most 2^20 bits. Reading
/// text is not constant time.
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(8)?;
/// let mut calculator = Calculator::new(&field);
/// calculator.bind("a", "0x57")?;
/// calculator.bind("e", "2^8 - 1")?;
/// assert_eq!(calculator.evaluate("a^e + a * 0x83")?.to_string(), "0xc0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Calculator<'r, R: Ring> {
    pub(super) ring: &'r R,
    #[cfg(feature = "structure")]
    pub(super) effort: crate::Effort<'r>,
    bindings: BTreeMap<String, Binding<'r, R>>,
}

/// The value of an expression that may be an integer.
pub enum Answer<'r, R: Ring> {
    /// That of most expressions.
    Element(Element<'r, R>),
    /// That of one which calls `order` or `log` outside any exponent.
    Integer(BigInt),
}

/// A named value, read both ways. A reading that fails is an error only where it is used.
struct Binding<'r, R: Ring> {
    integer: Result<BigInt, ParseError>,
    element: Result<Element<'r, R>, ParseError>,
    /// Whether it is an order or a logarithm, and so has no reading as an element.
    is_integer: bool,
}

/// Other ways to multiply and to raise to a power, for [`Calculator::evaluate_with`]. An error is its
/// message.
pub trait Substitute<'r, R: Ring> {
    /// `a` times `b`.
    fn mul(&self, a: &Element<'r, R>, b: &Element<'r, R>) -> Result<Element<'r, R>, String>;
    /// `base` to the power `exponent`.
    fn pow(&self, base: &Element<'r, R>, exponent: &Exponent) -> Result<Element<'r, R>, String>;
}

impl<'r, R: Ring> Calculator<'r, R> {
    /// A calculator with no names but `x`.
    pub fn new(ring: &'r R) -> Self {
        Self {
            ring,
            #[cfg(feature = "structure")]
            effort: crate::Effort::USUAL,
            bindings: BTreeMap::new(),
        }
    }

    /// Sets the effort of `order` and `log`.
    #[cfg(feature = "structure")]
    #[must_use]
    pub fn with_effort(self, effort: crate::Effort<'r>) -> Self {
        Self { effort, ..self }
    }

    /// Names a value: an expression, which may use earlier names, or hex in groups.
    ///
    /// The name then means what the value would mean in its place, in brackets: an integer in an
    /// exponent, and an element elsewhere.
    ///
    /// # Errors
    ///
    /// If the name is `x`, a function's, malformed or taken, or if the value has neither meaning.
    pub fn bind(&mut self, name: &str, value: &str) -> Result<(), ParseError> {
        if name == "x" || is_function(name) {
            return Err(refusal!(
                "`{name}` has a meaning already and cannot be bound; pick another name"
            ));
        }
        // Superscripts and `𝑥` count as letters or digits, but mean something else in an expression.
        if !normalize(name).is_ok_and(|plain| Lexer::new(&plain).token == Token::Name(name)) {
            return Err(refusal!(
                "{} is not a name: use a letter, then letters or digits",
                quoted(name)
            ));
        }
        if self.bindings.contains_key(name) {
            return Err(refusal!("{} is bound twice", quoted(name)));
        }
        let text = self.value_text(value)?;
        let integer = self.integer_value(&text);
        let element = self.element(&text);
        let is_integer = element.is_err() && self.is_integer(&text);
        if let (Err(as_integer), Err(as_element)) = (&integer, &element) {
            return Err(if is_integer { as_integer } else { as_element }.clone());
        }
        self.bindings.insert(name.into(), Binding { integer, element, is_integer });
        Ok(())
    }

    /// The value of an expression.
    ///
    /// # Errors
    ///
    /// If it is malformed, ambiguous, past a limit, or has no value here.
    pub fn evaluate(&self, expression: &str) -> Result<Element<'r, R>, ParseError> {
        let text = normalize(expression)?;
        self.element(&text).or_else(|error| refuse_coefficient_list(&text).and(Err(error)))
    }

    /// As [`Calculator::evaluate`], but the value may be an integer. It is one if the expression, outside its exponents,
    /// calls `order` or `log`, or has a name that is bound to such a call.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let aes = BinaryField::new(8)?;
    /// let answer = Calculator::new(&aes).answer("255 / order(x)")?;
    /// assert!(matches!(answer, Answer::Integer(n) if n == 5.into()));
    /// # Ok::<(), ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The same.
    pub fn answer(&self, expression: &str) -> Result<Answer<'r, R>, ParseError> {
        match self.evaluate(expression) {
            Err(_) if self.is_integer(&normalize(expression)?) => {
                self.integer_value(&normalize(expression)?).map(Answer::Integer)
            }
            element => element.map(Answer::Element),
        }
    }

    fn is_integer(&self, text: &str) -> bool {
        let is_integer = |&(operation, result): &(Operation, Type)| match operation {
            _ if result == Type::Integer => false,
            Operation::Name(name) => {
                self.bindings.get(name).is_some_and(|binding| binding.is_integer)
            }
            _ => operation.measure().is_some(),
        };
        compile(text, Type::Element).is_ok_and(|program| program.iter().any(is_integer))
    }

    /// As [`Calculator::evaluate`], with each product and power made by `substitute`. Bound values,
    /// single terms such as `x^7`, inverses and functions are made as usual.
    ///
    /// # Errors
    ///
    /// Also those of `substitute`.
    pub fn evaluate_with(
        &self,
        expression: &str,
        substitute: &dyn Substitute<'r, R>,
    ) -> Result<Element<'r, R>, ParseError> {
        // The usual way is far faster, and finds any fault in the text before the slow work starts.
        self.evaluate(expression)?;
        let text = normalize(expression)?;
        Ok(pop(&mut self.run(&compile(&text, Type::Element)?, Some(substitute))?.0))
    }

    /// An element from anything that can be bound to a name.
    pub(crate) fn value(&self, text: &str) -> Result<Element<'r, R>, ParseError> {
        self.element(&self.value_text(text)?)
    }

    /// The value of a normalised text.
    fn element(&self, text: &str) -> Result<Element<'r, R>, ParseError> {
        let program = compile(text, Type::Element)?;
        let is_slow =
            self.ring.word_len() > 16 || text.len() > 1000 || !self.ring.core().is_field();
        if !check_measures(&program)? && is_slow {
            self.check(&program)?;
        }
        Ok(pop(&mut self.run(&program, None)?.0))
    }

    /// The value of a normalised text as an integer.
    fn integer_value(&self, text: &str) -> Result<BigInt, ParseError> {
        let program = compile(text, Type::Integer)?;
        check_measures(&program)?;
        Ok(pop(&mut self.run(&program, None)?.1))
    }

    /// Finds the faults that need no arithmetic on elements, before any that is slow.
    fn check(&self, program: &Program) -> Result<(), ParseError> {
        let mut integers = Vec::new();
        for &(operation, result) in program {
            crate::checkpoint();
            match operation {
                _ if result == Type::Integer => {
                    integer::step(operation, &mut integers, &|name| self.integer(name))?;
                }
                Operation::Number(number) => _ = self.number(number)?,
                Operation::Name(name) => _ = self.name(name)?,
                Operation::Call { name, has_count } => {
                    function(name, has_count)?;
                    integers.truncate(integers.len() - usize::from(has_count));
                }
                Operation::Pow | Operation::PowerOfX => _ = pop(&mut integers),
                Operation::Negate | Operation::Add | Operation::Mul | Operation::Div => {}
            }
        }
        Ok(())
    }

    /// The two stacks at the end.
    fn run(
        &self,
        program: &Program,
        substitute: Option<&dyn Substitute<'r, R>>,
    ) -> Result<(Vec<Element<'r, R>>, Vec<BigInt>), ParseError> {
        let mul = |a: Element<'r, R>, b: Element<'r, R>| match substitute {
            Some(substitute) => substitute.mul(&a, &b).map_err(|message| refusal!("{message}")),
            None => Ok(a * b),
        };
        let pow = |base: Element<'r, R>, exponent: BigInt| {
            let exponent = Exponent::from_integer_vartime(&exponent);
            match substitute {
                Some(other) => other.pow(&base, &exponent).map_err(|message| refusal!("{message}")),
                None => Ok(base.pow(exponent)?),
            }
        };
        let mut stacks = (Vec::<Element<R>>::new(), Vec::new());
        let (elements, integers) = &mut stacks;
        for &(operation, result) in program {
            if let Some(measure) = operation.measure() {
                let has_base = matches!(operation, Operation::Call { has_count: true, .. });
                let base = has_base.then(|| pop(elements));
                integers.push(self.measure(measure, &pop(elements), base.as_ref())?.into());
                continue;
            } else if result == Type::Integer {
                integer::step(operation, integers, &|name| self.integer(name))?;
                continue;
            }
            crate::checkpoint();
            let value = match operation {
                Operation::Number(number) => self.number(number)?,
                Operation::Name(name) => self.name(name)?,
                Operation::Negate => -pop(elements),
                Operation::Add => pop(elements) + pop(elements),
                Operation::Mul | Operation::Div => {
                    let right = pop(elements);
                    let right = if operation == Operation::Div { right.invert()? } else { right };
                    mul(pop(elements), right)?
                }
                Operation::Pow => pow(pop(elements), pop(integers))?,
                Operation::PowerOfX => {
                    let exponent = pop(integers);
                    match u32::try_from(&exponent) {
                        Ok(k) if k < self.ring.degree() => Element::monomial(self.ring, k),
                        _ => pow(self.ring.x(), exponent)?,
                    }
                }
                Operation::Call { name, has_count } => {
                    self.call(name, pop(elements), has_count.then(|| pop(integers)))?
                }
            };
            elements.push(value);
        }
        Ok(stacks)
    }

    fn value_text(&self, text: &str) -> Result<String, ParseError> {
        let text = normalize(text)?;
        let is_number = matches!(Lexer::new(&text).token, Token::Number(number) if number == text);
        if is_hex(&text) && !is_number && !self.bindings.contains_key(&*text) {
            return Err(refusal!("if {} is hex, put 0x in front", quoted(&text)));
        }
        Ok(ungroup_hex(&text)?.unwrap_or_else(|| text.into_owned()))
    }

    fn binding(&self, name: &str) -> Result<&Binding<'r, R>, ParseError> {
        if let Some(binding) = self.bindings.get(name) {
            return Ok(binding);
        }
        if name.starts_with('x') {
            refuse_lost_superscript(name)?;
        }
        Err(if is_function(name) {
            refusal!("`{name}` is a function: write `{name}(...)`")
        } else {
            refusal!("{} has no value: bind it to one, or write `x` for the variable", quoted(name))
        })
    }
}

/// Says which name a value that failed was bound to.
fn in_binding<T: Clone>(name: &str, reading: &Result<T, ParseError>) -> Result<T, ParseError> {
    reading.clone().map_err(|error| ParseError {
        message: alloc::format!("in the value of {}: {error}", quoted(name)),
        ..error
    })
}

impl<'r, R: Ring> Calculator<'r, R> {
    fn integer(&self, name: &str) -> Result<BigInt, ParseError> {
        in_binding(name, &self.binding(name)?.integer)
    }

    pub(super) fn number(&self, number: &str) -> Result<Element<'r, R>, ParseError> {
        let integer: BigUint = literal(number)?;
        let element = self.ring.element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian);
        element.map_err(|error| {
            let (number, bits, m) = (quoted(number), integer.bits(), self.ring.degree());
            let message = match self.ring.small_characteristic() {
                None if m > 1 => {
                    alloc::format!("{number} is too large: an element must be below p^{m}")
                }
                None => alloc::format!("{number} is too large: an element must be below the prime"),
                Some(2) => alloc::format!(
                    "{number} is too large: it has {bits} bits, and an element has at most {m}"
                ),
                Some(p) if m == 1 => {
                    alloc::format!("{number} is too large: an element must be below {p}")
                }
                Some(p) => {
                    alloc::format!("{number} is too large: an element must be below {p}^{m}")
                }
            };
            ParseError { message, cause: Some(error) }
        })
    }

    fn name(&self, name: &str) -> Result<Element<'r, R>, ParseError> {
        if name == "x" {
            return Ok(Element::monomial(self.ring, 1));
        }
        in_binding(name, &self.binding(name)?.element)
    }

    pub(super) fn call(
        &self,
        name: &str,
        a: Element<'r, R>,
        count: Option<BigInt>,
    ) -> Result<Element<'r, R>, ParseError> {
        let map = match (function(name, count.is_some())?, count) {
            (_, Some(count)) => {
                Map::frobenius_in(self.ring, Exponent::from_integer_vartime(&count))
            }
            (map, None) => map,
        };
        a.apply(map).map_err(|error| match error {
            Error::NotAField => refusal!("`{name}` needs a field, not a ring"),
            Error::OddCharacteristic => refusal!("`{name}` needs a field of characteristic 2"),
            _ => error.into(),
        })
    }
}

pub(super) fn function(name: &str, has_count: bool) -> Result<Map, ParseError> {
    match FUNCTIONS.iter().find(|function| function.0 == name) {
        Some(&(_, map)) if !has_count || matches!(map, Map::Frobenius(_)) => Ok(map),
        Some(_) => Err(refusal!("`{name}` takes one argument")),
        None if matches!(name, "order" | "log") => Err(no_element(name)),
        None => Err(refusal!(
            "{} is not a function; write `*` to multiply, or use one of {}, order, log",
            quoted(name),
            FUNCTIONS.map(|function| function.0).join(", ")
        )),
    }
}

fn is_function(name: &str) -> bool {
    FUNCTIONS.iter().any(|function| function.0 == name)
}

impl<R: Ring> fmt::Debug for Answer<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Element(element) => element.fmt(f),
            Self::Integer(integer) => integer.fmt(f),
        }
    }
}

impl<R: Ring> fmt::Debug for Calculator<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Calculator({}, {:?})", self.ring, self.bindings.keys())
    }
}
