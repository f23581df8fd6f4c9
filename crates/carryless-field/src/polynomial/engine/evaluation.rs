//! The values of a polynomial at points, and the polynomial that has given values or roots.
//!
//! Points and values are the words of elements, one after another, and are never packed.

use super::tree::Tree;
use super::{Dense, Engine, Scalar};
use crate::polynomial::words::Words;
use crate::{Element, Error, Slices};

/// With no more points, or no more coefficients, than this, Horner's rule beats a tree of products.
const MOST_FOR_HORNER: usize = 48;
/// The points that Horner's rule works on at a time, which stay in the nearest cache.
const POINTS_AT_ONCE: usize = 512;

impl Engine {
    /// f(`point`). Horner's rule on blocks of k coefficients gives f modulo y^k − `point`^k, which has the same value
    /// there, and its steps are whole runs.
    pub fn evaluate(&self, f: &Dense, point: &Scalar) -> Scalar<'_> {
        if self.is_packed {
            let sum = f.words.iter().fold(0, |sum, word| sum ^ word);
            let at_one = [32, 16, 8, 4, 2, 1].iter().fold(sum, |word, k| word ^ word >> k) & 1;
            let at_zero = self.get(f, 0);
            return (Element::constant(self.field(), at_one) - &at_zero) * point + at_zero;
        } else if f.len <= 8 {
            return (0..f.len)
                .rev()
                .fold(self.get(f, f.len), |sum, k| sum * point + self.get(f, k));
        }
        let level = (f.len.ilog2() / 2 + 1).min(POINTS_AT_ONCE.ilog2());
        let (power, mut rest) = (point.square_times(level), self.zeros(1 << level));
        for (index, block) in f.words.chunks(rest.words.len()).rev().enumerate() {
            crate::checkpoint_at_step(index);
            self.method.scale(&mut rest.words, power.as_words());
            self.method.add(&mut rest.words[..block.len()], block);
        }
        self.evaluate(&rest, point)
    }

    pub fn evaluate_many(&self, f: &Dense, points: &[u64]) -> Words {
        if self.is_packed {
            // y² + y is zero at both points that there are.
            let rest = self.unpack(&self.remainder(f, &self.pack(&[0, 1, 1])), 0..2);
            return self.unpacked().evaluate_many(&Dense { words: rest, len: 2 }, points);
        }
        let mut values = Words::zeroed(points.len());
        let group = match points.len() / self.width {
            _ if f.len <= MOST_FOR_HORNER => POINTS_AT_ONCE,
            ..=MOST_FOR_HORNER => 1,
            // A tree has about as many points as f has coefficients, and all have about the same.
            count => count.div_ceil(count.div_ceil(f.len + f.len / 2)),
        };
        let size = group * self.width;
        for (values, points) in values.chunks_mut(size).zip(points.chunks(size)) {
            crate::checkpoint();
            if f.len <= MOST_FOR_HORNER {
                self.horner(values, points, f);
            } else if group == 1 {
                let point = Element::from_canonical(self.field(), points);
                values.copy_from_slice(self.evaluate(f, &point).as_words());
            } else {
                Tree::new(self, points).evaluate(f, values);
            }
        }
        values
    }

    /// Sets `values`, which are zero, by Horner's rule at all the points at once.
    pub(super) fn horner(&self, values: &mut [u64], points: &[u64], f: &Dense) {
        let mut copies = Words::zeroed(values.len());
        for (index, coefficient) in f.words.chunks(self.width).rev().enumerate() {
            if index > 0 {
                self.method.mul_each(values, points);
            }
            match coefficient {
                [word] => copies.fill(*word),
                _ => copies.chunks_mut(self.width).for_each(|c| c.copy_from_slice(coefficient)),
            }
            self.method.add(values, &copies);
        }
    }

    /// The product of y − r over the `roots`.
    pub fn with_roots(&self, roots: &[u64]) -> Result<Dense, Error> {
        self.check_length((roots.len() / self.width) as u64 + 1)?;
        if self.is_packed {
            return Ok(self.pack(&self.unpacked().with_roots(roots)?.words));
        }
        Ok(Tree::product_alone(self, roots))
    }

    /// The polynomial with as many coefficients as there are `points`, which has these `values` there.
    ///
    /// With P = Π (y − xᵢ), Lagrange's formula is Σ wᵢ·P/(y − xᵢ), where wᵢ is the value at xᵢ over P′(xᵢ).
    pub fn interpolate(&self, points: &[u64], values: &[u64]) -> Result<Dense, Error> {
        let count = points.len() / self.width;
        Error::check_length(count, values.len() / self.width)?;
        self.check_length(count as u64 + 1)?;
        if self.is_packed {
            return Ok(self.pack(&self.unpacked().interpolate(points, values)?.words));
        } else if count == 0 {
            return Ok(Dense::default());
        }
        let (tree, mut weights) = (Tree::new(self, points), Words::zeroed(points.len()));
        tree.evaluate(&self.derivative(&tree.product), &mut weights);
        let inverted = Slices::unpacked(self.field()).invert(&mut weights, count);
        inverted.map_err(|_| Error::RepeatedPoint)?;
        self.method.mul_each(&mut weights, values);
        Ok(tree.combine(&weights))
    }
}
