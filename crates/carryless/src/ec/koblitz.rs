//! Scalar multiplication on Koblitz curves, where the Frobenius map τ(x, y) = (x², y²) takes the
//! place of doubling. It is constant time, for points of the subgroup and scalars below its order
//! n.
//!
//! Let σ be τ if the curve has a = 1, and −τ if a = 0. [`tau_adic`](super::tau_adic) writes the
//! scalar as Σ dᵢ·σ^(4i), where each digit dᵢ is one of ±α₁, ±α₃, …, ±α₁₅, which are small elements
//! of the ring Z\[σ\]. With a table of the eight points α·P, Horner's rule then costs one addition
//! and four squarings of each coordinate for a digit (Oliveira, Aranha, López and
//! Rodríguez-Henríquez, "Fast point multiplication algorithms for binary elliptic curves with and
//! without precomputation", 2014).
//!
//! The low and the high half of the digits are summed apart, and with four lanes so are their halves. At each addition within a half, the
//! sum so far is s·P with s a multiple of σ⁴, and the digit d is not a multiple of σ, so s ± d ≠ 0.
//! Its norm is also far below n, so (s ± d)·P is not infinity. The two points are thus never equal
//! or opposite, and the incomplete addition formula of [`lambda`] is enough.

use carryless_kernels::binary::{LaneArithmetic, LaneJob};

use super::WORDS;
use super::affine::Affine;
use super::curve::DomainParameters;
use super::join::join;
use super::lambda::{self, NO_PARTS, Sum};
use super::tau_adic::Recoder;
use super::words::{ONE, Words, ZERO};

/// kP, for P other than infinity.
pub(super) fn multiply(
    domain: &DomainParameters,
    recoder: &Recoder,
    point: &Affine,
    k: &Words,
) -> Affine {
    // One row serves every digit: eight entries of two coordinates.
    let row_words = 16 * lambda::stride(domain);
    let table = &mut [0; 16 * WORDS][..row_words];
    let [scale, excess] = &domain.field.with_lanes(FillTable { domain, point, table });
    let digits = &recoder.digits(k)[..recoder.digit_count];
    let parts = &mut { NO_PARTS };
    domain.field.with_lanes(Sum { table, row_words, scale, excess, digits, squarings: 4, parts });
    // A part still needs τ⁴ for each digit of the parts after it.
    let squarings = (4 * digits.len() / domain.field.most_lanes()) as u32;
    join(domain, parts, |coordinate| domain.field.leap(&domain.leap, squarings, coordinate))
}

/// Fills `table` with the λ-coordinates of α₁·P, α₃·P, …, α₁₅·P, each times a common denominator c.
/// Returns c and c¹⁵, which are the `scale` and the `excess` of a [`Sum`].
///
/// As σ² = σ − 2 and σ⁴ = 2 − 3σ, four additions of pairs give the seven points other than P:
///
/// | Pair | First lane | Second lane |
/// |---|---|---|
/// | `sums[0]` | α₅ = σ − 1 | α₇ = σ + 1 |
/// | `sums[1]` | α₃ = σ² − 1 | α₁₅ = σ⁴ − 1 |
/// | `sums[2]` | α₁₁ = α₅ + σ | α₁₃ = α₇ + σ |
/// | `sums[3]` | α₉ = α₃ + σ | α₁ = 1, written over an unused sum |
struct FillTable<'a> {
    domain: &'a DomainParameters,
    point: &'a Affine,
    table: &'a mut [u64],
}

impl LaneJob for FillTable<'_> {
    type Output = [Words; 2];
    const IS_HOT: bool = true;

    #[inline(always)]
    fn run<F: LaneArithmetic>(self, f: &F) -> [Words; 2] {
        let Self { domain, point: Affine { x, y, .. }, table } = self;
        // As λ = (x² + y)/x, P is (X : L : Z) = (x² : x² + y : x). τ squares all three, so τ^i·P is
        // (xᵢ : lᵢ : xᵢ₋₁), where x₀ is `p_x`. A point is negated by adding Z to L.
        let z = f.load([x]);
        let p_x = f.square(&z);
        let p_l = f.add(&p_x, &f.load([y]));
        let minus_l = f.add(&p_l, &z);
        let (x1, l1) = (f.square(&p_x), f.square(&p_l));
        let (x2, l2) = (f.square(&x1), f.square(&l1));
        let x3 = f.square(&x2);
        let (x4, l4) = (f.square(&x3), f.square(&f.square(&l2)));
        let sigma = [x1, if domain.a == ONE { l1 } else { f.add(&l1, &p_x) }, p_x];

        // σ²·P and σ⁴·P. Then the four additions in the table above, and P into the last lane.
        let higher = [f.mix::<0, 1>(&x2, &x4), f.mix::<0, 1>(&l2, &l4), f.mix::<0, 1>(&x1, &x3)];
        let mut sums = [sigma, higher, sigma, sigma];
        let addends = [[p_x, f.mix::<0, 1>(&minus_l, &p_l), z], [p_x, minus_l, z], sigma, sigma];
        for (i, addend) in addends.iter().enumerate() {
            sums[i] = lambda::add(f, &sums[i % 2], addend);
        }
        for (coordinate, of_p) in sums[3].iter_mut().zip([p_x, p_l, z]) {
            *coordinate = f.mix::<0, 1>(coordinate, &of_p);
        }

        // c is the product of all eight Z. So c·(X/Z, L/Z) is (X, L) times the seven other Z.
        let products = [f.mul(&sums[0][2], &sums[1][2]), f.mul(&sums[2][2], &sums[3][2])];
        let of_lanes = f.mul(&products[0], &products[1]);
        let of_other_lanes = f.mix::<1, 0>(&of_lanes, &of_lanes);
        let others = [f.mul(&of_other_lanes, &products[1]), f.mul(&of_other_lanes, &products[0])];

        // α_u has entry (u − 1)/2, and the pairs hold α₅ and α₇, α₃ and α₁₅, α₁₁ and α₁₃, α₉ and
        // α₁.
        let stride = lambda::stride(domain);
        for (i, entries) in [[2, 3], [1, 7], [5, 6], [4, 0]].into_iter().enumerate() {
            let factor = f.mul(&others[i / 2], &sums[i ^ 1][2]);
            for (j, coordinate) in sums[i][..2].iter().enumerate() {
                let scaled = f.mul(coordinate, &factor);
                f.store_unreduced(&scaled, 0, &mut table[(2 * entries[0] + j) * stride..]);
                f.store_unreduced(&scaled, 1, &mut table[(2 * entries[1] + j) * stride..]);
            }
        }

        let c = f.mul(&of_lanes, &of_other_lanes);
        let cube = f.mul(&f.square(&c), &c);
        let c_15 = f.mul(&f.square(&f.square(&cube)), &cube);
        let [mut scale, mut excess] = [ZERO; 2];
        f.store(&f.mix::<0, 1>(&c, &c_15), [&mut scale, &mut excess]);
        [scale, excess]
    }
}
