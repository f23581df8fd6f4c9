//! Modular products.

use bytemuck::{cast_slice, cast_slice_mut};

use super::coefficient::Coefficient;
use super::kernel::{Kernel, take};
use super::lanes::{Add, AddMultiple};
use super::toeplitz::{Layout, Multiplier, Part};
use super::{Modulus, Shape};
use crate::Reduction;

/// The words of scratch that [`square_mul`] takes.
#[inline(always)]
pub(super) fn scratch<K: Kernel>(kernel: K, shape: &Shape) -> usize {
    let halves = if shape.reduction() == Reduction::Binomial { 0 } else { 2 * shape.words() };
    Layout::new(kernel.tile(), shape.degree() as usize).words::<K>() + halves
}

/// Roughly, the cycles in a product.
#[allow(clippy::integer_division_remainder_used, reason = "sizes are public")]
pub(super) fn cycles<K: Kernel>(kernel: K, shape: &Shape) -> u32 {
    let [product, reduction] = kernel.cycles();
    let products = Layout::new(kernel.tile(), shape.degree() as usize).products();
    let matrix = 80 + (products * product + shape.degree() * reduction) / 16;
    match shape.reduction() {
        Reduction::Binomial => matrix,
        Reduction::Folding => 2 * matrix,
        Reduction::Barrett => 4 * matrix,
    }
}

/// See [`Modulus::square_mul`].
pub(super) fn square_mul<K: Kernel>(
    kernel: K,
    modulus: &Modulus,
    values: &mut [u64],
    squarings: u32,
    factors: &[u64],
    scratch: &mut [u64],
) {
    let (shape, words) = (modulus.shape, modulus.shape.words());
    let is_one_tile = shape.reduction() == Reduction::Binomial
        && shape.degree() as usize <= kernel.tile().largest;
    let (mut rest, mut start) = (values, 0);
    while let Some((value, later)) = rest.split_at_mut_checked(words) {
        let factor = if factors.len() > words { &factors[start..][..words] } else { factors };
        for step in 0..u64::from(squarings) + u64::from(!factor.is_empty()) {
            let factor = (step == squarings.into()).then_some(factor);
            if is_one_tile {
                kernel.mul_by_one_tile(shape, value, factor, scratch);
            } else {
                product(kernel, modulus, value, factor, scratch);
            }
        }
        (rest, start) = (later, start + words);
    }
}

/// Multiplies `value` by `factor`, or by itself.
#[inline(never)]
fn product<K: Kernel>(
    kernel: K,
    modulus: &Modulus,
    value: &mut [u64],
    factor: Option<&[u64]>,
    mut scratch: &mut [u64],
) {
    let (shape, m) = (modulus.shape, modulus.shape.degree() as usize);
    let mut multiplier = Multiplier::new(kernel, m, &mut scratch);
    if shape.reduction() == Reduction::Binomial {
        return multiplier.mul_wrapped(shape.omega(), value, factor);
    }
    let (high, other): (&mut [u64], &mut [u64]) =
        (take(&mut scratch, value.len()), take(&mut scratch, value.len()));
    // Packing leaves the slots past x^m as they were.
    (high[value.len() - 1], other[value.len() - 1]) = (0, 0);
    multiplier.load(Part::High, value, factor.unwrap_or(value));
    Coefficient::pack(high, multiplier.multiply());
    multiplier.load(Part::Low, value, factor.unwrap_or(value));
    Coefficient::pack(value, multiplier.multiply());

    if shape.reduction() == Reduction::Folding {
        let product = multiplier.double_length();
        Coefficient::unpack(&mut product[..m], value);
        Coefficient::unpack(&mut product[m..], high);
        fold(kernel, shape, product);
        return Coefficient::pack(value, &product[..m]);
    }
    // The quotient is high + ⌊high·μ / x^m⌋, and the remainder is low + quotient·tail mod x^m.
    multiplier.load(Part::High, high, modulus.reciprocal);
    Coefficient::pack(other, multiplier.multiply());
    kernel.update::<Add>(cast_slice_mut(other), cast_slice(high));
    multiplier.load(Part::Low, other, modulus.tail);
    Coefficient::pack(other, multiplier.multiply());
    kernel.update::<Add>(cast_slice_mut(value), cast_slice(other));
}

/// Replaces x^m by the tail, from the top, in the longest runs that do not land on themselves.
fn fold<K: Kernel>(kernel: K, shape: &Shape, product: &mut [K::Coefficient]) {
    let m = shape.degree() as usize;
    let longest_run = m - shape.terms().next_back().map_or(0, |term| term.0);
    let mut end = 2 * m - 1;
    while end > m {
        let start = (end - longest_run).max(m);
        let (below, run) = product[..end].split_at_mut(start);
        for (k, coefficient) in shape.terms() {
            let target = &mut below[start - m + k..][..run.len()];
            kernel.update_with::<AddMultiple>(target, run, [Coefficient::truncate(coefficient); 2]);
        }
        end = start;
    }
}
