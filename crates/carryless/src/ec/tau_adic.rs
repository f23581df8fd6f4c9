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
use crypto_bigint::{Int, NonZero, U384, U576, U1024};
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
const ALPHAS: [i32; 2] =
    [nibbles([1, -3, -1, 1, -3, -1, 1, 1]), nibbles([0, 1, 1, 1, 2, 2, 2, -3])];
const SIGMA_MODULO_32: i64 = 6;
/// 2⁴/σ⁴.
const CONJUGATE_4: [i64; 2] = [-1, 3];

/// The digits that come from one limb of r. Each uses up 4 bits of it, and the last needs 5.
const DIGITS_PER_LIMB: usize = 14;
const LIMB_BITS: usize = 4 * DIGITS_PER_LIMB + 1;
/// 2^57/σ^56.
const LIMB_QUOTIENT: [i64; 2] = [-101_381_794, 399_000_966];

/// The remainder has norm under 8.3n, |α| ≤ 4, and each digit divides |r| by 4. So after (bits + 3)/4
/// digits |r| < √7, so r is ±1, ±(σ − 1) or ±(σ + 1): one more digit. The count is made even.
const fn digit_count(order_bits: usize) -> usize {
    ((order_bits + 3).div_ceil(4) + 1).next_multiple_of(2)
}

/// The constants of one curve. Signed integers are held in two's complement.
#[derive(Clone, Copy)]
pub(super) struct Recoder {
    pub digit_count: usize,
    delta: [U384; 2],
    /// The coordinates of 2^576/δ, as magnitudes and whether they are negative.
    reciprocal: [(U576, bool); 2],
}

impl Recoder {
    /// For a Koblitz curve of degree m, whose cofactor is 2 if a = 1 and 4 if not.
    pub const fn new(m: u32, a_is_one: bool, order: &Order) -> Option<Self> {
        if order.bits < *ORDER_BITS.start() || order.bits > *ORDER_BITS.end() {
            return None;
        }
        let (mut d0, mut d1, mut terms) = (U384::ONE, U384::ZERO, 1);
        while terms < m {
            (d0, d1) = (d1.wrapping_add(&d1).wrapping_neg(), d0.wrapping_add(&d1));
            if !a_is_one {
                (d0, d1) = (d0.wrapping_neg(), d1.wrapping_neg());
            }
            (d0, terms) = (d0.wrapping_add(&U384::ONE), terms + 1);
        }
        // 1/δ is its conjugate, d₀ + d₁ − d₁σ, over n.
        let reciprocal =
            [scaled_over(d0.wrapping_add(&d1), order), scaled_over(d1.wrapping_neg(), order)];
        Some(Self { digit_count: digit_count(order.bits), delta: [d0, d1], reciprocal })
    }

    /// The digits of k, which is below the order, highest first.
    pub fn digits(&self, k: &Words) -> Zeroizing<[Digit; MAX_DIGITS]> {
        let mut digits = Zeroizing::new([Digit::default(); MAX_DIGITS]);
        let remainder = Zeroizing::new(self.odd_remainder(k).map(|c| from_uint(&c)));
        // A coordinate has under 2 bits for each digit. Its top limb is signed.
        let mut limbs = Zeroizing::new([[0; 2]; 2 * MAX_DIGITS / LIMB_BITS + 1]);
        let r = &mut limbs[..2 * self.digit_count / LIMB_BITS + 1];
        let top = r.len() - 1;
        for (i, limb) in r.iter_mut().enumerate() {
            let mask = if i < top { (1 << LIMB_BITS) - 1 } else { -1 };
            *limb = remainder.each_ref().map(|c| word_at(c, LIMB_BITS * i).cast_signed() & mask);
        }
        for (round, place) in (0..self.digit_count).rev().enumerate() {
            if round > 0 && round % DIGITS_PER_LIMB == 0 {
                refill(r);
            }
            // Only the lowest limb is divided. What the others owe it is a multiple of σ⁵.
            let [r0, r1] = r[0];
            let residue = r0.wrapping_add(r1.wrapping_mul(SIGMA_MODULO_32)) & 31;
            // Taking 16 off leaves σ⁴ times an odd number. At the end r is itself a digit.
            let alpha;
            (digits[place], alpha) =
                digit(if place > 0 { residue - 16 } else { (residue ^ 16) - 16 });
            let rest = [r0.wrapping_sub(alpha[0]), r1.wrapping_sub(alpha[1])];
            r[0] = small_product(rest, CONJUGATE_4).map(|coordinate| coordinate >> 4);
        }
        digits
    }

    /// k − qδ, where q is k/δ rounded towards zero. δ is odd, so one more of it makes the result odd.
    fn odd_remainder(&self, k: &Words) -> [U384; 2] {
        let mut quotient = self.reciprocal.map(|(magnitude, negative)| {
            let quotient: U384 = to_uint::<{ U576::LIMBS }>(k).widening_mul(&magnitude).1.resize();
            if negative { quotient.wrapping_neg() } else { quotient }
        });
        let is_even = !(k[0].cast_signed() ^ low_word(&quotient[0])) & 1;
        quotient[0] = quotient[0].wrapping_add(&wide(is_even));
        let [m0, m1] = product(quotient, self.delta);
        [to_uint(k).wrapping_sub(&m0), m1.wrapping_neg()]
    }
}

/// |value|·2^576/n, and whether the value is negative.
const fn scaled_over(value: U384, order: &Order) -> (U576, bool) {
    let negative = value.bit_vartime(U384::BITS - 1);
    let magnitude: U1024 = if negative { value.wrapping_neg() } else { value }.resize();
    let n = NonZero::<U576>::new_unwrap(to_uint(&order.words));
    (magnitude.shl_vartime(576).div_rem_vartime(&n).0.resize(), negative)
}

/// Divides the higher limbs by σ^56, as the lowest has been, and adds them to it.
fn refill(r: &mut [[i64; 2]]) {
    let mut carry = r[0].map(i128::from);
    for i in 1..r.len() {
        let term = long_product(r[i].map(i128::from), LIMB_QUOTIENT.map(i128::from));
        let sum = [carry[0].wrapping_add(term[0]), carry[1].wrapping_add(term[1])];
        r[i - 1] = sum.map(|coordinate| coordinate as i64 & ((1 << LIMB_BITS) - 1));
        carry = sum.map(|coordinate| coordinate >> LIMB_BITS);
    }
    r[r.len() - 1] = carry.map(|coordinate| coordinate as i64);
}

/// The digit for an odd u from −15 to 15, and its value.
fn digit(u: i64) -> (Digit, [i64; 2]) {
    let negative = mask_of_top_bit(u.cast_unsigned()).cast_signed();
    let index = ((u ^ negative) >> 1) as u32;
    let alpha = ALPHAS.map(|table| i64::from(table.wrapping_shl(index.wrapping_mul(4)) >> 28));
    let signed = alpha.map(|coordinate| (coordinate ^ negative).wrapping_sub(negative));
    (Digit { index: index as u8, negative: negative as u8 & 1 }, signed)
}

/// The first value goes at the top.
const fn nibbles(values: [i32; 8]) -> i32 {
    let (mut packed, mut i) = (0, 0);
    while i < values.len() {
        (packed, i) = (packed << 4 | values[i] & 15, i + 1);
    }
    packed
}

/// (a₀ + a₁σ)(b₀ + b₁σ) = a₀b₀ − 2a₁b₁ + (a₀b₁ + a₁b₀ + a₁b₁)σ, in wrapping arithmetic.
macro_rules! product {
    ($name:ident, $Integer:ty $(, $borrow:tt)?) => {
        fn $name([a0, a1]: [$Integer; 2], [b0, b1]: [$Integer; 2]) -> [$Integer; 2] {
            let (low, high) = (a0.wrapping_mul($($borrow)? b0), a1.wrapping_mul($($borrow)? b1));
            let all = a0.wrapping_add($($borrow)? a1).wrapping_mul($($borrow)? b0.wrapping_add($($borrow)? b1));
            [low.wrapping_sub($($borrow)? high.wrapping_add($($borrow)? high)), all.wrapping_sub($($borrow)? low)]
        }
    };
}

product!(product, U384, &);
product!(small_product, i64);
product!(long_product, i128);

fn wide(value: i64) -> U384 {
    *Int::<{ U384::LIMBS }>::from_i64(value).as_uint()
}

fn low_word(value: &U384) -> i64 {
    u64::from(value.resize::<{ crypto_bigint::U64::LIMBS }>()).cast_signed()
}
