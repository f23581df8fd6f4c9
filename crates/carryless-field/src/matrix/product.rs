//! Products: cut into tiles, which are shared among the cores and handed to a kernel.

use alloc::vec::Vec;
use core::convert::Infallible;

use carryless_kernels::matrix::{Block, MatrixKernel, Product};

use super::by_coefficients::{SIDE, Subfield};
use super::entries::Entries;
use super::grid::RowsMut;
use crate::{Operator, Ring, threads};

/// The work between two checkpoints, at most.
const UNINTERRUPTED_CYCLES: u64 = 100_000_000;
/// The terms that a kernel is given at once are a multiple of this, which is whole words of any row.
const DEPTH_UNIT: usize = 512;
/// Work of fewer cycles is not cut up for the sake of other threads.
const SHARED_CYCLES: u64 = 1_000_000;

/// One thread's scratch memory, which is wiped when it is dropped.
#[derive(Default)]
pub(super) struct Scratch(Vec<u64>);

impl Scratch {
    pub fn words(&mut self, count: usize) -> &mut [u64] {
        if self.0.len() < count {
            *self = Self(alloc::vec![0; count]);
        }
        &mut self.0[..count]
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(&self.0[..]);
    }
}

impl<R: Ring> Entries<'_, R> {
    /// Adds or subtracts a·b, in the words of `c` from `start` on. `a` has a row for each of `c`, and its
    /// entries past the rows of `b` are ignored.
    pub fn multiply(&self, operator: Operator, mut c: RowsMut, start: usize, a: Block, b: Block) {
        if c.count == 0 || b.rows == 0 || b.width == 0 {
            return;
        }
        let cycles = self.cycles(c.count, b.rows, b.width);
        if self.repays_strassen([c.count, b.rows, self.format.count_in(b.width)], cycles)
            && self.multiply_by_strassen(operator, c.reborrow(), start, a, b).is_ok()
        {
            return;
        }
        let [height, width] = self.tile([c.count, b.width], b.rows, cycles);
        let units = UNINTERRUPTED_CYCLES / self.cycles(height, DEPTH_UNIT, width).max(1);
        let depth = DEPTH_UNIT * units.clamp(1, 1 << 10) as usize;

        // A task is the place of a tile, and its piece of each of its rows.
        let (stride, count) = (c.stride, c.count.div_ceil(height) * b.width.div_ceil(width));
        let tasks = c.words.chunks_mut(height * stride).enumerate().flat_map(|(band, words)| {
            let mut rests: Vec<_> =
                words.chunks_mut(stride).map(|row| &mut row[start..][..b.width]).collect();
            (0..b.width).step_by(width).map(move |left| {
                let pieces = rests
                    .iter_mut()
                    .flat_map(|rest| rest.split_off_mut(..width.min(b.width - left)));
                (band * height, left, pieces.collect::<Vec<_>>())
            })
        });
        let Ok(()) = threads::share(
            tasks.take(count),
            cycles,
            |scratch: &mut [Scratch; 2], (top, left, mut rows)| {
                for first in (0..b.rows).step_by(depth) {
                    crate::checkpoint();
                    let a = a.part(top..top + rows.len(), self.format.words(first)..a.width);
                    let b = b.part(first..b.rows.min(first + depth), left..left + rows[0].len());
                    self.multiply_tile(
                        Product { c: &mut rows, a, b, subtracts: operator == Operator::Sub },
                        scratch,
                    );
                }
                Ok::<_, Infallible>(())
            },
        );
    }

    /// Roughly the cycles in a product of `depth` terms, with a result of `rows` rows of `words` words.
    fn cycles(&self, rows: usize, depth: usize, words: usize) -> u64 {
        let in_1024 = self
            .kernel
            .as_ref()
            .map_or(1024 * self.slices.product_cycles(), MatrixKernel::cycles_in_1024_terms);
        let sizes = [rows, depth, self.format.count_in(words)];
        sizes.iter().fold(in_1024, |cycles, &size| cycles.saturating_mul(size as u64)) / 1024
    }

    /// The rows and the words of a tile. Tiles are of nearly one size, and enough to keep every core busy.
    fn tile(&self, sizes: [usize; 2], depth: usize, cycles: u64) -> [usize; 2] {
        let units = [
            if self.format.is_bit() { 64 } else { 4 },
            if self.format.bits <= 64 { 8 } else { self.format.entry_words() },
        ];
        let most = match &self.kernel {
            Some(kernel) => kernel.tile(sizes[0], depth),
            None if self.subfield_for(sizes[0], depth, sizes[1]).is_some() => {
                [SIDE, self.format.words(SIDE)]
            }
            None => self.tile_of_runs(),
        };
        let mut counts = [0, 1].map(|axis| sizes[axis].div_ceil(most[axis]));
        let tile = |counts: [usize; 2]| {
            [0, 1].map(|axis| sizes[axis].div_ceil(counts[axis]).next_multiple_of(units[axis]))
        };
        while cycles >= SHARED_CYCLES && counts[0] * counts[1] < threads::available() {
            // The longer side is halved, as that repeats the least packing.
            let [rows, words] = tile(counts);
            counts[usize::from(self.format.count_in(words) > rows)] *= 2;
        }
        tile(counts)
    }

    /// GF(p), if a product of these dimensions is made by its coefficients.
    fn subfield_for(&self, rows: usize, depth: usize, words: usize) -> Option<Subfield> {
        self.subfield
            .filter(|_| Subfield::is_faster_for([rows, depth, self.format.count_in(words)]))
    }

    fn multiply_tile(&self, product: Product, both: &mut [Scratch; 2]) {
        if let Some(subfield) = self.subfield_for(product.c.len(), product.b.rows, product.b.width)
        {
            return self.multiply_by_coefficients(subfield, product, both);
        }
        let [scratch, spare] = both;
        let Some(kernel) = &self.kernel else { return self.multiply_by_runs(product, scratch) };
        let scratch = scratch.words(kernel.scratch(&product));
        kernel.add_product(product, scratch, &mut |row, high| {
            let run = spare.words(self.slices.words(self.format.count_in(high.len())));
            run[..high.len()].copy_from_slice(high);
            self.slices.scale(run, &self.x_to_the_degree);
            carryless_kernels::words::add(row, run);
        });
    }
}
