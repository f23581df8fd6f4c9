//! The data of a transform modulo one prime.

use super::lanes::LANES;
use super::prime::{Factor, NttPrime};
use crate::Backend;
use crate::inlining::inlined_into;

/// A prime, and the instructions with which to work modulo it.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Kernel {
    pub backend: Backend,
    pub prime: NttPrime,
}

/// The size of a transform, in vectors.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The degree of x^N − 1, at the root of the tree. It is a power of two.
    pub whole: usize,
    /// The degree of a leaf. It is a power of two, and at most half of the whole.
    pub leaf: usize,
    /// The start of the spectrum that is kept, in whole leaves. If that is not all of it, a product must be no
    /// longer than this.
    pub kept: usize,
}

impl Shape {
    /// The shape that keeps at least `length` coefficients, for primes of this two-adicity.
    pub fn new(length: usize, two_adicity: u32) -> Self {
        let vectors = length.div_ceil(LANES).max(2);
        let whole = vectors.next_power_of_two();
        let leaf = (whole >> two_adicity).max(1);
        // Truncation has passes of its own, so finer steps would save nothing.
        let step = (whole >> 4).max(4).min(whole).max(leaf);
        let kept = vectors.next_multiple_of(step);
        Self { whole, leaf, kept: if kept + (whole >> 3) > whole { whole } else { kept } }
    }

    /// The levels of butterflies.
    pub fn levels(&self) -> u32 {
        self.whole.ilog2() - self.leaf.ilog2()
    }

    /// The number of roots that [`fill_roots`] must make.
    pub fn roots(&self) -> usize {
        1 << (self.levels() - 1)
    }
}

/// All that a transform needs.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    #[allow(missing_docs)]
    pub kernel: Kernel,
    #[allow(missing_docs)]
    pub shape: Shape,
    /// The result of [`fill_roots`].
    pub roots: &'a [Factor],
    /// Called between passes over long data, so that the caller can stop the work.
    pub checkpoint: fn(),
}

/// Fills `roots`, whose length is a power of two, with the w of each node.
///
/// The children of node j need square roots of w_j and −w_j. So w_0 = 1, and w_(2^k + j) = w_j·ζ for j < 2^k, where
/// ζ is a root of unity of order 2^(k+2).
pub fn fill_roots(Kernel { backend, prime }: &Kernel, roots: &mut [Factor]) {
    let levels = roots.len().ilog2() as usize;
    let (mut steps, mut step) = ([0; 32], prime.scaled_root(levels as u32 + 1));
    for slot in steps[..levels].iter_mut().rev() {
        (*slot, step) = (prime.scaled(step), prime.montgomery(step, step));
    }
    roots[0] = prime.factor(1);
    let prime = *prime;
    inlined_into!(backend.vectorised, {
        for (k, &step) in steps[..levels].iter().enumerate() {
            let (known, next) = roots.split_at_mut(1 << k);
            for (next, known) in next.iter_mut().zip(known) {
                *next = prime.factor_of_scaled(prime.montgomery(known.value, step));
            }
        }
    });
}

/// The node whose w is −1/w of `node`, which is not 0. It is the mirror image among the nodes of equal bit length.
#[inline(always)]
pub(super) fn mirror(node: usize) -> usize {
    node ^ (usize::MAX >> 1).wrapping_shr(node.leading_zeros())
}
