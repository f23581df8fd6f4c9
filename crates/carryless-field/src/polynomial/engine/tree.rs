//! The tree of products of y − xᵢ over some points xᵢ, which evaluates and interpolates in the time of log n products
//! (Moenck and Borodin, "Fast modular transforms via division", 1972).

use alloc::boxed::Box;

use super::product::{Products, Reuse};
use super::{Dense, Engine};
use crate::arithmetic::Arithmetic;
use crate::polynomial::words::Words;

/// The most points in a leaf, where the work is quadratic.
const LEAF_POINTS: usize = 16;

pub struct Tree<'a> {
    engine: &'a Engine,
    points: &'a [u64],
    /// P, the product of y − xᵢ over the n points.
    pub product: Dense,
    halves: Option<Box<[Tree<'a>; 2]>>,
}

/// The two halves of the points, unless they make a leaf.
fn halves<'a>(engine: &Engine, points: &'a [u64]) -> Option<[&'a [u64]; 2]> {
    let count = points.len() / engine.width;
    crate::checkpoint_at_step(count.min(255));
    (count > LEAF_POINTS).then(|| points.split_at(count / 2 * engine.width).into())
}

impl<'a> Tree<'a> {
    pub fn new(engine: &'a Engine, points: &'a [u64]) -> Self {
        let halves = halves(engine, points).map(|both| both.map(|half| Self::new(engine, half)));
        let product = match &halves {
            Some([left, right]) => monic_product(engine, &left.product, &right.product),
            None => leaf(engine, points, &[]).0,
        };
        Self { engine, points, product, halves: halves.map(Box::new) }
    }

    /// P, in memory that is proportional to its length.
    pub fn product_alone(engine: &Engine, points: &[u64]) -> Dense {
        match halves(engine, points) {
            Some(both) => {
                let [left, right] = both.map(|half| Self::product_alone(engine, half));
                monic_product(engine, &left, &right)
            }
            None => leaf(engine, points, &[]).0,
        }
    }

    /// Sets `values`, which are zero, to those of f at the points.
    ///
    /// This is Bernstein's scaled remainder tree (2004), which divides only once. A node is given its *fraction*: the
    /// first n terms after the point of f/P, as a series in 1/y. Those decide f modulo P.
    pub fn evaluate(&self, f: &Dense, values: &mut [u64]) {
        let (engine, n) = (self.engine, self.product.degree());
        let shifted = engine.shifted(&engine.remainder(f, &self.product), n);
        let fraction = engine.slice(&engine.quotient(&shifted, &self.product), 0..n);
        self.descend(&fraction, values);
    }

    fn descend(&self, fraction: &Dense, values: &mut [u64]) {
        let (engine, n) = (self.engine, self.product.degree());
        let Some([left, right]) = self.halves.as_deref() else {
            let remainder = engine.mul_range(fraction, &self.product, n..2 * n);
            return engine.horner(values, self.points, &remainder);
        };
        crate::checkpoint_at_step(n.min(255));
        // f/P times the product of one half is f over the product of the other. The left half is never the larger.
        let (fewer, more) = (left.product.degree(), right.product.degree());
        let products = Products::of_lengths(engine, [n, more + 1], fewer..n, 1, Reuse::OneOperand);
        let prepared = products.prepare(fraction);
        let [for_left, for_right] =
            [right, left].map(|other| products.mul(engine, &other.product, &prepared));
        let (left_values, right_values) = values.split_at_mut(left.points.len());
        left.descend(&engine.slice(&for_left, more - fewer..more), left_values);
        right.descend(&for_right, right_values);
    }

    /// Σ wᵢ·P/(y − xᵢ), for the `weights` wᵢ.
    pub fn combine(&self, weights: &[u64]) -> Dense {
        let (engine, n) = (self.engine, self.product.degree());
        let Some([left, right]) = self.halves.as_deref() else {
            return leaf(engine, self.points, weights).1;
        };
        crate::checkpoint_at_step(n.min(255));
        let (left_weights, right_weights) = weights.split_at(left.points.len());
        let sums = [left.combine(left_weights), right.combine(right_weights)];
        let lengths = [sums[0].len, right.product.len];
        let products = Products::of_lengths(engine, lengths, 0..n, 3, Reuse::None);
        let [a, b, c, d] =
            [&sums[0], &right.product, &sums[1], &left.product].map(|a| products.prepare(a));
        products.sum(engine, &[[&a, &b], [&c, &d]])
    }
}

/// (y^j + a)(y^k + b) = a·b + y^k·(y^j + a) + y^j·b. Leaving out the leading terms keeps the product of two halves
/// of a power of two within that power.
fn monic_product(engine: &Engine, left: &Dense, right: &Dense) -> Dense {
    let [a, b] = [left, right].map(|monic| engine.slice(monic, 0..monic.degree()));
    let mut product = engine.shifted(left, b.len);
    engine.add_at(&mut product, &engine.mul(&a, &b), 0);
    engine.add_at(&mut product, &b, a.len);
    product
}

/// P for a few points, and if they have weights, Σ wᵢ·P/(y − xᵢ). Each point in turn multiplies both by y − xᵢ, and
/// adds wᵢ times the earlier P to the sum. Both grow down from the top of their memory, so a product with y is free.
fn leaf(engine: &Engine, points: &[u64], weights: &[u64]) -> (Dense, Dense) {
    let (width, n) = (engine.width, points.len() / engine.width);
    let (mut product, mut sum) = (engine.monomial(n), engine.zeros(weights.len() / width));
    let (mut negated, mut earlier) = (Words::from(points), Words::zeroed(points.len()));
    engine.field.negate(&mut negated);
    for (index, point) in negated.chunks(width).enumerate() {
        let (start, used) = ((n - 1 - index) * width, (index + 1) * width);
        if !weights.is_empty() {
            let old = &mut earlier[..used - width];
            old.copy_from_slice(&sum.words[start + width..]);
            engine.method.add_scaled(&mut sum.words[start..][..old.len()], old, point);
            let weight = &weights[index * width..used];
            engine.method.add_scaled(
                &mut sum.words[start..],
                &product.words[start + width..],
                weight,
            );
        }
        earlier[..used].copy_from_slice(&product.words[start + width..]);
        engine.method.add_scaled(&mut product.words[start..][..used], &earlier[..used], point);
    }
    (product, sum)
}
