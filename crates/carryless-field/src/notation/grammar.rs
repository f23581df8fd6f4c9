//! The grammar of expressions, which are compiled to programs for a stack machine.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = power { ("*" | "/") power }          and a decimal coefficient before x: 2x^3
//! power   = { sign } atom { "^" { sign } atom }  from the right; the exponents are integers
//! atom    = number | name | name "(" sum [ "," sum ] ")" | "(" sum ")"
//! ```
//!
//! In a polynomial the coefficient may stand before any letter, and the `*` may be left out beside a round
//! bracket: (x + 1)(x + 2)x.
//!
//! The method is Dijkstra's shunting yard (1961): operands go straight to the program, and an operator
//! waits until one that binds no tighter follows. Neither this nor the machine recurses, so nesting takes
//! none of the thread's stack, however small that is.

use alloc::vec::Vec;

use super::lexer::{Lexer, Token, is_letter};
use super::{ParseError, refusal};

const MAX_DEPTH: usize = 256;
/// A program is handed over in pieces of about this many operations.
const PIECE_LENGTH: usize = 1024;

/// The machine has a stack for each of these.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Element,
    Integer,
}

/// Each takes its operands from the top of a stack, and pushes its result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation<'a> {
    Number(&'a str),
    Name(&'a str),
    Negate,
    Add,
    Mul,
    Div,
    /// The exponent is an integer, whatever the base is.
    Pow,
    /// x to an integer. A long polynomial is little else, and it needs no arithmetic.
    PowerOfX,
    /// A second argument, if there is one, is an integer, except in a [`Measure`].
    Call {
        name: &'a str,
        has_count: bool,
    },
}

/// A function that takes elements and gives an integer.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Order,
    Logarithm,
}

/// Operations in the order in which they run, each with the type of its result.
pub(super) type Program<'a> = Vec<(Operation<'a>, Type)>;

/// An operator or an opening bracket whose last operand is still being read.
struct Waiting<'a> {
    /// `None` for a bracket that only groups.
    operation: Option<Operation<'a>>,
    /// The symbol that ends a bracket or a call.
    closing: Option<char>,
    result: Type,
    operand: Type,
}

impl Operation<'_> {
    /// An operator with a higher number binds tighter.
    fn precedence(self) -> u8 {
        match self {
            Self::Add => 1,
            Self::Mul | Self::Div => 2,
            Self::Negate => 3,
            _ => 4,
        }
    }

    pub(super) fn measure(self) -> Option<Measure> {
        match self {
            Self::Call { name: "order", .. } => Some(Measure::Order),
            Self::Call { name: "log", .. } => Some(Measure::Logarithm),
            _ => None,
        }
    }

    fn is_power(self) -> bool {
        matches!(self, Self::Pow | Self::PowerOfX)
    }
}

struct Compiler<'a> {
    lexer: Lexer<'a>,
    program: Program<'a>,
    waiting: Vec<Waiting<'a>>,
    result: Type,
    is_polynomial: bool,
    open_brackets: usize,
    waiting_powers: usize,
}

/// The program for a normalised text whose value has the type `result`.
pub(super) fn compile(text: &str, result: Type) -> Result<Program<'_>, ParseError> {
    let mut compiler = Compiler::new(text, result, false);
    while compiler.summand()? {}
    Ok(compiler.program)
}

/// Compiles a normalised polynomial, and gives `run` its program a piece at a time, as the whole would
/// take ten times the memory of the text.
pub(super) fn compile_polynomial<'a>(
    text: &'a str,
    run: &mut dyn FnMut(&Program<'a>) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    let mut compiler = Compiler::new(text, Type::Element, true);
    while compiler.summand()? {
        if compiler.program.len() >= PIECE_LENGTH {
            run(&compiler.program)?;
            compiler.program.clear();
        }
    }
    run(&compiler.program)
}

impl<'a> Compiler<'a> {
    fn new(text: &'a str, result: Type, is_polynomial: bool) -> Self {
        let (lexer, program, waiting) = (Lexer::new(text), Vec::new(), Vec::new());
        Self { lexer, program, waiting, result, is_polynomial, open_brackets: 0, waiting_powers: 0 }
    }

    /// Reads up to the next sign between terms or the next comma, and returns whether there is one.
    fn summand(&mut self) -> Result<bool, ParseError> {
        let mut starts_product = true;
        loop {
            self.operand(core::mem::take(&mut starts_product))?;
            match self.operator()? {
                None => return Ok(false),
                Some('+' | '-' | ',') => return Ok(true),
                Some(_) => {}
            }
        }
    }

    /// Reads signs and opening brackets, up to and including a number or a name.
    fn operand(&mut self, mut starts_product: bool) -> Result<(), ParseError> {
        loop {
            if self.lexer.eat_signs() {
                self.wait(Some(Operation::Negate), None)?;
            }
            if let Some(closing) = self.lexer.eat_opening() {
                self.wait(None, Some(closing))?;
                starts_product = true;
                continue;
            }
            let operation = match self.lexer.token {
                Token::Number(number) => Operation::Number(number),
                Token::Name(name) => Operation::Name(name),
                _ => return Err(self.lexer.unexpected("a number, a name or a bracket")),
            };
            self.lexer.advance();
            if let Operation::Name(name) = operation
                && !(self.is_polynomial && is_letter(name))
                && self.lexer.eat('(')
            {
                self.wait(Some(Operation::Call { name, has_count: false }), Some(')'))?;
                starts_product = true;
                continue;
            }
            self.program.push((operation, self.operand_type()));
            let is_coefficient = starts_product && matches!(operation, Operation::Number(_));
            let is_variable = |name| name == "x" || self.is_polynomial && is_letter(name);
            if !is_coefficient
                || !matches!(self.lexer.token, Token::Name(name) if is_variable(name))
            {
                return Ok(());
            }
            self.infix(Operation::Mul)?;
        }
    }

    /// Reads closing brackets, and then the operator or comma that it returns, unless the text ends.
    fn operator(&mut self) -> Result<Option<char>, ParseError> {
        let mut follows_bracket = false;
        loop {
            match self.lexer.token {
                // The sign between two terms is left to be read as part of the second.
                Token::Symbol(sign @ ('+' | '-')) => {
                    return self.infix(Operation::Add).map(|()| Some(sign));
                }
                Token::Symbol(symbol @ ('*' | '/' | '^')) => {
                    self.lexer.advance();
                    match symbol {
                        '*' => self.infix(Operation::Mul),
                        '/' => self.infix(Operation::Div),
                        _ => self.power(),
                    }?;
                    return Ok(Some(symbol));
                }
                Token::Symbol('(') if self.is_polynomial && self.lexer.is_adjacent() => {
                    return self.unwritten_product();
                }
                Token::Name(_)
                    if self.is_polynomial && follows_bracket && self.lexer.is_adjacent() =>
                {
                    return self.unwritten_product();
                }
                _ => self.release(0),
            }
            let Some(Waiting { operation, closing: Some(closing), result, operand }) =
                self.waiting.last_mut()
            else {
                let has_ended = self.lexer.token == Token::End;
                return if has_ended {
                    Ok(None)
                } else {
                    Err(self.lexer.unexpected("an operator"))
                };
            };
            let is_measure = operation.and_then(Operation::measure).is_some();
            if let Some(Operation::Call { has_count: has_count @ false, .. }) = operation
                && self.lexer.eat(',')
            {
                (*has_count, *operand) =
                    (true, if is_measure { Type::Element } else { Type::Integer });
                return Ok(Some(','));
            }
            self.lexer.expect(*closing)?;
            self.program.extend(operation.map(|call| (call, *result)));
            self.waiting.pop();
            self.open_brackets -= 1;
            follows_bracket = true;
        }
    }

    /// Supplies a `*` that was left out.
    fn unwritten_product(&mut self) -> Result<Option<char>, ParseError> {
        self.release(Operation::Negate.precedence());
        if self.waiting.last().is_some_and(|waiting| waiting.operation == Some(Operation::Div)) {
            return Err(refusal!(
                "a product with no `*` after a division is ambiguous: add brackets"
            ));
        }
        self.infix(Operation::Mul).map(|()| Some('*'))
    }

    fn infix(&mut self, operation: Operation<'a>) -> Result<(), ParseError> {
        self.release(operation.precedence());
        self.wait(Some(operation), None)
    }

    /// Powers bind tightest and group from the right, so a new one releases no operator.
    fn power(&mut self) -> Result<(), ParseError> {
        let x = self.program.pop_if(|base| *base == (Operation::Name("x"), Type::Element));
        self.wait(Some(x.map_or(Operation::Pow, |_| Operation::PowerOfX)), None)
    }

    fn wait(
        &mut self,
        operation: Option<Operation<'a>>,
        closing: Option<char>,
    ) -> Result<(), ParseError> {
        let (result, is_power) = (self.operand_type(), operation.is_some_and(Operation::is_power));
        self.open_brackets += usize::from(closing.is_some());
        self.waiting_powers += usize::from(is_power);
        if self.open_brackets.max(self.waiting_powers) > MAX_DEPTH {
            return Err(refusal!("the expression is nested more than {MAX_DEPTH} deep"));
        }
        let operand = match operation.and_then(Operation::measure) {
            Some(_) => Type::Element,
            None if is_power => Type::Integer,
            None => result,
        };
        self.waiting.push(Waiting { operation, closing, result, operand });
        Ok(())
    }

    /// Moves to the program the operators in the innermost bracket that have at least this precedence.
    fn release(&mut self, precedence: u8) {
        while let Some(&Waiting { operation: Some(operation), closing: None, result, .. }) =
            self.waiting.last()
            && operation.precedence() >= precedence
        {
            self.waiting_powers -= usize::from(operation.is_power());
            self.program.push((operation, result));
            self.waiting.pop();
        }
    }

    fn operand_type(&self) -> Type {
        self.waiting.last().map_or(self.result, |waiting| waiting.operand)
    }
}

/// Takes an operand from one of the machine's stacks.
pub(super) fn pop<T>(stack: &mut Vec<T>) -> T {
    stack.pop().expect("a program pushes each operand before it is used")
}
