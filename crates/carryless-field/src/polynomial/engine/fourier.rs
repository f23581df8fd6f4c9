//! The discrete Fourier transform over the field itself, also called the number-theoretic transform: the values of a
//! polynomial of n coefficients at 1, ω, …, ω^(n−1), where ω has order n.
//!
//! Each factor 2 of n is a step of Cooley and Tukey's method (1965), in Stockham's arrangement, which needs no
//! reordering. What is left has odd length, and is a product of polynomials (Bluestein, 1970).

use alloc::vec::Vec;

use super::product::{Products, Reuse};
use super::{Dense, Engine, Scalar};
use crate::integers::prime_factors;
use crate::polynomial::words::Words;
use crate::{Element, Error, Ring};

impl Engine {
    fn has_order(&self, root: &Scalar, order: u32) -> bool {
        let is_one_at = |exponent: u32| root.pow_vartime(exponent) == Ok(self.field.one());
        is_one_at(order) && prime_factors(order).all(|prime| !is_one_at(order / prime))
    }

    /// The transform of the words of some elements, or the inverse transform. The root is public.
    pub fn fourier(
        &self,
        elements: &[u64],
        root: &Scalar,
        is_inverse: bool,
    ) -> Result<Words, Error> {
        let (width, n) = (self.width, elements.len() / self.width);
        self.check_length(n as u64)?;
        if n == 0 || !self.has_order(root, n as u32) {
            return Err(Error::NotARootOfUnity { order: n as u32 });
        } else if n == 1 {
            return Ok(elements.into());
        }
        let powers = self.powers(&if is_inverse { root.invert()? } else { root.clone() }, n);
        let mut values = Words::from(elements);
        if is_inverse {
            let words = [n as u64];
            let length = crate::ExponentRef { words: &words, bits: 64, negative: false };
            let factor = Element::reduced_vartime(self.field(), length).invert()?;
            self.method.scale(&mut values, factor.as_words());
        }
        // At each stage the values are `interleaved` sequences, each of which is still to be transformed.
        let mut interleaved = 1;
        while (n / interleaved).is_multiple_of(2) {
            crate::checkpoint();
            values = self.halve(values, interleaved * width, &powers);
            interleaved *= 2;
        }
        if interleaved < n {
            self.transform_odd(&mut values, interleaved, &powers);
        }
        Ok(values)
    }

    /// The first `count` powers of `root`.
    fn powers(&self, root: &Scalar, count: usize) -> Words {
        let (mut powers, mut step) = (self.slice(&self.one(), 0..count).words, root.clone());
        let mut done = self.width;
        while done < powers.len() {
            let end = powers.len().min(2 * done);
            powers.copy_within(..end - done, done);
            self.method.scale(&mut powers[done..end], step.as_words());
            (done, step) = (end, step.square());
        }
        powers
    }

    /// Splits each sequence in two. With halves a and b, the values at even places are the transform of aⱼ + bⱼ, and
    /// those at odd places are that of (aⱼ − bⱼ)·ω^j. `row` is the words in one term of all the sequences.
    fn halve(&self, mut values: Words, row: usize, powers: &[u64]) -> Words {
        let half = values.len() / 2;
        let (mut sums, mut factors) = (Words::from(&values[..half]), Words::zeroed(half));
        let (differences, b) = values.split_at_mut(half);
        self.method.add(&mut sums, b);
        self.method.sub(differences, b);
        for (factors, powers) in factors.chunks_mut(row).zip(powers.chunks(row)) {
            let power = powers[..self.width].iter().cycle();
            factors.iter_mut().zip(power).for_each(|(factor, word)| *factor = *word);
        }
        self.method.mul_each(differences, &factors);
        let rows = sums.chunks(row).zip(differences.chunks(row));
        let mut next = Vec::with_capacity(2 * half);
        rows.for_each(|(sums, differences)| next.extend(sums.iter().chain(differences)));
        next.into()
    }

    /// With T(j) = j(j − 1)/2, jk = T(j + k) − T(j) − T(k). So value k is ω^−T(k)·Σ aⱼ·ω^−T(j)·ω^T(j+k), and those sums
    /// are the middle of a product with the *chirp* ω^T(j).
    fn transform_odd(&self, values: &mut [u64], interleaved: usize, powers: &[u64]) {
        let (width, row) = (self.width, interleaved * self.width);
        let n = values.len() / row;
        let gather = |run: &[u64], rows: &mut dyn Iterator<Item = usize>| {
            let words: Vec<_> = rows.flat_map(|j| &run[j * row..][..width]).copied().collect();
            Dense { len: words.len() / width, words: words.into() }
        };
        let triangular =
            |j: usize| (j as u64 * (j as u64).saturating_sub(1) / 2 % n as u64) as usize;
        let chirp = gather(powers, &mut (0..2 * n - 1).map(triangular));
        let inverse_chirp = gather(powers, &mut (0..n).map(|j| (n - triangular(j)) % n)).words;
        let products = Products::of_lengths(self, [n, chirp.len], n - 1..2 * n - 1, 1, Reuse::None);
        let chirp = products.prepare(&chirp);
        for sequence in 0..interleaved {
            crate::checkpoint_at_step(sequence);
            let values = &mut values[sequence * width..];
            let mut terms = gather(values, &mut (0..n));
            self.method.mul_each(&mut terms.words, &inverse_chirp);
            let mut sums = products.mul(self, &self.reversed(&terms, n), &chirp).words;
            self.method.mul_each(&mut sums, &inverse_chirp);
            for (out, sum) in values.chunks_mut(row).zip(sums.chunks(width)) {
                out[..width].copy_from_slice(sum);
            }
        }
    }
}
