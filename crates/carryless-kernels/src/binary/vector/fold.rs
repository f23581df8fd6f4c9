//! Folding by a tail of one or two words in a single pass, fused with squaring where there is one.

use core::slice::ChunksExact;

use crate::binary::modulus::Modulus;
use crate::simd::{Cpu, HIGH_HIGH, HIGH_LOW, LOW_HIGH, LOW_LOW, Vector};

/// A value of 2n words that can be read a vector at a time.
pub(super) trait Unreduced<V: Vector>: Copy {
    type Unit;
    const UNITS_PER_WORD: usize;

    /// The memory that the value is read from.
    fn units(&self) -> &[Self::Unit];
    /// The vector that starts at these units.
    fn vector(cpu: V::Token, units: &[Self::Unit]) -> V;
    /// Words 2n − 2 and 2n − 1.
    fn top(self, cpu: V::Token, words: usize) -> V::Lane;

    /// The units of `count` vectors, from word `start` on.
    #[inline(always)]
    fn pieces(&self, start: usize, count: usize) -> ChunksExact<'_, Self::Unit> {
        let size = Self::UNITS_PER_WORD * V::WORDS;
        self.units()[Self::UNITS_PER_WORD * start..][..count * size].chunks_exact(size)
    }
}

/// A value in memory.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a, V>(pub &'a [V]);

impl<V: Vector> Unreduced<V> for Stored<'_, V> {
    type Unit = u64;
    const UNITS_PER_WORD: usize = 1;

    #[inline(always)]
    fn units(&self) -> &[u64] {
        V::as_words(self.0)
    }

    #[inline(always)]
    fn vector(cpu: V::Token, words: &[u64]) -> V {
        V::load(cpu, words)
    }

    #[inline(always)]
    fn top(self, cpu: V::Token, words: usize) -> V::Lane {
        V::Lane::load(cpu.into(), &self.units()[2 * words - 2..])
    }
}

/// The square of a value in memory, which is never written out.
#[derive(Clone, Copy)]
pub(super) struct SquareOf<'a, V>(pub &'a [V]);

impl<V: Vector> Unreduced<V> for SquareOf<'_, V> {
    type Unit = u8;
    const UNITS_PER_WORD: usize = 4;

    #[inline(always)]
    fn units(&self) -> &[u8] {
        V::as_bytes(self.0)
    }

    #[inline(always)]
    fn vector(cpu: V::Token, bytes: &[u8]) -> V {
        V::spread(cpu, bytes)
    }

    #[inline(always)]
    fn top(self, cpu: V::Token, words: usize) -> V::Lane {
        let top = V::Lane::splat(cpu.into(), V::as_words(self.0)[words - 1], 0);
        top.mul::<LOW_LOW>(top)
    }
}

/// Sets `out = value mod F` if the tail is short enough, and returns whether it was.
#[inline(always)]
pub(super) fn by_short_tail<C: Cpu>(
    cpu: C,
    modulus: &Modulus,
    out: &mut [C::Wide],
    value: impl Unreduced<C::Wide>,
) -> bool {
    match modulus.shape.span {
        0 | 1 => fold::<C::Wide, _, false>(cpu, modulus, out, value),
        2 => fold::<C::Wide, _, true>(cpu, modulus, out, value),
        _ => return false,
    }
    true
}

/// With value = L + H·x^(64n), the result is L + (H + spill)·tail, cut to n words. The spill is the
/// part of H·tail that passes word n, and only the top two words of H have a share in it.
#[inline(always)]
fn fold<V: Vector, U: Unreduced<V>, const TWO_WORDS: bool>(
    cpu: V::Token,
    modulus: &Modulus,
    out: &mut [V],
    value: U,
) {
    let words = modulus.shape.words;
    let (tail, zero) = (V::Lane::load(cpu.into(), modulus.tail), V::Lane::zero(cpu.into()));
    let top = value.top(cpu, words);
    let spill = if TWO_WORDS {
        let middle = top.mul::<HIGH_LOW>(tail) ^ top.mul::<LOW_HIGH>(tail);
        top.mul::<HIGH_HIGH>(tail) ^ middle.straddle(zero)
    } else {
        top.mul::<HIGH_LOW>(tail).straddle(zero)
    };

    let (tail, mut spill) = (V::from_lanes(cpu, tail, tail), V::from_lanes(cpu, spill, zero));
    let (mut previous_odd, mut previous_far) = (V::zero(cpu), V::zero(cpu));
    let halves = value.pieces(0, out.len()).zip(value.pieces(words, out.len()));
    for (out, (low, high)) in out.iter_mut().zip(halves) {
        let high = U::vector(cpu, high) ^ spill;
        let mut sum = U::vector(cpu, low) ^ high.mul::<LOW_LOW>(tail);
        let mut odd = high.mul::<HIGH_LOW>(tail);
        if TWO_WORDS {
            let far = high.mul::<HIGH_HIGH>(tail);
            odd ^= high.mul::<LOW_HIGH>(tail);
            sum ^= far.lane_up(previous_far);
            previous_far = far;
        }
        *out = sum ^ odd.word_up(previous_odd);
        (previous_odd, spill) = (odd, V::zero(cpu));
    }

    let padding = out.len() * V::WORDS - words;
    if padding > 0 {
        const KEEP: [u64; 8] = [u64::MAX, u64::MAX, u64::MAX, u64::MAX, 0, 0, 0, 0];
        let last = out.len() - 1;
        out[last] = out[last] & V::load(cpu, &KEEP[4 - V::WORDS + padding..]);
    }
}
