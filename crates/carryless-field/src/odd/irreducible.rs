//! An untested field of odd characteristic as a candidate for the [test of irreducibility](crate::irreducible).

use carryless_kernels::odd::SCRATCH_ELEMENTS;

use super::OddField;
use super::automorphism::{Automorphism, products_in_power, products_in_substitution};
use super::primes::is_irreducible_binomial;
use crate::irreducible::{self, Candidate, CommonFactor};
use crate::storage::Storage;
use crate::{Element, Error, Factor, Monitor};

/// Roughly, what a gcd costs in products.
const PRODUCTS_IN_GCD: u32 = 40;

impl<S: Storage> OddField<S> {
    /// An irreducible factor of the modulus of the lowest degree, or `None` if the modulus is irreducible.
    pub(super) fn smallest_factor(&self, monitor: Monitor) -> Result<Option<Factor>, Error> {
        match self.verdict_on_binomial() {
            Some(true) => Ok(None),
            _ => irreducible::smallest_factor(
                &Automorphism::frobenius(self),
                self.characteristic(),
                monitor,
            ),
        }
    }

    #[cfg(feature = "alloc")]
    pub(super) fn has_irreducible_modulus(&self, monitor: Monitor) -> Result<bool, Error> {
        match self.verdict_on_binomial() {
            Some(verdict) => Ok(verdict),
            None => irreducible::is_irreducible(&Automorphism::frobenius(self), monitor),
        }
    }

    /// Whether the modulus is irreducible, if it is a binomial.
    fn verdict_on_binomial(&self) -> Option<bool> {
        self.omega().map(|omega| is_irreducible_binomial(self.subfield(), self.degree(), omega))
    }
}

/// The ring comes with its map a ↦ a^p.
impl<'r, S: Storage> Candidate for Automorphism<'r, S> {
    type Residue = Element<'r, OddField<S>>;

    fn degree(&self) -> u32 {
        self.image.ring().degree()
    }

    fn variable(&self) -> Self::Residue {
        self.image.ring().x()
    }

    fn difference(&self, power: &Self::Residue) -> Self::Residue {
        power - self.variable()
    }

    fn mul(&self, a: Self::Residue, b: &Self::Residue) -> Self::Residue {
        a * b
    }

    fn common_factor(&self, mut a: Self::Residue) -> CommonFactor {
        let (ring, modulus) = (a.ring(), a.ring().kernel_modulus());
        let degree = S::with_buffer::<SCRATCH_ELEMENTS, _>(modulus.gcd_scratch(), |scratch| {
            modulus.gcd_vartime(ring.backend(), a.words_mut(), scratch)
        });
        let is_known = 0 < degree && degree < ring.degree();
        let form =
            is_known.then(|| crate::factor::integer_form(ring.characteristic(), a.coefficients()));
        CommonFactor { degree, form: form.flatten() }
    }

    fn is_zero(&self, a: &Self::Residue) -> bool {
        a.is_zero()
    }

    fn advance(&self, power: &Self::Residue, from: u32, to: u32) -> Result<Self::Residue, Error> {
        Ok(if from > 0 && to == from + 1 {
            self.apply(power.clone())
        } else {
            self.repeated(to).image
        })
    }

    fn most_steps(&self) -> Option<u32> {
        None
    }

    /// The steps that cost as much as the leap to x^(p^m), which takes up to 2·log₂(m) substitutions.
    fn cheap_degrees(&self) -> u32 {
        let ring = self.image.ring();
        let step = products_in_power(ring).min(products_in_substitution(ring)) + 1;
        2 * ring.degree().ilog2() * products_in_substitution(ring) / step
    }

    /// Runs are longer where a gcd costs many steps, and grow with k, as factors of higher degree are rarer.
    fn run_length(&self, k: u32) -> u32 {
        1 + (PRODUCTS_IN_GCD / (products_in_power(self.image.ring()) + 1) * (k + 1)).isqrt()
    }
}
