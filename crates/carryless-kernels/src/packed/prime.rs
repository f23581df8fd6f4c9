//! GF(p) for p above 2^16, by Montgomery's method.

use super::{Operator, groups, vectorised};
use crate::Backend;
use crate::odd::Prime;

pub(super) fn combine(
    backend: Backend,
    op: Operator,
    prime: &Prime,
    values: &mut [u64],
    others: &[u64],
) {
    let Ok(p) = u32::try_from(prime.get()) else {
        for (a, &b) in values.iter_mut().zip(others) {
            *a = match op {
                Operator::Add => prime.sub(*a, prime.get().wrapping_sub(b)),
                Operator::Sub => prime.sub(*a, b),
                Operator::Mul => prime.mul(*a, b),
            };
        }
        return;
    };
    let (inverse, radix_squared) = (prime.inverse as u32, prime.radix_powers[1] as u32);
    let sub =
        move |a: u32, b: u32| a.wrapping_sub(b).wrapping_add(p & u32::from(a < b).wrapping_neg());
    // a·b/2^32.
    let mul = move |a: u32, b: u32| {
        let (low, high) = a.carrying_mul(b, 0);
        sub(high, low.wrapping_mul(inverse).carrying_mul(p, 0).1)
    };
    vectorised(
        backend,
        #[inline(always)]
        || match op {
            Operator::Add => update(values, others, |a, b| sub(a, p.wrapping_sub(b))),
            Operator::Sub => update(values, others, sub),
            Operator::Mul => update(values, others, |a, b| mul(mul(a, b), radix_squared)),
        },
    );
}

#[inline(always)]
fn update(values: &mut [u64], others: &[u64], rule: impl Fn(u32, u32) -> u32) {
    for (values, others) in groups::<u32, 32>(values, others) {
        let others = *others;
        for (a, b) in values.iter_mut().zip(others) {
            *a = rule(*a, b);
        }
    }
}
