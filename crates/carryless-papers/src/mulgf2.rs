//! Koç and Acar's MULGF2, the carry-less product of two words, in each of their ways (sections 6 and 7).

use alloc::vec::Vec;
use core::fmt;

use crate::word::Unsigned;
use crate::{Counter, Operation, Word};

/// A way to multiply two words.
pub trait MulGf2 {
    /// The high and the low word of the product, without counting it as one [`Operation::MulGf2`].
    fn product<W: Word>(&self, ops: &impl Counter, a: W, b: W) -> (W, W);

    /// The same, counted.
    #[inline(always)]
    fn mul<W: Word>(&self, ops: &impl Counter, a: W, b: W) -> (W, W) {
        ops.count(Operation::MulGf2, 1);
        self.product(ops, a, b)
    }
}

/// Shifts and XORs: 2w and w of them.
#[derive(Clone, Copy, Debug)]
pub struct Emulation;

impl MulGf2 for Emulation {
    #[inline(always)]
    fn product<W: Word>(&self, ops: &impl Counter, a: W, b: W) -> (W, W) {
        // H and L are one double word, since Rust has no rotation through the carry.
        let mut h_l = W::Double::ZERO;
        for j in (0..W::BITS).rev() {
            ops.count(Operation::Shift, 2);
            // The paper counts an XOR for every bit, set or not.
            h_l = ops.xor(h_l << 1, if b.bit(j) { a.cast() } else { W::Double::ZERO });
        }
        ((h_l >> W::BITS).cast(), h_l.cast())
    }
}

/// Two tables of 64 KB, with the high and the low bytes of all products of bytes. A longer word is cut in
/// halves, which is the paper's *hybrid*.
pub struct Tables {
    high: alloc::boxed::Box<[u8; 1 << 16]>,
    low: alloc::boxed::Box<[u8; 1 << 16]>,
}

impl Tables {
    /// Fills the tables.
    pub fn new() -> Self {
        let products = (0..=u16::MAX).map(|i| Emulation.product(&(), (i >> 8) as u8, i as u8));
        let (high, low): (Vec<_>, Vec<_>) = products.unzip();
        let [high, low] =
            [high, low].map(|table| table.try_into().expect("there are 2^16 products"));
        Self { high, low }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self::new()
    }
}

impl MulGf2 for Tables {
    #[inline]
    fn product<W: Word>(&self, ops: &impl Counter, a: W, b: W) -> (W, W) {
        if W::BITS == 8 {
            ops.count(Operation::Lookup, 2);
            let index = (a.widen() << 8 | b.widen()) as usize;
            return (self.high[index].cast(), self.low[index].cast());
        }
        let half = W::BITS / 2;
        let halves = |word: W| -> [W::Half; 2] { [ops.shr(word, half).cast(), word.cast()] };
        let ([a_h, a_l], [b_h, b_l]) = (halves(a), halves(b));
        let (high, low) = (self.product(ops, a_h, b_h), self.product(ops, a_l, b_l));
        let (first, second) = (self.product(ops, a_h, b_l), self.product(ops, a_l, b_h));
        // The cross products straddle the two words.
        let upper = ops.xor(high.1, ops.xor(first.0, second.0));
        let lower = ops.xor(low.0, ops.xor(first.1, second.1));
        let join = |h: W::Half, l: W::Half| ops.or(ops.shl(h.cast(), half), l.cast());
        (join(high.0, upper), join(lower, low.1))
    }
}

/// The instruction that the paper wished for: PCLMULQDQ or PMULL.
#[derive(Clone, Copy)]
pub struct Instruction(carryless_kernels::Clmul);

impl Instruction {
    /// The instruction, if this CPU has one.
    pub fn detect() -> Option<Self> {
        carryless_kernels::Clmul::detect().map(Self)
    }
}

impl fmt::Debug for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instruction").finish_non_exhaustive()
    }
}

impl MulGf2 for Instruction {
    #[inline(always)]
    fn product<W: Word>(&self, _: &impl Counter, a: W, b: W) -> (W, W) {
        let product = self.0.product(a.cast(), b.cast());
        (W::truncate(product >> W::BITS), W::truncate(product))
    }
}
