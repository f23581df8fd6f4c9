//! Writing polynomials. Nothing here is constant time.

use alloc::string::ToString;
use core::fmt;

use super::engine::{Dense, Engine};
use super::{Factorisation, Polynomial};
use crate::terms::write_centred_terms;
use crate::{Field, Ring};

/// The terms from the top. Over GF(p) the variable is x, and each coefficient is the residue that is nearest to zero, as
/// in `x^3 - 2*x + 1`. Over a larger field the variable is y, as in `y^2 + 0x57*y + 1` or `(x + 1)*y^2 + 2*x`.
///
/// [`PolynomialRing::parse`](crate::PolynomialRing::parse) reads it back. So that a constant is not taken for a
/// polynomial in x, one that has x is written as `(x + 1)*y^0`.
impl<F: Field> fmt::Display for Polynomial<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_polynomial(f, self.engine(), &self.dense)
    }
}

impl<F: Field> fmt::Debug for Polynomial<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} over {}", self.field())
    }
}

fn write_polynomial(f: &mut fmt::Formatter<'_>, engine: &Engine, a: &Dense) -> fmt::Result {
    let field = engine.field();
    if engine.is_packed() {
        return crate::binary::write_polynomial(
            f,
            a.words.iter().enumerate().map(|(k, &word)| (crate::checkpoint_at_step(k), word).1),
        );
    }
    let terms =
        (0..a.len).rev().map(|k| (crate::checkpoint_at_step(k), engine.get(a, k), k as u32));
    let terms = terms.filter(|term| !term.1.is_zero());
    if field.degree() == 1 {
        return match field.small_characteristic() {
            Some(p) => write_centred_terms(f, p, terms.map(|((), c, k)| (c.as_words()[0], k))),
            None => write_centred_terms(
                f,
                field.characteristic(),
                terms.map(|((), c, k)| (c.to_integer(), k)),
            ),
        };
    }
    let mut separator = "";
    for ((), coefficient, exponent) in terms {
        let is_alone = separator.is_empty();
        f.write_str(core::mem::replace(&mut separator, " + "))?;
        let (text, is_one) = (coefficient.to_string(), coefficient == field.one());
        let has_x = !text.starts_with("0x") && text.contains('x');
        match exponent {
            0 if is_alone && has_x => write!(f, "{}*y^0", bracketed(&text))?,
            0 => f.write_str(if is_one { "1" } else { &text })?,
            _ if is_one => f.write_str("y")?,
            _ => write!(f, "{}*y", bracketed(&text))?,
        }
        if exponent > 1 {
            write!(f, "^{exponent}")?;
        }
    }
    if separator.is_empty() { f.write_str("0") } else { Ok(()) }
}

/// A factor of a product, in brackets if it is a sum.
fn bracketed(text: &str) -> impl fmt::Display {
    fmt::from_fn(
        move |f| if text.contains(' ') { write!(f, "({text})") } else { f.write_str(text) },
    )
}

impl<F: Field> fmt::Display for Factorisation<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        match (&self.factors[..], self.unit == self.unit.ring.one()) {
            ([], _) => return write!(f, "{}", self.unit),
            ([(factor, 1)], true) => return write!(f, "{factor}"),
            (_, true) => {}
            (_, false) => {
                match self.unit.field().degree() {
                    1 => write!(f, "{}", self.unit)?,
                    _ => write!(f, "{}", bracketed(&self.unit.coefficient(0).to_string()))?,
                }
                separator = "*";
            }
        }
        for (factor, exponent) in &self.factors {
            write!(
                f,
                "{}{}",
                core::mem::replace(&mut separator, "*"),
                bracketed(&factor.to_string())
            )?;
            if *exponent > 1 {
                write!(f, "^{exponent}")?;
            }
        }
        Ok(())
    }
}

crate::debug_as_display!([F: Field] Factorisation<F>);
