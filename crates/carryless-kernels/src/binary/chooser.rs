//! The operations on a binary modulus. Each picks the kernel that suits the modulus and the back
//! end.

use super::divsteps;
use super::kernel::{Kernel, Step};
use super::modulus::{Modulus, Shape};
use crate::backend::{Backend, dispatch, dispatch_widest};
use crate::{Costs, Reduction};

/// No operation needs more scratch than this many times the words of an element. The largest fields ask for more, and
/// are faster with it.
pub const SCRATCH_ELEMENTS: usize = if cfg!(simd) { 17 } else { 12 };

/// Evaluates `$body` with `$kernel` bound to the [`Kernel`] that suits a shape on a back end.
macro_rules! with_kernel {
    ($shape:expr, $backend:expr, |$kernel:ident| $body:expr) => {
        $crate::backend::dispatch_widest!(
            $shape.suited($backend),
            |$kernel| match &$shape.small {
                Some(small) => {
                    let $kernel = super::vector::InRegisters($kernel, small);
                    $body
                }
                None => $body,
            },
            |$kernel| if $kernel.is_small_cpu() {
                let $kernel = super::limbs32::Limbs32($kernel);
                $body
            } else {
                $body
            }
        )
    };
}
pub(super) use with_kernel;

/// Elements in memory of fewer words than this would leave too much of four lanes empty.
const LEAST_WORDS_IN_FOUR_LANES: usize = 21;
/// Below this, the larger scratch of four lanes takes longer to clear than they save in one product.
const LEAST_WORDS_FOR_ONE_PRODUCT: usize = 40;

impl Shape {
    /// The same back end, or its two lanes where four would be slower. A tail that ends less than one of their limbs below the
    /// top could not be folded.
    #[inline(always)]
    pub(super) fn suited(&self, backend: Backend) -> Backend {
        let is_short = (10..LEAST_WORDS_IN_FOUR_LANES).contains(&self.words);
        let is_cramped = self.words > 9 && self.terms().is_some() && self.words - self.span < 8;
        if is_short || is_cramped { backend.up_to_two_lanes() } else { backend }
    }

    /// The back end for a call of [`Modulus::square_mul`] that has scratch made for it alone.
    #[inline(always)]
    pub fn backend_for_one(&self, backend: Backend, squarings: u32, has_factor: bool) -> Backend {
        let is_long = squarings > 16 || (has_factor && self.words >= LEAST_WORDS_FOR_ONE_PRODUCT);
        if is_long { backend } else { backend.up_to_two_lanes() }
    }

    /// Sets `square` to that of `value` if an element fits in vector registers, and returns whether it does. Both may be
    /// followed by spare words of zero.
    #[inline(always)]
    #[cfg_attr(not(simd), allow(unused_variables))]
    pub fn square_in_registers(&self, backend: Backend, square: &mut [u64], value: &[u64]) -> bool {
        dispatch!(
            backend,
            |cpu| self.small.as_ref().map(|small| small.square(cpu, square, value)).is_some(),
            |_| false
        )
    }

    /// The words of scratch that [`Modulus::square_mul`] needs.
    #[inline]
    pub fn product_scratch(&self, backend: Backend) -> usize {
        with_kernel!(self, backend, |kernel| kernel.product_scratch(self))
    }

    /// The words of scratch that [`Modulus::dot`] needs.
    pub fn dot_scratch(&self, backend: Backend) -> usize {
        with_kernel!(self, backend, |kernel| kernel.dot_scratch(self))
    }

    /// Does the work of [`Modulus::square_mul`] if an element fits in vector registers, and returns
    /// whether it did. It needs no scratch, and is inlined so that a short product pays for only
    /// one call.
    ///
    /// Unless there are `many`, `values` is one element, and it and its factor may be followed by
    /// spare words of zero.
    #[inline(always)]
    #[cfg_attr(not(simd), allow(unused_variables, unreachable_code))]
    pub fn square_mul_in_registers(
        &self,
        backend: Backend,
        values: &mut [u64],
        squarings: u32,
        factors: &[u64],
        many: bool,
    ) -> bool {
        dispatch_widest!(
            backend,
            |cpu| match self.small.as_ref().map(|small| super::vector::InRegisters(cpu, small)) {
                None => return false,
                Some(kernel) if many => kernel.many(values, squarings, factors),
                Some(kernel) => kernel.one(values, squarings, factors),
            },
            |_| return false
        );
        true
    }
}

/// The same back end, or its two lanes if fixed storage has lent less than four need.
#[inline(always)]
fn fitting(backend: Backend, scratch: &[u64], wanted: impl FnOnce() -> usize) -> Backend {
    let narrower = backend.up_to_two_lanes();
    if narrower != backend && scratch.len() < wanted() { narrower } else { backend }
}

/// Elements, whether given or returned, are canonical: n words, of degree below m.
impl Modulus<'_> {
    /// The words of scratch that [`Modulus::invert`] and [`Modulus::gcd_vartime`] need.
    #[inline]
    pub fn gcd_scratch(&self) -> usize {
        divsteps::scratch_words(self.shape.words)
    }

    /// The way that products are reduced.
    pub fn reduction(&self, backend: Backend) -> Reduction {
        with_kernel!(self.shape, backend, |kernel| kernel.reduction(self.shape))
    }

    /// Rough times of the operations, for choosing between algorithms.
    pub fn costs(&self, backend: Backend) -> Costs {
        let n = self.shape.words as u32;
        // Karatsuba's method takes 3^k word products for n = 2^k. Between those sizes, interpolate.
        let level = n.ilog2();
        let word_products = (3u32.pow(level) * (2 * n - (1 << level))) >> level;
        // The cycles for an unreduced product, for one pass over an element, and for reading an
        // entry.
        let (product, pass, select) = match backend.portable() {
            Some(_) => (30 * word_products, 20 * n, n),
            None => (2 * word_products, n, n / 3),
        };
        let reduction = match self.reduction(backend) {
            Reduction::Binomial | Reduction::Folding => 10 + pass,
            Reduction::Barrett | Reduction::Montgomery => 10 + 2 * product,
        };
        Costs {
            giant_step: 0,
            mul: 15 + product + reduction,
            square: pass / 2 + reduction,
            select: select + 1,
            lanes: with_kernel!(self.shape, backend, |kernel| kernel.lanes()),
        }
    }

    /// Replaces each element a of `values` by a^(2^`squarings`), times its factor if there is one.
    ///
    /// `factors` is empty, or holds one element for all of `values`, or one for each.
    pub fn square_mul(
        &self,
        backend: Backend,
        values: &mut [u64],
        squarings: u32,
        factors: &[u64],
        scratch: &mut [u64],
    ) {
        debug_assert!(values.len().is_multiple_of(self.shape.words));
        debug_assert!([0, self.shape.words, values.len()].contains(&factors.len()));
        self.chain(backend, values, Step::Squarings(squarings), factors, scratch);
    }

    /// Sets `out` to the sum of the products of the elements of `a` and `b`, which are equally many.
    ///
    /// The sum is reduced once, except where elements fit in vector registers. There each product is
    /// reduced, in runs that take half of `scratch`, so more than [`Shape::dot_scratch`] is faster.
    pub fn dot(
        &self,
        backend: Backend,
        out: &mut [u64],
        a: &[u64],
        b: &[u64],
        scratch: &mut [u64],
    ) {
        debug_assert!(a.len() == b.len() && a.len().is_multiple_of(out.len()));
        let backend = fitting(backend, scratch, || self.shape.dot_scratch(backend));
        with_kernel!(self.shape, backend, |kernel| kernel.dot(self, out, [a, b], scratch));
    }

    /// Whether [`Step::Roots`] may be taken. If so, a root costs less than half of what a squaring
    /// does.
    pub fn has_roots(&self, backend: Backend) -> bool {
        with_kernel!(self.shape, backend, |kernel| kernel.has_roots(self.shape))
    }

    /// For each of `factors` in turn, takes the `step` and then multiplies by that factor. This is
    /// the inner loop of a power, kept in one call so that the values can stay in registers.
    ///
    /// `values` holds [`Costs::lanes`] elements, and so does each factor. Only the vector back ends
    /// take more than one factor for each.
    pub fn chain(
        &self,
        backend: Backend,
        values: &mut [u64],
        step: Step,
        factors: &[u64],
        scratch: &mut [u64],
    ) {
        let backend = fitting(backend, scratch, || self.shape.product_scratch(backend));
        with_kernel!(self.shape, backend, |kernel| kernel
            .square_mul(self, values, step, factors, scratch));
    }

    /// Replaces `value` by its inverse, or by an arbitrary element if it has none.
    ///
    /// Returns the degree of gcd(`value`, f), which is zero just when there is an inverse. It is as
    /// secret as `value`.
    pub fn invert(&self, backend: Backend, value: &mut [u64], scratch: &mut [u64]) -> u32 {
        dispatch!(backend, |cpu| divsteps::invert(cpu, self, value, scratch))
    }

    /// The degree of gcd(`value`, f), and the gcd itself if that is below 128. Leaks the degree.
    pub fn gcd_vartime(
        &self,
        backend: Backend,
        value: &[u64],
        scratch: &mut [u64],
    ) -> (u32, Option<u128>) {
        dispatch!(backend, |cpu| divsteps::gcd_vartime(cpu, self, value, scratch))
    }
}
