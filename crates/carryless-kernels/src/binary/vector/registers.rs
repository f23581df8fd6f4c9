//! Modular products and squares of up to nine words, which never leave the registers.
//!
//! Each lane holds a different element. A kernel is specialised on the number of words and on
//! where the tail's words lie, but the tail itself is data, so every modulus gets the fast path.

use super::columns::{Blocks, Columns, MAX_BLOCKS};
use crate::binary::kernel::Step;
use crate::binary::modulus::{Modulus, Reduction, Shape};
use crate::simd::{Cpu, HIGH_HIGH, HIGH_LOW, LOW_HIGH, LOW_LOW, Vector};

pub(super) const MAX_WORDS: usize = 9;

/// A tail's *layout* is j if its only non-zero words are 0 and j, and otherwise this.
const DENSE: usize = MAX_WORDS / 2 + 1;

/// j ≤ n/2 covers every trinomial x^m + x^k + 1 with k ≤ m/2. Folding also needs j < n − 1.
#[inline(always)]
fn layout(shape: &Shape) -> usize {
    let highest = shape.span.saturating_sub(1);
    let two_terms = matches!(shape.terms(), Some([] | [_] | [0, _]));
    if two_terms && highest <= shape.words / 2 && highest + 1 < shape.words {
        highest
    } else {
        DENSE
    }
}

pub(super) fn reduction(shape: &Shape) -> Reduction {
    if layout(shape) == DENSE { Reduction::Barrett } else { Reduction::Folding }
}

/// See [`Modulus::square_mul`].
#[inline(always)]
pub(super) fn square_mul<C: Cpu>(cpu: C, modulus: &Modulus, values: &mut [u64], step: &Step) {
    macro_rules! choose {
        ($($words:literal: [$($layout:literal),*]),*) => {
            match (modulus.shape.words, layout(modulus.shape)) {
                $(
                    $(($words, $layout) => specialised::<C, $words, $layout>,)*
                    ($words, _) => specialised::<C, $words, DENSE>,
                )*
                _ => unreachable!("larger elements are multiplied in memory"),
            }
        };
    }
    let kernel = choose!(
        1: [], 2: [0], 3: [0, 1], 4: [0, 1, 2], 5: [0, 1, 2], 6: [0, 1, 2, 3], 7: [0, 1, 2, 3],
        8: [0, 1, 2, 3, 4], 9: [0, 1, 2, 3, 4]
    );
    kernel(cpu, modulus, values, step);
}

fn specialised<C: Cpu, const N: usize, const LAYOUT: usize>(
    cpu: C,
    modulus: &Modulus,
    values: &mut [u64],
    step: &Step,
) {
    let paired = if C::Wide::LANES == 2 { values.len() / (2 * N) * (2 * N) } else { 0 };
    if paired > 0 {
        cpu.enter(
            #[inline(always)]
            || Registers::<C::Wide, N, LAYOUT>::new(cpu, modulus).run(values, 0..paired, step),
        );
    }
    if paired < values.len() {
        let rest = paired..values.len();
        cpu.enter(
            #[inline(always)]
            || Registers::<C::Narrow, N, LAYOUT>::new(cpu.into(), modulus).run(values, rest, step),
        );
    }
}

/// A modulus of `N` words, in every lane.
struct Registers<V: Vector, const N: usize, const LAYOUT: usize> {
    cpu: V::Token,
    shift: u32,
    /// When folding, just the first block is used, for words 0 and `LAYOUT`.
    tail: Blocks<V>,
    reciprocal: Blocks<V>,
}

impl<V: Vector, const N: usize, const LAYOUT: usize> Registers<V, N, LAYOUT> {
    const BLOCKS: usize = N.div_ceil(2);

    #[inline(always)]
    fn new(cpu: V::Token, modulus: &Modulus) -> Self {
        let (tail, reciprocal) = if LAYOUT == DENSE {
            (Self::load(cpu, modulus.tail, 0), Self::load(cpu, modulus.reciprocal, 0))
        } else {
            let tail = [V::splat(cpu, modulus.tail[0], modulus.tail[LAYOUT]); MAX_BLOCKS];
            (tail, tail)
        };
        Self { cpu, shift: modulus.shape.shift, tail, reciprocal }
    }

    #[inline(always)]
    fn run(&self, values: &mut [u64], range: core::ops::Range<usize>, step: &Step) {
        let factor_stride =
            if step.factors.is_some_and(|factors| factors.len() > N) { N } else { 0 };
        let mut start = range.start;
        while start < range.end {
            let values = &mut values[start..][..V::LANES * N];
            let mut a = Self::load(self.cpu, values, N);
            let factors = step.factors_from(start, N);
            // The square of a canonical element has room for the shift by s, so a lone square can
            // be the last step. After a run of squares the last step only shifts.
            let last_step_squares = factors.is_none() && step.squarings == 1;
            for _ in u32::from(last_step_squares)..step.squarings {
                a = self.reduce(Columns::square::<N>(self.cpu, &a));
            }
            let shifted = if let Some(factors) = factors {
                let mut b = Self::load(self.cpu, factors, factor_stride);
                self.shift_left(&mut b[..Self::BLOCKS]);
                let mut product = Columns::zero(self.cpu);
                product.add_product::<N>(&a, &b);
                self.reduce(product)
            } else {
                self.reduce(self.shifted_wide(&a, last_step_squares))
            };
            Self::store(values, &self.shift_right(shifted));
            start += V::LANES * N;
        }
    }

    /// `wide mod F`.
    #[inline(always)]
    fn reduce(&self, mut wide: Columns<V>) -> Blocks<V> {
        if LAYOUT == DENSE {
            // The quotient is the high half of wide + H·reciprocal, where H is that of wide.
            let mut estimate = wide;
            estimate.add_product::<N>(&wide.blocks::<N>(N), &self.reciprocal);
            wide.add_product::<N>(&estimate.blocks::<N>(N), &self.tail);
        } else {
            // From the top, so that a word is complete when its turn comes and is folded only once.
            let tail = self.tail[0];
            for word in (N..2 * N).rev() {
                let block = wide.block(word & !1);
                let (near, far) = if word % 2 == 0 {
                    (block.mul::<LOW_LOW>(tail), block.mul::<LOW_HIGH>(tail))
                } else {
                    (block.mul::<HIGH_LOW>(tail), block.mul::<HIGH_HIGH>(tail))
                };
                wide.add(word - N, near);
                if LAYOUT > 0 {
                    wide.add(word - N + LAYOUT, far);
                }
            }
        }
        wide.blocks::<N>(0)
    }

    /// a·x^s, or a²·x^s.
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
            for i in 0..Self::BLOCKS {
                blocks[i] = if 2 * i + 1 < N { a[i] } else { a[i].lows(zero) };
            }
        }
        self.shift_left(&mut blocks);
        let mut wide = Columns::zero(self.cpu);
        for (i, &block) in blocks.iter().enumerate() {
            wide.add(2 * i, block);
        }
        wide
    }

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

    /// The element at the start of `words`, and in any second lane the one `stride` words on.
    #[inline(always)]
    fn load(cpu: V::Token, words: &[u64], stride: usize) -> Blocks<V> {
        let (first, second) = (&words[..N], &words[(V::LANES - 1) * stride..][..N]);
        let mut blocks = [V::zero(cpu); MAX_BLOCKS];
        for (i, block) in blocks[..Self::BLOCKS].iter_mut().enumerate() {
            let lanes = [Self::load_block(cpu, first, i), Self::load_block(cpu, second, i)];
            *block = V::from_lanes(cpu, lanes[0], lanes[1]);
        }
        blocks
    }

    #[inline(always)]
    fn load_block(cpu: V::Token, element: &[u64], block: usize) -> V::Lane {
        match &element[2 * block..] {
            &[last] => V::Lane::splat(cpu.into(), last, 0),
            words => V::Lane::load(cpu.into(), words),
        }
    }

    #[inline(always)]
    fn store(words: &mut [u64], blocks: &Blocks<V>) {
        for (lane, element) in words.as_chunks_mut::<N>().0.iter_mut().enumerate() {
            for (i, block) in blocks[..Self::BLOCKS].iter().enumerate() {
                match &mut element[2 * i..] {
                    [last] => *last = block.lanes()[lane].low_word(),
                    words => block.lanes()[lane].store(words),
                }
            }
        }
    }
}
