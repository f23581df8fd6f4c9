//! What a kind of field supplies to the algorithms on polynomials, which are written once.
//!
//! A *run* is a slice of words that holds elements one after another, each as
//! [`Element::as_words`](crate::Element::as_words) gives it. A polynomial is the run of its coefficients, from the
//! constant term up. Over GF(2) alone a run is packed, 64 elements to a word, and its spare bits are zero.
//!
//! Lengths are public. All of this is constant time in the elements, and calls
//! [`checkpoint`](crate::checkpoint) at least every few hundredths of a second.

use alloc::boxed::Box;
use core::ops::Range;
use core::panic::RefUnwindSafe;

use crate::polynomial::words::Words;

/// The arithmetic on runs over one field. Two runs that are combined element by element are equally long.
pub trait Method: Send + Sync + RefUnwindSafe {
    fn add(&self, values: &mut [u64], addends: &[u64]);
    fn sub(&self, values: &mut [u64], subtrahends: &[u64]);
    /// Multiplies each of `values` by its own factor.
    fn mul_each(&self, values: &mut [u64], factors: &[u64]);
    /// Multiplies each of `values` by one factor.
    fn scale(&self, values: &mut [u64], factor: &[u64]);
    /// Adds to each of `values` the one in `addends` times one factor.
    fn add_scaled(&self, values: &mut [u64], addends: &[u64], factor: &[u64]);

    /// The `wanted` coefficients of a·b, by the best way that takes no transform. Neither operand is empty, and
    /// `wanted` is a part of the product that is not empty. One operand may be far longer than the other.
    fn direct_product(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words;

    /// The fewest coefficients in each of two operands for which a [`Transform`] beats
    /// [`Method::direct_product`].
    fn transform_from(&self) -> usize;

    /// A transform for products of these sizes.
    fn transform(&self, sizes: &Sizes) -> Box<dyn Transform>;
}

/// The products that a [`Transform`] is to make.
pub struct Sizes {
    /// No product has more coefficients than this.
    pub length: usize,
    /// No coefficient of a result is the sum of more products of elements than this.
    pub terms: usize,
    /// The coefficients that are wanted, which end at `length` or before.
    pub wanted: Range<usize>,
    /// Whether results may be taken modulo a polynomial M of the transform's choice, whose degree is `wanted.end`
    /// or more. `wanted` then starts at 0. That halves the work for a remainder a − q·f, which is its own residue.
    pub may_wrap: bool,
}

/// Products by evaluation and interpolation. The values of a polynomial, in whatever form suits the transform, are
/// its *spectrum*, which can serve many products.
pub trait Transform: Send + Sync + RefUnwindSafe {
    /// The spectrum of a polynomial that has from none to [`Sizes::length`] coefficients.
    fn forward(&self, polynomial: &[u64]) -> Words;

    /// The wanted coefficients of the sum of one or more products, each given as two spectra.
    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words;

    /// The wanted coefficients of a polynomial of up to [`Sizes::length`] coefficients, taken modulo M as the
    /// products are. It is called only if [`Sizes::may_wrap`] is set.
    fn wrap(&self, polynomial: &[u64]) -> Words;

    /// The wanted coefficients of one product, if [`Sizes::may_wrap`] is not set. It can take less memory than its steps.
    fn product(&self, a: &[u64], b: &[u64]) -> Words {
        self.sum_of_products(&[[&self.forward(a), &self.forward(b)]])
    }
}
