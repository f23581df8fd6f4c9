//! Square roots in odd characteristic, in constant time.
//!
//! Let the field have q elements, and write q − 1 = 2^s·(2h + 1). For a square a, the first guess
//! r = a^(h+1) has r² = a·t, where the *error* t = a^(2h+1) has an order that divides 2^(s−1). If z has
//! order 2^s, then t·z^(2e) = 1 for some e, and r·z^e is a root (Tonelli, 1891).
//!
//! Finding e is a discrete logarithm in a group whose order is a power of two. It is found half of its
//! bits at a time, which takes about 2s·log₂s products where one bit at a time takes s²/2 (Shoup, *A
//! Computational Introduction to Number Theory and Algebra*, 2008, section 11.2.3).

use carryless_kernels::words::word_at;
use carryless_kernels::{mask_if_zero, mask_of_top_bit};

use crate::element::StorageOf;
use crate::storage::Memory;
use crate::{Element, ExponentRef, Ring, power};

/// Replaces q − 1 = 2^s·(2h + 1) by h, and returns s. Any even integer above 0 will do for q − 1.
pub(crate) fn split_twos(words: &mut [u64]) -> u32 {
    let zero_words = words.iter().take_while(|&&word| word == 0).count();
    let twos = 64 * zero_words as u32 + words[zero_words].trailing_zeros();
    for i in 0..words.len() {
        words[i] = word_at(words, 64 * i + twos as usize + 1);
    }
    twos
}

impl<R: Ring> Element<'_, R> {
    /// This to the power 2h + 1, where `half` is h. That has order 2^s if this is not a square.
    pub(crate) fn odd_power(&self, half: &[u64]) -> Self {
        self.positive_power_vartime(half).square() * self
    }

    /// One of the two roots of this, if it is a square. `half` is h, `twos` is s and `unity` is z.
    pub(crate) fn either_root(&self, half: &[u64], twos: u32, unity: &Self) -> Self {
        let power = self.positive_power_vartime(half);
        let guess = &power * self;
        if twos == 1 {
            return guess;
        }
        StorageOf::<R>::with_buffer::<1, _>(twos.div_ceil(64) as usize, |words| {
            words.fill(0);
            cancel(power * &guess, unity.square(), 0..twos - 1, words);
            let e = ExponentRef { words, bits: twos as usize - 1, negative: false };
            guess
                * Self::build(self.ring(), |out| power::pow(self.core(), out, unity.as_words(), e))
        })
    }

    /// Copies `other` if `mask` is all ones, and does nothing if it is zero, in constant time.
    pub(crate) fn replace_if(&mut self, mask: u64, other: &Self) {
        for (word, other) in self.words_mut().iter_mut().zip(other.as_words()) {
            *word ^= (*word ^ other) & mask;
        }
    }
}

/// Finds the e of n bits for which t·g^e = 1, where g has order 2^n and n is the length of `bits`. It is
/// stored at those `bits` of `out`.
fn cancel<R: Ring>(
    mut t: Element<R>,
    mut g: Element<R>,
    mut bits: core::ops::Range<u32>,
    out: &mut [u64],
) {
    while bits.len() > 1 {
        // The low half of e is the same logarithm for the powers of t and g by 2^(the bits above it).
        let middle = bits.start.midpoint(bits.end);
        let above = bits.end - middle;
        cancel(t.square_times(above), g.square_times(above), bits.start..middle, out);
        // Multiplying that half in leaves the high half, to the base g^(2^(the bits below it)).
        for bit in bits.start..middle {
            let is_set = mask_of_top_bit(out[bit as usize / 64] << (63 - bit % 64));
            t.replace_if(is_set, &(&t * &g));
            g = g.square();
        }
        bits.start = middle;
    }
    // Now g is −1, and t is 1 or −1.
    let is_minus_one = mask_if_zero(t.as_words().iter().zip(g.as_words()).map(|(t, g)| t ^ g));
    out[bits.start as usize / 64] |= (is_minus_one & 1) << (bits.start % 64);
}
