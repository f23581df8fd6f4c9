//! Kronecker's substitution for GF(2^m) up to m = 32: a polynomial over the field as one over GF(2), with each
//! coefficient in a *slot* of bits that has room for an unreduced product.

use crate::Backend;
use crate::backend::dispatch;
use crate::inlining::inlined_into;
#[cfg(simd)]
use crate::simd::{Cpu, HIGH_HIGH, LOW_LOW, Vector};

/// The slots of one field. Outside them, each element takes a word.
#[derive(Clone, Copy)]
pub struct Slots {
    degree: u32,
    /// The modulus f without its leading term.
    tail: u64,
    /// ⌊x^(2m−1) / f⌋.
    reciprocal: u64,
}

/// Evaluates `$body` with `$BITS` as a constant.
macro_rules! with_constant {
    ($bits:expr, |$BITS:ident| $body:expr) => {
        with_constant!($bits, $BITS, $body, 4 4, 8 8, 16 16, 32 32, _ 64)
    };
    ($bits:expr, $BITS:ident, $body:expr, $($pattern:tt $value:literal),*) => {
        match $bits {
            $($pattern => {
                const $BITS: usize = $value;
                $body
            })*
        }
    };
}

impl Slots {
    /// For the modulus x^`degree` + `tail`.
    pub fn new(degree: u32, tail: u64) -> Self {
        // Long division, with a remainder that starts as x^m.
        let (mut remainder, mut reciprocal) = (1 << degree, 0);
        for _ in 0..degree {
            let bit = remainder >> degree;
            reciprocal = reciprocal << 1 | bit;
            remainder = (remainder ^ (bit * (tail | 1 << degree))) << 1;
        }
        Self { degree, tail, reciprocal }
    }

    /// The bits in a slot: a power of two from 4 to 64.
    pub fn bits(&self) -> usize {
        (2 * self.degree as usize).next_power_of_two().max(4)
    }

    /// Fills `words`, which are just enough, with the `elements`.
    pub fn pack(&self, backend: Backend, words: &mut [u64], elements: &[u64]) {
        let join = |group: &[u64], bits: usize| {
            (0..).zip(group).fold(0, |word, (place, element)| word | element << (place * bits))
        };
        inlined_into!(
            backend.vectorised,
            with_constant!(self.bits(), |BITS| {
                let (groups, rest) = elements.as_chunks::<{ 64 / BITS }>();
                words.iter_mut().zip(groups).for_each(|(word, group)| *word = join(group, BITS));
                words[groups.len()..].iter_mut().for_each(|word| *word = join(rest, BITS));
            })
        );
    }

    /// Fills `elements` from the first slots, which are reduced.
    pub fn unpack(&self, backend: Backend, elements: &mut [u64], words: &[u64]) {
        let split = |group: &mut [u64], word: u64, bits: usize| {
            for (place, element) in group.iter_mut().enumerate() {
                *element = word >> (place * bits) & u64::MAX >> (64 - bits);
            }
        };
        inlined_into!(
            backend.vectorised,
            with_constant!(self.bits(), |BITS| {
                let (groups, rest) = elements.as_chunks_mut::<{ 64 / BITS }>();
                groups.iter_mut().zip(words).for_each(|(group, &word)| split(group, word, BITS));
                words.get(groups.len()).into_iter().for_each(|&word| split(rest, word, BITS));
            })
        );
    }

    /// Reduces every slot, by Barrett's method. No product leaves its slot, so two of words serve all that a word holds.
    pub fn reduce(&self, backend: Backend, words: &mut [u64]) {
        let m = self.degree;
        let mask = u64::MAX / (u64::MAX >> (64 - self.bits())) * ((1 << m) - 1);
        dispatch!(backend, |cpu| self.reduce_in_vectors(cpu, words, mask), |cpu| {
            for word in words {
                let quotient = cpu.product(*word >> m & mask, self.reciprocal) as u64 >> (m - 1);
                *word = (*word ^ cpu.product(quotient & mask, self.tail) as u64) & mask;
            }
        });
    }

    #[cfg(simd)]
    fn reduce_in_vectors<C: Cpu>(&self, cpu: C, words: &mut [u64], mask: u64) {
        #[inline(always)]
        fn low_products<V: Vector>(a: V, b: V) -> V {
            a.mul::<LOW_LOW>(b).lows(a.mul::<HIGH_HIGH>(b))
        }
        inlined_into!(cpu.enter, {
            let (m, mask) = (self.degree, C::Wide::splat(cpu, mask, mask));
            let reciprocal = C::Wide::splat(cpu, self.reciprocal, self.reciprocal);
            let tail = C::Wide::splat(cpu, self.tail, self.tail);
            for words in words.chunks_mut(C::Wide::WORDS) {
                let value = C::Wide::load_up_to(cpu, words);
                let quotient =
                    low_products(value.shift_right(m) & mask, reciprocal).shift_right(m - 1);
                ((value ^ low_products(quotient & mask, tail)) & mask).store_up_to(words);
            }
        });
    }
}
