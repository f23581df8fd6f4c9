//! The arithmetic of polynomials, beyond the operators.

use super::Polynomial;
use super::engine::{Dense, Residues};
use crate::{AsExponent, Element, Error, Field, Vector};

impl<F: Field> Polynomial<F> {
    /// This times `other`, or an error where `*` would panic.
    pub fn checked_mul(&self, other: &Self) -> Result<Self, Error> {
        let other = self.partner(other)?;
        self.engine().check_length((self.dense.len as u64 + other.len as u64).saturating_sub(1))?;
        self.check_room(self.dense.len.min(other.len), 1)?;
        Ok(self.sibling(self.engine().mul(&self.dense, other)))
    }

    /// This, squared. In characteristic 2 that takes linear time.
    pub fn square(&self) -> Result<Self, Error> {
        self.engine().check_length((2 * self.dense.len as u64).saturating_sub(1))?;
        if self.field().small_characteristic() != Some(2) {
            self.check_room(self.dense.len, 1)?;
        }
        Ok(self.sibling(self.engine().square(&self.dense)))
    }

    /// This to a public power. It reveals the degree.
    ///
    /// # Errors
    ///
    /// [`Error::NegativeExponent`], unless this is a constant that has an inverse.
    pub fn pow(&self, exponent: impl AsExponent) -> Result<Self, Error> {
        let base = self.trimmed_dense();
        exponent
            .with_words(|exponent| self.engine().pow(&base, exponent))
            .map(|power| self.sibling(power))
    }

    /// This times an element.
    pub fn scale(&self, factor: &Element<F>) -> Result<Self, Error> {
        self.ring.check_field(factor.ring())?;
        Ok(self.sibling(self.engine().scaled(self.dense.clone(), factor.as_words())))
    }

    /// This over its leading coefficient, or 0 for 0. It reveals the degree.
    #[must_use]
    pub fn monic(&self) -> Self {
        self.sibling(self.engine().monic(self.trimmed_dense()))
    }

    /// The quotient and the remainder by a public `divisor`.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`].
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self), Error> {
        let divisor = self.divisor(divisor)?;
        self.check_room(divisor.len.min(self.dense.len.saturating_sub(divisor.len)), 1)?;
        let (quotient, remainder) = self.engine().div_rem(&self.dense, &divisor);
        Ok((self.sibling(quotient), self.sibling(remainder)))
    }

    /// The monic greatest common divisor, or 0 if both are 0.
    pub fn gcd_vartime(&self, other: &Self) -> Result<Self, Error> {
        self.check_room(self.dense.len.min(other.dense.len), 1)?;
        Ok(self.sibling(self.engine().gcd(&self.dense, self.partner(other)?)))
    }

    /// The gcd g, and then the u and v of least degree for which g = u·`self` + v·`other`.
    pub fn extended_gcd_vartime(&self, other: &Self) -> Result<[Self; 3], Error> {
        self.check_room(self.dense.len.min(other.dense.len), 1)?;
        let parts = self.engine().extended_gcd(&self.dense, self.partner(other)?);
        Ok(parts.map(|part| self.sibling(part)))
    }

    /// This to a secret power, modulo a public `modulus`.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`], and [`Error::NegativeExponent`].
    pub fn pow_mod(&self, exponent: impl AsExponent, modulus: &Self) -> Result<Self, Error> {
        exponent.with_words(|exponent| match exponent.is_below_zero() {
            true => Err(Error::NegativeExponent),
            false => self.modulo(modulus, &|residues, base| Ok(residues.pow(&base, exponent))),
        })
    }

    /// As [`Polynomial::pow_mod`], but faster, and a negative exponent takes the inverse.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`], and [`Error::NotInvertible`].
    pub fn pow_mod_vartime(
        &self,
        exponent: impl AsExponent,
        modulus: &Self,
    ) -> Result<Self, Error> {
        exponent.with_words(|exponent| {
            self.modulo(modulus, &|residues, base| residues.signed_pow_vartime(base, exponent))
        })
    }

    /// This with `inner` in place of the variable. It reveals both degrees.
    pub fn compose(&self, inner: &Self) -> Result<Self, Error> {
        self.partner(inner)?;
        Ok(self.sibling(self.engine().compose(&self.trimmed_dense(), &inner.trimmed_dense())?))
    }

    /// The same modulo a public `modulus`. For degrees near n it takes about 2√n products.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`].
    pub fn compose_mod(&self, inner: &Self, modulus: &Self) -> Result<Self, Error> {
        self.partner(inner)?;
        inner.modulo(modulus, &|residues, inner| residues.compose(&self.dense, &inner))
    }

    /// The formal derivative.
    #[must_use]
    pub fn derivative(&self) -> Self {
        self.sibling(self.engine().derivative(&self.dense))
    }

    /// The polynomial with the coefficients in the opposite order, up to the degree, which it reveals. Its roots are the
    /// inverses of these.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.sibling(self.engine().reversed(&self.dense, self.significant_len()))
    }

    /// The value at a point.
    pub fn evaluate(&self, point: &Element<F>) -> Result<Element<'_, F>, Error> {
        Ok(self.ring.element(&self.engine().evaluate(&self.dense, &self.ring.scalar(point)?)))
    }

    /// The values at many points.
    pub fn evaluate_many(
        &self,
        points: &Vector<F, impl AsRef<[u64]>>,
    ) -> Result<Vector<'_, F>, Error> {
        Ok(self.ring.vector(&self.engine().evaluate_many(&self.dense, self.ring.words_of(points)?)))
    }

    /// Whether there is the memory for so many products of `len` by `len` coefficients.
    pub(super) fn check_room(&self, len: usize, products: usize) -> Result<(), Error> {
        self.engine().check_room(len.saturating_mul(2 * products))
    }

    /// The trimmed coefficients of a divisor.
    pub(super) fn divisor(&self, divisor: &Self) -> Result<Dense, Error> {
        self.engine().nonzero(self.partner(divisor)?, Error::DivisionByZero)
    }

    /// What `work` makes of the residue of this. Modulo a constant, everything is 0.
    fn modulo(
        &self,
        modulus: &Self,
        work: &dyn Fn(&Residues, Dense) -> Result<Dense, Error>,
    ) -> Result<Self, Error> {
        let modulus = self.divisor(modulus)?;
        if modulus.len == 1 {
            return Ok(self.ring.zero());
        }
        self.check_room(modulus.len, 2)?;
        let residues = Residues::new(self.engine(), &modulus);
        work(&residues, residues.reduce(&self.dense)).map(|dense| self.sibling(dense))
    }
}
