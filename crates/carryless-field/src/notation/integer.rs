//! The integers of an expression, which are refused before they can grow past the limit.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

use super::grammar::{Operation, Type, compile, pop};
use super::lexer::{normalize, radix_of};
use super::{ParseError, quoted, refusal};
use crate::Exponent;

const MAX_BITS: u64 = 1 << 20;

fn too_large() -> ParseError {
    refusal!("an integer would pass the limit of 2^20 bits")
}

/// The value of a decimal, `0x` or `0b` number.
pub(super) fn literal(number: &str) -> Result<BigUint, ParseError> {
    Some(unbounded_literal(number)?).filter(|value| value.bits() <= MAX_BITS).ok_or_else(too_large)
}

/// As [`literal`], but hex and binary may have any length.
pub(super) fn unbounded_literal(number: &str) -> Result<BigUint, ParseError> {
    let (radix, digits) = radix_of(number);
    let malformed = || {
        let kind = match radix {
            16 => "hex",
            2 => "binary",
            _ => "decimal",
        };
        refusal!("{} is not a {kind} number", quoted(number))
    };
    if let Ok(small) = u64::from_str_radix(digits, radix) {
        return Ok(small.into());
    }
    // Conversion from decimal is quadratic, so a number that is surely too long is not converted.
    let significant = digits.trim_start_matches(['0', '_']).bytes().filter(|&b| b != b'_').count();
    if radix == 10 && significant as u64 > MAX_BITS * 30_103 / 100_000 + 1 {
        return Err(too_large());
    }
    BigUint::parse_bytes(digits.as_bytes(), radix).ok_or_else(malformed)
}

/// Gives the integer that a name stands for.
pub(super) type Names<'a> = &'a dyn Fn(&str) -> Result<BigInt, ParseError>;

pub(super) const NO_NAMES: Names = &|name| Err(refusal!("{} is not an integer", quoted(name)));

/// The value of a normalised text.
pub(super) fn value(text: &str, names: Names) -> Result<BigInt, ParseError> {
    let mut stack = Vec::new();
    for (operation, _) in compile(text, Type::Integer)? {
        step(operation, &mut stack, names)?;
    }
    Ok(pop(&mut stack))
}

/// Runs one operation of a program.
pub(super) fn step(
    operation: Operation,
    stack: &mut Vec<BigInt>,
    names: Names,
) -> Result<(), ParseError> {
    crate::checkpoint();
    let result = match operation {
        Operation::Number(number) => literal(number)?.into(),
        Operation::Name("x") | Operation::PowerOfX => {
            return Err(refusal!("an exponent must be an integer, and `x` is an element"));
        }
        Operation::Name(name) => names(name)?,
        Operation::Call { name, .. } => {
            let name = quoted(name);
            return Err(refusal!("an exponent must be an integer, so it cannot call {name}"));
        }
        Operation::Negate => -pop(stack),
        Operation::Add => pop(stack) + pop(stack),
        Operation::Mul => match (pop(stack), pop(stack)) {
            (a, b) if a.bits() + b.bits() > MAX_BITS + 1 => return Err(too_large()),
            (a, b) => a * b,
        },
        Operation::Div => {
            let divisor = pop(stack);
            exact_quotient(pop(stack), divisor)?
        }
        Operation::Pow => {
            let exponent = pop(stack);
            power(pop(stack), exponent)?
        }
    };
    if result.bits() > MAX_BITS {
        return Err(too_large());
    }
    stack.push(result);
    Ok(())
}

fn exact_quotient(dividend: BigInt, divisor: BigInt) -> Result<BigInt, ParseError> {
    if divisor.sign() == Sign::NoSign {
        return Err(crate::Error::DivisionByZero.into());
    }
    if (&dividend % &divisor).sign() != Sign::NoSign {
        return Err(refusal!(
            "an exponent or an order must be an integer, but a division in it is not exact"
        ));
    }
    Ok(dividend / divisor)
}

fn power(base: BigInt, exponent: BigInt) -> Result<BigInt, ParseError> {
    match (base.bits(), exponent.sign()) {
        (_, Sign::NoSign) => Ok(1.into()),
        (0, Sign::Minus) => Err(crate::Error::DivisionByZero.into()),
        (0 | 1, _) => Ok(if exponent.bit(0) { base } else { &base * &base }),
        (_, Sign::Minus) => {
            Err(refusal!("an exponent must be an integer, but a power in it is a fraction"))
        }
        (bits, Sign::Plus) => match u32::try_from(&exponent) {
            Ok(count) if (bits - 1) * u64::from(count) < MAX_BITS => Ok(base.pow(count)),
            _ => Err(too_large()),
        },
    }
}

/// Reads an integer expression, such as `0x10001` or `-(2^163 - 2)`. That is not constant time, and
/// the length of the result is that of its value: make a secret exponent from bytes.
impl FromStr for Exponent {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::from_integer_vartime(&evaluate(text)?))
    }
}

/// The value of an integer expression, such as `2^255 - 19`, or of hex in groups.
///
/// # Errors
///
/// If it is malformed, negative or longer than 2^20 bits.
pub fn parse_natural(text: &str) -> Result<BigUint, ParseError> {
    evaluate(text)?.to_biguint().ok_or_else(|| refusal!("{} is negative", quoted(text)))
}

fn evaluate(text: &str) -> Result<BigInt, ParseError> {
    let text = normalize(text)?;
    let text: String = super::lists::ungroup_hex(&text)?.unwrap_or_else(|| text.into_owned());
    value(&text, NO_NAMES)
}
