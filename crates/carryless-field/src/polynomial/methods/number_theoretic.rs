//! Products over GF(p) by number-theoretic transforms: one modulo each prime of a [`Basis`] (Pollard, "The fast
//! Fourier transform in a finite field", 1971).
//!
//! A spectrum is the spectra modulo each prime in turn, in [`aligned`] memory.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use carryless_kernels::ntt::{self, Factor, LANES, SHARES_AT_ONCE, Shape, Tree, Vector};

use super::basis::{Basis, Member};
use super::interface::{Sizes, Transform};
use crate::checkpoint;
use crate::polynomial::words::Words;

const VECTOR_WORDS: usize = LANES / 2;
/// The words in a cache line.
const LINE_WORDS: usize = 8;
/// About how many products of words are made between two checkpoints.
const STEPS_AT_ONCE: usize = 1 << 20;
/// The vectors that are written between two checkpoints. The first write to fresh memory is slow.
const VECTORS_AT_ONCE: usize = 1 << 12;

/// Zeroed vectors, from the start of a cache line. The first word says where they start, so a copy at
/// another address is still right.
fn aligned(count: usize) -> Words {
    let mut words = Words::zeroed(count * VECTOR_WORDS + LINE_WORDS);
    words[0] = (LINE_WORDS - words.as_ptr().addr() / 8 % LINE_WORDS) as u64;
    words
}

fn vectors(aligned: &[u64]) -> &[Vector] {
    cast_slice(&aligned[aligned[0] as usize..][..aligned.len() - LINE_WORDS])
}

fn vectors_mut(aligned: &mut [u64]) -> &mut [Vector] {
    let (start, length) = (aligned[0] as usize, aligned.len() - LINE_WORDS);
    cast_slice_mut(&mut aligned[start..][..length])
}

/// The length of a transform for products of some [`Sizes`].
pub struct Extent {
    /// The coefficients that the spectrum must keep.
    pub length: usize,
    /// The most terms in a wanted coefficient, once the product has wrapped.
    pub terms: usize,
}

impl Extent {
    /// Modulo x^N − 1, the coefficient of x^(N + k) is added to that of x^k. That does no harm if neither is wanted.
    pub fn of(Sizes { length, terms, wanted, may_wrap }: &Sizes) -> Self {
        let unharmed = if *may_wrap { wanted.end } else { wanted.end.max(length - wanted.start) };
        let cycle = unharmed.next_power_of_two().max(2 * LANES);
        let turns = if *may_wrap { length.div_ceil(cycle) } else { 1 };
        Self { length: cycle.min(*length), terms: terms.saturating_mul(turns) }
    }
}

/// See [`NumberTheoretic::interpolate`].
type MakeSpectrum<'a> = &'a dyn Fn(usize, &Tree, &mut [Vector], &mut [Vector]);

pub struct NumberTheoretic {
    basis: Arc<Basis>,
    shape: Shape,
    /// The roots of each prime's tree in turn.
    roots: Vec<Factor>,
    wanted: Range<usize>,
}

impl NumberTheoretic {
    pub fn new(basis: Arc<Basis>, extent: &Extent, wanted: Range<usize>) -> Self {
        let shape = Shape::new(extent.length, basis.two_adicity());
        let mut roots = alloc::vec![Factor::default(); basis.members.len() * shape.roots()];
        for (member, roots) in basis.members.iter().zip(roots.chunks_mut(shape.roots())) {
            ntt::fill_roots(&member.kernel, roots);
        }
        Self { basis, shape, roots, wanted }
    }

    /// The words in an element.
    fn words(&self) -> usize {
        self.basis.modulus().words.len()
    }

    fn trees(&self) -> impl Iterator<Item = (&Member, Tree<'_>)> {
        let roots = self.roots.chunks(self.shape.roots());
        self.basis.members.iter().zip(roots).map(|(member, roots)| {
            (member, Tree { kernel: member.kernel, shape: self.shape, roots, checkpoint })
        })
    }

    /// `polynomial` modulo x^N − 1, if it is longer than N.
    fn wrapped(&self, polynomial: &[u64]) -> Option<Words> {
        let cycle = self.shape.whole * LANES * self.words();
        let (first, later) =
            polynomial.split_at_checked(cycle).filter(|parts| !parts.1.is_empty())?;
        let mut sum = Words::from(first);
        for turn in later.chunks(cycle) {
            checkpoint();
            self.basis.modulus().add(&mut sum[..turn.len()], turn);
        }
        Some(sum)
    }

    /// `polynomial` modulo x^N − 1 in *planes*: the top word of every coefficient, then the next word of every one,
    /// and so on. It is `None` if the polynomial is that already.
    fn planes(&self, polynomial: &[u64]) -> Option<Words> {
        let (n, wrapped) = (self.words(), self.wrapped(polynomial));
        if n == 1 {
            return wrapped;
        }
        let polynomial = wrapped.as_deref().unwrap_or(polynomial);
        let (count, mut planes) = (polynomial.len() / n, Words::zeroed(polynomial.len()));
        for (i, coefficient) in polynomial.chunks_exact(n).enumerate() {
            crate::checkpoint_at_step(i);
            for (plane, &word) in coefficient.iter().rev().enumerate() {
                planes[plane * count + i] = word;
            }
        }
        Some(planes)
    }

    /// Sets the start of `data`, which has room for the whole tree, to the spectrum modulo one prime.
    fn forward_modulo(&self, member: &Member, tree: &Tree, planes: &[u64], data: &mut [Vector]) {
        let p = self.basis.modulus().words;
        let (count, most) = (planes.len() / p.len(), if let &[p] = p { p } else { u64::MAX });
        let filled = count.div_ceil(LANES);
        for (k, plane) in planes.chunks(count.max(1)).enumerate() {
            let radix = (k > 0).then_some(member.word_radix);
            for (data, words) in data[..filled]
                .chunks_mut(VECTORS_AT_ONCE)
                .zip(plane.chunks(VECTORS_AT_ONCE * LANES))
            {
                member.kernel.load(data, words, most, radix);
                if data.len() == VECTORS_AT_ONCE {
                    checkpoint();
                }
            }
        }
        tree.forward(data, filled);
        checkpoint();
    }

    /// The wanted coefficients of a result. For each prime in turn, `make_spectrum` is given its index, its tree,
    /// room for the whole tree in which to leave the result's spectrum, and `spare` vectors besides the scratch that
    /// products need.
    fn interpolate(&self, spare: usize, make_spectrum: MakeSpectrum) -> Words {
        let Range { start, end } = self.wanted;
        let span = start / LANES..end.div_ceil(LANES);
        // The room to spare lets the last block of shares run over, and keeps rows out of each other's cache sets.
        let stride = span.len() + 2;
        let row_count = self.basis.constants.as_ref().map_or(0, |_| self.basis.members.len() + 1);
        let scratch_length = spare + self.shape.product_scratch();
        let mut memory = aligned(self.shape.whole + scratch_length + row_count * stride);
        let (residues, rest) = vectors_mut(&mut memory).split_at_mut(self.shape.whole);
        let (scratch, rows) = rest.split_at_mut(scratch_length);
        for (index, (member, tree)) in self.trees().enumerate() {
            make_spectrum(index, &tree, residues, scratch);
            tree.inverse(residues);
            // Each operand was divided by R as it was loaded, and so was their product.
            let prime = &member.kernel.prime;
            let halvings = prime.inverse_power_of_two(self.shape.levels());
            let factor = prime.mul_vartime(halvings, member.cofactor_inverse);
            let factor = prime.factor((0..3).fold(factor, |factor, _| prime.scaled(factor)));
            if row_count == 0 {
                member.kernel.scale(&mut residues[span.clone()], factor);
            } else {
                let (shares, fractions) = rows.split_at_mut((row_count - 1) * stride);
                let shares = &mut shares[index * stride..];
                for (k, residues) in residues[span.clone()].chunks(VECTORS_AT_ONCE).enumerate() {
                    let at = k * VECTORS_AT_ONCE;
                    member.kernel.make_shares(
                        &mut shares[at..],
                        &mut fractions[at..],
                        residues,
                        factor,
                    );
                    checkpoint();
                }
            }
        }
        match &self.basis.constants {
            Some(constants) => self.combined(
                rows.as_flattened_mut(),
                stride * LANES,
                span.start * LANES,
                constants,
            ),
            None => widened(&residues.as_flattened()[start..end]),
        }
    }

    /// The wanted coefficients, from rows of shares whose first entries belong to the coefficient of x^`first`.
    fn combined(&self, rows: &mut [u32], stride: usize, first: usize, constants: &[u64]) -> Words {
        let (n, count) = (self.words(), self.wanted.len());
        let mut result = Words::zeroed(count.next_multiple_of(SHARES_AT_ONCE) * n);
        let batch = (STEPS_AT_ONCE / constants.len()).max(1).next_multiple_of(SHARES_AT_ONCE);
        for (k, out) in result.chunks_mut(batch * n).enumerate() {
            checkpoint();
            let rows = &mut rows[self.wanted.start - first + k * batch..];
            ntt::combine_shares(self.basis.modulus(), out, rows, stride, constants);
        }
        result.truncate(count * n);
        result
    }
}

impl Transform for NumberTheoretic {
    fn forward(&self, polynomial: &[u64]) -> Words {
        let (Shape { whole, kept, .. }, count) = (self.shape, self.basis.members.len());
        let planes = self.planes(polynomial);
        // Each transform works in the room of the next, and the last in room that is then given up.
        let mut spectrum = aligned((count - 1) * kept + whole);
        for (index, (member, tree)) in self.trees().enumerate() {
            let data = &mut vectors_mut(&mut spectrum)[index * kept..];
            self.forward_modulo(member, &tree, planes.as_deref().unwrap_or(polynomial), data);
        }
        spectrum.truncate(count * kept * VECTOR_WORDS + LINE_WORDS);
        spectrum
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        let kept = self.shape.kept;
        self.interpolate(0, &|index, tree, sum, scratch| {
            for (k, spectra) in products.iter().enumerate() {
                let [a, b] = spectra.map(|spectrum| &vectors(spectrum)[index * kept..][..kept]);
                tree.multiply(sum, [a, b], k > 0, scratch);
            }
        })
    }

    /// One prime at a time, which takes less memory and stays in the cache.
    fn product(&self, a: &[u64], b: &[u64]) -> Words {
        let (Shape { whole, kept, .. }, is_square) = (self.shape, core::ptr::eq(a, b));
        let (a_planes, b_planes) = (self.planes(a), if is_square { None } else { self.planes(b) });
        let (a, b) = (a_planes.as_deref().unwrap_or(a), b_planes.as_deref().unwrap_or(b));
        self.interpolate(kept + whole, &|index, tree, product, scratch| {
            let (member, (spectra, scratch)) =
                (&self.basis.members[index], scratch.split_at_mut(kept + whole));
            self.forward_modulo(member, tree, a, spectra);
            let (first, second) = spectra.split_at_mut(kept);
            if !is_square {
                self.forward_modulo(member, tree, b, second);
            }
            tree.multiply(product, [first, if is_square { first } else { second }], false, scratch);
        })
    }

    fn wrap(&self, polynomial: &[u64]) -> Words {
        let wrapped = self.wrapped(polynomial);
        Words::padded(wrapped.as_deref().unwrap_or(polynomial), self.wanted.end * self.words())
    }
}

/// Each residue in a word of its own.
pub fn widened(residues: &[u32]) -> Words {
    residues.iter().map(|&residue| residue.into()).collect::<Vec<u64>>().into()
}
