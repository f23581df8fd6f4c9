//! Writing a scalar in powers of the Frobenius map of a Koblitz curve, in constant time.
//!
//! On y² + xy = x³ + ax² + 1, with a = 0 or 1, the map τ(x, y) = (x², y²) costs only squarings. Let σ
//! be τ if a = 1 and −τ if not. Then σ² = σ − 2 and σ⁴ = τ⁴ on both curves.
//!
//! δ = 1 + τ + … + τ^(m−1) has norm n and maps the subgroup to zero. So k acts as its remainder
//! r = r₀ + r₁σ modulo δ does, whose coordinates are half as long (Solinas). An odd r is then
//! α + σ⁴·r′ for an odd r′ and one of 16 small digits ±α. No digit is zero, so the form is regular
//! (Oliveira, Aranha, López and Rodríguez-Henríquez).

use carryless_kernels::mask_if_equal;
use crypto_bigint::{Int, NonZero, U384, U576, U1024};
use zeroize::Zeroizing;

use super::lambda::Digit;
use super::order::Order;
use super::scalar::to_uint;
use super::words::Words;

/// The bits in the orders that are handled. Below this a half of the digits could pass the order.
const ORDER_BITS: core::ops::RangeInclusive<usize> = 16..=571;
pub(super) const MAX_DIGITS: usize = digit_count(*ORDER_BITS.end());

/// α_u = c₀ + c₁σ, for u = 1, 3, …, 15: the element of least norm that is u modulo σ⁵.
const ALPHAS: [[i64; 2]; 8] = [[1, 0], [-3, 1], [-1, 1], [1, 1], [-3, 2], [-1, 2], [1, 2], [1, -3]];
const SIGMA_MODULO_32: i64 = 6;
const SIGMA_4: [i64; 2] = [2, -3];
/// The digits that come from one word of r. Each uses up 4 bits of it, and the last needs 5.
const DIGITS_PER_WORD: usize = 14;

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

    /// The digits of k, which is below the order, lowest first.
    pub fn digits(&self, k: &Words) -> Zeroizing<[Digit; MAX_DIGITS]> {
        let mut digits = Zeroizing::new([Digit::default(); MAX_DIGITS]);
        let mut r = Zeroizing::new(self.odd_remainder(k));
        for start in (0..self.digit_count).step_by(DIGITS_PER_WORD) {
            let mut low = r.map(|coordinate| low_word(&coordinate));
            let (mut taken, mut power) = ([0i64, 0], [1, 0]);
            for place in start..self.digit_count.min(start + DIGITS_PER_WORD) {
                let residue = low[0].wrapping_add(low[1].wrapping_mul(SIGMA_MODULO_32)) & 31;
                // Taking 16 off leaves σ⁴ times an odd number. At the end r is itself a digit.
                let u =
                    if place + 1 < self.digit_count { residue - 16 } else { (residue ^ 16) - 16 };
                let alpha;
                (digits[place], alpha) = digit(u);
                let rest = [low[0].wrapping_sub(alpha[0]), low[1].wrapping_sub(alpha[1])];
                low = small_product(rest, conjugate(SIGMA_4)).map(|coordinate| coordinate >> 4);
                let term = small_product(alpha, power);
                (taken, power) = (
                    [taken[0].wrapping_add(term[0]), taken[1].wrapping_add(term[1])],
                    small_product(power, SIGMA_4),
                );
            }
            // Dividing by σ^56 is multiplying by its conjugate, over its norm 2^56.
            let rest = [0, 1].map(|i| r[i].wrapping_sub(&wide(taken[i])));
            let scaled = product(rest, conjugate(power).map(wide));
            *r = scaled.map(|c| *c.as_int().shr_vartime(4 * DIGITS_PER_WORD as u32).as_uint());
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

/// The digit for an odd u from −15 to 15, and its value.
fn digit(u: i64) -> (Digit, [i64; 2]) {
    let negative = mask_if_equal((u >> 63 & 1).cast_unsigned(), 1).cast_signed();
    let index = (u ^ negative) >> 1;
    let mut alpha = [0, 0];
    for (position, candidate) in (0..).zip(ALPHAS) {
        let mask = mask_if_equal(position, index.cast_unsigned()).cast_signed();
        alpha = [alpha[0] | (candidate[0] & mask), alpha[1] | (candidate[1] & mask)];
    }
    let signed = alpha.map(|coordinate| (coordinate ^ negative).wrapping_sub(negative));
    (Digit { index: index as u8, negative: negative as u8 & 1 }, signed)
}

fn conjugate([c0, c1]: [i64; 2]) -> [i64; 2] {
    [c0 + c1, -c1]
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

fn wide(value: i64) -> U384 {
    *Int::<{ U384::LIMBS }>::from_i64(value).as_uint()
}

fn low_word(value: &U384) -> i64 {
    u64::from(value.resize::<{ crypto_bigint::U64::LIMBS }>()).cast_signed()
}
