//! The prime: its constants, and the arithmetic of one entry.

use bytemuck::Pod;

use crate::mask::opaque32;

/// The most terms in a pass.
pub(super) const DEPTH: usize = 256;
pub(super) const SMALL: u32 = 1 << 14;

/// An odd prime, with the constants of its kernel.
#[derive(Clone, Copy)]
pub(in crate::matrix) struct MatrixPrime {
    pub(super) p: u32,
    /// The terms whose sum cannot overflow.
    pub(super) run: usize,
    /// For a small prime, ⌊2^32/p⌋. For another, 1/p modulo 2^32.
    pub(super) reciprocal: u32,
    /// For a small prime, a multiple of p near 2^31. For another, 2^96 mod p.
    pub(super) constant: u32,
    /// 31, hidden from the compiler. If it saw that a shift makes a mask, it could branch in place of using it. Hiding each mask
    /// would keep the loops from being vectorised.
    sign_shift: u32,
}

#[allow(clippy::integer_division_remainder_used, reason = "p and sizes are public")]
impl MatrixPrime {
    pub fn new(p: u32) -> Self {
        let largest_term = u64::from(p / 2).pow(2);
        let (most, reciprocal, constant) = match p {
            ..SMALL => ((1 << 31) - 2 * u64::from(p), u32::MAX / p, (1 << 31) / p * p),
            _ => (
                (1 << 63) - (1 << 32),
                crate::words::inverse_of_odd(p.into()) as u32,
                ((1u128 << 96) % u128::from(p)) as u32,
            ),
        };
        // An even number, for pairs.
        let run = (most / largest_term).min(DEPTH as u64) as usize & !1;
        Self { p, run, reciprocal, constant, sign_shift: opaque32(31) }
    }

    pub fn is_small(&self) -> bool {
        self.p < SMALL
    }

    pub fn entries_in_word(&self) -> usize {
        match self.p {
            ..0x100 => 8,
            0x100..0x1_0000 => 4,
            _ => 2,
        }
    }

    /// `runs`·2^63 mod p.
    pub(super) fn bias(&self, runs: usize) -> u32 {
        ((1u64 << 63) % u64::from(self.p) * runs as u64 % u64::from(self.p)) as u32
    }
}

impl MatrixPrime {
    /// p if the top bit of `sign` is set, and otherwise 0.
    #[inline(always)]
    fn p_if_negative(self, sign: u32) -> u32 {
        self.p & sign.cast_signed().wrapping_shr(self.sign_shift).cast_unsigned()
    }

    /// The same for a small prime, in 16 bits so that a vector holds more.
    #[inline(always)]
    pub(super) fn short_p_if_negative(self, sign: i16) -> i16 {
        self.p as i16 & sign.wrapping_shr(self.sign_shift)
    }

    #[inline(always)]
    pub(super) fn centred(self, item: impl Item) -> i32 {
        let value = item.into();
        value.wrapping_sub(self.p_if_negative((self.p >> 1).wrapping_sub(value))).cast_signed()
    }

    #[inline(always)]
    pub(super) fn centred_short(self, item: impl Item) -> i16 {
        let value = item.into() as i16;
        value.wrapping_sub(self.short_p_if_negative(((self.p >> 1) as i16).wrapping_sub(value)))
    }

    /// a − b modulo p, if that is from −p up to but not p.
    #[inline(always)]
    pub(super) fn sub(self, a: u32, b: u32) -> u32 {
        let difference = a.wrapping_sub(b);
        // The top bit of this is the borrow (Warren, *Hacker's Delight*, 2012, section 2-13).
        difference.wrapping_add(self.p_if_negative(difference ^ (difference ^ b) & (a ^ b)))
    }
}

/// An entry of a row.
pub(super) trait Item: Pod + Into<u32> {
    fn truncated(value: u32) -> Self;
}

macro_rules! items {
    ($($Item:ty),*) => {$(
        impl Item for $Item {
            #[inline(always)]
            fn truncated(value: u32) -> Self {
                value as Self
            }
        }
    )*};
}

items!(u8, u16, u32);
