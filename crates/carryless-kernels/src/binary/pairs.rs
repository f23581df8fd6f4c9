//! Arithmetic on two elements at once, for formulas that are written to fill two lanes.

use core::cell::RefCell;

use super::Modulus;
use crate::Backend;

/// Arithmetic on pairs of elements. Each method is constant time.
pub trait PairArithmetic {
    /// Two elements, which may be only partly reduced.
    type Pair: Copy;

    /// Each slice holds a canonical element, padded with a zero to an even number of words or more.
    fn load(&self, elements: [&[u64]; 2]) -> Self::Pair;
    /// The reverse of [`PairArithmetic::load`], into slices that are zero.
    fn store(&self, pair: &Self::Pair, elements: [&mut [u64]; 2]);
    /// The two sums.
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
    /// The two products.
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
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
        job.run(&Twice(InMemory::<WORDS> {
            modulus: self,
            backend,
            scratch: RefCell::new(scratch),
        }))
    }
}

/// As [`PairArithmetic`], on one element.
pub(super) trait Single {
    type Value: Copy;

    fn load(&self, element: &[u64]) -> Self::Value;
    fn store(&self, value: &Self::Value, element: &mut [u64]);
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
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [self.0.add(&a[0], &b[0]), self.0.add(&a[1], &b[1])]
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [self.0.mul(&a[0], &b[0]), self.0.mul(&a[1], &b[1])]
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

/// Canonical elements in arrays, for any back end and size.
struct InMemory<'a, const WORDS: usize> {
    modulus: &'a Modulus<'a>,
    backend: Backend,
    scratch: RefCell<&'a mut [u64]>,
}

impl<const WORDS: usize> InMemory<'_, WORDS> {
    fn square_mul(&self, mut a: [u64; WORDS], squarings: u32, factor: &[u64]) -> [u64; WORDS] {
        let (value, scratch) = (&mut a[..self.modulus.shape.words], &mut self.scratch.borrow_mut());
        self.modulus.square_mul(self.backend, value, squarings, factor, scratch);
        a
    }
}

impl<const WORDS: usize> Single for InMemory<'_, WORDS> {
    type Value = [u64; WORDS];

    fn load(&self, element: &[u64]) -> Self::Value {
        let mut value = [0; WORDS];
        crate::words::add(&mut value[..self.modulus.shape.words], element);
        value
    }

    fn store(&self, value: &Self::Value, element: &mut [u64]) {
        crate::words::add(element, value);
    }

    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        core::array::from_fn(|i| a[i] ^ b[i])
    }

    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        self.square_mul(*a, 0, &b[..self.modulus.shape.words])
    }

    fn square(&self, a: &Self::Value) -> Self::Value {
        self.square_mul(*a, 1, &[])
    }

    fn mask(&self, a: &Self::Value, mask: u64) -> Self::Value {
        a.map(|word| word & mask)
    }
}
