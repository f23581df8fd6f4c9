//! Small operations on the words of a polynomial or an integer.

/// Adds `addend` to the start of `sum`.
#[inline(always)]
pub fn add(sum: &mut [u64], addend: &[u64]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum ^= addend;
    }
}

/// The 64 bits that start at bit `start`. Bits past the end are zero.
#[inline]
pub const fn word_at(words: &[u64], start: usize) -> u64 {
    let (index, shift) = (start / 64, (start % 64) as u32);
    let low = if index < words.len() { words[index] } else { 0 };
    let high = if index + 1 < words.len() { words[index + 1] } else { 0 };
    funnel_right(low, high, shift)
}

/// The low word of `high:low >> shift`, for a shift below 64.
#[inline(always)]
pub(crate) const fn funnel_right(low: u64, high: u64, shift: u32) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

/// The high word of `high:low << shift`, for a shift below 64.
#[inline(always)]
pub(crate) const fn funnel_left(low: u64, high: u64, shift: u32) -> u64 {
    high << shift | low >> 1 >> (63 - shift)
}

/// The number of bits up to and including the highest one that is set, which leaks.
pub const fn bit_length_vartime(words: &[u64]) -> usize {
    let mut count = words.len();
    while count > 0 && words[count - 1] == 0 {
        count -= 1;
    }
    if count == 0 { 0 } else { count * 64 - words[count - 1].leading_zeros() as usize }
}

/// Moves bit i to bit 2i. That squares a polynomial over GF(2), where the cross terms 2·a_i·a_j
/// vanish.
#[inline(always)]
pub const fn spread(half: u32) -> u64 {
    let mut word = half as u64;
    word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
    word = (word | word << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word << 2) & 0x3333_3333_3333_3333;
    (word | word << 1) & 0x5555_5555_5555_5555
}

/// Moves bit 2i to bit i and drops the odd bits: the inverse of [`spread`].
#[inline(always)]
pub const fn gather(mut word: u64) -> u32 {
    word &= 0x5555_5555_5555_5555;
    word = (word | word >> 1) & 0x3333_3333_3333_3333;
    word = (word | word >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
    word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
    (word | word >> 16) as u32
}

/// The inverse of an odd word modulo 2^64, by Newton's iteration x ↦ x·(2 − word·x). An odd number is
/// its own inverse modulo 8, and each step doubles the number of bits that are right. Leaks the word.
pub const fn inverse_of_odd(word: u64) -> u64 {
    let mut inverse = word;
    while inverse.wrapping_mul(word) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(word)));
    }
    inverse
}

/// The words in a line of the cache. A vector that straddles two lines takes twice as long to load.
pub const LINE_WORDS: usize = 8;

/// How many of `words` come before the first line of the cache that starts in them.
pub fn words_before_line(words: &[u64]) -> usize {
    words.as_ptr().align_offset(8 * LINE_WORDS).min(LINE_WORDS)
}
