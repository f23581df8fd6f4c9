//! The ring of polynomials over a field, which makes them.

use alloc::sync::Arc;
use core::borrow::Borrow;
use core::fmt;

use rand_core::Rng;

use super::Polynomial;
use super::engine::{Dense, Engine};
use crate::element::check_same_ring;
use crate::{AnyField, ByteOrder, Element, Error, Field, Vector};

/// The polynomials over the field `F`. It is cheap to clone.
///
/// ```
/// # use carryless_field::*;
/// let ring = PolynomialRing::new(BinaryField::new(8)?);
/// let vector = |integers: [u128; 3]| {
///     Vector::from_elements(ring.field(), integers.map(|i| ring.field().element(i).unwrap()))
/// };
/// let f = ring.interpolate(&vector([0, 1, 2])?, &vector([7, 6, 3])?)?;
/// assert_eq!(f.to_string(), "y^2 + 0x7");
/// # Ok::<(), Error>(())
/// ```
///
/// Coefficients are given from the constant term up. [`Polynomial`] says what is constant time, and which errors any
/// method may give.
pub struct PolynomialRing<F: Field = AnyField> {
    shared: Arc<(F, Engine)>,
}

impl<F: Field> PolynomialRing<F> {
    /// The ring over `field`, on the same back end.
    pub fn new(field: F) -> Self {
        let engine = Engine::new(field.to_any());
        Self { shared: Arc::new((field, engine)) }
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &F {
        &self.shared.0
    }

    /// The highest degree of a polynomial, whose coefficients may take 2^32 bits in all. A coefficient takes one bit
    /// over GF(2), and otherwise the field's `word_len` words of 64. A CPU of 32 bits allows a quarter of that.
    pub fn max_degree(&self) -> u32 {
        self.engine().max_degree()
    }

    /// The polynomial 0.
    pub fn zero(&self) -> Polynomial<F> {
        self.adopt(Dense::default())
    }

    /// The polynomial 1.
    pub fn one(&self) -> Polynomial<F> {
        self.adopt(self.engine().one())
    }

    /// The variable, which is written x over a prime field, and y over a larger one.
    pub fn variable(&self) -> Polynomial<F> {
        self.adopt(self.engine().monomial(1))
    }

    /// The variable to the power `degree`.
    pub fn monomial(&self, degree: u64) -> Result<Polynomial<F>, Error> {
        let len = self.engine().check_length(degree.saturating_add(1))?;
        Ok(self.adopt(self.engine().monomial(len - 1)))
    }

    /// The polynomial with these coefficients, or references to them.
    pub fn polynomial<'e>(
        &self,
        coefficients: impl IntoIterator<Item: Borrow<Element<'e, F>>>,
    ) -> Result<Polynomial<F>, Error>
    where
        F: 'e,
    {
        let coefficients = coefficients.into_iter();
        let room = self.engine().check_length(coefficients.size_hint().0 as u64)?;
        let (mut dense, mut count) = (self.engine().zeros(room), 0);
        for coefficient in coefficients {
            self.check_field(coefficient.borrow().ring())?;
            if count == dense.len {
                self.engine().check_length(count as u64 + 1)?;
                dense = self.engine().slice(&dense, 0..2 * count + 1);
            }
            self.engine().set(&mut dense, count, coefficient.borrow().as_words());
            count += 1;
        }
        Ok(self.adopt(self.engine().truncated(dense, count)))
    }

    /// The sum of some terms, each a coefficient and an exponent, in any order. The exponents are public, and may repeat.
    pub fn polynomial_from_terms(
        &self,
        terms: &[(Element<F>, u64)],
    ) -> Result<Polynomial<F>, Error> {
        let engine = self.engine();
        let len = terms.iter().map(|term| term.1.saturating_add(1)).max().unwrap_or(0);
        let mut dense = engine.zeros(engine.check_length(len)?);
        for (coefficient, exponent) in terms {
            let sum = self.scalar(coefficient)? + engine.get(&dense, *exponent as usize);
            engine.set(&mut dense, *exponent as usize, sum.as_words());
        }
        Ok(self.adopt(dense))
    }

    /// The polynomial whose coefficients have these integer forms.
    ///
    /// # Errors
    ///
    /// If one is out of range.
    pub fn polynomial_from_integers(&self, integers: &[u64]) -> Result<Polynomial<F>, Error> {
        self.engine().read_integers(integers).map(|dense| self.adopt(dense))
    }

    /// The polynomial whose coefficients have these words, as [`Vector::as_words`] gives them.
    ///
    /// # Errors
    ///
    /// If they are not a whole number of elements, or if one is out of range.
    pub fn polynomial_from_words(&self, words: &[u64]) -> Result<Polynomial<F>, Error> {
        self.engine().read_words(words).map(|dense| self.adopt(dense))
    }

    /// The reverse of [`Polynomial::to_bytes`].
    ///
    /// # Errors
    ///
    /// As for [`PolynomialRing::polynomial_from_words`].
    pub fn polynomial_from_bytes(
        &self,
        bytes: &[u8],
        order: ByteOrder,
    ) -> Result<Polynomial<F>, Error> {
        self.engine().read_bytes(bytes, order).map(|dense| self.adopt(dense))
    }

    /// The reverse of [`Polynomial::write_items`].
    ///
    /// # Errors
    ///
    /// As for [`PolynomialRing::polynomial_from_words`].
    pub fn polynomial_from_items(&self, items: &[u8]) -> Result<Polynomial<F>, Error> {
        self.engine().read_items(items).map(|dense| self.adopt(dense))
    }

    /// The monic polynomial that has these roots, each as often as it is given.
    pub fn polynomial_from_roots(
        &self,
        roots: &Vector<F, impl AsRef<[u64]>>,
    ) -> Result<Polynomial<F>, Error> {
        self.engine().with_roots(self.words_of(roots)?).map(|dense| self.adopt(dense))
    }

    /// The polynomial of least degree that has these `values` at these `points`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless they are equally many, and [`Error::RepeatedPoint`].
    pub fn interpolate(
        &self,
        points: &Vector<F, impl AsRef<[u64]>>,
        values: &Vector<F, impl AsRef<[u64]>>,
    ) -> Result<Polynomial<F>, Error> {
        let dense = self.engine().interpolate(self.words_of(points)?, self.words_of(values)?)?;
        Ok(self.adopt(dense))
    }

    /// A polynomial whose `degree` + 1 coefficients are all uniformly random, so the highest may be zero.
    pub fn random<G: Rng + ?Sized>(
        &self,
        degree: u32,
        mut rng: &mut G,
    ) -> Result<Polynomial<F>, Error> {
        let len = self.engine().check_length(u64::from(degree) + 1)?;
        Ok(self.adopt(self.engine().random(len, &mut rng)))
    }

    /// The number-theoretic transform: the values at 1, ω, ω², … of the polynomial with these n `coefficients`, where
    /// the public `root` ω has order n. Any n that divides q − 1 has such a root: see `Field::root_of_unity`.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let ring = PolynomialRing::new(OddField::new(13, 1)?);
    /// let (a, root) = (Vector::from_words(ring.field(), vec![1, 2, 3])?, ring.field().root_of_unity(3u8)?);
    /// assert_eq!((root.to_string().as_str(), ring.ntt(&a, &root)?.as_words()), ("3", &[6, 8, 2][..]));
    /// assert_eq!(ring.inverse_ntt(&ring.ntt(&a, &root)?, &root)?, a);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NotARootOfUnity`] if the order of `root` is not n.
    pub fn ntt(
        &self,
        coefficients: &Vector<F, impl AsRef<[u64]>>,
        root: &Element<F>,
    ) -> Result<Vector<'_, F>, Error> {
        Ok(self.vector(&self.engine().fourier(
            self.words_of(coefficients)?,
            &self.scalar(root)?,
            false,
        )?))
    }

    /// The inverse of [`PolynomialRing::ntt`] with the same `root`.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn inverse_ntt(
        &self,
        values: &Vector<F, impl AsRef<[u64]>>,
        root: &Element<F>,
    ) -> Result<Vector<'_, F>, Error> {
        Ok(self.vector(&self.engine().fourier(
            self.words_of(values)?,
            &self.scalar(root)?,
            true,
        )?))
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.shared.1
    }

    pub(crate) fn adopt(&self, dense: Dense) -> Polynomial<F> {
        Polynomial { ring: self.clone(), dense }
    }

    pub(super) fn check_field(&self, field: &F) -> Result<(), Error> {
        check_same_ring(self.field(), field)
    }

    /// An element as one of the engine's field.
    pub(super) fn scalar(&self, element: &Element<F>) -> Result<Element<'_, AnyField>, Error> {
        self.check_field(element.ring())?;
        Ok(Element::from_canonical(self.engine().field(), element.as_words()))
    }

    /// The reverse of [`PolynomialRing::scalar`].
    pub(super) fn element(&self, scalar: &Element<AnyField>) -> Element<'_, F> {
        Element::from_canonical(self.field(), scalar.as_words())
    }

    pub(super) fn words_of<'v>(
        &self,
        vector: &'v Vector<F, impl AsRef<[u64]>>,
    ) -> Result<&'v [u64], Error> {
        self.check_field(vector.ring()).map(|()| vector.as_words())
    }

    pub(super) fn vector(&self, words: &[u64]) -> Vector<'_, F> {
        Vector::from_canonical(self.field(), words.into())
    }
}

impl<F: Field> Clone for PolynomialRing<F> {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone() }
    }
}

/// Rings are equal if their fields are.
impl<F: Field> PartialEq for PolynomialRing<F> {
    fn eq(&self, other: &Self) -> bool {
        self.check_field(other.field()).is_ok()
    }
}

impl<F: Field> Eq for PolynomialRing<F> {}

impl<F: Field> fmt::Debug for PolynomialRing<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "polynomials over {}", self.field())
    }
}
