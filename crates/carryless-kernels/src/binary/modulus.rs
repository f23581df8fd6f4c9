//! What the kernels know about a modulus, derived once by a `const fn`.

use super::{narrow, schoolbook};
use crate::words::funnel_left;

/// The most non-zero words in a tail that is folded. A modulus with more is dense.
const MAX_TERMS: usize = 8;

/// A modulus, borrowed from wherever its owner keeps the words.
#[derive(Clone, Copy)]
pub struct Modulus<'a> {
    /// The result of [`Shape::derive`].
    pub shape: &'a Shape,
    /// F − x^(64n), in n words.
    pub tail: &'a [u64],
    /// ⌊x^(128n) / F⌋ − x^(64n), in n words.
    pub reciprocal: &'a [u64],
}

/// The size of a modulus and the layout of its tail.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) degree: u32,
    /// n.
    pub(super) words: usize,
    /// s.
    pub(super) shift: u32,
    /// The number of words of the tail up to its highest non-zero one.
    pub(super) span: usize,
    term_count: usize,
    term_offsets: [u16; MAX_TERMS],
    pub(super) narrow: narrow::Method,
    #[cfg(simd)]
    pub(super) small: Option<super::vector::SmallModulus>,
}

impl Shape {
    /// Derives the parts of a [`Modulus`] of the given degree, which is at least 1.
    ///
    /// `tail` comes in as the low n words of f, with or without x^m. Both slices are overwritten.
    pub const fn derive(degree: u32, tail: &mut [u64], reciprocal: &mut [u64]) -> Self {
        let words = degree.div_ceil(64) as usize;
        assert!(words > 0 && tail.len() == words && reciprocal.len() == words);
        let shift = degree.wrapping_neg() % 64;
        let (mut span, mut term_count, mut term_offsets) = (0, 0, [0; MAX_TERMS]);
        let (mut offset, mut below) = (0, 0);
        while offset < words {
            (tail[offset], below) = (funnel_left(below, tail[offset], shift), tail[offset]);
            if tail[offset] != 0 {
                if term_count < MAX_TERMS {
                    term_offsets[term_count] = offset as u16;
                }
                (term_count, span) = (term_count + 1, offset + 1);
            }
            offset += 1;
        }
        schoolbook::reciprocal_vartime(tail, reciprocal);
        Self {
            degree,
            words,
            shift,
            span,
            term_count,
            term_offsets,
            narrow: narrow::Method::new(degree, tail),
            #[cfg(simd)]
            small: super::vector::SmallModulus::new(tail, reciprocal, shift),
        }
    }

    /// m, the degree of the modulus.
    #[inline(always)]
    pub const fn degree(&self) -> u32 {
        self.degree
    }

    /// n, the number of words in an element.
    #[inline(always)]
    pub const fn words(&self) -> usize {
        self.words
    }

    /// s, the number of unused bits in the top word of an element.
    #[inline(always)]
    pub const fn shift(&self) -> u32 {
        self.shift
    }

    /// The offsets of the tail's non-zero words, if they are few.
    #[inline(always)]
    pub(super) fn terms(&self) -> Option<&[u16]> {
        self.term_offsets.get(..self.term_count)
    }
}
