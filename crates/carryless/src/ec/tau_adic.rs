//! Writing a scalar in powers of the Frobenius map of a Koblitz curve, in constant time.
//!
//! On y² + xy = x³ + ax² + 1, with a = 0 or 1, the map τ(x, y) = (x², y²) costs only squarings. Let σ
//! be τ if a = 1 and −τ if not. Then σ² = σ − 2 and σ⁴ = τ⁴ on both curves.
//!
//! δ = 1 + τ + … + τ^(m−1) has norm n and maps the subgroup to zero. So k acts as its remainder
//! r = r₀ + r₁σ modulo δ does, whose coordinates are half as long (Solinas). An odd r is then
//! α + σ⁴·r′ for an odd r′ and one of 16 small digits ±α. No digit is zero, so the form is regular
//! (Oliveira, Aranha, López and Rodríguez-Henríquez).

use carryless_kernels::mask_of_top_bit;
use carryless_kernels::words::word_at;
use crypto_bigint::{NonZero, U64, U576, U1024};
use zeroize::Zeroizing;

use super::lambda::Digit;
use super::order::Order;
use super::scalar::{from_uint, to_uint};
use super::words::Words;

/// The bits in the orders that are handled. Below this a half of the digits could pass the order.
const ORDER_BITS: core::ops::RangeInclusive<usize> = 16..=571;
pub(super) const MAX_DIGITS: usize = digit_count(*ORDER_BITS.end());

/// α_u = c₀ + c₁σ, for u = 1, 3, …, 15: the element of least norm that is u modulo σ⁵. Each
/// coordinate is a table of signed nibbles, which a shift looks up in constant time.
const ALPHAS: [[i32; 2]; 2] =
    [nibbles([1, -3, -1, 1, -3, -1, 1, 1]), nibbles([0, 1, 1, 1, 2, 2, 2, -3])];
const SIGMA_MODULO_32: i64 = 6;
/// 2⁴/σ⁴.
const CONJUGATE_4: Limb = [-1, 3];

/// Two coordinates, or one limb of each.
type Limb = [i64; 2];

/// The digits that come from one limb of r. Each uses up 4 bits of it, and the last needs 5.
const DIGITS_PER_LIMB: usize = 14;
const LIMB_BITS: usize = 4 * DIGITS_PER_LIMB + 1;
const LIMB_MASK: i64 = (1 << LIMB_BITS) - 1;
/// 2^57/σ^56.
const LIMB_QUOTIENT: Limb = [-101_381_794, 399_000_966];

/// The remainder has norm under 4.3n, |α| ≤ 4, and each digit divides |r| by 4. So after (bits + 3)/4
/// digits |r| < √7, so r is ±1, ±(σ − 1) or ±(σ + 1): one more digit. The count is made even.
const fn digit_count(order_bits: usize) -> usize {
    ((order_bits + 3).div_ceil(4) + 1).next_multiple_of(2)
}

/// A coordinate of r has under 2 bits for each digit.
const fn limb_count(digit_count: usize) -> usize {
    2 * digit_count / LIMB_BITS + 1
}

const MAX_LIMBS: usize = limb_count(MAX_DIGITS);

/// The constants of one curve.
#[derive(Clone, Copy)]
pub(super) struct Recoder {
    pub digit_count: usize,
    /// The limbs that hold a scalar and 5 more bits.
    scalar_limbs: usize,
    minus_delta: [Limb; MAX_LIMBS],
    /// 1/δ, with that many limbs after the point. It takes two more than r.
    reciprocal: [Limb; MAX_LIMBS + 2],
}

impl Recoder {
    /// For a Koblitz curve of degree m, whose cofactor is 2 if a = 1 and 4 if not.
    pub const fn new(m: u32, a_is_one: bool, order: &Order) -> Option<Self> {
        if order.bits < *ORDER_BITS.start() || order.bits > *ORDER_BITS.end() {
            return None;
        }
        // Signed integers are held in two's complement.
        let (mut d0, mut d1, mut terms) = (U1024::ONE, U1024::ZERO, 1);
        while terms < m {
            (d0, d1) = (d1.wrapping_add(&d1).wrapping_neg(), d0.wrapping_add(&d1));
            if !a_is_one {
                (d0, d1) = (d0.wrapping_neg(), d1.wrapping_neg());
            }
            (d0, terms) = (d0.wrapping_add(&U1024::ONE), terms + 1);
        }
        let (digit_count, scalar_limbs) =
            (digit_count(order.bits), (order.bits + 5).div_ceil(LIMB_BITS));
        // 1/δ is its conjugate, d₀ + d₁ − d₁σ, over n.
        let reciprocal = [
            scaled_over(d0.wrapping_add(&d1), scalar_limbs, order),
            scaled_over(d1.wrapping_neg(), scalar_limbs, order),
        ];
        let count = limb_count(digit_count);
        let minus_delta = to_limbs([d0.wrapping_neg(), d1.wrapping_neg()], count);
        Some(Self {
            digit_count,
            scalar_limbs,
            minus_delta,
            reciprocal: to_limbs(reciprocal, count + 2),
        })
    }

    /// The digits of k, which is below the order, highest first.
    pub fn digits(&self, k: &Words) -> Zeroizing<[Digit; MAX_DIGITS]> {
        let mut digits = Zeroizing::new([Digit::default(); MAX_DIGITS]);
        let mut limbs = Zeroizing::new([[0; 2]; 2 * MAX_LIMBS]);
        let r = self.odd_remainder(k, &mut limbs[..]);
        // The lowest limb alone is divided. What the others owe it is a multiple of σ⁵.
        for (round, run) in digits[..self.digit_count].rchunks_mut(DIGITS_PER_LIMB).enumerate() {
            let (left, mut low) = (self.digit_count - round * DIGITS_PER_LIMB, r[0]);
            for (done, place) in run.iter_mut().rev().enumerate() {
                let residue = low[0].wrapping_add(low[1].wrapping_mul(SIGMA_MODULO_32));
                // Taking 16 off leaves σ⁴ times an odd number. At the end r is itself a digit.
                let alpha;
                (*place, alpha) = digit(if done + 1 < left { residue } else { residue ^ 16 });
                let rest = [low[0].wrapping_sub(alpha[0]), low[1].wrapping_sub(alpha[1])];
                low = small_product(rest, CONJUGATE_4).map(|coordinate| coordinate >> 4);
            }
            r[0] = low;
            refill(r);
        }
        digits
    }

    /// k − qδ, where q is k/δ rounded down. δ is odd, so one more of it makes the result odd. The top
    /// limb is signed.
    fn odd_remainder<'a>(&self, k: &Words, limbs: &'a mut [Limb]) -> &'a mut [Limb] {
        let (count, scalar) = (limb_count(self.digit_count), &mut limbs[..self.scalar_limbs]);
        for (i, limb) in scalar.iter_mut().enumerate() {
            limb[0] = word_at(k, LIMB_BITS * i).cast_signed() & LIMB_MASK;
        }
        let mut quotient = Zeroizing::new([[0; 2]; MAX_LIMBS]);
        let quotient = &mut quotient[..count];
        add_product(quotient, scalar, &self.reciprocal[..count + 2], scalar.len());
        quotient[0][0] = quotient[0][0].wrapping_add(!(scalar[0][0] ^ quotient[0][0]) & 1);
        let r = &mut limbs[..count];
        add_product(r, quotient, &self.minus_delta[..count], 0);
        r[count - 1] = r[count - 1].map(|top| top << (64 - LIMB_BITS) >> (64 - LIMB_BITS));
        r
    }
}

/// value/n, with this many limbs after the point.
const fn scaled_over(value: U1024, limbs: usize, order: &Order) -> U1024 {
    let negative = value.bit_vartime(U1024::BITS - 1);
    let magnitude = if negative { value.wrapping_neg() } else { value };
    let n = NonZero::<U576>::new_unwrap(to_uint(&order.words));
    let quotient = magnitude.shl_vartime((LIMB_BITS * limbs) as u32).div_rem_vartime(&n).0;
    if negative { quotient.wrapping_neg() } else { quotient }
}

/// The last of the `count` limbs is signed.
const fn to_limbs<const N: usize>(coordinates: [U1024; 2], count: usize) -> [Limb; N] {
    let (mut limbs, mut i) = ([[0; 2]; N], 0);
    while i < 2 * count {
        let shifted = coordinates[i % 2].shr_vartime((i / 2 * LIMB_BITS) as u32);
        let word = from_uint(&shifted.resize::<{ U64::LIMBS }>())[0].cast_signed();
        limbs[i / 2][i % 2] = if i / 2 + 1 < count { word & LIMB_MASK } else { word };
        i += 1;
    }
    limbs
}

/// Adds to `sum` as many limbs of a·b as it has, from limb `first` on.
fn add_product(sum: &mut [Limb], a: &[Limb], b: &[Limb], first: usize) {
    let mut column = [0; 2];
    for place in 0..first + sum.len() {
        for i in (place + 1).saturating_sub(b.len())..a.len().min(place + 1) {
            column = add_long(column, long_product(a[i], b[place - i]));
        }
        if let Some(index) = place.checked_sub(first) {
            column = add_long(column, sum[index].map(i128::from));
            sum[index] = column.map(|coordinate| coordinate as i64 & LIMB_MASK);
        }
        column = column.map(|coordinate| coordinate >> LIMB_BITS);
    }
}

/// Divides the higher limbs by σ^56, as the lowest has been, and adds them to it.
fn refill(r: &mut [Limb]) {
    let mut carry = r[0].map(i128::from);
    for i in 1..r.len() {
        let sum = add_long(carry, long_product(r[i], LIMB_QUOTIENT));
        r[i - 1] = sum.map(|coordinate| coordinate as i64 & LIMB_MASK);
        carry = sum.map(|coordinate| coordinate >> LIMB_BITS);
    }
    r[r.len() - 1] = carry.map(|coordinate| coordinate as i64);
}

/// The digit for u = (`residue` mod 32) − 16, which is odd, and its value.
fn digit(residue: i64) -> (Digit, Limb) {
    let positive = mask_of_top_bit(residue.cast_unsigned() << 59) as i32;
    let alpha = ALPHAS.map(|[below_zero, above_zero]| {
        let table = below_zero ^ (below_zero ^ above_zero) & positive;
        i64::from(table.wrapping_shl((residue as u32) << 1 & 28) >> 28)
    });
    let index = (residue as i32 >> 1 ^ !positive) as u8 & 7;
    (Digit { index, negative: !positive as u8 & 1 }, alpha)
}

/// The tables for u from −15 to −1, and from 1 to 15. The first value goes at the top.
const fn nibbles(values: [i32; 8]) -> [i32; 2] {
    let (mut packed, mut i) = ([0; 2], 0);
    while i < values.len() {
        packed = [packed[0] << 4 | -values[7 - i] & 15, packed[1] << 4 | values[i] & 15];
        i += 1;
    }
    packed
}

/// (a₀ + a₁σ)(b₀ + b₁σ) = a₀b₀ − 2a₁b₁ + (a₀b₁ + a₁(b₀ + b₁))σ, in wrapping arithmetic.
macro_rules! product {
    ($name:ident, $Integer:ty) => {
        fn $name([a0, a1]: Limb, [b0, b1]: Limb) -> [$Integer; 2] {
            let times = |a: i64, b: i64| <$Integer>::from(a).wrapping_mul(b.into());
            [
                times(a0, b0).wrapping_sub(times(a1, b1 << 1)),
                times(a0, b1).wrapping_add(times(a1, b0.wrapping_add(b1))),
            ]
        }
    };
}

product!(small_product, i64);
product!(long_product, i128);

fn add_long(a: [i128; 2], b: [i128; 2]) -> [i128; 2] {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}
