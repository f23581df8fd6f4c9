//! Strings of bits, 64 to a word from its low end.

use core::ops::Range;

use super::words::Words;

/// The bits in `range`, with zeros for any past the end.
pub fn slice(words: &[u64], range: Range<usize>) -> Words {
    let (rest, shift) = (&words[words.len().min(range.start / 64)..], range.start % 64);
    let mut slice = Words::padded(rest, range.len().div_ceil(64));
    if shift > 0 && !rest.is_empty() {
        slice.iter_mut().for_each(|word| *word >>= shift);
        slice.iter_mut().zip(&rest[1..]).for_each(|(word, next)| *word |= next << (64 - shift));
    }
    clear_from(&mut slice, range.len());
    slice
}

/// Adds `addend` to `sum`, modulo 2, from bit `offset` on. Any bits that do not fit are zero.
pub fn add_at(sum: &mut [u64], addend: &[u64], offset: usize) {
    let (sum, shift) = (&mut sum[offset / 64..], offset % 64);
    sum.iter_mut().zip(addend).for_each(|(sum, word)| *sum ^= word << shift);
    if shift > 0 && !sum.is_empty() {
        sum[1..].iter_mut().zip(addend).for_each(|(sum, word)| *sum ^= word >> (64 - shift));
    }
}

/// As [`slice`], with no copy if the range starts at 0 and is within `words`.
pub fn into_slice(mut words: Words, range: Range<usize>) -> Words {
    if range.start > 0 || words.len() < range.end.div_ceil(64) {
        return slice(&words, range);
    }
    words.truncate(range.end.div_ceil(64));
    clear_from(&mut words, range.end);
    words
}

/// Clears the bits of the last word from bit `start` of the string on.
pub fn clear_from(words: &mut [u64], start: usize) {
    if !start.is_multiple_of(64) {
        words[start / 64] &= (1 << (start % 64)) - 1;
    }
}

/// The first 64 terms of the power series 1/h over GF(2), where h is odd. Each step of the long division finds one.
pub fn inverse_series(h: u64) -> u64 {
    // The remainder is kept shifted down, and the terms come in at the top.
    let (mut remainder, mut inverse) = (1u64, 0);
    for _ in 0..64 {
        let mask = carryless_kernels::mask_of_top_bit(remainder << 63);
        (inverse, remainder) = (inverse >> 1 | remainder << 63, (remainder ^ h & mask) >> 1);
    }
    inverse
}
