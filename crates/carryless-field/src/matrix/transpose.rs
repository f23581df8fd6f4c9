//! Transposes, a square of entries at a time so that both sides stay in the cache.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use carryless_kernels::matrix::Block;

use super::format::Format;
use super::grid::Grid;
use crate::Error;

const SIDE: usize = 64;

impl Grid {
    pub fn transposed(&self) -> Result<Self, Error> {
        Self::transpose_of(self.format, self.block(), self.columns)
    }

    /// The transpose of the first `columns` columns of `block`.
    pub fn transpose_of(format: Format, block: Block, columns: usize) -> Result<Self, Error> {
        let mut out = Self::zeros(format, columns, block.rows)?;
        let lefts = (0..if block.rows == 0 { 0 } else { columns }).step_by(SIDE);
        let squares =
            lefts.flat_map(|left| (0..block.rows).step_by(SIDE).map(move |top| [top, left]));
        for (step, corner) in squares.enumerate() {
            crate::checkpoint_at_step(step);
            match format.bits {
                1 => of_bits(&mut out, block, corner),
                8 => of_items::<u8>(&mut out, block, corner, 1),
                16 => of_items::<u16>(&mut out, block, corner, 1),
                32 => of_items::<u32>(&mut out, block, corner, 1),
                64 => of_items::<u64>(&mut out, block, corner, 1),
                _ => of_items::<u64>(&mut out, block, corner, format.entry_words()),
            }
        }
        Ok(out)
    }
}

/// An entry is `size` of T.
#[inline(always)]
fn of_items<T: Pod>(out: &mut Grid, block: Block, [top, left]: [usize; 2], size: usize) {
    let (source, stride) = (cast_slice::<_, T>(block.words), block.stride * 8 / size_of::<T>());
    for j in left..out.rows.min(left + SIDE) {
        let target = &mut cast_slice_mut::<_, T>(out.row_mut(j))
            [top * size..block.rows.min(top + SIDE) * size];
        for (i, entry) in (top..).zip(target.chunks_exact_mut(size)) {
            entry.copy_from_slice(&source[i * stride + j * size..][..size]);
        }
    }
}

/// Exchanges the upper right and the lower left quarter of the square, then of each quarter, and so on (Warren,
/// *Hacker's Delight*, 2012, section 7-3).
fn of_bits(out: &mut Grid, block: Block, [top, left]: [usize; 2]) {
    let mut square: [u64; SIDE] = core::array::from_fn(|i| {
        block.row_or_empty(top + i).get(left / 64).map_or(0, |&word| word)
    });
    for half in [32, 16, 8, 4, 2, 1] {
        // Ones in the low `half` bits of every run of twice as many.
        let low_halves = u64::MAX / ((1 << half) + 1);
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> half ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ difference << half, *lower ^ difference);
            }
        }
    }
    for (j, word) in (left..out.rows).zip(square) {
        out.row_mut(j)[top / 64] = word;
    }
}
