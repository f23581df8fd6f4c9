//! The integers of an expression, which are refused before they can grow past the limit.

use alloc::string::String;
use core::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

use super::grammar::{Domain, NoNames, Parser};
use super::lexer::{normalize, radix_of};
use super::{ParseError, quoted, refusal};
use crate::Exponent;

const MAX_BITS: u64 = 1 << 20;

fn too_large() -> ParseError {
    refusal!("an integer would pass the limit of 2^20 bits")
}

fn limited(integer: BigInt) -> Result<BigInt, ParseError> {
    if integer.bits() > MAX_BITS { Err(too_large()) } else { Ok(integer) }
}

/// The value of a decimal, `0x` or `0b` number.
pub(super) fn literal(number: &str) -> Result<BigUint, ParseError> {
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
    let integer = BigUint::parse_bytes(digits.as_bytes(), radix).ok_or_else(malformed)?;
    if integer.bits() > MAX_BITS { Err(too_large()) } else { Ok(integer) }
}

/// The domain of exponents.
pub(super) struct Integers;

impl<N: super::grammar::Names> Domain<N> for Integers {
    type Value = BigInt;

    fn number(&self, number: &str) -> Result<BigInt, ParseError> {
        Ok(literal(number)?.into())
    }

    fn name(&self, names: &N, name: &str) -> Result<BigInt, ParseError> {
        if name == "x" {
            return Err(refusal!("an exponent must be an integer, and `x` is an element"));
        }
        names.integer(name)
    }

    fn call(&self, name: &str, _: BigInt, _: Option<BigInt>) -> Result<BigInt, ParseError> {
        Err(refusal!("an exponent must be an integer, so it cannot call {}", quoted(name)))
    }

    fn negate(&self, a: BigInt) -> BigInt {
        -a
    }

    fn add(&self, a: BigInt, b: BigInt) -> Result<BigInt, ParseError> {
        limited(a + b)
    }

    fn mul(&self, a: BigInt, b: BigInt) -> Result<BigInt, ParseError> {
        if a.bits() + b.bits() > MAX_BITS + 1 { Err(too_large()) } else { limited(a * b) }
    }

    fn div(&self, a: BigInt, b: BigInt) -> Result<BigInt, ParseError> {
        if b.sign() == Sign::NoSign {
            return Err(crate::Error::DivisionByZero.into());
        }
        if (&a % &b).sign() != Sign::NoSign {
            return Err(refusal!(
                "an exponent must be an integer, but a division in it is not exact"
            ));
        }
        Ok(a / b)
    }

    fn pow(&self, base: BigInt, exponent: BigInt) -> Result<BigInt, ParseError> {
        match (base.bits(), exponent.sign()) {
            (_, Sign::NoSign) => Ok(1.into()),
            (0, Sign::Minus) => Err(crate::Error::DivisionByZero.into()),
            (0 | 1, _) => Ok(if exponent.bit(0) { base } else { &base * &base }),
            (_, Sign::Minus) => {
                Err(refusal!("an exponent must be an integer, but a power in it is a fraction"))
            }
            (bits, Sign::Plus) => match u32::try_from(&exponent) {
                Ok(count) if (bits - 1) * u64::from(count) < MAX_BITS => limited(base.pow(count)),
                _ => Err(too_large()),
            },
        }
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

/// The big-endian bytes of an integer expression that is not negative. This serves the front ends, and
/// is not public interface.
#[doc(hidden)]
pub fn parse_natural(text: &str) -> Result<alloc::vec::Vec<u8>, ParseError> {
    let natural =
        evaluate(text)?.to_biguint().ok_or_else(|| refusal!("{} is negative", quoted(text)))?;
    Ok(natural.to_bytes_be())
}

fn evaluate(text: &str) -> Result<BigInt, ParseError> {
    let text = normalize(text)?;
    let text: String = super::lists::ungroup_hex(&text)?.unwrap_or_else(|| text.into_owned());
    Parser::evaluate(&NoNames, &Integers, &text)
}
