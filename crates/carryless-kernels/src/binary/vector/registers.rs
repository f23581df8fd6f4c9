//! Modular products and squares of up to nine words, which never leave the registers.
//!
//! Each lane holds a different element. The code is compiled for each *variant*, which is three
//! constants: `N`, the words in an element; `METHOD`, the way to reduce; and `J`, the position of
//! the tail's second non-zero word, or 0 if it has none.

use super::columns::{Blocks, Columns, MAX_BLOCKS};
use crate::binary::kernel::factors_from;
use crate::binary::modulus::SmallModulus;
use crate::simd::{
    Cpu, HIGH_HIGH, HIGH_LOW, LOW_HIGH, LOW_LOW, MAX_LANES, Operation, Routine, Vector, align_stack,
};

/// Fold by multiplying with words 0 and `J` of the tail, its only non-zero ones.
pub(super) const MULTIPLY: u8 = 0;
/// Fold by shifting, when those two words have one bit each, as for a trinomial. That spares the
/// multiplier.
pub(super) const SHIFT: u8 = 1;
/// Barrett's method, for any tail.
pub(super) const BARRETT: u8 = 2;

/// The routine behind `InRegisters::one`, which uses one lane.
pub(super) enum OneElement<const N: usize, const METHOD: u8, const J: usize> {}

impl<const N: usize, const METHOD: u8, const J: usize> Routine for OneElement<N, METHOD, J> {
    type Constants = SmallModulus;

    #[inline(always)]
    fn run<C: Cpu>(
        cpu: C,
        modulus: &SmallModulus,
        value: &mut [u64],
        factor: &[u64],
        squarings: u32,
    ) {
        let registers = ModulusInLanes::<C::Lane, N, METHOD, J>::new(cpu.into(), modulus);
        let result = registers.square_mul(registers.load(value), squarings, factor, false);
        registers.store_padded(value, result);
    }
}

/// The routine behind `SmallModulus::square`.
pub(super) enum OneSquare<const N: usize, const METHOD: u8, const J: usize> {}

impl<const N: usize, const METHOD: u8, const J: usize> Routine for OneSquare<N, METHOD, J> {
    type Constants = SmallModulus;

    #[inline(always)]
    fn run<C: Cpu>(cpu: C, modulus: &SmallModulus, square: &mut [u64], value: &[u64], _: u32) {
        let registers = ModulusInLanes::<C::Lane, N, METHOD, J>::new(cpu.into(), modulus);
        registers.store_padded(square, registers.square_mul(registers.load(value), 1, &[], false));
    }
}

/// The routine behind `InRegisters::many`, which uses every lane.
pub(super) enum ManyElements<const N: usize, const METHOD: u8, const J: usize> {}

impl<const N: usize, const METHOD: u8, const J: usize> Routine for ManyElements<N, METHOD, J> {
    type Constants = SmallModulus;

    #[inline(always)]
    fn run<C: Cpu>(
        cpu: C,
        modulus: &SmallModulus,
        values: &mut [u64],
        factors: &[u64],
        squarings: u32,
    ) {
        align_stack::<C::Wide>();
        let registers = ModulusInLanes::<C::Wide, N, METHOD, J>::new(cpu, modulus);
        let (is_chain, mut start) = (factors.len() > values.len(), 0);
        while start < values.len() {
            let (values, factors) = (&mut values[start..], factors_from(factors, start, N));
            let result = registers.square_mul(registers.load(values), squarings, factors, is_chain);
            registers.store(values, &result);
            start += C::Wide::LANES * N;
        }
    }
}

/// In each lane, a·b mod F, or with `SQUARE` a² mod F. The result is only partly reduced. `N` words
/// take `K` blocks.
pub(super) enum Product<
    const N: usize,
    const METHOD: u8,
    const J: usize,
    const K: usize,
    const SQUARE: bool,
> {}

impl<C: Cpu, const N: usize, const METHOD: u8, const J: usize, const K: usize, const SQUARE: bool>
    Operation<C> for Product<N, METHOD, J, K, SQUARE>
{
    type Constants = SmallModulus;
    type Value = [C::Wide; K];

    #[inline(always)]
    fn apply(cpu: C, modulus: &SmallModulus, a: &Self::Value, b: &Self::Value) -> Self::Value {
        // Only the larger products spill registers to the stack.
        if N > 5 && !SQUARE {
            align_stack::<C::Wide>();
        }
        let mut product = Columns::zero(cpu);
        if const { SQUARE } {
            product = Columns::square::<N>(cpu, &resized(a));
        } else {
            product.add_product::<N>(&resized(a), &resized(b));
        }
        resized(&ModulusInLanes::<_, N, METHOD, J>::new(cpu, modulus).reduce(product))
    }
}

/// The same blocks in a longer or shorter array. Any further entries are arbitrary.
#[inline(always)]
#[allow(clippy::manual_memcpy, reason = "a copy of slices would force the blocks out of registers")]
fn resized<V: Copy, const FROM: usize, const TO: usize>(blocks: &[V; FROM]) -> [V; TO] {
    let mut resized = [blocks[0]; TO];
    for i in 1..FROM.min(TO) {
        resized[i] = blocks[i];
    }
    resized
}

/// A modulus of `N` words, in every lane.
struct ModulusInLanes<V: Vector, const N: usize, const METHOD: u8, const J: usize> {
    cpu: V::Token,
    /// s. For `SHIFT`, it is also the position of the one bit in word 0 of the tail.
    shift: u32,
    /// For `SHIFT`, the position of the one bit in word `J` of the tail.
    far_shift: u32,
    tail: Blocks<V>,
    reciprocal: Blocks<V>,
}

impl<V: Vector, const N: usize, const METHOD: u8, const J: usize> ModulusInLanes<V, N, METHOD, J> {
    const BLOCKS: usize = N.div_ceil(2);

    #[inline(always)]
    fn new(cpu: V::Token, modulus: &SmallModulus) -> Self {
        let (mut tail, mut reciprocal) = ([V::zero(cpu); MAX_BLOCKS], [V::zero(cpu); MAX_BLOCKS]);
        for i in 0..Self::BLOCKS {
            tail[i] = V::splat(cpu, modulus.tail[2 * i], modulus.tail[2 * i + 1]);
            reciprocal[i] = V::splat(cpu, modulus.reciprocal[2 * i], modulus.reciprocal[2 * i + 1]);
        }
        let far_shift = modulus.tail[1].trailing_zeros();
        Self { cpu, shift: modulus.shift, far_shift, tail, reciprocal }
    }

    /// In each lane, the canonical a^(2^`squarings`), times its factor if there is one. A chain
    /// repeats that until `factors` is used up, taking one for each lane every time.
    #[inline(always)]
    fn square_mul(
        &self,
        mut a: Blocks<V>,
        squarings: u32,
        mut factors: &[u64],
        is_chain: bool,
    ) -> Blocks<V> {
        if factors.is_empty() && squarings == 1 {
            // The square of a canonical element has room for the shift by s, which saves a
            // reduction.
            return self.shift_right(self.reduce_square(self.shifted_wide(&a, true)));
        }
        loop {
            for _ in 0..squarings {
                a = self.reduce_square(Columns::square::<N>(self.cpu, &a));
            }
            if factors.is_empty() {
                return self.shift_right(self.reduce(self.shifted_wide(&a, false)));
            }
            let (mut b, is_last) = (self.load(factors), !is_chain || factors.len() == V::LANES * N);
            if is_last {
                self.shift_left(&mut b[..Self::BLOCKS]);
            }
            let mut product = Columns::zero(self.cpu);
            product.add_product::<N>(&a, &b);
            a = self.reduce(product);
            if is_last {
                return self.shift_right(a);
            }
            factors = &factors[V::LANES * N..];
        }
    }

    /// `wide mod F`. Folding starts from the top, so that a word is complete when its turn comes
    /// and is folded only once.
    #[inline(always)]
    fn reduce(&self, mut wide: Columns<V>) -> Blocks<V> {
        if const { METHOD == BARRETT } {
            // With H the high half of `wide`, the quotient is H + ⌊H·reciprocal / x^(64n)⌋, which
            // is the high half of `estimate`. The low half of `wide` gains that of quotient·tail.
            let mut estimate = wide;
            estimate.add_product::<N>(&wide.blocks::<N>(N), &self.reciprocal);
            wide.add_product::<N>(&estimate.blocks::<N>(N), &self.tail);
        } else if const { METHOD == SHIFT } {
            for i in (0..Self::BLOCKS).rev() {
                let block = wide.block(N + 2 * i);
                wide.add(2 * i, block.shift_left(self.shift));
                wide.add(2 * i + 1, block.shift_right(64 - self.shift));
                wide.add(2 * i + J, block.shift_left(self.far_shift));
                wide.add(2 * i + J + 1, block.shift_right(64 - self.far_shift));
            }
        } else {
            let tail = self.tail[0];
            for word in (N..2 * N).rev() {
                let block = wide.block(word & !1);
                let (near, far) = if word % 2 == 0 {
                    (block.mul::<LOW_LOW>(tail), block.mul::<LOW_HIGH>(tail))
                } else {
                    (block.mul::<HIGH_LOW>(tail), block.mul::<HIGH_HIGH>(tail))
                };
                wide.add(word - N, near);
                if J > 0 {
                    wide.add(word - N + J, far);
                }
            }
        }
        wide.blocks::<N>(0)
    }

    /// As [`Self::reduce`]. A square of two words leaves the multiplier mostly idle, so the part of the top word's fold that lands
    /// in word 2 is folded apart, and need not wait to be added to that word.
    #[inline(always)]
    fn reduce_square(&self, mut wide: Columns<V>) -> Blocks<V> {
        if const { N != 2 || METHOD != MULTIPLY } {
            return self.reduce(wide);
        }
        let (high, tail) = (wide.block(2), self.tail[0]);
        let top = high.mul::<HIGH_LOW>(tail);
        wide.add(1, top);
        wide.add(0, high.mul::<LOW_LOW>(tail));
        wide.add(0, top.mul::<HIGH_LOW>(tail));
        wide.blocks::<N>(0)
    }

    /// If `N` is odd, clears the high word of the last block, which is arbitrary.
    #[inline(always)]
    fn without_excess(&self, mut a: Blocks<V>) -> Blocks<V> {
        if N % 2 == 1 {
            a[N / 2] = a[N / 2].lows(V::zero(self.cpu));
        }
        a
    }

    /// a·x^s, or if `squared` a²·x^s, unreduced.
    #[inline(always)]
    fn shifted_wide(&self, a: &Blocks<V>, squared: bool) -> Columns<V> {
        let zero = V::zero(self.cpu);
        let mut blocks = [zero; N];
        if squared {
            let square = Columns::square::<N>(self.cpu, a);
            for (i, block) in blocks.iter_mut().enumerate() {
                *block = square.block(2 * i);
            }
        } else {
            blocks[..Self::BLOCKS].copy_from_slice(&self.without_excess(*a)[..Self::BLOCKS]);
        }
        self.shift_left(&mut blocks);
        let mut wide = Columns::zero(self.cpu);
        for (i, &block) in blocks.iter().enumerate() {
            wide.add(2 * i, block);
        }
        wide
    }

    /// Multiplies by x^s.
    #[inline(always)]
    fn shift_left(&self, blocks: &mut [V]) {
        if self.shift > 0 {
            let mut below = V::zero(self.cpu);
            for block in blocks {
                let carried = below.straddle(*block).shift_right(64 - self.shift);
                (*block, below) = (block.shift_left(self.shift) ^ carried, *block);
            }
        }
    }

    /// Divides by x^s.
    #[inline(always)]
    fn shift_right(&self, mut a: Blocks<V>) -> Blocks<V> {
        if self.shift > 0 {
            for i in 0..Self::BLOCKS {
                let next = if i + 1 < Self::BLOCKS { a[i + 1] } else { V::zero(self.cpu) };
                let carried = a[i].straddle(next).shift_left(64 - self.shift);
                a[i] = a[i].shift_right(self.shift);
                if 2 * i + 1 < N {
                    a[i] ^= carried;
                }
            }
        }
        a
    }

    /// Where the element for `lane` starts, in a slice of `length` words. If the elements are fewer
    /// than the lanes, the last one is repeated.
    #[inline(always)]
    fn start(lane: usize, length: usize) -> usize {
        (lane * N).min(length - N)
    }

    /// The first elements of `words`, one to a lane.
    #[inline(always)]
    fn load(&self, words: &[u64]) -> Blocks<V> {
        let mut blocks = [V::zero(self.cpu); MAX_BLOCKS];
        for (i, block) in blocks[..Self::BLOCKS].iter_mut().enumerate() {
            let mut lanes = [V::Lane::zero(self.cpu.into()); MAX_LANES];
            for (lane, out) in lanes[..V::LANES].iter_mut().enumerate() {
                let element = &words[Self::start(lane, words.len())..][..N];
                *out = V::Lane::load_up_to(self.cpu.into(), &element[2 * i..]);
            }
            *block = V::from_lanes(self.cpu, &lanes);
        }
        blocks
    }

    /// Stores one element. With a word to spare, whole blocks are stored: a caller that moves the element then
    /// loads just what was stored, which the CPU can forward.
    #[inline(always)]
    fn store_padded(&self, words: &mut [u64], blocks: Blocks<V>) {
        let Some(padded) = words.get_mut(..N.next_multiple_of(2)) else {
            return self.store(words, &blocks);
        };
        for (i, block) in self.without_excess(blocks)[..Self::BLOCKS].iter().enumerate() {
            block.store(&mut padded[2 * i..]);
        }
    }

    /// The reverse of [`ModulusInLanes::load`].
    #[inline(always)]
    fn store(&self, words: &mut [u64], blocks: &Blocks<V>) {
        for lane in 0..V::LANES {
            let start = Self::start(lane, words.len());
            let element = &mut words[start..][..N];
            for (i, block) in blocks[..Self::BLOCKS].iter().enumerate() {
                block.lane(lane).store_up_to(&mut element[2 * i..]);
            }
        }
    }
}
