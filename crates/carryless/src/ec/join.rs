//! The affine sum of the parts that a [`Sum`](super::lambda::Sum) leaves in its lanes, in constant time.

use carryless_kernels::binary::{LaneArithmetic, LaneJob};
use carryless_kernels::mask_if_zero;

use super::affine::Affine;
use super::curve::DomainParameters;
use super::lambda::{self, Parts};
use super::words::{self, ONE, Words, ZERO};

/// Σ φ^(N − 1 − i)(Pᵢ) over the N parts Pᵢ, for a map φ that `raise` applies to each coordinate.
pub(super) fn join(
    domain: &DomainParameters,
    parts: &mut Parts,
    raise: impl Fn(&mut Words),
) -> Affine {
    parts[0].iter_mut().for_each(&raise);
    if domain.field.most_lanes() == 2 {
        return domain.field.with_lanes(JoinHalves { domain, halves: [&parts[0], &parts[1]] });
    }
    parts[2].iter_mut().for_each(&raise);
    let halves = &mut [[ZERO; 3]; 2];
    domain.field.with_lanes(JoinQuarters { parts, halves });
    for _ in 0..2 {
        halves[0].iter_mut().for_each(&raise);
    }
    domain.field.with_lanes(JoinHalves { domain, halves: halves.each_ref() })
}

#[inline(always)]
fn load<F: LaneArithmetic>(f: &F, [p, q]: [&[Words; 3]; 2]) -> [F::Value; 3] {
    [f.load([&p[0], &q[0]]), f.load([&p[1], &q[1]]), f.load([&p[2], &q[2]])]
}

/// Adds the two quarters of each half. The sum stays within a half of the digits, so the incomplete formula is enough.
struct JoinQuarters<'a> {
    parts: &'a Parts,
    halves: &'a mut [[Words; 3]; 2],
}

impl LaneJob for JoinQuarters<'_> {
    type Output = ();
    const IS_HOT: bool = true;

    #[inline(always)]
    fn run<F: LaneArithmetic>(self, f: &F) {
        let [a, b, c, d] = self.parts;
        lambda::store(f, &lambda::add(f, &load(f, [a, c]), &load(f, [b, d])), self.halves);
    }
}

/// Adds two finite points, which may be equal or opposite, by the formula of [`Affine::add`] and with one inversion.
///
/// Over a common denominator Z, a point has x = X/Z, λ = L/Z and y = Y/Z², where Y = X·(X + L). So the slope is
/// rise/(run·Z), where
///
/// ```text
/// (rise, run) = (Y₁ + Y₂, X₁ + X₂) for a chord, or (L₁, 1) for a tangent
/// ```
struct JoinHalves<'a> {
    domain: &'a DomainParameters,
    halves: [&'a [Words; 3]; 2],
}

impl LaneJob for JoinHalves<'_> {
    type Output = Affine;
    const IS_HOT: bool = true;

    /// `mix::<I, J>(p, q)` is the pair (p\[I\], q\[J\]).
    #[inline(always)]
    fn run<F: LaneArithmetic>(self, f: &F) -> Affine {
        let [x, l, z] = load(f, self.halves);
        let other_z = f.mix::<1, 0>(&z, &z);
        let (x, l, z) = (f.mul(&x, &other_z), f.mul(&l, &other_z), f.mul(&z, &other_z));
        let y = f.mul(&x, &f.add(&x, &l));
        let differences = sums_of_lanes(f, &x, &l);
        let [mut dx, mut dl] = [ZERO; 2];
        f.store(&differences, [&mut dx, &mut dl]);
        let (same_x, same_l) = (mask_if_zero(dx), mask_if_zero(dl));

        let (chord, tangent) = (sums_of_lanes(f, &y, &x), f.mix::<0, 0>(&l, &f.load([&ONE])));
        let rise_run = f.add(&f.mask(&chord, [!same_x]), &f.mask(&tangent, [same_x]));
        let mut denominator = ZERO;
        f.store(&f.mul(&rise_run, &z), [&mut { ZERO }, &mut denominator]);
        let inverse = self.domain.element(&denominator).invert().expect("both points are finite");
        // (slope, 1/Z), and then (x₁, λ₁).
        let quotients = f.mul(&rise_run, &f.load([&words::of(inverse)]));
        let over_z = f.mix::<1, 1>(&quotients, &quotients);
        let first = f.mul(&f.mix::<0, 0>(&x, &l), &over_z);

        let rest = f.add(&f.mul(&differences, &over_z), &f.load([&self.domain.a]));
        let x3 = f.add(&f.add(&f.square(&quotients), &quotients), &rest);
        // slope·(x₁ + x₃), and y₁ = x₁·(x₁ + λ₁).
        let factors = f.add(&f.mix::<0, 0>(&first, &first), &f.mix::<0, 1>(&x3, &first));
        let terms = f.mul(&f.mix::<0, 0>(&quotients, &first), &factors);
        let y3 = f.add(&sums_of_lanes(f, &terms, &terms), &x3);

        let mut sum = Affine { infinite: same_x & !same_l, ..Affine::INFINITY };
        f.store(&f.mask(&f.mix::<0, 0>(&x3, &y3), [!sum.infinite]), [&mut sum.x, &mut sum.y]);
        sum
    }
}

/// The sum of the two elements of `a`, and that of the two of `b`.
#[inline(always)]
fn sums_of_lanes<F: LaneArithmetic>(f: &F, a: &F::Value, b: &F::Value) -> F::Value {
    f.add(&f.mix::<0, 0>(a, b), &f.mix::<1, 1>(a, b))
}
