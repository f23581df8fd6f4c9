//! The order of a field: `p^m`, or `GF(q)`.

use alloc::string::{String, ToString};

use num_bigint::{BigInt, BigUint};

use super::integer::{self, NO_NAMES, parse_natural};
use super::lexer::normalize;
use super::{ParseError, refusal};
use crate::integers::as_power;
use crate::odd::is_prime;
use crate::{BinaryPolynomial, Error, MAX_DEGREE, MAX_ODD_DEGREE, check_prime};

/// The p and m of `2^8`, `(2^31 - 1)^33`, `GF(3^5)`, `GF(243)` or `2^255 - 19`.
///
/// A bare number that could be a degree or a small modulus is ambiguous. p is tested, which can take seconds.
///
/// # Errors
///
/// If the text is malformed or ambiguous, or no field within the limits has that order.
pub fn parse_field_order(text: &str) -> Result<(BigUint, u32), ParseError> {
    let text = normalize(text)?.to_lowercase().replace("**", "^");
    let inner = text
        .strip_prefix("gf")
        .map(str::trim_start)
        .and_then(|rest| rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')));
    let order = inner.unwrap_or(&text).trim();
    let integer = |text| integer::value(text, NO_NAMES);

    let (p, m) = if let Some((base, power)) = split_power(order) {
        (integer(base)?, integer(power)?)
    } else if inner.is_none()
        && order.bytes().all(|byte| byte.is_ascii_digit())
        && let Ok(number @ ..=MAX_DEGREE) = u32::try_from(integer(order)?)
    {
        return Err(refusal!(
            "it is ambiguous: write 2^{number} for that degree, or GF({number}) for that order"
        ));
    } else if inner.is_none()
        && let Some(Ok(number @ 4..=MAX_DEGREE)) =
            order.strip_prefix("0x").map(|hex| u32::from_str_radix(hex, 16))
        && BinaryPolynomial::from_words(&[number.into()])?.is_irreducible_vartime()?
    {
        return Err(refusal!(
            "it is ambiguous: write GF({number}) for that order, or give {order} as the modulus"
        ));
    } else if order
        .rsplit_once(['+', '-'])
        .is_some_and(|(_, last)| last.contains('^') && !last.contains([')', '*']))
    {
        return Err(refusal!("it is ambiguous: put a prime in brackets, as in (2^31-1)^33"));
    } else if order.contains(',') {
        return Err(refusal!("write the characteristic and the degree as p^m"));
    } else {
        let (p, m) = as_power(parse_natural(order)?);
        (p.into(), m.into())
    };

    let Some(p) = p.to_biguint() else {
        return Err(refusal!("the characteristic must be a prime, and cannot be negative"));
    };
    match u64::try_from(&p) {
        Ok(small) => Ok((p, small_order(small, m)?)),
        Err(_) => large_order(p, &m),
    }
}

/// GF(p^m), where p has more than 64 bits.
fn large_order(p: BigUint, m: &BigInt) -> Result<(BigUint, u32), ParseError> {
    if *m < BigInt::from(1) {
        return Err(refusal!("the m of p^m must be 1 or more"));
    }
    if let (root, count) = as_power(p.clone())
        && u64::try_from(&root).is_ok_and(is_prime)
    {
        return Err(refusal!(
            "the characteristic is not prime: write {root}^{}",
            degree_text(count * m)
        ));
    }
    let m = u64::try_from(m)
        .map_err(|_| refusal!("the m of p^m must be from 1 to {MAX_ODD_DEGREE}"))?;
    let m = crate::extension::check_size(p.bits(), m)?;
    check_prime(&p)?;
    Ok((p, m))
}

/// The degree, if it is within the limit and p is prime.
fn small_order(p: u64, m: BigInt) -> Result<u32, ParseError> {
    if !is_prime(p) {
        let (root, count) = as_power(p.into());
        if u64::try_from(&root).is_ok_and(is_prime) {
            return Err(refusal!("{p} is not prime: write {root}^{}", degree_text(count * m)));
        }
        return Err(Error::NotAnOddPrime(p).into());
    }
    let limit = if p == 2 { MAX_DEGREE } else { MAX_ODD_DEGREE };
    let m = u64::try_from(&m).map_err(|_| refusal!("the m of {p}^m must be from 1 to {limit}"))?;
    Ok(Error::check_degree(m, limit)?)
}

/// A degree for a message, or `m` if no field could have it.
fn degree_text(degree: BigInt) -> String {
    u32::try_from(degree).ok().filter(|&m| m > 0).map_or("m".into(), |m| m.to_string())
}

/// The base and the exponent, if `^` is the only operator outside brackets.
fn split_power(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut first) = (0, None);
    for (index, c) in text.char_indices() {
        match c {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth -= 1,
            '^' if depth == 0 => first = first.or(Some(index)),
            '+' | '-' | '*' | '/' if depth == 0 => return None,
            _ => {}
        }
    }
    first.map(|index| (&text[..index], &text[index + 1..]))
}
