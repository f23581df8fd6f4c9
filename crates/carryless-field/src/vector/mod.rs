//! Vectors: runs of elements whose lengths are checked, and whose work is shared among the cores.

mod plan;

use core::fmt;

use carryless_kernels::{are_equal, are_zero, mask_if_zero};
use zeroize::Zeroize;

use self::plan::Plan;
use crate::arithmetic::Arithmetic;
use crate::element::{check_same_ring, out_of_range};
use crate::storage::OwnedWords;
use crate::{AsExponent, Element, Error, Operator, Ring, Slices};

/// The elements that share one inversion. It then costs a few percent of their products.
const SHARING_AN_INVERSION: usize = 512;

/// Elements packed one after another in words `W`: a `Vec<u64>`, an array or a borrowed slice.
///
/// Operations fill both lanes of a vector unit and, when there is enough work and the `std`
/// feature is on, use all cores. In GF(p) below 2^64, and in GF(2^m) up to m = 64, they pack the elements on the
/// way for the kernels of [`Slices`]. They run in constant time, and one that fails changes nothing.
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

    pub(crate) fn from_canonical(ring: &'r R, words: OwnedWords) -> Self {
        Self { ring, words }
    }
}

impl<'r, R: Ring, W: AsRef<[u64]>> Vector<'r, R, W> {
    /// The field or ring.
    pub fn ring(&self) -> &'r R {
        self.ring
    }

    /// Takes words that hold each element as [`Element::as_words`] gives it, without copying them.
    ///
    /// # Errors
    ///
    /// If the words are not a whole number of elements, or if a value is too large.
    pub fn from_words(ring: &'r R, words: W) -> Result<Self, Error> {
        let length = words.as_ref().len();
        Error::check_length(length.next_multiple_of(ring.word_len()), length)?;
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
        self.as_words().len() / self.ring.word_len()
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
        let (plan, words) = (self.plan(0), self.as_words());
        plan.total(words, &[], |slices, a, _, count| slices.sum(a, count), |a, b| a + b)
    }

    /// The product of the elements.
    pub fn product(&self) -> Element<'r, R> {
        let (plan, words) = (self.plan(1), self.as_words());
        plan.total(words, &[], |slices, a, _, count| slices.product(a, count), |a, b| a * b)
    }

    /// The sum of the products of corresponding elements.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn dot(&self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<Element<'r, R>, Error> {
        let other = self.check_partner(other)?;
        Ok(self.plan(1).total(self.as_words(), other, Slices::dot, |a, b| a + b))
    }

    fn elements(&self) -> core::slice::ChunksExact<'_, u64> {
        self.as_words().chunks_exact(self.ring.word_len())
    }

    fn check_partner<'a>(
        &self,
        other: &'a Vector<R, impl AsRef<[u64]>>,
    ) -> Result<&'a [u64], Error> {
        check_same_ring(self.ring, other.ring)?;
        Error::check_length(self.len(), other.len())?;
        Ok(other.as_words())
    }

    fn plan(&self, products: u64) -> Plan<'r, R> {
        Plan::new(self.ring, self.len(), products)
    }

    fn check_invertible(&self) -> Result<(), Error> {
        if !are_zero(self.elements().map(mask_if_zero)) {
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
        let mut slots = self.words.as_mut().chunks_exact_mut(element.as_words().len());
        slots.nth(index).ok_or(too_short)?.copy_from_slice(element.as_words());
        Ok(())
    }

    /// Adds to each element the corresponding one of `other`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn add_each(&mut self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<(), Error> {
        self.combine(Operator::Add, other)
    }

    /// Subtracts from each element the corresponding one of `other`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn sub_each(&mut self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<(), Error> {
        self.combine(Operator::Sub, other)
    }

    /// Multiplies each element by the corresponding one of `other`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn mul_each(&mut self, other: &Vector<R, impl AsRef<[u64]>>) -> Result<(), Error> {
        self.combine(Operator::Mul, other)
    }

    /// Adds to each element the corresponding one of `other`, times `factor`.
    ///
    /// # Errors
    ///
    /// If the lengths or the moduli differ.
    pub fn add_scaled(
        &mut self,
        other: &Vector<R, impl AsRef<[u64]>>,
        factor: &Element<R>,
    ) -> Result<(), Error> {
        let other = check_same_ring(self.ring, factor.ring()).and(self.check_partner(other))?;
        self.plan(1)
            .update(self.words.as_mut(), other, |slices, a, b, _| slices.add_scaled(a, b, factor));
        Ok(())
    }

    /// Multiplies every element by `factor`.
    ///
    /// # Errors
    ///
    /// If the moduli differ.
    pub fn scale(&mut self, factor: &Element<R>) -> Result<(), Error> {
        check_same_ring(self.ring, factor.ring())?;
        self.plan(1).update(self.words.as_mut(), &[], |slices, a, _, _| slices.scale(a, factor));
        Ok(())
    }

    /// Squares each element.
    pub fn square_each(&mut self) {
        self.plan(1).update(self.words.as_mut(), &[], |slices, a, _, _| slices.square_times(a, 1));
    }

    /// Inverts each element, at the cost of about three products.
    ///
    /// # Errors
    ///
    /// Where [`Element::invert`] fails for any of them. Which one is not revealed.
    pub fn invert_each(&mut self) -> Result<(), Error> {
        self.check_invertible()?;
        let mut plan = self.plan(3);
        plan.task_len = plan.task_len.max(SHARING_AN_INVERSION);
        plan.update(self.words.as_mut(), &[], |slices, a, _, count| _ = slices.invert(a, count));
        Ok(())
    }

    /// Raises each element to the same power.
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, where [`Vector::invert_each`] fails.
    pub fn pow_each(&mut self, exponent: impl AsExponent) -> Result<(), Error> {
        exponent.with_words(|mut exponent| {
            if exponent.is_below_zero() {
                self.invert_each()?;
            }
            exponent.negative = false;
            // About half of the steps are squares, and the exponent is reduced first.
            let plan = self.plan(exponent.bits.min(8 * self.ring.byte_len()) as u64 / 2 + 1);
            plan.update(self.words.as_mut(), &[], |slices, a, _, count| {
                _ = slices.pow(a, count, exponent)
            });
            Ok(())
        })
    }

    fn combine(
        &mut self,
        operator: Operator,
        other: &Vector<R, impl AsRef<[u64]>>,
    ) -> Result<(), Error> {
        let (other, plan) =
            (self.check_partner(other)?, self.plan((operator == Operator::Mul).into()));
        plan.update(self.words.as_mut(), other, |slices, a, b, _| slices.combine(operator, a, b));
        Ok(())
    }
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
        self.check_partner(other).is_ok_and(|other| are_equal(self.as_words(), other))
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
