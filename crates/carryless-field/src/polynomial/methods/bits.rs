//! The method for GF(2), with 64 coefficients to a word: Karatsuba's, and then the additive FFT on chunks of 32.

use alloc::boxed::Box;
use core::ops::Range;

use carryless_kernels::binary::additive::{self, Additive, LEAST_POINTS};
use carryless_kernels::binary::unreduced;
use carryless_kernels::{Backend, mask_if_equal, words};

use super::interface::{Method, Sizes, Transform};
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
        let scratch = unreduced::product_scratch(self.0, a.len().min(b.len()));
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
        let plan = Plan::new(self.0, chunks(sizes.length), remainder);
        Box::new(Chunks { plan, wanted: sizes.wanted.clone() })
    }
}

/// An additive FFT, with the change of basis and any wrapping round, on coefficients of any width.
pub struct Plan {
    pub backend: Backend,
    pub fft: Additive,
    /// The most coefficients in a polynomial. If there are fewer points, products are taken modulo the polynomial that
    /// is zero at them all.
    length: usize,
}

impl Plan {
    /// Products may wrap round if they are to give a `remainder` of so many coefficients.
    pub fn new(backend: Backend, length: usize, remainder: Option<usize>) -> Self {
        let wrapped = remainder.map(|count| count.next_power_of_two().max(LEAST_POINTS));
        let fft = Additive::new(backend, wrapped.unwrap_or(length).min(length), checkpoint);
        Self { backend, fft, length }
    }

    pub fn wraps(&self) -> bool {
        self.fft.points() < self.length
    }

    /// The part of the memory of some coefficients that holds their remainder, which is no longer than the transform.
    pub fn wrap<'a>(&self, coefficients: &'a mut [u64], width: usize) -> &'a mut [u64] {
        if self.wraps() {
            additive::reduce_by_vanishing(coefficients, width, self.fft.points());
        }
        let count = coefficients.len().min(self.fft.points() * width);
        &mut coefficients[..count]
    }

    /// The remainder in the novel basis.
    pub fn convert<'a>(&self, coefficients: &'a mut [u64], width: usize) -> &'a mut [u64] {
        let remainder = self.wrap(coefficients, width);
        additive::to_novel_basis(self.backend, remainder, width, checkpoint);
        remainder
    }

    pub fn convert_back(&self, coefficients: &mut [u64], width: usize) {
        additive::from_novel_basis(self.backend, coefficients, width, checkpoint);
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
        let (fft, count) = (&self.plan.fft, self.plan.length.min(2 * polynomial.len()));
        let mut room = Words::zeroed(fft.room().max(count));
        additive::split_into_chunks(&mut room[..count], polynomial);
        let used = self.plan.convert(&mut room[..count], 1).len();
        fft.forward(&mut room, used);
        room.truncate(fft.points());
        room
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        let (fft, points) = (&self.plan.fft, self.plan.fft.points());
        let mut room = Words::zeroed(fft.room() + 1);
        fft.sum_of_products(&mut room, products, 0);
        fft.inverse(&mut room);
        self.plan.convert_back(&mut room[..points], 1);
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
}
