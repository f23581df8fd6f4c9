//! [`PairArithmetic`] on elements that fit in registers.
//!
//! A job is compiled for each number of blocks, and reaches the kernels of its modulus through
//! pointers. That spares compiling it for every layout of tail. But up to five words a call costs
//! half as much as the kernel, so a hot job is also compiled whole for the commonest small layouts.

use super::registers::{Product, Square};
use super::variants::{BySize, HasKernels, MULTIPLY, Operations, SHIFT, SmallModulus};
use crate::binary::pairs::{PairArithmetic, PairJob, Single, Twice};
use crate::simd::{Cpu, Operation, Vector};

pub(in crate::binary) fn run<C: HasKernels, J: PairJob>(
    cpu: C,
    modulus: &SmallModulus,
    job: J,
) -> J::Output {
    macro_rules! run_with {
        ($kernels:expr, $blocks:literal) => {
            Lanes::<_, _, $blocks> { cpu, modulus, kernels: $kernels }.run(job)
        };
    }
    if const { J::IS_HOT && C::Wide::LANES == 2 } {
        match modulus.variant() {
            (3, MULTIPLY, 0) => return run_with!(Inlined::<3, MULTIPLY, 0>, 2),
            (4, SHIFT, 1) => return run_with!(Inlined::<4, SHIFT, 1>, 2),
            (5, MULTIPLY, 0) => return run_with!(Inlined::<5, MULTIPLY, 0>, 3),
            _ => {}
        }
    }
    match &modulus.kernels().partial {
        BySize::One(kernels) => run_with!(kernels, 1),
        BySize::Two(kernels) => run_with!(kernels, 2),
        BySize::Three(kernels) => run_with!(kernels, 3),
        BySize::Four(kernels) => run_with!(kernels, 4),
        BySize::Five(kernels) => run_with!(kernels, 5),
    }
}

type Value<C, const K: usize> = [<C as Cpu>::Wide; K];

/// A way to reach the kernels.
trait Multiplier<C: Cpu, const K: usize> {
    fn mul(&self, cpu: C, _: &SmallModulus, a: &Value<C, K>, b: &Value<C, K>) -> Value<C, K>;
    fn square(&self, cpu: C, _: &SmallModulus, a: &Value<C, K>) -> Value<C, K>;
}

impl<C: Cpu, const K: usize> Multiplier<C, K> for &Operations<C, K> {
    #[inline(always)]
    fn mul(&self, cpu: C, modulus: &SmallModulus, a: &Value<C, K>, b: &Value<C, K>) -> Value<C, K> {
        self.product.call(cpu, modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, cpu: C, modulus: &SmallModulus, a: &Value<C, K>) -> Value<C, K> {
        self.square.call(cpu, modulus, a, a)
    }
}

struct Inlined<const N: usize, const METHOD: u8, const J: usize>;

impl<C: Cpu, const N: usize, const METHOD: u8, const J: usize, const K: usize> Multiplier<C, K>
    for Inlined<N, METHOD, J>
{
    #[inline(always)]
    fn mul(&self, cpu: C, modulus: &SmallModulus, a: &Value<C, K>, b: &Value<C, K>) -> Value<C, K> {
        Product::<N, METHOD, J, K>::apply(cpu, modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, cpu: C, modulus: &SmallModulus, a: &Value<C, K>) -> Value<C, K> {
        Square::<N, METHOD, J, K>::apply(cpu, modulus, a, a)
    }
}

/// One element of `K` blocks in each lane.
struct Lanes<'a, C, M, const K: usize> {
    cpu: C,
    modulus: &'a SmallModulus,
    kernels: M,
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

impl<C: HasKernels, M: Multiplier<C, K>, const K: usize> Lanes<'_, C, M, K> {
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
    }

    /// With no squaring and no factor, the kernel just makes the value canonical.
    #[inline(always)]
    fn reduce(&self, element: &mut [u64]) {
        self.modulus.one(self.cpu, element, 0, &[]);
    }

    /// `K` whole vectors of an entry, from word `start` on.
    #[inline(always)]
    fn scan(&self, table: &[u64], index: u32, start: usize) -> Value<C, K> {
        let mut countdown = C::Wide::splat(self.cpu, index.into(), index.into());
        let mut chosen = [C::Wide::zero(self.cpu); K];
        for entry in table.chunks_exact(4 * K) {
            let (mask, words) = (countdown.zero_mask(), &entry[start..]);
            chosen = blocks!(self, |i| {
                chosen[i] ^ C::Wide::load(self.cpu, &words[i * C::Wide::WORDS..]) & mask
            });
            countdown = countdown.wrapping_add(C::Wide::ones(self.cpu));
        }
        chosen
    }

    /// One block from each of two runs of blocks.
    #[inline(always)]
    fn side_by_side(a: &Value<C, K>, b: &Value<C, K>, block: usize) -> C::Wide {
        let (a, b) = (a[block / 2], b[block / 2]);
        if block.is_multiple_of(2) { a.mix::<0, 0>(b) } else { a.mix::<1, 1>(b) }
    }
}

impl<C: HasKernels, M: Multiplier<C, K>, const K: usize> PairArithmetic for Lanes<'_, C, M, K> {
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
        self.store_unreduced(pair, [first, second]);
        self.reduce(first);
        self.reduce(second);
    }

    #[inline(always)]
    fn store_unreduced(&self, pair: &Self::Pair, [first, second]: [&mut [u64]; 2]) {
        self.store_lane(pair, 0, first);
        self.store_lane(pair, 1, second);
    }

    /// With two lanes, `K` vectors are a whole entry.
    #[inline(always)]
    fn look_up(&self, tables: [&[u64]; 2], indices: [u32; 2]) -> [Self::Pair; 2] {
        let (a, b) = (self.scan(tables[0], indices[0], 0), self.scan(tables[1], indices[1], 0));
        [
            blocks!(self, |i| Self::side_by_side(&a, &b, i)),
            blocks!(self, |i| Self::side_by_side(&a, &b, K + i)),
        ]
    }

    #[inline(always)]
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        blocks!(self, |i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.kernels.mul(self.cpu, self.modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Self::Pair) -> Self::Pair {
        self.kernels.square(self.cpu, self.modulus, a)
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
impl<C: HasKernels, M: Multiplier<C, K>, const K: usize> Single for Lanes<'_, C, M, K> {
    type Value = [C::Wide; K];

    #[inline(always)]
    fn load(&self, element: &[u64]) -> Self::Value {
        PairArithmetic::load(self, [element; 2])
    }

    #[inline(always)]
    fn store(&self, value: &Self::Value, element: &mut [u64]) {
        self.store_lane(value, 0, element);
        self.reduce(element);
    }

    #[inline(always)]
    fn look_up(&self, table: &[u64], index: u32) -> [Self::Value; 2] {
        [self.scan(table, index, 0), self.scan(table, index, 2 * K)]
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
