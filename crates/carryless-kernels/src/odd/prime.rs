//! The characteristic, and the packing of coefficients that follows from its size.

/// An odd prime p, with the constants of Montgomery's method for R = 2^[`Prime::slot_bits`].
#[derive(Clone, Copy)]
pub struct Prime {
    p: u64,
    slot_bits: u32,
    /// 1/p modulo 2^64.
    pub(crate) inverse: u64,
    /// R, R² and R³ modulo p.
    pub(crate) radix_powers: [u64; 3],
}

impl Prime {
    /// The constants for `p`, which must be odd and above 1.
    #[allow(clippy::integer_division_remainder_used, reason = "p is public")]
    pub const fn new(p: u64) -> Self {
        let slot_bits = if p >> 16 == 0 {
            16
        } else if p >> 32 == 0 {
            32
        } else {
            64
        };
        let inverse = crate::words::inverse_of_odd(p);
        let mut prime = Self { p, slot_bits, inverse, radix_powers: [0; 3] };
        let radix = ((1u128 << slot_bits) % p as u128) as u64;
        let square = prime.mul_vartime(radix, radix);
        prime.radix_powers = [radix, square, prime.mul_vartime(square, radix)];
        prime
    }

    /// p, as an integer of one word.
    pub const fn as_words(&self) -> &[u64] {
        core::slice::from_ref(&self.p)
    }

    /// The prime p itself.
    #[inline(always)]
    pub const fn get(&self) -> u64 {
        self.p
    }

    /// The bits that a packed coefficient takes: 16, 32 or 64.
    #[inline(always)]
    pub const fn slot_bits(&self) -> u32 {
        self.slot_bits
    }

    /// The coefficients in a word: 4, 2 or 1. It is found by shifts, as this module must hold no
    /// division.
    #[inline(always)]
    pub const fn per_word(&self) -> usize {
        4 >> (self.slot_bits >> 5)
    }

    /// The word that holds coefficient `k`, and the shift within it.
    #[inline(always)]
    const fn position(&self, k: usize) -> (usize, u32) {
        (k >> (2 - (self.slot_bits >> 5)), (k & (self.per_word() - 1)) as u32 * self.slot_bits)
    }

    /// Coefficient `k` of packed `words`.
    #[inline]
    pub const fn coefficient(&self, words: &[u64], k: usize) -> u64 {
        let (index, shift) = self.position(k);
        words[index] >> shift & u64::MAX >> (64 - self.slot_bits)
    }

    /// Replaces coefficient `k` of packed `words` by a value that fits its slot.
    #[inline]
    pub const fn set_coefficient(&self, words: &mut [u64], k: usize, value: u64) {
        let (index, shift) = self.position(k);
        words[index] =
            words[index] & !(u64::MAX >> (64 - self.slot_bits) << shift) | value << shift;
    }

    /// As [`Prime::scaled`], by a division. Leaks a.
    pub const fn scaled_vartime(&self, a: u64) -> u64 {
        self.mul_vartime(a, self.radix_powers[0])
    }

    /// a·b modulo p, by a division. Leaks both.
    pub const fn mul_vartime(&self, a: u64, b: u64) -> u64 {
        self.mul_add_vartime(a, b, 0)
    }

    /// a·b + c modulo p, by a division. Leaks all three.
    #[allow(clippy::integer_division_remainder_used, reason = "it never sees a secret")]
    pub const fn mul_add_vartime(&self, a: u64, b: u64, c: u64) -> u64 {
        ((a as u128 * b as u128 + c as u128) % self.p as u128) as u64
    }

    /// `base`^`exponent` modulo p. Leaks both.
    pub const fn pow_vartime(&self, mut base: u64, mut exponent: u64) -> u64 {
        let mut power = 1;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.mul_vartime(power, base);
            }
            (base, exponent) = (self.mul_vartime(base, base), exponent >> 1);
        }
        power
    }
}
