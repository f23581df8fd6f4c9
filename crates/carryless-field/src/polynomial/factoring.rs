//! Roots, factors and irreducible polynomials.

use alloc::vec::Vec;

use rand_core::Rng;

use super::engine::Dense;
use super::{Polynomial, PolynomialRing};
use crate::progress::UNMONITORED;
use crate::{AnyField, Element, Error, Factor, Field, Monitor};

/// A polynomial as a constant times powers of monic polynomials. It displays as `3*x*(x + 1)^2`.
#[non_exhaustive]
pub struct Factorisation<F: Field = AnyField> {
    /// The leading coefficient, as a polynomial of degree 0.
    pub unit: Polynomial<F>,
    /// Each factor with its exponent.
    pub factors: Vec<(Polynomial<F>, u32)>,
}

impl<F: Field> Clone for Factorisation<F> {
    fn clone(&self) -> Self {
        Self { unit: self.unit.clone(), factors: self.factors.clone() }
    }
}

/// The polynomial 0 has no factorisation and every root, so it gives [`Error::ZeroPolynomial`]. A monitor that breaks
/// gives [`Error::Interrupted`].
impl<F: Field> Polynomial<F> {
    /// The irreducible factors: by degree, and then by their coefficients as integers, from the top.
    ///
    /// The time grows about as the square of the degree.
    pub fn factor_vartime(&self) -> Result<Factorisation<F>, Error> {
        self.factor_monitored_vartime(UNMONITORED)
    }

    /// As [`Polynomial::factor_vartime`], with reports of progress.
    pub fn factor_monitored_vartime(&self, monitor: Monitor) -> Result<Factorisation<F>, Error> {
        Ok(self.factorisation(self.engine().factor(&self.monic_dense()?, monitor)?))
    }

    /// The roots in the field, by their integer forms, each with its multiplicity.
    pub fn roots_vartime(&self) -> Result<Vec<(Element<'_, F>, u32)>, Error> {
        self.roots_monitored_vartime(UNMONITORED)
    }

    /// As [`Polynomial::roots_vartime`], with reports of progress.
    pub fn roots_monitored_vartime(
        &self,
        monitor: Monitor,
    ) -> Result<Vec<(Element<'_, F>, u32)>, Error> {
        let roots = self.engine().roots(&self.monic_dense()?, monitor)?;
        Ok(roots.iter().map(|(root, count)| (self.ring.element(root), *count as u32)).collect())
    }

    /// For each exponent that an irreducible factor has, from the lowest, the product of the factors that have it.
    pub fn square_free_factors_vartime(&self) -> Result<Factorisation<F>, Error> {
        Ok(self.factorisation(self.engine().square_free(&self.monic_dense()?)))
    }

    /// For each degree that an irreducible factor has, from the lowest: the monic product of those factors, and that
    /// degree.
    ///
    /// # Errors
    ///
    /// [`Error::RepeatedFactor`].
    pub fn distinct_degree_factors_vartime(&self) -> Result<Vec<(Self, u32)>, Error> {
        Ok(self.counted(self.engine().checked_distinct_degree(&self.monic_dense()?)?))
    }

    /// The monic irreducible factors, in the order of [`Polynomial::factor_vartime`], if all have this `degree`.
    ///
    /// # Errors
    ///
    /// [`Error::RepeatedFactor`], and [`Error::FactorOfOtherDegree`].
    pub fn equal_degree_factors_vartime(&self, degree: u32) -> Result<Vec<Self>, Error> {
        let factors = self.engine().checked_equal_degree(&self.monic_dense()?, degree)?;
        Ok(factors.into_iter().map(|factor| self.sibling(factor)).collect())
    }

    /// Whether this has degree 1 or more, and is no product of two of lower degree.
    ///
    /// # Errors
    ///
    /// Only for lack of memory.
    pub fn is_irreducible_vartime(&self) -> Result<bool, Error> {
        self.is_irreducible_monitored_vartime(UNMONITORED)
    }

    /// As [`Polynomial::is_irreducible_vartime`], with reports of progress.
    pub fn is_irreducible_monitored_vartime(&self, monitor: Monitor) -> Result<bool, Error> {
        self.check_room(self.significant_len(), 2)?;
        self.engine().is_irreducible(&self.trimmed_dense(), monitor)
    }

    /// What is quick to find of an irreducible factor of the lowest degree, or `None` if this is irreducible.
    pub(crate) fn smallest_factor_vartime(
        &self,
        monitor: Monitor,
    ) -> Result<Option<Factor>, Error> {
        self.engine().smallest_factor(&self.trimmed_dense(), monitor)
    }

    fn monic_dense(&self) -> Result<Dense, Error> {
        self.check_room(self.significant_len(), 2)?;
        Ok(self.engine().monic(self.engine().nonzero(&self.dense, Error::ZeroPolynomial)?))
    }

    fn counted(&self, parts: Vec<(Dense, usize)>) -> Vec<(Self, u32)> {
        parts.into_iter().map(|(part, count)| (self.sibling(part), count as u32)).collect()
    }

    fn factorisation(&self, parts: Vec<(Dense, usize)>) -> Factorisation<F> {
        let unit = self.sibling(self.engine().constant(self.leading_coefficient().as_words()));
        Factorisation { unit, factors: self.counted(parts) }
    }
}

/// A search tests about as many candidates as the degree, on all the cores. Degree 0 gives [`Error::ConstantModulus`].
impl<F: Field> PolynomialRing<F> {
    /// A uniformly random monic irreducible polynomial. It depends on `rng` alone, and not on the number of cores.
    pub fn random_irreducible_vartime<G: Rng + ?Sized>(
        &self,
        degree: u32,
        mut rng: &mut G,
    ) -> Result<Polynomial<F>, Error> {
        Ok(self.adopt(self.engine().random_irreducible(degree, &mut rng, UNMONITORED)?))
    }

    /// The monic irreducible polynomial that is first in the order of [`Polynomial::factor_vartime`].
    ///
    /// # Errors
    ///
    /// [`Error::NoLeastIrreducible`]. In a field of more than 256 elements the first candidates can all be reducible, for
    /// a reason that the search does not know, and too many to go through.
    pub fn least_irreducible_vartime(&self, degree: u32) -> Result<Polynomial<F>, Error> {
        Ok(self.adopt(self.engine().least_irreducible(degree, UNMONITORED)?))
    }
}
