//! Products in GF(2^m) above m = 16, as polynomials that are reduced once for each sum.
//!
//! *Plane* u of a row or a column is word u of each of its entries. The carry-less multiplier is what
//! limits the speed, so two identities trade its work for sums:
//!
//! - Winograd's ("A new algorithm for inner product", 1968) makes two terms from one product:
//!   a₀b₀ + a₁b₁ = (a₀ + b₁)(a₁ + b₀) + a₀a₁ + b₀b₁. The last two products depend on only the row or only the
//!   column. So with neighbours in the column exchanged, a dot product is Q(a + b) + Q(a) + Q(b), where Q
//!   multiplies each entry at an even place by the next, and adds those up.
//! - Karatsuba's makes a product of n words from n(n + 1)/2 of one word: with X = x^64, it is the sum of
//!   a_u·b_u·X^(u+v) over all u and v, and of (a_u + a_v)(b_u + b_v)·X^(u+v) over u < v.

use bytemuck::{cast_slice, cast_slice_mut};

use super::block::Product;
use crate::inlining::inlined_into;
use crate::simd::{Cpu, HIGH_LOW, MAX_LANES, Vector};
use crate::words::word_at;

/// The terms that are summed before a reduction.
const DEPTH: usize = 512;

/// The sizes of an entry.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub degree: u32,
}

impl Entry {
    /// n.
    pub fn words(self) -> usize {
        self.degree.div_ceil(64) as usize
    }

    /// Up to degree 32, a word of a row holds two entries.
    fn is_half(self) -> bool {
        self.degree <= 32
    }

    fn count_in(self, words: usize) -> usize {
        if self.is_half() { 2 * words } else { words / self.words() }
    }

    /// Word `plane` of entry `index`.
    #[inline(always)]
    fn word(self, row: &[u64], index: usize, plane: usize, n: usize) -> u64 {
        if self.is_half() {
            cast_slice::<_, u32>(row)[index].into()
        } else {
            row[index * n + plane]
        }
    }
}

/// The words of scratch for a product of these dimensions.
pub(super) fn scratch(entry: Entry, depth: usize, words: usize) -> usize {
    let (n, columns) = (entry.words(), entry.count_in(words));
    let line = n * depth.min(DEPTH).next_multiple_of(2 * MAX_LANES);
    (columns + 2) * (line + 2 * n) + 2 * words + 4 * MAX_LANES
}

/// `reduce(row, high)` must add to a row of C the row `high` times x^m.
pub(super) fn add_product<C: Cpu>(
    cpu: C,
    entry: Entry,
    product: Product,
    scratch: &mut [u64],
    reduce: &mut dyn FnMut(&mut [u64], &[u64]),
) {
    match entry.words() {
        1 => inlined_into!(cpu.enter, run::<C::Wide>(cpu, entry, 1, product, scratch, reduce)),
        2 => inlined_into!(cpu.enter, run::<C::Wide>(cpu, entry, 2, product, scratch, reduce)),
        n => inlined_into!(cpu.enter, run::<C::Wide>(cpu, entry, n, product, scratch, reduce)),
    }
}

#[inline(always)]
fn run<V: Vector>(
    cpu: V::Token,
    entry: Entry,
    n: usize,
    Product { c, a, b, .. }: Product,
    scratch: &mut [u64],
    reduce: &mut dyn FnMut(&mut [u64], &[u64]),
) {
    let (columns, m) = (entry.count_in(b.width), entry.degree as usize);
    for first in (0..b.rows).step_by(DEPTH) {
        let depth = DEPTH.min(b.rows - first);
        let vectors = depth.div_ceil(V::WORDS);
        // The planes of each column, of one row, and of a line of zeros.
        let (planes, rest) = V::within(cpu, scratch).split_at_mut((columns + 2) * n * vectors);
        planes.fill(V::zero(cpu));
        let (column_planes, planes) = planes.split_at_mut(columns * n * vectors);
        let (row_planes, zeros) = planes.split_at_mut(n * vectors);
        // Q of each column and of the row, and then one sum. They have 2n words each.
        let (column_terms, rest) = V::as_words_mut(rest).split_at_mut(columns * 2 * n);
        let (row_term, rest) = rest.split_at_mut(2 * n);
        let (sum, rest) = rest.split_at_mut(2 * n);
        let (low, high) = rest[..2 * b.width].split_at_mut(b.width);

        let words = V::as_words_mut(column_planes);
        for k in 0..depth {
            let row = b.row(first + k);
            for j in 0..columns {
                for plane in 0..n {
                    words[(j * n + plane) * vectors * V::WORDS + (k ^ 1)] =
                        entry.word(row, j, plane, n);
                }
            }
        }
        column_terms.fill(0);
        for (column, term) in
            column_planes.chunks_exact(n * vectors).zip(column_terms.chunks_exact_mut(2 * n))
        {
            add_pair_products(cpu, n, column, zeros, term);
        }

        for (i, out) in c.iter_mut().enumerate() {
            for (plane, words) in
                V::as_words_mut(row_planes).chunks_exact_mut(vectors * V::WORDS).enumerate()
            {
                for (k, word) in words[..depth].iter_mut().enumerate() {
                    *word = entry.word(a.row(i), first + k, plane, n);
                }
            }
            row_term.fill(0);
            add_pair_products(cpu, n, row_planes, zeros, row_term);
            for (j, (column, term)) in column_planes
                .chunks_exact(n * vectors)
                .zip(column_terms.chunks_exact(2 * n))
                .enumerate()
            {
                for word in 0..2 * n {
                    sum[word] = row_term[word] ^ term[word];
                }
                add_pair_products(cpu, n, row_planes, column, sum);
                // The sum has degree below 2m, and is cut at x^m.
                let top_mask = u64::MAX >> (64 * n - m);
                if entry.is_half() {
                    cast_slice_mut(low)[j] = (sum[0] & top_mask) as u32;
                    cast_slice_mut(high)[j] = (sum[0] >> m) as u32;
                    continue;
                }
                for word in 0..n {
                    low[j * n + word] = sum[word] & if word + 1 == n { top_mask } else { u64::MAX };
                    high[j * n + word] = word_at(sum, m + 64 * word);
                }
            }
            crate::words::add(out, low);
            reduce(out, high);
        }
    }
}

/// Adds Q(a + b) to the 2n words of `sum`. Each of `a` and `b` is n planes.
#[inline(always)]
fn add_pair_products<V: Vector>(cpu: V::Token, n: usize, a: &[V], b: &[V], sum: &mut [u64]) {
    let (length, sum) = (a.len() / n, &mut sum[..2 * n]);
    let plane = |u: usize| (&a[u * length..][..length], &b[u * length..][..length]);
    for u in 0..n {
        for v in u..n {
            let (((a_u, b_u), (a_v, b_v)), mut total) = ((plane(u), plane(v)), V::zero(cpu));
            for k in 0..length {
                let pairs =
                    if u == v { a_u[k] ^ b_u[k] } else { a_u[k] ^ b_u[k] ^ a_v[k] ^ b_v[k] };
                total ^= pairs.mul::<HIGH_LOW>(pairs);
            }
            let mut lanes = total.lane(0);
            for lane in 1..V::LANES {
                lanes ^= total.lane(lane);
            }
            let (low, high) = (lanes.low_word(), lanes.highs(lanes).low_word());
            for place in if u == v { u..u + n } else { u + v..u + v + 1 } {
                (sum[place], sum[place + 1]) = (sum[place] ^ low, sum[place + 1] ^ high);
            }
        }
    }
}
