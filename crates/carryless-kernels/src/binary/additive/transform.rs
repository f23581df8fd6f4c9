//! The recursion of the transform. It is *truncated*: it finds only the values that a product needs, so the time does
//! not double just past a power of two (van der Hoeven, "The truncated Fourier transform and applications", 2004).

use super::basis::{from_novel_basis, to_novel_basis};
use super::butterflies::{Butterflies, LEAST_WORDS, MOST_IN_LEAF, Pass, with_butterflies};
use super::points::TransformField;
use crate::Backend;

/// A block of at least this many words is long enough to be worth a checkpoint.
const CHECKPOINT_WORDS: usize = 1 << 14;

/// The transform at some number of points.
#[derive(Clone, Copy)]
pub struct Additive {
    backend: Backend,
    field: TransformField,
    words: usize,
    checkpoint: fn(),
}

impl Additive {
    /// For products of up to `length` coefficients. `checkpoint` is called every so often in long work.
    pub fn new(backend: Backend, field: TransformField, length: usize, checkpoint: fn()) -> Self {
        Self {
            backend,
            field,
            words: (length.max(1) * field.width()).next_multiple_of(LEAST_WORDS),
            checkpoint,
        }
    }

    /// The number of values.
    pub fn points(&self) -> usize {
        self.words / self.field.width()
    }

    /// The words in the values.
    pub fn words(&self) -> usize {
        self.words
    }

    /// The words in which a transform works.
    pub fn room(&self) -> usize {
        self.words.next_power_of_two()
    }

    /// Takes coefficients of `width` words each to the novel basis.
    pub fn convert(&self, coefficients: &mut [u64], width: usize) {
        to_novel_basis(self.backend, coefficients, width, self.checkpoint);
    }

    /// The inverse of [`Additive::convert`].
    pub fn convert_back(&self, coefficients: &mut [u64], width: usize) {
        from_novel_basis(self.backend, coefficients, width, self.checkpoint);
    }

    /// Replaces coefficients in the novel basis, in the first `used` words of the room, by the values. What follows them
    /// is not read.
    pub fn forward(&self, room: &mut [u64], used: usize) {
        let (room, whole) = (&mut room[..self.room()], used.max(1).next_multiple_of(LEAST_WORDS));
        room[used..whole].fill(0);
        self.with_butterflies(&mut |kernel| self.down(kernel, room, 0, whole, self.words));
    }

    /// Replaces the values at the start of the room by as many coefficients in the novel basis.
    pub fn inverse(&self, room: &mut [u64]) {
        let room = &mut room[..self.room()];
        room[self.words..].fill(0);
        self.with_butterflies(&mut |kernel| self.up(kernel, room, 0, self.words));
    }

    /// The values of one *plane* of a sum of products. Each operand is the values of k polynomials, its planes, which
    /// stand for the coefficients of a polynomial in a second variable. So the sum has 2k − 1 planes.
    pub fn sum_of_products(&self, out: &mut [u64], products: &[[&[u64]; 2]], plane: usize) {
        self.with_butterflies(&mut |kernel| {
            kernel.sum_of_products(&mut out[..self.words], products, plane)
        });
    }

    /// The coefficients of one product, in `scratch` that holds the room and the values once more, and is faster with a line of the cache to spare. `load` writes the
    /// coefficients of an operand, and returns the words that they take.
    pub fn product<'s>(
        &self,
        scratch: &'s mut [u64],
        [a, b]: [&[u64]; 2],
        load: fn(&mut [u64], &[u64]) -> usize,
    ) -> &'s [u64] {
        let spare = scratch.len() - self.words - self.room();
        let start = crate::words::words_before_line(scratch).min(spare);
        let scratch = &mut scratch[start..];
        let evaluate = |room: &mut [u64], operand| {
            let used = load(&mut room[..self.words], operand);
            self.convert(&mut room[..used], self.field.width());
            self.forward(room, used);
        };
        evaluate(scratch, a);
        let (first, room) = scratch.split_at_mut(self.words);
        evaluate(room, b);
        self.with_butterflies(&mut |kernel| kernel.mul(first, room));
        self.inverse(scratch);
        self.convert_back(&mut scratch[..self.words], self.field.width());
        &scratch[..self.words]
    }

    fn with_butterflies(&self, work: &mut dyn FnMut(&dyn Butterflies)) {
        with_butterflies(self.backend, self.field, work);
    }

    /// The first `wanted` values on the block at `index`, from its first `used` coefficients. Both are counted in words.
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
        } else if block.len() >= CHECKPOINT_WORDS {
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
        } else if block.len() >= CHECKPOINT_WORDS {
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
            _ => kernel.pass(pass, low, high, index),
        }
    }
}
