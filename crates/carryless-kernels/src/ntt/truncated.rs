//! Transforms that keep only the start of the spectrum, so that their cost grows smoothly with the length (van der
//! Hoeven, "The truncated Fourier transform and applications", 2004).
//!
//! Lengths are in vectors. Below, a node holds a + b·x^h, and its children hold a + w·b and a − w·b.

use super::lanes::Vector;
use super::prime::Factor;
use super::tree::Tree;

/// A node of up to this many vectors fits in the first cache, and is done a level at a time. A larger one is done
/// a child at a time.
const IN_CACHE: usize = 512;
/// A node of this many vectors or more takes long enough for a checkpoint.
const LONG: usize = 1 << 13;

impl Tree<'_> {
    /// Takes the polynomial in the first `filled` vectors of `data`, below 4q, to its kept spectrum, below q. `data`
    /// is as long as the whole tree, and what the rest of it holds does not matter.
    pub fn forward(&self, data: &mut [Vector], filled: usize) {
        self.descend(&mut data[..self.shape.whole], 0, filled, self.shape.kept);
    }

    /// Takes the kept spectrum at the start of `data`, below 2q, to its polynomial times 2^levels.
    pub fn inverse(&self, data: &mut [Vector]) {
        let data = &mut data[..self.shape.whole];
        data[self.shape.kept..].fill(Vector::default());
        self.ascend(data, 0, self.shape.kept);
    }

    fn descend(&self, data: &mut [Vector], node: usize, filled: usize, kept: usize) {
        let (size, half) = (data.len(), data.len() >> 1);
        if filled <= half && size > self.shape.leaf.max(4) {
            // As b is zero, each child is a.
            let (low, high) = data.split_at_mut(half);
            if kept > half {
                high[..filled].copy_from_slice(&low[..filled]);
                self.descend(high, 2 * node + 1, filled, kept - half);
            }
            return self.descend(low, 2 * node, filled, kept.min(half));
        }
        data[filled..].fill(Vector::default());
        if kept == size {
            return self.descend_whole(data, node);
        }
        if kept > half {
            self.one_level::<false>(data, node);
            let (low, high) = data.split_at_mut(half);
            self.descend_whole(low, 2 * node);
            self.descend(high, 2 * node + 1, half, kept - half);
        } else {
            let (low, high) = data.split_at_mut(half);
            self.kernel.add_scaled(low, &high[..filled.saturating_sub(half)], self.roots[node]);
            self.descend(low, 2 * node, half, kept);
        }
    }

    /// How many levels to take at once from a node of this size: one if that leaves an even number, and otherwise
    /// two. It is `None` if all that are left go in pairs, within the cache.
    fn levels_from(&self, size: usize) -> Option<u32> {
        if size >= LONG {
            (self.checkpoint)();
        }
        match size.ilog2() - self.shape.leaf.ilog2() {
            levels if levels & 1 == 1 => Some(1),
            levels => (levels > 0 && size > IN_CACHE).then_some(2),
        }
    }

    fn descend_whole(&self, data: &mut [Vector], mut node: usize) {
        let mut size = data.len();
        let Some(levels) = self.levels_from(size) else {
            while size > self.shape.leaf {
                self.two_levels::<false>(data, size, node);
                (size, node) = (size >> 2, node << 2);
            }
            return self.kernel.normalise(data);
        };
        match levels {
            1 => self.one_level::<false>(data, node),
            _ => self.two_levels::<false>(data, size, node),
        }
        for (i, child) in data.chunks_mut(size >> levels).enumerate() {
            self.descend_whole(child, (node << levels) + i);
        }
    }

    fn ascend_whole(&self, data: &mut [Vector], node: usize) {
        let Some(levels) = self.levels_from(data.len()) else {
            let mut size = self.shape.leaf << 2;
            while size <= data.len() {
                self.two_levels::<true>(data, size, node << (data.len().ilog2() - size.ilog2()));
                size <<= 2;
            }
            return;
        };
        let size = data.len();
        for (i, child) in data.chunks_mut(size >> levels).enumerate() {
            self.ascend_whole(child, (node << levels) + i);
        }
        match levels {
            1 => self.one_level::<true>(data, node),
            _ => self.two_levels::<true>(data, size, node),
        }
    }

    /// The first `kept` vectors are the start of the spectrum, and the rest are already the coefficients that belong
    /// there. The coefficients of a node come multiplied by its number of leaves, and so by twice as much as those of
    /// its children.
    fn ascend(&self, data: &mut [Vector], node: usize, kept: usize) {
        if kept == data.len() {
            return self.ascend_whole(data, node);
        } else if kept == 0 {
            return;
        }
        let (kernel, prime, w) = (&self.kernel, &self.kernel.prime, self.roots[node]);
        let half = data.len() >> 1;
        let (low, high) = data.split_at_mut(half);
        let negated = Factor { value: prime.q - w.value, quotient: !w.quotient };
        if kept >= half {
            // Where b is known, the right child is the left one less 2w·b.
            self.ascend_whole(low, 2 * node);
            kernel.scale(&mut high[kept - half..], negated);
            kernel.add_scaled(&mut high[kept - half..], &low[kept - half..], self.roots[0]);
            self.ascend(high, 2 * node + 1, kept - half);
            self.one_level::<true>(data, node);
        } else {
            // Where a is known so is the left child, and then all of that child gives the rest of a.
            kernel.add_scaled(&mut low[kept..], &high[kept..], w);
            kernel.scale(&mut low[kept..], prime.factor(prime.inverse_power_of_two(1)));
            self.ascend(low, 2 * node, kept);
            kernel.scale(low, prime.factor(2));
            kernel.add_scaled(low, high, negated);
        }
    }
}
