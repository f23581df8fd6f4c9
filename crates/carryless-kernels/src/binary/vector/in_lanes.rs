//! [`PairArithmetic`] on elements that fit in registers.
//!
//! A job is compiled for each number of blocks, and reaches the kernels of its modulus through
//! pointers. That costs a few cycles a call, and spares compiling it for every layout of tail.

use super::variants::{BySize, HasKernels, Operations, SmallModulus};
use crate::binary::pairs::{PairArithmetic, PairJob, Single, Twice};
use crate::simd::Vector;

pub(in crate::binary) fn run<C: HasKernels, J: PairJob>(
    cpu: C,
    modulus: &SmallModulus,
    job: J,
) -> J::Output {
    match &modulus.kernels().partial {
        BySize::One(kernels) => Lanes { cpu, modulus, kernels }.run(job),
        BySize::Two(kernels) => Lanes { cpu, modulus, kernels }.run(job),
        BySize::Three(kernels) => Lanes { cpu, modulus, kernels }.run(job),
        BySize::Four(kernels) => Lanes { cpu, modulus, kernels }.run(job),
        BySize::Five(kernels) => Lanes { cpu, modulus, kernels }.run(job),
    }
}

/// One element of `K` blocks in each lane.
struct Lanes<'a, C: HasKernels, const K: usize> {
    cpu: C,
    modulus: &'a SmallModulus,
    kernels: &'static Operations<C, K>,
}

/// The blocks whose values are `$block`, for each index `$i`. A loop would be unrolled too late for
/// the compiler to keep them out of memory.
macro_rules! blocks {
    ($self:ident, |$i:ident| $block:expr) => {
        blocks!($self, |$i| $block, 0 1 2 3 4)
    };
    ($self:ident, |$i:ident| $block:expr, $($index:literal)*) => {{
        let mut blocks = [C::Wide::zero($self.cpu); K];
        $(if $index < K {
            let $i = $index % K;
            blocks[$i] = $block;
        })*
        blocks
    }};
}

impl<C: HasKernels, const K: usize> Lanes<'_, C, K> {
    fn run<J: PairJob>(self, job: J) -> J::Output {
        self.cpu.enter(
            #[inline(always)]
            || if const { C::Wide::LANES == 2 } { job.run(&self) } else { job.run(&Twice(self)) },
        )
    }

    #[inline(always)]
    fn store_lane(&self, blocks: &[C::Wide; K], lane: usize, element: &mut [u64]) {
        for (i, block) in blocks.iter().enumerate() {
            block.lanes()[lane].store(&mut element[2 * i..]);
        }
        // With no squaring and no factor, the kernel just makes the value canonical.
        self.modulus.one(self.cpu, element, 0, &[]);
    }
}

impl<C: HasKernels, const K: usize> PairArithmetic for Lanes<'_, C, K> {
    type Pair = [C::Wide; K];

    #[inline(always)]
    fn load(&self, [first, second]: [&[u64]; 2]) -> Self::Pair {
        let narrow = self.cpu.into();
        blocks!(self, |i| {
            let first = C::Narrow::load(narrow, &first[2 * i..]);
            C::Wide::from_lanes(self.cpu, first, C::Narrow::load(narrow, &second[2 * i..]))
        })
    }

    #[inline(always)]
    fn store(&self, pair: &Self::Pair, [first, second]: [&mut [u64]; 2]) {
        self.store_lane(pair, 0, first);
        self.store_lane(pair, 1, second);
    }

    #[inline(always)]
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        blocks!(self, |i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.kernels.product.call(self.cpu, self.modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Self::Pair) -> Self::Pair {
        self.kernels.square.call(self.cpu, self.modulus, a, a)
    }

    #[inline(always)]
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        blocks!(self, |i| a[i].mix::<I, J>(b[i]))
    }

    #[inline(always)]
    fn mask(&self, a: &Self::Pair, [first, second]: [u64; 2]) -> Self::Pair {
        let narrow = self.cpu.into();
        let first = C::Narrow::splat(narrow, first, first);
        let masks = C::Wide::from_lanes(self.cpu, first, C::Narrow::splat(narrow, second, second));
        blocks!(self, |i| a[i] & masks)
    }
}

/// With one lane, a "pair" is one element.
impl<C: HasKernels, const K: usize> Single for Lanes<'_, C, K> {
    type Value = [C::Wide; K];

    #[inline(always)]
    fn load(&self, element: &[u64]) -> Self::Value {
        PairArithmetic::load(self, [element; 2])
    }

    #[inline(always)]
    fn store(&self, value: &Self::Value, element: &mut [u64]) {
        self.store_lane(value, 0, element);
    }

    #[inline(always)]
    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        PairArithmetic::add(self, a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        PairArithmetic::mul(self, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Self::Value) -> Self::Value {
        PairArithmetic::square(self, a)
    }

    #[inline(always)]
    fn mask(&self, a: &Self::Value, mask: u64) -> Self::Value {
        PairArithmetic::mask(self, a, [mask; 2])
    }
}
