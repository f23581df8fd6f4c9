//! Polynomials over GF(2) in words, and the steps on them that all the papers take for granted.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::{Counter, Word};

/// A polynomial over GF(2), in which bit j of word i is the coefficient of x^(iw + j).
///
/// A short one is not on the heap, so that timings are of the algorithms and not of the allocator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poly<W: Word>(SmallVec<[W; 16]>);

impl<W: Word> Poly<W> {
    /// Zero, in this many words.
    #[inline]
    pub fn zero(words: usize) -> Self {
        Self(SmallVec::from_elem(W::ZERO, words))
    }

    /// The low `words` words of a polynomial that is in words of 64 bits.
    pub fn from_u64s(polynomial: &[u64], words: usize) -> Self {
        let word = |bit: usize| polynomial.get(bit / 64).map_or(0, |word| word >> (bit % 64));
        Self((0..words).map(|i| W::truncate(word(i * W::BITS).into())).collect())
    }

    /// The same polynomial in words of 64 bits.
    pub fn to_u64s(&self) -> Vec<u64> {
        let join =
            |words: &[W]| words.iter().rev().fold(0, |sum, word| sum << W::BITS | word.widen());
        self.chunks(64 / W::BITS).map(|words| join(words) as u64).collect()
    }

    /// `a`, cut or padded to this many words.
    #[inline]
    pub(crate) fn resized(a: &[W], words: usize) -> Self {
        let (mut copy, length) = (Self::zero(words), words.min(a.len()));
        copy[..length].copy_from_slice(&a[..length]);
        copy
    }

    #[inline]
    pub(crate) fn truncated(mut self, words: usize) -> Self {
        self.0.truncate(words);
        self
    }
}

impl<W: Word> Deref for Poly<W> {
    type Target = [W];

    #[inline(always)]
    fn deref(&self) -> &[W] {
        &self.0
    }
}

impl<W: Word> DerefMut for Poly<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [W] {
        &mut self.0
    }
}

/// The coefficient of x^i.
#[inline(always)]
pub(crate) fn bit<W: Word>(a: &[W], i: usize) -> bool {
    a[i / W::BITS].bit(i % W::BITS)
}

/// The degree plus one, or 0 for zero.
#[inline]
pub(crate) fn length<W: Word>(a: &[W]) -> usize {
    a.iter().rposition(|&word| word != W::ZERO).map_or(0, |i| i * W::BITS + a[i].bit_length())
}

/// c += a, over the words that both have.
#[inline(always)]
pub(crate) fn add<W: Word>(ops: &impl Counter, c: &mut [W], a: &[W]) {
    for (c, &a) in c.iter_mut().zip(a) {
        *c = ops.xor(*c, a);
    }
}

/// c += a·x^d, without what falls beyond c.
#[inline(always)]
pub(crate) fn add_shifted<W: Word>(ops: &impl Counter, c: &mut [W], a: &[W], d: usize) {
    let (c, j) = (&mut c[d / W::BITS..], d % W::BITS);
    if j == 0 {
        return add(ops, c, a);
    }
    for (i, &word) in a.iter().enumerate().take(c.len()) {
        c[i] = ops.xor(c[i], ops.shl(word, j));
        if i + 1 < c.len() {
            c[i + 1] = ops.xor(c[i + 1], ops.shr(word, W::BITS - j));
        }
    }
}

/// c·x^j for 0 < j < w, without what falls beyond c.
#[inline(always)]
pub(crate) fn shift_left<W: Word>(ops: &impl Counter, c: &mut [W], j: usize) {
    for i in (1..c.len()).rev() {
        c[i] = ops.or(ops.shl(c[i], j), ops.shr(c[i - 1], W::BITS - j));
    }
    c[0] = ops.shl(c[0], j);
}

/// ⌊c / x^j⌋ for 0 < j < w.
#[inline(always)]
pub(crate) fn shift_right<W: Word>(ops: &impl Counter, c: &mut [W], j: usize) {
    let top = c.len() - 1;
    for i in 0..top {
        c[i] = ops.or(ops.shr(c[i], j), ops.shl(c[i + 1], W::BITS - j));
    }
    c[top] = ops.shr(c[top], j);
}

/// ⌊a / x^d⌋, which has at least one word.
#[inline]
pub(crate) fn quotient<W: Word>(ops: &impl Counter, a: &[W], d: usize) -> Poly<W> {
    let upper = a.get(d / W::BITS..).unwrap_or_default();
    let mut q = Poly::resized(upper, upper.len().max(1));
    if !d.is_multiple_of(W::BITS) {
        shift_right(ops, &mut q, d % W::BITS);
    }
    q
}

/// c mod x^d.
#[inline]
pub(crate) fn cut<W: Word>(ops: &impl Counter, c: &mut [W], d: usize) {
    if let Some((partial, above)) = c.get_mut(d / W::BITS..).and_then(<[W]>::split_first_mut) {
        *partial = ops.and(*partial, !(!W::ZERO << (d % W::BITS)));
        above.fill(W::ZERO);
    }
}
