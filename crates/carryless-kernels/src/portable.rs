//! Carry-less word products for CPUs with no instruction for them.
//!
//! An integer product is a carry-less one so long as carries cannot meet. Keep only every fourth
//! bit of each operand: a column of the product then sums fewer than 16 ones, so its carries stay
//! within the three-bit hole above it and its lowest bit is the sum modulo 2.

use crate::mask::opaque;

/// The width of the CPU that a portable word product is written for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Portable {
    Bits64,
    Bits32,
    Bits16,
}

impl Portable {
    pub const NATIVE: Self = if cfg!(target_pointer_width = "64") {
        Self::Bits64
    } else if cfg!(any(target_pointer_width = "16", target_arch = "m68k")) {
        // The time of the 68000's multiply instruction depends on its operand.
        Self::Bits16
    } else {
        Self::Bits32
    };

    pub const AVAILABLE: &[Self] = if cfg!(target_os = "none") {
        &[Self::NATIVE]
    } else {
        &[Self::Bits64, Self::Bits32, Self::Bits16]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Bits64 => "portable64",
            Self::Bits32 => "portable32",
            Self::Bits16 => "portable16",
        }
    }

    /// The carry-less product of two words.
    pub fn product(self, a: u64, b: u64) -> u128 {
        // With one choice, naming it here keeps the others out of the program.
        match if let [only] = Self::AVAILABLE { *only } else { self } {
            Self::Bits64 => product64(a, b),
            Self::Bits32 => product64_by_halves(a, b, product32),
            Self::Bits16 => product64_by_halves(a, b, product32_by_halves),
        }
    }
}

const EVERY_FOURTH_BIT: u128 = u128::MAX / 15;

/// The carry-less product of two words, by 20 integer products of 64 by 64 bits.
pub(crate) const fn product64(a: u64, b: u64) -> u128 {
    const M: u64 = EVERY_FOURTH_BIT as u64;
    // Sixteen ones in a column would overflow its hole, so the low four bits of `a` go apart.
    // They are adjacent, so their product with a spaced word has no carries at all.
    let (low, a) = ((a & 15) as u128, a & !15);
    let [a0, a1, a2, a3] =
        [(a & M) as u128, (a & M << 1) as u128, (a & M << 2) as u128, (a & M << 3) as u128];
    let [b0, b1, b2, b3] =
        [(b & M) as u128, (b & M << 1) as u128, (b & M << 2) as u128, (b & M << 3) as u128];
    (((a0 * b0) ^ (a1 * b3) ^ (a2 * b2) ^ (a3 * b1)) & EVERY_FOURTH_BIT)
        ^ (((a0 * b1) ^ (a1 * b0) ^ (a2 * b3) ^ (a3 * b2)) & EVERY_FOURTH_BIT << 1)
        ^ (((a0 * b2) ^ (a1 * b1) ^ (a2 * b0) ^ (a3 * b3)) & EVERY_FOURTH_BIT << 2)
        ^ (((a0 * b3) ^ (a1 * b2) ^ (a2 * b1) ^ (a3 * b0)) & EVERY_FOURTH_BIT << 3)
        ^ ((low * b0) ^ (low * b1) ^ (low * b2) ^ (low * b3))
}

/// Sixteen integer products of 32 by 32 bits.
fn product32(a: u32, b: u32) -> u64 {
    let spaced = |word: u32, class: usize| u64::from(word & (EVERY_FOURTH_BIT as u32) << class);
    let mut product = 0;
    for class in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= spaced(a, i) * spaced(b, (class + 4 - i) % 4);
        }
        product |= sum & (EVERY_FOURTH_BIT as u64) << class;
    }
    product
}

/// Shift and masked add: 16-bit CPUs have no multiplier, or one whose time depends on the data.
fn product16(a: u16, mut b: u16) -> u32 {
    let mut product = 0;
    for _ in 0..16 {
        let mask = opaque(u64::from((b.cast_signed() >> 15).cast_unsigned())) as u16;
        product = product << 1 ^ u32::from(a & mask);
        b <<= 1;
    }
    product
}

fn product32_by_halves(a: u32, b: u32) -> u64 {
    let low = product16(a as u16, b as u16);
    let high = product16((a >> 16) as u16, (b >> 16) as u16);
    let middle = product16((a ^ a >> 16) as u16, (b ^ b >> 16) as u16) ^ low ^ high;
    u64::from(low) ^ u64::from(middle) << 16 ^ u64::from(high) << 32
}

/// One Karatsuba step.
fn product64_by_halves(a: u64, b: u64, product32: impl Fn(u32, u32) -> u64) -> u128 {
    let low = product32(a as u32, b as u32);
    let high = product32((a >> 32) as u32, (b >> 32) as u32);
    let middle = product32((a ^ a >> 32) as u32, (b ^ b >> 32) as u32) ^ low ^ high;
    u128::from(low) ^ u128::from(middle) << 32 ^ u128::from(high) << 64
}
