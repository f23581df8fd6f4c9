//! Writing a polynomial as a sum of terms.

use core::fmt;

/// Writes the non-zero (coefficient, exponent) pairs, as in `3*x^2 + x + 1`.
pub(crate) fn write_terms(
    f: &mut fmt::Formatter<'_>,
    terms: impl Iterator<Item = (u64, u32)>,
) -> fmt::Result {
    write_signed_terms(f, terms.map(|(coefficient, exponent)| (false, coefficient, exponent)))
}

/// The same with each coefficient as near to zero as it can be modulo `p`, as in `x^64 - 2`.
pub(crate) fn write_centred_terms(
    f: &mut fmt::Formatter<'_>,
    p: u64,
    terms: impl Iterator<Item = (u64, u32)>,
) -> fmt::Result {
    write_signed_terms(f, terms.map(|(c, exponent)| (p - c < c, c.min(p - c), exponent)))
}

fn write_signed_terms(
    f: &mut fmt::Formatter<'_>,
    terms: impl Iterator<Item = (bool, u64, u32)>,
) -> fmt::Result {
    let mut first = true;
    for (negative, coefficient, exponent) in terms.filter(|term| term.1 != 0) {
        f.write_str(match (core::mem::take(&mut first), negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        })?;
        match (coefficient, exponent) {
            (_, 0) => write!(f, "{coefficient}")?,
            (1, _) => f.write_str("x")?,
            _ => write!(f, "{coefficient}*x")?,
        }
        if exponent > 1 {
            write!(f, "^{exponent}")?;
        }
    }
    if first { f.write_str("0") } else { Ok(()) }
}
