//! Sums of table entries in the λ-coordinates of Oliveira, López, Aranha and Rodríguez-Henríquez.
//!
//! A point of odd order is (x, λ), with λ = x + y/x, and (X : L : Z) stands for (X/Z, L/Z). Negation
//! adds 1 to λ. A sum is split into two halves, which are added up side by side in the two lanes.

use carryless_kernels::binary::PairArithmetic;

use super::WORDS;
use super::affine::{Affine, invert_unless_zero};
use super::curve::Domain;
use super::words::{self, Words, ZERO, zero_mask};

/// (X, L, Z) of the two halves of a sum.
pub(super) type Halves = [[Words; 3]; 2];

/// λ of a point whose x is not zero.
pub(super) fn of(domain: &Domain, point: &Affine) -> Words {
    let x = domain.element(&point.x);
    words::of(x + domain.element(&point.y) * invert_unless_zero(x, domain))
}

/// The words of one coordinate in a table, whose entries are (x, λ). It is an even number.
pub(super) fn stride(domain: &Domain) -> usize {
    domain.field.word_len().next_multiple_of(2)
}

/// A signed multiple from a table.
#[derive(Clone, Copy, Default)]
pub(super) struct Digit {
    pub index: u8,
    /// 1 for a negative digit, and otherwise 0.
    pub negative: u8,
}

impl zeroize::DefaultIsZeroes for Digit {}

/// The x and the λ of one digit in each lane, each from its own table, in constant time.
#[inline(always)]
pub(super) fn look_up<F: PairArithmetic>(
    f: &F,
    domain: &Domain,
    choices: [(&[u64], Digit); 2],
) -> [F::Pair; 2] {
    let (stride, [mut first, mut second]) = (stride(domain), [[0; 2 * WORDS]; 2]);
    for (entry, (table, digit)) in [&mut first, &mut second].into_iter().zip(choices) {
        domain.field.backend().select(&mut entry[..2 * stride], table, digit.index.into());
    }
    let signs =
        choices.map(|(_, digit)| carryless_kernels::mask_if_equal(digit.negative.into(), 1));
    let ones = f.mask(&f.load([&words::ONE; 2].map(|one| &one[..])), signs);
    [f.load([&first, &second]), f.add(&f.load([&first[stride..], &second[stride..]]), &ones)]
}

/// P + Q in each lane, for P ≠ ±Q: 8 products and 2 squares.
#[inline(always)]
pub(super) fn add_mixed<F: PairArithmetic>(
    f: &F,
    [x, l, z]: &[F::Pair; 3],
    [q_x, q_l]: &[F::Pair; 2],
) -> [F::Pair; 3] {
    let scaled_x = f.mul(q_x, z);
    let a = f.add(l, &f.mul(q_l, z));
    let b = f.square(&f.add(x, &scaled_x));
    let (a_scaled_x, ax, ab) = (f.mul(&a, &scaled_x), f.mul(&a, x), f.mul(&a, &b));
    let new_l = f.add(&f.square(&f.add(&a_scaled_x, &b)), &f.mul(&ab, &f.add(l, z)));
    [f.mul(&ax, &a_scaled_x), new_l, f.mul(&ab, z)]
}

#[inline(always)]
pub(super) fn store<F: PairArithmetic>(f: &F, points: &[F::Pair; 3]) -> Halves {
    let [mut low, mut high] = [[ZERO; 3]; 2];
    for (i, pair) in points.iter().enumerate() {
        f.store(pair, [&mut low[i], &mut high[i]]);
    }
    [low, high]
}

/// The sum of two finite halves, which may be equal or opposite, with one inversion.
pub(super) fn join(domain: &Domain, halves: &Halves) -> Affine {
    let [[x1, l1, z1], [x2, l2, z2]] =
        halves.each_ref().map(|half| half.each_ref().map(|words| domain.element(words)));
    // The slope's denominator, times Z₁·Z₂: it is x₁ + x₂, or x₁ for a tangent.
    let (scaled_x1, z) = (x1 * z2, z1 * z2);
    let difference = words::of(scaled_x1 + x2 * z1);
    let run =
        domain.element(&words::select(zero_mask(&difference), &words::of(scaled_x1), &difference));
    let inverse = invert_unless_zero(z * run, domain);
    let over_z = inverse * run;
    let [low, high] = [(x1, l1, over_z * z2), (x2, l2, over_z * z1)].map(|(x, l, over_z)| {
        let affine_x = x * over_z;
        Affine::finite(words::of(affine_x), words::of((x + l) * over_z * affine_x))
    });
    low.add_with(&high, domain, |_| inverse * z.square())
}
