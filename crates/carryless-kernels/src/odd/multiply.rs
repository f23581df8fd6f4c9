//! Modular products, and sums of them.
//!
//! Modulo a binomial, a product is one matrix product. For any other modulus, the low and the high
//! half of the product are found separately, and the high half is then reduced by folding or by
//! Barrett's method (1986).

use bytemuck::{cast_slice, cast_slice_mut};

use super::coefficient::Coefficient;
use super::coefficientwise::{Add, AddMultiple};
use super::kernel::Kernel;
use super::toeplitz::{Layout, Part, ToeplitzProduct};
use super::{Modulus, Shape};
use crate::Reduction;

/// The words of scratch that [`square_mul`] takes.
#[inline(always)]
pub(super) fn scratch<K: Kernel>(kernel: K, shape: &Shape) -> usize {
    let halves = if shape.reduction() == Reduction::Binomial { 0 } else { 2 * shape.words() };
    Layout::new(kernel.tile(), shape.degree() as usize).words::<K>() + halves
}

/// Roughly, the cycles in a product. Folding takes two matrix products, and Barrett's method four.
#[allow(clippy::integer_division_remainder_used, reason = "sizes are public")]
pub(super) fn cycles<K: Kernel>(kernel: K, shape: &Shape) -> u32 {
    let [product, reduction] = kernel.tile().cycles;
    let products = Layout::new(kernel.tile(), shape.degree() as usize).products();
    let matrix = 80 + (products * product + shape.degree() * reduction) / 16;
    match shape.reduction() {
        Reduction::Binomial => matrix,
        Reduction::Folding => 2 * matrix,
        Reduction::Barrett | Reduction::Montgomery => 4 * matrix,
    }
}

/// Whether [`Kernel::mul_one_tile`] may be tried.
#[inline(always)]
fn is_one_tile<K: Kernel>(kernel: K, shape: &Shape) -> bool {
    shape.reduction() == Reduction::Binomial && shape.degree() as usize <= kernel.tile().largest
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
    let is_one_tile = is_one_tile(kernel, modulus.shape);
    for_each_product(modulus.shape.words(), values, squarings, factors, |value, factor| {
        if !(is_one_tile && kernel.mul_one_tile(value, factor, scratch)) {
            product(kernel, modulus, value, factor, scratch);
        }
    });
}

/// Takes the steps of [`Modulus::square_mul`] on elements of `words` words. `mul` multiplies a value by a factor, or by itself.
#[inline(always)]
pub(super) fn for_each_product(
    words: usize,
    values: &mut [u64],
    squarings: u32,
    factors: &[u64],
    mut mul: impl FnMut(&mut [u64], Option<&[u64]>),
) {
    let (mut rest, mut start) = (values, 0);
    while let Some((value, later)) = rest.split_at_mut_checked(words) {
        let factor = if factors.len() > words { &factors[start..][..words] } else { factors };
        for step in 0..u64::from(squarings) + u64::from(!factor.is_empty()) {
            mul(value, (step == squarings.into()).then_some(factor));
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
    let mut toeplitz = ToeplitzProduct::new(kernel, m, &mut scratch);
    if shape.reduction() == Reduction::Binomial {
        let wrapped =
            toeplitz.sum_of_products(Part::Wrapped(shape.omega()), value, factor.unwrap_or(value));
        return Coefficient::pack(value, wrapped);
    }
    let (high, spare) = scratch[..2 * value.len()].split_at_mut(value.len());
    // Packing leaves the slots past x^m as they were.
    (high[value.len() - 1], spare[value.len() - 1]) = (0, 0);
    Coefficient::pack(high, toeplitz.sum_of_products(Part::High, value, factor.unwrap_or(value)));
    Coefficient::pack(value, toeplitz.sum_of_products(Part::Low, value, factor.unwrap_or(value)));
    reduce(modulus, toeplitz, [value, high, spare]);
}

/// See [`Modulus::dot`].
pub(super) fn dot<K: Kernel>(
    kernel: K,
    modulus: &Modulus,
    out: &mut [u64],
    [a, b]: [&[u64]; 2],
    scratch: &mut [u64],
) {
    let (shape, words) = (modulus.shape, out.len());
    let add =
        |sum: &mut [u64], term: &[u64]| kernel.update::<Add>(cast_slice_mut(sum), cast_slice(term));
    let (term, mut scratch) = scratch.split_at_mut(words);
    out.fill(0);
    term.fill(0);
    // Where a kernel has its own product for one tile, that saves more than putting off the
    // reduction would, so every term goes that way.
    let mut done = 0;
    while done < a.len() && is_one_tile(kernel, shape) {
        term.copy_from_slice(&a[done..][..words]);
        if !kernel.mul_one_tile(term, Some(&b[done..][..words]), scratch) {
            break;
        }
        add(out, term);
        done += words;
    }
    let mut toeplitz = ToeplitzProduct::new(kernel, shape.degree() as usize, &mut scratch);
    // The words of as many terms as can be summed with no overflow.
    let run = words.saturating_mul(shape.terms_per_sum.try_into().unwrap_or(usize::MAX));
    let mut add_part = |part, sum: &mut [u64]| {
        for (a, b) in a[done..].chunks(run).zip(b[done..].chunks(run)) {
            Coefficient::pack(term, toeplitz.sum_of_products(part, a, b));
            add(sum, term);
        }
    };
    if shape.reduction() == Reduction::Binomial {
        return add_part(Part::Wrapped(shape.omega()), out);
    }
    let high = &mut scratch[..words];
    high.fill(0);
    add_part(Part::High, high);
    add_part(Part::Low, out);
    reduce(modulus, toeplitz, [out, high, term]);
}

/// With `parts` = [low, high, spare], replaces low by low + high·x^m modulo f, which is not a
/// binomial. Each part is one element, and the last two are overwritten.
fn reduce<K: Kernel>(modulus: &Modulus, mut toeplitz: ToeplitzProduct<K>, parts: [&mut [u64]; 3]) {
    let ([low, high, spare], kernel, m) = (parts, toeplitz.kernel, modulus.shape.degree() as usize);
    if modulus.shape.reduction() == Reduction::Folding {
        let product = toeplitz.double_length();
        Coefficient::unpack(&mut product[..m], low);
        Coefficient::unpack(&mut product[m..], high);
        fold(kernel, modulus.shape, product);
        return Coefficient::pack(low, &product[..m]);
    }
    // Barrett's method. With μ the reciprocal, the quotient is q = high + ⌊high·μ / x^m⌋. As f =
    // x^m − tail, the remainder is low + q·tail modulo x^m.
    Coefficient::pack(spare, toeplitz.sum_of_products(Part::High, high, modulus.reciprocal));
    kernel.update::<Add>(cast_slice_mut(high), cast_slice(spare));
    Coefficient::pack(spare, toeplitz.sum_of_products(Part::Low, high, modulus.tail));
    kernel.update::<Add>(cast_slice_mut(low), cast_slice(spare));
}

/// Reduces a `product` of 2m − 1 coefficients in place, by replacing x^m with the tail. It goes
/// from the top, in the longest runs whose multiples of the tail all end below the run itself.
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
