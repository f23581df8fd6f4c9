//! Sums of points from a table, in λ-coordinates (Oliveira, López, Aranha and Rodríguez-Henríquez,
//! "Two is the fastest prime: lambda coordinates for binary elliptic curves", 2014).
//!
//! A point (x, y) with x ≠ 0, as every finite point of odd order has, is held as (x, λ) with
//! λ = x + y/x. Its negative is (x, λ + 1). The projective form (X : L : Z) stands for (X/Z, L/Z).
//! For P = (x₁, λ₁) and Q = (x₂, λ₂) with P ≠ ±Q, let A = λ₁ + λ₂ and B = (x₁ + x₂)². Then
//!
//! ```text
//!   P + Q  = (A·x₁·A·x₂ : (A·x₂ + B)² + A·B·(λ₁ + 1) : A·B)
//! −(P + Q) = (A·x₁·A·x₂ : (A·x₂ + B)² + A·B·λ₁       : A·B)
//! ```
//!
//! The second formula has no constant term, so if every x and λ that goes in is c times too large,
//! then so are those that come out. A table can therefore hold c·(x, λ), where the *scale* c is a
//! common denominator of its points, and such a table takes no inversion to make.
//!
//! [`LaneArithmetic`] works on two or four field elements at once, one in each *lane*. So a sum is split
//! into that many *parts* of consecutive digits, which are added up side by side, and then [joined](super::join).

use carryless_kernels::binary::{LaneArithmetic, LaneJob, MOST_LANES};
use carryless_kernels::mask_of_top_bit;

use super::curve::DomainParameters;
use super::words::{ONE, Words, ZERO};

/// (X, L, Z) of each part of a sum, only partly reduced. Those past the number of lanes are zero.
pub(super) type Parts = [[Words; 3]; MOST_LANES];
pub(super) const NO_PARTS: Parts = [[ZERO; 3]; MOST_LANES];

/// The words that one coordinate takes in a table, whose entries are x and then λ. It is rounded up
/// to an even number, as [`LaneArithmetic::look_up`] requires.
pub(super) fn stride(domain: &DomainParameters) -> usize {
    domain.field.word_len().next_multiple_of(2)
}

/// One digit of a recoded scalar, which stands for a table entry or for its negative.
#[derive(Clone, Copy, Default)]
pub(super) struct Digit {
    /// Which entry of a row of the table.
    pub index: u8,
    /// 1 for a negative digit, and otherwise 0.
    pub negative: u8,
}

impl zeroize::DefaultIsZeroes for Digit {}

/// For each part of the digits, the sum Σ τ^(s·(N − 1 − i))·Dᵢ over its N digits, by Horner's rule. Dᵢ is the point that
/// digit i stands for, τ is the Frobenius map that squares each coordinate, and s is `squarings`.
///
/// The addition formula is incomplete, so the caller must ensure that no partial sum of a half of the digits is
/// infinity, or ± the term that is added to it.
pub(super) struct Sum<'a> {
    /// Rows of entries c·(x, λ), as [`LaneArithmetic::look_up`] takes them. With squarings, one shared row serves every digit.
    /// Without, row i serves digit i of each part.
    pub table: &'a [u64],
    /// The words in one row of the table.
    pub row_words: usize,
    /// c, the factor by which the table's coordinates are too large.
    pub scale: &'a Words,
    /// c^(2^s − 1). The s squarings of a step turn the scale c into c^(2^s), and multiplying Z by
    /// this factor brings it back to c.
    pub excess: &'a Words,
    /// The digits, highest power of τ first. Their number is a multiple of [`MOST_LANES`].
    pub digits: &'a [Digit],
    /// s, the number of times that τ is applied between two digits. It is 0 for a plain sum.
    pub squarings: usize,
    /// Where the sums go. It must be [`NO_PARTS`].
    pub parts: &'a mut Parts,
}

impl Sum<'_> {
    /// x and λ for digit number `window` of each part, in constant time.
    ///
    /// Each addition gives −(P + Q), so a digit's sign is flipped in advance once for each addition
    /// that it will go through. To negate an entry, c is added to its c·λ.
    #[inline(always)]
    fn look_up<F: LaneArithmetic>(&self, f: &F, window: usize) -> [F::Value; 2] {
        let (count, is_shared) = (self.digits.len() / F::LANES, self.squarings > 0);
        let row = &self.table[if is_shared { 0 } else { window * self.row_words }..];
        let negations = ((count - window.max(1)) % 2) as u64;
        let (mut indices, mut signs) = ([0; MOST_LANES], [0; MOST_LANES]);
        for lane in 0..F::LANES {
            let digit = self.digits[lane * count + window];
            indices[lane] = digit.index.into();
            signs[lane] = mask_of_top_bit((u64::from(digit.negative) ^ negations) << 63);
        }
        let [x, l] = f.look_up(&row[..self.row_words], is_shared, indices);
        [x, f.add(&l, &f.mask(&f.load([self.scale]), signs))]
    }
}

impl LaneJob for Sum<'_> {
    type Output = ();
    const IS_HOT: bool = true;
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn run<F: LaneArithmetic>(self, f: &F) {
        let mut sum = [f.load([&ONE]); 3];
        [sum[0], sum[1]] = self.look_up(f, 0);
        let excess = f.load([self.excess]);
        for window in 1..self.digits.len() / F::LANES {
            if self.squarings > 0 {
                for _ in 0..self.squarings {
                    sum = [f.square(&sum[0]), f.square(&sum[1]), f.square(&sum[2])];
                }
                sum[2] = f.mul(&sum[2], &excess);
            }
            // The entry is brought to the denominator Z of the sum, as `negated_sum` requires.
            let [x, l] = self.look_up(f, window);
            sum = negated_sum(f, &sum, &[f.mul(&x, &sum[2]), f.mul(&l, &sum[2])]);
        }
        // Multiplying Z by c divides the scale out of x and λ.
        sum[2] = f.mul(&sum[2], &f.load([self.scale]));
        store(f, &sum, self.parts);
    }
}

/// Writes the point of each lane into its part, which must be zero.
#[inline(always)]
pub(super) fn store<F: LaneArithmetic>(f: &F, point: &[F::Value; 3], parts: &mut [[Words; 3]]) {
    for (lane, [x, l, z]) in parts[..F::LANES].iter_mut().enumerate() {
        f.store_unreduced(&point[0], lane, x);
        f.store_unreduced(&point[1], lane, l);
        f.store_unreduced(&point[2], lane, z);
    }
}

/// P + Q in each lane, for projective points (X : L : Z) with P ≠ ±Q: 11 products and 2 squares.
#[inline(always)]
pub(super) fn add<F: LaneArithmetic>(
    f: &F,
    [x, l, z]: &[F::Value; 3],
    [q_x, q_l, q_z]: &[F::Value; 3],
) -> [F::Value; 3] {
    let p = [f.mul(x, q_z), f.mul(l, q_z), f.mul(z, q_z)];
    let [x, l, z] = negated_sum(f, &p, &[f.mul(q_x, z), f.mul(q_l, z)]);
    [x, f.add(&l, &z), z]
}

/// −(P + Q) in each lane by the module's second formula, for P ≠ ±Q. Q is given by its X and L over
/// the Z of P. It takes 6 products and 2 squares.
#[inline(always)]
fn negated_sum<F: LaneArithmetic>(
    f: &F,
    [x, l, z]: &[F::Value; 3],
    [q_x, q_l]: &[F::Value; 2],
) -> [F::Value; 3] {
    let (a, b) = (f.add(l, q_l), f.square(&f.add(x, q_x)));
    let (a_q_x, ax, ab) = (f.mul(&a, q_x), f.mul(&a, x), f.mul(&a, &b));
    let new_l = f.add(&f.square(&f.add(&a_q_x, &b)), &f.mul(&ab, l));
    [f.mul(&ax, &a_q_x), new_l, f.mul(&ab, z)]
}
