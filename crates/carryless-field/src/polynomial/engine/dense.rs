//! The coefficients of a polynomial, and what can be done with them in linear time.

use core::ops::Range;

use carryless_kernels::words::word_at;
use carryless_kernels::{are_equal, are_zero, declassify};

use super::{Engine, Scalar};
use crate::arithmetic::Arithmetic;
use crate::polynomial::bits;
use crate::polynomial::words::Words;
use crate::{Element, Error, Ring};

/// `len` coefficients, from the constant term up, as a run (see [`Method`](super::Method)).
///
/// The length is public, and is only a bound on the degree: nothing that is constant time looks for zeros at the
/// top. A polynomial is *trimmed* if it has none.
#[derive(Clone, Default)]
pub(crate) struct Dense {
    pub words: Words,
    pub len: usize,
}

impl Dense {
    /// The degree of a trimmed polynomial, and 0 for zero.
    pub fn degree(&self) -> usize {
        self.len.saturating_sub(1)
    }
}

impl Engine {
    /// The words that hold `count` coefficients.
    #[inline]
    pub fn words_for(&self, count: usize) -> usize {
        if self.is_packed { count.div_ceil(64) } else { count * self.width }
    }

    pub fn zeros(&self, len: usize) -> Dense {
        Dense { words: Words::zeroed(self.words_for(len)), len }
    }

    /// The constant with these words.
    pub fn constant(&self, element: &[u64]) -> Dense {
        Dense { words: element.into(), len: 1 }
    }

    /// y^`k`.
    pub fn monomial(&self, k: usize) -> Dense {
        let mut monomial = self.zeros(k + 1);
        self.set(&mut monomial, k, self.field.one().as_words());
        monomial
    }

    pub fn one(&self) -> Dense {
        self.monomial(0)
    }

    /// The coefficient of y^`k`, which is zero past the end.
    pub fn get(&self, a: &Dense, k: usize) -> Scalar<'_> {
        match k < a.len {
            true if self.is_packed => {
                Element::from_canonical(self.field(), &[a.words[k / 64] >> (k % 64) & 1])
            }
            true => Element::from_canonical(self.field(), &a.words[k * self.width..][..self.width]),
            false => self.field.zero(),
        }
    }

    /// Replaces the coefficient of y^`k`, which is within the length.
    pub fn set(&self, a: &mut Dense, k: usize, element: &[u64]) {
        if self.is_packed {
            a.words[k / 64] = a.words[k / 64] & !(1 << (k % 64)) | element[0] << (k % 64);
        } else {
            a.words[k * self.width..][..self.width].copy_from_slice(element);
        }
    }

    /// The coefficients up to the last that is not zero. Reveals that count and no more.
    pub fn significant_len(&self, a: &Dense) -> usize {
        let is_used = |words: &[u64]| !are_zero(words);
        let Some(top) = a.words.chunks(self.width).rposition(is_used) else { return 0 };
        if !self.is_packed {
            return top + 1;
        }
        // Setting every bit below the highest leaves a word that shows only where that is.
        let smeared = [1, 2, 4, 8, 16, 32].iter().fold(a.words[top], |word, k| word | word >> k);
        64 * (top + 1) - declassify(smeared).leading_zeros() as usize
    }

    /// Reveals the degree.
    pub fn trimmed(&self, a: Dense) -> Dense {
        let len = self.significant_len(&a);
        self.truncated(a, len)
    }

    /// A trimmed copy, if it is not zero. Reveals the degree.
    pub fn nonzero(&self, a: &Dense, otherwise: Error) -> Result<Dense, Error> {
        Some(self.slice(a, 0..self.significant_len(a))).filter(|a| a.len > 0).ok_or(otherwise)
    }

    /// `a` modulo y^`len`, in no more coefficients than it had.
    pub fn truncated(&self, mut a: Dense, len: usize) -> Dense {
        a.len = a.len.min(len);
        a.words.truncate(self.words_for(a.len));
        self.clear_spare_bits(&mut a);
        a
    }

    fn clear_spare_bits(&self, a: &mut Dense) {
        if self.is_packed {
            bits::clear_from(&mut a.words, a.len);
        }
    }

    /// The coefficients in `range`, with zeros for any past the end.
    pub fn slice(&self, a: &Dense, range: Range<usize>) -> Dense {
        self.slice_of_run(&a.words, range)
    }

    pub fn slice_of_run(&self, run: &[u64], range: Range<usize>) -> Dense {
        let (len, count) = (range.len(), self.words_for(range.len()));
        let words = match self.is_packed {
            true => bits::slice(run, range),
            false => Words::padded(&run[run.len().min(range.start * self.width)..], count),
        };
        Dense { words, len }
    }

    /// a·y^`k`.
    pub fn shifted(&self, a: &Dense, k: usize) -> Dense {
        let mut shifted = self.zeros(a.len + k);
        self.add_at(&mut shifted, a, k);
        shifted
    }

    /// The first `len` coefficients in the opposite order: y^(`len` − 1)·a(1/y), if `a` has no more.
    pub fn reversed(&self, a: &Dense, len: usize) -> Dense {
        let mut reversed = self.zeros(len);
        if self.is_packed {
            // Whole words reverse, and then the spare bits are at the low end.
            for (index, word) in reversed.words.iter_mut().rev().enumerate() {
                *word = word_at(&a.words, 64 * index).reverse_bits();
            }
            let all = 64 * reversed.words.len();
            return self.slice_of_run(&reversed.words, all - len..all);
        }
        for (out, c) in reversed.words.rchunks_mut(self.width).zip(a.words.chunks(self.width)) {
            out.iter_mut().zip(c).for_each(|(out, word)| *out = *word);
        }
        reversed
    }

    /// Adds b·y^`offset` to `a`, which has room for it.
    pub fn add_at(&self, a: &mut Dense, b: &Dense, offset: usize) {
        if self.is_packed {
            return bits::add_at(&mut a.words, &b.words, offset);
        }
        self.method.add(&mut a.words[offset * self.width..][..b.words.len()], &b.words);
    }

    /// Subtracts b·y^`offset` from `a`, which has room for it.
    pub fn sub_at(&self, a: &mut Dense, b: &Dense, offset: usize) {
        if self.is_packed {
            return self.add_at(a, b, offset);
        }
        self.method.sub(&mut a.words[offset * self.width..][..b.words.len()], &b.words);
    }

    /// Adds `factor`·b to `a`, which has room for it.
    pub fn add_scaled(&self, a: &mut Dense, b: &Dense, factor: &Scalar) {
        self.method.add_scaled(&mut a.words[..b.words.len()], &b.words, factor.as_words());
    }

    pub fn add(&self, a: &Dense, b: &Dense) -> Dense {
        let mut sum = self.slice(a, 0..a.len.max(b.len));
        self.add_at(&mut sum, b, 0);
        sum
    }

    pub fn sub(&self, a: &Dense, b: &Dense) -> Dense {
        let mut difference = self.slice(a, 0..a.len.max(b.len));
        self.sub_at(&mut difference, b, 0);
        difference
    }

    pub fn negated(&self, a: &Dense) -> Dense {
        self.sub(&Dense::default(), a)
    }

    pub fn scaled(&self, mut a: Dense, factor: &[u64]) -> Dense {
        self.method.scale(&mut a.words, factor);
        a
    }

    /// One over the leading coefficient of a trimmed polynomial, or 0 for zero.
    pub fn inverse_of_leading(&self, a: &Dense) -> Scalar<'_> {
        let leading = self.get(a, a.degree());
        if leading == self.field.one() { leading } else { leading.invert().unwrap_or(leading) }
    }

    /// A trimmed polynomial over its leading coefficient.
    pub fn monic(&self, a: Dense) -> Dense {
        let inverse = self.inverse_of_leading(&a);
        self.scaled(a, inverse.as_words())
    }

    pub fn derivative(&self, a: &Dense) -> Dense {
        let mut derivative = self.slice(a, 1..a.len.max(1));
        if self.is_packed {
            derivative.words.iter_mut().for_each(|word| *word &= u64::MAX / 3);
            return derivative;
        }
        // The integers 1, 2, 3, … as elements. The second half of each stretch is the first plus its last.
        let mut integers = self.zeros(derivative.len.next_power_of_two());
        self.set(&mut integers, 0, self.field.one().as_words());
        let mut done = self.width;
        while done < derivative.words.len() {
            let (first, rest) = integers.words.split_at_mut(done);
            let last = &first[done - self.width..];
            rest[..done].iter_mut().zip(last.iter().cycle()).for_each(|(out, word)| *out = *word);
            self.method.add(&mut rest[..done], first);
            done *= 2;
        }
        let count = derivative.words.len();
        self.method.mul_each(&mut derivative.words, &integers.words[..count]);
        derivative
    }

    /// Reveals the answer and no more.
    pub fn are_equal(&self, a: &Dense, b: &Dense) -> bool {
        let count = a.words.len().max(b.words.len());
        are_equal(&Words::padded(&a.words, count), &Words::padded(&b.words, count))
    }

    pub fn random(&self, len: usize, rng: &mut dyn rand_core::Rng) -> Dense {
        let mut a = self.zeros(len);
        for (index, words) in a.words.chunks_mut(self.width).enumerate() {
            crate::checkpoint_at_step(index);
            match self.is_packed {
                true => words[0] = rng.next_u64(),
                false => self.field.set_random(words, rng),
            }
        }
        self.clear_spare_bits(&mut a);
        a
    }
}
