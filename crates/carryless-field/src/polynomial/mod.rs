//! Polynomials over any field.
//!
//! | Module | Holds |
//! |---|---|
//! | `ring`, `arithmetic`, `operators`, `factoring`, `linear`, `integer_form`, `text` | the public methods, which check and convert |
//! | `over_gf2`, `over_primes` | what polynomials over a prime field add, as moduli |
//! | `engine` | the algorithms |
//! | `methods` | the products, for each kind of field |

mod arithmetic;
pub(crate) mod bits;
pub(crate) mod engine;
mod factoring;
mod integer_form;
mod linear;
mod methods;
mod operators;
mod over_gf2;
mod over_primes;
mod ring;
mod text;
mod words;

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use engine::{Dense, Engine};
pub use factoring::Factorisation;
pub use over_gf2::{BinaryPolynomial, Gf2};
pub use over_primes::{OddPolynomial, PrimePolynomial};
pub use ring::PolynomialRing;

use crate::{AnyField, ByteOrder, Element, Error, Field, Vector};

/// A polynomial over the field `F`. A [`PolynomialRing`] makes it, and it keeps that ring alive.
///
/// ```
/// # use carryless_field::*;
/// let ring = PolynomialRing::new(OddField::new(7, 1)?);
/// let (f, g) = (ring.polynomial_from_integers(&[6, 0, 1])?, ring.polynomial_from_integers(&[1, 1])?);
/// assert_eq!((&f * &g).to_string(), "x^3 + x^2 - x - 1");
/// assert_eq!((&f / &g)?.to_string(), "x - 1");
/// assert_eq!((&f * &g).factor_vartime()?.to_string(), "(x + 1)^2*(x - 1)");
/// # Ok::<(), Error>(())
/// ```
///
/// # Time
///
/// Products, division, gcds, evaluation at many points and interpolation take time nearly linear in the degree.
///
/// A method whose name does not end in `_vartime` is constant time in the coefficients, and in any points and values.
/// What is public is the number of coefficients that a polynomial was made with, and for a result the most that it could
/// have: zeros at the top are kept, unseen. A method that gives the degree, or only the coefficients up to it, reveals
/// the degree. A divisor or a modulus is public, and so is text. The coefficients are wiped when they are dropped.
///
/// # Errors
///
/// A polynomial takes at most 2^32 bits: see [`PolynomialRing::max_degree`]. Past that, a method gives
/// [`Error::PolynomialTooLarge`] at once. Long products, divisions, gcds and factoring give [`Error::TooLittleMemory`] if
/// the system refuses their working memory. One with two operands gives [`Error::DifferentRings`] if their fields differ.
///
/// # Panics
///
/// `+`, `-` and `*` panic where a method would give those errors. [`Polynomial::checked_mul`] does not.
pub struct Polynomial<F: Field = AnyField> {
    ring: PolynomialRing<F>,
    dense: Dense,
}

impl<F: Field> Polynomial<F> {
    /// The ring that this belongs to.
    pub fn ring(&self) -> &PolynomialRing<F> {
        &self.ring
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &F {
        self.ring.field()
    }

    /// The degree, or `None` for the polynomial 0.
    pub fn degree(&self) -> Option<u32> {
        self.significant_len().checked_sub(1).map(|degree| degree as u32)
    }

    /// The number of coefficients that this holds, with any zeros at the top. It is public, and sets the time of most work.
    pub fn padded_len(&self) -> usize {
        self.dense.len
    }

    /// Whether this is 0. It reveals no more.
    pub fn is_zero(&self) -> bool {
        carryless_kernels::are_zero(&*self.dense.words)
    }

    /// The coefficient of the variable to the power `exponent`, which is 0 above the degree.
    pub fn coefficient(&self, exponent: usize) -> Element<'_, F> {
        self.ring.element(&self.engine().get(&self.dense, exponent))
    }

    /// The highest coefficient that is not zero, or 0 for the polynomial 0.
    pub fn leading_coefficient(&self) -> Element<'_, F> {
        self.coefficient(self.significant_len().saturating_sub(1))
    }

    /// The coefficients, from the constant term up to the last that is not zero.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_, F>> + DoubleEndedIterator {
        (0..self.significant_len()).map(|exponent| self.coefficient(exponent))
    }

    /// The same, as a vector.
    pub fn to_vector(&self) -> Vector<'_, F> {
        self.ring.vector(&self.engine().unpack(&self.dense, 0..self.significant_len()))
    }

    /// The same, each encoded in the field's `byte_len`.
    pub fn to_bytes(&self, order: ByteOrder) -> Vec<u8> {
        self.engine().to_bytes(&self.dense, self.significant_len(), order)
    }

    /// Fills `items` with the first coefficients, as the bytes of the items of [`Slices`](crate::Slices).
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless that is a whole number of items.
    pub fn write_items(&self, items: &mut [u8]) -> Result<(), Error> {
        self.engine().write_items(&self.dense, items)
    }

    /// The same polynomial with no zeros kept at the top, so that later work is in proportion to its degree.
    #[must_use]
    pub fn trimmed_vartime(self) -> Self {
        Self { dense: self.ring.engine().trimmed(self.dense), ring: self.ring }
    }

    /// The same polynomial in `ring`, whose field is the same but may have another type or back end.
    pub fn in_ring<G: Field>(&self, ring: &PolynomialRing<G>) -> Result<Polynomial<G>, Error> {
        crate::element::check_same_ring(self.engine().field(), ring.engine().field())?;
        Ok(ring.adopt(self.dense.clone()))
    }

    fn significant_len(&self) -> usize {
        self.engine().significant_len(&self.dense)
    }

    pub(crate) fn trimmed_dense(&self) -> Dense {
        self.engine().slice(&self.dense, 0..self.significant_len())
    }

    /// The words up to the last coefficient that is not zero.
    pub(crate) fn significant_words(&self) -> &[u64] {
        &self.dense.words[..self.engine().words_for(self.significant_len())]
    }

    pub(crate) fn engine(&self) -> &Engine {
        self.ring.engine()
    }

    /// The coefficients of an operand, if it is over the same field.
    fn partner<'o>(&self, other: &'o Self) -> Result<&'o Dense, Error> {
        self.ring.check_field(other.field()).map(|()| &other.dense)
    }

    fn sibling(&self, dense: Dense) -> Self {
        self.ring.adopt(dense)
    }
}

impl<F: Field> Clone for Polynomial<F> {
    fn clone(&self) -> Self {
        self.sibling(self.dense.clone())
    }
}

/// Polynomials over different fields are unequal.
impl<F: Field> PartialEq for Polynomial<F> {
    fn eq(&self, other: &Self) -> bool {
        self.partner(other).is_ok_and(|other| self.engine().are_equal(&self.dense, other))
    }
}

impl<F: Field> Eq for Polynomial<F> {}

impl<F: Field> Hash for Polynomial<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.significant_words().hash(state);
    }
}
