//! The additive FFT over GF(2^m), with one point for each coefficient.
//!
//! An element is k chunks of 32 bits, and *plane* j of a polynomial is chunk j of each coefficient. Each plane is
//! transformed by itself, and at each point the k planes of two operands multiply to give 2k − 1. The change of basis
//! takes only sums, so it is made on whole elements, which are fewer words.

use alloc::boxed::Box;
use core::ops::Range;
use core::panic::RefUnwindSafe;

use carryless_kernels::binary::additive::TransformField;

use super::bits::Bits;
use super::interface::{Sizes, Transform};
use super::plan::{Plan, part_of};
use crate::polynomial::words::Words;

/// The degrees m that this serves. Below them a chunk holds several coefficients, or one with room to spare. Above
/// them the k² products at each point cost more than a longer transform does.
pub const DEGREES: Range<usize> = 17..1025;

/// Takes so many unreduced products, of k words each, to the run of their remainders.
pub type Reducer = Box<dyn Fn(Words, usize) -> Words + Send + Sync + RefUnwindSafe>;

/// See [`Method::transform_from`](super::Method::transform_from).
pub fn least_length(degree: usize) -> usize {
    (320 / degree.div_ceil(32)).max(28)
}

pub struct Planes {
    plan: Plan,
    /// k.
    chunks: usize,
    /// The words in an element.
    width: usize,
    reduce: Reducer,
    wanted: Range<usize>,
}

impl Planes {
    pub fn new(bits: Bits, degree: usize, reduce: Reducer, sizes: &Sizes) -> Self {
        let plan = Plan::new(
            bits.0,
            TransformField::OneWord,
            sizes.length,
            sizes.may_wrap.then_some(sizes.wanted.end),
        );
        let (chunks, width) = (degree.div_ceil(32), degree.div_ceil(64));
        Self { plan, chunks, width, reduce, wanted: sizes.wanted.clone() }
    }

    fn wanted_part(&self, run: &[u64]) -> Words {
        part_of(run, &self.wanted, self.width)
    }
}

impl Transform for Planes {
    fn forward(&self, polynomial: &[u64]) -> Words {
        let (fft, points, mut copy) =
            (&self.plan.fft, self.plan.fft.points(), Words::from(polynomial));
        let coefficients = self.plan.convert(&mut copy, self.width);
        // Each plane borrows the room of the next.
        let mut planes = Words::zeroed((self.chunks - 1) * points + fft.room());
        for plane in 0..self.chunks {
            let room = &mut planes[plane * points..];
            for (chunk, element) in room.iter_mut().zip(coefficients.chunks_exact(self.width)) {
                *chunk = element[plane / 2] >> (plane % 2 * 32) & u64::from(u32::MAX);
            }
            fft.forward(room, coefficients.len() / self.width);
        }
        planes.truncate(self.chunks * points);
        planes
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        let (fft, points) = (&self.plan.fft, self.plan.fft.points());
        let (mut room, mut unreduced) =
            (Words::zeroed(fft.room()), Words::zeroed(self.chunks * points));
        for plane in 0..2 * self.chunks - 1 {
            fft.sum_of_products(&mut room, products, plane);
            fft.inverse(&mut room);
            let (word, terms) = (plane / 2, unreduced.chunks_exact_mut(self.chunks).zip(&*room));
            if plane % 2 == 0 {
                terms.for_each(|(sum, term)| sum[word] ^= term);
            } else {
                for (sum, term) in terms {
                    (sum[word], sum[word + 1]) = (sum[word] ^ term << 32, term >> 32);
                }
            }
        }
        let mut run = (self.reduce)(unreduced, points);
        fft.convert_back(&mut run, self.width);
        self.wanted_part(&run)
    }

    fn wrap(&self, polynomial: &[u64]) -> Words {
        self.wanted_part(self.plan.wrap(&mut Words::from(polynomial), self.width))
    }
}
