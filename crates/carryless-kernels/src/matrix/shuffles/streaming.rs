//! A product in GF(2^m) up to m = 8 with few rows or few terms, as in an erasure code.
//!
//! Copies of B and C would then cost as much as the look-ups. So B is read where it lies, and split into nibbles again for
//! each group of rows.

use super::layouts::{Bytes, DEPTH, Layout, MapVector};
use super::tables::{OUTPUTS, TABLE_WORDS, VECTORS, add_look_ups, nibbles_of, tabulate};
use crate::matrix::block::{Block, Product};
use crate::simd::{Cpu, Vector};

type Tables = [[u64; TABLE_WORDS]; OUTPUTS];

/// How many words ahead a row is fetched. The CPU does not follow so many rows well by itself.
const AHEAD: usize = 64;

/// The words of scratch.
pub(super) fn scratch(depth: usize) -> usize {
    OUTPUTS * (DEPTH + depth.min(DEPTH) * TABLE_WORDS)
}

#[inline(always)]
pub(super) fn add_product<C: Cpu<Wide = V>, V: Vector<Token = C>>(
    cpu: C,
    layout: Bytes,
    product: Product,
    scratch: &mut [u64],
) {
    let (maps, tables) = scratch.split_at_mut(OUTPUTS * DEPTH);
    let tables: &mut [Tables] = tables.as_chunks_mut().0.as_chunks_mut().0;
    let (width, step) = (product.b.width, VECTORS * V::WORDS);
    // A long row is read from the start of a cache line on, as rows that are a power of two apart evict each other's lines.
    let head = if width >= 16 * step {
        (product.b.words.as_ptr().addr().wrapping_neg() >> 3) % step
    } else {
        0
    };
    for top in (0..product.c.len()).step_by(OUTPUTS) {
        let outputs = top..product.c.len().min(top + OUTPUTS);
        for first in (0..product.b.rows).step_by(DEPTH) {
            let inputs = first..product.b.rows.min(first + DEPTH);
            layout.write_maps::<MapVector<C>>(
                C::UpToTwoLanes::from(cpu),
                &product,
                outputs.clone(),
                inputs.clone(),
                maps,
            );
            let tables = &mut tables[..inputs.len()];
            for (k, tables) in tables.iter_mut().enumerate() {
                for (i, table) in tables.iter_mut().enumerate() {
                    tabulate::<V>(cpu, maps[Bytes::map_index(i, k)], table);
                }
            }
            let (b, c) = (product.b.part(inputs, 0..width), &mut product.c[outputs.clone()]);
            let tail = width - (width - head) % step;
            for start in (head..tail).step_by(step) {
                add_columns::<V>(cpu, tables, b, c, start, step);
            }
            for (start, count) in [(0, head), (tail, width - tail)] {
                if count > 0 {
                    add_columns::<V>(cpu, tables, b, c, start, count);
                }
            }
        }
    }
}

/// Works on `count` words from `start` on, which are at most [`VECTORS`] vectors.
#[inline(always)]
fn add_columns<V: Vector>(
    cpu: V::Token,
    tables: &[Tables],
    b: Block,
    c: &mut [&mut [u64]],
    start: usize,
    count: usize,
) {
    let mut sums = [[V::zero(cpu); VECTORS]; OUTPUTS];
    for (k, tables) in tables.iter().enumerate() {
        let (words, mut nibbles) =
            (&b.words[k * b.stride + start..][..count], [[V::zero(cpu); VECTORS]; 2]);
        for j in 0..VECTORS {
            V::prefetch(words.as_ptr().wrapping_add(AHEAD + j * V::WORDS));
            let input = V::load_up_to(cpu, &words[count.min(j * V::WORDS)..]);
            [nibbles[0][j], nibbles[1][j]] = nibbles_of(cpu, input);
        }
        add_look_ups(cpu, &mut sums, tables, &nibbles);
    }
    for (i, sums) in sums.into_iter().enumerate() {
        let Some(row) = c.get_mut(i) else { break };
        for (j, sum) in sums.into_iter().enumerate() {
            let words = &mut row[start..][..count][count.min(j * V::WORDS)..];
            V::prefetch(words.as_ptr().wrapping_add(AHEAD));
            (V::load_up_to(cpu, words) ^ sum).store_up_to(words);
        }
    }
}
