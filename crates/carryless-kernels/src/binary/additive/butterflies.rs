//! The loops of the transform, for each field and instruction set.

use super::groups::{Factor, Groups};
use super::points::TransformField;
use crate::Backend;
use crate::backend::dispatch_widest;
use crate::inlining::inlined_into;
#[cfg(simd)]
use crate::simd::{Cpu, Vector};

/// The values of a transform take a multiple of this many words.
pub const LEAST_WORDS: usize = 16;

/// The most words in a block that is transformed in one call, a *leaf*. It stays in the nearest cache.
pub(super) const MOST_IN_LEAF: usize = 1024;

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

/// Unless it is said otherwise, every length is a multiple of [`LEAST_WORDS`].
pub(super) trait Butterflies {
    /// With the constant of the block at `index`.
    fn pass(&self, pass: Pass, low: &mut [u64], high: &mut [u64], index: usize);

    /// All the butterflies within the block at `index`, or their inverses. The values are left in an order that
    /// depends on the instruction set.
    fn leaf(&self, block: &mut [u64], index: usize, is_inverse: bool);

    /// Multiplies each of `values` by its factor.
    fn mul(&self, values: &mut [u64], factors: &[u64]);

    /// See [`scale`](super::scale). It takes any number of elements.
    fn scale(&self, values: &mut [u64], addends: Option<&[u64]>, factor: &[u64]);

    /// See [`Additive::sum_of_products`](super::Additive::sum_of_products).
    fn sum_of_products(&self, out: &mut [u64], products: &[[&[u64]; 2]], plane: usize);
}

/// In a field of the transform, multiplies each of `values` by `factor`. If there are `addends`, it adds those times
/// `factor` instead.
pub fn scale(
    backend: Backend,
    field: TransformField,
    values: &mut [u64],
    addends: Option<&[u64]>,
    factor: &[u64],
) {
    with_butterflies(backend, field, &mut |kernel| kernel.scale(values, addends, factor));
}

type Work<'a> = &'a mut dyn FnMut(&dyn Butterflies);

/// Lends the loops that suit a back end.
pub(super) fn with_butterflies(backend: Backend, field: TransformField, work: Work) {
    // Without VPCLMULQDQ, wide vectors still halve the shifts of the smaller field.
    #[cfg(simd_x86)]
    if let (crate::backend::Isa::Pclmulqdq(_), Some(cpu)) = (backend.0, crate::simd::Avx2::detect())
    {
        return in_vectors::<_, <crate::simd::Avx2 as Cpu>::Lane>(cpu, field, work);
    }
    #[cfg(simd)]
    fn in_widest<C: Cpu>(cpu: C, field: TransformField, work: Work) {
        in_vectors::<C, C::Wide>(cpu, field, work);
    }
    dispatch_widest!(backend, |cpu| in_widest(cpu, field, work), |cpu| {
        assert!(field == TransformField::OneWord, "a portable back end has only the smaller field");
        work(&cpu);
    });
}

/// `V` is the vector for the larger field.
#[cfg(simd)]
fn in_vectors<C: Cpu + Into<V::Token>, V: Vector>(cpu: C, field: TransformField, work: Work) {
    use core::marker::PhantomData;

    use super::groups::InVectors;
    match field {
        TransformField::OneWord => work(&InVectors::<C, C::Wide, 1>(cpu, PhantomData)),
        TransformField::TwoWords => work(&InVectors::<C, V, 2>(cpu, PhantomData)),
    }
}

#[inline(always)]
fn sum<G: Groups>(a: Factor<G>, b: Factor<G>) -> Factor<G> {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

#[inline(always)]
fn apply<G: Groups>(
    groups: G,
    pass: Pass,
    [low, high]: [G::Group; 2],
    w: Factor<G>,
) -> [G::Group; 2] {
    let operand = if let Pass::Inverse = pass { high ^ low } else { high };
    let new_low = low ^ groups.reduce(groups.product(operand, w));
    match pass {
        Pass::Forward => [new_low, high ^ new_low],
        Pass::Inverse | Pass::LowOnly => [new_low, operand],
        Pass::Crossed => [new_low, high ^ low],
    }
}

#[inline(always)]
fn apply_to_all<G: Groups>(groups: G, pass: Pass, low: &mut [u64], high: &mut [u64], w: Factor<G>) {
    for (low, high) in low.chunks_exact_mut(G::WORDS).zip(high.chunks_exact_mut(G::WORDS)) {
        let [new_low, new_high] = apply(groups, pass, [groups.load(low), groups.load(high)], w);
        groups.store(new_low, low);
        groups.store(new_high, high);
    }
}

/// One level of a leaf: the butterflies of its blocks of 2·`half` words.
#[inline(always)]
fn level<G: Groups>(groups: G, pass: Pass, leaf: &mut [u64], index: usize, half: usize) {
    let first = groups.twiddle(index * (leaf.len() >> (2 * half).trailing_zeros()));
    if half >= G::WORDS {
        for (place, block) in leaf.chunks_exact_mut(2 * half).enumerate() {
            let (low, high) = block.split_at_mut(half);
            apply_to_all(groups, pass, low, high, sum::<G>(first, groups.early_twiddle(place)));
        }
        return;
    }
    // The blocks are no longer than a group. Each two groups are exchanged into low and high halves, and are left so for
    // the next level.
    let first = sum::<G>(first, groups.rising_twiddles(half));
    for (place, both) in leaf.chunks_exact_mut(2 * G::WORDS).enumerate() {
        let (low, high) = both.split_at_mut(G::WORDS);
        let (pair, w) = (
            [groups.load(low), groups.load(high)],
            groups.early_twiddle(place * (G::WORDS / half)),
        );
        let pair = match pass {
            Pass::Forward => apply(groups, pass, groups.exchange(pair, half), sum::<G>(first, w)),
            _ => groups.exchange(apply(groups, pass, pair, sum::<G>(first, w)), half),
        };
        groups.store(pair[0], low);
        groups.store(pair[1], high);
    }
}

/// [`level`] with a constant size for the shortest blocks, whose loops then unroll.
#[inline(always)]
fn any_level<G: Groups>(groups: G, pass: Pass, leaf: &mut [u64], index: usize, half: usize) {
    match half {
        1 if G::WORDS > G::WIDTH && G::WIDTH == 1 => level(groups, pass, leaf, index, 1),
        2 if G::WORDS > 1 => level(groups, pass, leaf, index, 2),
        4 if G::WORDS > 1 => level(groups, pass, leaf, index, 4),
        8 if G::WORDS > 2 => level(groups, pass, leaf, index, 8),
        _ => level(groups, pass, leaf, index, half.max(G::WORDS)),
    }
}

impl<G: Groups> Butterflies for G {
    fn pass(&self, pass: Pass, low: &mut [u64], high: &mut [u64], index: usize) {
        inlined_into!(self.with_instructions, {
            let w = self.twiddle(index);
            match pass {
                Pass::Forward => apply_to_all(*self, Pass::Forward, low, high, w),
                Pass::Inverse => apply_to_all(*self, Pass::Inverse, low, high, w),
                Pass::LowOnly => apply_to_all(*self, Pass::LowOnly, low, high, w),
                Pass::Crossed => apply_to_all(*self, Pass::Crossed, low, high, w),
            }
        });
    }

    fn leaf(&self, leaf: &mut [u64], index: usize, is_inverse: bool) {
        let levels = (leaf.len() / G::WIDTH).ilog2();
        inlined_into!(self.with_instructions, {
            for level in 0..levels {
                match is_inverse {
                    false => any_level(
                        *self,
                        Pass::Forward,
                        leaf,
                        index,
                        G::WIDTH << (levels - 1 - level),
                    ),
                    true => any_level(*self, Pass::Inverse, leaf, index, G::WIDTH << level),
                }
            }
        });
    }

    fn mul(&self, values: &mut [u64], factors: &[u64]) {
        inlined_into!(self.with_instructions, {
            for (value, factor) in
                values.chunks_exact_mut(G::WORDS).zip(factors.chunks_exact(G::WORDS))
            {
                let product = self.product(self.load(value), self.factor(self.load(factor)));
                self.store(self.reduce(product), value);
            }
        });
    }

    fn scale(&self, values: &mut [u64], addends: Option<&[u64]>, factor: &[u64]) {
        inlined_into!(self.with_instructions, {
            let factor =
                self.factor(self.load(&core::array::from_fn::<_, 8, _>(|k| factor[k % G::WIDTH])));
            for (index, value) in values.chunks_mut(G::WORDS).enumerate() {
                let old = self.load_up_to(value);
                let new = match addends {
                    Some(all) => {
                        old ^ self
                            .reduce(self.product(self.load_up_to(&all[index * G::WORDS..]), factor))
                    }
                    None => self.reduce(self.product(old, factor)),
                };
                self.store_up_to(new, value);
            }
        });
    }

    fn sum_of_products(&self, out: &mut [u64], products: &[[&[u64]; 2]], plane: usize) {
        /// The most groups that are summed side by side.
        const ABREAST: usize = 4;
        let (length, size) = (out.len(), (ABREAST * G::WORDS).min(LEAST_WORDS));
        let planes = products[0][0].len() / length;
        let terms = (plane + 1).saturating_sub(planes)..planes.min(plane + 1);
        inlined_into!(self.with_instructions, {
            for (index, out) in out.chunks_exact_mut(size).enumerate() {
                let sums = &mut [[self.load(&[0; 8]); 2]; ABREAST][..size / G::WORDS];
                for [a, b] in products {
                    for term in terms.clone() {
                        let a = &a[term * length + index * size..][..size];
                        let b = &b[(plane - term) * length + index * size..][..size];
                        for (k, total) in sums.iter_mut().enumerate() {
                            let (a, b) =
                                (self.load(&a[k * G::WORDS..]), self.load(&b[k * G::WORDS..]));
                            *total = sum::<G>(*total, self.product(a, self.factor(b)));
                        }
                    }
                }
                for (k, total) in sums.iter().enumerate() {
                    self.store(self.reduce(*total), &mut out[k * G::WORDS..]);
                }
            }
        });
    }
}
