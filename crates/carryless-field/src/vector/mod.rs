//! Operations on whole slices of packed elements.

pub(crate) mod batch_inverse;
mod parallel;

use core::fmt;

use carryless_kernels::declassify;
use zeroize::Zeroize;

use crate::element::{StorageOf, check_same_ring, out_of_range, zero_mask};
use crate::exponent::AsExponent;
use crate::power::{needs_inverse, pow_each};
use crate::ring::{Arithmetic, Products, Ring};
use crate::storage::{Memory, OwnedWords};
use crate::{Element, Error};

/// The elements that a sum or a product keeps side by side, so that its steps are independent.
const ACCUMULATORS: usize = 16;

/// Elements packed one after another in words `W`: a `Vec<u64>`, an array or a borrowed slice.
///
/// Operations fill both lanes of a vector unit and, when there is enough work and the `std`
/// feature is on, use all cores. They run in constant time, and one that fails changes nothing.
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(128)?;
/// let mut v = Vector::from_elements(&field, [field.element(2)?, field.element(3)?])?;
/// let original = v.clone();
/// v.invert_each()?;
/// v.mul_each(&original)?;
/// assert!(v.iter().all(|a| a == field.one()));
/// # Ok::<(), Error>(())
/// ```
pub struct Vector<'r, R: Ring, W = OwnedWords> {
    ring: &'r R,
    words: W,
}

#[cfg(feature = "alloc")]
impl<'r, R: Ring> Vector<'r, R> {
    /// Packs elements, or references to them.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentRings`] if one of them has another modulus.
    pub fn from_elements(
        ring: &'r R,
        elements: impl IntoIterator<Item: core::borrow::Borrow<Element<'r, R>>>,
    ) -> Result<Self, Error> {
        let mut words = OwnedWords::new();
        for element in elements {
            let element = core::borrow::Borrow::borrow(&element);
            check_same_ring(ring, element.ring())?;
            words.extend_from_slice(element.as_words());
        }
        Ok(Self { ring, words })
    }
}

impl<'r, R: Ring, W: AsRef<[u64]>> Vector<'r, R, W> {
    /// Takes words that hold each element as [`Element::as_words`] gives it, without copying them.
    ///
    /// # Errors
    ///
    /// If the words are not a whole number of elements, or if a value is too large.
    pub fn from_words(ring: &'r R, words: W) -> Result<Self, Error> {
        let length = words.as_ref().len();
        Error::check_length(length.next_multiple_of(ring.core().words()), length)?;
        if !ring.core().are_canonical(words.as_ref()) {
            return Err(out_of_range(ring.core()));
        }
        Ok(Self { ring, words })
    }

    /// The packed words.
    pub fn as_words(&self) -> &[u64] {
        self.words.as_ref()
    }

    /// Gives back the packed words.
    pub fn into_words(self) -> W {
        self.words
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.as_words().len() / self.ring.core().words()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.as_words().is_empty()
    }

    /// A copy of the element at `index`, which is public.
    pub fn get(&self, index: usize) -> Option<Element<'r, R>> {
        self.elements().nth(index).map(|words| Element::from_canonical(self.ring, words))
    }

    /// Copies of the elements, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Element<'r, R>> + DoubleEndedIterator {
        self.elements().map(|words| Element::from_canonical(self.ring, words))
    }

    /// The sum of the elements.
    pub fn sum(&self) -> Element<'r, R> {
        let ring = self.ring;
        let work = |_, piece: &[u64]| Element::build(ring, |sum| add_all(ring.core(), sum, piece));
        let task = parallel::task_words(ring.core().words(), ring.core().words() as u64);
        parallel::combine_pieces(self.as_words(), task, work, |a, b| a + b)
    }

    /// The product of the elements.
    pub fn product(&self) -> Element<'r, R> {
        let ring = self.ring;
        let work = |_, piece: &[u64]| {
            let mut product = Element::one(ring);
            with_accumulators(ring, |context, partial| {
                ring.core().set_one(partial);
                for factors in piece.chunks(partial.len()) {
                    context.mul(&mut partial[..factors.len()], factors);
                }
                for factor in partial.chunks(ring.core().words()) {
                    context.mul(product.words_mut(), factor);
                }
            });
            product
        };
        parallel::combine_pieces(self.as_words(), self.task_of_products(1), work, |a, b| a * b)
    }

    /// The sum of the products of corresponding elements.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn dot(&self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<Element<'r, R>, Error> {
        let (ring, other) = (self.ring, self.check_partner(other)?);
        let work = |start: usize, piece: &[u64]| {
            let mut sum = Element::zero(ring);
            with_accumulators(ring, |context, products| {
                for (a, b) in
                    piece.chunks(products.len()).zip(other[start..].chunks(products.len()))
                {
                    let products = &mut products[..a.len()];
                    products.copy_from_slice(a);
                    context.mul(products, &b[..a.len()]);
                    add_all(ring.core(), sum.words_mut(), products);
                }
            });
            sum
        };
        Ok(parallel::combine_pieces(self.as_words(), self.task_of_products(1), work, |a, b| a + b))
    }

    fn elements(&self) -> core::slice::ChunksExact<'_, u64> {
        self.as_words().chunks_exact(self.ring.core().words())
    }

    fn check_partner<'a>(
        &self,
        other: &'a Vector<R, impl AsRef<[u64]>>,
    ) -> Result<&'a [u64], Error> {
        check_same_ring(self.ring, other.ring)?;
        Error::check_length(self.len(), other.len())?;
        Ok(other.as_words())
    }

    /// The words in one task, when each element costs this many products.
    fn task_of_products(&self, products: u64) -> usize {
        let ring = self.ring.core();
        parallel::task_words(ring.words(), products * u64::from(ring.costs().mul))
    }

    fn check_invertible(&self) -> Result<(), Error> {
        if declassify(self.elements().fold(0, |any, a| any | zero_mask(a.iter().copied()))) != 0 {
            return Err(Error::DivisionByZero);
        }
        if !self.ring.core().is_field() && self.product().invert().is_err() {
            return Err(Error::NotInvertible);
        }
        Ok(())
    }
}

impl<R: Ring, W: AsRef<[u64]> + AsMut<[u64]>> Vector<'_, R, W> {
    /// Replaces the element at `index`, which is public.
    ///
    /// # Errors
    ///
    /// If the vector is too short to have that index, or if the moduli differ.
    pub fn set(&mut self, index: usize, element: &Element<R>) -> Result<(), Error> {
        check_same_ring(self.ring, element.ring())?;
        let too_short = Error::IndexOutOfRange { index, length: self.len() };
        let mut places = self.words.as_mut().chunks_exact_mut(element.as_words().len());
        places.nth(index).ok_or(too_short)?.copy_from_slice(element.as_words());
        Ok(())
    }

    /// Adds to each element the corresponding one of `other`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn add_each(&mut self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<(), Error> {
        self.combine_linearly(other, R::Core::add)
    }

    /// Subtracts from each element the corresponding one of `other`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn sub_each(&mut self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<(), Error> {
        self.combine_linearly(other, R::Core::sub)
    }

    /// Multiplies each element by the corresponding one of `other`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn mul_each(&mut self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<(), Error> {
        let other = self.check_partner(other)?;
        self.in_tasks(self.task_of_products(1), |ring, start, piece| {
            ring.with_context(|context| context.mul(piece, &other[start..][..piece.len()]));
        });
        Ok(())
    }

    /// Multiplies every element by `factor`.
    ///
    /// # Errors
    ///
    /// If the moduli differ.
    pub fn scale(&mut self, factor: &Element<R>) -> Result<(), Error> {
        check_same_ring(self.ring, factor.ring())?;
        self.in_tasks(self.task_of_products(1), |ring, _, piece| {
            ring.with_context(|context| context.mul(piece, factor.as_words()));
        });
        Ok(())
    }

    /// Squares each element.
    pub fn square_each(&mut self) {
        self.in_tasks(self.task_of_products(1), |ring, _, piece| {
            ring.with_context(|context| context.square_times(piece, 1));
        });
    }

    /// Inverts each element, at the cost of about three products.
    ///
    /// # Errors
    ///
    /// Where [`Element::invert`] fails for any of them. Which one is not revealed.
    pub fn invert_each(&mut self) -> Result<(), Error> {
        self.check_invertible()?;
        let batch = batch_inverse::BATCH.saturating_mul(self.ring.core().words());
        let task = self.task_of_products(3).max(batch);
        self.in_tasks(task, |ring, _, piece| {
            let invertible = batch_inverse::invert_each(ring, piece);
            debug_assert!(invertible);
        });
        Ok(())
    }

    /// Raises each element to the same power.
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, where [`Vector::invert_each`] fails.
    pub fn pow_each(&mut self, exponent: impl AsExponent) -> Result<(), Error> {
        let ring = self.ring.core();
        exponent.with_digits(|exponent| {
            if needs_inverse(exponent) {
                self.invert_each()?;
            }
            ring.with_expansion(exponent, |exponent| {
                let task = self
                    .task_of_products((exponent.size.places * exponent.size.bits) as u64 / 2 + 1);
                self.in_tasks(task, |ring, _, piece| pow_each(ring, piece, exponent));
            });
            Ok(())
        })
    }

    fn combine_linearly(
        &mut self,
        other: &Vector<R, impl AsRef<[u64]>>,
        combine: fn(&R::Core, &mut [u64], &[u64]),
    ) -> Result<(), Error> {
        let (other, size) = (self.check_partner(other)?, self.ring.core().words());
        self.in_tasks(parallel::task_words(size, size as u64), |ring, start, piece| {
            combine(ring, piece, &other[start..][..piece.len()]);
        });
        Ok(())
    }

    fn in_tasks(&mut self, task: usize, work: impl Fn(&R::Core, usize, &mut [u64]) + Sync) {
        let ring = self.ring.core();
        parallel::for_each_piece(self.words.as_mut(), task, |start, piece| {
            work(ring, start, piece)
        });
    }
}

fn add_all(ring: &impl Arithmetic, sum: &mut [u64], addends: &[u64]) {
    for addend in addends.chunks_exact(sum.len()) {
        ring.add(sum, addend);
    }
}

fn with_accumulators<R: Ring>(
    ring: &R,
    f: impl FnOnce(&mut crate::ring::Context<R::Core>, &mut [u64]),
) {
    StorageOf::<R>::with_buffer::<ACCUMULATORS, _>(ACCUMULATORS * ring.core().words(), |buffer| {
        ring.core().with_context(|context| f(context, buffer));
    });
}

/// Sets every element to zero.
impl<R: Ring, W: AsMut<[u64]>> Zeroize for Vector<'_, R, W> {
    fn zeroize(&mut self) {
        self.words.as_mut().zeroize();
    }
}

impl<R: Ring, W: Clone> Clone for Vector<'_, R, W> {
    fn clone(&self) -> Self {
        Self { ring: self.ring, words: self.words.clone() }
    }
}

impl<R: Ring, W: AsRef<[u64]>, V: AsRef<[u64]>> PartialEq<Vector<'_, R, V>> for Vector<'_, R, W> {
    fn eq(&self, other: &Vector<R, V>) -> bool {
        self.check_partner(other).is_ok_and(|other| {
            declassify(zero_mask(self.as_words().iter().zip(other).map(|(a, b)| a ^ b))) != 0
        })
    }
}

impl<R: Ring, W: AsRef<[u64]>> Eq for Vector<'_, R, W> {}

impl<R: Ring, W: AsRef<[u64]>> fmt::Debug for Vector<'_, R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.iter().map(|a| fmt::from_fn(move |f| write!(f, "{a}"))))
            .finish()?;
        write!(f, " in {}", self.ring)
    }
}
