//! Slow, plain arithmetic on public polynomials that the compiler can run for a `const`.

use crate::portable::product64;
use crate::words::{bit_length_vartime, spread, word_at};

/// One word of a long division by F: the q for which q·F has the word `leading` at word n. `top` is
/// the top word of the tail.
const fn quotient_word(leading: u64, mut top: u64) -> u64 {
    // With T = top / x^64, word n of q·F is ⌊q·(1 + T)⌋. So q is ⌊leading / (1 + T)⌋, and over GF(2) that
    // inverse is (1 + T)(1 + T²)(1 + T⁴)…, whose later factors are too near 1 to count.
    let mut quotient = leading;
    while top != 0 {
        quotient ^= (product64(quotient, top) >> 64) as u64;
        top = spread((top >> 32) as u32);
    }
    quotient
}

/// Writes ⌊x^(128n) / F⌋ − x^(64n), for F = x^(64n) + `tail`.
pub(crate) const fn reciprocal_vartime(tail: &[u64], reciprocal: &mut [u64]) {
    // Long division of x^(128n) by F, in place. Taking off x^(64n)·F leaves tail·x^(64n), so the
    // high half of the remainder starts as the tail. Each word of the quotient replaces the word
    // that it cancels. The low half of the remainder is never needed.
    let n = tail.len();
    reciprocal.copy_from_slice(tail);
    let mut i = n;
    while i > 0 {
        i -= 1;
        let quotient = quotient_word(reciprocal[i], tail[n - 1]);
        let mut j = n - 1 - i;
        while quotient != 0 && j < n {
            if tail[j] != 0 {
                let product = product64(quotient, tail[j]);
                reciprocal[i + j + 1 - n] ^= (product >> 64) as u64;
                if i + j >= n {
                    reciprocal[i + j - n] ^= product as u64;
                }
            }
            j += 1;
        }
        reciprocal[i] = quotient;
    }
}

/// Squares `value` modulo F = x^(64n) + `tail`. `wide` is scratch of at least 2n words.
pub const fn square_vartime(value: &mut [u64], tail: &[u64], wide: &mut [u64]) {
    let n = tail.len();
    let span = bit_length_vartime(tail).div_ceil(64);
    let mut i = 0;
    while i < n {
        wide[2 * i] = spread(value[i] as u32);
        wide[2 * i + 1] = spread((value[i] >> 32) as u32);
        i += 1;
    }
    while i > 0 {
        i -= 1;
        let quotient = if span < n { wide[n + i] } else { quotient_word(wide[n + i], tail[n - 1]) };
        let mut j = 0;
        while j < span {
            if tail[j] != 0 {
                let product = product64(quotient, tail[j]);
                wide[i + j] ^= product as u64;
                wide[i + j + 1] ^= (product >> 64) as u64;
            }
            j += 1;
        }
    }
    value.copy_from_slice(wide.split_at(n).0);
}

/// Replaces `value` by its remainder modulo `divisor`, which is not zero.
pub const fn remainder_vartime(value: &mut [u64], divisor: &[u64]) {
    let divisor_bits = bit_length_vartime(divisor);
    let mut bits = bit_length_vartime(value);
    while bits >= divisor_bits {
        let shift = bits - divisor_bits;
        let (mut index, end) = (shift / 64 + 1, bits.div_ceil(64));
        value[index - 1] ^= divisor[0] << (shift % 64);
        while index < end {
            value[index] ^= word_at(divisor, 64 * index - shift);
            index += 1;
        }
        bits = bit_length_vartime(value.split_at(end).0);
    }
}

/// Whether `a` and `b` have no common factor, by Euclid's algorithm. Both are overwritten.
pub const fn are_coprime_vartime<'a>(mut a: &'a mut [u64], mut b: &'a mut [u64]) -> bool {
    while bit_length_vartime(b) > 0 {
        remainder_vartime(a, b);
        (a, b) = (b, a);
    }
    bit_length_vartime(a) == 1
}
