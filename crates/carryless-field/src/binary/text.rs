//! Writing binary polynomials, with no allocator.

use core::fmt;

/// The exponents of the terms, highest first.
pub(crate) fn exponents(
    words: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator,
) -> impl Iterator<Item = u32> {
    words.enumerate().rev().flat_map(|(index, mut word)| {
        core::iter::from_fn(move || {
            let bit = word.checked_ilog2()?;
            word ^= 1 << bit;
            Some(64 * index as u32 + bit)
        })
    })
}

/// As `x^8 + x^4 + x^3 + x + 1`.
pub(crate) fn write_polynomial(
    f: &mut fmt::Formatter<'_>,
    words: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator,
) -> fmt::Result {
    crate::terms::write_terms(f, exponents(words).map(|exponent| (1, exponent)))
}

/// As `0x11b`.
pub(crate) fn write_hex(f: &mut fmt::Formatter<'_>, words: &[u64]) -> fmt::Result {
    let mut words = words.iter().rev().skip_while(|&&word| word == 0);
    write!(f, "{:#x}", words.next().unwrap_or(&0))?;
    words.try_for_each(|word| write!(f, "{word:016x}"))
}
