//! Arithmetic on two elements at once, for formulas that are written to fill two lanes.

use core::cell::RefCell;

use bytemuck::{cast_slice, cast_slice_mut};

use super::Modulus;
use super::narrow::{self, Narrow};
use crate::Backend;

/// Arithmetic on pairs of elements. Each method is constant time.
pub trait PairArithmetic {
    /// Two elements, which may be only partly reduced.
    type Pair: Copy;

    /// Each slice holds a canonical element, padded with zeros to [`padded_words`](super::padded_words)
    /// or more.
    fn load(&self, elements: [&[u64]; 2]) -> Self::Pair;
    /// The reverse of [`PairArithmetic::load`], into slices that are zero.
    fn store(&self, pair: &Self::Pair, elements: [&mut [u64]; 2]);
    /// The same, but the elements may be only partly reduced, and so are fit only to be loaded again.
    #[inline(always)]
    fn store_unreduced(&self, pair: &Self::Pair, elements: [&mut [u64]; 2]) {
        self.store(pair, elements);
    }
    /// Reads every entry of two tables, and takes one from each. An entry is two elements, each
    /// padded to an even number of words. Returns the pair of the first ones and that of the second.
    fn look_up(&self, tables: [&[u64]; 2], indices: [u32; 2]) -> [Self::Pair; 2];
    /// The two sums.
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
    /// The two products.
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
    /// The same, where it is known whether the second element of `a` is 1.
    #[inline(always)]
    fn mul_unless_one(&self, a: &Self::Pair, b: &Self::Pair, _is_one: bool) -> Self::Pair {
        self.mul(a, b)
    }
    /// The two squares.
    fn square(&self, a: &Self::Pair) -> Self::Pair;
    /// Element `I` of `a`, and element `J` of `b`.
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
    /// Each element, or zero where its mask is zero. A mask is all ones otherwise.
    fn mask(&self, a: &Self::Pair, masks: [u64; 2]) -> Self::Pair;
}

/// A computation that is compiled for each kind of [`PairArithmetic`].
pub trait PairJob {
    /// The result.
    type Output;
    /// Whether the job is a short loop that takes long, so that inlining its products pays.
    const IS_HOT: bool;

    /// Must be `#[inline(always)]`, as must all that it calls with `field`.
    fn run<F: PairArithmetic>(self, field: &F) -> Self::Output;
}

impl Modulus<'_> {
    /// Runs `job`. An element has at most `WORDS` words, and `scratch` is that of a product.
    pub fn with_pairs<const WORDS: usize, J: PairJob>(
        &self,
        backend: Backend,
        scratch: &mut [u64],
        job: J,
    ) -> J::Output {
        #[cfg(simd)]
        if let Some(small) = &self.shape.small {
            use super::vector::in_lanes;
            use crate::backend::Isa;
            match backend.0 {
                #[cfg(simd_x86)]
                Isa::TwoLanes(cpu) => return in_lanes::run(cpu, small, job),
                Isa::OneLane(cpu) => return in_lanes::run(cpu, small, job),
                Isa::Portable(_) => {}
            }
        }
        let memory = match backend.narrow() {
            Some(cpu) => Memory::Narrow(Narrow::new(self, cpu, cast_slice_mut(scratch))),
            None => Memory::Words(scratch),
        };
        job.run(&Twice(InMemory::<WORDS> { modulus: self, backend, memory: RefCell::new(memory) }))
    }
}

/// As [`PairArithmetic`], on one element.
pub(super) trait Single {
    type Value: Copy;

    fn load(&self, element: &[u64]) -> Self::Value;
    fn store(&self, value: &Self::Value, element: &mut [u64]);
    fn look_up(&self, table: &[u64], index: u32) -> [Self::Value; 2];
    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn square(&self, a: &Self::Value) -> Self::Value;
    fn mask(&self, a: &Self::Value, mask: u64) -> Self::Value;
}

/// Pairs on a CPU with one lane or none.
pub(super) struct Twice<S>(pub S);

impl<S: Single> PairArithmetic for Twice<S> {
    type Pair = [S::Value; 2];

    #[inline(always)]
    fn load(&self, [first, second]: [&[u64]; 2]) -> Self::Pair {
        [self.0.load(first), self.0.load(second)]
    }

    #[inline(always)]
    fn store(&self, pair: &Self::Pair, [first, second]: [&mut [u64]; 2]) {
        self.0.store(&pair[0], first);
        self.0.store(&pair[1], second);
    }

    #[inline(always)]
    fn look_up(&self, tables: [&[u64]; 2], indices: [u32; 2]) -> [Self::Pair; 2] {
        let (a, b) = (self.0.look_up(tables[0], indices[0]), self.0.look_up(tables[1], indices[1]));
        [[a[0], b[0]], [a[1], b[1]]]
    }

    #[inline(always)]
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [self.0.add(&a[0], &b[0]), self.0.add(&a[1], &b[1])]
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [self.0.mul(&a[0], &b[0]), self.0.mul(&a[1], &b[1])]
    }

    #[inline(always)]
    fn mul_unless_one(&self, a: &Self::Pair, b: &Self::Pair, is_one: bool) -> Self::Pair {
        [self.0.mul(&a[0], &b[0]), if is_one { b[1] } else { self.0.mul(&a[1], &b[1]) }]
    }

    #[inline(always)]
    fn square(&self, a: &Self::Pair) -> Self::Pair {
        [self.0.square(&a[0]), self.0.square(&a[1])]
    }

    #[inline(always)]
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [a[I], b[J]]
    }

    #[inline(always)]
    fn mask(&self, a: &Self::Pair, masks: [u64; 2]) -> Self::Pair {
        [self.0.mask(&a[0], masks[0]), self.0.mask(&a[1], masks[1])]
    }
}

/// Elements in arrays, for any back end and size.
struct InMemory<'a, const WORDS: usize> {
    modulus: &'a Modulus<'a>,
    backend: Backend,
    memory: RefCell<Memory<'a>>,
}

enum Memory<'a> {
    /// An array holds a canonical element.
    Words(&'a mut [u64]),
    /// An array holds limbs, in the order of their addresses.
    Narrow(Narrow<'a>),
}

impl<const WORDS: usize> InMemory<'_, WORDS> {
    /// `a` times `factor`, or else squared.
    #[inline(never)]
    fn product(&self, a: &[u64; WORDS], factor: Option<&[u64; WORDS]>) -> [u64; WORDS] {
        let (mut out, words) = (*a, self.modulus.shape.words);
        match &mut *self.memory.borrow_mut() {
            Memory::Narrow(narrow) => {
                let result = match factor {
                    Some(factor) => narrow.mul(cast_slice(a), cast_slice(factor)),
                    None => narrow.square(cast_slice(a)),
                };
                cast_slice_mut(&mut out)
                    .iter_mut()
                    .zip(result)
                    .for_each(|(out, &limb)| *out = limb);
            }
            Memory::Words(scratch) => {
                let (squarings, factor) =
                    factor.map_or((1, &[][..]), |factor| (0, &factor[..words]));
                self.modulus.square_mul(
                    self.backend,
                    &mut out[..words],
                    squarings,
                    factor,
                    scratch,
                );
            }
        }
        out
    }
}

impl<const WORDS: usize> Single for InMemory<'_, WORDS> {
    type Value = [u64; WORDS];

    fn load(&self, element: &[u64]) -> Self::Value {
        let mut value = [0; WORDS];
        match &*self.memory.borrow() {
            Memory::Narrow(narrow) => {
                narrow::load(&mut cast_slice_mut(&mut value)[..narrow.limbs()], element)
            }
            Memory::Words(_) => crate::words::add(&mut value[..self.modulus.shape.words], element),
        }
        value
    }

    fn store(&self, value: &Self::Value, element: &mut [u64]) {
        match &mut *self.memory.borrow_mut() {
            Memory::Narrow(narrow) => narrow.store(element, cast_slice(value)),
            Memory::Words(_) => crate::words::add(element, value),
        }
    }

    fn look_up(&self, table: &[u64], index: u32) -> [Self::Value; 2] {
        let (stride, mut entry) = (self.modulus.shape.words.next_multiple_of(2), [[0; WORDS]; 2]);
        let entry = &mut entry.as_flattened_mut()[..2 * stride];
        self.backend.select(entry, table, index);
        [self.load(&entry[..stride]), self.load(&entry[stride..])]
    }

    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        let mut sum = *a;
        crate::words::add(&mut sum, b);
        sum
    }

    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        self.product(a, Some(b))
    }

    fn square(&self, a: &Self::Value) -> Self::Value {
        self.product(a, None)
    }

    fn mask(&self, a: &Self::Value, mask: u64) -> Self::Value {
        let mut masked = *a;
        masked.iter_mut().for_each(|word| *word &= mask);
        masked
    }
}
