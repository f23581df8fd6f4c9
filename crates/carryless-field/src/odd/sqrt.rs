//! Square roots, by the method of [`square_root`](crate::square_root).

use carryless_kernels::{mask_if_below, mask_if_equal};

use super::OddField;
use crate::arithmetic::Arithmetic;
use crate::square_root::split_twos;
use crate::storage::Storage;
use crate::{Element, Error};

impl<S: Storage> Element<'_, OddField<S>> {
    /// The square root with the smaller integer form. The other one is its negative.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let field = OddField::new(65437, 64)?;
    /// let a = field.parse("x + 3")?;
    /// assert_eq!((-&a).square().sqrt()?, a);
    /// assert_eq!(field.x().sqrt(), Err(Error::NotASquare));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NotASquare`] if there is none.
    pub fn sqrt(&self) -> Result<Self, Error> {
        if !self.is_square() {
            return Err(Error::NotASquare);
        }
        let field = self.ring();
        let mut root = S::with_buffer::<1, _>(field.word_len(), |half| {
            let twos = split_order(field, half);
            self.either_root(half, twos, &root_of_unity(field, half, twos))
        });
        // Of ±root, the larger is the one whose highest nonzero coefficient is above p/2.
        let half = field.characteristic() >> 1;
        let is_larger = root.coefficients().fold(0, |lower, coefficient| {
            mask_if_below(half, coefficient) | lower & mask_if_equal(coefficient, 0)
        });
        root.replace_if(is_larger, &-&root);
        Ok(root)
    }
}

/// With p^m − 1 = 2^s·(2h + 1), sets `half` to h and returns s.
fn split_order<S: Storage>(field: &OddField<S>, half: &mut [u64]) -> u32 {
    let largest = Element::build(field, |words| {
        (0..field.degree())
            .for_each(|k| field.set_coefficient(words, k, field.characteristic() - 1));
    });
    field.constants.radix.write(field.subfield(), largest.as_words(), half);
    split_twos(half)
}

/// An element of order 2^s, where p^m − 1 = 2^s·(2h + 1), s is `twos` and h is `half`. Any element
/// that is not a square gives one, when it is raised to the power 2h + 1.
fn root_of_unity<'r, S: Storage>(
    field: &'r OddField<S>,
    half: &[u64],
    twos: u32,
) -> Element<'r, OddField<S>> {
    if twos == 1 {
        return -field.one();
    }
    // Half of the nonzero elements are not squares, but those of low degree may all be squares. So
    // the candidates have scattered coefficients, from the top bits of a linear congruential
    // sequence.
    let mut state = 0u64;
    let other = loop {
        let candidate = Element::build(field, |words| {
            for k in 0..field.degree() {
                state = state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(0x9e37_79b9_7f4a_7c15);
                field.set_coefficient(words, k, state.carrying_mul(field.characteristic(), 0).1);
            }
        });
        if !candidate.is_square() {
            break candidate;
        }
    };
    other.odd_power(half)
}
