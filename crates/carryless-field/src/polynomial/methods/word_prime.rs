//! Polynomials over GF(p) for an odd p below 2^64, where an element is one word that holds its integer.

use alloc::boxed::Box;
use core::ops::Range;

use bytemuck::cast_slice_mut;
use carryless_kernels::Backend;
use carryless_kernels::ntt::{self, Kernel, LANES, NttPrime, SHORT_PRODUCT_PADDING, Shape, Vector};
use carryless_kernels::odd::{Prime, Runs};

use super::basis::{Bases, Basis};
use super::interface::{Method, Sizes, Transform};
use super::number_theoretic::{Extent, NumberTheoretic, widened};
use crate::checkpoint;
use crate::polynomial::words::Words;

/// The coefficients that are worked on between two checkpoints.
const AT_ONCE: usize = 1 << 16;
/// With fewer products of coefficients than this, packing them into vectors costs more than it saves.
const LEAST_PRODUCTS_IN_VECTORS: usize = 64;
/// A transform modulo p itself may have leaves of this many vectors for each prime that it saves.
const LEAF_VECTORS_PER_PRIME: usize = 8;

// The lengths from which a transform modulo one to five primes beats the schoolbook method.
/// On AVX2, where the schoolbook method has vectors too.
const TRANSFORM_FROM_VECTORS: [usize; 5] = [96, 160, 224, 224, 224];
/// On AVX2, for a larger p.
const TRANSFORM_FROM_WORDS: [usize; 5] = [56, 56, 56, 64, 88];
/// Without AVX2.
const TRANSFORM_FROM_PORTABLE: [usize; 5] = [48, 112, 160, 208, 256];

pub struct WordPrime {
    runs: Runs,
    /// The arithmetic on vectors of 32-bit residues, if p is small enough for it.
    own_kernel: Option<Kernel>,
    bases: Bases,
    transform_from: usize,
}

impl WordPrime {
    pub fn new(backend: Backend, p: u64) -> Self {
        let own_kernel = NttPrime::new(p).map(|prime| Kernel { backend, prime });
        let (runs, bases) = (Runs::new(backend, Prime::new(p)), Bases::new(backend, &[p], &[1]));
        // A sum of a hundred products has seven bits more than one, and each prime holds nearly thirty.
        let primes = match own_kernel {
            Some(kernel) if kernel.prime.two_adicity() >= 4 => 1,
            _ => (2 * (p.ilog2() + 1) + 8).div_ceil(30) as usize,
        };
        let cut_offs = match (ntt::has_wide_lanes(backend), own_kernel) {
            (true, Some(_)) => TRANSFORM_FROM_VECTORS,
            (true, None) => TRANSFORM_FROM_WORDS,
            (false, _) => TRANSFORM_FROM_PORTABLE,
        };
        Self { runs, own_kernel, bases, transform_from: cut_offs[primes - 1] }
    }

    /// The schoolbook product in vectors. `b` is the shorter operand.
    fn product_in_vectors(kernel: &Kernel, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        let [b_vectors, out_vectors] = [b.len(), wanted.len()].map(|count| count.div_ceil(LANES));
        let a_vectors = b_vectors + out_vectors + SHORT_PRODUCT_PADDING.div_ceil(LANES);
        let mut memory = Words::zeroed((a_vectors + b_vectors + out_vectors) * LANES / 2);
        let (packed_a, rest) = cast_slice_mut::<_, Vector>(&mut memory).split_at_mut(a_vectors);
        let (packed_b, out) = rest.split_at_mut(b_vectors);
        let pack = |packed: &mut [u32], words: &[u64]| {
            packed.iter_mut().zip(words).for_each(|(packed, &word)| *packed = word as u32);
        };
        // The kernel's product starts at the length of b, so a is shifted to bring the first wanted coefficient there.
        let (packed_a, origin) = (packed_a.as_flattened_mut(), b_vectors * LANES);
        pack(
            &mut packed_a[origin.saturating_sub(wanted.start)..],
            &a[wanted.start.saturating_sub(origin)..],
        );
        pack(packed_b.as_flattened_mut(), b);
        for (k, out) in out.chunks_mut(AT_ONCE / LANES).enumerate() {
            checkpoint_after_first(k);
            kernel.short_product(out, &packed_a[k * AT_ONCE..], packed_b);
        }
        widened(&out.as_flattened()[..wanted.len()])
    }
}

/// Short work, which is the commonest, then pays for no checkpoint.
fn checkpoint_after_first(part: usize) {
    if part > 0 {
        checkpoint();
    }
}

/// Calls `work` on each part of `values`, with the same part of `others`.
fn in_parts(values: &mut [u64], others: &[u64], work: impl Fn(&mut [u64], &[u64])) {
    for (k, (values, others)) in values.chunks_mut(AT_ONCE).zip(others.chunks(AT_ONCE)).enumerate()
    {
        checkpoint_after_first(k);
        work(values, others);
    }
}

impl Method for WordPrime {
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        in_parts(values, addends, |values, addends| self.runs.add(values, addends));
    }

    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        in_parts(values, subtrahends, |values, subtrahends| self.runs.sub(values, subtrahends));
    }

    fn mul_each(&self, values: &mut [u64], factors: &[u64]) {
        in_parts(values, factors, |values, factors| self.runs.mul_each(values, factors));
    }

    fn scale(&self, values: &mut [u64], factor: &[u64]) {
        for (k, values) in values.chunks_mut(AT_ONCE).enumerate() {
            checkpoint_after_first(k);
            self.runs.scale(values, factor[0]);
        }
    }

    fn add_scaled(&self, values: &mut [u64], addends: &[u64], factor: &[u64]) {
        in_parts(values, addends, |values, addends| {
            self.runs.add_scaled(values, addends, factor[0])
        });
    }

    /// Transforms take over before Karatsuba's method would gain anything.
    fn direct_product(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        let (a, b) = if a.len() < b.len() { (b, a) } else { (a, b) };
        if let Some(kernel) = &self.own_kernel
            && wanted.len() >= LANES / 2
            && b.len().saturating_mul(wanted.len()) >= LEAST_PRODUCTS_IN_VECTORS
        {
            return Self::product_in_vectors(kernel, a, b, wanted);
        }
        let mut product = Words::zeroed(wanted.len());
        for (k, part) in product.chunks_mut(AT_ONCE).enumerate() {
            checkpoint_after_first(k);
            self.runs.product(part, a, b, wanted.start + k * AT_ONCE);
        }
        product
    }

    fn transform_from(&self) -> usize {
        self.transform_from
    }

    fn transform(&self, sizes: &Sizes) -> Box<dyn Transform> {
        let extent = Extent::of(sizes);
        let own_kernel = self.own_kernel.filter(|kernel| {
            let leaf = Shape::new(extent.length, kernel.prime.two_adicity()).leaf;
            leaf == 1
                || leaf < LEAF_VECTORS_PER_PRIME * self.bases.holding(extent.terms).members.len()
        });
        let basis = match own_kernel {
            Some(kernel) => Basis::of_own_prime(kernel).into(),
            None => self.bases.holding(extent.terms),
        };
        Box::new(NumberTheoretic::new(basis, &extent, sizes.wanted.clone()))
    }
}
