//! The table of default moduli, which the example `default_moduli` searches for and writes.
//!
//! Each degree m from 2 on has 16 little-endian bits. A value k below 2^15 is x^m + x^k + 1.
//! Otherwise the low 15 bits are the *rank* of x^m + x^a + x^b + x^c + 1, with a > b > c: the
//! number of pentanomials of degree m that come before it in numerical order. In binomial
//! coefficients the rank is C(a − 1, 3) + C(b − 1, 2) + C(c − 1, 1).

use alloc::vec::Vec;

use crate::Error;

const TABLE: &[[u8; 2]] = include_bytes!("default_moduli.bin").as_chunks().0;
const PENTANOMIAL: u32 = 0x8000;

/// The exponents of the default modulus of degree m.
pub(crate) fn default_exponents(m: u32) -> Result<Vec<u32>, Error> {
    if super::check_degree(m.into())? == 1 {
        return Ok([1, 0].into());
    }
    let entry = usize::try_from(m - 2).ok().and_then(|index| TABLE.get(index));
    let entry = u32::from(u16::from_le_bytes(*entry.ok_or(Error::NoDefaultModulus(m))?));
    let Some(mut rank) = entry.checked_sub(PENTANOMIAL) else {
        return Ok([m, entry, 0].into());
    };
    // Each exponent in turn is the largest whose binomial coefficient fits in what is left of the
    // rank.
    let [a, b, c] = [3, 2, 1].map(|k| {
        let mut n = k - 1;
        while binomial(n + 1, k) <= rank {
            n += 1;
        }
        rank -= binomial(n, k);
        n + 1
    });
    Ok([m, a, b, c, 0].into())
}

fn binomial(n: u32, k: u32) -> u32 {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}
