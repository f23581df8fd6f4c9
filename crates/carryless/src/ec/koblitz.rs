//! Scalar multiplication on Koblitz curves, where squarings take the place of doublings. It is
//! constant time, for points of the subgroup and scalars below its order.
//!
//! The low and the high half of the digits are summed apart by Horner's rule. Within a half, σ⁴ times
//! the sum so far is even and the next digit is odd, and both have norms far below the order. So
//! neither is infinity nor ± the other, and an incomplete addition formula is enough.

use carryless_kernels::binary::{PairArithmetic, PairJob};

use super::WORDS;
use super::affine::{Affine, invert_unless_zero};
use super::curve::Domain;
use super::lambda::{self, Digit, Halves, add_mixed};
use super::tau_adic::Recoder;
use super::words::{self, ONE, Words, ZERO};

/// kP, for P other than infinity.
pub(super) fn multiply(domain: &Domain, recoder: &Recoder, point: &Affine, k: &Words) -> Affine {
    let digits = recoder.digits(k);
    lambda::join(
        domain,
        &domain.field.with_pairs(Sum { domain, point, digits: &digits[..recoder.digit_count] }),
    )
}

struct Sum<'a> {
    domain: &'a Domain,
    point: &'a Affine,
    digits: &'a [Digit],
}

impl Sum<'_> {
    /// Fills `table` with (x, λ) of α·P, for each positive digit α.
    #[inline(always)]
    fn fill_table<F: PairArithmetic>(&self, f: &F, table: &mut [u64]) {
        let (domain, stride) = (self.domain, lambda::stride(self.domain));
        let (x, l) = (&self.point.x, &lambda::of(domain, self.point));
        let (one, p_x, p_l) = (f.load([&ONE, &ONE]), f.load([x, x]), f.load([l, l]));
        let minus_l = f.add(&p_l, &one);
        let (tau_x, tau_l) = (f.square(&p_x), f.square(&p_l));
        let sigma = [tau_x, if domain.a == ONE { tau_l } else { f.add(&tau_l, &one) }];
        let (x2, l2) = (f.square(&tau_x), f.square(&tau_l));
        let (x4, l4) = (f.square(&f.square(&x2)), f.square(&f.square(&l2)));

        // σ ∓ 1 and σ² − 1, σ⁴ − 1; and then σ more than each. The last of the eight is not needed.
        let mut sums = [
            [sigma[0], sigma[1], one],
            [f.mix::<0, 1>(&x2, &x4), f.mix::<0, 1>(&l2, &l4), one],
            [one; 3],
            [one; 3],
        ];
        let addends = [[p_x, f.mix::<0, 1>(&minus_l, &p_l)], [p_x, minus_l], sigma, sigma];
        for (i, addend) in addends.iter().enumerate() {
            sums[i] = add_mixed(f, &sums[i % 2], addend);
        }

        // One inversion serves all eight, by Montgomery's trick.
        let products = [f.mul(&sums[0][2], &sums[1][2]), f.mul(&sums[2][2], &sums[3][2])];
        let [mut first, mut second] = [ZERO; 2];
        f.store(&f.mul(&products[0], &products[1]), [&mut first, &mut second]);
        let (first, second) = (domain.element(&first), domain.element(&second));
        let inverse = invert_unless_zero(first * second, domain);
        let inverse = f.load([&words::of(inverse * second), &words::of(inverse * first)]);

        // The entries of α₅ and α₇, α₃ and α₁₅, α₁₁ and α₁₃, and α₉. That of α₁ is filled last.
        for (i, entries) in [[2, 3], [1, 7], [5, 6], [4, 0]].into_iter().enumerate() {
            let over_z = f.mul(&f.mul(&inverse, &products[1 - i / 2]), &sums[i ^ 1][2]);
            for (offset, coordinate) in [0, stride].into_iter().zip(&sums[i]) {
                let [mut first, mut second] = [ZERO; 2];
                f.store(&f.mul(coordinate, &over_z), [&mut first, &mut second]);
                for (entry, words) in entries.into_iter().zip([first, second]) {
                    table[2 * stride * entry + offset..][..stride]
                        .copy_from_slice(&words[..stride]);
                }
            }
        }
        table[..stride].copy_from_slice(&x[..stride]);
        table[stride..2 * stride].copy_from_slice(&l[..stride]);
    }
}

impl PairJob for Sum<'_> {
    type Output = Halves;

    #[inline(always)]
    fn run<F: PairArithmetic>(self, f: &F) -> Halves {
        let table = &mut [0; 16 * WORDS][..16 * lambda::stride(self.domain)];
        self.fill_table(f, table);

        let (low, high) = self.digits.split_at(self.digits.len() / 2);
        let mut sum = [f.load([&ONE, &ONE]); 3];
        for (step, (&low, &high)) in low.iter().zip(high).rev().enumerate() {
            let term = lambda::look_up(f, self.domain, [(table, low), (table, high)]);
            if step == 0 {
                [sum[0], sum[1]] = term;
                continue;
            }
            for _ in 0..4 {
                sum = [f.square(&sum[0]), f.square(&sum[1]), f.square(&sum[2])];
            }
            sum = add_mixed(f, &sum, &term);
        }

        // The high half moves up past the digits of the low one.
        let [x, l, z] = sum;
        let (mut high_x_l, mut high_z) = (f.mix::<1, 1>(&x, &l), z);
        for _ in 0..4 * low.len() {
            (high_x_l, high_z) = (f.square(&high_x_l), f.square(&high_z));
        }
        lambda::store(
            f,
            &[
                f.mix::<0, 0>(&x, &high_x_l),
                f.mix::<0, 1>(&l, &high_x_l),
                f.mix::<0, 1>(&z, &high_z),
            ],
        )
    }
}
