//! Large sliced tables with AVX-512, whose shuffle picks from all 64 bytes of a vector.
//!
//! Four groups are taken together, and a vector holds the same byte of their 64 entries. One shuffle then serves four batches,
//! so each look-up reads a quarter as much. That layout is the usual one with lanes and groups exchanged.

use super::in_lanes::{store_batch, transposed};
use super::indices::{BATCH, Indices};
use crate::inlining::inlined_into;
use crate::simd::{Avx512, Cpu, Vector, Zmm};

const LANES: usize = Zmm::LANES;
/// The words in a column of four groups.
const BLOCK: usize = LANES * BATCH * Zmm::WORDS;

/// Takes a table from the usual layout to this one. Vector 4i + l of a block becomes byte i of lane l.
pub fn rearrange(cpu: Avx512, sliced: &mut [u64]) {
    inlined_into!(cpu.enter, {
        for block in sliced.chunks_exact_mut(BLOCK) {
            let mut bytes = [[Zmm::zero(cpu); LANES]; BATCH];
            for (i, bytes) in bytes.iter_mut().enumerate() {
                for (group, byte) in bytes.iter_mut().enumerate() {
                    *byte = Zmm::load(cpu, &block[(group * BATCH + i) * Zmm::WORDS..]);
                }
                *bytes = Zmm::lanes_exchanged(*bytes);
            }
            block.copy_from_slice(Zmm::as_words(bytes.as_flattened()));
        }
    });
}

/// See [`super::select`].
pub fn select(
    cpu: Avx512,
    (out, stride): (&mut [u64], usize),
    (sliced, words): (&[u64], usize),
    batches: &[Indices],
) {
    inlined_into!(cpu.enter, {
        let columns = sliced.chunks_exact(sliced.len() / words.div_ceil(Zmm::WORDS));
        for (start, blocks) in (0..).step_by(Zmm::WORDS).zip(columns) {
            for (first, four) in (0..).step_by(LANES).zip(batches.chunks(LANES)) {
                let bytes = bytes_of_column(cpu, blocks, four);
                for (batch, &bytes) in (first..).zip(&bytes[..four.len()]) {
                    store_batch(
                        (&mut out[batch * BATCH * stride..], stride),
                        start..words,
                        transposed(bytes),
                    );
                }
            }
        }
    });
}

/// For each of up to four batches, what the function of this name gives in the usual layout.
#[inline(always)]
fn bytes_of_column(cpu: Avx512, blocks: &[u64], batches: &[Indices]) -> [[Zmm; BATCH]; LANES] {
    let (mut places, mut numbers) = ([0; LANES], [0; LANES]);
    for (i, indices) in batches.iter().enumerate() {
        const ONES: u128 = u128::MAX / 255;
        places[i] = indices.places | (indices.groups & (3 * ONES)) << 4;
        numbers[i] = indices.groups >> 2 & (63 * ONES);
    }
    let places = Zmm::load_bytes(cpu, bytemuck::bytes_of(&places));
    let numbers = Zmm::load_bytes(cpu, bytemuck::bytes_of(&numbers));
    let mut bytes = [[Zmm::zero(cpu); BATCH]; LANES];
    // Four byte positions of each lane at a time, so that the results stay in registers.
    for first in (0..BATCH).step_by(4) {
        let mut found = [[Zmm::zero(cpu); LANES]; 4];
        for (block, number) in blocks.chunks_exact(BLOCK).zip(0..) {
            let is_here = numbers.bytes_equal_to(number);
            for (j, found) in found.as_flattened_mut().iter_mut().enumerate() {
                let choices = Zmm::load(cpu, &block[(first * LANES + j) * Zmm::WORDS..]);
                *found = found.pick_where(is_here, choices, places);
            }
        }
        for (i, &found) in (first..).zip(&found) {
            for (bytes, byte) in bytes.iter_mut().zip(Zmm::lanes_exchanged(found)) {
                bytes[i] = byte;
            }
        }
    }
    bytes
}
