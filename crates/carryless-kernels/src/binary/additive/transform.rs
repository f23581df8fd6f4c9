//! The recursion of the transform. It is *truncated*: it finds only the values that a product needs, so the time does
//! not double just past a power of two (van der Hoeven, "The truncated Fourier transform and applications", 2004).

use super::butterflies::{Butterflies, MOST_IN_LEAF, Pass, with_butterflies};
use super::points::twiddle;
use crate::Backend;

/// A transform has a multiple of this many points.
pub const LEAST_POINTS: usize = 16;

/// A block of at least this many points is long enough to be worth a checkpoint.
const CHECKPOINT_POINTS: usize = 1 << 14;

/// The transform at some number of points.
#[derive(Clone, Copy)]
pub struct Additive {
    backend: Backend,
    points: usize,
    checkpoint: fn(),
}

impl Additive {
    /// For products of up to `length` coefficients. `checkpoint` is called every so often in long work.
    pub fn new(backend: Backend, length: usize, checkpoint: fn()) -> Self {
        Self { backend, points: length.max(1).next_multiple_of(LEAST_POINTS), checkpoint }
    }

    /// The number of values.
    pub fn points(&self) -> usize {
        self.points
    }

    /// The words in which a transform works.
    pub fn room(&self) -> usize {
        self.points.next_power_of_two()
    }

    /// Replaces `used` coefficients in the novel basis, at the start of the room, by the values. What follows them is
    /// not read.
    pub fn forward(&self, room: &mut [u64], used: usize) {
        let (room, whole) = (&mut room[..self.room()], used.max(1).next_multiple_of(LEAST_POINTS));
        room[used..whole].fill(0);
        with_butterflies(self.backend, &mut |kernel| {
            self.down(kernel, room, 0, whole, self.points)
        });
    }

    /// Replaces the values at the start of the room by as many coefficients in the novel basis.
    pub fn inverse(&self, room: &mut [u64]) {
        let room = &mut room[..self.room()];
        room[self.points..].fill(0);
        with_butterflies(self.backend, &mut |kernel| self.up(kernel, room, 0, self.points));
    }

    /// The values of one *plane* of a sum of products. Each operand is the values of k polynomials, its planes, which
    /// stand for the coefficients of a polynomial in a second variable. So the sum has 2k − 1 planes.
    pub fn sum_of_products(&self, out: &mut [u64], products: &[[&[u64]; 2]], plane: usize) {
        let out = &mut out[..self.points];
        with_butterflies(self.backend, &mut |kernel| kernel.sum_of_products(out, products, plane));
    }

    /// The first `wanted` values on the block at `index`, from its first `used` coefficients.
    fn down(
        &self,
        kernel: &dyn Butterflies,
        block: &mut [u64],
        index: usize,
        used: usize,
        wanted: usize,
    ) {
        let half = block.len() / 2;
        if block.len() <= MOST_IN_LEAF && used > half && wanted == block.len() {
            block[used..].fill(0);
            return kernel.leaf(block, index, false);
        } else if block.len() >= CHECKPOINT_POINTS {
            (self.checkpoint)();
        }
        let (low, high) = block.split_at_mut(half);
        let (paired, used) = (used.saturating_sub(half), used.min(half));
        self.pass(kernel, Pass::Forward, &mut low[..paired], &mut high[..paired], index);
        if wanted > half {
            high[paired..used].copy_from_slice(&low[paired..used]);
            self.down(kernel, high, 2 * index + 1, used, wanted - half);
        }
        self.down(kernel, low, 2 * index, used, wanted.min(half));
    }

    /// The block at `index` holds its first `known` values, and then its later coefficients. This replaces those values
    /// by the first coefficients, and leaves the rest arbitrary.
    fn up(&self, kernel: &dyn Butterflies, block: &mut [u64], index: usize, known: usize) {
        let half = block.len() / 2;
        if block.len() <= MOST_IN_LEAF && known == block.len() {
            return kernel.leaf(block, index, true);
        } else if block.len() >= CHECKPOINT_POINTS {
            (self.checkpoint)();
        }
        let (low, high) = block.split_at_mut(half);
        let Some(paired) = known.checked_sub(half) else {
            // The later coefficients give those of the low half's polynomial, whose first ones then come from its values.
            self.pass(kernel, Pass::LowOnly, &mut low[known..], &mut high[known..], index);
            self.up(kernel, low, 2 * index, known);
            return self.pass(kernel, Pass::LowOnly, &mut low[..known], &mut high[..known], index);
        };
        // With all of the low half's polynomial known, the later coefficients give those of the high half's.
        self.up(kernel, low, 2 * index, half);
        self.pass(kernel, Pass::Crossed, &mut low[paired..], &mut high[paired..], index);
        if paired > 0 {
            self.up(kernel, high, 2 * index + 1, paired);
            self.pass(kernel, Pass::Inverse, &mut low[..paired], &mut high[..paired], index);
        }
    }

    /// In the first block w is 0, and only the sums are left.
    fn pass(
        &self,
        kernel: &dyn Butterflies,
        pass: Pass,
        low: &mut [u64],
        high: &mut [u64],
        index: usize,
    ) {
        match (index, pass) {
            (0, Pass::LowOnly) => {}
            (0, _) => crate::words::add(high, low),
            _ => kernel.pass(pass, low, high, twiddle(index)),
        }
    }
}
