//! An additive FFT together with its change of basis and any wrapping round, and the transform that this is by itself.

use core::ops::Range;

use carryless_kernels::Backend;
use carryless_kernels::binary::additive::{self, Additive, LEAST_WORDS, TransformField};

use super::interface::{Sizes, Transform};
use crate::polynomial::words::Words;

pub struct Plan {
    pub fft: Additive,
    /// The words in an element of the transform's field.
    width: usize,
    /// The most coefficients in a polynomial. If there are fewer points, products are taken modulo the polynomial that is
    /// zero at them all.
    pub length: usize,
}

impl Plan {
    /// Products may wrap round if they are to give a `remainder` of so many coefficients.
    pub fn new(
        backend: Backend,
        field: TransformField,
        length: usize,
        remainder: Option<usize>,
    ) -> Self {
        let wrapped = remainder.map(|count| count.next_power_of_two().max(LEAST_WORDS));
        let fft =
            Additive::new(backend, field, wrapped.unwrap_or(length).min(length), crate::checkpoint);
        Self { fft, width: field.width(), length }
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
        self.fft.convert(remainder, width);
        remainder
    }

    /// The values, from the coefficients in the first `used` words of the transform's room.
    pub fn forward(&self, mut room: Words, used: usize) -> Words {
        let used = self.convert(&mut room[..used], self.width).len();
        self.fft.forward(&mut room, used);
        room.truncate(self.fft.words());
        room
    }

    /// The coefficients, and then at least one more word.
    pub fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        let mut room = Words::zeroed(self.fft.room() + 1);
        self.fft.sum_of_products(&mut room, products, 0);
        self.fft.inverse(&mut room);
        self.fft.convert_back(&mut room[..self.fft.words()], self.width);
        room
    }

    /// For [`Additive::product`].
    pub fn scratch(&self) -> Words {
        Words::zeroed(self.fft.words() + self.fft.room() + carryless_kernels::words::LINE_WORDS)
    }
}

/// The transform over a field in which the FFT runs.
pub struct InField {
    plan: Plan,
    wanted: Range<usize>,
}

impl InField {
    pub fn new(backend: Backend, field: TransformField, sizes: &Sizes) -> Self {
        let plan =
            Plan::new(backend, field, sizes.length, sizes.may_wrap.then_some(sizes.wanted.end));
        Self { plan, wanted: sizes.wanted.clone() }
    }
}

/// The `wanted` coefficients of a run, with zeros for any past its end.
pub fn part_of(run: &[u64], wanted: &Range<usize>, width: usize) -> Words {
    Words::padded(&run[run.len().min(wanted.start * width)..], wanted.len() * width)
}

impl Transform for InField {
    fn forward(&self, polynomial: &[u64]) -> Words {
        let room = Words::padded(polynomial, self.plan.fft.room().max(polynomial.len()));
        self.plan.forward(room, polynomial.len())
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        part_of(&self.plan.sum_of_products(products), &self.wanted, self.plan.width)
    }

    fn wrap(&self, polynomial: &[u64]) -> Words {
        part_of(
            self.plan.wrap(&mut Words::from(polynomial), self.plan.width),
            &self.wanted,
            self.plan.width,
        )
    }

    fn product(&self, a: &[u64], b: &[u64]) -> Words {
        let load = |room: &mut [u64], run: &[u64]| {
            room[..run.len()].copy_from_slice(run);
            run.len()
        };
        part_of(
            self.plan.fft.product(&mut self.plan.scratch(), [a, b], load),
            &self.wanted,
            self.plan.width,
        )
    }
}
