//! Sliced tables for a shuffle that stays within each lane.
//!
//! An entry is cut into *columns* of one vector each. The sliced table is ordered by column, then
//! by group, and then by the position of a byte within a lane.

use core::ops::Range;

use super::indices::{BATCH, Indices};
use crate::inlining::inlined_into;
use crate::simd::{Cpu, Vector};

#[inline(always)]
pub fn words<C: Cpu>(_: C) -> usize {
    C::Wide::WORDS
}

pub fn slice<C: Cpu>(cpu: C, sliced: &mut [u64], table: &[u64], words: usize) {
    inlined_into!(cpu.enter, {
        let width = C::Wide::WORDS;
        let columns = sliced.chunks_exact_mut(sliced.len() / words.div_ceil(width));
        for (column, groups) in columns.enumerate() {
            for (i, group) in groups.chunks_exact_mut(BATCH * width).enumerate() {
                let entries = &table[i * BATCH * words + column * width..];
                let mut rows = [C::Wide::zero(cpu); BATCH];
                // A last column may take in words of the next entry, which are never stored.
                for (j, row) in rows.iter_mut().enumerate() {
                    *row = C::Wide::load_up_to(cpu, &entries[j * words..]);
                }
                group.copy_from_slice(C::Wide::as_words(&transposed(rows)));
            }
        }
    });
}

pub fn select<C: Cpu>(
    cpu: C,
    (out, stride): (&mut [u64], usize),
    (sliced, words): (&[u64], usize),
    batches: &[Indices],
) {
    inlined_into!(cpu.enter, {
        let width = C::Wide::WORDS;
        let columns = sliced.chunks_exact(sliced.len() / words.div_ceil(width));
        // A column serves all the batches while it is in the cache.
        for (start, groups) in (0..).step_by(width).zip(columns) {
            for (batch, indices) in batches.iter().enumerate() {
                let rows = transposed(bytes_of_column::<C::Wide>(cpu, groups, indices));
                store_batch((&mut out[batch * BATCH * stride..], stride), start..words, rows);
            }
        }
    });
}

/// Stores one column of each entry of a batch, at the start of `words` of the entry.
#[inline(always)]
pub fn store_batch<V: Vector>(
    (out, stride): (&mut [u64], usize),
    words: Range<usize>,
    rows: [V; BATCH],
) {
    for (row, entry) in rows.iter().zip(out.chunks_mut(stride)) {
        row.store_up_to(&mut entry[words.clone()]);
    }
}

/// Vector i has, in each lane, byte i of that lane of each entry that is looked up.
#[inline(always)]
fn bytes_of_column<V: Vector>(cpu: V::Token, groups: &[u64], indices: &Indices) -> [V; BATCH] {
    let splat = |bytes: u128| V::splat(cpu, bytes as u64, (bytes >> 64) as u64);
    // A shuffle gives zero for an index whose top bit is set, as each of these is until it is inverted again.
    let (inverted, wanted) = (splat(!indices.places), splat(indices.groups));
    let mut bytes = [V::zero(cpu); BATCH];
    // Eight byte positions at a time, so that their sums stay in registers.
    for (half, bytes) in bytes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut number = V::zero(cpu);
        for group in groups.chunks_exact(BATCH * V::WORDS) {
            let control = inverted ^ wanted.equal_bytes(number);
            for (j, byte) in bytes.iter_mut().enumerate() {
                *byte ^= V::load(cpu, &group[(8 * half + j) * V::WORDS..]).shuffle_bytes(control);
            }
            number = number.wrapping_add(V::splat_byte(cpu, 1));
        }
    }
    bytes
}

/// In each lane, the transpose of a matrix of 16 × 16 bytes.
///
/// Write a byte's position as four bits of row and four of column. Interleaving row i with row
/// i + 8 rotates those eight bits left by one, so four rounds exchange row and column.
#[inline(always)]
pub fn transposed<V: Vector>(rows: [V; BATCH]) -> [V; BATCH] {
    #[inline(always)]
    fn round<V: Vector>(rows: [V; BATCH]) -> [V; BATCH] {
        let mut next = rows;
        for i in 0..BATCH / 2 {
            [next[2 * i], next[2 * i + 1]] = rows[i].interleave_bytes(rows[i + BATCH / 2]);
        }
        next
    }
    round(round(round(round(rows))))
}
