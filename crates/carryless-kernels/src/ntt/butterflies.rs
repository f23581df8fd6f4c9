//! One or two levels of the tree, for nodes that lie side by side.
//!
//! The butterflies are Harvey's (2014). Going down, values stay below 4q. Going up they stay below 2q, and each
//! level doubles them, as it leaves out a division by 2. Node 0 has w = 1, and needs no product.

use super::chooser::with_lanes;
use super::lanes::{Lanes, Vector};
use super::tree::{Tree, mirror};

/// A splat [`Factor`](super::Factor), or `None` for node 0.
type Root<L> = Option<[<L as Lanes>::Register; 2]>;

/// a + w·b and a − w·b.
#[inline(always)]
fn split<L: Lanes>(lanes: L, [a, b]: [L::Register; 2], w: Root<L>) -> [L::Register; 2] {
    let a = lanes.below_twice_q(a);
    let b = match w {
        Some(w) => lanes.mul(b, w),
        None => lanes.below_twice_q(b),
    };
    [lanes.add(a, b), lanes.difference(a, b)]
}

/// a + b and (a − b)/w, given −1/w.
#[inline(always)]
fn join<L: Lanes>(lanes: L, [a, b]: [L::Register; 2], mirrored: Root<L>) -> [L::Register; 2] {
    let high = match mirrored {
        Some(mirrored) => lanes.mul(lanes.difference(b, a), mirrored),
        None => lanes.below_twice_q(lanes.difference(a, b)),
    };
    [lanes.below_twice_q(lanes.add(a, b)), high]
}

#[inline(always)]
fn one_level<L: Lanes, const JOINS: bool>(lanes: L, node: &mut [Vector], w: Root<L>) {
    let (low, high) = node.split_at_mut(node.len() >> 1);
    for (low, high) in low.iter_mut().zip(high) {
        let pair = [lanes.load(low), lanes.load(high)];
        let [a, b] = if JOINS { join(lanes, pair, w) } else { split(lanes, pair, w) };
        (*low, *high) = (lanes.store(a), lanes.store(b));
    }
}

/// The roots are those of the node and of its two children.
#[inline(always)]
fn two_levels<L: Lanes, const JOINS: bool>(
    lanes: L,
    node: &mut [Vector],
    quarter: usize,
    [parent, left, right]: [Root<L>; 3],
) {
    let (first, rest) = node.split_at_mut(quarter);
    let (second, rest) = rest.split_at_mut(quarter);
    let (third, rest) = rest.split_at_mut(quarter);
    let fourth = &mut rest[..quarter];
    for i in 0..quarter {
        let (mut a, mut b) = (lanes.load(&first[i]), lanes.load(&second[i]));
        let (mut c, mut d) = (lanes.load(&third[i]), lanes.load(&fourth[i]));
        if JOINS {
            ([a, b], [c, d]) = (join(lanes, [a, b], left), join(lanes, [c, d], right));
            ([a, c], [b, d]) = (join(lanes, [a, c], parent), join(lanes, [b, d], parent));
        } else {
            ([a, c], [b, d]) = (split(lanes, [a, c], parent), split(lanes, [b, d], parent));
            ([a, b], [c, d]) = (split(lanes, [a, b], left), split(lanes, [c, d], right));
        }
        (first[i], second[i]) = (lanes.store(a), lanes.store(b));
        (third[i], fourth[i]) = (lanes.store(c), lanes.store(d));
    }
}

impl Tree<'_> {
    #[inline(always)]
    fn root<L: Lanes>(&self, lanes: L, node: usize) -> Root<L> {
        Some(lanes.splat_factor(self.roots[node]))
    }

    /// The roots of a node other than 0 and of its two children, or their mirror images.
    #[inline(always)]
    fn family<L: Lanes, const JOINS: bool>(&self, lanes: L, node: usize) -> [Root<L>; 3] {
        let parent = if JOINS { mirror(node) } else { node };
        let children = self.roots.as_chunks::<2>().0[parent];
        let (left, right) = (children[usize::from(JOINS)], children[usize::from(!JOINS)]);
        [self.root(lanes, parent), Some(lanes.splat_factor(left)), Some(lanes.splat_factor(right))]
    }

    /// Takes `data` from `node` to its two children, or back if `JOINS`.
    pub(super) fn one_level<const JOINS: bool>(&self, data: &mut [Vector], node: usize) {
        with_lanes!(self.kernel, |lanes| match node {
            0 => one_level::<_, JOINS>(lanes, data, None),
            _ => {
                let w = self.root(lanes, if JOINS { mirror(node) } else { node });
                one_level::<_, JOINS>(lanes, data, w);
            }
        });
    }

    /// Takes each `size` vectors of `data` from a node to its four grandchildren, or back if `JOINS`. The nodes are
    /// numbered from `first`.
    pub(super) fn two_levels<const JOINS: bool>(
        &self,
        data: &mut [Vector],
        size: usize,
        first: usize,
    ) {
        with_lanes!(self.kernel, |lanes| {
            let (tree, quarter, mut node, mut rest) = (*self, size >> 2, first, &mut *data);
            if node == 0 {
                two_levels::<_, JOINS>(lanes, rest, quarter, [None, None, tree.root(lanes, 1)]);
                (node, rest) = (1, &mut rest[size..]);
            }
            while let Some((data, later)) = rest.split_at_mut_checked(size) {
                two_levels::<_, JOINS>(lanes, data, quarter, tree.family::<_, JOINS>(lanes, node));
                (node, rest) = (node + 1, later);
            }
        });
    }
}
