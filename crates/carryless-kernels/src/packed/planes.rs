//! Small extension fields of odd characteristic.
//!
//! A group of items is cut into its digits in base p, which are the coefficients. *Plane* k is an
//! array that holds the coefficient of x^k of every item in the group. The planes are added or
//! multiplied as polynomials, by the schoolbook method with one item in each lane, and then joined
//! into items again. Items of one byte have so few digits that their planes are single vectors, which
//! stay in registers.

use bytemuck::{cast_slice, cast_slice_mut};

use super::elementwise::Operator;
use crate::Backend;
use crate::inlining::inlined_into;

/// The highest degree of an odd field whose items fit in 32 bits, which is that of GF(3^20).
const MAX_DEGREE: usize = 20;
/// The size of a plane. That is eight vectors of AVX2, so that a sum of planes can stay in
/// registers.
const PLANE_BYTES: usize = 256;

#[derive(Clone)]
pub(super) struct Planes {
    p: u32,
    degree: usize,
    /// x^m modulo the modulus.
    tail: [u16; MAX_DEGREE],
    /// Whether items and unreduced sums both fit in 16 bits.
    fits_16_bits: bool,
}

/// Defines the kernel for items of type `$Item` with up to `$most_digits` digits, worked on in
/// lanes of type `$Lane`.
macro_rules! planes {
    ($name:ident, $Item:ty, $Lane:ty, $most_digits:expr) => {
        #[inline(always)]
        fn $name(&self, op: Operator, values: &mut [u64], others: &[u64]) {
            const LANES: usize = PLANE_BYTES.div_euclid(size_of::<$Lane>());
            let (m, p) = (self.degree, self.p as $Lane);
            #[allow(clippy::integer_division_remainder_used, reason = "p is public")]
            let reciprocal = <$Lane>::MAX / p;
            // The quotient and the remainder by p, with no division. The high half of
            // value·reciprocal is the quotient or one less. If `rest` is below p, subtracting p
            // wraps round, so the minimum picks the remainder.
            let divide = |value: $Lane| {
                let estimate = value.carrying_mul(reciprocal, 0).1;
                let rest = value.wrapping_sub(estimate.wrapping_mul(p));
                let is_low = <$Lane>::from(rest >= p);
                (estimate.wrapping_add(is_low), rest.min(rest.wrapping_sub(p)))
            };
            // The planes of the two operands, and those of the result below x^m and from x^m up.
            let [mut a, mut b, mut low, mut high] = [[[0 as $Lane; LANES]; $most_digits]; 4];
            let groups = cast_slice_mut::<_, $Item>(values).chunks_mut(LANES);
            for (values, others) in groups.zip(cast_slice::<_, $Item>(others).chunks(LANES)) {
                let n = values.len();
                for (planes, items) in [(&mut a, &*values), (&mut b, others)] {
                    let (rest, digits) = planes[..m].split_last_mut().expect("m is positive");
                    each(rest, items, |rest, item| *rest = item.into());
                    for plane in digits {
                        for (rest, digit) in rest[..n].iter_mut().zip(plane) {
                            (*rest, *digit) = divide(*rest);
                        }
                    }
                }
                if op == Operator::Mul {
                    for k in (0..2 * m - 1).rev() {
                        let mut sum = [0 as $Lane; LANES];
                        for i in (k + 1).saturating_sub(m)..m.min(k + 1) {
                            for ((sum, a), &b) in sum.iter_mut().zip(&a[i]).zip(&b[k - i]) {
                                *sum = sum.wrapping_add(a.wrapping_mul(b));
                            }
                        }
                        // Going from the top, plane m + i is complete and reduced before it is
                        // needed. As x^m ≡ tail, it adds tail[j] times itself to plane i + j.
                        for j in (k + 2).saturating_sub(m)..m.min(k + 1) {
                            let term = self.tail[j].into();
                            if term != 0 {
                                each(&mut sum, &high[k - j], |sum, above| {
                                    *sum = sum.wrapping_add(above.wrapping_mul(term));
                                });
                            }
                        }
                        let plane = if k < m { &mut low[k] } else { &mut high[k - m] };
                        each(plane, &sum[..n], |digit, sum| *digit = divide(sum).1);
                    }
                } else {
                    let sign = if op == Operator::Add { 1 } else { p - 1 };
                    for k in 0..m {
                        for ((digit, a), b) in low[k][..n].iter_mut().zip(&a[k]).zip(&b[k]) {
                            *digit = divide(a.wrapping_add(b.wrapping_mul(sign))).1;
                        }
                    }
                }
                // Join the digits by Horner's rule.
                let (integers, digits) = low[..m].split_last_mut().expect("m is positive");
                for plane in digits.iter().rev() {
                    each(integers, plane, |sum, digit| {
                        *sum = sum.wrapping_mul(p).wrapping_add(digit)
                    });
                }
                each(values, integers, |item, integer| *item = integer as $Item);
            }
        }
    };
}

/// Applies `rule` to each of `out` and the corresponding one of `inputs`.
#[inline(always)]
fn each<T, U: Copy>(out: &mut [T], inputs: &[U], rule: impl Fn(&mut T, U)) {
    for (out, &input) in out.iter_mut().zip(inputs) {
        rule(out, input);
    }
}

impl Planes {
    /// The arguments are those of `Packing::new`. There is no kernel unless items and unreduced
    /// sums both fit in 32 bits.
    pub fn new(p: u64, degree: u32, coefficient: impl Fn(u32) -> u64) -> Option<Self> {
        let p = u32::from(u16::try_from(p).ok()?);
        // A plane sums m products of digits, and m − 1 more as the modulus is folded.
        let bound = p.checked_pow(degree)?.max((p * p).checked_mul(2 * degree - 1)?);
        let mut tail = [0; MAX_DEGREE];
        for (k, term) in (0..degree).zip(&mut tail) {
            *term = if coefficient(k) == 0 { 0 } else { (p - coefficient(k) as u32) as u16 };
        }
        Some(Self { p, degree: degree as usize, tail, fits_16_bits: bound >> 16 == 0 })
    }

    /// Roughly the cycles in one product.
    pub fn cycles(&self) -> u32 {
        let m = self.degree as u32;
        (m * (m + 8)).div_ceil(if self.fits_16_bits { 16 } else { 6 })
    }

    /// See `Packing::combine`.
    pub fn combine(
        &self,
        backend: Backend,
        op: Operator,
        item_bytes: usize,
        values: &mut [u64],
        others: &[u64],
    ) {
        inlined_into!(
            backend.vectorised,
            match item_bytes {
                1 => match (self.p, self.degree) {
                    (3, 2) => self.in_one_byte::<3, 2>(op, values, others),
                    (3, 3) => self.in_one_byte::<3, 3>(op, values, others),
                    (3, 4) => self.in_one_byte::<3, 4>(op, values, others),
                    (3, 5) => self.in_one_byte::<3, 5>(op, values, others),
                    (5, 2) => self.in_one_byte::<5, 2>(op, values, others),
                    (5, 3) => self.in_one_byte::<5, 3>(op, values, others),
                    (7, 2) => self.in_one_byte::<7, 2>(op, values, others),
                    (11, 2) => self.in_one_byte::<11, 2>(op, values, others),
                    (13, 2) => self.in_one_byte::<13, 2>(op, values, others),
                    _ => unreachable!("no other extension has under 2^8 elements"),
                },
                2 if self.fits_16_bits => self.in_two_bytes(op, values, others),
                2 => self.in_two_bytes_widened(op, values, others),
                _ => self.in_four_bytes(op, values, others),
            }
        );
    }

    /// For GF(`P`^`M`). Each loop on digits is unrolled, and the loop on items becomes vector code. Only with a constant
    /// prime does the compiler keep a quotient in lanes of 16 bits.
    #[inline(always)]
    fn in_one_byte<const P: u16, const M: usize>(
        &self,
        op: Operator,
        values: &mut [u64],
        others: &[u64],
    ) {
        let (p, tail, reciprocal) = (P, &self.tail[..M], const { u16::MAX.div_euclid(P) + 1 });
        // reciprocal·p is above 2^16 by less than p, so the quotient is exact if value·p is below 2^16. Each step of a
        // product takes a bound b on the sums to p·b + (p − 1)², so they stay below (p − 1)·p^M, which is at most 2,028.
        let divide = |value: u16| {
            let quotient = value.carrying_mul(reciprocal, 0).1;
            (quotient, value.wrapping_sub(quotient.wrapping_mul(p)))
        };
        let mul_add = |a: u16, b: u16, c: u16| a.wrapping_mul(b).wrapping_add(c);
        let digits = |item: u8| {
            let mut digits = [u16::from(item); M];
            for k in 1..M {
                (digits[k], digits[k - 1]) = divide(digits[k - 1]);
            }
            digits
        };
        let join = |sums: &[u16]| {
            sums.iter().rev().fold(0, |high, &sum| mul_add(high, p, divide(sum).1)) as u8
        };
        let items = cast_slice_mut::<_, u8>(values).iter_mut().zip(cast_slice::<_, u8>(others));
        if op != Operator::Mul {
            let sign = if op == Operator::Add { 1 } else { p - 1 };
            for (value, &other) in items {
                let (a, b) = (digits(*value), digits(other));
                *value = join(&core::array::from_fn::<_, M, _>(|k| mul_add(b[k], sign, a[k])));
            }
            return;
        }
        for (value, &other) in items {
            let (a, b, mut sums) = (digits(*value), digits(other), [0; M]);
            // Horner's rule: multiply by x, where x^M ≡ tail, and add a·bᵢ.
            for i in (0..M).rev() {
                let top = sums[M - 1];
                for k in (0..M).rev() {
                    let shifted = if k == 0 { 0 } else { sums[k - 1] };
                    sums[k] = mul_add(a[k], b[i], mul_add(top, tail[k], shifted));
                }
            }
            *value = join(&sums);
        }
    }

    planes!(in_two_bytes, u16, u16, 10);
    planes!(in_two_bytes_widened, u16, u32, 2);
    planes!(in_four_bytes, u32, u32, MAX_DEGREE);
}
