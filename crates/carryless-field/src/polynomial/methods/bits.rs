//! The method for GF(2), with 64 coefficients to a word: Karatsuba's, and then the additive FFT on chunks of 32.

use alloc::boxed::Box;
use core::ops::Range;

use carryless_kernels::binary::additive::{self, TransformField};
use carryless_kernels::binary::unreduced;
use carryless_kernels::{Backend, mask_if_equal, words};

use super::interface::{Method, Sizes, Transform};
use super::plan::Plan;
use crate::checkpoint;
use crate::polynomial::bits;
use crate::polynomial::words::Words;
use crate::storage::{Heap, Memory};

const CHUNK_BITS: usize = 32;

#[derive(Clone, Copy)]
pub struct Bits(pub Backend);

impl Method for Bits {
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        words::add(values, addends);
    }

    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        words::add(values, subtrahends);
    }

    fn mul_each(&self, values: &mut [u64], factors: &[u64]) {
        values.iter_mut().zip(factors).for_each(|(value, factor)| *value &= factor);
    }

    fn scale(&self, values: &mut [u64], factor: &[u64]) {
        let mask = mask_if_equal(factor[0], 1);
        values.iter_mut().for_each(|value| *value &= mask);
    }

    fn add_scaled(&self, values: &mut [u64], addends: &[u64], factor: &[u64]) {
        let mask = mask_if_equal(factor[0], 1);
        values.iter_mut().zip(addends).for_each(|(value, addend)| *value ^= addend & mask);
    }

    fn direct_product(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        let mut product = Words::zeroed(a.len() + b.len());
        let scratch = unreduced::product_scratch(self.0, a.len(), b.len());
        Heap::with_buffer::<1, _>(scratch, |scratch| {
            unreduced::add_product(self.0, &mut product, [a, b], scratch, checkpoint);
        });
        bits::into_slice(product, wanted)
    }

    fn transform_from(&self) -> usize {
        64 * additive::least_words(self.0.has_vectors())
    }

    fn transform(&self, sizes: &Sizes) -> Box<dyn Transform> {
        let chunks = |bits: usize| bits.div_ceil(CHUNK_BITS);
        let remainder = sizes.may_wrap.then(|| chunks(sizes.wanted.end));
        let plan = Plan::new(self.0, TransformField::OneWord, chunks(sizes.length), remainder);
        Box::new(Chunks { plan, wanted: sizes.wanted.clone() })
    }
}

struct Chunks {
    plan: Plan,
    wanted: Range<usize>,
}

impl Chunks {
    fn wanted_part(&self, chunks: &[u64]) -> Words {
        let mut words = Words::zeroed(self.wanted.end.div_ceil(64));
        additive::join_chunks(&mut words, chunks);
        bits::into_slice(words, self.wanted.clone())
    }
}

impl Transform for Chunks {
    fn forward(&self, polynomial: &[u64]) -> Words {
        let count = self.plan.length.min(2 * polynomial.len());
        let mut room = Words::zeroed(self.plan.fft.room().max(count));
        additive::split_into_chunks(&mut room[..count], polynomial);
        self.plan.forward(room, count)
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        let (mut room, points) = (self.plan.sum_of_products(products), self.plan.fft.points());
        if self.plan.wraps() {
            // The high half of the last product of chunks lies past the modulus.
            room[points] = room[points - 1] >> CHUNK_BITS;
            self.plan.wrap(&mut room[..=points], 1);
        }
        self.wanted_part(&room[..points])
    }

    fn wrap(&self, polynomial: &[u64]) -> Words {
        if !self.plan.wraps() {
            return bits::slice(polynomial, self.wanted.clone());
        }
        let mut chunks = Words::zeroed(2 * polynomial.len());
        additive::split_into_chunks(&mut chunks, polynomial);
        self.wanted_part(self.plan.wrap(&mut chunks, 1))
    }

    fn product(&self, a: &[u64], b: &[u64]) -> Words {
        self.wanted_part(self.plan.fft.product(
            &mut self.plan.scratch(),
            [a, b],
            additive::split_into_chunks,
        ))
    }
}
