//! Arithmetic in the fields of the transform, on as many elements as a register holds, which are a *group*.

use core::ops::BitXor;

use super::points::ONE_WORD;
use crate::portable::Portable;
#[cfg(simd)]
use {
    super::points::{TWO_WORDS, TransformField},
    crate::portable::product64,
    crate::simd::{Cpu, HIGH_HIGH, HIGH_LOW, LOW_HIGH, LOW_LOW, MAX_LANES, Vector},
    core::marker::PhantomData,
};

/// A group as the second operand of a product, with whatever can be worked out from it alone. These add as the groups do.
pub(super) type Factor<G> = [<G as Groups>::Group; 2];

pub(super) trait Groups: Copy {
    type Group: Copy + BitXor<Output = Self::Group>;
    /// The words in a group: 1, 2, 4 or 8.
    const WORDS: usize;
    /// The words in an element.
    const WIDTH: usize = 1;

    fn with_instructions(self, body: impl FnOnce());
    fn load(self, words: &[u64]) -> Self::Group;
    fn store(self, group: Self::Group, words: &mut [u64]);

    /// As `load` and `store`, where there may be only part of a group.
    #[inline(always)]
    fn load_up_to(self, words: &[u64]) -> Self::Group {
        self.load(words)
    }

    #[inline(always)]
    fn store_up_to(self, group: Self::Group, words: &mut [u64]) {
        self.store(group, words);
    }

    #[inline(always)]
    fn factor(self, group: Self::Group) -> Factor<Self> {
        [group; 2]
    }

    /// The constant of block `index` in every place.
    fn twiddle(self, index: usize) -> Factor<Self>;
    /// The same, faster, for the blocks of one leaf.
    fn early_twiddle(self, index: usize) -> Factor<Self>;
    /// In each `half` words of the group, the constant of the next block, from block 0.
    fn rising_twiddles(self, half: usize) -> Factor<Self>;

    /// The unreduced products, in a form that can be summed.
    fn product(self, a: Self::Group, b: Factor<Self>) -> [Self::Group; 2];
    fn reduce(self, product: [Self::Group; 2]) -> Self::Group;

    /// Cuts both groups into pieces of `half` words, and swaps the odd pieces of the first with the even pieces of the
    /// second. If they held blocks of 2·`half`, the first then has the low halves and the second the high.
    fn exchange(self, pair: [Self::Group; 2], half: usize) -> [Self::Group; 2];
}

/// In GF(2^64), x^64 is (1 + x)(1 + x³). The product of a word below 2^63 with that overflows by an amount that its top
/// bits decide. Byte k of this is that overflow, times x^64 again, when those bits are k.
#[cfg(simd)]
const OVERFLOWS: u64 = {
    let (mut table, mut k) = (0, 0);
    while k < 8 {
        table |= (product64(k ^ k >> 1, TransformField::OneWord.tail()) as u64) << (8 * k);
        k += 1;
    }
    table
};

impl Groups for Portable {
    type Group = u64;
    const WORDS: usize = 1;

    fn with_instructions(self, body: impl FnOnce()) {
        body();
    }

    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }

    fn store(self, group: u64, words: &mut [u64]) {
        words[0] = group;
    }

    fn twiddle(self, index: usize) -> [u64; 2] {
        self.factor(ONE_WORD.get(index)[0])
    }

    fn early_twiddle(self, index: usize) -> [u64; 2] {
        self.factor(ONE_WORD.first[index][0])
    }

    fn rising_twiddles(self, _: usize) -> [u64; 2] {
        [0; 2]
    }

    #[inline(never)]
    fn product(self, a: u64, [b, _]: [u64; 2]) -> [u64; 2] {
        let product = Portable::product(self, a, b);
        [product as u64, (product >> 64) as u64]
    }

    fn reduce(self, [low, high]: [u64; 2]) -> u64 {
        let folded = high ^ high >> 61 ^ high >> 60;
        let once = folded ^ folded << 1;
        low ^ once ^ once << 3
    }

    fn exchange(self, pair: [u64; 2], _: usize) -> [u64; 2] {
        pair
    }
}

/// The field of `WIDTH` words in vectors `V`, with the instructions of `C`.
#[cfg(simd)]
#[derive(Clone, Copy)]
pub(super) struct InVectors<C, V, const WIDTH: usize>(pub C, pub PhantomData<V>);

#[cfg(simd)]
impl<C: Cpu + Into<V::Token>, V: Vector, const WIDTH: usize> InVectors<C, V, WIDTH> {
    /// The factor that has this entry of a table of twiddles in every place.
    #[inline(always)]
    fn splat(self, entry: &[u64]) -> [V; 2] {
        let cpu = Into::<V::Token>::into(self.0);
        match *entry {
            [low, high, shifted_low, shifted_high] => {
                [V::splat(cpu, low, high), V::splat(cpu, shifted_low, shifted_high)]
            }
            _ => [V::splat(cpu, entry[0], entry[0]); 2],
        }
    }

    /// In GF(2^128), each element times x^64.
    #[inline(always)]
    fn times_x64(self, a: V) -> V {
        let cpu = Into::<V::Token>::into(self.0);
        V::zero(cpu).lows(a) ^ a.mul::<HIGH_LOW>(V::splat(cpu, TransformField::TwoWords.tail(), 0))
    }
}

#[cfg(simd)]
impl<C: Cpu + Into<V::Token>, V: Vector, const WIDTH: usize> Groups for InVectors<C, V, WIDTH> {
    type Group = V;
    const WORDS: usize = V::WORDS;
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn with_instructions(self, body: impl FnOnce()) {
        self.0.enter(body);
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> V {
        V::load(Into::<V::Token>::into(self.0), words)
    }

    #[inline(always)]
    fn store(self, group: V, words: &mut [u64]) {
        group.store(words);
    }

    #[inline(always)]
    fn load_up_to(self, words: &[u64]) -> V {
        V::load_up_to(Into::<V::Token>::into(self.0), words)
    }

    #[inline(always)]
    fn store_up_to(self, group: V, words: &mut [u64]) {
        group.store_up_to(words);
    }

    #[inline(always)]
    fn factor(self, group: V) -> [V; 2] {
        [group, if WIDTH == 1 { group } else { self.times_x64(group) }]
    }

    #[inline(always)]
    fn twiddle(self, index: usize) -> [V; 2] {
        if WIDTH == 1 {
            self.splat(&ONE_WORD.get(index))
        } else {
            self.splat(&TWO_WORDS.get(index))
        }
    }

    #[inline(always)]
    fn early_twiddle(self, index: usize) -> [V; 2] {
        self.splat(if WIDTH == 1 {
            &ONE_WORD.first[index % 512]
        } else {
            &TWO_WORDS.first[index % 256]
        })
    }

    #[inline(always)]
    fn rising_twiddles(self, half: usize) -> [V; 2] {
        let mut words = [0; 2 * MAX_LANES];
        for (place, word) in words.iter_mut().enumerate() {
            *word = if WIDTH == 1 {
                ONE_WORD.first[place / half][0]
            } else {
                TWO_WORDS.first[place / half][place % 2]
            };
        }
        self.factor(self.load(&words))
    }

    /// With one word, the products of the elements at even places and of those at odd places. With two, a·b is
    /// a₀·b + a₁·(b·x^64), which is the first result plus x^64 times the second.
    #[inline(always)]
    fn product(self, a: V, [b, shifted]: [V; 2]) -> [V; 2] {
        match WIDTH {
            1 => [a.mul::<LOW_LOW>(b), a.mul::<HIGH_HIGH>(b)],
            _ => [
                a.mul::<LOW_LOW>(b) ^ a.mul::<HIGH_LOW>(shifted),
                a.mul::<LOW_HIGH>(b) ^ a.mul::<HIGH_HIGH>(shifted),
            ],
        }
    }

    #[inline(always)]
    fn reduce(self, [first, second]: [V; 2]) -> V {
        if WIDTH == 2 {
            return first ^ self.times_x64(second);
        }
        let (low, high) = (first.lows(second), first.highs(second));
        let overflows = V::splat(Into::<V::Token>::into(self.0), OVERFLOWS, 0);
        let once = high ^ high.shift_left(1);
        low ^ overflows.shuffle_bytes(high.shift_right(60)) ^ once ^ once.shift_left(3)
    }

    #[inline(always)]
    fn exchange(self, [a, b]: [V; 2], half: usize) -> [V; 2] {
        if half == 1 { [a.lows(b), a.highs(b)] } else { a.exchange_lanes(b, half / 2) }
    }
}
