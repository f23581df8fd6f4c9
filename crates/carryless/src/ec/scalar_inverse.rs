//! Inversion modulo an odd n in constant time, by the division steps of Bernstein and Yang.
//!
//! crypto-bigint has this too, but takes three times as long, which was 40% of a signature.
//!
//! Start from (δ, f, g) = (½, n, k). One step gives (1 − δ, g, (g − f)/2) if δ > 0 and g is odd, and
//! otherwise (1 + δ, f, (g + (g mod 2)·f)/2). The steps end at g = 0 and f = ±1. The same steps on
//! (d, e) = (0, 1), modulo n, keep f ≡ d·k, so that 1/k = ±d.

use carryless_kernels::words::word_at;
use zeroize::Zeroizing;

use super::WORDS;
use super::words::{Words, ZERO};

cfg_select! {
    target_pointer_width = "64" => {
        type Limb = i64;
        type Double = i128;
    }
    _ => {
        type Limb = i32;
        type Double = i64;
    }
}

/// The bits in a limb, and the steps that one matrix stands for.
const BITS: usize = Limb::BITS as usize - 2;
const LOW_BITS: Limb = (1 << BITS) - 1;

/// A signed integer: all limbs but the top one in use are from 0 to 2^BITS − 1.
type Limbs = [Limb; 64 * WORDS / BITS + 1];

/// 1/k mod n, for 0 < k < n, where n is prime and has `bits` bits.
pub(super) fn invert(k: &Words, n: &Words, bits: usize) -> Words {
    let count = bits / BITS + 1;
    let to_limbs = |words: &Words| -> Limbs {
        core::array::from_fn(|i| word_at(words, BITS * i) as Limb & LOW_BITS)
    };
    let modulus = to_limbs(n);
    let modulus = &modulus[..count];
    // Newton's iteration doubles the 3 bits in which an odd number is its own inverse.
    let n_inverse = (0..5).fold(modulus[0], |x, _| {
        x.wrapping_mul(x.wrapping_mul(modulus[0]).wrapping_neg().wrapping_add(2))
    });

    let mut state = Zeroizing::new([to_limbs(n), to_limbs(k), [0; _], [0; _]]);
    let [f, g, d, e] = state.each_mut().map(|limbs| &mut limbs[..count]);
    e[0] = 1;
    // Wuille's bound on the steps, when δ starts at ½.
    let steps = (45_907 * bits as u32 + 30_179) / 19_929;
    let mut zeta = -1;
    for _ in 0..steps.div_ceil(BITS as u32) {
        let matrix = divsteps(&mut zeta, f[0], g[0]);
        transform(f, g, matrix, modulus, [0, 0]);

        // Adding n to whichever is negative, and taking off up to 2^BITS of it to make the division
        // exact, keeps d and e between −2n and n.
        let multiples = matrix.map(|[of_d, of_e]| {
            let lift = (of_d & sign(d[count - 1])).wrapping_add(of_e & sign(e[count - 1]));
            let low = of_d.wrapping_mul(d[0]).wrapping_add(of_e.wrapping_mul(e[0]));
            lift.wrapping_sub(low.wrapping_mul(n_inverse).wrapping_add(lift) & LOW_BITS)
        });
        transform(d, e, matrix, modulus, multiples);
    }
    lift_and_negate(d, modulus, sign(f[count - 1]));
    lift_and_negate(d, modulus, 0);

    let mut inverse = ZERO;
    for (i, &limb) in d.iter().enumerate() {
        let (limb, shift) = (limb as u64, BITS * i % 64);
        let parts = [limb << shift, limb >> 1 >> (63 - shift)];
        inverse[BITS * i / 64..].iter_mut().zip(parts).for_each(|(word, part)| *word |= part);
    }
    inverse
}

/// All ones for a negative number, and otherwise zero.
#[inline(always)]
#[allow(clippy::useless_conversion, reason = "a limb has 32 bits on some targets")]
fn sign(value: Limb) -> Limb {
    carryless_kernels::mask_of_top_bit(i64::from(value).cast_unsigned()) as Limb
}

/// Takes [`BITS`] steps on the low limbs, where ζ = −δ − ½. Returns their matrix, times 2^BITS.
fn divsteps(zeta: &mut Limb, f: Limb, g: Limb) -> [[Limb; 2]; 2] {
    // Each row carries its value and then its two entries of the matrix.
    let (mut f, mut g) = ([f, 1, 0], [g, 0, 1]);
    for _ in 0..BITS {
        let (positive, odd) = (sign(*zeta), sign(g[0] << (Limb::BITS - 1)));
        let swap = positive & odd;
        for (f, g) in f.iter_mut().zip(&mut g) {
            *g = g.wrapping_add((*f ^ positive).wrapping_sub(positive) & odd);
            *f = f.wrapping_add(*g & swap);
        }
        *zeta = (*zeta ^ swap).wrapping_sub(1);
        (g[0], f[1], f[2]) = (g[0] >> 1, f[1] << 1, f[2] << 1);
    }
    [[f[1], f[2]], [g[1], g[2]]]
}

/// (a, b) = (matrix·(a, b) + multiples·n)/2^BITS, which is exact.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn transform(
    a: &mut [Limb],
    b: &mut [Limb],
    matrix: [[Limb; 2]; 2],
    n: &[Limb],
    multiples: [Limb; 2],
) {
    let product = |x: Limb, y: Limb| Double::from(x).wrapping_mul(y.into());
    let mut carries = [0 as Double; 2];
    for i in 0..n.len() {
        let sums = [0, 1].map(|row| {
            let terms = product(matrix[row][0], a[i]).wrapping_add(product(matrix[row][1], b[i]));
            carries[row].wrapping_add(terms).wrapping_add(product(multiples[row], n[i]))
        });
        if i > 0 {
            [a[i - 1], b[i - 1]] = sums.map(|sum| sum as Limb & LOW_BITS);
        }
        carries = sums.map(|sum| sum >> BITS);
    }
    [a[n.len() - 1], b[n.len() - 1]] = carries.map(|carry| carry as Limb);
}

/// Adds n to a negative `value`, and then negates it where `negate` is all ones.
fn lift_and_negate(value: &mut [Limb], n: &[Limb], negate: Limb) {
    let (negative, top, mut carry) = (sign(value[n.len() - 1]), n.len() - 1, 0);
    for (i, (limb, n)) in value.iter_mut().zip(n).enumerate() {
        let sum =
            (limb.wrapping_add(n & negative) ^ negate).wrapping_sub(negate).wrapping_add(carry);
        (*limb, carry) = (if i < top { sum & LOW_BITS } else { sum }, sum >> BITS);
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::{Words, ZERO, invert};

    fn words(value: &BigUint) -> Words {
        let mut words = ZERO;
        words.iter_mut().zip(value.iter_u64_digits()).for_each(|(word, digit)| *word = digit);
        words
    }

    /// The method needs only that k be prime to n, so any odd n of each length will do.
    #[test]
    fn agrees_with_big_integers_at_every_length() {
        for bits in 3..=64 * super::WORDS {
            let limit = BigUint::from(1u8) << bits;
            let scrambled = |base: u8| BigUint::from(base).pow(bits as u32) % &limit;
            for n in [&limit - 1u8, (&limit >> 1) + 1u8, scrambled(3) | (&limit >> 1)] {
                for k in [
                    1u8.into(),
                    2u8.into(),
                    &n - 1u8,
                    &n >> 1,
                    &limit >> 2,
                    scrambled(5) % &n,
                    scrambled(7) % &n,
                ] {
                    if let Some(expected) = k.modinv(&n) {
                        assert_eq!(
                            invert(&words(&k), &words(&n), bits),
                            words(&expected),
                            "1/{k} mod {n}"
                        );
                    }
                }
            }
        }
    }
}
