//! Writing a polynomial as a sum of terms.

use core::fmt;

/// Writes the non-zero (coefficient, exponent) pairs, as in `3*x^2 + x + 1`.
pub(crate) fn write_terms(
    f: &mut fmt::Formatter<'_>,
    terms: impl Iterator<Item = (u64, u32)>,
) -> fmt::Result {
    let mut separator = "";
    for (coefficient, exponent) in terms.filter(|&(coefficient, _)| coefficient != 0) {
        f.write_str(separator)?;
        match (coefficient, exponent) {
            (_, 0) => write!(f, "{coefficient}")?,
            (1, _) => f.write_str("x")?,
            _ => write!(f, "{coefficient}*x")?,
        }
        if exponent > 1 {
            write!(f, "^{exponent}")?;
        }
        separator = " + ";
    }
    if separator.is_empty() { f.write_str("0") } else { Ok(()) }
}
