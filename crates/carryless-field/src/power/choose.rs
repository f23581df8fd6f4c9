//! Chooses the method for a power.

use carryless_kernels::sliced;

use super::window::{Power, cheapest_width, scan_cycles};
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

/// What a plain power spends on choosing its width and on the memory for its table.
const SETTING_UP_CYCLES: u64 = 400;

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

/// Roughly the time of a constant-time power by `bits` bits.
pub(super) fn cycles(ring: &impl Exponentiation, bits: usize) -> u64 {
    let (size, costs) = (ring.expansion_size(bits), ring.costs());
    let is_batched = batched::suits(ring, size);
    let squarings = match (ring.leaps_for(size.bits), ring.roots_for(size.bits)) {
        (Some(leaps), _) => 2 * u64::from(leaps.squarings),
        (_, Some(roots)) => u64::from(roots / 3),
        _ => size.bits as u64,
    };
    let mul = u64::from(costs.mul) / if is_batched { costs.lanes as u64 } else { 1 };
    // A table takes at least half as many products as it has entries, and each window takes one.
    let with_width = |width: u32| {
        let bits = size.bits as u64;
        let windows = size.segments as u64 * bits.div_ceil(width.into());
        let look_ups = match is_batched {
            true => sliced::cycles(ring.backend(), ring.words(), width, windows),
            false => windows * scan_cycles(costs, width),
        };
        ((1 << (width - 1)) + windows) * (mul + u64::from(costs.giant_step)) + look_ups
    };
    SETTING_UP_CYCLES + squarings * u64::from(costs.square) + with_width(cheapest_width(with_width))
}

/// `out` = the product of the powers. Leaks the exponents.
pub(super) fn product_vartime<A: Exponentiation, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    // Leaps save more than sliding windows do.
    if K == 1 && ring.leaps_for(powers[0].exponent.size.bits).is_some() {
        return secret_product(ring, out, powers);
    }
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

/// As [`pow`], but faster in many fields. Leaks the exponent.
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

/// Raises each of `values` to the same `exponent`, in constant time. The elements go two or four at a time,
/// which fills the lanes and shares the cost of setting up. But a long power in a ring with one lane
/// gains more from a batched method, which takes one element.
pub(crate) fn pow_each<A: Exponentiation>(ring: &A, values: &mut [u64], exponent: Expansion) {
    let (costs, bits) = (ring.costs(), exponent.size.bits * exponent.size.segments);
    let is_long = bits as u64 * u64::from(costs.mul) >= LONG_POWER_CYCLES;
    let together = if is_long && costs.lanes == 1 { 1 } else { costs.lanes.max(2) };
    A::Storage::with_buffer::<2, _>(together * ring.words(), |bases| {
        for out in values.chunks_mut(bases.len()) {
            let base = &mut bases[..out.len()];
            base.copy_from_slice(out);
            product(ring, out, [Power { base, exponent }]);
        }
    });
}
