//! Writing a polynomial as a sum of terms.

use core::fmt;
use core::ops::Sub;

/// A word, or an integer of any size.
pub(crate) trait Coefficient:
    Clone + Ord + From<u8> + Sub<Output = Self> + fmt::Display
{
}

impl<C: Clone + Ord + From<u8> + Sub<Output = C> + fmt::Display> Coefficient for C {}

/// Writes the non-zero (coefficient, exponent) pairs, as in `3*x^2 + x + 1`.
pub(crate) fn write_terms(
    f: &mut fmt::Formatter<'_>,
    terms: impl Iterator<Item = (impl Coefficient, u32)>,
) -> fmt::Result {
    write_signed_terms(f, terms.map(|(coefficient, exponent)| (false, coefficient, exponent)))
}

/// The same with each coefficient as near to zero as it can be modulo `p`, as in `x^64 - 2`.
pub(crate) fn write_centred_terms<C: Coefficient>(
    f: &mut fmt::Formatter<'_>,
    p: C,
    terms: impl Iterator<Item = (C, u32)>,
) -> fmt::Result {
    let centred = |(coefficient, exponent): (C, u32)| {
        let opposite = p.clone() - coefficient.clone();
        (opposite < coefficient, opposite.min(coefficient), exponent)
    };
    write_signed_terms(f, terms.map(centred))
}

fn write_signed_terms<C: Coefficient>(
    f: &mut fmt::Formatter<'_>,
    terms: impl Iterator<Item = (bool, C, u32)>,
) -> fmt::Result {
    let mut first = true;
    for (negative, coefficient, exponent) in terms.filter(|term| term.1 != C::from(0)) {
        f.write_str(match (core::mem::take(&mut first), negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        })?;
        match (coefficient == C::from(1), exponent) {
            (_, 0) => write!(f, "{coefficient}")?,
            (true, _) => f.write_str("x")?,
            _ => write!(f, "{coefficient}*x")?,
        }
        if exponent > 1 {
            write!(f, "^{exponent}")?;
        }
    }
    if first { f.write_str("0") } else { Ok(()) }
}
