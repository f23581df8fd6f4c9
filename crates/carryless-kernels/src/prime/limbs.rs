//! Integers in short signed limbs, which is how a vector unit multiplies them.
//!
//! An integer is L limbs of w bits: Σ x_i·2^(w·i), with each x_i held in an `i32`. The limbs are
//! *balanced*: they lie from about −2^(w−1) to 2^(w−1). A product of two limbs then has only 2w − 2
//! bits, and a whole *column*, the sum of the products a_i·b_j with one value of i + j, fits in 64
//! bits with no carry. The representation is not unique.
//!
//! Montgomery's product in limbs divides by R′ = 2^(w·L), and not by R. R′ is at least 16·R. So if
//! a and b are between −2p and 2p, and q is between about ±R′/2, then (a·b + q·p)/R′ is between about
//! ±¾p, and needs no conditional subtraction.

use bytemuck::{cast_slice, cast_slice_mut};

use super::integer;
use crate::words::word_at;

/// The limbs that a vector holds. L is a multiple of this.
pub(super) const LANES: usize = 4;

/// The limbs of the integers modulo one p.
#[derive(Clone, Copy)]
pub struct LimbShape {
    /// w.
    pub(super) width: u32,
    /// L.
    pub(super) count: usize,
    /// log₂(R′/R).
    excess: usize,
}

/// A modulus in limbs, with the constants of its Montgomery product.
#[derive(Clone, Copy)]
pub(super) struct LimbModulus<'a> {
    pub shape: LimbShape,
    /// What [`LimbShape::derive`] filled.
    pub constants: &'a [u64],
}

/// The integers in [`LimbModulus::constants`], in their order.
#[derive(Clone, Copy)]
#[cfg_attr(not(simd_x86), allow(dead_code, reason = "only x86-64 has a kernel on limbs"))]
pub(super) enum Constant {
    /// p.
    Modulus,
    /// −1/p modulo R′.
    NegatedInverse,
    /// R mod p. A product with it takes a·R′ to a·R.
    IntoWords,
    /// R′ mod p, which stands for 1.
    One,
    /// R′²/R mod p. A product with it takes a·R to a·R′.
    IntoLimbs,
}

const CONSTANTS: usize = Constant::IntoLimbs as usize + 1;

impl<'a> LimbModulus<'a> {
    #[inline(always)]
    pub(super) fn constant(&self, which: Constant) -> &'a [u64] {
        &self.constants[which as usize * self.shape.words()..][..self.shape.words()]
    }
}

impl LimbShape {
    /// The widest limbs in which no column overflows modulo `p`, which has at most 256 words.
    ///
    /// The largest column is one of a·b + q·p. Its L terms from a·b are at most m² each, where m bounds
    /// a limb, and those from q·p add up to at most m·Σ|p_j|.
    pub(super) fn fitted(p: &[u64]) -> Self {
        let of_width = |width: u32| {
            let count = (64 * p.len() + 4).div_ceil(width as usize).next_multiple_of(LANES);
            Self { width, count, excess: width as usize * count - 64 * p.len() }
        };
        let fits = |shape: &Self| {
            let sum: u128 = shape.limbs_of(p).map(|limb| u128::from(limb.unsigned_abs())).sum();
            let m = u128::from(shape.largest_limb());
            // The last term leaves room for the carries that are added to a column.
            m * (shape.count as u128 * m + sum) + (1 << 40) < 1 << 63
        };
        (27..=29).rev().map(of_width).find(fits).expect("27 bits are enough for 256 words")
    }

    /// A bound on the magnitude of a limb. Carrying stops after two passes, the second of which moves at
    /// most 2^(63 − 2w) + 1 into a balanced limb.
    pub fn largest_limb(&self) -> u32 {
        (1 << (self.width - 1)) + (1 << (63 - 2 * self.width)) + 1
    }

    /// w.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The words that hold the limbs of one integer.
    #[inline(always)]
    pub(super) const fn words(&self) -> usize {
        self.count / 2
    }

    /// The words of the constants.
    pub const fn constant_words(&self) -> usize {
        CONSTANTS * self.words()
    }

    /// Fills `constants`, given p, R mod p and −1/p modulo 2^64. `spare` is twice as long as p.
    pub fn derive(
        &self,
        constants: &mut [u64],
        [p, one]: [&[u64]; 2],
        negated_inverse: u64,
        spare: &mut [u64],
    ) {
        let mut slots = constants.chunks_exact_mut(self.words());
        let mut store = |integer: &[u64]| slots.next().map(|slot| self.split(slot, integer));
        store(p);
        integer::negated_inverse_of(
            &mut spare[..(self.width as usize * self.count).div_ceil(64)],
            p,
            negated_inverse,
        );
        store(spare);
        let power = &mut spare[..p.len()];
        power.copy_from_slice(one);
        store(power);
        for _ in [Constant::One, Constant::IntoLimbs] {
            (0..self.excess).for_each(|_| integer::double_modulo(power, p));
            store(power);
        }
    }

    /// The limbs of `integer`, modulo R′.
    fn limbs_of(&self, integer: &[u64]) -> impl Iterator<Item = i32> {
        let (width, mut carry) = (self.width as usize, 0);
        (0..self.count).map(move |i| {
            let bits = word_at(integer, width * i);
            // A digit of 2^(w−1) or more becomes negative, and carries 1 into the next.
            let digit = (bits as i32 & ((1 << width) - 1)).wrapping_add(carry);
            carry = digit.wrapping_add(1 << (width - 1)) >> width;
            digit.wrapping_sub(carry << width)
        })
    }

    /// Sets `limbs` to `integer`, modulo R′.
    pub(super) fn split(&self, limbs: &mut [u64], integer: &[u64]) {
        let limbs = cast_slice_mut::<_, i32>(limbs).iter_mut();
        limbs.zip(self.limbs_of(integer)).for_each(|(limb, value)| *limb = value);
    }

    /// Sets `value` to the residue of `limbs`, which are between −p and p.
    pub(super) fn join(&self, value: &mut [u64], limbs: &[u64], p: &[u64]) {
        let mut limbs = cast_slice::<_, i32>(limbs).iter();
        // `pending` holds what has been read and not yet written, and the next limb goes at `position`.
        let (mut pending, mut position) = (0i128, 0);
        let mut next_word = || {
            while let (0..64, Some(&limb)) = (position, limbs.as_slice().first()) {
                pending = pending.wrapping_add(i128::from(limb) << (position & 63));
                position += self.width;
                limbs.next();
            }
            let word = pending as u64;
            (pending, position) = (pending >> 64, position.saturating_sub(64));
            word
        };
        value.fill_with(&mut next_word);
        // The word above is −1 or 0.
        integer::add_if(value, p, crate::mask_of_top_bit(next_word()));
    }
}
