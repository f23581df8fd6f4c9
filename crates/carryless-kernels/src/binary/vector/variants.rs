//! The choice among the kernels that work in registers.
//!
//! A kernel is specialised on the number of words and on where the tail's words lie. The tail
//! itself is data, so every modulus gets the fast path.

use super::columns::MAX_BLOCKS;
use super::registers::{One, Pairs, Product, Square};
use crate::Reduction;
use crate::binary::kernel::factors_from;
use crate::simd::{Compiled, CompiledOperation, Cpu, Vector};

pub(super) const MAX_WORDS: usize = 9;

/// Fold by multiplying with words 0 and j of the tail, its only non-zero ones.
pub(super) const MULTIPLY: u8 = 0;
/// Fold by shifting, when those two words have one bit each. That spares the multiplier.
pub(super) const SHIFT: u8 = 1;
pub(super) const BARRETT: u8 = 2;

macro_rules! variants {
    ($($method:ident $words:literal $blocks:ident: [$($j:literal),*];)*) => {
        /// (n, method, j), in order of preference.
        const VARIANTS: &[(usize, u8, usize)] = &[$($(($words, $method, $j),)*)*];

        impl<C: Cpu> Kernels<C> {
            const ALL: [Self; VARIANTS.len()] = [$($(Self {
                one: Compiled::new::<One<$words, $method, $j>>(),
                pairs: Compiled::new::<Pairs<$words, $method, $j>>(),
                partial: BySize::$blocks(Operations {
                    product: CompiledOperation::new::<Product<$words, $method, $j, _>>(),
                    square: CompiledOperation::new::<Square<$words, $method, $j, _>>(),
                }),
            },)*)*];
        }
    };
}

// What is folded must land below itself: j < n − 1 for a word, and j < n − 2 for a block of two.
// j ≤ n/2 covers every trinomial x^m + x^k + 1 with k ≤ m/2.
variants! {
    SHIFT 4 Two: [1];
    SHIFT 5 Three: [1, 2];
    SHIFT 6 Three: [1, 2, 3];
    SHIFT 7 Four: [1, 2, 3];
    SHIFT 8 Four: [1, 2, 3, 4];
    SHIFT 9 Five: [1, 2, 3, 4];
    MULTIPLY 2 One: [0];
    MULTIPLY 3 Two: [0, 1];
    MULTIPLY 4 Two: [0, 1, 2];
    MULTIPLY 5 Three: [0, 1];
    MULTIPLY 6 Three: [0, 1];
    MULTIPLY 7 Four: [0, 1];
    MULTIPLY 8 Four: [0, 1];
    MULTIPLY 9 Five: [0, 1];
    BARRETT 1 One: [0];
    BARRETT 2 One: [0];
    BARRETT 3 Two: [0];
    BARRETT 4 Two: [0];
    BARRETT 5 Three: [0];
    BARRETT 6 Three: [0];
    BARRETT 7 Four: [0];
    BARRETT 8 Four: [0];
    BARRETT 9 Five: [0];
}

pub(in crate::binary) struct Kernels<C: Cpu> {
    one: Compiled<C, SmallModulus>,
    pairs: Compiled<C, SmallModulus>,
    pub(super) partial: BySize<C>,
}

/// The kernels that leave values only partly reduced, by the number of blocks in a value.
pub(super) enum BySize<C: Cpu> {
    One(Operations<C, 1>),
    Two(Operations<C, 2>),
    Three(Operations<C, 3>),
    Four(Operations<C, 4>),
    Five(Operations<C, 5>),
}

pub(super) struct Operations<C: Cpu, const K: usize> {
    pub product: CompiledOperation<C, SmallModulus, [C::Wide; K]>,
    pub square: CompiledOperation<C, SmallModulus, [C::Wide; K]>,
}

/// The kernels of one CPU. They are a `static` so that callers can inline the look-up without
/// compiling every kernel again.
pub(in crate::binary) trait HasKernels: Cpu {
    fn kernels() -> &'static [Kernels<Self>; VARIANTS.len()];
}

macro_rules! has_kernels {
    ($cpu:ty) => {
        impl HasKernels for $cpu {
            #[inline(always)]
            fn kernels() -> &'static [Kernels<Self>; VARIANTS.len()] {
                static KERNELS: [Kernels<$cpu>; VARIANTS.len()] = Kernels::ALL;
                &KERNELS
            }
        }
    };
}

has_kernels!(crate::simd::OneLane);
#[cfg(simd_x86)]
has_kernels!(crate::simd::TwoLanes);

/// All that a kernel needs to know of a modulus of up to [`MAX_WORDS`] words.
#[derive(Clone, Copy)]
pub struct SmallModulus {
    variant: u8,
    pub(super) shift: u32,
    /// For `BARRETT` the whole tail. Otherwise its words 0 and j.
    pub(super) tail: [u64; 2 * MAX_BLOCKS],
    pub(super) reciprocal: [u64; 2 * MAX_BLOCKS],
}

impl SmallModulus {
    pub(in crate::binary) const fn new(
        tail: &[u64],
        reciprocal: &[u64],
        shift: u32,
    ) -> Option<Self> {
        if tail.len() > MAX_WORDS {
            return None;
        }
        let mut variant = 0;
        while !suits(VARIANTS[variant], tail, shift) {
            variant += 1;
        }
        let mut small = Self { variant: variant as u8, shift, tail: [0; _], reciprocal: [0; _] };
        let (words, method, j) = VARIANTS[variant];
        if method == BARRETT {
            small.tail.split_at_mut(words).0.copy_from_slice(tail);
            small.reciprocal.split_at_mut(words).0.copy_from_slice(reciprocal);
        } else {
            (small.tail[0], small.tail[1]) = (tail[0], tail[j]);
        }
        Some(small)
    }

    /// (n, method, j).
    #[inline(always)]
    pub(super) fn variant(&self) -> (usize, u8, usize) {
        VARIANTS[usize::from(self.variant)]
    }

    #[inline(always)]
    pub(super) fn kernels<C: HasKernels>(&self) -> &'static Kernels<C> {
        &C::kernels()[usize::from(self.variant)]
    }

    pub(super) fn reduction(&self) -> Reduction {
        let (_, method, _) = self.variant();
        if method == BARRETT { Reduction::Barrett } else { Reduction::Folding }
    }

    /// `value` = value^(2^`squarings`), times `factor` unless that is empty.
    #[inline(always)]
    pub(super) fn one<C: HasKernels>(
        &self,
        cpu: C,
        value: &mut [u64],
        squarings: u32,
        factor: &[u64],
    ) {
        self.kernels().one.call(cpu, self, value, factor, squarings);
    }

    /// The same for many values, with no factor, one for all, or one for each. Values that fill the
    /// lanes may have several factors each, as in a chain.
    #[inline(always)]
    pub(super) fn many<C: HasKernels>(
        &self,
        cpu: C,
        values: &mut [u64],
        squarings: u32,
        factors: &[u64],
    ) {
        if C::Wide::LANES == 2 {
            return self.kernels().pairs.call(cpu, self, values, factors, squarings);
        }
        let (words, ..) = self.variant();
        if values.len() == words && factors.len() > words {
            return factors
                .chunks_exact(words)
                .for_each(|factor| self.one(cpu, values, squarings, factor));
        }
        for (i, value) in values.chunks_exact_mut(words).enumerate() {
            self.one(cpu, value, squarings, factors_from(factors, i * words, words));
        }
    }
}

const fn suits((words, method, j): (usize, u8, usize), tail: &[u64], shift: u32) -> bool {
    if words != tail.len() || method == BARRETT {
        return words == tail.len();
    }
    let mut i = 1;
    while i < words && (i == j || tail[i] == 0) {
        i += 1;
    }
    i == words && (method == MULTIPLY || (tail[0] == 1 << shift && tail[j].is_power_of_two()))
}
