//! Schoolbook products: of residues modulo the leaves, and of short polynomials.
//!
//! Eight adjacent coefficients of a·b are the sum, over j, of b_j times a *window* of eight adjacent coefficients
//! of a, which slides down as j goes up.

use super::chooser::with_lanes;
use super::lanes::{LANES, Lanes, Vector};
use super::tree::{Kernel, Shape, Tree};

/// The leaves whose windows are written before any is read. A load that straddles two stores has to wait until they
/// have reached the cache.
const LEAVES_AT_ONCE: usize = 16;

/// How many coefficients of the longer operand of [`Kernel::short_product`] must follow those that count.
pub const SHORT_PRODUCT_PADDING: usize = 1;

/// In lane i, the sum of b_j·a_(n + i − j)/R below 2q, where b has n coefficients. All are below q.
#[inline(always)]
fn sum_of_windows<L: Lanes>(lanes: L, a: &[u32], b: &[Vector]) -> L::Register {
    let mut sums = lanes.load_wide(&[0; LANES]);
    for (k, b) in b.iter().rev().enumerate() {
        let a = &a[k * LANES..][..2 * LANES + 1];
        for (j, &factor) in b.iter().enumerate() {
            let window = a[LANES - j..].first_chunk().expect("nine are left");
            sums = lanes.add_products(sums, window, factor);
        }
        // Eight products are below 2q·R.
        if k > 0 {
            sums = lanes.shrink(sums);
        }
    }
    lanes.below_twice_q(lanes.divide_by_radix(sums))
}

impl Shape {
    /// The vectors of scratch that [`Tree::multiply`] needs.
    pub fn product_scratch(&self) -> usize {
        2 * self.kept.min(self.leaf * LEAVES_AT_ONCE) + 1
    }
}

impl Tree<'_> {
    /// Sets the start of `sums` to the spectrum of a·b/R, below 2q, or if `adds` adds that to it.
    pub fn multiply(
        &self,
        sums: &mut [Vector],
        spectra: [&[Vector]; 2],
        adds: bool,
        scratch: &mut [Vector],
    ) {
        with_lanes!(self.kernel, |lanes| match self.shape.leaf {
            1 => self.multiply_leaves(lanes, 1, sums, spectra, adds, scratch),
            leaf => self.multiply_leaves(lanes, leaf, sums, spectra, adds, scratch),
        });
    }

    /// Modulo x^d − c, a window that slides below the constant term of a goes on into c·a.
    #[inline(always)]
    fn multiply_leaves<L: Lanes>(
        &self,
        lanes: L,
        leaf: usize,
        sums: &mut [Vector],
        [a, b]: [&[Vector]; 2],
        adds: bool,
        scratch: &mut [Vector],
    ) {
        let (batch, mut index) = (leaf * LEAVES_AT_ONCE, 0);
        let operands = a.chunks(batch).zip(b.chunks(batch));
        for (sums, (a, b)) in sums[..self.shape.kept].chunks_mut(batch).zip(operands) {
            for (a, windows) in a.chunks_exact(leaf).zip(scratch.chunks_exact_mut(2 * leaf)) {
                // The two children of a node have c = w and c = −w.
                let w = lanes.splat_factor(self.roots[index >> 1]);
                for (i, a) in a.iter().enumerate() {
                    let a = lanes.load(a);
                    let signed = if index & 1 == 0 { a } else { lanes.sub(lanes.q(), a) };
                    windows[i] = lanes.store(lanes.below_q(lanes.mul(signed, w)));
                    windows[leaf + i] = lanes.store(a);
                }
                index += 1;
            }
            let leaves = sums.chunks_exact_mut(leaf).zip(b.chunks_exact(leaf));
            for (k, (sums, b)) in leaves.enumerate() {
                for (i, sum) in sums.iter_mut().enumerate() {
                    let mut product =
                        sum_of_windows(lanes, scratch[2 * leaf * k + i..].as_flattened(), b);
                    if adds {
                        product = lanes.below_twice_q(lanes.add(product, lanes.load(sum)));
                    }
                    *sum = lanes.store(product);
                }
            }
            if (index * leaf) & 0xffff == 0 {
                (self.checkpoint)();
            }
        }
    }
}

impl Kernel {
    /// Fills `product` with the coefficients of a·b from that of x^n up, where b has n coefficients. All are below
    /// q. `a` has n more coefficients than the product, and then its padding.
    pub fn short_product(&self, product: &mut [Vector], a: &[u32], b: &[Vector]) {
        let radix = self.prime.factor(self.prime.scaled(1));
        with_lanes!(self, |lanes| for (i, out) in product.iter_mut().enumerate() {
            let sum = sum_of_windows(lanes, &a[i * LANES..], b);
            *out = lanes.store(lanes.below_q(lanes.mul(sum, lanes.splat_factor(radix))));
        });
    }
}
