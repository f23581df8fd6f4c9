//! Chooses the method for a power.

use super::window::Power;
use super::{batched, fixed_window, sliding_window};
use crate::arithmetic::Exponentiation;
use crate::exponent::{Expansion, ExponentRef};
use crate::limb_form::LimbForm;
use crate::storage::Memory;

/// Names for the values of an `is_public` flag, which says whether the exponent may leak.
pub(super) const PUBLIC: bool = true;
pub(super) const SECRET: bool = false;

/// From about this many cycles in a power, the cost of setting it up no longer shows.
const LONG_POWER_CYCLES: u64 = 50_000;

/// A product in limbs saves about a quarter, and going in and out costs three.
const LEAST_BITS_IN_LIMBS: usize = 16;

/// `out` = the product of the powers, in constant time, by the fastest method that suits them.
pub(super) fn product<A: Exponentiation, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    if !in_limb_form(ring, out, powers, |limbs, out, powers| secret_product(limbs, out, powers)) {
        secret_product(ring, out, powers);
    }
}

fn secret_product<A: Exponentiation, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    // The batched methods take one power of one element, and may still decline it.
    if K > 1 || out.len() > ring.words() || !batched::power(ring, out, powers[0]) {
        fixed_window::product::<A, K, SECRET>(ring, out, powers);
    }
}

/// `out` = the product of the powers. Leaks the exponents.
pub(super) fn product_vartime<A: Exponentiation, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    // Segments share their squarings, so their windows must start at the same bits and cannot
    // slide.
    if powers.iter().all(|power| power.exponent.size.segments == 1) {
        if !in_limb_form(ring, out, powers, |limbs, out, powers| {
            sliding_window::product_vartime(limbs, out, powers)
        }) {
            sliding_window::product_vartime(ring, out, powers);
        }
    } else {
        fixed_window::product::<A, K, PUBLIC>(ring, out, powers);
    }
}

/// Runs `method` in the ring's limb form and returns true, if it has one and the exponents are long
/// enough to repay the conversions.
#[inline(always)]
fn in_limb_form<A: Exponentiation, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
    method: fn(&LimbForm, &mut [u64], [Power; K]),
) -> bool {
    let is_long = || powers.iter().any(|power| power.exponent.size.bits >= LEAST_BITS_IN_LIMBS);
    let Some(limbs) = ring.limb_form().filter(|_| is_long()) else { return false };
    let size = ring.words();
    for (index, out) in out.chunks_exact_mut(size).enumerate() {
        limbs.with_elements(powers.map(|power| &power.base[index * size..][..size]), |bases| {
            let powers = core::array::from_fn(|i| Power { base: bases[i], ..powers[i] });
            limbs.convert_result(out, |out| method(&limbs, out, powers));
        });
    }
    true
}

/// `out` = `base` to the magnitude of `exponent`, in constant time. The sign is ignored.
pub fn pow(ring: &impl Exponentiation, out: &mut [u64], base: &[u64], exponent: ExponentRef) {
    ring.with_expansion(exponent, |exponent| product(ring, out, [Power { base, exponent }]));
}

/// As [`pow`], but faster. Leaks the exponent.
pub fn pow_vartime(
    ring: &impl Exponentiation,
    out: &mut [u64],
    base: &[u64],
    exponent: ExponentRef,
) {
    ring.with_expansion(exponent.trimmed_vartime(), |exponent| {
        product_vartime(ring, out, [Power { base, exponent }])
    });
}

/// Raises each of `values` to the same `exponent`, in constant time. The elements go two at a time,
/// which fills two lanes and halves the cost of setting up. But a long power in a ring with one lane
/// gains more from a batched method, which takes one element.
pub(crate) fn pow_each<A: Exponentiation>(ring: &A, values: &mut [u64], exponent: Expansion) {
    let (costs, bits) = (ring.costs(), exponent.size.bits * exponent.size.segments);
    let is_long = bits as u64 * u64::from(costs.mul) >= LONG_POWER_CYCLES;
    let together = if is_long && costs.lanes == 1 { 1 } else { 2 };
    A::Storage::with_buffer::<2, _>(together * ring.words(), |bases| {
        for out in values.chunks_mut(bases.len()) {
            let base = &mut bases[..out.len()];
            base.copy_from_slice(out);
            product(ring, out, [Power { base, exponent }]);
        }
    });
}
