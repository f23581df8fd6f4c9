//! The columns of a product of two integers in limbs.
//!
//! Write A_r and B_u for the vectors of limbs 4r to 4r + 3 of a, and 4u to 4u + 3 of b. A *tile* is
//! the 16 products of A_r and B_u: each limb of A_r, broadcast, times B_u. The product with limb s of
//! A_r belongs s lanes above vector r + u of the columns. So each vector of columns keeps four
//! *strands*, one for each s, and they are moved into place only once all its tiles are in. No load
//! is unaligned, and a half of a product wastes only part of the tiles on its edge.
//!
//! Vectors of columns are made two at a time, so that each broadcast serves two products.

use super::lanes::Lanes;
use crate::prime::adx::Adx;

/// Four limbs in memory.
pub(super) type Quad = [i32; 4];

#[derive(Clone, Copy)]
pub(super) struct Strands([Lanes; 4]);

impl Strands {
    #[inline(always)]
    pub fn zero(cpu: Adx) -> Self {
        Self([Lanes::splat(cpu, 0); 4])
    }

    /// Only the last strand, of the tiles of `a` from the top down and `b` from the bottom up.
    #[inline(always)]
    pub fn last_only(cpu: Adx, a: &[Quad], b: &[Lanes]) -> Self {
        let mut sum = Self::zero(cpu);
        for (a, &b) in a.iter().rev().zip(b) {
            sum.0[3] = sum.0[3].add_product(Lanes::broadcast(cpu, a[3]), b);
        }
        sum
    }
}

/// Adds to each of `sums` the tile of `a` and its vector in `b`.
#[inline(always)]
fn add_tiles<const N: usize>(cpu: Adx, mut sums: [&mut Strands; N], a: &Quad, b: [Lanes; N]) {
    for (s, &limb) in a.iter().enumerate() {
        let limb = Lanes::broadcast(cpu, limb);
        for (sum, b) in sums.iter_mut().zip(b) {
            sum.0[s] = sum.0[s].add_product(limb, b);
        }
    }
}

/// Adds tiles to two neighbouring vectors of columns. Each quad of `a`, from the top down, meets one
/// vector of `b` for `low`, and the next for `high`. `b` is a vector longer than `a`.
#[inline(always)]
fn add_tile_pairs(cpu: Adx, [low, high]: &mut [Strands; 2], a: &[Quad], b: &[Lanes]) {
    let (mut previous, b) = (b[0], &b[1..][..a.len()]);
    for i in 0..a.len() {
        add_tiles(cpu, [low, high], &a[a.len() - 1 - i], [previous, b[i]]);
        previous = b[i];
    }
}

/// Moves strands into place, for one vector of columns after another.
pub(super) struct Weaver {
    /// Strands 2 and 3 of the vector below, and its odd strands together.
    below: [Lanes; 3],
}

impl Weaver {
    #[inline(always)]
    pub fn new(cpu: Adx) -> Self {
        Self { below: [Lanes::splat(cpu, 0); 3] }
    }

    /// The next four columns.
    #[inline(always)]
    pub fn next(&mut self, Strands([s0, s1, s2, s3]): Strands) -> Lanes {
        let [below2, below3, below_odd] = self.below;
        let (even, odd) = (s0 + s2.up_two(below2), s1 + s3.up_two(below3));
        self.below = [s2, s3, odd];
        even + odd.up_one(below_odd)
    }
}

/// Calls `sink` with v and the strands of vector v of a·b, for each v below K, where `a` and `b` have K
/// vectors.
#[inline(always)]
pub(super) fn low_half(cpu: Adx, a: &[Quad], b: &[Lanes], mut sink: impl FnMut(usize, Strands)) {
    if b.len() % 2 == 1 {
        let mut sum = Strands::zero(cpu);
        add_tiles(cpu, [&mut sum], &a[0], [b[0]]);
        sink(0, sum);
    }
    for v in (b.len() % 2..b.len()).step_by(2) {
        let mut sums = [Strands::zero(cpu); 2];
        add_tiles(cpu, [&mut sums[1]], &a[v + 1], [b[0]]);
        add_tile_pairs(cpu, &mut sums, &a[..=v], b);
        sink(v, sums[0]);
        sink(v + 1, sums[1]);
    }
}

/// The same for vector K + v of a·b, for each v below K.
#[inline(always)]
pub(super) fn high_half(cpu: Adx, a: &[Quad], b: &[Lanes], mut sink: impl FnMut(usize, Strands)) {
    let k = b.len();
    for v in (0..k - 1).step_by(2) {
        let mut sums = [Strands::zero(cpu); 2];
        add_tile_pairs(cpu, &mut sums, &a[v + 2..k], &b[v + 1..]);
        add_tiles(cpu, [&mut sums[0]], &a[v + 1], [b[k - 1]]);
        sink(v, sums[0]);
        sink(v + 1, sums[1]);
    }
    if k % 2 == 1 {
        sink(k - 1, Strands::zero(cpu));
    }
}

/// The strands of vector K − 1 of a·b.
#[inline(always)]
pub(super) fn middle(cpu: Adx, a: &[Quad], b: &[Lanes]) -> Strands {
    let mut sum = Strands::zero(cpu);
    for (a, &b) in a.iter().rev().zip(b) {
        add_tiles(cpu, [&mut sum], a, [b]);
    }
    sum
}

/// Calls `sink` with v and the strands of vector v of a², for each v below 2K. The tiles of A_r and A_u
/// come twice if r ≠ u, so those with r < u are made once, from `doubled`, which is 2a.
#[inline(always)]
pub(super) fn square(
    cpu: Adx,
    a: &[Quad],
    doubled: &[Lanes],
    mut sink: impl FnMut(usize, Strands),
) {
    let k = doubled.len();
    for (m, centre) in a[..k].iter().enumerate() {
        // Vector 2m has the tiles (m − i, m + i), and vector 2m + 1 has (m − i, m + i + 1).
        let (mut sums, above) = ([Strands::zero(cpu); 2], &doubled[m + 1..]);
        let next = above.first().copied().unwrap_or(Lanes::splat(cpu, 0));
        add_tiles(cpu, sums.each_mut(), centre, [Lanes::from_limbs(cpu, *centre), next]);
        if m < above.len() {
            add_tile_pairs(cpu, &mut sums, &a[..m], above);
        } else if let Some(&last) = above.last() {
            add_tile_pairs(cpu, &mut sums, &a[m + 1 - above.len()..m], above);
            add_tiles(cpu, [&mut sums[0]], &a[m - above.len()], [last]);
        }
        sink(2 * m, sums[0]);
        sink(2 * m + 1, sums[1]);
    }
}
