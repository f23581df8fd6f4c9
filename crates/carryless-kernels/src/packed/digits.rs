//! Small odd fields. A group of items is cut into its base-p digits, one *plane* of lanes for each
//! power of x. The planes are added or multiplied as polynomials, and joined again.

use super::{Operator, groups, vectorised};
use crate::Backend;

/// 3^20 is the highest odd power that fits in 32 bits.
const MAX_DEGREE: usize = 20;
const LANES: usize = 32;

#[derive(Clone)]
pub(super) struct Digits {
    p: u32,
    degree: usize,
    /// x^m modulo the modulus.
    tail: [u16; MAX_DEGREE],
    /// Whether items and unreduced sums both fit in 16 bits.
    is_narrow: bool,
}

macro_rules! planes {
    ($name:ident, $Item:ty, $Lane:ty, $Double:ty) => {
        #[inline(always)]
        fn $name(&self, op: Operator, values: &mut [u64], others: &[u64]) {
            type Plane = [$Lane; LANES];

            /// Leaves the remainders, and gives the quotients. The estimate is at most one too low.
            #[inline(always)]
            fn divide(plane: &mut Plane, p: $Lane, reciprocal: $Lane) -> Plane {
                let mut quotients = [0; LANES];
                for (value, quotient) in plane.iter_mut().zip(&mut quotients) {
                    let estimate = (<$Double>::from(*value) * <$Double>::from(reciprocal)
                        >> <$Lane>::BITS) as $Lane;
                    let rest = value.wrapping_sub(estimate.wrapping_mul(p)).wrapping_sub(p);
                    let negative = (rest.cast_signed() >> (<$Lane>::BITS - 1)).cast_unsigned();
                    *value = rest.wrapping_add(p & negative);
                    *quotient = estimate.wrapping_add(1).wrapping_add(negative);
                }
                quotients
            }

            #[inline(always)]
            fn split(planes: &mut [Plane], items: &[$Item; LANES], p: $Lane, reciprocal: $Lane) {
                for (lane, &item) in planes[0].iter_mut().zip(items) {
                    *lane = item.into();
                }
                for k in 1..planes.len() {
                    planes[k] = divide(&mut planes[k - 1], p, reciprocal);
                }
            }

            #[inline(always)]
            fn add_product(sum: &mut Plane, a: &Plane, b: &Plane) {
                for i in 0..LANES {
                    sum[i] = sum[i].wrapping_add(a[i].wrapping_mul(b[i]));
                }
            }

            let (m, p) = (self.degree.clamp(1, MAX_DEGREE), self.p as $Lane);
            #[allow(clippy::integer_division_remainder_used, reason = "p is public")]
            let reciprocal = <$Lane>::MAX / p;
            let (mut a, mut b) = ([[0; LANES]; MAX_DEGREE], [[0; LANES]; MAX_DEGREE]);
            let mut sums = [[0; LANES]; 2 * MAX_DEGREE];
            for (values, others) in groups::<$Item, LANES>(values, others) {
                split(&mut b[..m], others, p, reciprocal);
                if op == Operator::Mul {
                    split(&mut a[..m], values, p, reciprocal);
                    for k in (0..2 * m - 1).rev() {
                        let mut sum = [0; LANES];
                        for i in (k + 1).saturating_sub(m)..m.min(k + 1) {
                            add_product(&mut sum, &a[i], &b[k - i]);
                        }
                        // The planes above x^m are complete and reduced by now, and fold down.
                        for j in (k + 2).saturating_sub(m)..m.min(k + 1) {
                            if self.tail[j] != 0 {
                                let coefficient = [self.tail[j].into(); LANES];
                                add_product(&mut sum, &sums[k + m - j], &coefficient);
                            }
                        }
                        divide(&mut sum, p, reciprocal);
                        sums[k] = sum;
                    }
                } else {
                    split(&mut sums[..m], values, p, reciprocal);
                    let sign = [if op == Operator::Add { 1 } else { p - 1 }; LANES];
                    for k in 0..m {
                        add_product(&mut sums[k], &b[k], &sign);
                        divide(&mut sums[k], p, reciprocal);
                    }
                }
                for k in (1..m).rev() {
                    let higher = sums[k];
                    add_product(&mut sums[k - 1], &higher, &[p; LANES]);
                }
                for (value, &lane) in values.iter_mut().zip(&sums[0]) {
                    *value = lane as $Item;
                }
            }
        }
    };
}

impl Digits {
    /// `coefficient` gives those of the modulus. There is none unless items and unreduced sums both
    /// fit in 32 bits.
    pub fn new(p: u64, degree: u32, coefficient: impl Fn(u32) -> u64) -> Option<Self> {
        let p = u32::from(u16::try_from(p).ok()?);
        // A plane sums m products of digits, and m − 1 more as the modulus is folded.
        let bound = p.checked_pow(degree)?.max((p * p).checked_mul(2 * degree - 1)?);
        let mut tail = [0; MAX_DEGREE];
        for (k, term) in (0..degree).zip(&mut tail) {
            *term = if coefficient(k) == 0 { 0 } else { (p - coefficient(k) as u32) as u16 };
        }
        Some(Self { p, degree: degree as usize, tail, is_narrow: bound >> 16 == 0 })
    }

    /// Roughly the cycles in one product.
    pub fn cycles(&self) -> u32 {
        let m = self.degree as u32;
        (m * (m + 8)).div_ceil(if self.is_narrow { 16 } else { 6 })
    }

    pub fn combine(
        &self,
        backend: Backend,
        op: Operator,
        item_bytes: usize,
        values: &mut [u64],
        others: &[u64],
    ) {
        vectorised(
            backend,
            #[inline(always)]
            || match item_bytes {
                1 => self.in_one_byte(op, values, others),
                2 if self.is_narrow => self.in_two_bytes(op, values, others),
                2 => self.in_two_bytes_widened(op, values, others),
                _ => self.in_four_bytes(op, values, others),
            },
        );
    }

    planes!(in_one_byte, u8, u16, u32);
    planes!(in_two_bytes, u16, u16, u32);
    planes!(in_two_bytes_widened, u16, u32, u64);
    planes!(in_four_bytes, u32, u32, u64);
}
