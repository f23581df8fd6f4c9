//! The method that asks nothing of a field but its own arithmetic: sums of products, and Karatsuba's method above them.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Range;

use super::interface::{Method, Sizes, Transform};
use crate::AnyField;
use crate::arithmetic::{Arithmetic, Multiplication};
use crate::polynomial::words::Words;
use crate::storage::{Heap, Memory};

/// The words that are multiplied at a time, between two checkpoints.
const PIECE_WORDS: usize = 320;

#[derive(Clone)]
pub struct Elements(pub Arc<AnyField>);

impl Elements {
    /// The words of whole elements that are worked on at a time.
    fn piece(&self) -> usize {
        (PIECE_WORDS / self.0.words()).max(1) * self.0.words()
    }

    /// The fewest coefficients for which a step of Karatsuba's method pays. Long elements make sums cheap beside products.
    fn karatsuba_from(&self) -> usize {
        (128 / self.0.words()).clamp(4, 32)
    }

    /// Each coefficient is one sum of products, which is reduced once.
    fn schoolbook(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        let width = self.0.words();
        let (mut reversed, mut product) =
            (Words::zeroed(b.len()), Words::zeroed(wanted.len() * width));
        for (out, coefficient) in reversed.rchunks_mut(width).zip(b.chunks(width)) {
            out.copy_from_slice(coefficient);
        }
        for (k, out) in wanted.zip(product.chunks_mut(width)) {
            crate::checkpoint_at_step(k);
            let end = (k + 1) * width;
            let terms = &a[end.saturating_sub(b.len())..end.min(a.len())];
            self.0.dot(out, terms, &reversed[b.len().saturating_sub(end)..][..terms.len()]);
        }
        product
    }

    /// The whole product. With a = a₀ + a₁·y^h and b likewise, its middle part a₀b₁ + a₁b₀ is (a₀ + a₁)(b₀ + b₁) less
    /// the other two.
    fn karatsuba(&self, a: &[u64], b: &[u64]) -> Words {
        let ([long, short], width) =
            (if a.len() < b.len() { [b, a] } else { [a, b] }, self.0.words());
        let length = long.len() + short.len() - width;
        if short.len() < self.karatsuba_from() * width {
            return self.schoolbook(long, short, 0..length / width);
        }
        crate::checkpoint();
        let (mut product, half) = (Words::zeroed(length), (long.len() / width).div_ceil(2) * width);
        let mut add_at = |start: usize, term: &[u64]| {
            let count = term.len().min(length - start);
            self.add(&mut product[start..][..count], &term[..count]);
        };
        if short.len() <= half {
            for (index, piece) in long.chunks(short.len()).enumerate() {
                add_at(index * short.len(), &self.karatsuba(piece, short));
            }
            return product;
        }
        let [a_sum, b_sum] = [long, short].map(|operand| {
            let mut sum = Words::from(&operand[..half]);
            self.add(&mut sum[..operand.len() - half], &operand[half..]);
            sum
        });
        let mut middle = self.karatsuba(&a_sum, &b_sum);
        let low = self.karatsuba(&long[..half], &short[..half]);
        for (start, outer) in [(0, low), (2 * half, self.karatsuba(&long[half..], &short[half..]))]
        {
            self.sub(&mut middle[..outer.len()], &outer);
            add_at(start, &outer);
        }
        add_at(half, &middle);
        product
    }
}

impl Method for Elements {
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        self.0.add(values, addends);
    }

    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        self.0.sub(values, subtrahends);
    }

    fn mul_each(&self, values: &mut [u64], factors: &[u64]) {
        self.0.with_context(|context| {
            let pieces = values.chunks_mut(self.piece()).zip(factors.chunks(self.piece()));
            for (index, (values, factors)) in pieces.enumerate() {
                crate::checkpoint_at_step(index);
                context.mul(values, factors);
            }
        });
    }

    fn scale(&self, values: &mut [u64], factor: &[u64]) {
        self.0.with_context(|context| {
            for (index, values) in values.chunks_mut(self.piece()).enumerate() {
                crate::checkpoint_at_step(index);
                context.mul(values, factor);
            }
        });
    }

    fn add_scaled(&self, values: &mut [u64], addends: &[u64], factor: &[u64]) {
        Heap::with_buffer::<1, _>(self.piece().min(values.len()), |terms| {
            let pieces = values.chunks_mut(self.piece()).zip(addends.chunks(self.piece()));
            for (index, (values, addends)) in pieces.enumerate() {
                crate::checkpoint_at_step(index);
                let terms = &mut terms[..addends.len()];
                terms.copy_from_slice(addends);
                self.scale(terms, factor);
                self.add(values, terms);
            }
        });
    }

    fn direct_product(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        let width = self.0.words();
        // The schoolbook method can leave out what is not wanted, which makes up for two steps of Karatsuba's.
        let is_part = 3 * wanted.len() * width <= 2 * (a.len() + b.len());
        if a.len().min(b.len()) < self.karatsuba_from() * width * if is_part { 4 } else { 1 } {
            return self.schoolbook(a, b, wanted);
        }
        self.karatsuba(a, b)[wanted.start * width..wanted.end * width].into()
    }

    fn transform_from(&self) -> usize {
        usize::MAX
    }

    fn transform(&self, _: &Sizes) -> Box<dyn Transform> {
        unreachable!("no polynomial is long enough")
    }
}
