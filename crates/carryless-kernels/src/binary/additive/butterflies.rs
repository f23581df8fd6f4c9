//! The loops of the transform, for each instruction set. An element of GF(2^64) is a word.

use core::ops::BitXor;

use super::points::{TWIDDLES, reduce, twiddle};
use crate::Backend;
use crate::backend::dispatch;
use crate::inlining::inlined_into;
use crate::portable::Portable;
#[cfg(simd)]
use crate::simd::{Cpu, HIGH_HIGH, LOW_LOW, Vector};

/// The most points in a block that is transformed in one call. It stays in the nearest cache.
pub(super) const MOST_IN_LEAF: usize = 2 * TWIDDLES.len();

/// What is done to each pair of a low and a high element, given w.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// The butterfly: low gains w·high, and then high gains low.
    Forward,
    /// Its inverse.
    Inverse,
    /// Only low gains w·high.
    LowOnly,
    /// Each gains a multiple of the other as it was: low gains w·high, and high gains low.
    Crossed,
}

/// Every length is a multiple of [`LEAST_POINTS`](super::LEAST_POINTS).
pub(super) trait Butterflies {
    fn pass(&self, pass: Pass, low: &mut [u64], high: &mut [u64], w: u64);

    /// All the butterflies within the block at `index`, or their inverses. The values are left in an order that
    /// depends on the instruction set.
    fn leaf(&self, block: &mut [u64], index: usize, is_inverse: bool);

    /// See [`Additive::sum_of_products`](super::Additive::sum_of_products). This makes plane `plane` of the sum.
    fn sum_of_products(&self, out: &mut [u64], products: &[[&[u64]; 2]], plane: usize);
}

/// Lends the loops that suit a back end.
pub(super) fn with_butterflies(backend: Backend, work: &mut dyn FnMut(&dyn Butterflies)) {
    #[cfg(simd_x86)]
    if let (crate::backend::Isa::Pclmulqdq(_), Some(cpu)) = (backend.0, crate::simd::Avx2::detect())
    {
        return work(&cpu);
    }
    dispatch!(backend, |cpu| work(&cpu));
}

/// Arithmetic on a *group* of elements at once.
trait Groups: Copy {
    type Group: Copy + BitXor<Output = Self::Group>;
    /// The elements in a group: 1, 2 or 4.
    const SIZE: usize;

    fn with_instructions(self, body: impl FnOnce());
    fn load(self, words: &[u64]) -> Self::Group;
    fn store(self, group: Self::Group, words: &mut [u64]);
    fn splat(self, word: u64) -> Self::Group;
    /// The unreduced products, in a form that can be summed.
    fn product(self, a: Self::Group, b: Self::Group) -> [Self::Group; 2];
    fn reduce(self, product: [Self::Group; 2]) -> Self::Group;
    /// Cuts both groups into pieces of `half` elements, and swaps the odd pieces of the first with the even pieces of
    /// the second. If they held blocks of 2·`half`, the first then has the low halves and the second the high.
    fn exchange(self, pair: [Self::Group; 2], half: usize) -> [Self::Group; 2];

    #[inline(always)]
    fn apply(self, pass: Pass, [low, high]: [Self::Group; 2], w: Self::Group) -> [Self::Group; 2] {
        let factor = if let Pass::Inverse = pass { high ^ low } else { high };
        let new_low = low ^ self.reduce(self.product(factor, w));
        match pass {
            Pass::Forward => [new_low, high ^ new_low],
            Pass::Inverse | Pass::LowOnly => [new_low, factor],
            Pass::Crossed => [new_low, high ^ low],
        }
    }

    #[inline(always)]
    fn apply_to_all(self, pass: Pass, low: &mut [u64], high: &mut [u64], w: u64) {
        let w = self.splat(w);
        for (low, high) in low.chunks_exact_mut(Self::SIZE).zip(high.chunks_exact_mut(Self::SIZE)) {
            let [new_low, new_high] = self.apply(pass, [self.load(low), self.load(high)], w);
            self.store(new_low, low);
            self.store(new_high, high);
        }
    }

    /// One level of a leaf: the butterflies of its blocks of 2·`half` elements.
    #[inline(always)]
    fn level(self, pass: Pass, leaf: &mut [u64], index: usize, half: usize) {
        let first = twiddle(index * (leaf.len() / (2 * half)));
        for (block, w) in leaf.chunks_exact_mut(2 * half).zip(&TWIDDLES) {
            let (low, high) = block.split_at_mut(half);
            self.apply_to_all(pass, low, high, first ^ w);
        }
    }

    /// A level whose blocks are no longer than a group. Each two groups are exchanged into low and high halves, and are
    /// left so for the next level.
    #[inline(always)]
    fn narrow_level(self, pass: Pass, leaf: &mut [u64], index: usize, half: usize) {
        let mut offsets = [0; 4];
        for (place, offset) in offsets.iter_mut().enumerate() {
            *offset = twiddle(index * (leaf.len() / (2 * half))) ^ TWIDDLES[place / half];
        }
        let (offsets, twiddles) = (self.load(&offsets), TWIDDLES.chunks_exact(Self::SIZE / half));
        for (both, w) in leaf.chunks_exact_mut(2 * Self::SIZE).zip(twiddles) {
            let (first, second) = both.split_at_mut(Self::SIZE);
            let (pair, w) = ([self.load(first), self.load(second)], self.splat(w[0]) ^ offsets);
            let pair = match pass {
                Pass::Forward => self.apply(pass, self.exchange(pair, half), w),
                _ => self.exchange(self.apply(pass, pair, w), half),
            };
            self.store(pair[0], first);
            self.store(pair[1], second);
        }
    }
}

impl<G: Groups> Butterflies for G {
    fn pass(&self, pass: Pass, low: &mut [u64], high: &mut [u64], w: u64) {
        inlined_into!(
            self.with_instructions,
            match pass {
                Pass::Forward => self.apply_to_all(Pass::Forward, low, high, w),
                Pass::Inverse => self.apply_to_all(Pass::Inverse, low, high, w),
                Pass::LowOnly => self.apply_to_all(Pass::LowOnly, low, high, w),
                Pass::Crossed => self.apply_to_all(Pass::Crossed, low, high, w),
            }
        );
    }

    fn leaf(&self, leaf: &mut [u64], index: usize, is_inverse: bool) {
        // The constant arguments let the compiler unroll the shortest blocks.
        macro_rules! level {
            ($pass:expr, $half:expr) => {
                match $half {
                    1 if G::SIZE > 1 => self.narrow_level($pass, leaf, index, 1),
                    2 if G::SIZE > 2 => self.narrow_level($pass, leaf, index, 2),
                    4 if G::SIZE > 1 => self.level($pass, leaf, index, 4),
                    8 if G::SIZE > 2 => self.level($pass, leaf, index, 8),
                    half => self.level($pass, leaf, index, half),
                }
            };
        }
        let levels = leaf.len().ilog2();
        inlined_into!(self.with_instructions, {
            for level in 0..levels {
                match is_inverse {
                    false => level!(Pass::Forward, 1usize << (levels - 1 - level)),
                    true => level!(Pass::Inverse, 1usize << level),
                }
            }
        });
    }

    fn sum_of_products(&self, out: &mut [u64], products: &[[&[u64]; 2]], plane: usize) {
        /// The groups that are summed side by side.
        const ABREAST: usize = 4;
        let (points, size) = (out.len(), ABREAST * G::SIZE);
        let planes = products[0][0].len() / points;
        let terms = (plane + 1).saturating_sub(planes)..planes.min(plane + 1);
        inlined_into!(self.with_instructions, {
            for (index, out) in out.chunks_exact_mut(size).enumerate() {
                let mut sums = [[self.splat(0); 2]; ABREAST];
                for [a, b] in products {
                    for term in terms.clone() {
                        let a = &a[term * points + index * size..][..size];
                        let b = &b[(plane - term) * points + index * size..][..size];
                        for (k, sum) in sums.iter_mut().enumerate() {
                            let (a, b) =
                                (self.load(&a[k * G::SIZE..]), self.load(&b[k * G::SIZE..]));
                            let product = self.product(a, b);
                            *sum = [sum[0] ^ product[0], sum[1] ^ product[1]];
                        }
                    }
                }
                for (k, sum) in sums.iter().enumerate() {
                    self.store(self.reduce(*sum), &mut out[k * G::SIZE..]);
                }
            }
        });
    }
}

impl Groups for Portable {
    type Group = u64;
    const SIZE: usize = 1;

    fn with_instructions(self, body: impl FnOnce()) {
        body();
    }

    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }

    fn store(self, group: u64, words: &mut [u64]) {
        words[0] = group;
    }

    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(never)]
    fn product(self, a: u64, b: u64) -> [u64; 2] {
        let product = Portable::product(self, a, b);
        [product as u64, (product >> 64) as u64]
    }

    fn reduce(self, product: [u64; 2]) -> u64 {
        reduce(product, |word, bits| word << bits, |word, bits| word >> bits)
    }

    fn exchange(self, pair: [u64; 2], _: usize) -> [u64; 2] {
        pair
    }
}

#[cfg(simd)]
impl<C: Cpu> Groups for C {
    type Group = C::Wide;
    const SIZE: usize = C::Wide::WORDS;

    #[inline(always)]
    fn with_instructions(self, body: impl FnOnce()) {
        self.enter(body);
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> C::Wide {
        C::Wide::load(self, words)
    }

    #[inline(always)]
    fn store(self, group: C::Wide, words: &mut [u64]) {
        group.store(words);
    }

    #[inline(always)]
    fn splat(self, word: u64) -> C::Wide {
        C::Wide::splat(self, word, word)
    }

    /// Those of the elements at even places, and those at odd places.
    #[inline(always)]
    fn product(self, a: C::Wide, b: C::Wide) -> [C::Wide; 2] {
        [a.mul::<LOW_LOW>(b), a.mul::<HIGH_HIGH>(b)]
    }

    #[inline(always)]
    #[allow(
        clippy::redundant_closure_for_method_calls,
        reason = "a closure can be inlined by force"
    )]
    fn reduce(self, [even, odd]: [C::Wide; 2]) -> C::Wide {
        reduce(
            [even.lows(odd), even.highs(odd)],
            #[inline(always)]
            |words: C::Wide, bits| words.shift_left(bits),
            #[inline(always)]
            |words: C::Wide, bits| words.shift_right(bits),
        )
    }

    #[inline(always)]
    fn exchange(self, [a, b]: [C::Wide; 2], half: usize) -> [C::Wide; 2] {
        if half == 1 { [a.lows(b), a.highs(b)] } else { [a.mix::<0, 0>(b), a.mix::<1, 1>(b)] }
    }
}
