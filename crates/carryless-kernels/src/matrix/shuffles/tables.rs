//! The two tables of a map, and the look-ups in them. With GFNI one instruction applies a map to whole bytes, so
//! its only table is its matrix, and bytes are not split.

use crate::simd::{MAX_LANES, Vector};

/// The outputs, and the vectors of each, that are summed in registers.
pub(super) const OUTPUTS: usize = 4;
pub(super) const VECTORS: usize = 2;
/// The words in the two tables of a map.
pub(super) const TABLE_WORDS: usize = 4;

/// For each bit b of a nibble, the shuffle that takes a map to the part of its tables that comes from that
/// bit: the image of b, or of b + 4, at the indices that have b set.
const SPREADS: [[u8; 32]; 4] = {
    let (mut spreads, mut i) = ([[0x80; 32]; 4], 0);
    while i < 4 * 32 {
        let (bit, index) = (i / 32, i % 32);
        if index >> bit & 1 == 1 {
            spreads[bit][index] = (bit + index / 16 * 4) as u8;
        }
        i += 1;
    }
    spreads
};

#[inline(always)]
pub(super) fn tabulate<V: Vector>(cpu: V::Token, map: u64, tables: &mut [u64; TABLE_WORDS]) {
    if V::MAPS_BYTES {
        return V::matrix_of(cpu, map).lane(0).store(tables);
    }
    let images = V::splat(cpu, map, map);
    for start in (0..TABLE_WORDS).step_by(V::WORDS) {
        let mut table = V::zero(cpu);
        for spread in &SPREADS {
            table ^= images.shuffle_bytes(V::load_bytes(cpu, &spread[8 * start..]));
        }
        table.store(&mut tables[start..]);
    }
}

/// What is looked up in each of the two tables.
#[inline(always)]
pub(super) fn nibbles_of<V: Vector>(cpu: V::Token, bytes: V) -> [V; 2] {
    let mask = V::splat_byte(cpu, 15);
    if V::MAPS_BYTES { [bytes; 2] } else { [bytes & mask, bytes.shift_right(4) & mask] }
}

/// Adds to the sums of each output the nibbles of one input, looked up in its tables.
#[inline(always)]
pub(super) fn add_look_ups<V: Vector>(
    cpu: V::Token,
    sums: &mut [[V; VECTORS]; OUTPUTS],
    tables: &[[u64; TABLE_WORDS]; OUTPUTS],
    nibbles: &[[V; VECTORS]; 2],
) {
    if V::MAPS_BYTES {
        for (sums, &[matrix, ..]) in sums.iter_mut().zip(tables) {
            for (sum, bytes) in sums.iter_mut().zip(nibbles[0]) {
                *sum ^= bytes.map_bytes(V::splat(cpu, matrix, matrix));
            }
        }
        return;
    }
    for (half, indices) in nibbles.iter().enumerate() {
        for (sums, tables) in sums.iter_mut().zip(tables) {
            let lane = V::Lane::load(cpu.into(), &tables[2 * half..]);
            let table = V::from_lanes(cpu, &[lane; MAX_LANES]);
            for (sum, &indices) in sums.iter_mut().zip(indices) {
                *sum ^= table.shuffle_bytes(indices);
            }
        }
    }
}
